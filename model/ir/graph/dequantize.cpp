#include "model/ir/constant.h"

#include "model/base/text.h"

namespace lapidary {
namespace {

using onnx::TensorProto;

/// The input slots of a quantized input's scale and zero point, and its default quantization axis.
struct QuantizedInput {
    static constexpr int scaleOnOutput = -1; ///< The graph scales the operator's result.

    std::string_view op;
    int slot = 0;
    int scale = 0;
    int zeroPoint = 0;
    int axis = 0;
};

constexpr auto quantizedInputs = std::to_array<QuantizedInput>({
    {"DequantizeLinear", 0, 1, 2, 1},
    {"QLinearConv", 3, 4, 5, 0},
    {"QLinearMatMul", 0, 1, 2, -2},
    {"QLinearMatMul", 3, 4, 5, -1},
    {"QLinearAdd", 0, 1, 2, 0},
    {"QLinearAdd", 3, 4, 5, 0},
    {"QLinearMul", 0, 1, 2, 0},
    {"QLinearMul", 3, 4, 5, 0},
    {"QGemm", 3, 4, 5, -1},
    {"DynamicQuantizeMatMul", 1, 2, 3, -1},
    {"MatMulIntegerToFloat", 1, 3, 5, -1},
    {"MatMulNBits", 1, 2, 3, 1},
    {"MatMulInteger", 1, QuantizedInput::scaleOnOutput, 3, -1},
    {"ConvInteger", 1, QuantizedInput::scaleOnOutput, 3, 0},
});

struct Quantization {
    Tensor codes;
    Tensor scale;
    std::optional<Tensor> zeroPoint;
    double defaultZeroPoint = 0;
    std::int64_t axis = 0;
    std::int64_t blockSize = 0;
};

ValueId getInputAt(const Node& node, int slot)
{
    return slot < std::ssize(node.inputs) ? node.inputs[slot] : noId;
}

/// Dynamic quantization emits Cast(result) * (input scale * weight scale).
ValueId findOutputScale(const Index& index, const Node& node)
{
    const auto findSoleConsumer = [&](const Node* producer, std::string_view op) -> const Node* {
        if (!producer || producer->outputs.empty() || producer->outputs[0] == noId ||
            index.value(producer->outputs[0]).uses.size() != 1)
            return nullptr;
        const Node& consumer = index.node(index.value(producer->outputs[0]).uses[0].node);
        return isOp(*consumer.proto, op) ? &consumer : nullptr;
    };
    const Node* scaling = findSoleConsumer(findSoleConsumer(&node, "Cast"), "Mul");
    for (const ValueId factor : scaling ? scaling->inputs : std::vector<ValueId>()) {
        const NodeId product = factor == noId ? noId : index.value(factor).producer;
        if (product == noId || !isOp(*index.node(product).proto, "Mul"))
            continue;
        const auto stored = index.node(product).inputs |
                            std::views::filter([&](ValueId id) { return id != noId && findConstant(index, id); }) |
                            std::ranges::to<std::vector>();
        if (stored.size() == 1)
            return stored[0];
    }
    return noId;
}

/// MatMulNBits packs N rows of blocks into bytes, and pads each row of zero points to a byte boundary.
void unpackBlocks(Quantization& quantization, const onnx::NodeProto& node)
{
    const std::int64_t bits = getIntAttribute(node, "bits", 4);
    Tensor& codes = quantization.codes;
    if (codes.type != TensorProto::UINT8 || codes.dims.empty() || (bits != 2 && bits != 4 && bits != 8))
        throwError(DiagnosticCode::InvalidTensor, Tr::tr("The packing format of `%1` is not supported."), codes.name);
    const std::int64_t rows = codes.dims[0];
    const auto unpackRows = [&](Tensor& packed) {
        packed.dims = {rows, packed.count() / rows * (8 / bits)};
        packed.type = bits == 8 ? TensorProto::UINT8 : bits == 4 ? TensorProto::UINT4 : TensorProto::UINT2;
    };
    unpackRows(codes);
    quantization.scale.dims = {rows, quantization.scale.count() / rows};
    quantization.defaultZeroPoint = 1 << (bits - 1);
    if (auto& zeroPoint = quantization.zeroPoint; zeroPoint && zeroPoint->type == TensorProto::UINT8) {
        unpackRows(*zeroPoint);
        if (zeroPoint->dims[1] >= quantization.scale.dims[1])
            zeroPoint = copyStrided(*zeroPoint, quantization.scale.dims, computeStrides(zeroPoint->dims));
    }
}

/// Returns a function that maps an element index to an index into `parameter`: (outer × blocks + block) × inner for
/// blocked quantization, or the coordinate on the axis for per-axis quantization.
std::function<std::int64_t(std::int64_t)> makeParameterIndexer(const Quantization& quantization,
                                                               const Tensor& parameter)
{
    if (parameter.count() == 1)
        return [](std::int64_t) { return 0; };
    const Dims& dims = quantization.codes.dims;
    const std::int64_t axis = quantization.axis < 0 ? quantization.axis + std::ssize(dims) : quantization.axis;
    if (axis >= 0 && axis < std::ssize(dims)) {
        const std::int64_t size = dims[axis];
        const std::int64_t inner = computeStrides(dims)[axis];
        const std::int64_t block = std::min(quantization.blockSize, size);
        if (block <= 0 && parameter.count() == size)
            return [=](std::int64_t index) { return index / inner % size; };
        const std::int64_t blocks = block > 0 ? (size + block - 1) / block : 0;
        if (block > 0 && parameter.count() == quantization.codes.count() / size * blocks)
            return [=](std::int64_t index) {
                return (((index / inner / size * blocks) + (index / inner % size / block)) * inner) + (index % inner);
            };
    }
    throwError(DiagnosticCode::InvalidTensor, Tr::tr("The scale of `%1` does not match its shape."),
               quantization.codes.name);
}

Tensor computeRealValues(const Quantization& quantization)
{
    const auto broadcastParameter = [&](const Tensor& parameter) {
        return [parameter, getParameterIndex = makeParameterIndexer(quantization, parameter)](std::int64_t first,
                                                                                              std::int64_t count) {
            Dims parameterIndices(count);
            std::ranges::transform(std::views::iota(first, first + count), parameterIndices.begin(), getParameterIndex);
            return readReals(gather(parameter, parameterIndices), 0, count);
        };
    };
    const Tensor& codes = quantization.codes;
    const Tensor zeroPoint = quantization.zeroPoint.value_or(
        makeTensorFromReals(TensorProto::FLOAT, {}, std::array{quantization.defaultZeroPoint}));
    const auto readRange = [codes, scales = broadcastParameter(quantization.scale),
                            zeros = broadcastParameter(zeroPoint)](auto first, auto count) {
        std::vector<double> values = readReals(codes, first, count);
        for (const auto& [value, scale, zero] : std::views::zip(values, scales(first, count), zeros(first, count)))
            value = static_cast<float>((value - zero) * scale);
        return encodeReals(TensorProto::FLOAT, values);
    };
    return makeComputedTensor(codes.name, TensorProto::FLOAT, codes.dims, readRange);
}

DequantizedWeight dequantizeInput(const Model& model, ValueId id, const Node& node, const QuantizedInput& input)
{
    const ValueId scale = input.scale == QuantizedInput::scaleOnOutput ? findOutputScale(model.index(), node)
                                                                       : getInputAt(node, input.scale);
    Quantization quantization{.codes = readWeightTensor(model, id)};
    if (scale == noId || quantization.codes.count() == 0)
        throwError(DiagnosticCode::InvalidTensor, Tr::tr("`%1` has no scale."), quantization.codes.name);
    quantization.scale = readWeightTensor(model, scale);
    if (const ValueId zeroPoint = getInputAt(node, input.zeroPoint); zeroPoint != noId)
        quantization.zeroPoint = readWeightTensor(model, zeroPoint);
    const bool isTransposed = getIntAttribute(*node.proto, "transB", 0) != 0;
    quantization.axis = isTransposed ? 0 : getIntAttribute(*node.proto, "axis", input.axis);
    quantization.blockSize = getIntAttribute(*node.proto, "block_size", 0);
    if (input.op == "MatMulNBits") {
        if (getInputAt(node, 4) != noId) // g_idx reorders the blocks
            throwError(DiagnosticCode::InvalidTensor, Tr::tr("The packing format of `%1` is not supported."),
                       quantization.codes.name);
        unpackBlocks(quantization, *node.proto);
    }
    return {computeRealValues(quantization), toQt(quantization.scale.name)};
}

} // namespace

std::optional<DequantizedWeight> dequantize(const Model& model, ValueId id)
{
    const Index& index = model.index();
    for (const Use& use : index.value(id).uses) {
        const Node& node = index.node(use.node);
        for (const QuantizedInput& input : quantizedInputs) {
            if (input.op != node.proto->op_type() || input.slot != use.slot)
                continue;
            if (auto result = catchErrors([&] { return dequantizeInput(model, id, node, input); }))
                return *std::move(result);
        }
    }
    return std::nullopt;
}

} // namespace lapidary
