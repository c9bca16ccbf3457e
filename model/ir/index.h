#pragma once

#include "model/base/diagnostic.h"
#include "model/ir/traversal.h"

#include <absl/container/flat_hash_map.h>

namespace lapidary {

// Indices into an Index. They depend only on the skeleton, so the worker has the same; an edit renumbers them.
using ScopeId = int;
using NodeId = int;
using ValueId = int;
constexpr int noId = -1;
constexpr ScopeId mainScope = 0;

/// The main graph, a subgraph or a function body.
struct Scope {
    const onnx::GraphProto* graph = nullptr;       ///< Null for a function.
    const onnx::FunctionProto* function = nullptr; ///< Null for a graph.
    ScopeId parent = noId;                         ///< For a subgraph, the enclosing scope.
    NodeId owner = noId;                           ///< For a subgraph, the node that contains it.
    std::string_view attribute;                    ///< For a subgraph, the attribute that contains it.
    std::vector<NodeId> nodes;                     ///< In the file's order.
    std::vector<ValueId> inputs;                   ///< Overridable initializers included.
    std::vector<ValueId> outputs;
    std::vector<ValueId> captures; ///< Outer values used in this scope or a nested one.
    absl::flat_hash_map<std::string_view, ValueId> names;
};

struct Node {
    const onnx::NodeProto* proto = nullptr;
    ScopeId scope = noId;
    std::vector<ValueId> inputs;  ///< noId for an omitted optional input.
    std::vector<ValueId> outputs; ///< noId for an omitted optional output.
    std::vector<ScopeId> subgraphs;
    std::vector<ValueId> captures; ///< The outer values that its subgraphs use.
    ScopeId callee = noId;         ///< The local function it calls.

    /// noId if the node has no input in that slot.
    ValueId getInput(size_t slot) const { return slot < inputs.size() ? inputs[slot] : noId; }
    ValueId firstOutput() const { return outputs.empty() ? noId : outputs.front(); }
};

struct Use {
    NodeId node = noId; ///< May be in a subgraph of the value's scope.
    int slot = 0;
};

struct Value {
    std::string_view name;
    ScopeId scope = noId;
    NodeId producer = noId;
    const onnx::TensorProto* initializer = nullptr;
    const onnx::SparseTensorProto* sparseInitializer = nullptr;
    const onnx::AttributeProto* constantAttribute = nullptr; ///< The value of the Constant node that produces it.
    const onnx::ValueInfoProto* declared = nullptr;          ///< As an input, else as an output, else in value_info.
    bool isInput = false;
    bool isOutput = false; ///< Of its own scope, or of a subgraph that forwards it.
    bool isRedefined = false;
    std::vector<Use> uses;

    bool isInitializer() const { return initializer || sparseInitializer; }
    bool isUsed() const { return isOutput || !uses.empty(); }
    /// False for a name that an invalid graph uses but does not define.
    bool isDefined() const { return isInput || isInitializer() || producer != noId; }
};

/// The producer and consumers of each value, across subgraphs and functions. Invalid graphs are accepted. It points
/// into the skeleton, which must outlive it unchanged.
class Index {
public:
    explicit Index(const onnx::ModelProto& model);

    const std::vector<Scope>& scopes() const { return m_scopes; }
    const std::vector<Node>& nodes() const { return m_nodes; }
    const std::vector<Value>& values() const { return m_values; }
    const Scope& scope(ScopeId id) const { return m_scopes[id]; }
    const Node& node(NodeId id) const { return m_nodes[id]; }
    const Value& value(ValueId id) const { return m_values[id]; }

    /// Resolves `name` in `scope` or an enclosing scope; returns noId if it is not found.
    ValueId find(std::string_view name, ScopeId scope = mainScope) const;
    /// Returns the main graph's inputs that have no initializer, which a caller must provide.
    std::vector<ValueId> getRequiredInputs() const;
    std::vector<ValueId> getOverridableInitializers() const;
    /// Whether a caller may provide the value. Before IR version 4, initializers are listed as inputs, but fixed.
    bool isOverridable(ValueId id) const;
    /// Returns the main graph or function that contains scope `id`.
    ScopeId getRootScope(ScopeId id) const;

    /// Returns the opset version of `domain` in `scope`, or 0 if it is not imported.
    int opset(std::string_view domain, ScopeId scope = mainScope) const;
    /// For each value, whether it is one of `seeds` or computed from one, in subgraphs and called functions too.
    std::vector<bool> markDownstreamValues(std::span<const ValueId> seeds) const;
    /// An omitted value has an empty name.
    QStringList getNames(std::span<const ValueId> ids) const;
    /// Formats a node for a message: "node `/fc/Gemm` (Gemm)", or by its output if it has no name.
    QString describe(NodeId id) const;
    /// Fills in the names of the diagnostic's node and value, unless it has them. An unnamed node goes by its output.
    Diagnostic nameLocation(Diagnostic diagnostic) const;

private:
    void addScope(Scope scope);
    void defineValues(ScopeId id);
    void connectNode(NodeId id);
    ValueId defineValue(std::string_view name, ScopeId scope);
    ValueId resolveUse(std::string_view name, ScopeId scope);
    void resolveCalls();

    const onnx::ModelProto* m_model;
    std::vector<Scope> m_scopes;
    std::vector<Node> m_nodes;
    std::vector<Value> m_values;
};

/// Returns the default-domain opset of the main graph, else that of the first function that imports it, else 0.
int getStandardOpset(const Index& index);

} // namespace lapidary
