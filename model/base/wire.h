#pragma once

#include "model/base/bytes.h"

#include <optional>
#include <stdexcept>

namespace lapidary {

/// The byte range of one field in protobuf's wire format.
struct WireField {
    int number = 0;
    bool isDelimited = false;  ///< A string, a message or a packed list.
    std::uint64_t begin = 0;   ///< The offset of the tag.
    std::uint64_t content = 0; ///< The offset after the tag and length.
    std::uint64_t end = 0;

    std::uint64_t size() const { return end - content; }
};

/// The bytes are not valid protobuf. The caller knows the expected format, so it composes the message.
struct WireError : std::runtime_error {
    enum class Cause { Malformed, Truncated, TooDeep };

    WireError(Cause errorCause, std::uint64_t errorOffset)
        : std::runtime_error("malformed protobuf"), cause(errorCause), offset(errorOffset)
    {
    }

    Cause cause;
    std::uint64_t offset;
};

/// Parses protobuf's framing through a small buffer, so that skipping a field does not read its content. Unlike
/// CodedInputStream, it supports offsets beyond 2 GiB and random access.
class WireCursor {
public:
    static constexpr int maxVarintBytes = 10;

    explicit WireCursor(const Bytes& bytes) : m_bytes(bytes) {}

    /// The field that starts at `offset`, in a message that ends at `end`. Throws a WireError.
    WireField field(std::uint64_t offset, std::uint64_t end);
    /// Reads a varint and advances `offset`. Returns nullopt if the varint is too long or extends beyond `end`.
    std::optional<std::uint64_t> readVarint(std::uint64_t& offset, std::uint64_t end);
    void append(std::string& output, std::uint64_t begin, std::uint64_t end);

private:
    std::string_view loadWindow(std::uint64_t offset, size_t minSize);

    const Bytes& m_bytes;
    std::string m_window;
    std::uint64_t m_windowStart = 0;
};

/// Encodes the tag and length that precede the content of a length-delimited field.
std::string encodeWireHeader(int fieldNumber, std::uint64_t size);

} // namespace lapidary
