#include "model/layout/group_arrangement.h"

namespace lapidary {
namespace {

class GroupGraphBuilder {
public:
    GroupGraphBuilder(const GroupTree& groupTree, GroupId id, const LayoutOptions& options,
                      GroupArrangement& groupArrangement)
        : m_groupTree(groupTree), m_index(groupTree.index()), m_flow(groupTree.flow()), m_id(id),
          m_group(groupTree.group(id)), m_options(options), m_groupArrangement(groupArrangement)
    {
    }

    void run(const GroupArrangement::Border& border)
    {
        const bool isGraph = m_group.kind == Group::Kind::Root || m_group.kind == Group::Kind::Body;
        if (isGraph)
            addSourceValues();
        addContent();
        if (isGraph) {
            for (const ValueId value : m_index.scope(m_group.scope).outputs)
                addValueBox(Box::Kind::Output, value);
        }
        for (auto [box, nodeLabel] : std::views::zip(m_groupArrangement.members, m_groupArrangement.nodeLabels))
            box.nodeLabel = &nodeLabel;

        layered::Graph& graph = m_groupArrangement.graph;
        graph.vertexCount = static_cast<int>(m_groupArrangement.members.size());
        for (const ValueId value : border.entries)
            addNet(value, graph.entries.emplace_back(graph.vertexCount++));
        for (int member = 0; member < std::ssize(m_groupArrangement.members); ++member)
            addInputEdges(member);
        for (const ValueId value : border.exits) {
            const bool isMain = value == m_flow.mainOutput(m_group.scope) ||
                                (m_flow.mainConsumer(value) != noId && !isMainPathEntering(m_id, value));
            addEdge(value, graph.exits.emplace_back(graph.vertexCount++), isMain);
        }
        graph.netCount = static_cast<int>(m_groupArrangement.values.size());
    }

private:
    int addBox(const Box& box, NodeLabel nodeLabel)
    {
        m_groupArrangement.members.push_back(box);
        m_groupArrangement.nodeLabels.push_back(std::move(nodeLabel));
        return static_cast<int>(m_groupArrangement.members.size()) - 1;
    }

    void addNet(ValueId value, int source)
    {
        if (m_nets.try_emplace(value, static_cast<int>(m_sources.size())).second) {
            m_sources.push_back(source);
            m_groupArrangement.values.push_back(value);
        }
    }

    void addValueBox(Box::Kind kind, ValueId id)
    {
        const QString caption = kind == Box::Kind::Outer     ? Tr::tr("outer")
                                : kind == Box::Kind::Missing ? Tr::tr("undefined")
                                                             : QString();
        const int member = addBox({.kind = kind, .value = id}, makeValueLabel(m_index.value(id), caption, m_options));
        if (kind != Box::Kind::Output)
            addNet(id, member);
    }

    /// Adds boxes for the inputs, and for other consumed values that have no producer in this scope.
    void addSourceValues()
    {
        const Scope& scope = m_index.scope(m_group.scope);
        const auto add = [&](ValueId id) {
            const Value& value = m_index.value(id);
            if (m_flow.findProducerInScope(m_group.scope, id) != noId || m_nets.contains(id))
                return;
            addValueBox(!value.isDefined()             ? Box::Kind::Missing
                        : value.scope == m_group.scope ? Box::Kind::Input
                                                       : Box::Kind::Outer,
                        id);
        };
        for (const ValueId id : scope.inputs) {
            if (!m_index.value(id).isInitializer())
                add(id);
        }
        for (const NodeId node : scope.nodes)
            std::ranges::for_each(m_flow.edgeInputs(node), add);
        std::ranges::for_each(scope.outputs, add);
    }

    /// Nodes and subgroups, in the file's order.
    void addContent()
    {
        std::vector<std::pair<NodeId, GroupId>> content;
        for (std::vector<GroupId> pending{m_id}; !pending.empty();) {
            const Group& group = m_groupTree.group(pending.back());
            pending.pop_back();
            for (const NodeId node : group.nodes)
                content.emplace_back(node, noId);
            for (const GroupId child : group.children) {
                if (!m_options.modules && m_groupTree.group(child).isRegion())
                    pending.push_back(child);
                else
                    content.emplace_back(m_groupTree.group(child).firstNode, child);
            }
        }
        std::ranges::sort(content);
        m_nets.reserve(content.size());
        for (const auto& [node, child] : content) {
            if (child == noId || m_groupTree.group(child).owner != noId) {
                const int member =
                    addBox({Box::Kind::Node, node, noId, child}, makeNodeLabel(m_groupTree, node, m_options));
                for (const ValueId value : m_index.node(node).outputs) {
                    if (value != noId && m_index.value(value).producer == node)
                        addNet(value, member);
                }
            } else {
                const int member = addBox({Box::Kind::Collapsed, noId, noId, child},
                                          makeCollapsedGroupLabel(m_groupTree, child, m_options));
                for (const ValueId value : m_groupTree.group(child).outputs)
                    addNet(value, member);
            }
        }
    }

    bool isMainPathEntering(GroupId group, ValueId value) const
    {
        const NodeId consumer = m_flow.mainConsumer(value);
        return consumer != noId && m_groupTree.contains(group, m_groupTree.getNodeGroup(consumer));
    }

    void addInputEdges(int member)
    {
        const Box& box = m_groupArrangement.members[member];
        if (box.kind == Box::Kind::Node) {
            for (const ValueId value : m_flow.edgeInputs(box.node))
                addEdge(value, member, value == m_flow.mainInput(box.node),
                        m_flow.role(box.node) == DataflowAnalysis::Role::Data);
        } else if (box.kind == Box::Kind::Collapsed) {
            for (const ValueId value : m_groupTree.group(box.group).inputs)
                addEdge(value, member, isMainPathEntering(box.group, value),
                        m_groupTree.group(box.group).kind != Group::Kind::Shapes);
        } else if (box.kind == Box::Kind::Output) {
            addEdge(box.value, member, box.value == m_flow.mainOutput(m_group.scope));
        }
    }

    void addEdge(ValueId value, int consumer, bool isMain, bool consumesData = true)
    {
        using enum layered::Strength;
        const int net = m_nets.at(value);
        const bool isData = consumesData && m_flow.getValueRole(value) == DataflowAnalysis::Role::Data;
        m_groupArrangement.graph.edges.push_back({m_sources[net], consumer, net,
                                                  isMain   ? Main
                                                  : isData ? Normal
                                                           : Weak});
    }

    const GroupTree& m_groupTree;
    const Index& m_index;
    const DataflowAnalysis& m_flow;
    GroupId m_id;
    const Group& m_group;
    const LayoutOptions& m_options;
    GroupArrangement& m_groupArrangement;
    absl::flat_hash_map<ValueId, int> m_nets;
    std::vector<int> m_sources; ///< By net.
};

} // namespace

GroupArrangement::Border GroupArrangement::getMemberBorder(int member) const
{
    Border border;
    for (const int link : arrangement.incoming[member])
        border.entries.push_back(values[arrangement.links[link].net]);
    for (const int net : arrangement.outgoing[member])
        border.exits.push_back(values[net]);
    return border;
}

std::shared_ptr<const GroupArrangement> arrangeGroup(const GroupTree& groupTree, GroupId id,
                                                     const GroupArrangement::Border& border,
                                                     const LayoutOptions& options, const Context& context)
{
    const auto groupArrangement = std::make_shared<GroupArrangement>();
    GroupGraphBuilder(groupTree, id, options, *groupArrangement).run(border);
    groupArrangement->arrangement = layered::arrange(groupArrangement->graph, context);
    return groupArrangement;
}

} // namespace lapidary
