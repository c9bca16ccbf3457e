#include "model/analysis/quantization.h"

#include "model/base/text.h"
#include "model/ir/constant.h"
#include "model/ir/traversal.h"
#include "model/tensor/elements.h"

namespace lapidary {
namespace {

NodeId findDequantizer(const Index& index, ValueId id)
{
    const NodeId producer = id == noId ? noId : index.value(id).producer;
    return producer != noId && index.node(producer).proto->op_type() == "DequantizeLinear" ? producer : noId;
}

/// The QuantizeLinear that is the only consumer of `id`.
NodeId findQuantizer(const Index& index, ValueId id)
{
    if (id == noId || index.value(id).uses.size() != 1 || index.value(id).isOutput)
        return noId;
    const NodeId consumer = index.value(id).uses.front().node;
    return index.node(consumer).proto->op_type() == "QuantizeLinear" ? consumer : noId;
}

/// Whether the quantizer's lowest code stands for 0, so that its saturation does the work of a Relu.
bool startsAtZero(const Model& model, NodeId quantizer)
{
    const std::optional<Tensor> zeroPoint = findConstantTensor(model, model.index().node(quantizer).getInput(2));
    return !zeroPoint || zeroPoint->count() != 1 ||
           readReals(*zeroPoint).front() == (zeroPoint->type == onnx::TensorProto::INT8 ? -128 : 0);
}

/// The cause and the remedy, with %1 for the node; empty if the layer is in order.
QString findFloatFallbackCause(const Model& model, const Node& node)
{
    const Index& index = model.index();
    const NodeId input = findDequantizer(index, node.getInput(0));
    const NodeId weight = findDequantizer(index, node.getInput(1));
    if (input == noId && weight == noId)
        return {};
    const ValueId output = skipRectifier(model, node.firstOutput());
    const NodeId quantizer = findQuantizer(index, output);
    if (weight == noId)
        return quantizer != noId && !isOp(*node.proto, "MatMul") && findConstant(index, node.getInput(1))
                   ? Tr::tr("%1 has a float weight between a DequantizeLinear and a QuantizeLinear, so ONNX Runtime "
                            "rounds it to int8 with one scale. Quantize the weight, or put a Sum before the layer to "
                            "keep it in float.")
                   : QString();
    if (const std::int64_t blockSize = getIntAttribute(*index.node(weight).proto, "block_size", 0); blockSize > 0) {
        if (blockSize > 256)
            return Tr::tr(
                "%1 has a block size above 256, for which ONNX Runtime can compute wrong values. Quantize with "
                "a smaller one.");
        return blockSize >= 16 && std::has_single_bit(static_cast<std::uint64_t>(blockSize)) &&
                       index.value(node.inputs[1]).uses.size() == 1
                   ? QString()
                   : Tr::tr(
                         "%1 has a weight that ONNX Runtime dequantizes on every run. Use a block size that is a power "
                         "of two from 16, and one consumer.");
    }
    if (input == noId)
        return findSourceConstant(index, node.inputs[1]) != noId
                   ? Tr::tr("%1 runs in float, because only its weight is quantized. Quantize its input too.")
                   : QString();
    if (isOp(*node.proto, "ConvTranspose"))
        return Tr::tr("%1 runs in float on ONNX Runtime's CPU provider, which has no integer kernel for it. Keep it in "
                      "float for that target.");
    if (isOp(*node.proto, "Conv") && quantizer == noId)
        return Tr::tr(
            "%1 runs in float on ONNX Runtime's CPU provider, because a QuantizeLinear is not the only consumer "
            "of its output. Add one for that target.");
    if (isOp(*node.proto, "Conv") && output != node.firstOutput() && !startsAtZero(model, quantizer))
        return Tr::tr(
            "%1 runs in float on ONNX Runtime's CPU provider, because the range after its Relu does not start "
            "at 0. Use uint8 with zero point 0 for that target.");
    const std::optional<Constant> zeroPoint = findConstant(index, index.node(input).getInput(2));
    const ValueId codes = index.node(input).getInput(0);
    if (zeroPoint && zeroPoint->getElementType() == onnx::TensorProto::INT8 && codes != noId &&
        (index.value(node.inputs[0]).uses.size() > 1 || index.value(codes).uses.size() > 1))
        return Tr::tr("%1 may run in float on x86 processors, because its int8 input has several consumers. Use uint8 "
                      "activations for that target.");
    return {};
}

} // namespace

ValueId skipRectifier(const Model& model, ValueId id)
{
    const Value& value = model.index().value(id);
    if (value.uses.size() != 1 || value.isOutput || model.index().node(value.uses.front().node).scope != value.scope)
        return id;
    const Node& consumer = model.index().node(value.uses.front().node);
    const std::optional<Tensor> bound =
        isOp(*consumer.proto, "Clip") ? findConstantTensor(model, consumer.getInput(1)) : std::nullopt;
    const bool rectifies =
        isOp(*consumer.proto, "Relu") || (bound && bound->count() == 1 && readReals(*bound).front() == 0);
    return rectifies && consumer.firstOutput() != noId ? consumer.firstOutput() : id;
}

float findSaturationFloor(const Index& index, ValueId id)
{
    const Value& value = index.value(id);
    const auto isGate = [&](NodeId node) {
        const onnx::NodeProto* proto = node == noId ? nullptr : index.node(node).proto;
        return proto && isOp(*proto, "HardSigmoid") && index.node(node).getInput(0) == id &&
               std::abs(getFloatAttribute(*proto, "beta", 0.5) - 3 * getFloatAttribute(*proto, "alpha", 0.2)) < 1e-5;
    };
    const auto saturates = [&](const Use& use) {
        const Node& node = index.node(use.node);
        return isOp(*node.proto, "HardSwish") || isGate(use.node) ||
               (isOp(*node.proto, "Mul") && node.getInput(1 - use.slot) != noId &&
                isGate(index.value(node.inputs[1 - use.slot]).producer));
    };
    return !value.isOutput && std::ranges::all_of(value.uses, saturates) ? -3 : std::numeric_limits<float>::lowest();
}

std::vector<Diagnostic> checkQuantization(const Model& model)
{
    const Index& index = model.index();
    std::map<QString, std::vector<NodeId>> nodesByCause;
    for (NodeId id = 0; id < std::ssize(index.nodes()); ++id) {
        const Node& node = index.node(id);
        // The other checks report a malformed constant.
        if (isAnyOp(*node.proto, {"Conv", "ConvTranspose", "Gemm", "MatMul"}) && node.firstOutput() != noId)
            nodesByCause[catchErrors([&] { return findFloatFallbackCause(model, node); }).value_or(QString())]
                .push_back(id);
    }
    nodesByCause.erase(QString());
    return mapToVector(nodesByCause, [&](const auto& entry) {
        const auto& [cause, nodes] = entry;
        const QString others = nodes.size() == 1
                                   ? QString()
                                   : u' ' + Tr::tr("Further such layers: %1.").arg(formatCount(std::ssize(nodes) - 1));
        return makeWarning(DiagnosticCode::FloatFallback, cause.arg(index.describe(nodes.front())) + others,
                           nodes.front());
    });
}

} // namespace lapidary
