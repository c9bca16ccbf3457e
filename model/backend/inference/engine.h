#pragma once

#include "model/backend/inference/node_context.h"

namespace lapidary {

/// Lets shape propagation replace a node's inputs before inference, and inspect its outputs afterwards.
class InferenceObserver {
public:
    virtual ~InferenceObserver() = default;
    virtual void beforeNode(NodeContext& node) = 0;
    virtual void afterNode(NodeContext& node) = 0;
};

/// Infers the AbstractValue of every value, in file order. It calls libonnx, so it runs in the worker.
///
/// Each node goes through the built-in shape rule, if any (see rules/); then the schema's inference function, for
/// element types and remaining shapes; then the built-in element rule, if the output is small. Subgraphs are inferred
/// from their inputs' abstract values, and a function once per call. Declared types are used only downstream of an
/// operator that has no rule.
class Inference {
public:
    /// `crashed` lists the nodes on which libonnx's inference crashed an earlier worker.
    Inference(const Index& index, std::vector<NodeId> crashed, InferenceObserver* observer = nullptr);

    /// See NodeContext::expectsEmptyTensors.
    void expectEmptyTensors() { m_expectsEmptyTensors = true; }
    void run();

    /// Returns the node with its inputs as inferred so far. A caller may replace them, and call applyRules().
    NodeContext makeNodeContext(NodeId id);
    void applyRules(NodeContext& node);

    const Index& index() const { return m_index; }
    const AbstractValue& abstractValue(ValueId id) const { return m_abstractValues[id]; }
    auto diagnostics() const { return m_diagnostics | std::views::values; }
    Shapes shapes() const;

private:
    using Attributes = decltype(NodeContext::attributes);

    std::vector<AbstractValue> inferScope(ScopeId id, std::vector<AbstractValue> inputs);
    void inferNode(NodeId id);
    void finishOutputs(NodeContext& node, InferredType::UnknownReason reason);
    void useDeclaredOutputs(NodeContext& node);
    SymbolicType readType(const ValueType& type, UnknownOrigin origin);
    void setAbstractValue(ValueId id, AbstractValue value);

    // In control_flow.cpp.
    void inferCall(NodeContext& node);
    void inferIf(NodeContext& node);
    void inferLoop(NodeContext& node);
    std::vector<AbstractValue> inferSubgraph(const NodeContext& node, std::string_view attribute,
                                             std::vector<AbstractValue> inputs);

    const Index& m_index;
    Symbols m_symbols;
    std::vector<NodeId> m_crashedNodes;
    InferenceObserver* m_observer;
    UnknownDimensionFactory m_unknownFactory;
    std::vector<AbstractValue> m_abstractValues;
    std::map<NodeId, Diagnostic> m_diagnostics;
    /// The types of values in function bodies, joined over all calls.
    std::map<ValueId, SymbolicType> m_functionTypes;
    std::vector<std::pair<ScopeId, Attributes>> m_callStack;
    bool m_expectsEmptyTensors = false;
    size_t m_visitCount = 0;
    bool m_isReachable = true; ///< False in a branch that is never taken, and during a loop's fixed-point iterations.
};

/// Returns the most specific common supertype of `first` and `second`. `unknown` creates the dimensions that differ.
SymbolicType joinTypes(const SymbolicType& first, const SymbolicType& second, const std::function<Expr()>& unknown);

} // namespace lapidary
