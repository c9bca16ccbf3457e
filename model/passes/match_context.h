#pragma once

#include "model/analysis/shape_inference.h"

namespace lapidary {

/// The inferred facts about a topologically sorted snapshot. Every ValueId parameter accepts noId.
class MatchContext {
public:
    MatchContext(Model snapshot, Context context);

    const Model model;
    const Index& index;

    /// The first call runs inference.
    const KnownValue& known(ValueId id) const;
    /// The elements that the value has in every run, from a constant, through Identity nodes, or from inference.
    std::optional<Tensor> findFixedElements(ValueId id) const;
    const std::optional<Shape>& shape(ValueId id) const { return known(id).type.shape; }
    /// Returns noId if the node has no input in `slot`.
    ValueId input(NodeId id, size_t slot = 0) const { return id == noId ? noId : index.node(id).getInput(slot); }
    ValueId output(NodeId id) const { return index.node(id).firstOutput(); }
    /// Returns the producer of `id`, if it is the standard operator `opType`; else noId.
    NodeId producer(ValueId id, std::string_view opType) const;
    int opset(NodeId id) const { return index.opset("", index.node(id).scope); }

    bool haveSameShape(ValueId first, ValueId second) const;
    bool hasSingleUse(ValueId id) const { return index.value(id).uses.size() == 1 && !index.value(id).isOutput; }
    /// Whether the value is a constant whose every element is `number`.
    bool isFilledWith(ValueId id, double number) const;
    /// Returns the permutation of a Transpose.
    std::optional<Dims> getPermutation(NodeId id) const;

    /// Whether the node is a pure function of its inputs, and may be constant-folded or deduplicated. Quantization
    /// nodes may not, because target compilers use them as annotations.
    bool isFoldable(NodeId id) const;
    /// Returns the op type of a standard operator that has no reference attributes; else empty.
    std::string_view getStandardOpType(NodeId id) const;
    /// The branch that an If always takes; else noId.
    ScopeId getConstantBranch(NodeId id) const;
    /// Returns the input that the node forwards unchanged as its first output; else noId.
    ValueId getForwardedInput(NodeId id) const;

private:
    bool isNoOp(NodeId id) const;
    ValueId findNonIdentityOperand(NodeId id) const;

    Context m_context;
    mutable std::span<const KnownValue> m_known;
    KnownValue m_unknownValue;
    mutable std::vector<std::optional<bool>> m_foldableCache;
};

/// Renames the subgraph values whose names also occur in another scope of the same graph or function, so that nodes and
/// values can move between scopes. Preserves all ids.
Model makeValueNamesUnique(const Model& model);

/// Removes the nodes for which `forwardsInput` holds, which return their first input unchanged. An output keeps its
/// name, which is transferred to the producer; if that is impossible, the node is kept. Returns the same snapshot if no
/// node is removed.
Model eliminateNoOps(const Model& model, const std::function<bool(NodeId)>& forwardsInput);

} // namespace lapidary
