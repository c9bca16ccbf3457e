#include "model/layout/layouter.h"
#include "model/base/parallel.h"

namespace lapidary {
namespace {

constexpr size_t maxOverviewBoxCount = 48;
/// A group with more than this fraction of all nodes wraps the entire model, so it is uninformative when collapsed.
constexpr double dominantNodeFraction = 0.6;

bool hasMostlyModules(const GroupTree& groupTree, const Group& group)
{
    const auto isModule = [&](GroupId id) { return groupTree.group(id).kind != Group::Kind::Shapes; };
    return std::ranges::count_if(group.children, isModule) > std::ssize(group.nodes);
}

/// Bounds the recursion over expanded groups, which nested function calls could make arbitrarily deep.
constexpr size_t maxNestingDepth = 200;

void flattenGeometry(const GroupGeometry& geometry, QPointF origin, int parent, GraphLayout& graphLayout)
{
    for (EdgeSegment segment : geometry.edgeSegments) {
        segment.from += origin;
        segment.to += origin;
        graphLayout.edgeSegments.push_back(segment);
    }
    for (const EdgeLabelRect& label : geometry.labels)
        graphLayout.labels.push_back({label.rect.translated(origin), label.value});
    for (const auto& [member, rect, inner] :
         std::views::zip(geometry.groupArrangement->members, geometry.rects, geometry.inner)) {
        Box box = member;
        box.rect = rect.translated(origin);
        box.parent = parent;
        box.depth = parent == noId ? 0 : graphLayout.boxes[parent].depth + 1;
        if (inner) {
            box.kind = Box::Kind::Frame;
            box.nodeLabel = &inner->heading;
        }
        graphLayout.boxes.push_back(box);
        if (inner)
            flattenGeometry(*inner, box.rect.topLeft(), static_cast<int>(graphLayout.boxes.size()) - 1, graphLayout);
    }
}

} // namespace

Expansion computeInitialExpansion(const GroupTree& groupTree)
{
    const auto nodes = std::views::iota(0, static_cast<NodeId>(groupTree.index().nodes().size()));
    const size_t boxCount = std::ranges::count_if(nodes, [&](NodeId id) { return groupTree.flow().hasBox(id); });
    return boxCount <= maxSmallGraphBoxCount ? computeFullExpansion(groupTree) : computeOverviewExpansion(groupTree);
}

Expansion computeOverviewExpansion(const GroupTree& groupTree)
{
    Expansion expansion;
    const Group& main = groupTree.group(mainGroup);
    size_t visibleBoxCount = main.nodes.size() + main.children.size();
    for (std::vector<GroupId> level = main.children; !level.empty();) {
        // Siblings that consist of modules are expanded together, so that similar groups are displayed alike.
        std::vector<GroupId> dominant;
        std::vector<GroupId> composite;
        size_t addedBoxCount = 0;
        for (const GroupId id : level) {
            const Group& group = groupTree.group(id);
            if (group.totals.nodes > dominantNodeFraction * main.totals.nodes && group.kind != Group::Kind::Call) {
                dominant.push_back(id);
            } else if (group.isRegion() && hasMostlyModules(groupTree, group)) {
                composite.push_back(id);
                addedBoxCount += group.nodes.size() + group.children.size() - 1;
            }
        }
        if (dominant.empty() && visibleBoxCount + addedBoxCount > maxOverviewBoxCount)
            break;
        level.clear();
        for (const GroupId id : dominant.empty() ? composite : dominant) {
            const Group& group = groupTree.group(id);
            expansion.insert(group.path);
            visibleBoxCount += group.nodes.size() + group.children.size() - 1;
            level.append_range(group.children);
        }
    }
    return expansion;
}

Expansion computeFullExpansion(const GroupTree& groupTree)
{
    Expansion expansion;
    std::vector<bool> opened(groupTree.index().scopes().size());
    for (std::vector<GroupId> pending{mainGroup}; !pending.empty();) {
        const Group& group = groupTree.group(pending.back());
        pending.pop_back();
        pending.append_range(std::views::reverse(group.children));
        if (group.kind == Group::Kind::Call) {
            const ScopeId callee = groupTree.index().node(group.owner).callee;
            if (opened[callee])
                continue;
            opened[callee] = true;
            pending.push_back(groupTree.getScopeGroup(callee));
        }
        if (group.isCollapsible())
            expansion.insert(group.path);
    }
    return expansion;
}

Expansion expandToGroup(const GroupTree& groupTree, Expansion expansion, GroupId group)
{
    for (QSet<GroupId> visited; group != noId && !visited.contains(group);) {
        visited.insert(group);
        const std::vector<GroupId> ancestors = groupTree.getAncestors(group);
        for (const GroupId id : ancestors) {
            if (groupTree.group(id).isCollapsible())
                expansion.insert(groupTree.group(id).path);
        }
        // A function's body is displayed at a call that is already expanded, or else at the first call.
        const std::vector<NodeId> callers = groupTree.listCallers(ancestors.front());
        const auto open = std::ranges::find_if(callers, [&](NodeId call) {
            return expansion.contains(groupTree.group(groupTree.getNodeGroup(call)).path);
        });
        group = callers.empty() ? noId : groupTree.getNodeGroup(open == callers.end() ? callers.front() : *open);
    }
    return expansion;
}

struct Layouter::Run {
    const Expansion& expansion;
    const Context& context;
    std::vector<GroupId> enclosingGroups; ///< The contents being laid out, outermost first.
};

Layouter::Layouter(GroupTreePtr groupTree, const LayoutOptions& options)
    : m_groupTree(std::move(groupTree)), m_options(options), m_groupArrangements(m_groupTree->groups().size()),
      m_geometries(m_groupArrangements.size())
{
}

GraphLayoutPtr Layouter::layOut(const Expansion& expansion, const Context& context)
{
    const std::scoped_lock lock(m_mutex);
    Run run{expansion, context};
    const GroupGeometryPtr root = getGroupGeometry(mainGroup, nullptr, 0, run);
    context.throwIfCancelled();
    const auto graphLayout = makeLargeShared<GraphLayout>(m_groupTree, m_options, QRectF(QPointF(), root->size));
    graphLayout->nodeLabels = root;
    flattenGeometry(*root, {}, noId, *graphLayout);
    graphLayout->buildIndexes();
    return graphLayout;
}

GroupId Layouter::getContentGroup(GroupId id) const
{
    const Group& group = m_groupTree->group(id);
    return group.kind == Group::Kind::Call ? m_groupTree->getScopeGroup(m_groupTree->index().node(group.owner).callee)
                                           : id;
}

bool Layouter::isExpanded(GroupId id, const Run& run) const
{
    const Group& group = m_groupTree->group(id);
    return (!group.isCollapsible() || run.expansion.contains(group.path)) &&
           run.enclosingGroups.size() < maxNestingDepth &&
           !std::ranges::contains(run.enclosingGroups, getContentGroup(id));
}

GroupGeometryPtr Layouter::getGroupGeometry(GroupId id, const GroupArrangement* outer, int member, Run& run)
{
    run.context.throwIfCancelled();
    const GroupId content = getContentGroup(id);
    std::shared_ptr<const GroupArrangement>& groupArrangement = m_groupArrangements[content];
    if (!groupArrangement) {
        const GroupArrangement::Border border =
            m_groupTree->group(id).isRegion() ? outer->getMemberBorder(member) : GroupArrangement::Border();
        groupArrangement = arrangeGroup(*m_groupTree, content, border, m_options, run.context);
    }

    run.enclosingGroups.push_back(content);
    std::vector<GroupGeometryPtr> inner(groupArrangement->members.size());
    for (const auto& [position, box] : std::views::enumerate(groupArrangement->members)) {
        if (box.group != noId && isExpanded(box.group, run))
            inner[position] = getGroupGeometry(box.group, groupArrangement.get(), static_cast<int>(position), run);
    }
    run.enclosingGroups.pop_back();

    GroupGeometryPtr& geometry = m_geometries[id];
    if (!geometry || geometry->inner != inner)
        geometry = computeGroupGeometry(groupArrangement, std::move(inner),
                                        outer ? makeFrameLabel(*m_groupTree, id, m_options) : NodeLabel(), m_options);
    return geometry;
}

} // namespace lapidary
