#include "model/io/model/text_format.h"

#include "model/base/wire.h"

#include <absl/strings/escaping.h>
#include <google/protobuf/json/json.h>
#include <google/protobuf/text_format.h>

#include <charconv>

namespace lapidary {
namespace {

using onnx::TensorProto;

constexpr size_t textChunkBytes = 3 << 16; // a multiple of the base64 group size and of the float sizes

/// Prints one payload as the replacement for its token.
class PayloadPrinter {
public:
    PayloadPrinter(bool json, Sink& sink, SpliceTokens& tokens) : m_json(json), m_sink(sink), m_tokens(tokens) {}

    void print(const Payload& payload)
    {
        const std::string_view name = TensorProto::descriptor()->FindFieldByNumber(payload.field)->name();
        m_sink.write(m_json ? std::format("\"{}\": ", name) : std::format("{}: ", name));
        m_sink.write(payload.isRaw() ? "\"" : "[");
        m_separator = "";
        if (payload.isVarints())
            printVarints(payload);
        else
            payload.bytes->forEachChunk(textChunkBytes, [&](std::string_view chunk) { printChunk(payload, chunk); });
        m_sink.write(payload.isRaw() ? "\"" : "]");
    }

private:
    void printChunk(const Payload& payload, std::string_view chunk)
    {
        if (payload.isRaw())
            m_sink.write(m_json ? absl::Base64Escape(chunk) : absl::CEscape(chunk));
        else if (payload.field == TensorProto::kFloatDataFieldNumber)
            printReals<float>(chunk);
        else
            printReals<double>(chunk);
        m_tokens.reportProgress(chunk.size());
    }

    template <typename Real>
    void printReals(std::string_view chunk)
    {
        if (chunk.size() % sizeof(Real) != 0)
            throwCorruptTensor();
        for (size_t offset = 0; offset < chunk.size(); offset += sizeof(Real)) {
            Real number{};
            std::memcpy(&number, &chunk[offset], sizeof number);
            if (m_json && !std::isfinite(number))
                printItem(std::isnan(number) ? "\"NaN\"" : number > 0 ? "\"Infinity\"" : "\"-Infinity\"");
            else if (number == 0 && std::signbit(number))
                printItem("-0.0"); // "-0" would be parsed as an integer
            else // max_digits10: parsers convert through double, which can round the shortest representation
                 // incorrectly
                printNumber(number, std::chars_format::general, std::numeric_limits<Real>::max_digits10);
        }
    }

    void printVarints(const Payload& payload)
    {
        WireCursor cursor(*payload.bytes);
        std::uint64_t reported = 0;
        for (std::uint64_t offset = 0; offset < payload.bytes->size();) {
            const auto number = cursor.readVarint(offset, payload.bytes->size());
            if (!number)
                throwCorruptTensor();
            if (payload.field == TensorProto::kInt32DataFieldNumber)
                printNumber(static_cast<std::int32_t>(*number));
            else if (payload.field == TensorProto::kInt64DataFieldNumber)
                printInteger64(static_cast<std::int64_t>(*number));
            else
                printInteger64(*number);
            if (offset - reported >= textChunkBytes)
                m_tokens.reportProgress(offset - std::exchange(reported, offset));
        }
    }

    void printInteger64(auto number)
    {
        if (m_json) // JSON's numbers have only 53 bits
            printItem(std::format("\"{}\"", number));
        else
            printNumber(number);
    }

    void printNumber(auto... arguments)
    {
        std::array<char, 32> digits{};
        printItem({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), arguments...).ptr});
    }

    void printItem(std::string_view item)
    {
        m_sink.write(std::exchange(m_separator, ", "));
        m_sink.write(item);
    }

    [[noreturn]] static void throwCorruptTensor()
    {
        throwError(DiagnosticCode::MalformedFile, Tr::tr("The elements of a tensor are damaged."));
    }

    bool m_json;
    Sink& m_sink;
    SpliceTokens& m_tokens;
    std::string_view m_separator;
};

std::string printSkeleton(const google::protobuf::Message& message, TextStyle style)
{
    std::string text;
    if (style == TextStyle::Json) {
        const absl::Status status = google::protobuf::json::MessageToJsonString(
            message, &text, {.add_whitespace = true, .preserve_proto_field_names = true});
        if (!status.ok())
            throwError(DiagnosticCode::MalformedFile, QString::fromUtf8(status.message()));
        return text;
    }
    google::protobuf::TextFormat::Printer printer;
    printer.SetUseShortRepeatedPrimitives(style == TextStyle::Readable);
    if (!printer.PrintToString(message, &text))
        throw std::bad_alloc();
    return text;
}

} // namespace

void writeText(google::protobuf::Message& message, std::vector<Splice> splices, TextStyle style, Sink& sink,
               const Context& context)
{
    const bool json = style == TextStyle::Json;
    preventTextLosses(message, splices, json);
    SpliceTokens tokens(splices, context);
    const std::string skeleton = printSkeleton(message, style);

    const std::string_view fieldStart = json ? R"("raw_data": ")" : R"(raw_data: ")";
    const std::string needle =
        std::string(fieldStart).append(json ? absl::Base64Escape(tokens.prefix()) : tokens.prefix());
    PayloadPrinter printer(json, sink, tokens);
    std::string_view rest = skeleton;
    for (size_t found = rest.find(needle); found != std::string_view::npos; found = rest.find(needle)) {
        sink.write(rest.substr(0, found));
        rest.remove_prefix(found + fieldStart.size());
        const std::string_view token = rest.substr(0, rest.find('"'));
        printer.print(tokens.payload(json ? QByteArray::fromBase64(QByteArray(token)).toStdString() : token));
        rest.remove_prefix(token.size() + 1);
    }
    sink.write(rest);
}

} // namespace lapidary
