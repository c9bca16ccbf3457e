#pragma once

#include "views/graph/graph_view.h"

namespace lapidary {

/// Shows the ancestor groups of the selection as links, outermost first.
class Breadcrumb : public QLabel {
    Q_OBJECT

public:
    explicit Breadcrumb(const GraphView& view, QWidget* parent = nullptr);

signals:
    void groupChosen(lapidary::GroupId group);

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { updateText(); }

private:
    void updateText();

    const GraphView& m_view;
};

/// An overview in a corner of the view, with the viewport outlined. Hidden while the entire graph is visible.
class Minimap : public QWidget {
    Q_OBJECT

public:
    explicit Minimap(GraphView& view);

    void setMinimapEnabled(bool requested);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void syncWithView();
    /// Scales the two axes independently, because graphs have extreme aspect ratios.
    QTransform getSceneTransform() const;
    QImage drawOverview() const;

    GraphView& m_view;
    QImage m_overview; ///< Null when out of date.
    bool m_isMinimapEnabled = true;
};

} // namespace lapidary
