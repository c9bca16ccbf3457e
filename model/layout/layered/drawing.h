#pragma once

#include "model/layout/layered/arrangement.h"

#include <QRectF>

namespace lapidary::layered {

struct VertexShape {
    QSizeF size;
    /// Port offsets from the left side, in the Arrangement's order. If empty, the ports are centered.
    std::vector<double> incoming;
    std::vector<double> outgoing;
};

/// A segment of an edge: a line, or a cubic curve whose end tangents are parallel to the flow.
struct Stroke {
    QPointF from;
    QPointF to;
    float startControlOffset = 0; ///< The distance from `from` to the first control point; 0 for a line.
    float endControlOffset = 0;   ///< The distance from the second control point to `to`.
    int net = 0;
    int target = none; ///< The vertex that it ends at.
};

/// A top-to-bottom drawing. Boxes are within layers and curves within the gaps between layers, so they never intersect.
struct Drawing {
    QSizeF size;
    std::vector<QRectF> boxes; ///< By vertex.
    std::vector<Stroke> strokes;
    std::vector<QPointF> anchors; ///< By net: a point on it in the first gap that it crosses, for a label.
};

/// `layerGap` is the minimum distance between two layers.
Drawing draw(const Arrangement& arrangement, std::span<const VertexShape> shapes, double layerGap);

/// Horizontal coordinates.
struct Placement {
    std::vector<double> lefts;                   ///< By element; the minimum is 0.
    std::vector<std::pair<double, double>> ends; ///< By link, the x of its upper and of its lower end.
    double width = 0;
};

Placement computePlacement(const Arrangement& arrangement, std::span<const VertexShape> shapes);

} // namespace lapidary::layered
