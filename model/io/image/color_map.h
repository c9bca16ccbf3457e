#pragma once

#include "model/tensor/statistics/statistics.h"

namespace lapidary {

/// 0xAARRGGBB, as QRgb.
using Argb = std::uint32_t;

/// Whether black text has more contrast on `colour` than white text.
constexpr bool isLight(Argb colour)
{
    return (3 * ((colour >> 16) & 0xff)) + (6 * ((colour >> 8) & 0xff)) + (colour & 0xff) > 1250;
}

struct ValueRange {
    double low = 0;
    double high = 1;

    /// Maps `value` from this range to [0, 1]. Returns 0 for NaN.
    double computeFraction(double value) const;
    bool operator==(const ValueRange&) const = default;
};

/// Whether all values are integers from 0 to `white`, and so need no rescaling.
bool isPixelData(const Statistics& statistics, double white);
/// From the minimum to the maximum; for constant data, between zero and the value.
ValueRange computeFullRange(const Statistics& statistics);

/// Maps values to colours.
struct ColorMap {
    enum class Map { Heat, Grey };

    static constexpr Argb nanColour = 0xffff00ff;
    static constexpr Argb infinityColour = 0xff00d948;

    Map map = Map::Heat; ///< For one channel.
    ValueRange range;
    bool isBgr = false;

    /// Uses 0 to 255 for pixel data. For other data, excludes extreme outliers, which would reduce the contrast.
    static ValueRange computeAutomaticRange(const Statistics& statistics, bool isImage);
    static ValueRange centerOnZero(ValueRange range);

    /// A heat map whose range has both signs goes from blue through white, at zero, to red.
    bool isDiverging() const { return map == Map::Heat && range.low < 0 && range.high > 0; }
    Argb computeColor(double value) const;
    /// One to four channels.
    Argb computeColor(std::span<const double> channels) const;
    bool operator==(const ColorMap&) const = default;
};

} // namespace lapidary
