#include "views/graph/graph_view.h"
#include "model/base/parallel.h"
#include "model/layout/shape_labels.h"

#include <QToolTip>

namespace lapidary {
namespace {

/// The initial view fits the entire model if that needs at least this zoom; otherwise it shows the start of the graph.
constexpr double minInitialZoom = 0.7;

/// Groups that exist only in `after` get their initial expansion state, as in a newly opened model.
Expansion migrateExpansion(Expansion expansion, const GroupTree& before, const GroupTree& after)
{
    for (const QString& path : computeInitialExpansion(after)) {
        if (before.find(path) == noId)
            expansion.insert(path);
    }
    return expansion;
}

} // namespace

struct GraphView::LayoutResult {
    std::shared_ptr<Layouter> layouter;
    Expansion expansion;
    GraphLayoutPtr picture;
};

GraphView::GraphView(QWidget* parent) : ZoomArea(parent)
{
    m_scene.style = GraphStyle(isDark(palette()));
    setAccessibleName(tr("Graph"));
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setMinimumSize(160, 120);
    grabGesture(Qt::PinchGesture);
}

void GraphView::setModel(const Model& model, ShapesPtr shapes)
{
    if (m_model == model) {
        setShapes(std::move(shapes));
        return;
    }
    m_model = model;
    m_shapes = std::move(shapes);
    m_highlightRequest = {};
    m_pendingLocation.reset();
    m_pickedBox = noId;
    layOut();
    emit structureChanged();
}

void GraphView::setShapes(ShapesPtr shapes)
{
    m_shapes = std::move(shapes);
    refreshHighlights();
}

void GraphView::setOverlay(Overlay overlay)
{
    m_highlightRequest.overlay = std::move(overlay);
    refreshHighlights();
}

void GraphView::setSelection(Item current, std::vector<NodeId> nodes)
{
    m_highlightRequest.current = current;
    m_highlightRequest.selected = std::move(nodes);
    m_highlightRequest.traced.clear();
    m_pickedBox = noId;
    refreshHighlights();
}

void GraphView::setMatches(std::vector<Match> matches)
{
    m_highlightRequest.matches = std::move(matches);
    refreshHighlights();
}

void GraphView::setTrace(std::vector<NodeId> nodes)
{
    m_highlightRequest.traced = std::move(nodes);
    refreshHighlights();
}

void GraphView::refreshHighlights()
{
    if (!isCurrent())
        return;
    m_scene.shapes = m_shapes;
    m_scene.highlights = {*m_scene.picture->groupTree, m_highlightRequest,
                          m_showsDiagnostics ? m_shapes.get() : nullptr};
    update();
    emit sceneChanged();
}

void GraphView::setDisplay(const DisplayOptions& display)
{
    if (std::exchange(m_display, display) != display)
        layOut();
}

void GraphView::setExpansion(const Expansion& expansion)
{
    if (m_expansion == expansion)
        return;
    m_expansion = expansion;
    layOut();
    emit expansionChanged(expansion);
}

void GraphView::setExpanded(GroupId group, bool expanded)
{
    if (!isCurrent() || !groupTree()->group(group).isCollapsible())
        return;
    const QString& path = groupTree()->group(group).path;
    Expansion changed = expansion();
    if (changed.contains(path) == expanded)
        return;
    if (expanded)
        changed.insert(path);
    else
        changed.remove(path);
    if (const int box = m_scene.picture->findGroupBox(group, camera().center); box != noId) {
        const QRectF& rect = m_scene.picture->boxes[box].rect;
        m_toggleAnchor =
            m_display.horizontal ? QPointF(rect.left(), rect.center().y()) : QPointF(rect.center().x(), rect.top());
        if (!expanded)
            m_pendingLocation = GraphLocation{{}, path};
    }
    setExpansion(changed);
}

void GraphView::layOut()
{
    if (!m_model)
        return;
    m_job.start(
        [model = *m_model, layouter = m_layouter, expansion = m_expansion,
         options = m_scene.style.makeLayoutOptions(m_display)](const Context& context) mutable {
            GroupTreePtr groupTree = layouter ? layouter->groupTree() : nullptr;
            if (!groupTree || groupTree->model() != model ||
                layouter->options().foldsQuantization != options.foldsQuantization) {
                const GroupTreePtr before =
                    std::exchange(groupTree, makeLargeShared<GroupTree>(model, context, options.foldsQuantization));
                if (before && expansion)
                    expansion = migrateExpansion(*expansion, *before, *groupTree);
            }
            if (!layouter || layouter->groupTree() != groupTree || layouter->options() != options)
                layouter = makeLargeShared<Layouter>(groupTree, options);
            ShapeLabels::get(model); // so that painting finds it cached
            if (!expansion)
                expansion = computeInitialExpansion(*groupTree);
            return LayoutResult{layouter, *expansion, layouter->layOut(*expansion, context)};
        },
        [this](Result<LayoutResult> result) {
            m_errorMessage = result ? QString() : result.error().message;
            if (result)
                applyLayout(*std::move(result));
            update();
        });
}

void GraphView::applyLayout(LayoutResult result)
{
    m_layouter = std::move(result.layouter);
    const bool isNewExpansion = std::exchange(m_expansion, result.expansion) != result.expansion;
    const GraphLayoutPtr before = std::exchange(m_scene.picture, std::move(result.picture));
    m_scene.display = m_display;
    m_pickedBox = noId;
    setContent(m_scene.picture->bounds, m_scene.picture->flow());
    refreshHighlights();
    if (before && !m_isInitialViewPending)
        restoreScrollPosition(*before);
    else
        showInitialView();
    if (!before || before->groupTree != m_scene.picture->groupTree)
        emit structureChanged();
    if (isNewExpansion)
        emit expansionChanged(result.expansion);
    if (m_pendingLocation)
        revealPendingLocation();
}

void GraphView::restoreScrollPosition(const GraphLayout& before)
{
    const std::optional<QPointF> toggled = std::exchange(m_toggleAnchor, std::nullopt);
    const std::optional<QPointF> moved = computeDisplacement(before, *m_scene.picture, getViewport().area,
                                                             toggled.value_or(camera().center), toggled.has_value());
    if (moved)
        setCamera({camera().center + *moved, camera().zoom});
    // Collapsing groups can leave the view zoomed far out on a small layout.
    const bool hasShrunk = camera().zoom < std::min(minTextZoom, computeFitZoom(m_scene.picture->bounds.size()));
    if (!moved || hasShrunk)
        showInitialView();
}

void GraphView::showInitialView()
{
    m_isInitialViewPending = !isVisible();
    const GraphLayout& picture = *m_scene.picture;
    if (computeFitZoom(picture.bounds.size()) >= minInitialZoom) {
        fitAll();
        return;
    }
    // Only the first screen along the layout direction determines the zoom, even if the graph is wider downstream.
    const QSizeF screen = QSizeF(size()) / minInitialZoom;
    const QRectF leadingRect({0, 0}, m_display.horizontal ? QSizeF(screen.width(), picture.bounds.height())
                                                          : QSizeF(picture.bounds.width(), screen.height()));
    QRectF start;
    QRectF first;
    for (const int id : picture.boxIndex.find(leadingRect)) {
        const Box& box = picture.boxes[id];
        if (box.kind != Box::Kind::Frame)
            start |= box.rect;
        if (first.isNull() || QPointF::dotProduct(box.rect.topLeft() - first.topLeft(), picture.flow()) < 0)
            first = box.rect;
    }
    const double fitZoom = computeFitZoom(m_display.horizontal ? QSizeF(1, start.height()) : QSizeF(start.width(), 1));
    const double zoom = std::max(minInitialZoom, fitZoom);
    const QPointF middle = fitZoom < minInitialZoom ? first.center() : start.center();
    const QSizeF halfExtent = (QSizeF(size()) / 2 - QSizeF(12, 12)) / zoom;
    setCamera(
        {m_display.horizontal ? QPointF(halfExtent.width(), middle.y()) : QPointF(middle.x(), halfExtent.height()),
         zoom});
}

void GraphView::reveal(const GraphLocation& location)
{
    m_pendingLocation = location;
    if (isCurrent() && !m_job.isRunning())
        revealPendingLocation();
}

void GraphView::revealPendingLocation()
{
    setExpansion(expandToGroup(*groupTree(), expansion(), m_pendingLocation->findContainer(*groupTree())));
    if (m_job.isRunning() || m_isInitialViewPending)
        return;
    const int box = std::exchange(m_pendingLocation, std::nullopt)->findBox(*m_scene.picture, camera().center);
    if (box == noId)
        return;
    const Box& target = m_scene.picture->boxes[box];
    if (camera().zoom < minInitialZoom && target.group == noId)
        setCamera({target.rect.center(), 1});
    ensureVisible(target.rect);
}

void GraphView::scrollToMatch()
{
    if (!isCurrent() || m_highlightRequest.matches.empty())
        return;
    const GraphLayout& picture = *m_scene.picture;
    const auto isMatch = [&](int id) { return m_scene.highlights.getBoxState(picture.boxes[id]).matches > 0; };
    if (std::ranges::any_of(picture.boxIndex.find(getViewport().area), isMatch))
        return;
    const Match& first = m_highlightRequest.matches.front();
    if (const int box = GraphLocation{{first.node, first.value}}.findBox(picture); box != noId)
        ensureVisible(picture.boxes[box].rect);
}

GraphLocation GraphView::getSelectedLocation() const
{
    const GroupId group = isCurrent() ? m_scene.highlights.selectedGroup() : noId;
    return group == noId ? GraphLocation{m_highlightRequest.current}
                         : GraphLocation{{}, groupTree()->group(group).path};
}

void GraphView::fitSelection()
{
    if (!isCurrent())
        return;
    if (const int box = findSelectedBox(); box != noId)
        fit(m_scene.picture->boxes[box].rect);
    else if (!m_highlightRequest.selected.empty())
        fit(m_scene.picture->extractSubset(m_highlightRequest.selected).bounds);
}

bool GraphView::event(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange) {
        m_scene.style = GraphStyle(isDark(palette()));
        emit sceneChanged();
    } else if (event->type() == QEvent::Show && m_isInitialViewPending) {
        showInitialView();
        if (m_pendingLocation && isCurrent())
            revealPendingLocation();
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), getToolTip(help->pos()), this,
                           {help->pos() - QPoint(6, 6), QSize(12, 12)});
        return true;
    }
    return ZoomArea::event(event);
}

void GraphView::paintEvent(QPaintEvent* event)
{
    QPainter painter(this);
    if (!m_scene.picture || m_scene.picture->boxes.empty() || !m_errorMessage.isEmpty()) {
        painter.fillRect(event->rect(), m_scene.style.canvas);
        painter.setPen(m_scene.style.mutedText);
        const QString emptyText = m_scene.picture ? tr("This model's graph is empty.") : QString();
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         m_errorMessage.isEmpty() ? emptyText : m_errorMessage);
        return;
    }
    paintScene(painter, m_scene, getViewport());
    if (m_drag == Drag::RubberBand) {
        painter.setPen(m_scene.style.accent);
        painter.setBrush(applyAlpha(m_scene.style.accent, 30));
        painter.drawRect(QRectF(*m_pressPosition, m_dragPosition).normalized());
    }
}

} // namespace lapidary
