#include "model/passes/fusion/activation.h"

namespace lapidary {
namespace {

RealFunction fitHardSigmoid(const Activation& activation, onnx::NodeProto& attributes)
{
    constexpr double step = 0x1p-10;
    const double beta = activation.evaluate(0);
    const double alpha = (activation.evaluate(step) - activation.evaluate(-step)) / (2 * step);
    setFloat(attributes, "alpha", alpha);
    setFloat(attributes, "beta", beta);
    // A plain clamp to [0, 1], as of an image, is no activation.
    return
        [=](double x) { return beta > 0 && beta < 1 && alpha > 0 ? computeHardSigmoid(x, alpha, beta) : std::nan(""); };
}

MatchResult fuseHardSigmoid(NodeId root, const MatchContext& context, Rewriter& rewriter)
{
    return fuseActivation({"HardSigmoid", 6, {"Clip", "Min"}, fitHardSigmoid}, root, context, rewriter);
}

} // namespace

FusionPattern describeHardSigmoidFusion()
{
    return {{"hard-sigmoid", {"Mul", "Div", "Clip", "Min", "Max"}, fuseHardSigmoid},
            QT_TRANSLATE_NOOP("lapidary", "HardSigmoid, from Add, Clip and Div")};
}

} // namespace lapidary
