// Decides which nodes can be quantized.

#include "model/passes/quantization/plan.h"

#include "model/analysis/summary/cost.h"
#include "model/passes/fusion/matching.h"

namespace lapidary {
namespace {

void findWeight(const MatchContext& context, QuantizedLayer& layer)
{
    const onnx::NodeProto& node = *context.index.node(layer.node).proto;
    const ValueId id = context.input(layer.node, node.op_type() == "Gather" ? 0 : 1);
    const NodeId transpose = context.producer(id, "Transpose");
    layer.isWeightTransposed = transpose != noId && context.getPermutation(transpose) == Dims{1, 0};
    layer.weight = findFloatConstant(context, layer.isWeightTransposed ? context.input(transpose) : id);
    const bool isOutputMajor = isAnyOp(node, {"Conv", "Gather"}) || getIntAttribute(node, "transB", 0) != 0;
    layer.channelAxis = isOutputMajor ? 0 : 1;
}

QString findLayerObstacle(const QuantizationPlan& plan, const MatchContext& context, const QuantizedLayer& layer)
{
    const Node& node = context.index.node(layer.node);
    const std::string& op = node.proto->op_type();
    const ElementType type = getElementType(context, node.firstOutput());
    const bool isStatic = plan.mode == QuantizationMode::Static;
    if (type != onnx::TensorProto::FLOAT && (type != onnx::TensorProto::FLOAT16 || plan.mode != QuantizationMode::Int4))
        return Tr::tr("they do not compute in float32");
    if (op.starts_with("Conv") && !isStatic)
        return Tr::tr("only int8 quantizes convolutions");
    if (!layer.weight && (op != "MatMul" || !isStatic))
        return Tr::tr("their weight is computed, or a caller can override it");
    if (layer.weight && (layer.weight->count() == 0 || (!op.starts_with("Conv") && layer.weight->dims.size() != 2)))
        return Tr::tr("their weight is not a matrix");
    if (op == "ConvTranspose" && (!plan.scheme.supportsConvTranspose || getIntAttribute(*node.proto, "group", 1) != 1))
        return Tr::tr("the target has no integer kernel for them");
    if (isStatic && node.scope != mainScope)
        return Tr::tr("they are in a subgraph");
    if (findFloatConstant(context, node.getInput(op == "Gather" ? 1 : 0)))
        return Tr::tr("their first operand is a constant");
    const std::optional<Tensor> bias = findFloatConstant(context, node.getInput(2));
    const bool hasChannelBias =
        bias && !bias->dims.empty() && bias->dims.back() == bias->count() &&
        bias->count() == layer.weight->dims[layer.isWeightTransposed ? 1 - layer.channelAxis : layer.channelAxis];
    if ((node.getInput(2) != noId && isStatic && !hasChannelBias) || getFloatAttribute(*node.proto, "alpha", 1) != 1 ||
        getFloatAttribute(*node.proto, "beta", 1) != 1 || getIntAttribute(*node.proto, "transA", 0) != 0)
        return Tr::tr("their bias or their attributes have no integer form");
    return {};
}

bool isEmbedding(const QuantizedLayer& layer, const onnx::NodeProto& node)
{
    constexpr std::int64_t minElementCount = 1 << 16;
    constexpr std::int64_t minRowLength = 32;
    return layer.weight && layer.weight->dims.size() == 2 && layer.weight->count() >= minElementCount &&
           layer.weight->dims[1] >= minRowLength && !layer.isWeightTransposed && getIntAttribute(node, "axis", 0) == 0;
}

} // namespace

void QuantizationPlan::findLayers(const Shapes& shapes, const Context& context)
{
    const MatchContext matchContext(model, context);
    const Index& index = model.index();
    CostCounter costs(index, shapes);
    for (NodeId id = 0; id < std::ssize(index.nodes()); ++id) {
        const Node& node = index.node(id);
        QuantizedLayer layer{id, node.subgraphs.empty() ? costs.computeNodeCost(id).multiplyAccumulates : 0};
        if (findProducer(matchContext, node.firstOutput(), {"Conv", "ConvTranspose", "Gemm", "MatMul", "Gather"}) ==
            noId) {
            totalMacCount += layer.macCount;
            continue;
        }
        findWeight(matchContext, layer);
        if (node.proto->op_type() == "Gather" && (mode == QuantizationMode::Static || !isEmbedding(layer, *node.proto)))
            continue;
        // A shape may depend on the data.
        if (layer.macCount == 0 && layer.weight && node.proto->op_type() != "Gather")
            layer.macCount = static_cast<double>(layer.weight->count());
        totalMacCount += layer.macCount;
        layer.outputRank = getRank(matchContext, node.firstOutput());
        layer.obstacle = findLayerObstacle(*this, matchContext, layer);
        if (mode == QuantizationMode::Static && layer.obstacle.isEmpty()) {
            layer.inputs.assign_range(std::span(node.inputs).first(layer.weight ? 1 : 2));
            if (scheme.quantizesOutputs && node.proto->op_type() == "Conv")
                layer.output = skipRectifier(model, node.firstOutput());
        }
        layers.push_back(layer);
    }
}

std::vector<ValueId> QuantizationPlan::listCalibratedValues() const
{
    std::set<ValueId> values;
    for (const QuantizedLayer& layer : layers) {
        values.insert_range(layer.inputs);
        values.insert(layer.output);
    }
    values.erase(noId);
    return {std::from_range, values};
}

} // namespace lapidary
