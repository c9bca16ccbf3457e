#include "views/tensor/table/tensor_table.h"

#include "views/common/widgets.h"

#include <QColor>

namespace lapidary {
namespace {

constexpr QSize blockCells(32, 64);
constexpr size_t maxPendingBlocks = 16; // more than fit on a screen; older requests are no longer visible

} // namespace

void TensorTableModel::setTensor(Tensor tensor, Slicing slicing, QStringList keys)
{
    m_tensor = std::move(tensor);
    m_keys = std::move(keys);
    updatePage(std::move(slicing), true);
}

void TensorTableModel::updatePage(Slicing slicing, bool hasNewElements)
{
    using enum AxisRole;
    TablePage page{.firstRow = slicing.getAxisPosition(Rows) / pageLength * pageLength,
                   .firstColumn = slicing.getAxisPosition(Columns) / pageLength * pageLength,
                   .rowStride = slicing.getAxisStride(Rows),
                   .columnStride = slicing.getAxisStride(Columns)};
    page.start = slicing.origin() + (page.firstRow * page.rowStride) + (page.firstColumn * page.columnStride);
    if (m_tensor.count() > 0)
        page.size = QSize(static_cast<int>(std::min(pageLength, slicing.getAxisSize(Columns) - page.firstColumn)),
                          static_cast<int>(std::min(pageLength, slicing.getAxisSize(Rows) - page.firstRow)));
    m_slicing = std::move(slicing);
    if (page == m_page && !hasNewElements)
        return;

    // Switching between slices of the same size preserves the view's scroll position and selection.
    const bool resets =
        page.size != m_page.size || page.firstRow != m_page.firstRow || page.firstColumn != m_page.firstColumn;
    if (resets)
        beginResetModel();
    m_page = page;
    m_loadJob.abandon();
    m_pendingBlocks.clear();
    m_blocks.clear();
    m_hasFailed = false;
    if (resets)
        endResetModel();
    else
        refresh();
}

void TensorTableModel::setShowsBits(bool showsBits)
{
    if (std::exchange(m_showsBits, showsBits) != showsBits)
        refresh();
}

void TensorTableModel::setColorMap(std::optional<ColorMap> colorMap)
{
    if (std::exchange(m_colorMap, colorMap) != colorMap)
        refresh();
}

void TensorTableModel::refresh()
{
    if (m_page.size.isEmpty())
        return;
    emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    emit headerDataChanged(Qt::Vertical, 0, rowCount() - 1);
}

QModelIndex TensorTableModel::currentCell() const
{
    return index(static_cast<int>(m_slicing.getAxisPosition(AxisRole::Rows) - m_page.firstRow),
                 static_cast<int>(m_slicing.getAxisPosition(AxisRole::Columns) - m_page.firstColumn));
}

Block TensorTableModel::getBlock(const QRect& cells) const
{
    return {{cells.height(), cells.width()},
            {m_page.rowStride, m_page.columnStride},
            m_page.start + (cells.y() * m_page.rowStride) + (cells.x() * m_page.columnStride)};
}

QRect TensorTableModel::getBlockCells(QPoint block) const
{
    return QRect({block.x() * blockCells.width(), block.y() * blockCells.height()}, blockCells) &
           QRect({}, m_page.size);
}

void TensorTableModel::requestBlock(QPoint block) const
{
    if (m_hasFailed || std::ranges::contains(m_pendingBlocks, block))
        return;
    if (!isLoading())
        QTimer::singleShot(0, this, [self = const_cast<TensorTableModel*>(this)] { self->loadPendingBlocks(); });
    if (m_pendingBlocks.size() == maxPendingBlocks)
        m_pendingBlocks.erase(m_pendingBlocks.begin());
    m_pendingBlocks.push_back(block);
}

void TensorTableModel::loadPendingBlocks()
{
    std::erase_if(m_pendingBlocks, [this](QPoint block) { return m_blocks.contains(block); });
    if (m_pendingBlocks.empty())
        return;
    const std::vector<QPoint> requested = std::exchange(m_pendingBlocks, {});
    const auto blocks = mapToVector(requested, [&](QPoint block) { return getBlock(getBlockCells(block)); });
    const auto read = [tensor = m_tensor, blocks](const Context& context) {
        return blocks | std::views::transform([&](const Block& block) { return gatherBlock(tensor, block, context); }) |
               std::ranges::to<std::vector>();
    };
    m_loadJob.start(read, [this, requested](const Result<std::vector<Tensor>>& loaded) {
        if (!loaded) {
            m_hasFailed = true;
            m_pendingBlocks.clear();
            emit failed(loaded.error().message);
            return;
        }
        for (const auto& [block, elements] : std::views::zip(requested, *loaded))
            m_blocks.insert(block, new Tensor(elements));
        loadPendingBlocks();
        refresh();
    });
}

QVariant TensorTableModel::data(const QModelIndex& cell, int role) const
{
    if (!cell.isValid())
        return {};
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignVCenter | (m_tensor.strings ? Qt::AlignLeft : Qt::AlignRight));
    const QPoint block(cell.column() / blockCells.width(), cell.row() / blockCells.height());
    const Tensor* elements = m_blocks.object(block);
    if (!elements) {
        requestBlock(block);
        return {};
    }
    const QRect cells = getBlockCells(block);
    return getCellData(*elements, ((cell.row() - cells.y()) * cells.width()) + cell.column() - cells.x(), role);
}

QVariant TensorTableModel::getCellData(const Tensor& block, std::int64_t index, int role) const
{
    constexpr qsizetype maxDisplayLength = 1000;
    const auto text = [&] { return m_showsBits ? formatBits(block, index) : formatElement(block, index); };
    if (role == Qt::EditRole)
        return block.strings ? formatElement(block, index) : text();
    if (role == Qt::DisplayRole)
        return text().left(maxDisplayLength);
    if (role == Qt::ToolTipRole && block.strings)
        return makePlainToolTip(text().left(maxDisplayLength));
    if (!m_colorMap || block.strings || (role != Qt::BackgroundRole && role != Qt::ForegroundRole))
        return {};
    const QRgb shade = m_colorMap->computeColor(readReals(block, index, 1)[0]);
    return role == Qt::BackgroundRole ? QColor(shade) : QColor(isLight(shade) ? Qt::black : Qt::white);
}

QVariant TensorTableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    const bool isRow = orientation == Qt::Vertical;
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignVCenter | Qt::AlignRight);
    if (role != Qt::DisplayRole)
        return {};
    if (!m_slicing.findAxis(isRow ? AxisRole::Rows : AxisRole::Columns))
        return isRow ? QString() : tr("Value");
    const std::int64_t axisIndex = section + (isRow ? m_page.firstRow : m_page.firstColumn);
    return axisIndex < m_keys.size() ? m_keys[axisIndex].left(60) : QString::number(axisIndex);
}

Qt::ItemFlags TensorTableModel::flags(const QModelIndex& cell) const
{
    return QAbstractTableModel::flags(cell).setFlag(Qt::ItemIsEditable, cell.isValid() && m_editor);
}

bool TensorTableModel::setData(const QModelIndex& cell, const QVariant& value, int role)
{
    if (role != Qt::EditRole || !flags(cell).testFlag(Qt::ItemIsEditable) || value == data(cell, role))
        return false;
    const Result<Tensor> element =
        catchErrors([&] { return makeTensorFromTexts(m_tensor.type, {}, {value.toString()}); });
    if (element)
        m_editor(elementAt(cell), *element);
    else
        emit failed(element.error().message);
    return element.has_value();
}

} // namespace lapidary
