// The part of PrecisionPlan that keeps values outside the float16 range in float32.

#include "model/passes/precision/precision_plan.h"
#include "model/tensor/float16.h"

namespace lapidary {

void PrecisionPlan::keepAdjacentNodes(ValueId id, bool overflows)
{
    const Value& value = m_index.value(id);
    std::vector<NodeId> nodes;
    if (value.producer != noId && !isWeight(id))
        nodes.push_back(value.producer);
    for (const Use& use : value.uses) {
        if (!isInputTypeAgnostic(*m_index.node(use.node).proto))
            nodes.push_back(use.node);
    }
    for (ScopeId scope = 0; (value.isInput || value.isOutput) && scope < std::ssize(m_index.scopes()); ++scope) {
        if ((value.isInput && value.scope == scope) || std::ranges::contains(m_index.scope(scope).outputs, id))
            nodes.append_range(getOwnerNodes(scope));
    }
    for (const NodeId node : nodes) {
        if (overflows)
            m_overflows.emplace(node, id);
        if (!overflows || !m_edit.allowsOverflow)
            keepNode(node, Reason::Range);
    }
    if (!overflows || !m_edit.allowsOverflow)
        m_keptPorts.insert(id);
}

void PrecisionPlan::keepOutOfRangeNodes(bool usesStrictRange, const Context& context)
{
    for (const auto& [id, maxAbs] : m_maxAbsValues) {
        const auto isScalingUse = [this](const Use& use) {
            return isAnyOp(*m_index.node(use.node).proto, {"Mul", "Div"});
        };
        if (maxAbs > maxFloat16 &&
            (usesStrictRange || !isWeight(id) || !isMaskLike(readStoredElements(model, id).value(), context)))
            keepAdjacentNodes(id, true);
        else if (maxAbs > 0 && maxAbs < minNormalFloat16 &&
                 (usesStrictRange || (isWeight(id) && std::ranges::any_of(m_index.value(id).uses, isScalingUse))))
            keepAdjacentNodes(id, false);
    }
}

/// These operators compute a sum, a square or an exponential that is much larger than their output.
void PrecisionPlan::keepInnerOverflows()
{
    for (NodeId id = 0; id < std::ssize(m_reasons) && !m_edit.allowsOverflow; ++id) {
        const onnx::NodeProto& node = *m_index.node(id).proto;
        const auto measured = m_maxAbsValues.find(m_index.node(id).getInput(0));
        const float maxAbs = measured == m_maxAbsValues.end() ? 0 : measured->second;
        if (isAnyOp(node,
                    {"GlobalLpPool", "LpNormalization", "LpPool", "ReduceL2", "ReduceLogSum", "ReduceLogSumExp"}) ||
            (isAnyOp(node, {"InstanceNormalization", "LRN"}) && maxAbs * maxAbs > maxFloat16) ||
            (isAnyOp(node, {"Mish", "Softplus"}) && std::exp(maxAbs) > maxFloat16))
            keepNode(id, Reason::InnerRange);
    }
}

} // namespace lapidary
