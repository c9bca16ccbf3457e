#include "model/tensor/element_codec.h"

#include "model/base/diagnostic.h"

#include <onnx/onnx_pb.h>

#include <bit>
#include <utility>

namespace lapidary {
namespace {

static_assert(std::endian::native == std::endian::little, "Raw storage is little-endian.");

struct IntegerRange {
    std::int64_t lowest = 0;
    std::uint64_t highest = 1;

    explicit IntegerRange(const ElementInfo& info)
    {
        if (info.kind == ElementInfo::Kind::Bool)
            return;
        highest = ~std::uint64_t{0} >> (64 - info.bits);
        if (info.kind == ElementInfo::Kind::Signed) {
            highest /= 2;
            lowest = -static_cast<std::int64_t>(highest) - 1;
        }
    }

    template <typename Number>
    std::optional<std::uint64_t> encode(Number value) const
    {
        if constexpr (std::is_integral_v<Number>) {
            if (std::cmp_less(value, lowest) || std::cmp_greater(value, highest))
                return std::nullopt;
        } else {
            if (value != std::trunc(value) || value < static_cast<double>(lowest) ||
                value >= static_cast<double>(highest) + 1)
                return std::nullopt;
            if (value < 0)
                return static_cast<std::int64_t>(value);
        }
        return static_cast<std::uint64_t>(value);
    }
};

/// Calls `work` with `bits` as a compile-time constant, so that its loop is specialized for each width.
template <typename Work>
void dispatchBitWidth(int bits, Work work)
{
    const auto tryWidths = [&]<int... Widths> {
        ((bits == Widths ? work(std::integral_constant<int, Widths>()) : void()), ...);
    };
    tryWidths.template operator()<2, 4, 8, 16, 32, 64>();
}

template <typename Number, typename Decode>
void decodeEach(int bits, const char* raw, size_t skip, std::span<Number> destination, Decode decode)
{
    dispatchBitWidth(bits, [&](auto width) {
        for (size_t i = 0; i < destination.size(); ++i)
            destination[i] = static_cast<Number>(decode(getElementBits(raw, width, skip + i)));
    });
}

template <typename Number, typename Encode>
void encodeEach(const ElementInfo& info, std::span<const Number> values, char* raw, Encode encode)
{
    dispatchBitWidth(info.bits, [&](auto width) {
        for (size_t i = 0; i < values.size(); ++i) {
            const auto code = encode(values[i]);
            if (!code)
                throwNotRepresentable(std::format("{}", values[i]), info.type);
            setElementBits(raw, width, i, *code);
        }
    });
}

} // namespace

ElementType getComponentType(ElementType type)
{
    if (type == onnx::TensorProto::COMPLEX64)
        return onnx::TensorProto::FLOAT;
    return type == onnx::TensorProto::COMPLEX128 ? onnx::TensorProto::DOUBLE : type;
}

std::uint64_t getElementBits(const char* raw, int bits, size_t index)
{
    if (bits < 8)
        return (static_cast<std::uint8_t>(raw[index * bits / 8]) >> (index * bits % 8)) & ((1U << bits) - 1);
    std::uint64_t code = 0;
    std::memcpy(&code, raw + (index * (bits / 8)), bits / 8);
    return code;
}

void setElementBits(char* raw, int bits, size_t index, std::uint64_t code)
{
    if (bits >= 8) {
        std::memcpy(raw + (index * (bits / 8)), &code, bits / 8);
        return;
    }
    const unsigned shift = index * bits % 8;
    const unsigned mask = ((1U << bits) - 1) << shift;
    char& byte = raw[index * bits / 8];
    byte = static_cast<char>((byte & ~mask) | ((code << shift) & mask));
}

template <typename Number>
void decodeElements(ElementType type, const char* raw, size_t skip, std::span<Number> destination)
{
    const ElementInfo& info = getElementInfo(type);
    if (type == onnx::TensorProto::FLOAT) {
        decodeEach(32, raw, skip, destination, [](std::uint32_t code) { return std::bit_cast<float>(code); });
    } else if (type == onnx::TensorProto::DOUBLE) {
        decodeEach(64, raw, skip, destination, [](std::uint64_t code) { return std::bit_cast<double>(code); });
    } else if (const SmallFloat* small = SmallFloat::find(type)) {
        decodeEach(info.bits, raw, skip, destination,
                   [table = small->table()](std::uint64_t code) { return table[code]; });
    } else if (info.kind == ElementInfo::Kind::Signed) {
        decodeEach(info.bits, raw, skip, destination, [unusedBits = 64 - info.bits](std::uint64_t code) {
            return static_cast<std::int64_t>(code << unusedBits) >> unusedBits;
        });
    } else if (info.kind == ElementInfo::Kind::Bool) {
        decodeEach(8, raw, skip, destination, [](std::uint64_t code) { return code != 0; });
    } else {
        decodeEach(info.bits, raw, skip, destination, std::identity());
    }
}

template <typename Number>
void encodeElements(ElementType type, std::span<const Number> values, char* raw)
{
    const ElementInfo& info = getElementInfo(type);
    if (type == onnx::TensorProto::FLOAT) {
        encodeEach(info, values, raw, [](Number value) {
            const auto narrow = static_cast<float>(value);
            const bool overflowed = std::isinf(narrow) && !std::isinf(value);
            return overflowed ? std::nullopt : std::optional(std::bit_cast<std::uint32_t>(narrow));
        });
    } else if (type == onnx::TensorProto::DOUBLE) {
        encodeEach(info, values, raw, [](double value) { return std::optional(std::bit_cast<std::uint64_t>(value)); });
    } else if (const SmallFloat* small = SmallFloat::find(type)) {
        encodeEach(info, values, raw, [small](double value) { return small->encode(value); });
    } else {
        encodeEach(info, values, raw, std::bind_front(&IntegerRange::encode<Number>, IntegerRange(info)));
    }
}

void throwNotRepresentable(std::string_view value, ElementType type)
{
    const ElementInfo& info = getElementInfo(type);
    if (info.isInteger() || info.kind == ElementInfo::Kind::Bool) {
        const IntegerRange range(info);
        throwError(
            DiagnosticCode::ValueOutOfRange,
            Tr::tr(
                "The value `%1` does not fit %2, which represents integers from %3 to %4. Choose another element type.")
                .arg(value, info.name, QString::number(range.lowest), QString::number(range.highest)));
    }
    throwError(DiagnosticCode::ValueOutOfRange, Tr::tr("The value `%1` does not fit %2. Choose a wider element type."),
               value, info.name);
}

template void decodeElements(ElementType, const char*, size_t, std::span<float>);
template void decodeElements(ElementType, const char*, size_t, std::span<double>);
template void decodeElements(ElementType, const char*, size_t, std::span<std::int64_t>);
template void decodeElements(ElementType, const char*, size_t, std::span<std::uint64_t>);
template void encodeElements(ElementType, std::span<const float>, char*);
template void encodeElements(ElementType, std::span<const double>, char*);
template void encodeElements(ElementType, std::span<const std::int64_t>, char*);
template void encodeElements(ElementType, std::span<const std::uint64_t>, char*);

} // namespace lapidary
