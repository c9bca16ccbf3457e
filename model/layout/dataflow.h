#pragma once

#include "model/ir/index.h"
#include "model/tensor/element_type.h"

namespace lapidary {

/// The dataflow properties of a model that graph layout needs.
class DataflowAnalysis {
public:
    enum class Role : char {
        Data,      ///< Depends on the elements of an input or a weight.
        Auxiliary, ///< Depends only on shapes and small constants, but is consumed as data: a scale, or positions.
        Shape,     ///< It only computes shapes.
    };

    /// With `foldsQuantization`, a Q/DQ pair is part of its edge, and a DQ part of its weight.
    explicit DataflowAnalysis(const Index& index, bool foldsQuantization = true);

    Role role(NodeId id) const { return m_roles[id]; }
    Role getValueRole(ValueId id) const;
    size_t count(std::span<const NodeId> nodes, Role role) const;
    /// Whether the value is displayed as a row of its consumers instead of an edge, as weights and constants are.
    bool isFolded(ValueId id) const { return m_folded[id]; }
    /// False for a Constant whose value is folded, and for a folded Q or DQ.
    bool hasBox(NodeId id) const;
    /// Returns `id`, or if it has no box, the first consumer that has one.
    NodeId getDisplayNode(NodeId id) const;
    /// Returns `id`, or for the output of a folded Q or DQ, the value that the edge or the row stands for.
    ValueId getDisplayValue(ValueId id) const { return m_displayValues[id]; }
    /// The integer type through which a folded Q/DQ pair passes the value; else 0.
    ElementType getQuantizedType(ValueId id) const { return m_quantizedTypes[id]; }
    /// The node's incoming edge values, once per use: its inputs, then the values that its subgraphs capture.
    std::span<const ValueId> edgeInputs(NodeId id) const;
    /// Returns the producer of `id`; noId for an input, or for a value defined outside `scope`.
    NodeId findProducerInScope(ScopeId scope, ValueId id) const;
    /// The nodes of scope `id` that have boxes, in topological order.
    const std::vector<NodeId>& order(ScopeId id) const { return m_orders[id]; }

    /// The main path of a scope is its longest path, in which nodes with weights count most. Returns the node's input
    /// on that path; noId if the node is not on it.
    ValueId mainInput(NodeId id) const { return m_mainInputs[id]; }
    /// The consumer of `id` on the main path of its scope; noId if the path does not continue from this value.
    NodeId mainConsumer(ValueId id) const { return m_mainConsumers[id]; }
    /// The output that a scope's main path ends at, if any.
    ValueId mainOutput(ScopeId id) const { return m_mainOutputs[id]; }

private:
    void foldQuantization(NodeId id);
    void sortNodes(ScopeId scope);
    void assignRoles(ScopeId scope);
    void findMainPath(ScopeId scope, std::vector<std::int64_t>& lengths);
    bool hasWeightInput(NodeId id) const;

    const Index& m_index;
    std::vector<bool> m_folded;
    std::vector<ValueId> m_displayValues;
    std::vector<ElementType> m_quantizedTypes;
    std::vector<ValueId> m_edgeInputs;
    std::vector<size_t> m_edgeInputOffsets;
    std::vector<std::vector<NodeId>> m_orders;
    std::vector<Role> m_roles;
    std::vector<ValueId> m_mainInputs;
    std::vector<NodeId> m_mainConsumers;
    std::vector<ValueId> m_mainOutputs;
};

} // namespace lapidary
