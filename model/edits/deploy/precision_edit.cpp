#include "model/analysis/summary/summary.h"
#include "model/base/text.h"
#include "model/edits/deploy/deploy_edits.h"
#include "model/edits/descriptor.h"
#include "model/passes/precision/precision_plan.h"
#include "model/tensor/float16.h"
#include "model/tensor/statistics/statistics.h"

namespace lapidary {
namespace {

using MaxAbsValues = std::map<ValueId, float>;

/// Runtimes expose a sparse weight as a dense tensor, and the outputs of an unknown operator have their declared types.
Shapes inferTypesForConversion(const Model& model, const Context& context)
{
    Shapes shapes = getInferredShapes(model, context);
    for (const auto& [id, inferred] : std::views::enumerate(shapes.values)) {
        if (inferred.type.kind == TypeKind::Unknown)
            inferred.type = getDeclaredType(model.index(), static_cast<ValueId>(id));
    }
    return shapes;
}

QStringList formatKeptNodeNotes(const PrecisionPlan& plan, const ChangePrecision& edit,
                                const MaxAbsValues& maxAbsValues)
{
    using Reason = PrecisionPlan::Reason;
    const Index& index = plan.model.index();
    const QString from = toQt(getElementTypeName(plan.from));
    QStringList notes;
    if (!plan.overflows().empty())
        notes << (edit.allowsOverflow ? Tr::tr("Nodes whose values exceed 65,504, and will overflow in float16: %1")
                                      : Tr::tr("Nodes kept in float32, because their values exceed 65,504: %1"))
                     .arg(formatCount(std::ssize(plan.overflows())));
    for (const auto& [node, value] : plan.overflows())
        notes.back() +=
            u'\n' + Tr::tr("  %1, where `%2` reaches %3")
                        .arg(index.describe(node), index.value(value).name, formatMeasure(maxAbsValues.at(value), 3));

    std::map<Reason, std::map<std::string, int>> counts;
    QStringList failingNodes;
    for (NodeId id = 0; id < std::ssize(index.nodes()); ++id) {
        if (plan.reasons()[id] == Reason::Verification)
            failingNodes << "\n  " + index.describe(id);
        else if (!plan.overflows().contains(id) && plan.isAffectedNode(id))
            ++counts[plan.reasons()[id]][getQualifiedOperatorName(*index.node(id).proto)];
    }
    if (constexpr qsizetype maxListed = 20; !failingNodes.isEmpty())
        notes << Tr::tr("Nodes kept in float32, because the verification fails with them in float16: %1")
                         .arg(formatCount(failingNodes.size())) +
                     failingNodes.mid(0, maxListed).join("") + (failingNodes.size() > maxListed ? "\n  …" : "");
    for (const auto& [reason, text] :
         {std::pair(Reason::Requested, Tr::tr("Kept in %1, as requested: %2")),
          {Reason::Range, Tr::tr("Kept in %1, because their values are outside the float16 range: %2")},
          {Reason::Unsupported, Tr::tr("Kept in %1, because they do not support the target type: %2")},
          {Reason::InnerRange, Tr::tr("Kept in %1, because they could overflow internally: %2")},
          {Reason::Quantized, Tr::tr("Kept in %1, so that they fuse with their quantization nodes: %2")},
          {Reason::Sizes, Tr::tr("Kept in %1, because they compute sizes or indices: %2")}}) {
        QStringList operators;
        for (const auto& [name, count] : counts[reason])
            operators << formatCount(count) + u' ' + toQt(name);
        if (!operators.isEmpty())
            notes << text.arg(from, operators.join(", "));
    }
    return notes;
}

EditResult applyPrecisionPlan(const PrecisionPlan& plan, const ChangePrecision& edit, const MaxAbsValues& maxAbsValues)
{
    const Index& index = plan.model.index();
    std::vector<ValueId> clamped;
    EditResult edited{
        convertPrecision(plan, clamped),
        {Tr::tr("Converted from %1 to %2.").arg(getElementTypeName(plan.from), getElementTypeName(plan.to))}};
    if (!clamped.empty())
        edited.notes << Tr::tr("Constants clamped to the range of float16: %1").arg(formatCount(std::ssize(clamped)));
    for (const ValueId id : clamped)
        edited.notes.back() +=
            u'\n' + Tr::tr("  `%1`, of magnitude %2").arg(index.value(id).name, formatMeasure(maxAbsValues.at(id), 3));
    edited.notes << formatKeptNodeNotes(plan, edit, maxAbsValues);

    int overridableCount = 0;
    for (const auto list : {&Scope::inputs, &Scope::outputs}) {
        for (const ValueId id : index.scope(mainScope).*list) {
            const Value& value = index.value(id);
            if (!plan.isAffected(id) || plan.shouldConvertOutput(mainScope, id))
                continue;
            if (edit.keepsInterface)
                overridableCount += value.isInitializer() && index.isOverridable(id) ? 1 : 0;
            else if (!value.isInitializer())
                edited.notes
                    << Tr::tr("`%1` remains float32, because it requires that range or precision.").arg(value.name);
        }
    }
    if (overridableCount > 0)
        edited.notes << Tr::tr(
                            "Overridable weights keep their type, as inputs do: %1. Convert them to constants first.")
                            .arg(formatCount(overridableCount));
    return edited;
}

/// A search converts nodes until the error on its inputs is at the limit. Random inputs therefore need confirmation by
/// others, and the limit is widened only if the weights are large enough to justify it.
std::vector<EditVerifier> makeSearchVerifiers(const Model& model, DatasetOptions dataset)
{
    constexpr std::uint64_t minLargeModelBytes = 16 << 20;
    const VerifyOptions options{.tolerance = {.isHalfPrecision = true},
                                .widensTolerance = countWeightBytes(model) > minLargeModelBytes};
    std::vector<EditVerifier> verifiers;
    for (int count = dataset.hasData() ? 1 : 3; count > 0; --count, ++dataset.seed)
        verifiers.emplace_back(model, dataset, options);
    return verifiers;
}

/// Starts with all candidate nodes kept, and converts ever smaller ranges of them while the verification passes. The
/// trial count is bounded, so a kept range may include nodes that are not responsible.
std::optional<EditResult>
searchForFailingNodes(const PrecisionPlan& failed,
                      const std::function<EditResult(const std::set<NodeId>&)>& convertAllExcept,
                      const DatasetOptions& dataset, const Context& context)
{
    const Model& model = failed.model;
    std::vector<EditVerifier> verifiers = makeSearchVerifiers(model, dataset);
    const auto tryKeeping = [&](const std::set<NodeId>& nodes) {
        return catchRecoverableErrors([&] {
            const EditResult unverified = convertAllExcept(nodes);
            EditResult edited;
            for (EditVerifier& verifier : verifiers) {
                edited = unverified;
                verifier.verifyEdit(edited, context);
            }
            return edited;
        });
    };
    std::vector<NodeId> candidates;
    for (NodeId id = 0; id < std::ssize(model.index().nodes()); ++id) {
        if (failed.reasons()[id] == PrecisionPlan::Reason::None && failed.isAffectedNode(id) &&
            !isAnyOp(*model.index().node(id).proto, {"Shape", "Size"}))
            candidates.push_back(id);
    }

    constexpr std::uint64_t totalTrialBytes = 2ULL << 30;
    auto remainingTrials =
        static_cast<int>(std::clamp<std::uint64_t>(totalTrialBytes / (countWeightBytes(model) + 1), 12, 64));

    std::set<NodeId> kept(std::from_range, candidates);
    std::optional<EditResult> best;
    const auto tryConverting = [&](std::span<const NodeId> range) {
        std::set<NodeId> trial = kept;
        for (const NodeId id : range)
            trial.erase(id);
        Result<EditResult> result = remainingTrials-- > 0 ? tryKeeping(trial) : std::unexpected(Diagnostic());
        if (result)
            std::tie(kept, best) = std::pair(std::move(trial), *result);
        return result.has_value();
    };
    for (std::deque<std::span<const NodeId>> failing{candidates}; !failing.empty() && remainingTrials > 0;
         failing.pop_front()) {
        if (failing.front().size() < 2)
            continue;
        const auto upstream = failing.front().first(failing.front().size() / 2);
        const auto downstream = failing.front().subspan(upstream.size());
        // Errors accumulate along the graph, so later nodes pass more often. If they do, the earlier ones must fail.
        const bool isDownstreamConverted = tryConverting(downstream);
        if (!isDownstreamConverted)
            failing.push_back(downstream);
        if (isDownstreamConverted || !tryConverting(upstream))
            failing.push_back(upstream);
    }
    if (!best) { // only the interface changes
        if (const Result<EditResult> result = tryKeeping(kept))
            best = *result;
    }
    return best;
}

} // namespace

EditResult ChangePrecision::applyTo(const Model& original, const ApplyOptions& applyOptions,
                                    const Context& context) const
{
    const Model model = validateAndSortGraph(original);
    const Index& index = model.index();
    const Shapes shapes = inferTypesForConversion(model, context);
    MaxAbsValues maxAbsValues;
    const PrecisionOptions options{type, keepsInterface, keptNodes, keptOperators, allowsOverflow};
    // Rejects invalid options before the model is executed.
    const PrecisionPlan initialPlan(model, shapes, options, maxAbsValues, {}, context);
    const bool isToFloat16 = initialPlan.to == onnx::TensorProto::FLOAT16;

    bool hasChanges = false;
    std::vector<ValueId> observedValues;
    for (ValueId id = 0; id < std::ssize(index.values()); ++id) {
        context.reportProgress(id, index.values().size());
        hasChanges |= initialPlan.shouldConvertValue(id);
        if (!isToFloat16 || !initialPlan.isAffected(id))
            continue;
        if (const std::optional<Tensor> stored = readStoredElements(model, id);
            stored && stored->type == initialPlan.from)
            maxAbsValues[id] = computeMaxAbs(*stored, context);
        else if (initialPlan.isObservable(id))
            observedValues.push_back(id);
    }
    if (!hasChanges)
        return {original,
                QStringList{Tr::tr("There is nothing in %1 to convert.").arg(getElementTypeName(initialPlan.from))} +
                    formatKeptNodeNotes(initialPlan, *this, maxAbsValues)};

    EditVerifier verifier(model, applyOptions.dataset,
                          {.tolerance = {.isHalfPrecision = true}, .enforcesRounding = isToFloat16 && !allowsOverflow});
    const Result<MaxAbsValues> measured =
        isToFloat16 ? catchErrors([&] { return verifier.measureRanges(observedValues, context); }) : MaxAbsValues();
    if (!measured &&
        !(applyOptions.force && (measured.error().isOverridable || measured.error().code == DiagnosticCode::Timeout)))
        throwError(measured.error());
    maxAbsValues.insert_range(measured.value_or(MaxAbsValues()));

    PrecisionPlan::FallbackOptions fallback;
    const auto makePlan = [&] { return PrecisionPlan(model, shapes, options, maxAbsValues, fallback, context); };
    Diagnostic lastError;
    for (std::optional<std::vector<PrecisionPlan::Reason>> reasons;
         std::exchange(reasons, makePlan().reasons()) != reasons;) {
        try {
            EditResult edited = applyPrecisionPlan(makePlan(), *this, maxAbsValues);
            if (!measured)
                edited.notes << Tr::tr("The model cannot be executed here, so values were not checked for overflow.");
            if (!applyOptions.force) // here, because a failure leads to a more cautious plan
                verifier.verifyEdit(edited, context);
            return edited;
        } catch (const RuntimeOperatorError& failure) {
            lastError = failure.diagnostic();
            fallback.operators.insert(failure.opType);
        } catch (const DiagnosticError& failure) {
            lastError = failure.diagnostic();
            if (!isToFloat16 || !lastError.isOverridable || lastError.code == DiagnosticCode::NotVerified)
                throw;
            fallback.usesStrictRange = true;
            fallback.operators.insert("Attention"); // the runtime's float16 kernel is wrong for grouped heads
        }
    }
    if (!isToFloat16 || allowsOverflow)
        throwError(lastError);
    const auto makeCandidate = [&](const std::set<NodeId>& nodes) {
        fallback.nodes = nodes;
        return applyPrecisionPlan(makePlan(), *this, maxAbsValues);
    };
    const std::optional<EditResult> partial =
        searchForFailingNodes(makePlan(), makeCandidate, applyOptions.dataset, context);
    if (!partial)
        throwError(lastError);
    return *partial;
}

EditDescriptor describeChangePrecision()
{
    return makeDescriptor<ChangePrecision>({
        .summary = "Convert weights and values from float32 to float16, or back",
        .example = "model.onnx -o half.onnx float16 --keep-io",
        .check = EditCheck::SameOutputs,
        .parameters = {{.key = "type",
                        .option = "TYPE",
                        .help = "The type to convert to",
                        .flags = Required,
                        .choices = {"float16", "float32"}},
                       {"keep_io", "--keep-io", "Keep the types of inputs and outputs"},
                       {"keep", "--keep", "Leave this node unchanged; NAME may contain *"},
                       {"keep_ops", "--keep-op", "Leave the nodes of this operator unchanged"},
                       {"allow_overflow", "--allow-overflow", "Convert even the nodes whose values exceed 65,504"}},
        .lowersPrecision = true,
    });
}

} // namespace lapidary
