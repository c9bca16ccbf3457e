// The part of PrecisionPlan that keeps sizes, indices and counts exact.

#include "model/ir/constant.h"

#include "model/passes/precision/precision_plan.h"
#include "model/runtime/random_operators.h"

namespace lapidary {
namespace {

/// Whether each output element is one of the input elements.
bool isDataMovement(const onnx::NodeProto& node)
{
    return isAnyOp(node,
                   {"Compress", "Concat", "Expand", "Flatten", "Gather", "GatherElements", "GatherND", "Identity", "If",
                    "Pad", "Reshape", "Slice", "Split", "Squeeze", "Tile", "Transpose", "Unsqueeze", "Where"});
}

/// Whether its inputs are indices or categories, or are ranked or compared with thresholds.
bool requiresExactInputs(const onnx::NodeProto& node)
{
    const onnx::AttributeProto* type = isOp(node, "Cast") ? findAttribute(node, "to") : nullptr;
    const ElementInfo& target = getElementInfo(type ? static_cast<ElementType>(type->i()) : 0);
    return (target.isInteger() && target.bits > 8) || isAnyOp(node, {"NonMaxSuppression", "OneHot", "Sign", "TopK"}) ||
           node.domain() == "ai.onnx.ml";
}

} // namespace

/// Returns the producer of a value or, for a scope input, the owner nodes of the scope.
std::vector<NodeId> PrecisionPlan::getProducerNodes(ValueId id) const
{
    const Value& value = m_index.value(id);
    return value.producer == noId ? getOwnerNodes(value.scope) : std::vector{value.producer};
}

/// Returns the values that `id` is computed from, across subgraph and function boundaries.
std::vector<ValueId> PrecisionPlan::getSourceValues(ValueId id) const
{
    const Value& value = m_index.value(id);
    std::vector<ValueId> sources;
    const auto addCorrespondingValue = [&](const std::vector<ValueId>& own, const std::vector<ValueId>& other) {
        sources.append_range(other | std::views::drop(std::ranges::find(own, id) - own.begin()) | std::views::take(1));
    };
    for (const NodeId producerNode : getProducerNodes(id)) {
        const Node& node = m_index.node(producerNode);
        if (node.callee != noId && value.producer == noId)
            addCorrespondingValue(m_index.scope(node.callee).inputs, node.inputs);
        else if (node.callee != noId)
            addCorrespondingValue(node.outputs, m_index.scope(node.callee).outputs);
        else
            sources.append_range(node.inputs);
        for (const ScopeId inner : node.subgraphs) {
            if (isOp(*node.proto, "If"))
                addCorrespondingValue(node.outputs, m_index.scope(inner).outputs);
            else
                sources.append_range(m_index.scope(inner).outputs);
        }
    }
    std::erase_if(sources, [this](ValueId source) { return !isAffected(source); });
    return sources;
}

/// By ValueId: whether a float value depends on inputs or learned weights, not only on sizes and constant lists.
std::vector<bool> PrecisionPlan::findDataDependentValues() const
{
    const auto isDataSource = [this](ValueId id) {
        const Value& value = m_index.value(id);
        if (const onnx::TensorProto* constant = findDenseConstant(m_index, id))
            return (value.isInitializer() || findSourceId(*constant)) &&
                   std::ranges::count_if(constant->dims(), [](auto size) { return size > 1; }) > 1;
        if (value.producer == noId)
            return value.scope == mainScope || !value.isInput;
        const Node& node = m_index.node(value.producer);
        if (!isOp(*node.proto, "Cast") || node.inputs.empty() || node.inputs[0] == noId || isAffected(node.inputs[0]))
            return isQuantizing(*node.proto) || isRandomOperator(*node.proto);
        const ElementInfo& source = getElementInfo(getOriginalType(node.inputs[0]));
        return source.kind != ElementInfo::Kind::Bool && (!source.isInteger() || source.bits <= 8);
    };
    return markDependentValues(isDataSource, [](ValueId) { return true; });
}

std::vector<bool> PrecisionPlan::markDependentValues(const std::function<bool(ValueId)>& isSource,
                                                     const std::function<bool(ValueId)>& inherits) const
{
    std::vector<bool> isMarked(m_converted.size());
    std::vector<std::vector<ValueId>> dependents(isMarked.size());
    std::vector<ValueId> pending;
    for (ValueId id = 0; id < std::ssize(isMarked); ++id) {
        if (isAffected(id) && isSource(id))
            pending.push_back(id);
        for (const ValueId source :
             isAffected(id) && !isWeight(id) && inherits(id) ? getSourceValues(id) : std::vector<ValueId>())
            dependents[source].push_back(id);
    }
    while (!pending.empty()) {
        const ValueId id = pending.back();
        pending.pop_back();
        isMarked[id] = true;
        pending.append_range(std::exchange(dependents[id], {}));
    }
    return isMarked;
}

void PrecisionPlan::keepProducers(std::vector<ValueId> pending, const std::function<bool(ValueId)>& isExact)
{
    for (std::set<ValueId> visited; !pending.empty();) {
        const ValueId id = pending.back();
        pending.pop_back();
        if (!isAffected(id) || isWeight(id) || !isExact(id) || !visited.insert(id).second)
            continue;
        if (m_index.value(id).isInput && m_index.value(id).scope == mainScope)
            m_keptPorts.insert(id);
        for (const NodeId producerNode : getProducerNodes(id))
            keepNode(producerNode, Reason::Sizes);
        pending.append_range(getSourceValues(id));
    }
}

/// Keeps the path from an input to a node that requires exact inputs, and that from an integer to an output.
void PrecisionPlan::keepExactValues(const std::vector<bool>& isData)
{
    const auto findProducer = [this](ValueId id) {
        return m_index.value(id).producer == noId ? nullptr : &m_index.node(m_index.value(id).producer);
    };
    std::vector<ValueId> operands;
    for (NodeId id = 0; id < std::ssize(m_reasons); ++id) {
        if (requiresExactInputs(*m_index.node(id).proto)) {
            keepNode(id, Reason::Sizes);
            operands.append_range(m_index.node(id).inputs);
        }
    }
    keepProducers(operands, [&](ValueId id) {
        const Node* producer = findProducer(id);
        return !producer || isDataMovement(*producer->proto) ||
               isAnyOp(*producer->proto,
                       {"Abs", "Add", "BatchNormalization", "Cast", "Ceil", "Clip", "Div", "Exp", "Floor", "Max", "Min",
                        "Mod", "Mul", "Neg", "Round", "Sigmoid", "Softmax", "Sub"});
    });

    const auto isIntegerSource = [&](ValueId id) {
        const Node* producer = findProducer(id);
        return producer && !isData[id] &&
               (isAnyOp(*producer->proto, {"CumSum", "ReduceSum"}) ||
                (isOp(*producer->proto, "Cast") && getElementInfo(getOriginalType(producer->getInput(0))).isInteger()));
    };
    const std::vector<bool> holdsIntegers = markDependentValues(isIntegerSource, [&](ValueId id) {
        return !isData[id] || (findProducer(id) && isDataMovement(*findProducer(id)->proto));
    });
    std::vector<ValueId> outputs = m_index.scope(mainScope).outputs;
    std::erase_if(outputs, [&](ValueId id) { return !holdsIntegers[id]; });
    m_keptPorts.insert_range(outputs);
    keepProducers(outputs, [&](ValueId id) { return holdsIntegers[id]; });
}

/// float16 represents integers exactly only up to 2,048. Values computed only from sizes, indices and constant lists
/// therefore keep their type if they flow into an index, a comparison, an angle or a kept node. So does a divisor, if a
/// dynamic dimension could make it exceed the float16 range.
void PrecisionPlan::keepShapeArithmetic(const std::vector<bool>& isData)
{
    const auto isArithmetic = [&](ValueId id) { return isAffected(id) && !isData[id] && !isWeight(id); };
    const bool hasDynamicDimension = std::ranges::any_of(
        m_index.getRequiredInputs(), [this](ValueId id) { return !getStaticDims(m_shapes.type(id).shape); });
    std::vector<ValueId> pending;
    for (NodeId id = 0; id < std::ssize(m_reasons); ++id) {
        const Node& node = m_index.node(id);
        const bool consumesData =
            std::ranges::any_of(node.inputs, [&](ValueId input) { return input != noId && isData[input]; });
        const bool hasNoFloatOutputs =
            std::ranges::none_of(node.outputs, [this](ValueId output) { return isAffected(output); });
        const bool dividesByCount =
            hasDynamicDimension && isOp(*node.proto, "Div") && node.inputs.size() == 2 && isArithmetic(node.inputs[1]);
        if (dividesByCount || (!consumesData && !isAnyOp(*node.proto, {"Shape", "Size"}) &&
                               (hasNoFloatOutputs || isAnyOp(*node.proto, {"Sin", "Cos", "Range", "CumSum"}))))
            keepNode(id, Reason::Sizes);
        for (const auto& [slot, input] : std::views::enumerate(node.inputs)) {
            if (isArithmetic(input) && (m_reasons[id] != Reason::None || !canConvertSlot(id, slot, true)))
                pending.push_back(input);
        }
    }
    keepProducers(pending, isArithmetic);
}

} // namespace lapidary
