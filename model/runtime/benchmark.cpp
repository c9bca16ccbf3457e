#include "model/runtime/benchmark.h"

#include "model/base/ipc/serialization.h"
#include "model/base/ipc/worker_client.h"
#include "model/base/text.h"
#include "model/io/model/model_format.h"
#include "model/runtime/run_shapes.h"

namespace lapidary {
namespace {

constexpr int benchmarkRoundCount = 12;

double computePercentile(std::vector<double> values, double fraction)
{
    std::ranges::sort(values);
    const double position = fraction * static_cast<double>(values.size() - 1);
    return std::lerp(values[static_cast<size_t>(position)], values[static_cast<size_t>(std::ceil(position))],
                     position - std::floor(position));
}

/// A dimension that `model` leaves dynamic takes the size that `baseline` has for it, so that both do the same work.
std::unique_ptr<PreparedRun> prepareBenchmark(const Model& model, const Model& baseline, const DatasetOptions& dataset,
                                              const BenchmarkOptions& options, QStringList& notices,
                                              const Context& context)
{
    const Inputs inputs =
        prepareCommonInputs(baseline, model, Dataset(dataset, {model, baseline}).readSample(0, notices));
    checkRunShapes(model, inputs, context);
    auto prepared = std::make_unique<PreparedRun>(
        model, std::span(&inputs, 1), RunOptions{.provider = options.provider, .overridesShapes = true}, true, context);
    prepared->request.threadCount = options.threadCount;
    return prepared;
}

TimingResponse requestTimings(const TimingRequest& request, const Context& context, bool reusesProcess = false)
{
    return deserializeAs<TimingResponse>(callExecutionWorker(
        "timing", serialize(request), request.runs.size() * (request.roundCount + 1), context, reusesProcess));
}

bool haveSameInputRanks(const Model& first, const Model& second)
{
    const auto listRanks = [](const Index& index) {
        return mapToVector(index.getRequiredInputs(),
                           [&](ValueId id) { return getDeclaredShape(index, id).value_or(Shape()).size(); });
    };
    return listRanks(first.index()) == listRanks(second.index());
}

} // namespace

bool Latency::isWithinNoise(const Latency& other) const
{
    const std::vector<double> ratios(std::from_range,
                                     std::views::zip_transform([](double a, double b) { return std::log(a / b); },
                                                               roundMedians, other.roundMedians));
    // Less than 2% also varies between two loads of one model, and a tenth of the rounds may be disturbed.
    constexpr double minLogRatio = 0.02;
    return std::abs(computePercentile(ratios, 0.5)) < minLogRatio ||
           computePercentile(ratios, 0.1) * computePercentile(ratios, 0.9) <= 0;
}

QString Latency::formatComparison(const Latency& baseline) const
{
    const double speedup = baseline.medianSeconds / medianSeconds;
    return isWithinNoise(baseline) ? Tr::tr("within the noise")
           : speedup > 1           ? Tr::tr("%1 times as fast").arg(speedup, 0, 'f', 2)
                                   : Tr::tr("%1 times as slow").arg(1 / speedup, 0, 'f', 2);
}

BenchmarkReport benchmarkModels(std::span<const Model> models, const DatasetOptions& dataset,
                                const BenchmarkOptions& options, const Context& context)
{
    BenchmarkReport report;
    std::vector<std::unique_ptr<PreparedRun>> runs;
    TimingRequest request{.roundCount = benchmarkRoundCount,
                          .secondsPerRound = options.secondsPerModel / benchmarkRoundCount};
    for (const Model& model : models) {
        const auto baseline = std::ranges::find_if(models, [&](const Model& other) {
            const auto isStatic = [&](ValueId id) {
                return getStaticDims(getDeclaredShape(other.index(), id)).has_value();
            };
            return haveSameInputRanks(model, other) && std::ranges::all_of(other.index().getRequiredInputs(), isStatic);
        });
        runs.push_back(prepareBenchmark(model, baseline == models.end() ? model : *baseline, dataset, options,
                                        report.notices, context));
        request.runs.push_back(runs.back()->request);
        // A process's peak memory must belong to one model.
        report.models.emplace_back().peakResidentBytes =
            models.size() > 1 && options.measuresMemory
                ? requestTimings({{request.runs.back()}}, context.removeProgressCallback()).peakResidentBytes
                : 0;
    }
    const bool reusesProcess = !options.measuresMemory && std::ranges::equal(models, request.runs, isSmallRun);
    const TimingResponse response = requestTimings(request, context, reusesProcess);
    for (const auto& [latency, rounds] : std::views::zip(report.models, response.seconds)) {
        const std::vector<double> all(std::from_range, rounds | std::views::join);
        latency = {computePercentile(all, 0.5), computePercentile(all, 0.95), all.size(),
                   models.size() > 1 ? latency.peakResidentBytes : response.peakResidentBytes,
                   mapToVector(rounds, [](const std::vector<double>& round) { return computePercentile(round, 0.5); })};
    }
    report.notices << response.notices;
    report.notices.removeDuplicates();
    return report;
}

std::vector<KernelTiming> ExecutedGraph::listFallbacks(const ProviderOptions& provider) const
{
    std::vector<KernelTiming> fallbacks = kernels;
    std::erase_if(fallbacks, [&](const KernelTiming& kernel) { return provider.isCpu() || kernel.provider != "CPU"; });
    return fallbacks;
}

ExecutedGraph getExecutedGraph(const Model& model, const DatasetOptions& dataset, const BenchmarkOptions& options,
                               const Context& context)
{
    QStringList notices;
    const std::unique_ptr<PreparedRun> run = prepareBenchmark(model, model, dataset, options, notices, context);
    ExecutedGraph graph{.kernels = deserializeAs<std::vector<KernelTiming>>(
                            callExecutionWorker("executed graph", serialize(run->request), 2, context))};
    // The weights stay readable after the directory is removed.
    if (const QString path = run->directory.path() + u'/' + executedModelName; QFileInfo::exists(path))
        graph.model = getValueOrThrow(loadModel(path, context));
    return graph;
}

std::uint64_t estimateFileSize(const Model& model)
{
    const Skeleton graph(model.skeleton());
    std::uint64_t size = 0;
    forEachMutableTensor(*graph, [&](onnx::TensorProto& tensor) {
        const TensorSource* source = model.findTensorSource(tensor);
        size += source && source->payload.bytes ? source->payload.bytes->size() : 0;
        tensor.clear_external_data();
    });
    return size + graph->ByteSizeLong();
}

QString formatSeconds(double seconds)
{
    return seconds >= 1 ? Tr::tr("%1 s").arg(QLocale().toString(seconds, 'f', 2))
                        : Tr::tr("%1 ms").arg(QLocale().toString(1000 * seconds, 'f',
                                                                 seconds < 0.0001 ? 3
                                                                 : seconds < 0.01 ? 2
                                                                                  : 1));
}

} // namespace lapidary
