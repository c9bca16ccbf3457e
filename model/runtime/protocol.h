#pragma once

#include "model/base/output_file.h"
#include "model/runtime/observer.h"

#include <QTemporaryDir>

namespace lapidary {

// The worker's messages for a run. Tensor data is transferred through files, to avoid copies in memory.

/// A RuntimeValue whose numeric elements are stored in a file.
struct StoredRuntimeValue {
    RuntimeValue::Kind kind = RuntimeValue::Kind::Tensor;
    ElementType type = 0;
    std::vector<std::int64_t> dims;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::vector<std::string> strings;
    std::vector<StoredRuntimeValue> items;

    auto tie(this auto& self)
    {
        return std::tie(self.kind, self.type, self.dims, self.offset, self.size, self.strings, self.items);
    }
};

/// A temporary file that is only appended to. A failed write throws a DiagnosticError.
class TensorTransferFile final : public Sink {
public:
    explicit TensorTransferFile(const QString& path);

    void write(std::string_view bytes) override;
    std::uint64_t size() const { return m_size; }
    StoredRuntimeValue store(const RuntimeValue& runtimeValue);

private:
    QFile m_file;
    std::uint64_t m_size = 0;
};

RuntimeValue restoreRuntimeValue(const StoredRuntimeValue& stored, const BytesPtr& file, const std::string& name);

struct RunRequest {
    QString library;
    ProviderOptions provider;
    std::string model;
    QString dataDirectory; ///< The directory of the model's external data.
    QString temporaryDirectory;
    std::vector<std::vector<std::pair<std::string, StoredRuntimeValue>>> inputSets;
    std::vector<std::string> outputs;
    bool optimizes = true;
    bool profiles = false;
    bool isPartitioned = false;
    bool skipsFailures = false;
    std::vector<Observation> sites; ///< By the `site` attribute of the Observe nodes.
    int threadCount = 0;            ///< 0 for the runtime's default.

    QString inputFile() const { return temporaryDirectory + "/inputs"; }
    QString outputFile() const { return temporaryDirectory + "/outputs"; }
    auto tie(this auto& self)
    {
        return std::tie(self.library, self.provider, self.model, self.dataDirectory, self.temporaryDirectory,
                        self.inputSets, self.outputs, self.optimizes, self.profiles, self.isPartitioned,
                        self.skipsFailures, self.sites, self.threadCount);
    }
};

/// Whether starting a worker would take longer than the run.
bool isSmallRun(const Model& model, const RunRequest& request);

struct RunResponse {
    struct OutputSet {
        /// Indexed by requested output; nullopt if its node was skipped.
        std::vector<std::optional<StoredRuntimeValue>> values;
        std::vector<StoredRuntimeValue> recorded; ///< A sequence for each site.

        double seconds = 0;

        auto tie(this auto& self) { return std::tie(self.values, self.recorded, self.seconds); }
    };

    std::vector<OutputSet> outputSets;
    std::vector<float> maxAbsValues; ///< By site.
    std::vector<Distribution> distributions;
    std::vector<std::pair<std::string, double>> secondsByNode;
    QStringList notices;

    auto tie(this auto& self)
    {
        return std::tie(self.outputSets, self.maxAbsValues, self.distributions, self.secondsByNode, self.notices);
    }
};

/// A private temporary directory. The constructor also removes stale directories of crashed runs.
class TemporaryDirectory {
public:
    /// Throws DiagnosticError.
    TemporaryDirectory();

    QString path() const { return m_directory.path(); }

private:
    TerminationGuard m_terminationGuard;
    QFile m_lock; ///< Held for as long as the directory is in use.
    QTemporaryDir m_directory;
};

/// A snapshot serialized for ONNX Runtime, with extra outputs, node names, and resolvable weight locations.
struct RuntimeModel {
    std::string bytes;
    QString dataDirectory;
    /// The runtime reads these by path, so the result is valid only if they are unchanged after the run.
    std::vector<SourceFilePtr> filesReadInPlace;
    std::vector<std::string> outputs;
};

/// `options.values` must belong to the main graph. If `mayReadInPlace` is false or their files have changed, the
/// weights are copied to `temporaryDirectory`.
RuntimeModel buildRuntimeModel(const Model& original, const Inputs& inputs, const RunOptions& options,
                               bool mayReadInPlace, const QString& temporaryDirectory, const Context& context);

/// A request, with the temporary directory that holds its inputs.
struct PreparedRun {
    /// See buildRuntimeModel(). Throws a DiagnosticError.
    PreparedRun(const Model& model, std::span<const Inputs> inputSets, const RunOptions& options, bool mayReadInPlace,
                const Context& context);

    TemporaryDirectory directory;
    RunRequest request;
    std::vector<SourceFilePtr> filesReadInPlace;
};

/// Times the first input set of each request, in interleaved rounds.
struct TimingRequest {
    std::vector<RunRequest> runs;
    int roundCount = 0;
    double secondsPerRound = 0; ///< For each model.

    auto tie(this auto& self) { return std::tie(self.runs, self.roundCount, self.secondsPerRound); }
};

struct TimingResponse {
    std::vector<std::vector<std::vector<double>>> seconds; ///< By model, round and repeat.
    std::uint64_t peakResidentBytes = 0;
    QStringList notices;

    auto tie(this auto& self) { return std::tie(self.seconds, self.peakResidentBytes, self.notices); }
};

/// A kernel of the graph that the runtime executes.
struct KernelTiming {
    std::string node;
    double seconds = 0;
    std::string opType;
    std::string provider; ///< Without "ExecutionProvider".

    auto tie(this auto& self) { return std::tie(self.node, self.seconds, self.opType, self.provider); }
};

/// The "executed graph" service writes the optimized model under this name in the temporary directory, if it can.
constexpr auto executedModelName = "executed.onnx";

/// The node's name in the runtime; generated for an unnamed node.
std::string getRuntimeNodeName(const Index& index, NodeId id);
void nameNodes(Draft& draft, const Index& index);

} // namespace lapidary
