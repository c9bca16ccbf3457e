#pragma once

#include "views/common/widgets.h"

namespace lapidary {

/// Plots signal-to-noise ratios by index, with a larger error higher up.
class SqnrPlot : public QWidget {
    Q_OBJECT

public:
    struct Series {
        QString name;
        std::vector<std::optional<double>> sqnrs; ///< nullopt is exact.
        bool isLine = false;                      ///< Otherwise, bars.
    };

    explicit SqnrPlot(const QString& axisName, QWidget* parent = nullptr);

    /// All series must have the same length.
    void setSeries(std::vector<Series> series);
    void setCurrentIndex(int index);

signals:
    void indexClicked(int index);

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QRectF getPlotRect() const;
    int getPointCount() const { return m_series.empty() ? 0 : static_cast<int>(m_series.front().sqnrs.size()); }
    int findIndex(double x) const;

    QString m_axisName;
    std::vector<Series> m_series;
    int m_currentIndex = -1;
    double m_best = 0; ///< The range of the vertical axis, in decibels.
    double m_worst = 0;
};

} // namespace lapidary
