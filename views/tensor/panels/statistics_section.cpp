#include "views/tensor/panels/sections.h"

#include <QToolTip>

namespace lapidary {

Histogram::Histogram(QWidget* parent) : QWidget(parent)
{
    setAccessibleName(tr("Histogram"));
    setFixedHeight(fontMetrics().height() * 6);
}

void Histogram::setStatistics(Statistics statistics)
{
    m_statistics = std::move(statistics);
    update();
}

void Histogram::setLogarithmic(bool isLogarithmic)
{
    m_isLogarithmic = isLogarithmic;
    update();
}

QString Histogram::describeBin(qsizetype bin) const
{
    const QString count = formatCount(m_statistics.histogram[bin]);
    if (m_statistics.hasBinPerValue())
        return tr("%1: %2").arg(formatMeasure(m_statistics.minimum + static_cast<double>(bin)), count);
    const auto getBinEdge = [&](qsizetype at) {
        const double fraction = static_cast<double>(at) / static_cast<double>(m_statistics.histogram.size());
        return formatMeasure(std::lerp(m_statistics.minimum, m_statistics.maximum, fraction), 4);
    };
    return tr("%1 to %2: %3").arg(getBinEdge(bin), getBinEdge(bin + 1), count);
}

bool Histogram::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip || m_statistics.histogram.empty())
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const qsizetype bin = std::clamp(help->x(), 0, width() - 1) * std::ssize(m_statistics.histogram) / width();
    QToolTip::showText(help->globalPos(), describeBin(bin), this);
    return true;
}

void Histogram::paintEvent(QPaintEvent* /*event*/)
{
    const std::vector<std::int64_t>& bins = m_statistics.histogram;
    if (bins.empty())
        return;
    QPainter painter(this);
    const int baseline = height() - fontMetrics().height() - 3;
    const auto scaleCount = [&](std::int64_t count) {
        return m_isLogarithmic ? std::log1p(count) : static_cast<double>(count);
    };
    const double maxScaledCount = scaleCount(std::ranges::max(bins));
    const auto getBinEdge = [&](qsizetype bin) { return static_cast<int>(bin * width() / std::ssize(bins)); };
    const int spacing = getBinEdge(1) > 5 ? 1 : 0;
    for (const auto& [bin, count] : std::views::enumerate(bins)) {
        const int bar = static_cast<int>(std::ceil(scaleCount(count) / maxScaledCount * baseline));
        painter.fillRect(getBinEdge(bin), baseline - bar, std::max(getBinEdge(bin + 1) - getBinEdge(bin) - spacing, 1),
                         bar, getToneColor(Tone::Accent, palette()));
    }
    painter.fillRect(0, baseline, width(), 1, getToneColor(Tone::Line, palette()));
    painter.setPen(getToneColor(Tone::Muted, palette()));
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignLeft, formatMeasure(m_statistics.minimum, 3));
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignRight, formatMeasure(m_statistics.maximum, 3));
}

StatisticsSection::StatisticsSection(QWidget* parent)
    : Section(tr("Statistics"), parent), m_remark(makeHintLabel()), m_histogram(new Histogram),
      m_logarithmic(new QCheckBox(tr("Logarithmic counts"))),
      m_findNonFinite(new QPushButton(tr("Find NaN or Infinity")))
{
    form().setVerticalSpacing(3);
    form().addRow(m_remark);
    form().addRow(m_histogram);
    form().addRow(m_logarithmic);
    for (const auto& row : listStatistics({})) {
        QLabel* value = makePlainLabel();
        value->setTextInteractionFlags(Qt::TextSelectableByMouse);

        value->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        value->setObjectName(row.first);
        form().addRow(row.first, value);
        form().labelForField(value)->setForegroundRole(QPalette::PlaceholderText);
        m_values << value;
    }
    form().addRow(m_findNonFinite);
    connect(m_logarithmic, &QCheckBox::toggled, m_histogram, &Histogram::setLogarithmic);
    connect(m_findNonFinite, &QPushButton::clicked, this, [this] {
        const std::int64_t next = m_nonFiniteIndices.front();
        std::ranges::rotate(m_nonFiniteIndices, m_nonFiniteIndices.begin() + 1);
        emit elementSelected(next);
    });
}

void StatisticsSection::setStatistics(const std::optional<Statistics>& statistics, const QString& remark)
{
    const Statistics shown = statistics.value_or(Statistics());
    m_nonFiniteIndices = shown.nonFiniteIndices;
    m_remark->setText(remark);
    m_histogram->setStatistics(shown);
    for (const auto& [label, row] : std::views::zip(m_values, listStatistics(shown)))
        label->setText(statistics ? row.second : "…");
    form().setRowVisible(m_remark, !remark.isEmpty());
    form().setRowVisible(m_histogram, !statistics || shown.finiteCount() > 0);
    form().setRowVisible(m_logarithmic, !statistics || shown.finiteCount() > 0);
    form().setRowVisible(m_findNonFinite, !m_nonFiniteIndices.empty());
}

} // namespace lapidary
