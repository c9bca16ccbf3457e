#include "model/passes/opset/node_rewrite.h"

namespace lapidary {
namespace {

using AdapterFunction = std::function<void(const NodeRewrite&)>;

AdapterFunction makeAttributeToInputAdapter(const std::string& name, int slot)
{
    return [=](const NodeRewrite& rewrite) { rewrite.moveAttributeToInput(name, slot); };
}

AdapterFunction makeRemoveAttributeAdapter(const std::string& name)
{
    return [=](const NodeRewrite& rewrite) { rewrite.takeAttribute(name); };
}

void rejectUpgrade(const NodeRewrite& rewrite)
{
    rewrite.reject(Tr::tr("the operator changed its semantics, or was removed"));
}

/// Aligns the second input with the axes of the first from `axis` on, because broadcasting now aligns trailing axes.
void alignSecondInput(const NodeRewrite& rewrite, std::int64_t axis)
{
    const std::int64_t rank = rewrite.getInputRank(0);
    Dims axes;
    for (std::int64_t next = rewrite.getInputRank(1); next < rank - (axis < 0 ? axis + rank : axis); ++next)
        axes.push_back(next);
    if (axes.empty())
        return;
    const std::string aligned = rewrite.draft.makeUniqueName(rewrite.makeNameHint("aligned"));
    rewrite.builder.addUnsqueeze(rewrite.node().input(1), axes, aligned);
    rewrite.setInput(1, aligned);
}

void upgradeLegacyBroadcast(const NodeRewrite& rewrite)
{
    const auto broadcast = rewrite.takeAttribute("broadcast");
    if (const auto axis = rewrite.takeAttribute("axis"); axis && broadcast && broadcast->i() != 0)
        alignSecondInput(rewrite, axis->i());
}

void alignPReluSlope(const NodeRewrite& rewrite)
{
    if (rewrite.getInputRank(1) == 1)
        alignSecondInput(rewrite, 1);
}

void removeIsTestAttribute(const NodeRewrite& rewrite)
{
    if (rewrite.getIntAttribute("is_test", 0) == 0)
        rewrite.reject(Tr::tr("it is in training mode"));
    rewrite.takeAttribute("is_test");
}

void removeSpatialAttribute(const NodeRewrite& rewrite)
{
    if (rewrite.getIntAttribute("spatial", 1) != 1)
        rewrite.reject(Tr::tr("it normalizes each spatial position separately"));
    rewrite.takeAttribute("spatial");
}

void keepFirstOutputOnly(const NodeRewrite& rewrite)
{
    for (int slot = rewrite.node().output_size() - 1; slot > 0; --slot) {
        if (rewrite.isOutputUsed(slot))
            rewrite.reject(Tr::tr("its output `%1` has different semantics").arg(rewrite.node().output(slot)));
        rewrite.node().mutable_output()->RemoveLast();
    }
}

/// Before opset 14, the outputs after the first select training mode. The last two were then removed.
void upgradeBatchNormalizationMode(const NodeRewrite& rewrite)
{
    onnx::NodeProto& node = rewrite.node();
    const bool isTraining =
        std::ranges::any_of(node.output() | std::views::drop(1), [](const auto& name) { return !name.empty(); });
    if (!isTraining)
        return keepFirstOutputOnly(rewrite);
    if (rewrite.isOutputUsed(3) || rewrite.isOutputUsed(4))
        rewrite.reject(Tr::tr("it is in training mode"));
    std::vector<std::string> outputs(std::from_range, node.output());
    outputs.resize(3);
    for (std::string& name : outputs)
        name = name.empty() ? rewrite.draft.makeUniqueName(rewrite.makeNameHint("statistics")) : name;
    node.mutable_output()->Assign(outputs.begin(), outputs.end());
    setInt(node, "training_mode", 1);
}

/// Before opset 9 it is an experimental operator, with other attributes.
void upgradeMeanVarianceAxes(const NodeRewrite& rewrite)
{
    if (rewrite.getIntAttribute("normalize_variance", 1) == 0)
        rejectUpgrade(rewrite);
    const bool includesChannels = rewrite.getIntAttribute("across_channels", 0) != 0;
    rewrite.node().clear_attribute();
    setInts(rewrite.node(), "axes", includesChannels ? Dims{0, 1, 2, 3} : Dims{0, 2, 3});
}

void upgradeSliceAttributes(const NodeRewrite& rewrite)
{
    rewrite.moveAttributeToInput("starts", 1);
    rewrite.moveAttributeToInput("ends", 2);
    rewrite.moveAttributeToInput("axes", 3);
}

void upgradeClipAttributes(const NodeRewrite& rewrite)
{
    rewrite.moveAttributeToTypedInput("min", 1);
    rewrite.moveAttributeToTypedInput("max", 2);
}

void upgradePadAttributes(const NodeRewrite& rewrite)
{
    rewrite.moveAttributeToInput("pads", 1);
    rewrite.moveAttributeToTypedInput("value", 2);
}

/// Before opset 11, nearest-neighbour interpolation rounds down when upsampling, and up when downsampling.
std::string getLegacyNearestMode(const NodeRewrite& rewrite)
{
    if (rewrite.index.node(rewrite.id).proto->op_type() == "Upsample")
        return "floor";
    const std::vector<double> scales = rewrite.readRealInput(1);
    if (std::ranges::all_of(scales, [](double scale) { return scale >= 1; }))
        return "floor";
    if (std::ranges::any_of(scales, [](double scale) { return scale > 1; }))
        rewrite.reject(Tr::tr("it upsamples one axis and downsamples another, which round differently"));
    return "ceil";
}

void upgradeResizeInputs(const NodeRewrite& rewrite)
{
    if (rewrite.node().input_size() < 2)
        rewrite.reject(Tr::tr("it is missing an input"));
    const onnx::AttributeProto* mode = rewrite.attribute("mode");
    if (!mode || mode->s() == "nearest")
        setString(rewrite.node(), "nearest_mode", getLegacyNearestMode(rewrite));
    setString(rewrite.node(), "coordinate_transformation_mode", "asymmetric");
    rewrite.setInput(2, std::string(rewrite.node().input(1)));
    rewrite.setInput(1, rewrite.builder.addConstant(rewrite.makeNameHint("roi"),
                                                    makeTensorFromReals(onnx::TensorProto::FLOAT, {0}, {})));
}

/// `tf_half_pixel_for_nn` gives the coordinates of `half_pixel` plus 0.5, for which the rounding can compensate.
void replaceRemovedResizeMode(const NodeRewrite& rewrite)
{
    if (rewrite.getStringAttribute("coordinate_transformation_mode", "") != "tf_half_pixel_for_nn")
        return;
    const std::string rounding = rewrite.getStringAttribute("nearest_mode", "round_prefer_floor");
    if (rewrite.getStringAttribute("mode", "nearest") != "nearest" ||
        (rounding != "floor" && rounding != "round_prefer_floor"))
        rewrite.reject(Tr::tr("its mode `tf_half_pixel_for_nn` was removed"));
    setString(rewrite.node(), "coordinate_transformation_mode", "half_pixel");
    setString(rewrite.node(), "nearest_mode", rounding == "floor" ? "round_prefer_ceil" : "ceil");
}

/// Before opset 13 these operators flatten all axes from `axis` on; later versions normalize only that axis.
void upgradeSoftmaxAxis(const NodeRewrite& rewrite)
{
    onnx::NodeProto& node = rewrite.node();
    const std::int64_t axis = rewrite.getIntAttribute("axis", 1);
    setInt(node, "axis", -1);
    if (axis == -1)
        return;
    const Shape input = rewrite.getInputType(0).shape.value_or(Shape());
    const std::int64_t first = axis < 0 ? axis + std::ssize(input) : axis;
    if (first >= 0 && first < std::ssize(input) &&
        std::ranges::all_of(input | std::views::drop(first + 1), [](const Dim& dim) { return dim.size == 1; }))
        return setInt(node, "axis", first + 1 == std::ssize(input) ? -1 : axis);
    const std::string shape = rewrite.addValue("Shape", {node.input(0)}, "shape");
    node.set_input(0, rewrite.addValue("Flatten", {node.input(0)}, "rows", {{"axis", axis}}));
    onnx::NodeProto& back = rewrite.insertNodeAfter("Reshape", {shape});
    const auto mayBeZero = [](const Dim& dim) { return dim.size.value_or(0) == 0; };
    if (constexpr int firstWithAllowZero = 14; rewrite.target >= firstWithAllowZero)
        setInt(back, "allowzero", 1);
    else if (std::ranges::any_of(input | std::views::drop(first == 1 ? 1 : 0), mayBeZero))
        back.set_input(0, prepareForZeroSizes(rewrite, back.input(0), shape, input.size()));
}

void upgradeRoiAlignCoordinates(const NodeRewrite& rewrite)
{
    setString(rewrite.node(), "coordinate_transformation_mode", "output_half_pixel");
}

void upgradeSplitNumOutputs(const NodeRewrite& rewrite)
{
    onnx::NodeProto& node = rewrite.node();
    if (node.input_size() < 2 || node.input(1).empty())
        setInt(node, "num_outputs", node.output_size());
}

void upgradeDftAxis(const NodeRewrite& rewrite)
{
    const std::array axis{rewrite.getIntAttribute("axis", 1)};
    rewrite.takeAttribute("axis");
    rewrite.setInput(2, rewrite.builder.addConstant(rewrite.makeNameHint("axis"),
                                                    makeTensorFromIntegers(onnx::TensorProto::INT64, {}, axis)));
}

void renameSamplingMode(const NodeRewrite& rewrite)
{
    if (const onnx::AttributeProto* mode = rewrite.attribute("mode"); mode && mode->s().starts_with("bi"))
        setString(rewrite.node(), "mode", mode->s().substr(2));
}

/// Scale and bias had an element for each group, and now have one for each channel.
void upgradeGroupNormalization(const NodeRewrite& rewrite)
{
    if (rewrite.node().input_size() < 3)
        rewrite.reject(Tr::tr("it is missing an input"));
    const auto addValue = [&](const std::string& opType, const std::string& input, const Dims& operand) {
        return rewrite.addValue(opType, {input, rewrite.addIntegers(operand)}, "channels");
    };
    const std::string count = rewrite.addValue("Shape", {rewrite.node().input(0)}, "count", {{"start", 1}, {"end", 2}});
    const std::string groupSize = addValue("Div", count, {rewrite.getIntAttribute("num_groups", 1)});
    for (const int slot : {1, 2}) {
        const std::string column = addValue("Reshape", rewrite.node().input(slot), {-1, 1});
        rewrite.setInput(slot, addValue("Reshape", rewrite.addValue("Expand", {column, groupSize}, "channels"), {-1}));
    }
}

} // namespace

std::span<const OpsetAdapter> getUpgradeAdapters(const std::string& domain)
{
    const auto makeRenameAdapter = [](const char* opType) {
        return [opType](const NodeRewrite& rewrite) { rewrite.node().set_op_type(opType); };
    };
    static const std::vector<OpsetAdapter> standard{
        {2, {"GlobalLpPool", "LpPool", "Pad", "Split"}, rejectUpgrade},
        {4,
         {"Concat"},
         [](const NodeRewrite& rewrite) { setInt(rewrite.node(), "axis", rewrite.getIntAttribute("axis", 1)); }},
        {5, {"Reshape"}, makeAttributeToInputAdapter("shape", 1)},
        {5, {"Reshape"}, makeRemoveAttributeAdapter("consumed_inputs")},
        {6, {"Cast", "Tile"}, rejectUpgrade},
        {6,
         {"Abs",       "Add",         "BatchNormalization",
          "Ceil",      "Clip",        "Div",
          "Dropout",   "Elu",         "Exp",
          "Floor",     "HardSigmoid", "InstanceNormalization",
          "LeakyRelu", "Log",         "Max",
          "Mean",      "Min",         "Mul",
          "Neg",       "PRelu",       "Reciprocal",
          "Relu",      "Selu",        "Sigmoid",
          "Sqrt",      "Sub",         "Sum",
          "Tanh"},
         makeRemoveAttributeAdapter("consumed_inputs")},
        {7,
         {"Add", "And", "Div", "Equal", "Gemm", "Greater", "Less", "Mul", "Or", "Pow", "Sub", "Xor"},
         upgradeLegacyBroadcast},
        {7, {"PRelu"}, alignPReluSlope},
        {7, {"BatchNormalization", "Dropout"}, removeIsTestAttribute},
        {7, {"GRU", "LSTM", "RNN"}, makeRemoveAttributeAdapter("output_sequence")},
        {7, {"Upsample"}, rejectUpgrade},
        {9, {"BatchNormalization"}, removeSpatialAttribute},
        {9, {"MeanVarianceNormalization"}, upgradeMeanVarianceAxes},
        {9, {"Scan"}, rejectUpgrade},
        {9, {"Upsample"}, makeAttributeToInputAdapter("scales", 1)},
        {10, {"Affine", "ImageScaler", "ParametricSoftplus", "Scale", "ScaledTanh"}, expandScaledOperator},
        {10, {"Crop"}, convertCropToSlice},
        {10, {"DynamicSlice"}, makeRenameAdapter("Slice")},
        {10, {"Dropout"}, keepFirstOutputOnly},
        {10, {"Slice"}, upgradeSliceAttributes},
        {10, {"TopK"}, makeAttributeToInputAdapter("k", 1)},
        {10, {"Upsample"}, makeRenameAdapter("Resize")},
        {11, {"Clip"}, upgradeClipAttributes},
        {11, {"Pad"}, upgradePadAttributes},
        {11, {"Resize"}, upgradeResizeInputs},
        {11, {"Scatter"}, makeRenameAdapter("ScatterElements")},
        {12, {"Dropout"}, keepFirstOutputOnly},
        {12, {"Dropout"}, makeAttributeToInputAdapter("ratio", 1)},
        {13, {"ReduceSum", "Squeeze", "Unsqueeze"}, makeAttributeToInputAdapter("axes", 1)},
        {13, {"Split"}, makeAttributeToInputAdapter("split", 1)},
        {13, {"Resize"}, replaceRemovedResizeMode},
        {13, {"Hardmax", "LogSoftmax", "Softmax"}, upgradeSoftmaxAxis},
        {14, {"BatchNormalization"}, upgradeBatchNormalizationMode},
        {16, {"RoiAlign"}, upgradeRoiAlignCoordinates},
        {18,
         {"ReduceL1", "ReduceL2", "ReduceLogSum", "ReduceLogSumExp", "ReduceMax", "ReduceMean", "ReduceMin",
          "ReduceProd", "ReduceSumSquare"},
         makeAttributeToInputAdapter("axes", 1)},
        {18, {"Split"}, upgradeSplitNumOutputs},
        {19, {"AveragePool"}, upgradeAveragePoolDivisor},
        {20, {"DFT"}, upgradeDftAxis},
        {20, {"GridSample"}, renameSamplingMode},
        {21, {"GroupNormalization"}, upgradeGroupNormalization},
    };
    static const std::vector<OpsetAdapter> machineLearning{
        {2, {"LabelEncoder"}, rejectUpgrade},
        {5, {"TreeEnsembleClassifier", "TreeEnsembleRegressor"}, rejectUpgrade},
    };
    return domain.empty() ? standard : machineLearning;
}

} // namespace lapidary
