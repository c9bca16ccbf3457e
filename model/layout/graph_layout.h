#pragma once

#include "model/analysis/summary/summary.h"
#include "model/layout/node_label.h"
#include "model/layout/spatial_index.h"

namespace lapidary {

struct Box {
    enum class Kind : char {
        Node,
        Input,
        Output,
        Outer,     ///< In a subgraph, a value captured from an enclosing scope.
        Missing,   ///< A value that is consumed but never defined.
        Collapsed, ///< A collapsed module.
        Frame,     ///< An expanded group, subgraph or call.
    };

    Kind kind = Kind::Node;
    NodeId node = noId;
    ValueId value = noId;
    GroupId group = noId; ///< The group that the box expands to, or is the frame of.
    const NodeLabel* nodeLabel = nullptr;
    QRectF rect;
    int parent = noId; ///< The enclosing frame.
    int depth = 0;

    QRectF titleRect() const { return {rect.topLeft(), QSizeF(rect.width(), NodeLabel::titleHeight)}; }
    QRectF rowRect(int row) const;
};

/// A segment of an edge: a line or a cubic curve.
struct EdgeSegment {
    QPointF from;
    QPointF to;
    /// The distance from `from` to the first control point, along the flow; 0 for a line.
    float startControlOffset = 0;
    float endControlOffset = 0; ///< The distance from the second control point to `to`.
    ValueId value = noId;
    bool hasArrow = false;

    bool isLine() const { return startControlOffset == 0; }
    /// `flow` is the layout direction, as a unit vector.
    std::array<QPointF, 4> getControlPoints(QPointF flow) const;
    QPointF evaluatePoint(double t, QPointF flow) const;
};

/// The area reserved for a value's shape beside its edge. The text is determined at paint time.
struct EdgeLabelRect {
    static constexpr double height = 14;

    QRectF rect;
    ValueId value = noId;
};

/// The geometry of a model with some of its groups expanded. Immutable after construction.
struct GraphLayout {
    GroupTreePtr groupTree;
    LayoutOptions options;
    QRectF bounds;
    std::vector<Box> boxes; ///< A frame precedes its children.
    std::vector<EdgeSegment> edgeSegments;
    std::vector<EdgeLabelRect> labels;
    SpatialIndex boxIndex;
    SpatialIndex edgeSegmentIndex;
    SpatialIndex labelIndex;
    std::shared_ptr<const void> nodeLabels; ///< Owns the labels that `boxes` point to.

    QPointF flow() const { return options.horizontal ? QPointF(1, 0) : QPointF(0, 1); }
    void buildIndexes();

    /// Returns the innermost box at `point`, or noId.
    int findBoxAt(QPointF point) const;
    /// Returns the value of the nearest edge segment within `maxDistance`, or noId.
    ValueId findValueAt(QPointF point, double maxDistance) const;

    /// Returns the box of the group, or of its collapsed ancestor; noId if it is in a function that is not expanded. If
    /// a function is expanded at several calls, returns the box nearest to `near`.
    int findGroupBox(GroupId id, QPointF near = {}) const;
    /// Like findGroupBox(). A folded Constant is displayed in its first consumer.
    int findNodeBox(NodeId id, QPointF near = {}) const;
    /// Returns the box that produces the value; for a weight, the box of its first consumer.
    int findValueBox(ValueId id, QPointF near = {}) const;

    /// Returns a layout with only the boxes of `nodes`, and their frames and edges.
    GraphLayout extractSubset(const std::vector<NodeId>& nodes) const;
};

using GraphLayoutPtr = std::shared_ptr<const GraphLayout>;

/// Returns the node whose box displays the value: its producer, or its first consumer if it is folded; otherwise noId.
NodeId findDisplayNodeForValue(const GroupTree& groupTree, ValueId id);
/// Returns `id`, or the first consumer if `id` is a folded Constant.
NodeId getDisplayNode(const GroupTree& groupTree, NodeId id);

/// Returns the boxes that produce or consume `values`, sorted by their offset from `from` perpendicular to the flow.
std::vector<int> findConnectedBoxes(const GraphLayout& graphLayout, std::span<const ValueId> values,
                                    Direction direction, QPointF from);
/// Returns the values that `box` consumes or produces, depending on `direction`.
std::span<const ValueId> getBoxValues(const GraphLayout& graphLayout, const Box& box, Direction direction);
/// The nearest box across the flow, to the left (`side` is -1) or the right (1); noId if there is none.
int findAdjacentBox(const GraphLayout& graphLayout, int box, int side);

} // namespace lapidary
