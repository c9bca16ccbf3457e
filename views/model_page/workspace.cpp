#include "views/model_page/workspace.h"

#include "model/analysis/checker.h"
#include "views/accuracy/layers_panel.h"
#include "views/browse/browse_panels.h"
#include "views/browse/search_panel.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/compare/side_by_side.h"
#include "views/deploy/deploy_page.h"
#include "views/deploy/deploy_tools.h"
#include "views/edits/edit_actions.h"
#include "views/edits/forms.h"
#include "views/inspector/inspector.h"
#include "views/interface/interface_panel.h"
#include "views/model_page/diagnostics_panel.h"
#include "views/model_page/drawer.h"
#include "views/performance/costs_panel.h"
#include "views/run/inputs_table.h"
#include "views/run/run_panel.h"
#include "views/tensor/saving.h"

#include <QSettings>

namespace lapidary {
namespace {

/// Restores the splitter's sizes from the settings entry `key`, and saves them whenever they change.
QSplitter* persistSplitterSizes(const QString& key, QSplitter* splitter)
{
    splitter->restoreState(QSettings().value(key).toByteArray());
    splitter->setChildrenCollapsible(false);
    QObject::connect(splitter, &QSplitter::splitterMoved, [=] { QSettings().setValue(key, splitter->saveState()); });
    return splitter;
}

} // namespace

Workspace::Workspace(Document& document, Page& page)
    : m_document(document), m_page(page), m_selection(document), m_graph(new GraphPanel(document, m_selection)),
      m_search(new SearchPanel(document, m_selection, *m_graph)),
      m_interface(new InterfacePanel(document, m_selection)), m_inspector(new Inspector(document, m_selection)),
      m_diagnostics(new DiagnosticsPanel(document, m_selection)), m_comparison(new HistoryComparison(document)),
      m_graphStack(new GraphViewStack(document, m_selection, *m_graph, *m_comparison)),
      m_editActions(new EditActions(document, m_selection, *m_graph, *this)),
      m_history(makeHistoryPanel(document, m_editActions->recipeActions())),
      m_run(new RunPanel(document, m_selection, *m_graph)), m_layers(new LayersPanel(document, m_selection, *m_graph)),
      m_costs(new CostsPanel(document, m_selection)), m_summary(new SummaryPanel(document, m_selection, *m_graph)),
      m_deploy(new DeployTools(document, m_selection, *m_graph, *m_diagnostics, m_run->inputs(), *this)),
      m_sidebarTabs(new QTabWidget), m_drawer(new Drawer)
{
    m_columns = makeSplitter(Qt::Horizontal, {{buildSidebar(), 320}, {buildCentralArea(), 600}, {m_inspector, 310}}, 1);
    makeColumn(this, {persistSplitterSizes("layout/columns", m_columns)});

    setFocusProxy(m_graph);

    buildActions();
    connectComparison();
    connectDeployTools();
    connectMeasurements();
    connect(m_inspector, &Inspector::tensorRequested, this, &Workspace::openTensor);
    connect(m_graph, &GraphPanel::tensorRequested, this, &Workspace::openTensor);
    connect(m_graph, &GraphPanel::statusMessagePosted, &page, &Page::statusMessagePosted);
    connect(m_diagnostics, &DiagnosticsPanel::diagnosticsChanged, this, &Workspace::showDiagnosticCount);
}

Workspace::~Workspace()
{
    releaseFocus(*this);
    delete m_columns; // before the selection that its panels share
}

bool Workspace::isIdle() const
{
    return m_hasBeenChecked && !m_document.isChecking() && !m_document.isBusy() && !m_comparison->isComparing() &&
           !m_run->isRunning() && !m_layers->isLoading() && !m_costs->isLoading() && !m_summary->isLoading() &&
           !m_deploy->isChecking() && m_graphStack->isIdle();
}

QWidget* Workspace::buildSidebar()
{
    m_sidebarTabs->setDocumentMode(true);
    m_sidebarTabs->setTabToolTip(m_sidebarTabs->addTab(m_interface, tr("In/Out")), tr("Inputs and outputs"));
    auto* weights = new WeightsPanel(m_document, m_selection, *m_graph);
    connect(weights, &WeightsPanel::tensorRequested, this, &Workspace::openTensor);
    weights->setDragSource([this](const auto& ids) { return makeWeightsMimeData(m_document.current(), ids); });
    m_sidebarTabs->addTab(new OutlinePanel(m_document, m_selection, *m_graph), tr("Outline"));
    m_sidebarTabs->addTab(weights, tr("Weights"));
    m_sidebarTabs->addTab(m_summary, tr("Summary"));
    connect(m_search, &SearchPanel::activeChanged, m_sidebarTabs, &QWidget::setHidden);

    return makePanel({m_search, {m_sidebarTabs, 1}});
}

QWidget* Workspace::buildCentralArea()
{
    m_drawer->addPanel(m_diagnostics, tr("Problems"), "check", Qt::CTRL | Qt::SHIFT | Qt::Key_M);
    m_drawer->addPanel(m_comparison, tr("Before/After"), "compare", Qt::CTRL | Qt::Key_D);
    m_drawer->addPanel(m_history, tr("History"), "history", Qt::CTRL | Qt::Key_H);
    m_drawer->addPanel(m_run, tr("Run"), "run", Qt::CTRL | Qt::Key_R);
    m_drawer->addPanel(m_layers, tr("Layers"), "plot", Qt::CTRL | Qt::SHIFT | Qt::Key_L);
    m_drawer->addPanel(m_costs, tr("Costs"), "table", Qt::CTRL | Qt::SHIFT | Qt::Key_T);
    connect(m_run, &RunPanel::showRequested, this, [this] { m_drawer->showPanel(m_run); });
    connect(m_run, &RunPanel::pageRequested, &m_page, &Page::pageRequested);
    connect(&m_run->inputs(), &InputsTable::datasetOptionsChanged, this,
            [this] { m_document.setDataset(m_run->inputs().getVerificationDataset()); });
    QSplitter* rows = makeSplitter(Qt::Vertical, {{m_graphStack, 400}, {m_drawer, 260}}, 0);
    return makePanel({m_deploy->banner(), {persistSplitterSizes("layout/rows", rows), 1}});
}

void Workspace::buildActions()
{
    const QList<QAction*> undoAndRedo = makeUndoActions(m_document.undoStack(), this);
    QAction* editShape = makeAction(this, tr("Edit Input &Shape"), "shape", Qt::CTRL | Qt::Key_E,
                                    [this] { showInterfacePanel().editShape(); });
    editShape->setIconText(tr("Edit Shape"));
    QAction* editMany = makeAction(this, tr("Reshape &Many Inputs…"), Qt::CTRL | Qt::ALT | Qt::Key_E,
                                   [this] { showInterfacePanel().editByWildcard(); });
    QAction* storeShapes = makeAction(this, tr("Store &Inferred Shapes"), {}, [this] {
        m_document.apply(StoreShapes(),
                         [this](const Result<EditResult>& result) { showErrorUnlessSucceeded(this, result); });
    });
    QAction* saveWeights = makeAction(this, tr("Save All &Weights…"), {}, [this] {
        const Model& model = m_document.current();
        promptDumpWeights(this, model, findAllWeights(model.index()),
                          [this](const QString& note) { emit m_page.statusMessagePosted(note); });
    });
    QAction* find = makeAction(this, tr("&Find"), QKeySequence::Find, [this] {
        m_sidebarToggle->setChecked(true);
        m_search->focusSearch();
    });
    const auto makeToggleAction = [this](QWidget* column, const QString& key, const QString& text,
                                         const QKeySequence& shortcut) {
        QAction* action = makeAction(this, text, shortcut, [] {});
        action->setCheckable(true);
        action->setChecked(true);
        connect(action, &QAction::toggled, column, [column, key](bool shown) {
            column->setVisible(shown);
            QSettings().setValue(key, shown);
        });
        action->setChecked(QSettings().value(key, true).toBool());
        return action;
    };
    m_sidebarToggle = makeToggleAction(m_columns->widget(0), "layout/sidebar", tr("Sidebar"), Qt::CTRL | Qt::Key_B);

    m_menus[Page::Menu::File] = m_graph->getMenuActions(Page::Menu::File)
                                << m_comparison->exportMenu()->menuAction() << saveWeights;
    m_menus[Page::Menu::Edit] =
        undoAndRedo + QList{makeSeparator(this), find, makeSeparator(this), editShape, editMany, storeShapes};
    m_menus[Page::Menu::Edit] << makeSeparator(this) << m_editActions->getMenuActions() << makeSeparator(this)
                              << m_editActions->recipeActions();

    m_editActions->installContextMenu(*m_interface);
    m_menus[Page::Menu::View] =
        m_graph->getMenuActions(Page::Menu::View) +
        QList{makeSeparator(this), m_graphStack->sideBySideAction(), m_sidebarToggle,
              makeToggleAction(m_inspector, "layout/inspector", tr("Inspector"), Qt::CTRL | Qt::Key_I)} +
        m_drawer->panelActions();
    m_menus[Page::Menu::Go] = m_graph->getMenuActions(Page::Menu::Go)
                              << makeSeparator(this) << m_comparison->stepActions();
    m_menus[Page::Menu::Tools] = m_run->getMenuActions() + QList{makeSeparator(this)} + m_deploy->getMenuActions();
    m_toolBar = QList{makeSeparator(this)} + undoAndRedo +
                QList{makeSeparator(this), editShape, m_deploy->getQuantizeAction(), m_deploy->getDeployAction(),
                      makeSeparator(this)} +
                m_drawer->panelActions();
}

void Workspace::connectComparison()
{
    connect(m_interface, &InterfacePanel::previewChanged, this, [this](const std::optional<Snapshot>& preview) {
        if (preview || m_comparison->isPreviewing())
            m_comparison->setPreview(preview);
        if (preview)
            m_drawer->showPanel(m_comparison);
    });
    connect(m_interface, &InterfacePanel::applied, this, [this](const EditResult& edited) {
        if (edited.shapes)
            m_drawer->showPanel(m_comparison);
    });
    connect(m_search, &SearchPanel::matchesChanged, m_graphStack, &GraphViewStack::showMatches);
    connect(m_comparison, &ChangesPanel::statusMessagePosted, &m_page, &Page::statusMessagePosted);
    connect(m_comparison, &ChangesPanel::pageRequested, &m_page, &Page::pageRequested);
    connect(m_editActions, &EditActions::statusMessagePosted, &m_page, &Page::statusMessagePosted);
    connect(m_editActions, &EditActions::applied, this, [this](const EditResult& edited) {
        m_graphStack->revealNextChange();
        m_drawer->showPanel(m_comparison);
        emit m_page.statusMessagePosted(edited.listMessages().join(u' '));
    });
}

void Workspace::connectDeployTools()
{
    connect(m_deploy, &DeployTools::applied, this, [this] { m_drawer->showPanel(m_comparison); });

    connect(m_deploy, &DeployTools::quantized, this, [this] {
        const int before = m_document.undoStack().index() - 1;
        m_run->measureLayers({.name = m_document.getStepNames()[before], .step = m_document.steps()[before].snapshot});
    });
    connect(m_deploy, &DeployTools::deployPageRequested, this, [this] {
        delete m_deployPage;
        m_deployPage =
            new DeployPage(m_document, m_run->inputs(),
                           {m_page.getMenuActions(Page::Menu::File).at(1), m_editActions->recipeActions().front()});
        emit m_page.pageRequested(m_deployPage);
    });
    connect(m_deploy, &DeployTools::diagnosticsRequested, this, [this] { m_drawer->showPanel(m_diagnostics); });
    connect(m_deploy, &DeployTools::historyRequested, this, [this] { m_drawer->showPanel(m_history); });
    connect(m_deploy, &DeployTools::shapeEditRequested, this, [this] { showInterfacePanel().editShape(); });
}

void Workspace::connectMeasurements()
{
    connect(m_run, &RunPanel::fileRequested, &m_page, &Page::fileRequested);
    connect(m_layers, &LayersPanel::pageRequested, &m_page, &Page::pageRequested);
    connect(m_layers, &LayersPanel::measurementRequested, m_run, &RunPanel::promptForLayerErrors);
    connect(m_layers, &LayersPanel::remeasurementRequested, this, [this](const ModelComparison& previous) {
        m_run->measureLayers({previous.referenceName, previous.reference});
    });
    connect(m_run, &RunPanel::layersMeasured, this,
            [this](const ModelComparison& comparison, const LayerReport& report) {
                m_drawer->showPanel(m_layers);
                m_layers->showReport(comparison, report);
            });
    connect(m_run, &RunPanel::profiled, m_costs, &CostsPanel::setProfile);
    connect(m_costs, &CostsPanel::profileRequested, this,
            [this] { m_run->profile([this] { m_drawer->showPanel(m_costs); }); });
}

void Workspace::showDiagnosticCount()
{
    const std::vector<Diagnostic> diagnostics = m_diagnostics->diagnostics();
    const bool hasErrors = countErrors(diagnostics) > 0;
    m_drawer->setPanelTitle(m_diagnostics,
                            diagnostics.empty() ? tr("Problems") : tr("Problems (%1)").arg(diagnostics.size()));
    m_drawer->getPanelAction(m_diagnostics)
        ->setIcon(diagnostics.empty() ? makeThemedIcon("check")
                                      : makeToneIcon(hasErrors ? Tone::Error : Tone::Warning));
    // Show the panel after the first check, because an invalid model is usually opened to be fixed.
    if (m_document.shapes()->inferred && !std::exchange(m_hasBeenChecked, true) && hasErrors)
        m_drawer->showPanel(m_diagnostics);
}

void Workspace::openTensor(ValueId id)
{
    emit m_page.pageRequested(m_weightPages.emplace_back(makeEditableWeightPage(m_document, id)));
}

void Workspace::adoptWeightPages(const QList<QPointer<TensorPage>>& pages)
{
    for (const QPointer<TensorPage>& page : pages) {
        if (page)
            attachWeightPage(*m_weightPages.emplace_back(page), m_document);
    }
}

void Workspace::applyRecipe(const QString& path)
{
    m_editActions->applyRecipe(path);
}

InterfacePanel& Workspace::showInterfacePanel()
{
    m_search->clearSearch(); // its results cover the tabs
    m_sidebarToggle->setChecked(true);
    m_sidebarTabs->setCurrentWidget(m_interface);
    return *m_interface;
}

} // namespace lapidary
