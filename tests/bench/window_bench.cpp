#include "model/edits/shapes/change_shapes.h"
#include "model/io/model/model_format.h"
#include "tests/support/models.h"
#include "tests/support/programs.h"
#include "tests/support/windows.h"

#include <QElapsedTimer>
#include <QMenuBar>
#include <QTimer>
#include <QWindow>

#include <benchmark/benchmark.h>

namespace lapidary {
namespace {

QString getBenchmarkModelPath(const QString& name)
{
    return qEnvironmentVariable("LAPIDARY_MODELS") + u'/' + name + ".onnx";
}

/// Times a shape edit until the document has inferred the shapes of all values.
void shapesAfterAnEdit(benchmark::State& state)
{
    const Result<Model> model = loadModel(getBenchmarkModelPath("llama_32"));
    if (!model)
        return state.SkipWithMessage("the model is not in $LAPIDARY_MODELS");
    while (state.KeepRunning()) {
        state.PauseTiming();
        Document document(*model);
        QEventLoop loop;
        QObject::connect(&document, &Document::shapesChanged, &loop, &QEventLoop::quit);
        loop.exec();
        state.ResumeTiming();
        document.apply(ChangeShapes{.symbols = {{"batch", "2"}, {"seq", "9"}}});
        while (document.isBusy() || !document.shapes()->inferred)
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}
BENCHMARK(shapesAfterAnEdit)->Iterations(7)->UseRealTime()->Unit(benchmark::kMillisecond);

double getThreadCpuSeconds()
{
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

/// 200,000 nodes in residual blocks, within two levels of modules.
QString writeLargeModel(const QTemporaryDir& directory)
{
    constexpr int blockCount = 50'000;
    std::string nodes;
    for (int block = 0; block < blockCount; ++block) {
        const std::string scope = std::format("/stage.{}/block.{}/", block / 250, block % 250);
        nodes += std::format(
            R"(["{2}MatMul"] m{0} = MatMul(v{0}, w) ["{2}Relu"] r{0} = Relu(m{0}) ["{2}Neg"] n{0} = Neg(r{0}) )"
            R"(["{2}Add"] v{1} = Add(n{0}, v{0}) )",
            block, block + 1, scope);
    }
    const std::string graph = std::format("g (float[1,4] v0) => (float[1,4] v{}) {{ {} }}", blockCount, nodes);
    return test::writeFile(directory.filePath("large.onnx"),
                           test::getModelBytes(test::parseModel(graph, {test::makeRandomTensor("w", {4, 4})})));
}

/// Measures the longest event loop stall of the GUI thread while a model is opened and edited, and each menu action and
/// sidebar tab is used. Dialogs are opened and closed. The label lists the longest stalls, each as its duration and
/// the processor time of the GUI thread in it; a virtual machine's pauses count only in the former. With a null `name`,
/// it uses writeLargeModel().
void longestStall(benchmark::State& state, const char* name)
{
    const QTemporaryDir directory;
    const QString path = name ? getBenchmarkModelPath(name) : writeLargeModel(directory);
    if (!QFileInfo::exists(path))
        return state.SkipWithMessage("the model is not in $LAPIDARY_MODELS");
    std::multimap<double, QString, std::greater<>> stalls;
    QElapsedTimer sinceLastTick;
    double maxStallSeconds = 0;
    double lastTickCpuSeconds = 0;
    double maxCpuSeconds = 0;
    QTimer tickTimer;
    QObject::connect(&tickTimer, &QTimer::timeout, [&] {
        maxStallSeconds = std::max(maxStallSeconds, static_cast<double>(sinceLastTick.nsecsElapsed()) / 1e9);
        sinceLastTick.start();
        maxCpuSeconds = std::max(maxCpuSeconds, getThreadCpuSeconds() - lastTickCpuSeconds);
        lastTickCpuSeconds = getThreadCpuSeconds();
        if (QWidget* dialog = QApplication::activeModalWidget(); dialog && dialog->windowHandle()->isExposed())
            dialog->close();
    });
    MainWindow window;
    window.resize(1920, 1080);
    window.show();
    const auto measureStall = [&](const QString& label, const std::function<void()>& operation) {
        maxStallSeconds = maxCpuSeconds = 0;
        lastTickCpuSeconds = getThreadCpuSeconds();
        sinceLastTick.start();
        tickTimer.start(1);
        operation();
        QTest::qWait(30);
        while (!window.currentPage()->isIdle())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QTest::qWait(30);
        stalls.emplace(maxStallSeconds, QStringLiteral("%1 %2/%3")
                                            .arg(label)
                                            .arg(qRound(1000 * maxStallSeconds))
                                            .arg(qRound(1000 * maxCpuSeconds)));
    };
    while (state.KeepRunning()) {
        measureStall("Open", [&] { window.openFile(path); });
        auto* page = qobject_cast<ModelPage*>(window.currentPage());
        const std::string input = page->document()->current().graph().input(0).name();
        measureStall("Reshape",
                     [&] { page->document()->apply({ChangeShapes{.inputs = {{input, "M,_"}}}, {.force = true}}); });
        measureStall("Undo", [&] { page->document()->undoStack().undo(); });
        measureStall("Redo", [&] { page->document()->undoStack().redo(); });
        for (QTabWidget* tabs : page->findChildren<QTabWidget*>()) {
            for (int tab = 0; tab < tabs->count(); ++tab)
                measureStall(tabs->tabText(tab), [&] { tabs->setCurrentIndex(tab); });
        }
        for (const Page::Menu menu : {Page::Menu::View, Page::Menu::Go, Page::Menu::Tools, Page::Menu::Edit}) {
            for (QAction* action : test::listEnabledActions(page->getMenuActions(menu))) {
                if (!name && menu == Page::Menu::Tools) // ONNX Runtime takes many minutes to load that many nodes
                    continue;
                window.findChild<PageTabs*>()->setCurrentWidget(page);
                page->workspace()->selection().select(
                    Item::fromNode(std::ssize(page->document()->current().index().nodes()) / 2));
                measureStall(action->text().remove(u'&'), [&] { action->trigger(); });
            }
        }
        state.SetIterationTime(stalls.begin()->first);
    }
    const QStringList longestStalls = mapToStrings(stalls | std::views::values | std::views::take(12), std::identity());
    state.SetLabel(longestStalls.join(", ").toStdString());
}
BENCHMARK_CAPTURE(longestStall, large, nullptr)->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(longestStall, bert_base, "bert_base")->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(longestStall, llama_32, "llama_32")->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(longestStall, llama_80, "llama_80")->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond);

} // namespace
} // namespace lapidary
