#include "model/tensor/element_text.h"

#include "model/base/diagnostic.h"
#include "model/tensor/element_codec.h"

#include <onnx/onnx_pb.h>

#include <bit>
#include <charconv>

namespace lapidary {
namespace {

template <typename Number, typename... Format>
std::optional<Number> parseEntireText(std::string_view text, Format... format)
{
    Number value{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value, format...);
    return error == std::errc() && end == text.end() ? std::optional(value) : std::nullopt;
}

template <typename Number>
char* printNumber(Number value, char* text)
{
    if constexpr (std::is_floating_point_v<Number>) {
        if (std::isnan(value))
            value = NAN; // clears the sign, which other parsers reject
    }
    return std::to_chars(text, text + (maxElementTextLength / 2) - 1, value).ptr;
}

template <typename Number>
Number decodeElement(ElementType type, const char* raw, size_t index)
{
    Number value{};
    decodeElements(type, raw, index, std::span(&value, 1));
    return value;
}

char* printSmallFloat(const SmallFloat& format, int code, char* text)
{
    const float value = format.decode(code);
    // The shortest round-trip text for 448 is 450, so short values are printed exactly.
    if (format.bits <= 8 || !std::isfinite(value) || (value == std::trunc(value) && std::abs(value) < 1e6))
        return printNumber(value, text);
    for (int decimals = 0;; ++decimals) {
        char* end =
            std::to_chars(text, text + maxElementTextLength, value, std::chars_format::scientific, decimals).ptr;
        const double rounded = *parseEntireText<double>({text, end});
        if (format.encode(rounded) == code)
            return printNumber(rounded, text);
    }
}

std::string_view removePlusSign(std::string_view text)
{
    return text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text;
}

std::optional<double> parseWord(std::string_view text)
{
    constexpr auto words = std::to_array<std::pair<std::string_view, double>>({
        {"true", 1},
        {"false", 0},
        {"∞", INFINITY},
        {"1.#inf", INFINITY},
        {".inf", INFINITY},
        {"1.#qnan", NAN},
        {"1.#ind", NAN},
        {".nan", NAN},
    });
    for (const auto& [word, value] : words) {
        if (QAnyStringView::compare(word, text, Qt::CaseInsensitive) == 0)
            return value;
    }
    if (text.starts_with("0x") || text.starts_with("0X"))
        return parseEntireText<std::uint64_t>(text.substr(2), 16);
    return std::nullopt;
}

std::optional<std::array<double, 2>> parseComplex(std::string_view text)
{
    if (const auto real = parseReal(text))
        return std::array{*real, 0.0};
    // Parentheses are accepted only around a complex number: in a spreadsheet, (2) means -2.
    if (text.starts_with('(') && text.ends_with(')'))
        text = text.substr(1, text.size() - 2);
    if (!text.ends_with('j') && !text.ends_with('i'))
        return std::nullopt;
    text.remove_suffix(1);
    if (const auto imaginary = parseReal(text))
        return std::array{0.0, *imaginary};
    for (size_t sign = text.find_first_of("+-", 1); sign != text.npos; sign = text.find_first_of("+-", sign + 1)) {
        const auto real = parseReal(text.substr(0, sign));
        if (const auto imaginary = real ? parseReal(text.substr(sign)) : std::nullopt)
            return std::array{*real, *imaginary};
    }
    return std::nullopt;
}

size_t countHexDigits(const ElementInfo& info)
{
    return (info.bits + 3) / 4;
}

std::optional<std::uint64_t> parseBits(const ElementInfo& info, std::string_view text)
{
    if (!text.starts_with("0x") || text.size() != 2 + countHexDigits(info) || info.kind == ElementInfo::Kind::Complex)
        return std::nullopt;
    const auto code = parseEntireText<std::uint64_t>(text.substr(2), 16);
    return code && std::bit_width(*code) <= info.bits ? code : std::nullopt;
}

template <typename Number>
bool encodeParsed(ElementType type, std::optional<Number> value, char* element)
{
    if (value)
        encodeElements(type, std::span<const Number>(&*value, 1), element);
    return value.has_value();
}

} // namespace

char* printElement(const ElementInfo& info, const char* raw, size_t index, char* text)
{
    if (info.type == onnx::TensorProto::FLOAT)
        return printNumber(std::bit_cast<float>(static_cast<std::uint32_t>(getElementBits(raw, 32, index))), text);
    if (info.type == onnx::TensorProto::DOUBLE)
        return printNumber(decodeElement<double>(info.type, raw, index), text);
    if (info.kind == ElementInfo::Kind::Float)
        return printSmallFloat(*SmallFloat::find(info.type), static_cast<int>(getElementBits(raw, info.bits, index)),
                               text);
    if (info.kind == ElementInfo::Kind::Signed)
        return printNumber(decodeElement<std::int64_t>(info.type, raw, index), text);
    if (info.kind != ElementInfo::Kind::Complex)
        return printNumber(decodeElement<std::uint64_t>(info.type, raw, index), text);

    const ElementInfo& component = getElementInfo(getComponentType(info.type));
    text = printElement(component, raw, 2 * index, text);
    if (const auto imaginary = decodeElement<double>(component.type, raw, (2 * index) + 1);
        std::isnan(imaginary) || !std::signbit(imaginary))
        *text++ = '+';
    text = printElement(component, raw, (2 * index) + 1, text);
    *text++ = 'j';
    return text;
}

char* printBits(const ElementInfo& info, const char* raw, size_t index, char* text)
{
    return std::format_to(text, "0x{:0{}x}", getElementBits(raw, info.bits, index), countHexDigits(info));
}

std::optional<double> parseReal(std::string_view text)
{
    text = removePlusSign(text);
    if (const auto value = parseEntireText<double>(text))
        return value;
    for (const std::string_view minus : {"-", "−"}) {
        if (!text.starts_with(minus))
            continue;
        text.remove_prefix(minus.size());
        if (text.starts_with('-'))
            return std::nullopt;
        return parseEntireText<double>(text).or_else([&] { return parseWord(text); }).transform(std::negate());
    }
    return parseWord(text);
}

bool isNumber(std::string_view text)
{
    return parseComplex(text).has_value();
}

TensorBuilder::TensorBuilder(ElementType type) : m_info(getElementInfo(type))
{
    if (m_info.kind == ElementInfo::Kind::Unknown)
        throwError(DiagnosticCode::InvalidTensor, Tr::tr("The element type %1 is not supported by this version."),
                   getElementTypeName(type));
}

bool TensorBuilder::add(std::string_view text)
{
    if (m_info.kind == ElementInfo::Kind::String) {
        m_strings.emplace_back(text);
    } else {
        std::array<char, 16> element{};
        if (!parse(text, element.data()))
            return false;
        if (m_info.bits >= 8) {
            m_raw.append(element.data(), m_info.bits / 8);
        } else {
            m_raw.resize(computeRawSize(m_info.type, m_count + 1));
            setElementBits(m_raw.data(), m_info.bits, m_count, static_cast<std::uint8_t>(element[0]));
        }
    }
    ++m_count;
    return true;
}

bool TensorBuilder::parse(std::string_view text, char* element) const
{
    // Parse these in their own type, because conversion through double would round them.
    if (m_info.type == onnx::TensorProto::FLOAT) {
        // Not parseEntireText(): returning an optional float stalls the processor for a tenth of a CSV file's time.
        if (float value = 0;
            std::from_chars(text.begin(), text.end(), value) == std::from_chars_result{text.end(), {}}) {
            std::memcpy(element, &value, sizeof value);
            return true;
        }
    } else if (m_info.isInteger()) {
        if (encodeParsed(m_info.type, parseEntireText<std::int64_t>(removePlusSign(text)), element) ||
            encodeParsed(m_info.type, parseEntireText<std::uint64_t>(removePlusSign(text)), element))
            return true;
    }
    if (const auto code = parseBits(m_info, text)) {
        setElementBits(element, m_info.bits, 0, *code);
        return true;
    }
    const auto value = parseComplex(text);
    if (!value)
        return false;
    const bool isComplex = m_info.kind == ElementInfo::Kind::Complex;
    // Integers slightly below the int64 minimum round up to it.
    if ((!isComplex && (*value)[1] != 0) || (m_info.isInteger() && (*value)[0] <= -0x1p63))
        throwNotRepresentable(text, m_info.type);
    encodeElements(getComponentType(m_info.type), std::span<const double>(*value).first(isComplex ? 2 : 1), element);
    return true;
}

void TensorBuilder::append(const TensorBuilder& other)
{
    m_raw += other.m_raw;
    m_count += other.m_count;
}

void TensorBuilder::reserve(std::int64_t count)
{
    m_raw.reserve(computeRawSize(m_info.type, count));
}

Tensor TensorBuilder::finish() &&
{
    Tensor tensor{.type = m_info.type, .dims = {m_count}};
    if (m_info.kind == ElementInfo::Kind::String)
        tensor.strings = std::make_shared<std::vector<std::string>>(std::move(m_strings));
    else
        tensor.bytes = makeOwnedBytes(std::move(m_raw));
    return tensor;
}

} // namespace lapidary
