#include "views/tensor/image/image_view.h"

namespace lapidary {
namespace {

constexpr double maxZoom = 160;
constexpr double minLabelZoom = 52;
constexpr double minCursorHalfSize = 5;

QPointF getPixelCorner(Pixel pixel)
{
    return {static_cast<double>(pixel.x), static_cast<double>(pixel.y)};
}

Pixel getPixelAt(QPointF point)
{
    return {static_cast<std::int64_t>(std::floor(point.x())), static_cast<std::int64_t>(std::floor(point.y()))};
}

} // namespace

Legend::Legend(QWidget* parent) : QWidget(parent)
{
    setAccessibleName(tr("Legend"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void Legend::setColorMap(const ColorMap& colorMap, const Statistics& statistics)
{
    m_colorMap = colorMap;
    m_low = (statistics.minimum < colorMap.range.low ? "≤ " : "") + formatMeasure(colorMap.range.low, 3);
    m_high = (statistics.maximum > colorMap.range.high ? "≥ " : "") + formatMeasure(colorMap.range.high, 3);
    m_nonFiniteEntries.clear();
    if (statistics.nans > 0)
        m_nonFiniteEntries.emplace_back(ColorMap::nanColour, tr("NaN"));
    if (statistics.infinities > 0)
        m_nonFiniteEntries.emplace_back(ColorMap::infinityColour, tr("±∞"));
    setAccessibleDescription(tr("From %1 to %2").arg(m_low, m_high));
    update();
}

void Legend::paintEvent(QPaintEvent* /*event*/)
{
    constexpr int spacing = 8;
    constexpr int thickness = 12;
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    const auto getTextWidth = [&](const QString& text) { return fontMetrics().horizontalAdvance(text) + spacing; };
    int reservedWidth = getTextWidth(m_low) + getTextWidth(m_high);
    for (const auto& special : std::as_const(m_nonFiniteEntries))
        reservedWidth += thickness + (2 * spacing) + getTextWidth(special.second);
    const int length = std::clamp(width() - reservedWidth - (2 * spacing), 24, 240);

    int x = std::max((width() - reservedWidth - length) / 2, spacing);
    const auto drawText = [&](const QString& text) {
        painter.setPen(palette().color(QPalette::Text));
        painter.drawText(QRect(x, 0, getTextWidth(text), height()), Qt::AlignVCenter, text);
        x += getTextWidth(text);
    };
    const auto drawBar = [&](int barLength, const auto& colourAt) {
        const QRect bar(x, (height() - thickness) / 2, barLength, thickness);
        painter.fillRect(bar.adjusted(-1, -1, 1, 1), getToneColor(Tone::Line, palette()));
        for (int step = 0; step < barLength; ++step)
            painter.fillRect(x + step, bar.y(), 1, thickness, QColor(colourAt(step / (barLength - 1.0))));
        x += barLength + spacing;
    };
    drawText(m_low);
    drawBar(length, [&](double at) {
        return m_colorMap.computeColor(std::lerp(m_colorMap.range.low, m_colorMap.range.high, at));
    });
    drawText(m_high);
    for (const auto& special : std::as_const(m_nonFiniteEntries)) {
        x += spacing;
        drawBar(thickness, [&](double) { return special.first; });
        drawText(special.second);
    }
}

ImageFrame ImageFrame::render(const Tensor& tensor, const TileLayout& tileLayout, const ColorMap& colorMap,
                              const PixelGrid& grid, bool withLabels, const Context& context)
{
    ImageFrame frame{grid, QImage(static_cast<int>(grid.columns), static_cast<int>(grid.rows), QImage::Format_ARGB32)};
    constexpr std::int64_t bandPixels = 1 << 16; // bounds memory use, even on a large screen
    const std::int64_t bandRows = std::max<std::int64_t>(bandPixels / std::max<std::int64_t>(grid.columns, 1), 1);
    for (std::int64_t row = 0; row < frame.image.height(); row += bandRows) {
        PixelGrid band = grid;
        band.first.y += static_cast<std::int64_t>(static_cast<double>(row) * grid.step);
        band.rows = std::min(bandRows, grid.rows - row);
        const Samples samples = samplePixels(tensor, tileLayout, band, context);
        const std::vector<Argb> colors = samples.mapToColors(colorMap);
        std::memcpy(frame.image.scanLine(static_cast<int>(row)), colors.data(), colors.size() * sizeof(Argb));
        for (size_t pixel = 0; withLabels && pixel < colors.size(); ++pixel) {
            const QStringList lines =
                mapToStrings(std::span(samples.values).subspan(pixel * samples.channels, samples.channels),
                             [&](double value) { return formatMeasure(value, 3); });
            frame.labels << (samples.isGap[pixel] ? QString() : lines.join(u'\n'));
        }
    }
    return frame;
}

QImage renderThumbnail(const Tensor& tensor, const TileLayout& tileLayout, const ColorMap& colorMap, QSize size,
                       const Context& context)
{
    const QSizeF fullSize(static_cast<double>(tileLayout.width()), static_cast<double>(tileLayout.height()));
    if (fullSize.isEmpty())
        return {};
    const double downscaleFactor = std::max(fullSize.width() / size.width(), fullSize.height() / size.height());
    const double step = std::max(downscaleFactor, 1.0);
    const QSize sampled = (fullSize / step).toSize().expandedTo({1, 1});
    const PixelGrid grid{{}, sampled.width(), sampled.height(), step};
    const QImage image = ImageFrame::render(tensor, tileLayout, colorMap, grid, false, context).image;
    return image.scaled(sampled * std::max(static_cast<int>(1 / downscaleFactor), 1));
}

ImageView::ImageView(QWidget* parent) : QWidget(parent)
{
    setAccessibleName(tr("Image"));
    setAccessibleDescription(tr("The arrow keys move between values; plus and minus zoom, and 0 shows all."));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setCursor(Qt::CrossCursor);
}

void ImageView::setTensor(Tensor tensor, const Slicing& slicing)
{
    m_tensor = std::move(tensor);
    m_renderJob.abandon();
    m_marks.clear();
    setSlicing(slicing);
    invalidate();
}

void ImageView::setSlicing(const Slicing& slicing)
{
    const Slicing before = std::exchange(m_slicing, slicing);
    if (!before.hasSameView(slicing) || m_tileLayout.width() == 0) {
        const QSizeF sizeBefore = getImageSize();
        m_tileLayout = TileLayout(slicing, true);
        if (getImageSize() != sizeBefore) {
            m_renderJob.abandon();
            m_frame = {};
            setViewpoint({});
        }
        invalidate();
    }
    const auto current = before.position == slicing.position ? std::nullopt : findCurrentPixel();
    if (current && !rect().contains(getPixelCentre(*current).toPoint()))
        setViewpoint({getPixelCorner(*current), zoom()});
    update();
}

void ImageView::setColorMap(std::optional<ColorMap> colorMap)
{
    if (std::exchange(m_colorMap, colorMap) != colorMap)
        invalidate();
}

void ImageView::setMarks(std::vector<std::int64_t> indices)
{
    m_marks = std::move(indices);
    update();
}

void ImageView::setViewpoint(Viewpoint viewpoint)
{
    viewpoint.centre = {std::clamp(viewpoint.centre.x(), 0.0, getImageSize().width()),
                        std::clamp(viewpoint.centre.y(), 0.0, getImageSize().height())};
    if (std::exchange(m_viewpoint, viewpoint) == viewpoint)
        return;
    invalidate();
    emit viewpointChanged(viewpoint);
}

void ImageView::zoomAround(QPointF point, double factor)
{
    const double requested = std::min(zoom() * factor, maxZoom);
    if (requested <= std::min(computeFitZoom(), 1.0))
        setViewpoint(computeFitZoom() <= 1 ? Viewpoint() : Viewpoint{QRectF({}, getImageSize()).center(), 1});
    else
        setViewpoint(
            {getScreenTransform().inverted().map(point) - (point - QRectF(rect()).center()) / requested, requested});
}

QSizeF ImageView::getImageSize() const
{
    return {static_cast<double>(m_tileLayout.width()), static_cast<double>(m_tileLayout.height())};
}

double ImageView::computeFitZoom() const
{
    constexpr int margins = 24;
    const QSizeF availableSize = QSizeF(size() - QSize(margins, margins)).expandedTo({1, 1});
    const double fit = std::min(
        {availableSize.width() / getImageSize().width(), availableSize.height() / getImageSize().height(), 96.0});
    return fit >= 2 ? std::floor(fit) : fit; // integer factors keep all pixels the same size
}

QTransform ImageView::getScreenTransform() const
{
    const QPointF centre = m_viewpoint.zoom > 0 ? m_viewpoint.centre : QRectF({}, getImageSize()).center();
    const QPointF origin = QRectF(rect()).center() - centre * zoom();
    return {zoom(), 0, 0, zoom(), std::round(origin.x()), std::round(origin.y())};
}

QPointF ImageView::getPixelCentre(Pixel pixel) const
{
    return getScreenTransform().map(getPixelCorner(pixel) + QPointF(0.5, 0.5));
}

std::int64_t ImageView::getElementAtPoint(QPointF point) const
{
    return m_tileLayout.getElementIndex(getPixelAt(getScreenTransform().inverted().map(point)));
}

std::optional<Pixel> ImageView::findCurrentPixel() const
{
    return m_tileLayout.findPixel(ravelIndex(m_slicing.position, m_slicing.dims));
}

void ImageView::invalidate()
{
    m_isStale = true;
    update();
}

// A running render is not cancelled, because a drag would otherwise cancel every frame before it is shown.
void ImageView::renderFrame()
{
    if (!m_isStale || m_renderJob.isRunning())
        return;
    m_isStale = false;
    const QRectF visible = getScreenTransform().inverted().mapRect(QRectF(rect())) & QRectF({}, getImageSize());
    if (!m_colorMap || visible.isEmpty()) {
        m_frame = {};
        return;
    }
    PixelGrid grid{.first = getPixelAt(visible.topLeft()), .step = std::max(1 / (zoom() * devicePixelRatio()), 1.0)};
    const QPointF extent = (visible.bottomRight() - getPixelCorner(grid.first)) / grid.step;
    grid.columns = std::llround(std::ceil(extent.x()));
    grid.rows = std::llround(std::ceil(extent.y()));
    const auto render = [tensor = m_tensor, tileLayout = m_tileLayout, colorMap = *m_colorMap, grid,
                         withLabels = zoom() >= minLabelZoom](const Context& context) {
        return ImageFrame::render(tensor, tileLayout, colorMap, grid, withLabels, context);
    };
    m_renderJob.start(render, [this](const Result<ImageFrame>& frame) {
        m_frame = frame.value_or(ImageFrame());
        if (!frame)
            emit failed(frame.error().message);
        update();
    });
}

void ImageView::paintEvent(QPaintEvent* /*event*/)
{
    renderFrame();
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (m_frame.image.isNull())
        return;
    const QRectF covered = getScreenTransform().mapRect(
        QRectF(getPixelCorner(m_frame.grid.first), QSizeF(m_frame.image.size()) * m_frame.grid.step));
    if (m_tileLayout.channels() % 2 == 0) // background pattern for images with an alpha channel
        painter.fillRect(covered & rect(), QBrush(getToneColor(Tone::Line, palette()), Qt::DiagCrossPattern));
    painter.drawImage(covered, m_frame.image);
    paintLabels(painter);
    paintMarks(painter);
}

void ImageView::paintLabels(QPainter& painter) const
{
    if (zoom() < minLabelZoom)
        return;
    QFont small = font();
    small.setPixelSize(static_cast<int>(std::min(zoom() / 5.2, 15.0)));
    painter.setFont(small);
    for (const auto& [index, label] : std::views::enumerate(m_frame.labels)) {
        const QPoint at(static_cast<int>(index % m_frame.grid.columns), static_cast<int>(index / m_frame.grid.columns));
        painter.setPen(isLight(m_frame.image.pixel(at)) ? Qt::black : Qt::white);
        painter.drawText(getScreenTransform().mapRect(QRectF(getPixelCorner(m_frame.grid.first) + at, QSizeF(1, 1))),
                         Qt::AlignCenter, label);
    }
}

void ImageView::paintMarks(QPainter& painter) const
{
    const auto outline = [&](const QColor& colour, const auto& draw) {
        for (const QPen& pen : {QPen(Qt::white, 3.5), QPen(colour, 1.5)}) {
            painter.setPen(pen);
            draw();
        }
    };
    painter.setRenderHint(QPainter::Antialiasing);
    for (const std::int64_t index : m_marks) {
        if (const auto pixel = zoom() < minLabelZoom ? m_tileLayout.findPixel(index) : std::nullopt) {
            const double radius = std::max(zoom() * 0.35, 6.0);
            outline(Qt::black, [&] { painter.drawEllipse(getPixelCentre(*pixel), radius, radius); });
        }
    }
    // The first element is current by default, so its outline is normally omitted to avoid obscuring the image.
    const auto current = findCurrentPixel();
    if (current && (*current != Pixel() || (hasFocus() && zoom() >= minLabelZoom))) {
        const double half = std::max(zoom() / 2, minCursorHalfSize);
        const QRectF box(getPixelCentre(*current) - QPointF(half, half), QSizeF(2 * half, 2 * half));
        outline(palette().color(QPalette::Highlight), [&] { painter.drawRect(box); });
    }
}

void ImageView::resizeEvent(QResizeEvent* /*event*/)
{
    invalidate();
    emit viewpointChanged(m_viewpoint);
}

void ImageView::wheelEvent(QWheelEvent* event)
{
    zoomAround(event->position(), std::pow(1.3, event->angleDelta().y() / 120.0));
}

void ImageView::mousePressEvent(QMouseEvent* event)
{
    m_pressPosition = event->position();
    m_centreAtPress = getScreenTransform().inverted().map(QRectF(rect()).center());
}

void ImageView::mouseMoveEvent(QMouseEvent* event)
{
    if (event->buttons() != Qt::NoButton && zoom() > computeFitZoom())
        setViewpoint({m_centreAtPress - (event->position() - m_pressPosition) / zoom(), zoom()});
    emit elementHovered(getElementAtPoint(event->position()));
}

void ImageView::mouseReleaseEvent(QMouseEvent* event)
{
    const bool isClick = (event->position() - m_pressPosition).manhattanLength() < QApplication::startDragDistance();
    if (const std::int64_t index = getElementAtPoint(event->position()); isClick && index != TileLayout::gap)
        emit elementSelected(index);
}

void ImageView::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const Pixel step{(key == Qt::Key_Right) - (key == Qt::Key_Left), (key == Qt::Key_Down) - (key == Qt::Key_Up)};
    if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        zoomBy(key == Qt::Key_Minus ? 0.5 : 2);
    } else if (key == Qt::Key_0) {
        setViewpoint({});
    } else if (const auto from = findCurrentPixel(); from && step != Pixel()) {
        for (const int distance : {1, 2}) { // distance 2 skips the separator between tiles
            const std::int64_t index =
                m_tileLayout.getElementIndex({from->x + (distance * step.x), from->y + (distance * step.y)});
            if (index != TileLayout::gap) {
                emit elementSelected(index);
                break;
            }
        }
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace lapidary
