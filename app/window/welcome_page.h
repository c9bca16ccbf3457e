#pragma once

#include "views/common/page.h"

namespace lapidary {

/// Shown when no file is open: a drop zone, the start actions, and recent files.
class WelcomePage : public Page {
    Q_OBJECT

public:
    /// Each of `startActions` becomes a button.
    explicit WelcomePage(const QList<QAction*>& startActions, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void listRecentFiles();

    QLabel* m_recent;
};

} // namespace lapidary
