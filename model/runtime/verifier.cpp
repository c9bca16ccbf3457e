#include "model/runtime/verifier.h"

#include "model/analysis/diff/comparison.h"
#include "model/base/text.h"
#include "model/io/tensor/read.h"
#include "model/ir/graph/references.h"
#include "model/runtime/debugging.h"
#include "model/tensor/statistics/statistics.h"

namespace lapidary {
namespace {

constexpr size_t maxBatchSampleCount = 16;
constexpr std::uint64_t maxBatchInputBytes = 8 << 20;
// Bounds on widening the tolerance of a conversion. docs/benchmarks.md has the measurements behind them.
constexpr unsigned maxPerturbationCount = 3;
constexpr double sensitivityMargin = 1.5;
constexpr double maxToleranceFactor = 12;

/// Rounds generated inputs to values that float16 represents exactly, so that casting them adds no error.
void roundGeneratedInputs(Inputs& inputs, const Inputs& given)
{
    for (auto& [name, value] : inputs) {
        if (value.isTensor() && value.tensor.type == onnx::TensorProto::FLOAT && !given.contains(name))
            value.tensor = materializeTensor(
                castTensor(castTensor(value.tensor, onnx::TensorProto::FLOAT16), onnx::TensorProto::FLOAT));
    }
}

std::vector<RuntimeValue> collectValue(std::span<const RunResult> results, const std::string& name)
{
    return {std::from_range,
            results | std::views::transform([&](const RunResult& result) { return *result.find(name); })};
}

/// An output that is inconclusive in one run takes its result from the other runs.
void mergeOutput(VerificationReport& result, const QString& name, const ValueError& valueError)
{
    const auto output = std::ranges::find(result.outputs, name, &VerificationReport::Output::name);
    if (output == result.outputs.end())
        result.outputs.push_back({name, valueError});
    else if (output->valueError.verdict == Verdict::Inconclusive)
        output->valueError = valueError;
    else if (valueError.verdict != Verdict::Inconclusive)
        output->valueError.include(valueError);
}

Verdict combineVerdicts(const VerificationReport& result)
{
    Verdict verdict = result.outputs.empty() || !result.samplesAreDistinct ? Verdict::Inconclusive : Verdict::Equal;
    for (const VerificationReport::Output& output : result.outputs)
        verdict = std::max(verdict, output.valueError.verdict);
    return verdict;
}

} // namespace

bool VerificationReport::isVerifiedEqual() const
{
    const auto isEqual = [](const Output& output) { return output.valueError.verdict == Verdict::Equal; };
    return verdict != Verdict::Different && samplesAreDistinct && std::ranges::any_of(outputs, isEqual);
}

std::vector<Diagnostic> VerificationReport::listInconclusiveOutputs() const
{
    std::vector<Diagnostic> warnings;
    for (const auto& [name, valueError] : outputs) {
        if (valueError.verdict == Verdict::Inconclusive)
            warnings.push_back(
                {.code = DiagnosticCode::OutputNotCompared,
                 .message = Tr::tr("Output `%1` was not compared: it is %2.").arg(name, valueError.remark),
                 .severity = Severity::Warning,
                 .valueName = name});
    }
    return warnings;
}

QString VerificationReport::formatSummary() const
{
    if (verdict == Verdict::Different)
        return Tr::tr("The outputs differ.") + (firstDifference ? u' ' + firstDifference->description : QString());
    if (verdict == Verdict::Equal && samples > 1)
        return Tr::tr("Each of the %1 samples produces the same outputs as it does alone in the first model.")
            .arg(samples);
    if (verdict == Verdict::Equal)
        return isHalfPrecision ? Tr::tr("The outputs are equal, within the tolerance for 16-bit floats.")
                               : Tr::tr("The outputs are equal, within the tolerance.");
    QStringList causes = mapToStrings(listInconclusiveOutputs(), &Diagnostic::message);
    if (!samplesAreDistinct)
        causes << Tr::tr("The samples produce nearly the same outputs.");
    return Tr::tr("Verification is inconclusive. %1 Provide other inputs.").arg(causes.join(u' '));
}

Verifier::Verifier(Model reference, Model inputModel, Dataset dataset, VerifyOptions options)
    : m_reference(std::move(reference)), m_inputModel(std::move(inputModel)), m_dataset(std::move(dataset)),
      m_options(std::move(options))
{
}

std::vector<RunResult> Verifier::execute(const Model& model, std::vector<Inputs> inputSets, const Batch& batch,
                                         RunOptions options, const Context& context) const
{
    for (Inputs& inputs : inputSets)
        inputs = castInputs(model.index(), std::move(inputs));
    options.provider = m_options.provider;
    options.overridesShapes = batch.overridesShapes;
    options.optimizes = false; // so that both models use the same kernels, and an error names an original node
    options.isPartitioned = true;
    const bool isPerSample = batch.referenceInputs.size() > batch.cases.size();
    const bool isRounded = m_isConversion && m_options.enforcesRounding && m_options.provider.isCpu() &&
                           options.rangeValues.empty() && countHalfPrecisionUses(model) > 0;
    const Executor executor(makeDeterministic(isRounded ? enforceRounding(model, context) : model,
                                              isPerSample ? RandomMode::Mean : m_randomMode),
                            std::move(options));
    return getValueOrThrow(
        catchErrors([&] { return executor.run(inputSets, context); }).transform_error([&](Diagnostic error) {
            if (isRounded && error.node != noId) // the rounding has changed the ids
                error.node =
                    catchErrors([&] { return findNode(model.index(), error.nodeName.toStdString()); }).value_or(noId);
            return error;
        }));
}

Verifier::Batch Verifier::runReference(std::vector<Case> cases, const RunOptions& options, const Context& context,
                                       const ConcurrentRun& concurrentRun)
{
    Batch batch{.cases = std::move(cases)};
    batch.overridesShapes = contradictsInputs(m_inputModel.index(), batch.cases.front().inputs);
    for (Case& sample : batch.cases) {
        sample.firstPart = batch.referenceInputs.size();
        batch.referenceInputs.append_range(
            adaptInputsToReference(m_reference, m_inputModel, sample.inputs, batch.overridesShapes));
        sample.partCount = batch.referenceInputs.size() - sample.firstPart;
    }
    if (concurrentRun)
        batch.actual = std::async(std::launch::async, concurrentRun, batch);
    auto expected =
        catchRecoverableErrors([&] { return execute(m_reference, batch.referenceInputs, batch, options, context); });
    if (!expected)
        throw ReferenceRunError(expected.error());
    batch.expected = *std::move(expected);
    return batch;
}

/// The next samples, and the same with their boolean inputs negated if there are any.
std::vector<Verifier::Batch> Verifier::runReferenceBatches(size_t& nextSample, size_t maxSampleCount,
                                                           const RunOptions& options, const Context& context,
                                                           const ConcurrentRun& concurrentRun)
{
    std::vector<std::pair<QString, InputSpecification>> samples;
    for (std::uint64_t bytes = 0;
         nextSample < m_dataset.size() && samples.size() < std::min(maxSampleCount, maxBatchSampleCount) &&
         bytes < maxBatchInputBytes;
         ++nextSample) {
        context.throwIfCancelled();
        samples.emplace_back(m_dataset.getSampleName(nextSample), m_dataset.readSample(nextSample, m_notices));
        bytes += countInputBytes(samples.back().second.given);
    }
    const auto runAttempt = [&](const InputAttempt& attempt, ElementRange range) {
        std::vector<Case> cases;
        for (auto [name, specification] : samples) {
            specification.range = range;
            if (attempt)
                attempt(specification);
            const auto generated =
                catchErrors([&] { return prepareCommonInputs(m_reference, m_inputModel, specification); });
            if (!generated && (m_options.searchesInputSizes || attempt))
                throw ReferenceRunError(generated.error());
            Inputs& inputs = cases.emplace_back(name, getValueOrThrow(generated)).inputs;
            if (m_options.tolerance.isHalfPrecision)
                roundGeneratedInputs(inputs, specification.given);
        }
        return runReference(std::move(cases), options, context, concurrentRun);
    };

    const InputSpecification& firstSample = samples.front().second;
    std::optional<Batch> first;
    std::optional<Diagnostic> failure;
    for (const InputAttempt& attempt :
         listInputAttempts(m_inputModel, firstSample, m_options.searchesInputSizes, context)) {
        const auto hasNan = [&](const RuntimeValue& output) { return containsNan(output, context); };
        try {
            first = runAttempt(attempt, ElementRange::Default);
        } catch (const ReferenceRunError& error) {
            failure = attempt ? failure : error.diagnostic(); // the user can act only on that of the unchanged sample
            continue;
        }
        // A root or a logarithm of a negative number would leave nothing to compare.
        if (firstSample.given.empty() &&
            std::ranges::any_of(first->expected.front().values | std::views::take(m_reference.graph().output_size()) |
                                    std::views::values,
                                hasNan))
            first =
                catchRecoverableErrors([&] { return runAttempt(attempt, ElementRange::Positive); }).value_or(*first);
        break;
    }
    if (!first)
        throw ReferenceRunError(failure.value());

    std::vector<Case> negated;
    for (const auto& [original, sample] : std::views::zip(first->cases, samples)) {
        if (std::optional<Inputs> inputs = negateBooleanInputs(original.inputs, sample.second.given))
            negated.emplace_back(original.name, *std::move(inputs));
    }
    std::vector<Batch> batches{*std::move(first)};
    if (negated.empty())
        return batches;
    // The other branch may require different inputs.
    if (auto second = catchRecoverableErrors([&] { return runReference(std::move(negated), options, context); }))
        batches.emplace_back(*std::move(second)).hasNegatedBooleans = true;
    else
        m_notices << Tr::tr("With the boolean inputs negated, nothing was compared. %1").arg(second.error().message);
    return batches;
}

void Verifier::forEachBatch(const std::vector<ValueId>& rangeValues, const Context& context,
                            const std::function<bool(const Batch&)>& visit, const ConcurrentRun& concurrentRun)
{
    for (Batch& batch : m_firstBatches)
        batch.actual = {}; // of an earlier candidate
    const Context silentContext = m_dataset.size() > 1 ? context.removeProgressCallback() : context;
    if (m_firstBatches.empty() || !rangeValues.empty()) {
        m_cachedSampleCount = 0;
        m_firstBatches = runReferenceBatches(m_cachedSampleCount, maxBatchSampleCount, {.rangeValues = rangeValues},
                                             silentContext, concurrentRun);
    }
    bool continues = std::ranges::all_of(m_firstBatches, visit);
    for (size_t nextSample = m_cachedSampleCount; continues && nextSample < m_dataset.size();) {
        context.reportProgress(nextSample, m_dataset.size());
        continues = std::ranges::all_of(runReferenceBatches(nextSample, maxBatchSampleCount,
                                                            {.rangeValues = rangeValues}, silentContext, concurrentRun),
                                        visit);
    }
}

std::map<ValueId, float> Verifier::measureRanges(const std::vector<ValueId>& values, const Context& context)
{
    std::vector<ValueId> observed = values;
    for (const ValueId id : m_reference.index().getRequiredInputs()) {
        const ValueType type = getDeclaredType(m_reference.index(), id);
        if (type.kind == TypeKind::Tensor && type.element == onnx::TensorProto::FLOAT &&
            !std::ranges::contains(values, id))
            observed.push_back(id);
    }
    std::map<ValueId, float> ranges;
    for (const ValueId id : observed)
        ranges[id] = 0;
    forEachBatch(observed, context, [&](const Batch& batch) {
        for (const auto& [id, maxAbs] : batch.expected.front().maxAbsValues)
            ranges[id] = std::max(ranges[id], maxAbs);
        return true;
    });
    return ranges;
}

VerificationReport Verifier::beginVerification(const Model& candidate)
{
    const bool hasSameRandomNodes =
        listUnseededNodes(m_reference.index()).size() == listUnseededNodes(candidate.index()).size();
    const RandomMode mode = hasSameRandomNodes ? RandomMode::DistinctSeeds : RandomMode::OneSeed;
    if (std::exchange(m_randomMode, mode) != mode)
        m_firstBatches.clear();
    const auto [fewerUses, moreUses] =
        std::minmax({countHalfPrecisionUses(m_reference), countHalfPrecisionUses(candidate)});
    m_tolerance = m_options.tolerance;
    m_tolerance.isHalfPrecision |= moreUses > 0;
    m_isConversion = m_options.tolerance.isHalfPrecision || 4 * fewerUses < 3 * moreUses;

    return {.isHalfPrecision = m_tolerance.isHalfPrecision && !m_tolerance.absolute};
}

VerificationReport Verifier::verify(const Model& candidate, const Context& context)
{
    VerificationReport result = beginVerification(candidate);
    const Context silentContext = context.removeProgressCallback();
    const auto compare = [&](const Batch& batch) {
        const Context& runContext = m_dataset.size() > 1 ? silentContext : context;
        compareBatch(batch, candidate,
                     batch.actual.valid() ? batch.actual.get() : runCandidate(candidate, batch, {}, runContext), result,
                     context);
        return result.verdict != Verdict::Different;
    };
    forEachBatch({}, context, compare,
                 [&](const Batch& batch) { return runCandidate(candidate, batch, {}, silentContext); });
    finishVerification(result);
    return result;
}

void Verifier::finishVerification(VerificationReport& result) const
{
    if (result.toleranceFactor > 1 && result.verdict != Verdict::Different)
        result.notices << Tr::tr("The error is %1 times the default tolerance. It was accepted because rounding the "
                                 "weights alone changes this model's outputs as much.")
                              .arg(formatMeasure(result.toleranceFactor, 2));
    result.notices = m_notices + result.notices;
    result.notices.removeDuplicates();
}

/// Whether a conversion's error vanishes in float32, and is within the reference's sensitivity to perturbed weights.
bool Verifier::isRoundingError(const ValueError& valueError, const NamePairs::value_type& output,
                               const Model& candidate, const Batch& batch, const Case& sample, RoundingRuns& runs,
                               const Context& context) const
{
    if (!m_isConversion || !m_options.widensTolerance || m_tolerance.absolute || m_tolerance.relative ||
        !valueError.remark.isEmpty() || valueError.maxErrorToToleranceRatio > maxToleranceFactor)
        return false;
    if (!runs.exact)
        runs.exact = catchRecoverableErrors([&] {
            return std::array{execute(undoRounding(m_reference, candidate), batch.referenceInputs, batch, {}, context),
                              execute(undoRounding(candidate, m_reference), batch.listInputs(), batch, {}, context)};
        });
    if (!*runs.exact)
        return false;
    const auto& [expected, actual] = **runs.exact;
    if (compareWithSamples(collectValue(sample.selectParts(expected), output.first),
                           *actual[&sample - batch.cases.data()].find(output.second), m_tolerance, context)
            .verdict == Verdict::Different)
        return false;
    for (unsigned seed = 0; seed < maxPerturbationCount; ++seed) {
        if (seed == runs.perturbed.size())
            runs.perturbed.push_back(
                execute(perturbWeights(m_reference, seed), batch.referenceInputs, batch, {}, context));
        for (size_t part = sample.firstPart; part < sample.firstPart + sample.partCount; ++part) {
            const ValueError response =
                compareValues(*batch.expected[part].find(output.first), *runs.perturbed[seed][part].find(output.first),
                              m_tolerance, context);
            if (valueError.maxErrorToToleranceRatio <= sensitivityMargin * response.maxErrorToToleranceRatio)
                return true;
        }
    }
    return false;
}

std::vector<RunResult> Verifier::runCandidate(const Model& candidate, const Batch& batch, const RunOptions& options,
                                              const Context& context) const
{
    auto results =
        catchRecoverableErrors([&] { return execute(candidate, batch.listInputs(), batch, options, context); });
    if (!results)
        throw CandidateRunError(results.error());
    return *std::move(results);
}

void Verifier::compareBatch(const Batch& batch, const Model& candidate, std::span<const RunResult> actual,
                            VerificationReport& result, const Context& context) const
{
    const Context silentContext = context.removeProgressCallback();
    result.notices << actual.front().notices;

    RoundingRuns roundingRuns;
    for (const auto& [sample, run] : std::views::zip(batch.cases, actual)) {
        const bool isFirst = result.outputs.empty();
        bool areSamplesDistinct = sample.partCount == 1;
        for (const auto& [referenceName, candidateName] : pairOutputs(m_reference.index(), candidate.index())) {
            if (referenceName.empty()) {
                result.notices
                    << Tr::tr("Only the second model has the output `%1`, so it is not compared.").arg(candidateName);
                continue;
            }
            if (candidateName.empty()) {
                mergeOutput(result, toQt(referenceName), {Verdict::Different, Tr::tr("missing from the second model")});
                continue;
            }
            const std::vector<RuntimeValue> expected = collectValue(sample.selectParts(batch.expected), referenceName);
            ValueError valueError = compareWithSamples(expected, *run.find(candidateName), m_tolerance, silentContext);
            if (valueError.verdict == Verdict::Different &&
                isRoundingError(valueError, {referenceName, candidateName}, candidate, batch, sample, roundingRuns,
                                silentContext)) {
                valueError.verdict = Verdict::Equal;
                result.toleranceFactor = std::max(result.toleranceFactor, valueError.maxErrorToToleranceRatio);
            }
            mergeOutput(result,
                        toQt(referenceName == candidateName ? referenceName
                                                            : std::format("{} → {}", referenceName, candidateName)),
                        valueError);
            areSamplesDistinct = areSamplesDistinct || areDistinct(expected, m_tolerance, silentContext);
        }

        result.samplesAreDistinct = areSamplesDistinct || (!isFirst && result.samplesAreDistinct);
        result.samples = std::max<std::int64_t>(result.samples, sample.partCount);
        result.verdict = combineVerdicts(result);
        if (result.verdict != Verdict::Different)
            continue;

        if (!sample.name.isEmpty())
            result.notices << Tr::tr("They differ on the sample `%1`.").arg(sample.name);
        if (batch.hasNegatedBooleans)
            result.notices << Tr::tr("They differ with the boolean inputs negated.");
        if (!m_options.findsFirstDifference)
            return;
        const auto found = catchErrors([&] { return findFirstDifference(batch, sample, candidate, silentContext); });
        context.throwIfCancelled();
        result.firstDifference = found.value_or(std::nullopt);
        if (!found)
            result.notices << Tr::tr("The first value that differs could not be found. %1").arg(found.error().message);
        return;
    }
}

std::optional<VerificationReport::FirstDifference> Verifier::findFirstDifference(const Batch& batch, const Case& sample,
                                                                                 const Model& candidate,
                                                                                 const Context& context) const
{
    const Index& before = m_reference.index();
    const Index& after = candidate.index();
    const Matching matching = matchGraphs(before, after);
    // Excludes constants, whose rounding is rarely the cause.
    const std::vector<bool> dependsOnInputs = after.markDownstreamValues(after.getRequiredInputs());
    std::vector<std::string> referenceNames;
    std::vector<std::string> candidateNames;
    for (const NodeId node : after.scope(mainScope).nodes) {
        for (const ValueId id : after.node(node).outputs) {
            const ValueId matchedValue = id == noId || !dependsOnInputs[id] ? noId : matching.values.before[id];
            if (matchedValue != noId && before.value(matchedValue).scope == mainScope) {
                referenceNames.emplace_back(before.value(matchedValue).name);
                candidateNames.emplace_back(after.value(id).name);
            }
        }
    }
    const std::vector<RunResult> expected =
        execute(m_reference, sample.selectParts(batch.referenceInputs), batch, {.values = referenceNames}, context);
    const RunResult actual = execute(candidate, {sample.inputs}, batch, {.values = candidateNames}, context).front();

    for (const auto& [referenceName, candidateName] : std::views::zip(referenceNames, candidateNames)) {
        const std::vector<RuntimeValue> perSampleValues = collectValue(expected, referenceName);
        // A value that is equal for every sample is shape arithmetic, which is expected to change with the batch size.
        if (perSampleValues.size() > 1 &&
            compareValues(perSampleValues.front(), perSampleValues.back(), {0, 0}).verdict != Verdict::Different)
            continue;
        const ValueError valueError =
            compareWithSamples(perSampleValues, *actual.find(candidateName), m_tolerance, context);
        if (valueError.verdict != Verdict::Different)
            continue;
        const ValueId id = after.find(candidateName);
        return {{after.value(id).producer, id,
                 Tr::tr("The first value that differs is `%1` (%2), from %3.")
                     .arg(candidateName, valueError.describeDifference(), after.describe(after.value(id).producer))}};
    }
    return std::nullopt;
}

VerificationReport verifyModels(const Model& reference, const Model& candidate, Dataset dataset,
                                const VerifyOptions& options, const Context& context)
{
    return catchReferenceRunError(
        [&] { return Verifier(reference, candidate, std::move(dataset), options).verify(candidate, context); });
}

VerificationReport verifyAgainstFiles(const Model& model, const Dataset& dataset, const QString& directory,
                                      const VerifyOptions& options, const Context& context)
{
    const Index& index = model.index();
    Tolerance tolerance = options.tolerance;
    tolerance.isHalfPrecision |= countHalfPrecisionUses(model) > 0;
    VerificationReport result{.isHalfPrecision = tolerance.isHalfPrecision && !tolerance.absolute};
    for (size_t sample = 0; sample < dataset.size(); ++sample) {
        const QString sampleName = dataset.getSampleName(sample);
        const QString sampleDirectory = sampleName.isEmpty() ? directory : directory + u'/' + sampleName;
        InputSpecification specification = dataset.readSample(sample, result.notices);
        result.notices << addInputsBesideOutputs(index, sampleDirectory, specification);
        const auto files = findValueFiles(index, index.scope(mainScope).outputs, sampleDirectory, "output");
        const RunResult run = runModel(model, prepareInputs(model, specification),
                                       {.provider = options.provider, .overridesShapes = true}, context);
        result.notices << run.notices;
        for (const auto& [name, actual] : run.values) {
            if (!files.contains(name)) {
                result.notices << Tr::tr("`%1` has no file for the output `%2`, so it is not compared.")
                                      .arg(sampleDirectory, name);
                continue;
            }
            RuntimeValue expected = readTensorFile(files.at(name), {}, context).runtimeValue;
            if (getDeclaredType(index, index.find(name)).kind == TypeKind::Optional && !expected.isTensor() &&
                expected.items.size() == 1)
                expected.kind = RuntimeValue::Kind::Optional;
            mergeOutput(result, toQt(name), compareValues(expected, actual, tolerance, context));
        }
    }
    result.verdict = combineVerdicts(result);
    return result;
}

} // namespace lapidary
