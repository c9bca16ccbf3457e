#include "model/passes/fusion/channel_affine.h"

namespace lapidary {
namespace {

/// Whether every output element has the whole kernel applied, so that a shift of the input is a shift of the output.
bool hasUniformWindows(const onnx::NodeProto& node, const LinearLayer& layer)
{
    const onnx::AttributeProto* pads = findAttribute(node, "pads");
    const onnx::AttributeProto* autoPad = findAttribute(node, "auto_pad");
    return node.op_type() != "ConvTranspose" && (!pads || std::ranges::all_of(pads->ints(), std::logical_not())) &&
           (!autoPad || !autoPad->s().starts_with("SAME") || layer.kernelSize == 1);
}

void addShiftToBias(const ChannelAffine& affine, double factor, LinearLayer& layer)
{
    const std::int64_t rowLength = layer.weight.dims[1] * layer.kernelSize;
    for (std::int64_t first = 0; first < layer.weight.count(); first += rowLength) {
        for (const auto& [offset, value] : std::views::enumerate(readReals(layer.weight, first, rowLength))) {
            const auto [input, output] = layer.getChannels((first + offset) / layer.kernelSize);
            layer.bias[output] += factor * value * affine.getShift(input);
        }
    }
}

/// Rewrites x × a + b as (x + b / a) × a, of which a layer with padding can absorb the Mul.
MatchResult foldScaleBeforeShift(const ChannelAffine& shift, const LinearLayer& layer, const MatchContext& context,
                                 Rewriter& rewriter)
{
    const auto scale = matchChannelAffine(context, context.index.value(shift.input).producer);
    constexpr double minScale = 1e-3; // a larger quotient would round off the input
    if (!scale || scale->hasShift() || shift.hasScale() || !scale->fitsChannelCount(layer.inputChannelCount) ||
        layer.weight.type != onnx::TensorProto::FLOAT ||
        !checkReplacement(context, layer.node, std::array{shift.nodes.front(), scale->nodes.front()}, noId))
        return reportMatchFailure();
    std::vector<double> quotients;
    for (size_t channel = 0; channel < std::max(shift.shifts.size(), scale->scales.size()); ++channel) {
        if (std::abs(scale->getScale(channel)) <= minScale * std::abs(shift.getShift(channel)))
            return reportMatchFailure();
        quotients.push_back(shift.getShift(channel) / scale->getScale(channel));
    }
    Dims dims(layer.weight.dims.size() - 1, 1);
    dims.front() = std::ssize(quotients);
    dims.resize(quotients.size() == 1 ? 0 : dims.size());
    const std::string stem = rewriter.getName(context.input(layer.node));
    const std::string constant = rewriter.createConstant(context.index.node(layer.node).scope, stem + "_shift",
                                                         makeTensorFromReals(layer.weight.type, dims, quotients));
    const std::string shifted =
        rewriter.createNode(layer.node, "Add", {scale->input, constant}, stem + "_shifted").output(0);
    return layer.replaceNode(layer.node, shifted, *scale, true, rewriter);
}

MatchResult foldInputAffine(NodeId root, const MatchContext& context, Rewriter& rewriter)
{
    const onnx::NodeProto& node = *context.index.node(root).proto;
    const auto affine = matchChannelAffine(context, context.index.value(context.input(root)).producer);
    std::optional<LinearLayer> layer = affine ? matchLinearLayer(context, root) : std::nullopt;
    // A constant could also broadcast a single channel.
    if (!layer || getIntAttribute(node, "transA", 0) != 0 || !affine->fitsChannelCount(layer->inputChannelCount) ||
        getDim(context, affine->input, 1).size.value_or(layer->inputChannelCount) != layer->inputChannelCount ||
        !checkReplacement(context, root, affine->nodes, root))
        return reportMatchFailure();
    if (affine->hasShift() && !hasUniformWindows(node, *layer))
        return foldScaleBeforeShift(*affine, *layer, context, rewriter)
                   ? MatchResult()
                   : reportMatchFailure(root,
                                        Tr::tr("its padding would not receive the constant that is added before it"));
    if (affine->hasShift())
        addShiftToBias(*affine, getFloatAttribute(node, "alpha", 1), *layer);
    return layer->replaceNode(root, affine->input, *affine, true, rewriter);
}

} // namespace

FusionPattern describeInputAffineFusion()
{
    return {{"input-affine", {"Conv", "ConvTranspose", "Gemm"}, foldInputAffine},
            QT_TRANSLATE_NOOP("lapidary", "BatchNormalization, Mul and Add into the next layer"),
            true};
}

} // namespace lapidary
