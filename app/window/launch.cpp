#include "app/window/launch.h"

#include "app/window/main_window.h"
#include "app/window/preferences.h"
#include "model/analysis/shape_inference.h"
#include "model/base/ipc/worker_client.h"
#include "model/base/platform.h"
#include "views/graph/scene.h"

#include <QBuffer>
#include <QCommandLineParser>

#include <print>

namespace lapidary {
namespace {

int reportResult(const Result<void>& result)
{
    if (!result)
        std::println(stderr, "{}", escapeControlCharacters(result.error().message).toStdString());
    return result ? 0 : 1;
}

void exportGraphImage(const QString& modelPath, const QString& path, bool expandAll)
{
    const Model model = getValueOrThrow(loadModel(modelPath));
    getValueOrThrow(exportGraph(model, getInferredShapes(model), path, expandAll));
}

void takeScreenshot(MainWindow& window, const QString& path)
{
    QTimer pollTimer; // a page may become idle without posting an event
    pollTimer.start(5);
    do
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    while (window.currentPage() && !window.currentPage()->isIdle());
    QApplication::processEvents();

    saveScreenshot(window, path);
}

int runWindow(const QStringList& files, const QString& screenshotPath)
{
    // The first file loads while the window is being built.
    Page* firstPage = files.isEmpty() ? nullptr : MainWindow::makeFilePage(files.front());
    MainWindow window;
    if (firstPage)
        window.addPage(firstPage);
    for (const QString& path : files.mid(firstPage ? 1 : 0))
        window.openFile(path);
    if (screenshotPath.isEmpty())
        window.showRestoreBanner(RecoverableJournal::findAll());
    window.show();
    return screenshotPath.isEmpty() ? QApplication::exec()
                                    : reportResult(catchErrors([&] { takeScreenshot(window, screenshotPath); }));
}

} // namespace

int launch(int argc, char** argv)
{
    platform::shareHeapBetweenThreads();
    const auto needsNoDisplay = [](std::string_view argument) {
        return argument.starts_with("--export") || argument == "--help" || argument == "-h" || argument == "--version";
    };
    if (std::ranges::any_of(std::span(argv, argc), needsNoDisplay))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    // The portal provides the desktop's dark mode and file dialogs, but Qt does not select it automatically.
    if (qEnvironmentVariableIsSet("XDG_CURRENT_DESKTOP") && qEnvironmentVariableIsEmpty("QT_QPA_PLATFORMTHEME"))
        qputenv("QT_QPA_PLATFORMTHEME", "xdgdesktopportal");
    const QApplication application(argc, argv);
    setUpProgram();
    installTerminationHandler();
    if (getCurrentLanguage().isEmpty())
        setLanguage(getStoredLanguage());
    QApplication::setDesktopFileName("lapidary");
    applyStoredTheme();

    QCommandLineParser parser;
    parser.setApplicationDescription(Tr::tr("Inspects and edits ONNX models."));
    const QCommandLineOption screenshot(
        "screenshot", Tr::tr("Save a screenshot of the window once it is ready, and exit."), "OUT.png");
    const QCommandLineOption image("export", Tr::tr("Draw the model's graph, with no display, and exit."),
                                   "OUT.svg|png|pdf");
    const QCommandLineOption expandAll("expand-all", Tr::tr("With --export: expand every group."));
    parser.addOptions({screenshot, image, expandAll});
    parser.addPositionalArgument("FILE", Tr::tr("Models and tensors to open."), "[FILE...]");
    parser.addHelpOption();
    parser.addVersionOption();
    const bool parsed = parser.parse(QApplication::arguments());
    const QStringList files = parser.positionalArguments();
    QString usageError = parsed ? QString() : parser.errorText();
    if (parsed && parser.isSet(image) && files.size() != 1)
        usageError = Tr::tr("--export takes one model.");
    else if (parsed && parser.isSet(screenshot) && !parser.value(screenshot).endsWith(".png", Qt::CaseInsensitive))
        usageError = Tr::tr("--screenshot takes the name of a .png file to write, and then the files to open.");
    if (!usageError.isEmpty()) {
        std::println(stderr, "{}", usageError.toStdString());
        return 2;
    }
    parser.process(application); // acts on --help and --version

    if (!files.isEmpty()) // it starts while the window is built
        startIdleWorker();
    const auto exportImage = [&] { exportGraphImage(files.front(), parser.value(image), parser.isSet(expandAll)); };
    const int status =
        parser.isSet(image) ? reportResult(catchErrors(exportImage)) : runWindow(files, parser.value(screenshot));
    Job::waitForAll();
    return status;
}

} // namespace lapidary
