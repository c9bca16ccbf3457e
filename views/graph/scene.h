#pragma once

#include "views/graph/highlights.h"

class QPainter;

namespace lapidary {

/// All state needed to paint a graph on screen or to a file. All members refer to the same snapshot.
struct Scene {
    GraphLayoutPtr picture;
    ShapesPtr shapes; ///< May be null.
    Highlights highlights;
    DisplayOptions display;
    GraphStyle style;
};

/// The area of a layout to paint, and its scale.
struct Viewport {
    QRectF area;
    double zoom = 1;

    QPointF map(QPointF point) const { return (point - area.topLeft()) * zoom; }
    QRectF map(const QRectF& rect) const { return {map(rect.topLeft()), rect.size() * zoom}; }
};

/// Paints `viewport.area` with its top left corner at the painter's origin. The cost is proportional to the visible
/// content; details that would be illegible at `viewport.zoom` are omitted.
void paintScene(QPainter& painter, const Scene& scene, const Viewport& viewport);

/// Returns the colours of `box` for its kind and highlight state.
GraphStyle::Colors getBoxColors(const Scene& scene, const Box& box);

// The layers of paintScene(), from back to front.
void paintFrames(QPainter& painter, const Scene& scene, const Viewport& viewport, std::span<const int> boxes);
void paintEdges(QPainter& painter, const Scene& scene, const Viewport& viewport);
void paintBoxes(QPainter& painter, const Scene& scene, const Viewport& viewport, std::span<const int> boxes);
void paintTexts(QPainter& painter, const Scene& scene, const Viewport& viewport, std::span<const int> boxes);
/// Replaces paintTexts() below `minTextZoom`: paints group names at a fixed, legible size.
void paintGroupLabels(QPainter& painter, const Scene& scene, const Viewport& viewport, std::span<const int> boxes);
void paintBadges(QPainter& painter, const Scene& scene, const Viewport& viewport, std::span<const int> boxes);

/// Returns the overlay's label if there is one, otherwise the shape elided to fit.
QString getEdgeLabel(const Scene& scene, const EdgeLabelRect& edgeLabel);
bool isFaded(const Scene& scene, const Box& box);
bool isFaded(const Scene& scene, ValueId value);

/// Below this zoom, text is illegible and is not painted.
constexpr double minTextZoom = 0.42;

/// Exports the graph with its initial expansion, or fully expanded if `expandAll` is set. The extension of `path`
/// selects SVG, PNG or PDF. Requires a QGuiApplication but no display, and may run on any thread.
Result<void> exportGraph(const Model& model, const Shapes& shapes, const QString& path, bool expandAll,
                         const Context& context = {});

/// Exports the entire layout of `scene` in the light style, without selection highlights.
Result<void> exportScene(const Scene& scene, const QString& path, const Context& context = {});

} // namespace lapidary
