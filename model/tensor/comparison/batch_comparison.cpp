#include "model/tensor/comparison/value_error.h"

#include "model/tensor/elements.h"

namespace lapidary {
namespace {

std::optional<size_t> findBatchAxis(const Dims& sampleDims, const Dims& batch, std::int64_t count)
{
    for (size_t axis = 0; axis < sampleDims.size(); ++axis) {
        Dims batchedDims = sampleDims;
        batchedDims[axis] *= count;
        if (batchedDims == batch && batchedDims != sampleDims)
            return axis;
    }
    return std::nullopt;
}

} // namespace

Tensor extractBatchSample(const Tensor& batch, size_t axis, std::int64_t count, std::int64_t sampleIndex,
                          std::int64_t inner)
{
    Dims dims = batch.dims;
    dims[axis] /= count;
    const std::int64_t blockLength = inner * countElements(std::span(dims).subspan(axis + 1)).value_or(0);
    const auto getSourceIndex = [=](std::int64_t i) {
        return (i / blockLength * count + sampleIndex) * blockLength + i % blockLength;
    };
    if (batch.strings) {
        auto strings = std::make_shared<std::vector<std::string>>();
        for (std::int64_t i = 0; i < countElements(dims); ++i)
            strings->push_back((*batch.strings)[getSourceIndex(i)]);
        return {batch.name, batch.type, dims, nullptr, strings};
    }
    return makeComputedTensor(batch.name, batch.type, dims, [=](std::int64_t first, std::int64_t rangeLength) {
        const bool isPacked = getElementInfo(batch.type).bits < 8; // sub-byte ranges cannot be concatenated bytewise
        std::string raw;
        std::vector<double> values;
        for (std::int64_t i = first; i < first + rangeLength;) {
            const std::int64_t length = std::min(blockLength - i % blockLength, first + rangeLength - i);
            if (isPacked)
                values.append_range(readReals(batch, getSourceIndex(i), length));
            else
                raw += readRaw(batch, getSourceIndex(i), length);
            i += length;
        }
        return isPacked ? encodeReals(batch.type, values) : raw;
    });
}

ValueError compareWithSamples(std::span<const RuntimeValue> samples, const RuntimeValue& batch,
                              const Tolerance& tolerance, const Context& context)
{
    const std::int64_t count = std::ssize(samples);
    const auto compareEach = [&](const std::function<RuntimeValue(std::int64_t)>& getSample) {
        ValueError result;
        for (std::int64_t i = 0; i < count && result.verdict != Verdict::Different; ++i)
            result.include(compareValues(samples[i], getSample(i), tolerance, context));
        return result;
    };
    const RuntimeValue& first = samples.front();
    if (batch.kind == RuntimeValue::Kind::Sequence && !first.items.empty() &&
        batch.items.size() == first.items.size() * count) {
        return compareEach([&](std::int64_t i) {
            return RuntimeValue{
                batch.kind,
                {},
                {std::from_range, std::span(batch.items).subspan(i * first.items.size(), first.items.size())}};
        });
    }
    const auto axis = batch.isTensor() ? findBatchAxis(first.tensor.dims, batch.tensor.dims, count) : std::nullopt;
    if (!axis)
        return compareEach([&](std::int64_t) { return batch; });

    // A batch dimension that is merged with other factors in one axis may be at any position among them.
    const std::int64_t length = first.tensor.dims[*axis];
    const auto compareAs = [&](const Tensor& batchTensor, std::int64_t inner) {
        return compareEach([&](std::int64_t i) {
            return RuntimeValue::fromTensor(extractBatchSample(batchTensor, *axis, count, i, inner));
        });
    };
    ValueError outermost = compareAs(batch.tensor, length);
    if (outermost.verdict != Verdict::Different)
        return outermost;
    const Tensor inMemory = materializeTensor(batch.tensor);
    for (std::int64_t inner = 1; inner < length; ++inner) {
        if (const ValueError other = length % inner == 0 ? compareAs(inMemory, inner) : outermost;
            other.verdict == Verdict::Equal)
            return other;
    }
    return outermost;
}

bool areDistinct(std::span<const RuntimeValue> samples, const Tolerance& tolerance, const Context& context)
{
    constexpr double margin = 10;
    return std::ranges::all_of(samples | std::views::pairwise, [&](const auto& pair) {
        const ValueError valueError = compareValues(std::get<0>(pair), std::get<1>(pair), tolerance, context);
        return valueError.verdict == Verdict::Different &&
               (valueError.maxErrorToToleranceRatio > margin || !valueError.remark.isEmpty());
    });
}

} // namespace lapidary
