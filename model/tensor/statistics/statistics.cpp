#include "model/tensor/statistics/statistics.h"

#include "model/base/parallel.h"
#include "model/base/text.h"
#include "model/tensor/element_codec.h"
#include "model/tensor/elements.h"
#include "model/tensor/statistics/kernels.h"

#include <onnx/onnx_pb.h>

#include <thread>

// Wide types need two passes, because the bins depend on the range. For 8-bit and 16-bit types, one pass counts each
// bit pattern, and all statistics are derived from those counts.
namespace lapidary {
namespace {

constexpr std::int64_t statisticsChunkLength = 1 << 14; // a chunk of doubles fits the CPU cache
constexpr int defaultBinCount = 128;
constexpr int maxIntegerBins = 256;

using Counts = std::vector<std::int64_t>;

/// The partial results and buffers of one thread.
struct StatisticsAccumulator {
    Moments moments;
    std::int64_t nans = 0;
    Counts counts;
    Counts nonFiniteIndices;
    std::string raw;
    std::vector<double> values;
    std::vector<std::int32_t> bins;

    void readBytes(const Tensor& tensor, std::int64_t first, std::int64_t count)
    {
        raw.resize(computeRawSize(tensor.type, count));
        tensor.bytes->read(computeRawSize(tensor.type, first), raw);
    }

    void readValues(const Tensor& tensor, std::int64_t first, std::int64_t count)
    {
        values.resize(count);
        if (tensor.strings) {
            std::ranges::transform(std::span(*tensor.strings).subspan(first, count), values.begin(), std::ranges::size);
        } else if (tensor.type == onnx::TensorProto::FLOAT) {
            readBytes(tensor, first, count);
            widenFloats(raw.data(), values);
        } else {
            values = readReals(tensor, first, count);
        }
    }

    void recordNonFinite(std::int64_t first)
    {
        for (const auto& [offset, value] : std::views::enumerate(values)) {
            nans += std::isnan(value);
            if (!std::isfinite(value) && nonFiniteIndices.size() < Statistics::maxNonFiniteIndices)
                nonFiniteIndices.push_back(first + offset);
        }
    }
};

/// Combines two variances with Chan's algorithm, which is numerically stable for a large mean.
void merge(Moments& destination, const Moments& other)
{
    if (other.count == 0)
        return;
    const double weightRatio = other.count / (destination.count + other.count);
    const double distance = other.mean - destination.mean;
    destination.squares += other.squares + (distance * weightRatio * destination.count * distance);
    destination.mean += distance * weightRatio;
    destination.count += other.count;
    destination.zeros += other.zeros;
    destination.minimum = std::min(destination.minimum, other.minimum);
    destination.maximum = std::max(destination.maximum, other.maximum);
    destination.isIntegral = destination.isIntegral && other.isIntegral;
}

/// Assigns chunks to threads round-robin, so that the result is deterministic, and merges their accumulators.
StatisticsAccumulator
accumulateChunks(std::int64_t total, size_t countSlots, const Context& context,
                 const std::function<void(StatisticsAccumulator&, std::int64_t first, std::int64_t count)>& visit)
{
    constexpr std::int64_t minElementsPerThread = 1 << 19;
    const std::int64_t threads =
        std::clamp<std::int64_t>(total / minElementsPerThread, 1, static_cast<std::int64_t>(getThreadCount()));
    std::vector<StatisticsAccumulator> accumulators(threads, {.counts = Counts(countSlots)});
    runInParallel(threads, [&](std::int64_t thread) {
        for (std::int64_t first = thread * statisticsChunkLength; first < total;
             first += threads * statisticsChunkLength) {
            thread == 0 ? context.reportProgress(first, total) : context.throwIfCancelled();
            visit(accumulators[thread], first, std::min(statisticsChunkLength, total - first));
        }
    });
    StatisticsAccumulator all = std::move(accumulators.front());
    for (const StatisticsAccumulator& accumulator : accumulators | std::views::drop(1)) {
        merge(all.moments, accumulator.moments);
        all.nans += accumulator.nans;
        std::ranges::transform(all.counts, accumulator.counts, all.counts.begin(), std::plus());
        all.nonFiniteIndices.append_range(accumulator.nonFiniteIndices);
    }
    std::ranges::sort(all.nonFiniteIndices);
    all.nonFiniteIndices.resize(std::min(all.nonFiniteIndices.size(), Statistics::maxNonFiniteIndices));
    return all;
}

StatisticsAccumulator accumulateMoments(const Tensor& tensor, const Context& context)
{
    return accumulateChunks(tensor.count(), 0, context,
                            [&](StatisticsAccumulator& accumulator, std::int64_t first, std::int64_t count) {
                                accumulator.readValues(tensor, first, count);
                                const Moments moments = computeMoments(accumulator.values);
                                merge(accumulator.moments, moments);
                                if (moments.count < static_cast<double>(count))
                                    accumulator.recordNonFinite(first);
                            });
}

/// The histogram of the result has its final size and zero counts.
Statistics summarize(std::int64_t count, const StatisticsAccumulator& accumulator)
{
    const Moments& moments = accumulator.moments;
    Statistics result{count, static_cast<std::int64_t>(moments.zeros), accumulator.nans,
                      count - accumulator.nans - static_cast<std::int64_t>(moments.count)};
    result.nonFiniteIndices = accumulator.nonFiniteIndices;
    if (moments.count == 0)
        return result;
    result.minimum = moments.minimum;
    result.maximum = moments.maximum;
    result.mean = moments.mean;
    result.deviation = moments.minimum == moments.maximum ? 0 : std::sqrt(moments.squares / moments.count);
    result.isIntegral = moments.isIntegral;
    result.histogram.resize(result.hasBinPerValue() ? static_cast<size_t>(result.maximum - result.minimum) + 1
                                                    : defaultBinCount);
    return result;
}

void binValues(StatisticsAccumulator& accumulator, const Statistics& statistics)
{
    const int bins = static_cast<int>(statistics.histogram.size());
    const double scale =
        statistics.hasBinPerValue() ? 2 : std::min(bins / ((statistics.maximum / 2) - (statistics.minimum / 2)), 1e308);
    accumulator.bins.resize(accumulator.values.size());
    findBins(accumulator.values, statistics.minimum, scale, bins - 1, accumulator.bins.data());
}

Context makeHalfProgressContext(const Context& context, int half)
{
    if (!context.onProgress)
        return context;
    return {context.stop, [&context, half](double fraction) { context.onProgress((half + fraction) / 2); }};
}

Statistics measureInTwoPasses(const Tensor& tensor, const Context& context)
{
    Statistics result = summarize(tensor.count(), accumulateMoments(tensor, makeHalfProgressContext(context, 0)));
    if (result.histogram.empty())
        return result;
    // Adjacent elements often share a bin; separate counters avoid a dependency between consecutive increments.
    constexpr size_t copies = 4;
    const auto countBins = [&](StatisticsAccumulator& accumulator, std::int64_t first, std::int64_t count) {
        accumulator.readValues(tensor, first, count);
        binValues(accumulator, result);
        const std::int32_t* bins = accumulator.bins.data();
        std::int64_t* counts = accumulator.counts.data();
        for (size_t i = 0; std::cmp_less(i, count); ++i)
            ++counts[(bins[i] * copies) + (i % copies)];
    };
    const StatisticsAccumulator all = accumulateChunks(tensor.count(), (result.histogram.size() + 1) * copies,
                                                       makeHalfProgressContext(context, 1), countBins);
    for (size_t slot = 0; slot < result.histogram.size() * copies; ++slot)
        result.histogram[slot / copies] += all.counts[slot];
    return result;
}

template <typename Code>
Statistics measureByCodes(const Tensor& tensor, const Context& context)
{
    std::vector<Code> codes(size_t{1} << (8 * sizeof(Code)));
    std::ranges::iota(codes, 0);
    const auto countCodes = [&](StatisticsAccumulator& accumulator, std::int64_t first, std::int64_t count) {
        accumulator.readBytes(tensor, first, count);
        const char* raw = accumulator.raw.data();
        std::int64_t* counts = accumulator.counts.data();
        for (std::int64_t i = 0; i < count; ++i) {
            Code code{};
            std::memcpy(&code, raw + (i * sizeof code), sizeof code);
            ++counts[code];
        }
    };
    StatisticsAccumulator all = accumulateChunks(tensor.count(), codes.size(), context, countCodes);
    all.values.resize(codes.size());
    decodeElements(tensor.type, reinterpret_cast<const char*>(codes.data()), 0, std::span(all.values));
    for (const auto& [value, count] : std::views::zip(all.values, all.counts)) {
        const auto weight = static_cast<double>(count);
        if (std::isfinite(value))
            merge(all.moments, {weight, value == 0 ? weight : 0, value, 0, value, value, value == std::trunc(value)});
        all.nans += std::isnan(value) ? count : 0;
    }
    Statistics result = summarize(tensor.count(), all);
    if (result.finiteCount() < result.count)
        result.nonFiniteIndices = accumulateMoments(tensor, context.removeProgressCallback()).nonFiniteIndices;
    if (result.histogram.empty())
        return result;
    binValues(all, result);
    for (const auto& [bin, count] : std::views::zip(all.bins, all.counts)) {
        if (bin < std::ssize(result.histogram))
            result.histogram[bin] += count;
    }
    return result;
}

} // namespace

bool Statistics::hasBinPerValue() const
{
    return minimum == maximum || (isIntegral && maximum - minimum < maxIntegerBins);
}

Statistics computeStatistics(const Tensor& tensor, const Context& context)
{
    constexpr std::int64_t minElementsForCodeCounting = 1 << 17;
    const int bits = tensor.count() < minElementsForCodeCounting ? 0 : getElementInfo(tensor.type).bits;
    if (bits == 8)
        return measureByCodes<std::uint8_t>(tensor, context);
    return bits == 16 ? measureByCodes<std::uint16_t>(tensor, context) : measureInTwoPasses(tensor, context);
}

QList<std::pair<QString, QString>> listStatistics(const Statistics& statistics)
{
    const auto formatIfFinite = [&](double value) {
        return statistics.finiteCount() > 0 ? formatMeasure(value) : QString("–");
    };
    const auto formatCountWithPercent = [&](std::int64_t count) {
        const double percent = 100.0 * static_cast<double>(count) / static_cast<double>(statistics.count);
        if (count == 0)
            return formatCount(count);
        return Tr::tr("%1 (%2%)").arg(formatCount(count), percent < 0.01 ? "< 0.01" : formatMeasure(percent, 3));
    };
    return {
        {Tr::tr("Elements"), formatCount(statistics.count)},
        {Tr::tr("Minimum"), formatIfFinite(statistics.minimum)},
        {Tr::tr("Maximum"), formatIfFinite(statistics.maximum)},
        {Tr::tr("Mean"), formatIfFinite(statistics.mean)},
        {Tr::tr("Deviation"), formatIfFinite(statistics.deviation)},
        {Tr::tr("Zeros"), formatCountWithPercent(statistics.zeros)},
        {Tr::tr("NaN"), formatCountWithPercent(statistics.nans)},
        {Tr::tr("Infinities"), formatCountWithPercent(statistics.infinities)},
    };
}

QString formatMeasure(double value, int digits)
{
    const bool isSmallInteger = value == std::trunc(value) && std::abs(value) < 1e10;
    return isSmallInteger ? QString::number(value, 'f', 0) : QString::number(value, 'g', digits);
}

} // namespace lapidary
