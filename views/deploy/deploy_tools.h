#pragma once

#include "model/edits/deploy/deploy_edits.h"
#include "model/edits/targets/target_check.h"
#include "views/common/widgets.h"
#include "views/graph/highlights.h"

namespace lapidary {

class EditDialog;
class InputsTable;

/// Labelled fields that show and change the samples in `inputs`. They belong to `owner`'s layout.
std::vector<std::pair<QString, QWidget*>> makeSampleFields(InputsTable& inputs, QWidget& owner,
                                                           const std::function<void(const Diagnostic&)>& showError);

/// Each function adds the fields of one edit to `dialog` and sets its edit factory. The edit is verified on `samples`.
void buildSimplifyForm(EditDialog& dialog);
/// `selected` names the nodes that the user may choose to keep.
void buildPrecisionForm(EditDialog& dialog, bool isFloat16, bool hasSamples, const std::vector<std::string>& selected);
void buildFuseForm(EditDialog& dialog);
/// The form also changes the samples in `inputs`.
void buildQuantizeForm(EditDialog& dialog, InputsTable& inputs, const std::vector<std::string>& selected,
                       const QString& preferredTarget = {});
void buildOpsetForm(EditDialog& dialog, const Model& model);

/// Opens a dialog initialized with the last selected limits, because one device is the target of many models.
void showTargetDialog(QWidget* parent, std::function<void(const TargetLimits&)> onChosen);

class Banner;
class EditDialog;
class GraphPanel;
class DiagnosticsPanel;

/// The commands that prepare a document for deployment, and the check against the target's limits.
class DeployTools : public QObject {
    Q_OBJECT

public:
    /// `window` owns this object and its dialogs.
    DeployTools(Document& document, Selection& selection, GraphPanel& graph, DiagnosticsPanel& diagnostics,
                InputsTable& inputs, QWidget& window);

    const QList<QAction*>& getMenuActions() const { return m_actions; }
    QAction* getDeployAction() const { return m_deployAction; }
    QAction* getQuantizeAction() const { return m_quantizeAction; }
    /// Suggests Simplify and reports the result of an edit. The caller adds it above the graph.
    Banner* banner() const { return m_banner; }
    bool isChecking() const { return m_checkJob.isRunning(); }

signals:
    void applied();
    void quantized();

    /// Each requests that the corresponding panel be shown.
    void deployPageRequested();
    void diagnosticsRequested();
    void historyRequested();
    void shapeEditRequested();

private:
    EditDialog* open(const QString& title, bool showsDialog, const std::function<void(EditDialog&)>& buildForm);
    void simplify(bool showsDialog);
    void changePrecision();
    void quantize();
    void changeOpset();
    void applySuggestedFix(const TargetViolation& violation);
    void showEditResult(const EditResult& edited);
    void suggestSimplifyIfMadeStatic(int step);
    void chooseTarget();
    void setTarget(const TargetLimits& target);
    void startTargetCheck();

    void showViolations(const QString& state, std::vector<TargetViolation> violations);

    Document& m_document;
    Selection& m_selection;
    GraphPanel& m_graph;
    DiagnosticsPanel& m_diagnostics;
    InputsTable& m_inputs;

    QWidget& m_window;
    Banner* m_banner;
    QAction* m_deployAction;
    QAction* m_quantizeAction;
    QList<QAction*> m_actions;
    TargetLimits m_target;

    int m_step = 0;
    std::pair<size_t, int> m_dynamicDimensionCounts;
    Job m_checkJob;
};

} // namespace lapidary
