#include "model/passes/fusion/normalization.h"

namespace lapidary {

FusionPattern describeRmsNormalizationFusion()
{
    const auto fuse = [](NodeId root, const MatchContext& context, Rewriter& rewriter) {
        return fuseNormalization(false, root, context, rewriter);
    };
    return {{"rms-normalization", {"Mul", "Div", "Cast"}, fuse},
            QT_TRANSLATE_NOOP("lapidary", "RMSNormalization, from a mean of squares")};
}

} // namespace lapidary
