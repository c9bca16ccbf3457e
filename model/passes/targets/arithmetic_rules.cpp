#include "model/passes/targets/lowering.h"

#include "model/base/text.h"

namespace lapidary {
namespace {

using Name = Lowering::Name;

Dims listAxes(std::int64_t first, std::int64_t end)
{
    return {std::from_range, std::views::iota(first, end)};
}

/// Returns the product of the input's sizes along `axes`.
double countReducedElements(const Lowering& lowering, const Dims& axes)
{
    double count = 1;
    for (const std::int64_t axis : axes)
        count *= static_cast<double>(lowering.getInputSize(axis));
    return count;
}

/// A sum or a mean of a value that has the shape of the node's input, with whichever the target has.
Name addReduction(Lowering& lowering, bool isMean, const Name& value, const Dims& axes, std::int64_t keepsDims = 1)
{
    GraphEmitter& graph = lowering.graph;
    const auto isUsable = [&](const char* opType) {
        return graph.supportsOperator(opType) && lowering.node.op_type() != opType;
    };
    const bool usesMean = isUsable("ReduceMean") && (isMean || !isUsable("ReduceSum"));
    Lowering::require(usesMean || isUsable("ReduceSum"));
    Name reduced = graph.addNodeWithAxes(usesMean ? "ReduceMean" : "ReduceSum", value, axes, {{"keepdims", keepsDims}});
    if (usesMean == isMean)
        return reduced;
    Lowering::require(
        !getElementInfo(getElementType(lowering.context, lowering.context.input(lowering.id))).isInteger());
    return graph.addNode(isMean ? "Div" : "Mul", {reduced, graph.addNumber(countReducedElements(lowering, axes))});
}

Name addAffine(Lowering& lowering, Name value, const std::function<Name(const Name&)>& alignParameter)
{
    for (const auto& [slot, opType] : {std::pair(1, "Mul"), {2, "Add"}}) {
        if (lowering.hasInput(slot))
            value = lowering.graph.addNode(opType, {value, alignParameter(lowering.getInput(slot))});
    }
    return value;
}

Name alignWithChannels(Lowering& lowering, const Name& parameter)
{
    Dims dims(lowering.getInputRank() - 1, 1);
    dims.at(0) = -1;
    return lowering.graph.addReshape(parameter, dims);
}

Name addStandardization(Lowering& lowering, const Name& value, bool subtractsMean,
                        const std::function<Name(const Name&)>& addMean)
{
    GraphEmitter& graph = lowering.graph;
    const ElementType type = getElementType(lowering.context, lowering.context.input(lowering.id));
    Lowering::require(getElementInfo(type).bits >= 32); // the squares would overflow
    const Name centered = subtractsMean ? graph.addNode("Sub", {value, addMean(value)}) : value;
    return graph.addFormula("Div(a, Sqrt(Add(b, epsilon)))",
                            {{"a", centered},
                             {"b", addMean(graph.addNode("Mul", {centered, centered}))},
                             {"epsilon", getFloatAttribute(lowering.node, "epsilon", 1e-5)}});
}

Name lowerNormalization(Lowering& lowering)
{
    const bool isInstance = lowering.node.op_type() == "InstanceNormalization";
    const Dims axes = listAxes(isInstance ? 2 : lowering.getAxis(-1), lowering.getInputRank());
    const Name standardized =
        addStandardization(lowering, lowering.getInput(), lowering.node.op_type() != "RMSNormalization",
                           [&](const Name& value) { return addReduction(lowering, true, value, axes); });
    return addAffine(lowering, standardized, [&](const Name& parameter) {
        return isInstance ? alignWithChannels(lowering, parameter) : parameter;
    });
}

Name lowerGroupNormalization(Lowering& lowering)
{
    GraphEmitter& graph = lowering.graph;
    const Dims dims = lowering.getInputDims();
    Lowering::require(lowering.getInputDims(1) == Dims{dims.at(1)}); // before opset 21, it has one scale for each group
    const Name grouped = graph.addReshape(lowering.getInput(), {dims[0], lowering.getInt("num_groups", 1), -1});
    const Name standardized = addStandardization(
        lowering, grouped, true, [&](const Name& value) { return graph.addNodeWithAxes("ReduceMean", value, {2}); });
    return addAffine(lowering, graph.addReshape(standardized, dims),
                     std::bind_front(alignWithChannels, std::ref(lowering)));
}

Name lowerBatchNormalization(Lowering& lowering)
{
    Lowering::require(lowering.getInt("training_mode", 0) == 0);
    GraphEmitter& graph = lowering.graph;
    std::vector<double> scales = readReals(lowering.getConstantInput(1));
    std::vector<double> biases = readReals(lowering.getConstantInput(2));
    const std::vector<double> means = readReals(lowering.getConstantInput(3));
    const std::vector<double> variances = readReals(lowering.getConstantInput(4));
    for (auto [scale, bias, mean, variance] : std::views::zip(scales, biases, means, variances)) {
        scale /= std::sqrt(variance + getFloatAttribute(lowering.node, "epsilon", 1e-5));
        bias -= mean * scale;
    }
    Dims dims(lowering.getInputRank() - 1, 1);
    dims.at(0) = std::ssize(scales);
    return graph.addFormula(
        "Add(Mul(a, b), c)",
        {{"a", lowering.getInput()}, {"b", graph.addNumbers(dims, scales)}, {"c", graph.addNumbers(dims, biases)}});
}

Name lowerLpNormalization(Lowering& lowering)
{
    GraphEmitter& graph = lowering.graph;
    const bool isEuclidean = lowering.getInt("p", 2) == 2;
    const Name terms = graph.addFormula(isEuclidean ? "Mul(a, a)" : "Abs(a)", {{"a", lowering.getInput()}});
    return graph.addFormula(
        isEuclidean ? "Div(a, Sqrt(Add(b, 1e-36)))" : "Div(a, Add(b, 1e-36))",
        {{"a", lowering.getInput()}, {"b", addReduction(lowering, false, terms, {lowering.getAxis(-1)})}});
}

Name lowerSoftmax(Lowering& lowering)
{
    GraphEmitter& graph = lowering.graph;
    const bool hasSingleAxis = graph.opset() >= 13;
    const std::int64_t axis = lowering.getAxis(hasSingleAxis ? -1 : 1);
    const Dims axes = listAxes(axis, hasSingleAxis ? axis + 1 : lowering.getInputRank());
    const Name shifted =
        graph.addNode("Sub", {lowering.getInput(), graph.addNodeWithAxes("ReduceMax", lowering.getInput(), axes)});
    const Name sum = addReduction(lowering, false, graph.addNode("Exp", {shifted}), axes);
    return graph.addFormula(lowering.node.op_type() == "Softmax" ? "Div(Exp(a), b)" : "Sub(a, Log(b))",
                            {{"a", shifted}, {"b", sum}});
}

Name lowerReduction(Lowering& lowering)
{
    GraphEmitter& graph = lowering.graph;
    const std::string& opType = lowering.node.op_type();
    Dims axes = lowering.hasInput(1) ? readIntegers(lowering.getConstantInput(1)) : lowering.getInts("axes", {});
    Lowering::require(!axes.empty() || lowering.getInt("noop_with_empty_axes", 0) == 0);
    if (axes.empty())
        axes = listAxes(opType.starts_with("Global") ? 2 : 0, lowering.getInputRank());
    const std::int64_t keepsDims = lowering.getInt("keepdims", 1);
    if (opType == "GlobalMaxPool")
        return graph.addNodeWithAxes("ReduceMax", lowering.getInput(), axes);
    if (opType == "ReduceMin" || opType == "ReduceMax") {
        const Name negated = graph.addNode("Neg", {lowering.getInput()});
        return graph.addNode("Neg", {graph.addNodeWithAxes(opType == "ReduceMin" ? "ReduceMax" : "ReduceMin", negated,
                                                           axes, {{"keepdims", keepsDims}})});
    }
    const bool squares = opType == "ReduceL2" || opType == "ReduceSumSquare";
    const Name terms = graph.addFormula(squares                ? "Mul(a, a)"
                                        : opType == "ReduceL1" ? "Abs(a)"
                                                               : "a",
                                        {{"a", lowering.getInput()}});
    const bool isMean = opType == "ReduceMean" || opType == "GlobalAveragePool";
    return graph.addFormula(opType == "ReduceL2"       ? "Sqrt(a)"
                            : opType == "ReduceLogSum" ? "Log(a)"
                                                       : "a",
                            {{"a", addReduction(lowering, isMean, terms, axes, keepsDims)}});
}

Name lowerGelu(Lowering& lowering)
{
    return lowering.graph.addFormula(
        lowering.getString("approximate", "none") == "tanh"
            ? "Mul(Mul(a, 0.5), Add(Tanh(Mul(a, Add(Mul(Mul(a, a), 0.035677408136300125), 0.7978845608028654))), 1))"
            : "Mul(Mul(a, 0.5), Add(Erf(Mul(a, 0.7071067811865476)), 1))",
        {{"a", lowering.getInput()}});
}

/// tanh of an odd polynomial, fitted by least squares. It is within 4e-6 of erf, which is 1 in float32 beyond the
/// bound.
Name lowerErf(Lowering& lowering)
{
    GraphEmitter& graph = lowering.graph;
    const Name bounded = graph.addFormula("Clip(a, -4, 4)", {{"a", lowering.getInput()}});
    const Name square = graph.addNode("Mul", {bounded, bounded});
    constexpr std::array coefficients{3.275318389e-05, -4.192969157e-04, -4.868508169e-04, 1.029252933e-01,
                                      1.128359489};
    Name polynomial = graph.addNumber(coefficients.front());
    for (const double coefficient : coefficients | std::views::drop(1))
        polynomial = graph.addFormula("Add(Mul(a, b), c)", {{"a", square}, {"b", polynomial}, {"c", coefficient}});
    return graph.addFormula("Tanh(Mul(a, b))", {{"a", bounded}, {"b", polynomial}});
}

Name lowerPow(Lowering& lowering)
{
    const std::map<double, std::string_view> formulas{{2, "Mul(a, a)"},      {3, "Mul(Mul(a, a), a)"},
                                                      {0.5, "Sqrt(a)"},      {-0.5, "Reciprocal(Sqrt(a))"},
                                                      {-1, "Reciprocal(a)"}, {4, "Mul(Mul(a, a), Mul(a, a))"}};
    const auto found = formulas.find(findScalar(lowering.context, lowering.context.input(lowering.id, 1)).value_or(0));
    Lowering::require(found != formulas.end() && lowering.getInputRank(1) <= lowering.getInputRank());
    return lowering.graph.addFormula(found->second, {{"a", lowering.getInput()}});
}

Name lowerClip(Lowering& lowering)
{
    Name value = lowering.getInput();
    for (const auto& [slot, opType] : {std::pair(1, "Max"), {2, "Min"}})
        value = lowering.hasInput(slot) ? lowering.graph.addNode(opType, {value, lowering.getInput(slot)}) : value;
    return value;
}

Name lowerVariadicOperator(Lowering& lowering)
{
    const std::string& opType = lowering.node.op_type();
    const bool isSum = opType == "Sum" || opType == "Mean";
    Lowering::require(isSum || lowering.node.input_size() != 2);
    Name value = lowering.getInput();
    for (const Name& input : lowering.node.input() | std::views::drop(1))
        value = lowering.graph.addNode(isSum ? "Add" : opType, {value, input});
    return opType == "Mean"
               ? lowering.graph.addNode("Div", {value, lowering.graph.addNumber(lowering.node.input_size())})
               : value;
}

/// A product with a mask turns an infinity into NaN, so this applies only where the choice or both values are fixed.
Name lowerWhere(Lowering& lowering)
{
    const auto findElements = [&](size_t slot) {
        return lowering.context.findFixedElements(lowering.context.input(lowering.id, slot));
    };
    const auto isFinite = [](double number) { return std::isfinite(number); };
    for (const size_t slot : {1, 2})
        Lowering::require(findElements(slot) ? std::ranges::all_of(readReals(*findElements(slot)), isFinite)
                                             : findElements(0).has_value());
    Lowering::require(getElementType(lowering.context, lowering.context.output(lowering.id)) !=
                      onnx::TensorProto::BOOL);
    return lowering.graph.addFormula(
        "Add(Mul(b, Number(a)), Mul(c, Sub(1, Number(a))))",
        {{"a", lowering.getInput(0)}, {"b", lowering.getInput(1)}, {"c", lowering.getInput(2)}});
}

/// Makes the value exact in the new type first, for a target that treats a Cast as a copy.
Name lowerCast(Lowering& lowering)
{
    const auto type = static_cast<ElementType>(lowering.getInt("to", 0));
    const GraphEmitter::Variables input{{"a", lowering.getInput()}};
    const ElementType inputType = getElementType(lowering.context, lowering.context.input(lowering.id));
    Lowering::require(getElementInfo(inputType).kind == ElementInfo::Kind::Float);
    if (type == onnx::TensorProto::BOOL)
        return lowering.graph.addFormula("Not(Equal(a, 0))", input);
    Lowering::require(getElementInfo(type).isInteger());
    return lowering.graph.addCast(lowering.graph.addFormula("Floor(Mul(Sign(a), Floor(Abs(a))))", input), type);
}

Name lowerGemm(Lowering& lowering)
{
    GraphEmitter& graph = lowering.graph;
    const auto addOperand = [&](size_t slot, const char* transposes) {
        if (lowering.getInt(transposes, 0) == 0)
            return lowering.getInput(slot);
        const std::optional<Tensor> weight =
            findConstantTensor(lowering.context.model, lowering.context.input(lowering.id, slot));
        return weight ? graph.addConstant(
                            copyStrided(*weight, {weight->dims.at(1), weight->dims[0]}, {1, weight->dims[1]}))
                      : graph.addNode("Transpose", {lowering.getInput(slot)}, {{"perm", Dims{1, 0}}});
    };
    const auto addScale = [&](const Name& value, const char* attribute) {
        const double factor = getFloatAttribute(lowering.node, attribute, 1);
        return factor == 1 ? value : graph.addNode("Mul", {value, graph.addNumber(factor)});
    };
    const Name product = addScale(graph.addNode("MatMul", {addOperand(0, "transA"), addOperand(1, "transB")}), "alpha");
    return lowering.hasInput(2) ? graph.addNode("Add", {product, addScale(lowering.getInput(2), "beta")}) : product;
}

/// Multiplies matrices: with a vector or a batch on the left, and a vector or a matrix on the right.
Name lowerMatMul(Lowering& lowering)
{
    GraphEmitter& graph = lowering.graph;
    const std::int64_t innerSize = lowering.getInputSize(-1);
    const bool usesGemm = !graph.supportsOperator("MatMul");
    Lowering::require(lowering.getInputRank(1) <= 2 &&
                      (usesGemm || lowering.getInputRank(0) != 2 || lowering.getInputRank(1) != 2));
    const Name right =
        lowering.getInputRank(1) == 2 ? lowering.getInput(1) : graph.addReshape(lowering.getInput(1), {innerSize, 1});
    const Name product =
        graph.addNode(usesGemm ? "Gemm" : "MatMul", {graph.addReshape(lowering.getInput(), {-1, innerSize}), right});
    return graph.addReshape(product, lowering.getOutputDims());
}

/// A contraction of two operands in which no letter repeats within an operand, and none is summed out of only one.
Name lowerEinsum(Lowering& lowering)
{
    static const QRegularExpression syntax(R"(\A(\w+),(\w+)->(\w+)\z)");
    const QRegularExpressionMatch match = syntax.match(toQt(lowering.getString("equation", "")).remove(u' '));
    Lowering::require(match.hasMatch());
    const std::array terms{match.captured(1), match.captured(2), match.captured(3)};
    std::map<QChar, std::int64_t> sizes;
    std::map<int, QString> groups; // by the bits of the terms that have the letter
    for (const size_t slot : {0, 1}) {
        const Dims dims = lowering.getInputDims(slot);
        for (const auto& [letter, size] : std::views::zip(terms[slot], dims)) {
            const auto [entry, isNew] = sizes.try_emplace(letter, size);
            Lowering::require(entry->second == size && terms[slot].count(letter) == 1);
            if (isNew)
                groups[static_cast<int>(terms[0].count(letter) + 2 * terms[1].count(letter) +
                                        4 * terms[2].count(letter))] += letter;
        }
    }
    Lowering::require(!groups.contains(1) && !groups.contains(2));
    const auto [batch, rows, inner, columns] = std::tuple(groups[7], groups[5], groups[3], groups[6]);
    GraphEmitter& graph = lowering.graph;
    const auto listSizes = [&](const QString& letters) {
        return mapToVector(letters, [&](QChar letter) { return sizes[letter]; });
    };
    const auto addTranspose = [&](const Name& value, const QString& from, const QString& to) {
        const Dims permutation = mapToVector(to, [&](QChar letter) -> std::int64_t { return from.indexOf(letter); });
        return graph.addNode("Transpose", {value}, {{"perm", permutation}});
    };
    const auto addMatrices = [&](size_t slot, const QString& first, const QString& second) {
        return graph.addReshape(
            addTranspose(lowering.getInput(slot), terms[slot], batch + first + second),
            {-1, countElements(listSizes(first)).value(), countElements(listSizes(second)).value()});
    };
    const Name product = graph.addNode("MatMul", {addMatrices(0, rows, inner), addMatrices(1, inner, columns)});
    return addTranspose(graph.addReshape(product, listSizes(batch + rows + columns)), batch + rows + columns, terms[2]);
}

} // namespace

std::span<const LoweringRule> getArithmeticRules()
{
    static const std::vector<LoweringRule> rules{
        {{"LayerNormalization", "RMSNormalization", "InstanceNormalization"}, lowerNormalization},
        {{"GroupNormalization"}, lowerGroupNormalization},
        {{"BatchNormalization"}, lowerBatchNormalization},
        {{"LpNormalization"}, lowerLpNormalization},
        {{"Softmax", "LogSoftmax"}, lowerSoftmax},
        {{"ReduceMean", "ReduceSum", "ReduceL1", "ReduceL2", "ReduceSumSquare", "ReduceLogSum", "ReduceMin",
          "ReduceMax", "GlobalAveragePool", "GlobalMaxPool"},
         lowerReduction},
        {{"Gelu"}, lowerGelu},
        {{"Erf"}, lowerErf},
        {{"Pow"}, lowerPow},
        {{"Clip"}, lowerClip},
        {{"Sum", "Mean", "Max", "Min"}, lowerVariadicOperator},
        {{"Where"}, lowerWhere},
        {{"Cast"}, lowerCast},
        {{"Gemm"}, lowerGemm},
        {{"MatMul"}, lowerMatMul},
        {{"Einsum"}, lowerEinsum},
    };
    return rules;
}

} // namespace lapidary
