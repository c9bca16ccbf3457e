#include "views/tensor/table/tensor_table.h"

#include "model/io/csv/table.h"
#include "views/common/widgets.h"

#include <QClipboard>
#include <QHeaderView>
#include <QStyledItemDelegate>

namespace lapidary {
namespace {

/// Prevents a cell refresh, caused by a loaded block or an applied edit, from overwriting the text being typed.
class InputPreservingDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void setEditorData(QWidget* editor, const QModelIndex& cell) const override
    {
        if (const auto* line = qobject_cast<QLineEdit*>(editor); !line || !line->isModified())
            QStyledItemDelegate::setEditorData(editor, cell);
    }
};

int getColumnCharacterCount(const ElementInfo& info, bool showsBits)
{
    using enum ElementInfo::Kind;
    if (info.kind == String)
        return 28;
    if (showsBits)
        return (info.bits / 4) + (info.kind == Complex ? 6 : 3);
    if (info.kind == Float)
        return info.bits == 64 ? 22 : info.bits == 32 ? 13 : 10;
    if (info.kind == Complex)
        return info.bits == 128 ? 44 : 27;
    return std::max(5, (info.bits * 3 / 10) + 1);
}

} // namespace

TensorTable::TensorTable(QWidget* parent) : QTableView(parent)
{
    setAccessibleName(tr("Values"));
    setModel(&m_cells);
    setItemDelegate(new InputPreservingDelegate(this));
    setFrameShape(NoFrame);
    setSelectionMode(ContiguousSelection);
    setTabKeyNavigation(false);
    setWordWrap(false);
    setCornerButtonEnabled(false);
    QFont digits = font();
    digits.setFeature("tnum", 1);
    setFont(digits);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 7);
    verticalHeader()->setMinimumWidth(fontMetrics().horizontalAdvance("00000"));
    // Testing whether an entire column is selected would visit each of its cells on every repaint.
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()}) {
        header->setHighlightSections(false);
        header->setSelectionModel(new QItemSelectionModel(&m_cells, header));
    }
}

void TensorTable::syncWithModel()
{
    const int characters = getColumnCharacterCount(getElementInfo(m_cells.tensor().type), m_cells.showsBits());
    const int width = (characters * fontMetrics().horizontalAdvance(u'0')) + 14;
    if (horizontalHeader()->defaultSectionSize() != width)
        horizontalHeader()->setDefaultSectionSize(width);
    if (const QModelIndex cell = m_cells.currentCell(); cell != currentIndex()) {
        const QSignalBlocker blocker(this);
        selectionModel()->setCurrentIndex(cell, QItemSelectionModel::ClearAndSelect);
        scrollTo(cell);
    }
}

void TensorTable::copy()
{
    QRect range;
    for (const QItemSelectionRange& part : selectionModel()->selection())
        range |= QRect(part.left(), part.top(), part.width(), part.height());
    constexpr std::int64_t maxCells = 4'000'000;
    const std::int64_t count = std::int64_t{range.width()} * range.height();
    if (count > maxCells)
        emit statusMessagePosted(
            tr("At most %1 cells can be copied to the clipboard. Select fewer, or save the tensor as CSV.")
                .arg(formatCount(maxCells)));
    if (count > maxCells || count == 0)
        return;
    const auto print = [tensor = m_cells.tensor(), block = m_cells.getBlock(range),
                        style = TableStyle{'\t', m_cells.showsBits()}](const Context& context) {
        StringSink sink;
        writeTable(gatherBlock(tensor, block, context), style, sink, context);
        return toQt(sink.text).chopped(1);
    };
    m_copyJob.start(print, [this, range](const Result<QString>& text) {
        if (text)
            QGuiApplication::clipboard()->setText(*text);
        emit statusMessagePosted(
            text ? tr("Copied %1 × %2 cells.").arg(formatCount(range.height()), formatCount(range.width()))
                 : text.error().message);
    });
}

void TensorTable::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QTableView::currentChanged(current, previous);
    if (current.isValid())
        emit elementSelected(m_cells.elementAt(current));
}

void TensorTable::keyPressEvent(QKeyEvent* event)
{
    if (event == QKeySequence::Copy)
        copy();
    else
        QTableView::keyPressEvent(event);
}

void TensorTable::keyboardSearch(const QString& /*search*/) {}

} // namespace lapidary
