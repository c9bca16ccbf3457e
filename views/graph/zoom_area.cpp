#include "views/graph/zoom_area.h"

#include <QGestureEvent>

namespace lapidary {
namespace {

constexpr double maxZoom = 4;
constexpr double viewMargin = 24;
constexpr double zoomPerNotch = 1.2;
constexpr double pixelsPerNotch = 120;

} // namespace

void ZoomArea::setContent(const QRectF& bounds, QPointF flow)
{
    m_content = bounds;
    m_flow = flow;
}

double ZoomArea::computeFitZoom(QSizeF size) const
{
    return std::min({1.0, std::max(1.0, width() - (2 * viewMargin)) / std::max(1.0, size.width()),
                     std::max(1.0, height() - (2 * viewMargin)) / std::max(1.0, size.height())});
}

void ZoomArea::setCamera(Camera camera)
{
    camera.zoom = std::clamp(camera.zoom, std::min(0.2, computeFitZoom(m_content.size())), maxZoom);
    const QSizeF overscroll = QSizeF(size()) * 0.45 / camera.zoom;
    if (!m_content.isEmpty()) {
        const QRectF allowed =
            m_content.adjusted(-overscroll.width(), -overscroll.height(), overscroll.width(), overscroll.height());
        camera.center = {std::clamp(camera.center.x(), allowed.left(), allowed.right()),
                         std::clamp(camera.center.y(), allowed.top(), allowed.bottom())};
    }
    if (camera == m_camera)
        return;
    m_camera = camera;
    update();
    emit cameraChanged(m_camera);
}

Viewport ZoomArea::getViewport() const
{
    // Round to integer pixels to avoid subpixel flicker while panning.
    const QPointF corner = m_camera.center * m_camera.zoom - QPointF(width(), height()) / 2;
    return {{QPointF(std::round(corner.x()), std::round(corner.y())) / m_camera.zoom, QSizeF(size()) / m_camera.zoom},
            m_camera.zoom};
}

void ZoomArea::zoomBy(double factor, QPointF pivot)
{
    const double zoom = std::clamp(m_camera.zoom * factor, std::min(0.2, computeFitZoom(m_content.size())), maxZoom);
    const QPointF offset = pivot - QRectF(rect()).center();
    setCamera({m_camera.center + offset / m_camera.zoom - offset / zoom, zoom});
}

void ZoomArea::zoomBy(double factor)
{
    zoomBy(factor, underMouse() ? QPointF(mapFromGlobal(QCursor::pos())) : QRectF(rect()).center());
}

void ZoomArea::ensureVisible(const QRectF& rect)
{
    const QRectF target = getViewport().map(rect);
    const bool isFar = !target.intersects(QRectF(this->rect()).adjusted(-200, -200, 200, 200));
    const auto shift = [&](double from, double to, double viewLength) {
        const double margin = 2 * viewMargin;
        if (to - from > viewLength - (2 * margin))
            return from >= 0 && from < viewLength / 2 ? 0 : viewMargin - from;
        if (isFar && (from < 0 || to > viewLength))
            return (viewLength - from - to) / 2;
        return from < 0 ? margin - from : to > viewLength ? viewLength - margin - to : 0;
    };
    panBy({shift(target.left(), target.right(), width()), shift(target.top(), target.bottom(), height())});
}

bool ZoomArea::event(QEvent* event)
{
    if (event->type() == QEvent::NativeGesture) {
        const auto* gesture = static_cast<QNativeGestureEvent*>(event);
        if (gesture->gestureType() == Qt::ZoomNativeGesture) {
            zoomBy(1 + gesture->value(), gesture->position());
            return true;
        }
    } else if (event->type() == QEvent::Gesture) {
        if (const auto* pinch =
                qobject_cast<QPinchGesture*>(static_cast<QGestureEvent*>(event)->gesture(Qt::PinchGesture))) {
            zoomBy(pinch->scaleFactor(), mapFromGlobal(pinch->centerPoint()));
            return true;
        }
    }
    return QWidget::event(event);
}

void ZoomArea::wheelEvent(QWheelEvent* event)
{
    const QPointF notches = QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
    const bool isTouchpad = event->deviceType() == QInputDevice::DeviceType::TouchPad && !event->pixelDelta().isNull();
    const bool shift = event->modifiers().testFlag(Qt::ShiftModifier);
    if (event->modifiers().testFlag(Qt::ControlModifier) || (m_wheelZooms && !isTouchpad && !shift && notches.x() == 0))
        zoomBy(std::pow(zoomPerNotch, notches.y()), event->position());
    else if (isTouchpad)
        panBy(event->pixelDelta());
    else if (shift)
        panBy((m_wheelZooms ? m_flow : m_flow.transposed()) * (notches.x() + notches.y()) * pixelsPerNotch);
    else
        panBy((m_flow * notches.y() + QPointF(notches.x(), 0)) * pixelsPerNotch);
}

void ZoomArea::resizeEvent(QResizeEvent* event)
{
    // Keep the upstream side of the view fixed when a panel opens below or beside the graph.
    if (event->oldSize().isValid()) {
        const QSize growth = event->size() - event->oldSize();
        panBy(-QPointF(growth.width() * m_flow.x(), growth.height() * m_flow.y()) / 2);
    }
}

} // namespace lapidary
