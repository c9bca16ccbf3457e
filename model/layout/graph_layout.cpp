#include "model/layout/graph_layout.h"

#include <QLineF>

namespace lapidary {
namespace {

constexpr int curveSamples = 24;

QRectF computeSegmentBounds(const EdgeSegment& segment, QPointF flow)
{
    const std::array<QPointF, 4> points = segment.getControlPoints(flow);
    const auto [left, right] = std::minmax({points[0].x(), points[1].x(), points[2].x(), points[3].x()});
    const auto [top, bottom] = std::minmax({points[0].y(), points[1].y(), points[2].y(), points[3].y()});
    return {QPointF(left, top), QPointF(right, bottom)};
}

double computeDistanceToSegment(QPointF point, QPointF from, QPointF to)
{
    const QPointF along = to - from;
    const double squared = QPointF::dotProduct(along, along);
    const double t = squared == 0 ? 0 : std::clamp(QPointF::dotProduct(point - from, along) / squared, 0.0, 1.0);
    return QLineF(point, from + along * t).length();
}

int findNearestBox(const std::vector<Box>& boxes, QPointF near, auto predicate)
{
    int best = noId;
    const auto distance = [&](int id) { return (boxes[id].rect.center() - near).manhattanLength(); };
    for (int id = 0; id < std::ssize(boxes); ++id) {
        if (predicate(boxes[id]) && (best == noId || distance(id) < distance(best)))
            best = id;
    }
    return best;
}

template <typename Item>
SpatialIndex buildSpatialIndex(const std::vector<Item>& items, auto getRect)
{
    return SpatialIndex(items | std::views::transform(getRect) | std::ranges::to<std::vector>());
}

/// Returns the offset from `from` to `to`, perpendicular and parallel to the flow.
std::pair<double, double> computeFlowOffset(const GraphLayout& graphLayout, QPointF from, QPointF to)
{
    return {QPointF::dotProduct(to - from, graphLayout.flow().transposed()),
            QPointF::dotProduct(to - from, graphLayout.flow())};
}

} // namespace

QRectF Box::rowRect(int row) const
{
    return {rect.left(), rect.top() + NodeLabel::titleHeight + NodeLabel::rowsMargin + (row * NodeLabel::rowHeight),
            rect.width(), NodeLabel::rowHeight};
}

std::array<QPointF, 4> EdgeSegment::getControlPoints(QPointF flow) const
{
    return {from, from + flow * startControlOffset, to - flow * endControlOffset, to};
}

QPointF EdgeSegment::evaluatePoint(double t, QPointF flow) const
{
    const auto [a, b, c, d] = getControlPoints(flow);
    const double s = 1 - t;
    return a * (s * s * s) + b * (3 * s * s * t) + c * (3 * s * t * t) + d * (t * t * t);
}

void GraphLayout::buildIndexes()
{
    boxIndex = buildSpatialIndex(boxes, &Box::rect);
    edgeSegmentIndex = buildSpatialIndex(
        edgeSegments, [&](const EdgeSegment& segment) { return computeSegmentBounds(segment, flow()); });
    labelIndex = buildSpatialIndex(labels, &EdgeLabelRect::rect);
}

int GraphLayout::findBoxAt(QPointF point) const
{
    const std::vector<int> found = boxIndex.find({point, point});
    return found.empty() ? noId : std::ranges::max(found);
}

ValueId GraphLayout::findValueAt(QPointF point, double maxDistance) const
{
    ValueId nearest = noId;
    for (const int id :
         edgeSegmentIndex.find(QRectF(point, point).adjusted(-maxDistance, -maxDistance, maxDistance, maxDistance))) {
        const EdgeSegment& segment = edgeSegments[id];
        const double step = segment.isLine() ? 1 : 1.0 / curveSamples;
        for (int i = 0; i < (segment.isLine() ? 1 : curveSamples); ++i) {
            const double distance = computeDistanceToSegment(point, segment.evaluatePoint(i * step, flow()),
                                                             segment.evaluatePoint((i + 1) * step, flow()));
            if (distance <= maxDistance)
                std::tie(maxDistance, nearest) = std::pair(distance, segment.value);
        }
    }
    return nearest;
}

int GraphLayout::findGroupBox(GroupId id, QPointF near) const
{
    for (; id != noId; id = groupTree->group(id).parent) {
        if (const int box = findNearestBox(boxes, near, [&](const Box& box) { return box.group == id; }); box != noId)
            return box;
    }
    return noId;
}

int GraphLayout::findNodeBox(NodeId id, QPointF near) const
{
    const NodeId node = getDisplayNode(*groupTree, id);
    const int box = findNearestBox(boxes, near, [&](const Box& box) { return box.node == node; });
    return box == noId ? findGroupBox(groupTree->getNodeGroup(node), near) : box;
}

int GraphLayout::findValueBox(ValueId id, QPointF near) const
{
    if (const NodeId node = findDisplayNodeForValue(*groupTree, id); node != noId)
        return findNodeBox(node, near);
    const int box = findNearestBox(boxes, near, [&](const Box& box) {
        return box.value == id && (box.kind == Box::Kind::Input || box.kind == Box::Kind::Missing);
    });
    return box == noId ? findGroupBox(groupTree->getScopeGroup(groupTree->index().value(id).scope), near) : box;
}

GraphLayout GraphLayout::extractSubset(const std::vector<NodeId>& nodes) const
{
    const Index& index = groupTree->index();
    std::vector<bool> isSelected(index.nodes().size());
    QSet<ValueId> values;
    for (const NodeId node : nodes) {
        isSelected[getDisplayNode(*groupTree, node)] = true;
        for (const ValueId value : groupTree->flow().edgeInputs(node))
            values.insert(value);
        for (const ValueId value : index.node(node).outputs)
            values.insert(value);
    }
    const std::vector<int> counts = groupTree->sumByGroup([&](NodeId node) { return int{isSelected[node]}; });
    const std::vector<int> boxCounts =
        groupTree->sumByGroup([&](NodeId node) { return int{groupTree->flow().hasBox(node)}; });

    GraphLayout result{.groupTree = groupTree, .options = options, .nodeLabels = nodeLabels};
    std::vector<int> kept(boxes.size(), noId);
    for (const auto& [id, box] : std::views::enumerate(boxes)) {
        const int parent = box.parent == noId ? noId : kept[box.parent];
        const bool isGroupSelected = box.group != noId && counts[box.group] > 0 &&
                                     (box.kind != Box::Kind::Frame || counts[box.group] == boxCounts[box.group]);
        if (parent == noId && !isGroupSelected && (box.node == noId || !isSelected[box.node]))
            continue;
        kept[id] = static_cast<int>(result.boxes.size());
        result.boxes.push_back(box);
        result.boxes.back().parent = parent;
        result.boxes.back().depth = parent == noId ? 0 : result.boxes[parent].depth + 1;
        result.bounds |= box.rect;
    }
    const QRectF area = result.bounds.adjusted(-2 * NodeLabel::titleHeight, -NodeLabel::titleHeight,
                                               2 * NodeLabel::titleHeight, NodeLabel::titleHeight);
    result.bounds = area;
    const auto isInKeptFrame = [&](QPointF point) {
        return findBoxAt(point) != noId && kept[findBoxAt(point)] != noId;
    };
    std::ranges::copy_if(edgeSegments, std::back_inserter(result.edgeSegments), [&](const EdgeSegment& segment) {
        return values.contains(segment.value) || isInKeptFrame(segment.evaluatePoint(0.5, flow()));
    });
    std::ranges::copy_if(labels, std::back_inserter(result.labels), [&](const EdgeLabelRect& label) {
        return area.contains(label.rect.topLeft()) &&
               (values.contains(label.value) || isInKeptFrame(label.rect.topLeft()));
    });
    result.buildIndexes();
    return result;
}

NodeId findDisplayNodeForValue(const GroupTree& groupTree, ValueId id)
{
    const Value& value = groupTree.index().value(id);
    const NodeId node = groupTree.flow().isFolded(id) ? value.uses.front().node : value.producer;
    return node == noId ? noId : getDisplayNode(groupTree, node);
}

NodeId getDisplayNode(const GroupTree& groupTree, NodeId id)
{
    return groupTree.flow().getDisplayNode(id);
}

std::span<const ValueId> getBoxValues(const GraphLayout& graphLayout, const Box& box, Direction direction)
{
    const GroupTree& groupTree = *graphLayout.groupTree;
    const bool isUpstream = direction == Direction::Upstream;
    if (box.node != noId)
        return isUpstream ? groupTree.flow().edgeInputs(box.node) : groupTree.index().node(box.node).outputs;
    if (box.group != noId)
        return isUpstream ? groupTree.group(box.group).inputs : groupTree.group(box.group).outputs;
    const bool hasValue = box.kind == Box::Kind::Outer || isUpstream == (box.kind == Box::Kind::Output);
    return {&box.value, hasValue ? 1U : 0U};
}

std::vector<int> findConnectedBoxes(const GraphLayout& graphLayout, std::span<const ValueId> values,
                                    Direction direction, QPointF from)
{
    const QSet<ValueId> requested(values.begin(), values.end());
    const Direction opposite = direction == Direction::Upstream ? Direction::Downstream : Direction::Upstream;
    std::vector<int> found;
    for (const auto& [id, box] : std::views::enumerate(graphLayout.boxes)) {
        if (box.kind == Box::Kind::Outer || (box.kind == Box::Kind::Frame && box.node == noId))
            continue;
        if (std::ranges::any_of(getBoxValues(graphLayout, box, opposite),
                                [&](ValueId value) { return requested.contains(value); }))
            found.push_back(static_cast<int>(id));
    }
    std::ranges::stable_sort(found, {}, [&](int id) {
        const auto [across, along] = computeFlowOffset(graphLayout, from, graphLayout.boxes[id].rect.center());
        return std::pair(std::round(std::abs(across) / NodeLabel::titleHeight), std::abs(along));
    });
    return found;
}

int findAdjacentBox(const GraphLayout& graphLayout, int box, int side)
{
    int best = noId;
    double bestDistance = 0;
    for (const auto& [id, other] : std::views::enumerate(graphLayout.boxes)) {
        const auto [across, along] =
            computeFlowOffset(graphLayout, graphLayout.boxes[box].rect.center(), other.rect.center());
        const double distance = std::abs(across) + (4 * std::abs(along));
        if (other.kind != Box::Kind::Frame && across * side > NodeLabel::titleHeight &&
            (best == noId || distance < bestDistance))
            std::tie(best, bestDistance) = std::pair(static_cast<int>(id), distance);
    }
    return best;
}

} // namespace lapidary
