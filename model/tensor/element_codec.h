#pragma once

#include "model/tensor/element_type.h"

#include <cstring>

namespace lapidary {

// Converts between raw storage and numbers, for every type except strings. Number is float, double, std::int64_t or
// std::uint64_t. A complex element is a pair of getComponentType() values.

/// float32 for complex64, float64 for complex128; else the type itself.
ElementType getComponentType(ElementType type);

/// Decodes `raw` into `destination`, starting at element `skip`. An integer Number requires an integer or bool `type`.
template <typename Number>
void decodeElements(ElementType type, const char* raw, size_t skip, std::span<Number> destination);

/// Encodes `values` into zero-initialized `raw`. Floats round to nearest; any other change of value throws.
template <typename Number>
void encodeElements(ElementType type, std::span<const Number> values, char* raw);

/// The bits of one element of 64 bits or fewer.
std::uint64_t getElementBits(const char* raw, int bits, size_t index);
void setElementBits(char* raw, int bits, size_t index, std::uint64_t code);

inline void copyElement(int bits, const char* from, size_t fromIndex, char* to, size_t toIndex)
{
    if (bits < 8)
        setElementBits(to, bits, toIndex, getElementBits(from, bits, fromIndex));
    else
        std::memcpy(to + (toIndex * (bits / 8)), from + (fromIndex * (bits / 8)), bits / 8);
}

/// Throws a DiagnosticError stating that `type` cannot represent `value`.
[[noreturn]] void throwNotRepresentable(std::string_view value, ElementType type);

/// A floating-point type of 16 bits or fewer.
struct SmallFloat {
    int bits = 0;
    int fractionBits = 0;
    int bias = 0;
    int maxFiniteCode = 0; ///< The code of the largest finite value.
    int nan = -1; ///< The code of NaN, if it has one. Where that is the sign bit alone, there is no negative zero.
    bool hasInfinity = false;

    /// Null for any other type.
    static const SmallFloat* find(ElementType type);

    float decode(int code) const;
    /// Rounds to nearest, ties to even. Returns nullopt if `value` is out of range, or is NaN and the type has no NaN.
    std::optional<int> encode(double value) const;
    /// The value of every code.
    std::span<const float> table() const;

private:
    /// float8e8m0 consists of an exponent only: it has no sign and no zero.
    bool isPowerOfTwo() const { return fractionBits == 0; }
    int signBit() const { return 1 << (bits - 1); }
};

} // namespace lapidary
