// Convolution and pooling.

#include "model/backend/rules/rules.h"

namespace lapidary {
namespace {

using Kind = Constraint::Kind;

struct WindowAttributes {
    WindowAttributes(const NodeContext& node, size_t axes)
        : strides(node.getIntegers("strides", axes, 1)), dilations(node.getIntegers("dilations", axes, 1)),
          pads(node.getIntegers("pads", 2 * axes, 0)), autoPad(node.text("auto_pad", "NOTSET"))
    {
        if (std::ranges::any_of(strides, [](std::int64_t stride) { return stride < 1; }))
            throw InsufficientShapeInfo();
        if (autoPad == "VALID")
            std::ranges::fill(pads, 0);
    }

    bool hasSamePadding() const { return autoPad.starts_with("SAME"); }
    Expr getTotalPadding(size_t axis) const { return Expr(pads[axis]) + pads[axis + strides.size()]; }
    Expr getDilatedKernelSize(size_t axis, const Expr& kernel) const { return (kernel - 1) * dilations[axis] + 1; }

    Dims strides;
    Dims dilations;
    Dims pads;
    std::string_view autoPad;
};

Sizes computeWindowedDims(NodeContext& node, const Sizes& input, const Expr& channels, std::span<const Expr> kernel,
                          int weights)
{
    if (input.size() != kernel.size() + 2)
        throw InsufficientShapeInfo();
    const WindowAttributes windows(node, kernel.size());
    Sizes dims{input[0], channels};
    for (size_t axis = 0; axis < kernel.size(); ++axis) {
        const Expr& size = input[axis + 2];
        const Expr stride = windows.strides[axis];
        if (windows.hasSamePadding()) {
            dims.push_back(ceilDiv(size, stride));
            continue;
        }
        const Expr minInputSize = windows.getDilatedKernelSize(axis, kernel[axis]) - windows.getTotalPadding(axis);
        if (node.getIntAttribute("ceil_mode", 0)) {
            // Runtimes drop a last window that would start in the padding. Before opset 22 the specification keeps it,
            // so ONNX's checker would reject the true size.
            const Expr count = ceilDiv(size - minInputSize, stride) + 1;
            const Expr limit = ceilDiv(size + windows.pads[axis], stride);
            const bool isDisputed =
                isDefaultDomain(node.proto.domain()) && node.opset < 22 && isAtMost(limit + 1, count);
            dims.push_back(isDisputed ? node.unknown(InferredType::UnknownReason::NoRule) : minimum(count, limit));
        } else if (weights >= 0) {
            node.require(Kind::AtLeast, {size, 0, static_cast<int>(axis) + 2}, {minInputSize, weights});
            dims.push_back(floorDiv(size - minInputSize, stride) + 1);
        } else { // runtimes let a pooling window exceed the input by less than one stride
            node.require(Kind::AtLeast, {size, 0, static_cast<int>(axis) + 2}, {minInputSize - stride + 1});
            const bool isExact = size.number() || (node.expectsEmptyTensors && stride != 1);
            dims.push_back(floorDiv(isExact ? maximum(size - minInputSize, 0) : size - minInputSize, stride) + 1);
        }
    }
    return dims;
}

template <int Weights>
void inferConv(NodeContext& node)
{
    node.setDims(0, computeConvDims(node, node.dims(0), Weights));
    // Runtimes silently read out of bounds if the bias is too short.
    if (const int bias = Weights == 1 ? 2 : 8; node.hasInput(bias) && isAnyOp(node.proto, {"Conv", "QLinearConv"}))
        node.require(Kind::Equal, {node.dims(bias, 1)[0], bias, 0}, node.side(Weights, 0));
}

void inferPool(NodeContext& node)
{
    const Sizes dims = computePoolDims(node, node.dims(0));
    node.setDims(0, dims);
    node.setDims(1, dims);
}

void inferConvTranspose(NodeContext& node)
{
    const Sizes& input = node.dims(0);
    const Sizes& weights = node.dims(1, input.size());
    if (input.size() < 3 || node.attribute("output_shape"))
        return;
    node.require(Kind::Equal, node.side(0, 1), node.side(1, 0));
    const size_t axes = input.size() - 2;
    const WindowAttributes windows(node, axes);
    const Dims outputPadding = node.getIntegers("output_padding", axes, 0);
    Sizes dims{input[0], weights[1] * node.getIntAttribute("group", 1)};
    for (size_t axis = 0; axis < axes; ++axis) {
        const Expr stridedSize = input[axis + 2] * windows.strides[axis];
        const Expr unpaddedSize = stridedSize - windows.strides[axis] + outputPadding[axis] +
                                  windows.getDilatedKernelSize(axis, weights[axis + 2]);
        dims.push_back(windows.hasSamePadding() ? minimum(stridedSize, unpaddedSize)
                                                : unpaddedSize - windows.getTotalPadding(axis));
    }
    node.setDims(0, std::move(dims));
}

} // namespace

Sizes computeConvDims(NodeContext& node, const Sizes& input, int weights)
{
    const std::span<const Expr> kernel = node.dims(weights, input.size());
    if (input.size() < 3)
        throw InsufficientShapeInfo();
    node.require(Kind::Equal, {input[1], 0, 1}, {kernel[1] * node.getIntAttribute("group", 1), weights, 1});
    for (size_t axis = 2; axis < kernel.size() && node.attribute("kernel_shape"); ++axis)
        node.require(Kind::Equal, node.side(weights, static_cast<int>(axis)),
                     {node.getIntegers("kernel_shape", kernel.size() - 2, 0)[axis - 2]});
    return computeWindowedDims(node, input, kernel[0], kernel.subspan(2), weights);
}

Sizes computePoolDims(NodeContext& node, const Sizes& input)
{
    const onnx::AttributeProto* kernel = node.attribute("kernel_shape");
    if (!kernel || input.size() < 3)
        throw InsufficientShapeInfo();
    return computeWindowedDims(node, input, input[1], toSizes(kernel->ints()), -1);
}

void addWindowRules(RuleTable& table)
{
    table.addShapeRule({"Conv", "ConvInteger", "DeformConv"}, inferConv<1>);
    table.addShapeRule({"QLinearConv"}, inferConv<3>);
    table.addShapeRule({"MaxPool", "AveragePool", "LpPool"}, inferPool);
    table.addShapeRule({"ConvTranspose"}, inferConvTranspose);
}

} // namespace lapidary
