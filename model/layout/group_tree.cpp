#include "model/layout/group_tree.h"

#include "model/analysis/summary/summary.h"
#include "model/base/text.h"
#include "model/layout/node_label.h"

#include <absl/strings/match.h>

namespace lapidary {

class GroupTree::Builder {
public:
    explicit Builder(GroupTree& groupTree)
        : m_groupTree(groupTree), m_index(groupTree.index()), m_flow(groupTree.m_flow), m_names(m_index, m_flow)
    {
    }

    void run(const Context& context)
    {
        for (const auto& [id, scope] : std::views::enumerate(m_index.scopes())) {
            if (scope.parent != noId)
                continue;
            const QString name = toQt(scope.function ? scope.function->name() : scope.graph->name());
            addGraph({.name = name, .scope = static_cast<ScopeId>(id)}, scope.function ? name + "()" : QString());
        }
        for (; !m_pending.empty(); m_pending.pop_front()) {
            context.throwIfCancelled();
            populateGroup(m_pending.front().first, std::move(m_pending.front().second));
        }
    }

private:
    Group& getGroup(GroupId id) { return m_groupTree.m_groups[id]; }

    GroupId add(Group group, const QString& key)
    {
        const auto id = static_cast<GroupId>(m_groupTree.m_groups.size());
        const QString path = group.parent == noId ? key : getGroup(group.parent).path + u'/' + key;
        group.path = path;
        while (m_groupTree.m_byPath.contains(group.path))
            group.path = path + u'#' + QString::number(++m_duplicatePathCounts[path] + 1);
        m_groupTree.m_byPath.insert(group.path, id);
        if (group.parent != noId)
            getGroup(group.parent).children.push_back(id);
        m_groupTree.m_groups.push_back(std::move(group));
        return id;
    }

    void addGraph(Group group, const QString& key)
    {
        const ScopeId scope = group.scope;
        m_groupTree.m_groupOfScope[scope] = add(std::move(group), key);
        m_pending.emplace_back(m_groupTree.m_groupOfScope[scope], Part{NameScopes::root, m_flow.order(scope)});
    }

    void populateGroup(GroupId id, Part parentPart)
    {
        const ScopeId scope = getGroup(id).scope;
        const bool isLarge = m_flow.order(scope).size() > maxSmallGraphBoxCount;
        Partition partitioning = partitionNodes(m_index, m_flow, m_names, parentPart, isLarge);
        // Merges a module that contains only another module. Also removes a wrapper around nearly all of a large graph,
        // whose frame would separate inputs and outputs from the layers that use them.
        const size_t maxUngroupedCount = isLarge && !getGroup(id).isRegion() ? parentPart.nodes.size() / 20 : 0;
        std::vector<int> levels{parentPart.nameScope};
        while (partitioning.parts.size() == 1 && partitioning.parts.front().nameScope != noId &&
               partitioning.ungroupedNodes.size() <= maxUngroupedCount) {
            parentPart.nameScope = levels.emplace_back(partitioning.parts.front().nameScope);
            if (getGroup(id).isRegion())
                getGroup(id).name += u'/' + toQt(m_names.name(parentPart.nameScope));
            partitioning = partitionNodes(m_index, m_flow, m_names, parentPart, isLarge);
        }

        if (parentPart.blocks.empty())
            std::ranges::sort(partitioning.parts, {}, [](const Part& part) { return std::ranges::min(part.nodes); });
        QHash<QString, int> seen;
        for (Part& part : partitioning.parts) {
            auto [kind, name] = parentPart.blocks.empty()
                                    ? describePart(part)
                                    : std::pair(Group::Kind::Module, Tr::tr("block %1").arg(seen.size() + 1));
            if (const int count = ++seen[name]; count > 1 && kind != Group::Kind::Shapes)
                name += QStringLiteral(" (%1)").arg(count);
            const GroupId child = add({kind, name, {}, id, scope, noId, std::ranges::min(part.nodes)}, name);
            m_pending.emplace_back(child, std::move(part));
        }
        std::ranges::sort(partitioning.ungroupedNodes);
        for (const NodeId node : partitioning.ungroupedNodes) {
            m_groupTree.m_captions[node] = findCaption(node, levels);
            addNode(id, node);
        }
        std::ranges::sort(getGroup(id).children, {}, [&](GroupId child) { return getGroup(child).firstNode; });
    }

    /// `levels` are the name scopes that were merged into the node's group.
    std::string_view findCaption(NodeId node, std::span<const int> levels) const
    {
        for (const int level : levels) {
            const int module = level == noId ? noId : m_names.findChildContaining(level, node);
            if (module == noId || std::ranges::contains(levels, module))
                continue;
            const std::string_view name = m_names.name(module);
            const bool repeatsOperator =
                absl::EqualsIgnoreCase(name.substr(0, name.find('_')), m_index.node(node).proto->op_type());
            return repeatsOperator ? std::string_view() : name;
        }
        return {};
    }

    std::pair<Group::Kind, QString> describePart(const Part& part) const
    {
        if (part.nameScope != noId)
            return {Group::Kind::Module, toQt(m_names.name(part.nameScope))};
        if (!part.blocks.empty())
            return {Group::Kind::Module,
                    describeBlock(part.blocks.front()) + " ×" + QString::number(part.blocks.size())};
        const size_t shapeNodes = m_flow.count(part.nodes, DataflowAnalysis::Role::Shape);
        if (shapeNodes == part.nodes.size())
            return {Group::Kind::Shapes, Tr::tr("shape")};
        return {Group::Kind::SideBranch,
                part.computesShapes && shapeNodes > 0 ? Tr::tr("from shapes") : describeBranch(part.nodes)};
    }

    /// Names the block after its first layers, activations, normalizations and poolings.
    QString describeBlock(const std::vector<NodeId>& nodes) const
    {
        constexpr qsizetype maxOperatorCount = 3;
        QStringList operators;
        for (const NodeId id : nodes) {
            const Category category = getOperatorCategory(*m_index.node(id).proto);
            if (category >= Category::Layer && category <= Category::Pooling && m_flow.mainInput(id) != noId)
                operators << toQt(m_index.node(id).proto->op_type());
        }
        operators.removeDuplicates();
        return operators.isEmpty() ? describeBranch(nodes) : operators.mid(0, maxOperatorCount).join(", ");
    }

    /// Names the branch after the input that it consumes, or else after its first and last operator.
    QString describeBranch(const std::vector<NodeId>& nodes) const
    {
        for (const NodeId node : nodes) {
            for (const ValueId id : m_flow.edgeInputs(node)) {
                if (m_flow.role(node) == DataflowAnalysis::Role::Data && m_index.value(id).isInput &&
                    m_flow.mainConsumer(id) == noId)
                    return Tr::tr("from %1").arg(m_index.value(id).name);
            }
        }
        return Tr::tr("%1 … %2").arg(m_index.node(nodes.front()).proto->op_type(),
                                     m_index.node(nodes.back()).proto->op_type());
    }

    void addNode(GroupId parent, NodeId id)
    {
        const Node& node = m_index.node(id);
        if (node.subgraphs.empty() && node.callee == noId) {
            getGroup(parent).nodes.push_back(id);
            m_groupTree.m_groupOf[id] = parent;
            return;
        }
        const Group::Kind kind = node.subgraphs.empty() ? Group::Kind::Call : Group::Kind::Control;
        const bool isNamed = !node.proto->name().empty() || node.proto->output().empty();
        const GroupId ownGroup = add({kind, toQt(node.proto->op_type()), {}, parent, node.scope, id, id},
                                     toQt(isNamed ? node.proto->name() : node.proto->output(0)));
        m_groupTree.m_groupOf[id] = ownGroup;
        for (const ScopeId inner : node.subgraphs) {
            const QString name = toQt(m_index.scope(inner).attribute);
            addGraph({Group::Kind::Body, name, {}, ownGroup, inner, noId, id}, name);
        }
    }

    GroupTree& m_groupTree;
    const Index& m_index;
    const DataflowAnalysis& m_flow;
    NameScopes m_names;
    std::deque<std::pair<GroupId, Part>> m_pending;
    QHash<QString, int> m_duplicatePathCounts;
};

GroupTree::GroupTree(Model model, const Context& context, bool foldsQuantization)
    : m_model(std::move(model)), m_flow(index(), foldsQuantization), m_groupOfScope(index().scopes().size()),
      m_groupOf(index().nodes().size(), noId), m_captions(index().nodes().size())
{
    Builder(*this).run(context);
    for (const auto& [id, node] : std::views::enumerate(index().nodes())) {
        if (m_groupOf[id] != noId)
            continue;
        NodeId consumer = m_flow.getDisplayNode(static_cast<NodeId>(id));
        while (index().node(consumer).scope != node.scope)
            consumer = index().scope(index().node(consumer).scope).owner;
        m_groupOf[id] = getContainingGroup(consumer);
    }
    computeBoundaryValues();
    computeTotals();
}

GroupId GroupTree::getContainingGroup(NodeId id) const
{
    const Group& ownGroup = m_groups[m_groupOf[id]];
    return ownGroup.owner == id ? ownGroup.parent : m_groupOf[id];
}

bool GroupTree::contains(GroupId outer, GroupId inner) const
{
    while (inner > outer)
        inner = m_groups[inner].parent;
    return inner == outer;
}

std::vector<NodeId> GroupTree::listGroupNodes(GroupId id) const
{
    std::vector<NodeId> nodes;
    for (NodeId node = 0; node < std::ssize(m_groupOf); ++node) {
        if (contains(id, m_groupOf[node]))
            nodes.push_back(node);
    }
    return nodes;
}

std::vector<GroupId> GroupTree::getAncestors(GroupId id) const
{
    std::vector<GroupId> groups;
    for (; id != noId; id = m_groups[id].parent)
        groups.push_back(id);
    std::ranges::reverse(groups);
    return groups;
}

std::vector<NodeId> GroupTree::listCallers(GroupId root) const
{
    std::vector<NodeId> callers;
    for (const Group& group : m_groups) {
        if (group.kind == Group::Kind::Call && index().node(group.owner).callee == m_groups[root].scope)
            callers.push_back(group.owner);
    }
    std::ranges::sort(callers);
    return callers;
}

void GroupTree::computeBoundaryValues()
{
    const auto recordCrossings = [&](ScopeId scope, ValueId value, GroupId to) {
        const NodeId producer = m_flow.findProducerInScope(scope, value);
        GroupId from = producer == noId ? m_groupOfScope[scope] : getContainingGroup(producer);
        while (from != to) {
            GroupId& inner = from > to ? from : to;
            (from > to ? m_groups[inner].outputs : m_groups[inner].inputs).push_back(value);
            inner = m_groups[inner].parent;
        }
    };
    for (ScopeId scope = 0; scope < std::ssize(index().scopes()); ++scope) {
        for (const NodeId node : m_flow.order(scope)) {
            for (const ValueId value : m_flow.edgeInputs(node))
                recordCrossings(scope, value, getContainingGroup(node));
        }
        for (const ValueId value : index().scope(scope).outputs)
            recordCrossings(scope, value, m_groupOfScope[scope]);
    }
    for (Group& group : m_groups) {
        for (std::vector<ValueId>* values : {&group.inputs, &group.outputs}) {
            std::ranges::sort(*values);
            values->erase(std::ranges::unique(*values).begin(), values->end());
        }
    }
}

void GroupTree::computeTotals()
{
    for (auto [group, count] : std::views::zip(m_groups, sumByGroup([](NodeId) { return 1; })))
        group.totals.nodes = count;
    std::vector<ValueId> lastCounted(m_groups.size(), noId);
    for (const Weight& weight : listWeights(m_model)) {
        const auto count = [&](GroupId id) {
            for (; id != noId && lastCounted[id] != weight.value; id = m_groups[id].parent) {
                lastCounted[id] = weight.value;
                Totals& totals = m_groups[id].totals;
                totals.parameters = addSizes(totals.parameters, weight.elements);
                totals.bytes = addSizes(totals.bytes, weight.bytes);
            }
        };
        count(m_groupOfScope[index().value(weight.value).scope]);
        for (const Use use : index().value(weight.value).uses)
            count(m_groupOf[use.node]);
    }
}

} // namespace lapidary
