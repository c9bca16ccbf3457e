#include "model/runtime/executor.h"

#include "model/base/ipc/serialization.h"
#include "model/base/ipc/worker_client.h"
#include "model/base/text.h"
#include "model/runtime/debugging.h"
#include "model/runtime/protocol.h"

namespace lapidary {
namespace {

/// The runtime quotes a node's name, to which an optimizer may have added a suffix.
NodeId findNodeInMessage(const Index& index, const QString& message)
{
    const std::string text = message.toStdString();
    NodeId best = noId;
    size_t maxLength = 0;
    for (NodeId id = 0; id < std::ssize(index.nodes()); ++id) {
        const std::string name = getRuntimeNodeName(index, id);
        const auto containsNameAfter = [&](const char* prefix) { return text.contains(prefix + name); };
        if (name.size() > maxLength &&
            std::ranges::any_of(std::array{"Name:'", "Node (", "Node:", "name '", "node (", "(\""},
                                containsNameAfter)) {
            best = id;
            maxLength = name.size();
        }
    }
    return best;
}

Diagnostic annotateRuntimeError(const Model& model, Diagnostic diagnostic)
{
    diagnostic.node = findNodeInMessage(model.index(), diagnostic.message);
    if (diagnostic.node == noId)
        return diagnostic;
    static const QRegularExpression upToCause(R"(\A.*Status Message: )");
    static const QRegularExpression generatedSuffix(R"(#\d+#)");
    diagnostic.message =
        Tr::tr("ONNX Runtime fails at %1: %2")
            .arg(model.index().describe(diagnostic.node), diagnostic.message.remove(upToCause).remove(generatedSuffix));
    return model.index().nameLocation(diagnostic);
}

} // namespace

PreparedRun::PreparedRun(const Model& model, std::span<const Inputs> inputSets, const RunOptions& options,
                         bool mayReadInPlace, const Context& context)
{
    RuntimeModel runtimeModel = buildRuntimeModel(model, inputSets.empty() ? Inputs() : inputSets.front(), options,
                                                  mayReadInPlace, directory.path(), context);
    filesReadInPlace = runtimeModel.filesReadInPlace;
    request = {.library = context.runtime.library,
               .provider = options.provider,
               .model = std::move(runtimeModel.bytes),
               .dataDirectory = runtimeModel.dataDirectory,
               .temporaryDirectory = directory.path(),
               .outputs = runtimeModel.outputs,
               .profiles = options.profiles,
               .skipsFailures = options.skipsFailures};
    TensorTransferFile inputFile(request.inputFile());
    for (const Inputs& inputs : inputSets) {
        auto& stored = request.inputSets.emplace_back();
        for (const auto& [name, value] : inputs)
            stored.emplace_back(name, inputFile.store(value));
    }
}

bool ProviderOptions::isCpu() const
{
    return toQt(name).startsWith("cpu", Qt::CaseInsensitive) && device == 0;
}

std::vector<RunResult> Executor::run(std::span<const Inputs> inputSets, const Context& context) const
{
    if (!m_options.isPartitioned || !m_options.provider.isCpu())
        return runWithPartitioning(inputSets, false, context);
    // The runtime loads some models only with the shapes that it infers across all their nodes.
    auto results = catchRecoverableErrors([&] { return runWithPartitioning(inputSets, true, context); });
    return results || m_options.skipsFailures ? getValueOrThrow(std::move(results))
                                              : runWithPartitioning(inputSets, false, context);
}

std::vector<RunResult> Executor::runWithPartitioning(std::span<const Inputs> inputSets, bool isPartitioned,
                                                     const Context& context) const
{
    std::optional<std::vector<RunResult>> results = runInWorker(inputSets, isPartitioned, true, context);
    return results ? *std::move(results) : runInWorker(inputSets, isPartitioned, false, context).value();
}

/// Returns nothing if a file that the runtime read has changed during the run.
std::optional<std::vector<RunResult>> Executor::runInWorker(std::span<const Inputs> inputSets, bool isPartitioned,
                                                            bool mayReadInPlace, const Context& context) const
{
    const Observer observer(m_model, m_options, context);
    RunOptions mainGraphOptions = m_options;
    std::erase_if(mainGraphOptions.values, [&](const std::string& name) { return m_model.index().find(name) == noId; });
    const Model executed = m_options.profiles ? prepareForProfiling(observer.model()) : observer.model();
    PreparedRun prepared(executed, inputSets, mainGraphOptions, mayReadInPlace, context);
    RunRequest& request = prepared.request;
    request.optimizes = m_options.optimizes && !m_options.profiles && observer.sites().empty();
    request.isPartitioned = isPartitioned;
    request.sites = observer.sites();
    qCDebug(logRuntime) << "running" << inputSets.size() << "input sets, partitioned:" << isPartitioned;

    const auto response = catchRecoverableErrors([&] {
        return deserializeAs<RunResponse>(
            callExecutionWorker("run", serialize(request), inputSets.size(), context, isSmallRun(m_model, request)));
    });
    if (!std::ranges::all_of(prepared.filesReadInPlace, &SourceFile::isCurrent))
        return std::nullopt;
    if (!response)
        throwError(annotateRuntimeError(m_model, response.error()));

    // Stays readable after its directory is removed.
    const SourceFilePtr outputFile = SourceFile::open(request.outputFile());
    std::vector<RunResult> results;
    for (const RunResponse::OutputSet& outputs : response->outputSets) {
        RunResult& result = results.emplace_back();
        for (const auto& [name, stored] : std::views::zip(request.outputs, outputs.values)) {
            if (stored)
                result.values.emplace_back(name, restoreRuntimeValue(*stored, outputFile, name));
        }
        const auto recorded = mapToVector(outputs.recorded, [&](const StoredRuntimeValue& site) {
            return restoreRuntimeValue(site, outputFile, {});
        });
        observer.collect(recorded, response->maxAbsValues, result);
        if (results.size() == 1)
            observer.collectDistributions(response->distributions, result);
        result.seconds = outputs.seconds;
        if (m_options.profiles)
            result.profile = computeProfile(m_model.index(), executed.index(), response->secondsByNode);
        result.notices = response->notices;
    }
    return results;
}

const RuntimeValue* RunResult::find(std::string_view name) const
{
    const auto found =
        std::ranges::find(values, name, [](const auto& entry) -> std::string_view { return entry.first; });
    return found == values.end() ? nullptr : &found->second;
}

std::uint64_t countWeightBytes(const Model& model)
{
    std::uint64_t bytes = 0;
    for (const auto& source : model.sources() | std::views::values)
        bytes += source->diagnostic ? 0 : source->payload.bytes->size();
    return bytes;
}

bool isSmallRun(const Model& model, const RunRequest& request)
{
    constexpr std::uint64_t maxModelBytes = 1 << 20;
    return request.model.size() + countWeightBytes(model) <= maxModelBytes && request.library.isEmpty() &&
           request.provider.isCpu();
}

RuntimeInfo describeRuntime(const QString& library, const Context& context)
{
    return deserializeAs<RuntimeInfo>(
        callWorker("runtime", library.toStdString(), Tr::tr("loading ONNX Runtime"), context));
}

} // namespace lapidary
