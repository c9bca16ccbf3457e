#include "model/backend/inference/engine.h"

#include <QScopeGuard>
#include <QScopedValueRollback>

namespace lapidary {
namespace {

std::optional<std::int64_t> findScalarInput(const NodeContext& node, size_t slot)
{
    const auto numbers = node.hasInput(slot) ? node.inputs[slot]->getIntegers() : std::nullopt;
    return numbers && numbers->size() == 1 ? std::optional(numbers->front()) : std::nullopt;
}

/// Whether every value of `subtype` is also a value of `supertype`, whose unknowns in `wildcards` match any size.
bool isSupertype(const SymbolicType& supertype, const SymbolicType& subtype, const Sizes& wildcards)
{
    if (supertype.kind == TypeKind::Unknown)
        return true;
    const auto isAxisSupertype = [&](const Expr& outer, const Expr& nested) {
        return outer == nested || std::ranges::contains(wildcards, outer);
    };
    const auto isContainedSupertype = [&](const SymbolicType& outer, const SymbolicType& nested) {
        return isSupertype(outer, nested, wildcards);
    };
    return supertype.kind == subtype.kind &&
           (!supertype.shape ||
            (subtype.shape && std::ranges::equal(*supertype.shape, *subtype.shape, isAxisSupertype))) &&
           std::ranges::equal(supertype.contained, subtype.contained, isContainedSupertype);
}

/// Whether the loop `body` forwards its condition input unchanged to its condition output.
bool isConditionForwarded(const Index& index, ScopeId body)
{
    const Scope& scope = index.scope(body);
    if (scope.inputs.size() < 2 || scope.outputs.empty())
        return false;
    const NodeId producer = index.value(scope.outputs[0]).producer;
    return scope.outputs[0] == scope.inputs[1] || (producer != noId && isOp(*index.node(producer).proto, "Identity") &&
                                                   index.node(producer).inputs == std::vector{scope.inputs[1]});
}

} // namespace

std::vector<AbstractValue> Inference::inferSubgraph(const NodeContext& node, std::string_view attribute,
                                                    std::vector<AbstractValue> inputs)
{
    for (const ScopeId id : m_index.node(node.id).subgraphs) {
        if (m_index.scope(id).attribute != attribute)
            continue;
        inputs.resize(m_index.scope(id).inputs.size());
        for (const auto& [input, value] : std::views::zip(m_index.scope(id).inputs, inputs)) {
            if (value.type.kind != TypeKind::Unknown)
                continue;
            value.unknownOrigin = node.getUnknownOrigin(InferredType::UnknownReason::UnknownOperator);
            value.type = readType(getDeclaredType(m_index, input), value.unknownOrigin);
        }
        return inferScope(id, std::move(inputs));
    }
    return {};
}

void Inference::inferCall(NodeContext& node)
{
    const ScopeId callee = m_index.node(node.id).callee;
    constexpr size_t maxCallDepth = 100;
    if (m_callStack.size() > maxCallDepth || std::ranges::contains(m_callStack | std::views::keys, callee))
        throw NodeError{
            formatMessage(Tr::tr("%1 calls a function that is recursive or exceeds the maximum call depth of %2."),
                          m_index.describe(node.id), maxCallDepth)};

    Attributes attributes = node.attributes;
    for (const onnx::AttributeProto& defaultValue : m_index.scope(callee).function->attribute_proto())
        attributes.emplace_back(defaultValue.name(), &defaultValue);
    auto inputs = mapToVector(node.inputs, [](const AbstractValue* input) { return input ? *input : AbstractValue(); });

    m_callStack.emplace_back(callee, std::move(attributes));
    const auto callStackGuard = qScopeGuard([this] { m_callStack.pop_back(); });
    const size_t count = node.outputs.size();
    node.outputs = inferScope(callee, std::move(inputs));
    node.outputs.resize(count);
}

void Inference::inferIf(NodeContext& node)
{
    const std::optional<std::int64_t> condition = findScalarInput(node, 0);
    const auto inferBranch = [&](std::string_view name, bool mayRun) {
        const QScopedValueRollback liveness(m_isReachable, m_isReachable && mayRun);
        std::vector<AbstractValue> outputs = inferSubgraph(node, name, {});
        outputs.resize(node.outputs.size());
        return outputs;
    };
    const std::vector<AbstractValue> ifTrue = inferBranch("then_branch", condition != 0);
    const std::vector<AbstractValue> ifFalse = inferBranch("else_branch", condition.value_or(0) == 0);
    if (condition) {
        node.outputs = *condition ? ifTrue : ifFalse;
        return;
    }
    for (const auto& [output, first, second] : std::views::zip(node.outputs, ifTrue, ifFalse))
        output = {.type = joinTypes(first.type, second.type, [&] { return node.unknown(); }),
                  .unknownOrigin = node.getUnknownOrigin(InferredType::UnknownReason::DependsOnData)};
}

void Inference::inferLoop(NodeContext& node)
{
    constexpr size_t firstCarried = 2; // after the trip count and the condition
    const UnknownOrigin origin = node.getUnknownOrigin(InferredType::UnknownReason::DependsOnData);
    std::vector<AbstractValue> inputs{{{TypeKind::Tensor, onnx::TensorProto::INT64, Sizes()}},
                                      {{TypeKind::Tensor, onnx::TensorProto::BOOL, Sizes()}}};
    if (node.hasInput(1) && node.inputs[1]->dims())
        inputs[1].type = node.inputs[1]->type;
    // Runtimes pass the index and the condition with the rank that the body declares, which some exporters set to 1.
    const ScopeId body = m_index.node(node.id).subgraphs.empty() ? noId : m_index.node(node.id).subgraphs.front();
    for (size_t slot = 0; body != noId && slot < std::min(firstCarried, m_index.scope(body).inputs.size()); ++slot) {
        if (const std::optional<Shape> declared = getDeclaredType(m_index, m_index.scope(body).inputs[slot]).shape)
            inputs[slot].type.shape = declared->empty() ? Sizes() : Sizes{1};
    }
    for (const AbstractValue* initial : node.inputs | std::views::drop(firstCarried))
        inputs.push_back({.type = initial ? initial->type : SymbolicType(), .unknownOrigin = origin});
    const size_t carriedCount = inputs.size() - firstCarried;

    const auto inferIteration = [&] {
        std::vector<AbstractValue> outputs = inferSubgraph(node, "body", inputs);
        outputs.resize(1 + std::max(carriedCount, node.outputs.size()));
        return outputs;
    };
    // Widens the loop-carried types to a fixed point. It terminates, as each iteration loses a dimension or a rank.
    Sizes wildcards;
    for (bool isStable = false; !isStable;) {
        const QScopedValueRollback liveness(m_isReachable, false);
        const std::vector<AbstractValue> outputs = inferIteration();
        isStable = true;
        for (size_t i = 0; i < carriedCount; ++i) {
            SymbolicType& type = inputs[firstCarried + i].type;
            // A body with an error produces no type, but ONNX requires the output type to equal the input type.
            const SymbolicType& produced = outputs[1 + i].type;
            const SymbolicType next = produced.kind == type.kind ? produced : removeShapes(type);
            if (isSupertype(type, next, wildcards))
                continue;
            type = joinTypes(type, next, [&] { return wildcards.emplace_back(m_unknownFactory.make(origin)); });
            isStable = false;
        }
    }
    const std::vector<AbstractValue> outputs = inferIteration();

    // The iteration count is known if the loop cannot exit early.
    const auto count = node.hasInput(0) ? node.inputs[0]->getIntegerElements() : std::nullopt;
    const bool runsToEnd = body != noId && (!node.hasInput(1) || findScalarInput(node, 1) == 1) &&
                           (outputs[0].getIntegers() == Dims{1} || isConditionForwarded(m_index, body));
    const Expr iterationCount =
        runsToEnd && count && count->size() == 1 ? maximum(count->front(), 0) : m_unknownFactory.make(origin);

    // A dimension that varies between iterations needs a distinct unknown in each output.
    const auto renewUnknown = [&](const Expr& axis) {
        return axis.findFirstUnknown() ? m_unknownFactory.make(origin) : axis;
    };
    for (const auto& [position, output] : std::views::enumerate(node.outputs)) {
        const bool isCarried = std::cmp_less(position, carriedCount);
        output = {.type =
                      (isCarried ? inputs[firstCarried + position] : outputs[1 + position]).type.mapAxes(renewUnknown),
                  .unknownOrigin = origin};
        if (!isCarried && output.type.shape)
            output.type.shape->insert(output.type.shape->begin(), iterationCount);
    }
}

} // namespace lapidary
