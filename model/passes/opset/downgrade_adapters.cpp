#include "model/passes/opset/node_rewrite.h"

namespace lapidary {
namespace {

void setRealAttribute(onnx::NodeProto& node, const std::string& name, double value)
{
    if (static_cast<float>(value) != value && std::abs(value) <= std::numeric_limits<float>::max())
        throw MatchFailure{.cause = Tr::tr("its `%1` would lose precision as an attribute").arg(name)};
    resetAttribute(node, name, onnx::AttributeProto::FLOAT).set_f(static_cast<float>(value));
}

/// Returns an adapter that converts the inputs from `firstSlot` on to the float attributes `names`.
auto makeFloatAttributeAdapter(const std::vector<std::string>& names, int firstSlot = 1)
{
    return [=](const NodeRewrite& rewrite) {
        for (int slot = firstSlot; slot < firstSlot + std::ssize(names); ++slot) {
            for (const double value : rewrite.hasInput(slot) ? rewrite.readRealInput(slot) : std::vector<double>())
                setRealAttribute(rewrite.node(), names[slot - firstSlot], value);
        }
        rewrite.truncateInputs(firstSlot);
    };
}

auto makeModeCheckAdapter(const std::string& name, const std::vector<std::string>& modes)
{
    return [=](const NodeRewrite& rewrite) {
        if (const std::string mode = rewrite.getStringAttribute(name, ""); std::ranges::contains(modes, mode))
            rewrite.reject(formatMessage(Tr::tr("opset %1 does not support its %2 `%3`"), rewrite.target, name, mode));
    };
}

/// Removes an attribute that affects only element types that the older version does not support.
auto makeIgnoreAttributeAdapter(const std::string& name)
{
    return [=](const NodeRewrite& rewrite) { rewrite.takeAttribute(name); };
}

void removeUnitDilations(const NodeRewrite& rewrite)
{
    const onnx::AttributeProto* dilations = rewrite.attribute("dilations");
    if (dilations && std::ranges::count(dilations->ints(), 1) == dilations->ints_size())
        rewrite.takeAttribute("dilations");
}

/// Older versions derive the type from the scale input.
auto makeScaleTypeAdapter(const std::string& name)
{
    return [=](const NodeRewrite& rewrite) {
        if (rewrite.getIntAttribute(name, 0) != 0 &&
            rewrite.getIntAttribute(name, 0) == rewrite.getInputType(1).element)
            rewrite.takeAttribute(name);
    };
}

void downgradeQuantizeOutputType(const NodeRewrite& rewrite)
{
    const auto type = static_cast<ElementType>(rewrite.getIntAttribute("output_dtype", 0));
    rewrite.takeAttribute("output_dtype");
    if (type == 0 || type == onnx::TensorProto::UINT8 || rewrite.hasInput(2))
        return;
    const std::optional<Dims> dims = getStaticDims(rewrite.getInputType(1).shape);
    if (!dims)
        rewrite.reject(Tr::tr("the shape of `%1` is unknown").arg(rewrite.node().input(1)));
    rewrite.setConstantInput(2, "zero_point",
                             makeTensorFromReals(type, *dims, std::vector<double>(countElements(*dims).value_or(0))));
}

void requirePerTensorQuantization(const NodeRewrite& rewrite)
{
    if (const std::optional<Dims> dims = getStaticDims(rewrite.getInputType(1).shape);
        !dims || countElements(*dims) != 1)
        rewrite.reject(Tr::tr("per-channel scales were introduced in opset 13"));
    rewrite.takeAttribute("axis");
}

void downgradeDftAxis(const NodeRewrite& rewrite)
{
    const std::int64_t axis =
        rewrite.hasInput(2) && rewrite.readIntegerInput(2).size() == 1 ? rewrite.readIntegerInput(2).front() : -2;
    setInt(rewrite.node(), "axis", axis < 0 ? axis + rewrite.getInputRank(0) : axis);
    rewrite.truncateInputs(2);
}

void downgradeGridSample(const NodeRewrite& rewrite)
{
    if (rewrite.getInputRank(0) != 4)
        rewrite.reject(Tr::tr("opset %1 samples only images of two dimensions").arg(rewrite.target));
    if (const std::string mode = rewrite.getStringAttribute("mode", {}); mode == "linear" || mode == "cubic")
        setString(rewrite.node(), "mode", "bi" + mode);
}

void downgradeReduceAxes(const NodeRewrite& rewrite)
{
    onnx::NodeProto& node = rewrite.node();
    const bool isNoOpWithEmptyAxes = rewrite.getIntAttribute("noop_with_empty_axes", 0) != 0;
    rewrite.takeAttribute("noop_with_empty_axes");
    makeIntegerAttributeAdapter({"axes"})(rewrite);
    if (rewrite.attribute("axes") || !isNoOpWithEmptyAxes)
        return;
    // Each element is reduced alone, which leaves only the operator's elementwise steps.
    if (node.op_type() == "ReduceSumSquare")
        rewrite.setInput(1, std::string(node.input(0)));
    node.set_op_type(isAnyOp(node, {"ReduceL1", "ReduceL2"}) ? "Abs"
                     : isOp(node, "ReduceLogSum")            ? "Log"
                     : isOp(node, "ReduceSumSquare")         ? "Mul"
                                                             : "Identity");
    node.clear_attribute();
}

void downgradeRoiAlignCoordinates(const NodeRewrite& rewrite)
{
    if (rewrite.getStringAttribute("coordinate_transformation_mode", "half_pixel") != "output_half_pixel")
        rewrite.reject(Tr::tr("its mode `half_pixel` was introduced in opset 16"));
    rewrite.takeAttribute("coordinate_transformation_mode");
}

void requireInferenceMode(const NodeRewrite& rewrite)
{
    if (rewrite.getIntAttribute("training_mode", 0) != 0)
        rewrite.reject(Tr::tr("it is in training mode"));
}

/// From opset 13 these operators normalize one axis; earlier versions flatten all axes from `axis` on.
void downgradeSoftmaxAxis(const NodeRewrite& rewrite)
{
    onnx::NodeProto& node = rewrite.node();
    const std::int64_t axis = rewrite.getIntAttribute("axis", -1);
    setInt(node, "axis", -1);
    if (axis == -1 || axis + 1 == rewrite.getInputRank(0))
        return;
    Dims order = listIndices(rewrite.getInputRank(0));
    std::swap(order[normalizeAxisOrReject(rewrite, axis, rewrite.getInputRank(0))], order.back());
    onnx::NodeProto& swap =
        rewrite.builder.addNodeWithUniqueOutput("Transpose", {node.input(0)}, rewrite.makeNameHint("swapped"));
    setInts(swap, "perm", order);
    setInt(node, "axis", std::ssize(order) - 1);
    node.set_input(0, swap.output(0));
    setInts(rewrite.insertNodeAfter("Transpose"), "perm", order);
}

void convertConstantToTensorAttribute(const NodeRewrite& rewrite)
{
    const std::vector<ValueId>& outputs = rewrite.index.node(rewrite.id).outputs;
    if (findAttribute(rewrite.node(), "value") || outputs.empty() || outputs.front() == noId)
        return;
    if (const std::optional<Tensor> tensor = rewrite.matchContext.findFixedElements(outputs.front())) {
        rewrite.node().clear_attribute();
        rewrite.draft.setTensor(*resetAttribute(rewrite.node(), "value", onnx::AttributeProto::TENSOR).mutable_t(),
                                *tensor);
    }
}

/// Before opset 9, Constant produces only floats, but an initializer can have any type.
void convertConstantToInitializer(const NodeRewrite& rewrite)
{
    const onnx::AttributeProto* value = rewrite.attribute("value");
    if (!value || getElementInfo(value->t().data_type()).kind == ElementInfo::Kind::Float ||
        rewrite.index.getRootScope(rewrite.index.node(rewrite.id).scope) != mainScope)
        return;
    if (const std::optional<Tensor> tensor =
            rewrite.matchContext.findFixedElements(rewrite.index.node(rewrite.id).outputs.at(0))) {
        rewrite.setConstantInput(0, "value", *tensor);
        rewrite.node().set_op_type("Identity");
        rewrite.node().clear_attribute();
    }
}

void downgradeInferenceDropout(const NodeRewrite& rewrite)
{
    if (rewrite.hasInput(2) && rewrite.readIntegerInput(2) != Dims{0})
        rewrite.reject(Tr::tr("it is in training mode"));
    if (rewrite.isOutputUsed(1))
        rewrite.reject(Tr::tr("its output `%1` has different semantics").arg(rewrite.node().output(1)));
    rewrite.takeAttribute("seed");
    rewrite.truncateInputs(1); // the ratio has no effect in inference mode
    while (rewrite.node().output_size() > 1)
        rewrite.node().mutable_output()->RemoveLast();
}

void castExponentToBaseType(const NodeRewrite& rewrite)
{
    const ElementType base = rewrite.getInputType(0).element;
    if (getElementInfo(base).kind == ElementInfo::Kind::Float && rewrite.getInputType(1).element != base)
        rewrite.setInput(1, rewrite.addValue("Cast", {rewrite.node().input(1)}, "exponent", {{"to", base}}));
}

void addGemmBias(const NodeRewrite& rewrite)
{
    if (const ElementType type = rewrite.getInputType(0).element; type != 0 && !rewrite.hasInput(2))
        rewrite.setConstantInput(2, "bias", makeTensorFromReals(type, {1}, std::array{0.0}));
}

void requireEqualShapes(const NodeRewrite& rewrite)
{
    for (int slot = 1; slot < rewrite.node().input_size(); ++slot) {
        if (!rewrite.getInputType(0).shape || rewrite.getInputType(slot).shape != rewrite.getInputType(0).shape)
            rewrite.reject(Tr::tr("opset %1 does not broadcast its inputs").arg(rewrite.target));
    }
}

void rejectDowngrade(const NodeRewrite& rewrite)
{
    rewrite.reject(Tr::tr("the operator has different semantics in opset %1").arg(rewrite.target));
}

} // namespace

std::span<const OpsetAdapter> getDowngradeAdapters()
{
    static const std::vector<OpsetAdapter> adapters{
        {27, {"Range"}, makeIgnoreAttributeAdapter("stash_type")},
        {24, {"Cast", "CastLike"}, makeIgnoreAttributeAdapter("round_mode")},
        {23, {"DequantizeLinear"}, makeScaleTypeAdapter("output_dtype")},
        {23, {"QuantizeLinear"}, makeScaleTypeAdapter("precision")},
        {22, {"AveragePool", "LpPool", "MaxPool"}, downgradePoolCeilMode},
        {21, {"QuantizeLinear"}, downgradeQuantizeOutputType},
        {21, {"GroupNormalization"}, rejectDowngrade},
        {20, {"DFT"}, downgradeDftAxis},
        {20, {"GridSample"}, downgradeGridSample},
        {19, {"Cast", "CastLike", "QuantizeLinear"}, makeIgnoreAttributeAdapter("saturate")},
        {19, {"AveragePool"}, removeUnitDilations},
        {19, {"AveragePool"}, downgradeAveragePoolDivisor},
        {19, {"Pad"}, makeModeCheckAdapter("mode", {"wrap"})},
        {19, {"Resize"}, makeModeCheckAdapter("coordinate_transformation_mode", {"half_pixel_symmetric"})},
        {18,
         {"ReduceL1", "ReduceL2", "ReduceLogSum", "ReduceLogSumExp", "ReduceMax", "ReduceMean", "ReduceMin",
          "ReduceProd", "ReduceSumSquare"},
         downgradeReduceAxes},
        {18, {"LpPool"}, removeUnitDilations},
        {18, {"ScatterElements", "ScatterND"}, makeModeCheckAdapter("reduction", {"min", "max"})},
        {18, {"Pad"}, downgradePadAxes},
        {18, {"Resize"}, downgradeResizeAxes},
        {18, {"Split"}, downgradeSplitNumOutputs},
        {16, {"RoiAlign"}, downgradeRoiAlignCoordinates},
        {15, {"Shape"}, downgradeShapeRange},
        {14, {"Reshape"}, downgradeReshapeAllowZero},
        {14, {"BatchNormalization"}, requireInferenceMode},
        {13, {"ReduceSum"}, downgradeReduceAxes},
        {13, {"Squeeze", "Unsqueeze"}, makeIntegerAttributeAdapter({"axes"})},
        {13, {"Split"}, makeIntegerAttributeAdapter({"split"})},
        {13, {"Resize"}, addRequiredResizeInputs},
        {13, {"QuantizeLinear", "DequantizeLinear"}, requirePerTensorQuantization},
        {13, {"Hardmax", "LogSoftmax", "Softmax"}, downgradeSoftmaxAxis},
        {12, {"Constant"}, convertConstantToTensorAttribute},
        {12, {"Dropout"}, downgradeInferenceDropout},
        {12, {"Pow"}, castExponentToBaseType},
        {11,
         {"ArgMax",     "ArgMin",     "Compress",  "Concat",          "Flatten",         "Gather",    "Hardmax",
          "LogSoftmax", "ReduceL1",   "ReduceL2",  "ReduceLogSum",    "ReduceLogSumExp", "ReduceMax", "ReduceMean",
          "ReduceMin",  "ReduceProd", "ReduceSum", "ReduceSumSquare", "ScatterElements", "Slice",     "Softmax",
          "Split",      "Squeeze",    "Unsqueeze", "OneHot"},
         normalizeNegativeAxes},
        {11, {"Scan"}, normalizeNegativeScanAxes},
        {11, {"Gather", "OneHot", "ScatterElements"}, normalizeNegativeIndices},
        {11, {"Clip"}, makeFloatAttributeAdapter({"min", "max"})},
        {11, {"Pad"}, makeFloatAttributeAdapter({"value"}, 2)},
        {11, {"Pad"}, makeIntegerAttributeAdapter({"pads"})},
        {11, {"Gemm"}, addGemmBias},
        {11, {"Resize"}, downgradeResizeToScales},
        {11, {"ScatterElements"}, [](const NodeRewrite& rewrite) { rewrite.node().set_op_type("Scatter"); }},
        {11, {"TopK"}, makeIgnoreAttributeAdapter("sorted")},
        {10, {"MaxPool"}, removeUnitDilations},
        {10, {"Slice"}, downgradeSliceInputs},
        {10, {"Resize"}, convertResizeToUpsample},
        {10, {"TopK"}, downgradeTopKInput},
        {9, {"Constant"}, convertConstantToInitializer},
        {9, {"Scan"}, rejectDowngrade},
        {9, {"Upsample"}, downgradeUpsampleScales},
        {8, {"Max", "Mean", "Min", "Sum"}, requireEqualShapes},
    };
    return adapters;
}

} // namespace lapidary
