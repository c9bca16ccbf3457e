#include "model/passes/quantization/measured_values.h"

#include "model/passes/fusion/matching.h"

namespace lapidary {
namespace {

bool isFloatTensor(const MatchContext& context, ValueId id)
{
    return id != noId && context.known(id).type.kind == TypeKind::Tensor &&
           getElementInfo(getElementType(context, id)).kind == ElementInfo::Kind::Float;
}

} // namespace

std::vector<ValueId> listMeasuredValues(const MatchContext& context)
{
    const Index& index = context.index;
    const std::vector<bool> dependsOnInputs = index.markDownstreamValues(index.getRequiredInputs());
    std::vector<ValueId> selected;
    std::vector<ValueId> candidates = index.scope(mainScope).outputs;
    for (const NodeId id : index.scope(mainScope).nodes) {
        const Node& node = index.node(id);
        const auto isFloatActivation = [&](ValueId input) {
            return isFloatTensor(context, input) && dependsOnInputs[input] && index.value(input).producer != noId;
        };
        const bool selects = isAnyOp(*node.proto, {"NonMaxSuppression", "TopK", "ArgMax", "ArgMin", "Greater", "Less",
                                                   "GreaterOrEqual", "LessOrEqual"}) ||
                             node.proto->op_type() == "ZipMap";
        if (!selects || std::ranges::none_of(node.inputs, isFloatActivation))
            continue;
        std::ranges::copy_if(node.inputs, std::back_inserter(candidates), isFloatActivation);
        if (isAnyOp(*node.proto, {"NonMaxSuppression", "TopK"}))
            selected.append_range(node.outputs);
    }
    for (const Node& node : index.nodes()) {
        if (isOp(*node.proto, "NonZero") && node.scope == mainScope && !context.known(node.firstOutput()).elements)
            selected.append_range(node.outputs);
    }
    std::erase(selected, noId);
    const std::vector<bool> isUnstable = index.markDownstreamValues(selected);
    const auto isMeasurable = [&](ValueId id) {
        return isFloatTensor(context, id) && dependsOnInputs[id] && !isUnstable[id];
    };
    if (std::ranges::all_of(index.scope(mainScope).outputs,
                            [&](ValueId id) { return isMeasurable(id) || !dependsOnInputs[id]; }))
        candidates = index.scope(mainScope).outputs;
    const std::set<ValueId> measured(std::from_range, candidates | std::views::filter(isMeasurable));
    return {std::from_range, measured};
}

std::vector<ValueId> listProbeValues(const MatchContext& context, std::span<const ValueId> measured)
{
    const Index& index = context.index;
    const std::vector<bool> dependsOnInputs = index.markDownstreamValues(index.getRequiredInputs());
    std::set<ValueId> probes;
    std::vector<ValueId> pending(std::from_range, measured);
    for (std::set<ValueId> visited; !pending.empty();) {
        const ValueId id = pending.back();
        pending.pop_back();
        if (!visited.insert(id).second || !dependsOnInputs[id])
            continue;
        const NodeId producer = findProducer(
            context, id, {"Softmax", "LogSoftmax", "Sigmoid", "Identity", "Reshape", "Transpose", "Concat"});
        if (producer == noId)
            probes.insert(id);
        else
            pending.append_range(index.node(producer).inputs |
                                 std::views::filter([&](ValueId input) { return isFloatTensor(context, input); }));
    }
    return {std::from_range, probes};
}

} // namespace lapidary
