#include "model/io/model/binary_format.h"

#include "model/base/wire.h"

#include <google/protobuf/io/coded_stream.h>

namespace lapidary {
namespace {

using google::protobuf::Message;

/// Descends into messages large enough to contain a large tensor, and passes all other fields to the generated parser.
class BinaryReader {
public:
    BinaryReader(BytesPtr bytes, const Context& context)
        : m_bytes(std::move(bytes)), m_cursor(*m_bytes), m_context(context)
    {
    }

    void read(Message& message, std::uint64_t begin, std::uint64_t end, int depth)
    {
        if (depth > nestingLimit)
            throw WireError(WireError::Cause::TooDeep, begin);
        auto* tensor = google::protobuf::DynamicCastMessage<onnx::TensorProto>(&message);
        const std::optional<std::uint64_t> payloadAt = tensor ? findLargePayload(begin, end) : std::nullopt;

        const int nodeField =
            message.GetDescriptor() == onnx::GraphProto::descriptor()      ? int{onnx::GraphProto::kNodeFieldNumber}
            : message.GetDescriptor() == onnx::FunctionProto::descriptor() ? int{onnx::FunctionProto::kNodeFieldNumber}
                                                                           : 0;
        std::string pending;
        std::uint64_t pendingStart = begin;
        for (std::uint64_t offset = begin; offset < end;) {
            const WireField field = m_cursor.field(offset, end);
            offset = field.end;
            if (field.begin == payloadAt) {
                m_skipped.push_back(
                    {tensor, {field.number, sliceBytes(m_bytes, field.content, field.size())}, field.content});
                continue;
            }
            if (field.number == nodeField)
                checkNodeLimit(++m_nodeCount); // before they are allocated
            const auto* inner = findLargeMessageField(message, field);
            if (!inner)
                m_cursor.append(pending, field.begin, field.end);
            if (inner || pending.size() > batchBytes) {
                merge(message, pending, std::exchange(pendingStart, field.end), depth);
                m_context.reportProgress(field.begin, m_bytes->size());
            }
            if (inner) {
                const auto* reflection = message.GetReflection();
                read(inner->is_repeated() ? *reflection->AddMessage(&message, inner)
                                          : *reflection->MutableMessage(&message, inner),
                     field.content, field.end, depth + 1);
            }
        }
        merge(message, pending, pendingStart, depth);
    }

    std::vector<SkippedPayload> takeSkipped()
    {
        // Protobuf merges a tensor that occurs twice in a file, which then has no single payload.
        std::unordered_set<const onnx::TensorProto*> seen;
        for (const SkippedPayload& skipped : m_skipped) {
            if (countPayloadFields(*skipped.tensor) > 0 || !seen.insert(skipped.tensor).second)
                throw WireError(WireError::Cause::Malformed, skipped.offset);
        }
        return std::move(m_skipped);
    }

private:
    static constexpr size_t batchBytes = 1 << 18;

    static const google::protobuf::FieldDescriptor* findLargeMessageField(const Message& message,
                                                                          const WireField& field)
    {
        if (!field.isDelimited || field.size() < largeTensorBytes)
            return nullptr;
        const auto* descriptor = message.GetDescriptor()->FindFieldByNumber(field.number);
        // Setting a oneof would free a member read earlier; none of ONNX's can hold a tensor.
        return descriptor && descriptor->message_type() && !descriptor->containing_oneof() ? descriptor : nullptr;
    }

    /// A payload can stay on disk only if all of the tensor's elements are in one field.
    std::optional<std::uint64_t> findLargePayload(std::uint64_t begin, std::uint64_t end)
    {
        std::optional<std::uint64_t> found;
        for (std::uint64_t offset = begin; offset < end;) {
            const WireField field = m_cursor.field(offset, end);
            offset = field.end;
            if (!isPayloadField(field.number))
                continue;
            if (found || !field.isDelimited || field.size() < largeTensorBytes)
                return std::nullopt;
            found = field.begin;
        }
        return found;
    }

    static void merge(Message& message, std::string& bytes, std::uint64_t offset, int depth)
    {
        const auto parseInto = [&](Message& target, int limit) {
            google::protobuf::io::CodedInputStream stream(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                                          static_cast<int>(bytes.size()));
            stream.SetRecursionLimit(limit);
            return target.MergeFromCodedStream(&stream);
        };
        if (bytes.size() > std::numeric_limits<int>::max())
            throw WireError(WireError::Cause::Malformed, offset);
        if (!bytes.empty() && !parseInto(message, nestingLimit - depth)) {
            // A small message's nesting depth is at most half its size in bytes.
            const bool isWellFormed = parseInto(*std::unique_ptr<Message>(message.New()), largeTensorBytes / 2);
            throw WireError(isWellFormed ? WireError::Cause::TooDeep : WireError::Cause::Malformed, offset);
        }
        bytes.clear();
    }

    BytesPtr m_bytes;
    WireCursor m_cursor;
    const Context& m_context;
    std::vector<SkippedPayload> m_skipped;
    std::int64_t m_nodeCount = 0;
};

} // namespace

std::vector<SkippedPayload> readBinary(const BytesPtr& bytes, Message& message, const Context& context)
{
    BinaryReader reader(bytes, context);
    reader.read(message, 0, bytes->size(), 0);
    return reader.takeSkipped();
}

} // namespace lapidary
