#pragma once

#include "model/passes/match_context.h"

namespace lapidary {

/// The values whose SQNR says how accurate a model is: its floating-point outputs. An output that depends on a
/// selection, such as NonMaxSuppression, has no stable order, so the operands of the selection stand for it.
std::vector<ValueId> listMeasuredValues(const MatchContext& context);

/// The values before the final Softmax, Sigmoid and Concat nodes of `measured`. Their error predicts the outputs' from
/// few samples, and weighs a detector's scores as much as its boxes.
std::vector<ValueId> listProbeValues(const MatchContext& context, std::span<const ValueId> measured);

} // namespace lapidary
