#include "model/edits/deploy/quantization_report.h"

#include "model/base/text.h"
#include "model/runtime/benchmark.h"

namespace lapidary {
namespace {

QString formatAccuracy(const QuantizationResult& result, bool hasSamples)
{
    if (result.errors.empty())
        return Tr::tr("The accuracy was not measured.");
    const auto formatValue = [](const auto& entry) {
        return formatMessage("`%1`: %2", entry.first, formatSqnr(entry.second.computeSqnr()));
    };
    const double worst = result.findWorstValue().second;
    const QString sqnr = formatSqnr(std::isinf(worst) ? std::nullopt : std::optional(worst));
    const QString summary =
        hasSamples ? Tr::tr("Output SQNR: %1. Samples measured: %2.").arg(sqnr).arg(result.measuredSampleCount)
                   : Tr::tr("Output SQNR: %1, on random inputs.").arg(sqnr);
    constexpr size_t maxListedCount = 20;
    return result.errors.size() == 1
               ? summary
               : summary + "\n  " +
                     mapToStrings(result.errors | std::views::take(maxListedCount), formatValue).join("\n  ");
}

/// The runs of the quantizer are too few to compare fast models, which are therefore benchmarked in turns.
void reportLatency(const Model& original, const Quantizer& quantizer, const QuantizationResult& result,
                   const DatasetOptions& dataset, EditResult& edited, const Context& context)
{
    constexpr std::uint64_t maxBenchmarkedBytes = 48 << 20;
    constexpr double maxBenchmarkedSeconds = 0.1;
    constexpr double noiseRatio = 1.1;
    std::array seconds{quantizer.getOriginalSeconds(), result.seconds};
    bool isSlower = seconds[1] > noiseRatio * seconds[0];
    if (estimateFileSize(original) <= maxBenchmarkedBytes && seconds[0] < maxBenchmarkedSeconds) {
        const BenchmarkOptions options{.secondsPerModel = std::min(0.4, 100 * seconds[0]), .measuresMemory = false};
        // The default inputs may not suit the model.
        if (const auto report = catchRecoverableErrors(
                [&] { return benchmarkModels(std::array{original, result.model}, dataset, options, context); })) {
            seconds = {report->models[0].medianSeconds, report->models[1].medianSeconds};
            isSlower = seconds[1] > seconds[0] && !report->models[1].isWithinNoise(report->models[0]);
        }
    }
    edited.notes << (quantizer.samples().isPartitioned()
                         ? Tr::tr("Latency on this CPU, summed over parts of the model: from %1 to %2.")
                         : Tr::tr("Latency on this CPU: from %1 to %2."))
                        .arg(formatSeconds(seconds[0]), formatSeconds(seconds[1]));
    if (isSlower)
        edited.warnings.push_back(
            makeWarning(DiagnosticCode::SlowerModel,
                        Tr::tr("The quantized model is slower on this CPU. Benchmark it on the target.")));
}

} // namespace

QStringList formatLayerObstacles(const QuantizationPlan& plan)
{
    std::map<QString, std::map<std::string, int>> counts;
    for (const QuantizedLayer& layer : plan.layers) {
        if (!layer.obstacle.isEmpty())
            ++counts[layer.obstacle][plan.model.index().node(layer.node).proto->op_type()];
    }
    return mapToStrings(counts, [](const auto& entry) {
        const auto formatOperator = [](const auto& count) {
            return formatCount(count.second) + u' ' + toQt(count.first);
        };
        return Tr::tr("Kept in float, because %1: %2.")
            .arg(entry.first, mapToStrings(entry.second, formatOperator).join(", "));
    });
}

EditResult describeQuantization(const Model& original, const Quantizer& quantizer, const QuantizationResult& result,
                                const DatasetOptions& dataset, const Context& context)
{
    const QuantizationPlan& plan = quantizer.plan();
    double macShare = 0;
    for (const size_t position : result.quantized)
        macShare += plan.getMacShare(position);
    EditResult edited{.model = result.model, .isVerified = !result.errors.empty()};
    edited.notes << Tr::tr("Quantized %1 of %2 layers, with %3% of the MACs.")
                        .arg(result.quantized.size())
                        .arg(plan.layers.size())
                        .arg(100 * macShare, 0, 'f', 1)
                 << formatAccuracy(result, dataset.hasData())
                 << Tr::tr("File size: from %1 to %2.")
                        .arg(formatBytes(estimateFileSize(original)), formatBytes(estimateFileSize(result.model)));
    if (result.seconds > 0)
        reportLatency(original, quantizer, result, dataset, edited, context);
    if (!result.keptBySearch.empty())
        edited.notes << Tr::tr("Layers kept in float, because they add the most error per MAC: %1")
                            .arg(result.keptBySearch.size());
    for (const size_t position : result.keptBySearch)
        edited.notes.back() += "\n  " + plan.model.index().describe(plan.layers[position].node);
    edited.notes << formatLayerObstacles(plan) << quantizer.samples().notices;
    return edited;
}

} // namespace lapidary
