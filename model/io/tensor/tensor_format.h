#pragma once

#include <QString>
#include <QStringList>

#include <optional>

namespace lapidary {

enum class TensorFormat { Binary, Text, Json, Csv, Tsv, Npy, Raw, Png, JpegOrBmp };

/// Without the dot; the default extension is first.
QStringList getExtensions(TensorFormat format);
/// Selects by file extension, case-insensitively.
std::optional<TensorFormat> findTensorFormat(const QString& path);
bool isImageFile(const QString& path);
/// The display name, such as "NumPy array".
QString getFormatLabel(TensorFormat format);
/// In display order.
QList<TensorFormat> listWritableTensorFormats();

inline bool isProtobuf(TensorFormat format)
{
    return format == TensorFormat::Binary || format == TensorFormat::Text || format == TensorFormat::Json;
}

inline bool isTable(TensorFormat format)
{
    return format == TensorFormat::Csv || format == TensorFormat::Tsv;
}

inline bool isImage(TensorFormat format)
{
    return format == TensorFormat::Png || format == TensorFormat::JpegOrBmp;
}

/// One file dialog filter that matches every readable format.
QString buildTensorFileFilter();

enum class DetectedContent { Unknown, Model, RuntimeValue, Table };

/// Detects the content of a protobuf or text file from its first bytes.
DetectedContent detectContent(const QString& path);

} // namespace lapidary
