#pragma once

#include "model/ir/shapes/shapes.h"

namespace lapidary {

using InputShapes = std::map<ValueId, Shape>;

/// Sets the shapes of `inputs`, replaces `symbols` everywhere, and clears the downstream dimensions that this
/// invalidates. Nodes and ids are unchanged.
Model setInputShapes(const Model& model, const InputShapes& inputs, std::map<std::string, Dim> symbols = {});

/// The size of a dynamic axis that nothing sets: small, but large enough for the strides of an image model.
std::int64_t chooseAxisSize(const Shape& shape, size_t axis);
/// Completes `sizes` with one for each symbol of the inputs.
std::map<std::string, std::int64_t> chooseSymbolSizes(const Index& index,
                                                      std::map<std::string, std::int64_t> sizes = {});

/// A name and its unparsed value.
struct NamedArgument {
    std::string name;
    QString value;

    static constexpr std::array keys{"name", "value"};
};

/// Resolves the shapes that `settings` assign to `candidates`, which are inputs or outputs. Throws a DiagnosticError.
InputShapes resolveShapes(const Index& index, std::span<const NamedArgument> settings,
                          std::span<const ValueId> candidates, bool areInputs);

} // namespace lapidary
