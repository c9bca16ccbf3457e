#include "model/ir/draft.h"

namespace lapidary {

Draft::Draft(const Model& original, onnx::ModelProto& skeleton, SourceTable& sources)
    : m_index(original.index()), m_skeleton(skeleton), m_sources(sources), m_nodes(m_index.nodes().size()),
      m_graphs(m_index.scopes().size()), m_functions(m_index.scopes().size())
{
    m_graphs[mainScope] = skeleton.mutable_graph();
    int functionCount = 0;
    // A scope follows its owner node, so its graph pointer is set before the loop reaches it.
    for (ScopeId id = 0; id < std::ssize(m_graphs); ++id) {
        if (m_index.scope(id).function)
            m_functions[id] = skeleton.mutable_functions(functionCount++);
        for (const auto& [nodeId, proto] : std::views::zip(m_index.scope(id).nodes, nodes(id))) {
            m_nodes[nodeId] = &proto;
            auto inner = m_index.node(nodeId).subgraphs.begin();
            forEachSubgraph(proto, [&](const onnx::AttributeProto&, const onnx::GraphProto& graph) {
                m_graphs[*inner++] = const_cast<onnx::GraphProto*>(&graph);
            });
        }
    }
}

google::protobuf::RepeatedPtrField<onnx::NodeProto>& Draft::nodes(ScopeId id)
{
    return m_graphs[id] ? *m_graphs[id]->mutable_node() : *m_functions[id]->mutable_node();
}

void Draft::forEachDeclaration(const std::function<void(onnx::ValueInfoProto&, ScopeId, ValueId)>& visit)
{
    for (ScopeId id = 0; id < std::ssize(m_graphs); ++id) {
        const auto visitAll = [&](auto* list) {
            for (onnx::ValueInfoProto& info : *list)
                visit(info, id, m_index.find(info.name(), id));
        };
        if (onnx::GraphProto* graph = m_graphs[id]) {
            visitAll(graph->mutable_input());
            visitAll(graph->mutable_output());
            visitAll(graph->mutable_value_info());
        } else {
            visitAll(m_functions[id]->mutable_value_info());
        }
    }
}

std::string Draft::makeUniqueName(const std::string& baseName)
{
    if (m_usedNames.empty()) {
        for (const Value& value : m_index.values())
            m_usedNames.emplace(value.name);
    }
    std::string name = baseName;
    for (int number = 2; !m_usedNames.insert(name).second; ++number)
        name = baseName + '_' + std::to_string(number);
    return name;
}

void Draft::setTensor(onnx::TensorProto& proto, const Tensor& tensor)
{
    const auto oldId = findSourceId(proto);
    const bool wasExternal = oldId && m_sources.contains(*oldId) && m_sources[*oldId]->isExternal();
    takePayload(proto);
    proto.clear_string_data();
    proto.clear_external_data();
    proto.clear_data_location();
    proto.set_data_type(tensor.type);
    proto.mutable_dims()->Assign(tensor.dims.begin(), tensor.dims.end());
    if (tensor.strings) {
        proto.mutable_string_data()->Assign(tensor.strings->begin(), tensor.strings->end());
    } else if (tensor.bytes->size() < largeTensorBytes) {
        proto.set_raw_data(tensor.bytes->readAll());
    } else {
        if (wasExternal)
            proto.set_data_location(onnx::TensorProto::EXTERNAL);
        attachSource(proto, {{.bytes = tensor.bytes}}, m_sources);
    }
}

} // namespace lapidary
