#include "model/backend/inference/engine.h"

#include "model/backend/rules/rules.h"
#include "model/backend/server.h"

namespace lapidary {
namespace {

using UnknownReason = InferredType::UnknownReason;

/// Runs a built-in rule. If it lacks shape information, the outputs that it has already set are kept.
void tryRule(Rule rule, NodeContext& node)
{
    try {
        if (rule)
            rule(node);
    } catch (const InsufficientShapeInfo&) {
        return;
    } catch (const ExprError&) {
        return;
    }
}

} // namespace

Inference::Inference(const Index& index, std::vector<NodeId> crashed, InferenceObserver* observer)
    : m_index(index), m_symbols(index), m_crashedNodes(std::move(crashed)), m_observer(observer),
      m_abstractValues(index.values().size())
{
}

void Inference::run()
{
    std::vector<AbstractValue> inputs;
    for (const ValueId id : m_index.scope(mainScope).inputs) {
        const Value& value = m_index.value(id);
        const ValueType declared = getDeclaredType(m_index, id);
        if (value.initializer && (!declared.shape || declared == getTensorType(*value.initializer)))
            inputs.push_back(makeAbstractTensor(*value.initializer));
        else
            inputs.push_back(
                {.type = readType(declared, {UnknownReason::Input}), .unknownOrigin = {UnknownReason::Input}});
    }
    inferScope(mainScope, std::move(inputs));
}

Shapes Inference::shapes() const
{
    Shapes shapes{.inferred = true};
    shapes.values.reserve(m_abstractValues.size());
    for (const auto& [id, latest] : std::views::enumerate(m_abstractValues)) {
        const auto inFunction = m_functionTypes.find(static_cast<ValueId>(id));
        const AbstractValue& abstractValue =
            inFunction == m_functionTypes.end() ? latest : AbstractValue{inFunction->second};
        const UnknownOrigin origin = m_unknownFactory.findUnknownOrigin(abstractValue);
        shapes.values.push_back({abstractValue.type.mapAxes(toDim), origin.reason, origin.node});
    }
    for (const ValueId id : m_index.scope(mainScope).inputs) { // keeps the declared dimension names
        if (const ValueType declared = getDeclaredType(m_index, id); declared.shape)
            shapes.values[id].type = declared;
    }
    shapes.diagnostics.append_range(diagnostics());
    return shapes;
}

std::vector<AbstractValue> Inference::inferScope(ScopeId id, std::vector<AbstractValue> inputs)
{
    const Scope& scope = m_index.scope(id);
    if (scope.graph) {
        for (const onnx::TensorProto& tensor : scope.graph->initializer())
            setAbstractValue(m_index.find(tensor.name(), id), makeAbstractTensor(tensor));
        for (const onnx::SparseTensorProto& sparse : scope.graph->sparse_initializer()) {
            AbstractValue dense{readType(getTensorType(sparse), {})}; // runtimes expose it as a dense tensor
            dense.type.kind = TypeKind::Tensor;
            setAbstractValue(m_index.find(sparse.values().name(), id), std::move(dense));
        }
    }
    for (const auto& [position, input] : std::views::enumerate(scope.inputs)) {
        if (position < std::ssize(inputs))
            setAbstractValue(input, std::move(inputs[position]));
        else if (!m_index.value(input).isInitializer())
            setAbstractValue(input, {});
    }
    for (const NodeId node : scope.nodes)
        inferNode(node);

    return mapToVector(scope.outputs, [this](ValueId output) { return m_abstractValues[output]; });
}

NodeContext Inference::makeNodeContext(NodeId id)
{
    NodeContext node(m_index, id, m_unknownFactory);
    node.expectsEmptyTensors = m_expectsEmptyTensors;
    for (const ValueId input : m_index.node(id).inputs) {
        // A function input that the call omits has neither a type nor an unknown reason.
        const bool isOmitted = input == noId || (!m_callStack.empty() && m_index.value(input).isInput &&
                                                 m_abstractValues[input].type.kind == TypeKind::Unknown &&
                                                 m_abstractValues[input].unknownOrigin.reason == UnknownReason::None);
        node.inputs.push_back(isOmitted ? nullptr : &m_abstractValues[input]);
    }
    for (const onnx::AttributeProto& attribute : node.proto.attribute()) {
        if (attribute.ref_attr_name().empty() || m_callStack.empty()) {
            node.attributes.emplace_back(attribute.name(), &attribute);
            continue;
        }
        const Attributes& callAttributes = m_callStack.back().second;
        const auto found = std::ranges::find(callAttributes, attribute.ref_attr_name(), &Attributes::value_type::first);
        if (found != callAttributes.end())
            node.attributes.emplace_back(attribute.name(), found->second);
    }
    return node;
}

void Inference::inferNode(NodeId id)
{
    NodeContext node = makeNodeContext(id);

    // Nested loops, or functions that each call the next twice, make the visit count exponential.
    if (const size_t maxVisitCount = 300'000 + 50 * m_index.nodes().size(); ++m_visitCount > maxVisitCount)
        throwError(makeWarning(
            DiagnosticCode::LimitExceeded,
            Tr::tr("Shapes are not inferred: with its calls and loops expanded, the model has more than %1 nodes.")
                .arg(maxVisitCount)));

    UnknownReason reason = UnknownReason::NoRule;
    try {
        if (m_observer && m_isReachable)
            m_observer->beforeNode(node);
        applyRules(node);
    } catch (const NodeError& error) {
        reason = UnknownReason::NodeError;
        node.outputs.assign(node.outputs.size(), {});
        if (m_isReachable)
            m_diagnostics.try_emplace(id, Diagnostic{DiagnosticCode::ShapeMismatch, error.text, id});
    }
    finishOutputs(node, reason);
    if (m_observer && m_isReachable)
        m_observer->afterNode(node);
    for (const auto& [output, abstractValue] : std::views::zip(m_index.node(id).outputs, node.outputs)) {
        if (output != noId)
            setAbstractValue(output, std::move(abstractValue));
    }
}

void Inference::applyRules(NodeContext& node)
{
    if (m_index.node(node.id).callee != noId)
        return inferCall(node);
    if (isOp(node.proto, "If"))
        return inferIf(node);
    if (isOp(node.proto, "Loop"))
        return inferLoop(node);
    if (std::ranges::contains(m_crashedNodes, node.id))
        throw NodeError{Tr::tr("%1 has attributes or inputs that crash ONNX's shape inference. Check them against the "
                               "operator's documentation.")
                            .arg(m_index.describe(node.id))};

    const Rules rules = findRules(node.proto);
    tryRule(rules.shapes, node);
    if (isOp(node.proto, "Constant")) // a third of a typical export's nodes, and already fully inferred
        return;
    const onnx::OpSchema* schema = findSchema(node.proto, node.opset);
    if (!schema && isDefaultDomain(node.proto.domain())) // ONNX Runtime has some operators before their opset
        schema = findSchema(node.proto, maxKnownOpset);
    if (node.skipsSchemaRule) {
        for (AbstractValue& output : node.outputs)
            output.type.element = node.input(0).type.element;
    } else if (schema) {
        setCurrentNode(node.id);
        applySchemaRule(*schema, node, [&](std::string_view attribute, const std::vector<SymbolicType>& types) {
            const auto toInput = [&](const SymbolicType& type) {
                return AbstractValue{.type = type, .unknownOrigin = node.getUnknownOrigin(UnknownReason::NoRule)};
            };
            const std::vector<AbstractValue> outputs = inferSubgraph(node, attribute, mapToVector(types, toInput));
            setCurrentNode(node.id);
            return mapToVector(outputs, &AbstractValue::type);
        });
        setCurrentNode(noId);
    } else if (!rules.shapes) {
        for (const ScopeId inner : m_index.node(node.id).subgraphs)
            inferSubgraph(node, m_index.scope(inner).attribute, {});
        useDeclaredOutputs(node);
    }
    // The rule would reject dynamic shapes too, but its exception costs more than the rest of the inference.
    if (std::ranges::any_of(node.outputs, [](const AbstractValue& abstractValue) {
            return !abstractValue.dims() || std::ranges::all_of(*abstractValue.dims(), [](const Expr& size) {
                return size.number().has_value();
            });
        }))
        tryRule(rules.elements, node);
}

void Inference::useDeclaredOutputs(NodeContext& node)
{
    const UnknownOrigin origin{UnknownReason::UnknownOperator, node.id};
    for (const auto& [output, abstractValue] : std::views::zip(m_index.node(node.id).outputs, node.outputs))
        abstractValue = {.type = output == noId ? SymbolicType() : readType(getDeclaredType(m_index, output), origin),
                         .unknownOrigin = origin};
}

void Inference::finishOutputs(NodeContext& node, UnknownReason reason)
{
    for (const auto& [output, abstractValue] : std::views::zip(m_index.node(node.id).outputs, node.outputs)) {
        if (abstractValue.dims() || !abstractValue.type.contained.empty() || output == noId)
            continue;
        if (abstractValue.unknownOrigin.reason == UnknownReason::None)
            abstractValue.unknownOrigin =
                reason == UnknownReason::NodeError ? UnknownOrigin{reason, node.id} : node.getUnknownOrigin(reason);
        // Downstream of an unknown operator, falls back to the declared type.
        const ValueType declared = getDeclaredType(m_index, output);
        if (abstractValue.unknownOrigin.reason == UnknownReason::UnknownOperator && declared.kind != TypeKind::Unknown)
            abstractValue.type = readType(declared, abstractValue.unknownOrigin);
    }
}

SymbolicType Inference::readType(const ValueType& type, UnknownOrigin origin)
{
    return type.mapAxes(
        [&](const Dim& dim) { return dim.isKnown() ? m_symbols.read(dim) : m_unknownFactory.make(origin); });
}

void Inference::setAbstractValue(ValueId id, AbstractValue abstractValue)
{
    if (!m_callStack.empty() && m_isReachable) {
        const auto [known, isFirst] = m_functionTypes.try_emplace(id, abstractValue.type);
        if (!isFirst)
            known->second = joinTypes(known->second, abstractValue.type, [this] { return m_unknownFactory.make({}); });
    }
    m_abstractValues[id] = std::move(abstractValue);
}

SymbolicType joinTypes(const SymbolicType& first, const SymbolicType& second, const std::function<Expr()>& unknown)
{
    if (first.kind != second.kind)
        return {};
    SymbolicType type{first.kind, first.element != 0 ? first.element : second.element};
    if (first.shape && second.shape && first.shape->size() == second.shape->size()) {
        type.shape.emplace();
        for (const auto& [firstItem, secondItem] : std::views::zip(*first.shape, *second.shape))
            type.shape->push_back(firstItem == secondItem ? firstItem : unknown());
    }
    for (const auto& [firstItem, secondItem] : std::views::zip(first.contained, second.contained))
        type.contained.push_back(joinTypes(firstItem, secondItem, unknown));
    return type;
}

} // namespace lapidary
