#include "views/model_page/drawer.h"

#include <QTextBrowser>
#include <QUndoView>

namespace lapidary {

Drawer::Drawer(QWidget* parent) : QTabWidget(parent)
{
    setDocumentMode(true);
    setCornerWidget(makeToolButton(makeAction(this, tr("Close Panel"), "close", {}, [this] { setOpen(false); })));
    connect(this, &QTabWidget::currentChanged, this, [this] { setOpen(!isHidden()); });
    hide();
}

QAction* Drawer::addPanel(QWidget* panel, const QString& title, const QString& icon, const QKeySequence& shortcut)
{
    const auto toggle = [this, panel] {
        if (panel == currentWidget() && !isHidden())
            setOpen(false);
        else
            showPanel(panel);
    };
    QAction* action = makeAction(this, title, icon, shortcut, toggle);
    action->setCheckable(true);
    m_actions << action;
    addTab(panel, title);
    return action;
}

void Drawer::showPanel(QWidget* panel)
{
    setCurrentWidget(panel);
    setOpen(true);
}

void Drawer::setPanelTitle(QWidget* panel, const QString& title)
{
    setTabText(indexOf(panel), title);
    getPanelAction(panel)->setIconText(title);
}

void Drawer::setOpen(bool open)
{
    setVisible(open);
    for (int tab = 0; tab < m_actions.size(); ++tab)
        m_actions[tab]->setChecked(open && tab == currentIndex());
}

QWidget* makeHistoryPanel(Document& document, const QList<QAction*>& actions)
{
    auto* steps = new QUndoView(&document.undoStack());
    steps->setAccessibleName(Tr::tr("History"));
    steps->setEmptyLabel(Tr::tr("As opened"));
    steps->setFrameShape(QFrame::NoFrame);
    auto* notes = new QTextBrowser;
    notes->setAccessibleName(Tr::tr("What the step did"));
    notes->setFrameShape(QFrame::NoFrame);
    notes->setPlaceholderText(Tr::tr("The changes made by an edit, and its verification result, are shown here."));
    notes->document()->setDocumentMargin(8);
    QObject::connect(&document.undoStack(), &QUndoStack::indexChanged, notes, [notes, &document](int step) {
        notes->setHtml(formatMessageHtml(document.steps()[step].notes.join(u'\n')));
    });

    QBoxLayout* buttons = makeRow(nullptr, {}, {6, 0, 6, 0}, 0);
    for (QAction* action : actions)
        buttons->addWidget(makeToolButton(action));
    buttons->addStretch();
    return makePanel({{makeSplitter(Qt::Horizontal, {{steps, 200}, {notes, 300}}), 1}, buttons});
}

} // namespace lapidary
