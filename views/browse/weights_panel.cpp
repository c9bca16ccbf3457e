#include "views/browse/browse_panels.h"

#include "model/ir/constant.h"

#include <QCollator>
#include <QScopedValueRollback>

namespace lapidary {

void WeightsModel::setModel(const Model& model)
{
    setRows({});
    m_model = model;
    setRows(listWeights(model));
}

QModelIndex WeightsModel::indexOf(ValueId value) const
{
    return index(static_cast<int>(std::ranges::find(rows(), value, &Weight::value) - rows().begin()), 0);
}

QVariant WeightsModel::getCellData(const Weight& weight, int column, int role) const
{
    if (role == Qt::TextAlignmentRole)
        return headerData(column, Qt::Horizontal, role);
    const Value& value = m_model.index().value(weight.value);
    const Constant constant = findConstant(m_model.index(), weight.value).value();
    const TensorSource* source = constant.dense ? m_model.findTensorSource(*constant.dense) : nullptr;
    const bool isUnreadable = source && source->diagnostic;
    if (role == Qt::DecorationRole && column == Name && isUnreadable)
        return makeToneIcon(Tone::Error);
    if (role == Qt::ToolTipRole && isUnreadable)
        return formatMessageHtml(source->diagnostic->message);
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
        return {};
    const ValueType type{TypeKind::Tensor, weight.type, makeStaticShape(constant.getDims())};
    if (role == Qt::ToolTipRole)
        return makePlainToolTip(
            Tr::tr("%1\n%2\nElements: %3").arg(toQt(value.name), formatType(type), formatCount(weight.elements)));
    return std::array{toDisplayText(value.name), formatShape(type.shape), formatTypeName(type),
                      formatBytes(weight.bytes)}[column];
}

QVariant WeightsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (role == Qt::TextAlignmentRole)
        return QVariant::fromValue(Qt::AlignVCenter | (section == Size ? Qt::AlignRight : Qt::AlignLeft));
    return RowModel::headerData(section, orientation, role);
}

Qt::ItemFlags WeightsModel::flags(const QModelIndex& index) const
{
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsDragEnabled, index.isValid() && m_dragSource);
}

QMimeData* WeightsModel::mimeData(const QModelIndexList& indexes) const
{
    std::vector<ValueId> values;
    for (const QModelIndex& index : indexes) {
        if (index.column() == Name)
            values.push_back(rows()[index.row()].value);
    }
    return m_dragSource ? m_dragSource(values) : nullptr;
}

void WeightsModel::sort(int column, Qt::SortOrder order)
{
    const auto sortBy = [&](auto key, auto less) {
        std::ranges::stable_sort(
            mutableRows(),
            [&](const auto& a, const auto& b) { return order == Qt::AscendingOrder ? less(a, b) : less(b, a); }, key);
    };
    beginResetModel();
    std::ranges::sort(mutableRows(), {}, &Weight::value);
    if (column == Name) {
        QCollator natural{QLocale(QLocale::English)}; // layers.2 before layers.10
        natural.setNumericMode(true);
        sortBy([&](const Weight& weight) { return toQt(m_model.index().value(weight.value).name); }, natural);
    } else if (column == Type) {
        sortBy([](const Weight& weight) { return getElementTypeName(weight.type); }, std::less());
    } else if (column >= 0) {
        sortBy(column == Dims ? &Weight::elements : &Weight::bytes, std::less());
    }
    endResetModel();
}

WeightsPanel::WeightsPanel(Document& document, Selection& selection, GraphPanel& graph, QWidget* parent)
    : BrowsePanel(document, selection, graph, parent), m_list(new ListView(tr("Weights"))),
      m_total(makeHintLabel({}, {8, 4, 8, 6}))
{
    m_list->setModel(&m_model);
    stretchFirstColumn(*m_list);
    m_list->setTextElideMode(Qt::ElideLeft);
    m_list->header()->setSortIndicatorClearable(true);
    m_list->header()->setSortIndicator(-1, Qt::AscendingOrder);
    m_list->setSortingEnabled(true);

    makeColumn(this, {m_list, m_total});
    setFocusProxy(m_list);

    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& rows) {
        if (!m_isSyncing && !rows.isEmpty())
            this->selection().reveal(Item::fromValue(m_model.rows()[rows.front().top()].value));
    });
    connect(m_list, &QTreeView::activated, this,
            [this](const QModelIndex& index) { emit tensorRequested(m_model.rows()[index.row()].value); });
}

void WeightsPanel::setDragSource(WeightDragSource source)
{
    m_model.setDragSource(std::move(source));
    m_list->setDragDropMode(QAbstractItemView::DragOnly);
}

void WeightsPanel::rebuild(const GroupTreePtr& /*groupTree*/)
{
    m_model.setModel(document().current());
    m_model.sort(m_list->header()->sortIndicatorSection(), m_list->header()->sortIndicatorOrder());
    const std::vector<TypeTotal> types = computeTotalsByType(m_model.rows());
    // Hide the Type column to save width if all weights have one type; the footer shows it.
    m_list->setColumnHidden(WeightsModel::Type, types.size() < 2);
    fitColumns();
    const std::int64_t bytes = std::ranges::fold_left(types | std::views::transform(&TypeTotal::bytes), 0, addSizes);
    QStringList summaryParts{tr("Tensors: %1").arg(formatCount(m_model.rowCount())), formatBytes(bytes)};
    if (types.size() == 1)
        summaryParts << toQt(getElementTypeName(types.front().type));
    m_total->setText(types.empty() ? tr("This model has no weights.") : summaryParts.join(" · "));
}

void WeightsPanel::resizeEvent(QResizeEvent* event)
{
    BrowsePanel::resizeEvent(event);
    fitColumns();
}

/// Hides the Size column in a narrow panel, because it can be derived from the shape and the type.
void WeightsPanel::fitColumns()
{
    m_list->setColumnHidden(WeightsModel::Size,
                            !m_list->isColumnHidden(WeightsModel::Type) && width() < 24 * fontMetrics().height());
}

void WeightsPanel::syncSelection()
{
    const QScopedValueRollback guard(m_isSyncing, true);
    const QModelIndex index = m_model.indexOf(selection().current().value);
    m_list->selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

} // namespace lapidary
