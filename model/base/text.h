#pragma once

#include "model/base/diagnostic.h"

#include <QRegularExpression>

namespace lapidary {

/// ONNX's strings are UTF-8.
inline QString toQt(std::string_view text)
{
    return QString::fromUtf8(text);
}

/// Escapes control characters so that text from a file cannot inject terminal commands. Preserves newlines and tabs.
QString escapeControlCharacters(const QString& text);

QString formatBytes(std::uint64_t bytes); ///< "97.4 MiB"
QString formatCount(std::int64_t count);  ///< "25,530,472"

/// Whether `name` matches `pattern`, in which * matches any substring and every other character is literal.
bool matchesWildcard(std::string_view name, std::string_view pattern);

} // namespace lapidary
