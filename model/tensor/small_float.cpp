#include "model/tensor/element_codec.h"

#include <onnx/onnx_pb.h>

#include <array>
#include <bit>
#include <cmath>
#include <mutex>

namespace lapidary {
namespace {

constexpr std::array smallFloats{
    SmallFloat{16, 10, 15, 0x7bff, 0x7e00, true}, SmallFloat{16, 7, 127, 0x7f7f, 0x7fc0, true},
    SmallFloat{8, 3, 7, 0x7e, 0x7f, false},       SmallFloat{8, 3, 8, 0x7f, 0x80, false},
    SmallFloat{8, 2, 15, 0x7b, 0x7e, true},       SmallFloat{8, 2, 16, 0x7f, 0x80, false},
    SmallFloat{4, 1, 1, 0x7, -1, false},          SmallFloat{8, 0, 127, 0xfe, 0xff, false},
};
constexpr std::array<ElementType, smallFloats.size()> smallFloatTypes{
    onnx::TensorProto::FLOAT16,        onnx::TensorProto::BFLOAT16,   onnx::TensorProto::FLOAT8E4M3FN,
    onnx::TensorProto::FLOAT8E4M3FNUZ, onnx::TensorProto::FLOAT8E5M2, onnx::TensorProto::FLOAT8E5M2FNUZ,
    onnx::TensorProto::FLOAT4E2M1,     onnx::TensorProto::FLOAT8E8M0,
};

// The next two functions use bit operations, because ilogb() and ldexp() would dominate the time of a cast.
constexpr int doubleFractionBits = 52;
constexpr int doubleBias = 1023;

int getExponent(double magnitude)
{
    return static_cast<int>(std::bit_cast<std::uint64_t>(magnitude) >> doubleFractionBits) - doubleBias;
}

double computePowerOfTwo(int exponent)
{
    return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + doubleBias) << doubleFractionBits);
}

} // namespace

const SmallFloat* SmallFloat::find(ElementType type)
{
    const auto* found = std::ranges::find(smallFloatTypes, type);
    return found == smallFloatTypes.end() ? nullptr : &smallFloats[found - smallFloatTypes.begin()];
}

float SmallFloat::decode(int code) const
{
    if (code == nan)
        return NAN;
    if (isPowerOfTwo())
        return static_cast<float>(computePowerOfTwo(code - bias));
    const int magnitude = code & (signBit() - 1);
    const float sign = code == magnitude ? 1 : -1;
    if (magnitude > maxFiniteCode)
        return hasInfinity && magnitude == maxFiniteCode + 1 ? sign * INFINITY : NAN;
    const int exponent = std::max(magnitude >> fractionBits, 1);
    const int significand = magnitude - ((exponent - 1) << fractionBits);
    return sign * static_cast<float>(significand * computePowerOfTwo(exponent - bias - fractionBits));
}

std::optional<int> SmallFloat::encode(double value) const
{
    if (std::isnan(value))
        return nan < 0 ? std::nullopt : std::optional(nan);
    const int sign = std::signbit(value) ? signBit() : 0;
    const double magnitude = std::abs(value);
    if (std::isinf(value))
        return hasInfinity ? std::optional(sign | (maxFiniteCode + 1)) : std::nullopt;
    if (isPowerOfTwo()) {
        const int code = getExponent(magnitude * 4 / 3) + bias;
        return sign == 0 && code >= 0 && code <= maxFiniteCode ? std::optional(code) : std::nullopt;
    }
    const int exponent = std::max(getExponent(magnitude), 1 - bias);
    const auto significand = static_cast<int>(std::rint(magnitude * computePowerOfTwo(fractionBits - exponent)));
    const int code = ((exponent + bias - 1) << fractionBits) + significand;
    if (code > maxFiniteCode)
        return std::nullopt;
    return (sign | code) == nan ? 0 : sign | code;
}

std::span<const float> SmallFloat::table() const
{
    static std::array<std::once_flag, smallFloats.size()> filled;
    static std::array<std::vector<float>, smallFloats.size()> tables;
    const auto slot = this - smallFloats.data();
    std::call_once(filled[slot], [&] {
        for (int code = 0; code < 1 << bits; ++code)
            tables[slot].push_back(decode(code));
    });
    return tables[slot];
}

} // namespace lapidary
