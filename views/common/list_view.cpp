#include "views/common/list_view.h"

namespace lapidary {

void styleList(QTreeView& list, const QString& accessibleName)
{
    list.setAccessibleName(accessibleName);
    list.setFrameShape(QFrame::NoFrame);
    list.setRootIsDecorated(false);
    list.setUniformRowHeights(true);
    list.setAllColumnsShowFocus(true);
    list.setIndentation(14);
    list.setEditTriggers(QAbstractItemView::NoEditTriggers);
    list.setTextElideMode(Qt::ElideMiddle);
}

void stretchFirstColumn(QTreeView& list)
{
    list.header()->setStretchLastSection(false);
    list.header()->setResizeContentsPrecision(100);
    list.header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list.header()->setSectionResizeMode(0, QHeaderView::Stretch);
}

ListView::ListView(const QString& accessibleName, QWidget* parent) : QTreeView(parent)
{
    styleList(*this, accessibleName);
}

void ListView::setEmptyText(const QString& text)
{
    m_emptyText = text;
    viewport()->update();
}

void ListView::moveCurrentRow(int offset)
{
    const int from = selectionModel()->hasSelection() ? currentIndex().row() : offset > 0 ? -1 : 0;
    if (const int count = model()->rowCount(); count > 0)
        setCurrentIndex(model()->index((from + offset + count) % count, 0));
}

void ListView::paintEvent(QPaintEvent* event)
{
    QTreeView::paintEvent(event);
    if (model() && model()->rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(viewport()->rect().adjusted(16, 8, -16, -8), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
}

PreviewTable::PreviewTable(const QString& accessibleName, const QStringList& headings) : ListView(accessibleName)
{
    m_model.setHorizontalHeaderLabels(headings);
    setModel(&m_model);
    setFrameShape(QFrame::StyledPanel);
    header()->setSectionResizeMode(QHeaderView::Stretch);
}

void PreviewTable::setRows(const QList<QStringList>& rows)
{
    m_model.setRowCount(static_cast<int>(rows.size()));
    for (int row = 0; row < rows.size(); ++row) {
        for (int column = 0; column < rows[row].size(); ++column)
            m_model.setData(m_model.index(row, column), rows[row][column]);
    }
}

} // namespace lapidary
