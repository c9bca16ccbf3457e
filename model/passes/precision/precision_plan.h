#pragma once

#include "model/ir/shapes/shapes.h"

namespace lapidary {

struct PrecisionOptions {
    std::string type = "float16";
    bool keepsInterface = false;        ///< Inputs and outputs keep their types.
    std::vector<std::string> keptNodes; ///< Names may contain the wildcard `*`.
    std::vector<std::string> keptOperators;
    bool allowsOverflow = false; ///< Also converts the nodes whose values exceed the float16 range.
};

/// Decides which nodes compute in the new type, and therefore the type of each value and of each use.
///
/// A node with subgraphs or a function call determines only the types of the values that cross the scope boundary.
class PrecisionPlan {
public:
    /// Why a node stays in the old type.
    enum class Reason : char { None, Requested, Range, Unsupported, Sizes, InnerRange, Quantized, Verification };

    /// Additional nodes to keep in the old type after a conversion has failed verification.
    struct FallbackOptions {
        bool usesStrictRange = false; ///< Keeps the nodes adjacent to values that are very small or would be clamped.
        std::set<std::string> operators;
        std::set<NodeId> nodes;
    };

    /// `maxAbsValues` holds the maximum absolute element of each value for which it is known. Throws DiagnosticError.
    PrecisionPlan(const Model& sourceModel, const Shapes& shapes, const PrecisionOptions& edit,
                  const std::map<ValueId, float>& maxAbsValues, const FallbackOptions& fallback,
                  const Context& context);

    const Model& model;
    const ElementType to;
    const ElementType from;

    ElementType getOriginalType(ValueId id) const { return id == noId ? 0 : m_shapes.type(id).element; }
    /// Whether it is a tensor of the old type.
    bool isAffected(ValueId id) const;
    /// Whether the value is produced in the new type.
    bool shouldConvertValue(ValueId id) const { return id != noId && m_converted[id]; }
    /// Whether the consumer expects the new type. A type-agnostic consumer accepts the value's own type.
    bool shouldConvertUse(Use use) const;
    bool shouldConvertOutput(ScopeId scope, ValueId id) const;
    /// Whether a run can measure its range: it is computed or passed in, and has the old type in every call.
    bool isObservable(ValueId id) const;
    /// Whether the node consumes or produces a tensor of the old type, and is not a constant.
    bool isAffectedNode(NodeId id) const;
    /// Whether a constant must be clamped to be converted.
    bool shouldClamp(ValueId id) const;

    const std::vector<Reason>& reasons() const { return m_reasons; }
    /// The nodes adjacent to a value outside the float16 range. They are kept unless the edit allows overflow.
    const std::map<NodeId, ValueId>& overflows() const { return m_overflows; }

private:
    void keepNode(NodeId id, Reason reason);
    /// Returns the visited scopes.
    std::set<ScopeId> keepNodesInScope(ScopeId scope, Reason reason);
    void keepRequestedNodes();
    void keepAdjacentNodes(ValueId id, bool overflows);
    void keepOutOfRangeNodes(bool usesStrictRange, const Context& context);
    void keepPolymorphicFunctions();
    void keepInnerOverflows();
    void keepQuantizedUnits();
    void keepShapeArithmetic(const std::vector<bool>& isData);
    void keepExactValues(const std::vector<bool>& isData);
    /// By ValueId: the float values for which `isSource` holds, and those computed from them for which `inherits` does.
    std::vector<bool> markDependentValues(const std::function<bool(ValueId)>& isSource,
                                          const std::function<bool(ValueId)>& inherits) const;
    /// Keeps the producers of `pending`, and of their sources in turn, as long as `isExact` holds.
    void keepProducers(std::vector<ValueId> pending, const std::function<bool(ValueId)>& isExact);
    std::vector<NodeId> getProducerNodes(ValueId id) const;
    std::vector<ValueId> getSourceValues(ValueId id) const;
    std::vector<bool> findDataDependentValues() const;
    void decideValueTypes();
    bool isSupported(NodeId id) const;
    bool canConvertSlot(NodeId id, size_t slot, bool isInput) const;
    /// Returns the owner node of a subgraph, or the callers of a function.
    std::vector<NodeId> getOwnerNodes(ScopeId scope) const;
    bool shouldConvertBoundary(ScopeId scope, ValueId id) const;
    bool isWeight(ValueId id) const;

    const Index& m_index;
    const Shapes& m_shapes;
    const PrecisionOptions& m_edit;
    const std::map<ValueId, float>& m_maxAbsValues;
    std::vector<Reason> m_reasons;              ///< By NodeId.
    std::vector<bool> m_converted;              ///< By ValueId.
    std::vector<std::vector<NodeId>> m_callers; ///< By ScopeId.
    std::set<ValueId> m_keptPorts;
    std::set<ScopeId> m_polymorphicScopes;
    std::map<NodeId, ValueId> m_overflows;
};

/// Whether the node's result is the same for either input type, so that its input needs no cast.
bool isInputTypeAgnostic(const onnx::NodeProto& node);
/// Returns the attribute that determines the operator's output type; empty if its inputs do.
std::string_view getTypeAttributeName(const onnx::NodeProto& node);
/// The elements of an initializer, Constant or ConstantOfShape; for a sparse tensor, only the explicit values.
std::optional<Tensor> readStoredElements(const Model& model, ValueId id);

/// Applies `plan`. Appends the constants that were clamped to `clamped`.
Model convertPrecision(const PrecisionPlan& plan, std::vector<ValueId>& clamped);

} // namespace lapidary
