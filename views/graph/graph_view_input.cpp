// GraphView's mouse and keyboard handling.

#include "model/ir/constant.h"
#include "model/layout/shape_labels.h"
#include "views/graph/graph_view.h"

namespace lapidary {
namespace {

constexpr double edgeHitTolerance = 5;
constexpr double panStep = 80;

std::vector<NodeId> getBoxNodes(const GroupTree& groupTree, const Box& box)
{
    if (box.node != noId)
        return {box.node};
    return box.group == noId ? std::vector<NodeId>() : groupTree.listGroupNodes(box.group);
}

} // namespace

struct GraphView::Hit {
    int box = noId;
    ValueId value = noId; ///< The value of the edge or row that was hit.
    bool isOnToggle = false;
};

GraphView::Hit GraphView::hitTest(QPointF position) const
{
    if (!isCurrent())
        return {};
    const GraphLayout& picture = *m_scene.picture;
    const QPointF point = mapToScene(position);
    const bool isTextVisible = camera().zoom >= minTextZoom;
    const int id = picture.findBoxAt(point);
    if (id != noId) {
        const Box& box = picture.boxes[id];
        const bool isOnTitle = box.titleRect().contains(point);
        if (isTextVisible && isOnTitle && box.group != noId &&
            point.x() < box.rect.left() + NodeLabel::padding + NodeLabel::toggleWidth)
            return {id, noId, true};
        for (const auto& [row, content] : std::views::enumerate(box.nodeLabel->rows)) {
            if (isTextVisible && content.value != noId && box.rowRect(static_cast<int>(row)).contains(point))
                return {id, content.value};
        }
        if (box.kind != Box::Kind::Frame)
            return {id};
    }
    const ValueId value = isTextVisible ? picture.findValueAt(point, edgeHitTolerance / camera().zoom) : noId;
    if (value != noId || id == noId)
        return {noId, value};
    // The interior of a frame counts as background, unless its title is too small to click at this zoom.
    return {!isTextVisible || picture.boxes[id].titleRect().contains(point) ? id : noId};
}

void GraphView::pick(const Hit& hit)
{
    if (hit.value != noId || hit.box == noId)
        emit itemPicked(Item::fromValue(hit.value));
    else
        pickBox(hit.box);
}

void GraphView::pickBox(int id)
{
    const GraphLayoutPtr picture = m_scene.picture;
    const Box& box = picture->boxes[id];
    if (box.node == noId && box.value == noId)
        emit nodesPicked(getBoxNodes(*picture->groupTree, box));
    else
        emit itemPicked({box.node, box.value});
    m_pickedBox = id;
    if (const QRectF target = box.kind == Box::Kind::Frame ? box.titleRect() : box.rect; !m_pressPosition)
        ensureVisible(target);
}

void GraphView::toggleNodeSelection(const std::vector<NodeId>& nodes)
{
    std::vector<NodeId> selected = m_highlightRequest.selected;
    std::ranges::sort(selected);
    std::vector<NodeId> result;
    if (std::ranges::includes(selected, nodes))
        std::ranges::set_difference(selected, nodes, std::back_inserter(result));
    else
        std::ranges::set_union(selected, nodes, std::back_inserter(result));
    emit nodesPicked(result);
}

void GraphView::pickInRect(const QRectF& area, bool extendsSelection)
{
    const GroupTree& model = *m_scene.picture->groupTree;
    std::vector<bool> isNodeSelected(model.index().nodes().size());
    std::vector<bool> isGroupSelected(model.groups().size());
    for (const int id : m_scene.picture->boxIndex.find(area)) {
        const Box& box = m_scene.picture->boxes[id];
        if (box.kind == Box::Kind::Frame && !area.contains(box.rect))
            continue;
        if (box.node != noId)
            isNodeSelected[box.node] = true;
        else if (box.group != noId)
            isGroupSelected[box.group] = true;
    }
    for (const auto& [id, group] : std::views::enumerate(model.groups()))
        isGroupSelected[id] = isGroupSelected[id] || (group.parent != noId && isGroupSelected[group.parent]);
    for (const NodeId node : extendsSelection ? m_highlightRequest.selected : std::vector<NodeId>())
        isNodeSelected[node] = true;
    std::vector<NodeId> nodes;
    for (NodeId node = 0; node < std::ssize(isNodeSelected); ++node) {
        if (isNodeSelected[node] || isGroupSelected[model.getNodeGroup(node)])
            nodes.push_back(node);
    }
    emit nodesPicked(nodes);
}

int GraphView::findSelectedBox() const
{
    return m_pickedBox == noId ? getSelectedLocation().findBox(*m_scene.picture, camera().center) : m_pickedBox;
}

void GraphView::step(Direction direction)
{
    if (!isCurrent() || m_scene.picture->boxes.empty())
        return;
    const GraphLayout& picture = *m_scene.picture;
    const int from = findSelectedBox();
    if (from == noId) { // with nothing selected, start at the first box in view
        const std::vector<int> visible = picture.boxIndex.find(getViewport().area);
        pickBox(visible.empty() ? 0 : std::ranges::min(visible, {}, [&](int id) {
            const Box& box = picture.boxes[id];
            return std::pair(box.kind == Box::Kind::Frame, QPointF::dotProduct(box.rect.topLeft(), picture.flow()));
        }));
        return;
    }
    const Box& box = picture.boxes[from];
    const ValueId edge = m_pickedBox == noId ? m_highlightRequest.current.value : noId;
    if (edge != noId && picture.groupTree->flow().isFolded(edge)) {
        pickBox(from);
        return;
    }
    const auto values = edge == noId ? getBoxValues(picture, box, direction) : std::span(&edge, 1);
    if (const std::vector<int> next = findConnectedBoxes(picture, values, direction, box.rect.center()); !next.empty())
        pickBox(next.front());
}

void GraphView::stepLaterally(int side)
{
    const int from = findSelectedBox();
    if (from == noId)
        step(Direction::Downstream);
    else if (const int next = findAdjacentBox(*m_scene.picture, from, side); next != noId)
        pickBox(next);
}

void GraphView::toggleSelected()
{
    int id = isCurrent() ? findSelectedBox() : noId;
    const auto canToggle = [&](const Box& box) {
        return box.group != noId && groupTree()->group(box.group).isCollapsible();
    };
    while (id != noId && !canToggle(m_scene.picture->boxes[id]))
        id = m_scene.picture->boxes[id].parent;
    if (id == noId)
        return;
    const Box box = m_scene.picture->boxes[id];
    pickBox(id);
    setExpanded(box.group, box.kind != Box::Kind::Frame);
}

QString GraphView::getToolTip(QPointF position) const
{
    const Hit hit = hitTest(position);
    const Box* box = hit.box == noId ? nullptr : &m_scene.picture->boxes[hit.box];
    const ValueId value = box && hit.value == noId ? box->value : hit.value;
    QStringList lines;
    if (value != noId) {
        lines << toQt(m_model->index().value(value).name) << (m_shapes ? formatType(m_shapes->type(value)) : QString());
        if (m_shapes)
            lines << ShapeLabels::get(*m_model)->listAliases(
                getInnermostShape(m_shapes->type(value)).value_or(Shape()));
    } else if (box && box->node != noId) {
        const onnx::NodeProto& node = *m_model->index().node(box->node).proto;
        lines << toQt(node.op_type()) << toQt(node.name());
        for (const Diagnostic& diagnostic : m_shapes ? m_shapes->diagnostics : std::vector<Diagnostic>()) {
            if (diagnostic.node == box->node)
                lines << diagnostic.message;
        }
    } else if (box) {
        lines << groupTree()->group(box->group).path.mid(1)
              << (box->kind == Box::Kind::Collapsed ? tr("Double-click to expand") : QString());
    }
    lines.removeAll(QString());
    return makePlainToolTip(lines.join(u'\n'));
}

void GraphView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton && event->button() != Qt::MiddleButton) {
        event->ignore();
        return;
    }
    m_pressPosition = m_dragPosition = event->position();
    m_drag = Drag::None;
}

void GraphView::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_pressPosition) {
        const Hit hit = hitTest(event->position());
        setCursor(hit.isOnToggle || hit.value != noId ? Qt::PointingHandCursor : Qt::ArrowCursor);
        return;
    }
    if (m_drag == Drag::None &&
        (event->position() - *m_pressPosition).manhattanLength() >= QApplication::startDragDistance() / 2.0)
        m_drag =
            event->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier) ? Drag::RubberBand : Drag::Pan;
    if (m_drag == Drag::None)
        return;
    const QPointF moved = event->position() - std::exchange(m_dragPosition, event->position());
    if (m_drag == Drag::Pan) {
        setCursor(Qt::ClosedHandCursor);
        panBy(moved);
    }
    update();
}

void GraphView::mouseReleaseEvent(QMouseEvent* event)
{
    if (m_pressPosition && isCurrent()) {
        const bool extendsSelection = event->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
        const Hit hit = hitTest(event->position());
        const Box* box = hit.box == noId ? nullptr : &m_scene.picture->boxes[hit.box];
        const bool isClick = m_drag == Drag::None && event->button() == Qt::LeftButton;
        if (m_drag == Drag::RubberBand) {
            pickInRect(QRectF(mapToScene(*m_pressPosition), mapToScene(event->position())).normalized(),
                       event->modifiers().testFlag(Qt::ControlModifier));
        } else if (isClick && box && hit.isOnToggle) {
            setExpanded(box->group, box->kind != Box::Kind::Frame);
        } else if (isClick && box && extendsSelection) {
            toggleNodeSelection(getBoxNodes(*groupTree(), *box));
        } else if (isClick && !extendsSelection) {
            pick(hit);
        }
    }
    m_pressPosition.reset();
    m_drag = Drag::None;
    unsetCursor();
    update();
}

void GraphView::mouseDoubleClickEvent(QMouseEvent* event)
{
    const Hit hit = hitTest(event->position());
    if (event->button() != Qt::LeftButton || hit.isOnToggle || (hit.box == noId && hit.value == noId))
        return;
    const GraphLayout& picture = *m_scene.picture;
    if (hit.box == noId) { // double-clicking an edge selects its farther endpoint
        const QPointF point = mapToScene(event->position());
        std::vector<int> ends = findConnectedBoxes(picture, {&hit.value, 1}, Direction::Downstream, point);
        ends.resize(std::min<size_t>(ends.size(), 1));
        ends.append_range(findConnectedBoxes(picture, {&hit.value, 1}, Direction::Upstream, point));
        const auto distance = [&](int id) { return (picture.boxes[id].rect.center() - point).manhattanLength(); };
        if (!ends.empty())
            pickBox(std::ranges::max(ends, {}, distance));
        return;
    }
    const Box& box = picture.boxes[hit.box];
    const ValueId value = hit.value == noId ? box.value : hit.value;
    if (value != noId && findConstant(m_model->index(), value))
        emit tensorRequested(value);
    else if (box.group != noId)
        setExpanded(box.group, box.kind != Box::Kind::Frame);
}

void GraphView::keyPressEvent(QKeyEvent* event)
{
    if (!isCurrent() || m_scene.picture->boxes.empty() ||
        event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) {
        ZoomArea::keyPressEvent(event);
        return;
    }
    const QPointF flow = m_scene.picture->flow();
    const QPointF page(flow.x() * width() * 0.9, flow.y() * height() * 0.9);
    const auto handleArrowKey = [&](QPointF keyDirection) {
        const double along = QPointF::dotProduct(keyDirection, flow);
        if (event->modifiers().testFlag(Qt::ShiftModifier))
            panBy(-keyDirection * panStep);
        else if (along == 0)
            stepLaterally(static_cast<int>(keyDirection.x() + keyDirection.y()));
        else
            step(along < 0 ? Direction::Upstream : Direction::Downstream);
    };
    switch (event->key()) {
    case Qt::Key_Up:
    case Qt::Key_Down:
        handleArrowKey({0, event->key() == Qt::Key_Up ? -1.0 : 1.0});
        break;
    case Qt::Key_Left:
    case Qt::Key_Right:
        handleArrowKey({event->key() == Qt::Key_Left ? -1.0 : 1.0, 0});
        break;
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
        panBy(event->key() == Qt::Key_PageUp ? page : -page);
        break;
    case Qt::Key_Home:
        showInitialView();
        break;
    case Qt::Key_End:
        ensureVisible(std::ranges::max(m_scene.picture->boxes, {}, [&](const Box& box) {
                          return QPointF::dotProduct(box.rect.topLeft(), flow);
                      }).rect);
        break;
    case Qt::Key_Escape:
        emit itemPicked({});
        break;
    default:
        ZoomArea::keyPressEvent(event);
    }
}

void GraphView::contextMenuEvent(QContextMenuEvent* event)
{
    if (!isCurrent())
        return;
    if (event->reason() == QContextMenuEvent::Mouse) {
        const Hit hit = hitTest(event->pos());
        const bool isInSelection = hit.box != noId && m_highlightRequest.selected.size() > 1 &&
                                   m_scene.highlights.getBoxState(m_scene.picture->boxes[hit.box]).selected > 0;
        if (!isInSelection)
            pick(hit);
    }
    emit menuRequested(event->globalPos());
}

} // namespace lapidary
