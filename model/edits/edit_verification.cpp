#include "model/edits/result_check.h"

#include "model/analysis/shape_inference.h"
#include "model/base/text.h"
#include "model/io/model/external_data.h"
#include "model/ir/graph/dead_code.h"
#include "model/ir/graph/rewriter.h"
#include "model/tensor/statistics/statistics.h"

#include <future>

namespace lapidary {
namespace {

/// Some fusions discard an output that a node also consumes, which only a run reveals.
void rejectDiscardedOutputs(const Model& model, const Context& context)
{
    const Index& index = model.index();
    const auto isConsumed = [&](ValueId id) { return !index.value(id).uses.empty(); };
    if (std::ranges::none_of(index.scope(mainScope).outputs, isConsumed))
        return;
    const Result<RunResult> run =
        catchRecoverableErrors([&] { return runModel(model, prepareInputs(model), {}, context); });
    for (const auto& [name, output] : run.value_or(RunResult()).values) {
        if (!output.isTensor() && getDeclaredType(index, index.find(name)).kind == TypeKind::Tensor)
            throwError(DiagnosticCode::RuntimeFailure, Tr::tr("They discard the output `%1`."), name);
    }
}

/// Loads the model as a deployment does, with the runtime's fusions, some of which fail on a valid graph. The weights
/// of a large model become inputs for that, so as not to be read.
Result<void> loadWithFusions(const Model& model, const Context& context)
{
    constexpr std::uint64_t maxTotalBytes = 16 << 20;
    const std::uint64_t totalBytes = countWeightBytes(model);
    const std::uint64_t maxLoaded = totalBytes <= maxTotalBytes ? maxTotalBytes : 64 << 10;
    const Model light = model.applyMutation([&](Draft& draft) {
        eraseIf(*draft.graph()->mutable_initializer(), [&](const onnx::TensorProto& weight) {
            const TensorSource* source = model.findTensorSource(weight);
            const bool becomesInput = source && source->payload.bytes->size() > maxLoaded && !mayBeShapeOperand(weight);
            if (becomesInput && !model.index().value(model.index().find(weight.name())).isInput)
                setDeclaration(*draft.graph()->add_input(), weight.name(), getTensorType(weight));
            return becomesInput;
        });
    });
    const Result<void> loaded = catchErrors([&] {
        Executor(light).run({}, context.removeProgressCallback());
        if (totalBytes <= maxTotalBytes)
            rejectDiscardedOutputs(model, context.removeProgressCallback());
    });
    context.throwIfCancelled();
    return loaded;
}

[[noreturn]] void throwLoadError(const Model& model, const QString& cause)
{
    QString message =
        Tr::tr("ONNX Runtime would no longer load the model with its default optimizations. %1").arg(cause);
    if (model.skeleton().ir_version() >= minIrVersionForNonInputInitializers &&
        !model.index().getOverridableInitializers().empty())
        message += u' ' + Tr::tr("Try turning the weights that a caller can override into constants first.");
    // The fusion of a layer norm fails on a float16 exponent.
    throw RuntimeOperatorError(message, cause.contains("LayerNormFusion") ? "Pow" : "");
}

VerifyOptions completeOptions(VerifyOptions options)
{
    options.findsFirstDifference = !options.tolerance.isHalfPrecision; // a conversion changes every value a little
    options.searchesInputSizes = true;
    return options;
}

} // namespace

void rejectFusionFailure(const Model& before, const Model& after, const Context& context)
{
    if (const Result<void> loaded = loadWithFusions(after, context); !loaded && loadWithFusions(before, context))
        throwLoadError(after, loaded.error().message);
}

EditVerifier::EditVerifier(const Model& original, const DatasetOptions& dataset, VerifyOptions options)
    : m_original(original), m_hasSamples(dataset.hasData()), m_changesPrecision(options.tolerance.isHalfPrecision),
      m_verifier(original, original, Dataset(dataset, {original}), completeOptions(std::move(options)))
{
}

void EditVerifier::throwReferenceError(const Diagnostic& cause) const
{
    const QString format = m_hasSamples ? Tr::tr("The edit cannot be verified, as the model does not run. %1")
                                        : Tr::tr("The edit cannot be verified, as the model does not run on random "
                                                 "inputs. Provide samples that it runs on. %1");
    throwOverridableError(DiagnosticCode::NotVerified, format.arg(cause.message), cause.node);
}

std::map<ValueId, float> EditVerifier::measureRanges(const std::vector<ValueId>& values, const Context& context)
{
    try {
        return m_verifier.measureRanges(values, context);
    } catch (const ReferenceRunError& failure) {
        throwReferenceError(failure.diagnostic());
    }
}

void EditVerifier::verifyEdit(EditResult& edited, const Context& context)
{
    std::future<Result<void>> loading = std::async(std::launch::async, loadWithFusions, edited.model, context);
    if (correctStaleShapes(edited, context))
        loading = std::async(std::launch::async, loadWithFusions, edited.model, context);
    rejectNewErrors(m_original, edited, context);
    if (!passesStrictInference(edited.model, context) && passesStrictInference(m_original, context))
        throwOverridableError(
            DiagnosticCode::InvalidModel,
            Tr::tr("ONNX's checker would no longer accept the model, because its shape inference fails."));

    VerificationReport result;
    try {
        result = m_verifier.verify(edited.model, context);
    } catch (const ReferenceRunError& failure) {
        throwReferenceError(failure.diagnostic());
    } catch (const CandidateRunError& failure) {
        const NodeId node = failure.diagnostic().node;
        throw RuntimeOperatorError(Tr::tr("The edited model does not run on the CPU, and so cannot be verified. %1")
                                       .arg(failure.diagnostic().message),
                                   node == noId ? "" : edited.model.index().node(node).proto->op_type());
    }

    double maxError = 0;
    for (const auto& [name, valueError] : result.outputs) {
        maxError = std::max(maxError, valueError.maxAbsoluteError);
        if (valueError.verdict != Verdict::Different)
            continue;
        QStringList sentences{
            Tr::tr("The edit would change the output `%1`: %2.").arg(name, valueError.describeDifference())};
        sentences << result.notices;
        if (result.firstDifference)
            sentences << result.firstDifference->description;

        if (m_changesPrecision && !m_hasSamples)
            sentences << Tr::tr("Random inputs can exaggerate the error; try real samples.");
        throwError({.code = DiagnosticCode::OutputMismatch,
                    .message = sentences.join(u' '),
                    .isOverridable = true,
                    .valueName = name});
    }

    if (const Result<void> loaded = loading.get(); !loaded && loadWithFusions(m_original, context))
        throwLoadError(edited.model, loaded.error().message);
    if (!result.isVerifiedEqual())
        throwOverridableError(DiagnosticCode::NotVerified, result.formatSummary());

    edited.isVerified = true;
    const QString inputs = m_hasSamples ? Tr::tr("the samples") : Tr::tr("random inputs");
    edited.warnings.append_range(result.listInconclusiveOutputs());
    edited.notes
        << result.notices
        << (maxError == 0
                ? Tr::tr("Verified on %1: the outputs are identical.").arg(inputs)
                : Tr::tr("Verified on %1: the outputs differ by at most %2.").arg(inputs, formatMeasure(maxError, 2)));
}

} // namespace lapidary
