// The Run panel's actions whose results appear in other panels or tabs.

#include "views/run/run_panel.h"

#include "model/edits/reduce/model_reduction.h"
#include "views/accuracy/prediction_page.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/performance/benchmark_page.h"

#include <QProcess>

namespace lapidary {

void RunPanel::startComparison(const QString& activity, const VerificationReference& reference,
                               const std::function<Presenter(const ModelComparison&, const Context&)>& work)
{
    start(activity, [reference, work](RunRequest& request, const Context& context) {
        const Model model = reference.name.isEmpty() ? request.model : reference.load(context);
        return work({model,
                     request.model,
                     reference.name,
                     request.datasetOptions,
                     {reference.tolerance, request.options.provider}},
                    context);
    });
}

void RunPanel::promptForLayerErrors()
{
    showReferenceDialog(this, m_document,
                        {tr("Layer Errors"),
                         tr("Runs both models on the Run panel's inputs, and compares each intermediate value."),
                         tr("Measure")},
                        [this](const VerificationReference& reference) { measureLayers(reference); });
}

void RunPanel::measureLayers(const VerificationReference& reference)
{
    startComparison(tr("Comparing layers"), reference,
                    [this](const ModelComparison& comparison, const Context& context) -> Presenter {
                        const LayerReport report =
                            compareModelLayers(comparison.reference, comparison.candidate, comparison.makeDataset(),
                                               comparison.options, context);
                        return [this, comparison, report] { emit layersMeasured(comparison, report); };
                    });
}

void RunPanel::showPredictions(const VerificationReference& reference)
{
    startComparison(tr("Running"), reference, [this](const ModelComparison& comparison, const Context&) -> Presenter {
        return [this, comparison] {
            emit pageRequested(new PredictionPage(QFileInfo(m_document.path()).fileName(), comparison));
        };
    });
}

void RunPanel::benchmark(const VerificationReference& reference)
{
    startComparison(tr("Benchmarking"), reference,
                    [this](const ModelComparison& comparison, const Context&) -> Presenter {
                        return [this, comparison] {
                            std::vector models{comparison.candidate};
                            QStringList names{tr("Current model")};
                            if (!comparison.referenceName.isEmpty()) {
                                models.insert(models.begin(), comparison.reference);
                                names.prepend(comparison.referenceName);
                            }
                            emit pageRequested(new BenchmarkPage(QFileInfo(m_document.path()).fileName(), models, names,
                                                                 comparison.dataset, comparison.options.provider));
                        };
                    });
}

void RunPanel::promptForReduction()
{
    auto* dialog = new FormDialog(
        tr("Reduce"),
        tr("Finds the smallest part of the model on which a command still fails, and saves it with its input values. "
           "Write {} for the model's path, and quote an argument that has spaces. No shell is involved."),
        tr("Reduce"), this);
    const QFileInfo file(m_document.path());
    QLineEdit* command = dialog->addField(tr("Command"), makeLineEdit({}, {}, "trtexec --onnx={}"));
    QLineEdit* message = dialog->addField(tr("Its output contains"), makeLineEdit({}, {}, tr("Optional")));
    QLineEdit* output = dialog->addField(
        tr("Save as"), makeLineEdit({}, file.dir().absoluteFilePath(file.completeBaseName() + ".reduced.onnx")));
    dialog->resize(600, dialog->sizeHint().height());
    dialog->openWithHandler([=, this] {
        const QString path = file.dir().absoluteFilePath(output->text());
        if (QFileInfo::exists(path))
            throwError(DiagnosticCode::InvalidArgument, tr("`%1` already exists. Choose another name."), path);
        start(tr("Reducing"),
              [this, path, options = ReductionOptions{QProcess::splitCommand(command->text()), message->text()}](
                  RunRequest& request, const Context& context) -> Presenter {
                  const ReducedModel reduced = reduceModel(
                      request.model, {options.command, options.requiredOutput, request.datasetOptions}, context);
                  return
                      [this, path, messages = QStringList(saveReducedModel(reduced, path, context)) + reduced.notices] {
                          showMessages(messages.size() > 1 ? Tone::Warning : Tone::Success, messages);
                          m_banner->addButton(tr("Open"), [this, path] { emit fileRequested(path); });
                      };
              });
    });
}

} // namespace lapidary
