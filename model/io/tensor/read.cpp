#include "model/io/tensor/read.h"

#include "model/base/text.h"
#include "model/io/image/image_writer.h"
#include "model/io/model/model_format.h"
#include "model/io/tensor/npy.h"

namespace lapidary {
namespace {

Result<Dims> resolveRequestedDims(Dims dims, std::int64_t count)
{
    const QString requestedShape = formatShape(makeStaticShape(dims));
    if (const auto open = std::ranges::find(dims, -1); open != dims.end()) {
        *open = 1;
        const std::int64_t staticElementCount = countElements(dims).value_or(0);
        if (staticElementCount == 0 || count % staticElementCount != 0)
            return std::unexpected(Diagnostic{
                DiagnosticCode::MalformedFile,
                Tr::tr("there are %1 values, which do not divide into %2.").arg(formatCount(count), requestedShape)});
        *open = count / staticElementCount;
    }
    const auto requiredCount = countElements(dims);
    if (requiredCount == count)
        return dims;
    return std::unexpected(Diagnostic{
        .code = DiagnosticCode::MalformedFile,
        .message = Tr::tr("there are %1 values, but the dimensions %2 need %3.")
                       .arg(formatCount(count), requestedShape, requiredCount ? formatCount(*requiredCount) : "∞")});
}

TensorFile applyReadOptions(TensorFile file, const ReadOptions& options)
{
    file.runtimeValue = mapTensors(std::move(file.runtimeValue), [&](Tensor tensor) {
        if (options.dims) {
            const Result<Dims> dims = resolveRequestedDims(*options.dims, tensor.count());
            tensor.dims = dims.value_or(tensor.dims);
            if (!dims)
                file.dimensionError = dims.error();
        }
        return castTensor(tensor, options.type.value_or(tensor.type));
    });
    return file;
}

TensorFile readTableBytes(const BytesPtr& bytes, TensorFormat format, const ReadOptions& options,
                          const Context& context)
{
    TableOptions tableOptions = options.table;
    if (format == TensorFormat::Tsv && options.type == onnx::TensorProto::STRING && !tableOptions.delimiter)
        tableOptions.delimiter = '\t';
    const Table table = readTable(bytes, options.type.value_or(onnx::TensorProto::FLOAT), tableOptions, context);
    if (table.raggedRowError && options.dims.and_then(countElements) != table.tensor.count())
        throwError(*table.raggedRowError);
    return {RuntimeValue::fromTensor(table.tensor), format, table.notices};
}

TensorFile readInFormat(const SourceFilePtr& file, TensorFormat format, const ReadOptions& options,
                        const Context& context)
{
    if (isTable(format))
        return readTableBytes(file, format, options, context);
    if (isImage(format))
        return {RuntimeValue::fromTensor(preprocessImage(decodeImage(*file, context), options.image, context)), format};
    if (format == TensorFormat::Npy)
        return {RuntimeValue::fromTensor(readNpy(file, options.type)), format};
    if (format == TensorFormat::Raw)
        return {
            RuntimeValue::fromTensor(readRawFile(file, options.type.value_or(onnx::TensorProto::FLOAT), options.dims)),
            format};
    return {readProtoFile(file, format, context).runtimeValue, format};
}

} // namespace

std::optional<TensorFormat> detectInputFormat(const QString& path)
{
    const auto format = findTensorFormat(path);
    if (format == TensorFormat::Text && detectContent(path) == DetectedContent::Table)
        return TensorFormat::Csv;
    return format;
}

TensorFile readTensorFileUnchecked(const QString& path, const ReadOptions& options, const Context& context)
{
    const SourceFilePtr file = SourceFile::openInput(path, FileKind::Tensor);
    const auto format = detectInputFormat(path);
    Result<TensorFile> result = catchErrors([&] {
        // ConvertOnnxModel's -tensor option allows a tensor file to have any extension, including a model's.
        return applyReadOptions(readInFormat(file, format.value_or(TensorFormat::Binary), options, context), options);
    });
    context.throwIfCancelled();
    if (result)
        return *std::move(result);
    QString cause = result.error().message;
    if (const auto diagnosis = format == TensorFormat::Raw ? std::nullopt : diagnoseFileFormat(*file))
        cause = *diagnosis;
    else if ((!format || isProtobuf(*format)) && detectContent(path) == DetectedContent::Model)
        cause = Tr::tr("it contains a model, not a tensor.");
    else if (!format)
        cause = Tr::tr("its extension is not a supported format. Use .pb, .npy, .csv, .png, .jpg or .dat.");
    throwFileError(Tr::tr("Cannot read `%1`: %2"), path, {result.error().code, cause});
}

TensorFile readTensorFile(const QString& path, const ReadOptions& options, const Context& context)
{
    TensorFile file = readTensorFileUnchecked(path, options, context);
    if (file.dimensionError)
        throwError(file.dimensionError->code, Tr::tr("Cannot read `%1`: %2"), path, file.dimensionError->message);
    return file;
}

TensorFile readTableText(std::string text, const ReadOptions& options, const Context& context)
{
    return applyReadOptions(readTableBytes(makeOwnedBytes(std::move(text)), TensorFormat::Csv, options, context),
                            options);
}

Tensor parseTensor(const QString& text, ElementType type, const std::optional<Dims>& dims)
{
    // Typed text often has a space after a comma, which in a file would be part of the string.
    static const QRegularExpression spaceAfterComma(R"(,\K +(?=([^"]*"[^"]*")*[^"]*\z))");
    const QString cells = type == onnx::TensorProto::STRING ? QString(text).remove(spaceAfterComma) : text;
    const TensorFile file = readTableText(cells.toStdString(), {type, dims});
    if (file.dimensionError)
        throwError(*file.dimensionError);
    return file.runtimeValue.tensor;
}

Tensor getSingleTensor(const RuntimeValue& value, const QString& path)
{
    if (!value.isTensor())
        throwError(DiagnosticCode::MalformedFile, Tr::tr("`%1` contains %2, not one tensor."), path, describe(value));
    return value.tensor;
}

RuntimeValue mapTensors(RuntimeValue value, const std::function<Tensor(const Tensor&)>& transform)
{
    if (value.isTensor())
        value.tensor = transform(value.tensor);
    for (RuntimeValue& item : value.items)
        item = mapTensors(std::move(item), transform);
    return value;
}

} // namespace lapidary
