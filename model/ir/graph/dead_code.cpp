#include "model/ir/graph/dead_code.h"

namespace lapidary {
namespace {

/// Maps each value to the scales and zero points in its quantization annotations.
std::multimap<ValueId, ValueId> collectQuantizationParameters(const Index& index)
{
    std::multimap<ValueId, ValueId> parameters;
    for (ScopeId scope = 0; scope < std::ssize(index.scopes()); ++scope) {
        if (!index.scope(scope).graph)
            continue;
        for (const onnx::TensorAnnotation& annotation : index.scope(scope).graph->quantization_annotation()) {
            for (const auto& parameter : annotation.quant_parameter_tensor_names())
                parameters.emplace(index.find(annotation.tensor_name(), scope), index.find(parameter.value(), scope));
        }
    }
    return parameters;
}

void addConsumedValues(const onnx::GraphProto& graph, const Index& index, std::vector<ValueId>& values)
{
    for (const onnx::NodeProto& node : graph.node()) {
        for (const std::string& name : node.input())
            values.push_back(index.find(name));
        forEachSubgraph(node,
                        [&](const auto&, const onnx::GraphProto& inner) { addConsumedValues(inner, index, values); });
    }
}

void removeDeadValues(Draft& draft, const Index& index, ScopeId scope, const LiveSet& kept)
{
    const auto shouldErase = [&](std::string_view name) {
        const ValueId id = index.find(name, scope);
        return id != noId && !kept.values[id];
    };
    const auto isDead = [&](const auto& item) { return shouldErase(item.name()); };
    onnx::GraphProto* graph = draft.graph(scope);
    eraseIf(graph ? *graph->mutable_value_info() : *draft.function(scope)->mutable_value_info(), isDead);
    if (!graph)
        return;
    eraseIf(*graph->mutable_initializer(), isDead);
    eraseIf(*graph->mutable_sparse_initializer(),
            [&](const auto& sparse) { return shouldErase(sparse.values().name()); });
    eraseIf(*graph->mutable_quantization_annotation(),
            [&](const auto& annotation) { return shouldErase(annotation.tensor_name()); });
    eraseIf(*graph->mutable_input(), [&](const onnx::ValueInfoProto& input) {
        return shouldErase(input.name()) && index.value(index.find(input.name(), scope)).isInitializer();
    });
}

} // namespace

LiveSet::LiveSet(const Index& index, bool marked)
    : nodes(index.nodes().size(), marked), values(index.values().size(), marked), scopes(index.scopes().size(), marked)
{
}

LiveSet computeLiveSet(const Index& index, std::span<const ValueId> roots, std::span<const ValueId> cuts)
{
    LiveSet live(index);
    live.scopes[mainScope] = true;
    const std::multimap<ValueId, ValueId> parameters = collectQuantizationParameters(index);
    const std::unordered_set<ValueId> cutValues(cuts.begin(), cuts.end());
    std::vector<ValueId> pending(roots.begin(), roots.end());
    const auto enter = [&](ScopeId scope) {
        if (scope == noId || live.scopes[scope])
            return;
        live.scopes[scope] = true;
        pending.append_range(index.scope(scope).inputs);
        pending.append_range(index.scope(scope).outputs);
    };
    while (!pending.empty()) {
        const ValueId id = pending.back();
        pending.pop_back();
        if (id == noId || live.values[id])
            continue;
        live.values[id] = true;
        for (auto [entry, end] = parameters.equal_range(id); entry != end; ++entry)
            pending.push_back(entry->second);
        const NodeId producer = index.value(id).producer;
        if (producer == noId || live.nodes[producer] || cutValues.contains(id))
            continue;
        live.nodes[producer] = true;
        const Node& node = index.node(producer);
        pending.append_range(node.inputs);
        pending.append_range(node.outputs);
        std::ranges::for_each(node.subgraphs, enter);
        enter(node.callee);
    }
    return live;
}

void removeAllExcept(Draft& draft, const Index& index, const LiveSet& kept)
{
    std::unordered_set<const void*> erased;
    for (NodeId id = 0; id < std::ssize(index.nodes()); ++id) {
        if (!kept.nodes[id])
            erased.insert(&draft.node(id));
    }
    const auto isErased = [&](const auto& part) { return erased.contains(&part); };
    // Process inner scopes first, while their owner nodes still exist.
    for (auto scope = static_cast<ScopeId>(index.scopes().size()) - 1; scope >= 0; --scope) {
        if (kept.scopes[scope]) {
            eraseIf(draft.nodes(scope), isErased);
            removeDeadValues(draft, index, scope, kept);
        } else if (draft.function(scope)) {
            erased.insert(draft.function(scope));
        }
    }
    eraseIf(*draft.skeleton().mutable_functions(), isErased);
}

void removeNodes(Draft& draft, const Index& index, std::span<const NodeId> nodes, bool keepsOutputs)
{
    LiveSet kept(index, true);
    for (const NodeId id : nodes) {
        kept.nodes[id] = false;
        for (const ValueId output : index.node(id).outputs) {
            if (output != noId && index.value(output).producer == id && !index.value(output).isInitializer())
                kept.values[output] = keepsOutputs;
        }
    }
    removeAllExcept(draft, index, kept);
}

void removeInitializer(Draft& draft, const Value& value)
{
    onnx::GraphProto& graph = *draft.graph(value.scope);
    eraseNamed(*graph.mutable_initializer(), value.name);
    eraseIf(*graph.mutable_sparse_initializer(),
            [&](const auto& tensor) { return tensor.values().name() == value.name; });
}

std::vector<ValueId> listInterfaceRoots(const Model& model, bool keepsOverridable)
{
    const Index& index = model.index();
    std::vector<ValueId> roots = index.scope(mainScope).outputs;
    roots.append_range(keepsOverridable ? index.scope(mainScope).inputs : index.getRequiredInputs());
    // Training graphs extend the main graph, and may call any function.
    for (const onnx::TrainingInfoProto& training : model.skeleton().training_info()) {
        addConsumedValues(training.algorithm(), index, roots);
        for (const auto* bindings : {&training.initialization_binding(), &training.update_binding()}) {
            for (const auto& binding : *bindings)
                roots.append_range(std::array{index.find(binding.key()), index.find(binding.value())});
        }
        for (const Scope& scope : index.scopes()) {
            if (scope.function)
                roots.append_range(scope.outputs);
        }
    }
    return roots;
}

std::vector<ValueId> listPreservedRoots(const Model& before, const Model& after)
{
    std::unordered_set<std::string_view> unusedBefore;
    for (const auto& [id, value] : std::views::enumerate(before.index().values())) {
        if (value.uses.empty() || before.index().isOverridable(id))
            unusedBefore.insert(value.name);
    }
    std::vector<ValueId> roots = listInterfaceRoots(after);
    for (const auto& [id, value] : std::views::enumerate(after.index().values())) {
        if (value.isOutput || unusedBefore.contains(value.name) || (value.isInput && !value.isInitializer()))
            roots.push_back(static_cast<ValueId>(id));
    }
    return roots;
}

Model eliminateDeadCode(const Model& model, std::span<const ValueId> roots)
{
    const Index& index = model.index();
    LiveSet live = computeLiveSet(index, roots);
    for (const ValueId id : roots) { // a root keeps its function, even if nothing calls that
        if (id != noId)
            live.scopes[index.getRootScope(index.value(id).scope)] = true;
    }
    const auto areAllLive = [](const std::vector<bool>& marks) { return !std::ranges::contains(marks, false); };
    if (areAllLive(live.nodes) && areAllLive(live.values) && areAllLive(live.scopes))
        return model;
    return model.applyMutation([&](Draft& draft) { removeAllExcept(draft, index, live); });
}

} // namespace lapidary
