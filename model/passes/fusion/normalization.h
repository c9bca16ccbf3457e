#pragma once

#include "model/passes/fusion/matching.h"

namespace lapidary {

/// Replaces the nodes that end at `root` with LayerNormalization, or without `subtractsMean` with RMSNormalization.
///
/// Exporters order the arithmetic in many ways. The nodes are therefore expanded to a polynomial in the input, its
/// moments and the inverse deviation, which is the same for all of them.
MatchResult fuseNormalization(bool subtractsMean, NodeId root, const MatchContext& context, Rewriter& rewriter);

} // namespace lapidary
