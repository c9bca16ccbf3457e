#pragma once

#include <cstdint>
#include <span>

/// The inner loops of quantization, compiled for each of the processor's vector instruction sets.
namespace lapidary {

struct FloatSummary {
    float minimum = 0; ///< At most 0.
    float maximum = 0; ///< At least 0.
    float sum = 0;     ///< Not finite if an element is not.
};

struct IntegerLimits {
    int lowest = 0;
    int highest = 0;
};

FloatSummary summarizeFloats(std::span<const float> values);
/// Raises each element of `maxAbsValues` to the magnitude of that of `values`. A NaN makes it infinite.
void accumulateMaxAbs(std::span<const float> values, std::span<float> maxAbsValues);
/// Stores `values[i] / scales[i]`, rounded to nearest even and saturated. A single scale applies to all.
void quantizeFloats(std::span<const float> values, std::span<const float> scales, IntegerLimits limits,
                    std::int8_t* codes);
/// For each column of the row-major `block`, the positive scale of the lowest squared error among a few candidates.
void selectColumnScales(std::span<const float> block, IntegerLimits limits, std::span<float> scales);

/// Stores each two of an even number of `codes` in one byte, the first in the low bits.
void packNibbles(std::span<const std::int8_t> codes, std::uint8_t* packed);

// A bin is a sign and the leading bits of a magnitude, so that a histogram needs no range, and two can be added.
constexpr int magnitudeBinShift = 18;
constexpr int firstMagnitudeBin = (127 - 32) << (23 - magnitudeBinShift); ///< Of 2^-32, and all below it.
constexpr int magnitudeBinCount = 64 << (23 - magnitudeBinShift);

/// Adds to `counts`, which has magnitudeBinCount bins for positive values, and then as many for negative ones.
void countMagnitudeBins(std::span<const float> values, std::span<std::uint64_t> counts);

} // namespace lapidary
