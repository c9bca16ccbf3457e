#include "views/graph/graph_view.h"

namespace lapidary {
namespace {

constexpr int maxAnchorBoxes = 12;

/// Returns the center of the upstream side of `rect`, which stays fixed when the box grows.
QPointF getEntryPoint(const GraphLayout& picture, const QRectF& rect)
{
    return picture.options.horizontal ? QPointF(rect.left(), rect.center().y())
                                      : QPointF(rect.center().x(), rect.top());
}

} // namespace

GraphLocation GraphLocation::fromBox(const GraphLayout& picture, const Box& box)
{
    if (box.node == noId && box.value == noId)
        return {{}, picture.groupTree->group(box.group).path};
    return {{box.node, box.value}};
}

int GraphLocation::findBox(const GraphLayout& picture, QPointF near) const
{
    if (!path.isEmpty())
        return picture.findGroupBox(picture.groupTree->find(path), near);
    if (item.value != noId)
        return picture.findValueBox(item.value, near);
    return item.node == noId ? noId : picture.findNodeBox(item.node, near);
}

GroupId GraphLocation::findContainer(const GroupTree& groupTree) const
{
    if (!path.isEmpty()) {
        const GroupId group = groupTree.find(path);
        return group == noId || groupTree.group(group).parent == noId ? group : groupTree.group(group).parent;
    }
    if (item.isModel())
        return noId;
    const NodeId node =
        item.value == noId ? getDisplayNode(groupTree, item.node) : findDisplayNodeForValue(groupTree, item.value);
    return node == noId ? groupTree.getScopeGroup(groupTree.index().value(item.value).scope)
                        : groupTree.getContainingGroup(node);
}

std::optional<QPointF> computeDisplacement(const GraphLayout& before, const GraphLayout& after, const QRectF& view,
                                           QPointF focus, bool upstreamOnly)
{
    const QPointF half(view.width() / 2, view.height() / 2);
    std::vector<int> anchorBoxes = before.boxIndex.find(view.united({focus - half, focus + half}));
    const auto offset = [&](int id) { return getEntryPoint(before, before.boxes[id].rect) - focus; };
    std::ranges::sort(anchorBoxes, {}, [&](int id) {
        const bool isDownstream = upstreamOnly && QPointF::dotProduct(offset(id), before.flow()) >= 0;
        return std::tuple(before.boxes[id].kind == Box::Kind::Frame, isDownstream, offset(id).manhattanLength(), id);
    });
    for (const int id : std::views::take(anchorBoxes, maxAnchorBoxes)) {
        const Box& box = before.boxes[id];
        if (box.kind == Box::Kind::Output || box.kind == Box::Kind::Outer)
            continue; // their values resolve to other boxes
        GraphLocation location = GraphLocation::fromBox(before, box);
        if (before.groupTree != after.groupTree)
            location.item = findCorrespondingItem(location.item, before.groupTree->index(), after.groupTree->index());
        if (const int newBox = location.findBox(after, box.rect.center()); newBox != noId)
            return getEntryPoint(after, after.boxes[newBox].rect) - getEntryPoint(before, box.rect);
    }
    return std::nullopt;
}

} // namespace lapidary
