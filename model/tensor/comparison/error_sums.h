#pragma once

#include "model/base/context.h"
#include "model/tensor/element_type.h"

namespace lapidary {

/// Sums over the elements of pairs of tensors, from which error metrics follow. They accumulate in constant memory.
/// Elements are compared as float32. Those whose expected value is a mask value or NaN are skipped.
struct ErrorSums {
    double expectedEnergy = 0;
    double actualEnergy = 0;
    double errorEnergy = 0;
    double maxAbsError = 0;

    ErrorSums& operator+=(const ErrorSums& other);
    /// The signal-to-quantization-noise ratio in decibels, at least -300; nullopt if the values are identical.
    std::optional<double> computeSqnr() const;
    double computeCosine() const;
};

/// The tensors must have equal element counts. Elements below `floor` are raised to it.
ErrorSums computeErrorSums(const Tensor& expected, const Tensor& actual, const Context& context = {},
                           float floor = std::numeric_limits<float>::lowest());
/// The sums for each index along `axis`.
std::vector<ErrorSums> computeChannelErrorSums(const Tensor& expected, const Tensor& actual, size_t axis,
                                               const Context& context = {});

/// "21.4 dB", or "exact" for nullopt.
QString formatSqnr(std::optional<double> sqnr);

} // namespace lapidary
