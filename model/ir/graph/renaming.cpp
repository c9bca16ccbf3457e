#include "model/base/text.h"
#include "model/ir/graph/builder.h"

namespace lapidary {

namespace {
void renameInFunction(onnx::FunctionProto& function, const Rename& rename)
{
    for (auto* names : {function.mutable_input(), function.mutable_output()}) {
        for (std::string& name : *names)
            rename(&name);
    }
    for (onnx::ValueInfoProto& info : *function.mutable_value_info())
        rename(info.mutable_name());
}

/// A training algorithm extends the main graph, and so shares its namespace.
void renameInAlgorithm(onnx::GraphProto& graph, const Rename& rename)
{
    renameInGraph(graph, rename);
    for (onnx::NodeProto& node : *graph.mutable_node()) {
        renameInNode(node, rename);
        forEachSubgraph(node, [&](const onnx::AttributeProto&, const onnx::GraphProto& inner) {
            renameInAlgorithm(const_cast<onnx::GraphProto&>(inner), rename);
        });
    }
}

void renameInTraining(onnx::TrainingInfoProto& training, const Rename& rename)
{
    if (training.has_algorithm())
        renameInAlgorithm(*training.mutable_algorithm(), rename);
    for (auto& binding : *training.mutable_initialization_binding())
        rename(binding.mutable_key());
    for (auto& binding : *training.mutable_update_binding()) {
        rename(binding.mutable_key());
        rename(binding.mutable_value());
    }
}

} // namespace

void renameInNode(onnx::NodeProto& node, const Rename& rename)
{
    for (auto* names : {node.mutable_input(), node.mutable_output()}) {
        for (std::string& name : *names)
            rename(&name);
    }
    for (auto& configuration : *node.mutable_device_configurations()) {
        for (auto& sharding : *configuration.mutable_sharding_spec())
            rename(sharding.mutable_tensor_name());
    }
}

void renameInGraph(onnx::GraphProto& graph, const Rename& rename)
{
    for (auto* list : {graph.mutable_input(), graph.mutable_output(), graph.mutable_value_info()}) {
        for (onnx::ValueInfoProto& info : *list)
            rename(info.mutable_name());
    }
    for (onnx::TensorProto& tensor : *graph.mutable_initializer())
        rename(tensor.mutable_name());
    for (onnx::SparseTensorProto& tensor : *graph.mutable_sparse_initializer()) {
        const std::string oldName = tensor.values().name();
        rename(tensor.mutable_values()->mutable_name());
        // Nothing refers to the name of the indices, but `onnx.compose` checks it for collisions too.
        if (const std::string& name = tensor.values().name();
            name.ends_with(oldName) && !tensor.indices().name().empty())
            tensor.mutable_indices()->mutable_name()->insert(0, name, 0, name.size() - oldName.size());
    }
    for (onnx::TensorAnnotation& annotation : *graph.mutable_quantization_annotation()) {
        rename(annotation.mutable_tensor_name());
        for (auto& parameter : *annotation.mutable_quant_parameter_tensor_names())
            rename(parameter.mutable_value());
    }
}

void checkValueNameConflicts(const Index& index, const NewNames& names)
{
    const auto encloses = [&](ScopeId outer, ScopeId inner) {
        while (inner != noId && inner != outer)
            inner = index.scope(inner).parent;
        return inner == outer;
    };
    absl::flat_hash_map<std::string_view, std::vector<ValueId>> takers;
    for (const auto& [id, name] : names)
        takers[name];
    for (ValueId id = 0; id < std::ssize(index.values()); ++id) {
        const auto renamed = names.find(id);
        // A name that is consumed but undefined is available: defining it fixes the graph.
        if (const auto entry = takers.find(renamed == names.end() ? index.value(id).name : renamed->second);
            entry != takers.end() && index.value(id).isDefined())
            entry->second.push_back(id);
    }
    for (const auto& [id, name] : names) {
        const Value& value = index.value(id);
        for (const ValueId rival : takers[name]) {
            const Value& other = index.value(rival);
            if (value.isDefined() && other.name != value.name &&
                (encloses(value.scope, other.scope) || encloses(other.scope, value.scope)))
                throwError({DiagnosticCode::NameConflict,
                            Tr::tr("Cannot rename `%1` to `%2`: another value has that name. Choose "
                                   "another, or rename both at once.")
                                .arg(value.name, name),
                            noId, rival});
        }
    }
}

void renameValues(Draft& draft, const Index& index, const NewNames& names)
{
    for (ScopeId scope = 0; scope < std::ssize(index.scopes()); ++scope) {
        const Rename rename = [&](std::string* name) {
            if (const auto found = names.find(index.find(*name, scope)); found != names.end() && !name->empty())
                *name = found->second;
        };
        for (onnx::NodeProto& node : draft.nodes(scope))
            renameInNode(node, rename);
        if (draft.graph(scope))
            renameInGraph(*draft.graph(scope), rename);
        else
            renameInFunction(*draft.function(scope), rename);
        if (scope == mainScope) {
            for (onnx::TrainingInfoProto& training : *draft.skeleton().mutable_training_info())
                renameInTraining(training, rename);
        }
    }
}

} // namespace lapidary
