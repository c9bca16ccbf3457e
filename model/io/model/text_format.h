#pragma once

#include "model/io/model/binary_format.h"

#include <google/protobuf/message.h>

namespace lapidary {

/// Converts text in any Unicode encoding with a byte-order mark to UTF-8 without one.
BytesPtr convertToUtf8(const BytesPtr& bytes);

/// Throws a parser's error. `locationPattern` captures the line and the column, and ends where the cause begins.
[[noreturn]] void throwParserError(std::string_view error, const QRegularExpression& locationPattern);

/// These throw a DiagnosticError with the location and the cause; the caller adds the file name.
void readText(const BytesPtr& bytes, google::protobuf::Message& message, const Context& context = {});
void readJson(const BytesPtr& bytes, google::protobuf::Message& message, const Context& context = {});
/// Like readText(), but returns large payloads in a temporary file, and leaves their tensors empty.
std::vector<SkippedPayload> readModelText(const BytesPtr& bytes, onnx::ModelProto& model, const Context& context);

enum class TextStyle {
    Protobuf,
    Readable, ///< Protobuf text with lists of numbers on one line.
    Json,
};

/// Writes `message` as text, streaming the payloads into their tensors. Modifies `message`, which must not be reused.
/// If the text format would lose data, throws a DiagnosticError that names it, before writing anything.
void writeText(google::protobuf::Message& message, std::vector<Splice> splices, TextStyle style, Sink& sink,
               const Context& context = {});

/// Protobuf text and JSON lose NaN bit patterns, unknown fields and, in JSON, names that are not UTF-8. Moves tensors
/// with such NaNs to raw storage, which preserves them; for other losses, throws a DiagnosticError that names the data
/// and its field path.
void preventTextLosses(google::protobuf::Message& message, std::span<Splice> splices, bool json);

/// Parses ONNX text syntax in the worker process, because the parser overflows its stack on deep nesting.
void readSyntax(const BytesPtr& bytes, onnx::ModelProto& model, const Context& context);

} // namespace lapidary
