#pragma once

#include "model/runtime/run_shapes.h"
#include "model/runtime/verifier.h"
#include "views/accuracy/layer_details.h"
#include "views/common/page.h"
#include "views/graph/highlights.h"

namespace lapidary {

/// The dialogs of the Run panel. They are non-blocking; each calls `onAccepted` if the user accepts it.

using SymbolSizes = std::map<std::string, std::int64_t>;
void showSizesDialog(QWidget* parent, const SymbolSizes& proposed, std::function<void(const SymbolSizes&)> onAccepted);

void showImageOptionsDialog(QWidget* parent, const ImagePreprocessingOptions& options, const QString& acceptText,
                            std::function<void(const ImagePreprocessingOptions&)> onAccepted);

/// The reference to compare the current model with: `model` or a history step if one is set, otherwise `path`.
struct VerificationReference {
    QString name; ///< Empty if there is no reference.
    std::optional<Model> model;
    std::optional<Model::SerializedSnapshot> step;
    QString path; ///< A model, or a directory of expected outputs.
    Tolerance tolerance;

    Model load(const Context& context) const;
};

struct ReferenceDialogOptions {
    QString title;
    QString hint;
    QString acceptText;
    bool isOptional = false;
    bool isVerification = false; ///< Also offers tolerances, and a directory of expected outputs.
};
void showReferenceDialog(QWidget* parent, Document& document, const ReferenceDialogOptions& options,
                         std::function<void(const VerificationReference&)> onAccepted);

/// The provider and device that Run and Verify use.
ProviderOptions loadProviderOptions();
/// Lists the providers of the selected library, and stores the settings when the user accepts the dialog.
void showRuntimeDialog(QWidget* parent);

class ActivityBar;
class Banner;
class GraphPanel;
class InputsTable;
class ResultsView;
struct VerificationReference;

/// Runs the current model, with the inputs on the left and the results on the right. An edit clears the results.
class RunPanel : public QWidget {
    Q_OBJECT

public:
    RunPanel(Document& document, Selection& selection, GraphPanel& graph, QWidget* parent = nullptr);

    const QList<QAction*>& getMenuActions() const { return m_actions; }
    InputsTable& inputs() const { return *m_inputs; }

    bool isRunning() const { return m_job.isRunning(); }

    void profile(const std::function<void()>& onProfiled = {});
    void promptForLayerErrors();
    void measureLayers(const VerificationReference& reference);

signals:
    /// Requests that this panel be shown.
    void showRequested();
    void pageRequested(lapidary::Page* page);
    void fileRequested(const QString& path);
    void layersMeasured(const lapidary::ModelComparison& comparison, const lapidary::LayerReport& report);
    void profiled(const std::map<lapidary::NodeId, double>& seconds);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// The parameters of a background run of any kind.
    struct RunRequest {
        Model model;
        DatasetOptions datasetOptions;
        RunOptions options;
        QStringList notices;

        InputSpecification readFirstSample() { return Dataset(datasetOptions, {model}).readSample(0, notices); }
        Inputs inputs() { return prepareInputs(model, readFirstSample()); }
    };
    /// Displays the result of a run. Called on the GUI thread.
    using Presenter = std::function<void()>;

    void buildActions();
    void buildLayout();
    void extendMenu(QMenu* menu, Item item);
    void useInputPaths(const QStringList& paths);

    void start(const QString& activity, const std::function<Presenter(RunRequest&, const Context&)>& work);
    /// If `value` is not empty, opens that value when the run finishes.
    void run(const std::string& value = {});
    /// Offers to resize or pad the input image if that would help.
    void showShapeError(const RunShapes& shapes);
    void findNan();
    void showRuntimeShapes();
    void verifyAgainstReference(const VerificationReference& reference);

    void startComparison(const QString& activity, const VerificationReference& reference,
                         const std::function<Presenter(const ModelComparison&, const Context&)>& work);
    void showPredictions(const VerificationReference& reference);
    void benchmark(const VerificationReference& reference);
    void promptForReduction();

    void showMessages(Tone tone, const QStringList& messages);
    void openValues(int first);

    Document& m_document;
    Selection& m_selection;
    GraphPanel& m_graph;
    InputsTable* m_inputs;
    ResultsView* m_results;
    Banner* m_banner;
    ActivityBar* m_activity;
    QList<QAction*> m_actions;
    QList<QAction*> m_barActions;
    QAction* m_imageOptions = nullptr;
    RunResult m_result;

    Job m_job;
};

} // namespace lapidary
