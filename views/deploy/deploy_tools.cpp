#include "views/deploy/deploy_tools.h"

#include "model/edits/recipe.h"
#include "model/ir/graph/references.h"
#include "views/common/banner.h"
#include "views/edits/edit_dialog.h"
#include "views/graph/graph_panel.h"
#include "views/model_page/diagnostics_panel.h"

namespace lapidary {
namespace {

/// Also returns the input count, so that removing an input is not mistaken for making its dimensions static.
std::pair<size_t, int> countDynamicDimensions(const Index& index)
{
    int count = 0;
    const std::vector<ValueId> inputs = index.getRequiredInputs();
    for (const ValueId id : inputs) {
        for (const Dim& dim : getDeclaredShape(index, id).value_or(Shape()))
            count += dim.size ? 0 : 1;
    }
    return {inputs.size(), count};
}

bool isMostlyFloat16(const Model& model)
{
    std::int64_t float16Surplus = 0;
    forEachTensor(model.skeleton(), [&](const onnx::TensorProto& tensor) {
        const int sign = tensor.data_type() == onnx::TensorProto::FLOAT16 ? 1
                         : tensor.data_type() == onnx::TensorProto::FLOAT ? -1
                                                                          : 0;
        float16Surplus += sign * countElements(tensor.dims()).value_or(0);
    });
    return float16Surplus > 0;
}

Overlay makeViolationOverlay(const Index& index, const std::vector<TargetViolation>& violations)
{
    Overlay overlay;
    for (const TargetViolation& violation : violations) {
        if (violation.diagnostic.node != noId)
            overlay.nodes[violation.diagnostic.node].mark = Mark::Diagnostic;
        if (violation.diagnostic.value == noId)
            continue;
        overlay.values[violation.diagnostic.value].emphasised = true;
        const Value& value = index.value(violation.diagnostic.value);
        if (value.producer != noId)
            overlay.nodes[value.producer].mark = Mark::Diagnostic;
        for (const Use& use : value.isInitializer() ? std::span(value.uses) : std::span<const Use>())
            overlay.nodes[use.node].mark = Mark::Diagnostic; // an initializer is drawn inside its consumers
    }
    return overlay;
}

} // namespace

DeployTools::DeployTools(Document& document, Selection& selection, GraphPanel& graph, DiagnosticsPanel& diagnostics,
                         InputsTable& inputs, QWidget& window)
    : QObject(&window), m_document(document), m_selection(selection), m_graph(graph), m_diagnostics(diagnostics),
      m_inputs(inputs), m_window(window), m_banner(new Banner(Qt::Horizontal)),
      m_deployAction(makeAction(this, tr("&Deploy…"), "deploy", Qt::CTRL | Qt::SHIFT | Qt::Key_Y,
                                [this] { emit deployPageRequested(); })),
      m_quantizeAction(makeAction(this, tr("&Quantize…"), "quantize", Qt::CTRL | Qt::Key_U, [this] { quantize(); })),
      m_dynamicDimensionCounts(countDynamicDimensions(document.current().index()))
{
    m_actions = {m_deployAction,
                 makeAction(this, tr("&Simplify…"), Qt::CTRL | Qt::Key_L, [this] { simplify(true); }),
                 makeAction(this, tr("&Fuse…"), Qt::CTRL | Qt::SHIFT | Qt::Key_U,
                            [this] { open(tr("Fuse"), true, buildFuseForm); }),
                 makeAction(this, tr("Change Pre&cision…"), {}, [this] { changePrecision(); }),
                 m_quantizeAction,
                 makeAction(this, tr("Change &Opset…"), {}, [this] { changeOpset(); }),
                 makeAction(this, tr("Check Against &Target…"), Qt::CTRL | Qt::Key_T, [this] { chooseTarget(); })};

    connect(&diagnostics, &DiagnosticsPanel::fixRequested, this, &DeployTools::applySuggestedFix);
    connect(&diagnostics, &DiagnosticsPanel::targetChangeRequested, this, &DeployTools::chooseTarget);
    connect(&diagnostics, &DiagnosticsPanel::targetClearRequested, this, [this] { setTarget({}); });
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, &DeployTools::suggestSimplifyIfMadeStatic);
    connect(&document, &Document::shapesChanged, this, &DeployTools::startTargetCheck);
    connect(&document, &Document::modelChanged, this, [this] {
        m_banner->hide();
        m_checkJob.abandon();
        showViolations(tr("Checking…"), {});
    });
}

EditDialog* DeployTools::open(const QString& title, bool showsDialog, const std::function<void(EditDialog&)>& buildForm)
{
    auto* dialog = new EditDialog(m_document, title, &m_window);
    buildForm(*dialog);
    connect(dialog, &EditDialog::applied, this, &DeployTools::showEditResult);
    if (!showsDialog)
        dialog->enableImmediateApply();
    dialog->start();
    return dialog;
}

void DeployTools::simplify(bool showsDialog)
{
    open(tr("Simplify"), showsDialog, buildSimplifyForm);
}

void DeployTools::changePrecision()
{
    const Model& model = m_document.current();
    open(tr("Change Precision"), true, [&](EditDialog& dialog) {
        buildPrecisionForm(dialog, isMostlyFloat16(model), m_document.dataset().hasData(),
                           makeNodeReferences(model.index(), m_selection.nodes()));
    });
}

void DeployTools::quantize()
{

    const EditDialog* dialog = open(tr("Quantize"), true, [&](EditDialog& form) {
        buildQuantizeForm(form, m_inputs, makeNodeReferences(m_document.current().index(), m_selection.nodes()));
    });
    connect(dialog, &EditDialog::applied, this, &DeployTools::quantized);
}

void DeployTools::changeOpset()
{
    open(tr("Change Opset"), true, [this](EditDialog& dialog) { buildOpsetForm(dialog, m_document.current()); });
}

void DeployTools::applySuggestedFix(const TargetViolation& violation)
{
    if (!m_target.reference.isEmpty()) // the page asks for sizes, and offers a split
        return emit deployPageRequested();
    if (!violation.suggestedFix)
        return emit shapeEditRequested();
    open(violation.suggestedFix->description(), false,
         [&](EditDialog& dialog) { dialog.setEdit([edit = *violation.suggestedFix] { return edit; }); });
}

void DeployTools::showEditResult(const EditResult& edited)
{
    // Indented detail lines are shown only in the History panel.
    const QStringList summaryLines =
        mapToStrings(edited.listMessages(), [&](const QString& message) { return message.section(u'\n', 0, 0); });
    m_banner->showMessage(edited.isVerified && edited.warnings.empty() ? Tone::Success : Tone::Accent,
                          summaryLines.join(u'\n'));
    if (summaryLines != edited.listMessages())
        m_banner->addButton(tr("Details"), [this] { emit historyRequested(); });
    m_banner->addButton(tr("Close"));
    // Keep the Problems panel open while the user is fixing target violations.
    if (m_target.isEmpty() || !m_diagnostics.isVisible())
        emit applied();
}

void DeployTools::suggestSimplifyIfMadeStatic(int step)
{
    const auto [inputs, open] = countDynamicDimensions(m_document.current().index());
    const auto [previousInputCount, previousDynamicCount] = std::exchange(m_dynamicDimensionCounts, {inputs, open});
    if (std::exchange(m_step, step) >= step || inputs != previousInputCount || open >= previousDynamicCount)
        return;
    m_banner->showMessage(Tone::Accent,
                          tr("With these dimensions static, the model's shape computations can be constant-folded."));
    m_banner->addButton(tr("Simplify"), [this] { simplify(false); });
    m_banner->addButton(tr("Not Now"));
}

void DeployTools::chooseTarget()
{
    showTargetDialog(&m_window, [this](const TargetLimits& target) {
        setTarget(target);
        emit diagnosticsRequested();
    });
}

void DeployTools::setTarget(const TargetLimits& target)
{
    m_target = target;
    m_checkJob.abandon();
    showViolations(tr("Checking…"), {});
    startTargetCheck();
}

void DeployTools::startTargetCheck()
{
    if (m_target.isEmpty() || !m_document.shapes()->inferred)
        return;
    const auto work = [model = m_document.current(), shapes = m_document.shapes(), target = m_target](
                          const Context& context) { return checkTarget(model, *shapes, target, context); };
    m_checkJob.start(work, [this](const Result<std::vector<TargetViolation>>& violations) {
        if (!violations)
            showViolations(tr("The check failed."), {{violations.error()}});
        else
            showViolations(violations->empty() ? tr("The model has no violations.")
                                               : tr("Violations: %1.").arg(formatCount(std::ssize(*violations))),
                           *violations);
    });
}

void DeployTools::showViolations(const QString& state, std::vector<TargetViolation> violations)
{
    m_graph.setOverlay(m_diagnostics, makeViolationOverlay(m_document.current().index(), violations));
    const QString name = m_target.reference.isEmpty() ? m_target.describe()
                         : m_target.isTested          ? m_target.title
                                                      : tr("%1 (untested)").arg(m_target.title);
    m_diagnostics.showTarget(m_target.isEmpty() ? QString() : tr("Target: %1. %2").arg(name, state),
                             std::move(violations));
}

} // namespace lapidary
