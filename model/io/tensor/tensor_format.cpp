#include "model/io/tensor/tensor_format.h"

#include "model/base/text.h"
#include "model/base/wire.h"
#include "model/io/model/model_format.h"
#include "model/io/model/text_format.h"

namespace lapidary {
namespace {

QList<TensorFormat> listReadableTensorFormats()
{
    return listWritableTensorFormats() << TensorFormat::JpegOrBmp;
}

/// In a model, field 1 is a number and field 2 is a string. In every message of a tensor file, field 2 is a number, or
/// field 1 is a list or a name.
DetectedContent detectBinaryContent(const Bytes& bytes)
{
    constexpr int maxFields = 256;
    WireCursor cursor(bytes);
    std::uint64_t offset = 0;
    for (int count = 0; count < maxFields && offset < bytes.size(); ++count) {
        const WireField field = cursor.field(offset, bytes.size());
        if (field.number == (field.isDelimited ? 1 : 2))
            return DetectedContent::RuntimeValue;
        if (field.number == onnx::ModelProto::kGraphFieldNumber)
            return DetectedContent::Model;
        offset = field.end;
    }
    return DetectedContent::Unknown;
}

/// Decides by the first field name that is unique to one message type.
DetectedContent detectTextContent(const BytesPtr& bytes)
{
    constexpr std::uint64_t headSize = 1 << 14;
    static const QRegularExpression comment(R"(^\s*#.*$)", QRegularExpression::MultilineOption);
    static const QRegularExpression field(
        R"re(\b(?:(ir_?version|opset_?import|producer_?name|graph)|dims|data_?type|elem_?type|key_?type)"?\s*[:{<])re",
        QRegularExpression::CaseInsensitiveOption);
    const QString head =
        toQt(convertToUtf8(sliceBytes(bytes, 0, std::min(bytes->size(), headSize)))->readAll()).remove(comment);
    if (const QRegularExpressionMatch match = field.match(head); match.hasMatch())
        return match.hasCaptured(1) ? DetectedContent::Model : DetectedContent::RuntimeValue;
    return head.contains(u'{') || head.trimmed().isEmpty() ? DetectedContent::Unknown : DetectedContent::Table;
}

} // namespace

QStringList getExtensions(TensorFormat format)
{
    switch (format) {
    case TensorFormat::Binary:
        return {"pb", "onnxtensor"};
    case TensorFormat::Text:
        return getExtensions(ModelFormat::Text);
    case TensorFormat::Json:
        return getExtensions(ModelFormat::Json);
    case TensorFormat::Csv:
        return {"csv"};
    case TensorFormat::Tsv:
        return {"tsv"};
    case TensorFormat::Npy:
        return {"npy"};
    case TensorFormat::Raw:
        return {"dat", "bin", "raw"};
    case TensorFormat::Png:
        return {"png"};
    case TensorFormat::JpegOrBmp:
        return {"jpg", "jpeg", "bmp"};
    }
    return {};
}

std::optional<TensorFormat> findTensorFormat(const QString& path)
{
    const QString extension = QFileInfo(path).suffix().toLower();
    for (const TensorFormat format : listReadableTensorFormats()) {
        if (getExtensions(format).contains(extension))
            return format;
    }
    return std::nullopt;
}

QString getFormatLabel(TensorFormat format)
{
    switch (format) {
    case TensorFormat::Binary:
        return Tr::tr("ONNX tensor");
    case TensorFormat::Text:
        return Tr::tr("Protobuf text");
    case TensorFormat::Json:
        return Tr::tr("JSON");
    case TensorFormat::Csv:
        return Tr::tr("CSV table");
    case TensorFormat::Tsv:
        return Tr::tr("TSV table");
    case TensorFormat::Npy:
        return Tr::tr("NumPy array");
    case TensorFormat::Raw:
        return Tr::tr("Raw bytes");
    case TensorFormat::Png:
        return Tr::tr("PNG image");
    case TensorFormat::JpegOrBmp:
        return Tr::tr("JPEG or BMP image");
    }
    return {};
}

QList<TensorFormat> listWritableTensorFormats()
{
    using enum TensorFormat;
    return {Npy, Binary, Csv, Tsv, Png, Raw, Text, Json};
}

QString buildTensorFileFilter()
{
    QStringList extensions;
    for (const TensorFormat format : listReadableTensorFormats())
        extensions << getExtensions(format);
    return Tr::tr("Tensors and images (%1)").arg("*." + extensions.join(" *."));
}

DetectedContent detectContent(const QString& path)
{
    const auto format = findTensorFormat(path);
    const bool isText = format == TensorFormat::Text || format == TensorFormat::Json;
    const Result<DetectedContent> found = catchErrors([&] {
        const SourceFilePtr file = SourceFile::open(path);
        return isText ? detectTextContent(file) : detectBinaryContent(*file);
    });
    return found.value_or(DetectedContent::Unknown);
}

bool isImageFile(const QString& path)
{
    return findTensorFormat(path).transform(isImage).value_or(false);
}

} // namespace lapidary
