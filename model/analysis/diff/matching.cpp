#include "model/analysis/diff/comparison.h"

namespace lapidary {
namespace {

/// The operator and its attributes. Tensors contribute only their type, because comparing their elements is slow.
std::string computeNodeSignature(const onnx::NodeProto& node)
{
    std::string signature = node.domain() + ' ' + node.op_type();
    for (const onnx::AttributeProto& attribute : node.attribute())
        signature += ' ' + attribute.name() + '=' + formatAttribute(attribute, 8).toStdString();
    return signature;
}

class Matcher {
public:
    Matcher(const Index& before, const Index& after)
        : m_before(before), m_after(after),
          m_nodes{std::vector(before.nodes().size(), noId), std::vector(after.nodes().size(), noId)},
          m_values{std::vector(before.values().size(), noId), std::vector(after.values().size(), noId)},
          m_scopes{std::vector(before.scopes().size(), noId), std::vector(after.scopes().size(), noId)}
    {
    }

    Matching run()
    {
        pairScopes(mainScope, mainScope);
        for (const auto& [earlier, scope] : std::views::enumerate(m_before.scopes())) {
            for (ScopeId later = 0; scope.function && later < std::ssize(m_after.scopes()); ++later) {
                const onnx::FunctionProto* other = m_after.scope(later).function;
                if (other && other->name() == scope.function->name() && other->domain() == scope.function->domain())
                    pairScopes(static_cast<ScopeId>(earlier), later);
            }
        }
        for (; !m_pendingScopes.empty(); m_pendingScopes.pop_front())
            matchScope(m_before.scope(m_pendingScopes.front()), m_after.scope(m_scopes.after[m_pendingScopes.front()]));
        return {std::move(m_nodes), std::move(m_values), std::move(m_scopes)};
    }

private:
    void matchScope(const Scope& earlier, const Scope& later)
    {
        const auto byName = [](const onnx::NodeProto& node) { return node.name(); };
        const auto prependOperator = [](const std::string& key, const onnx::NodeProto& node) {
            return key.empty() ? key : node.op_type() + ' ' + key;
        };
        pairByKey(earlier, later, [&](const auto& node) { return prependOperator(node.name(), node); }, false);
        pairByKey(
            earlier, later,
            [&](const auto& node) { return prependOperator(node.output().empty() ? "" : node.output(0), node); },
            false);
        pairValuesByName(earlier, later, true);
        for (const auto list : {&Scope::inputs, &Scope::outputs}) {
            for (const auto& [first, second] : std::views::zip(earlier.*list, later.*list))
                pairSources(first, second);
        }
        propagateMatches();
        // A Constant is matched through its consumers, unless it has no output.
        const auto bySignature = [](const onnx::NodeProto& node) {
            return isOp(node, "Constant") && !node.output().empty() && !node.output(0).empty()
                       ? ""
                       : computeNodeSignature(node);
        };
        pairByKey(earlier, later, bySignature, true);
        pairByKey(earlier, later, byName, true); // the same name with another operator
        pairValuesByName(earlier, later, false);
    }

    void pairByKey(const Scope& earlier, const Scope& later,
                   const std::function<std::string(const onnx::NodeProto&)>& getKey, bool shouldPropagate)
    {
        absl::flat_hash_map<std::string, std::vector<NodeId>> unmatchedNodes;
        for (const NodeId id : later.nodes | std::views::reverse) {
            if (m_nodes.before[id] == noId)
                unmatchedNodes[getKey(*m_after.node(id).proto)].push_back(id);
        }
        unmatchedNodes.erase("");
        for (const NodeId id : earlier.nodes) {
            const auto found = m_nodes.after[id] == noId ? unmatchedNodes.find(getKey(*m_before.node(id).proto))
                                                         : unmatchedNodes.end();
            for (; found != unmatchedNodes.end() && !found->second.empty() && m_nodes.after[id] == noId;
                 found->second.pop_back())
                pairNodes(id, found->second.back());
            if (shouldPropagate)
                propagateMatches();
        }
    }

    void pairValuesByName(const Scope& earlier, const Scope& later, bool onlySources)
    {
        for (const auto& [name, id] : earlier.names) {
            const auto found = later.names.find(name);
            if (found != later.names.end() && (!onlySources || (m_before.value(id).producer == noId &&
                                                                m_after.value(found->second).producer == noId)))
                pairValues(id, found->second);
        }
        std::ranges::sort(m_pendingValues); // the hash map's order must not decide ties
    }

    /// Pairs two values in corresponding slots if both are inputs, initializers, or outputs of the same operator.
    void pairSources(ValueId earlier, ValueId later)
    {
        if (!m_values.areUnmatched(earlier, later))
            return;
        const Value& first = m_before.value(earlier);
        const Value& second = m_after.value(later);
        if (first.producer == noId && second.producer == noId && first.isInitializer() == second.isInitializer())
            pairValues(earlier, later);
        else if (first.producer != noId && second.producer != noId && isSameOperator(first.producer, second.producer))
            pairNodes(first.producer, second.producer);
    }

    /// Propagates matches from paired nodes and values to their neighbours.
    void propagateMatches()
    {
        while (!m_pendingValues.empty() || !m_pendingNodes.empty()) {
            if (m_pendingNodes.empty()) {
                const ValueId id = m_pendingValues.front();
                m_pendingValues.pop_front();
                pairConsumers(m_before.value(id), m_after.value(m_values.after[id]));
                continue;
            }
            const NodeId id = m_pendingNodes.front();
            m_pendingNodes.pop_front();
            for (const auto& [first, second] :
                 std::views::zip(m_before.node(id).inputs, m_after.node(m_nodes.after[id]).inputs))
                pairSources(first, second);
        }
    }

    void pairConsumers(const Value& earlier, const Value& later)
    {
        auto firstUnmatched = later.uses.begin();
        for (const Use& use : earlier.uses) {
            while (firstUnmatched != later.uses.end() && m_nodes.before[firstUnmatched->node] != noId)
                ++firstUnmatched;
            if (m_nodes.after[use.node] != noId)
                continue;
            const auto partner = std::find_if(firstUnmatched, later.uses.end(), [&](const Use& other) {
                return other.slot == use.slot && m_nodes.before[other.node] == noId &&
                       isSameOperator(use.node, other.node) &&
                       m_scopes.after[m_before.node(use.node).scope] == m_after.node(other.node).scope;
            });
            if (partner != later.uses.end())
                pairNodes(use.node, partner->node);
        }
    }

    bool isSameOperator(NodeId earlier, NodeId later) const
    {
        const Node& first = m_before.node(earlier);
        const Node& second = m_after.node(later);
        return first.proto->op_type() == second.proto->op_type() || (first.callee != noId && second.callee != noId);
    }

    void pairNodes(NodeId earlier, NodeId later)
    {
        if (!linkIds(m_nodes, earlier, later, m_pendingNodes))
            return;
        const Node& first = m_before.node(earlier);
        const Node& second = m_after.node(later);
        for (const auto& [beforeId, afterId] : std::views::zip(first.outputs, second.outputs))
            pairValues(beforeId, afterId);
        for (const ScopeId beforeId : first.subgraphs) {
            for (const ScopeId afterId : second.subgraphs) {
                if (m_before.scope(beforeId).attribute == m_after.scope(afterId).attribute)
                    pairScopes(beforeId, afterId);
            }
        }
        pairScopes(first.callee, second.callee);
    }

    void pairValues(ValueId earlier, ValueId later) { linkIds(m_values, earlier, later, m_pendingValues); }
    void pairScopes(ScopeId earlier, ScopeId later) { linkIds(m_scopes, earlier, later, m_pendingScopes); }

    static bool linkIds(IdMapping& pairing, int earlier, int later, std::deque<int>& pending)
    {
        if (!pairing.areUnmatched(earlier, later))
            return false;
        pairing.after[earlier] = later;
        pairing.before[later] = earlier;
        pending.push_back(earlier);
        return true;
    }

    const Index& m_before;
    const Index& m_after;
    IdMapping m_nodes;
    IdMapping m_values;
    IdMapping m_scopes;
    std::deque<NodeId> m_pendingNodes;
    std::deque<ValueId> m_pendingValues;
    std::deque<ScopeId> m_pendingScopes;
};

} // namespace

Matching matchGraphs(const Index& before, const Index& after)
{
    return Matcher(before, after).run();
}

} // namespace lapidary
