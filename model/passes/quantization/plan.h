#pragma once

#include "model/analysis/quantization.h"
#include "model/passes/match_context.h"
#include "model/passes/quantization/scheme.h"
#include "model/tensor/quantization/distribution.h"

namespace lapidary {

struct QuantizedLayer {
    NodeId node = noId;
    double macCount = 0;
    /// The activations that a static layer consumes as integers, by input slot.
    std::vector<ValueId> inputs;
    /// The value that it produces as integers, after any Relu or Clip; noId if its result is a float.
    ValueId output = noId;
    std::optional<Tensor> weight;
    bool isWeightTransposed = false; ///< The node needs the transpose of `weight`.
    std::int64_t channelAxis = 0;
    std::int64_t outputRank = -1;
    /// Why it must stay in float, as a clause; empty if it can be quantized.
    QString obstacle;

    // quantizeParameters() sets these.
    Tensor codes;
    Tensor scales;
    std::optional<Tensor> bias; ///< Corrected; int32 if there are biasScales.
    std::optional<Tensor> biasScales;
};

/// Indices into QuantizationPlan::layers.
using LayerSet = std::set<size_t>;

/// Everything that the quantized version of each layer needs, so that any subset of them can be assembled.
struct QuantizationPlan {
    Model model;
    QuantizationMode mode = QuantizationMode::Static;
    QuantizationScheme scheme;
    std::int64_t blockSize = 0;
    std::vector<QuantizedLayer> layers;
    std::map<ValueId, AffineQuantization> activations;
    double totalMacCount = 0; ///< Of all nodes.

    double getMacShare(size_t position) const { return layers[position].macCount / std::max(totalMacCount, 1.0); }
    /// Finds the layers. `shapes` are those of a run.
    void findLayers(const Shapes& shapes, const Context& context);
    /// The values whose distribution a static plan needs.
    std::vector<ValueId> listCalibratedValues() const;
    void quantizeParameters(const std::map<ValueId, Distribution>& distributions, const Context& context);

    /// The model with `quantized` in integers.
    Model buildModel(const LayerSet& quantized) const;
    /// A model with the `outputs`, and with a further int64 input that selects the one layer to quantize.
    std::pair<Model, std::string> buildSwitchableModel(const LayerSet& candidates,
                                                       std::span<const ValueId> outputs) const;
};

} // namespace lapidary
