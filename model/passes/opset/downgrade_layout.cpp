#include "model/passes/opset/node_rewrite.h"

namespace lapidary {
namespace {

bool hasNonEmptyInput(const NodeRewrite& rewrite, int slot)
{
    return rewrite.hasInput(slot) && rewrite.getInputType(slot).shape != makeStaticShape(Dims{0});
}

/// Expands the operand in `slot`, which consists of groups with one element per entry of `axes`, to all axes. The other
/// axes use the values in `defaults`.
void expandOperandToAllAxes(const NodeRewrite& rewrite, int slot, const Dims& axes, std::vector<double> defaults)
{
    const std::int64_t rank = rewrite.getInputRank(0);
    const std::vector<double> operandValues = rewrite.readRealInput(slot);
    if (operandValues.size() * rank != axes.size() * defaults.size())
        rewrite.reject(Tr::tr("`%1` does not match its axes").arg(rewrite.node().input(slot)));
    for (size_t index = 0; index < operandValues.size(); ++index)
        defaults[index / axes.size() * rank + normalizeAxisOrReject(rewrite, axes[index % axes.size()], rank)] =
            operandValues[index];
    rewrite.setConstantInput(slot, "all_axes",
                             makeTensorFromReals(rewrite.getInputType(slot).element, {std::ssize(defaults)}, defaults));
}

std::optional<std::int64_t> getInputAxisSize(const NodeRewrite& rewrite)
{
    if (!rewrite.getInputType(0).shape)
        return std::nullopt;
    const std::int64_t axis =
        normalizeAxisOrReject(rewrite, rewrite.getIntAttribute("axis", 0), rewrite.getInputRank(0));
    return (*rewrite.getInputType(0).shape)[axis].size;
}

/// Accepts only integer scales, because other scales would round the sizes differently.
std::vector<double> computeResizeScales(const NodeRewrite& rewrite)
{
    const std::optional<Shape> from = rewrite.getInputType(0).shape;
    const std::optional<Shape> to = rewrite.known(rewrite.node().output(0)).type.shape;
    std::vector<double> scales;
    for (const auto& [inputDim, outputDim] : std::views::zip(from.value_or(Shape()), to.value_or(Shape()))) {
        if (inputDim.isKnown() && inputDim == outputDim)
            scales.push_back(1);
        else if (inputDim.size > 0 && outputDim.size && *outputDim.size % *inputDim.size == 0)
            scales.push_back(static_cast<double>(*outputDim.size) / static_cast<double>(*inputDim.size));
    }
    if (std::ssize(scales) != rewrite.getInputRank(0))
        rewrite.reject(Tr::tr("opset %1 resizes only by scales, and its sizes are not known integer multiples")
                           .arg(rewrite.target));
    return scales;
}

bool isUpsamplingOnly(const NodeRewrite& rewrite, int slot)
{
    return std::ranges::all_of(rewrite.readRealInput(slot), [](double scale) { return scale >= 1; });
}

} // namespace

std::function<void(const NodeRewrite&)> makeIntegerAttributeAdapter(const std::vector<std::string>& names)
{
    return [=](const NodeRewrite& rewrite) {
        for (int slot = 1; slot <= std::ssize(names); ++slot) {
            if (hasNonEmptyInput(rewrite, slot))
                setInts(rewrite.node(), names[slot - 1], rewrite.readIntegerInput(slot));
        }
        rewrite.truncateInputs(1);
    };
}

std::int64_t normalizeAxisOrReject(const NodeRewrite& rewrite, std::int64_t axis, std::int64_t rank)
{
    if (axis < -rank || axis >= rank)
        rewrite.reject(Tr::tr("its input has no axis %1").arg(axis));
    return axis < 0 ? axis + rank : axis;
}

void normalizeNegativeAxes(const NodeRewrite& rewrite)
{
    onnx::NodeProto& node = rewrite.node();
    const auto makeNonNegative = [&](Dims axes) {
        const std::int64_t added = isAnyOp(node, {"OneHot", "Unsqueeze"}) ? std::ssize(axes) : 0;
        for (std::int64_t& axis : axes)
            axis = axis < 0 ? normalizeAxisOrReject(rewrite, axis, rewrite.getInputRank(0) + added) : axis;
        return axes;
    };
    if (const onnx::AttributeProto* axis = rewrite.attribute("axis");
        axis && !(isOp(node, "OneHot") && axis->i() == -1))
        setInt(node, "axis", makeNonNegative({axis->i()}).front());
    if (const onnx::AttributeProto* axes = rewrite.attribute("axes"))
        setInts(node, "axes", makeNonNegative({axes->ints().begin(), axes->ints().end()}));
    if (node.op_type() != "Slice" || !rewrite.hasInput(3))
        return;
    // The axes must keep the element type of the starts and ends.
    if (const Dims axes = makeNonNegative(rewrite.readIntegerInput(3)); axes != rewrite.readIntegerInput(3))
        rewrite.setConstantInput(3, "axes",
                                 makeTensorFromIntegers(rewrite.getInputType(3).element, {std::ssize(axes)}, axes));
}

void normalizeNegativeScanAxes(const NodeRewrite& rewrite)
{
    const onnx::NodeProto& node = rewrite.node();
    for (const auto& [name, values] :
         {std::pair("scan_input_axes", &node.input()), {"scan_output_axes", &node.output()}}) {
        if (!rewrite.attribute(name) || rewrite.attribute(name)->ints_size() > values->size())
            continue;
        Dims axes(std::from_range, rewrite.attribute(name)->ints());
        for (const auto& [axis, scanned] :
             std::views::zip(axes, *values | std::views::drop(values->size() - axes.size()))) {
            const std::optional<Shape> shape = rewrite.known(scanned).type.shape;
            if (axis < 0 && !shape)
                rewrite.reject(Tr::tr("the rank of `%1` is unknown").arg(scanned));
            axis = axis < 0 ? normalizeAxisOrReject(rewrite, axis, std::ssize(*shape)) : axis;
        }
        setInts(rewrite.node(), name, axes);
    }
}

/// Adds the size of the indexed axis to each negative index. The computed indices of a Gather are assumed to be
/// non-negative, as exporters' are, because the check would add five nodes to each embedding.
void normalizeNegativeIndices(const NodeRewrite& rewrite)
{
    const bool isOneHot = isOp(rewrite.node(), "OneHot");
    const int slot = isOneHot ? 0 : 1;
    const ValueType type = rewrite.getInputType(slot);
    const std::string name = rewrite.node().input(slot);
    const std::optional<Tensor> constant = rewrite.findConstantInput(slot);
    std::vector<double> indices = constant ? readReals(*constant) : std::vector<double>();
    if (std::ranges::none_of(indices, [](double index) { return index < 0; }) &&
        (constant || isOp(rewrite.node(), "Gather")))
        return;
    const std::optional<Tensor> depth = isOneHot ? rewrite.findConstantInput(1) : std::nullopt;
    const std::optional<std::int64_t> size = !isOneHot ? getInputAxisSize(rewrite)
                                             : depth   ? std::optional<std::int64_t>(readReals(*depth).at(0))
                                                       : std::nullopt;
    if (constant && size) {
        for (double& index : indices)
            index += index < 0 ? static_cast<double>(*size) : 0;
        return rewrite.setConstantInput(slot, "indices", makeTensorFromReals(constant->type, constant->dims, indices));
    }
    if (constexpr int firstWithIntegerLess = 9; rewrite.target < firstWithIntegerLess)
        rewrite.reject(Tr::tr("opset %1 does not support negative indices on a dynamic dimension").arg(rewrite.target));
    const auto addScalar = [&](std::int64_t value) {
        return rewrite.builder.addConstant(rewrite.makeNameHint("index"),
                                           makeTensorFromIntegers(onnx::TensorProto::INT64, {}, std::array{value}));
    };
    const auto castToIndex = [&](const std::string& input) {
        return rewrite.addValue("Cast", {input}, "indices", {{"to", onnx::TensorProto::INT64}});
    };
    const std::string length = size ? addScalar(*size)
                               : isOneHot
                                   ? castToIndex(rewrite.node().input(1))
                                   : rewrite.addValue("Gather",
                                                      {rewrite.addValue("Shape", {rewrite.node().input(0)}, "shape"),
                                                       addScalar(rewrite.getIntAttribute("axis", 0))},
                                                      "size");
    const std::string integers = type.element == onnx::TensorProto::INT64 ? name : castToIndex(name);
    const std::string isNegative = castToIndex(rewrite.addValue("Less", {integers, addScalar(0)}, "negative"));
    rewrite.setInput(
        slot, rewrite.addValue("Add", {integers, rewrite.addValue("Mul", {isNegative, length}, "offset")}, "indices"));
}

void downgradePadAxes(const NodeRewrite& rewrite)
{
    if (rewrite.hasInput(3))
        expandOperandToAllAxes(rewrite, 1, rewrite.readIntegerInput(3),
                               std::vector<double>(2 * rewrite.getInputRank(0)));
    rewrite.truncateInputs(3);
}

/// The result has zeros where `shape` has, because a size of 0 copies the input dimension at the same index.
std::string prepareForZeroSizes(const NodeRewrite& rewrite, const std::string& input, const std::string& shape,
                                size_t rank)
{
    const auto cast = [&](const std::string& source, ElementType type) {
        return rewrite.addValue("Cast", {source}, "zeros", {{"to", type}});
    };
    Dims row(rank, 1);
    row.back() = -1;
    const std::string flat = rewrite.addValue("Reshape", {input, rewrite.addIntegers(row)}, "zeros");
    return rewrite.addValue("Tile", {flat, cast(cast(shape, onnx::TensorProto::BOOL), onnx::TensorProto::INT64)},
                            "zeros");
}

void downgradeReshapeAllowZero(const NodeRewrite& rewrite)
{
    if (rewrite.getIntAttribute("allowzero", 0) == 0 || !rewrite.hasInput(1))
        return;
    const KnownValue operand = rewrite.known(rewrite.node().input(1));
    const std::optional<Dims> length = getStaticDims(operand.type.shape);
    if (!length || length->size() != 1)
        return;
    rewrite.takeAttribute("allowzero");

    const Shape target = operand.elements.value_or(Shape(length->front()));
    const Shape from = rewrite.getInputType(0).shape.value_or(Shape());
    const auto isUnaffectedByAllowZero = [&](size_t axis) {
        return target[axis].size > 0 || (target[axis].isKnown() && axis < from.size() && from[axis] == target[axis]);
    };
    // With `allowzero`, a shape cannot contain both -1 and 0.
    if (std::ranges::contains(target, Dim{-1}) ||
        std::ranges::all_of(std::views::iota(0UZ, target.size()), isUnaffectedByAllowZero))
        return;
    rewrite.setInput(0, prepareForZeroSizes(rewrite, rewrite.node().input(0), rewrite.node().input(1), target.size()));
}

void downgradeResizeAxes(const NodeRewrite& rewrite)
{
    const std::optional<onnx::AttributeProto> axesAttribute = rewrite.takeAttribute("axes");
    if (!axesAttribute)
        return;
    const Dims axes(axesAttribute->ints().begin(), axesAttribute->ints().end());
    const std::int64_t rank = rewrite.getInputRank(0);
    if (hasNonEmptyInput(rewrite, 1)) {
        std::vector<double> fullRegion(rank, 0);
        fullRegion.resize(2 * rank, 1);
        expandOperandToAllAxes(rewrite, 1, axes, fullRegion);
    }
    if (hasNonEmptyInput(rewrite, 2))
        expandOperandToAllAxes(rewrite, 2, axes, std::vector<double>(rank, 1));
    if (!hasNonEmptyInput(rewrite, 3))
        return;
    // The other dimensions are unchanged and may be dynamic, so they are gathered from the input's shape.
    Dims gatherIndices = listIndices(rank);
    for (const auto& [index, axis] : std::views::enumerate(axes))
        gatherIndices[normalizeAxisOrReject(rewrite, axis, rank)] = rank + index;
    const std::string shape = rewrite.addValue("Shape", {rewrite.node().input(0)}, "sizes");
    const std::string joined = rewrite.addValue("Concat", {shape, rewrite.node().input(3)}, "sizes", {{"axis", 0}});
    rewrite.setInput(3, rewrite.addValue("Gather", {joined, rewrite.addIntegers(gatherIndices)}, "sizes"));
}

void addRequiredResizeInputs(const NodeRewrite& rewrite)
{
    for (const int slot : {1, 2}) {
        if (!rewrite.hasInput(slot))
            rewrite.setConstantInput(slot, "none", makeTensorFromReals(onnx::TensorProto::FLOAT, {0}, {}));
    }
}

void downgradeResizeToScales(const NodeRewrite& rewrite)
{
    if (hasNonEmptyInput(rewrite, 3)) {
        const std::vector<double> scales = computeResizeScales(rewrite);
        rewrite.setConstantInput(2, "scales",
                                 makeTensorFromReals(onnx::TensorProto::FLOAT, {std::ssize(scales)}, scales));
    }
    const std::string mode = rewrite.getStringAttribute("mode", "nearest");
    if (mode == "cubic" || !rewrite.hasInput(2) ||
        rewrite.getStringAttribute("coordinate_transformation_mode", "") != "asymmetric" ||
        (mode == "nearest" &&
         (rewrite.getStringAttribute("nearest_mode", "") != "floor" || !isUpsamplingOnly(rewrite, 2))))
        rewrite.reject(Tr::tr("its coordinate transformation and rounding mode were introduced in opset 11"));
    rewrite.node().clear_attribute();
    setString(rewrite.node(), "mode", mode);
    rewrite.setInput(1, std::string(rewrite.node().input(2)));
    rewrite.truncateInputs(2);
}

void convertResizeToUpsample(const NodeRewrite& rewrite)
{
    if (!isUpsamplingOnly(rewrite, 1))
        rewrite.reject(Tr::tr("opset %1 supports only upsampling").arg(rewrite.target));
    rewrite.node().set_op_type("Upsample");
}

void downgradeUpsampleScales(const NodeRewrite& rewrite)
{
    const std::vector<double> scales = rewrite.readRealInput(1);
    resetAttribute(rewrite.node(), "scales", onnx::AttributeProto::FLOATS)
        .mutable_floats()
        ->Assign(scales.begin(), scales.end());
    rewrite.truncateInputs(1);
}

void downgradeSliceInputs(const NodeRewrite& rewrite)
{
    if (rewrite.hasInput(4) &&
        !std::ranges::all_of(rewrite.readIntegerInput(4), [](std::int64_t step) { return step == 1; }))
        rewrite.reject(Tr::tr("steps were introduced in opset 10"));
    makeIntegerAttributeAdapter({"starts", "ends", "axes"})(rewrite);
}

/// With `num_outputs`, the last part may be shorter, which older versions express only with explicit sizes.
void downgradeSplitNumOutputs(const NodeRewrite& rewrite)
{
    const std::int64_t count = rewrite.node().output_size();
    if (!rewrite.takeAttribute("num_outputs") || count < 2)
        return;
    if (const std::optional<std::int64_t> total = getInputAxisSize(rewrite)) {
        Dims sizes(count, (*total + count - 1) / count);
        sizes.back() = *total - sizes.front() * (count - 1);
        if (*total % count != 0)
            rewrite.setIntegersInput(1, "split", sizes);
        return;
    }
    const auto step = [&](const std::string& opType, const std::string& input, const Dims& operand) {
        return rewrite.addValue(opType, {input, rewrite.addIntegers(operand)}, "split");
    };
    const std::string shape = rewrite.addValue("Shape", {rewrite.node().input(0)}, "shape");
    const std::string total = step("Gather", shape, {rewrite.getIntAttribute("axis", 0)});
    Dims parts(count, 1);
    Dims last(count, 0);
    parts.back() = 1 - count;
    last.back() = 1;
    const std::string equal = step("Mul", step("Div", step("Add", total, {count - 1}), {count}), parts);
    rewrite.setInput(1, rewrite.addValue("Add", {equal, step("Mul", total, last)}, "split"));
}

void downgradeTopKInput(const NodeRewrite& rewrite)
{
    for (const std::int64_t count : rewrite.readIntegerInput(1))
        setInt(rewrite.node(), "k", count);
    rewrite.truncateInputs(1);
}

void downgradeShapeRange(const NodeRewrite& rewrite)
{
    constexpr int firstSliceWithInputs = 10;
    constexpr std::int64_t maxEnd = std::numeric_limits<std::int64_t>::max();
    const Dims start{rewrite.getIntAttribute("start", 0)};
    const Dims end{rewrite.getIntAttribute("end", maxEnd)};
    rewrite.node().clear_attribute();
    if (start.front() == 0 && end.front() == maxEnd)
        return;
    onnx::NodeProto& slice = rewrite.insertNodeAfter("Slice");
    for (const auto& [name, bound] : {std::pair("starts", start), {"ends", end}}) {
        if (rewrite.target >= firstSliceWithInputs)
            slice.add_input(rewrite.builder.addIntegers(rewrite.makeNameHint(name), bound));
        else
            setInts(slice, name, bound);
    }
}

} // namespace lapidary
