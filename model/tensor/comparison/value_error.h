#pragma once

#include "model/tensor/comparison/tolerance.h"
#include "model/tensor/runtime_value.h"

namespace lapidary {

/// From best to worst.
enum class Verdict { Equal, Inconclusive, Different };

struct ValueError {
    Verdict verdict = Verdict::Equal;
    QString remark; ///< The reason for an inconclusive verdict, or for a mismatch that is not numeric.
    double maxAbsoluteError = 0;
    double maxRelativeError = 0;
    double cosineSimilarity = 1;
    double maxErrorToToleranceRatio = 0; ///< The largest ratio of an error to its tolerance.
    std::int64_t mismatchCount = 0;      ///< The number of elements outside their tolerance.
    std::int64_t comparedCount = 0;
    ChannelError worstChannel;

    /// Merges `other`, keeping the worst value of each metric and summing the counts.
    void include(const ValueError& other);
    /// "12 of 100 elements differ, by up to 0.5"
    QString describeDifference() const;
};

/// An empty or all-NaN pair is inconclusive, never equal.
ValueError compareValues(const RuntimeValue& expected, const RuntimeValue& actual, const Tolerance& tolerance,
                         const Context& context = {});

QString formatVerdict(Verdict verdict);

// Compares the output for a batch with the outputs for its individual samples.

/// Extracts sample `sampleIndex` of `count` along `axis`, where samples alternate in blocks of `inner` indices.
Tensor extractBatchSample(const Tensor& batch, size_t axis, std::int64_t count, std::int64_t sampleIndex,
                          std::int64_t inner);

/// Compares `batch` with `samples` along the axis that is `samples.size()` times longer. If there is no such axis,
/// compares `batch` with each sample.
ValueError compareWithSamples(std::span<const RuntimeValue> samples, const RuntimeValue& batch,
                              const Tolerance& tolerance, const Context& context);

/// Whether consecutive samples differ by enough that a permutation cannot be mistaken for rounding error.
bool areDistinct(std::span<const RuntimeValue> samples, const Tolerance& tolerance, const Context& context);

// These functions throw a DiagnosticError unless both tensors have the same dimensions. The element types may differ.

/// Returns `after` minus `before` in float64, computed lazily. It is 0 where they are equal or both NaN. For complex
/// elements it is their distance, and for strings 1 where they differ.
Tensor computeDifference(const Tensor& before, const Tensor& after);

struct MaxDifference {
    double size = 0;         ///< Infinite where only one of the two is NaN.
    std::int64_t index = -1; ///< The first element with that difference; -1 if none differs.
    std::int64_t mismatchCount = 0;
};

MaxDifference findMaxDifference(const Tensor& before, const Tensor& after, const Context& context = {});

} // namespace lapidary
