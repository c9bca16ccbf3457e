#include "views/model_page/model_page.h"

#include "model/analysis/shape_inference.h"
#include "model/base/ipc/worker_client.h"
#include "model/base/parallel.h"
#include "model/edits/weights/weight_edits.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/model_page/workspace.h"
#include "views/run/inputs_table.h"
#include "views/run/run_panel.h"
#include "views/tensor/tensor_page.h"

#include <QFileDialog>
#include <QProgressDialog>
#include <QStackedLayout>

#include <future>

namespace lapidary {

struct ModelPage::LoadResult {
    Model model;
    ShapesPtr declaredShapes;
    bool isRecovered;
    std::vector<Document::Step> history;
};

ModelPage::ModelPage(const QString& path, QWidget* parent) : ModelPage(path, std::nullopt, parent) {}

ModelPage::ModelPage(const RecoverableJournal& work, QWidget* parent) : ModelPage(work.modelPath(), work, parent) {}

ModelPage::ModelPage(const QString& path, std::optional<RecoverableJournal> work, QWidget* parent)
    : Page(parent), m_content(new QStackedLayout), m_banner(new Banner(Qt::Horizontal)), m_activity(new ActivityBar),
      m_save(makeAction(this, tr("&Save"), "save", QKeySequence::Save, [this] { m_saver->save(); })),
      m_saveAs(makeAction(this, tr("Save &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, [this] { m_saver->saveAs(); })),
      m_recoverableJournal(std::move(work))
{
    setWindowIcon(makeThemedIcon("model"));
    setWindowFilePath(makeAbsolutePath(path));
    makeColumn(this, {m_banner, {m_content, 1}, m_activity});

    connect(&m_loadJob, &Job::progressed, m_activity, &ActivityBar::setProgress);
    connect(m_activity, &ActivityBar::cancelled, this, [this] {
        m_loadJob.cancel();
        if (m_document)
            m_document->cancel();
    });
    updateTitle();
    load();
}

ModelPage::~ModelPage()
{
    delete m_workspace; // before the document that it shows
}

QList<QAction*> ModelPage::getMenuActions(Menu menu) const
{
    if (!m_workspace)
        return {};
    return (menu == Menu::File ? QList{m_save, m_saveAs} : QList<QAction*>()) + m_workspace->getMenuActions(menu);
}

QList<QAction*> ModelPage::getToolBarActions() const
{
    return m_workspace ? QList{m_save} + m_workspace->getToolBarActions() : QList<QAction*>();
}

bool ModelPage::isIdle() const
{
    return !m_loadJob.isRunning() && (!m_workspace || m_workspace->isIdle());
}

void ModelPage::load(std::function<std::vector<Edit>()> edits)
{
    if (m_saver && !m_saver->waitUntilIdle())
        return;
    const QString path = windowFilePath();
    const QString name = QFileInfo(path).fileName();

    const std::optional<RecoverableJournal> journal = m_workspace ? std::nullopt : m_recoverableJournal;
    if (journal)
        edits = [journal] { return journal->edits(); };

    std::promise<Model> read; // broken if reading fails
    const auto infer = [model = read.get_future().share()](const Context& context) {
        startIdleWorker();
        return shareInferredShapes(model.get(), context);
    };
    auto work = [path, edits, journal, read = std::move(read)](const Context& context) mutable {
        const Model saved = getValueOrThrow(loadModel(path, context));
        const Model model = journal ? journal->loadBaseModel(saved, context) : saved;
        read.set_value(model);
        const auto declaredShapes = makeLargeShared<Shapes>(getDeclaredShapes(model));
        // The user has already accepted each step of a journal, on this model.
        std::vector<Document::Step> history =
            edits ? replayEdits(model, edits(), context, !journal) : std::vector<Document::Step>();
        return LoadResult{model, declaredShapes, model != saved, std::move(history)};
    };
    m_loadJob.start(std::move(work), [this, path](Result<LoadResult> loaded) {
        m_activity->setActivity({});
        const bool cancelled = !loaded && loaded.error().code == DiagnosticCode::Cancelled;
        if (loaded) {
            createDocument(*std::move(loaded));
            emit fileUsed(path);
        } else if (!m_workspace) {
            showPlaceholder(cancelled ? tr("Opening was cancelled") : tr("This file cannot be opened"),
                            cancelled ? QString() : loaded.error().message);
        } else {
            m_banner->showMessage(Tone::Error, tr("The model was not reloaded. %1").arg(loaded.error().message));
            m_banner->addButton(tr("Reload and Discard Edits"), [this] { load(); });
            m_banner->addButton(tr("Close"));
        }
    });
    m_earlyInference.start(infer, [](const Result<ShapesPtr>& /*cached*/) {});
    m_activity->setActivity(tr("Opening %1").arg(name));
    if (m_workspace)
        blockInputWhileLoading(name);
    else
        showPlaceholder({}, tr("Opening `%1`…").arg(name));
}

/// Input during a reload would modify a document and widgets that are about to be destroyed.
void ModelPage::blockInputWhileLoading(const QString& name)
{
    auto* progress = new QProgressDialog(tr("Opening %1").arg(name), tr("Cancel"), 0, 0, this);
    progress->findChild<QLabel*>()->setTextFormat(Qt::PlainText);
    progress->setWindowModality(Qt::WindowModal);
    connect(progress, &QProgressDialog::canceled, &m_loadJob, &Job::cancel);
    connect(&m_loadJob, &Job::runningChanged, progress, [progress](bool isRunning) {
        if (isRunning)
            return;
        progress->reset();
        progress->deleteLater();
    });
    progress->show();
}

void ModelPage::createDocument(LoadResult loaded)
{
    const RunInputSettings runInputSettings =
        m_workspace ? m_workspace->runPanel().inputs().choices() : RunInputSettings();
    const QList<QPointer<TensorPage>> weightPages =
        m_workspace ? m_workspace->weightPages() : QList<QPointer<TensorPage>>();
    delete m_workspace;
    delete std::exchange(m_placeholder, nullptr);
    m_document = std::make_unique<Document>(loaded.model, loaded.isRecovered, loaded.declaredShapes);
    m_saver.emplace(*m_document, *this, *m_banner);
    m_workspace = new Workspace(*m_document, *this);
    m_content->addWidget(m_workspace);
    auto* journal = new Journal(*m_document, m_workspace);
    connect(journal, &Journal::failed, this, [this](const Diagnostic& diagnostic) {
        emit statusMessagePosted(tr("Unsaved changes cannot be recovered after a crash. %1").arg(diagnostic.message));
    });
    connect(new FileWatcher(*m_document, m_workspace), &FileWatcher::fileChanged, this, &ModelPage::showReloadBanner);
    m_document->adoptHistory(std::move(loaded.history));
    m_workspace->runPanel().inputs().setChoices(runInputSettings);
    m_workspace->adoptWeightPages(weightPages);
    if (m_recoverableJournal) { // reset once the new journal has written the recovered edits
        m_recoverableJournal->discard();
        connect(journal, &Journal::written, this, [this] { m_recoverableJournal.reset(); });
    }
    showLocateDataBanner();
    connect(m_document.get(), &Document::busyChanged, m_activity, &ActivityBar::setActivity);
    connect(m_document.get(), &Document::progressed, m_activity, &ActivityBar::setProgress);
    connect(m_document.get(), &Document::saved, this, &ModelPage::updateTitle);
    connect(&m_document->undoStack(), &QUndoStack::cleanChanged, m_workspace, [this] { updateTitle(); });
    updateTitle();
    emit actionsChanged();
    m_workspace->setFocus();
}

void ModelPage::showReloadBanner(const QString& changedPath)
{
    const QString name = QFileInfo(changedPath).fileName();
    if (!QFileInfo::exists(changedPath)) {
        m_banner->showMessage(Tone::Warning, tr("`%1` was deleted or moved. Save the model to keep it.").arg(name));
        m_banner->addButton(tr("Save As…"), [this] { m_saver->saveAs(); });
        m_banner->addButton(tr("Close"));
        return;
    }
    m_banner->showMessage(Tone::Warning, tr("`%1` has changed on disk.").arg(name));
    // The edits are collected on click, because the user may make more edits first.
    const auto replayFrom = [this](int step) {
        if (m_saver->waitUntilIdle())
            load([edits = m_document->getEditsBetween(step, m_document->undoStack().index())] { return edits; });
    };
    const QUndoStack& history = m_document->undoStack();
    // If only an external data file has changed, the model file still contains the saved edits.
    const bool fileHasSavedEdits = m_document->file()->isCurrent() && history.cleanIndex() != 0;
    // A recovered model cannot be reproduced by replaying edits on the file.
    if (history.index() > 0 && !fileHasSavedEdits && !m_document->isRecovered())
        m_banner->addButton(tr("Reload and Replay Edits"), [=] { replayFrom(0); });
    if (history.cleanIndex() > 0 && history.cleanIndex() < history.index())
        m_banner->addButton(tr("Replay Only Unsaved Edits"), [=, saved = history.cleanIndex()] { replayFrom(saved); });
    m_banner->addButton(
        (fileHasSavedEdits ? m_document->isModified() : history.index() > 0 || m_document->isRecovered())
            ? tr("Reload and Discard Edits")
            : tr("Reload"),
        [this, shown = m_document->current()] {
            if (m_saver->waitUntilIdle() && (shown == m_document->current() || confirmClose()))
                load();
        });
    m_banner->addButton(tr("Close"));
}

void ModelPage::showLocateDataBanner()
{
    const QStringList locations = listUnreadableLocations(m_document->current());
    if (locations.isEmpty())
        return;
    const auto locate = [this, isSingleFile = locations.size() == 1] {
        const QString path = isSingleFile ? promptForOpenPath(this, tr("Locate the Data File"), {})
                                          : promptForDirectory(this, tr("Locate the Directory of Data Files"));
        if (path.isEmpty())
            return showLocateDataBanner();
        m_document->apply(LocateData{path}, [this](const Result<EditResult>& result) {
            showErrorUnlessSucceeded(this, result);
            showLocateDataBanner();
        });
    };
    m_banner->showMessage(Tone::Warning,
                          tr("Cannot read weights from `%1`. You can view the graph, but not run or copy the model.")
                              .arg(locations.first(std::min<qsizetype>(3, locations.size())).join("`, `")));
    m_banner->addButton(tr("Locate…"), locate);
    m_banner->addButton(tr("Close"));
}

void ModelPage::showPlaceholder(const QString& heading, const QString& message)
{
    if (m_placeholder)
        m_placeholder->deleteLater();
    QLabel* text = makeMessageLabel(Qt::AlignCenter);
    text->setText("<h2>" + heading.toHtmlEscaped() + "</h2>" + formatMessageHtml(message));
    text->setFixedWidth(600);
    QPushButton* retry = makeButton(tr("Try Again"), this, [this] { load(); });
    m_placeholder = makePanel({Stretch{2}, {text, 0, Qt::AlignHCenter}, {retry, 0, Qt::AlignHCenter}, Stretch{3}},
                              styleMargins, 20);
    retry->setHidden(heading.isEmpty());
    m_content->setCurrentIndex(m_content->addWidget(m_placeholder));
}

void ModelPage::updateTitle()
{
    if (m_document)
        setWindowFilePath(m_document->path());
    setWindowTitle(QFileInfo(windowFilePath()).fileName() + "[*]");
    setWindowModified(m_document && m_document->isModified());
}

} // namespace lapidary
