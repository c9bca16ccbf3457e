#include "model/analysis/summary/summary.h"

namespace lapidary {
namespace {

class Tracer {
public:
    Tracer(const Index& index, Direction direction)
        : m_index(index), m_isUpstream(direction == Direction::Upstream), m_nodes(index.nodes().size()),
          m_values(index.values().size()), m_entered(index.scopes().size()), m_exited(index.scopes().size()),
          m_owners(index.scopes().size())
    {
        for (const auto& [id, node] : std::views::enumerate(index.nodes())) {
            for (const ScopeId inner : getInnerScopes(node))
                m_owners[inner].push_back(static_cast<NodeId>(id));
        }
    }

    std::vector<NodeId> run(std::span<const NodeId> nodes, std::span<const ValueId> values)
    {
        for (const NodeId node : nodes)
            visitNode(node, true);
        m_pending.append_range(values);
        while (!m_pending.empty()) {
            const ValueId value = m_pending.back();
            m_pending.pop_back();
            if (value != noId && !m_values[value])
                visitValue(value);
        }
        while (!m_pendingScopes.empty()) {
            const ScopeId scope = m_pendingScopes.back();
            m_pendingScopes.pop_back();
            for (const NodeId node : m_index.scope(scope).nodes) {
                m_nodes[node] = true;
                enterInnerScopes(node);
            }
        }
        std::vector<NodeId> reached;
        for (NodeId id = 0; id < std::ssize(m_nodes); ++id) {
            if (m_nodes[id])
                reached.push_back(id);
        }
        return reached;
    }

private:
    static std::vector<ScopeId> getInnerScopes(const Node& node)
    {
        return node.callee == noId ? node.subgraphs : std::vector{node.callee};
    }

    void enterInnerScopes(NodeId id)
    {
        for (const ScopeId inner : getInnerScopes(m_index.node(id))) {
            if (!m_entered[inner])
                m_pendingScopes.push_back(inner);
            m_entered[inner] = true;
        }
    }

    void visitNode(NodeId id, bool isFromOutside)
    {
        const Node& node = m_index.node(id);
        m_nodes[id] = true;
        m_pending.append_range(m_isUpstream ? node.inputs : node.outputs);
        if (!isFromOutside)
            return;
        if (m_isUpstream)
            m_pending.append_range(node.captures);
        enterInnerScopes(id);
    }

    void exitScope(ScopeId scope)
    {
        if (m_exited[scope])
            return;
        m_exited[scope] = true;
        for (const NodeId owner : m_owners[scope])
            visitNode(owner, false);
    }

    void visitValue(ValueId id)
    {
        m_values[id] = true;
        const Value& value = m_index.value(id);
        if (m_isUpstream) {
            if (value.producer != noId)
                visitNode(value.producer, true);
            if (value.isInput)
                exitScope(value.scope);
            return;
        }
        for (const Use use : value.uses)
            visitNode(use.node, true);
        if (!value.isOutput)
            return;
        // A subgraph may return a value of an outer scope as its output.
        for (const auto& [scope, scopeInfo] : std::views::enumerate(m_index.scopes())) {
            if (!m_exited[scope] && std::ranges::contains(scopeInfo.outputs, id))
                exitScope(static_cast<ScopeId>(scope));
        }
    }

    const Index& m_index;
    bool m_isUpstream;
    std::vector<bool> m_nodes;
    std::vector<bool> m_values;
    std::vector<bool> m_entered;
    std::vector<bool> m_exited;
    std::vector<std::vector<NodeId>> m_owners; ///< Indexed by scope: the nodes that own or call it.
    std::vector<ValueId> m_pending;
    std::vector<ScopeId> m_pendingScopes;
};

} // namespace

std::vector<NodeId> traceDependencies(const Index& index, std::span<const NodeId> nodes,
                                      std::span<const ValueId> values, Direction direction)
{
    return Tracer(index, direction).run(nodes, values);
}

} // namespace lapidary
