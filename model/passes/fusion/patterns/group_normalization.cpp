#include "model/passes/fusion/channel_affine.h"

namespace lapidary {
namespace {

/// Matches a Reshape to groups, InstanceNormalization, a Reshape back, and optionally a scale and a bias.
MatchResult fuseGroupNormalization(NodeId root, const MatchContext& context, Rewriter& rewriter)
{
    ChannelAffine affine = matchChannelAffineChain(context, root).value_or(ChannelAffine{context.output(root)});
    const NodeId restore = context.producer(affine.input, "Reshape");
    const NodeId norm = context.producer(context.input(restore), "InstanceNormalization");
    const NodeId group = context.producer(context.input(norm), "Reshape");
    if (group == noId)
        return reportMatchFailure();
    const ValueId input = context.input(group);
    const std::int64_t channelCount = getDim(context, input, 1).size.value_or(0);
    const std::optional<Tensor> groupScales = findFloatConstant(context, context.input(norm, 1));
    const std::optional<Tensor> groupShifts = findFloatConstant(context, context.input(norm, 2));
    if (!groupScales || !groupShifts || groupScales->count() == 0 || channelCount == 0 ||
        channelCount % groupScales->count() != 0 || !getDim(context, input, 0).isKnown() ||
        getDim(context, input, 0) != getDim(context, context.output(group), 0) ||
        !context.haveSameShape(input, affine.input) || !affine.fitsChannelCount(channelCount))
        return reportMatchFailure();
    affine.nodes.append_range(std::array{restore, norm, group});
    // In opset 18, the operator has parameters by group, and is deprecated.
    if (MatchResult checked = checkReplacement(context, root, affine.nodes, norm, 21); !checked)
        return checked;

    std::array<std::vector<double>, 2> parameters;
    const std::array innerParameters{readReals(*groupScales), readReals(*groupShifts)};
    for (std::int64_t channel = 0; channel < channelCount; ++channel) {
        const std::int64_t index = channel / (channelCount / groupScales->count());
        parameters[0].push_back(affine.getScale(channel) * innerParameters[0].at(index));
        parameters[1].push_back(affine.getScale(channel) * innerParameters[1].at(index) + affine.getShift(channel));
    }
    std::vector<Rewriter::Operand> inputs{input};
    for (const auto& [values, suffix] : std::views::zip(parameters, std::array{"_scale", "_bias"}))
        inputs.emplace_back(rewriter.createConstant(context.index.node(root).scope,
                                                    rewriter.getName(context.output(root)) + suffix,
                                                    makeTensorFromReals(groupScales->type, {channelCount}, values)));
    onnx::NodeProto& node = replaceWithLayer(rewriter, root, norm, inputs);
    node.set_op_type("GroupNormalization");
    setInt(node, "num_groups", groupScales->count());
    return {};
}

} // namespace

FusionPattern describeGroupNormalizationFusion()
{
    return {{"group-normalization", {"Add", "Mul", "Reshape"}, fuseGroupNormalization},
            QT_TRANSLATE_NOOP("lapidary", "GroupNormalization, from InstanceNormalization")};
}

} // namespace lapidary
