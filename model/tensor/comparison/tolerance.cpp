#include "model/tensor/comparison/tolerance.h"

#include "model/tensor/elements.h"

namespace lapidary {
namespace {

/// With fewer nonzero elements, a channel may be small by chance, as a logit near 0 is.
constexpr std::int64_t minChannelSize = 16;

struct DefaultTolerances {
    double precision;
    double relative;
    double channel;
    double channelFloor;
};

// The floors are the smallest normal float16, and 128 times the absolute error of a float32 sigmoid.
constexpr DefaultTolerances halfDefaults{2e-2, 2e-2, 8e-2, 0x1p-14};
constexpr DefaultTolerances singleDefaults{1e-4, 1e-3, 1e-2, 0x1p-16};

} // namespace

void forEachElementRange(const Tensor& tensor, const Context& context,
                         const std::function<void(std::int64_t, std::int64_t)>& visit)
{
    constexpr std::int64_t rangeSize = 1 << 14;
    const std::int64_t count = tensor.count();
    for (std::int64_t first = 0; first < count; first += rangeSize) {
        context.throwIfCancelled();
        visit(first, std::min(rangeSize, count - first));
    }
}

void TolerancePolicy::Norms::add(double magnitude)
{
    max = std::max(max, magnitude);
    sum += magnitude;
    sumOfSquares += magnitude * magnitude;
    nonzeroCount += magnitude > 0 ? 1 : 0;
}

void TolerancePolicy::forEachChannelIndex(const Axis& axis, std::int64_t first, size_t count, auto&& visit)
{
    size_t channel = first / axis.stride % axis.expected.size();
    std::int64_t remaining = axis.stride - first % axis.stride;
    for (size_t offset = 0; offset < count; ++offset) {
        visit(offset, channel);
        if (--remaining == 0) {
            remaining = axis.stride;
            channel = channel + 1 == axis.expected.size() ? 0 : channel + 1;
        }
    }
}

TolerancePolicy::TolerancePolicy(const Tensor& expected, ElementType actualType, const Tolerance& tolerance,
                                 const Context& context)
    : m_elementCount(expected.count()), m_fixedAbsolute(tolerance.absolute)
{
    int bits = std::numeric_limits<int>::max();
    for (const ElementType type : {expected.type, actualType})
        bits = getElementInfo(type).kind == ElementInfo::Kind::Float ? std::min(bits, getElementInfo(type).bits) : bits;
    if (bits == std::numeric_limits<int>::max()) {
        m_fixedAbsolute = tolerance.absolute.value_or(0);
        m_relative = tolerance.relative.value_or(0);
        return;
    }
    const DefaultTolerances& defaults = bits <= 16 || tolerance.isHalfPrecision ? halfDefaults : singleDefaults;
    m_precision = defaults.precision;
    m_relative = tolerance.relative.value_or(defaults.relative);
    m_channelTolerance = std::max(defaults.channel, m_relative);
    m_channelFloor = defaults.channelFloor;
    if (!m_fixedAbsolute)
        measureMagnitudes(expected, context);
}

void TolerancePolicy::measureMagnitudes(const Tensor& expected, const Context& context)
{
    std::int64_t stride = m_elementCount;
    for (const auto& [position, size] : std::views::enumerate(expected.dims)) {
        stride /= size;
        if (m_elementCount / size >= minChannelSize)
            m_axes.emplace_back(position, stride, std::vector<Norms>(size), std::vector<Norms>(size));
        else
            m_hasShortChannels = true;
    }

    constexpr int mantissaBits = 52;
    std::array<std::int64_t, 2048> countByExponent{};
    forEachElementRange(expected, context, [&](std::int64_t first, std::int64_t count) {
        std::vector<double> magnitudes = readReals(expected, first, count);
        for (double& magnitude : magnitudes) {
            magnitude = isMaskValue(magnitude) || std::isnan(magnitude) ? 0 : std::abs(magnitude);
            m_maxMagnitude = std::max(m_maxMagnitude, magnitude);
            ++countByExponent[std::bit_cast<std::uint64_t>(magnitude) >> mantissaBits];
        }
        for (Axis& axis : m_axes)
            forEachChannelIndex(axis, first, count,
                                [&](size_t offset, size_t channel) { axis.expected[channel].add(magnitudes[offset]); });
    });

    // The lowest decile of the nonzero magnitudes, rounded up to a power of 2, is insensitive to a minority of large
    // elements. For normally distributed values, 8 times the decile is 1 to 2 standard deviations.
    std::uint64_t exponent = 1;
    for (std::int64_t remaining = (m_elementCount - countByExponent[0] + 9) / 10; remaining > 0; ++exponent)
        remaining -= countByExponent[exponent];
    const auto decile = std::bit_cast<double>(exponent << mantissaBits);
    const double unit = std::min(1.0, m_maxMagnitude);
    m_typicalMagnitude = std::clamp(8 * decile, unit, m_maxMagnitude);
    m_channelFloor = std::clamp(decile / 2, m_channelFloor * unit, unit);
}

std::vector<double> TolerancePolicy::computeTolerances(std::int64_t first, std::span<const double> expected) const
{
    std::vector<double> tolerances(expected.size(), m_maxMagnitude); // at first, the scale of each element
    const double unit = std::min(1.0, m_maxMagnitude);
    for (const Axis& axis : m_axes) {
        forEachChannelIndex(axis, first, expected.size(), [&](size_t offset, size_t channel) {
            const Norms& norms = axis.expected[channel];
            const double floor = norms.nonzeroCount >= minChannelSize ? unit : m_typicalMagnitude;
            tolerances[offset] = std::min(tolerances[offset], std::max(norms.max, floor));
        });
    }
    for (const auto& [tolerance, value] : std::views::zip(tolerances, expected)) {
        const double scale =
            m_hasShortChannels ? std::min(tolerance, std::max(std::abs(value), m_typicalMagnitude)) : tolerance;
        tolerance = m_fixedAbsolute.value_or(m_precision * scale) + m_relative * std::abs(value);
    }
    return tolerances;
}

void TolerancePolicy::addErrors(std::int64_t first, std::span<const double> errors)
{
    for (Axis& axis : m_axes)
        forEachChannelIndex(axis, first, errors.size(),
                            [&](size_t offset, size_t channel) { axis.errors[channel].add(errors[offset]); });
}

ChannelError TolerancePolicy::findWorstChannel() const
{
    ChannelError worst;
    for (const Axis& axis : m_axes) {
        const std::int64_t channelSize = m_elementCount / std::ssize(axis.expected);
        const auto computeNorms = [size = static_cast<double>(channelSize)](const Norms& norms) {
            return std::array{norms.max, norms.sum / size, std::sqrt(norms.sumOfSquares / size)};
        };
        for (std::int64_t channel = 0; channel < std::ssize(axis.expected); ++channel) {
            if (axis.expected[channel].nonzeroCount < minChannelSize)
                continue;
            for (const auto& [magnitude, error] :
                 std::views::zip(computeNorms(axis.expected[channel]), computeNorms(axis.errors[channel]))) {
                if (const double relative = error / std::max(magnitude, m_channelFloor); relative > worst.relativeError)
                    worst = {axis.position, channel, relative, relative / m_channelTolerance};
            }
        }
    }
    return worst;
}

} // namespace lapidary
