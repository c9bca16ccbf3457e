#pragma once

#include "views/common/page.h"
#include "views/graph/graph_view.h"

namespace lapidary {

class Minimap;

/// Shows a document's graph with its breadcrumb, minimap and toolbar, synchronized with the Selection.
class GraphPanel : public QWidget {
    Q_OBJECT

public:
    GraphPanel(Document& document, Selection& selection, QWidget* parent = nullptr);

    QList<QAction*> getMenuActions(Page::Menu menu) const { return m_menus.value(menu); }
    /// Whether the layout has finished and is displayed.
    bool isIdle() const { return m_view->isIdle() && !m_traceJob.isRunning(); }
    GraphView& view() { return *m_view; }

    /// Displays `overlay` while `panel` is visible, until the model changes.
    void setOverlay(QWidget& panel, Overlay overlay);
    /// Selects the group's nodes, or its owner node, and scrolls the group into view.
    void revealGroup(GroupId id);
    /// Exports the current layout, or only the selected nodes. The extension of `path` selects SVG, PNG or PDF.
    void exportTo(const QString& path, bool selectionOnly);

signals:
    /// A weight or a constant was double-clicked.
    void tensorRequested(lapidary::ValueId value);
    /// `item` is the model if multiple nodes or no nodes are selected.
    void contextMenuAboutToShow(QMenu* menu, lapidary::Item item);
    /// For the status bar.
    void statusMessagePosted(const QString& message);

protected:
    bool eventFilter(QObject* panel, QEvent* event) override;

private:
    void showOverlay();
    QAction* addCommand(Page::Menu menu, const QString& text, const QList<QKeySequence>& keys,
                        std::function<void()> run, const QString& icon = {});
    QAction* addToggle(const QString& setting, const QString& text, const QKeySequence& key, bool defaultValue,
                       const std::function<void(bool)>& apply);

    void addViewActions();
    void addToggles();
    void addGoActions();
    QWidget* makeToolBar();
    void updateActions();

    void syncSelection();
    void handleModelChanged(const Model& previous);
    /// True for a selection that differs from the current history entry because it is not recorded, such as a trace.
    bool isSelectionOutsideHistory() const;
    void navigateHistory(int steps);
    void traceSelection(Direction direction);
    void promptForExport(bool selectionOnly);
    void showMenu(QPoint position);
    void addStepMenu(QMenu& menu, Direction direction);

    Document& m_document;
    Selection& m_selection;
    GraphView* m_view;
    Minimap* m_minimap;

    QMap<Page::Menu, QList<QAction*>> m_menus;
    QList<QAction*> m_toggles;
    QList<QAction*> m_barActions;
    QList<QAction*> m_selectionActions; ///< Require a selection, and form its context menu.
    QAction* m_exportSelection = nullptr;
    QAction* m_actualSize = nullptr;
    QAction* m_back = nullptr;
    QAction* m_forward = nullptr;

    std::vector<GraphLocation> m_history;
    int m_historyIndex = -1; ///< Index into m_history.
    std::vector<std::pair<QPointer<QWidget>, Overlay>> m_overlays;
    Job m_exportJob;
    Job m_traceJob;
};

} // namespace lapidary
