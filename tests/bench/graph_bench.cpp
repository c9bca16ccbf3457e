#include "model/io/model/model_format.h"
#include "tests/support/models.h"
#include "views/browse/search_panel.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLineEdit>
#include <QProcess>
#include <benchmark/benchmark.h>

namespace lapidary::test {
namespace {

std::optional<Model> loadBenchmarkModel(benchmark::State& state, const QString& name)
{
    const Result<Model> model = loadModel(qEnvironmentVariable("LAPIDARY_MODELS") + u'/' + name + ".onnx");
    if (!model) {
        state.SkipWithMessage("the model is not in $LAPIDARY_MODELS");
        return std::nullopt;
    }
    model->index();
    return *model;
}

GraphLayoutPtr computeFlatLayout(const Model& model)
{
    return Layouter(std::make_shared<GroupTree>(model), {.modules = false}).layOut({});
}

struct Segment {
    QLineF line;
    ValueId value = noId;
};

/// Intersections between segments of the same value are not counted.
void reportCrossingsAndLength(benchmark::State& state, const std::vector<Segment>& segments)
{
    const auto getBounds = [](const Segment& segment) {
        return QRectF(segment.line.p1(), segment.line.p2()).normalized();
    };
    const SpatialIndex index(segments | std::views::transform(getBounds) | std::ranges::to<std::vector>());
    const auto straddles = [](const QLineF& a, const QLineF& b) {
        const auto side = [&](QPointF p) { return (a.dx() * (p.y() - a.y1())) - (a.dy() * (p.x() - a.x1())); };
        return side(b.p1()) * side(b.p2()) < 0;
    };
    double crossings = 0;
    double length = 0;
    for (const Segment& segment : segments) {
        length += segment.line.length();
        for (const int id : index.find(getBounds(segment))) {
            const Segment& other = segments[id];
            if (other.value < segment.value && straddles(segment.line, other.line) &&
                straddles(other.line, segment.line))
                ++crossings;
        }
    }
    state.counters["crossings"] = crossings;
    state.counters["edge_length"] = length;
}

void flatLayout(benchmark::State& state)
{
    const std::optional<Model> model = loadBenchmarkModel(state, "llama_32");
    if (!model)
        return;
    GraphLayoutPtr picture;
    while (state.KeepRunning())
        picture = computeFlatLayout(*model);
    std::vector<Segment> segments;
    segments.reserve(picture->edgeSegments.size());
    for (const EdgeSegment& wire : picture->edgeSegments)
        segments.push_back({{wire.from, wire.to}, wire.value});
    reportCrossingsAndLength(state, segments);
}
BENCHMARK(flatLayout)->Unit(benchmark::kMillisecond);

/// Lays out the same boxes and edges with dagre. $LAPIDARY_DAGRE is the directory in which `npm install @dagrejs/dagre`
/// was run.
void flatLayoutByDagre(benchmark::State& state)
{
    const std::optional<Model> model = loadBenchmarkModel(state, "llama_32");
    if (!model || !qEnvironmentVariableIsSet("LAPIDARY_DAGRE")) {
        state.SkipWithMessage("it needs $LAPIDARY_MODELS and $LAPIDARY_DAGRE");
        return;
    }
    const GroupTree groupTree(*model);
    const auto plan = arrangeGroup(groupTree, mainGroup, {}, {.modules = false}, {});
    QJsonArray boxes;
    QJsonArray edges;
    for (const NodeLabel& nodeLabel : plan->nodeLabels)
        boxes.push_back(QJsonArray{nodeLabel.size.width(), nodeLabel.size.height()});
    for (const layered::Edge& edge : plan->graph.edges)
        edges.push_back(QJsonArray{edge.from, edge.to});

    while (state.KeepRunning()) {
        QProcess node;
        node.setWorkingDirectory(qEnvironmentVariable("LAPIDARY_DAGRE"));
        node.start("node", {"--stack-size=7000", "--max-old-space-size=6000", getSourcePath("tests/bench/dagre.cjs")});
        node.write(QJsonDocument(QJsonObject{{"boxes", boxes}, {"edges", edges}}).toJson());
        node.closeWriteChannel();
        if (!node.waitForFinished(-1) || node.exitCode() != 0) {
            state.SkipWithError(node.readAllStandardError().toStdString());
            return;
        }
        const QJsonObject response = QJsonDocument::fromJson(node.readAllStandardOutput()).object();
        state.SetIterationTime(response["seconds"].toDouble());
        state.counters["cpu_seconds"] = response["cpuSeconds"].toDouble();
        const QJsonArray routes = response["routes"].toArray();
        std::vector<Segment> segments;
        for (const auto& [id, edge] : std::views::enumerate(plan->graph.edges)) {
            const QJsonArray route = routes[id].toArray();
            const auto point = [&](qsizetype offset) {
                return QPointF(route[offset].toDouble(), route[offset + 1].toDouble());
            };
            for (qsizetype offset = 2; offset < route.size(); offset += 2)
                segments.push_back({{point(offset - 2), point(offset)}, edge.net});
        }
        reportCrossingsAndLength(state, segments);
    }
}
BENCHMARK(flatLayoutByDagre)->Unit(benchmark::kMillisecond)->UseManualTime()->Iterations(1);

/// Residual blocks of five nodes, which all consume one mask.
void layoutByNodeCount(benchmark::State& state)
{
    std::string body;
    for (int i = 0; i < state.range() / 5; ++i) {
        body += std::format("q{0} = Relu(v{0}) k{0} = Neg(v{0}) s{0} = Mul(q{0}, k{0}) m{0} = Add(s{0}, mask) "
                            "v{1} = Add(v{0}, m{0}) ",
                            i, i + 1);
    }
    const Model model =
        parseModel(std::format("g (float[1] v0, float[1] mask) => (float[1] v{}) {{ {} }}", state.range() / 5, body));
    model.index();
    while (state.KeepRunning())
        benchmark::DoNotOptimize(computeFlatLayout(model));
}
BENCHMARK(layoutByNodeCount)->Arg(2000)->Arg(20'000)->Arg(200'000)->Unit(benchmark::kMillisecond);

/// llama_80, fully expanded, at 1920×1080.
struct ExpandedGraph {
    explicit ExpandedGraph(const Model& model) : document(model), selection(document), panel(document, selection)
    {
        panel.resize(1920, 1112);
        panel.show();
        waitUntil([&] { return panel.isIdle() && document.shapes()->inferred; });
        panel.view().setExpansion(computeFullExpansion(*panel.view().groupTree()));
        waitUntil([&] { return panel.isIdle(); });
    }

    static void waitUntil(const std::function<bool()>& predicate)
    {
        while (!predicate())
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }

    Document document;
    Selection selection;
    GraphPanel panel;
};

/// The argument is the zoom in thousandths. Each frame pans and zooms, so that no cached glyph is reused.
void panAndZoomFrames(benchmark::State& state)
{
    const std::optional<Model> model = loadBenchmarkModel(state, "llama_80");
    if (!model)
        return;
    ExpandedGraph graph(*model);
    GraphView& view = graph.panel.view();
    const QPointF sceneCenter = view.scene().picture->bounds.center();
    std::vector<double> frames;
    while (state.KeepRunning()) {
        const auto frame = static_cast<double>(frames.size());
        const double zoom = static_cast<double>(state.range()) / 1000 * (1 + (frame / 2000));
        const std::clock_t start = std::clock();
        view.setCamera({sceneCenter + QPointF(0, frame * 40 / std::max(zoom, 0.05)), zoom});
        view.repaint();
        frames.push_back(1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    std::ranges::sort(frames);
    state.counters["p95_cpu_ms"] = frames[frames.size() * 95 / 100];
}
BENCHMARK(panAndZoomFrames)
    ->ArgsProduct({{2, 10, 40, 130, 300, 360, 430, 560, 1000, 3500}})
    ->Iterations(100)
    ->Unit(benchmark::kMillisecond);

void toggleGroup(benchmark::State& state)
{
    const std::optional<Model> model = loadBenchmarkModel(state, "llama_80");
    if (!model)
        return;
    ExpandedGraph graph(*model);
    GraphView& view = graph.panel.view();
    const std::vector<GroupId> layers = view.groupTree()->group(mainGroup).children;
    for (bool expand = false; state.KeepRunning(); expand = !expand) {
        view.setExpanded(layers[layers.size() / 2], expand);
        ExpandedGraph::waitUntil([&] { return view.isIdle(); });
        view.repaint();
    }
}
BENCHMARK(toggleGroup)->Iterations(20)->MeasureProcessCPUTime()->UseRealTime()->Unit(benchmark::kMillisecond);

void searchKeystroke(benchmark::State& state)
{
    const std::optional<Model> model = loadBenchmarkModel(state, "llama_80");
    if (!model)
        return;
    ExpandedGraph graph(*model);
    SearchPanel search(graph.document, graph.selection, graph.panel);
    search.show();
    bool isShown = false;
    QObject::connect(&graph.panel.view(), &GraphView::sceneChanged, &search, [&] { isShown = true; });
    const QString query = "layers.40/self_attn";
    for (qsizetype typedLength = 1; state.KeepRunning(); ++typedLength) {
        isShown = false;
        search.findChild<QLineEdit*>()->setText(query.first(typedLength));
        ExpandedGraph::waitUntil([&] { return isShown; });
        QApplication::processEvents();
    }
}
BENCHMARK(searchKeystroke)->Iterations(19)->MeasureProcessCPUTime()->UseRealTime()->Unit(benchmark::kMillisecond);

} // namespace
} // namespace lapidary::test
