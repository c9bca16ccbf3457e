#include "model/passes/fusion/activation.h"

namespace lapidary {
namespace {

constexpr int hardSwishOpset = 14;

double computeHardSwish(double x)
{
    return x * computeHardSigmoid(x, 1.0 / 6, 0.5);
}

RealFunction fitHardSwish(const Activation& /*activation*/, onnx::NodeProto& /*attributes*/)
{
    return computeHardSwish;
}

MatchResult fuseHardSwish(NodeId root, const MatchContext& context, Rewriter& rewriter)
{
    const ActivationOperator target{"HardSwish", hardSwishOpset, {"Clip", "Min", "HardSigmoid"}, fitHardSwish};
    MatchResult result = fuseActivation(target, root, context, rewriter);
    if (result || result.error().requiredOpset == 0)
        return result;
    // An earlier opset can express it in two nodes.
    for (const Activation& activation : listActivationsEndingAt(context, root, target.anchorOperators)) {
        if (activation.nodes.size() == 2 || activation.measureDeviation(computeHardSwish) > activation.tolerance)
            continue;
        onnx::NodeProto& gate = rewriter.createNode(root, "HardSigmoid", {activation.input},
                                                    rewriter.getName(context.output(root)) + "_gate");
        setFloat(gate, "alpha", 1.0 / 6);
        rewriter.replaceNode(root, "Mul", {activation.input, gate.output(0)});
        return {};
    }
    return result;
}

} // namespace

FusionPattern describeHardSwishFusion()
{
    return {{"hard-swish", {"Mul", "Div"}, fuseHardSwish},
            QT_TRANSLATE_NOOP("lapidary", "HardSwish, or below opset 14 HardSigmoid and Mul")};
}

} // namespace lapidary
