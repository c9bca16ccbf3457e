#include "model/io/image/color_map.h"

namespace lapidary {
namespace {

// Both vary in lightness, for colour-blind users, and avoid the colours of NaN and infinity.
constexpr std::array<Argb, 5> sequentialStops{0x0b1d4d, 0x34507f, 0x85807a, 0xd2ab55, 0xfff1a6};
constexpr std::array<Argb, 5> divergingStops{0x123f7d, 0x5c9fd0, 0xf6f5f2, 0xe58560, 0x8c1220};
constexpr Argb opaque = 0xff000000;
constexpr size_t rampLength = 511; // odd, so that zero has the middle colour

using Ramp = std::array<Argb, rampLength>;

constexpr Ramp makeRamp(const std::array<Argb, 5>& stops)
{
    Ramp ramp{};
    constexpr size_t last = rampLength - 1;
    for (size_t i = 0; i < rampLength; ++i) {
        const size_t stop = std::min(i * (stops.size() - 1) / last, stops.size() - 2);
        const size_t along = (i * (stops.size() - 1)) - (stop * last);
        ramp[i] = opaque;
        for (const int shift : {0, 8, 16}) {
            const size_t from = (stops[stop] >> shift) & 0xff;
            const size_t to = (stops[stop + 1] >> shift) & 0xff;
            ramp[i] |= (((from * (last - along)) + (to * along)) / last) << shift;
        }
    }
    return ramp;
}

constexpr Ramp sequentialRamp = makeRamp(sequentialStops);
constexpr Ramp divergingRamp = makeRamp(divergingStops);

Argb quantizeFraction(double fraction, double maxLevel)
{
    return static_cast<Argb>(std::rint(fraction * maxLevel));
}

} // namespace

double ValueRange::computeFraction(double value) const
{
    const double fraction = ((value / 2) - (low / 2)) / ((high / 2) - (low / 2)); // halves cannot overflow
    return fraction > 0 ? std::min(fraction, 1.0) : 0;
}

bool isPixelData(const Statistics& statistics, double white)
{
    return statistics.isIntegral && statistics.minimum >= 0 && statistics.maximum <= white;
}

ValueRange computeFullRange(const Statistics& statistics)
{
    if (statistics.minimum < statistics.maximum)
        return {statistics.minimum, statistics.maximum};
    if (statistics.finiteCount() == 0 || statistics.maximum == 0)
        return {};
    return {std::min(statistics.minimum, 0.0), std::max(statistics.maximum, 0.0)};
}

ValueRange ColorMap::computeAutomaticRange(const Statistics& statistics, bool isImage)
{
    constexpr double white = 255;
    if (isImage && isPixelData(statistics, white) && statistics.maximum > 1)
        return {0, white};
    ValueRange range = computeFullRange(statistics);
    if (const double maxDistance = 4 * statistics.deviation; maxDistance > 0)
        range = {std::max(range.low, statistics.mean - maxDistance),
                 std::min(range.high, statistics.mean + maxDistance)};
    return isImage || range.low >= 0 || range.high <= 0 ? range : centerOnZero(range);
}

ValueRange ColorMap::centerOnZero(ValueRange range)
{
    const double extent = std::max(-range.low, range.high);
    return {-extent, extent};
}

Argb ColorMap::computeColor(double value) const
{
    if (!std::isfinite(value))
        return std::isnan(value) ? nanColour : infinityColour;
    if (map == Map::Grey)
        return opaque | (quantizeFraction(range.computeFraction(value), 255) * 0x010101);
    if (!isDiverging())
        return sequentialRamp[quantizeFraction(range.computeFraction(value), rampLength - 1)];
    return divergingRamp[quantizeFraction(centerOnZero(range).computeFraction(std::clamp(value, range.low, range.high)),
                                          rampLength - 1)];
}

Argb ColorMap::computeColor(std::span<const double> channels) const
{
    if (channels.size() == 1)
        return computeColor(channels[0]);
    std::array<Argb, 4> levels{};
    for (const auto& [level, value] : std::views::zip(levels, channels)) {
        if (!std::isfinite(value))
            return computeColor(value);
        level = quantizeFraction(range.computeFraction(value), 255);
    }
    if (channels.size() == 2)
        return (levels[1] << 24) | (levels[0] * 0x010101);
    const Argb alpha = channels.size() == 4 ? levels[3] << 24 : opaque;
    return alpha | (levels[isBgr ? 2 : 0] << 16) | (levels[1] << 8) | levels[isBgr ? 0 : 2];
}

} // namespace lapidary
