#pragma once

#include "views/common/page.h"
#include "views/common/selection.h"

#include <QMap>

class QTabWidget;

namespace lapidary {

class CostsPanel;
class SummaryPanel;
class DeployTools;
class LayersPanel;
class Drawer;
class GraphPanel;
class GraphViewStack;
class HistoryComparison;

class Inspector;
class InterfacePanel;
class DiagnosticsPanel;
class RunPanel;
class SearchPanel;
class TensorPage;
class EditActions;

/// The panels of one document, and their signal connections.
class Workspace : public QWidget {
    Q_OBJECT

public:
    /// `page` forwards new tabs and status messages to the window.
    Workspace(Document& document, Page& page);
    ~Workspace() override;

    Selection& selection() { return m_selection; }
    GraphPanel& graph() const { return *m_graph; }
    RunPanel& runPanel() const { return *m_run; }
    QList<QAction*> getMenuActions(Page::Menu menu) const { return m_menus.value(menu); }
    const QList<QAction*>& getToolBarActions() const { return m_toolBar; }
    bool isIdle() const;
    void applyRecipe(const QString& path);
    /// The tabs of its weights, which the workspace of the reloaded model adopts.
    const QList<QPointer<TensorPage>>& weightPages() const { return m_weightPages; }
    void adoptWeightPages(const QList<QPointer<TensorPage>>& pages);

private:
    QWidget* buildSidebar();
    QWidget* buildCentralArea();
    void buildActions();
    void connectComparison();
    void connectDeployTools();
    void connectMeasurements();
    void showDiagnosticCount();
    void openTensor(ValueId id);
    InterfacePanel& showInterfacePanel();

    Document& m_document;
    Page& m_page;
    Selection m_selection;
    GraphPanel* m_graph;
    SearchPanel* m_search;
    InterfacePanel* m_interface;
    Inspector* m_inspector;
    DiagnosticsPanel* m_diagnostics;
    HistoryComparison* m_comparison;
    GraphViewStack* m_graphStack;
    EditActions* m_editActions;
    QWidget* m_history;
    RunPanel* m_run;
    LayersPanel* m_layers;
    CostsPanel* m_costs;
    SummaryPanel* m_summary;
    DeployTools* m_deploy;
    QTabWidget* m_sidebarTabs;
    Drawer* m_drawer;
    QSplitter* m_columns = nullptr;
    QAction* m_sidebarToggle = nullptr;
    QMap<Page::Menu, QList<QAction*>> m_menus;
    QList<QAction*> m_toolBar;
    QPointer<Page> m_deployPage;
    QList<QPointer<TensorPage>> m_weightPages;
    bool m_hasBeenChecked = false;
};

} // namespace lapidary
