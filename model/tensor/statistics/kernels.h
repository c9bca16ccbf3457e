#pragma once

#include "model/tensor/comparison/error_sums.h"

#include <cstdint>
#include <limits>
#include <span>

/// The inner loops of the statistics, compiled for each of the processor's vector instruction sets.
namespace lapidary {

/// Statistics of the finite values.
struct Moments {
    double count = 0;
    double zeros = 0;
    double mean = 0;
    double squares = 0; ///< The sum of the squared distances from the mean.
    double minimum = std::numeric_limits<double>::infinity();
    double maximum = -std::numeric_limits<double>::infinity();
    bool isIntegral = true;
};

/// Skips non-finite values.
Moments computeMoments(std::span<const double> values);
/// Assigns each value the bin `(value / 2 - low / 2) * scale`, at most `lastBin`, and non-finite values `lastBin + 1`.
/// Halving prevents overflow for the widest range.
void findBins(std::span<const double> values, double low, double scale, int lastBin, std::int32_t* bins);
void widenFloats(const char* raw, std::span<double> destination);
/// The spans have equal sizes. A NaN in `actual` makes errorEnergy NaN.
ErrorSums sumErrors(std::span<const float> expected, std::span<const float> actual);

} // namespace lapidary
