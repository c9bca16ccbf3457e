#pragma once

#include "model/ir/graph/builder.h"

#include <variant>

namespace lapidary {

/// Changes the graph of one snapshot, whose ids stay valid until the commit. New nodes may be added in any order.
class Rewriter {
public:
    /// A value of the snapshot, the name of a new value, or the elements of a new int64 list.
    using Operand = std::variant<ValueId, std::string, std::vector<std::int64_t>>;
    /// What commit() erases.
    enum class Cleanup {
        None,
        NewlyDead, ///< What was unused before the rewrite is the user's, and stays.
        AllDead,
    };

    explicit Rewriter(Model model);

    const Index& index() const { return m_model.index(); }
    Draft& draft() { return m_draft; }
    Builder& getBuilder(ScopeId scope = mainScope);
    /// The name that the value's consumers now use.
    std::string getName(ValueId id) const;

    /// Returns its name, which is `nameHint` made unique.
    std::string createConstant(ScopeId scope, const std::string& nameHint, const Tensor& tensor);
    /// Null unless createConstant() returned `name`.
    const Tensor* findCreatedConstant(const std::string& name) const;
    /// Adds a tensor without elements: an initializer, or in a function the value of a Constant node.
    onnx::TensorProto& createTensor(ScopeId scope, const std::string& name);
    /// A standard operator with a new output, in the scope of the node `consumer`.
    onnx::NodeProto& createNode(NodeId consumer, const std::string& opType, const std::vector<Operand>& inputs,
                                const std::string& nameHint);
    /// Like createNode(), but returns the output of an equal node of an earlier call, if there is one.
    std::string createSharedNode(NodeId consumer, const std::string& opType, const std::vector<Operand>& inputs,
                                 const std::string& nameHint);
    /// Replaces the operator and inputs of the node, and removes its attributes. Its outputs are kept.
    onnx::NodeProto& replaceNode(NodeId id, std::string_view opType, const std::vector<Operand>& inputs);
    /// Makes every consumer of the value use `name`. An output keeps its name, through an Identity.
    void replaceAllUses(ValueId id, const std::string& name);
    /// Renames the producer's output to a unique unused name, so that another node can define the original name.
    void releaseName(ValueId id);

    /// Whether one of the functions above has changed the graph. It does not cover draft() and getBuilder().
    bool hasChanges() const { return m_hasChanges; }
    /// Sorts the nodes, and returns the new snapshot. Throws a DiagnosticError if the rewrite has made a cycle.
    Model commit(Cleanup cleanup = Cleanup::NewlyDead) &&;

private:
    std::vector<std::string> resolveOperands(NodeId consumer, const std::vector<Operand>& operands);

    Model m_model;
    Skeleton m_skeleton;
    SourceTable m_sources;
    Draft m_draft;
    std::map<ScopeId, Builder> m_builders;
    std::unordered_map<ValueId, std::string> m_replacements;
    std::unordered_map<std::string, Tensor> m_createdConstants;
    std::map<std::pair<ScopeId, std::vector<std::int64_t>>, std::string> m_integerLists;
    std::map<std::tuple<ScopeId, std::string, std::vector<std::string>>, std::string> m_sharedNodes;
    bool m_hasChanges = false;
};

/// One rewrite that erases nothing by itself, for edits that change only what the user names.
Model rewriteGraph(const Model& model, const std::function<void(Draft&)>& change);

/// The first node that consumes a value, directly or in a subgraph, before it is produced; noId if there is none.
NodeId findFirstUnsortedNode(const Index& index);

/// Moves each unsorted node to immediately before its first consumer. A cycle stays unsorted.
Model sortTopologically(const Model& model);

/// The model with its nodes in order. Throws if it has a cycle, a name defined twice, or training graphs.
Model validateAndSortGraph(const Model& original);

using NodeList = google::protobuf::RepeatedPtrField<onnx::NodeProto>;

/// Visits the nodes of subgraphs too, each before the node that holds it.
void forEachNestedNode(NodeList& nodes, const std::function<void(onnx::NodeProto&)>& visit,
                       const std::function<void(onnx::GraphProto&)>& visitGraph = {});
/// Sets the attributes that refer to the caller's to what `call` sets, or else to their defaults.
void bindAttributes(onnx::FunctionProto& function, const onnx::NodeProto& call);

/// Whether an attribute of `node` refers to an attribute of the enclosing function (ref_attr_name).
bool hasReferenceAttribute(const onnx::NodeProto& node);

/// Replaces the calls of local `functions` with their bodies, and removes the functions. Throws a DiagnosticError.
Model inlineFunctions(const Model& original, const std::set<ScopeId>& functions);

Model inlineAllFunctions(const Model& model);

} // namespace lapidary
