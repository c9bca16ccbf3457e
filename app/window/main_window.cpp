#include "app/window/main_window.h"

#include "app/window/command_palette.h"
#include "app/window/launch.h"
#include "app/window/preferences.h"
#include "app/window/welcome_page.h"
#include "model/edits/recipe.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/compare/compare_page.h"
#include "views/convert/converter_page.h"
#include "views/model_page/model_page.h"
#include "views/model_page/workspace.h"
#include "views/tensor/tensor_page.h"

#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>

namespace lapidary {

MainWindow::MainWindow()
    : m_banner(new Banner(Qt::Horizontal)), m_tabs(new PageTabs), m_content(new QStackedWidget),
      m_toolBar(addToolBar(tr("Tool Bar"))), m_recent(new QMenu(tr("Open &Recent"), this)),
      m_open(makeAction(this, tr("&Open…"), "open", QKeySequence::Open, [this] { promptOpenFiles(); })),
      m_convert(
          makeAction(this, tr("Con&vert Files…"), Qt::CTRL | Qt::SHIFT | Qt::Key_C, [this] { openConverter({}); })),
      m_sample(makeAction(this, tr("Open the Sa&mple"), {}, [this] { openSample(); }))
{
    setAcceptDrops(true);
    setWindowIcon(QIcon(":/logo.svg"));
    m_toolBar->setMovable(false);
    m_toolBar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_toolBar->toggleViewAction()->setVisible(false);
    statusBar()->setSizeGripEnabled(false);

    auto* welcome = new WelcomePage({m_open, m_sample, m_convert});
    connect(welcome, &Page::fileRequested, this, &MainWindow::openFile);
    m_content->addWidget(welcome);
    m_content->addWidget(m_tabs);
    setCentralWidget(makePanel({m_banner, {m_content, 1}}));
    buildMenus();
    connect(m_tabs, &QTabWidget::currentChanged, this, &MainWindow::updateForCurrentPage);
    connect(m_tabs, &PageTabs::labelsChanged, this, &MainWindow::updateTitle);
    updateForCurrentPage();

    if (!restoreGeometry(QSettings().value("layout/window").toByteArray()))
        resize(QSize(1440, 900).boundedTo(QGuiApplication::platformName() == "offscreen" ? QSize(1280, 800)
                                                                                         : screen()->availableSize()));
}

MainWindow::~MainWindow()
{
    releaseFocus(*this);
    m_tabs->disconnect(this); // it emits a signal for each destroyed page, after this object's members are destroyed
}

void MainWindow::buildMenus()
{
    const auto stepTabs = [this](int offset) {
        return [this, offset] {
            m_tabs->setCurrentIndex((m_tabs->currentIndex() + offset + m_tabs->count()) % m_tabs->count());
        };
    };
    QAction* close =
        makeAction(this, tr("&Close Tab"), Qt::CTRL | Qt::Key_W, [this] { m_tabs->closePage(currentPage()); });
    QAction* next = makeAction(this, tr("Next Tab"), Qt::CTRL | Qt::Key_PageDown, stepTabs(1));
    QAction* previous = makeAction(this, tr("Previous Tab"), Qt::CTRL | Qt::Key_PageUp, stepTabs(-1));
    // Registered as shortcuts, because a focused panel with tabs would otherwise consume these keys.
    next->setShortcuts({next->shortcut(), Qt::CTRL | Qt::Key_Tab});
    previous->setShortcuts({previous->shortcut(), Qt::CTRL | Qt::SHIFT | Qt::Key_Backtab});
    m_tabActions = {close, next, previous};
    QAction* compare = makeAction(this, tr("Com&pare Two Models…"), {}, [this] { promptCompareModels(); });
    QAction* quit = makeAction(this, tr("&Quit"), Qt::CTRL | Qt::Key_Q, [this] { QMainWindow::close(); });

    m_menus[Page::Menu::File] = {
        menuBar()->addMenu(tr("&File")), {m_open, m_recent->menuAction(), compare, m_convert}, {close, quit}};
    m_menus[Page::Menu::Edit] = {menuBar()->addMenu(tr("&Edit"))};
    m_menus[Page::Menu::View] = {
        menuBar()->addMenu(tr("&View")), {}, {makeThemeMenu(this)->menuAction(), makeLanguageMenu(this)->menuAction()}};
    m_menus[Page::Menu::Go] = {menuBar()->addMenu(tr("&Go")), {}, {next, previous}};
    m_menus[Page::Menu::Tools] = {menuBar()->addMenu(tr("&Tools"))};
    QMenu* help = menuBar()->addMenu(tr("&Help"));
    help->addAction(tr("Find a &Command…"), Qt::CTRL | Qt::SHIFT | Qt::Key_P, this,
                    [this] { (new CommandPalette(menuBar()->actions(), this))->open(); });
    help->addAction(m_sample);
    help->addAction(tr("&About Lapidary"), this, [this] {
        QMessageBox::about(this, tr("About Lapidary"),
                           tr("<h3>Lapidary %1</h3>An inspector and editor for ONNX models, under the MIT licence.")
                               .arg(QApplication::applicationVersion()));
    });
    connect(m_recent, &QMenu::aboutToShow, this, &MainWindow::listRecentFiles);
}

void MainWindow::openFile(const QString& path)
{
    if (Page* open = findPage(makeAbsolutePath(path)))
        m_tabs->setCurrentWidget(open);
    else if (Page* page = makeFilePage(path))
        addPage(page);
    else if (QFileInfo(path).isDir())
        openConverter({path});
    else
        applyRecipe(path);
}

Page* MainWindow::makeFilePage(const QString& path)
{
    if (isRecipeFile(path) || QFileInfo(path).isDir())
        return nullptr;
    return isTensorFile(path) ? static_cast<Page*>(makeTensorFilePage(path)) : new ModelPage(path);
}

void MainWindow::applyRecipe(const QString& path)
{
    if (const auto* page = qobject_cast<ModelPage*>(currentPage()); page && page->workspace())
        page->workspace()->applyRecipe(path);
    else
        showDiagnostic(
            this,
            {DiagnosticCode::InvalidArgument,
             tr("`%1` is a recipe. Open a model, and then drop the recipe on it.").arg(QFileInfo(path).fileName())});
}

void MainWindow::addPage(Page* page)
{
    connect(page, &Page::pageRequested, this, &MainWindow::addPage);
    connect(page, &Page::fileRequested, this, &MainWindow::openFile);
    connect(page, &Page::actionsChanged, this, &MainWindow::updateForCurrentPage);
    connect(page, &Page::statusMessagePosted, this,
            [this](const QString& message) { statusBar()->showMessage(replaceBackticksWithQuotes(message), 12'000); });
    connect(page, &Page::fileUsed, this, [](const QString& path) {
        addRecentFile(path);
        saveLastDirectory(path);
    });
    m_tabs->addPage(page);
}

void MainWindow::showRestoreBanner(std::vector<RecoverableJournal> journals)
{
    if (journals.empty())
        return;
    const RecoverableJournal journal = journals.back();
    journals.pop_back();
    QString message = tr("Lapidary exited with unsaved changes to `%1`.").arg(journal.modelPath());
    if (const QStringList changed = journal.findChangedFiles(); !changed.isEmpty())
        message += u' ' + tr("`%1` has changed since then; the edits would be applied to its current contents.")
                              .arg(changed.join("`, `"));
    m_banner->showMessage(Tone::Warning, message);
    m_banner->addButton(tr("Restore"), [=, this] {
        if (Page* open = findPage(journal.modelPath()); open && !open->isWindowModified())
            m_tabs->closePage(open);
        addPage(new ModelPage(journal));
        showRestoreBanner(journals);
    });
    m_banner->addButton(tr("Discard"), [=, this] {
        journal.discard();
        showRestoreBanner(journals);
    });
    m_banner->addButton(tr("Later"), [=, this] { showRestoreBanner(journals); });
}

Page* MainWindow::findPage(const QString& path) const
{
    for (int tab = 0; tab < m_tabs->count(); ++tab) {
        if (m_tabs->page(tab)->windowFilePath() == path)
            return m_tabs->page(tab);
    }
    return nullptr;
}

Page* MainWindow::currentPage() const
{
    return m_tabs->currentPage();
}

void MainWindow::updateForCurrentPage()
{
    const Page* page = currentPage();
    m_content->setCurrentIndex(page ? 1 : 0);
    for (const auto& [menuId, parts] : m_menus.asKeyValueRange()) {
        parts.menu->clear();
        for (const QList<QAction*>& actions :
             {parts.first, page ? page->getMenuActions(menuId) : QList<QAction*>(), parts.last}) {
            if (!parts.menu->isEmpty() && !actions.isEmpty())
                parts.menu->addSeparator();
            parts.menu->addActions(actions);
        }
        parts.menu->menuAction()->setEnabled(!parts.menu->isEmpty());
    }
    for (QAction* action : std::as_const(m_tabActions))
        action->setEnabled(page != nullptr);
    m_toolBar->clear();
    m_toolBar->addAction(m_open);
    m_toolBar->addActions(page ? page->getToolBarActions() : QList<QAction*>());
    m_toolBar->setVisible(page != nullptr);
    updateTitle();
}

void MainWindow::updateTitle()
{
    const Page* page = currentPage();
    setWindowTitle((page ? PageTabs::getPageTitle(*page) + "[*] – " : "[*]") + QApplication::applicationName());
    setWindowModified(page && page->isWindowModified());
}

void MainWindow::listRecentFiles()
{
    m_recent->clear();
    for (const QString& path : getRecentFiles())
        m_recent->addAction(escapeMnemonics(path), this, [this, path] { openFile(path); });
    m_recent->addSeparator();
    m_recent->addAction(tr("Clear List"), clearRecentFiles)->setEnabled(!getRecentFiles().isEmpty());
}

void MainWindow::promptOpenFiles()
{
    for (const QString& path : QFileDialog::getOpenFileNames(this, tr("Open"), getLastDirectory(),
                                                             getModelFileFilter() + ";;" + buildTensorFileFilter()))
        openFile(path);
}

void MainWindow::promptCompareModels()
{
    const QString before = promptForOpenPath(this, tr("Compare: the Model Before"), getModelFileFilter());
    const QString after =
        before.isEmpty() ? QString() : promptForOpenPath(this, tr("Compare: the Model After"), getModelFileFilter());
    if (!after.isEmpty())
        addPage(new ComparePage(before, after));
}

void MainWindow::openSample()
{
    if (const Result<QString> path = ensureSampleModelFile(); showErrorUnlessSucceeded(this, path))
        openFile(*path);
}

void MainWindow::openConverter(const QStringList& paths)
{
    auto* converter = m_tabs->findChild<ConverterPage*>();
    if (!converter || m_tabs->indexOf(converter) < 0) {
        converter = new ConverterPage;
        addPage(converter);
    }
    m_tabs->setCurrentWidget(converter);
    converter->addFiles(paths);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    for (int tab = 0; tab < m_tabs->count(); ++tab) {
        if (m_tabs->page(tab)->isWindowModified())
            m_tabs->setCurrentIndex(tab);
        if (!m_tabs->page(tab)->confirmClose()) {
            event->ignore();
            return;
        }
    }
    QSettings().setValue("layout/window", saveGeometry());
    event->accept();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    acceptFiles(*event);
}

void MainWindow::dropEvent(QDropEvent* event)
{
    const QStringList paths = getDroppedPaths(*event->mimeData());
    const auto isModel = [](const QString& path) { return detectFileContent(path) == Content::Model; };
    if (paths.size() == 2 && std::ranges::all_of(paths, isModel)) {
        const bool inOrder = QFileInfo(paths[0]).lastModified() <= QFileInfo(paths[1]).lastModified();
        addPage(new ComparePage(paths[inOrder ? 0 : 1], paths[inOrder ? 1 : 0]));
    } else {
        std::ranges::for_each(paths, [this](const QString& path) { openFile(path); });
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace lapidary
