#pragma once

#include "views/common/page.h"

#include <QToolBar>

namespace lapidary {

/// The actions of a TensorView, which connects them to their handlers.
class TensorToolBar : public QToolBar {
    Q_OBJECT

public:
    explicit TensorToolBar(QWidget* parent = nullptr);

    /// Shows only the actions of the current mode, table or image.
    void updateActionVisibility();
    QList<QAction*> getMenuActions(Page::Menu menu) const;

    QAction* table;
    QAction* picture;
    QAction* bits;
    QAction* shade;
    QAction* dequantize;
    QAction* zoomIn;
    QAction* zoomOut;
    QAction* fit;
    QAction* copy;
    QAction* goTo;
    QAction* compare;
    QAction* saveImage;
    QAction* saveTensor;

signals:
    void indexTyped(const QString& text);

private:
    QAction* makeToolAction(const QString& name, const QString& text, const QKeySequence& shortcut, const QString& tip);

    QLineEdit* m_index;
};

} // namespace lapidary
