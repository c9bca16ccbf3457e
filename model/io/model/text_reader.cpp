#include "model/io/model/text_format.h"

#include "model/base/ipc/worker_client.h"
#include "model/base/text.h"
#include "model/io/model/text_payloads.h"

#include <QRegularExpression>
#include <QStringDecoder>

#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/json/json.h>
#include <google/protobuf/text_format.h>

namespace lapidary {
namespace {

namespace pbio = google::protobuf::io;

/// A parser's input. Protobuf is not exception-safe, so a read error ends the stream and is rethrown afterwards.
class ParserInput final : public pbio::CopyingInputStream {
public:
    ParserInput(const std::vector<BytesPtr>& parts, const Context& context)
        : m_parts(std::from_range, parts), m_context(context)
    {
        for (const BytesPtr& part : parts)
            m_totalSize += part->size();
    }

    int Read(void* buffer, int size) override
    {
        while (m_parts.size() > 1 && m_partOffset == m_parts.front()->size()) {
            m_parts.pop_front();
            m_partOffset = 0;
        }
        const size_t count = std::min<std::uint64_t>(size, m_parts.front()->size() - m_partOffset);
        m_status = catchErrors([&] {
            m_context.reportProgress(m_readSize, m_totalSize);
            m_parts.front()->read(m_partOffset, {static_cast<char*>(buffer), count});
        });
        m_partOffset += count;
        m_readSize += count;
        return m_status ? static_cast<int>(count) : -1;
    }

    pbio::ZeroCopyInputStream* stream() { return &m_stream; }
    void throwIfFailed() const { getValueOrThrow(m_status); }

private:
    std::deque<BytesPtr> m_parts;
    const Context& m_context;
    std::uint64_t m_partOffset = 0;
    std::uint64_t m_readSize = 0;
    std::uint64_t m_totalSize = 0;
    Result<void> m_status;
    pbio::CopyingInputStreamAdaptor m_stream{this, 1 << 18};
};

struct FirstSyntaxError final : pbio::ErrorCollector {
    void RecordError(int line, pbio::ColumnNumber column, absl::string_view cause) override
    {
        if (message.isEmpty())
            message = formatMessage(Tr::tr("line %1, column %2: %3"), line + 1, column + 1, cause.substr(0, 300));
    }

    QString message;
};

/// Protobuf's text format starts with a field name.
bool isJson(const BytesPtr& text)
{
    return toQt(sliceBytes(text, 0, std::min<std::uint64_t>(256, text->size()))->readAll()).trimmed().startsWith(u'{');
}

void parseTextParts(const std::vector<BytesPtr>& parts, google::protobuf::Message& message, const Context& context)
{
    ParserInput input(parts, context);
    FirstSyntaxError error;
    google::protobuf::TextFormat::Parser parser;
    parser.RecordErrorsTo(&error);
    parser.SetRecursionLimit(nestingLimit);
    const bool parsed = parser.Parse(input.stream(), &message);
    input.throwIfFailed();
    if (!parsed)
        throwError(DiagnosticCode::MalformedFile, error.message);
}

/// The maximum nesting depth of braces and parentheses outside strings and comments.
int computeNestingDepth(std::string_view text)
{
    int depth = 0;
    int maxDepth = 0;
    char terminator = 0;
    for (size_t index = 0; index < text.size(); ++index) {
        const char character = text[index];
        if (terminator == '"' && character == '\\')
            ++index;
        else if (terminator != 0)
            terminator = character == terminator ? '\0' : terminator;
        else if (character == '"' || character == '#')
            terminator = character == '"' ? '"' : '\n';
        else if (character == '{' || character == '(')
            maxDepth = std::max(maxDepth, ++depth);
        else if (character == '}' || character == ')')
            --depth;
    }
    return maxDepth;
}

} // namespace

BytesPtr convertToUtf8(const BytesPtr& bytes)
{
    const std::string head = sliceBytes(bytes, 0, std::min<std::uint64_t>(4, bytes->size()))->readAll();
    const auto encoding = QStringConverter::encodingForData(head);
    return encoding ? makeOwnedBytes(QString(QStringDecoder(*encoding).decode(bytes->readAll())).toStdString()) : bytes;
}

void throwParserError(std::string_view error, const QRegularExpression& locationPattern)
{
    const QString text = QString::fromUtf8(error.substr(0, 600)).simplified();
    const QRegularExpressionMatch found = locationPattern.match(text);
    throwError(DiagnosticCode::MalformedFile,
               found.hasMatch() ? Tr::tr("line %1, column %2: %3")
                                      .arg(found.captured(1), found.captured(2), text.sliced(found.capturedEnd()))
                                : text);
}

void readText(const BytesPtr& bytes, google::protobuf::Message& message, const Context& context)
{
    const BytesPtr text = convertToUtf8(bytes);
    if (isJson(text))
        readJson(text, message, context);
    else
        parseTextParts({text}, message, context);
}

std::vector<SkippedPayload> readModelText(const BytesPtr& bytes, onnx::ModelProto& model, const Context& context)
{
    const BytesPtr text = convertToUtf8(bytes);
    if (isJson(text)) {
        readJson(text, model, context);
        return {};
    }
    const TextPayloads payloads(text, context);
    const bool hasReportedProgress = payloads.parts().size() > 1;
    parseTextParts(payloads.parts(), model, hasReportedProgress ? context.removeProgressCallback() : context);
    return payloads.takePayloads(model);
}

void readJson(const BytesPtr& bytes, google::protobuf::Message& message, const Context& context)
{
    ParserInput input({convertToUtf8(bytes)}, context);
    const absl::Status status = google::protobuf::json::JsonStreamToMessage(input.stream(), &message);
    input.throwIfFailed();
    if (!status.ok())
        throwParserError(status.message(), QRegularExpression(R"(\A.*near (\d+):(\d+) \(offset \d+\): )"));
}

void readSyntax(const BytesPtr& bytes, onnx::ModelProto& model, const Context& context)
{
    const std::string text = convertToUtf8(bytes)->readAll();
    if (computeNestingDepth(text) > nestingLimit ||
        !model.ParseFromString(callWorker("syntax", text, Tr::tr("reading ONNX syntax"), context)))
        throwError(DiagnosticCode::LimitExceeded,
                   Tr::tr("it is nested more than %1 levels deep. Flatten its subgraphs."), nestingLimit);
}

} // namespace lapidary
