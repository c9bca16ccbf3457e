#pragma once

#include "model/session/document.h"
#include "views/common/widgets.h"

#include <QTabWidget>

namespace lapidary {

/// The panels below the graph. Hidden until a panel is requested.
class Drawer : public QTabWidget {
    Q_OBJECT

public:
    explicit Drawer(QWidget* parent = nullptr);

    /// Returns the action that shows and hides the panel.
    QAction* addPanel(QWidget* panel, const QString& title, const QString& icon, const QKeySequence& shortcut);
    void showPanel(QWidget* panel);
    void setPanelTitle(QWidget* panel, const QString& title);
    QAction* getPanelAction(QWidget* panel) const { return m_actions[indexOf(panel)]; }
    const QList<QAction*>& panelActions() const { return m_actions; }

private:
    void setOpen(bool open);

    QList<QAction*> m_actions;
};

/// Lists a document's edits with their notes. Selecting an edit undoes or redoes to that step.
/// Each of `actions` becomes a button below the list.
QWidget* makeHistoryPanel(Document& document, const QList<QAction*>& actions);

} // namespace lapidary
