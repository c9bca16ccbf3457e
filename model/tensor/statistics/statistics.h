#pragma once

#include "model/base/context.h"
#include "model/tensor/element_type.h"

namespace lapidary {

/// The range, mean, deviation and histogram cover the finite values, and are NaN or empty if there are none. Complex
/// elements are measured by their magnitude, and strings by their length in bytes.
struct Statistics {
    static constexpr size_t maxNonFiniteIndices = 256;

    std::int64_t count = 0;
    std::int64_t zeros = 0;
    std::int64_t nans = 0;
    std::int64_t infinities = 0;
    double minimum = NAN;
    double maximum = NAN;
    double mean = NAN;
    double deviation = NAN; ///< Of the population, as NumPy's std().
    bool isIntegral = true; ///< Whether every finite value is an integer.
    /// Equal-width bins from the minimum to the maximum; one bin per value for a small integer range.
    std::vector<std::int64_t> histogram;
    /// The indices of the first NaNs and infinities.
    std::vector<std::int64_t> nonFiniteIndices;

    std::int64_t finiteCount() const { return count - nans - infinities; }
    bool hasBinPerValue() const;
};

/// Streams `tensor` and processes it on all CPU cores.
Statistics computeStatistics(const Tensor& tensor, const Context& context = {});

/// Names and values, for a table.
QList<std::pair<QString, QString>> listStatistics(const Statistics& statistics);
/// Formats `value` for display, with `digits` significant digits.
QString formatMeasure(double value, int digits = 6);

} // namespace lapidary
