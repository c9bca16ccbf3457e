#pragma once

#include "model/io/image/image_writer.h"
#include "model/session/job.h"
#include "views/common/widgets.h"

#include <QImage>

namespace lapidary {

/// The visible region of an image, rendered on a background thread.
struct ImageFrame {
    PixelGrid grid;
    QImage image;
    QStringList labels; ///< Each pixel's values, if `withLabels` was true.

    static ImageFrame render(const Tensor& tensor, const TileLayout& tileLayout, const ColorMap& colorMap,
                             const PixelGrid& grid, bool withLabels, const Context& context);
};

/// Renders the entire image to fit `size`: downsampled if it is larger, upscaled by an integer factor if it is smaller.
QImage renderThumbnail(const Tensor& tensor, const TileLayout& tileLayout, const ColorMap& colorMap, QSize size,
                       const Context& context);

/// The pan and zoom state of an ImageView.
struct Viewpoint {
    QPointF centre;  ///< In image pixels.
    double zoom = 0; ///< Screen pixels per image pixel; 0 fits the image to the view.

    bool operator==(const Viewpoint&) const = default;
};

/// Displays a tensor of any size as an image. It reads only the visible elements, on a background thread.
class ImageView : public QWidget {
    Q_OBJECT

public:
    explicit ImageView(QWidget* parent = nullptr);

    void setTensor(Tensor tensor, const Slicing& slicing);
    /// Also brings the current element into view.
    void setSlicing(const Slicing& slicing);
    /// Nothing is drawn without a colour map.
    void setColorMap(std::optional<ColorMap> colorMap);
    /// Sets the elements to circle while they are too small to see at the current zoom.
    void setMarks(std::vector<std::int64_t> indices);
    void setViewpoint(Viewpoint viewpoint);
    void zoomBy(double factor) { zoomAround(QRectF(rect()).center(), factor); }

    const TileLayout& tileLayout() const { return m_tileLayout; }
    const Slicing& slicing() const { return m_slicing; }
    double zoom() const { return m_viewpoint.zoom > 0 ? m_viewpoint.zoom : computeFitZoom(); }
    bool isRendering() const { return m_renderJob.isRunning() || (m_isStale && isVisible()); }
    /// Returns the centre of `pixel` in widget coordinates.
    QPointF getPixelCentre(Pixel pixel) const;

signals:
    void elementSelected(std::int64_t index);
    /// `index` is negative when the pointer is not over an element.
    void elementHovered(std::int64_t index);
    void viewpointChanged(lapidary::Viewpoint viewpoint);
    void failed(const QString& message);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* /*event*/) override { emit elementHovered(TileLayout::gap); }
    void keyPressEvent(QKeyEvent* event) override;

private:
    QSizeF getImageSize() const;
    double computeFitZoom() const;
    QTransform getScreenTransform() const;
    std::int64_t getElementAtPoint(QPointF point) const;
    std::optional<Pixel> findCurrentPixel() const;
    void zoomAround(QPointF point, double factor);
    void invalidate();
    void renderFrame();
    void paintLabels(QPainter& painter) const;
    void paintMarks(QPainter& painter) const;

    Tensor m_tensor;
    Slicing m_slicing;
    TileLayout m_tileLayout;
    std::optional<ColorMap> m_colorMap;
    std::vector<std::int64_t> m_marks;
    Viewpoint m_viewpoint;
    ImageFrame m_frame;
    bool m_isStale = false;
    QPointF m_pressPosition;
    QPointF m_centreAtPress;
    Job m_renderJob;
};

/// Shows the mapping from values to colours.
class Legend : public QWidget {
    Q_OBJECT

public:
    explicit Legend(QWidget* parent = nullptr);

    void setColorMap(const ColorMap& colorMap, const Statistics& statistics);
    QSize sizeHint() const override { return {0, fontMetrics().height() + 14}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    ColorMap m_colorMap;
    QString m_low;
    QString m_high;
    QList<std::pair<Argb, QString>> m_nonFiniteEntries;
};

} // namespace lapidary
