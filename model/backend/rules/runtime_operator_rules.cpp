#include "model/backend/rules/rules.h"

#include <bit>

namespace lapidary {
namespace {

/// Sets every output to the element type of the first input, in case the rule cannot infer the shapes.
void setOutputElementTypes(NodeContext& node)
{
    for (size_t output = 0; output < node.outputs.size(); ++output)
        node.setTensor(output, node.input(0).type.element, std::nullopt);
}

/// The dims of input `slot` as [batch, heads, length, head size]; splits the hidden dimension of a rank-3 input.
Sizes computePerHeadDims(const NodeContext& node, size_t slot, std::string_view headsAttribute)
{
    if (node.dims(slot).size() == 4)
        return node.dims(slot);
    const Sizes& dims = node.dims(slot, 3);
    const std::int64_t heads = node.getPositiveAttribute(headsAttribute);
    return {dims[0], heads, dims[1], floorDiv(dims[2], heads)};
}

Expr getPastLength(const NodeContext& node, size_t slot)
{
    return node.hasInput(slot) ? node.dims(slot, 4)[2] : 0;
}

void inferStandardAttention(NodeContext& node)
{
    const Sizes query = computePerHeadDims(node, 0, "q_num_heads");
    const Sizes key = computePerHeadDims(node, 1, "kv_num_heads");
    const Sizes value = computePerHeadDims(node, 2, "kv_num_heads");
    const Expr total = getPastLength(node, 4) + key[2];
    node.setDims(0, node.dims(0).size() == 4 ? Sizes{query[0], query[1], query[2], value[3]}
                                             : Sizes{query[0], query[2], query[1] * value[3]});
    node.setDims(1, {key[0], key[1], total, key[3]});
    node.setDims(2, {value[0], value[1], total, value[3]});
    node.setDims(3, {query[0], query[1], query[2], total});
}

/// Attention and QAttention project their input themselves, and keep keys and values in one cache.
template <size_t PastSlot>
void inferProjectedAttention(NodeContext& node)
{
    const Sizes& input = node.dims(0, 3);
    const Sizes& weights = node.dims(1, 2);
    node.require(Constraint::Kind::Equal, node.side(0, 2), node.side(1, 0));
    const Expr hidden = node.attribute("qkv_hidden_sizes") ? Expr(node.getIntegers("qkv_hidden_sizes", 3, 0)[2])
                                                           : floorDiv(weights[1], 3);
    node.setDims(0, {input[0], input[1], hidden});
    const std::int64_t heads = node.getPositiveAttribute("num_heads");
    const Expr past = node.hasInput(PastSlot) ? node.dims(PastSlot, 5)[3] : 0;
    const Expr total = node.getIntAttribute("past_present_share_buffer", 0) ? past : past + input[1];
    node.setDims(1, {2, input[0], heads, total, floorDiv(hidden, heads)});
}

void inferMultiHeadAttention(NodeContext& node)
{
    setOutputElementTypes(node);
    if (const Sizes& packed = node.dims(0); packed.size() == 5) { // batch, length, heads, 3, head size
        node.setDims(0, {packed[0], packed[1], packed[2] * packed[4]});
        return;
    }
    const Sizes query = computePerHeadDims(node, 0, "num_heads");
    node.setDims(
        0, {query[0], query[2], query[1] * (node.hasInput(2) ? computePerHeadDims(node, 2, "num_heads") : query)[3]});
    const Sizes key = computePerHeadDims(node, 1, "num_heads");
    const bool sharesBuffer = node.hasInput(8);
    const Expr total = sharesBuffer ? getPastLength(node, 6) : getPastLength(node, 6) + key[2];
    node.setDims(1, {key[0], key[1], total, key[3]});
    node.setDims(2, {key[0], key[1], total, computePerHeadDims(node, 2, "num_heads")[3]});
    if (!sharesBuffer)
        node.setDims(3, {query[0], query[1], query[2], total});
}

void inferGroupQueryAttention(NodeContext& node)
{
    setOutputElementTypes(node);
    const Sizes& query = node.dims(0, 3);
    const Expr heads = node.getPositiveAttribute("num_heads");
    const Expr keyHeads = node.getPositiveAttribute("kv_num_heads");
    const Expr headSize = floorDiv(query[2], node.hasInput(1) ? heads : heads + keyHeads * 2);
    node.setDims(0, {query[0], query[1], heads * headSize});
    // The cache grows to the total length, unless it is a buffer that is already longer.
    const Expr total = maximum(getPastLength(node, 3), computeProduct(node.sizes(6)));
    for (const size_t output : {1, 2})
        node.setDims(output, {query[0], keyHeads, total, headSize});
    node.setDims(3, {query[0], heads, query[1], computeProduct(node.sizes(6))});
}

using onnx::TensorProto;

/// Sets the first output's element type from input `typeSlot` first, because `dims` may throw.
void setOutputType(NodeContext& node, size_t typeSlot, const std::function<Sizes()>& dims)
{
    node.setTensor(0, node.input(typeSlot).type.element, std::nullopt);
    node.setDims(0, dims());
}

void propagateInputType(NodeContext& node)
{
    setOutputType(node, 0, [&] { return node.dims(0); });
}

void setStatistics(NodeContext& node, std::int64_t axis, std::initializer_list<size_t> outputs)
{
    Sizes dims = node.dims(0);
    std::fill(dims.begin() + node.axis(axis, dims.size()), dims.end(), 1);
    for (const size_t output : outputs)
        node.setTensor(output, static_cast<ElementType>(node.getIntAttribute("stash_type", TensorProto::FLOAT)), dims);
}

void inferSkipLayerNormalization(NodeContext& node)
{
    node.setTensor(3, node.input(0).type.element, node.input(0).type.shape);
    propagateInputType(node);
    setStatistics(node, -1, {1, 2});
}

void inferEmbedLayerNormalization(NodeContext& node)
{
    const Sizes& ids = node.dims(0, 2);
    for (const size_t output : {0, 2})
        node.setTensor(output, node.input(2).type.element, Sizes{ids[0], ids[1], node.dims(2, 2)[1]});
    node.setTensor(1, TensorProto::INT32, Sizes{ids[0]});
}

Operand getTransposedOperand(const NodeContext& node, int slot, std::string_view transpose,
                             std::string_view transposeBatch)
{
    Sizes dims = node.dims(slot);
    if (dims.size() > 2 && node.getIntAttribute(transposeBatch, 0))
        std::rotate(dims.begin(), dims.begin() + 1, dims.end() - 1);
    if (dims.size() > 1 && node.getIntAttribute(transpose, 0))
        std::swap(dims.back(), dims[dims.size() - 2]);
    return {dims, slot};
}

void inferFusedMatMul(NodeContext& node)
{
    setOutputType(node, 0, [&] {
        return computeMatMulDims(node, getTransposedOperand(node, 0, "transA", "transBatchA"),
                                 getTransposedOperand(node, 1, "transB", "transBatchB"));
    });
}

template <size_t TypeSlot>
void inferPlainMatMul(NodeContext& node)
{
    setOutputType(node, TypeSlot, [&] { return computeMatMulDims(node, {node.dims(0), 0}, {node.dims(1), 1}); });
}

void inferPackedMatMul(NodeContext& node)
{
    setOutputType(node, 0, [&] {
        Sizes weightDims{node.getPositiveAttribute("K"), node.getPositiveAttribute("N")};
        if (node.getIntAttribute("transB", 1) == 0)
            std::ranges::reverse(weightDims);
        return computeMatMulDims(node, {node.dims(0), 0}, {weightDims, 1});
    });
}

void inferMatMulNBits(NodeContext& node)
{
    const std::int64_t bits = node.getIntAttribute("bits", 4);
    const std::int64_t blockSize = node.getIntAttribute("block_size", 0);
    if (node.getIntAttribute("K", 0) <= 0 || node.getIntAttribute("N", 0) <= 0 || bits < 2 || bits > 8 ||
        blockSize < 16 || !std::has_single_bit(static_cast<std::uint64_t>(blockSize)) || !node.hasInput(2))
        throw NodeError{Tr::tr("%1 requires scales, positive `K` and `N`, 2 to 8 `bits`, and a `block_size` that is a "
                               "power of 2 from 16 on.")
                            .arg(node.index.describe(node.id))};
    const auto getType = [&](int slot) { return node.hasInput(slot) ? node.input(slot).type.element : 0; };
    for (const auto& [slot, expected] :
         {std::pair<int, ElementType>(1, TensorProto::UINT8), {2, getType(0)}, {5, getType(0)}}) {
        if (getType(slot) != 0 && expected != 0 && getType(slot) != expected)
            throw NodeError{
                Tr::tr("%1 requires `%2` to be %3.")
                    .arg(node.index.describe(node.id), node.proto.input(slot), getElementTypeName(expected))};
    }
    const Expr columns = node.getIntAttribute("N", 0);
    const Expr blocks = ceilDiv(node.getIntAttribute("K", 0), blockSize);
    const Expr zeroPoints = getType(3) == TensorProto::UINT8 ? ceilDiv(blocks * bits, 8) : blocks;
    for (const auto& [slot, count] : {std::pair(1, columns * blocks * floorDiv(Expr(blockSize) * bits, 8)),
                                      {2, columns * blocks},
                                      {3, columns * zeroPoints},
                                      {5, columns}}) {
        if (node.hasInput(slot) && node.input(slot).dims())
            node.require(Constraint::Kind::ElementCount, {count}, {computeProduct(node.dims(slot)), slot});
    }
    inferPackedMatMul(node);
}

/// Applies a channels-first `rule` to an input that may be channels-last.
void setOutputTypeForLayout(NodeContext& node, bool channelsLast, const std::function<Sizes(const Sizes&)>& rule)
{
    setOutputType(node, 0, [&] {
        Sizes dims = node.dims(0);
        if (dims.size() < 3)
            throw InsufficientShapeInfo();
        if (channelsLast)
            std::rotate(dims.begin() + 1, dims.end() - 1, dims.end());
        dims = rule(dims);
        if (channelsLast)
            std::rotate(dims.begin() + 1, dims.begin() + 2, dims.end());
        return dims;
    });
}

bool hasChannelsLast(const NodeContext& node)
{
    return node.getIntAttribute("channels_last", 0) || node.proto.op_type().starts_with("Nhwc");
}

template <int Weights>
void inferFusedConv(NodeContext& node)
{
    setOutputTypeForLayout(node, hasChannelsLast(node),
                           [&](const Sizes& dims) { return computeConvDims(node, dims, Weights); });
}

void inferQuantizedPool(NodeContext& node)
{
    setOutputTypeForLayout(node, hasChannelsLast(node), [&](const Sizes& dims) { return computePoolDims(node, dims); });
}

void inferQuantizedGlobalPool(NodeContext& node)
{
    setOutputTypeForLayout(node, hasChannelsLast(node), [](Sizes dims) {
        std::fill(dims.begin() + 2, dims.end(), 1);
        return dims;
    });
}

void inferQuantizedConcat(NodeContext& node)
{
    std::vector<int> joinedSlots; // after the output's scale and zero point, each tensor is followed by its own
    for (int slot = 2; slot < std::ssize(node.inputs); slot += 3)
        joinedSlots.push_back(slot);
    setOutputType(node, 1, [&] { return computeConcatDims(node, joinedSlots); });
}

void inferQuantizedReduceMean(NodeContext& node)
{
    setOutputType(node, 0, [&] {
        std::set<int> reduced;
        for (const std::int64_t axis : node.numbers(node.inputs.size(), "axes").value_or(Dims()))
            reduced.insert(node.axis(axis, node.dims(0).size()));
        Sizes dims;
        for (const auto& [axis, size] : std::views::enumerate(node.dims(0))) {
            if (!reduced.contains(static_cast<int>(axis)))
                dims.push_back(size);
            else if (node.getIntAttribute("keepdims", 1))
                dims.emplace_back(1);
        }
        return dims;
    });
}

void inferQuantizedWhere(NodeContext& node)
{
    setOutputType(node, 1, [&] {
        return broadcastDims(node, {broadcastDims(node, {node.dims(0), 0}, {node.dims(1), 1}), 1}, {node.dims(4), 4});
    });
}

void inferGatherBlockQuantized(NodeContext& node)
{
    setOutputType(node, 2, [&] {
        Sizes dims = node.dims(0);
        const int axis = node.axis(node.getIntAttribute("gather_axis", 0), dims.size());
        if (node.input(0).type.element == TensorProto::UINT8) // several elements are packed into each byte
            dims.back() = dims.back() * floorDiv(8, node.getIntAttribute("bits", 4));
        dims.insert_range(dims.erase(dims.begin() + axis), node.dims(1));
        return dims;
    });
}

void inferBiasSplitGelu(NodeContext& node)
{
    setOutputType(node, 0, [&] { return Sizes{node.dims(0, 3)[0], node.dims(0)[1], floorDiv(node.dims(0)[2], 2)}; });
}

} // namespace

// Attention, in ONNX and in ONNX Runtime's com.microsoft domain.

void addAttentionRules(RuleTable& table)
{
    table.addShapeRule({"Attention"}, inferStandardAttention);
    table.addShapeRule({"com.microsoft.Attention"}, [](NodeContext& node) {
        setOutputElementTypes(node);
        inferProjectedAttention<4>(node);
    });
    table.addShapeRule({"com.microsoft.QAttention"}, [](NodeContext& node) {
        for (const size_t output : {0, 1})
            node.setTensor(output, node.input(2).type.element, std::nullopt);
        inferProjectedAttention<8>(node);
    });
    table.addShapeRule({"com.microsoft.MultiHeadAttention"}, inferMultiHeadAttention);
    table.addShapeRule({"com.microsoft.GroupQueryAttention"}, inferGroupQueryAttention);
}

// ONNX Runtime's own operators, which optimised and quantized models use. libonnx has no schemas for them.

void addRuntimeOperatorRules(RuleTable& table)
{
    table.addShapeRule({"com.microsoft.Gelu", "com.microsoft.FastGelu", "com.microsoft.BiasGelu",
                        "com.microsoft.QuickGelu", "com.microsoft.BiasAdd", "com.microsoft.BiasSoftmax",
                        "com.microsoft.RotaryEmbedding", "com.microsoft.GroupNorm", "com.microsoft.MoE",
                        "com.microsoft.QMoE", "com.microsoft.Inverse", "com.microsoft.Trilu",
                        "com.microsoft.QLinearSigmoid", "com.microsoft.QLinearLeakyRelu",
                        "com.microsoft.QLinearSoftmax"},
                       propagateInputType);
    table.addShapeRule({"SimplifiedLayerNormalization"}, [](NodeContext& node) {
        setOutputType(node, 1, [&] { return node.dims(0); });
        setStatistics(node, node.getIntAttribute("axis", -1), {1});
    });
    table.addShapeRule({"com.microsoft.SkipLayerNormalization", "com.microsoft.SkipSimplifiedLayerNormalization"},
                       inferSkipLayerNormalization);
    table.addShapeRule({"com.microsoft.EmbedLayerNormalization"}, inferEmbedLayerNormalization);
    table.addShapeRule({"com.microsoft.BiasSplitGelu"}, inferBiasSplitGelu);

    table.addShapeRule({"com.microsoft.FusedMatMul", "com.microsoft.TransposeMatMul"}, inferFusedMatMul);
    table.addShapeRule({"com.microsoft.DynamicQuantizeMatMul", "com.microsoft.GemmFastGelu"}, inferPlainMatMul<0>);
    table.addShapeRule({"com.microsoft.MatMulIntegerToFloat"}, inferPlainMatMul<2>);
    table.addShapeRule({"com.microsoft.DynamicQuantizeLSTM"}, [](NodeContext& node) {
        const Sizes state{node.dims(2, 3)[0], node.dims(0, 3)[1], node.getPositiveAttribute("hidden_size")};
        for (const int slot : {5, 6}) {
            if (node.hasInput(slot) && node.dims(slot).size() == 3)
                node.require(Constraint::Kind::Equal, node.side(0, 1), node.side(slot, 1));
        }
        node.setTensor(0, TensorProto::FLOAT, Sizes{node.dims(0)[0], state[0], state[1], state[2]});
        node.setTensor(1, TensorProto::FLOAT, state);
        node.setTensor(2, TensorProto::FLOAT, state);
    });
    table.addShapeRule({"com.microsoft.MatMulNBits"}, inferMatMulNBits);
    table.addShapeRule({"com.microsoft.MatMulBnb4"}, inferPackedMatMul);
    table.addShapeRule({"Affine", "ImageScaler", "ParametricSoftplus", "Scale", "ScaledTanh"}, propagateInputType);
    table.addShapeRule({"com.microsoft.FusedGemm"},
                       [](NodeContext& node) { setOutputType(node, 0, [&] { return computeGemmDims(node, 0, 1); }); });
    table.addShapeRule({"com.microsoft.QGemm"}, [](NodeContext& node) {
        setOutputType(node, node.hasInput(8) ? 8 : 1, [&] { return computeGemmDims(node, 0, 3); });
    });
    table.addShapeRule({"com.microsoft.FusedConv", "com.microsoft.NhwcFusedConv"}, inferFusedConv<1>);
    table.addShapeRule({"com.microsoft.QLinearConv"}, inferFusedConv<3>);

    table.addShapeRule({"com.microsoft.QLinearAdd", "com.microsoft.QLinearMul"}, [](NodeContext& node) {
        setOutputType(node, 0, [&] { return broadcastDims(node, {node.dims(0), 0}, {node.dims(3), 3}); });
    });
    table.addShapeRule({"com.microsoft.QLinearAveragePool", "com.microsoft.NhwcMaxPool"}, inferQuantizedPool);
    table.addShapeRule({"com.microsoft.QLinearGlobalAveragePool"}, inferQuantizedGlobalPool);
    table.addShapeRule({"com.microsoft.QLinearConcat"}, inferQuantizedConcat);
    table.addShapeRule({"com.microsoft.QLinearReduceMean"}, inferQuantizedReduceMean);
    table.addShapeRule({"com.microsoft.QLinearWhere"}, inferQuantizedWhere);
    table.addShapeRule({"com.microsoft.GatherBlockQuantized"}, inferGatherBlockQuantized);
    table.addShapeRule({"com.microsoft.QuantizeLinear"}, [](NodeContext& node) {
        node.setTensor(0, node.hasInput(2) ? node.input(2).type.element : TensorProto::UINT8, node.input(0).type.shape);
    });
    table.addShapeRule({"com.microsoft.DequantizeLinear"},
                       [](NodeContext& node) { setOutputType(node, 1, [&] { return node.dims(0); }); });
}

} // namespace lapidary
