#pragma once

#include "model/ir/model.h"
#include "model/tensor/quantization/distribution.h"
#include "model/tensor/runtime_value.h"

namespace lapidary {

/// Keyed by name. An omitted overridable initializer keeps its default.
using Inputs = std::map<std::string, RuntimeValue>;

struct ProviderOptions {
    std::string name = "CPU";
    int device = 0;
    bool fallsBack = false; ///< Falls back to the CPU, with a notice, if the provider fails.

    bool isCpu() const;
    auto tie(this auto& self) { return std::tie(self.name, self.device, self.fallsBack); }
};

struct RunOptions {
    ProviderOptions provider;
    std::vector<std::string> values;  ///< Values to return in addition to the outputs, in the syntax of findValue().
    std::vector<ValueId> rangeValues; ///< float32 values, of any scope, whose largest finite magnitude is requested.
    std::vector<ValueId> distributionValues; ///< float32 values whose distribution is requested.
    bool overridesShapes = false;            ///< Accepts inputs whose shapes differ from the declared shapes.
    bool optimizes = true;                   ///< Lets the runtime fuse nodes, as it does in deployment.
    bool profiles = false;                   ///< Times each node, which disables optimization.
    /// On the CPU, runs a few nodes at a time, so that peak memory depends on the largest weight
    /// instead of their sum. If the partitioned run fails, the model is run unpartitioned.
    bool isPartitioned = false;
    /// For a partitioned run: omits the nodes that fail, and the outputs that depend on them.
    bool skipsFailures = false;
};

struct RunResult {
    /// The outputs, then the other values requested. Their elements are in a file that is deleted with the last one.
    std::vector<std::pair<std::string, RuntimeValue>> values;
    /// For the values of subgraphs and functions. One that was not computed exactly once is a sequence of all its
    /// results, by call and then by iteration.
    std::map<std::string, size_t> evaluationCounts;
    std::map<ValueId, float> maxAbsValues;         ///< Over all the input sets of the call.
    std::map<ValueId, Distribution> distributions; ///< Likewise, but only in the first result.
    double seconds = 0;                            ///< The run time, excluding model loading.
    std::map<NodeId, double> profile;              ///< Seconds by node.
    QStringList notices;

    const RuntimeValue* find(std::string_view name) const;
};

/// Runs a snapshot on ONNX Runtime, in a worker process.
class Executor {
public:
    explicit Executor(Model model, RunOptions options = {}) : m_model(std::move(model)), m_options(std::move(options))
    {
    }

    /// Loads the model once for all input sets; with none, it only loads it. An error has the node, if known.
    std::vector<RunResult> run(std::span<const Inputs> inputSets, const Context& context = {}) const;

private:
    std::vector<RunResult> runWithPartitioning(std::span<const Inputs> inputSets, bool isPartitioned,
                                               const Context& context) const;
    std::optional<std::vector<RunResult>> runInWorker(std::span<const Inputs> inputSets, bool isPartitioned,
                                                      bool mayReadInPlace, const Context& context) const;

    Model m_model;
    RunOptions m_options;
};

inline RunResult runModel(const Model& model, const Inputs& inputs, const RunOptions& options = {},
                          const Context& context = {})
{
    return Executor(model, options).run({&inputs, 1}, context).front();
}

/// The total size of the tensors outside the skeleton, which determines the cost of a run.
std::uint64_t countWeightBytes(const Model& model);

struct RuntimeInfo {
    QString version;
    std::vector<std::string> providers; ///< Without "ExecutionProvider".

    auto tie(this auto& self) { return std::tie(self.version, self.providers); }
};

RuntimeInfo describeRuntime(const QString& library, const Context& context = {});

} // namespace lapidary
