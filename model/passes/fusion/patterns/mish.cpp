#include "model/passes/fusion/activation.h"

namespace lapidary {
namespace {

RealFunction fitMish(const Activation& /*activation*/, onnx::NodeProto& /*attributes*/)
{
    return [](double x) { return x * std::tanh(computeSoftplus(x)); };
}

MatchResult fuseMish(NodeId root, const MatchContext& context, Rewriter& rewriter)
{
    return fuseActivation({"Mish", 18, {"Softplus"}, fitMish}, root, context, rewriter);
}

} // namespace

FusionPattern describeMishFusion()
{
    return {{"mish", {"Mul"}, fuseMish}, QT_TRANSLATE_NOOP("lapidary", "Mish, from Softplus, Tanh and Mul")};
}

} // namespace lapidary
