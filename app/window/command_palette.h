#pragma once

#include "views/common/widgets.h"

class QTreeWidget;

namespace lapidary {

/// Finds any menu entry by typing some of its words, and runs it. It deletes itself.
class CommandPalette : public QDialog {
    Q_OBJECT

public:
    CommandPalette(const QList<QAction*>& menus, QWidget* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addCommands(const QList<QAction*>& actions, const QString& path);
    void filterCommands();
    void runCurrentCommand();

    QLineEdit* m_query;
    QTreeWidget* m_list;
    QList<QPointer<QAction>> m_commands;
};

} // namespace lapidary
