#pragma once

#include "model/ir/model.h"

namespace lapidary {

/// Whether the operator may draw random numbers.
bool isRandomOperator(const onnx::NodeProto& node);
/// The nodes that draw random numbers and have no seed.
std::vector<NodeId> listUnseededNodes(const Index& index);

enum class RandomMode {
    DistinctSeeds, ///< Numbered in graph order, for two models with corresponding random nodes.
    OneSeed,
    /// Each node returns its mean, because its random numbers depend on the batch size.
    Mean,
};

/// Makes two runs of the model, or of an equivalent one, return the same outputs. Node and value ids stay valid.
Model makeDeterministic(const Model& model, RandomMode mode);

} // namespace lapidary
