#include "views/graph/scene.h"

#include <QPainter>
#include <QPainterPath>

namespace lapidary {
namespace {

constexpr double minCurveZoom = 0.12;
constexpr double minArrowZoom = 0.3;
constexpr double arrowLength = 5.5;
constexpr double arrowHalfWidth = 2.8;

/// Edge segments that share a colour and a pen width.
struct EdgeBatch {
    QColor color;
    double width = 1;
    std::vector<const EdgeSegment*> edgeSegments;
};

/// Snaps `point` to a pixel center, where a one-pixel line is drawn without blur.
QPointF snapToPixelCenter(QPointF point)
{
    return {std::floor(point.x() + 0.01) + 0.5, std::floor(point.y() + 0.01) + 0.5};
}

void paintEdgeBatch(QPainter& painter, const EdgeBatch& batch, QPointF flow, const Viewport& viewport)
{
    const QRectF view = viewport.map(viewport.area).adjusted(-8, -8, 8, 8);
    const auto clampToView = [&](QPointF point) {
        return QPointF(std::clamp(point.x(), view.left(), view.right()),
                       std::clamp(point.y(), view.top(), view.bottom()));
    };
    QList<QLineF> lines;
    QPainterPath curves;
    std::vector<QPointF> tips;
    for (const EdgeSegment* edge : batch.edgeSegments) {
        const QPointF from = snapToPixelCenter(viewport.map(edge->from));
        QPointF to = snapToPixelCenter(viewport.map(edge->to));
        if (edge->hasArrow && viewport.zoom >= minArrowZoom) {
            tips.push_back(to);
            to -= flow * (arrowLength - 1) * viewport.zoom;
        }
        if (edge->isLine()) {
            lines.emplace_back(clampToView(from), clampToView(to));
        } else if (viewport.zoom < minCurveZoom) {
            lines.emplace_back(from, to);
        } else {
            curves.moveTo(from);
            curves.cubicTo(from + flow * edge->startControlOffset * viewport.zoom * 0.85,
                           to - flow * edge->endControlOffset * viewport.zoom * 0.7, to);
        }
    }
    painter.setPen(QPen(batch.color, batch.width, Qt::SolidLine, Qt::FlatCap));
    painter.setBrush(Qt::NoBrush);
    painter.drawLines(lines);
    painter.drawPath(curves);

    painter.setPen(Qt::NoPen);
    painter.setBrush(batch.color);
    const QPointF back = -flow * arrowLength * viewport.zoom;
    const QPointF side = flow.transposed() * arrowHalfWidth * viewport.zoom;
    for (const QPointF tip : tips)
        painter.drawConvexPolygon(std::array{tip, tip + back + side, tip + back - side}.data(), 3);
}

} // namespace

void paintEdges(QPainter& painter, const Scene& scene, const Viewport& viewport)
{
    const GraphStyle& style = scene.style;
    const double thin = viewport.zoom < 1.75 ? 1 : std::round(viewport.zoom * 0.8);
    const double thick = viewport.zoom < minTextZoom ? 1 : thin + 0.8;
    // Fade edges at low zoom, where one-pixel lines would dominate the boxes.
    const QColor plain =
        blendColors(style.canvas, style.edge, static_cast<float>(std::clamp(0.4 + viewport.zoom, 0.0, 1.0)));
    enum Kind { Faded, Plain, Matched, Emphasised, Touching, Selected };
    std::array batches{EdgeBatch{style.fadeColor(plain), thin},
                       EdgeBatch{plain, thin},
                       EdgeBatch{style.match, thin},
                       EdgeBatch{style.getMarkColor(Mark::Changed), thick},
                       EdgeBatch{style.accent, thin},
                       EdgeBatch{style.accent, thick}};
    const auto classifyEdge = [&](ValueId value) {
        const Highlights::ValueState state = scene.highlights.getValueState(value);
        if (state.isSelected || state.touchesSelection)
            return state.isSelected ? Selected : Touching;
        if (state.isEmphasised || state.isMatch)
            return state.isEmphasised ? Emphasised : Matched;
        return isFaded(scene, value) ? Faded : Plain;
    };
    for (const int id : scene.picture->edgeSegmentIndex.find(viewport.area.adjusted(-8, -8, 8, 8), 3 / viewport.zoom)) {
        const EdgeSegment& edge = scene.picture->edgeSegments[id];
        batches[classifyEdge(edge.value)].edgeSegments.push_back(&edge);
    }
    painter.setRenderHint(QPainter::Antialiasing, viewport.zoom >= minCurveZoom);
    for (const EdgeBatch& batch : batches) {
        if (!batch.edgeSegments.empty())
            paintEdgeBatch(painter, batch, scene.picture->flow(), viewport);
    }
}

} // namespace lapidary
