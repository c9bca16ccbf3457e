#include "model/passes/fusion/matching.h"

namespace lapidary {
namespace {

MatchResult foldPad(NodeId root, const MatchContext& context, Rewriter& rewriter)
{
    const NodeId pad = context.producer(context.input(root), "Pad");
    if (pad == noId)
        return reportMatchFailure();
    const onnx::NodeProto& node = *context.index.node(pad).proto;
    const onnx::NodeProto& layer = *context.index.node(root).proto;
    const onnx::AttributeProto* mode = findAttribute(node, "mode");
    if ((mode && mode->s() != "constant") || getFloatAttribute(node, "value", 0) != 0 ||
        (context.input(pad, 2) != noId && findScalar(context, context.input(pad, 2)) != 0))
        return reportMatchFailure(pad, Tr::tr("it does not pad with zeros"));
    const std::optional<Dims> pads = getPads(context, pad);
    if (!pads)
        return reportMatchFailure(pad, Tr::tr("its `pads` are computed"));
    const size_t rank = pads->size() / 2;
    const onnx::AttributeProto* autoPad = findAttribute(layer, "auto_pad");
    if (rank < 3 || std::ranges::min(*pads) < 0 || (*pads)[0] + (*pads)[1] + (*pads)[rank] + (*pads)[rank + 1] != 0)
        return reportMatchFailure(pad, Tr::tr("it crops, or pads the batch or the channels"));
    if (autoPad && autoPad->s().starts_with("SAME"))
        return reportMatchFailure(root, Tr::tr("its `auto_pad` depends on the padded size"));
    if (MatchResult checked = checkReplacement(context, root, {&pad, 1}, pad); !checked)
        return checked;

    Dims total(pads->begin() + 2, pads->end());
    total.erase(total.begin() + std::ssize(*pads) / 2 - 2, total.begin() + std::ssize(*pads) / 2);
    if (const onnx::AttributeProto* own = findAttribute(layer, "pads"); own && own->ints_size() == std::ssize(total))
        std::ranges::transform(total, own->ints(), total.begin(), std::plus());
    onnx::NodeProto& replacement = rewriter.draft().node(root);
    std::vector<Rewriter::Operand> inputs(replacement.input().begin(), replacement.input().end());
    inputs.front() = context.input(pad);
    setInts(replaceWithLayer(rewriter, root, root, inputs), "pads", total);
    google::protobuf::erase_if(*replacement.mutable_attribute(),
                               [](const onnx::AttributeProto& attribute) { return attribute.name() == "auto_pad"; });
    return {};
}

} // namespace

FusionPattern describePadFusion()
{
    return {{"pad", {"Conv"}, foldPad}, QT_TRANSLATE_NOOP("lapidary", "Pad into the Conv after it"), true};
}

} // namespace lapidary
