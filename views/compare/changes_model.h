#pragma once

#include "model/analysis/diff/comparison.h"
#include "views/common/list_view.h"

#include <QAbstractTableModel>
#include <QStyledItemDelegate>

namespace lapidary {

/// The changes of a comparison that match a filter, one per row.
class ChangesModel : public RowModel<const Change*> {

public:
    enum Column { KindColumn, NameColumn, BeforeColumn, AfterColumn, DifferenceColumn };
    /// For a shape cell: a QList<bool> that flags the changed axes, and the axes as a QStringList.
    enum Role { ChangedAxesRole = Qt::UserRole, AxesRole };

    ChangesModel();

    /// `comparison` may be null. An empty `kinds` matches every kind.
    void setFilteredChanges(const ComparisonPtr& comparison, const QList<Change::Kind>& kinds, const QString& text);
    const Change& change(int row) const { return *rows()[row]; }
    std::vector<Change> getVisibleChanges() const;

private:
    QVariant getCellData(const Change* const& row, int column, int role) const override;

    ComparisonPtr m_comparison;
};

/// Draws a shape of a ChangesModel with the axes that changed boxed and in bold.
class AxesDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

} // namespace lapidary
