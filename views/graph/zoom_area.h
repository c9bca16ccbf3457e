#pragma once

#include "views/common/widgets.h"
#include "views/graph/scene.h"

namespace lapidary {

struct Camera {
    QPointF center; ///< In scene coordinates.
    double zoom = 1;

    bool operator==(const Camera&) const = default;
};

/// A widget that pans and zooms large content by mouse wheel, touchpad and pinch gesture.
class ZoomArea : public QWidget {
    Q_OBJECT

public:
    using QWidget::QWidget;

    Camera camera() const { return m_camera; }
    /// Clamps the zoom to its range, and the center so that part of the content stays visible.
    void setCamera(Camera camera);
    Viewport getViewport() const;
    QPointF mapToScene(QPointF point) const { return getViewport().area.topLeft() + point / m_camera.zoom; }

    /// The content under `pivot`, in widget coordinates, stays fixed.
    void zoomBy(double factor, QPointF pivot);
    /// Pivots on the cursor if it is over the widget, otherwise on the widget's center.
    void zoomBy(double factor);
    void panBy(QPointF pixels) { setCamera({m_camera.center - pixels / m_camera.zoom, m_camera.zoom}); }
    /// Never zooms in beyond 100%.
    void fit(const QRectF& rect) { setCamera({rect.center(), computeFitZoom(rect.size())}); }
    void fitAll() { fit(m_content); }
    /// Scrolls by the minimum distance. If `rect` is larger than the widget, shows its top left part.
    void ensureVisible(const QRectF& rect);
    void setWheelZooms(bool zooms) { m_wheelZooms = zooms; }

signals:
    void cameraChanged(const lapidary::Camera& camera);

protected:
    void setContent(const QRectF& bounds, QPointF flow);
    double computeFitZoom(QSizeF size) const;

    bool event(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    Camera m_camera;
    QRectF m_content;
    QPointF m_flow{0, 1};
    bool m_wheelZooms = true;
};

} // namespace lapidary
