#pragma once

#include "model/tensor/elements.h"

namespace lapidary {

constexpr float maxFloat16 = 65504;
constexpr float minNormalFloat16 = 0x1p-14F;
constexpr float minSubnormalFloat16 = 0x1p-24F;

/// Whether exporters use `value` to mean "unbounded" or "masked", so that any value of large magnitude is equivalent.
inline bool isMaskSentinel(double value)
{
    return value <= -1e9 || value >= 1e30;
}

/// These functions stream a float32 tensor. computeMaxAbs() returns the largest finite magnitude.
float computeMaxAbs(const Tensor& tensor, const Context& context);
/// Whether every element outside the float16 range is a mask sentinel.
bool isMaskLike(const Tensor& tensor, const Context& context);

/// Converts to float16 lazily. If `shouldClamp` is set, finite values stay finite and nonzero values stay nonzero.
Tensor castToFloat16(const Tensor& tensor, bool shouldClamp = false);

/// Ignores infinities and NaN, because every floating-point type has them.
float computeMaxAbs(std::span<const float> values);

} // namespace lapidary
