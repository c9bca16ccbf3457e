// Adapters for the last window of a pooling operator with `ceil_mode`.

#include "model/passes/opset/node_rewrite.h"

namespace lapidary {
namespace {

struct PoolingAxis {
    std::int64_t kernel;
    std::int64_t stride;
    std::int64_t endPadding;
    /// How far the last window extends past the padded input; nullopt for a dynamic size.
    std::optional<std::int64_t> overhang;
    bool startsInPadding;
};

/// Empty unless the node rounds its output size up.
std::vector<PoolingAxis> listCeilModeAxes(const NodeRewrite& rewrite)
{
    const onnx::AttributeProto* kernel = rewrite.attribute("kernel_shape");
    std::vector<PoolingAxis> axes;
    if (rewrite.getIntAttribute("ceil_mode", 0) == 0 || !kernel ||
        rewrite.getStringAttribute("auto_pad", "NOTSET").starts_with("SAME"))
        return axes;
    const Shape shape = rewrite.getInputType(0).shape.value_or(Shape());
    for (int axis = 0; axis < kernel->ints_size(); ++axis) {
        const std::int64_t extent = (kernel->ints(axis) - 1) * rewrite.getListItem("dilations", axis, 1) + 1;
        const std::int64_t stride = std::max<std::int64_t>(rewrite.getListItem("strides", axis, 1), 1);
        const std::int64_t endPadding = rewrite.getListItem("pads", axis + kernel->ints_size(), 0);
        const std::optional<std::int64_t> size = axis + 2 < std::ssize(shape) ? shape[axis + 2].size : std::nullopt;
        const std::int64_t end = size.value_or(0) + rewrite.getListItem("pads", axis, 0);
        const std::int64_t lastStart = (end + endPadding - extent + stride - 1) / stride * stride;
        axes.emplace_back(extent, stride, endPadding,
                          size || stride == 1 ? std::optional(lastStart + extent - end - endPadding) : std::nullopt,
                          size && lastStart >= end);
    }
    return axes;
}

/// Whether a window that extends past the padding is averaged. From opset 19, runtimes exclude that part from the
/// divisor.
bool hasPartialWindow(const NodeRewrite& rewrite, std::span<const PoolingAxis> axes)
{
    return rewrite.getIntAttribute("count_include_pad", 0) != 0 &&
           std::ranges::any_of(axes,
                               [](const PoolingAxis& axis) { return axis.overhang != 0 && !axis.startsInPadding; });
}

/// Multiplies the last average of each axis by the fraction of its window inside the padding, raised to `exponent`.
void rescaleLastWindows(const NodeRewrite& rewrite, std::span<const PoolingAxis> axes, int exponent)
{
    const ValueType output = rewrite.known(rewrite.node().output(0)).type;
    for (const auto& [position, axis] : std::views::enumerate(axes)) {
        if (axis.overhang == 0 || axis.startsInPadding)
            continue;
        const std::int64_t count = axis.overhang && output.shape ? output.shape->at(position + 2).size.value_or(0) : 0;
        if (count == 0)
            rewrite.reject(Tr::tr("opset %1 would divide its last window by another count").arg(rewrite.target));
        std::vector<double> factors(count, 1);
        factors.back() = std::pow(1 - static_cast<double>(*axis.overhang) / static_cast<double>(axis.kernel), exponent);
        Dims dims(axes.size() - position, 1);
        dims.front() = count;
        const Tensor tensor = makeTensorFromReals(output.element, dims, factors);
        rewrite.insertNodeAfter("Mul", {rewrite.builder.addConstant(rewrite.makeNameHint("factors"), tensor)});
    }
}

} // namespace

/// Before opset 22, `ceil_mode` produces a last window even if it starts in the padding.
void downgradePoolCeilMode(const NodeRewrite& rewrite)
{
    const std::vector<PoolingAxis> axes = listCeilModeAxes(rewrite);
    if (std::ranges::none_of(axes, &PoolingAxis::startsInPadding))
        return;
    if (std::ranges::any_of(axes, [](const PoolingAxis& axis) { return axis.startsInPadding == (axis.overhang == 0); }))
        rewrite.reject(Tr::tr("opset %1 would produce one more window").arg(rewrite.target));
    rewrite.takeAttribute("ceil_mode");
}

/// For a dynamic size, replaces `ceil_mode` with padding, which counts towards the divisor in every opset.
void upgradeAveragePoolDivisor(const NodeRewrite& rewrite)
{
    const std::vector<PoolingAxis> axes = listCeilModeAxes(rewrite);
    if (!hasPartialWindow(rewrite, axes))
        return;
    if (std::ranges::all_of(axes, [](const PoolingAxis& axis) { return axis.overhang.has_value(); }))
        return rescaleLastWindows(rewrite, axes, 1);
    Dims pads(2 * axes.size());
    for (const auto& [position, axis] : std::views::enumerate(axes)) {
        pads[position] = rewrite.getListItem("pads", position, 0);
        pads[position + axes.size()] =
            axis.endPadding + (axis.startsInPadding ? 0 : axis.overhang.value_or(axis.stride - 1));
        if (pads[position + axes.size()] >= axis.kernel)
            rewrite.reject(Tr::tr("opset %1 would divide its last window by another count").arg(rewrite.target));
    }
    rewrite.takeAttribute("ceil_mode");
    rewrite.takeAttribute("auto_pad");
    setInts(rewrite.node(), "pads", pads);
}

/// Without padding, the divisor counts only the input.
void downgradeAveragePoolDivisor(const NodeRewrite& rewrite)
{
    const std::vector<PoolingAxis> axes = listCeilModeAxes(rewrite);
    if (!hasPartialWindow(rewrite, axes))
        return;
    const onnx::AttributeProto* pads = rewrite.attribute("pads");
    if (!pads || std::ranges::all_of(pads->ints(), std::logical_not())) {
        rewrite.takeAttribute("count_include_pad");
        return;
    }
    rescaleLastWindows(rewrite, axes, -1);
}

} // namespace lapidary
