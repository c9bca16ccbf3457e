#include "model/tensor/quantization/kernels.h"

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

// Highway includes this file once more for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/tensor/quantization/kernels.cpp"
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2)
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lapidary::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;

/// Calls `visit(offset, laneCount)` for each vector. All but the last have a constant count, which the compiler uses.
HWY_INLINE void forEachVector(size_t count, const auto& visit)
{
    const size_t laneCount = hn::Lanes(Floats());
    size_t offset = 0;
    for (; offset + laneCount <= count; offset += laneCount)
        visit(offset, laneCount);
    if (offset < count)
        visit(offset, count - offset);
}

/// Lanes from `laneCount` on are 0.
HWY_INLINE hn::Vec<Floats> loadFloats(const float* values, size_t laneCount)
{
    return laneCount == hn::Lanes(Floats()) ? hn::LoadU(Floats(), values) : hn::LoadN(Floats(), values, laneCount);
}

template <typename Tag>
HWY_INLINE void storeLanes(hn::Vec<Tag> lanes, Tag tag, hn::TFromD<Tag>* destination, size_t laneCount)
{
    laneCount == hn::Lanes(tag) ? hn::StoreU(lanes, tag, destination) : hn::StoreN(lanes, tag, destination, laneCount);
}

HWY_INLINE hn::Vec<Floats> roundAndSaturate(hn::Vec<Floats> values, IntegerLimits limits)
{
    return hn::Clamp(hn::Round(values), hn::Set(Floats(), static_cast<float>(limits.lowest)),
                     hn::Set(Floats(), static_cast<float>(limits.highest)));
}

FloatSummary summarizeFloatsKernel(std::span<const float> values)
{
    const Floats d;
    auto low = hn::Zero(d);
    auto high = low;
    auto sum = low;
    forEachVector(values.size(), [&](size_t offset, size_t laneCount) HWY_ATTR {
        const auto value = loadFloats(&values[offset], laneCount);
        low = hn::Min(low, value);
        high = hn::Max(high, value);
        sum = hn::Add(sum, value);
    });
    return {hn::ReduceMin(d, low), hn::ReduceMax(d, high), hn::ReduceSum(d, sum)};
}

void accumulateMaxAbsKernel(std::span<const float> values, std::span<float> maxAbsValues)
{
    const Floats d;
    forEachVector(values.size(), [&](size_t offset, size_t laneCount) HWY_ATTR {
        const auto value = loadFloats(&values[offset], laneCount);
        const auto magnitude = hn::IfThenElse(hn::IsNaN(value), hn::Inf(d), hn::Abs(value));
        storeLanes(hn::Max(magnitude, loadFloats(&maxAbsValues[offset], laneCount)), d, &maxAbsValues[offset],
                   laneCount);
    });
}

void quantizeFloatsKernel(std::span<const float> values, std::span<const float> scales, IntegerLimits limits,
                          std::int8_t* codes)
{
    const Floats d;
    const hn::Rebind<std::int8_t, Floats> bytes;
    forEachVector(values.size(), [&](size_t offset, size_t laneCount) HWY_ATTR {
        const auto scale = scales.size() == 1 ? hn::Set(d, scales[0]) : loadFloats(&scales[offset], laneCount);
        const auto code = roundAndSaturate(hn::Div(loadFloats(&values[offset], laneCount), scale), limits);
        storeLanes(hn::DemoteTo(bytes, hn::NearestInt(code)), bytes, codes + offset, laneCount);
    });
}

void selectColumnScalesKernel(std::span<const float> block, IntegerLimits limits, std::span<float> scales)
{
    const Floats d;
    forEachVector(scales.size(), [&](size_t column, size_t laneCount) HWY_ATTR {
        auto low = hn::Zero(d);
        auto high = low;
        for (size_t offset = column; offset < block.size(); offset += scales.size()) {
            low = hn::Min(low, loadFloats(&block[offset], laneCount));
            high = hn::Max(high, loadFloats(&block[offset], laneCount));
        }
        auto unclipped = hn::Max(hn::Div(low, hn::Set(d, static_cast<float>(limits.lowest))),
                                 hn::Div(high, hn::Set(d, static_cast<float>(limits.highest))));
        unclipped = hn::Max(unclipped, hn::Set(d, 0x1p-100F));
        auto bestScale = unclipped;
        auto bestError = hn::Inf(d);
        for (const float factor : {1.0F, 0.95F, 0.9F, 0.85F, 0.8F}) {
            const auto scale = hn::Mul(unclipped, hn::Set(d, factor));
            const auto inverse = hn::Div(hn::Set(d, 1), scale);
            auto squares = hn::Zero(d);
            for (size_t offset = column; offset < block.size(); offset += scales.size()) {
                const auto value = loadFloats(&block[offset], laneCount);
                const auto error = hn::NegMulAdd(roundAndSaturate(hn::Mul(value, inverse), limits), scale, value);
                squares = hn::MulAdd(error, error, squares);
            }
            bestScale = hn::IfThenElse(hn::Lt(squares, bestError), scale, bestScale);
            bestError = hn::Min(squares, bestError);
        }
        storeLanes(bestScale, d, &scales[column], laneCount);
    });
}

void packNibblesKernel(std::span<const std::int8_t> codes, std::uint8_t* packed)
{
    const hn::ScalableTag<std::uint16_t> pairs;
    const hn::Rebind<std::uint8_t, decltype(pairs)> bytes;
    const auto* source = reinterpret_cast<const std::uint16_t*>(codes.data());
    for (size_t offset = 0; offset < codes.size() / 2; offset += hn::Lanes(pairs)) {
        const size_t laneCount = std::min(hn::Lanes(pairs), codes.size() / 2 - offset);
        const auto pair = hn::And(hn::LoadN(pairs, source + offset, laneCount), hn::Set(pairs, 0x0F0F));
        storeLanes(hn::TruncateTo(bytes, hn::Or(pair, hn::ShiftRight<4>(pair))), bytes, packed + offset, laneCount);
    }
}

void countMagnitudeBinsKernel(std::span<const float> values, std::span<std::uint64_t> counts)
{
    const hn::RebindToSigned<Floats> integers;
    // Consecutive equal values, such as the zeros after a Relu, must not wait for each other's increments.
    constexpr int copyCount = 4;
    constexpr size_t chunkLength = 1024;
    std::vector<std::uint32_t> copies(copyCount * counts.size());
    std::array<std::int32_t, chunkLength> bins{};
    const auto copyIndices = hn::And(hn::Iota(integers, 0), hn::Set(integers, copyCount - 1));
    for (size_t first = 0; first < values.size(); first += chunkLength) {
        const size_t count = std::min(chunkLength, values.size() - first);
        forEachVector(count, [&](size_t offset, size_t laneCount) HWY_ATTR {
            const auto value = loadFloats(&values[first + offset], laneCount);
            const auto leadingBits = hn::ShiftRight<magnitudeBinShift>(hn::BitCast(integers, hn::Abs(value)));
            const auto magnitude = hn::Clamp(hn::Sub(leadingBits, hn::Set(integers, firstMagnitudeBin)),
                                             hn::Zero(integers), hn::Set(integers, magnitudeBinCount - 1));
            const auto sign =
                hn::And(hn::BroadcastSignBit(hn::BitCast(integers, value)), hn::Set(integers, magnitudeBinCount));
            hn::StoreU(hn::Add(hn::ShiftLeft<2>(hn::Add(magnitude, sign)), copyIndices), integers, &bins[offset]);
        });
        for (const std::int32_t bin : std::span(bins).first(count))
            ++copies[bin];
    }
    for (size_t bin = 0; bin < copies.size(); ++bin)
        counts[bin / copyCount] += copies[bin];
}

} // namespace lapidary::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lapidary {

HWY_EXPORT(summarizeFloatsKernel);
HWY_EXPORT(accumulateMaxAbsKernel);
HWY_EXPORT(quantizeFloatsKernel);
HWY_EXPORT(selectColumnScalesKernel);
HWY_EXPORT(packNibblesKernel);
HWY_EXPORT(countMagnitudeBinsKernel);

FloatSummary summarizeFloats(std::span<const float> values)
{
    return HWY_DYNAMIC_DISPATCH(summarizeFloatsKernel)(values);
}

void accumulateMaxAbs(std::span<const float> values, std::span<float> maxAbsValues)
{
    HWY_DYNAMIC_DISPATCH(accumulateMaxAbsKernel)(values, maxAbsValues);
}

void quantizeFloats(std::span<const float> values, std::span<const float> scales, IntegerLimits limits,
                    std::int8_t* codes)
{
    HWY_DYNAMIC_DISPATCH(quantizeFloatsKernel)(values, scales, limits, codes);
}

void selectColumnScales(std::span<const float> block, IntegerLimits limits, std::span<float> scales)
{
    HWY_DYNAMIC_DISPATCH(selectColumnScalesKernel)(block, limits, scales);
}

void packNibbles(std::span<const std::int8_t> codes, std::uint8_t* packed)
{
    HWY_DYNAMIC_DISPATCH(packNibblesKernel)(codes, packed);
}

void countMagnitudeBins(std::span<const float> values, std::span<std::uint64_t> counts)
{
    HWY_DYNAMIC_DISPATCH(countMagnitudeBinsKernel)(values, counts);
}

} // namespace lapidary
#endif
