#include "views/deploy/deploy_page.h"

#include "model/tensor/comparison/error_sums.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/sortable_table.h"
#include "views/deploy/deploy_tools.h"
#include "views/deploy/target_selector.h"
#include "views/edits/edit_dialog.h"
#include "views/run/inputs_table.h"

namespace lapidary {
namespace {

QLabel* makeStepHeading(const QString& text, int topMargin = 14)
{
    QLabel* heading = makePlainLabel(text, {0, topMargin, 0, 0});
    heading->setFont(makeDemiBold(heading->font()));
    return heading;
}

} // namespace

DeployPage::DeployPage(Document& document, InputsTable& inputs, const QList<QAction*>& saveActions)
    : m_document(document), m_inputs(inputs), m_baseline(document.current()),
      m_undoActions(makeUndoActions(document.undoStack(), this)), m_target(new TargetSelector),
      m_targetSummary(makeHintLabel()),
      m_sizePanel(makePanel({makeHintLabel(tr("The target needs static shapes. Enter the sizes:"))}, {}, 6)),
      m_steps(makeMessageLabel()), m_banner(new Banner(Qt::Vertical)),
      m_prepareButton(makeButton(tr("&Prepare"), this, [this] { applyPreparation({}); })),
      m_quantizeButton(makeButton(tr("&Quantize…"), this, [this] { quantize(); })),
      m_violationSummary(makeStepHeading({}, 0)), m_violationList(new ListView(tr("Violations"))),
      m_comparison(new SortableTable(tr("Before and after"), {tr("Measure"), tr("Before"), tr("After")},
                                     {"99,999.9 MiB", "99,999.9 MiB"})),
      m_verdict(makeHintLabel()), m_activity(new ActivityBar)
{
    setWindowTitle(tr("Deploy %1").arg(QFileInfo(document.path()).fileName()));
    setWindowIcon(makeThemedIcon("deploy"));
    m_steps->setAccessibleName(tr("Plan"));
    m_violationList->setModel(&m_violations);
    m_violationList->setHeaderHidden(true);
    m_violationList->setTextElideMode(Qt::ElideMiddle);
    stretchFirstColumn(*m_violationList);
    m_comparison->setSortingEnabled(false);
    m_comparison->setFixedHeight(m_comparison->header()->sizeHint().height() + 4 * (fontMetrics().height() + 10) + 6);
    QWidget* results = makePanel(
        {m_violationSummary, {m_violationList, 1}, makeStepHeading(tr("Before and after")), m_comparison, m_verdict},
        {16, 16, 16, 16}, 6);
    makeColumn(this,
               {{makeSplitter(Qt::Horizontal, {{makeScrollArea(buildSteps(saveActions)), 500}, {results, 900}}, 1), 1},
                m_activity});

    setUpDelay(m_planDelay, 300, [this] {
        m_planJob.start([model = m_document.current(),
                         edit = makeEdit()](const Context& context) { return planDeployment(model, edit, context); },
                        [this](const Result<DeploymentPlan>& plan) { showPlan(plan); });
    });
    connect(m_target, &TargetSelector::targetChanged, this, &DeployPage::requestPlan);
    connect(&document, &Document::modelChanged, this, &DeployPage::handleModelChanged);
    connect(&document, &Document::busyChanged, m_activity, &ActivityBar::setActivity);
    connect(&document, &Document::progressed, m_activity, &ActivityBar::setProgress);
    connect(&inputs, &InputsTable::datasetOptionsChanged, this, &DeployPage::startComparison, Qt::QueuedConnection);
    connect(&inputs, &QObject::destroyed, this, [this] { // before the document is destroyed too
        for (Job* job : {&m_planJob, &m_measurementJob, &m_hostJob}) {
            job->disconnect(this);
            job->abandon();
        }
        m_planDelay.stop();
        m_document.disconnect(this);
        QCoreApplication::removePostedEvents(this, QEvent::MetaCall);
        setEnabled(false);
        deleteLater();
    });
    for (const Job* job : {&m_measurementJob, &m_hostJob}) {
        connect(job, &Job::runningChanged, this, &DeployPage::updateActivity);
        connect(job, &Job::progressed, m_activity, &ActivityBar::setProgress);
    }
    connect(m_activity, &ActivityBar::cancelled, this, [this] {
        m_document.cancel();
        m_measurementJob.cancel();
        m_hostJob.cancel();
    });
    handleModelChanged();
}

DeployPage::~DeployPage()
{
    for (const Job* job : {&m_measurementJob, &m_hostJob})
        job->disconnect(this);
}

bool DeployPage::isIdle() const
{
    return isEnabled() && !m_planDelay.isActive() && !m_planJob.isRunning() && !m_measurementJob.isRunning() &&
           !m_hostJob.isRunning() && !m_document.isBusy();
}

QWidget* DeployPage::buildSteps(const QList<QAction*>& saveActions)
{
    auto* samples = new QFormLayout;
    for (const auto& [label, field] :
         makeSampleFields(m_inputs, *this, [this](const Diagnostic& error) { showDiagnostic(this, error); }))
        samples->addRow(tr("%1:").arg(label), field);
    QList<LayoutItem> saveButtons;
    for (QAction* action : saveActions)
        saveButtons << makeButton(action->iconText() + "…", action, [action] { action->trigger(); });
    return makePanel({makeStepHeading(tr("1. Choose the target"), 0),
                      m_target,
                      m_targetSummary,
                      makeStepHeading(tr("2. Choose the inputs")),
                      makeHintLabel(tr("Each step is verified on the samples, or else on random inputs.")),
                      samples,
                      m_sizePanel,
                      makeStepHeading(tr("3. Prepare the model")),
                      m_steps,
                      m_banner,
                      {m_prepareButton, 0, Qt::AlignLeft},
                      makeStepHeading(tr("4. Quantize it, if you like")),
                      {m_quantizeButton, 0, Qt::AlignLeft},
                      makeStepHeading(tr("5. Save the result")),
                      makeHintLabel(tr("The recipe repeats these steps on the next export.")),
                      makeRow(nullptr, saveButtons << Stretch{1}, {}, 8),
                      Stretch{1}},
                     {16, 16, 16, 16}, 6);
}

void DeployPage::handleModelChanged()
{
    delete m_sizes;
    m_sizes = makeInputSizeRows(m_document.current().index());
    for (QLineEdit* field : m_sizes->findChildren<QLineEdit*>()) { // there is no default size here
        if (field->placeholderText().toInt() > 0)
            field->setPlaceholderText(Tr::tr("Such as %1").arg(field->placeholderText()));
    }
    m_sizePanel->layout()->addWidget(m_sizes);
    connect(m_sizes, &RowList::changed, this, &DeployPage::requestPlan);
    requestPlan();
    startComparison();
}

void DeployPage::requestPlan()
{
    const Result<TargetLimits> target = catchErrors([&] { return loadTarget(m_target->getReference()); });
    m_targetSummary->setText(target ? formatTargetSummary(*target) : QString());
    m_sizePanel->setVisible(target && target->requiresStaticShapes && !m_sizes->rows().isEmpty());
    m_quantizeButton->setEnabled(target && target->quantization);
    m_quantizeButton->setToolTip(m_quantizeButton->isEnabled() ? QString()
                                                               : tr("This target has no quantization scheme."));
    m_prepareButton->setEnabled(false);
    m_banner->hide();
    m_steps->setText(tr("Planning…"));
    m_violationSummary->setText(tr("Violations"));
    m_violations.setRows({});
    m_violationList->setEmptyText(tr("Checking…"));
    m_planJob.abandon();
    m_planDelay.start();
}

void DeployPage::showPlan(const Result<DeploymentPlan>& plan)
{
    m_violationList->setEmptyText({});
    if (!plan) {
        m_steps->clear();
        return m_banner->showMessage(Tone::Error, plan.error().message);
    }
    if (plan->needsSizes)
        return m_steps->setText(tr("Enter the input sizes to see the plan."));
    const QStringList items =
        mapToStrings(plan->steps, [](const QString& step) { return "• " + formatMessageHtml(step); });
    m_steps->setText(items.isEmpty() ? tr("There is nothing to change.")
                                     : tr("The plan, as one step that you can undo:") + "<br>" + items.join("<br>"));
    m_violationSummary->setText(tr("Violations: %1").arg(formatCount(std::ssize(plan->violations))));
    m_violations.setRows(plan->violations);
    m_violationList->setEmptyText(tr("The model fits %1.").arg(plan->target.title));
    m_prepareButton->setEnabled(!items.isEmpty() && plan->remaining.empty());
    if (plan->remaining.empty())
        return;
    QString message = tr("Violations without a fix: %1. The first: %2")
                          .arg(formatCount(std::ssize(plan->remaining)), plan->remaining.front().diagnostic.message);
    if (plan->split)
        message += u' ' + formatMessage(tr("A split there leaves %1 nodes for the device and %2 for the host."),
                                        plan->split->deviceNodes.size(), plan->split->hostNodes.size());
    m_banner->showMessage(Tone::Warning, message);
    if (plan->split)
        m_banner->addPersistentButton(tr("Split…"), [this] { saveHostPart(); });
    if (!items.isEmpty())
        m_banner->addPersistentButton(tr("Apply the Other Fixes"), [this] { applyPreparation("whole"); });
}

PrepareForTarget DeployPage::makeEdit(const std::string& part) const
{
    PrepareForTarget edit{.target = m_target->getReference().toStdString(), .part = part};
    const Index& index = m_document.current().index();
    for (const NamedArgument& size : m_sizePanel->isHidden() ? std::vector<NamedArgument>() : m_sizes->settings())
        (std::ranges::contains(index.getRequiredInputs(), index.find(size.name)) ? edit.shapes.inputs
                                                                                 : edit.shapes.symbols)
            .push_back(size);
    return edit;
}

void DeployPage::applyPreparation(const std::string& part)
{
    auto* dialog = new EditDialog(m_document, tr("Prepare"), this);
    dialog->setEdit([edit = makeEdit(part)] { return edit; });
    connect(dialog, &EditDialog::applied, this,
            [this](const EditResult& edited) { emit statusMessagePosted(edited.listMessages().join(u' ')); });
    m_measurementJob.abandon();
    dialog->enableImmediateApply();
    dialog->start();
}

/// The host part becomes a file, and the document continues with the device part.
void DeployPage::saveHostPart()
{
    const QString path =
        promptForSavePath(this, tr("Save the Host Part"),
                          QFileInfo(m_document.path()).completeBaseName() + ".host.onnx", getModelFileFilter());
    if (path.isEmpty())
        return;
    if (resolveSymbolicLinks(path) == resolveSymbolicLinks(m_document.path()))
        return showDiagnostic(this, {DiagnosticCode::OutputReplacesInput,
                                     tr("`%1` is the model itself. Choose another name for its host part.").arg(path)});
    const auto work = [path, model = m_document.current(),
                       edit = Edit(makeEdit("host"), {m_document.dataset()})](const Context& context) {
        return saveModel(getValueOrThrow(applyEdit(edit, model, context)).model, path, {}, context);
    };
    m_hostJob.start(work, [this](const Result<SaveResult>& saved) {
        if (showErrorUnlessSucceeded(this, saved))
            applyPreparation("device");
    });
}

void DeployPage::quantize()
{
    auto* dialog = new EditDialog(m_document, tr("Quantize"), this);
    buildQuantizeForm(*dialog, m_inputs, {}, m_target->getReference());
    m_measurementJob.abandon(); // it would disturb the latency that the edit reports
    connect(dialog, &QDialog::rejected, this, &DeployPage::startComparison);
    dialog->start();
}

void DeployPage::startComparison()
{
    m_measurementJob.abandon();
    m_comparison->setRows({});
    m_verdict->clear();
    const bool hasChanged = m_document.current() != m_baseline && m_document.getCurrentStepIndex() > 0;
    m_comparison->setEmptyText(hasChanged ? tr("Measuring…")
                                          : tr("The size, accuracy and latency appear after the first step."));
    if (!hasChanged)
        return;
    const auto work = [before = m_baseline, after = m_document.current(), dataset = m_document.dataset()](
                          const Context& context) { return compareDeployment(before, after, dataset, context); };
    m_measurementJob.start(work, [this](const Result<DeploymentComparison>& comparison) {
        if (comparison)
            showComparison(*comparison);
        else
            m_comparison->setEmptyText(replaceBackticksWithQuotes(comparison.error().message));
    });
}

void DeployPage::showComparison(const DeploymentComparison& comparison)
{
    std::vector<SortableTable::Row> rows;
    const auto addRow = [&](const QString& measure, const QString& before, const QString& after) {
        rows.push_back({static_cast<int>(rows.size()), {{measure}, {before, 0}, {after, 0}}});
    };
    addRow(tr("File size"), formatBytes(comparison.fileSizes[0]), formatBytes(comparison.fileSizes[1]));
    addRow(tr("Nodes"), formatCount(comparison.nodeCounts[0]), formatCount(comparison.nodeCounts[1]));
    QStringList sentences;
    if (comparison.sqnr)
        addRow(m_document.dataset().hasData() ? tr("Lowest output SQNR, on the samples")
                                              : tr("Lowest output SQNR, on random inputs"),
               {}, formatSqnr(*comparison.sqnr));
    else
        sentences << tr("The outputs cannot be compared. %1").arg(comparison.sqnr.error().message);
    if (comparison.benchmark) {
        const std::vector<Latency>& latencies = comparison.benchmark->models;
        addRow(tr("Median latency"), formatSeconds(latencies[0].medianSeconds),
               formatSeconds(latencies[1].medianSeconds));
        sentences << tr("On ONNX Runtime's CPU provider on this machine: %1.")
                         .arg(latencies[1].formatComparison(latencies[0]));
    } else {
        sentences << tr("The latency cannot be measured. %1").arg(comparison.benchmark.error().message);
    }
    m_comparison->setRows(std::move(rows));
    m_verdict->setText(replaceBackticksWithQuotes(sentences.join(u' ')));
}

void DeployPage::updateActivity()
{
    if (!m_document.isBusy())
        m_activity->setActivity(m_hostJob.isRunning()          ? tr("Saving the host part")
                                : m_measurementJob.isRunning() ? tr("Comparing")
                                                               : QString());
}

} // namespace lapidary
