#pragma once

#include "views/compare/changes_panel.h"
#include "views/graph/graph_panel.h"

#include <QStackedWidget>

namespace lapidary {

/// Shows the two graphs of a ChangesPanel, with synchronized navigation. Updates are deferred while it is hidden.
class SideBySide : public QWidget {
    Q_OBJECT

public:
    explicit SideBySide(ChangesPanel& changes, QWidget* parent = nullptr);

    void setTitles(const QString& before, const QString& after);
    /// These take the items of `source`, which need not be either side. They do nothing while the widget is hidden.
    void revealItem(Item item, const Index& source);
    void showMatches(const std::vector<Match>& matches, const Index& source);
    GraphView& view(bool isAfter) const { return *m_views[isAfter]; }
    bool isIdle() const { return !m_comparison || (view(false).isIdle() && view(true).isIdle()); }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void connectView(bool isAfter);
    /// Selects `item` on one side, and the matched item on the other.
    void select(bool isAfter, Item item);
    void showChange(const Change& change);
    /// The offset from a box near the view center on side `isAfter` to the matched box on the other side.
    QPointF computeViewOffset(bool isAfter) const;

    ChangesPanel& m_changes;
    ComparisonPtr m_comparison;
    std::array<GraphView*, 2> m_views;
    std::array<QLabel*, 2> m_titles;
    bool m_isSyncing = false;
};

/// The central widget of a model tab: its graph, with any change overlay, or two graphs side by side.
class GraphViewStack : public QStackedWidget {
    Q_OBJECT

public:
    GraphViewStack(Document& document, Selection& selection, GraphPanel& graph, HistoryComparison& comparison);

    void showMatches(const std::vector<Match>& matches)
    {
        m_sideBySide->showMatches(matches, m_document.current().index());
    }
    QAction* sideBySideAction() const { return m_toggle; }
    bool isIdle() const;
    /// After the next comparison, scrolls to the nodes that the edit added or removed, if there are at most three.
    void revealNextChange() { m_revealsChange = true; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    void revealEdit(const Comparison& comparison);
    void reveal(const Change& change);

    Document& m_document;
    Selection& m_selection;
    GraphPanel& m_graph;
    HistoryComparison& m_comparison;
    SideBySide* m_sideBySide;
    QAction* m_toggle;
    bool m_revealsChange = false;
};

} // namespace lapidary
