// Writes the nodes of a quantized model.

#include "model/passes/quantization/plan.h"

#include "model/ir/constant.h"
#include "model/ir/graph/dead_code.h"
#include "model/ir/graph/rewriter.h"
#include "model/tensor/float16.h"

namespace lapidary {
namespace {

/// Appends nodes in their final order, so that each layer stays beside the nodes that a runtime fuses with it.
class QuantizedGraphBuilder {
public:
    explicit QuantizedGraphBuilder(const QuantizationPlan& plan)
        : m_plan(plan), m_index(plan.model.index()), m_rewriter(plan.model)
    {
    }

    Model build(const LayerSet& quantized) &&
    {
        for (const size_t position : quantized) {
            const QuantizedLayer& layer = m_plan.layers[position];
            m_layers[layer.node] = &layer;
            m_quantizedValues.insert_range(layer.inputs);
            m_quantizedValues.insert(layer.output);
            m_replacedValues.insert(layer.output);
        }
        m_quantizedValues.erase(noId);
        rebuildNodes([&](NodeId id) { appendStaticOrFloatNode(id); });
        return std::move(m_rewriter).commit();
    }

    std::pair<Model, std::string> buildSwitchable(const LayerSet& candidates, std::span<const ValueId> outputs) &&
    {
        onnx::GraphProto& graph = *m_rewriter.draft().graph();
        const std::string selector = m_rewriter.draft().makeUniqueName("quantized_layer");
        setDeclaration(*graph.add_input(), selector, {TypeKind::Tensor, onnx::TensorProto::INT64, Shape()});
        for (const size_t position : candidates)
            m_layers[m_plan.layers[position].node] = &m_plan.layers[position];
        rebuildNodes(
            [&](NodeId id) { m_layers.contains(id) ? appendSwitch(*m_layers[id], selector) : void(appendCopy(id)); });
        graph.clear_output();
        for (const ValueId id : outputs)
            graph.add_output()->set_name(m_index.value(id).name);
        return {std::move(m_rewriter).commit(), selector};
    }

private:
    /// Inner scopes come first, so that a node is copied with its finished subgraphs.
    void rebuildNodes(const std::function<void(NodeId)>& append)
    {
        std::set<ScopeId> scopes;
        for (const NodeId id : m_layers | std::views::keys)
            scopes.insert(m_index.node(id).scope);
        for (const ScopeId scope : scopes | std::views::reverse) {
            m_scope = scope;
            std::ranges::for_each(m_index.scope(scope).nodes, append);
            getNodes().DeleteSubrange(0, static_cast<int>(m_index.scope(scope).nodes.size()));
        }
    }

    NodeList& getNodes() { return m_rewriter.draft().nodes(m_scope); }
    onnx::NodeProto& appendCopy(NodeId id) { return *getNodes().Add() = m_rewriter.draft().node(id); }
    std::string getName(ValueId id) const { return std::string(m_index.value(id).name); }

    onnx::NodeProto& appendNode(const char* opType, const std::vector<std::string>& inputs, const std::string& stem)
    {
        return m_rewriter.getBuilder(m_scope).addNodeWithUniqueOutput(opType, inputs, stem);
    }

    std::string addConstant(const std::string& stem, const Tensor& tensor)
    {
        return m_rewriter.createConstant(m_scope, stem, tensor);
    }

    /// Returns the operands of a DQ that restores `source`, which is the value `id` or a copy.
    std::vector<std::string> appendQuantize(ValueId id, const std::string& source)
    {
        const AffineQuantization& parameters = m_plan.activations.at(id);
        const ElementType type = m_plan.scheme.isSymmetric ? onnx::TensorProto::INT8 : onnx::TensorProto::UINT8;
        std::vector operands{
            source, addConstant(getName(id) + "_scale", makeFloatTensor({}, {&parameters.scale, 1})),
            addConstant(getName(id) + "_zero_point", makeTensorFromIntegers(type, {}, Dims{parameters.zeroPoint}))};
        operands.front() = appendNode("QuantizeLinear", operands, getName(id) + "_quantized").output(0);
        return operands;
    }

    /// A value has one Q, and a DQ for each consumer that fuses with it.
    std::string appendDequantize(ValueId id)
    {
        if (!m_integerOperands.contains(id))
            m_integerOperands[id] = appendQuantize(id, getName(id));
        return appendNode("DequantizeLinear", m_integerOperands[id], getName(id) + "_dequantized").output(0);
    }

    std::string appendConstantDequantize(const std::string& stem, const Tensor& codes, const Tensor& scales,
                                         std::int64_t axis)
    {
        std::vector operands{addConstant(stem + "_quantized", codes), addConstant(stem + "_scale", scales)};
        if (codes.type == onnx::TensorProto::INT8) // some consumers do not accept the default
            operands.push_back(
                addConstant(stem + "_zero_point",
                            {{}, codes.type, scales.dims, makeOwnedBytes(std::string(scales.count(), '\0'))}));
        onnx::NodeProto& node = appendNode("DequantizeLinear", operands, stem + "_dequantized");
        setInt(node, "axis", axis);
        if (codes.type == onnx::TensorProto::INT4)
            setInt(node, "block_size", m_plan.blockSize);
        return node.output(0);
    }

    /// Returns the last node that it appends.
    onnx::NodeProto& appendLayer(const QuantizedLayer& layer)
    {
        if (m_plan.mode != QuantizationMode::Static)
            return appendWeightOnlyLayer(layer);
        std::vector<std::string> inputs = mapToVector(layer.inputs, [&](ValueId id) { return appendDequantize(id); });
        const std::string stem = getName(m_index.node(layer.node).inputs[1]);
        if (layer.weight)
            inputs.push_back(appendConstantDequantize(stem, layer.codes, layer.scales, layer.channelAxis));
        if (layer.bias)
            inputs.push_back(layer.biasScales
                                 ? appendConstantDequantize(stem + "_bias", *layer.bias, *layer.biasScales, 0)
                                 : addConstant(stem + "_bias", *layer.bias));
        onnx::NodeProto& node = appendCopy(layer.node);
        node.mutable_input()->Assign(inputs.begin(), inputs.end());
        return node;
    }

    onnx::NodeProto& appendCast(const std::string& input, ElementType type, const std::string& stem)
    {
        onnx::NodeProto& cast = appendNode("Cast", {input}, stem + "_float");
        setInt(cast, "to", type);
        return cast;
    }

    onnx::NodeProto& appendWeightOnlyLayer(const QuantizedLayer& layer)
    {
        const Node& original = m_index.node(layer.node);
        const std::string stem = getName(original.firstOutput());
        const bool isGather = original.proto->op_type() == "Gather";
        const std::string weight = getName(original.inputs[isGather ? 0 : 1]);
        const std::string input = getName(original.inputs[isGather ? 1 : 0]);
        const auto appendMainNode = [&](const char* opType, const std::vector<std::string>& inputs) {
            onnx::NodeProto& node = appendNode(opType, inputs, stem + "_product");
            node.set_name(original.proto->name());
            *node.mutable_metadata_props() = original.proto->metadata_props();
            return &node;
        };
        onnx::NodeProto* last = nullptr;
        if (isGather) {
            const ElementType type = layer.weight.value().type;
            const std::string rows =
                appendMainNode("Gather", {addConstant(weight + "_quantized", layer.codes), input})->output(0);
            const std::string scales = addConstant(
                weight + "_scale", type == onnx::TensorProto::FLOAT ? layer.scales : castToFloat16(layer.scales, true));
            last = &appendNode("Mul",
                               {appendCast(rows, type, stem).output(0),
                                appendNode("Gather", {scales, input}, stem + "_scale").output(0)},
                               stem);
        } else if (m_plan.mode == QuantizationMode::Int4) {
            last = appendMainNode("MatMul", {input, appendConstantDequantize(weight, layer.codes, layer.scales, 0)});
        } else {
            onnx::NodeProto& quantize = appendNode("DynamicQuantizeLinear", {input}, input + "_quantized");
            for (const char* suffix : {"_scale", "_zero_point"})
                quantize.add_output(m_rewriter.draft().makeUniqueName(input + suffix));
            const std::string sums =
                appendMainNode("MatMulInteger", {quantize.output(0), addConstant(weight + "_quantized", layer.codes),
                                                 quantize.output(2)})
                    ->output(0);
            last = &appendNode(
                "Mul",
                {appendCast(sums, onnx::TensorProto::FLOAT, stem).output(0),
                 appendNode("Mul", {quantize.output(1), addConstant(weight + "_scale", layer.scales)}, stem + "_scale")
                     .output(0)},
                stem);
        }
        if (original.getInput(2) != noId)
            last = &appendNode("Add", {last->output(0), getName(original.inputs[2])}, stem);
        last->set_output(0, stem);
        return *last;
    }

    /// Whether the runtime can move a DQ to just before a consumer of `id`.
    bool followsDequantize(ValueId id) const
    {
        const NodeId producer = m_index.value(id).producer;
        return m_replacedValues.contains(id) ||
               (producer != noId &&
                isAnyOp(*m_index.node(producer).proto,
                        {"MaxPool", "Reshape", "Transpose", "Squeeze", "Unsqueeze", "Slice", "Identity"}) &&
                followsDequantize(m_index.node(producer).inputs.front()));
    }

    /// The input slots of a node other than a layer that are read as integers, because the target then needs no float
    /// copy of them.
    std::vector<int> listIntegerSlots(const Node& node)
    {
        const auto isQuantized = [&](ValueId id) { return m_quantizedValues.contains(id); };
        if (m_plan.scheme.quantizesOutputs) {
            if (!isAnyOp(*node.proto, {"Add", "Concat", "MaxPool"}) || node.outputs.size() != 1 ||
                !std::ranges::all_of(node.inputs, isQuantized))
                return {};
            const ValueId output =
                isOp(*node.proto, "Add") ? skipRectifier(m_plan.model, node.firstOutput()) : node.firstOutput();
            if (!isQuantized(output) || m_index.value(output).isOutput)
                return {};
            m_replacedValues.insert(output);
            return {std::from_range, std::views::iota(0, node.proto->input_size())};
        }
        for (const int slot : {0, 1}) {
            if (isOp(*node.proto, "Add") && isQuantized(node.getInput(slot)) &&
                m_layers.contains(m_index.value(node.inputs[1 - slot]).producer))
                return {slot};
        }
        return {};
    }

    /// ONNX Runtime turns a batched MatMul and the Add of a vector into a Gemm, which then has no integer kernel. A
    /// bias of a higher rank prevents that.
    void raiseBiasRank(const Node& node, std::map<int, std::string>& inputs)
    {
        for (const int slot : {0, 1}) {
            const auto layer = m_layers.find(m_index.value(node.inputs.at(1 - slot)).producer);
            std::optional<Tensor> bias = findConstantTensor(m_plan.model, node.inputs.at(slot));
            if (layer == m_layers.end() || !isOp(*m_index.node(layer->first).proto, "MatMul") ||
                layer->second->outputRank < 3 || !bias || bias->dims.size() != 1)
                continue;
            bias->dims.insert(bias->dims.begin(), 2, 1);
            inputs[slot] = addConstant(getName(node.inputs[slot]), *bias);
        }
    }

    void appendStaticOrFloatNode(NodeId id)
    {
        const Node& original = m_index.node(id);
        std::map<int, std::string> inputs;
        if (!m_layers.contains(id)) {
            for (const int slot : listIntegerSlots(original))
                inputs[slot] = appendDequantize(original.inputs[slot]);
            if (m_plan.mode == QuantizationMode::Static && m_plan.scheme.quantizesOutputs &&
                isOp(*original.proto, "Add"))
                raiseBiasRank(original, inputs);
            // ONNX Runtime would quantize a float layer after a DQ when it loads the model. It eliminates an Identity.
            if (isAnyOp(*original.proto, {"Conv", "ConvTranspose", "Gemm"}) &&
                followsDequantize(original.inputs.front()))
                inputs[0] =
                    appendNode("Sum", {getName(original.inputs.front())}, getName(original.inputs.front()) + "_float")
                        .output(0);
        }
        onnx::NodeProto& node = m_layers.contains(id) ? appendLayer(*m_layers[id]) : appendCopy(id);
        for (const auto& [slot, name] : inputs)
            node.set_input(slot, name);
        for (const auto& [slot, output] : std::views::enumerate(original.outputs)) {
            if (!m_quantizedValues.contains(output))
                continue;
            const bool isReplaced = m_replacedValues.contains(output);
            std::string& name = *node.mutable_output(static_cast<int>(slot));
            if (isReplaced)
                name = m_rewriter.draft().makeUniqueName(std::format("{}_unrounded", name));
            m_integerOperands[output] = appendQuantize(output, name);
            if (isReplaced)
                m_rewriter.getBuilder(m_scope).addNode("DequantizeLinear", m_integerOperands[output], getName(output));
        }
    }

    void appendSwitch(const QuantizedLayer& layer, const std::string& selector)
    {
        const std::string output = getName(m_index.node(layer.node).firstOutput());
        const Tensor position =
            makeTensorFromIntegers(onnx::TensorProto::INT64, {}, Dims{&layer - m_plan.layers.data()});
        const std::string condition =
            appendNode("Equal", {selector, addConstant(selector, position)}, selector).output(0);
        onnx::NodeProto& branch = m_rewriter.getBuilder(m_scope).addNode("If", {condition}, output);
        const int nodeCount = getNodes().size();
        for (const bool isQuantized : {true, false}) {
            m_integerOperands.clear();
            std::string result = m_rewriter.draft().makeUniqueName(output);
            (isQuantized ? appendLayer(layer) : appendCopy(layer.node)).set_output(0, result);
            if (isQuantized && layer.output != noId)
                result = appendNode("DequantizeLinear", appendQuantize(layer.output, result), output).output(0);
            onnx::GraphProto& graph =
                *resetAttribute(branch, isQuantized ? "then_branch" : "else_branch", onnx::AttributeProto::GRAPH)
                     .mutable_g();
            graph.set_name(result);
            graph.add_output()->set_name(result);
            graph.mutable_node()->Assign(getNodes().begin() + nodeCount, getNodes().end());
            getNodes().DeleteSubrange(nodeCount, graph.node_size());
        }
    }

    const QuantizationPlan& m_plan;
    const Index& m_index;
    Rewriter m_rewriter;
    ScopeId m_scope = mainScope;
    std::map<NodeId, const QuantizedLayer*> m_layers;
    std::set<ValueId> m_quantizedValues;
    std::set<ValueId> m_replacedValues; ///< All their consumers read the rounded elements.
    std::map<ValueId, std::vector<std::string>> m_integerOperands;
};

} // namespace

Model QuantizationPlan::buildModel(const LayerSet& quantized) const
{
    return QuantizedGraphBuilder(*this).build(quantized);
}

std::pair<Model, std::string> QuantizationPlan::buildSwitchableModel(const LayerSet& candidates,
                                                                     std::span<const ValueId> outputs) const
{
    return QuantizedGraphBuilder(*this).buildSwitchable(candidates, outputs);
}

} // namespace lapidary
