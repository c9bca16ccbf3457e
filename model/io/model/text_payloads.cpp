#include "model/io/model/text_payloads.h"

#include "model/base/spool_file.h"

#include <QRegularExpression>
#include <QUuid>

namespace lapidary {
namespace {

std::string readRange(const BytesPtr& text, std::uint64_t offset, std::uint64_t maxSize)
{
    return sliceBytes(text, offset, std::min(maxSize, text->size() - offset))->readAll();
}

QRegularExpressionMatch matchAt(const BytesPtr& text, std::uint64_t offset, const QRegularExpression& pattern)
{
    return pattern.match(QString::fromLatin1(readRange(text, offset, 256)));
}

/// Decodes the escapes that protobuf's printers write, which all end within 4 bytes, from the start of `text` until
/// `limit`, a quote or anything else. Returns the number of bytes read.
size_t decodeEscapes(const char* text, size_t limit, std::string& decoded)
{
    constexpr std::string_view escapes = R"(nrt"'\)";
    constexpr std::string_view escapedCharacters = "\n\r\t\"'\\";
    size_t offset = 0;
    decoded.resize_and_overwrite(limit, [&](char* output, size_t) {
        size_t count = 0;
        size_t position = 0;
        while (position < limit) {
            const char* next = text + position;
            if (*next != '\\') {
                if (*next == '"' || *next == '\n' || *next == '\0')
                    break;
                output[count++] = *next;
                position += 1;
            } else if ((next[1] & ~3) == '0' && (next[2] & ~7) == '0' && (next[3] & ~7) == '0') {
                output[count++] = static_cast<char>((next[1] & 3) << 6 | (next[2] & 7) << 3 | (next[3] & 7));
                position += 4;
            } else if (const size_t index = escapes.find(next[1]); index != std::string_view::npos) {
                output[count++] = escapedCharacters[index];
                position += 2;
            } else {
                break;
            }
        }
        offset = position;
        return count;
    });
    return offset;
}

struct SpooledString {
    BytesPtr bytes;
    std::uint64_t end; ///< The offset of the closing quote.
};

/// Returns nullopt unless the string that starts at `offset` ends its line, and no other string continues it.
std::optional<SpooledString> spoolString(const BytesPtr& text, std::uint64_t offset, SpoolFile& spool,
                                         const Context& context)
{
    constexpr size_t chunkSize = 1 << 18;
    constexpr size_t maxEscapeSize = 4;
    const std::uint64_t start = spool.allocate(0).offset;
    std::uint64_t size = 0;
    std::string chunk(chunkSize + maxEscapeSize, '\0');
    std::string decoded;
    for (size_t readSize = chunkSize; readSize >= chunkSize; offset += readSize) {
        context.reportProgress(offset, text->size());
        const size_t count = std::min<std::uint64_t>(chunk.size(), text->size() - offset);
        text->read(offset, std::span(chunk).first(count));
        std::ranges::fill(std::span(chunk).subspan(count), '\0');
        readSize = decodeEscapes(chunk.data(), chunkSize, decoded);
        spool.write(start + std::exchange(size, size + decoded.size()), std::as_bytes(std::span(decoded)));
    }
    static const QRegularExpression endOfField(R"(\A"\r?\n\s*[\w}])");
    if (!matchAt(text, offset, endOfField).hasMatch())
        return std::nullopt;
    return SpooledString{spool.allocate(size).bytes, offset};
}

} // namespace

TextPayloads::TextPayloads(const BytesPtr& text, const Context& context)
{
    constexpr std::uint64_t blockSize = 1 << 14;
    // No string or comment spans lines, so the start of a line is outside both.
    static const QRegularExpression startOfField(R"(\A[ \t]*raw_data: ")");
    std::shared_ptr<SpoolFile> spool;
    std::optional<std::uint64_t> lineStart = 0; // nullopt once the line has been examined
    std::uint64_t partStart = 0;
    for (std::uint64_t offset = 0; offset + blockSize <= text->size(); offset += blockSize) {
        context.throwIfCancelled();
        if (const size_t lineEnd = readRange(text, offset, blockSize).rfind('\n'); lineEnd != std::string::npos) {
            lineStart = offset + lineEnd + 1;
            continue;
        }
        const QRegularExpressionMatch field =
            lineStart ? matchAt(text, *lineStart, startOfField) : QRegularExpressionMatch();
        const std::uint64_t stringStart = std::exchange(lineStart, std::nullopt).value_or(0) + field.capturedLength();
        if (!field.hasMatch())
            continue;
        spool = spool ? spool : std::make_shared<SpoolFile>();
        if (const std::optional<SpooledString> string = spoolString(text, stringStart, *spool, context)) {
            const std::string token = QUuid::createUuid().toString().toStdString();
            m_payloadsByToken[token] = string->bytes;
            m_parts.push_back(sliceBytes(text, partStart, stringStart - partStart));
            m_parts.push_back(makeOwnedBytes(token));
            partStart = string->end;
            offset = string->end - blockSize;
        }
    }
    m_parts.push_back(sliceBytes(text, partStart, text->size() - partStart));
}

std::vector<SkippedPayload> TextPayloads::takePayloads(onnx::ModelProto& model) const
{
    std::vector<SkippedPayload> payloads;
    forEachMutableTensor(model, [&](onnx::TensorProto& tensor) {
        const auto found = m_payloadsByToken.find(tensor.raw_data());
        if (found == m_payloadsByToken.end())
            return;
        tensor.clear_raw_data();
        if (countPayloadFields(tensor) > 0 || found->second->size() < largeTensorBytes) // check() reports the former
            tensor.set_raw_data(found->second->readAll());
        else
            payloads.push_back({&tensor, {.bytes = found->second}});
    });
    return payloads;
}

} // namespace lapidary
