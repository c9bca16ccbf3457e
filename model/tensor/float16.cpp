#include "model/tensor/float16.h"

#include <QFloat16>

namespace lapidary {
namespace {

void forEachFloatChunk(const Tensor& tensor, const Context& context,
                       const std::function<void(std::span<const float>)>& visit)
{
    std::vector<float> buffer(std::min<std::int64_t>(tensor.count(), 1 << 15));
    for (std::int64_t first = 0; first < tensor.count(); first += std::ssize(buffer)) {
        context.throwIfCancelled();
        const std::span chunk = std::span(buffer).first(std::min(std::ssize(buffer), tensor.count() - first));
        readFloats(tensor, first, chunk);
        visit(chunk);
    }
}

} // namespace

float computeMaxAbs(const Tensor& tensor, const Context& context)
{
    float maxAbs = 0;
    forEachFloatChunk(tensor, context,
                      [&](std::span<const float> chunk) { maxAbs = std::max(maxAbs, computeMaxAbs(chunk)); });
    return maxAbs;
}

bool isMaskLike(const Tensor& tensor, const Context& context)
{
    bool hasOverflow = false;
    forEachFloatChunk(tensor, context, [&](std::span<const float> chunk) {
        for (const float value : chunk)
            hasOverflow |= std::abs(value) > maxFloat16 && !isMaskSentinel(value);
    });
    return !hasOverflow;
}

Tensor castToFloat16(const Tensor& tensor, bool shouldClamp)
{
    return makeComputedTensor(tensor.name, onnx::TensorProto::FLOAT16, tensor.dims, [=](auto first, auto count) {
        const auto buffer = std::make_unique_for_overwrite<float[]>(count); // NOLINT(modernize-avoid-c-arrays)
        const std::span<float> values(buffer.get(), count);
        readFloats(tensor, first, values);
        for (float& value : shouldClamp ? values : std::span<float>()) {
            if (value != 0 && std::isfinite(value))
                value = std::copysign(std::clamp(std::abs(value), minSubnormalFloat16, maxFloat16), value);
        }
        std::string raw(count * sizeof(qfloat16), '\0');
        qFloatToFloat16(reinterpret_cast<qfloat16*>(raw.data()), values.data(), count);
        return raw;
    });
}

float computeMaxAbs(std::span<const float> values)
{
    // Magnitudes are ordered as their bit patterns are, and the compiler vectorizes integer comparisons.
    constexpr std::int32_t infinity = 0x7f800000;
    std::int32_t maxBits = 0;
    for (const float value : values) {
        const std::int32_t bits = std::bit_cast<std::int32_t>(value) & 0x7fffffff;
        maxBits = std::max(maxBits, bits & -static_cast<std::int32_t>(bits < infinity));
    }
    return std::bit_cast<float>(maxBits);
}

} // namespace lapidary
