#include "model/passes/fusion/normalization.h"

namespace lapidary {

FusionPattern describeLayerNormalizationFusion()
{
    const auto fuse = [](NodeId root, const MatchContext& context, Rewriter& rewriter) {
        return fuseNormalization(true, root, context, rewriter);
    };
    return {{"layer-normalization", {"Add", "Sub", "Mul", "Div", "Cast"}, fuse},
            QT_TRANSLATE_NOOP("lapidary", "LayerNormalization, from a mean and a variance")};
}

} // namespace lapidary
