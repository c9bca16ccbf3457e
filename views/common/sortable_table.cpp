#include "views/common/sortable_table.h"
#include "model/base/parallel.h"

namespace lapidary {

class SortableTable::Rows : public RowModel<Row> {
public:
    Rows(const QStringList& headings, QObject* parent) : RowModel(headings) { setParent(parent); }

    void replaceRows(std::vector<Row> rows)
    {
        beginResetModel();
        releaseInBackground(std::make_shared<std::vector<Row>>(std::exchange(mutableRows(), std::move(rows))));
        endResetModel();
    }

    void sort(int column, Qt::SortOrder order) override
    {
        const auto isLess = [column](const Row& first, const Row& second) {
            return column < 0 ? first.id < second.id
                              : std::tie(first.cells[column].number, first.cells[column].text) <
                                    std::tie(second.cells[column].number, second.cells[column].text);
        };
        const auto precedes = [&](const Row& a, const Row& b) {
            return order == Qt::AscendingOrder || column < 0 ? isLess(a, b) : isLess(b, a);
        };
        if (std::ranges::is_sorted(rows(), precedes))
            return;
        beginResetModel();
        std::ranges::stable_sort(mutableRows(), precedes);
        endResetModel();
    }

protected:
    QVariant getCellData(const Row& row, int column, int role) const override
    {
        const Cell& cell = row.cells[column];
        switch (role) {
        case Qt::DisplayRole:
            return cell.text;
        case Qt::ToolTipRole:
            return makePlainToolTip(cell.text);
        case Qt::TextAlignmentRole:
            return static_cast<int>(Qt::AlignVCenter | (cell.number ? Qt::AlignRight : Qt::AlignLeft));
        case Qt::BackgroundRole:
            return cell.tint.isValid() ? cell.tint : QVariant();
        default:
            return {};
        }
    }
};

SortableTable::SortableTable(const QString& accessibleName, const QStringList& headings, const QStringList& widths)
    : ListView(accessibleName), m_rows(new Rows(headings, this))
{
    setModel(m_rows);
    setTextElideMode(Qt::ElideLeft);
    setSelectionMode(ExtendedSelection);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setDefaultAlignment(Qt::AlignCenter);
    // Sizing a column to its contents would read every row.
    for (const auto& [column, sample] : std::views::enumerate(widths))
        setColumnWidth(static_cast<int>(column) + 1,
                       std::max(fontMetrics().horizontalAdvance(sample) + 16,
                                fontMetrics().horizontalAdvance(headings[column + 1]) + 30));
    header()->setSortIndicatorClearable(true);
    header()->setSortIndicator(-1, Qt::AscendingOrder);
    setSortingEnabled(true);
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& cell) {
        if (cell.isValid())
            emit rowSelected(m_rows->rows()[cell.row()].id);
    });
}

void SortableTable::setRows(std::vector<Row> rows)
{
    m_rows->replaceRows(std::move(rows));
    m_rows->sort(header()->sortIndicatorSection(), header()->sortIndicatorOrder());
}

std::vector<int> SortableTable::listSelectedIds() const
{
    return mapToVector(selectionModel()->selectedRows(),
                       [this](const QModelIndex& cell) { return m_rows->rows()[cell.row()].id; });
}

void SortableTable::selectRow(int id)
{
    setCurrentIndex(
        m_rows->index(static_cast<int>(std::ranges::find(m_rows->rows(), id, &Row::id) - m_rows->rows().begin()), 0));
}

} // namespace lapidary
