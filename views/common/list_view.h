#pragma once

#include "views/common/widgets.h"

#include <QHeaderView>
#include <QStandardItemModel>
#include <QTreeView>

namespace lapidary {

/// Makes `list` a frameless, flat and read-only list.
void styleList(QTreeView& list, const QString& accessibleName);
/// Gives the first column the width that the others do not need.
void stretchFirstColumn(QTreeView& list);

/// A list in that style that shows placeholder text when it has no rows.
class ListView : public QTreeView {
    Q_OBJECT

public:
    explicit ListView(const QString& accessibleName, QWidget* parent = nullptr);

    void setEmptyText(const QString& text);

    /// Moves the current row by `offset`, wrapping around.
    void moveCurrentRow(int offset);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString m_emptyText;
};

/// A framed, read-only table that previews what a dialog will change.
class PreviewTable : public ListView {
public:
    PreviewTable(const QString& accessibleName, const QStringList& headings);
    void setRows(const QList<QStringList>& rows);

private:
    QStandardItemModel m_model;
};

/// A flat table with one `Row` for each row.
template <typename Row>
class RowModel : public QAbstractTableModel {
public:
    const std::vector<Row>& rows() const { return m_rows; }

    void setRows(std::vector<Row> rows)
    {
        beginResetModel();
        m_rows = std::move(rows);
        endResetModel();
    }

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : std::ssize(m_rows); }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_headings.size(); }

    QVariant data(const QModelIndex& cell, int role) const override
    {
        return cell.isValid() ? getCellData(m_rows[cell.row()], cell.column(), role) : QVariant();
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        return role == Qt::DisplayRole && orientation == Qt::Horizontal ? m_headings.value(section) : QVariant();
    }

protected:
    explicit RowModel(QStringList headings) : m_headings(std::move(headings)) {}
    virtual QVariant getCellData(const Row& row, int column, int role) const = 0;

    /// The caller emits the signals for its change.
    std::vector<Row>& mutableRows() { return m_rows; }

private:
    std::vector<Row> m_rows;
    QStringList m_headings;
};

} // namespace lapidary
