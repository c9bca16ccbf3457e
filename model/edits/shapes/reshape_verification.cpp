#include "model/edits/shapes/shape_propagation.h"

#include "model/analysis/shape_inference.h"
#include "model/ir/graph/rewriter.h"
#include "model/runtime/verifier.h"

namespace lapidary {
namespace {

/// Multiplies batch samples 0, 1 and 2 by 1, 100 and 300, because inputs of one scale can produce identical outputs.
Inputs scaleBatchSamples(Inputs inputs, const Model& symbolic, const std::set<std::string>& batchNames,
                         std::int64_t samples)
{
    for (auto& [name, runtimeValue] : inputs) {
        const Shape shape = getDeclaredShape(symbolic.index(), symbolic.index().find(name)).value_or(Shape());
        const Tensor& tensor = runtimeValue.tensor;
        if (!runtimeValue.isTensor() || shape.empty() || !batchNames.contains(shape[0].symbol) ||
            getElementInfo(tensor.type).kind != ElementInfo::Kind::Float)
            continue;
        std::vector<double> values = readReals(tensor);
        for (const auto& [elementIndex, value] : std::views::enumerate(values))
            value *= std::array{1, 100, 300}[elementIndex * samples / tensor.count()];
        runtimeValue.tensor = makeTensorFromReals(tensor.type, tensor.dims, values);
    }
    return inputs;
}

Inputs repeatFirstSample(Inputs inputs, const Model& symbolic, const std::set<std::string>& batchNames,
                         std::int64_t samples)
{
    for (auto& [name, runtimeValue] : inputs) {
        const Shape shape = getDeclaredShape(symbolic.index(), symbolic.index().find(name)).value_or(Shape());
        const auto batch = std::ranges::find_if(shape, [&](const Dim& dim) { return batchNames.contains(dim.symbol); });
        if (!runtimeValue.isTensor() || batch == shape.end())
            continue;
        Tensor& tensor = runtimeValue.tensor;
        const auto axis = batch - shape.begin();
        Dims dims = tensor.dims;
        Dims strides = computeStrides(dims);
        dims[axis] /= samples;
        dims.insert(dims.begin() + axis, samples);
        strides.insert(strides.begin() + axis, 0);
        tensor.bytes = copyStrided(tensor, dims, strides).bytes;
    }
    return inputs;
}

class ReshapeVerifier {
public:
    ReshapeVerifier(const ReshapedModels& models, std::span<const DimensionChange> dimensionChanges,
                    const ReshapePlan& plan, const ReshapeOptions& options, const Context& context)
        : m_original(models.original), m_symbolic(models.comparable), m_final(models.final),
          m_dimensionChanges(dimensionChanges), m_plan(plan), m_options(options), m_context(context)
    {
        for (const auto& [dimensionChange, isBatch] : std::views::zip(dimensionChanges, plan.isBatch)) {
            if (isBatch)
                m_batchNames.insert(dimensionChange.name);
        }
    }

    /// If the default inputs do not suit the model, tries others. The error is that of the first attempt.
    QString run(std::vector<Diagnostic>& warnings)
    {
        const Result<QString> summary = catchRecoverableErrors([&] { return verify(warnings); });
        if (summary || summary.error().code != DiagnosticCode::NotVerified || summary.error().node != noId ||
            m_options.dataset.hasData())
            return getValueOrThrow(summary);
        for (const ElementRange range : {ElementRange::Default, ElementRange::Positive, ElementRange::Zero}) {
            m_fallbackRange = range;
            const Result<QString> retried = catchRecoverableErrors([&] { return verify(warnings); });
            if (retried || retried.error().code != DiagnosticCode::NotVerified)
                return getValueOrThrow(retried);
        }
        throwError(summary.error());
    }

private:
    QString verify(std::vector<Diagnostic>& warnings)
    {
        QStringList summaries;
        // If no constant is rewritten, the graph is unchanged, and so equal at the original size.
        if (!m_plan.comparable.empty())
            expectEqual(compare(generateInputs(1, false), true),
                        Tr::tr("at the original size, its outputs are different from the original model's."));
        m_context.reportProgress(1, 3);
        if (!m_batchNames.empty())
            summaries << verifyBatchIndependence();
        m_context.reportProgress(2, 3);
        if (m_batchNames.size() < m_dimensionChanges.size()) {
            runAtNewSizes();
            summaries << Tr::tr("Verified by execution: with its constants computed for the original size it equals "
                                "the original model, and it runs at a new size.");
        }
        warnings.append_range(m_warnings);
        return summaries.join(u' ');
    }

    /// The declared shapes, with valid sizes for the dimensions that were dynamic before the change.
    std::map<std::string, Shape> computeFallbackShapes() const
    {
        std::map<std::string, Shape> shapes;
        for (const auto& [name, valid] : findValidInputShapes(m_original, m_context)) {
            const Shape original = getDeclaredShape(m_original.index(), m_original.index().find(name)).value();
            Shape& shape = shapes[name] = getDeclaredShape(m_symbolic.index(), m_symbolic.index().find(name)).value();
            for (const auto& [dim, before, size] : std::views::zip(shape, original, valid))
                dim = before.size || dim.size ? dim : size;
        }
        return shapes;
    }

    /// Returns random inputs, overwritten by the user's samples where their shapes match.
    Inputs generateInputs(std::int64_t samples, bool usesNewSizes) const
    {
        InputSpecification specification{.range = m_fallbackRange.value_or(ElementRange::Default)};
        if (m_fallbackRange)
            specification.shapes = computeFallbackShapes();
        for (const auto& [dimensionChange, trialSize] : std::views::zip(m_dimensionChanges, m_plan.trialSizes))
            specification.sizes[dimensionChange.name] =
                usesNewSizes && (dimensionChange.requested || !m_batchNames.contains(dimensionChange.name))
                    ? trialSize
                    : *dimensionChange.old * (m_batchNames.contains(dimensionChange.name) ? samples : 1);
        Inputs inputs = prepareInputs(m_symbolic, specification);
        if (m_options.dataset.hasData())
            insertSamples(inputs);
        return inputs;
    }

    /// Fills each batch with dataset samples whose shapes match.
    void insertSamples(Inputs& inputs) const
    {
        std::map<std::string, Shape> exactShapes;
        for (const auto& [name, runtimeValue] : inputs) {
            if (runtimeValue.isTensor())
                exactShapes[name] = makeStaticShape(runtimeValue.tensor.dims);
        }
        std::map<std::string, Shape> anyBatchShapes = exactShapes;
        for (Shape& shape : anyBatchShapes | std::views::values)
            std::ranges::fill(shape | std::views::take(1), Dim());

        const Dataset dataset(m_options.dataset, {m_symbolic});
        constexpr size_t maxBatchSize = 3;
        std::map<std::string, std::uint64_t> filledBytes;
        QStringList notices;
        for (size_t index = 0; index < std::min(dataset.size(), maxBatchSize); ++index) {
            auto sample = catchErrors([&] { return dataset.readSample(index, notices, exactShapes); });
            if (!sample)
                sample = catchErrors([&] { return dataset.readSample(index, notices, anyBatchShapes); });
            for (const auto& [name, runtimeValue] : sample ? sample->given : dataset.readSample(index, notices).given) {
                if (!inputs.contains(name) || !runtimeValue.tensor.bytes || !runtimeValue.isTensor())
                    inputs[name] = runtimeValue;
                else
                    appendRows(inputs[name].tensor, runtimeValue.tensor, filledBytes[name]);
            }
        }
    }

    static void appendRows(Tensor& batch, const Tensor& rows, std::uint64_t& offset)
    {
        if (!std::ranges::equal(rows.dims | std::views::drop(1), batch.dims | std::views::drop(1)))
            return;
        std::string bytes = batch.bytes->readAll();
        const std::uint64_t size = std::min(bytes.size() - offset, rows.bytes->size());
        rows.bytes->read(0, std::span(bytes).subspan(std::exchange(offset, offset + size), size));
        batch.bytes = makeOwnedBytes(std::move(bytes));
    }

    /// Adds some values between the inputs and the outputs to the outputs of both models.
    std::pair<Model, Model> exposeInnerValues() const
    {
        const Index& index = m_symbolic.index();
        const Shapes& shapes = getInferredShapes(m_symbolic, m_context);
        std::vector<std::string_view> names;
        for (const auto& [value, inferred] : std::views::zip(index.values(), shapes.values)) {
            const Shape shape = inferred.type.shape.value_or(Shape());
            if (value.scope == mainScope && value.producer != noId && !value.isOutput && !shape.empty() &&
                inferred.type.element == onnx::TensorProto::FLOAT && m_batchNames.contains(shape.front().symbol) &&
                m_original.index().find(value.name) != noId)
                names.push_back(value.name);
        }
        const auto addOutputs = [&](Draft& draft) {
            constexpr size_t valueCount = 16;
            for (const std::string_view name : names | std::views::stride(names.size() / valueCount + 1))
                setDeclaration(*draft.graph()->add_output(), name, {TypeKind::Tensor, onnx::TensorProto::FLOAT});
        };
        return {m_original.applyMutation(addOutputs), m_symbolic.applyMutation(addOutputs)};
    }

    VerificationReport compare(const Inputs& inputs, bool findsFirstDifference, bool comparesInnerValues = false) const
    {
        const auto [original, reshaped] = comparesInnerValues ? exposeInnerValues() : std::pair(m_original, m_symbolic);
        const auto result = catchRecoverableErrors([&] {
            return verifyModels(original, reshaped, Dataset({.given = inputs}),
                                {.findsFirstDifference = findsFirstDifference}, m_context.removeProgressCallback());
        });
        if (result)
            return *result;
        const Diagnostic& diagnostic = result.error();
        throwOverridableError(DiagnosticCode::NotVerified,
                              (diagnostic.node == noId ? Tr::tr("the change could not be verified by execution. %1")
                                                       : Tr::tr("it would not run. %1"))
                                  .arg(diagnostic.message),
                              findCorrespondingNode(m_original.index(), m_symbolic.index(), diagnostic.node));
    }

    void expectEqual(const VerificationReport& result, const QString& mismatchMessage)
    {
        m_warnings = result.listInconclusiveOutputs();
        if (result.isVerifiedEqual())
            return;
        if (result.verdict != Verdict::Different)
            throwOverridableError(
                DiagnosticCode::NotVerified,
                Tr::tr("the change could not be verified by execution. %1").arg(result.formatSummary()));
        const auto& first = result.firstDifference;
        throwOverridableError(
            DiagnosticCode::OutputMismatch, first ? mismatchMessage + u' ' + first->description : mismatchMessage,
            findCorrespondingNode(m_original.index(), m_symbolic.index(), first ? first->node : noId));
    }

    QString verifyBatchIndependence()
    {
        const auto isOne = [this](const DimensionChange& dimensionChange) {
            return !m_batchNames.contains(dimensionChange.name) || dimensionChange.old == 1;
        };
        const std::int64_t samples = std::ranges::all_of(m_dimensionChanges, isOne) ? 3 : 2;
        const Inputs inputs = generateInputs(samples, false);
        const auto isDynamicQuantization = [](const Node& node) {
            return node.proto->op_type().starts_with("DynamicQuantize");
        };
        if (!m_plan.batchMixingWarning && std::ranges::any_of(m_original.index().nodes(), isDynamicQuantization)) {
            VerificationReport repeated = compare(repeatFirstSample(inputs, m_symbolic, m_batchNames, samples), true);
            repeated.samplesAreDistinct = true; // not required here
            expectEqual(repeated, Tr::tr("in a batch, a sample would produce different outputs than it does alone."));
            return Tr::tr("Verified by execution on a batch of equal samples. Dynamic quantization shares its scales "
                          "across a batch, so different samples affect each other's rounding.");
        }
        const auto compareScaled = [&] {
            return compare(scaleBatchSamples(inputs, m_symbolic, m_batchNames, samples), true);
        };
        VerificationReport result = compare(inputs, true);
        if (result.verdict != Verdict::Different && !result.isVerifiedEqual())
            result = compareScaled();
        else if (result.isVerifiedEqual() && m_plan.batchMixingWarning) { // it may matter only for unlike samples
            const Result<VerificationReport> scaled = catchRecoverableErrors(compareScaled);
            result = scaled && scaled->verdict == Verdict::Different ? *scaled : result;
        }
        // The outputs of some models hardly depend on random inputs.
        if (!result.samplesAreDistinct && result.verdict != Verdict::Different && !m_plan.batchMixingWarning)
            result = compare(inputs, true, true);
        expectEqual(result, Tr::tr("in a batch, a sample would produce different outputs than it does alone."));
        return Tr::tr("Verified by execution: each sample of a batch produces the original model's outputs for that "
                      "sample alone.");
    }

    void runAtNewSizes() const
    {
        const auto result = catchRecoverableErrors([&] {
            runModel(m_final, generateInputs(1, true), {.optimizes = false, .isPartitioned = true},
                     m_context.removeProgressCallback());
        });
        if (result)
            return;
        compare(generateInputs(1, false), false); // throws if it is the original model that cannot run
        throwOverridableError(result.error().code, Tr::tr("it would not run. %1").arg(result.error().message),
                              findCorrespondingNode(m_original.index(), m_final.index(), result.error().node));
    }

    const Model& m_original;
    const Model& m_symbolic;
    const Model& m_final;
    std::span<const DimensionChange> m_dimensionChanges;
    const ReshapePlan& m_plan;
    const ReshapeOptions& m_options;
    const Context& m_context;
    std::set<std::string> m_batchNames;
    std::optional<ElementRange> m_fallbackRange; ///< Set after the default inputs have failed.
    std::vector<Diagnostic> m_warnings;
};

} // namespace

QString verifyReshape(const ReshapedModels& models, std::span<const DimensionChange> dimensionChanges,
                      const ReshapePlan& plan, const ReshapeOptions& options, std::vector<Diagnostic>& warnings,
                      const Context& context)
{
    return ReshapeVerifier(models, dimensionChanges, plan, options, context).run(warnings);
}

} // namespace lapidary
