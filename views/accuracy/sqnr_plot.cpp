#include "views/accuracy/sqnr_plot.h"

#include "model/tensor/comparison/error_sums.h"

#include <QToolTip>

namespace lapidary {

SqnrPlot::SqnrPlot(const QString& axisName, QWidget* parent) : QWidget(parent), m_axisName(axisName)
{
    setAccessibleName(axisName);
    setMinimumSize(200, 90);
}

void SqnrPlot::setSeries(std::vector<Series> series)
{
    m_series = std::move(series);
    m_worst = std::numeric_limits<double>::infinity();
    m_best = -m_worst;
    for (const std::optional<double>& sqnr : m_series | std::views::transform(&Series::sqnrs) | std::views::join) {
        m_worst = std::min(m_worst, sqnr.value_or(m_worst));
        m_best = std::max(m_best, sqnr.value_or(m_best));
    }
    // Outliers must not flatten the rest.
    m_worst = std::floor(std::clamp(m_worst, -20.0, 140.0) / 10) * 10;
    m_best = std::ceil(std::clamp(m_best + 1, m_worst + 1, m_worst + 80) / 10) * 10;
    update();
}

void SqnrPlot::setCurrentIndex(int index)
{
    m_currentIndex = index;
    update();
}

QRectF SqnrPlot::getPlotRect() const
{
    const int lineHeight = fontMetrics().height();
    return QRectF(rect()).adjusted(fontMetrics().horizontalAdvance("100 dB") + 10, lineHeight, -10, -lineHeight - 8);
}

int SqnrPlot::findIndex(double x) const
{
    const QRectF plot = getPlotRect();
    return std::clamp(static_cast<int>((x - plot.left()) / plot.width() * getPointCount()), 0, getPointCount() - 1);
}

bool SqnrPlot::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip || getPointCount() == 0)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const int index = findIndex(help->x());
    QStringList lines{m_axisName + u' ' + QString::number(index)};
    for (const Series& series : m_series)
        lines << series.name + ": " + formatSqnr(series.sqnrs[index]);
    QToolTip::showText(help->globalPos(), lines.join(u'\n'), this);
    return true;
}

void SqnrPlot::mousePressEvent(QMouseEvent* event)
{
    if (getPointCount() > 0)
        emit indexClicked(findIndex(event->position().x()));
}

void SqnrPlot::paintEvent(QPaintEvent* /*event*/)
{
    if (getPointCount() == 0)
        return;
    QPainter painter(this);
    const QRectF plot = getPlotRect();
    const double step = plot.width() / getPointCount();
    const double lineHeight = fontMetrics().height();
    const auto mapSqnr = [&](std::optional<double> sqnr) {
        return plot.top() +
               plot.height() * (std::clamp(sqnr.value_or(m_best), m_worst, m_best) - m_worst) / (m_best - m_worst);
    };
    const int tickStep = 10 * qCeil(1.6 * lineHeight * (m_best - m_worst) / 10 / std::max(plot.height(), 1.0));
    for (int tick = qRound(m_worst); tick <= m_best; tick += tickStep) {
        painter.fillRect(QRectF(plot.left(), mapSqnr(tick), plot.width(), 1), getToneColor(Tone::Line, palette()));
        painter.setPen(getToneColor(Tone::Muted, palette()));
        painter.drawText(QRectF(0, mapSqnr(tick) - lineHeight / 2, plot.left() - 5, lineHeight), Qt::AlignRight,
                         QString::number(tick) + " dB");
    }
    const QRectF caption(plot.left(), plot.bottom() + 5, plot.width(), lineHeight);
    painter.drawText(caption, Qt::AlignRight, m_axisName + " →");
    if (m_currentIndex >= 0)
        painter.fillRect(QRectF(plot.left() + m_currentIndex * step - 1, plot.top(), step + 2, plot.height()),
                         applyAlpha(getToneColor(Tone::Muted, palette()), 70));

    double legendOffset = 0;
    for (const Series& series : m_series) {
        const QColor color = getToneColor(series.isLine ? Tone::Accent : Tone::Warning, palette());
        QPolygonF line;
        for (const auto& [index, sqnr] : std::views::enumerate(series.sqnrs)) {
            const double left = plot.left() + static_cast<double>(index) * step;
            if (series.isLine)
                line << QPointF(left + step / 2, mapSqnr(sqnr));
            else
                painter.fillRect(QRectF(left, mapSqnr(sqnr), std::max(step * 0.8, 1.0), plot.bottom() - mapSqnr(sqnr)),
                                 color);
        }
        painter.setRenderHint(QPainter::Antialiasing, series.isLine);
        painter.setPen(QPen(color, line.size() < 1000 ? 1.6 : 0)); // a wide pen is slow
        painter.drawPolyline(line);
        painter.drawText(caption.translated(legendOffset, 0), Qt::AlignLeft, series.name);
        legendOffset += fontMetrics().horizontalAdvance(series.name) + 14;
    }
}

} // namespace lapidary
