#include "model/passes/fusion/matching.h"

namespace lapidary {
namespace {

/// x × cos + rotate(x) × sin, where rotate() maps each pair (a, b) of the last axis to (-b, a).
struct RotaryMatch {
    ValueId input = noId;
    std::array<ValueId, 2> tables{noId, noId};
    std::int64_t size = 0; ///< Of the last axis.
    bool isInterleaved = false;
    NodeId anchor = noId;
    std::vector<NodeId> nodes;
};

/// Skips the nodes that only insert or merge axes.
ValueId skipReshapes(const MatchContext& context, ValueId id, std::vector<NodeId>& nodes)
{
    const NodeId reshape = findProducer(context, id, {"Reshape", "Unsqueeze"});
    if (reshape == noId)
        return id;
    nodes.push_back(reshape);
    return skipReshapes(context, context.input(reshape), nodes);
}

/// Whether `id` holds the first or the second element of each pair of the input.
bool isPairElement(const MatchContext& context, ValueId id, std::int64_t element, RotaryMatch& match)
{
    const NodeId node = findProducer(context, id, {"Slice", "Split"});
    Shape expected = context.shape(match.input).value();
    expected.back() = {match.size / 2};
    if (node == noId || context.input(node) != match.input || context.shape(id) != expected)
        return false;
    match.nodes.push_back(node);
    if (context.getStandardOpType(node) == "Split")
        return !match.isInterleaved && context.index.node(node).outputs.size() == 2 &&
               context.index.node(node).outputs[element] == id;
    const std::int64_t start = match.isInterleaved ? element : element * match.size / 2;
    const std::optional<Dims> starts = context.known(context.input(node, 1)).integers();
    return (starts == Dims{start} || starts == Dims{start - match.size}) &&
           (context.input(node, 4) == noId ? Dims{1} : context.known(context.input(node, 4)).integers()) ==
               Dims{match.isInterleaved ? 2 : 1};
}

bool matchRotation(const MatchContext& context, ValueId rotated, RotaryMatch& match)
{
    match.anchor = context.producer(skipReshapes(context, rotated, match.nodes), "Concat");
    if (match.anchor == noId || context.index.node(match.anchor).inputs.size() != 2 ||
        !context.haveSameShape(rotated, match.input))
        return false;
    const ValueId joined = context.output(match.anchor);
    match.isInterleaved = getRank(context, joined) == 5 && getDim(context, joined, -1).size == 2;
    const NodeId negation = context.producer(skipReshapes(context, context.input(match.anchor), match.nodes), "Neg");
    match.nodes.append_range(std::array{match.anchor, negation});
    return negation != noId &&
           getDim(context, context.input(match.anchor), -1).size == (match.isInterleaved ? 1 : match.size / 2) &&
           (match.isInterleaved || joined == rotated) && isPairElement(context, context.input(negation), 1, match) &&
           isPairElement(context, skipReshapes(context, context.input(match.anchor, 1), match.nodes), 0, match);
}

/// Whether both elements of each pair of a table are equal, because the operator takes only one.
bool hasEqualPairs(const MatchContext& context, ValueId id, const RotaryMatch& match)
{
    if (getDim(context, id, -1).size != match.size)
        return false;
    if (const std::optional<Tensor> table = findFloatConstant(context, id)) {
        for (std::int64_t first = 0; first < table->count(); first += match.size) {
            const std::vector<double> row = readReals(*table, first, match.size);
            for (std::int64_t pair = 0; pair < match.size / 2; ++pair) {
                if (match.isInterleaved ? row[2 * pair] != row[2 * pair + 1] : row[pair] != row[pair + match.size / 2])
                    return false;
            }
        }
        return true;
    }
    const NodeId node = findProducer(context, id,
                                     {"Concat", "Cos", "Sin", "Cast", "Identity", "Unsqueeze", "Squeeze", "Reshape",
                                      "Expand", "Slice", "Gather", "Mul"});
    const std::string_view op = node == noId ? "" : context.getStandardOpType(node);
    const ValueId source = context.input(node);
    if (op == "Concat")
        return !match.isInterleaved && context.index.node(node).inputs == std::vector{source, source} &&
               getDim(context, source, -1).size == match.size / 2;
    if (op == "Reshape" && match.isInterleaved && getDim(context, source, -1).size == 2)
        return getDim(context, context.input(findProducer(context, source, {"Expand", "Tile"})), -1).size == 1;
    if ((op == "Mul" && !findScalar(context, context.input(node, 1))) ||
        (op == "Gather" &&
         (getRank(context, source) < 2 || getIntAttribute(*context.index.node(node).proto, "axis", 0) != 0)))
        return false;
    return node != noId && hasEqualPairs(context, source, match);
}

/// Returns the table as batch × sequence × pairs. The layers of a model share these nodes.
std::string createCache(NodeId root, ValueId table, std::int64_t headAxis, const RotaryMatch& match,
                        const MatchContext& context, Rewriter& rewriter)
{
    const std::string stem = rewriter.getName(table) + "_cache";
    const std::int64_t missingAxisCount = 4 - getRank(context, table);
    std::string cache = rewriter.getName(table);
    if (missingAxisCount > 0)
        cache = rewriter.createSharedNode(root, "Unsqueeze", {cache, listIndices(missingAxisCount)}, stem);
    cache = rewriter.createSharedNode(root, "Squeeze", {cache, Dims{headAxis}}, stem);

    const Dims axes{0, 3 - headAxis, 3};
    const auto selectDims = [&](ValueId id) {
        return mapToVector(axes, [&](std::int64_t axis) {
            return axis - 4 < -getRank(context, id) ? Dim{1} : getDim(context, id, axis - 4);
        });
    };
    const Shape expected = selectDims(match.input);
    if (selectDims(table) != expected) {
        // The first layer's input gives the sizes to all layers.
        const ValueId source = *std::ranges::find_if(std::views::iota(0), [&](ValueId id) {
            return context.index.value(id).scope == context.index.value(match.input).scope &&
                   getRank(context, id) == 4 && selectDims(id) == expected;
        });
        const std::optional<Dims> dims = getStaticDims(expected);
        const Rewriter::Operand target =
            dims ? Rewriter::Operand(*dims)
                 : rewriter.createSharedNode(root, "Gather",
                                             {rewriter.createSharedNode(root, "Shape", {source}, stem), axes}, stem);
        cache = rewriter.createSharedNode(root, "Expand", {cache, target}, stem);
    }
    return rewriter.createSharedNode(root, "Slice",
                                     {cache, Dims{0}, Dims{match.isInterleaved ? match.size : match.size / 2}, Dims{2},
                                      Dims{match.isInterleaved ? 2 : 1}},
                                     stem);
}

std::optional<RotaryMatch> matchRotary(NodeId root, const MatchContext& context)
{
    for (const auto& [term, inputSlot, rotatedSlot] :
         std::views::cartesian_product(std::array{0, 1}, std::array{0, 1}, std::array{0, 1})) {
        const NodeId direct = context.producer(context.input(root, term), "Mul");
        const NodeId rotated = context.producer(context.input(root, 1 - term), "Mul");
        if (direct == noId || rotated == noId)
            break;
        RotaryMatch match{.input = context.input(direct, inputSlot),
                          .tables = {context.input(direct, 1 - inputSlot), context.input(rotated, 1 - rotatedSlot)},
                          .nodes = {direct, rotated}};
        match.size = getDim(context, match.input, -1).size.value_or(1);
        if (getRank(context, match.input) == 4 && match.size % 2 == 0 &&
            matchRotation(context, context.input(rotated, rotatedSlot), match))
            return match;
    }
    return std::nullopt;
}

MatchResult fuseRotaryEmbedding(NodeId root, const MatchContext& context, Rewriter& rewriter)
{
    const std::optional<RotaryMatch> match = matchRotary(root, context);
    if (!match || !context.haveSameShape(match->input, context.output(root)))
        return reportMatchFailure();
    const auto isSharedAlong = [&](std::int64_t axis) {
        return std::ranges::all_of(match->tables, [&](ValueId id) {
            return getRank(context, id) < 4 - axis || getDim(context, id, axis - 4).size == 1;
        });
    };
    if (!std::ranges::all_of(match->tables, [&](ValueId id) { return hasEqualPairs(context, id, *match); }))
        return reportMatchFailure(match->anchor, Tr::tr("its tables are not known to have one angle for each pair"));
    const std::int64_t headAxis = isSharedAlong(1) ? 1 : 2;
    const std::optional<std::int64_t> headCount = getDim(context, match->input, headAxis).size;
    if (!isSharedAlong(headAxis) || (headAxis == 2 && !headCount))
        return reportMatchFailure(match->anchor, Tr::tr("its tables differ between heads"));
    if (MatchResult checked = checkReplacement(context, root, match->nodes, match->anchor, 23); !checked)
        return checked;

    std::vector<Rewriter::Operand> inputs{match->input};
    for (const ValueId table : match->tables)
        inputs.emplace_back(createCache(root, table, headAxis, *match, context, rewriter));
    if (headAxis == 1) {
        setInt(rewriter.replaceNode(root, "RotaryEmbedding", inputs), "interleaved", match->isInterleaved ? 1 : 0);
        return {};
    }
    const std::string stem = rewriter.getName(context.output(root)) + "_merged";
    inputs.front() =
        rewriter.createNode(root, "Reshape", {match->input, Dims{0, 0, *headCount * match->size}}, stem).output(0);
    onnx::NodeProto& node = rewriter.createNode(root, "RotaryEmbedding", inputs, stem);
    setInt(node, "interleaved", match->isInterleaved ? 1 : 0);
    setInt(node, "num_heads", *headCount);
    rewriter.replaceNode(root, "Reshape", {node.output(0), Dims{0, 0, *headCount, match->size}});
    return {};
}

} // namespace

FusionPattern describeRotaryEmbeddingFusion()
{
    return {{"rotary-embedding", {"Add"}, fuseRotaryEmbedding},
            QT_TRANSLATE_NOOP("lapidary", "RotaryEmbedding, half-split or interleaved")};
}

} // namespace lapidary
