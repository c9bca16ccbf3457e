#include "views/run/run_panel.h"

#include "model/ir/graph/references.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/graph/graph_panel.h"
#include "views/run/inputs_table.h"
#include "views/run/results_view.h"

#include "model/io/tensor/tensor_format.h"

#include <QFileDialog>

namespace lapidary {

RunPanel::RunPanel(Document& document, Selection& selection, GraphPanel& graph, QWidget* parent)
    : QWidget(parent), m_document(document), m_selection(selection), m_graph(graph),
      m_inputs(new InputsTable(document)), m_results(new ResultsView), m_banner(new Banner(Qt::Horizontal)),
      m_activity(new ActivityBar)
{
    buildActions();
    buildLayout();
    setAcceptDrops(true);
    graph.setAcceptDrops(true);
    graph.installEventFilter(this);

    connect(&graph, &GraphPanel::contextMenuAboutToShow, this, &RunPanel::extendMenu);
    connect(&m_job, &Job::progressed, m_activity, &ActivityBar::setProgress);
    connect(m_activity, &ActivityBar::cancelled, &m_job, &Job::cancel);
    connect(m_results, &ResultsView::valueActivated, this, &RunPanel::openValues);
    connect(m_results, &ResultsView::nodeSelected, this, [this](NodeId id) { m_selection.reveal(Item::fromNode(id)); });
    connect(m_results, &ResultsView::groupSelected, &graph, &GraphPanel::revealGroup);
    connect(&document, &Document::modelChanged, this, [this] {
        m_job.abandon();
        m_activity->setActivity({});
        m_banner->hide();
        m_results->clearResults();
        m_result = {};
    });
}

void RunPanel::buildActions()
{
    const auto verify = [this] {
        showReferenceDialog(this, m_document,
                            {tr("Verify"),
                             tr("Runs the current model on the Run panel's inputs, and compares its outputs."),
                             tr("Verify"), false, true},
                            [this](const VerificationReference& reference) { verifyAgainstReference(reference); });
    };
    QAction* firstNan = makeAction(this, tr("Find the First &NaN"), {}, [this] { findNan(); });
    firstNan->setIconText(tr("First NaN"));
    QAction* runtimeShapes = makeAction(this, tr("Show Real S&hapes"), {}, [this] { showRuntimeShapes(); });
    runtimeShapes->setIconText(tr("Real Shapes"));
    const QList<QAction*> runs{makeAction(this, tr("&Run"), "run", Qt::Key_F5, [this] { run(); }),
                               makeAction(this, tr("&Verify…"), Qt::Key_F6, verify),
                               makeAction(this, tr("&Profile"), Qt::Key_F7, [this] { profile(); }), firstNan,
                               runtimeShapes};

    const auto chooseFile = [this] {
        useInputPaths({promptForOpenPath(this, tr("Input from File"), buildTensorFileFilter())});
    };
    const auto chooseDirectory = [this] { useInputPaths({promptForDirectory(this, tr("Inputs from Directory"))}); };
    m_imageOptions = makeAction(this, tr("Image Options…"), {}, [this] {
        showImageOptionsDialog(this, m_inputs->imageOptions().value_or(ImagePreprocessingOptions()), tr("Run"),
                               [this](const ImagePreprocessingOptions& options) {
                                   m_inputs->setImageOptions(options);
                                   run();
                               });
    });
    m_imageOptions->setEnabled(false);
    connect(m_inputs, &InputsTable::datasetOptionsChanged, this,
            [this] { m_imageOptions->setEnabled(m_inputs->imageOptions().has_value()); });
    const QList<QAction*> inputActions{makeAction(this, tr("Input from File…"), {}, chooseFile),
                                       makeAction(this, tr("Inputs from Directory…"), {}, chooseDirectory),
                                       m_imageOptions,
                                       makeAction(this, tr("Reset to Random"), {}, [this] { m_inputs->useRandom(); })};
    m_inputs->addActions(inputActions);
    m_inputs->setContextMenuPolicy(Qt::ActionsContextMenu);

    auto* inputs = new QMenu(tr("Run &Inputs"), this);
    inputs->addActions(inputActions);
    inputs->menuAction()->setIconText(tr("Inputs"));
    QAction* selected = makeAction(this, tr("Run to the Selected Value"), Qt::SHIFT | Qt::Key_F5, [this] {
        const Item item = m_selection.current();
        const Index& index = m_document.current().index();
        const ValueId id = item.node == noId ? item.value : index.node(item.node).firstOutput();
        run(id == noId ? std::string() : makeValueReference(index, id));
    });
    const QList<QAction*> settings{inputs->menuAction(),
                                   makeAction(this, tr("Runtime…"), {}, [this] { showRuntimeDialog(this); })};
    const auto promptForPredictions = [this] {
        showReferenceDialog(this, m_document,
                            {tr("Predictions"),
                             tr("Shows classes, boxes, masks or text over each image of the Run panel's inputs."),
                             tr("Show"), true},
                            [this](const VerificationReference& reference) { showPredictions(reference); });
    };
    const auto promptForBenchmark = [this] {
        showReferenceDialog(this, m_document,
                            {tr("Benchmark"),
                             tr("Measures latency and memory on the first sample of the Run panel's inputs."),
                             tr("Run"), true},
                            [this](const VerificationReference& reference) { benchmark(reference); });
    };
    const QList<QAction*> analyses{
        makeAction(this, tr("&Layer Errors…"), Qt::SHIFT | Qt::Key_F6, [this] { promptForLayerErrors(); }),
        makeAction(this, tr("Pre&dictions…"), {}, promptForPredictions),
        makeAction(this, tr("&Benchmark…"), Qt::SHIFT | Qt::Key_F7, promptForBenchmark),
        makeAction(this, tr("R&educe…"), {}, [this] { promptForReduction(); })};
    auto* more = new QMenu(tr("Analyze"), this);
    more->addActions(analyses);
    m_actions = runs + analyses + settings;
    m_actions.insert(1, selected);
    m_barActions = runs + QList{more->menuAction(), makeSeparator(this)} + settings;
}

void RunPanel::buildLayout()
{
    auto* bar = new QToolBar;
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->setIconSize({16, 16});
    bar->addActions(m_barActions);
    for (QToolButton* button : bar->findChildren<QToolButton*>())
        button->setPopupMode(QToolButton::InstantPopup);

    QSplitter* splitter = makeSplitter(Qt::Horizontal, {{m_inputs, 1000}, {m_results, 1150}});

    makeColumn(this, {bar, m_banner, {splitter, 1}, m_activity});
}

void RunPanel::extendMenu(QMenu* menu, Item item)
{
    const Index& index = m_document.current().index();
    const std::vector<ValueId> values = item.node != noId ? index.node(item.node).outputs : std::vector{item.value};
    for (const ValueId id : values | std::views::take(8)) {
        if (id == noId || (index.value(id).producer == noId && index.value(id).scope == mainScope))
            continue;
        const std::string name = makeValueReference(index, id);
        const QString text =
            values.size() == 1 ? tr("Run and Show Its Value") : tr("Run and Show %1").arg(escapeMnemonics(toQt(name)));
        menu->addAction(makeThemedIcon("run"), text, this, [this, name] { run(name); });
    }
}

void RunPanel::useInputPaths(const QStringList& paths)
{
    for (const QString& path : paths) {
        if (path.isEmpty()) // a cancelled prompt
            continue;
        emit showRequested();
        if (!QFileInfo(path).isDir())
            m_inputs->useFile(path);
        else if (const Result<void> used = m_inputs->useDirectory(path); !used)
            showMessages(Tone::Error, {used.error().message});
    }
}

bool RunPanel::event(QEvent* event)
{
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop)
        return QWidget::event(event);
    auto* drop = static_cast<QDropEvent*>(event);
    acceptFiles(*drop);
    if (event->type() != QEvent::Drop)
        return true;
    const QPoint dropPosition = m_inputs->viewport()->mapFrom(this, drop->position().toPoint());
    if (m_inputs->viewport()->rect().contains(dropPosition) && m_inputs->indexAt(dropPosition).isValid())
        m_inputs->setCurrentIndex(m_inputs->indexAt(dropPosition));
    useInputPaths(getDroppedPaths(*drop->mimeData()));
    return true;
}

bool RunPanel::eventFilter(QObject* /*graph*/, QEvent* event)
{
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop)
        return false;
    auto* drop = static_cast<QDropEvent*>(event);
    const QStringList paths = getDroppedPaths(*drop->mimeData());
    const bool isDirectory = paths.size() == 1 && QFileInfo(paths.front()).isDir();
    if (paths.size() != 1 ||
        (!isDirectory && !isImageFile(paths.front()))) // other drops are handled by the main window
        return false;
    acceptFiles(*drop);
    if (event->type() == QEvent::Drop) {
        useInputPaths(paths);
        if (!isDirectory)
            run();
    }
    return true;
}

void RunPanel::showMessages(Tone tone, const QStringList& messages)
{
    m_banner->showMessage(tone, messages.join(u' '));
}

} // namespace lapidary
