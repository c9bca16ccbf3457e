#include "views/tensor/panels/sections.h"

#include "model/io/convert/option_text.h"

namespace lapidary {

ColoursSection::ColoursSection(QWidget* parent)
    : Section(tr("Colours"), parent), m_map(addChoice(tr("Map"), {tr("Heat map"), tr("Grey")})),
      m_order(addChoice(tr("Channels"), {tr("RGB"), tr("BGR")})),
      m_rangeChoice(addChoice(tr("Range"), {tr("Automatic"), tr("Minimum to maximum"), tr("Custom")})),
      m_low(makeLineEdit(tr("Lowest value"))), m_high(makeLineEdit(tr("Highest value")))
{
    for (QLineEdit* end : {m_low, m_high}) {

        end->setAlignment(Qt::AlignRight);
        connect(end, &QLineEdit::editingFinished, this, &ColoursSection::applyCustomRange);
    }
    form().addRow(tr("From, to"), makeRow(nullptr, {m_low, m_high}));
    for (const QComboBox* choice : {m_map, m_order, m_rangeChoice})
        connect(choice, &QComboBox::activated, this, &ColoursSection::changed);
    setChannels(1);
}

void ColoursSection::setChannels(int channels)
{
    m_channels = channels;
    form().setRowVisible(m_map, channels == 1);
    form().setRowVisible(m_order, channels >= 3);
}

void ColoursSection::setMap(ColorMap::Map map)
{
    m_map->setCurrentIndex(std::to_underlying(map));
}

ColorMap ColoursSection::makeColorMap(const Statistics& statistics, bool usesCustomRange) const
{
    const auto map = m_channels > 1 ? ColorMap::Map::Grey : static_cast<ColorMap::Map>(m_map->currentIndex());
    ColorMap colorMap{map, ColorMap::computeAutomaticRange(statistics, map == ColorMap::Map::Grey),
                      m_order->currentIndex() == 1};
    if (m_rangeChoice->currentIndex() == Full)
        colorMap.range = computeFullRange(statistics);
    else if (m_rangeChoice->currentIndex() == Custom && usesCustomRange)
        colorMap.range = m_range;
    return colorMap;
}

void ColoursSection::showRange(ValueRange range)
{
    m_range = range;
    if (!m_low->isModified() && !m_high->isModified()) {
        m_low->setText(formatMeasure(range.low, 4));
        m_high->setText(formatMeasure(range.high, 4));
    }
}

void ColoursSection::applyCustomRange()
{
    // The lower bound may temporarily exceed the upper bound while the user is editing them.
    const Result<ValueRange> typed = catchErrors([&] { return parseRange(m_low->text() + u' ' + m_high->text()); });
    if ((!m_low->isModified() && !m_high->isModified()) || (!typed && (m_low->hasFocus() || m_high->hasFocus())))
        return;
    m_low->setModified(false);
    m_high->setModified(false);
    showRange(typed.value_or(m_range));
    if (typed) {
        m_rangeChoice->setCurrentIndex(Custom);
        emit changed();
    }
}

Section::Section(const QString& title, QWidget* parent) : QWidget(parent), m_form(new QFormLayout)
{
    auto* heading = new QLabel(title);
    heading->setFont(makeDemiBold(font()));
    m_form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    m_form->setHorizontalSpacing(10);
    m_form->setVerticalSpacing(5);
    makeColumn(this, {heading, m_form}, {}, styleSpacing);
}

QScrollArea* makeSidePanel(const QList<QWidget*>& sections)
{
    QList<LayoutItem> items(sections.begin(), sections.end());
    QScrollArea* panel = makeScrollArea(makePanel(items << Stretch(), {12, 10, 12, 10}, 14));
    panel->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    panel->setMinimumWidth(panel->fontMetrics().height() * 17);
    return panel;
}

AxesSection::AxesSection(QWidget* parent) : Section(tr("Axes"), parent) {}

void AxesSection::setSlicing(const Slicing& slicing, bool isImageMode)
{
    const bool rebuilds = slicing.dims != m_slicing.dims || isImageMode != m_isImageMode;
    m_slicing = slicing;
    m_isImageMode = isImageMode;
    if (rebuilds) {
        m_rows.clear();
        while (form().rowCount() > 0)
            form().removeRow(0);
        constexpr size_t maxAxes = 64; // of which all but a few must have size 1
        for (size_t axis = 0; axis < std::min(slicing.dims.size(), maxAxes); ++axis)
            m_rows.push_back(addAxis(axis));
    }
    for (const auto& [row, role, axisIndex] : std::views::zip(m_rows, slicing.roles, slicing.position)) {
        const QSignalBlocker blocker(row.axisIndex);
        row.role->setCurrentIndex(row.role->findData(std::to_underlying(role)));
        row.axisIndex->setValue(static_cast<double>(axisIndex));
    }
    setVisible(!m_rows.empty());
}

AxesSection::AxisRow AxesSection::addAxis(size_t axis)
{
    const std::int64_t size = m_slicing.dims[axis];
    const AxisRow row{new QComboBox, new QDoubleSpinBox};
    const auto addRole = [&](const QString& label, AxisRole role) {
        row.role->addItem(label, std::to_underlying(role));
    };
    addRole(tr("Fixed"), AxisRole::Fixed);
    addRole(tr("Rows"), AxisRole::Rows);
    addRole(tr("Columns"), AxisRole::Columns);
    if (m_isImageMode && size <= Slicing::maxChannels)
        addRole(tr("Colour"), AxisRole::Colour);
    if (m_isImageMode)
        addRole(tr("Tiles"), AxisRole::Tiles);
    row.role->setAccessibleName(tr("Role of axis %1").arg(axis));
    row.axisIndex->setAccessibleName(tr("Index on axis %1").arg(axis));
    row.axisIndex->setDecimals(0);
    row.axisIndex->setRange(0, static_cast<double>(std::max<std::int64_t>(size - 1, 0)));
    row.axisIndex->setEnabled(size > 1);
    row.axisIndex->setKeyboardTracking(false);
    row.axisIndex->setAlignment(Qt::AlignRight);
    row.axisIndex->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* fields = makeRow(nullptr, {row.role, {row.axisIndex, 1}});
    form().addRow(formatMessage(tr("%1 (%2)"), axis, formatCount(size)), fields);

    connect(row.role, &QComboBox::activated, this, [this, axis, row] {
        Slicing updated = m_slicing;
        updated.assign(axis, static_cast<AxisRole>(row.role->currentData().toInt()));
        emit slicingSelected(updated);
    });
    connect(row.axisIndex, &QDoubleSpinBox::valueChanged, this, [this, axis](double axisIndex) {
        Slicing updated = m_slicing;
        updated.position[axis] = std::llround(axisIndex);
        emit slicingSelected(updated);
    });
    return row;
}

} // namespace lapidary
