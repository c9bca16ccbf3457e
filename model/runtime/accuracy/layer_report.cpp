// The Verifier's comparisons of intermediate values and of individual samples.

#include "model/runtime/accuracy/layer_report.h"

#include "model/base/parallel.h"
#include "model/ir/graph/dead_code.h"
#include "model/ir/graph/rewriter.h"

#include <future>

namespace lapidary {
namespace {

using TensorsByName = std::unordered_map<std::string_view, const Tensor*>;

TensorsByName indexByName(const RunResult& run)
{
    TensorsByName tensors;
    for (const auto& [name, value] : run.values)
        tensors[name] = &value.tensor;
    return tensors;
}

/// A model in which each layer reads the reference's values, so that its output shows only its own error.
struct IsolatedLayers {
    Model model;
    std::vector<std::string> inputs; ///< By layer; empty if no node consumes its value.
    std::vector<std::string> outputs;
};

IsolatedLayers isolateLayers(const Model& candidate, std::span<const LayerError> layers, const RunResult& expected,
                             const RunResult& actual)
{
    const Index& index = candidate.index();
    const TensorsByName expectedTensors = indexByName(expected);
    const TensorsByName actualTensors = indexByName(actual);
    IsolatedLayers isolated;
    isolated.model = sortTopologically(rewriteGraph(candidate, [&](Draft& draft) {
        onnx::GraphProto& graph = *draft.graph();
        Builder builder(draft, index);
        graph.clear_output();
        graph.clear_value_info();
        for (const LayerError& layer : layers) {
            const Value& value = index.value(layer.match.candidateValue);
            const std::string& output =
                isolated.outputs.emplace_back(draft.makeUniqueName(layer.candidateValue + "_local"));
            *std::ranges::find(*draft.node(value.producer).mutable_output(), value.name) = output;
            graph.add_output()->set_name(output);
            const std::string& input = isolated.inputs.emplace_back(
                value.uses.empty() ? "" : draft.makeUniqueName(layer.candidateValue + "_reference"));
            if (input.empty())
                continue;
            setDeclaration(*graph.add_input(), input, {TypeKind::Tensor, expectedTensors.at(layer.value)->type});
            setInt(builder.addNode("Cast", {input}, layer.candidateValue), "to",
                   actualTensors.at(layer.candidateValue)->type);
        }
    }));
    return isolated;
}

/// A data-dependent shape may differ in some samples, which are then skipped.
ErrorSums compareLayerValues(const LayerError& layer, const Tensor& expected, const Tensor& actual,
                             const Context& context)
{
    return expected.dims == actual.dims ? computeErrorSums(expected, actual, context, layer.match.floor) : ErrorSums();
}

std::uint64_t countValueBytes(const RunResult& run)
{
    return std::ranges::fold_left(run.values | std::views::values, std::uint64_t{1},
                                  [](std::uint64_t sum, const RuntimeValue& value) {
                                      return sum + (value.tensor.bytes ? value.tensor.bytes->size() : 0);
                                  });
}

} // namespace

LayerReport Verifier::compareLayers(const Model& candidate, const Context& context)
{
    const Context silentContext = context.removeProgressCallback();
    LayerReport report{beginVerification(candidate)};
    std::vector<std::string> referenceNames = listActivations(m_reference.index());
    std::vector<std::string> candidateNames = listFinalActivations(candidate.index());
    std::optional<IsolatedLayers> isolated;
    size_t maxSampleCount = 1;
    for (size_t nextSample = 0; nextSample < m_dataset.size();) {
        context.reportProgress(nextSample, m_dataset.size());
        const size_t firstSample = nextSample;
        const auto runConcurrently = [&](const Batch& started) {
            return runCandidate(candidate, started, {.values = candidateNames}, silentContext);
        };
        const Batch batch =
            runReferenceBatches(nextSample, maxSampleCount, {.values = referenceNames}, silentContext, runConcurrently)
                .front();
        if (batch.referenceInputs.size() != batch.cases.size())
            throwError(DiagnosticCode::InvalidInput, Tr::tr("Layers can be compared only at a batch size that both "
                                                            "models accept. Use the reference model's sizes."));
        const std::vector<RunResult>& actual = batch.actual.get();
        if (!isolated) {
            report.layers =
                describeLayers(candidate, matchLayers(m_reference.index(), candidate.index(), batch.expected.front(),
                                                      actual.front(), silentContext));
            isolated = isolateLayers(candidate, report.layers, batch.expected.front(), actual.front());
            referenceNames = mapToVector(report.layers, &LayerError::value);
            candidateNames = mapToVector(report.layers, &LayerError::candidateValue);
            constexpr std::uint64_t maxBatchValueBytes = 128 << 20;
            maxSampleCount = std::max<size_t>(1, maxBatchValueBytes / countValueBytes(batch.expected.front()));
        }

        const std::vector<TensorsByName> expected = mapToVector(batch.expected, indexByName);
        std::vector<Inputs> inputSets = batch.listInputs();
        for (const auto& [inputs, tensors] : std::views::zip(inputSets, expected)) {
            for (const auto& [input, layer] : std::views::zip(isolated->inputs, report.layers)) {
                if (!input.empty())
                    inputs[input] = RuntimeValue::fromTensor(*tensors.at(layer.value));
            }
        }
        auto localRuns = std::async(std::launch::async, [&] {
            return catchRecoverableErrors(
                [&] { return execute(isolated->model, inputSets, batch, {}, silentContext); });
        });
        for (const auto& [position, tensors] : std::views::enumerate(mapToVector(actual, indexByName))) {
            for (LayerError& layer : report.layers) {
                const ErrorSums sums = compareLayerValues(layer, *expected[position].at(layer.value),
                                                          *tensors.at(layer.candidateValue), silentContext);
                layer.accumulated += sums;
                if (const std::optional<double> sqnr = sums.computeSqnr();
                    sqnr && sqnr < layer.worstSampleSqnr.value_or(1e9))
                    std::tie(layer.worstSample, layer.worstSampleSqnr) = std::pair(firstSample + position, sqnr);
            }
        }
        if (report.outputs.verdict != Verdict::Different)
            compareBatch(batch, candidate, actual, report.outputs, silentContext);

        const Result<std::vector<RunResult>> local = localRuns.get();
        if (!local)
            m_notices << Tr::tr("The local errors could not be measured. %1").arg(local.error().message);
        runInParallel(report.layers.size(), [&](size_t position) {
            LayerError& layer = report.layers[position];
            layer.local = local ? layer.local : std::nullopt;
            for (size_t sample = 0; layer.local && sample < expected.size(); ++sample)
                *layer.local += compareLayerValues(layer, *expected[sample].at(layer.value),
                                                   (*local)[sample].values[position].second.tensor, silentContext);
        });
    }
    finishVerification(report.outputs);
    return report;
}

std::vector<LayerError> Verifier::describeLayers(const Model& candidate, std::span<const LayerMatch> matches) const
{
    if (matches.empty())
        throwError(DiagnosticCode::NotVerified,
                   Tr::tr("The two models have no floating-point values that match in name or structure, and in shape. "
                          "Compare a model with an edited copy of it."));
    const Index& index = m_reference.index();
    return mapToVector(matches, [&](const LayerMatch& match) {
        const Value& value = index.value(match.referenceValue);
        const onnx::NodeProto& node = *index.node(value.producer).proto;
        return LayerError{match,
                          node.name().empty() ? node.output(0) : node.name(),
                          std::string(value.name),
                          std::string(candidate.index().value(match.candidateValue).name),
                          node.op_type(),
                          {},
                          ErrorSums()};
    });
}

std::pair<RunResult, RunResult> Verifier::runSample(const Model& candidate, size_t sample, const NamePairs& values,
                                                    const Context& context)
{
    beginVerification(candidate);
    const Batch batch =
        runReferenceBatches(sample, 1, {.values = {std::from_range, values | std::views::keys}}, context).front();
    return {
        batch.expected.front(),
        runCandidate(candidate, batch, {.values = {std::from_range, values | std::views::values}}, context).front()};
}

std::vector<std::optional<double>> Verifier::measureSamples(const Model& candidate, const Context& context)
{
    beginVerification(candidate);
    const Context silentContext = context.removeProgressCallback();
    std::vector<std::optional<double>> sqnrs;
    forEachBatch({}, context, [&](const Batch& batch) {
        if (batch.hasNegatedBooleans)
            return true;
        for (const auto& [sample, actual] :
             std::views::zip(batch.cases, runCandidate(candidate, batch, {}, silentContext))) {
            std::optional<double>& worst = sqnrs.emplace_back();
            for (const auto& [referenceName, candidateName] : pairOutputs(m_reference.index(), candidate.index())) {
                const RuntimeValue* before = batch.expected[sample.firstPart].find(referenceName);
                const RuntimeValue* after = actual.find(candidateName);
                if (!before || !after || !before->isTensor() || !after->isTensor() || before->tensor.strings)
                    continue;
                const std::optional<double> sqnr =
                    before->tensor.dims == after->tensor.dims
                        ? computeErrorSums(before->tensor, after->tensor, silentContext).computeSqnr()
                        : 0;
                worst = sqnr && sqnr < worst.value_or(1e9) ? sqnr : worst;
            }
        }
        return true;
    });
    return sqnrs;
}

LayerReport compareModelLayers(const Model& reference, const Model& candidate, Dataset dataset, VerifyOptions options,
                               const Context& context)
{
    options.findsFirstDifference = false;
    return catchReferenceRunError(
        [&] { return Verifier(reference, candidate, std::move(dataset), options).compareLayers(candidate, context); });
}

} // namespace lapidary
