#include "model/layout/dataflow.h"

#include "model/ir/constant.h"
#include "model/layout/layered/graph.h"
#include "model/layout/node_label.h"

namespace lapidary {
namespace {

/// Constants up to this size are operands such as axes or a scale, not weights.
constexpr std::int64_t maxOperandElementCount = 8;
constexpr std::int64_t weightedNodeLength = 50;

bool isShapeQuery(const onnx::NodeProto& node)
{
    return isOp(node, "Shape") || isOp(node, "Size");
}

} // namespace

DataflowAnalysis::DataflowAnalysis(const Index& index, bool foldsQuantization)
    : m_index(index), m_folded(index.values().size()),
      m_displayValues(std::from_range, std::views::iota(0, static_cast<ValueId>(index.values().size()))),
      m_quantizedTypes(index.values().size()), m_orders(index.scopes().size()),
      m_roles(index.nodes().size(), Role::Data), m_mainInputs(index.nodes().size(), noId),
      m_mainConsumers(index.values().size(), noId), m_mainOutputs(index.scopes().size(), noId)
{
    for (const auto& [id, value] : std::views::enumerate(index.values())) {
        const Node* producer = value.producer == noId ? nullptr : &index.node(value.producer);
        const bool isConstant = producer && isOp(*producer->proto, "Constant") && producer->inputs.empty() &&
                                producer->outputs.size() == 1 && producer->subgraphs.empty();
        m_folded[id] = (value.isInitializer() || isConstant) && !value.isOutput && !value.uses.empty();
    }
    for (NodeId id = 0; id < std::ssize(index.nodes()); ++id) {
        if (foldsQuantization)
            foldQuantization(id);
        m_edgeInputOffsets.push_back(m_edgeInputs.size());
        for (const auto* values : {&index.node(id).inputs, &index.node(id).captures}) {
            for (const ValueId value : *values) {
                if (value != noId && !m_folded[value] && hasBox(id))
                    m_edgeInputs.push_back(m_displayValues[value]);
            }
        }
    }
    m_edgeInputOffsets.push_back(m_edgeInputs.size());

    std::vector<std::int64_t> lengths(index.nodes().size());
    for (ScopeId scope = 0; scope < std::ssize(index.scopes()); ++scope) {
        sortNodes(scope);
        assignRoles(scope);
        findMainPath(scope, lengths);
    }
}

/// Only nodes in order are folded, so that following their consumers ends.
void DataflowAnalysis::foldQuantization(NodeId id)
{
    const auto canFold = [&](NodeId candidate, std::string_view opType) {
        const Node& node = m_index.node(candidate);
        if (node.proto->op_type() != opType || node.outputs.size() != 1 || node.firstOutput() == noId ||
            node.getInput(0) == noId)
            return false;
        const Value& output = m_index.value(node.firstOutput());
        return !output.isOutput && !output.isRedefined && !output.uses.empty() &&
               std::ranges::all_of(
                   output.uses,
                   [&](Use use) { return use.node > candidate && m_index.node(use.node).scope == node.scope; }) &&
               std::ranges::all_of(node.inputs | std::views::drop(1),
                                   [&](ValueId input) { return input == noId || m_folded[input]; });
    };
    const ValueId input = m_index.node(id).getInput(0);
    const ValueId output = m_index.node(id).firstOutput();
    const auto isFoldedDequantizer = [&](Use use) { return use.slot == 0 && canFold(use.node, "DequantizeLinear"); };
    const bool isQuantizer =
        canFold(id, "QuantizeLinear") && std::ranges::all_of(m_index.value(output).uses, isFoldedDequantizer);
    const NodeId producer = input == noId ? noId : m_index.value(input).producer;
    const bool followsQuantizer =
        producer != noId && !hasBox(producer) && m_index.node(producer).proto->op_type() == "QuantizeLinear";
    if (!isQuantizer && !(canFold(id, "DequantizeLinear") && (m_folded[input] || followsQuantizer)))
        return;
    m_displayValues[output] = m_displayValues[input];
    m_folded[output] = m_folded[input];
    if (isQuantizer) {
        const std::optional<Constant> zeroPoint = findConstant(m_index, m_index.node(id).getInput(2));
        m_quantizedTypes[m_displayValues[input]] =
            zeroPoint ? zeroPoint->getElementType()
                      : static_cast<ElementType>(
                            getIntAttribute(*m_index.node(id).proto, "output_dtype", onnx::TensorProto::UINT8));
    }
}

NodeId DataflowAnalysis::getDisplayNode(NodeId id) const
{
    while (!hasBox(id))
        id = m_index.value(m_index.node(id).firstOutput()).uses.front().node;
    return id;
}

DataflowAnalysis::Role DataflowAnalysis::getValueRole(ValueId id) const
{
    const NodeId producer = m_index.value(id).producer;
    return producer == noId ? Role::Data : m_roles[producer];
}

size_t DataflowAnalysis::count(std::span<const NodeId> nodes, Role role) const
{
    return std::ranges::count(nodes, role, [&](NodeId id) { return m_roles[id]; });
}

bool DataflowAnalysis::hasBox(NodeId id) const
{
    const std::vector<ValueId>& outputs = m_index.node(id).outputs;
    return outputs.size() != 1 || outputs.front() == noId ||
           (!m_folded[outputs.front()] && m_displayValues[outputs.front()] == outputs.front()) ||
           m_index.value(outputs.front()).producer != id;
}

std::span<const ValueId> DataflowAnalysis::edgeInputs(NodeId id) const
{
    return {m_edgeInputs.data() + m_edgeInputOffsets[id], m_edgeInputs.data() + m_edgeInputOffsets[id + 1]};
}

NodeId DataflowAnalysis::findProducerInScope(ScopeId scope, ValueId id) const
{
    const Value& value = m_index.value(id);
    return value.scope == scope ? value.producer : noId;
}

void DataflowAnalysis::sortNodes(ScopeId scope)
{
    const std::vector<NodeId>& nodes = m_index.scope(scope).nodes; // their ids are consecutive
    layered::Graph graph{static_cast<int>(nodes.size())};
    for (const NodeId node : nodes) {
        for (const ValueId value : edgeInputs(node)) {
            if (const NodeId producer = findProducerInScope(scope, value); producer != noId)
                graph.edges.push_back({producer - nodes.front(), node - nodes.front()});
        }
    }
    for (const int position : layered::computeTopologicalOrder(graph)) {
        if (hasBox(nodes[position]))
            m_orders[scope].push_back(nodes[position]);
    }
}

bool DataflowAnalysis::hasWeightInput(NodeId id) const
{
    return std::ranges::any_of(m_index.node(id).inputs, [&](ValueId input) {
        if (input != noId && m_folded[input] && m_displayValues[input] != input)
            return true;
        const onnx::TensorProto* tensor =
            input != noId && m_folded[input] ? findDenseConstant(m_index, input) : nullptr;
        return tensor && !getElementInfo(tensor->data_type()).isInteger() &&
               (countElements(tensor->dims()) > maxOperandElementCount || m_index.value(input).isInitializer());
    });
}

void DataflowAnalysis::assignRoles(ScopeId scope)
{
    for (const NodeId id : m_orders[scope]) {
        const onnx::NodeProto& node = *m_index.node(id).proto;
        const bool consumesData =
            std::ranges::any_of(edgeInputs(id), [&](ValueId value) { return getValueRole(value) == Role::Data; });
        if (isShapeQuery(node))
            m_roles[id] = Role::Shape;
        else if (!consumesData && !hasWeightInput(id) && m_index.node(id).subgraphs.empty())
            m_roles[id] = Role::Auxiliary;
    }
    const auto isShapeUse = [&](Use use) {
        return m_roles[use.node] == Role::Shape || isShapeInput(*m_index.node(use.node).proto, use.slot);
    };
    const auto isOnlyShape = [&](ValueId id) {
        return id == noId || (!m_index.value(id).isOutput && std::ranges::all_of(m_index.value(id).uses, isShapeUse));
    };
    for (const NodeId id : std::views::reverse(m_orders[scope])) {
        if (m_roles[id] == Role::Auxiliary && std::ranges::all_of(m_index.node(id).outputs, isOnlyShape))
            m_roles[id] = Role::Shape;
    }
}

void DataflowAnalysis::findMainPath(ScopeId scope, std::vector<std::int64_t>& lengths)
{
    const auto getPathLength = [&](ValueId value) -> std::int64_t {
        if (getValueRole(value) != Role::Data || m_index.value(value).isInitializer())
            return -1;
        const NodeId producer = findProducerInScope(scope, value);
        // A path from an input takes precedence over one that starts at a weight.
        return producer == noId ? 4 * weightedNodeLength : lengths[producer];
    };
    const auto findLongestPathValue = [&](std::span<const ValueId> values) {
        const auto best = std::ranges::max_element(values, {}, getPathLength);
        return best == values.end() || getPathLength(*best) <= 0 ? noId : *best;
    };
    NodeId last = noId;
    for (const NodeId id : m_orders[scope]) {
        if (m_roles[id] != Role::Data)
            continue;
        const ValueId input = findLongestPathValue(edgeInputs(id));
        lengths[id] = (input == noId ? 0 : getPathLength(input)) + (hasWeightInput(id) ? weightedNodeLength : 1);
        if (last == noId || lengths[id] > lengths[last])
            last = id;
    }
    m_mainOutputs[scope] = findLongestPathValue(m_index.scope(scope).outputs);
    if (m_mainOutputs[scope] != noId)
        last = findProducerInScope(scope, m_mainOutputs[scope]);
    while (last != noId && m_mainInputs[last] == noId) {
        const ValueId input = m_mainInputs[last] = findLongestPathValue(edgeInputs(last));
        if (input != noId && m_index.value(input).scope == scope)
            m_mainConsumers[input] = last;
        last = input == noId ? noId : findProducerInScope(scope, input);
    }
}

} // namespace lapidary
