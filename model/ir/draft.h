#pragma once

#include "model/ir/model.h"

#include <unordered_set>

namespace lapidary {

/// The mutable copy of a skeleton that an edit modifies. Nodes and scopes are addressed by the ids of the original's
/// index, which stay valid across insertion and reordering; the id of a removed object must not be used again.
class Draft {
public:
    Draft(const Model& original, onnx::ModelProto& skeleton, SourceTable& sources);

    onnx::ModelProto& skeleton() { return m_skeleton; }
    onnx::NodeProto& node(NodeId id) { return *m_nodes[id]; }
    /// Null for a function.
    onnx::GraphProto* graph(ScopeId id = mainScope) { return m_graphs[id]; }
    /// Null for a graph.
    onnx::FunctionProto* function(ScopeId id) { return m_functions[id]; }
    google::protobuf::RepeatedPtrField<onnx::NodeProto>& nodes(ScopeId id);

    /// Visits the inputs, outputs and value_info of every scope, with the original's value of that name, or noId.
    void forEachDeclaration(const std::function<void(onnx::ValueInfoProto&, ScopeId, ValueId)>& visit);

    /// Returns `baseName`, with a numeric suffix if any scope has a value of that name or an earlier call returned it.
    std::string makeUniqueName(const std::string& baseName);

    /// Sets the type, dims and elements of `proto` from `tensor`, without reading a large tensor.
    void setTensor(onnx::TensorProto& proto, const Tensor& tensor);
    /// Adds the tensor sources of `other`, so that tensors copied from its skeleton can be read.
    void adoptSources(const Model& other) { m_sources.insert_range(other.sources()); }

private:
    const Index& m_index;
    onnx::ModelProto& m_skeleton;
    SourceTable& m_sources;
    std::vector<onnx::NodeProto*> m_nodes;
    std::vector<onnx::GraphProto*> m_graphs;
    std::vector<onnx::FunctionProto*> m_functions;
    std::unordered_set<std::string> m_usedNames;
};

} // namespace lapidary
