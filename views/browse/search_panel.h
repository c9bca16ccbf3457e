#pragma once

#include "views/common/list_view.h"
#include "views/graph/graph_panel.h"

#include <QAbstractTableModel>

class QTreeView;

namespace lapidary {

/// Search results, with a name column and a kind column.
class MatchesModel : public RowModel<Match> {
public:
    explicit MatchesModel(const Document& document) : RowModel({{}, {}}), m_document(document) {}

private:
    QVariant getCellData(const Match& match, int column, int role) const override;

    const Document& m_document;
};

/// A search field, with a result list while the query is not empty. Matches are also highlighted in the graph.
class SearchPanel : public QWidget {
    Q_OBJECT

public:
    SearchPanel(Document& document, Selection& selection, GraphPanel& graph, QWidget* parent = nullptr);

    void focusSearch();
    void clearSearch();

signals:
    void matchesChanged(const std::vector<lapidary::Match>& matches);
    /// `active` is true while the result list is visible and needs the space below the field.
    void activeChanged(bool active);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void setActive(bool active);
    void startSearch(bool shouldScroll);
    void showMatches(std::vector<Match> matches);
    void moveCurrentRow(int rows);

    Document& m_document;
    Selection& m_selection;
    GraphPanel& m_graph;
    QLineEdit* m_field;
    QLabel* m_count;
    ListView* m_list;
    MatchesModel m_matches;
    std::shared_ptr<const SearchIndex> m_index; ///< Index of the current model, built on the first search.

    int m_pendingRows = 0; ///< Row offset of a key pressed while the search was running.
    Job m_job;
};

} // namespace lapidary
