#include "model/tensor/statistics/kernels.h"

#include "model/tensor/comparison/tolerance.h"

// Highway includes this file once more for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/tensor/statistics/kernels.cpp"
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2)
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lapidary::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::ScalableTag<double>;

/// Past the end, the lanes are NaN.
HWY_INLINE hn::Vec<Doubles> loadAt(std::span<const double> values, size_t offset)
{
    const Doubles d;
    if (values.size() - offset >= hn::Lanes(d))
        return hn::LoadU(d, &values[offset]);
    return hn::LoadNOr(hn::NaN(d), d, &values[offset], values.size() - offset);
}

Moments computeMomentsKernel(std::span<const double> values)
{
    const Doubles d;
    const auto zero = hn::Zero(d);
    auto low = hn::Inf(d);
    auto high = hn::Neg(low);
    auto sum = zero;
    auto fractions = zero;
    size_t finiteCount = 0;
    size_t zeros = 0;
    // Scaling the values down prevents overflow when summing the largest doubles.
    constexpr double sumScale = 0x1p-20;
    for (size_t offset = 0; offset < values.size(); offset += hn::Lanes(d)) {
        const auto value = loadAt(values, offset);
        const auto isFinite = hn::IsFinite(value);
        const auto kept = hn::IfThenElseZero(isFinite, value);
        low = hn::Min(low, hn::IfThenElse(isFinite, value, low));
        high = hn::Max(high, hn::IfThenElse(isFinite, value, high));
        sum = hn::MulAdd(kept, hn::Set(d, sumScale), sum);
        fractions = hn::Or(fractions, hn::Abs(hn::Sub(kept, hn::Round(kept))));
        finiteCount += hn::CountTrue(d, isFinite);
        zeros += hn::CountTrue(d, hn::Eq(value, zero));
    }
    if (finiteCount == 0)
        return {};
    Moments moments{.count = static_cast<double>(finiteCount), .zeros = static_cast<double>(zeros)};
    moments.mean = hn::ReduceSum(d, sum) / moments.count / sumScale;
    moments.minimum = hn::ReduceMin(d, low);
    moments.maximum = hn::ReduceMax(d, high);
    moments.isIntegral = hn::AllTrue(d, hn::Eq(fractions, zero));

    auto squares = zero;
    for (size_t offset = 0; offset < values.size(); offset += hn::Lanes(d)) {
        const auto value = loadAt(values, offset);
        const auto distance = hn::IfThenElseZero(hn::IsFinite(value), hn::Sub(value, hn::Set(d, moments.mean)));
        squares = hn::MulAdd(distance, distance, squares);
    }
    moments.squares = hn::ReduceSum(d, squares);
    return moments;
}

void findBinsKernel(std::span<const double> values, double low, double scale, int lastBin, std::int32_t* bins)
{
    const Doubles d;
    const hn::Rebind<std::int32_t, Doubles> integers;
    for (size_t offset = 0; offset < values.size(); offset += hn::Lanes(d)) {
        const auto value = loadAt(values, offset);
        const auto binPosition = hn::Mul(hn::MulSub(value, hn::Set(d, 0.5), hn::Set(d, low / 2)), hn::Set(d, scale));
        const auto bin = hn::IfThenElse(hn::IsFinite(value), hn::Clamp(binPosition, hn::Zero(d), hn::Set(d, lastBin)),
                                        hn::Set(d, lastBin + 1));
        hn::StoreN(hn::DemoteTo(integers, bin), integers, bins + offset, values.size() - offset);
    }
}

void widenFloatsKernel(const char* raw, std::span<double> destination)
{
    const Doubles d;
    const hn::Rebind<float, Doubles> floats;
    for (size_t offset = 0; offset < destination.size(); offset += hn::Lanes(d)) {
        const auto narrow =
            hn::LoadN(floats, reinterpret_cast<const float*>(raw) + offset, destination.size() - offset);
        hn::StoreN(hn::PromoteTo(d, narrow), d, &destination[offset], destination.size() - offset);
    }
}

ErrorSums sumErrorsKernel(std::span<const float> expected, std::span<const float> actual)
{
    const Doubles d; // squares can overflow float32
    const hn::Rebind<float, Doubles> floats;
    auto expectedEnergy = hn::Zero(d);
    auto actualEnergy = hn::Zero(d);
    auto errorEnergy = hn::Zero(d);
    auto maxAbsError = hn::Zero(d);
    const auto accumulate = [&](auto narrowBefore, auto narrowAfter) HWY_ATTR {
        const auto wide = hn::PromoteTo(d, narrowBefore);
        const auto isCounted =
            hn::And(hn::Gt(wide, hn::Set(d, maxNegativeMaskValue)), hn::Lt(wide, hn::Set(d, minPositiveMaskValue)));
        const auto before = hn::IfThenElseZero(isCounted, wide);
        const auto after = hn::IfThenElseZero(isCounted, hn::PromoteTo(d, narrowAfter));
        const auto error = hn::Sub(after, before);
        expectedEnergy = hn::MulAdd(before, before, expectedEnergy);
        actualEnergy = hn::MulAdd(after, after, actualEnergy);
        errorEnergy = hn::MulAdd(error, error, errorEnergy);
        maxAbsError = hn::Max(maxAbsError, hn::Abs(error));
    };
    size_t offset = 0;
    for (; offset + hn::Lanes(d) <= expected.size(); offset += hn::Lanes(d))
        accumulate(hn::LoadU(floats, &expected[offset]), hn::LoadU(floats, &actual[offset]));
    accumulate(hn::LoadN(floats, expected.data() + offset, expected.size() - offset),
               hn::LoadN(floats, actual.data() + offset, expected.size() - offset));
    return {hn::ReduceSum(d, expectedEnergy), hn::ReduceSum(d, actualEnergy), hn::ReduceSum(d, errorEnergy),
            hn::ReduceMax(d, maxAbsError)};
}

} // namespace lapidary::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lapidary {

HWY_EXPORT(computeMomentsKernel);
HWY_EXPORT(findBinsKernel);
HWY_EXPORT(widenFloatsKernel);
HWY_EXPORT(sumErrorsKernel);

Moments computeMoments(std::span<const double> values)
{
    return HWY_DYNAMIC_DISPATCH(computeMomentsKernel)(values);
}

void findBins(std::span<const double> values, double low, double scale, int lastBin, std::int32_t* bins)
{
    HWY_DYNAMIC_DISPATCH(findBinsKernel)(values, low, scale, lastBin, bins);
}

void widenFloats(const char* raw, std::span<double> destination)
{
    HWY_DYNAMIC_DISPATCH(widenFloatsKernel)(raw, destination);
}

ErrorSums sumErrors(std::span<const float> expected, std::span<const float> actual)
{
    return HWY_DYNAMIC_DISPATCH(sumErrorsKernel)(expected, actual);
}

} // namespace lapidary
#endif
