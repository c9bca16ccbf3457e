#pragma once

#include "model/runtime/executor.h"

namespace lapidary {

/// A value of the reference model, and the value of the candidate model that corresponds to it.
struct LayerMatch {
    ValueId referenceValue = noId;
    ValueId candidateValue = noId;
    /// The node that computes the candidate's value, before any Cast or Q/DQ pair.
    NodeId candidateNode = noId;
    /// A quantized value may be clipped where its consumers saturate, which is no error.
    float floor = std::numeric_limits<float>::lowest();
};

/// The names of the main graph's computed values that depend on the inputs.
std::vector<std::string> listActivations(const Index& index);
/// Excludes those that only enter a Cast or a Q/DQ pair, whose result stands for them.
std::vector<std::string> listFinalActivations(const Index& index);

/// Pairs floating-point values, in the reference's order. The graphs propose the pairs. Where a fusion makes several
/// plausible, the runs of the two models on one sample decide.
std::vector<LayerMatch> matchLayers(const Index& reference, const Index& candidate, const RunResult& expected,
                                    const RunResult& actual, const Context& context);

} // namespace lapidary
