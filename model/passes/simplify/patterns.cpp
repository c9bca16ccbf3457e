#include "model/passes/simplify/simplification.h"

namespace lapidary {
namespace {

/// Whether the node preserves the row-major order of the elements.
bool isReshapeOnly(const MatchContext& context, NodeId id)
{
    if (id == noId || context.input(id) == noId)
        return false;
    const std::string_view op = context.getStandardOpType(id);
    if (op != "Transpose")
        return op == "Reshape" || op == "Flatten" || op == "Squeeze" || op == "Unsqueeze";
    std::optional<Dims> order = context.getPermutation(id);
    const std::optional<Shape>& shape = context.shape(context.input(id));
    if (!order || !shape)
        return false;
    std::erase_if(*order, [&](std::int64_t axis) { return (*shape)[axis].size == 1; });
    return std::ranges::is_sorted(*order);
}

/// Returns a Reshape operand that produces `outputShape` at every size: integers, 0 for a copied dimension, and at most
/// one -1. Combined with 0, -1 fails on an empty tensor, so it is then allowed only at `inferredAxis`, where the model
/// already had one.
std::optional<Dims> computeConstantReshapeTarget(const std::optional<Shape>& from, const Shape& outputShape,
                                                 std::ptrdiff_t inferredAxis = -1)
{
    Dims target;
    for (const auto& [axis, dim] : std::views::enumerate(outputShape)) {
        const bool isCopied = dim.isKnown() && from && axis < std::ssize(*from) && (*from)[axis] == dim;
        if (dim.size && *dim.size <= 0)
            return std::nullopt;
        target.push_back(dim.size.value_or(isCopied ? 0 : -1));
    }
    const auto inferredCount = std::ranges::count(target, -1);
    const bool isSafe =
        !std::ranges::contains(target, 0) || std::ranges::find(target, -1) - target.begin() == inferredAxis;
    return inferredCount == 0 || (inferredCount == 1 && isSafe) ? std::optional(target) : std::nullopt;
}

std::ptrdiff_t findInferredAxis(const MatchContext& context, NodeId id)
{
    const std::optional<Shape>& shapeOperand = context.known(context.input(id, 1)).elements;
    if (context.getStandardOpType(id) != "Reshape" || !shapeOperand || !std::ranges::contains(*shapeOperand, Dim{-1}))
        return -1;
    return std::ranges::find(*shapeOperand, Dim{-1}) - shapeOperand->begin();
}

/// Replaces a chain of reshapes, or a Reshape with a computed operand, with one constant Reshape.
MatchResult fuseReshapes(NodeId id, const MatchContext& context, Rewriter& rewriter)
{
    if (!isReshapeOnly(context, id) || !context.shape(context.output(id)))
        return reportMatchFailure();
    const bool isReshape = context.getStandardOpType(id) == "Reshape";
    const ValueId operand = context.input(id, 1);
    const bool isComputed = isReshape && operand != noId && !context.known(operand).integers();
    std::vector<Rewriter::Operand> inputs;
    for (ValueId source = context.input(id);;) {
        const auto target = computeConstantReshapeTarget(context.shape(source), *context.shape(context.output(id)),
                                                         findInferredAxis(context, id));
        if (source != context.input(id) && context.haveSameShape(source, context.output(id)))
            inputs = {source};
        else if (target && (isComputed || source != context.input(id)))
            inputs = {source, *target};
        const NodeId upstreamNode = context.index.value(source).producer;
        if (!isReshapeOnly(context, upstreamNode) || (!isReshape && !context.hasSingleUse(source)))
            break;
        source = context.input(upstreamNode);
    }
    if (inputs.empty())
        return reportMatchFailure();
    rewriter.replaceNode(id, inputs.size() == 1 ? "Identity" : "Reshape", inputs);
    return {};
}

/// Matches Reshape, Transpose, Unsqueeze, as for repeated attention heads: the Reshape can insert the axes.
MatchResult foldUnsqueezeIntoReshape(NodeId id, const MatchContext& context, Rewriter& rewriter)
{
    const NodeId transpose = context.producer(context.input(id), "Transpose");
    const NodeId reshape = context.producer(context.input(transpose), "Reshape");
    const std::optional<Shape>& result = context.shape(context.output(id));
    if (reshape == noId || !result || !context.hasSingleUse(context.input(id)) ||
        !context.hasSingleUse(context.input(transpose)) || !context.shape(context.input(id)) ||
        !context.getPermutation(transpose))
        return reportMatchFailure();
    // Pairs each result axis with the Transpose input axis that it equals or follows.
    const Dims order = *context.getPermutation(transpose);
    const Shape& transposed = *context.shape(context.input(id));
    std::vector<std::pair<std::int64_t, std::int64_t>> axisPairs;
    size_t next = 0;
    for (const auto& [axis, dim] : std::views::enumerate(*result)) {
        next += next < order.size() && next < transposed.size() && dim == transposed[next] ? 1 : 0;
        axisPairs.emplace_back(next == 0 ? -1 : order[next - 1], axis);
    }
    std::ranges::sort(axisPairs);
    Shape outputShape;
    Dims newOrder(axisPairs.size());
    for (const auto& [from, axis] : axisPairs) {
        newOrder[axis] = std::ssize(outputShape);
        outputShape.push_back((*result)[axis]);
    }
    const auto target = computeConstantReshapeTarget(context.shape(context.input(reshape)), outputShape,
                                                     findInferredAxis(context, reshape));
    if (!target || next != order.size())
        return reportMatchFailure();
    const std::string reshaped = rewriter
                                     .createNode(id, "Reshape", {context.input(reshape), *target},
                                                 rewriter.getName(context.output(id)) + "_axes")
                                     .output(0);
    setInts(rewriter.replaceNode(id, "Transpose", {reshaped}), "perm", newOrder);
    return {};
}

MatchResult foldExpandShape(NodeId id, const MatchContext& context, Rewriter& rewriter)
{
    const std::optional<Shape>& from = context.shape(context.input(id));
    const std::optional<Shape>& outputShape = context.shape(context.output(id));
    if (context.known(context.input(id, 1)).integers() || !from || !outputShape)
        return reportMatchFailure();
    Dims target;
    for (const auto& [axis, dim] : std::views::enumerate(*outputShape)) {
        const std::ptrdiff_t inputAxis = axis + std::ssize(*from) - std::ssize(*outputShape);
        if (!dim.size && (!dim.isKnown() || inputAxis < 0 || (*from)[inputAxis] != dim))
            return reportMatchFailure();
        target.push_back(dim.size.value_or(1));
    }
    rewriter.replaceNode(id, "Expand", {context.input(id), target});
    return {};
}

MatchResult fuseTransposes(NodeId id, const MatchContext& context, Rewriter& rewriter)
{
    const NodeId upstreamNode = context.producer(context.input(id), "Transpose");
    if (upstreamNode == noId)
        return reportMatchFailure();
    const std::optional<Dims> first = context.getPermutation(upstreamNode);
    std::optional<Dims> order = context.getPermutation(id);
    if (!first || !order || first->size() != order->size())
        return reportMatchFailure();
    for (std::int64_t& axis : *order)
        axis = (*first)[axis];
    setInts(rewriter.replaceNode(id, "Transpose", {context.input(upstreamNode)}), "perm", *order);
    return {};
}

/// Starts, ends, axes and steps.
std::optional<std::array<Dims, 4>> getSliceOperands(const MatchContext& context, NodeId id)
{
    std::array<Dims, 4> operands;
    for (size_t index = 0; index < operands.size(); ++index) {
        const ValueId input = context.input(id, index + 1);
        const auto numbers =
            index == 3 && input == noId ? Dims(operands[0].size(), 1) : context.known(input).integers();
        if (!numbers || !context.shape(context.input(id)))
            return std::nullopt;
        operands[index] = *numbers;
    }
    for (std::int64_t& axis : operands[2])
        axis += axis < 0 ? std::ssize(*context.shape(context.input(id))) : 0;
    return operands;
}

MatchResult fuseSlices(NodeId id, const MatchContext& context, Rewriter& rewriter)
{
    const NodeId upstreamNode = context.producer(context.input(id), "Slice");
    if (upstreamNode == noId)
        return reportMatchFailure();
    auto first = getSliceOperands(context, upstreamNode);
    const auto second = getSliceOperands(context, id);
    if (!first || !second || std::ranges::find_first_of((*first)[2], (*second)[2]) != (*first)[2].end())
        return reportMatchFailure();
    std::vector<Rewriter::Operand> inputs{context.input(upstreamNode)};
    for (const auto& [fused, appended] : std::views::zip(*first, *second)) {
        fused.append_range(appended);
        inputs.emplace_back(fused);
    }
    rewriter.replaceNode(id, "Slice", inputs);
    return {};
}

bool canRepresentLosslessly(const ElementInfo& wide, const ElementInfo& narrow)
{
    using enum ElementInfo::Kind;
    if (narrow.kind == Bool)
        return wide.isInteger() || (wide.kind == Float && wide.bits >= 16);
    return wide.bits > narrow.bits && narrow.bits >= 8 &&
           (narrow.kind == Float ? wide.kind == Float && narrow.bits >= 16 : narrow.isInteger() && wide.kind == Signed);
}

/// Bypasses a lossless Cast, and converts a CastLike to a Cast with an explicit type.
MatchResult simplifyCast(NodeId id, const MatchContext& context, Rewriter& rewriter)
{
    const std::string_view op = context.getStandardOpType(id);
    const auto getValueElementInfo = [&](ValueId value) -> const ElementInfo& {
        return getElementInfo(context.known(value).type.element);
    };
    const ElementInfo& to = getValueElementInfo(context.output(id));
    if (to.bits < 8 || (to.kind == ElementInfo::Kind::Float && to.bits == 8))
        return reportMatchFailure();
    const ValueId source = context.input(context.producer(context.input(id), "Cast"));
    const bool canBypass =
        source != noId && canRepresentLosslessly(getValueElementInfo(context.input(id)), getValueElementInfo(source));
    if (!canBypass && op == "Cast")
        return reportMatchFailure();
    setInt(rewriter.replaceNode(id, "Cast", {canBypass ? source : context.input(id)}), "to", to.type);
    return {};
}

MatchResult eliminateDoubleNegation(NodeId id, const MatchContext& context, Rewriter& rewriter)
{
    const NodeId upstreamNode = context.producer(context.input(id), context.getStandardOpType(id));
    if (upstreamNode == noId)
        return reportMatchFailure();
    rewriter.replaceNode(id, "Identity", {context.input(upstreamNode)});
    return {};
}

/// Rewrites y × (1 / x), as exporters emit for a reciprocal square root, to y / x.
MatchResult convertReciprocalMulToDiv(NodeId id, const MatchContext& context, Rewriter& rewriter)
{
    // In 16 bits, the result would match a layer-norm fusion with which ONNX Runtime fails to load the model.
    const ElementInfo& info = getElementInfo(context.known(context.output(id)).type.element);
    if (info.kind != ElementInfo::Kind::Float || info.bits <= 16)
        return reportMatchFailure();
    for (const size_t slot : {1, 0}) {
        const ValueId factor = context.input(id, slot);
        ValueId divisor = context.input(context.producer(factor, "Reciprocal"));
        const NodeId division = context.producer(factor, "Div");
        if (context.haveSameShape(factor, context.input(division, 1)) &&
            context.isFilledWith(context.input(division), 1))
            divisor = context.input(division, 1);
        if (divisor != noId && context.input(id, 1 - slot) != noId && context.hasSingleUse(factor)) {
            rewriter.replaceNode(id, "Div", {context.input(id, 1 - slot), divisor});
            return {};
        }
    }
    return reportMatchFailure();
}

MatchResult removeEmptyConcatInputs(NodeId id, const MatchContext& context, Rewriter& rewriter)
{
    const Node& node = context.index.node(id);
    const onnx::AttributeProto* axis = findAttribute(*node.proto, "axis");
    if (!axis)
        return reportMatchFailure();
    std::vector<Rewriter::Operand> inputs;
    for (const ValueId input : node.inputs) {
        const Shape shape = context.shape(input).value_or(Shape());
        const std::int64_t index = axis->i() + (axis->i() < 0 ? std::ssize(shape) : 0);
        if (input != noId && (index < 0 || index >= std::ssize(shape) || shape[index].size != 0))
            inputs.emplace_back(input);
    }
    if (inputs.empty() || inputs.size() == node.inputs.size())
        return reportMatchFailure();
    setInt(rewriter.replaceNode(id, "Concat", inputs), "axis", axis->i());
    return {};
}

} // namespace

std::span<const RewritePattern> getSimplificationPatterns()
{
    static const std::vector<RewritePattern> patterns{
        {"fuse-transposes", {"Transpose"}, fuseTransposes},
        {"fuse-reshapes", {"Reshape", "Flatten", "Squeeze", "Unsqueeze", "Transpose"}, fuseReshapes},
        {"hoist-unsqueeze", {"Unsqueeze"}, foldUnsqueezeIntoReshape},
        {"fold-expand-shape", {"Expand"}, foldExpandShape},
        {"fuse-slices", {"Slice"}, fuseSlices},
        {"fuse-casts", {"Cast", "CastLike"}, simplifyCast},
        {"cancel-negations", {"Not", "Neg"}, eliminateDoubleNegation},
        {"fuse-reciprocal", {"Mul"}, convertReciprocalMulToDiv},
        {"remove-empty-concat-inputs", {"Concat"}, removeEmptyConcatInputs},
    };
    return patterns;
}

} // namespace lapidary
