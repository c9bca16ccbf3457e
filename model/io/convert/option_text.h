#pragma once

#include "model/io/csv/table.h"
#include "model/io/image/color_map.h"
#include "model/tensor/elements.h"

#include <QSize>

/// Parsers for option values from the command line and the GUI. They throw a DiagnosticError that includes an example.
namespace lapidary {

/// The separators are commas, spaces or ×. Returns nullopt instead of throwing.
std::optional<Dims> parseIntegerList(const QString& text);
/// "1,3,224,224" or "1x3x224x224"; "()" for a scalar; -1 for one dimension that is inferred from the element count.
Dims parseDims(const QString& text);
/// "2" alone, "2,5" or "2-5", or "2-" to the end.
Span parseSpan(const QString& text);
/// Accepts the type names of Lapidary, ONNX and ConvertOnnxModel, such as bool8.
ElementType parseElementType(const QString& text);
/// "0.485, 0.456, 0.406"
std::vector<double> parseNumbers(const QString& text);
/// "-1,1"
ValueRange parseRange(const QString& text);
/// "640x480", width first; "224" for a square.
QSize parseSize(const QString& text);

} // namespace lapidary
