#include "model/passes/fusion/activation.h"

namespace lapidary {
namespace {

RealFunction fitSwish(const Activation& activation, onnx::NodeProto& attributes)
{
    const auto alpha = static_cast<float>(-std::log(1 / activation.evaluate(1) - 1));
    if (alpha != 1)
        setFloat(attributes, "alpha", alpha);
    return [alpha](double x) { return x * computeSigmoid(alpha * x); };
}

MatchResult fuseSwish(NodeId root, const MatchContext& context, Rewriter& rewriter)
{
    return fuseActivation({"Swish", 24, {"Sigmoid"}, fitSwish}, root, context, rewriter);
}

} // namespace

FusionPattern describeSwishFusion()
{
    return {{"swish", {"Mul"}, fuseSwish}, QT_TRANSLATE_NOOP("lapidary", "Swish, from Sigmoid and Mul")};
}

} // namespace lapidary
