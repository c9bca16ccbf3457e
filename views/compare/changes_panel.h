#pragma once

#include "model/session/document.h"
#include "views/common/page.h"
#include "views/compare/changes_model.h"
#include "views/graph/highlights.h"

namespace lapidary {

class ListView;

/// Compares two snapshots in the background, and lists the differences.
class ChangesPanel : public QWidget {
    Q_OBJECT

public:
    using SnapshotPair = std::pair<Snapshot, Snapshot>;

    explicit ChangesPanel(QWidget* parent = nullptr);

    /// `snapshots` also runs in the background, so it may load or deserialize models.
    void compare(std::function<SnapshotPair(const Context&)> snapshots);
    void clear(const QString& reason);
    /// Null until a comparison has finished.
    const ComparisonPtr& comparison() const { return m_comparison; }
    /// The marks of comparison() for the graph of one side.
    const Overlay& getOverlay(bool isAfter) const { return m_overlays[isAfter]; }
    bool isComparing() const { return m_job.isRunning(); }

    /// Adds `control` to the leading section of the panel's top row.
    void addControl(QWidget* control);
    /// Next and previous change.
    QList<QAction*> stepActions() const { return {m_next, m_previous}; }
    QMenu* exportMenu() const { return m_exportMenu; }
    /// Exports the filtered rows, as JSON if `path` ends in .json and otherwise as CSV.
    Result<void> exportTable(const QString& path) const;

signals:
    void comparisonChanged();
    void pageRequested(lapidary::Page* page);
    void changeChosen(const lapidary::Change& change);
    void statusMessagePosted(const QString& message);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    using MarkedComparison = std::pair<ComparisonPtr, std::array<Overlay, 2>>;

    void buildLayout();
    void showComparison(const MarkedComparison& marked, const QString& emptyText);
    void applyFilter();
    void openDifference(const Change& change);
    void fitColumns();

    void promptForExport(const QString& filter, const QString& suffix);

    ComparisonPtr m_comparison;
    std::array<Overlay, 2> m_overlays;
    ChangesModel m_model;
    QHBoxLayout* m_controls;
    QComboBox* m_kinds;
    QLineEdit* m_filter;
    QLabel* m_count;
    ListView* m_view;
    QAction* m_next;
    QAction* m_previous;
    QMenu* m_exportMenu;
    Job m_job;
};

/// Compares any two steps of a document's history, or the current model with a preview. After an edit, it compares the
/// steps before and after that edit. Updates are deferred while it is hidden.
class HistoryComparison : public ChangesPanel {
    Q_OBJECT

public:
    explicit HistoryComparison(Document& document, QWidget* parent = nullptr);

    void setPreview(std::optional<Snapshot> preview);
    QString getStepName(bool isAfter) const;
    bool isPreviewing() const { return m_preview.has_value(); }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void listSteps();
    void refresh();
    std::function<Snapshot()> makeSnapshotLoader(int step) const;

    Document& m_document;
    QComboBox* m_before;
    QComboBox* m_after;
    std::optional<Snapshot> m_preview;
    bool m_isStale = true;
};

} // namespace lapidary
