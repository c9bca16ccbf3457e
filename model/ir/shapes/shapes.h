#pragma once

#include "model/ir/model.h"
#include "model/ir/symbolic/expr.h"
#include "model/tensor/value_type.h"

namespace lapidary {

/// Parses the symbolic dimensions of a model. `past + 1` is an expression, but `batch-size` is one name, unless `batch`
/// and `size` are both dimension names too.
class Symbols {
public:
    explicit Symbols(const Index& index);

    /// `dim` must be known.
    Expr read(const Dim& dim) const;
    /// The symbols in the main graph's inputs, then those only in its outputs, in order of appearance.
    const std::vector<std::string>& names() const { return m_names; }
    std::vector<std::string> getInputNames() const { return {m_names.begin(), m_names.begin() + m_inputNameCount}; }

    /// Returns `dim` with `replacements` applied. A name that contains none of the symbols is unchanged; one with a
    /// symbol replaced by an unknown becomes unknown.
    Dim substitute(const Dim& dim, const std::map<std::string, Dim>& replacements) const;

private:
    std::set<std::string, std::less<>> m_plainNames;
    std::vector<std::string> m_names;
    std::ptrdiff_t m_inputNameCount = 0;
};

/// Returns an unknown dimension if `expr` contains an unknown.
Dim toDim(const Expr& expr);
std::vector<std::string> collectSymbols(const Expr& expr);

/// The inference result for one value of a snapshot.
struct InferredType {
    /// Why part of a shape is unknown.
    enum class UnknownReason { None, Input, DependsOnData, UnknownOperator, NodeError, NoRule };

    ValueType type;
    UnknownReason unknownReason = UnknownReason::None;
    NodeId unknownReasonNode = noId; ///< The node where the shape became unknown; noId if at an input.

    auto tie(this auto& self) { return std::tie(self.type, self.unknownReason, self.unknownReasonNode); }
};

/// The types of a snapshot's values.
struct Shapes {
    std::vector<InferredType> values; ///< By ValueId.
    /// Nodes whose inputs contradict each other or their attributes.
    std::vector<Diagnostic> diagnostics;
    bool inferred = false; ///< False while it holds only what the file declares.
    /// For each input symbol that the nodes do not accept at every size, the least number whose multiples they accept.
    std::vector<std::pair<std::string, std::int64_t>> sizeMultiples;

    const ValueType& type(ValueId id) const { return values[id].type; }
    auto tie(this auto& self) { return std::tie(self.values, self.diagnostics, self.inferred, self.sizeMultiples); }
};

using ShapesPtr = std::shared_ptr<const Shapes>;

/// Returns the value's type from its declaration or its constant tensor.
ValueType getDeclaredType(const Index& index, ValueId id);
/// Returns the declared types, without inference or a worker process.
Shapes getDeclaredShapes(const Model& model);

/// Returns a sentence stating at which node and why a value's shape became unknown; empty if it is known.
QString formatUnknownReason(const Index& index, const InferredType& inferredType);

/// Returns a sentence for each symbol of `type` that is in Shapes::sizeMultiples.
QStringList formatSizeMultiples(const Shapes& shapes, const ValueType& type);

/// Element values are tracked only for tensors with at most this many elements.
constexpr std::int64_t maxTrackedElements = 128;

/// The same kinds and element types, with no ranks.
template <typename Axis>
BasicType<Axis> removeShapes(BasicType<Axis> type)
{
    type.shape.reset();
    for (BasicType<Axis>& inner : type.contained)
        inner = removeShapes(inner);
    return type;
}

// Keeps the declared types consistent with the inferred types.

/// Returns the tensor type nested in sequences, maps and optionals, or `type` itself if it is not a container.
ValueType& getInnermostType(ValueType& type);
std::optional<Shape> getInnermostShape(ValueType type);
inline std::optional<Shape> getDeclaredShape(const Index& index, ValueId id)
{
    return getInnermostShape(getDeclaredType(index, id));
}

/// Whether no value can have both types: their kinds, element types, ranks or static dimensions differ.
bool areTypesIncompatible(const ValueType& first, const ValueType& second);

/// Returns `inferred`, with its unknown parts taken from `declared` where they are compatible.
ValueType refineType(const ValueType& declared, const ValueType& inferred);

/// Refines the existing declarations of the values that `selected` marks, except the main graph's inputs.
Model refreshDeclarations(const Model& model, const Shapes& shapes, const std::vector<bool>& selected);
/// Refines every declaration, and adds one for each computed value whose type is known.
Model declareAllValues(const Model& model, const Shapes& shapes);

} // namespace lapidary
