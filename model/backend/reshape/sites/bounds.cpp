#include "model/backend/reshape/sites/site_rules.h"

namespace lapidary {
namespace {

constexpr std::int64_t maxDistanceFromEnd = 4;
constexpr std::int64_t minDistinctiveBound = 5;

/// Returns the bound at the new size, and lowers `conclusion` to the evidence for it.
Expr followSliceBound(const ReshapeContext& context, const Expr& size, const Expr& bound, RelativePosition& conclusion)
{
    const std::int64_t index = bound.number().value_or(0);
    std::optional<RelativePosition> relative = findRelativePosition(context, size, index);
    if (const std::optional<Expr> seen =
            relative || std::abs(index) < minDistinctiveBound ? std::nullopt : context.findSeenLength(std::abs(index)))
        relative = {index < 0 ? -*context.findSeenLength(-index) : context.findSeenLength(index, size).value_or(*seen),
                    Evidence::Ambiguous, Tr::tr("A bound equals the original size of another value.")};
    if (relative && relative->evidence > conclusion.evidence)
        conclusion = *relative;
    return relative ? relative->position : bound;
}

void followSliceAxis(const ReshapeContext& context, const Expr& size, Expr& start, Expr& end,
                     RelativePosition& conclusion)
{
    const DimensionChangeSet& changes = context.changes;
    const Expr old = changes.substituteOriginalSizes(size);
    const bool reachesEnd = end.number() && end == old;
    if (!changes.findOriginalLength(size)) {
        end = reachesEnd && changes.dependsOnChange(size) ? size : end;
        return;
    }
    const std::int64_t first = start.number().value_or(-1);
    const std::int64_t last = end.number().value_or(0);
    const bool isInterior = first >= 0 && last >= minDistinctiveBound && last < old.constant();
    const std::optional<Expr> unpadded = isInterior ? context.findSeenLength(last - first, size) : std::nullopt;
    const auto padded = context.unpaddedLengths.find(size.text());
    if (first == 0 && padded != context.unpaddedLengths.end() && changes.findOriginalLength(padded->second) == last) {
        end = padded->second;
    } else if (unpadded && (size - *unpadded).number()) { // it removes fixed padding
        end = *unpadded + first;
    } else if (isInterior && first > 0 && last == old.constant() - first) {
        end = size - first;
        if (first > maxDistanceFromEnd)
            conclusion = {0, Evidence::Ambiguous, Tr::tr("It has equal margins, but may crop a fixed size.")};
    } else if (reachesEnd && last >= minDistinctiveBound && first == last - 1) {
        start = size - 1;
        end = size;
    } else {
        start = followSliceBound(context, size, start, conclusion);
        end = reachesEnd ? size : last > old.constant() ? end : followSliceBound(context, size, end, conclusion);
    }
}

void followSlice(ReshapeContext& context, NodeContext& node)
{
    const DimensionChangeSet& changes = context.changes;
    const Sizes& input = node.dims(0);
    if (std::ranges::none_of(input, [&](const Expr& size) { return changes.dependsOnChange(size); }))
        return;
    const Sizes oldStarts = node.list(1, "starts").value();
    const Sizes oldEnds = node.list(2, "ends").value();
    Sizes starts = oldStarts;
    Sizes ends = oldEnds;
    RelativePosition conclusion{0, Evidence::Likely};
    for (const auto& [start, end, axis] :
         std::views::zip(starts, ends, node.numbers(3, "axes").value_or(listIndices(std::ssize(ends)))))
        followSliceAxis(context, input[node.axis(axis, input.size())], start, end, conclusion);
    const auto formatBounds = [&](const Sizes& first, const Sizes& last) {
        const auto markUnbounded = [](QString text) { return text.replace(QRegularExpression(R"(\d{10,})"), "∞"); };
        return markUnbounded(changes.formatSizes(first) + " … " + changes.formatSizes(last));
    };
    const QString oldText = formatBounds(oldStarts, oldEnds);
    const QString newText = formatBounds(starts, ends);
    if ((starts == oldStarts && ends == oldEnds) ||
        !context.shouldFollow(node, oldText == newText ? Evidence::Likely : conclusion.evidence, conclusion.reason,
                              oldText, newText))
        return;
    context.replaceList(node, 1, starts, "starts");
    context.replaceList(node, 2, ends, "ends");
}

void followSplit(ReshapeContext& context, NodeContext& node)
{
    const Expr& size = node.dims(0)[node.axis(node.getIntAttribute("axis", 0), node.dims(0).size())];
    const Dims lengths = context.changes.dependsOnChange(size) ? node.numbers(1, "split").value_or(Dims()) : Dims();
    if (lengths.empty())
        return;
    std::optional<Sizes> parts = context.layouts.groupSegments(size, lengths);
    const auto [shortest, longest] = std::ranges::minmax(lengths);
    const std::int64_t rest = std::ranges::fold_left(lengths, 0, std::plus()) - longest;
    if (!parts && shortest == longest && (longest > 1 || context.changes.dependsOnBatch(size))) {
        parts = Sizes(lengths.size(), floorDiv(size, std::ssize(lengths)));
    } else if (!parts && rest < longest) {
        parts = toSizes(lengths);
        *std::ranges::find(*parts, longest) = size - rest;
        if (rest > maxDistanceFromEnd &&
            !context.shouldFollow(node, Evidence::None,
                                  Tr::tr("Its longest part may be the only one that follows the size."),
                                  context.changes.formatSizes(toSizes(lengths)), context.changes.formatSizes(*parts)))
            return;
    }
    if (parts)
        context.replaceList(node, 1, *parts, "split");
}

/// Follows a count, or each count of a list, that equals the original value of `size`.
void followCount(ReshapeContext& context, NodeContext& node, int slot, const Expr& size, Evidence evidence,
                 const QString& reason)
{
    const std::optional<std::int64_t> old = context.changes.findOriginalLength(size);
    const std::optional<BuiltTensor> counts =
        old && context.changes.changesValue(size) ? context.readTable(node, slot) : std::nullopt;
    if (counts &&
        std::ranges::all_of(*counts->values, [&](double count) { return count == static_cast<double>(*old); }) &&
        context.shouldFollow(node, evidence, reason, QString::number(*old),
                             context.changes.formatSizes({size}).sliced(1).chopped(1))) {
        if (toNumbers(node.dims(slot)) == counts->dims)
            return context.replaceList(node, slot, Sizes(counts->values->size(), size));
        context.replaceOperand(
            node, slot, node.dims(slot),
            Tr::tr("was %1 and is now %2").arg(QString::number(*old), context.changes.formatSizes({size})),
            [size, dims = node.dims(slot)](OperandBuilder& builder, const BuiltTensor& operand) {
                return builder.expand(builder.makeSize(size, operand.type), dims);
            });
    }
}

Expr resolveExtrema(const DimensionChangeSet& changes, NodeContext& node, const Expr& size)
{
    Expr sum = size.constant();
    for (const Term& term : size.terms()) {
        Expr product = term.coefficient;
        for (const AtomPtr& atom : term.factors) {
            Expr factor({Term{1, {atom}}});
            if ((atom->kind == Atom::Kind::Min || atom->kind == Atom::Kind::Max) &&
                changes.findOriginalLength(factor)) {
                Constraint order{Constraint::Kind::AtLeast,
                                 {resolveExtrema(changes, node, atom->left)},
                                 {resolveExtrema(changes, node, atom->right)}};
                const std::int64_t difference = changes.evaluateAtOriginalSizes(order.first.size - order.second.size);
                if (difference < 0)
                    std::swap(order.first, order.second);
                if (difference != 0 && !changes.isConflict(order)) {
                    node.require(order.kind, order.first, order.second);
                    factor = atom->kind == Atom::Kind::Max ? order.first.size : order.second.size;
                }
            }
            product = product * factor;
        }
        sum = sum + product;
    }
    return sum;
}

} // namespace

void resolveSliceClamping(const DimensionChangeSet& changes, NodeContext& node)
{
    if (isOp(node.proto, "Slice") && !node.outputs.empty())
        node.setDims(0, mapToVector(node.outputs[0].type.shape.value(),
                                    [&](const Expr& size) { return resolveExtrema(changes, node, size); }));
}

std::optional<RelativePosition> findRelativePosition(const ReshapeContext& context, const Expr& size,
                                                     std::int64_t index)
{
    const std::int64_t old = context.changes.findOriginalLength(size).value_or(0);
    if (index <= 0 || index >= old)
        return std::nullopt;
    if (const std::optional<Sizes> parts = context.layouts.groupSegments(size, {index, old - index}))
        return RelativePosition{parts->front(), Evidence::Likely};
    if (old - index <= maxDistanceFromEnd && 3 * index > 2 * old)
        return RelativePosition{size - (old - index), Evidence::Ambiguous,
                                index == old - 1 ? Tr::tr("An index is the last one at the original size.")
                                                 : Tr::tr("An index is near the end at the original size.")};
    if (index == old / 2 && index >= maxDistanceFromEnd)
        return RelativePosition{floorDiv(size, 2), Evidence::Ambiguous,
                                Tr::tr("An index is in the middle at the original size.")};
    return std::nullopt;
}

void resizeSlice(ReshapeContext& context, NodeContext& node, Sizes ends)
{
    const Sizes oldEnds = node.list(2).value();
    Sizes starts = node.list(1).value();
    const Sizes& input = node.dims(0);
    for (const auto& [start, end, oldEnd, axis] :
         std::views::zip(starts, ends, oldEnds, node.numbers(3).value_or(listIndices(std::ssize(ends))))) {
        const bool isCentered = start.number() > 0 && start + oldEnd == input[node.axis(axis, input.size())];
        if (const std::optional<Expr> margin = isCentered ? divideExactly(end - oldEnd, 2) : std::nullopt)
            std::tie(start, end) = std::pair((start - *margin).asSize(), (oldEnd + *margin).asSize());
    }
    context.replaceList(node, 1, starts);
    context.replaceList(node, 2, ends);
}

void followBounds(ReshapeContext& context, NodeContext& node)
{
    if (isOp(node.proto, "Slice")) {
        followSlice(context, node);
    } else if (isOp(node.proto, "Split")) {
        followSplit(context, node);
    } else if (isOp(node.proto, "TopK")) {
        followCount(context, node, 1, node.dims(0)[node.axis(node.getIntAttribute("axis", -1), node.dims(0).size())],
                    Evidence::Ambiguous, Tr::tr("It selects all entries at the original size."));
    } else if (isOp(node.proto, "Loop") && context.findings.tripCounts.contains(node.id)) {
        followCount(context, node, 0, context.findings.tripCounts.at(node.id), Evidence::Ambiguous,
                    Tr::tr("Its trip count equals the original length of an axis that it indexes."));
    } else if (isRecurrent(node.proto)) {
        followCount(context, node, 4, node.dims(0, 3)[node.getIntAttribute("layout", 0) ? 1 : 0], Evidence::Exact, {});
    } else if (isOp(node.proto, "ReverseSequence")) {
        followCount(context, node, 1,
                    node.dims(0)[node.axis(node.getIntAttribute("time_axis", 0), node.dims(0).size())], Evidence::Exact,
                    {});
    }
}

} // namespace lapidary
