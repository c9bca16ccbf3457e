#include "model/backend/reshape/restored_lengths.h"

#include "model/backend/reshape/reshape_context.h"

namespace lapidary {
namespace {

/// The node becomes a Pad of its own copy.
void appendPadding(ReshapeContext& context, const NodeContext& node, const RestoredLength& restored)
{
    constexpr int minPadsInputOpset = 11;
    Sizes pads(restored.dims.size(), Expr(0));
    for (const auto& [size, padded] : std::views::zip(restored.dims, restored.paddedDims))
        pads.push_back(padded == size ? Expr(0) : padded - size);
    const auto pad = [pads, takesInput = node.opset >= minPadsInputOpset](OperandBuilder& builder,
                                                                          PatchedNode& patched) {
        const BuiltTensor unpadded{.name = builder.addUniqueNode(connectOperands(builder, patched))};
        patched = {.operands = {{0, unpadded}}};
        patched.proto.set_op_type("Pad");
        if (takesInput)
            patched.operands[1] = builder.makeSizeList(pads);
        else
            setSizesAttribute(patched.proto, "pads", builder.resolve(pads));
    };
    context.addStep(node,
                    Tr::tr("The output of %1 is padded with zeros to %2.")
                        .arg(node.index.describe(node.id), context.changes.formatSizes(restored.paddedDims)),
                    pad);
}

} // namespace

void followRestoredLength(ReshapeContext& context, NodeContext& node)
{
    if (!isAnyOp(node.proto, {"Reshape", "DepthToSpace", "ConvTranspose", "Resize", "Upsample"}))
        return;
    const Sizes dims = node.outputs[0].type.shape.value();
    RestoredLength restored{node.id, dims, dims};
    for (Expr& size : restored.paddedDims) {
        const std::optional<std::int64_t> oldLength = context.changes.findOriginalLength(size);
        if (oldLength > 1 && !std::ranges::contains(context.seenShapes | std::views::join, size))
            size = context.findSeenLength(*oldLength, size).value_or(size);
    }
    if (restored.paddedDims == dims)
        return;
    context.restoredLengths.push_back(restored);
    if (!context.paddedNodes.contains(node.id))
        return;
    appendPadding(context, node, restored);
    node.outputs[0].type.shape = restored.paddedDims;
}

std::optional<AmbiguousConstant> makePaddingQuestion(const Index& index, const RestoredLength& restored,
                                                     const DimensionChangeSet& changes,
                                                     std::span<const Constraint> constraints)
{
    const auto isStatic = [](const DimensionChange& change) { return change.requested.has_value(); };
    const std::int64_t sampleCount = std::ranges::all_of(changes.all(), isStatic) ? 1 : 64;
    for (std::int64_t sample = 1; sample <= sampleCount; ++sample) {
        // Symbolic sizes are sampled up to twice the original, in odd steps.
        DimensionChangeSet::SymbolValues sizes;
        for (const DimensionChange& change : changes.all()) {
            const std::int64_t old = change.old.value_or(1);
            sizes[change.name] = change.requested.value_or(old + sample * (old / sampleCount | 1));
        }
        const auto isViolated = [&](const Constraint& constraint) { return changes.isViolated(constraint, sizes); };
        const auto isShorter = [&](const auto& axis) {
            const auto& [size, padded] = axis;
            return size != padded && isViolated({Constraint::Kind::AtLeast, {size}, {padded}});
        };
        if (std::ranges::any_of(std::views::zip(restored.dims, restored.paddedDims), isShorter) &&
            std::ranges::none_of(constraints, isViolated))
            return AmbiguousConstant{
                restored.node, getPaddingDecisionName(*index.node(restored.node).proto),
                Tr::tr("Its output returns to an earlier length at the original size, but can now be shorter. If the "
                       "source code pads it with zeros in that case, the export does not show it."),
                changes.formatSizes(restored.dims), changes.formatSizes(restored.paddedDims)};
    }
    return std::nullopt;
}

} // namespace lapidary
