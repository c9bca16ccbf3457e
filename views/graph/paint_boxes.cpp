#include "views/graph/scene.h"

#include <QPainter>
#include <QPainterPath>

namespace lapidary {
namespace {

constexpr double boxRadius = 4.5;
constexpr double frameRadius = 7;
constexpr double minRoundedZoom = 0.35;
constexpr double minOutlinedZoom = 0.15;

/// Maps `rect` to the screen, snapped to pixel centers and clamped to a margin outside the viewport.
QRectF mapToScreen(const QRectF& rect, const Viewport& viewport)
{
    const QRectF mapped = viewport.map(rect);
    const QRectF view = viewport.map(viewport.area);
    const double clipMargin = 60 * std::max(1.0, viewport.zoom);
    const auto snap = [&](double at, double limit) {
        return std::floor(std::clamp(at, -clipMargin, limit + clipMargin) + 0.01) + 0.5;
    };
    return {QPointF(snap(mapped.left(), view.right()), snap(mapped.top(), view.bottom())),
            QPointF(snap(mapped.right(), view.right()), snap(mapped.bottom(), view.bottom()))};
}

QRect floorToPixels(const QRectF& rect)
{
    return {QPoint(qFloor(rect.left()), qFloor(rect.top())), QPoint(qFloor(rect.right()), qFloor(rect.bottom()))};
}

void drawShape(QPainter& painter, const QRectF& rect, double radius, const QPen& pen, const QBrush& brush)
{
    painter.setPen(pen);
    painter.setBrush(brush);
    painter.drawRoundedRect(rect, radius, radius);
}

/// Draws the expand (+) or collapse (−) indicator before the title.
void drawToggle(QPainter& painter, const Box& box, const Viewport& viewport, const QColor& color)
{
    const QPointF at = box.rect.topLeft() + QPointF(NodeLabel::padding + 4, (NodeLabel::titleHeight / 2) + 0.5);
    const QPointF centre = mapToScreen({at, at}, viewport).topLeft();
    const double halfLength = std::round(3.5 * viewport.zoom) + 0.5;
    painter.setPen(QPen(color, std::max(1.0, std::floor(viewport.zoom)), Qt::SolidLine, Qt::FlatCap));
    painter.drawLine(centre - QPointF(halfLength, 0), centre + QPointF(halfLength, 0));
    if (box.kind != Box::Kind::Frame)
        painter.drawLine(centre - QPointF(0, halfLength), centre + QPointF(0, halfLength));
}

void paintRowHighlights(QPainter& painter, const Scene& scene, const Viewport& viewport, const Box& box)
{
    for (const auto& [position, row] : std::views::enumerate(box.nodeLabel->rows)) {
        const Highlights::ValueState state =
            row.value == noId ? Highlights::ValueState() : scene.highlights.getValueState(row.value);
        if (!state.isSelected && !state.isMatch && !state.isEmphasised)
            continue;
        const GraphStyle& style = scene.style;
        const QColor color = state.isSelected ? style.accent
                             : state.isMatch  ? style.match
                                              : style.getMarkColor(Mark::Changed);
        drawShape(painter, viewport.map(box.rowRect(static_cast<int>(position)).adjusted(3, 0, -2, 1)),
                  3 * viewport.zoom, state.isSelected ? QPen(color) : QPen(Qt::NoPen),
                  blendColors(style.rowBackground, color, 0.22F));
    }
}

void paintDetailedBox(QPainter& painter, const Scene& scene, const Viewport& viewport, const Box& box)
{
    const GraphStyle::Colors colors = getBoxColors(scene, box);
    const QRectF rect = mapToScreen(box.rect, viewport);
    const double radius = (box.value == noId ? boxRadius : NodeLabel::titleHeight / 2) * viewport.zoom;
    const bool isDashed = box.kind == Box::Kind::Outer || box.kind == Box::Kind::Missing;
    const QPen outline(colors.border, 1, isDashed ? Qt::DashLine : Qt::SolidLine);
    if (box.group != noId) { // an offset rectangle behind the box indicates a collapsed group
        const double shift = std::round(3 * viewport.zoom);
        drawShape(painter, rect.translated(shift, shift), radius, blendColors(scene.style.canvas, colors.border, 0.55F),
                  scene.style.rowBackground);
    }
    if (box.kind == Box::Kind::Collapsed || box.nodeLabel->rows.empty()) {
        drawShape(painter, rect, radius, outline, colors.fill);
    } else {
        const QRectF title = mapToScreen(box.titleRect(), viewport);
        const QColor bodyColor =
            isFaded(scene, box) ? scene.style.fadeColor(scene.style.rowBackground) : scene.style.rowBackground;
        drawShape(painter, rect, radius, Qt::NoPen, bodyColor);
        drawShape(painter, title, radius, Qt::NoPen, colors.fill);
        painter.fillRect(floorToPixels(title.adjusted(0, title.height() / 2, 0, -1)), colors.fill);
        drawShape(painter, rect, radius, outline, Qt::NoBrush);
        paintRowHighlights(painter, scene, viewport, box);
    }
    if (box.group != noId)
        drawToggle(painter, box, viewport, scene.style.mutedText);
}

void paintPlainBox(QPainter& painter, const Scene& scene, const Viewport& viewport, const Box& box)
{
    const GraphStyle::Colors colors = getBoxColors(scene, box);
    const QRect rect = floorToPixels(mapToScreen(box.rect, viewport));
    painter.fillRect(rect, colors.border);
    if (viewport.zoom >= minOutlinedZoom)
        painter.fillRect(rect.adjusted(1, 1, -1, -1), colors.fill);
}

/// Outlines a box that is selected, contains selected nodes, or matches the search.
void paintHighlightOutline(QPainter& painter, const Scene& scene, const Viewport& viewport, const Box& box)
{
    const Highlights::BoxState boxState = scene.highlights.getBoxState(box);
    const bool isSelected = scene.highlights.isSelected(box) && !scene.highlights.isTracing();
    const bool containsSelection = box.group != noId && box.kind != Box::Kind::Frame && boxState.selected > 0 &&
                                   scene.highlights.selectedGroup() == noId && !scene.highlights.isTracing();
    if (!isSelected && !containsSelection && boxState.matches == 0)
        return;
    const QColor color = isSelected || containsSelection ? scene.style.accent : scene.style.match;
    const QRectF rect = mapToScreen(box.rect, viewport);
    if (viewport.zoom < minRoundedZoom && box.kind != Box::Kind::Frame) {
        painter.fillRect(floorToPixels(rect.adjusted(-1, -1, 1, 1)), color);
        return;
    }
    const double radius = box.kind == Box::Kind::Frame ? frameRadius
                          : box.value == noId          ? boxRadius
                                                       : NodeLabel::titleHeight / 2;
    drawShape(painter, rect.adjusted(-0.5, -0.5, 0.5, 0.5), (radius * viewport.zoom) + 0.5,
              QPen(color, 2, containsSelection && !isSelected ? Qt::DotLine : Qt::SolidLine), Qt::NoBrush);
}

} // namespace

void paintFrames(QPainter& painter, const Scene& scene, const Viewport& viewport, std::span<const int> boxes)
{
    for (const int id : boxes) {
        const Box& box = scene.picture->boxes[id];
        if (box.kind != Box::Kind::Frame)
            continue;
        const GraphStyle::Colors colors = getBoxColors(scene, box);
        const QRectF rect = mapToScreen(box.rect, viewport);
        // Antialiasing such a large fill is slow, and the outline covers its aliased edge.
        painter.setRenderHint(QPainter::Antialiasing, false);
        if (viewport.zoom < minOutlinedZoom) {
            drawShape(painter, floorToPixels(rect), 0, colors.border, colors.fill);
            continue;
        }
        drawShape(painter, rect, frameRadius * viewport.zoom, Qt::NoPen, colors.fill);
        painter.setRenderHint(QPainter::Antialiasing);
        drawShape(painter, rect, frameRadius * viewport.zoom, colors.border, Qt::NoBrush);
        if (viewport.zoom >= minTextZoom && scene.picture->groupTree->group(box.group).isCollapsible())
            drawToggle(painter, box, viewport, scene.style.mutedText);
    }
}

void paintBoxes(QPainter& painter, const Scene& scene, const Viewport& viewport, std::span<const int> boxes)
{
    const bool isDetailed = viewport.zoom >= minRoundedZoom;
    painter.setRenderHint(QPainter::Antialiasing, isDetailed);
    for (const int id : boxes) {
        if (const Box& box = scene.picture->boxes[id]; box.kind != Box::Kind::Frame)
            (isDetailed ? paintDetailedBox : paintPlainBox)(painter, scene, viewport, box);
    }
    for (const int id : boxes)
        paintHighlightOutline(painter, scene, viewport, scene.picture->boxes[id]);
}

} // namespace lapidary
