#include "model/tensor/quantization/distribution.h"

#include "model/base/parallel.h"

namespace lapidary {
namespace {

/// Summarizes the rows from `firstRow` on, each of which holds `rowLength` elements of one channel.
Distribution summarizeRows(std::span<const float> values, size_t firstRow, size_t rowLength, size_t channelCount)
{
    Distribution part{.counts = std::vector<std::uint64_t>(2 * size_t{magnitudeBinCount}),
                      .channelSums = std::vector<double>(channelCount),
                      .channelMaxAbsValues = std::vector<float>(channelCount),
                      .elementCount = static_cast<double>(values.size())};
    countMagnitudeBins(values, part.counts);
    for (size_t row = 0; row * rowLength < values.size(); ++row) {
        const FloatSummary summary = summarizeFloats(values.subspan(row * rowLength, rowLength));
        const size_t channel = (firstRow + row) % channelCount;
        part.channelSums[channel] += summary.sum;
        part.channelMaxAbsValues[channel] =
            std::max({part.channelMaxAbsValues[channel], summary.maximum, -summary.minimum});
        part.minimum = std::min(part.minimum, summary.minimum);
        part.maximum = std::max(part.maximum, summary.maximum);
        part.isFinite = part.isFinite && std::isfinite(summary.sum);
    }
    return part;
}

struct WeightedValue {
    double value;
    double count;
};

std::vector<WeightedValue> listBinCenters(const Distribution& distribution, double floor)
{
    std::vector<WeightedValue> centers;
    for (const auto& [bin, count] : std::views::enumerate(distribution.counts)) {
        const auto leadingBits = static_cast<std::uint32_t>(firstMagnitudeBin + bin % magnitudeBinCount);
        const double magnitude = std::bit_cast<float>((2 * leadingBits + 1) << (magnitudeBinShift - 1));
        const double center = std::clamp<double>(bin < magnitudeBinCount ? magnitude : -magnitude, distribution.minimum,
                                                 distribution.maximum);
        if (count > 0)
            centers.emplace_back(std::max(center, floor), static_cast<double>(count));
    }
    return centers;
}

double estimateSquaredError(std::span<const WeightedValue> centers, double low, double high, double step)
{
    double sum = 0;
    for (const auto& [value, count] : centers) {
        const double clipped = value - std::clamp(value, low, high);
        sum += count * (clipped * clipped + (std::abs(value) < step / 2 ? value * value : step * step / 12));
    }
    return sum;
}

} // namespace

void Distribution::addTensor(std::span<const float> values, const Dims& dims)
{
    if (values.empty())
        return;
    const size_t channelCount = dims.size() < 2 ? 1 : dims[1];
    const size_t rowCount = dims.size() < 2 ? 1 : dims[0] * channelCount;
    const size_t rowLength = values.size() / rowCount;
    constexpr size_t minElementsPerThread = 1 << 18;
    std::vector<Distribution> parts(
        std::clamp<size_t>(values.size() / minElementsPerThread, 1, std::min(rowCount, getThreadCount())));
    runInParallel(parts.size(), [&](size_t part) {
        const size_t firstRow = rowCount * part / parts.size();
        const size_t endRow = rowCount * (part + 1) / parts.size();
        parts[part] = summarizeRows(values.subspan(firstRow * rowLength, (endRow - firstRow) * rowLength), firstRow,
                                    rowLength, channelCount);
    });
    for (const Distribution& part : parts)
        *this += part;
}

Distribution& Distribution::operator+=(const Distribution& other)
{
    if (counts.empty() || other.counts.empty())
        return *this = counts.empty() ? other : *this;
    std::ranges::transform(counts, other.counts, counts.begin(), std::plus());
    minimum = std::min(minimum, other.minimum);
    maximum = std::max(maximum, other.maximum);
    isFinite = isFinite && other.isFinite;
    elementCount += other.elementCount;
    if (channelSums.size() != other.channelSums.size()) {
        channelSums.clear();
        channelMaxAbsValues.clear();
    }
    std::ranges::transform(channelSums, other.channelSums, channelSums.begin(), std::plus());
    std::ranges::transform(channelMaxAbsValues, other.channelMaxAbsValues, channelMaxAbsValues.begin(),
                           std::ranges::max);
    return *this;
}

AffineQuantization Distribution::selectQuantization(IntegerLimits limits, bool isSymmetric, float floor) const
{
    const std::vector<WeightedValue> centers = listBinCenters(*this, floor);
    const double lowest = std::max(minimum, floor);
    const double stepCount = limits.highest - limits.lowest;
    const double maxAbs = std::max<double>(maximum, -lowest);
    if (maxAbs < 0x1p-60) // a scale must not be 0
        return {1, isSymmetric ? 0 : limits.lowest};

    // Each end in turn takes the best of 64 positions, down to a sixteenth of its extreme value.
    std::array<double, 2> ends{isSymmetric ? -maxAbs : lowest, isSymmetric ? maxAbs : maximum};
    const std::array extremes = ends;
    double bestError = std::numeric_limits<double>::infinity();
    for (const size_t end : {1, 0, 1}) {
        std::array trial = ends;
        for (int position = 0; position < 64; ++position) {
            trial[end] = extremes[end] * std::exp2(-position / 16.0);
            trial[1 - end] = isSymmetric ? -trial[end] : trial[1 - end];
            if (const double error =
                    estimateSquaredError(centers, trial[0], trial[1], (trial[1] - trial[0]) / stepCount);
                error < bestError)
                std::tie(bestError, ends) = std::pair(error, trial);
        }
    }
    const double scale = (ends[1] - ends[0]) / stepCount;
    if (isSymmetric)
        return {static_cast<float>(scale), 0};
    // The range must reach a floor, or every value below it would have an error.
    const double stepsBelowZero = ends[0] == floor ? std::ceil(-ends[0] / scale) : std::round(-ends[0] / scale);
    return {static_cast<float>(scale), std::min(limits.lowest + static_cast<int>(stepsBelowZero), limits.highest)};
}

} // namespace lapidary
