#include "model/tensor/comparison/error_sums.h"

#include "model/tensor/comparison/tolerance.h"
#include "model/tensor/elements.h"
#include "model/tensor/statistics/kernels.h"

namespace lapidary {
namespace {

using FloatPairVisitor = std::function<void(std::int64_t first, std::span<float>, std::span<float>)>;

void forEachFloatPairRange(const Tensor& expected, const Tensor& actual, const Context& context,
                           const FloatPairVisitor& visit)
{
    std::vector<float> before;
    std::vector<float> after;
    forEachElementRange(expected, context, [&](std::int64_t first, std::int64_t count) {
        before.resize(count);
        after.resize(count);
        readFloats(expected, first, before);
        readFloats(actual, first, after);
        visit(first, before, after);
    });
}

} // namespace

ErrorSums& ErrorSums::operator+=(const ErrorSums& other)
{
    expectedEnergy += other.expectedEnergy;
    actualEnergy += other.actualEnergy;
    errorEnergy += other.errorEnergy;
    maxAbsError = std::max(maxAbsError, other.maxAbsError);
    if (std::isnan(errorEnergy))
        errorEnergy = maxAbsError = std::numeric_limits<double>::infinity();
    return *this;
}

std::optional<double> ErrorSums::computeSqnr() const
{
    constexpr double minSqnr = -300; // JSON has no infinity
    return errorEnergy == 0 ? std::nullopt
                            : std::optional(std::max(10 * std::log10(expectedEnergy / errorEnergy), minSqnr));
}

double ErrorSums::computeCosine() const
{
    const double cosine =
        (expectedEnergy + actualEnergy - errorEnergy) / (2 * std::sqrt(expectedEnergy * actualEnergy));
    return errorEnergy == 0 ? 1 : std::isfinite(cosine) ? std::clamp(cosine, -1.0, 1.0) : 0;
}

ErrorSums computeErrorSums(const Tensor& expected, const Tensor& actual, const Context& context, float floor)
{
    ErrorSums sums;
    forEachFloatPairRange(
        expected, actual, context, [&](std::int64_t, std::span<float> before, std::span<float> after) {
            for (size_t i = 0; floor > std::numeric_limits<float>::lowest() && i < before.size(); ++i)
                std::tie(before[i], after[i]) = std::pair(std::max(before[i], floor), std::max(after[i], floor));
            sums += sumErrors(before, after);
        });
    return sums;
}

std::vector<ErrorSums> computeChannelErrorSums(const Tensor& expected, const Tensor& actual, size_t axis,
                                               const Context& context)
{
    std::vector<ErrorSums> channels(expected.dims.at(axis));
    const std::int64_t stride = computeStrides(expected.dims)[axis];
    forEachFloatPairRange(expected, actual, context, [&](std::int64_t first, auto before, auto after) {
        const std::int64_t count = std::ssize(before);
        for (std::int64_t offset = 0, length = 0; offset < count; offset += length) {
            length = std::min(stride - (first + offset) % stride, count - offset);
            channels[(first + offset) / stride % std::ssize(channels)] +=
                sumErrors(before.subspan(offset, length), after.subspan(offset, length));
        }
    });
    return channels;
}

QString formatSqnr(std::optional<double> sqnr)
{
    return sqnr ? QString::number(*sqnr, 'f', 1) + " dB" : Tr::tr("exact");
}

} // namespace lapidary
