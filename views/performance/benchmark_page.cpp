#include "views/performance/benchmark_page.h"

#include "views/common/banner.h"
#include "views/common/sortable_table.h"
#include "views/graph/graph_panel.h"
#include "views/run/results_view.h"

#include <QTabWidget>

namespace lapidary {
namespace {

/// The executed graph, coloured by time, beside the list of its kernels.
class ExecutedGraphView : public QWidget {
public:
    ExecutedGraphView(const ExecutedGraph& executed, const ProviderOptions& provider)
        : m_document(executed.model.value_or(Model())), m_selection(m_document),
          m_graph(new GraphPanel(m_document, m_selection))
    {
        m_graph->view().hideDiagnostics();
        auto* table = new SortableTable(
            Tr::tr("Executed nodes"), {Tr::tr("Executed node"), Tr::tr("Operator"), Tr::tr("Provider"), Tr::tr("Time")},
            {"BatchNormalization", "TensorRT", "999.99 ms"});
        std::unordered_map<std::string_view, NodeId> nodesByName;
        for (const auto& [id, node] : std::views::enumerate(m_document.current().index().nodes()))
            nodesByName[node.proto->name()] = static_cast<NodeId>(id);
        std::vector<SortableTable::Row> rows;
        std::map<NodeId, double> seconds;
        std::vector<NodeId> fallbacks;
        for (const KernelTiming& kernel : executed.kernels) {
            const NodeId id =
                m_nodes.emplace_back(nodesByName.contains(kernel.node) ? nodesByName.at(kernel.node) : noId);
            const bool isFallback = !provider.isCpu() && kernel.provider == "CPU";
            rows.push_back({static_cast<int>(rows.size()),
                            {{toQt(kernel.node)},
                             {toQt(kernel.opType)},
                             {toQt(kernel.provider), {}, isFallback ? makeHeatTint(1) : QColor()},
                             {formatSeconds(kernel.seconds), kernel.seconds}}});
            if (id != noId)
                seconds[id] += kernel.seconds;
            if (id != noId && isFallback)
                fallbacks.push_back(id);
        }
        table->setRows(std::move(rows));
        Overlay overlay = makeProfileOverlay(seconds);
        for (const NodeId id : fallbacks)
            overlay.nodes[id] = {makeHeatTint(1), "CPU", Mark::Diagnostic};
        m_graph->setOverlay(*this, overlay);
        connect(table, &SortableTable::rowSelected, this, [this](int row) {
            if (m_nodes[row] != noId)
                m_selection.reveal(Item::fromNode(m_nodes[row]));
        });
        makeColumn(this, {makeSplitter(Qt::Horizontal, {{m_graph, 1300}, {table, 1000}})});
        m_graph->setVisible(executed.model.has_value());
    }

    ~ExecutedGraphView() override { delete m_graph; } // before the document that it shows

private:
    Document m_document;
    Selection m_selection;
    GraphPanel* m_graph;
    std::vector<NodeId> m_nodes; ///< By kernel.
};

} // namespace

BenchmarkPage::BenchmarkPage(const QString& title, std::vector<Model> models, QStringList names, DatasetOptions dataset,
                             ProviderOptions provider, QWidget* parent)
    : Page(parent), m_models(std::move(models)), m_names(std::move(names)), m_dataset(std::move(dataset)),
      m_provider(std::move(provider)), m_threadCount(makeSpinBox(0, 0, 1024)),
      m_table(new SortableTable(
          tr("Benchmark"),
          {tr("Model"), tr("Median"), tr("95th percentile"), tr("Peak memory"), tr("File size"), tr("Executed nodes")},
          {"99999.9 ms", "99999.9 ms", "9999.9 MiB", "9999.9 MiB", "9,999"})),
      m_graphs(new QTabWidget), m_banner(new Banner(Qt::Horizontal)), m_activity(new ActivityBar)
{
    setWindowTitle(tr("Benchmark of %1").arg(title));
    setWindowIcon(makeThemedIcon("history"));
    m_threadCount->setAccessibleName(tr("Threads"));
    m_threadCount->setSpecialValueText(tr("All cores"));
    m_table->setTextElideMode(Qt::ElideRight);
    m_table->setFixedHeight(m_table->header()->sizeHint().height() +
                            static_cast<int>(m_names.size()) * (fontMetrics().height() + 10) + 6);
    m_graphs->setDocumentMode(true);
    QLabel* provided = makeHintLabel(tr("Provider: %1").arg(m_provider.name));
    makeColumn(this, {makeRow(nullptr,
                              {makePlainLabel(tr("Threads")),
                               m_threadCount,
                               makeButton(tr("Run Again"), this, [this] { measure(); }),
                               {provided, 1}},
                              {8, 6, 8, 6}, 8),
                      m_banner,
                      m_table,
                      {m_graphs, 1},
                      m_activity});
    connect(&m_job, &Job::progressed, m_activity, &ActivityBar::setProgress);
    connect(m_activity, &ActivityBar::cancelled, &m_job, &Job::cancel);
    measure();
}

void BenchmarkPage::measure()
{
    m_banner->hide();
    m_activity->setActivity(tr("Benchmarking"));
    const auto work = [models = m_models, dataset = m_dataset,
                       options = BenchmarkOptions{m_provider, m_threadCount->value()}](const Context& context) {
        Measurements measurements{benchmarkModels(models, dataset, options, context),
                                  mapToVector(models, estimateFileSize)};
        for (const Model& model : models) {
            const ExecutedGraph& graph = measurements.graphs.emplace_back(
                getExecutedGraph(model, dataset, options, context.removeProgressCallback()));
            if (graph.model)
                graph.model->index();
        }
        return measurements;
    };
    m_job.start(work, [this](const Result<Measurements>& measurements) {
        m_activity->setActivity({});
        if (measurements)
            showMeasurements(*measurements);
        else if (measurements.error().code != DiagnosticCode::Cancelled)
            m_banner->showMessage(Tone::Error, measurements.error().message);
    });
}

void BenchmarkPage::showMeasurements(const Measurements& measurements)
{
    while (m_graphs->count() > 0)
        delete m_graphs->widget(0);
    const std::vector<Latency>& latencies = measurements.report.models;
    std::vector<SortableTable::Row> rows;
    QStringList sentences;
    for (const auto& [name, latency, fileSize, graph] :
         std::views::zip(m_names, latencies, measurements.fileSizes, measurements.graphs)) {
        const auto makeBytesCell = [](std::uint64_t bytes) {
            return SortableTable::Cell{formatBytes(bytes), static_cast<double>(bytes)};
        };
        rows.push_back({static_cast<int>(rows.size()),
                        {{name},
                         {formatSeconds(latency.medianSeconds), latency.medianSeconds},
                         {formatSeconds(latency.p95Seconds), latency.p95Seconds},
                         makeBytesCell(latency.peakResidentBytes),
                         makeBytesCell(fileSize),
                         {formatCount(std::ssize(graph.kernels)), static_cast<double>(graph.kernels.size())}}});
        m_graphs->addTab(new ExecutedGraphView(graph, m_provider), escapeMnemonics(tr("Executed graph: %1").arg(name)));
        if (rows.size() > 1)
            sentences
                << tr("%1 against %2: %3.").arg(name, m_names.front(), latency.formatComparison(latencies.front()));
        if (const size_t count = graph.listFallbacks(m_provider).size(); count > 0)
            sentences << tr("Nodes of %1 that fall back to the CPU: %2.").arg(name, QString::number(count));
    }
    m_table->setRows(std::move(rows));
    m_graphs->setCurrentIndex(m_graphs->count() - 1);
    sentences << measurements.report.notices;
    const bool isSlower = latencies.back().medianSeconds > latencies.front().medianSeconds &&
                          !latencies.back().isWithinNoise(latencies.front());
    if (!sentences.isEmpty())
        m_banner->showMessage(isSlower ? Tone::Warning : Tone::Accent, sentences.join(u' '));
}

} // namespace lapidary
