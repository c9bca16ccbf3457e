#include "model/passes/quantization/quantizer.h"

#include "model/analysis/shape_inference.h"
#include "model/ir/graph/references.h"
#include "model/passes/quantization/measured_values.h"
#include "model/runtime/run_shapes.h"

namespace lapidary {
namespace {

constexpr size_t timedRunCount = 4;

/// Empty unless both runs have the value, with the same shape.
ErrorSums compareRunValues(const RunResult& expected, const RunResult& actual, const std::string& name,
                           const Context& context)
{
    const RuntimeValue* before = expected.find(name);
    const RuntimeValue* after = actual.find(name);
    return before && after && before->isTensor() && after->isTensor() && before->tensor.dims == after->tensor.dims
               ? computeErrorSums(before->tensor, after->tensor, context)
               : ErrorSums();
}

} // namespace

std::pair<std::string, double> QuantizationResult::findWorstValue() const
{
    std::pair<std::string, double> worst{{}, std::numeric_limits<double>::infinity()};
    for (const auto& [name, sums] : errors) {
        if (const std::optional<double> sqnr = sums.computeSqnr(); sqnr && *sqnr < worst.second)
            worst = {name, *sqnr};
    }
    return worst;
}

Quantizer::Quantizer(const Model& original, QuantizationPlan plan, const DatasetOptions& dataset, bool runsModel,
                     const Context& context)
    : m_plan(std::move(plan)), m_samples(m_plan.model, dataset), m_runsModel(runsModel)
{
    const Context silentContext = context.removeProgressCallback();
    std::map<ValueId, Distribution> distributions;
    const auto findLayers = [&](const ShapesPtr& shapes) {
        m_plan.layers.clear();
        m_plan.totalMacCount = 0;
        m_plan.findLayers(shapes ? *shapes : getInferredShapes(m_plan.model, silentContext), silentContext);
    };
    findLayers(nullptr);
    if (std::ranges::none_of(m_plan.layers, &QString::isEmpty, &QuantizedLayer::obstacle))
        return;
    const auto calibrate = [&] {
        const RunShapes shapes = inferRunShapes(m_plan.model, m_samples.readInputs(0), silentContext);
        if (shapes.error)
            throwError(shapes.error->code, shapes.error->message);
        findLayers(shapes.shapes);
        runReference(original, distributions, context.selectProgressRange(0, 0.8));
    };
    if (runsModel) {
        m_measuredValues = listMeasuredValues(MatchContext(m_plan.model, silentContext));
        dataset.hasData() ? calibrate() : m_samples.findValidInputs(calibrate, silentContext);
    }
    m_plan.quantizeParameters(distributions, context.selectProgressRange(0.8, 1));
}

RunResult Quantizer::timeModel(const Model& model, const Context& context)
{
    Inputs inputs = m_samples.readInputs(0);
    RunResult last{.seconds = std::numeric_limits<double>::infinity()};
    const auto visit = [&](size_t, const RunResult& run) {
        last.seconds = std::min(std::exchange(last, run).seconds, run.seconds);
    };
    m_samples.run(model, {}, timedRunCount, [&](size_t) { return inputs; }, visit, context);
    return last;
}

void Quantizer::runReference(const Model& original, std::map<ValueId, Distribution>& distributions,
                             const Context& context)
{
    const RunResult first = timeModel(original, context.selectProgressRange(0, 0.1));
    m_originalSeconds = first.seconds;
    const RunOptions options{.values = getValueNames(m_plan.model.index(), m_measuredValues),
                             .distributionValues = m_plan.listCalibratedValues()};
    constexpr double measuredMacCount = 6e10;
    const std::vector<size_t> measured =
        m_samples.selectSamples(static_cast<size_t>(std::clamp(measuredMacCount / m_plan.totalMacCount, 16.0, 256.0)));
    const bool calibrates = !options.distributionValues.empty();
    if (!calibrates && measured.size() == 1 &&
        std::ranges::all_of(options.values, [&](const std::string& name) { return first.find(name); })) {
        m_expected[0] = first;
        return;
    }
    const std::vector<size_t> samples = calibrates ? m_samples.selectSamples(m_samples.getSampleCount()) : measured;
    for (const ValueId id : options.distributionValues)
        distributions[id] = {};
    const auto visit = [&](size_t position, const RunResult& run) {
        for (const auto& [id, distribution] : run.distributions)
            distributions[id] += distribution;
        if (std::ranges::binary_search(measured, samples[position]))
            m_expected[samples[position]].values = run.values;
    };
    m_samples.run(
        m_plan.model, options, samples.size(), [&](size_t position) { return m_samples.readInputs(samples[position]); },
        visit, context.selectProgressRange(0.1, 1));
    for (const std::string& name : options.values) {
        constexpr double minPreparedSqnr = 40;
        if (const std::optional<double> sqnr = compareRunValues(first, m_expected.at(0), name, context).computeSqnr();
            sqnr && *sqnr < minPreparedSqnr)
            throwError(DiagnosticCode::OutputMismatch,
                       Tr::tr("Raising the opset, simplifying and fusing change the output `%1` (%2). Apply them one "
                              "at a time to find the cause."),
                       name, formatSqnr(sqnr));
    }
}

QuantizationResult Quantizer::evaluate(LayerSet quantized, const Context& context)
{
    QuantizationResult result{m_plan.buildModel(quantized), std::move(quantized)};
    if (!m_runsModel)
        return result;
    // Another target's model is simulated, because the CPU's integer kernels could saturate on its weights.
    const RunOptions options{.values = getValueNames(m_plan.model.index(), m_measuredValues),
                             .optimizes = m_plan.scheme.quantizesOutputs};
    const size_t repeatCount = options.optimizes ? timedRunCount - 1 : 0;
    std::vector<size_t> samples(repeatCount, 0);
    samples.append_range(m_expected | std::views::keys);
    result.measuredSampleCount = m_expected.size();
    result.seconds = options.optimizes ? std::numeric_limits<double>::infinity() : 0;
    const auto visit = [&](size_t position, const RunResult& run) {
        result.seconds = samples[position] == 0 ? std::min(result.seconds, run.seconds) : result.seconds;
        for (const std::string& name : position < repeatCount ? std::span<const std::string>() : options.values)
            result.errors[name] += compareRunValues(m_expected.at(samples[position]), run, name, context);
    };
    m_samples.run(
        result.model, options, samples.size(), [&](size_t position) { return m_samples.readInputs(samples[position]); },
        visit, context);
    return result;
}

void Quantizer::measureLayerErrors(const Context& context)
{
    LayerSet candidates;
    for (const auto& [position, layer] : std::views::enumerate(m_plan.layers)) {
        if (layer.obstacle.isEmpty())
            candidates.insert(position);
    }
    const std::vector<ValueId> probes =
        listProbeValues(MatchContext(m_plan.model, context.removeProgressCallback()), m_measuredValues);
    const std::vector<std::string> names = getValueNames(m_plan.model.index(), probes);
    const auto [model, selector] = m_plan.buildSwitchableModel(candidates, probes);
    // The first run of each sample quantizes no layer.
    std::vector<std::int64_t> selections{-1};
    selections.append_range(candidates);
    constexpr double searchMacCount = 2e11;
    const std::vector<size_t> samples = m_samples.selectSamples(static_cast<size_t>(
        std::clamp(searchMacCount / (m_plan.totalMacCount * static_cast<double>(selections.size())), 2.0, 8.0)));

    Inputs inputs;
    const auto read = [&](size_t position) {
        if (position % selections.size() == 0)
            inputs = m_samples.readInputs(samples[position / selections.size()]);
        inputs[selector] = RuntimeValue::fromTensor(
            makeTensorFromIntegers(onnx::TensorProto::INT64, {}, Dims{selections[position % selections.size()]}));
        return inputs;
    };
    RunResult expected;
    std::map<std::pair<std::int64_t, std::string>, ErrorSums> sums;
    const auto visit = [&](size_t position, const RunResult& run) {
        const std::int64_t layer = selections[position % selections.size()];
        if (layer < 0)
            expected = run;
        for (const std::string& name : layer < 0 ? std::span<const std::string>() : names)
            sums[{layer, name}] += compareRunValues(expected, run, name, context);
    };
    m_samples.run(model, {.optimizes = false}, samples.size() * selections.size(), read, visit, context);
    m_layerErrors.assign(m_plan.layers.size(), 0);
    for (const auto& [key, sum] : sums)
        m_layerErrors[key.first] += sum.expectedEnergy > 0 ? sum.errorEnergy / sum.expectedEnergy : 0;
}

std::vector<size_t> Quantizer::rankLayers(const LayerSet& candidates, const Context& context)
{
    if (m_layerErrors.empty())
        measureLayerErrors(context);
    std::vector<size_t> ranking(std::from_range, candidates);
    std::ranges::stable_sort(ranking, std::greater(), [&](size_t position) {
        const QuantizedLayer& layer = m_plan.layers[position]; // an embedding costs only memory
        return m_layerErrors[position] /
               std::max(layer.macCount, layer.weight ? static_cast<double>(layer.weight->count()) : 1);
    });
    return ranking;
}

void Quantizer::appendFloatLayers(std::span<const size_t> ranking, double maxMacShare, bool isRequired,
                                  std::vector<size_t>& kept) const
{
    const auto countWeights = [&](size_t position) {
        const std::optional<Tensor>& weight = m_plan.layers[position].weight;
        return weight ? static_cast<double>(weight->count()) : 0;
    };
    const auto getError = [&](size_t position) { return std::min(m_layerErrors[position], 1.0); };
    const auto sumOver = [](const auto& positions, const auto& measure) {
        return std::ranges::fold_left(positions | std::views::transform(measure), 0.0, std::plus());
    };
    double macBudget = maxMacShare - sumOver(kept, std::bind_front(&QuantizationPlan::getMacShare, &m_plan));
    double weightBudget = std::max(maxMacShare, 0.2) * sumOver(ranking, countWeights);
    double remainingError = sumOver(ranking, getError);
    for (const size_t position : ranking) {
        constexpr double minErrorFraction = 0.005;
        const bool isWorthwhile =
            countWeights(position) <= weightBudget && getError(position) >= minErrorFraction * remainingError;
        if (std::ranges::contains(kept, position) || kept.size() + 1 == ranking.size() ||
            m_plan.getMacShare(position) > macBudget || (!isRequired && !isWorthwhile))
            continue;
        kept.push_back(position);
        macBudget -= m_plan.getMacShare(position);
        weightBudget -= countWeights(position);
        remainingError -= getError(position);
    }
}

QuantizationResult Quantizer::quantize(const FloatLayerOptions& options, const Context& context)
{
    LayerSet candidates;
    double candidateShare = 0;
    double requestedShare = 0;
    for (const auto& [position, layer] : std::views::enumerate(m_plan.layers)) {
        const bool isKept = options.keptNames.contains(m_plan.model.index().node(layer.node).proto->name());
        if (layer.obstacle.isEmpty() && !isKept)
            candidates.insert(position);
        (isKept ? requestedShare : candidateShare) += layer.obstacle.isEmpty() ? m_plan.getMacShare(position) : 0;
    }
    if (candidates.empty())
        return {m_plan.model};

    std::vector<size_t> kept;
    const auto tryKeeping = [&](size_t count, const Context& trialContext) {
        LayerSet quantized = candidates;
        for (const size_t position : std::span(kept).first(count))
            quantized.erase(position);
        QuantizationResult trial = evaluate(quantized, trialContext);
        trial.keptBySearch.assign_range(std::span(kept).first(count));
        return trial;
    };
    const double maxShare = m_runsModel && options.maxShare > 0 ? options.maxShare - (1 - candidateShare) : 0;
    const double defaultShare = std::min(maxShare, options.defaultShare - (1 - candidateShare - requestedShare));
    if (defaultShare > 0 && options.defaultShare > 0)
        appendFloatLayers(rankLayers(candidates, context.selectProgressRange(0, 0.8)), defaultShare, false, kept);
    QuantizationResult best = tryKeeping(kept.size(), context.selectProgressRange(0.8, 0.9));

    const auto isAccurate = [&](const QuantizationResult& trial) {
        return trial.findWorstValue().second >= options.minSqnr;
    };
    size_t failingCount = kept.size();
    if (!isAccurate(best) && maxShare > 0)
        appendFloatLayers(rankLayers(candidates, context.selectProgressRange(0.9, 1)), maxShare, true, kept);
    // Bisects the number of layers to keep, after trying all.
    for (size_t passingCount = kept.size() + 1, count = kept.size(); count > failingCount;
         count = std::midpoint(failingCount, passingCount)) {
        QuantizationResult trial = tryKeeping(count, context.removeProgressCallback());
        (isAccurate(trial) ? passingCount : failingCount) = count;
        if (isAccurate(trial) || trial.findWorstValue().second > best.findWorstValue().second)
            best = std::move(trial);
    }
    if (m_runsModel && best.seconds == 0 && isAccurate(best))
        best.seconds = timeModel(best.model, context.removeProgressCallback()).seconds;
    return best;
}

} // namespace lapidary
