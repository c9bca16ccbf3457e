#include "model/backend/rules/rules.h"
#include "model/base/text.h"
#include "model/ir/shapes/shapes.h"

namespace lapidary {
namespace {

using Kind = Constraint::Kind;

/// Whether some small symbol values make one size 0 and the other 1, which broadcast to 0 and not to their maximum.
bool canBeZeroAndOne(const Expr& first, const Expr& second)
{
    std::set<std::string> symbols(std::from_range, collectSymbols(first));
    symbols.insert_range(collectSymbols(second));
    constexpr std::array valueCounts{1, 256, 16, 6};
    if (symbols.size() >= valueCounts.size())
        return true;
    const int valueCount = valueCounts[symbols.size()];
    const auto getWeight = [&](std::ptrdiff_t exponent) { return static_cast<int>(std::pow(valueCount, exponent)); };
    return std::ranges::any_of(std::views::iota(0, getWeight(std::ssize(symbols))), [&](int digits) {
        const auto getDigit = [&](const Atom& atom) {
            return std::optional<Expr>(digits / getWeight(std::distance(symbols.begin(), symbols.find(atom.text))) %
                                       valueCount);
        };
        const Expr firstSize = first.substituteSymbols(getDigit);
        return (firstSize == 0 || firstSize == 1) && firstSize + second.substituteSymbols(getDigit) == 1;
    });
}

Expr broadcastAxis(NodeContext& node, const Constraint::Side& first, const Constraint::Side& second)
{
    if (first.size == second.size || second.size == 1)
        return first.size;
    if (first.size == 1)
        return second.size;
    node.require(Kind::Broadcast, first, second);
    if (first.size.number() || second.size.number())
        return first.size.number().has_value() != node.prefersExpressions ? first.size : second.size;
    if (first.size.findFirstUnknown() || second.size.findFirstUnknown() ||
        (node.expectsEmptyTensors && canBeZeroAndOne(first.size, second.size)))
        return node.unknown();
    return node.prefersExpressions ? first.size : maximum(first.size, second.size);
}

void inferElementwise(NodeContext& node)
{
    if (node.opset < 7) // earlier opsets control broadcasting with attributes
        return;
    Operand result{node.dims(0), 0};
    for (int slot = 1; slot < std::ssize(node.inputs); ++slot) {
        const Sizes dims = broadcastDims(node, result, {node.dims(slot), slot});
        result = {dims, dims == result.dims ? result.slot : slot};
    }
    node.setDims(0, std::move(result.dims));
}

template <int RightSlot>
void inferMatMul(NodeContext& node)
{
    node.setDims(0, computeMatMulDims(node, {node.dims(0), 0}, {node.dims(RightSlot), RightSlot}));
}

void inferGemm(NodeContext& node)
{
    const Sizes dims = computeGemmDims(node, 0, 1);
    if (node.hasInput(2) && node.input(2).dims())
        broadcastDims(node, {dims, 0}, {node.dims(2), 2});
    node.setDims(0, dims);
}

/// Unlike the schema's rule, it broadcasts the dimensions that have one label, as runtimes do.
void inferEinsum(NodeContext& node)
{
    static const QRegularExpression syntax(R"(\A([a-zA-Z.,]*)(?:->([a-zA-Z]*\.?[a-zA-Z]*))?\z)");
    const auto match = syntax.match(toQt(node.text("equation", "")).remove(u' ').replace("...", "."));
    std::map<QChar, Constraint::Side> labels;
    Sizes batch;
    for (const auto& [slot, term] : std::views::enumerate(match.captured(1).split(u','))) {
        const Sizes& dims = node.dims(slot);
        const std::ptrdiff_t batchRank = std::ssize(dims) - term.size() + term.count(u'.');
        if (!match.hasMatch() || batchRank < 0 || term.count(u'.') > 1 || (batchRank > 0 && !term.contains(u'.')))
            return;
        int axis = 0;
        for (const QChar label : term) {
            if (label == u'.') {
                const Sizes inner(std::from_range,
                                  std::span(dims).subspan(std::exchange(axis, axis + batchRank), batchRank));
                batch = broadcastDims(node, {batch}, {inner});
            } else if (const Constraint::Side side = node.side(slot, axis++); !labels.emplace(label, side).second) {
                labels[label].size = broadcastAxis(node, labels[label], side);
            }
        }
    }
    QString output = match.hasCaptured(2) ? match.captured(2) : ".";
    for (const QChar label : labels | std::views::keys) {
        if (!match.hasCaptured(2) && label.isUpper()) // runtimes disagree on the order of the cases
            return;
        if (!match.hasCaptured(2) && match.captured(1).count(label) == 1)
            output += label;
    }
    Sizes dims;
    for (const QChar label : output) {
        if (label != u'.' && !labels.contains(label))
            return;
        dims.append_range(label == u'.' ? batch : Sizes{labels[label].size});
    }
    node.setDims(0, std::move(dims));
}

/// The schemas propagate the input shape without checking the scale's shape.
void checkScale(NodeContext& node)
{
    broadcastDims(node, {node.dims(0), 0}, {node.dims(1), 1});
}

void checkChannels(NodeContext& node)
{
    if (node.dims(0).size() > 1 && node.dims(1).size() == 1)
        node.require(Kind::Equal, node.side(0, 1), node.side(1, 0));
}

void checkRecurrent(NodeContext& node)
{
    const bool batchFirst = node.getIntAttribute("layout", 0) != 0;
    node.dims(0, 3);
    node.dims(1, 3);
    node.require(Kind::Equal, node.side(0, 2), node.side(1, 2));
    const int gateCount = isOp(node.proto, "LSTM") ? 4 : isOp(node.proto, "GRU") ? 3 : 1;
    const Expr hiddenSize = node.dims(2, 3)[2];
    if (node.attribute("hidden_size"))
        node.require(Kind::Equal, node.side(2, 2), {node.getIntAttribute("hidden_size", 0)});
    for (const int weight : {1, 2}) {
        node.require(Kind::Equal, node.side(weight, 0), {node.text("direction", "") == "bidirectional" ? 2 : 1});
        node.require(Kind::Equal, node.side(weight, 1), {hiddenSize * gateCount});
    }
    for (const int state : {5, 6}) {
        if (node.hasInput(state) && node.dims(state).size() == 3)
            node.require(Kind::Equal, node.side(0, batchFirst ? 0 : 1), node.side(state, batchFirst ? 0 : 1));
    }
}

/// A rank-1 input is a single sample without a batch dimension.
Expr getSampleCount(const NodeContext& node)
{
    return node.dims(0).size() == 1 ? Expr(1) : node.dims(0, 2)[0];
}

/// Constrains a dynamic feature count to what the parameters of a tree, a linear model or a scaler imply.
void checkFeatureCount(NodeContext& node)
{
    if (!node.input(0).dims() || node.dims(0).empty() || node.dims(0).back().number())
        return;
    const Constraint::Side features = node.side(0, static_cast<int>(node.dims(0).size()) - 1);
    const auto countFloats = [&](std::string_view name) {
        return node.attribute(name) ? node.attribute(name)->floats_size() : 0;
    };
    if (const onnx::AttributeProto* ids = node.attribute("nodes_featureids"); ids && !ids->ints().empty())
        node.require(Kind::AtLeast, features, {Expr(std::ranges::max(ids->ints())) + 1});
    else if (countFloats("scale") > 1)
        node.require(Kind::Equal, features, {countFloats("scale")});
    else if (countFloats("intercepts") > 0)
        node.require(Kind::Equal, features, {countFloats("coefficients") / countFloats("intercepts")});
}

void inferFloatWithInputShape(NodeContext& node)
{
    checkFeatureCount(node);
    node.setTensor(0, onnx::TensorProto::FLOAT, node.dims(0));
}

/// The score count depends on the runtime's handling of binary classification, and on the SVM mode.
void inferClassifier(NodeContext& node)
{
    checkFeatureCount(node);
    const onnx::AttributeProto* names = node.attribute("classlabels_strings");
    const bool hasNames = names && names->strings_size() > 0;
    node.setTensor(0, hasNames ? onnx::TensorProto::STRING : onnx::TensorProto::INT64, Sizes{getSampleCount(node)});
    const onnx::AttributeProto* numbers =
        node.attribute(node.attribute("classlabels_ints") ? "classlabels_ints" : "classlabels_int64s");
    const int classCount = hasNames ? names->strings_size() : numbers ? numbers->ints_size() : 0;
    const bool hasScorePerClass = classCount > 2 && node.proto.op_type() != "SVMClassifier";
    node.setTensor(
        1, onnx::TensorProto::FLOAT,
        Sizes{getSampleCount(node), hasScorePerClass ? classCount : node.unknown(InferredType::UnknownReason::NoRule)});
}

void inferRegressor(NodeContext& node)
{
    checkFeatureCount(node);
    node.setTensor(0, onnx::TensorProto::FLOAT, Sizes{getSampleCount(node), node.getIntAttribute("targets", 1)});
}

} // namespace

Sizes broadcastDims(NodeContext& node, const Operand& first, const Operand& second)
{
    Sizes result(std::max(first.dims.size(), second.dims.size()));
    const auto makeSide = [&](const Operand& operand, size_t axis) {
        const auto operandAxis = static_cast<int>(std::ssize(operand.dims) - std::ssize(result) + axis);
        return Constraint::Side{operandAxis < 0 ? Expr(1) : operand.dims[operandAxis], operand.slot, operandAxis};
    };
    for (size_t axis = 0; axis < result.size(); ++axis)
        result[axis] = broadcastAxis(node, makeSide(first, axis), makeSide(second, axis));
    return result;
}

Sizes computeMatMulDims(NodeContext& node, Operand left, Operand right)
{
    if (left.dims.empty() || right.dims.empty())
        throw InsufficientShapeInfo();
    const auto leftInner = static_cast<int>(left.dims.size()) - 1;
    const int rightInner = std::max(0, static_cast<int>(right.dims.size()) - 2);
    node.require(Kind::Equal, {left.dims[leftInner], left.slot, leftInner},
                 {right.dims[rightInner], right.slot, rightInner});
    Sizes matrix;
    if (left.dims.size() > 1)
        matrix.push_back(left.dims[leftInner - 1]);
    if (right.dims.size() > 1)
        matrix.push_back(right.dims.back());
    left.dims.resize(std::max(0, leftInner - 1));
    right.dims.resize(rightInner);
    Sizes result = broadcastDims(node, left, right);
    result.append_range(matrix);
    return result;
}

Sizes computeGemmDims(NodeContext& node, int left, int right)
{
    const int rows = node.getIntAttribute("transA", 0) ? 1 : 0;
    const int columns = node.getIntAttribute("transB", 0) ? 0 : 1;
    const Sizes result{node.dims(left, 2)[rows], node.dims(right, 2)[columns]};
    node.require(Kind::Equal, node.side(left, 1 - rows), node.side(right, 1 - columns));
    return result;
}

void addBroadcastRules(RuleTable& table)
{
    table.addShapeRule({"Add",       "Sub",        "Mul",         "Div",  "Pow",     "Mod",         "And",
                        "Or",        "Xor",        "Equal",       "Less", "Greater", "LessOrEqual", "GreaterOrEqual",
                        "Min",       "Max",        "Sum",         "Mean", "Where",   "BitShift",    "BitwiseAnd",
                        "BitwiseOr", "BitwiseXor", "StringConcat"},
                       inferElementwise);
    table.addShapeRule({"MatMul", "MatMulInteger"}, inferMatMul<1>);
    table.addShapeRule({"QLinearMatMul"}, inferMatMul<3>);
    table.addShapeRule({"Gemm"}, inferGemm);
    table.addShapeRule({"Einsum"}, inferEinsum);
    table.addShapeRule({"PRelu"}, [](NodeContext& node) {
        if (constexpr int firstWithBroadcasting = 7; node.opset >= firstWithBroadcasting)
            checkScale(node);
    });
    table.addShapeRule({"LayerNormalization", "RMSNormalization"}, checkScale);
    table.addShapeRule({"BatchNormalization", "InstanceNormalization"}, checkChannels);
    table.addShapeRule({"LSTM", "GRU", "RNN"}, checkRecurrent);
    table.addShapeRule({"GroupNormalization", "MeanVarianceNormalization"},
                       [](NodeContext& node) { node.setTensor(0, node.input(0).type.element, node.dims(0)); });
}

void RuleTable::addShapeRule(std::initializer_list<std::string_view> operators, Rule rule)
{
    for (const std::string_view name : operators)
        m_rules[name].shapes = rule;
}

void RuleTable::addElementRule(std::initializer_list<std::string_view> operators, Rule rule)
{
    for (const std::string_view name : operators)
        m_rules[name].elements = rule;
}

Rules RuleTable::find(std::string_view name) const
{
    const auto found = m_rules.find(name);
    return found == m_rules.end() ? Rules() : found->second;
}

std::vector<std::string> RuleTable::listOperators() const
{
    return m_rules | std::views::keys | std::ranges::to<std::vector>();
}

const RuleTable& getRuleTable()
{
    static const RuleTable table = [] {
        RuleTable rules;
        for (const auto add : {addBroadcastRules, addLayoutRules, addSizingRules, addWindowRules, addAttentionRules,
                               addRuntimeOperatorRules, addArithmeticRules, addSelectionRules, addMachineLearningRules})
            add(rules);
        return rules;
    }();
    return table;
}

Rules findRules(const onnx::NodeProto& node)
{
    const RuleTable& table = getRuleTable();
    return isDefaultDomain(node.domain()) ? table.find(node.op_type())
                                          : table.find(node.domain() + '.' + node.op_type());
}

// Shape rules for the ai.onnx.ml operators whose schemas infer no shapes.

void addMachineLearningRules(RuleTable& table)
{
    table.addShapeRule({"ai.onnx.ml.Scaler", "ai.onnx.ml.Normalizer"}, inferFloatWithInputShape);
    table.addShapeRule({"ai.onnx.ml.Imputer"},
                       [](NodeContext& node) { node.setTensor(0, node.input(0).type.element, node.dims(0)); });
    table.addShapeRule({"ai.onnx.ml.LinearClassifier", "ai.onnx.ml.SVMClassifier", "ai.onnx.ml.TreeEnsembleClassifier"},
                       inferClassifier);
    table.addShapeRule({"ai.onnx.ml.LinearRegressor", "ai.onnx.ml.SVMRegressor"}, inferRegressor);
    table.addShapeRule({"ai.onnx.ml.TreeEnsembleRegressor"}, checkFeatureCount);
}

} // namespace lapidary
