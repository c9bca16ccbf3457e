#include "model/layout/node_label.h"

#include <absl/strings/str_split.h>

namespace lapidary {
namespace {

struct OperatorDisplayInfo {
    Category category = Category::Other;
    std::vector<std::string_view> inputs;
};

/// Operators that share a category and the names of their inputs. A * marks an input that takes a shape.
struct OperatorGroup {
    Category category;
    const char* operators;
    const char* inputs;
};

absl::flat_hash_map<std::string_view, OperatorDisplayInfo> listOperators()
{
    using enum Category;
    const std::vector<OperatorGroup> operatorGroups{
        {Layer, "Conv ConvTranspose FusedConv", "X W B"},
        {Layer, "Gemm FusedGemm", "A B C"},
        {Layer, "MatMul FusedMatMul", "A B"},
        {Layer, "LSTM GRU RNN", "X W R B sequence_lens initial_h initial_c P"},
        {Layer, "ConvInteger", "x w x_zero_point w_zero_point"},
        {Layer, "MatMulInteger", "A B a_zero_point b_zero_point"},
        {Layer, "MatMulNBits", "A B scales zero_points"},
        {Layer, "QLinearConv", "x x_scale x_zero_point w w_scale w_zero_point y_scale y_zero_point B"},
        {Layer, "QLinearMatMul", "a a_scale a_zero_point b b_scale b_zero_point y_scale y_zero_point"},
        {Layer, "Attention MultiHeadAttention GroupQueryAttention DeformConv Einsum", ""},
        {Activation,
         "Relu LeakyRelu Elu Selu Celu Gelu FastGelu BiasGelu QuickGelu Sigmoid HardSigmoid HardSwish Swish Tanh Mish "
         "Softmax LogSoftmax Hardmax Softplus Softsign ThresholdedRelu Erf",
         ""},
        {Activation, "PRelu", "X slope"},
        {Activation, "Clip", "input min max"},
        {Normalization, "BatchNormalization", "X scale B mean var"},
        {Normalization,
         "LayerNormalization InstanceNormalization GroupNormalization RMSNormalization SimplifiedLayerNormalization",
         "X scale B"},
        {Normalization,
         "LRN LpNormalization MeanVarianceNormalization SkipLayerNormalization SkipSimplifiedLayerNormalization", ""},
        {Pooling, "MaxPool AveragePool LpPool GlobalAveragePool GlobalMaxPool GlobalLpPool MaxRoiPool RoiAlign", ""},
        {Pooling,
         "ReduceMean ReduceSum ReduceMax ReduceMin ReduceProd ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp "
         "ReduceSumSquare ArgMax ArgMin",
         "data *axes"},
        {Pooling, "TopK", "X *K"},
        {Arithmetic, "Add Sub Mul Div Mod Equal Less LessOrEqual Greater GreaterOrEqual And Or Xor", "A B"},
        {Arithmetic, "Pow", "X Y"},
        {Arithmetic, "Where", "condition X Y"},
        {Arithmetic, "Sqrt Exp Log Neg Abs Reciprocal Floor Ceil Round Sin Cos Sign Not Sum Mean Min Max CumSum", ""},
        {Movement, "Reshape Expand", "data *shape"},
        {Movement, "Squeeze Unsqueeze", "data *axes"},
        {Movement, "Slice", "data *starts *ends *axes *steps"},
        {Movement, "Split", "input *split"},
        {Movement, "Tile", "input *repeats"},
        {Movement, "Pad", "data *pads value *axes"},
        {Movement, "Resize", "X *roi *scales *sizes"},
        {Movement, "Gather GatherElements GatherND", "data indices"},
        {Movement, "ScatterElements ScatterND", "data indices updates"},
        {Movement, "Transpose Flatten Concat DepthToSpace SpaceToDepth Upsample", ""},
        {Other, "ConstantOfShape", "*shape"},
        {Other, "Range", "*start *limit *delta"},
        {Other, "Dropout", "data ratio training_mode"},
        {Other, "NonMaxSuppression", "boxes scores max_boxes iou_threshold score_threshold"},
        {Quantization, "QuantizeLinear DequantizeLinear DynamicQuantizeLinear", "x scale zero_point"},
        {Control, "If", "cond"},
        {Control, "Loop", "*M cond"},
        {Control, "Scan SequenceMap", ""},
    };
    absl::flat_hash_map<std::string_view, OperatorDisplayInfo> table;
    for (const OperatorGroup& operatorGroup : operatorGroups) {
        for (const std::string_view name : absl::StrSplit(operatorGroup.operators, ' '))
            table[name] = {operatorGroup.category, absl::StrSplit(operatorGroup.inputs, ' ', absl::SkipEmpty())};
    }
    return table;
}

const OperatorDisplayInfo& getDisplayInfo(const onnx::NodeProto& node)
{
    static const auto table = listOperators();
    static const OperatorDisplayInfo unknown;
    const auto found = table.find(node.op_type());
    return found == table.end() ? unknown : found->second;
}

std::string_view getMarkedInputName(const onnx::NodeProto& node, int slot)
{
    const std::vector<std::string_view>& inputs = getDisplayInfo(node).inputs;
    return slot < std::ssize(inputs) ? inputs[slot] : std::string_view();
}

} // namespace

Category getOperatorCategory(const onnx::NodeProto& node)
{
    return getDisplayInfo(node).category;
}

std::string_view getInputName(const onnx::NodeProto& node, int slot)
{
    const std::string_view name = getMarkedInputName(node, slot);
    return name.starts_with('*') ? name.substr(1) : name;
}

bool isShapeInput(const onnx::NodeProto& node, int slot)
{
    return getMarkedInputName(node, slot).starts_with('*');
}

} // namespace lapidary
