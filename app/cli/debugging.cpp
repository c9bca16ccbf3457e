// The subcommands that show where accuracy and time go.

#include "app/cli/subcommand.h"

#include "model/base/text.h"
#include "model/edits/reduce/model_reduction.h"
#include "model/runtime/accuracy/layer_report.h"
#include "model/runtime/benchmark.h"

namespace lapidary::cli {
namespace {

struct BenchmarkArguments {
    std::vector<std::string> paths;
    std::string executedGraph;
    RunArguments run;
    BenchmarkOptions options;
};

/// Returns the names of the nodes that fall back to the CPU.
QJsonArray reportExecutedGraph(const Model& model, const std::string& path, const BenchmarkArguments& arguments)
{
    const ExecutedGraph graph = getExecutedGraph(model, arguments.run.dataset, arguments.options, makeConsoleContext());
    QJsonArray fallbacks;
    for (const KernelTiming& kernel : graph.listFallbacks(arguments.options.provider)) {
        printNotice(Tr::tr("In `%1`, node `%2` (%3) falls back to the CPU.").arg(path, kernel.node, kernel.opType));
        fallbacks << toQt(kernel.node);
    }
    if (!arguments.executedGraph.empty() && !graph.model)
        throwError(DiagnosticCode::RuntimeFailure,
                   Tr::tr("The provider compiles nodes, so the executed graph cannot be saved."));
    if (!arguments.executedGraph.empty())
        save(*graph.model, arguments.executedGraph, {});
    return fallbacks;
}

void runBenchmark(BenchmarkArguments arguments)
{
    if (!arguments.executedGraph.empty() && arguments.paths.size() > 1)
        throw CLI::ValidationError("--executed-graph", "requires a single model");
    arguments.options.provider = arguments.run.provider;
    const std::vector<Model> models = mapToVector(arguments.paths, loadModelOrThrow);
    const BenchmarkReport report =
        benchmarkModels(models, arguments.run.dataset, arguments.options, makeConsoleContext());
    printNotice(report.notices);
    QList<QStringList> rows{{Tr::tr("Model"), Tr::tr("Median"), Tr::tr("95th percentile"), Tr::tr("Peak memory"),
                             Tr::tr("File size"), models.size() > 1 ? Tr::tr("Against the first") : QString()}};
    QJsonArray entries;
    for (const auto& [path, model, latency] : std::views::zip(arguments.paths, models, report.models)) {
        const bool isFirst = entries.isEmpty();
        rows.append({toQt(path), formatSeconds(latency.medianSeconds), formatSeconds(latency.p95Seconds),
                     formatBytes(latency.peakResidentBytes), formatBytes(estimateFileSize(model)),
                     isFirst ? QString() : latency.formatComparison(report.models.front())});
        QJsonObject entry{{"path", toQt(path)},
                          {"median_ms", 1000 * latency.medianSeconds},
                          {"p95_ms", 1000 * latency.p95Seconds},
                          {"peak_rss_mb", static_cast<double>(latency.peakResidentBytes) / (1 << 20)},
                          {"file_bytes", static_cast<qint64>(estimateFileSize(model))},
                          {"runs", static_cast<qint64>(latency.runCount)}};
        if (!isFirst)
            entry.insert("within_noise", latency.isWithinNoise(report.models.front()));
        if (!arguments.executedGraph.empty() || !arguments.options.provider.isCpu())
            entry.insert("cpu_nodes", reportExecutedGraph(model, path, arguments));
        entries << entry;
    }
    printTable(rows, "");
    setJsonResult({{"models", entries}});
}

} // namespace

QJsonArray printLayerErrors(const LayerReport& report)
{
    const auto toJson = [](std::optional<double> sqnr) { return sqnr ? QJsonValue(*sqnr) : QJsonValue(); };
    QList<QStringList> rows{{Tr::tr("Node"), Tr::tr("Operator"), Tr::tr("Local SQNR"), Tr::tr("Accumulated SQNR"),
                             Tr::tr("Largest absolute"), Tr::tr("Cosine")}};
    QJsonArray layers;
    for (const LayerError& layer : report.layers) {
        const ErrorSums& sums = layer.accumulated;
        rows.append({toQt(layer.node), toQt(layer.opType), layer.local ? formatSqnr(layer.local->computeSqnr()) : "?",
                     formatSqnr(sums.computeSqnr()), QString::number(sums.maxAbsError, 'g', 3),
                     QString::number(sums.computeCosine(), 'f', 6)});
        QJsonObject entry{{"node", toQt(layer.node)},
                          {"value", toQt(layer.value)},
                          {"sqnr_db", toJson(sums.computeSqnr())},
                          {"max_abs_error", std::min(sums.maxAbsError, std::numeric_limits<double>::max())},
                          {"cosine", sums.computeCosine()}};
        if (layer.local)
            entry.insert("local_sqnr_db", toJson(layer.local->computeSqnr()));
        layers << entry;
    }
    printTable(rows, "");
    print({});
    return layers;
}

void addBenchmark(CLI::App& program)
{
    const auto arguments = std::make_shared<BenchmarkArguments>();
    CLI::App& subcommand = addSubcommand(program, "benchmark", "Measure the latency and memory of models",
                                         "model.onnx half.onnx --threads 1");
    subcommand.add_option("MODEL", arguments->paths, "The models; the others are compared with the first")->required();
    subcommand
        .add_option("--threads", arguments->options.threadCount, "The number of threads; by default, one for each core")
        ->check(CLI::Range(1, 1024).description(""));
    subcommand.add_option("--seconds", arguments->options.secondsPerModel, "How long to time each model")
        ->check(CLI::Range(0.0, 3600.0).description(""))
        ->capture_default_str();
    subcommand
        .add_option("--executed-graph", arguments->executedGraph, "Save the graph after the runtime's own fusions")
        ->type_name("FILE");
    arguments->run.addTo(subcommand);
    subcommand.callback([arguments] { runBenchmark(*arguments); });
}

void addReduce(CLI::App& program, std::vector<std::string>& words)
{
    struct Arguments {
        std::string model;
        std::string output;
        ReductionOptions options;
    };
    const auto arguments = std::make_shared<Arguments>();
    // CLI11 would interpret `{}` and `[…]` among the command's arguments.
    if (const auto separator = std::ranges::find(words, "--"); separator != words.end() && words.front() == "reduce") {
        arguments->options.command = mapToStrings(std::ranges::subrange(separator + 1, words.end()), toQt);
        words.erase(separator, words.end());
    }
    CLI::App& subcommand =
        addSubcommand(program, "reduce", "Find the smallest sub-model on which the command after -- still fails",
                      "model.onnx -o small.onnx -- compiler --model {}");
    subcommand.add_option("MODEL", arguments->model, "The model on which the command fails")->required();
    subcommand.add_option("-o", arguments->output, "The reduced model; its input values go to OUT.inputs/")
        ->type_name("OUT")
        ->required();
    addParsedOption(subcommand, "--message", "TEXT", "Count a failure only if the command prints this text",
                    [arguments](const QString& text) { arguments->options.requiredOutput = text; });
    addSampleOptions(subcommand, arguments->options.dataset);
    addRuntimeOptions(subcommand);
    subcommand.callback([arguments] {
        const ReducedModel reduced =
            reduceModel(loadModelOrThrow(arguments->model), arguments->options, makeConsoleContext());
        printNotice(reduced.notices);
        print(saveReducedModel(reduced, toQt(arguments->output), makeConsoleContext()));
        setJsonResult({{"nodes", reduced.model.graph().node_size()},
                       {"trials", reduced.trialCount},
                       {"command_output", reduced.failure.output}});
    });
}

} // namespace lapidary::cli
