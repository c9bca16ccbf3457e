// Shape rules for operators that rearrange, slice or concatenate tensors.

#include "model/backend/rules/rules.h"

namespace lapidary {
namespace {

using Kind = Constraint::Kind;

/// Returns the products of `first` and `second` after cancelling common symbolic factors, which avoids expanding sums.
std::pair<Expr, Expr> multiplyWithoutCommonFactors(Sizes first, Sizes second)
{
    std::erase_if(first, [&](const Expr& size) {
        const auto match = size.number() ? second.end() : std::ranges::find(second, size);
        if (match == second.end())
            return false;
        second.erase(match);
        return true;
    });
    return {computeProduct(first), computeProduct(second)};
}

/// Whether the computed `size` can be 0, which makes Reshape copy the input dimension at `axis`, while that is nonzero.
bool canCopyInputDimension(const NodeContext& node, const Expr& size, const Sizes* input, size_t axis)
{
    if (!node.expectsEmptyTensors || size.number() || node.getIntAttribute("allowzero", 0) != 0 || isAtMost(1, size))
        return false;
    return !input || (axis < input->size() && !divideExactly((*input)[axis], size));
}

void inferReshape(NodeContext& node)
{
    Sizes target = node.attribute("shape") ? *node.list(1, "shape") : node.sizes(1);
    if (node.input(0).dims()) {
        node.setDims(0, computeReshapeDims(node, node.dims(0), std::move(target)));
        return;
    }
    for (Expr& size : target) {
        if (size == 0 || !size.isNonNegative() || canCopyInputDimension(node, size, nullptr, 0))
            size = node.unknown();
    }
    node.setDims(0, std::move(target));
}

void inferFlatten(NodeContext& node)
{
    const std::span<const Expr> dims = node.dims(0);
    const std::int64_t specified = node.getIntAttribute("axis", 1);
    const size_t axis = specified == std::ssize(dims) ? dims.size() : node.axis(specified, dims.size());
    node.setDims(0, {computeProduct(dims.first(axis)), computeProduct(dims.subspan(axis))});
}

void inferSqueeze(NodeContext& node)
{
    Sizes dims = node.dims(0);
    const auto axes = node.numbers(1, "axes");
    if (!axes || axes->empty()) { // runtimes treat an empty list as an absent one
        // Shape propagation follows a changed dimension as one that is not 1, and so is kept.
        const auto mayBeOne = [](const Expr& size) { return !size.number() && !isAtMost(2, size); };
        node.hasVariableRank = !node.prefersExpressions && std::ranges::any_of(dims, mayBeOne);
        std::erase(dims, 1);
        if (!node.hasVariableRank)
            node.setDims(0, std::move(dims));
        return;
    }
    std::set<int, std::greater<>> squeezed;
    for (const std::int64_t axis : *axes)
        squeezed.insert(node.axis(axis, dims.size()));
    for (const int axis : squeezed) {
        node.require(Kind::Equal, node.side(0, axis), {1});
        dims.erase(dims.begin() + axis);
    }
    node.setDims(0, std::move(dims));
}

void inferConcat(NodeContext& node)
{
    node.setDims(0, computeConcatDims(
                        node, std::vector(std::from_range, std::views::iota(0, static_cast<int>(node.inputs.size())))));
}

void inferSplit(NodeContext& node)
{
    const int axis = node.axis(node.getIntAttribute("axis", 0), node.dims(0).size());
    const Expr total = node.dims(0)[axis];
    const std::int64_t count = std::ssize(node.outputs);
    Sizes parts = node.attribute("split") ? *node.list(1, "split") : node.hasInput(1) ? node.sizes(1) : Sizes();
    if (count == 0 || (!parts.empty() && std::ssize(parts) != count))
        return;
    if (parts.empty()) {
        parts.assign(count, node.opset >= 18 ? ceilDiv(total, count) : floorDiv(total, count));
        if (node.opset >= 18)
            parts.back() = total - parts.front() * (count - 1);
    }
    node.require(Kind::Equal, node.side(0, axis), {std::ranges::fold_left(parts, Expr(), std::plus()), 1});
    for (const auto& [output, part] : std::views::enumerate(parts)) {
        Sizes dims = node.dims(0);
        dims[axis] = part;
        node.setDims(output, std::move(dims));
    }
}

/// Resolves a slice index against `size`, counting from the end if negative, and clamps it to `low` … `high`.
std::optional<Expr> clampSliceIndex(const NodeContext& node, const Element& element, const Expr& size, std::int64_t low,
                                    const Expr& high)
{
    const Expr* index = std::get_if<Expr>(&element);
    if (!index)
        return std::nullopt;
    // Exporters write "to the end" as the largest int32 or int64, or as a billion.
    constexpr std::int64_t unboundedIndexThreshold = 1'000'000'000;
    if (const auto number = index->number();
        number && (*number >= unboundedIndexThreshold || *number <= -unboundedIndexThreshold)) {
        if (size.number().value_or(0) < unboundedIndexThreshold || *number > std::int64_t{1} << 56 ||
            *number < -(std::int64_t{1} << 56))
            return *number > 0 ? high : Expr(low);
    }
    if (index->isNonNegative())
        return minimum(*index, high);
    if (!isAtMost(*index, 0))
        return std::nullopt;
    // An index of -n is 0 if n is, and then counts from the start.
    const Expr fromEnd = maximum(*index + size, low);
    return node.prefersExpressions || isAtMost(*index, -1) ? fromEnd : fromEnd * minimum(-*index, 1);
}

void inferSlice(NodeContext& node)
{
    node.setDims(0, Sizes(std::from_range, computeSliceRanges(node) | std::views::transform(&SliceRange::count)));
}

void checkGather(NodeContext& node)
{
    const int axis = node.axis(node.getIntAttribute("axis", 0), node.dims(0).size());
    std::int64_t maxIndex = 0;
    for (const std::int64_t index : node.input(1).getIntegers().value_or(Dims()))
        maxIndex = std::max(maxIndex, index < 0 ? -(index + 1) : index);
    if (node.input(1).getIntegers() && !node.elements(1).empty())
        node.require(Kind::AtLeast, node.side(0, axis), {Expr(maxIndex) + 1, 1});
}

void inferPad(NodeContext& node)
{
    Sizes dims = node.dims(0);
    Dims axes = listIndices(std::ssize(dims));
    axes = node.numbers(3).value_or(axes);
    const std::optional<Sizes> specified = node.hasInput(1) ? std::nullopt : node.list(1, "pads");
    if (!specified && !node.hasInput(1))
        return;
    const Sizes pads = specified ? *specified : node.sizes(1);
    if (pads.size() != 2 * axes.size())
        return;
    for (const auto& [position, axis] : std::views::enumerate(axes)) {
        Expr& size = dims[node.axis(axis, dims.size())];
        const Expr added = pads[position] + pads[position + axes.size()];
        size = added.findFirstUnknown() ? node.unknown() : size + added; // pads can be negative, unlike an unknown size
    }
    node.setDims(0, std::move(dims));
}

void checkGatherElements(NodeContext& node)
{
    const int rank = static_cast<int>(node.dims(0).size());
    node.dims(1, rank);
    const int gatherAxis = node.axis(node.getIntAttribute("axis", 0), rank);
    for (int axis = 0; axis < rank; ++axis) {
        if (axis != gatherAxis)
            node.require(Kind::AtLeast, node.side(0, axis), node.side(1, axis));
    }
}

void checkScatterElements(NodeContext& node)
{
    checkGatherElements(node);
    for (int axis = 0; axis < std::ssize(node.dims(2, node.dims(0).size())); ++axis)
        node.require(Kind::Equal, node.side(1, axis), node.side(2, axis));
}

void checkScatterNd(NodeContext& node)
{
    const int indexRank = static_cast<int>(node.dims(1).size()) - 1;
    const std::int64_t componentCount = indexRank < 0 ? -1 : node.dims(1).back().number().value_or(-1);
    const int rank = static_cast<int>(node.dims(2).size());
    if (componentCount < 0 || rank < indexRank || rank - indexRank != std::ssize(node.dims(0)) - componentCount)
        return;
    for (int axis = 0; axis < rank; ++axis)
        node.require(Kind::Equal, node.side(2, axis),
                     axis < indexRank ? node.side(1, axis) : node.side(0, axis - indexRank + componentCount));
}

void inferDepthToSpace(NodeContext& node)
{
    const Sizes& dims = node.dims(0, 4);
    const Expr block = node.getPositiveAttribute("blocksize");
    if (const std::string_view mode = node.text("mode", "DCR"); mode != "DCR" && mode != "CRD")
        throw NodeError{
            Tr::tr("%1 has the invalid mode `%2`. Use DCR or CRD.").arg(node.index.describe(node.id), mode)};
    node.require(Kind::Equal, node.side(0, 1), {floorDiv(dims[1], block * block) * block * block});
    node.setDims(0, {dims[0], floorDiv(dims[1], block * block), dims[2] * block, dims[3] * block});
}

void inferSpaceToDepth(NodeContext& node)
{
    const Sizes& dims = node.dims(0, 4);
    const Expr block = node.getPositiveAttribute("blocksize");
    for (const int axis : {2, 3})
        node.require(Kind::Equal, node.side(0, axis), {floorDiv(dims[axis], block) * block});
    node.setDims(0, {dims[0], dims[1] * block * block, floorDiv(dims[2], block), floorDiv(dims[3], block)});
}

} // namespace

Sizes computeReshapeDims(NodeContext& node, const Sizes& input, Sizes target)
{
    std::vector<size_t> inferredAxes; // the axes inferred from the remaining element count
    Sizes specified;
    bool hasAmbiguousSize = false;
    for (size_t axis = 0; axis < target.size(); ++axis) {
        if (target[axis] == 0 && !node.getIntAttribute("allowzero", 0))
            target[axis] = input[node.axis(static_cast<std::int64_t>(axis), input.size())];
        const bool isNew = target[axis].findFirstUnknown() && !node.input(1).getIntegerElements();
        const bool isAmbiguous = canCopyInputDimension(node, target[axis], &input, axis);
        hasAmbiguousSize |= isAmbiguous;
        if (target[axis] == -1 || isNew || isAmbiguous)
            inferredAxes.push_back(axis);
        else
            specified.push_back(target[axis]);
    }
    const auto [total, known] = multiplyWithoutCommonFactors(input, specified);
    const bool restMayBeEmpty = known == 0 || (hasAmbiguousSize && !isAtMost(1, computeProduct(specified)));
    if (inferredAxes.size() > 1 || (inferredAxes.size() == 1 && restMayBeEmpty)) {
        for (const size_t axis : inferredAxes)
            target[axis] = node.unknown();
        return target;
    }
    if (!inferredAxes.empty())
        target[inferredAxes.front()] = floorDiv(total, known);
    const Expr count = inferredAxes.empty() ? known : known * target[inferredAxes.front()];
    if (count != total)
        node.require(Kind::ElementCount, {computeProduct(input), 0}, {computeProduct(target), 1});
    return target;
}

Sizes computeConcatDims(NodeContext& node, std::span<const int> joinedSlots)
{
    if (joinedSlots.empty())
        throw InsufficientShapeInfo();
    Sizes dims = node.dims(joinedSlots.front());
    const int concatAxis = node.axis(node.getIntAttribute("axis", 1), dims.size());
    std::vector<int> sourceSlots(dims.size(), joinedSlots.front());
    for (const int slot : joinedSlots.subspan(1)) {
        node.dims(slot, dims.size());
        for (int axis = 0; axis < std::ssize(dims); ++axis) {
            const Expr size = axis == concatAxis
                                  ? dims[axis] + node.dims(slot)[axis]
                                  : node.unify({dims[axis], sourceSlots[axis], axis}, node.side(slot, axis));
            if (std::exchange(dims[axis], size) != size)
                sourceSlots[axis] = slot;
        }
    }
    return dims;
}

std::vector<SliceRange> computeSliceRanges(NodeContext& node)
{
    const Sizes& dims = node.dims(0);
    const auto bounds = [&](size_t slot, std::string_view attribute) {
        if (node.attribute(attribute))
            return Elements(std::from_range, *node.list(slot, attribute));
        return node.input(slot).elements ? node.elements(slot) : Elements(node.sizes(slot).size());
    };
    const Elements starts = bounds(1, "starts");
    const Elements ends = bounds(2, "ends");
    const Dims leading = listIndices(std::ssize(starts));
    const Dims axes = node.numbers(3, "axes").value_or(leading);
    const Dims steps = node.numbers(4).value_or(Dims(starts.size(), 1));
    if (ends.size() != starts.size() || axes.size() != starts.size() || steps.size() != starts.size())
        throw InsufficientShapeInfo();

    auto ranges = mapToVector(dims, [](const Expr& size) { return SliceRange{0, size}; });
    for (const auto& [start, end, specified, step] : std::views::zip(starts, ends, axes, steps)) {
        const int axis = node.axis(specified, dims.size());
        const Expr last = step > 0 ? dims[axis] : dims[axis] - 1;
        auto first = clampSliceIndex(node, start, dims[axis], 0, last);
        const auto stop = clampSliceIndex(node, end, dims[axis], step > 0 ? 0 : -1, last);
        if (first && step < 0) // an empty axis has no index 0
            first = minimum(*first, last);
        if (first && stop)
            ranges[axis] = {*first, maximum(ceilDiv(*stop - *first, step), 0), step};
        else
            ranges[axis] = {node.unknown(), node.unknown(), step};
    }
    return ranges;
}

void addLayoutRules(RuleTable& table)
{
    table.addShapeRule({"Reshape"}, inferReshape);
    table.addShapeRule({"Flatten"}, inferFlatten);
    table.addShapeRule({"Squeeze"}, inferSqueeze);
    table.addShapeRule({"Concat"}, inferConcat);
    table.addShapeRule({"Split"}, inferSplit);
    table.addShapeRule({"Slice"}, inferSlice);
    table.addShapeRule({"Gather"}, checkGather);
    table.addShapeRule({"GatherElements"}, checkGatherElements);
    table.addShapeRule({"ScatterElements"}, checkScatterElements);
    table.addShapeRule({"ScatterND"}, checkScatterNd);
    table.addShapeRule({"GridSample"}, [](NodeContext& node) {
        if (!node.dims(0).empty() && !node.dims(1).empty())
            node.require(Kind::Equal, node.side(0, 0), node.side(1, 0));
    });
    table.addShapeRule({"Pad"}, inferPad);
    table.addShapeRule({"DepthToSpace"}, inferDepthToSpace);
    table.addShapeRule({"SpaceToDepth"}, inferSpaceToDepth);
}

} // namespace lapidary
