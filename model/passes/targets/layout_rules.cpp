#include "model/passes/targets/lowering.h"

namespace lapidary {
namespace {

/// More pieces than this make a graph that no compiler handles well.
constexpr size_t maxConcatInputCount = 64;

Lowering::Name addConcat(GraphEmitter& graph, const GraphEmitter::Names& pieces, std::int64_t axis)
{
    Lowering::require(pieces.size() <= maxConcatInputCount);
    return pieces.size() == 1 ? pieces.front() : graph.addNode("Concat", pieces, {{"axis", axis}});
}

/// Transposes a tensor of any rank with nodes of rank 4 at most, and returns it flattened in part.
Lowering::Name addLowRankTranspose(GraphEmitter& graph, Lowering::Name value, const Dims& dims, Dims permutation)
{
    const auto hasSizeOne = [&](std::int64_t axis) { return dims[axis] == 1; };
    Dims order = listIndices(std::ssize(dims));
    std::erase_if(order, hasSizeOne);
    std::erase_if(permutation, hasSizeOne);
    const auto countBetween = [&](Dims::iterator first, Dims::iterator end) {
        return std::accumulate(first, end, std::int64_t{1},
                               [&](std::int64_t count, std::int64_t axis) { return count * dims[axis]; });
    };
    while (order != permutation) { // each step moves the longest run of axes that belongs at the first wrong index
        const auto [first, expected] = std::ranges::mismatch(order, permutation);
        const auto middle = std::ranges::find(order, *expected);
        const auto end = std::mismatch(middle, order.end(), expected, permutation.end()).first;
        const Dims blocks{countBetween(order.begin(), first), countBetween(first, middle), countBetween(middle, end),
                          countBetween(end, order.end())};
        value = graph.addNode("Transpose", {graph.addReshape(value, blocks)}, {{"perm", Dims{0, 2, 1, 3}}});
        std::rotate(first, middle, end);
    }
    return value;
}

Lowering::Name lowerTranspose(Lowering& lowering)
{
    const std::optional<Dims> permutation = lowering.context.getPermutation(lowering.id);
    Lowering::require(permutation && permutation->size() > 4);
    return lowering.graph.addReshape(
        addLowRankTranspose(lowering.graph, lowering.getInput(), lowering.getInputDims(), *permutation),
        lowering.getOutputDims());
}

Lowering::Name lowerBlockRearrangement(Lowering& lowering)
{
    const std::int64_t block = lowering.getInt("blocksize", 1);
    const Dims input = lowering.getInputDims();
    const Dims output = lowering.getOutputDims();
    const auto [dims, permutation] =
        lowering.node.op_type() == "SpaceToDepth"
            ? std::pair(Dims{input[0], input[1], output[2], block, output[3], block}, Dims{0, 3, 5, 1, 2, 4})
        : lowering.getString("mode", "DCR") == "DCR"
            ? std::pair(Dims{input[0], block, block, output[1], input[2], input[3]}, Dims{0, 3, 4, 1, 5, 2})
            : std::pair(Dims{input[0], output[1], block, block, input[2], input[3]}, Dims{0, 1, 4, 2, 5, 3});
    return lowering.graph.addReshape(addLowRankTranspose(lowering.graph, lowering.getInput(), dims, permutation),
                                     output);
}

Lowering::Name lowerToReshape(Lowering& lowering)
{
    return lowering.graph.addReshape(lowering.getInput(), lowering.getOutputDims());
}

Lowering::Name lowerSplit(Lowering& lowering)
{
    const std::int64_t axis = lowering.getAxis(0);
    GraphEmitter::Names pieces;
    std::int64_t start = 0;
    for (const ValueId output : lowering.context.index.node(lowering.id).outputs) {
        const std::int64_t size = getDim(lowering.context, output, axis).size.value_or(0);
        Lowering::require(size > 0);
        pieces.push_back(lowering.graph.addSlice(lowering.getInput(), axis, start, start + size));
        start += size;
    }
    lowering.furtherResults.assign(pieces.begin() + 1, pieces.end());
    return pieces.front();
}

Lowering::Name addSlices(GraphEmitter& graph, const Lowering::Name& input, std::int64_t axis, const Dims& indices)
{
    GraphEmitter::Names pieces;
    for (const auto run :
         indices | std::views::chunk_by([](std::int64_t first, std::int64_t next) { return next == first + 1; })) {
        Lowering::require(pieces.size() < maxConcatInputCount);
        pieces.push_back(graph.addSlice(input, axis, run.front(), run.back() + 1));
    }
    return addConcat(graph, pieces, axis);
}

Lowering::Name lowerGather(Lowering& lowering)
{
    const std::int64_t axis = lowering.getAxis(0);
    const std::int64_t size = lowering.getInputSize(axis);
    const Dims indices = mapToVector(readIntegers(lowering.getConstantInput(1)),
                                     [&](std::int64_t index) { return (index + size) % size; });
    Lowering::require(!indices.empty());
    const Lowering::Name selected = addSlices(lowering.graph, lowering.getInput(), axis, indices);
    return lowering.getInputRank(1) == 1 ? selected : lowering.graph.addReshape(selected, lowering.getOutputDims());
}

Lowering::Name lowerGatherNd(Lowering& lowering)
{
    const Tensor coordinates = lowering.getConstantInput(1);
    Lowering::require(lowering.getInt("batch_dims", 0) == 0 && coordinates.count() > 0);
    Dims indexedDims = lowering.getInputDims();
    indexedDims.resize(coordinates.dims.back());
    Dims indices;
    for (const auto position : readIntegers(coordinates) | std::views::chunk(coordinates.dims.back())) {
        const auto normalize = [](std::int64_t index, std::int64_t size) { return (index + size) % size; };
        indices.push_back(
            ravelIndex({std::from_range, std::views::zip_transform(normalize, position, indexedDims)}, indexedDims));
    }
    GraphEmitter& graph = lowering.graph;
    const Lowering::Name rows = graph.addReshape(lowering.getInput(), {countElements(indexedDims).value(), -1});
    return graph.addReshape(addSelection(graph, rows, 0, indices), lowering.getOutputDims());
}

/// Selects rows by a computed index.
Lowering::Name lowerComputedGatherNd(Lowering& lowering)
{
    Lowering::require(lowering.getInt("batch_dims", 0) == 0);
    GraphEmitter& graph = lowering.graph;
    Dims indexedDims = lowering.getInputDims();
    indexedDims.resize(lowering.getInputDims(1).back());
    const Lowering::Name coordinates = graph.addReshape(lowering.getInput(1), {-1, std::ssize(indexedDims)});
    Lowering::Name row;
    for (const auto& [axis, size] : std::views::enumerate(indexedDims)) {
        const Lowering::Name signedIndex = graph.addSlice(coordinates, 1, axis, axis + 1);
        const Lowering::Name isNegative =
            graph.addCast(graph.addNode("Less", {signedIndex, graph.addIntegers({0})}), onnx::TensorProto::INT64);
        row = graph.addFormula(
            row.empty() ? "Add(Mul(wraps, size), index)" : "Add(Mul(Add(row, wraps), size), index)",
            {{"row", row}, {"wraps", isNegative}, {"size", graph.addIntegers({size})}, {"index", signedIndex}});
    }
    const Lowering::Name rows = graph.addReshape(lowering.getInput(), {countElements(indexedDims).value(), -1});
    return graph.addReshape(graph.addNode("Gather", {rows, row}, {{"axis", 0}}), lowering.getOutputDims());
}

Lowering::Name lowerSlice(Lowering& lowering)
{
    const Dims starts = readIntegers(lowering.getConstantInput(1));
    const Dims axes =
        lowering.hasInput(3) ? readIntegers(lowering.getConstantInput(3)) : listIndices(std::ssize(starts));
    const Dims steps = lowering.hasInput(4) ? readIntegers(lowering.getConstantInput(4)) : Dims(starts.size(), 1);
    const Dims output = lowering.getOutputDims();
    Lowering::Name value = lowering.getInput();
    for (const auto& [start, signedAxis, step] : std::views::zip(starts, axes, steps)) {
        const std::int64_t axis = signedAxis < 0 ? signedAxis + std::ssize(output) : signedAxis;
        const std::int64_t size = lowering.getInputSize(axis);
        const std::int64_t first = std::clamp<std::int64_t>(start < 0 ? start + size : start, 0, size - 1);
        const Dims indices =
            mapToVector(listIndices(output[axis]), [&](std::int64_t index) { return first + index * step; });
        value = lowering.graph.addNode("Gather", {value, lowering.graph.addIntegers(indices)}, {{"axis", axis}});
    }
    return value;
}

/// Also for Expand, whose repeated axes have size 1.
Lowering::Name lowerTile(Lowering& lowering)
{
    const Dims output = lowering.getOutputDims();
    Dims input = lowering.getInputDims();
    Lowering::Name value = lowering.getInput();
    if (input.size() < output.size()) {
        input.insert(input.begin(), output.size() - input.size(), 1);
        value = lowering.graph.addReshape(value, input);
    }
    const Dims repeats(std::from_range, std::views::zip_transform(std::divides(), output, input));
    if (lowering.node.op_type() == "Expand" && lowering.graph.supportsOperator("Tile"))
        return lowering.graph.addNode("Tile", {value, lowering.graph.addIntegers(repeats)});
    for (const auto& [axis, count] : std::views::enumerate(repeats))
        value = addConcat(lowering.graph, GraphEmitter::Names(std::min<size_t>(count, maxConcatInputCount + 1), value),
                          axis);
    return value;
}

Lowering::Name lowerPad(Lowering& lowering)
{
    GraphEmitter& graph = lowering.graph;
    const std::optional<Dims> pads = getPads(lowering.context, lowering.id);
    Lowering::require(pads.has_value());
    const std::string mode = lowering.getString("mode", "constant");
    const double fill = lowering.hasInput(2) ? readReals(lowering.getConstantInput(2)).at(0) : 0;
    Dims dims = lowering.getInputDims();
    Lowering::Name value = lowering.getInput();
    for (std::int64_t axis = 0; axis < std::ssize(dims); ++axis) {
        const auto [size, before, after] = std::tuple(dims[axis], (*pads)[axis], (*pads)[axis + dims.size()]);
        if (mode == "constant") {
            if (before < 0 || after < 0)
                value = graph.addSlice(value, axis, std::max(-before, 0L), size + std::min(after, 0L));
            GraphEmitter::Names pieces{value};
            for (const auto& [count, isBefore] : {std::pair(before, true), {after, false}}) {
                dims[axis] = count;
                if (count > 0)
                    pieces.insert(isBefore ? pieces.begin() : pieces.end(),
                                  graph.addNumbers(dims, std::vector(countElements(dims).value(), fill)));
            }
            value = addConcat(graph, pieces, axis);
        } else if (before != 0 || after != 0) {
            const auto findSource = [&](std::int64_t index) {
                const std::int64_t period = mode == "wrap" ? size : std::max(2 * size - 2, 1L);
                const std::int64_t phase = (index % period + period) % period;
                return mode == "edge" ? std::clamp(index, 0L, size - 1) : phase < size ? phase : period - phase;
            };
            value = addSelection(graph, value, axis, mapToVector(std::views::iota(-before, size + after), findSource));
        }
        dims[axis] = size + before + after;
    }
    return value;
}

Lowering::Name lowerTrilu(Lowering& lowering)
{
    const Dims dims{lowering.getInputSize(-2), lowering.getInputSize(-1)};
    const std::int64_t diagonal = lowering.hasInput(1) ? readIntegers(lowering.getConstantInput(1)).at(0) : 0;
    const bool isUpper = lowering.getInt("upper", 1) != 0;
    const Dims mask = mapToVector(listIndices(dims[0] * dims[1]), [&](std::int64_t index) -> std::int64_t {
        const std::int64_t offset = index % dims[1] - index / dims[1];
        return (isUpper ? offset >= diagonal : offset <= diagonal) ? 1 : 0;
    });
    GraphEmitter& graph = lowering.graph;
    Lowering::require(getElementType(lowering.context, lowering.context.input(lowering.id)) != onnx::TensorProto::BOOL);
    const Tensor booleans = makeTensorFromIntegers(onnx::TensorProto::BOOL, dims, mask);
    if (!graph.supportsOperator("Where"))
        return graph.addNode("Mul", {lowering.getInput(), graph.addNumbers(dims, readReals(booleans))});
    return graph.addNode("Where", {graph.addConstant(booleans), lowering.getInput(), graph.addNumber(0)});
}

} // namespace

Lowering::Name addSelection(GraphEmitter& graph, const Lowering::Name& input, std::int64_t axis, const Dims& indices)
{
    return graph.supportsOperator("Gather")
               ? graph.addNode("Gather", {input, graph.addIntegers(indices)}, {{"axis", axis}})
               : addSlices(graph, input, axis, indices);
}

std::span<const LoweringRule> getLayoutRules()
{
    static const std::vector<LoweringRule> rules{
        {{"Flatten", "Squeeze", "Unsqueeze"}, lowerToReshape},
        {{"Transpose"}, lowerTranspose},
        {{"DepthToSpace", "SpaceToDepth"}, lowerBlockRearrangement},
        {{"Split"}, lowerSplit},
        {{"Gather"}, lowerGather},
        {{"GatherND"}, lowerGatherNd},
        {{"GatherND"}, lowerComputedGatherNd},
        {{"Slice"}, lowerSlice},
        {{"Tile", "Expand"}, lowerTile},
        {{"Pad"}, lowerPad},
        {{"Trilu"}, lowerTrilu},
    };
    return rules;
}

} // namespace lapidary
