#pragma once

#include "model/base/context.h"
#include "model/tensor/element_type.h"

namespace lapidary {

/// An element matches if its error is at most `absolute + relative × |expected|`.
struct Tolerance {
    /// If set, it applies to every element, and channels are not checked.
    std::optional<double> absolute;
    std::optional<double> relative;
    /// Applies the defaults for 16-bit floats to a wider type, for values that were computed in 16 bits.
    bool isHalfPrecision = false;
};

constexpr double maxNegativeMaskValue = -1e4;
constexpr double minPositiveMaskValue = 1e30;

/// Attention masks contain -10,000 or less, or the largest float, which say nothing of the other elements' scale.
inline bool isMaskValue(double value)
{
    return value <= maxNegativeMaskValue || value >= minPositiveMaskValue;
}

/// A channel is the set of elements that have one index along one axis.
struct ChannelError {
    int axis = 0;
    std::int64_t index = 0;
    double relativeError = 0;
    double maxErrorToToleranceRatio = 0; ///< The ratio of relativeError to its tolerance.
};

/// The tolerances of every comparison. They follow the magnitudes in each channel of the expected tensor, so that
/// large elements, such as box coordinates, cannot hide errors in small ones, such as scores.
class TolerancePolicy {
public:
    TolerancePolicy(const Tensor& expected, ElementType actualType, const Tolerance& tolerance, const Context& context);

    /// Whether integers must match in every bit.
    bool isExact() const { return m_fixedAbsolute == 0 && m_relative == 0; }
    /// The tolerance of each element from index `first` on.
    std::vector<double> computeTolerances(std::int64_t first, std::span<const double> expected) const;
    /// Accumulates the absolute errors of the elements from index `first` on.
    void addErrors(std::int64_t first, std::span<const double> errors);
    /// After addErrors() has covered the tensor.
    ChannelError findWorstChannel() const;

private:
    struct Norms {
        double max = 0;
        double sum = 0;
        double sumOfSquares = 0;
        std::int64_t nonzeroCount = 0;

        void add(double magnitude);
    };
    struct Axis {
        int position;
        std::int64_t stride;
        std::vector<Norms> expected; ///< By channel.
        std::vector<Norms> errors;
    };

    void measureMagnitudes(const Tensor& expected, const Context& context);
    /// Calls `visit(offset, channel)` for `count` elements from index `first` on.
    static void forEachChannelIndex(const Axis& axis, std::int64_t first, size_t count, auto&& visit);

    std::int64_t m_elementCount;
    std::optional<double> m_fixedAbsolute;
    double m_precision = 0; ///< The absolute tolerance, as a fraction of an element's scale.
    double m_relative = 0;
    double m_channelTolerance = 0;
    double m_channelFloor = 0; ///< The minimum magnitude used as the denominator of a channel's relative error.
    double m_maxMagnitude = 0;
    double m_typicalMagnitude = 0;
    bool m_hasShortChannels = false;
    std::vector<Axis> m_axes; ///< The axes whose channels have enough elements to estimate their scale.
};

/// Calls `visit(first, count)` for consecutive ranges of elements that are small enough to hold in memory.
void forEachElementRange(const Tensor& tensor, const Context& context,
                         const std::function<void(std::int64_t, std::int64_t)>& visit);

} // namespace lapidary
