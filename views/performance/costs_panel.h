#pragma once

#include "views/common/selection.h"
#include "views/common/widgets.h"

namespace lapidary {

class SortableTable;

/// A sortable table of each node's cost, at the sizes of the last run.
class CostsPanel : public QWidget {
    Q_OBJECT

public:
    CostsPanel(Document& document, Selection& selection, QWidget* parent = nullptr);

    void setProfile(std::map<NodeId, double> seconds);
    bool isLoading() const { return m_job.isRunning(); }

signals:
    void profileRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    Document& m_document;
    SortableTable* m_table;
    QLabel* m_summary;
    std::map<NodeId, double> m_seconds;
    Job m_job;
};

} // namespace lapidary
