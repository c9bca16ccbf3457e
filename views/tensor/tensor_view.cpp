#include "views/tensor/tensor_view.h"

#include "views/tensor/panels/sections.h"
#include "views/tensor/saving.h"

namespace lapidary {
namespace {

bool hasPixelData(const TensorItem& item)
{
    return item.isImage || item.tensor.type == onnx::TensorProto::UINT8 ||
           item.tensor.type == onnx::TensorProto::UINT16;
}

} // namespace

TensorView::TensorView(QWidget* parent)
    : QWidget(parent), m_tools(new TensorToolBar), m_paneRow(new QSplitter), m_axes(new AxesSection),
      m_colours(new ColoursSection), m_statistics(new StatisticsSection), m_elementValueLabel(new ElementValueLabel),
      m_summary(makePlainLabel())
{
    m_summary->setForegroundRole(QPalette::PlaceholderText);
    auto* footer = makeRow(nullptr, {{m_elementValueLabel, 1}, m_summary}, {8, 4, 8, 4});
    QWidget* sidePanel = makeSidePanel({m_axes, m_colours, m_statistics});
    QSplitter* columns = makeSplitter(Qt::Horizontal, {{makePanel({{m_paneRow, 1}, footer}), 1000}, {sidePanel, 1}}, 0);
    makeColumn(this, {m_tools, {columns, 1}});
    m_paneRow->setChildrenCollapsible(false);

    connect(m_axes, &AxesSection::slicingSelected, this, &TensorView::setSlicing);
    connect(m_colours, &ColoursSection::changed, this, &TensorView::showColorMap);
    connect(m_statistics, &StatisticsSection::elementSelected, this, &TensorView::goToElement);
    connectTools();
}

void TensorView::connectTools()
{
    const auto connectAction = [this](const QAction* action, auto handler) {
        connect(action, &QAction::triggered, this, [this, handler] {
            if (!m_items.empty())
                handler();
        });
    };
    for (const QAction* action : {m_tools->table, m_tools->picture, m_tools->bits, m_tools->shade}) {
        connectAction(action, [this] {
            showSlicing();
            m_panes[m_selectedIndex]->setFocus();
        });
    }
    connectAction(m_tools->dequantize, [this] { showTensors(); });
    connectAction(m_tools->zoomIn, [this] { m_panes[0]->picture().zoomBy(2); });
    connectAction(m_tools->zoomOut, [this] { m_panes[0]->picture().zoomBy(0.5); });
    connectAction(m_tools->fit, [this] { m_panes[0]->picture().setViewpoint({}); });
    connectAction(m_tools->copy, [this] {
        const auto focused = std::ranges::find_if(m_panes, &QWidget::hasFocus);
        (focused == m_panes.end() ? m_panes[m_selectedIndex] : *focused)->table().copy();
    });
    connectAction(m_tools->saveImage, [this] { saveImage(); });
    connectAction(m_tools->saveTensor, [this] {
        const TensorItem item = getSelectedItem();
        promptSaveTensor(this, RuntimeValue::fromTensor(item.tensor), item.label,
                         [this](const QString& note) { emit statusMessagePosted(note); });
    });
    connect(m_tools, &TensorToolBar::indexTyped, this, [this](const QString& text) {
        const Result<std::int64_t> index = parseIndex(text, slicing().dims);
        if (!index) {
            emit failed(index.error().message);
            return;
        }
        goToElement(*index);
        m_panes[m_selectedIndex]->setFocus();
    });
}

TensorPane* TensorView::addPane()
{
    auto* pane = new TensorPane;
    m_paneRow->addWidget(pane);
    for (TensorPane* other : m_panes) {
        pane->linkViewport(*other);
        other->linkViewport(*pane);
    }
    connect(pane, &TensorPane::statisticsComputed, this, &TensorView::showColorMap);
    connect(pane, &TensorPane::statisticsComputed, this, &TensorView::showStatistics);
    connect(pane, &TensorPane::elementSelected, this, &TensorView::goToElement);
    connect(pane, &TensorPane::failed, this, &TensorView::failed);
    connect(&pane->table(), &TensorTable::statusMessagePosted, this, &TensorView::statusMessagePosted);
    connect(&pane->picture(), &ImageView::viewpointChanged, this, &TensorView::showSummary);
    connect(&pane->picture(), &ImageView::elementHovered, this, &TensorView::showElement);
    return pane;
}

void TensorView::setItems(std::vector<TensorItem> items, size_t selectedIndex)
{
    const bool isFirst = std::exchange(m_items, std::move(items)).empty();
    m_selectedIndex = selectedIndex;
    for (; m_panes.size() > m_items.size(); m_panes.pop_back())
        delete m_panes.back();
    while (m_panes.size() < m_items.size())
        m_panes.push_back(addPane());
    m_paneRow->setSizes(QList<int>(std::ssize(m_panes), 10'000));
    setFocusProxy(m_panes[m_selectedIndex]);
    m_tools->dequantize->setVisible(m_items[m_selectedIndex].dequantized.has_value());
    if (const TensorItem& item = m_items[0]; isFirst) {
        const Dims& dims = item.tensor.dims;
        const bool isImageLike = dims.size() >= 3 && dims.back() > 1 && dims[dims.size() - 2] > 1;
        m_tools->picture->setChecked(item.isImage || (isImageLike && !item.tensor.strings));
        m_tools->table->setChecked(!isImageMode());
        m_colours->setMap(item.isImage ? ColorMap::Map::Grey : ColorMap::Map::Heat);
    }
    showTensors();
}

void TensorView::selectItem(size_t selectedIndex)
{
    m_selectedIndex = selectedIndex;
    showStatistics();
    showSummary();
}

void TensorView::setCellEditor(CellEditor editor)
{
    m_editor = std::move(editor);
    updateCellEditor();
}

void TensorView::updateCellEditor()
{
    for (TensorPane* pane : m_panes)
        pane->table().cells().setEditor(m_items.size() == 1 && !isDequantized() ? m_editor : nullptr);
}

TensorItem TensorView::getSelectedItem() const
{
    TensorItem item = m_items[m_selectedIndex];
    item.tensor = m_panes[m_selectedIndex]->tensor();
    return item;
}

void TensorView::showTensors()
{
    const bool isSingleItem = m_items.size() == 1;
    const Dims& dims = (isDequantized() ? m_items[m_selectedIndex].dequantized->tensor : m_items[0].tensor).dims;
    if (dims != m_tableSlicing.dims) {
        m_tableSlicing = Slicing::forTable(dims);
        m_imageSlicing = Slicing::forImage(dims, hasPixelData(m_items[0]));
    }
    updateCellEditor();
    for (const auto& [pane, item] : std::views::zip(m_panes, m_items)) {
        pane->setTensor(isDequantized() ? item.dequantized->tensor : item.tensor, item.keys,
                        isSingleItem ? QString() : item.label);
    }
    showSlicing();
    showStatistics();
}

void TensorView::setSlicing(const Slicing& slicing)
{
    (isImageMode() ? m_imageSlicing : m_tableSlicing) = slicing;
    m_tableSlicing.position = m_imageSlicing.position = slicing.position;
    showSlicing();
}

void TensorView::goToElement(std::int64_t index)
{
    Slicing moved = slicing();
    moved.position = unravelIndex(index, moved.dims);
    setSlicing(moved);
}

void TensorView::showSlicing()
{
    m_tools->updateActionVisibility();
    m_axes->setSlicing(slicing(), isImageMode());
    m_colours->setVisible(isImageMode() || m_tools->shade->isChecked());
    m_colours->setChannels(static_cast<int>(slicing().getAxisSize(AxisRole::Colour)));
    for (TensorPane* pane : m_panes) {
        pane->table().cells().setShowsBits(m_tools->bits->isChecked());
        pane->setSlicing(slicing(), isImageMode());
    }
    showColorMap();
    showElement(-1);
    showSummary();
}

// Compared tensors share one range, so that equal colours mean equal values. Their difference has its own range.
std::optional<ColorMap> TensorView::getPaneColorMap(size_t pane) const
{
    const bool isDifference = pane == 2;
    const std::optional<Statistics>& statistics = m_panes[isDifference ? pane : 0]->estimate();
    if (!statistics || !(isImageMode() || m_tools->shade->isChecked()))
        return std::nullopt;
    if (isDifference && slicing().getAxisSize(AxisRole::Colour) == 1)
        return ColorMap{.range = ColorMap::centerOnZero(computeFullRange(*statistics))};
    return m_colours->makeColorMap(*statistics, !isDifference);
}

void TensorView::showColorMap()
{
    for (size_t pane = 0; pane < m_panes.size(); ++pane)
        m_panes[pane]->setColorMap(getPaneColorMap(pane));
    if (const auto colorMap = getPaneColorMap(0))
        m_colours->showRange(colorMap->range);
}

void TensorView::showStatistics()
{
    const Tensor& tensor = m_panes[m_selectedIndex]->tensor();
    QStringList remarks;
    if (m_items.size() > 1)
        remarks << tr("Of: %1").arg(m_items[m_selectedIndex].label.left(80));
    if (isDequantized())
        remarks << tr("Dequantized with %1").arg(m_items[m_selectedIndex].dequantized->scaleName.left(80));
    if (tensor.strings)
        remarks << tr("Of the strings' lengths in bytes");
    if (getElementInfo(tensor.type).kind == ElementInfo::Kind::Complex)
        remarks << tr("Of the magnitudes");
    m_statistics->setStatistics(m_panes[m_selectedIndex]->statistics(), remarks.join(u'\n'));
}

/// A negative `index` selects the current element.
void TensorView::showElement(std::int64_t index)
{
    m_elementValueLabel->showElement(m_panes | std::views::transform(&TensorPane::tensor) |
                                         std::ranges::to<std::vector>(),
                                     slicing(), index < 0 ? ravelIndex(slicing().position, slicing().dims) : index);
}

void TensorView::showSummary()
{
    const Tensor& tensor = m_panes[m_selectedIndex]->tensor();
    QStringList parts{describe(tensor).left(80)};
    if (tensor.bytes)
        parts << formatBytes(tensor.bytes->size());
    if (const double zoom = m_panes[m_selectedIndex]->picture().zoom(); isImageMode())
        parts << tr("%1%").arg(formatMeasure(zoom >= 0.1 ? std::round(100 * zoom) : 100 * zoom, 2));
    else if (std::max(slicing().getAxisSize(AxisRole::Rows), slicing().getAxisSize(AxisRole::Columns)) >
             TensorTableModel::pageLength)
        parts << tr("%1 at a time; go to an index for others").arg(formatCount(TensorTableModel::pageLength));
    m_summary->setText(parts.join("  ·  "));
}

void TensorView::saveImage()
{
    if (const auto colorMap = getPaneColorMap(m_selectedIndex)) {
        const TensorItem item = getSelectedItem();
        promptSaveImage(this, item.tensor, m_panes[m_selectedIndex]->picture().tileLayout(), *colorMap, item.label,
                        [this](const QString& note) { emit statusMessagePosted(note); });
    }
}

} // namespace lapidary
