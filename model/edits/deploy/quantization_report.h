#pragma once

#include "model/edits/edit.h"
#include "model/passes/quantization/quantizer.h"

namespace lapidary {

/// For each obstacle, a line with the operators that it keeps in float.
QStringList formatLayerObstacles(const QuantizationPlan& plan);

/// States the result's accuracy, integer share, size and latency, and the layers that stay in float.
EditResult describeQuantization(const Model& original, const Quantizer& quantizer, const QuantizationResult& result,
                                const DatasetOptions& dataset, const Context& context);

} // namespace lapidary
