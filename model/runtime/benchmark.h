#pragma once

#include "model/runtime/dataset.h"
#include "model/runtime/protocol.h"

namespace lapidary {

struct BenchmarkOptions {
    ProviderOptions provider;
    int threadCount = 0;        ///< 0 for the runtime's default.
    double secondsPerModel = 1; ///< Each model runs at least once in each of the rounds.
    bool measuresMemory = true; ///< With several models, that takes a further process for each.
};

struct Latency {
    double medianSeconds = 0;
    double p95Seconds = 0;
    size_t runCount = 0;
    std::uint64_t peakResidentBytes = 0; ///< Of a process that runs only this model, the runtime included.
    std::vector<double> roundMedians;

    /// Whether the rounds' ratios to `other` do not show a difference.
    bool isWithinNoise(const Latency& other) const;
    /// "1.52 times as fast", or that the difference is within the noise.
    QString formatComparison(const Latency& baseline) const;
};

struct BenchmarkReport {
    std::vector<Latency> models;
    QStringList notices;
};

/// Times the models under the runtime's default optimizations, on the dataset's first sample. After a warm-up, they
/// take turns, so that a drift of the machine affects all alike. Throws a DiagnosticError.
BenchmarkReport benchmarkModels(std::span<const Model> models, const DatasetOptions& dataset,
                                const BenchmarkOptions& options, const Context& context = {});

/// The graph after the runtime's own fusions.
struct ExecutedGraph {
    std::optional<Model> model; ///< nullopt if the provider compiles nodes, which cannot be serialized.
    std::vector<KernelTiming> kernels;

    /// The kernels that run on the CPU although `provider` is another one.
    std::vector<KernelTiming> listFallbacks(const ProviderOptions& provider) const;
};

ExecutedGraph getExecutedGraph(const Model& model, const DatasetOptions& dataset, const BenchmarkOptions& options,
                               const Context& context = {});

/// The size of the graph and its weights, as saved in the binary format.
std::uint64_t estimateFileSize(const Model& model);
QString formatSeconds(double seconds);

} // namespace lapidary
