#include "model/passes/fusion/activation.h"

namespace lapidary {
namespace {

/// An operator's result from up to three operands. Attributes follow the inputs.
using ScalarKernel = double (*)(double, double, double);

ScalarKernel findScalarKernel(std::string_view opType)
{
    static const std::unordered_map<std::string_view, ScalarKernel> kernels{
        {"Identity", [](double x, double, double) { return x; }},
        {"Add", [](double x, double y, double) { return x + y; }},
        {"Sub", [](double x, double y, double) { return x - y; }},
        {"Mul", [](double x, double y, double) { return x * y; }},
        {"Div", [](double x, double y, double) { return x / y; }},
        {"Pow", [](double x, double y, double) { return std::pow(x, y); }},
        {"Min", [](double x, double y, double) { return std::min(x, y); }},
        {"Max", [](double x, double y, double) { return std::max(x, y); }},
        {"Neg", [](double x, double, double) { return -x; }},
        {"Relu", [](double x, double, double) { return std::max(x, 0.0); }},
        {"Erf", [](double x, double, double) { return std::erf(x); }},
        {"Tanh", [](double x, double, double) { return std::tanh(x); }},
        {"Sigmoid", [](double x, double, double) { return computeSigmoid(x); }},
        {"Softplus", [](double x, double, double) { return computeSoftplus(x); }},
        {"Clip", [](double x, double low, double high) { return std::min(std::max(x, low), high); }},
        {"HardSigmoid", computeHardSigmoid}};
    const auto found = kernels.find(opType);
    return found == kernels.end() ? nullptr : found->second;
}

struct ScalarStep {
    ScalarKernel kernel = nullptr;
    ValueId output = noId;
    std::array<ValueId, 3> inputs{noId, noId, noId}; ///< noId for a constant.
    std::array<double, 3> constants{};
};

std::optional<ScalarStep> compileScalarStep(const MatchContext& context, NodeId id)
{
    const ScalarKernel kernel = id == noId ? nullptr : findScalarKernel(context.getStandardOpType(id));
    if (!kernel)
        return std::nullopt;
    const Node& node = context.index.node(id);
    ScalarStep step{kernel, node.firstOutput()};
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const bool isClip = node.proto->op_type() == "Clip";
    if (node.inputs.size() > (isClip ? 3 : 2) || (node.inputs.size() < 2 && isAnyOp(*node.proto, {"Min", "Max"})))
        return std::nullopt;
    step.constants = isClip ? std::array{0.0, getFloatAttribute(*node.proto, "min", -infinity),
                                         getFloatAttribute(*node.proto, "max", infinity)}
                            : std::array{0.0, getFloatAttribute(*node.proto, "alpha", 0.2),
                                         getFloatAttribute(*node.proto, "beta", 0.5)};
    for (const auto& [slot, input] : std::views::enumerate(node.inputs)) {
        const std::optional<double> constant = findScalar(context, input);
        step.inputs[slot] = constant ? noId : input;
        step.constants[slot] = constant.value_or(step.constants[slot]);
    }
    return step;
}

/// `steps` are in reverse order of execution.
double evaluateSteps(std::span<const ScalarStep> steps, ValueId input, double argument)
{
    std::map<ValueId, double> values{{input, argument}};
    for (const ScalarStep& step : steps | std::views::reverse) {
        std::array operands = step.constants;
        for (const auto& [operand, id] : std::views::zip(operands, step.inputs))
            operand = id == noId ? operand : values.at(id);
        values[step.output] = std::apply(step.kernel, operands);
    }
    return values.at(steps.front().output);
}

} // namespace

double computeSigmoid(double x)
{
    return 1 / (1 + std::exp(-x));
}

double computeSoftplus(double x)
{
    return std::max(x, 0.0) + std::log1p(std::exp(-std::abs(x)));
}

double computeHardSigmoid(double x, double alpha, double beta)
{
    return std::clamp(alpha * x + beta, 0.0, 1.0);
}

double Activation::measureDeviation(const RealFunction& expected) const
{
    double deviation = 0;
    double magnitude = 1e-3;
    for (int step = 0; step < 90; ++step) { // up to 1e12, and densely where activations bend
        magnitude *= magnitude > 0.1 && magnitude < 10 ? 1.07 : 4;
        for (const double x : {magnitude, -magnitude}) {
            const double error = std::abs(evaluate(x) - expected(x)) / std::max(1.0, std::abs(expected(x)));
            deviation = std::isnan(error) ? std::numeric_limits<double>::infinity() : std::max(deviation, error);
        }
    }
    return deviation;
}

std::vector<Activation> listActivationsEndingAt(const MatchContext& context, NodeId root,
                                                std::span<const std::string_view> anchorOperators)
{
    const ElementInfo& type = getElementInfo(getElementType(context, context.output(root)));
    Activation activation{.tolerance = type.bits > 16 ? 1e-5 : 2e-3};
    std::vector<Activation> activations;
    std::vector<ScalarStep> steps;
    // The values that the group consumes, by their producers. The latest one joins the group next.
    std::set<std::pair<NodeId, ValueId>> frontier{{root, context.output(root)}};
    constexpr size_t maxNodeCount = 12;
    while (type.kind == ElementInfo::Kind::Float && !frontier.empty() && steps.size() < maxNodeCount) {
        const NodeId node = frontier.extract(std::prev(frontier.end())).value().first;
        const std::optional<ScalarStep> step = compileScalarStep(context, node);
        if (!step)
            break;
        steps.push_back(*step);
        activation.nodes.push_back(node);
        if (std::ranges::contains(anchorOperators, context.getStandardOpType(node)))
            activation.anchor = node;
        for (const ValueId input : step->inputs) {
            if (input != noId)
                frontier.emplace(context.index.value(input).producer, input);
        }
        activation.input = frontier.size() == 1 ? frontier.begin()->second : noId;
        if (activation.input == noId || activation.anchor == noId || steps.size() < 2 ||
            getRank(context, activation.input) != getRank(context, context.output(root)))
            continue;
        activation.evaluate = std::bind_front(evaluateSteps, steps, activation.input);
        activations.push_back(activation);
    }
    return activations;
}

MatchResult fuseActivation(const ActivationOperator& target, NodeId root, const MatchContext& context,
                           Rewriter& rewriter)
{
    MatchResult failure = reportMatchFailure();
    for (const Activation& activation : listActivationsEndingAt(context, root, target.anchorOperators)) {
        onnx::NodeProto attributes;
        const double deviation = activation.measureDeviation(target.fit(activation, attributes));
        if (constexpr double maxNearDeviation = 0.25; deviation > activation.tolerance) {
            if (deviation < maxNearDeviation)
                failure =
                    reportMatchFailure(activation.anchor, Tr::tr("its constants make it differ from `%1` by up to %2")
                                                              .arg(target.opType)
                                                              .arg(deviation, 0, 'g', 2));
            continue;
        }
        if (MatchResult checked =
                checkReplacement(context, root, activation.nodes, activation.anchor, target.requiredOpset);
            !checked)
            return checked;
        if (getElementType(context, activation.input) == onnx::TensorProto::DOUBLE)
            return reportMatchFailure(activation.anchor,
                                      Tr::tr("runtimes do not compute `%1` in float64").arg(target.opType));
        *rewriter.replaceNode(root, target.opType, {activation.input}).mutable_attribute() = attributes.attribute();
        return {};
    }
    return failure;
}

} // namespace lapidary
