#pragma once

#include "model/edits/targets/deployment.h"
#include "model/session/document.h"
#include "views/common/page.h"
#include "views/model_page/diagnostics_panel.h"

namespace lapidary {

class ActivityBar;
class Banner;
class EditDialog;
class InputsTable;
class RowList;
class SortableTable;
class TargetSelector;

/// Leads from a document's model to one for a target: choose, plan, prepare, quantize, compare and save.
class DeployPage : public Page {
    Q_OBJECT

public:
    /// The page closes with `inputs`, which belongs to the document's tab. `saveActions` become buttons.
    DeployPage(Document& document, InputsTable& inputs, const QList<QAction*>& saveActions);

    QList<QAction*> getMenuActions(Menu menu) const override
    {
        return menu == Menu::Edit ? m_undoActions : QList<QAction*>();
    }
    QList<QAction*> getToolBarActions() const override { return m_undoActions; }
    ~DeployPage() override;
    bool isIdle() const override;

private:
    QWidget* buildSteps(const QList<QAction*>& saveActions);
    void handleModelChanged();
    void requestPlan();
    void showPlan(const Result<DeploymentPlan>& plan);
    PrepareForTarget makeEdit(const std::string& part = {}) const;
    void applyPreparation(const std::string& part);
    void saveHostPart();
    void quantize();
    void startComparison();
    void showComparison(const DeploymentComparison& comparison);
    void updateActivity();

    Document& m_document;
    InputsTable& m_inputs;
    Model m_baseline; ///< The model when the page was opened.
    QList<QAction*> m_undoActions;
    TargetSelector* m_target;
    QLabel* m_targetSummary;
    QWidget* m_sizePanel;
    RowList* m_sizes = nullptr;
    QLabel* m_steps;
    Banner* m_banner;
    QPushButton* m_prepareButton;
    QPushButton* m_quantizeButton;
    QLabel* m_violationSummary;
    DiagnosticsModel m_violations;
    ListView* m_violationList;
    SortableTable* m_comparison;
    QLabel* m_verdict;
    ActivityBar* m_activity;
    QTimer m_planDelay;
    Job m_planJob;
    Job m_measurementJob;
    Job m_hostJob;
};

} // namespace lapidary
