#include "model/passes/fusion/activation.h"

#include <numbers>

namespace lapidary {
namespace {

RealFunction fitGelu(const Activation& activation, onnx::NodeProto& attributes)
{
    const auto exact = [](double x) { return x / 2 * (1 + std::erf(x / std::numbers::sqrt2)); };
    const auto approximate = [](double x) {
        return x / 2 * (1 + std::tanh(std::sqrt(2 / std::numbers::pi) * (x + 0.044715 * x * x * x)));
    };
    if (activation.measureDeviation(exact) <= activation.measureDeviation(approximate))
        return exact;
    setString(attributes, "approximate", "tanh");
    return approximate;
}

MatchResult fuseGelu(NodeId root, const MatchContext& context, Rewriter& rewriter)
{
    return fuseActivation({"Gelu", 20, {"Erf", "Tanh"}, fitGelu}, root, context, rewriter);
}

} // namespace

FusionPattern describeGeluFusion()
{
    return {{"gelu", {"Mul", "Div", "Add"}, fuseGelu},
            QT_TRANSLATE_NOOP("lapidary", "Gelu, from its Erf or Tanh form")};
}

} // namespace lapidary
