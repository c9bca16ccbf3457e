#include "model/base/wire.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format_lite.h>

#include <array>

namespace lapidary {
namespace {

using Format = google::protobuf::internal::WireFormatLite;

constexpr size_t windowBytes = 8 << 10;

} // namespace

WireField WireCursor::field(std::uint64_t offset, std::uint64_t end)
{
    WireField field{.begin = offset};
    const auto makeOverrunError = [&] {
        return WireError(end == m_bytes.size() ? WireError::Cause::Truncated : WireError::Cause::Malformed,
                         field.begin);
    };
    const auto readNextVarint = [&] {
        if (const auto number = readVarint(offset, end))
            return *number;
        throw offset == end ? makeOverrunError() : WireError(WireError::Cause::Malformed, field.begin);
    };

    const std::uint64_t tag = readNextVarint();
    if (tag < 8 || tag > std::numeric_limits<std::uint32_t>::max())
        throw WireError(WireError::Cause::Malformed, field.begin);
    field.number = Format::GetTagFieldNumber(tag);
    field.content = offset;
    std::uint64_t size = 0;
    switch (Format::GetTagWireType(tag)) {
    case Format::WIRETYPE_VARINT:
        readNextVarint();
        break;
    case Format::WIRETYPE_FIXED32:
        size = 4;
        break;
    case Format::WIRETYPE_FIXED64:
        size = 8;
        break;
    case Format::WIRETYPE_LENGTH_DELIMITED:
        size = readNextVarint();
        field.isDelimited = true;
        field.content = offset;
        break;
    default: // groups, which ONNX has never used
        throw WireError(WireError::Cause::Malformed, field.begin);
    }
    if (size > end - offset)
        throw makeOverrunError();
    field.end = offset + size;
    return field;
}

std::optional<std::uint64_t> WireCursor::readVarint(std::uint64_t& offset, std::uint64_t end)
{
    const size_t maxByteCount = std::min<std::uint64_t>(maxVarintBytes, end - offset);
    const std::string_view bytes = loadWindow(offset, maxByteCount);
    std::uint64_t number = 0;
    for (size_t i = 0; i < maxByteCount; ++i) {
        const auto byte = static_cast<std::uint8_t>(bytes[i]);
        number |= std::uint64_t{byte & 0x7FU} << (7 * i);
        ++offset;
        if (byte < 0x80)
            return number;
    }
    return std::nullopt;
}

void WireCursor::append(std::string& output, std::uint64_t begin, std::uint64_t end)
{
    const size_t size = end - begin;
    if (size <= windowBytes) {
        output += loadWindow(begin, size).substr(0, size);
        return;
    }
    output.resize(output.size() + size);
    m_bytes.read(begin, std::span(output).last(size));
}

std::string_view WireCursor::loadWindow(std::uint64_t offset, size_t minSize)
{
    if (offset < m_windowStart || offset + minSize > m_windowStart + m_window.size()) {
        m_windowStart = offset;
        m_window.resize(std::min<std::uint64_t>(windowBytes, m_bytes.size() - offset));
        m_bytes.read(offset, m_window);
    }
    return std::string_view(m_window).substr(offset - m_windowStart);
}

std::string encodeWireHeader(int fieldNumber, std::uint64_t size)
{
    using google::protobuf::io::CodedOutputStream;
    std::array<std::uint8_t, 2 * WireCursor::maxVarintBytes> buffer{};
    std::uint8_t* end = CodedOutputStream::WriteTagToArray(
        Format::MakeTag(fieldNumber, Format::WIRETYPE_LENGTH_DELIMITED), buffer.data());
    end = CodedOutputStream::WriteVarint64ToArray(size, end);
    return {buffer.data(), end};
}

} // namespace lapidary
