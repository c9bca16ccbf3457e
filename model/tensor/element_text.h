#pragma once

#include "model/tensor/element_type.h"

namespace lapidary {

/// A buffer size sufficient for any output of printElement().
constexpr size_t maxElementTextLength = 64;

/// Writes element `index` of `raw` as the shortest text that round-trips. Returns the end of the text.
char* printElement(const ElementInfo& info, const char* raw, size_t index, char* text);

/// Like printElement(), but writes the bits in hexadecimal, which TensorBuilder also parses. Not for complex types.
char* printBits(const ElementInfo& info, const char* raw, size_t index, char* text);

/// Parses the common notations: "+5", "6.", "3E3", "NaN", "-Infinity", "1.#INF", "∞", "true", "0x1f".
std::optional<double> parseReal(std::string_view text);
/// Whether parseReal() accepts `text`, or it is a complex number: "1-2j", "(1+2i)".
bool isNumber(std::string_view text);

/// Builds a tensor from elements in text format.
class TensorBuilder {
public:
    explicit TensorBuilder(ElementType type);

    /// Returns false if `text` is not a number. Throws a DiagnosticError if the type cannot represent it. Hexadecimal
    /// text with exactly the type's digit count is interpreted as a bit pattern.
    [[nodiscard]] bool add(std::string_view text);
    /// Adds the elements of a builder of the same type, which must be numbers of at least one byte.
    void append(const TensorBuilder& other);
    void reserve(std::int64_t count);
    std::int64_t count() const { return m_count; }
    /// Returns the added elements as a rank-1 tensor.
    Tensor finish() &&;

private:
    bool parse(std::string_view text, char* element) const;

    ElementInfo m_info;
    std::int64_t m_count = 0;
    std::string m_raw;
    std::vector<std::string> m_strings;
};

} // namespace lapidary
