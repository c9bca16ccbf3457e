#include "model/tensor/comparison/value_error.h"

#include "model/base/text.h"
#include "model/tensor/elements.h"
#include "model/tensor/statistics/statistics.h"

namespace lapidary {
namespace {

ValueError compareNumbers(const Tensor& expected, const Tensor& actual, const Tolerance& tolerance,
                          const Context& context)
{
    constexpr double infinity = std::numeric_limits<double>::infinity();
    TolerancePolicy policy(expected, actual.type, tolerance, context);
    const bool mustBeExact =
        policy.isExact() && expected.type == actual.type && getElementInfo(expected.type).isInteger();

    ValueError result{.comparedCount = expected.count()};
    double dot = 0;
    double expectedSquares = 0;
    double actualSquares = 0;
    std::int64_t nanCount = 0;
    std::int64_t nanMismatchCount = 0;
    forEachElementRange(expected, context, [&](std::int64_t first, std::int64_t count) {
        if (mustBeExact &&
            readRaw(expected, first, count) != readRaw(actual, first, count)) // doubles have only 53 bits
            result.maxErrorToToleranceRatio = infinity;
        const std::vector<double> expectedValues = readReals(expected, first, count);
        std::vector<double> errors(count);
        for (const auto& [expectedValue, actualValue, limit, error] :
             std::views::zip(expectedValues, readReals(actual, first, count),
                             policy.computeTolerances(first, expectedValues), errors)) {
            const bool areFinite = std::isfinite(expectedValue) && std::isfinite(actualValue);
            const bool areNan = std::isnan(expectedValue) && std::isnan(actualValue);
            nanCount += areNan ? 1 : 0;
            nanMismatchCount += std::isnan(expectedValue) != std::isnan(actualValue) ? 1 : 0;
            if (areFinite) {
                dot += expectedValue * actualValue;
                expectedSquares += expectedValue * expectedValue;
                actualSquares += actualValue * actualValue;
            }
            if (expectedValue == actualValue || areNan)
                continue;
            const double difference = areFinite ? std::abs(expectedValue - actualValue) : infinity;
            result.maxAbsoluteError = std::max(result.maxAbsoluteError, difference);
            if (expectedValue != 0)
                result.maxRelativeError =
                    std::max(result.maxRelativeError, areFinite ? difference / std::abs(expectedValue) : infinity);
            const double maxErrorToToleranceRatio = areFinite ? difference / limit : infinity;
            result.maxErrorToToleranceRatio = std::max(result.maxErrorToToleranceRatio, maxErrorToToleranceRatio);
            result.mismatchCount += maxErrorToToleranceRatio > 1 ? 1 : 0;
            error = areFinite && !isMaskValue(expectedValue) ? difference : 0;
        }
        policy.addErrors(first, errors);
    });
    result.worstChannel = policy.findWorstChannel();
    result.maxErrorToToleranceRatio =
        std::max(result.maxErrorToToleranceRatio, result.worstChannel.maxErrorToToleranceRatio);
    const double norms = std::sqrt(expectedSquares) * std::sqrt(actualSquares);
    result.cosineSimilarity = norms > 0 ? dot / norms : expectedSquares == actualSquares ? 1 : 0;
    result.verdict = result.maxErrorToToleranceRatio > 1 ? Verdict::Different : Verdict::Equal;
    if (nanMismatchCount > 0)
        result.remark = Tr::tr("elements that are NaN in only one: %1").arg(formatCount(nanMismatchCount));
    return nanCount == expected.count() ? ValueError{Verdict::Inconclusive, Tr::tr("all NaN")} : result;
}

ValueError makeTypeMismatch(const RuntimeValue& expected, const RuntimeValue& actual)
{
    return {Verdict::Different, Tr::tr("%1 versus %2").arg(describe(expected), describe(actual))};
}

ValueError compareTensors(const Tensor& expected, const Tensor& actual, const Tolerance& tolerance,
                          const Context& context)
{
    if (expected.dims != actual.dims || !expected.strings != !actual.strings)
        return makeTypeMismatch(RuntimeValue::fromTensor(expected), RuntimeValue::fromTensor(actual));
    if (expected.count() == 0)
        return {Verdict::Inconclusive, Tr::tr("empty")};
    if (expected.strings)
        return *expected.strings == *actual.strings ? ValueError()
                                                    : ValueError{Verdict::Different, Tr::tr("the strings differ")};
    return compareNumbers(viewAsComponents(expected), viewAsComponents(actual), tolerance, context);
}

} // namespace

void ValueError::include(const ValueError& other)
{
    if (other.verdict > verdict) {
        verdict = other.verdict;
        remark = other.remark;
    }
    maxAbsoluteError = std::max(maxAbsoluteError, other.maxAbsoluteError);
    maxRelativeError = std::max(maxRelativeError, other.maxRelativeError);
    cosineSimilarity = std::min(cosineSimilarity, other.cosineSimilarity);
    maxErrorToToleranceRatio = std::max(maxErrorToToleranceRatio, other.maxErrorToToleranceRatio);
    mismatchCount += other.mismatchCount;
    comparedCount += other.comparedCount;
    worstChannel = std::ranges::max(worstChannel, other.worstChannel, {}, &ChannelError::maxErrorToToleranceRatio);
}

QString ValueError::describeDifference() const
{
    if (!remark.isEmpty())
        return remark;
    if (mismatchCount == 0 && worstChannel.maxErrorToToleranceRatio > 1)
        return formatMessage(Tr::tr("index %1 of axis %2 differs by %3%"), worstChannel.index, worstChannel.axis,
                             formatMeasure(100 * worstChannel.relativeError, 3));
    return Tr::tr("%1 of %2 elements differ, by up to %3")
        .arg(formatCount(mismatchCount), formatCount(comparedCount), formatMeasure(maxAbsoluteError, 3));
}

ValueError compareValues(const RuntimeValue& expected, const RuntimeValue& actual, const Tolerance& tolerance,
                         const Context& context)
{
    // ONNX Runtime returns the content of an optional without the wrapper.
    for (const RuntimeValue* side : {&expected, &actual}) {
        if (side->kind == RuntimeValue::Kind::Optional && !side->items.empty())
            return side == &expected ? compareValues(side->items[0], actual, tolerance, context)
                                     : compareValues(expected, side->items[0], tolerance, context);
    }
    if (expected.isTensor() && actual.isTensor())
        return compareTensors(expected.tensor, actual.tensor, tolerance, context);
    if (expected.isTensor() || actual.isTensor() || expected.items.size() != actual.items.size())
        return makeTypeMismatch(expected, actual);
    if (expected.items.empty())
        return {Verdict::Inconclusive, Tr::tr("empty")};
    ValueError result = expected.kind == RuntimeValue::Kind::Map
                            ? compareTensors(expected.tensor, actual.tensor, {0, 0}, context)
                            : ValueError();
    for (const auto& [expectedValue, actualValue] : std::views::zip(expected.items, actual.items))
        result.include(compareValues(expectedValue, actualValue, tolerance, context));
    return result;
}

QString formatVerdict(Verdict verdict)
{
    return verdict == Verdict::Equal       ? Tr::tr("equal")
           : verdict == Verdict::Different ? Tr::tr("different")
                                           : Tr::tr("inconclusive");
}

} // namespace lapidary
