#include "model/base/text.h"
#include "model/layout/shape_labels.h"
#include "views/graph/scene.h"

#include <QPainter>

namespace lapidary {
namespace {

/// Below this zoom, rows are illegible and only titles are painted.
constexpr double minRowZoom = 0.5;
constexpr double badgeHeight = 15;
constexpr double minElidedLabelWidth = 100;
constexpr double minLabeledGroupSize = 4;
constexpr int maxGroupLabels = 300;

/// Batches texts by font and colour, because each painter state change is slow and enlarges exported files.
class TextBatch {
public:
    enum Face { Title, Row };

    TextBatch(const Scene& scene)
        : m_scene(scene), m_metrics{QFontMetricsF(scene.style.titleFont), QFontMetricsF(scene.style.rowFont)}
    {
    }

    const TextWidths& widths(Face face) const
    {
        return face == Title ? m_scene.picture->options.titleWidths : m_scene.picture->options.rowWidths;
    }

    /// Centres `text` vertically in `line`; `alignment` ranges from 0 (left) to 1 (right).
    void add(const QString& text, Face face, const QColor& color, const QRectF& line, double alignment = 0)
    {
        if (text.isEmpty())
            return;
        // The layout's widths are estimates outside ASCII, so only the font tells where the text ends.
        const double slack = alignment == 0 ? 0 : line.width() - m_metrics[face].horizontalAdvance(text);
        const QPointF baseline(line.left() + (slack * alignment), line.center().y() + (face == Title ? 5 : 4.5));
        m_texts[{face, color.rgb()}].emplace_back(baseline, text);
    }

    void paint(QPainter& painter, const Viewport& viewport) const
    {
        painter.save();
        painter.scale(viewport.zoom, viewport.zoom);
        for (const auto& [style, texts] : m_texts) {
            painter.setFont(style.first == Title ? m_scene.style.titleFont : m_scene.style.rowFont);
            painter.setPen(QColor(style.second));
            for (const auto& [baseline, text] : texts)
                painter.drawText(baseline - viewport.area.topLeft(), text);
        }
        painter.restore();
    }

private:
    const Scene& m_scene;
    std::array<QFontMetricsF, 2> m_metrics; ///< By Face.
    std::map<std::pair<Face, QRgb>, std::vector<std::pair<QPointF, QString>>> m_texts;
};

void addBoxTexts(TextBatch& batch, const Scene& scene, const Box& box, bool withRows)
{
    const GraphStyle& style = scene.style;
    const NodeLabel& nodeLabel = *box.nodeLabel;
    const bool faded = isFaded(scene, box);
    const QColor primaryColor = faded ? blendColors(style.canvas, style.text, 0.58F) : style.text;
    const QColor secondaryColor = faded ? blendColors(style.canvas, style.mutedText, 0.72F) : style.mutedText;
    const bool isSolid = box.kind == Box::Kind::Input || box.kind == Box::Kind::Output;
    const bool hasToggle = box.group != noId && scene.picture->groupTree->group(box.group).isCollapsible();
    const bool isCentred = box.group == noId && nodeLabel.caption.isEmpty();
    const double indent = hasToggle ? NodeLabel::toggleWidth : 0;

    const QRectF title = box.titleRect().adjusted(NodeLabel::padding + indent, 0, -NodeLabel::padding, 0);
    batch.add(nodeLabel.title, TextBatch::Title, isSolid ? style.canvas : primaryColor, title, isCentred ? 0.5 : 0);
    if (!withRows)
        return;
    batch.add(nodeLabel.caption, TextBatch::Row, secondaryColor, title, 1);
    for (const auto& [position, row] : std::views::enumerate(nodeLabel.rows)) {
        QRectF line = box.rowRect(static_cast<int>(position)).adjusted(NodeLabel::padding, 0, -NodeLabel::padding, 0);
        if (box.kind == Box::Kind::Collapsed)
            line.translate(0, -5);
        batch.add(row.label, TextBatch::Row, secondaryColor, line);
        batch.add(row.text, TextBatch::Row, primaryColor, line, 1);
    }
}

/// Graph inputs and outputs include their element type if it fits. Returns an empty string if the shape would have to
/// be elided to less than `minElidedLabelWidth`.
QString formatShapeLabel(const Scene& scene, const EdgeLabelRect& edgeLabel)
{
    if (!scene.shapes || !scene.display.shapes || scene.shapes->type(edgeLabel.value).kind == TypeKind::Unknown)
        return {};
    ValueType type = scene.shapes->type(edgeLabel.value);
    if (std::optional<Shape>& dims = getInnermostType(type).shape; dims && !getStaticDims(dims)) {
        const auto labels = ShapeLabels::get(scene.picture->groupTree->model());
        dims = scene.display.showsExampleSizes ? labels->evaluateShape(*dims) : labels->abbreviateShape(*dims);
    }
    const TextWidths& widths = scene.picture->options.rowWidths;
    const QString shape = type.kind == TypeKind::Tensor ? formatShape(type.shape) : formatType(type);
    const Value& value = scene.picture->groupTree->index().value(edgeLabel.value);
    if (const ElementType quantized = scene.picture->groupTree->flow().getQuantizedType(edgeLabel.value);
        quantized != 0)
        return widths.elideText(toQt(getElementTypeName(quantized)) + u' ' + shape, edgeLabel.rect.width());
    if (type.kind == TypeKind::Tensor && value.scope == mainScope && (value.isInput || value.isOutput)) {
        if (QString full = formatTypeName(type) + u' ' + shape; widths.measureWidth(full) <= edgeLabel.rect.width())
            return full;
    }
    const bool isTooNarrow =
        edgeLabel.rect.width() < minElidedLabelWidth && widths.measureWidth(shape) > edgeLabel.rect.width();
    return isTooNarrow ? QString() : widths.elideText(shape, edgeLabel.rect.width());
}

/// The layout reserves the width of one shape, so an "old → new" label is split into two lines. If those would overlap
/// the adjacent edge's label, only the new shape is returned.
QStringList splitLabelLines(QString label, const TextWidths& widths, double availableWidth)
{
    constexpr double maxOverflow = 24;
    QStringList lines = label.replace(" → ", "\n→ ").split(u'\n', Qt::SkipEmptyParts);
    if (lines.size() < 2 || std::ranges::all_of(lines, [&](const QString& line) {
            return widths.measureWidth(line) <= availableWidth + maxOverflow;
        }))
        return lines;
    const QString newShape = lines.back().sliced(2);
    return availableWidth < minElidedLabelWidth && widths.measureWidth(newShape) > availableWidth
               ? QStringList()
               : QStringList(widths.elideText(newShape, availableWidth));
}

void addEdgeLabels(QPainter& painter, TextBatch& batch, const Scene& scene, const Viewport& viewport)
{
    const GraphStyle& style = scene.style;
    painter.setRenderHint(QPainter::Antialiasing, false);
    std::multimap<double, QRectF> paintedRects; // by their top
    std::vector<int> ids = scene.picture->labelIndex.find(viewport.area);
    std::ranges::sort(ids);
    for (const int id : ids) {
        const EdgeLabelRect& edgeLabel = scene.picture->labels[id];
        const Highlights::ValueState state = scene.highlights.getValueState(edgeLabel.value);

        QColor color =
            isFaded(scene, edgeLabel.value) ? blendColors(style.canvas, style.mutedText, 0.55F) : style.mutedText;
        if (state.isSelected || state.touchesSelection || state.isEmphasised)
            color = state.isEmphasised ? style.getMarkColor(Mark::Changed) : style.accent;

        const QStringList lines =
            splitLabelLines(getEdgeLabel(scene, edgeLabel), batch.widths(TextBatch::Row), edgeLabel.rect.width());
        const double pitch = edgeLabel.rect.height() - 3;
        double top = edgeLabel.rect.top() - pitch * static_cast<double>(lines.size() - 1) / 2;
        // Edges that meet at a node, or that belong to different groups, can have their labels in the same spot.
        QRectF extent(edgeLabel.rect.left(), top + 2, 0, pitch * static_cast<double>(lines.size()));
        for (const QString& text : lines)
            extent.setWidth(std::max(extent.width(), batch.widths(TextBatch::Row).measureWidth(text)));
        if (std::any_of(paintedRects.lower_bound(top - 2 * pitch), paintedRects.upper_bound(extent.bottom()),
                        [&](const auto& painted) { return painted.second.intersects(extent); }))
            continue;
        paintedRects.emplace(extent.top(), extent);
        for (const QString& text : lines) {
            const double width = batch.widths(TextBatch::Row).measureWidth(text);
            const double indent = scene.display.horizontal ? (edgeLabel.rect.width() - width) / 2 : 0;
            const QRectF line(edgeLabel.rect.left() + indent, std::exchange(top, top + pitch), width,
                              edgeLabel.rect.height());
            // A translucent background keeps the label legible over other edges.
            const int frame = scene.picture->findBoxAt(line.center());
            const QColor background =
                frame == noId ? style.canvas : style.getFrameFill(scene.picture->boxes[frame].depth);
            painter.fillRect(viewport.map(line.adjusted(-1, 2, 1, 0)).toRect(), applyAlpha(background, 215));
            batch.add(text, TextBatch::Row, color, line);
        }
    }
}

QString getMarkSymbol(Mark mark)
{
    return std::array<QString, 5>{"", "~", "+", "−", "!"}[static_cast<int>(mark)];
}

} // namespace

QString getEdgeLabel(const Scene& scene, const EdgeLabelRect& edgeLabel)
{
    const QString label = scene.highlights.label(edgeLabel.value);
    return sanitizeText(label.isEmpty() ? formatShapeLabel(scene, edgeLabel) : label);
}

void paintTexts(QPainter& painter, const Scene& scene, const Viewport& viewport, std::span<const int> boxes)
{
    TextBatch batch(scene);
    for (const int id : boxes)
        addBoxTexts(batch, scene, scene.picture->boxes[id], viewport.zoom >= minRowZoom);
    if (viewport.zoom >= minRowZoom)
        addEdgeLabels(painter, batch, scene, viewport);
    batch.paint(painter, viewport);
}

void paintGroupLabels(QPainter& painter, const Scene& scene, const Viewport& viewport, std::span<const int> boxes)
{
    const GraphLayout& picture = *scene.picture;
    std::vector<const Box*> groups;
    for (const int id : boxes) {
        const Box& box = picture.boxes[id];
        if (box.group != noId && picture.groupTree->group(box.group).kind == Group::Kind::Module &&
            std::max(box.rect.width(), box.rect.height()) * viewport.zoom > minLabeledGroupSize)
            groups.push_back(&box);
    }
    std::ranges::stable_sort(groups, {}, &Box::depth);

    TextBatch batch(scene);
    std::vector<QRectF> occupiedRects;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(scene.style.rowBackground);
    painter.setPen(scene.style.frameBorder);
    for (const Box* box : std::views::take(groups, maxGroupLabels)) {
        const QRectF frame = viewport.map(box->rect);
        QRectF labelRect(frame.topLeft().toPoint(),
                         QSize(qCeil(batch.widths(TextBatch::Row).measureWidth(box->nodeLabel->title)) + 10, 16));
        // The label overlaps the corner of a large frame, and is positioned outside a smaller one.
        if (frame.width() < 2 * labelRect.width() || frame.height() < 3 * labelRect.height())
            labelRect.translate(scene.display.horizontal ? QPointF(0, -labelRect.height() - 3)
                                                         : QPointF(-labelRect.width() - 4, 0));
        if (std::ranges::any_of(occupiedRects, [&](const QRectF& other) { return other.intersects(labelRect); }))
            continue;
        occupiedRects.push_back(labelRect);
        painter.drawRoundedRect(labelRect.translated(0.5, 0.5), 3, 3);
        batch.add(box->nodeLabel->title, TextBatch::Row, scene.style.text, labelRect, 0.5);
    }
    batch.paint(painter, {});
}

void paintBadges(QPainter& painter, const Scene& scene, const Viewport& viewport, std::span<const int> boxes)
{
    TextBatch batch(scene);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    for (const int id : boxes) {
        const Box& box = scene.picture->boxes[id];
        const Highlights::BoxState boxState = scene.highlights.getBoxState(box);
        if (viewport.zoom < minTextZoom) { // draw a fixed-size dot, so that marks remain visible at low zoom
            if (boxState.mark != Mark::None)
                painter.fillRect(QRectF(viewport.map(box.rect.topRight()), QSizeF(5, 5)),
                                 scene.style.getMarkColor(boxState.mark));
            continue;
        }
        QPointF corner = box.rect.topRight() + QPointF(8, -badgeHeight + 9);
        const auto add = [&](const QString& text, const QColor& color) {
            const double width = std::max(badgeHeight, batch.widths(TextBatch::Row).measureWidth(text) + 8);
            const QRectF badgeRect(corner - QPointF(width, 0), QSizeF(width, badgeHeight));
            painter.setBrush(color);
            painter.drawRoundedRect(viewport.map(badgeRect), viewport.zoom * badgeHeight / 2,
                                    viewport.zoom * badgeHeight / 2);
            batch.add(text, TextBatch::Row, scene.style.canvas, badgeRect.translated(0, -0.5), 0.5);
            corner.rx() -= width + 2;
        };
        const bool isCollapsedGroup = box.group != noId && box.kind != Box::Kind::Frame;
        if (boxState.mark != Mark::None)
            add(getMarkSymbol(boxState.mark) + (isCollapsedGroup ? u' ' + QString::number(boxState.marked) : QString()),
                scene.style.getMarkColor(boxState.mark));
        if (isCollapsedGroup && boxState.matches > 0)
            add(QString::number(boxState.matches), scene.style.getMarkColor(Mark::Changed));
        if (const QString badge = box.node == noId ? QString() : scene.highlights.badge(box.node); !badge.isEmpty())
            add(sanitizeText(badge), scene.style.terminal.fill);
    }
    batch.paint(painter, viewport);
}

} // namespace lapidary
