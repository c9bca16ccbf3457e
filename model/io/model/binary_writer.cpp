#include "model/io/model/binary_format.h"

#include "model/base/wire.h"

#include <QUuid>

namespace lapidary {
namespace {

/// Splits a serialized message at its tokens, and updates the length prefix of each enclosing message.
class BinarySplicer {
public:
    /// A part of protobuf's output, rewritten bytes, and an optional payload, in that order.
    struct Segment {
        std::string_view unchanged;
        std::string text;
        BytesPtr payload;
    };

    BinarySplicer(std::string_view serialised, const SpliceTokens& tokens)
        : m_text(serialised), m_tokens(tokens),
          m_bytes(makeComputedBytes(serialised.size(),
                                    [serialised](std::uint64_t offset, std::span<char> into) {
                                        serialised.copy(into.data(), into.size(), offset);
                                    })),
          m_cursor(*m_bytes)
    {
    }

    /// Returns the size of the message, including its payloads.
    std::uint64_t addMessage(const google::protobuf::Descriptor* type, std::uint64_t begin, std::uint64_t end)
    {
        if (type == onnx::TensorProto::descriptor() && containsToken(begin, end))
            return addTensor(begin, end);
        std::uint64_t size = 0;
        std::uint64_t copied = begin;
        for (std::uint64_t offset = begin; offset < end;) {
            const WireField field = m_cursor.field(offset, end);
            offset = field.end;
            if (!containsToken(field.content, field.end))
                continue;
            size += addText(std::exchange(copied, field.end), field.begin);
            const size_t before = segments.size() - 1;
            const std::uint64_t innerSize =
                addMessage(type->FindFieldByNumber(field.number)->message_type(), field.content, field.end);
            const std::string header = encodeWireHeader(field.number, innerSize);
            segments[before].text += header;
            size += header.size() + innerSize;
        }
        return size + addText(copied, end);
    }

    std::vector<Segment> segments;

private:
    bool containsToken(std::uint64_t begin, std::uint64_t end) const
    {
        return m_text.substr(begin, end - begin).contains(m_tokens.prefix());
    }

    std::uint64_t addText(std::uint64_t begin, std::uint64_t end)
    {
        segments.push_back({.unchanged = m_text.substr(begin, end - begin)});
        return end - begin;
    }

    /// Removes the token's field, and inserts the payload in protobuf's field order.
    std::uint64_t addTensor(std::uint64_t begin, std::uint64_t end)
    {
        const Payload& payload =
            m_tokens.payload(m_text.substr(m_text.find(m_tokens.prefix(), begin), SpliceTokens::tokenSize));
        Segment head{.payload = payload.bytes};
        Segment tail;
        for (std::uint64_t offset = begin; offset < end;) {
            const WireField field = m_cursor.field(offset, end);
            offset = field.end;
            if (!containsToken(field.content, field.end))
                (field.number < payload.field && tail.text.empty() ? head : tail).text +=
                    m_text.substr(field.begin, field.end - field.begin);
        }
        head.text += encodeWireHeader(payload.field, payload.bytes->size());
        const std::uint64_t size = head.text.size() + payload.bytes->size() + tail.text.size();
        segments.push_back(std::move(head));
        segments.push_back(std::move(tail));
        return size;
    }

    std::string_view m_text;
    const SpliceTokens& m_tokens;
    BytesPtr m_bytes;
    WireCursor m_cursor;
};

} // namespace

SpliceTokens::SpliceTokens(std::span<const Splice> splices, const Context& context)
    : m_splices(splices), m_context(context),
      m_prefix(QUuid::createUuid().toByteArray(QUuid::Id128).toStdString().substr(0, prefixSize))
{
    for (const auto& [index, splice] : std::views::enumerate(splices)) {
        splice.tensor->set_raw_data(std::format("{}{:0{}}", m_prefix, index, tokenSize - prefixSize));
        m_total += splice.payload.bytes->size();
    }
}

const Payload& SpliceTokens::payload(std::string_view token) const
{
    return m_splices[QByteArrayView(token.substr(prefixSize)).toULongLong()].payload;
}

void writeBinary(google::protobuf::Message& message, std::span<const Splice> splices, Sink& sink,
                 const Context& context)
{
    SpliceTokens tokens(splices, context);
    std::string serialised;
    if (!message.SerializeToString(&serialised))
        throwError(DiagnosticCode::LimitExceeded,
                   Tr::tr("Even without its large tensors, this exceeds protobuf's limit of 2 GiB."));
    BinarySplicer splicer(serialised, tokens);
    splicer.addMessage(message.GetDescriptor(), 0, serialised.size());
    for (const BinarySplicer::Segment& segment : splicer.segments) {
        sink.write(segment.unchanged);
        sink.write(segment.text);
        if (segment.payload)
            sink.copy(*segment.payload, [&](size_t bytes) { tokens.reportProgress(bytes); });
    }
}

} // namespace lapidary
