#include "model/runtime/observer.h"

#include "model/analysis/shape_inference.h"
#include "model/ir/graph/dead_code.h"
#include "model/ir/graph/references.h"
#include "model/ir/graph/rewriter.h"
#include "model/runtime/protocol.h"

namespace lapidary {
namespace {

onnx::NodeProto& appendNode(NodeList& nodes, const char* opType, std::initializer_list<std::string> inputs)
{
    onnx::NodeProto& node = *nodes.Add();
    node.set_op_type(opType);
    node.mutable_input()->Assign(inputs.begin(), inputs.end());
    return node;
}

void addObserveNode(NodeList& nodes, const std::string& input, size_t channel)
{
    onnx::NodeProto& node = appendNode(nodes, observeOperator, {input});
    node.set_domain(observeDomain);
    setInt(node, "site", static_cast<std::int64_t>(channel));
}

/// A custom operator accepts only tensors, so a Loop passes it each item of the sequence.
void addSequenceObserver(Draft& draft, NodeList& nodes, const std::string& sequence, size_t channel)
{
    const auto appendOperation = [&](NodeList& list, const char* opType, std::initializer_list<std::string> inputs) {
        return *appendNode(list, opType, inputs).add_output() = draft.makeUniqueName("observed");
    };
    const auto declare = [](onnx::ValueInfoProto* info, const std::string& name, ElementType element) {
        setDeclaration(*info, name, {TypeKind::Tensor, element, Shape()});
        return name;
    };
    const std::string length = appendOperation(nodes, "SequenceLength", {sequence});
    addObserveNode(nodes, length, channel + 1);
    appendOperation(nodes, "Loop", {length, ""});
    onnx::GraphProto& body = *resetAttribute(*nodes.rbegin(), "body", onnx::AttributeProto::GRAPH).mutable_g();
    NodeList& inner = *body.mutable_node();
    body.set_name("items");
    const std::string position = declare(body.add_input(), draft.makeUniqueName("observed"), onnx::TensorProto::INT64);
    const std::string loopCondition =
        declare(body.add_input(), draft.makeUniqueName("observed"), onnx::TensorProto::BOOL);
    addObserveNode(inner, appendOperation(inner, "SequenceAt", {sequence, position}), channel);
    declare(body.add_output(), appendOperation(inner, "Identity", {loopCondition}), onnx::TensorProto::BOOL);
    declare(body.add_output(), appendOperation(inner, "Identity", {position}), onnx::TensorProto::INT64);
}

std::vector<RuntimeValue> groupIntoSequences(std::span<const RuntimeValue> items, std::span<const RuntimeValue> lengths)
{
    std::vector<RuntimeValue> sequences;
    for (const RuntimeValue& recorded : lengths) {
        const std::int64_t length = readIntegers(recorded.tensor, 0, 1).front();
        sequences.push_back({RuntimeValue::Kind::Sequence, {}, {std::from_range, items | std::views::take(length)}});
        items = items | std::views::drop(length);
    }
    return sequences;
}

/// Moves the Observe nodes that were appended to the main graph to just after their producers, so that a partitioned
/// run does not keep every observed value until its end.
void moveAfterProducers(Draft& draft, const Index& index)
{
    std::unordered_map<const onnx::NodeProto*, NodeId> keys;
    const std::vector<NodeId>& original = index.scope(mainScope).nodes;
    for (const auto& [position, node] : std::views::enumerate(draft.nodes(mainScope)))
        keys[&node] =
            position < std::ssize(original) ? original[position] : index.value(index.find(node.input(0))).producer;
    NodeList& nodes = draft.nodes(mainScope);
    std::stable_sort(
        nodes.pointer_begin(), nodes.pointer_end(),
        [&](const onnx::NodeProto* left, const onnx::NodeProto* right) { return keys[left] < keys[right]; });
}

} // namespace

Observer::Observer(const Model& original, const RunOptions& options, const Context& context) : m_model(original)
{
    const Index& index = original.index();
    for (const std::string& reference : options.values) {
        if (index.find(reference) == noId)
            m_values.emplace_back(reference, findValue(index, reference));
    }
    const Shapes shapes = m_values.empty() ? Shapes() : getInferredShapes(original, context);
    for (const ValueId id : options.distributionValues)
        m_values.push_back({.id = id, .observation = Observation::Distribution});
    for (const ValueId id : options.rangeValues)
        m_values.push_back({.id = id, .observation = Observation::MaxAbs});
    if (m_values.empty())
        return;

    bool reachesFunction = false;
    m_model = original.applyMutation([&](Draft& draft) {
        nameNodes(draft, index); // before the node ids change, because error messages use them
        for (const auto& [position, observed] : std::views::enumerate(m_values)) {
            const Value& value = index.value(observed.id);
            const ValueType type =
                observed.observation != Observation::Elements ? ValueType() : shapes.type(observed.id);
            observed.isSequence = type.kind == TypeKind::Sequence;
            if (type.kind == TypeKind::Map || type.kind == TypeKind::Optional)
                throwError(DiagnosticCode::InvalidInput,
                           Tr::tr("ONNX Runtime returns only tensors and sequences from inside a subgraph or function, "
                                  "and `%1` is %2. Request a value that is computed from it."),
                           value.name, formatTypeName(type));
            if (observed.isSequence)
                addSequenceObserver(draft, draft.nodes(value.scope), std::string(value.name), 2 * position);
            else
                addObserveNode(draft.nodes(value.scope), std::string(value.name), 2 * position);
            reachesFunction |= index.getRootScope(value.scope) != mainScope;
        }
        moveAfterProducers(draft, index);
    });
    if (reachesFunction)
        m_model = inlineAllFunctions(m_model);
    numberSites();
}

/// The runtime may run the Observe nodes of two calls in any order, so each has its own site.
void Observer::numberSites()
{
    const Index& index = m_model.index();
    std::vector<std::pair<ValueId, NodeId>> sites;
    std::vector<NodeId> unconnectedNodes; // their input is omitted by the call
    for (NodeId id = 0; id < std::ssize(index.nodes()); ++id) {
        const Node& node = index.node(id);
        if (node.proto->domain() == observeDomain && node.inputs.front() == noId)
            unconnectedNodes.push_back(id);
        else if (node.proto->domain() == observeDomain)
            sites.emplace_back(node.inputs.front(), id);
    }
    std::ranges::sort(sites); // values are numbered in the order in which they are computed
    m_model = m_model.applyMutation([&](Draft& draft) {
        for (const NodeId id : sites | std::views::values) {
            m_channelOfSite.push_back(draft.node(id).attribute(0).i());
            m_sites.push_back(m_values[m_channelOfSite.back() / 2].observation);
            setInt(draft.node(id), "site", std::ssize(m_channelOfSite) - 1);
        }
        removeNodes(draft, index, unconnectedNodes);
        Builder(draft, index).import(observeDomain, 1);
    });
}

void Observer::collectDistributions(std::span<const Distribution> distributions, RunResult& result) const
{
    for (const auto& [channel, distribution] : std::views::zip(m_channelOfSite, distributions)) {
        if (const ObservedValue& value = m_values[channel / 2]; value.observation == Observation::Distribution)
            result.distributions[value.id] += distribution;
    }
}

void Observer::collect(std::span<const RuntimeValue> recorded, std::span<const float> maxAbsValues,
                       RunResult& result) const
{
    std::vector<std::vector<RuntimeValue>> channels(2 * m_values.size());
    for (const auto& [channel, site, maxAbs] : std::views::zip(m_channelOfSite, recorded, maxAbsValues)) {
        channels[channel].append_range(site.items);
        if (const ObservedValue& value = m_values[channel / 2]; value.observation == Observation::MaxAbs)
            result.maxAbsValues[value.id] = std::max(result.maxAbsValues[value.id], maxAbs);
    }
    for (const auto& [position, observed] : std::views::enumerate(m_values)) {
        if (observed.observation != Observation::Elements)
            continue;
        std::vector<RuntimeValue> evaluations =
            observed.isSequence ? groupIntoSequences(channels[2 * position], channels[2 * position + 1])
                                : std::move(channels[2 * position]);
        result.evaluationCounts[observed.reference] = evaluations.size();
        RuntimeValue runtimeValue = evaluations.size() == 1
                                        ? evaluations.front()
                                        : RuntimeValue{RuntimeValue::Kind::Sequence, {}, std::move(evaluations)};
        runtimeValue.tensor.name = observed.reference;
        result.values.emplace_back(observed.reference, std::move(runtimeValue));
    }
}

} // namespace lapidary
