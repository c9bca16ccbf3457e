#include "model/passes/fusion/matching.h"

namespace lapidary {
namespace {

struct AttentionMatch {
    NodeId product = noId; ///< Of the query and the transposed key.
    double scale = 1;
    std::vector<ValueId> addedMasks;
    NodeId selection = noId; ///< A Where that replaces masked scores.
    bool zeroesNan = false;  ///< The probabilities of a fully masked row become 0.
    std::vector<NodeId> nodes;
};

/// Skips scalar factors, which it multiplies into the scale.
ValueId skipScaling(const MatchContext& context, ValueId id, AttentionMatch& match)
{
    const NodeId node = findProducer(context, id, {"Mul", "Div"});
    for (const size_t slot : {1, 0}) {
        const std::optional<double> factor = findScalar(context, context.input(node, slot));
        const bool isDivision = node != noId && context.getStandardOpType(node) == "Div";
        if (factor > 0 && (slot == 1 || !isDivision) && context.hasSingleUse(id) &&
            getRank(context, context.input(node, 1 - slot)) == getRank(context, id)) {
            match.scale *= isDivision ? 1 / *factor : *factor;
            match.nodes.push_back(node);
            return skipScaling(context, context.input(node, 1 - slot), match);
        }
    }
    return id;
}

ValueId skipFloatCopies(const MatchContext& context, ValueId id, AttentionMatch& match)
{
    for (; id != noId && isFloatCopy(context, context.index.value(id).producer); id = context.input(match.nodes.back()))
        match.nodes.push_back(context.index.value(id).producer);
    return id;
}

/// Follows the masks and the scale from `id` to the product.
std::optional<AttentionMatch> matchScores(const MatchContext& context, ValueId id, AttentionMatch match)
{
    id = skipFloatCopies(context, id, match);
    id = skipScaling(context, id, match);
    const NodeId node = findProducer(context, id, {"MatMul", "Add", "Where"});
    if (node == noId)
        return std::nullopt;
    match.nodes.push_back(node);
    const std::string_view op = context.getStandardOpType(node);
    if (op == "MatMul") {
        match.product = node;
        return match;
    }
    if (match.scale != 1 || match.addedMasks.size() > 1 || match.selection != noId)
        return std::nullopt;
    for (const size_t slot : {0, 1}) {
        AttentionMatch masked = match;
        // Adding such a number gives the same result as selecting it.
        constexpr double maxAbsorbingValue = -1e30;
        if (op == "Add")
            masked.addedMasks.push_back(context.input(node, 1 - slot));
        else if (findScalar(context, context.input(node, 2 - slot)).value_or(0) <= maxAbsorbingValue)
            masked.selection = node;
        else
            continue;
        if (auto found = matchScores(context, context.input(node, slot + (op == "Add" ? 0 : 1)), masked))
            return found;
    }
    return std::nullopt;
}

/// Returns the key with its last two axes in the order sequence, features.
Rewriter::Operand createKey(NodeId root, ValueId transposed, AttentionMatch& match, const MatchContext& context,
                            Rewriter& rewriter)
{
    Dims order = listIndices(getRank(context, transposed));
    std::swap(order.back(), order[order.size() - 2]);
    ValueId source = transposed;
    // One exporter merges the batch and the heads around the Transpose.
    const NodeId inner = context.producer(context.input(context.producer(source, "Reshape")), "Transpose");
    const ValueId unmerged = context.input(context.producer(context.input(inner), "Reshape"));
    if (unmerged != noId && context.getPermutation(inner) == Dims{0, 2, 1} &&
        getDim(context, context.output(inner), -2) == getDim(context, source, -2) &&
        getDim(context, context.output(inner), -1) == getDim(context, source, -1) &&
        context.shape(unmerged) == mapToVector(order, [&](std::int64_t axis) { return getDim(context, source, axis); }))
        return unmerged;
    if (const NodeId transpose = context.producer(source, "Transpose");
        transpose != noId && context.getPermutation(transpose)) {
        order = mapToVector(order, [&](std::int64_t axis) { return context.getPermutation(transpose)->at(axis); });
        source = skipScaling(context, context.input(transpose), match);
    }
    if (std::ranges::is_sorted(order))
        return source;
    onnx::NodeProto& node = rewriter.createNode(root, "Transpose", {source}, rewriter.getName(source) + "_key");
    setInts(node, "perm", order);
    return node.output(0);
}

/// For heads that are repeated for grouped queries, returns the batch × heads × 1 × sequence × features before that.
ValueId findUnrepeatedHeads(const MatchContext& context, const Rewriter::Operand& operand)
{
    const ValueId id = operand.index() == 0 ? std::get<ValueId>(operand) : noId;
    const NodeId expand = context.producer(context.input(context.producer(id, "Reshape")), "Expand");
    const ValueId source = context.input(expand);
    const auto isKept = [&](std::int64_t axis) { return getDim(context, source, axis) == getDim(context, id, axis); };
    // ONNX Runtime's float16 kernel is wrong for grouped heads.
    return getRank(context, source) == 5 && getRank(context, id) == 4 && getDim(context, source, 2).size == 1 &&
                   getDim(context, source, 1).size &&
                   getDim(context, source, 1) == getDim(context, context.output(expand), 1) && isKept(0) &&
                   isKept(-2) && isKept(-1) && getElementType(context, id) == onnx::TensorProto::FLOAT
               ? source
               : noId;
}

/// Returns one mask to add, with its last two axes at their full sizes, as the operator requires.
std::string createMask(NodeId root, const AttentionMatch& match, const std::vector<Rewriter::Operand>& inputs,
                       const MatchContext& context, Rewriter& rewriter)
{
    const std::string stem = rewriter.getName(context.output(root)) + "_mask";
    const ValueId scores = context.output(match.product);
    std::vector<ValueId> sources = match.addedMasks;
    std::vector<std::string> masks = mapToVector(sources, [&](ValueId id) { return rewriter.getName(id); });
    if (match.selection != noId) {
        const size_t fillSlot = findScalar(context, context.input(match.selection, 2)) ? 2 : 1;
        const ValueId fill = context.input(match.selection, fillSlot);
        std::vector<Rewriter::Operand> operands{context.input(match.selection), fill, fill};
        operands[3 - fillSlot] =
            rewriter.createConstant(context.index.node(root).scope, stem,
                                    makeTensorFromReals(getElementType(context, scores), {}, std::array{0.0}));
        masks.push_back(rewriter.createNode(root, "Where", operands, stem).output(0));
        sources.push_back(context.input(match.selection));
    }
    std::string mask = masks.front();
    for (const std::string& other : masks | std::views::drop(1))
        mask = rewriter.createSharedNode(root, "Add", {mask, other}, stem);
    const Shape full{getDim(context, scores, -2), getDim(context, scores, -1)};
    if (std::ranges::any_of(
            sources, [&](ValueId id) { return full == Shape{getDim(context, id, -2), getDim(context, id, -1)}; }))
        return mask;
    if (const std::optional<Dims> dims = getStaticDims(full))
        return rewriter.createSharedNode(root, "Expand", {mask, *dims}, stem);
    std::vector<Rewriter::Operand> lengths;
    for (const Rewriter::Operand& operand : {inputs[0], inputs[1]})
        lengths.emplace_back(rewriter.createSharedNode(
            root, "Gather", {rewriter.createSharedNode(root, "Shape", {operand}, stem), Dims{2}}, stem));
    onnx::NodeProto& sizes = rewriter.createNode(root, "Concat", lengths, stem);
    setInt(sizes, "axis", 0);
    return rewriter.createSharedNode(root, "Expand", {mask, sizes.output(0)}, stem);
}

void replaceAttention(NodeId root, AttentionMatch match, const MatchContext& context, Rewriter& rewriter)
{
    const std::string stem = rewriter.getName(context.output(root)) + "_heads";
    std::vector<Rewriter::Operand> inputs{skipScaling(context, context.input(match.product), match)};
    inputs.push_back(
        createKey(root, skipScaling(context, context.input(match.product, 1), match), match, context, rewriter));
    inputs.emplace_back(context.input(root, 1));
    const std::array unrepeated{findUnrepeatedHeads(context, inputs[1]), findUnrepeatedHeads(context, inputs[2])};
    for (size_t slot = 0;
         slot < 2 && unrepeated[0] != noId && getDim(context, unrepeated[0], 1) == getDim(context, unrepeated[1], 1);
         ++slot) {
        const ValueId heads = context.input(context.producer(unrepeated[slot], "Unsqueeze"));
        inputs[slot + 1] = heads != noId && getDim(context, heads, 1) == getDim(context, unrepeated[slot], 1) &&
                                   getDim(context, heads, 2) == getDim(context, unrepeated[slot], 3)
                               ? Rewriter::Operand(heads)
                               : rewriter.createSharedNode(root, "Squeeze", {unrepeated[slot], Dims{2}}, stem);
    }
    const bool hasMergedHeads = getRank(context, context.output(root)) == 3;
    for (Rewriter::Operand& input : hasMergedHeads ? std::span(inputs) : std::span<Rewriter::Operand>())
        input = rewriter.createSharedNode(root, "Unsqueeze", {input, Dims{0}}, stem);
    if (!match.addedMasks.empty() || match.selection != noId)
        inputs.emplace_back(createMask(root, match, inputs, context, rewriter));
    const bool zeroesNan = match.zeroesNan && inputs.size() > 3;
    if (!hasMergedHeads && !zeroesNan)
        return setFloat(rewriter.replaceNode(root, "Attention", inputs), "scale", match.scale);

    onnx::NodeProto& attention = rewriter.createNode(root, "Attention", inputs, stem);
    setFloat(attention, "scale", match.scale);
    const std::string result = attention.output(0);
    if (!zeroesNan) {
        rewriter.replaceNode(root, "Squeeze", {result, Dims{0}});
        return;
    }
    const std::string output =
        hasMergedHeads ? rewriter.createSharedNode(root, "Squeeze", {result, Dims{0}}, stem) : result;
    const Tensor zero = makeTensorFromReals(getElementType(context, context.output(root)), {}, std::array{0.0});
    rewriter.replaceNode(root, "Where",
                         {rewriter.createSharedNode(root, "IsNaN", {output}, stem),
                          rewriter.createConstant(context.index.node(root).scope, stem, zero), output});
}

MatchResult fuseAttention(NodeId root, const MatchContext& context, Rewriter& rewriter)
{
    AttentionMatch start;
    ValueId probabilities = skipFloatCopies(context, context.input(root), start);
    const NodeId guard = context.producer(probabilities, "Where");
    const NodeId nanTest = context.producer(context.input(guard), "IsNaN");
    start.zeroesNan = nanTest != noId && findScalar(context, context.input(guard, 1)) == 0 &&
                      context.input(nanTest) == context.input(guard, 2);
    if (start.zeroesNan) {
        start.nodes.append_range(std::array{guard, nanTest});
        probabilities = skipFloatCopies(context, context.input(nanTest), start);
    }
    const NodeId softmax = context.producer(probabilities, "Softmax");
    start.nodes.push_back(softmax);
    const std::optional<AttentionMatch> match =
        softmax == noId ? std::nullopt : matchScores(context, context.input(softmax), start);
    if (!match)
        return reportMatchFailure();
    const std::int64_t rank = getRank(context, probabilities);
    const std::int64_t axis =
        getIntAttribute(*context.index.node(softmax).proto, "axis", context.opset(root) < 13 ? 1 : -1);
    if (axis != -1 && axis != rank - 1)
        return reportMatchFailure(softmax, Tr::tr("it does not normalize the last axis"));
    const ElementType type = getElementType(context, context.output(root));
    const auto hasSameHeads = [&](ValueId id) {
        const auto broadcasts = [&](std::int64_t leading) {
            return getDim(context, id, leading).size == 1 && getDim(context, probabilities, leading).size != 1;
        };
        return getRank(context, id) == rank && !broadcasts(0) && (rank == 3 || !broadcasts(1));
    };
    if ((rank != 3 && rank != 4) ||
        !std::ranges::all_of(
            std::array{context.input(match->product), context.input(match->product, 1), context.input(root, 1)},
            hasSameHeads))
        return reportMatchFailure(softmax, Tr::tr("its operands do not have the same batch and heads"));
    const auto hasOtherType = [&](ValueId id) { return getElementType(context, id) != type; };
    if (type == onnx::TensorProto::DOUBLE || hasOtherType(context.output(match->product)) ||
        std::ranges::any_of(match->addedMasks, hasOtherType) ||
        (match->selection != noId && hasOtherType(context.output(match->selection))))
        return reportMatchFailure(softmax, Tr::tr("its operands have different types, or float64"));
    if (MatchResult checked = checkReplacement(context, root, match->nodes, softmax, 23); !checked)
        return checked;
    replaceAttention(root, *match, context, rewriter);
    return {};
}

} // namespace

FusionPattern describeAttentionFusion()
{
    return {{"attention", {"MatMul"}, fuseAttention},
            QT_TRANSLATE_NOOP("lapidary", "Attention, from MatMul, Softmax and MatMul")};
}

} // namespace lapidary
