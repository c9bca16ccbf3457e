// Computes the scales, the integer weights and the corrected biases.

#include "model/passes/quantization/plan.h"

#include "model/base/parallel.h"
#include "model/passes/fusion/matching.h"
#include "model/tensor/quantization/weight_quantization.h"

namespace lapidary {
namespace {

/// Whether one scale would leave a channel only a few steps, as with boxes beside scores.
bool hasMixedRanges(const Distribution& distribution)
{
    constexpr float maxRatio = 32;
    const auto isNarrow = [&](float maxAbs) {
        return maxAbs > 0 && maxAbs * maxRatio < std::max(distribution.maximum, -distribution.minimum);
    };
    return std::ranges::any_of(distribution.channelMaxAbsValues, isNarrow);
}

/// For each value, whether a layer with a weight is downstream of it.
std::vector<bool> markValuesBeforeLayers(const QuantizationPlan& plan)
{
    const Index& index = plan.model.index();
    std::vector<bool> isBefore(index.values().size());
    for (const QuantizedLayer& layer : plan.layers) {
        if (layer.weight)
            isBefore[index.node(layer.node).inputs.front()] = true;
    }
    for (const Node& node : index.nodes() | std::views::reverse) {
        const bool isMarked = std::ranges::any_of(node.outputs, [&](ValueId id) { return id != noId && isBefore[id]; });
        for (const ValueId input : isMarked ? std::span(node.inputs) : std::span<const ValueId>()) {
            if (input != noId)
                isBefore[input] = true;
        }
    }
    return isBefore;
}

void selectActivationParameters(QuantizationPlan& plan, const std::map<ValueId, Distribution>& distributions)
{
    const Index& index = plan.model.index();
    const std::vector<bool> isBeforeLayer = markValuesBeforeLayers(plan);
    for (const auto& [id, distribution] : distributions)
        plan.activations[id] = distribution.selectQuantization(plan.scheme.getActivationLimits(),
                                                               plan.scheme.isSymmetric, findSaturationFloor(index, id));
    for (const Node& node : index.nodes()) {
        // The integer kernel cannot rescale.
        if (isOp(*node.proto, "MaxPool") && plan.activations.contains(node.getInput(0)) &&
            plan.activations.contains(node.firstOutput()))
            plan.activations[node.firstOutput()] = plan.activations[node.getInput(0)];
    }
    for (QuantizedLayer& layer : plan.layers) {
        const auto isUnbounded = [&](ValueId id) { return id != noId && !distributions.at(id).isFinite; };
        if (std::ranges::any_of(layer.inputs, isUnbounded) || isUnbounded(layer.output))
            layer.obstacle = Tr::tr("their values are not finite on the samples");
        else if (layer.output != noId && !isBeforeLayer[layer.output] && hasMixedRanges(distributions.at(layer.output)))
            layer.obstacle = Tr::tr("their output channels have too different ranges for one scale");
    }
}

/// Subtracts from the bias the error that the rounded weights cause on the mean input.
RowErrorVisitor makeBiasCorrector(const Tensor& weight, const onnx::NodeProto& node, std::int64_t channelAxis,
                                  const Distribution& input, std::vector<double>& bias)
{
    const std::int64_t groupCount = getIntAttribute(node, "group", 1);
    const std::int64_t channelCount = weight.dims[1 - channelAxis] * groupCount;
    if (std::ssize(input.channelSums) != channelCount || node.op_type() == "ConvTranspose")
        return {};
    const auto means = mapToVector(
        input.channelSums, [&](double sum) { return sum * static_cast<double>(channelCount) / input.elementCount; });
    return [&bias, means, channelAxis, rowsPerGroup = weight.dims[0] / groupCount,
            runCount = weight.dims[1]](std::int64_t row, std::span<const float> errors) {
        const std::int64_t runLength = std::ssize(errors) / runCount;
        for (std::int64_t run = 0; run < runCount; ++run) {
            const float error = std::ranges::fold_left(errors.subspan(run * runLength, runLength), 0.0F, std::plus());
            bias[channelAxis == 0 ? row : run] -=
                error * means[channelAxis == 0 ? row / rowsPerGroup * runCount + run : row];
        }
    };
}

void storeBias(QuantizedLayer& layer, std::vector<double> bias, std::vector<float> scales,
               std::optional<float> inputScale)
{
    for (const auto& [value, scale] : std::views::zip(bias, inputScale ? std::span(scales) : std::span<float>())) {
        scale *= *inputScale;
        value = std::round(value / scale);
    }
    layer.bias =
        makeTensorFromReals(inputScale ? onnx::TensorProto::INT32 : onnx::TensorProto::FLOAT, {std::ssize(bias)}, bias);
    if (inputScale)
        layer.biasScales = makeFloatTensor({std::ssize(scales)}, scales);
}

/// Returns false if the weight or the bias is not finite.
bool quantizeLayerWeight(const QuantizationPlan& plan, QuantizedLayer& layer, std::vector<double> bias,
                         const Distribution* input, SpoolFile& spool, const Context& context)
{
    const onnx::NodeProto& node = *plan.model.index().node(layer.node).proto;
    Tensor weight = layer.weight.value();
    // Without a DQ before a Gemm, it becomes a MatMul.
    const bool dropsTranspose =
        plan.mode != QuantizationMode::Static && node.op_type() == "Gemm" && layer.channelAxis == 0;
    if (layer.isWeightTransposed != dropsTranspose)
        weight = copyStrided(weight, {weight.dims[1], weight.dims[0]}, {1, weight.dims[1]});
    layer.channelAxis = dropsTranspose ? 1 : layer.channelAxis;
    if (plan.mode == QuantizationMode::Int4 && node.op_type() != "Gather") {
        const std::optional<BlockedWeight> blocked = quantizeBlocks(weight, plan.blockSize, spool, context);
        if (blocked)
            std::tie(layer.codes, layer.scales) = std::tie(blocked->codes, blocked->scales);
        return blocked.has_value();
    }

    const bool isDepthwise = node.op_type() == "Conv" && weight.dims[1] == 1 &&
                             getIntAttribute(node, "group", 1) == weight.dims[0] && weight.dims[0] > 1;
    const bool addsPairs = !isDepthwise && node.op_type() != "Gather";
    const int maxCode = addsPairs ? plan.scheme.maxWeightCode : 127;
    std::vector<float> scales =
        measureChannelMaxAbs(weight, layer.channelAxis, addsPairs && plan.scheme.limitsPairSums, context);
    const bool hasBias = input && node.op_type() != "MatMul";
    bias.resize(hasBias ? scales.size() : 0);
    const auto inputScale = hasBias && plan.scheme.quantizesOutputs
                                ? std::optional(plan.activations.at(layer.inputs.front()).scale)
                                : std::nullopt;
    for (const auto& [channel, scale] : std::views::enumerate(scales)) {
        // A channel with tiny weights must still hold its bias in int32.
        const double minScale = inputScale ? std::abs(bias[channel]) / *inputScale * 0x1p-29 : 0;
        if (!std::isfinite(scale) || !std::isfinite(minScale))
            return false;
        scale = std::max({scale / static_cast<float>(maxCode), static_cast<float>(minScale), 0x1p-60F});
    }
    layer.codes = quantizeChannels(weight, layer.channelAxis, scales, maxCode, spool, context,
                                   hasBias ? makeBiasCorrector(weight, node, layer.channelAxis, *input, bias)
                                           : RowErrorVisitor());
    layer.scales =
        makeFloatTensor(node.op_type() == "Gather" ? Dims{std::ssize(scales), 1} : Dims{std::ssize(scales)}, scales);
    if (hasBias)
        storeBias(layer, bias, scales, inputScale);
    return true;
}

} // namespace

void QuantizationPlan::quantizeParameters(const std::map<ValueId, Distribution>& distributions, const Context& context)
{
    selectActivationParameters(*this, distributions);
    const MatchContext matchContext(model, context.removeProgressCallback());
    const auto biases = mapToVector(layers, [&](const QuantizedLayer& layer) {
        return layer.inputs.empty() ? std::nullopt : findFloatConstant(matchContext, matchContext.input(layer.node, 2));
    });
    const auto spool = std::make_shared<SpoolFile>();
    const std::thread::id caller = std::this_thread::get_id();
    runInParallel(layers.size(), [&](size_t position) {
        if (std::this_thread::get_id() == caller)
            context.reportProgress(position, layers.size());
        QuantizedLayer& layer = layers[position];
        if (layer.weight && layer.obstacle.isEmpty() &&
            !quantizeLayerWeight(*this, layer, biases[position] ? readReals(*biases[position]) : std::vector<double>(),
                                 layer.inputs.empty() ? nullptr : &distributions.at(layer.inputs.front()), *spool,
                                 context))
            layer.obstacle = Tr::tr("their parameters are not finite");
    });
}

} // namespace lapidary
