#include "model/backend/reshape/sites/site_rules.h"
#include "model/backend/rules/rules.h"
#include "model/ir/constant.h"
#include "model/ir/graph/builder.h"

namespace lapidary {
namespace {

bool isPool(const onnx::NodeProto& node)
{
    return isAnyOp(node, {"AveragePool", "MaxPool", "LpPool"});
}

/// The attributes of a convolution or a pool over the axes after the first two.
struct Window {
    Dims kernel; ///< With the dilation applied.
    Dims strides;
    Dims pads;
};

/// Returns nullopt for another operator, and for a window whose padding is automatic.
std::optional<Window> readWindow(const Index& index, NodeId id)
{
    const onnx::NodeProto& node = *index.node(id).proto;
    const onnx::AttributeProto* autoPad = findAttribute(node, "auto_pad");
    if (!(isPool(node) || isAnyOp(node, {"Conv", "ConvInteger", "QLinearConv"})) ||
        (autoPad && autoPad->s().starts_with("SAME")))
        return std::nullopt;
    const auto readList = [&](const char* name, const Dims& defaultValue) {
        const onnx::AttributeProto* attribute = findAttribute(node, name);
        return attribute && !attribute->ints().empty() ? Dims(std::from_range, attribute->ints()) : defaultValue;
    };
    const ValueId weight = index.node(id).getInput(isOp(node, "QLinearConv") ? 3 : 1);
    const ValueId stored = weight == noId ? noId : findSourceConstant(index, weight);
    const Dims weightDims = stored == noId ? Dims() : getStaticDims(getDeclaredShape(index, stored)).value_or(Dims());
    Window window{readList("kernel_shape", {std::from_range, weightDims | std::views::drop(2)})};
    const size_t rank = window.kernel.size();
    window.strides = readList("strides", Dims(rank, 1));
    window.pads = readList("pads", Dims(2 * rank, 0));
    for (const auto& [kernel, dilation] : std::views::zip(window.kernel, readList("dilations", {})))
        kernel = (kernel - 1) * dilation + 1;
    if (rank == 0 || window.strides.size() != rank || window.pads.size() != 2 * rank ||
        std::ranges::min(window.strides) < 1)
        return std::nullopt;
    return window;
}

bool isAllZero(const Dims& numbers)
{
    return std::ranges::all_of(numbers, [](std::int64_t number) { return number == 0; });
}

/// TensorFlow's SAME padding, as the beginnings and then the ends.
Sizes computeSamePads(const Sizes& input, const Window& window)
{
    const size_t rank = window.kernel.size();
    Sizes pads(2 * rank);
    for (size_t axis = 0; axis < rank; ++axis) {
        const Expr& size = input[axis + 2];
        const Expr total =
            maximum((ceilDiv(size, window.strides[axis]) - 1) * window.strides[axis] + window.kernel[axis] - size, 0);
        pads[axis] = floorDiv(total, 2);
        pads[axis + rank] = total - pads[axis];
    }
    return pads;
}

/// Audio codecs split kernel - stride between both ends in a fixed way, and extend the end to complete the last frame.
std::optional<Sizes> followLastFramePadding(ReshapeContext& context, const NodeContext& node, const Window& window,
                                            const Dims& pads)
{
    const DimensionChangeSet& changes = context.changes;
    const Expr& length = node.dims(0).back();
    const std::int64_t stride = window.strides.back();
    const Expr extension = ceilDiv(length, stride) * stride - length;
    const std::int64_t fixedEnd = pads.back() - changes.evaluateAtOriginalSizes(extension);
    if (window.kernel.size() != 1 || fixedEnd < 0 || pads.front() + fixedEnd != window.kernel.back() - stride ||
        !changes.changesValue(extension))
        return std::nullopt;
    const Sizes newPads{pads.front(), extension + fixedEnd};
    const bool isFollowed =
        context.shouldFollow(node, Evidence::Ambiguous,
                             Tr::tr("Its padding completes the last frame at the original size, but may be fixed."),
                             changes.formatSizes(toSizes(pads)), changes.formatSizes(newPads));
    return isFollowed ? std::optional(newPads) : std::nullopt;
}

/// Returns the new pads if `pads` should follow the SAME formula. Symmetric padding can equal it by coincidence, so
/// the model's other windows decide for that.
std::optional<Sizes> followSamePads(ReshapeContext& context, const NodeContext& node, const Window& window,
                                    const Dims& pads)
{
    const DimensionChangeSet& changes = context.changes;
    const Sizes& input = node.dims(0, window.kernel.size() + 2);
    const auto isChangedLength = [&](const Expr& size) { return changes.findOriginalLength(size).has_value(); };
    if (std::ranges::max(window.strides) == 1 || std::ranges::none_of(input | std::views::drop(2), isChangedLength))
        return std::nullopt;
    Findings& findings = context.findings;
    if (computeSamePads(changes.substituteOriginalSizes(input), window) != toSizes(pads)) {
        findings.hasOtherPadding |= !isAllZero(pads);
        return followLastFramePadding(context, node, window, pads);
    }
    const bool isAsymmetric = !std::ranges::equal(pads | std::views::take(window.kernel.size()),
                                                  pads | std::views::drop(window.kernel.size()));
    findings.hasSamePadding |= isAsymmetric;
    // No padding is also what VALID gives, except that an exporter would not write it as a Pad node.
    const bool isExplicit = !isAllZero(pads) || isOp(node.proto, "Pad");
    const Sizes newPads = computeSamePads(input, window);
    if (!findings.hasSamePadding && (findings.hasOtherPadding || !isExplicit))
        return std::nullopt;
    const bool isConclusive = isAsymmetric || (findings.hasSamePadding && !findings.hasOtherPadding && isExplicit);
    const bool hasEffect = std::ranges::any_of(newPads, [&](const Expr& pad) { return changes.changesValue(pad); });
    const bool isFollowed =
        hasEffect &&
        context.shouldFollow(
            node, isConclusive ? Evidence::Exact : Evidence::Ambiguous,
            Tr::tr("Its padding equals TensorFlow's SAME padding at the original size, but may be fixed."),
            changes.formatSizes(toSizes(pads)),
            toNumbers(mapToVector(newPads, [&](const Expr& pad) { return changes.substituteRequestedSizes(pad); }))
                ? changes.formatSizes(newPads)
                : "SAME");
    return isFollowed ? std::optional(newPads) : std::nullopt;
}

/// Returns the window that consumes the output of the Pad node `id`, and has no padding of its own.
std::optional<Window> findPaddedWindow(const Index& index, NodeId id)
{
    const ValueId output = id == noId || !isOp(*index.node(id).proto, "Pad") ? noId : index.node(id).firstOutput();
    if (output == noId || index.value(output).uses.size() != 1 || index.value(output).uses.front().slot != 0)
        return std::nullopt;
    const std::optional<Window> window = readWindow(index, index.value(output).uses.front().node);
    return window && isAllZero(window->pads) ? window : std::nullopt;
}

void followWindowPadding(ReshapeContext& context, NodeContext& node, const Window& window)
{
    const std::optional<Sizes> pads =
        findPaddedWindow(node.index, node.index.value(node.index.node(node.id).inputs[0]).producer)
            ? std::nullopt
            : followSamePads(context, node, window, window.pads);
    if (!pads)
        return;
    const auto setAutomatic = [](onnx::NodeProto& proto) {
        removeAttribute(proto, "pads");
        setString(proto, "auto_pad", "SAME_UPPER");
    };
    const bool isSame = *pads == computeSamePads(node.dims(0), window);
    context.overrideAttributes(node, setAutomatic);
    context.addStep(node,
                    Tr::tr("For %1, the SAME padding %2 follows the size.")
                        .arg(node.index.describe(node.id), context.changes.formatSizes(toSizes(window.pads))),
                    [=](OperandBuilder& builder, PatchedNode& patched) {
                        if (isSame && !toNumbers(builder.resolve(*pads)))
                            return setAutomatic(patched.proto);
                        removeAttribute(patched.proto, "auto_pad");
                        setSizesAttribute(patched.proto, "pads", builder.resolve(*pads));
                    });
}

/// The size of the windows into which a Reshape splits both axes of the padded image, as N×rows×size×columns×size×C.
std::optional<std::int64_t> findPartitionSize(ReshapeContext& context, const NodeContext& node)
{
    for (const Use& use : node.index.value(node.index.node(node.id).firstOutput()).uses) {
        const Node& consumer = node.index.node(use.node);
        const auto target =
            isOp(*consumer.proto, "Reshape") ? context.readConstant(node.index, consumer.getInput(1)) : std::nullopt;
        if (target && target->values->size() == 6 && (*target->values)[2] > 1 &&
            (*target->values)[2] == (*target->values)[4])
            return std::llround((*target->values)[2]);
    }
    return std::nullopt;
}

/// Padding only at the end of an axis, up to a round size, usually makes the size a multiple of something.
void followPaddingToMultiple(ReshapeContext& context, NodeContext& node, const Dims& pads)
{
    const Sizes& input = node.dims(0);
    Sizes newPads = toSizes(pads);
    const std::optional<std::int64_t> partitionSize = findPartitionSize(context, node);
    std::int64_t multiple = partitionSize.value_or(32);
    for (size_t axis = 0; axis < input.size(); ++axis) {
        const std::optional<std::int64_t> old = context.changes.findOriginalLength(input[axis]);
        const std::int64_t pad = pads[axis + input.size()];
        const bool restoresLength =
            pad > 0 && std::ranges::contains(context.seenShapes | std::views::join, input[axis] + pad);
        if (old)
            multiple = pads[axis] == 0 && !restoresLength ? std::gcd(multiple, *old + pad) : 1;
    }
    std::int64_t maxPad = 0;
    for (size_t axis = 0; axis < input.size(); ++axis) {
        if (context.changes.findOriginalLength(input[axis])) {
            maxPad = std::max(maxPad, pads[axis + input.size()]);
            newPads[axis + input.size()] = ceilDiv(input[axis], multiple) * multiple - input[axis];
        }
    }
    const bool fillsWindows = multiple == partitionSize;
    if (maxPad < multiple && (fillsWindows || (maxPad > 0 && multiple >= 8)) &&
        std::ranges::any_of(
            newPads, [&](const Expr& pad) { return context.changes.changesValue(pad); }) &&
        context.shouldFollow(node, fillsWindows ? Evidence::Likely : Evidence::Weak,
                             formatMessage(Tr::tr("It pads the original size to a multiple of %1."), multiple),
                             context.changes.formatSizes(toSizes(pads)), context.changes.formatSizes(newPads))) {
        for (const auto& [size, pad] : std::views::zip(input, newPads | std::views::drop(input.size())))
            context.unpaddedLengths.try_emplace((size + pad).text(), size);
        context.replaceList(node, 1, newPads, "pads");
    }
}

void followPadNode(ReshapeContext& context, NodeContext& node)
{
    const size_t rank = node.dims(0).size();
    const Dims pads = node.numbers(1, "pads").value();
    if (node.hasInput(3) || pads.size() != 2 * rank)
        return;
    const std::optional<Window> window = findPaddedWindow(node.index, node.id);
    if (!window || window->kernel.size() + 2 != rank || std::ranges::max(window->strides) == 1)
        return followPaddingToMultiple(context, node, pads);
    Dims spatial;
    for (size_t position = 0; position < pads.size(); ++position) {
        if (position % rank >= 2)
            spatial.push_back(pads[position]);
    }
    if (std::optional<Sizes> newPads = followSamePads(context, node, *window, spatial)) {
        newPads->insert(newPads->begin() + static_cast<int>(rank) - 2, {pads[rank], pads[rank + 1]});
        newPads->insert(newPads->begin(), {pads[0], pads[1]});
        context.replaceList(node, 1, *newPads, "pads");
    }
}

/// Replaces a pool that covers whole axes with a reduction, whose extent need not be static.
void replaceWithReduction(OperandBuilder& builder, PatchedNode& patched, const Dims& axes, bool isGlobal, int opset)
{
    const bool isMax = patched.proto.op_type() == "MaxPool";
    patched.proto.clear_attribute();
    patched.proto.set_op_type(isGlobal ? "Global" + patched.proto.op_type() : isMax ? "ReduceMax" : "ReduceMean");
    constexpr int firstOpsetWithAxesInput = 18;
    if (!isGlobal && opset >= firstOpsetWithAxesInput)
        patched.operands[1] = builder.makeSizeList(toSizes(axes));
    else if (!isGlobal)
        setInts(patched.proto, "axes", axes);
}

/// Adaptive pooling is exported as windows that divide the axis evenly. Returns whether `node` may be such a pool.
bool followAdaptivePool(ReshapeContext& context, NodeContext& node, const Window& window)
{
    const DimensionChangeSet& changes = context.changes;
    const Sizes input = node.dims(0, window.kernel.size() + 2);
    const auto isPoolUse = [&](const Use& use) { return isOp(*node.index.node(use.node).proto, node.proto.op_type()); };
    const bool isPyramid =
        std::ranges::count_if(node.index.value(node.index.node(node.id).inputs[0]).uses, isPoolUse) > 2;
    Sizes kernel = toSizes(window.kernel);
    Sizes oldInput = input;
    Dims reducedAxes;
    bool isReduction = !isOp(node.proto, "LpPool") && node.outputs.size() == 1;
    const bool isAverage = isOp(node.proto, "AveragePool");
    const bool isIdentity = isAverage && std::ranges::max(window.kernel) == 1;
    for (size_t axis = 0; axis < kernel.size(); ++axis) {
        const std::int64_t extent = window.kernel[axis];
        const std::int64_t old = changes.evaluateAtOriginalSizes(input[axis + 2]);
        const std::int64_t count =
            extent > 0 && old % extent == 0 && (old == extent || window.strides[axis] == extent) ? old / extent : 0;
        isReduction &= count == 1 || (extent == 1 && count > 0);
        if (count == 1)
            reducedAxes.push_back(static_cast<int>(axis) + 2);
        const bool isAdaptive = count == 1
                                    ? extent >= (isAverage ? 3 : 4)
                                    : count > 1 && count <= 7 &&
                                          (isPyramid || isIdentity || (isAverage && kernel.size() > 1 && extent >= 3));
        if (isAdaptive && changes.findOriginalLength(input[axis + 2])) {
            kernel[axis] = floorDiv(input[axis + 2], count);
            oldInput[axis + 2] = old;
        }
    }
    if (!isAllZero(window.pads) ||
        std::ranges::none_of(kernel, [&](const Expr& size) { return changes.changesValue(size); }))
        return false;
    const QString oldKernel = changes.formatSizes(toSizes(window.kernel));
    if (!context.shouldFollow(node, Evidence::Ambiguous,
                              Tr::tr("Its window divides the original size evenly, as in adaptive pooling."), oldKernel,
                              changes.formatSizes(kernel)))
        return true;
    Sizes strides = toSizes(window.strides);
    for (size_t axis = 0; axis < kernel.size(); ++axis) {
        if (kernel[axis].number())
            continue;
        strides[axis] = strides[axis] == window.kernel[axis] ? kernel[axis] : strides[axis];
        node.require(Constraint::Kind::Equal, node.side(0, static_cast<int>(axis) + 2),
                     {kernel[axis] * (oldInput[axis + 2].constant() / window.kernel[axis])});
    }
    context.addStep(node,
                    Tr::tr("For %1, the window was %2 and is now %3.")
                        .arg(node.index.describe(node.id), oldKernel, changes.formatSizes(kernel)),
                    [=, opset = node.opset](OperandBuilder& builder, PatchedNode& patched) {
                        if (isReduction && !toNumbers(builder.resolve(kernel)))
                            return replaceWithReduction(builder, patched, reducedAxes,
                                                        reducedAxes.size() == kernel.size(), opset);
                        setSizesAttribute(patched.proto, "kernel_shape", builder.resolve(kernel));
                        setSizesAttribute(patched.proto, "strides", builder.resolve(strides));
                    });
    context.overrideDims(node, 0, oldInput); // the number of windows stays
    return true;
}

/// An output size is the padding that gives it, which does not depend on the input size.
void followOutputShape(ReshapeContext& context, NodeContext& node)
{
    const Sizes& input = node.dims(0);
    const size_t rank = node.dims(1, input.size()).size() - 2;
    const Dims outputShape(std::from_range, node.attribute("output_shape")->ints());
    if (outputShape.size() < rank || std::ranges::none_of(input, [&](const Expr& size) {
            return context.changes.findOriginalLength(size).has_value();
        }))
        return;
    Dims pads(2 * rank);
    Dims outputPadding = node.getIntegers("output_padding", rank, 0);
    for (size_t axis = 0; axis < rank; ++axis) {
        const std::int64_t total = context.changes.evaluateAtOriginalSizes(
            (input[axis + 2] - 1) * node.getIntegers("strides", rank, 1)[axis] + outputPadding[axis] +
            (node.dims(1)[axis + 2] - 1) * node.getIntegers("dilations", rank, 1)[axis] + 1 -
            outputShape[outputShape.size() - rank + axis]);
        outputPadding[axis] -= std::min<std::int64_t>(total, 0);
        const std::int64_t padding = std::max<std::int64_t>(total, 0);
        pads[axis] = node.text("auto_pad", "") == "SAME_UPPER" ? padding / 2 : padding - padding / 2;
        pads[axis + rank] = padding - pads[axis];
    }
    const auto setPadding = [=](onnx::NodeProto& proto) {
        removeAttribute(proto, "output_shape");
        removeAttribute(proto, "auto_pad");
        setInts(proto, "pads", pads);
        setInts(proto, "output_padding", outputPadding);
    };
    if (!context.shouldFollow(node, Evidence::Likely))
        return;
    context.overrideAttributes(node, setPadding);
    context.addStep(
        node,
        Tr::tr("For %1, `output_shape` is replaced with the equivalent padding.").arg(node.index.describe(node.id)),
        [=](OperandBuilder&, PatchedNode& patched) { setPadding(patched.proto); });
}

/// A Resize either restores an earlier size, or scales its input, or has a fixed output size.
void followResize(ReshapeContext& context, NodeContext& node)
{
    const DimensionChangeSet& changes = context.changes;
    const Sizes& input = node.dims(0);
    const Sizes hardcoded = node.list(3).value();
    const Dims axes =
        node.attribute("axes") ? Dims(std::from_range, node.attribute("axes")->ints()) : listIndices(std::ssize(input));
    Sizes followed = hardcoded;
    Sizes kept = hardcoded;
    Evidence evidence = Evidence::Likely;
    bool isScaled = true;
    for (const auto& [size, keptSize, axis] : std::views::zip(followed, kept, axes)) {
        const Expr& inputSize = input[node.axis(axis, input.size())];
        if (!size.number() || !changes.dependsOnChange(inputSize))
            continue;
        const Expr old = changes.substituteOriginalSizes(inputSize);
        if (changes.dependsOnBatch(inputSize)) {
            size = keptSize = floorDiv(inputSize * size, old);
            continue;
        }
        // A Resize of an input to its own size is preprocessing that was exported with an input of that size.
        const bool isInput = changes.findChange(inputSize) != nullptr;
        const std::optional<Expr> seen = old == size ? inputSize : context.findSeenLength(size.constant(), inputSize);
        if (!seen || isInput)
            evidence = Evidence::Weak;
        isScaled &= seen || !isInput || divideExactly(size, old) || divideExactly(old, size);
        size = seen.value_or(floorDiv(inputSize * size, old));
    }
    const bool hasEffect = std::ranges::any_of(
        followed, [&](const Expr& size) { return !changes.dependsOnBatch(size) && changes.changesValue(size); });
    const bool isFollowed =
        followed == kept ||
        (isScaled &&
         (!hasEffect ||
          context.shouldFollow(node, evidence, Tr::tr("Its output size may be fixed, or proportional to its input."),
                               changes.formatSizes(hardcoded), changes.formatSizes(followed))));
    if (const Sizes& chosen = isFollowed ? followed : kept; chosen != hardcoded)
        context.replaceList(node, 3, chosen);
}

} // namespace

void followWindows(ReshapeContext& context, NodeContext& node)
{
    if (isOp(node.proto, "Pad")) {
        followPadNode(context, node);
    } else if (isOp(node.proto, "Resize") && node.hasInput(3)) {
        followResize(context, node);
    } else if (isOp(node.proto, "ConvTranspose") && node.attribute("output_shape")) {
        followOutputShape(context, node);
    } else if (const std::optional<Window> window = node.hasInput(0) ? readWindow(node.index, node.id) : std::nullopt) {
        if (!isPool(node.proto) || !followAdaptivePool(context, node, *window))
            followWindowPadding(context, node, *window);
    }
}

} // namespace lapidary
