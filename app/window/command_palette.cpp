#include "app/window/command_palette.h"

#include "views/common/list_view.h"

#include <QTreeWidget>

namespace lapidary {

CommandPalette::CommandPalette(const QList<QAction*>& menus, QWidget* parent)
    : QDialog(parent), m_query(makeLineEdit(tr("Find a Command"), {}, tr("Type some words of a command"))),
      m_list(new QTreeWidget)
{
    setWindowTitle(tr("Find a Command"));
    setAttribute(Qt::WA_DeleteOnClose);

    m_query->setTextMargins(4, 4, 4, 4);
    m_query->installEventFilter(this);
    m_list->setColumnCount(3);
    styleList(*m_list, tr("Commands"));
    stretchFirstColumn(*m_list);
    m_list->setHeaderHidden(true);
    m_list->setFocusPolicy(Qt::NoFocus);
    addCommands(menus, {});

    makeColumn(this, {m_query, m_list}, styleMargins, styleSpacing);
    resize(660, 440);

    connect(m_query, &QLineEdit::textChanged, this, &CommandPalette::filterCommands);
    connect(m_query, &QLineEdit::returnPressed, this, &CommandPalette::runCurrentCommand);
    connect(m_list, &QTreeWidget::itemClicked, this, &CommandPalette::runCurrentCommand);
    filterCommands();
}

void CommandPalette::addCommands(const QList<QAction*>& actions, const QString& path)
{

    for (QAction* action : actions) {
        if (action->isSeparator() || !action->isEnabled())
            continue;
        const QString text = removeMnemonic(action->text());
        if (QMenu* menu = action->menu()) {
            emit menu->aboutToShow(); // some menus are populated only by this signal
            addCommands(menu->actions(), path.isEmpty() ? text : path + " › " + text);
            continue;
        }
        auto* row = new QTreeWidgetItem(m_list, {text, path, action->shortcut().toString(QKeySequence::NativeText)});
        for (const int column : {1, 2})
            row->setForeground(column, getToneColor(Tone::Muted, palette()));
        m_commands << action;
    }
}

void CommandPalette::filterCommands()
{
    const QStringList words = m_query->text().split(u' ', Qt::SkipEmptyParts);
    const auto hasAllWords = [&](const QString& text) {
        return std::ranges::all_of(words,
                                   [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    // Prefer the shortest name that contains all the words, as the most likely match.
    QTreeWidgetItem* best = nullptr;
    const auto distance = [&](const QTreeWidgetItem* row) {
        return std::pair(!hasAllWords(row->text(0)), words.isEmpty() ? 0 : row->text(0).size());
    };
    for (int rowIndex = 0; rowIndex < m_list->topLevelItemCount(); ++rowIndex) {
        QTreeWidgetItem* row = m_list->topLevelItem(rowIndex);
        row->setHidden(!hasAllWords(row->text(0) + u' ' + row->text(1)));
        if (!row->isHidden() && (!best || distance(row) < distance(best)))
            best = row;
    }
    m_list->setCurrentItem(best);
}

void CommandPalette::runCurrentCommand()
{
    if (QAction* action = m_commands.value(m_list->currentIndex().row())) {
        accept();
        QTimer::singleShot(0, action, &QAction::trigger); // once the window has the focus again
    }
}

bool CommandPalette::eventFilter(QObject* watched, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown)
        return QCoreApplication::sendEvent(m_list, event);
    return QDialog::eventFilter(watched, event);
}

} // namespace lapidary
