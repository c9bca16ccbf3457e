#pragma once

#include "model/base/diagnostic.h"
#include "model/tensor/value_type.h"

#include <QJsonArray>

namespace lapidary {

/// Parses a user-entered dimension: an integer, a name or expression, or `?`, `-1` or `None` for an unnamed dynamic
/// dimension.
Result<Dim> parseDim(const QString& inputText);

/// Parses a user-entered shape: `1,3,H,W`, `1x3x224x224`, `[N, 3, ?, ?]`, `()`. A `_` keeps that axis of `current`.
Result<Shape> parseShape(const QString& inputText, const std::optional<Shape>& current = std::nullopt);

/// Returns text that round-trips through parseShape(): "1, 3, H, ?".
QString formatEditableShape(const Shape& shape);

/// A dimension is a number, a string or null; a shape of unknown rank is null.
inline QJsonValue convertShapeToJson(const std::optional<Shape>& shape)
{
    if (!shape)
        return QJsonValue::Null;
    QJsonArray axes;
    for (const Dim& dim : *shape)
        axes.append(dim.size        ? QJsonValue(qint64{*dim.size})
                    : dim.isKnown() ? QJsonValue(formatDim(dim))
                                    : QJsonValue::Null);
    return axes;
}

} // namespace lapidary
