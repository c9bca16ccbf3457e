#pragma once

#include "model/tensor/quantization/kernels.h"

#include <onnx/onnx_pb.h>

namespace lapidary {

enum class QuantizationMode { Static, Dynamic, Int4 };

/// Where a target needs Q/DQ nodes, and which integers it accepts.
struct QuantizationScheme {

    bool isSymmetric = false; ///< Activations are int8 with zero point 0, instead of uint8.
    /// Processors without VNNI add each two adjacent uint8 × int8 products in 16 bits, which can saturate. A target
    /// avoids that with 7-bit weights or, if the order of its products is known, by a limit on each two weights' sum.
    int maxWeightCode = 127;
    bool limitsPairSums = false;
    /// The integer kernels exist only between a DQ and a Q, take an int32 bias, and include Add, Concat and MaxPool.
    /// Otherwise the target quantizes only the inputs of layers, and residual inputs.
    bool quantizesOutputs = false;
    bool supportsConvTranspose = true;
    bool supportsDynamic = false;

    static constexpr std::array keys{"symmetric",         "max_weight",     "limits_pair_sums",
                                     "quantizes_outputs", "conv_transpose", "dynamic"};
    IntegerLimits getActivationLimits() const { return isSymmetric ? IntegerLimits{-127, 127} : IntegerLimits{0, 255}; }
};

} // namespace lapidary
