#pragma once

#include "model/runtime/accuracy/layer_matching.h"
#include "model/runtime/verifier.h"
#include "model/tensor/comparison/error_sums.h"

namespace lapidary {

struct LayerError {
    LayerMatch match;
    std::string node;  ///< The reference's name for the node, or else for its first output.
    std::string value; ///< The reference's name.
    std::string candidateValue;
    std::string opType;
    ErrorSums accumulated;
    /// Of the candidate's node on the reference's inputs; nullopt if that run has failed.
    std::optional<ErrorSums> local;
    size_t worstSample = 0;
    std::optional<double> worstSampleSqnr;
};

struct LayerReport {
    VerificationReport outputs;
    std::vector<LayerError> layers; ///< In the reference's order.
};

/// Like verifyModels(), with the errors of the intermediate values.
LayerReport compareModelLayers(const Model& reference, const Model& candidate, Dataset dataset,
                               VerifyOptions options = {}, const Context& context = {});

} // namespace lapidary
