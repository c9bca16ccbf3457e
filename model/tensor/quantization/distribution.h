#pragma once

#include "model/tensor/elements.h"
#include "model/tensor/quantization/kernels.h"

namespace lapidary {

struct AffineQuantization {
    float scale = 1;
    int zeroPoint = 0;
};

/// The distribution of a value's elements over many tensors, in constant memory.
struct Distribution {
    std::vector<std::uint64_t> counts; ///< See countMagnitudeBins(); empty until a tensor is added.
    float minimum = 0;
    float maximum = 0;
    bool isFinite = true;
    /// Along axis 1. They are empty if a tensor has fewer axes, or if the tensors differ in that dimension.
    std::vector<double> channelSums;
    std::vector<float> channelMaxAbsValues;
    double elementCount = 0;

    void addTensor(std::span<const float> values, const Dims& dims);
    Distribution& operator+=(const Distribution& other);

    /// The parameters of the lowest expected squared error. Errors in values below `floor` do not count.
    AffineQuantization selectQuantization(IntegerLimits limits, bool isSymmetric,
                                          float floor = std::numeric_limits<float>::lowest()) const;

    auto tie(this auto& self)
    {
        return std::tie(self.counts, self.minimum, self.maximum, self.isFinite, self.channelSums,
                        self.channelMaxAbsValues, self.elementCount);
    }
};

} // namespace lapidary
