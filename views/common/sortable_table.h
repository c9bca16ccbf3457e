#pragma once

#include "views/common/list_view.h"

namespace lapidary {

/// A table with columns of text on the left, and columns of measurements on the right. A click on a heading sorts it.
class SortableTable : public ListView {
    Q_OBJECT

public:
    struct Cell {
        QString text;
        std::optional<double> number; ///< The sort key of a measurement.
        QColor tint;
    };
    struct Row {
        int id = 0; ///< The default order.
        std::vector<Cell> cells;
    };

    /// `widths` are sample texts of the columns after the first, which takes the remaining width.
    SortableTable(const QString& accessibleName, const QStringList& headings, const QStringList& widths);

    void setRows(std::vector<Row> rows);
    std::vector<int> listSelectedIds() const;
    void selectRow(int id);

signals:
    void rowSelected(int id);

private:
    class Rows;
    Rows* m_rows;
};

} // namespace lapidary
