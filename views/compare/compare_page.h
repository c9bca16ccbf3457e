#pragma once

#include "model/session/job.h"
#include "views/common/page.h"

#include <QFileSystemWatcher>

namespace lapidary {

class Banner;
class ChangesPanel;
class SideBySide;

/// The tab that compares two model files.
class ComparePage : public Page {
    Q_OBJECT

public:
    ComparePage(QString before, QString after, QWidget* parent = nullptr);

    QList<QAction*> getMenuActions(Menu menu) const override;
    bool isIdle() const override;

private:
    void compareFiles();
    void verifyFiles();

    QString m_before;
    QString m_after;
    ChangesPanel* m_changes;
    SideBySide* m_graphs;
    Banner* m_banner;
    QAction* m_verify;
    QFileSystemWatcher m_watcher;
    QTimer m_debounceTimer;
    Job m_verifyJob;
};

} // namespace lapidary
