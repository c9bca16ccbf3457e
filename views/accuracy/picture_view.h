#pragma once

#include "views/common/widgets.h"

namespace lapidary {

/// Shows an image at the largest size that fits, with labelled boxes.
class PictureView : public QWidget {
    Q_OBJECT

public:
    struct Box {
        QRectF rect; ///< In pixels of the image.
        QString label;
        QColor color;
    };

    explicit PictureView(const QString& accessibleName, QWidget* parent = nullptr);

    void setPicture(QImage image, std::vector<Box> boxes = {});
    const QImage& image() const { return m_image; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QImage m_image;
    std::vector<Box> m_boxes;
};

} // namespace lapidary
