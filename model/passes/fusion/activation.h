#pragma once

#include "model/passes/fusion/matching.h"

namespace lapidary {

using RealFunction = std::function<double(double)>;

/// Elementwise nodes that compute a function of one value. Exporters spell an activation in many ways, so a pattern
/// recognizes it by the function's values, not by its nodes.
struct Activation {
    ValueId input = noId;
    std::vector<NodeId> nodes; ///< The root first.
    NodeId anchor = noId;
    RealFunction evaluate;
    double tolerance = 0; ///< For the element type's rounding of the constants.

    /// The largest difference from `expected` at a set of arguments, relative where the value exceeds 1.
    double measureDeviation(const RealFunction& expected) const;
};

struct ActivationOperator {
    const char* opType;
    int requiredOpset;
    /// Every spelling has one of these operators.
    std::vector<std::string_view> anchorOperators;
    /// Returns the operator's function that is closest to the activation's, and may set the attributes for it.
    RealFunction (*fit)(const Activation& activation, onnx::NodeProto& attributes);
};

/// The groups of at least two nodes that end at `root` and have one of the `anchorOperators`, smallest first.
std::vector<Activation> listActivationsEndingAt(const MatchContext& context, NodeId root,
                                                std::span<const std::string_view> anchorOperators);

/// Replaces the smallest group that computes the operator's function.
MatchResult fuseActivation(const ActivationOperator& target, NodeId root, const MatchContext& context,
                           Rewriter& rewriter);

double computeSigmoid(double x);
double computeSoftplus(double x);
double computeHardSigmoid(double x, double alpha, double beta);

} // namespace lapidary
