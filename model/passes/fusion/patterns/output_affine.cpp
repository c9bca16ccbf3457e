#include "model/passes/fusion/channel_affine.h"

namespace lapidary {
namespace {

MatchResult foldOutputAffine(NodeId root, const MatchContext& context, Rewriter& rewriter)
{
    const std::optional<ChannelAffine> affine = matchChannelAffineChain(context, root);
    const NodeId producer =
        findProducer(context, affine ? affine->input : context.input(root), {"Conv", "ConvTranspose", "Gemm"});
    std::optional<LinearLayer> layer = matchLinearLayer(context, producer);
    const bool isExpected = producer != noId && context.getStandardOpType(root) == "BatchNormalization";
    if (!affine && isExpected)
        return reportMatchFailure(root, Tr::tr("it is in training mode, or its parameters are not finite constants"));
    if (!layer && isExpected)
        return reportMatchFailure(producer, Tr::tr("its weight or its bias is not a constant"));
    if (!affine || !layer || !affine->fitsChannelCount(std::ssize(layer->bias)))
        return reportMatchFailure();
    std::vector<NodeId> nodes = affine->nodes;
    nodes.push_back(producer);
    if (const MatchResult checked = checkReplacement(context, root, nodes, producer); !checked)
        return isExpected ? checked : reportMatchFailure();
    for (const auto& [channel, bias] : std::views::enumerate(layer->bias))
        bias = bias * affine->getScale(channel) + affine->getShift(channel);
    return layer->replaceNode(root, context.input(producer), *affine, false, rewriter);
}

} // namespace

FusionPattern describeOutputAffineFusion()
{
    return {{"output-affine", {"BatchNormalization", "Mul", "Div", "Add", "Sub"}, foldOutputAffine},
            QT_TRANSLATE_NOOP("lapidary", "BatchNormalization, Mul and Add into the previous layer"),
            true};
}

} // namespace lapidary
