#include "model/backend/reshape/sites/site_rules.h"
#include "model/backend/rules/rules.h"

namespace lapidary {
namespace {

/// If two assignments differ in which part of a split axis grows, returns the outer part's axis.
std::optional<size_t> findSplitAxis(const FactorAssignment& outer, const FactorAssignment& inner, const Sizes& oldDims)
{
    for (size_t axis = 0; axis + 1 < oldDims.size() && !outer.divisions.empty(); ++axis) {
        if (outer.dims[axis] != inner.dims[axis] && outer.dims[axis + 1] != inner.dims[axis + 1] &&
            oldDims[axis].number() > 1 && oldDims[axis + 1].number() > 1)
            return axis;
    }
    return std::nullopt;
}

/// Attention with relative positions shifts each row of its scores by one column, with reshapes that exchange the last
/// two sizes: the length n, and a number of distances that is n + 1 or about 2n. Returns the output dims of such a
/// reshape.
std::optional<Sizes> findRowShiftDims(const DimensionChangeSet& changes, NodeContext& node, const Sizes& oldDims)
{
    Sizes dims = node.dims(0);
    if (dims.size() < 2)
        return std::nullopt;
    Expr& rows = dims[dims.size() - 2];
    Expr& columns = dims.back();
    std::swap(rows, columns);
    const std::int64_t oldLength = changes.findOriginalLength(columns).value_or(0);
    if (changes.substituteOriginalSizes(dims) != oldDims || oldLength < 3 || oldDims.back() == oldDims[dims.size() - 2])
        return std::nullopt;
    if (rows != 2 * oldLength && rows != oldLength + 1) {
        const auto getSymbols = [](const Expr& size) { return std::set(std::from_range, collectSymbols(size)); };
        return getSymbols(rows) == getSymbols(columns) ? std::optional(dims) : std::nullopt;
    }
    // The distances come from a table, which the constraint makes follow the length.
    rows = (rows == 2 * oldLength ? columns * 2 : columns + 1).asSize();
    node.require(Constraint::Kind::Equal, node.side(0, static_cast<int>(dims.size()) - 1), {rows, 1});
    return dims;
}

/// A simplifier drops a Transpose that only moves a batch of 1, so the batch may belong on any axis of size 1.
void addTransposedOptions(const ReshapeContext& context, const Sizes& input, const Sizes& oldDims,
                          std::vector<FactorAssignment>& options)
{
    const auto batch = std::ranges::find_if(input, [&](const Expr& size) {
        const DimensionChange* change = context.changes.findChange(size);
        return change && change->isBatch && change->old == 1;
    });
    for (int position = 0; batch != input.end() && position < std::ssize(input); ++position) {
        Dims permutation = listIndices(std::ssize(input));
        std::erase(permutation, batch - input.begin());
        permutation.insert(permutation.begin() + position, batch - input.begin());
        for (FactorAssignment& option : context.layouts.enumerateAssignments(
                 mapToVector(permutation, [&](size_t axis) { return input[axis]; }), oldDims)) {
            option.permutation = permutation;
            if (std::ranges::contains(option.dims, *batch) &&
                !std::ranges::contains(options, option.dims, &FactorAssignment::dims))
                options.push_back(option);
        }
    }
}

} // namespace

void followReshapeTarget(ReshapeContext& context, NodeContext& node)
{
    const DimensionChangeSet& changes = context.changes;
    const auto dependsOnChange = [&](const Expr& size) { return changes.dependsOnChange(size); };
    if (!isOp(node.proto, "Reshape") || !node.hasInput(1) || std::ranges::none_of(node.dims(0), dependsOnChange))
        return;
    const Sizes target = node.list(1).value();
    NodeContext trial = node; // a copy, whose constraints are discarded
    const Sizes oldDims = computeReshapeDims(trial, changes.substituteOriginalSizes(node.dims(0)),
                                             changes.substituteOriginalSizes(target));
    if (const std::optional<Sizes> dims =
            std::ranges::any_of(target, dependsOnChange) ? std::nullopt : findRowShiftDims(changes, node, oldDims))
        return context.replaceList(node, 1, *dims);
    std::vector<FactorAssignment> options = context.layouts.enumerateAssignments(node.dims(0), oldDims);
    std::optional<Sizes> unmodifiedDims;
    try {
        trial.constraints.clear();
        unmodifiedDims = computeReshapeDims(trial, node.dims(0), target);
    } catch (const NodeError&) {
        unmodifiedDims.reset();
    }

    // A target that is computed from shapes, or copies a dimension, already determines the axis of a changed size.
    const auto countMismatches = [&](const FactorAssignment& option) {
        return std::ranges::count_if(
            std::views::zip(target, option.dims, unmodifiedDims.value_or(target)), [&](const auto& axis) {
                const auto& [specified, assigned, resolved] = axis;
                return specified != -1 && changes.dependsOnChange(resolved) && assigned != resolved;
            });
    };
    std::ranges::stable_sort(options, {}, [&](const FactorAssignment& option) {
        return std::pair(countMismatches(option), option.divisions.size());
    });
    const bool isComputed = std::ranges::any_of(target, dependsOnChange);
    if (options.empty() ||
        (isComputed && unmodifiedDims && trial.constraints.empty() && countMismatches(options.front()) > 0))
        return;

    // Windows have a fixed size, and their count grows. A few large parts may instead have a fixed count.
    const std::optional<size_t> axis =
        options.size() > 1 && !isComputed ? findSplitAxis(options.front(), options.back(), oldDims) : std::nullopt;
    const std::int64_t partCount = axis ? oldDims[*axis].constant() : 0;
    const std::int64_t partLength = axis ? oldDims[*axis + 1].constant() : 0;
    if (partCount < partLength) {
        const auto inferredAxis = std::ranges::find(target, -1) - target.begin();
        const auto isInferred = [&](const FactorAssignment& option) {
            return inferredAxis < std::ssize(target) && changes.findOriginalLength(option.dims[inferredAxis]);
        };
        // A run of a fixed length has no meaning in a flattened image.
        const bool isFlattened = std::ranges::any_of(node.dims(0), [&](const Expr& size) {
            return context.layouts.listFactors(size).size() > 1 &&
                   changes.findOriginalLength(size) == partCount * partLength;
        });
        const bool isDetermined = isFlattened || isInferred(options.front()) != isInferred(options.back());
        if (isFlattened)
            options = context.layouts.enumerateAssignments(node.dims(0), oldDims, true);
        if (isFlattened || (isDetermined && isInferred(options.back())))
            std::ranges::reverse(options);
        if (!isDetermined)
            context.shouldFollow(
                node, Evidence::Weak,
                formatMessage(Tr::tr("It splits an axis into %1 parts of %2. Either the number of parts "
                                     "follows the size, or it is kept and the parts grow."),
                              partCount, partLength),
                changes.formatSizes(oldDims), changes.formatSizes(options.front().dims));
    }
    if (!axis)
        addTransposedOptions(context, node.dims(0), oldDims, options);
    const FactorAssignment& chosen = options[isComputed ? 0 : context.chooseOption(node, options.size())];
    for (const auto& [size, divisor] : chosen.divisions)
        node.require(Constraint::Kind::Equal, {size, 0}, {floorDiv(size, divisor) * divisor, 1});
    context.layouts.recordAssignment(chosen);
    if (!chosen.permutation.empty()) {
        context.replaceOperand(node, 0,
                               mapToVector(chosen.permutation, [&](size_t source) { return node.dims(0)[source]; }),
                               Tr::tr("is transposed, to move the batch axis"),
                               [permutation = chosen.permutation](OperandBuilder& builder, const BuiltTensor& operand) {
                                   return builder.transpose(operand, permutation);
                               });
        context.rewrites[node.id].inputDims.front().clear();
    }
    if (chosen.dims != unmodifiedDims)
        context.replaceList(node, 1, chosen.dims);
}

} // namespace lapidary
