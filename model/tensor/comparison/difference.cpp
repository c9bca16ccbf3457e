#include "model/tensor/comparison/value_error.h"

#include "model/tensor/element_codec.h"
#include "model/tensor/elements.h"
#include "model/tensor/value_type.h"

namespace lapidary {
namespace {

using onnx::TensorProto;

void checkComparable(const Tensor& before, const Tensor& after)
{
    if (before.dims != after.dims)
        throwError(DiagnosticCode::InvalidTensor,
                   Tr::tr("The tensors cannot be compared element by element: one is %1 and the other %2."),
                   formatShape(makeStaticShape(before.dims)), formatShape(makeStaticShape(after.dims)));
}

/// Subtracts as integers, because adjacent large integers convert to the same double.
template <typename Integer>
std::vector<double> subtractIntegers(const Tensor& before, const Tensor& after, std::int64_t first, std::int64_t count)
{
    const std::string from = readRaw(before, first, count);
    const std::string to = readRaw(after, first, count);
    std::vector<double> result(count);
    for (std::int64_t i = 0; i < count; ++i) {
        const std::uint64_t a = getElementBits(from.data(), 64, i);
        const std::uint64_t b = getElementBits(to.data(), 64, i);
        const bool isIncrease = static_cast<Integer>(b) >= static_cast<Integer>(a);
        result[i] = isIncrease ? static_cast<double>(b - a) : -static_cast<double>(a - b);
    }
    return result;
}

std::vector<double> subtractRange(const Tensor& before, const Tensor& after, std::int64_t first, std::int64_t count)
{
    if (before.type == after.type && before.type == TensorProto::INT64)
        return subtractIntegers<std::int64_t>(before, after, first, count);
    if (before.type == after.type && before.type == TensorProto::UINT64)
        return subtractIntegers<std::uint64_t>(before, after, first, count);
    std::vector<double> result(count);
    if (before.strings || after.strings) {
        for (std::int64_t i = 0; i < count; ++i)
            result[i] =
                before.strings && after.strings ? (*before.strings)[first + i] != (*after.strings)[first + i] : 1;
    } else if (getComponentType(before.type) != before.type || getComponentType(after.type) != after.type) {
        const auto getComponents = [](const Tensor& tensor) {
            return viewAsComponents(castTensor(tensor, TensorProto::COMPLEX128));
        };
        const std::vector<double> componentDifferences =
            subtractRange(getComponents(before), getComponents(after), 2 * first, 2 * count);
        for (std::int64_t i = 0; i < count; ++i)
            result[i] = std::hypot(componentDifferences[2 * i], componentDifferences[(2 * i) + 1]);
    } else {
        const std::vector<double> from = readReals(before, first, count);
        const std::vector<double> to = readReals(after, first, count);
        for (const auto& [out, a, b] : std::views::zip(result, from, to))
            out = a == b || (std::isnan(a) && std::isnan(b)) ? 0 : b - a;
    }
    return result;
}

} // namespace

Tensor computeDifference(const Tensor& before, const Tensor& after)
{
    checkComparable(before, after);
    return makeComputedTensor("difference", TensorProto::DOUBLE, before.dims, [before, after](auto first, auto count) {
        return encodeReals(TensorProto::DOUBLE, subtractRange(before, after, first, count));
    });
}

MaxDifference findMaxDifference(const Tensor& before, const Tensor& after, const Context& context)
{
    checkComparable(before, after);
    constexpr std::int64_t chunkLength = 1 << 14;
    const bool hasSameNumericType = before.type == after.type && !before.strings;
    const std::int64_t total = hasSameNumericType && before.bytes == after.bytes ? 0 : before.count();
    MaxDifference largest;
    for (std::int64_t first = 0; first < total; first += chunkLength) {
        context.reportProgress(first, total);
        const std::int64_t count = std::min(chunkLength, total - first);
        if (hasSameNumericType && readRaw(before, first, count) == readRaw(after, first, count))
            continue;
        for (const auto& [offset, change] : std::views::enumerate(subtractRange(before, after, first, count))) {
            const double size = std::isnan(change) ? INFINITY : std::abs(change);
            largest.mismatchCount += size > 0;
            if (size > largest.size) {
                largest.size = size;
                largest.index = first + offset;
            }
        }
    }
    return largest;
}

} // namespace lapidary
