#pragma once

#include "model/io/image/image_preprocessing.h"
#include "model/runtime/executor.h"

namespace lapidary {

/// Restricts the generated elements, for a model whose constraints on them are unknown.
enum class ElementRange {
    Default,
    Positive, ///< Integers are 1, and floats are between 0 and 1.
    Zero,     ///< Integers are 0.
};

/// The user-specified values and shapes of a run's inputs. Other inputs are seeded random data.
struct InputSpecification {
    Inputs given;
    /// Overrides the declared shapes of inputs and overridable initializers. An output's shape only binds its symbols.
    std::map<std::string, Shape> shapes;
    std::map<std::string, std::int64_t> sizes; ///< The sizes of symbols that no provided value or shape binds.
    unsigned seed = 0;
    ElementRange range = ElementRange::Default;
};

/// A value for every input. Throws a DiagnosticError.
Inputs prepareInputs(const Model& model, const InputSpecification& specification = {});

/// Negates the single-element booleans that are not in `given`, which usually select a branch; nullopt if none.
std::optional<Inputs> negateBooleanInputs(Inputs inputs, const Inputs& given);

/// The size of each input symbol in a run with `specification`.
std::map<std::string, std::int64_t> resolveSymbolSizes(const Index& index, const InputSpecification& specification);

/// Returns the main graph's input `name`, or throws a DiagnosticError that lists the inputs.
ValueId getInputByName(const Index& index, const std::string& name);

/// Reads a tensor file as a value for an input of `type`: casts it to the element type, reshapes a table to the input's
/// shape, and resizes an image. Throws a DiagnosticError on a type or shape mismatch.
RuntimeValue readInput(const QString& path, const std::string& name, const ValueType& type, QStringList& notices,
                       const std::optional<ImagePreprocessingOptions>& image = std::nullopt);
/// Like readInput(), for a value that was already read from `path`.
RuntimeValue conformInput(RuntimeValue runtimeValue, const std::string& name, const ValueType& type,
                          const QString& path);
/// Like readInput(), for numbers in `text`. A single number is broadcast to a static shape.
RuntimeValue parseInput(const QString& text, const std::string& name, const ValueType& type);

/// A directory of expected outputs often contains the inputs too. Adds those missing from `specification`, and returns
/// notices, including one for each input that remains random.
QStringList addInputsBesideOutputs(const Index& index, const QString& directory, InputSpecification& specification);

/// Finds the files PREFIX_0.pb, PREFIX_1.pb… of an ONNX test directory, keyed by value name. Also matches a tensor or
/// image file named after the value, as `run` writes them.
std::map<std::string, QString> findValueFiles(const Index& index, std::span<const ValueId> values,
                                              const QString& directory, const QString& prefix);

/// Generates seeded data of `type`, whose shape must be static, that is valid for its consumers: indices within their
/// table's bounds, masks with a different length per sample, and positive operands for a root or a logarithm.
RuntimeValue generateRandomInput(const Index& index, ValueId id, const ValueType& type, unsigned seed,
                                 ElementRange range);

/// Changes a specification before inputs are generated from it.
using InputAttempt = std::function<void(InputSpecification&)>;

/// The attempts to make, in order, until `model` runs. A null one is the unchanged `sample`. With `prefersLargeSizes`,
/// sizes that reveal more errors come first.
std::vector<InputAttempt> listInputAttempts(const Model& model, const InputSpecification& sample,
                                            bool prefersLargeSizes, const Context& context);

// Provides two models with the same inputs, even if their names, types or batch sizes differ.

using NamePairs = std::vector<std::pair<std::string, std::string>>;

/// Pairs by name, and the rest by position. An unmatched name is paired with an empty name.
NamePairs pairOutputs(const Index& reference, const Index& candidate);

/// Inputs for both models, keyed by the candidate's names. If a dimension is static in one and symbolic in the other,
/// the static size is used. `specification` may use the names of either model.
Inputs prepareCommonInputs(const Model& reference, const Model& candidate, InputSpecification specification = {});

/// The inputs under the reference's names and in its types, split into several sets if its batch is smaller.
std::vector<Inputs> adaptInputsToReference(const Model& reference, const Model& candidate, Inputs inputs,
                                           bool overridesShapes);

std::uint64_t countInputBytes(const Inputs& inputs);
/// Casts each tensor to the element type that the model declares for it.
Inputs castInputs(const Index& index, Inputs inputs);
bool contradictsInputs(const Index& index, const Inputs& inputs);

} // namespace lapidary
