#include "views/accuracy/picture_view.h"

#include "model/io/image/color_map.h"

namespace lapidary {

PictureView::PictureView(const QString& accessibleName, QWidget* parent) : QWidget(parent)
{
    setAccessibleName(accessibleName);
    setMinimumSize(60, 40);
}

void PictureView::setPicture(QImage image, std::vector<Box> boxes)
{
    m_image = std::move(image);
    m_boxes = std::move(boxes);
    update();
}

void PictureView::paintEvent(QPaintEvent* /*event*/)
{
    if (m_image.isNull())
        return;
    QPainter painter(this);
    QRectF target({}, QSizeF(m_image.size()).scaled(size(), Qt::KeepAspectRatio));
    target.moveCenter(QRectF(rect()).center());
    const double scale = target.width() / m_image.width();
    painter.setRenderHint(QPainter::SmoothPixmapTransform, scale < 3);
    painter.drawImage(target, m_image);
    painter.setClipRect(target);
    for (const Box& box : m_boxes | std::views::reverse) { // the first is on top
        const QRectF frame = QRectF(target.topLeft() + box.rect.topLeft() * scale, box.rect.size() * scale) &
                             target.adjusted(1, 1, -1, -1);
        painter.setPen(QPen(box.color, 2));
        painter.drawRect(frame);
        QRectF tag(frame.topLeft(), QSizeF(fontMetrics().horizontalAdvance(box.label) + 6, fontMetrics().height()));
        tag.translate(std::min(0.0, target.right() - tag.right()),
                      tag.top() - tag.height() > target.top() ? -tag.height() : 0);
        painter.fillRect(tag, box.color);
        painter.setPen(isLight(box.color.rgb()) ? Qt::black : Qt::white);
        painter.drawText(tag, Qt::AlignCenter, box.label);
    }
}

} // namespace lapidary
