#include "model/analysis/checker.h"
#include "model/analysis/shape_inference.h"
#include "model/backend/reshape/search.h"
#include "model/backend/server.h"
#include "model/base/ipc/serialization.h"

namespace lapidary {
namespace {

/// Tests which sizes of one changed dimension satisfy the constraints, with the others at their original sizes.
class SizeTester {
public:
    SizeTester(const DimensionChangeSet& changes, const DimensionChange& change,
               std::span<const Constraint> constraints)
        : m_changes(changes), m_change(change)
    {
        for (const DimensionChange& other : changes.all()) {
            if (other.old)
                m_numbers[other.name] = *other.old;
        }
        std::set<std::tuple<Constraint::Kind, std::string, std::string>> seen;
        for (const Constraint& constraint : constraints) {
            if (involvesChange(constraint) &&
                seen.emplace(constraint.kind, constraint.first.size.text(), constraint.second.size.text()).second)
                m_constraints.push_back(constraint);
        }
        // A size that reduces a dimension to 1 would broadcast, but is not a useful suggestion.
        for (const Constraint& constraint : m_constraints) {
            const bool hasStaticSize = constraint.first.size.number() > 1 || constraint.second.size.number() > 1;
            if (constraint.kind == Constraint::Kind::Broadcast && hasStaticSize)
                m_suggestionConstraints.push_back(
                    {Constraint::Kind::Equal, constraint.first, constraint.second, constraint.node});
        }
    }

    bool involvesChange(const Constraint& constraint) const
    {
        const auto isChangedSymbol = [this](const Atom& atom) { return atom.text == m_change.name; };
        return constraint.first.size.findLeaf(isChangedSymbol) || constraint.second.size.findLeaf(isChangedSymbol);
    }

    void setOtherSize(const std::string& name, std::int64_t size) { m_numbers[name] = size; }

    bool isValidSize(std::int64_t size)
    {
        m_numbers[m_change.name] = size;
        return satisfiesAll(m_constraints);
    }

    /// Returns the nearest valid size after `from` in `direction`.
    std::optional<std::int64_t> findNearestValidSize(std::int64_t from, int direction)
    {
        constexpr std::int64_t maxSearchDistance = 1024;
        for (std::int64_t size = from + direction; size > 0 && std::abs(size - from) <= maxSearchDistance;
             size += direction) {
            if (isValidSize(size) && satisfiesAll(m_suggestionConstraints))
                return size;
        }
        if (!m_change.old || (*m_change.old - from) * direction <= 0)
            return std::nullopt;
        return direction < 0 ? findLargestValidSize(from) : m_change.old;
    }

    /// Bisects for the largest size below `invalidSize` that the tables allow, or returns the original size.
    std::int64_t findLargestValidSize(std::int64_t invalidSize)
    {
        const auto sizes = std::views::iota(*m_change.old + 1, std::max(invalidSize, *m_change.old + 1));
        const auto end = std::ranges::partition_point(sizes, [this](std::int64_t size) { return isValidSize(size); });
        return *m_change.old + (end - sizes.begin());
    }

private:
    bool satisfiesAll(const std::vector<Constraint>& constraints) const
    {
        return std::ranges::none_of(
            constraints, [this](const Constraint& constraint) { return m_changes.isViolated(constraint, m_numbers); });
    }

    const DimensionChangeSet& m_changes;
    const DimensionChange& m_change;
    DimensionChangeSet::SymbolValues m_numbers;
    std::vector<Constraint> m_constraints;
    std::vector<Constraint> m_suggestionConstraints;
};

QString formatSizeSuggestion(const DimensionChange& change, SizeTester& tester)
{
    const std::int64_t from = change.requested.value_or(change.old.value_or(1));
    if (!change.requested || change.isBatch)
        return formatMessage(Tr::tr("Keep %1 at %2."), change.location, change.old.value_or(from));
    if (tester.isValidSize(from))
        return {};
    const auto below = tester.findNearestValidSize(from, -1);
    const auto above = tester.findNearestValidSize(from, 1);
    if (below && above)
        return formatMessage(Tr::tr("The nearest valid sizes for %1 are %2 and %3."), change.location, *below, *above);
    if (!below && !above)
        return {};
    const std::int64_t nearestSize = below ? *below : *above;
    if (below)
        return formatMessage(Tr::tr("The largest valid size for %1 is %2."), change.location, nearestSize);
    return change.old && nearestSize != change.old
               ? formatMessage(Tr::tr("The nearest valid size for %1 is %2; it was %3."), change.location, nearestSize,
                               *change.old)
               : formatMessage(Tr::tr("The nearest valid size for %1 is %2."), change.location, nearestSize);
}

Diagnostic makeConflictDiagnostic(const Index& index, const PropagationResult& result,
                                  const DimensionChangeSet& changes)
{
    if (result.conflicts.empty() || result.conflicts.front().node != result.findFirstErrorNode())
        return result.errors.front();
    Constraint conflict = result.conflicts.front();
    for (Constraint::Side* side : {&conflict.first, &conflict.second})
        side->size = changes.substituteDisplayNames(side->size);
    return {DiagnosticCode::ShapeMismatch, conflict.formatViolation(index), conflict.node};
}

/// Finds a reduction over the batch axis that selects a branch, which a run reveals only for particular samples.
std::optional<Diagnostic> findBatchDependentBranch(const Index& index, const PropagationResult& result)
{
    for (const Diagnostic& warning : result.batchWarnings) {
        const Node& reduction = index.node(warning.node);
        if (!reduction.proto->op_type().starts_with("Reduce") || reduction.firstOutput() == noId)
            continue;
        const std::vector<bool> isDownstream = index.markDownstreamValues(std::array{reduction.firstOutput()});
        for (NodeId id = 0; id < std::ssize(index.nodes()); ++id) {
            if (const ValueId condition = index.node(id).getInput(0);
                isOp(*index.node(id).proto, "If") && condition != noId && isDownstream[condition])
                return Diagnostic{DiagnosticCode::HardcodedDimension,
                                  Tr::tr("%1 would select one branch for all samples, because %2 reduces over the "
                                         "batch. Keep the batch size.")
                                      .arg(index.describe(id), index.describe(warning.node)),
                                  id};
        }
    }
    return std::nullopt;
}

/// The size for verification: the requested one, or a smaller one, which is fast and keeps indices in range.
std::int64_t chooseTrialSize(const DimensionChange& change, SizeTester& tester, QStringList& notes)
{
    if (change.requested || change.isBatch || !change.old)
        return change.requested.value_or(1);
    const std::int64_t old = *change.old;
    const std::int64_t trial = tester.findNearestValidSize(old - old / 4, -1)
                                   .or_else([&] { return tester.findNearestValidSize(old, 1); })
                                   .value_or(old);
    constexpr std::int64_t hugeSize = 13440 << 6; // a multiple of common strides
    const std::optional<std::int64_t> next = tester.findNearestValidSize(old, 1);
    if (!next || (next == old + 1 && !tester.isValidSize(hugeSize)))
        notes << formatMessage(Tr::tr("No size above %2 is valid for %1."), change.location,
                               next ? tester.findLargestValidSize(hugeSize) : old);
    return trial;
}

} // namespace

std::string serveReshapePlan(std::string_view bytes, const Context& /*context*/)
{
    const ShapeRequest request(bytes);
    std::vector<DimensionChange> requested;
    std::vector<NodeId> previouslyFailedNodes;
    ConstantDecisions decisions;
    deserialize(request.parameters, requested, decisions, previouslyFailedNodes);
    const Index index(*request.skeleton);
    DimensionChangeSet changes(std::move(requested));
    PropagationResult found = searchForRewrites(index, changes, decisions, request.crashed, previouslyFailedNodes);
    // Inference at the requested sizes shows whether such a branch can be taken.
    if (std::ranges::all_of(changes.all(), [](const DimensionChange& change) {
            return change.requested && change.old && !change.isBatch;
        }))
        std::erase_if(found.conflicts,
                      [&](const Constraint& conflict) { return isInsideBranch(index, conflict.node); });

    ReshapePlan plan{.hardcodedDimension =
                         found.hardcodedDimension.or_else([&] { return findBatchDependentBranch(index, found); })};
    if (found.findFirstErrorNode())
        plan.conflict = makeConflictDiagnostic(index, found, changes);
    if (!found.batchWarnings.empty())
        plan.batchMixingWarning = found.batchWarnings.front();
    plan.ambiguousConstants = mapToVector(found.questions, &Question::constant);
    plan.missingConstants.assign_range(found.missingConstants);
    for (const NodeRewrites& rewrite : found.rewrites | std::views::values)
        plan.notes << rewrite.notes;
    QStringList advice;
    for (const DimensionChange& change : changes.all()) {
        SizeTester tester(changes, change, found.constraints);
        if (!found.conflicts.empty() && tester.involvesChange(found.conflicts.front()))
            advice << formatSizeSuggestion(change, tester);
        for (const auto& [position, other] : std::views::enumerate(changes.all())) {
            if (other.old && !other.isBatch && (other.requested || position < std::ssize(plan.trialSizes)))
                tester.setOtherSize(other.name, other.requested ? *other.requested : plan.trialSizes[position]);
        }
        plan.isBatch.push_back(change.isBatch);
        plan.trialSizes.push_back(plan.conflict ? 0 : chooseTrialSize(change, tester, plan.notes));
    }
    plan.advice = advice.join(u' ').trimmed();
    const auto substituteComparableSizes = [&](const Atom& atom) {
        const DimensionChange* change = changes.findChange(Expr::symbol(atom.text));
        return change && change->requested && !change->isBatch ? change->old : std::nullopt;
    };
    const Result<void> built = catchErrors([&] {
        if (plan.conflict)
            return;
        plan.final = makePatches(index, found.rewrites,
                                 [&](const Expr& size) { return changes.substituteRequestedSizes(size); });
        plan.comparable = makePatches(
            index, found.rewrites, [&](const Expr& size) { return size.substituteSymbols(substituteComparableSizes); });
    });
    if (!built)
        plan.conflict = built.error();
    return serialize(plan);
}

} // namespace lapidary
