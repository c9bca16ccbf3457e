#include "model/passes/fusion/channel_affine.h"

#include "model/tensor/float16.h"

namespace lapidary {
namespace {

/// The elements of a constant that, broadcast to a value of `rank`, varies only along axis 1.
std::optional<std::vector<double>> readChannelConstant(const MatchContext& context, ValueId id, std::int64_t rank)
{
    const std::optional<Tensor> tensor = findFloatConstant(context, id);
    if (!tensor || std::ssize(tensor->dims) > rank || tensor->count() == 0)
        return std::nullopt;
    const std::int64_t axis = 1 - (rank - std::ssize(tensor->dims));
    const bool isPerChannel = axis >= 0 && axis < std::ssize(tensor->dims) && tensor->dims[axis] == tensor->count();
    return isPerChannel || tensor->count() == 1 ? std::optional(readReals(*tensor)) : std::nullopt;
}

std::optional<ChannelAffine> matchBatchNormalization(const MatchContext& context, NodeId id)
{
    const Node& node = context.index.node(id);
    if (node.outputs.size() != 1 || getIntAttribute(*node.proto, "training_mode", 0) != 0 ||
        getIntAttribute(*node.proto, "spatial", 1) == 0)
        return std::nullopt;
    std::array<std::vector<double>, 4> operands;
    for (const auto& [slot, operand] : std::views::enumerate(operands)) {
        const std::optional<Tensor> tensor = findFloatConstant(context, context.input(id, slot + 1));
        if (!tensor || tensor->count() == 0 || (slot > 0 && tensor->count() != std::ssize(operands[0])))
            return std::nullopt;
        operand = readReals(*tensor);
    }
    auto& [scales, shifts, means, variances] = operands;
    for (const auto& [scale, shift, mean, variance] : std::views::zip(scales, shifts, means, variances)) {
        scale /= std::sqrt(variance + getFloatAttribute(*node.proto, "epsilon", 1e-5F));
        shift -= mean * scale;
    }
    return ChannelAffine{context.input(id), scales, shifts, {id}};
}

std::optional<ChannelAffine> matchArithmetic(const MatchContext& context, NodeId id, size_t constantSlot)
{
    const std::string_view op = context.getStandardOpType(id);
    ChannelAffine affine{.input = context.input(id, 1 - constantSlot), .nodes = {id}};
    const auto constant = readChannelConstant(context, context.input(id, constantSlot), getRank(context, affine.input));
    if (!constant || (op == "Div" && constantSlot == 0))
        return std::nullopt;
    (op == "Mul" || op == "Div" ? affine.scales : affine.shifts) = *constant;
    if (op == "Div")
        affine.scales = mapToVector(*constant, [](double divisor) { return 1 / divisor; });
    if (op == "Sub") {
        std::vector<double>& negated = constantSlot == 0 ? affine.scales : affine.shifts;
        negated = mapToVector(negated, std::negate());
    }
    return affine;
}

double findMaxAbs(std::span<const double> values)
{
    return std::ranges::max(values | std::views::transform([](double value) { return std::abs(value); }));
}

} // namespace

bool ChannelAffine::fitsChannelCount(std::int64_t channelCount) const
{
    return std::ranges::all_of(std::array{std::ssize(scales), std::ssize(shifts)},
                               [&](std::int64_t size) { return size == 1 || size == channelCount; });
}

std::optional<ChannelAffine> matchChannelAffine(const MatchContext& context, NodeId id)
{
    if (id == noId ||
        findProducer(context, context.output(id), {"BatchNormalization", "Mul", "Div", "Add", "Sub"}) == noId)
        return std::nullopt;
    const std::optional<ChannelAffine> affine =
        context.getStandardOpType(id) == "BatchNormalization"
            ? matchBatchNormalization(context, id)
            : matchArithmetic(context, id, 1).or_else([&] { return matchArithmetic(context, id, 0); });
    const auto isFinite = [](double value) { return std::isfinite(value); };
    return affine && std::ranges::all_of(affine->scales, isFinite) && std::ranges::all_of(affine->shifts, isFinite)
               ? affine
               : std::nullopt;
}

std::optional<ChannelAffine> matchChannelAffineChain(const MatchContext& context, NodeId root)
{
    std::optional<ChannelAffine> chain = matchChannelAffine(context, root);
    constexpr size_t maxChainLength = 8;
    while (chain && chain->nodes.size() < maxChainLength && context.hasSingleUse(chain->input)) {
        const auto inner = matchChannelAffine(context, context.index.value(chain->input).producer);
        if (!inner)
            break;
        const size_t count =
            std::max({chain->scales.size(), chain->shifts.size(), inner->scales.size(), inner->shifts.size()});
        ChannelAffine composed{inner->input, {}, {}, chain->nodes};
        composed.nodes.append_range(inner->nodes);
        for (size_t channel = 0; channel < count; ++channel) {
            composed.scales.push_back(chain->getScale(channel) * inner->getScale(channel));
            composed.shifts.push_back(chain->getScale(channel) * inner->getShift(channel) + chain->getShift(channel));
        }
        chain = composed;
    }
    return chain;
}

std::optional<LinearLayer> matchLinearLayer(const MatchContext& context, NodeId id)
{
    if (id == noId || findProducer(context, context.output(id), {"Conv", "ConvTranspose", "Gemm"}) == noId)
        return std::nullopt;
    const onnx::NodeProto& node = *context.index.node(id).proto;
    const bool isGemm = node.op_type() == "Gemm";
    const std::optional<Tensor> weight = findFloatConstant(context, context.input(id, 1));
    const std::int64_t groupCount = getIntAttribute(node, "group", 1);
    if (!weight || weight->dims.size() < 2 || weight->count() == 0 || groupCount < 1 ||
        weight->dims[0] % groupCount != 0)
        return std::nullopt;
    LinearLayer layer{.node = id,
                      .weight = *weight,
                      .kernelSize = weight->count() / (weight->dims[0] * weight->dims[1]),
                      .groupCount = groupCount,
                      .isInputMajor =
                          isGemm ? getIntAttribute(node, "transB", 0) == 0 : node.op_type() == "ConvTranspose"};
    std::array channelCounts{weight->dims[0], weight->dims[1] * groupCount};
    layer.inputChannelCount = channelCounts[layer.isInputMajor ? 0 : 1];
    layer.bias.resize(channelCounts[layer.isInputMajor ? 1 : 0]);
    if (context.input(id, 2) == noId)
        return layer;
    const auto bias = readChannelConstant(context, context.input(id, 2), 2);
    if (!bias || (bias->size() != 1 && bias->size() != layer.bias.size()))
        return std::nullopt;
    for (const auto& [channel, value] : std::views::enumerate(layer.bias))
        value = (*bias)[channel % bias->size()] * getFloatAttribute(node, "beta", 1);
    return layer;
}

std::pair<std::int64_t, std::int64_t> LinearLayer::getChannels(std::int64_t run) const
{
    const std::int64_t major = run / weight.dims[1];
    const std::int64_t minor = major / (weight.dims[0] / groupCount) * weight.dims[1] + run % weight.dims[1];
    return isInputMajor ? std::pair(major, minor) : std::pair(minor, major);
}

Tensor LinearLayer::scaleWeight(const ChannelAffine& affine, bool scalesInputs) const
{
    const auto readRange = [layer = *this, affine, scalesInputs](std::int64_t first, std::int64_t count) {
        std::vector<double> values = readReals(layer.weight, first, count);
        // Consecutive elements of the first axis's channel share their scale.
        const std::int64_t length = layer.kernelSize * (scalesInputs == layer.isInputMajor ? layer.weight.dims[1] : 1);
        for (std::int64_t offset = 0; offset < count;) {
            const auto [input, output] = layer.getChannels((first + offset) / layer.kernelSize);
            const double scale = affine.getScale(scalesInputs ? input : output);
            for (const std::int64_t end = std::min(count, offset + length - (first + offset) % length); offset < end;
                 ++offset)
                values[offset] *= scale;
        }
        return encodeReals(layer.weight.type, values);
    };
    return makeComputedTensor(weight.name, weight.type, weight.dims, readRange);
}

MatchResult LinearLayer::replaceNode(NodeId root, const Rewriter::Operand& input, const ChannelAffine& affine,
                                     bool scalesInputs, Rewriter& rewriter) const
{
    const Node& original = rewriter.index().node(node);
    const double limit = weight.type == onnx::TensorProto::FLOAT16 ? maxFloat16 : std::numeric_limits<float>::max();
    constexpr double maxSafeScale = 1e6;
    const double maxScale = findMaxAbs(affine.scales);
    if (findMaxAbs(bias) > limit || ((weight.type == onnx::TensorProto::FLOAT16 || maxScale > maxSafeScale) &&
                                     maxScale * computeMaxAbs(weight, {}) > limit))
        return reportMatchFailure(node,
                                  Tr::tr("its parameters would overflow %1").arg(getElementTypeName(weight.type)));

    std::string stem = rewriter.getName(original.inputs[1]);
    stem.resize(std::min(stem.size(), stem.rfind("_fused")));
    std::vector<Rewriter::Operand> inputs{input, original.inputs[1]};
    if (affine.hasScale())
        inputs[1] = rewriter.createConstant(original.scope, stem + "_fused", scaleWeight(affine, scalesInputs));
    if (original.getInput(2) != noId || findMaxAbs(bias) > 0)
        inputs.emplace_back(rewriter.createConstant(original.scope, stem + "_bias",
                                                    makeTensorFromReals(weight.type, {std::ssize(bias)}, bias)));
    onnx::NodeProto& replacement = replaceWithLayer(rewriter, root, node, inputs);
    if (findAttribute(replacement, "beta"))
        setFloat(replacement, "beta", 1);
    return {};
}

} // namespace lapidary
