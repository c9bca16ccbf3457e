#pragma once

#include "model/ir/model.h"

namespace lapidary {

/// The output of the Relu, or the Clip from 0, that is the only consumer of `id`; else `id`.
ValueId skipRectifier(const Model& model, ValueId id);

/// The value below which the result of the consumers of `id` no longer changes: -3 for HardSwish, else the lowest
/// float.
float findSaturationFloor(const Index& index, ValueId id);

/// A warning for each kind of Q/DQ placement that ONNX Runtime's CPU provider does not run on integer kernels.
std::vector<Diagnostic> checkQuantization(const Model& model);

} // namespace lapidary
