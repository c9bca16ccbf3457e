#include "model/io/convert/conversion.h"

#include "model/io/convert/option_text.h"
#include "model/ir/constant.h"

namespace lapidary {
namespace {

using onnx::TensorProto;

bool isConsole(const QString& path)
{
    return path.startsWith("con.", Qt::CaseInsensitive) && path.count(u'.') == 1 && !path.contains(u'/');
}

bool hasValueTransform(const Conversion& conversion)
{
    return conversion.normalizes || conversion.multiplier != 1 || conversion.divisor != 1;
}

/// Integer input becomes float32 unless `type` is set. Values are rounded if `type` is an integer or boolean type.
Tensor rescaleTensor(const Tensor& tensor, const Conversion& conversion, std::optional<ElementType> type,
                     const Context& context)
{
    const ElementInfo::Kind kind = getElementInfo(tensor.type).kind;
    if (kind == ElementInfo::Kind::String || (kind == ElementInfo::Kind::Complex && conversion.normalizes))
        throwError(DiagnosticCode::InvalidArgument, Tr::tr("Cannot scale `%1`: its element type is %2."),
                   conversion.input, getElementTypeName(tensor.type));
    if (kind == ElementInfo::Kind::Complex) {
        Tensor scaled = tensor;
        scaled.bytes = rescaleTensor(viewAsComponents(tensor), conversion, std::nullopt, context).bytes;
        return castTensor(scaled, type.value_or(tensor.type));
    }
    const ElementType result = type.value_or(kind == ElementInfo::Kind::Float ? tensor.type : TensorProto::FLOAT);
    const bool shouldRound = getElementInfo(result).isInteger() || result == TensorProto::BOOL;
    const auto range =
        conversion.normalizes ? std::optional(computeFullRange(computeStatistics(tensor, context))) : std::nullopt;
    const auto computeElements = [=, multiplier = conversion.multiplier, divisor = conversion.divisor](auto first,
                                                                                                       auto count) {
        std::vector<double> values = readReals(tensor, first, count);
        for (double& value : values) {
            value = (range && std::isfinite(value) ? range->computeFraction(value) : value) * multiplier / divisor;
            value = shouldRound ? std::rint(value) : value;
        }
        return encodeReals(TensorProto::DOUBLE, values);
    };
    return castTensor(makeComputedTensor(tensor.name, TensorProto::DOUBLE, tensor.dims, computeElements), result);
}

TensorFile readInput(const QString& input, const ReadOptions& options, const Context& context)
{
    if (isGenerator(input))
        return {RuntimeValue::fromTensor(
            generateTensor(input, options.type.value_or(TensorProto::FLOAT), options.dims.value_or(Dims())))};
    if (!isConsole(input))
        return readTensorFileUnchecked(input, options, context);
    QFile console;
    if (!console.open(stdin, QIODevice::ReadOnly))
        throwError(DiagnosticCode::FileReadFailed, Tr::tr("Cannot read standard input."));
    Result<TensorFile> file =
        catchErrors([&] { return readTableText(console.readAll().toStdString(), options, context); });
    if (!file)
        throwError(file.error().code, Tr::tr("Cannot read standard input: %1"), file.error().message);
    return *std::move(file);
}

/// Writes to standard output, or atomically to a file.
void writeOutput(const Conversion& conversion, FileKind kind, const std::function<void(Sink&)>& write)
{
    const QString& output = conversion.output;
    if (isConsole(output)) {
        StandardOutput console;
        write(console);
        return;
    }
    OutputFile file(output, kind);
    file.restrictPermissions({conversion.input});
    write(file);
    file.commit();
}

/// A directory is expanded to the pattern *.npy inside it.
QString getOutputPattern(const QString& output)
{
    return output.endsWith(u'/') || QFileInfo(output).isDir() ? QDir(output).filePath("*.npy") : output;
}

QStringList convertTensor(const Conversion& conversion, const Context& context)
{
    const QString output = getOutputPattern(conversion.output);
    const TensorFormat format = getOutputFormat(output);
    const TensorFile file = prepareTensor(conversion, context);
    const bool isUnchanged = !conversion.read.type && !conversion.read.dims && !hasValueTransform(conversion);
    if (isUnchanged && isProtobuf(file.format) && isProtobuf(format) && !isGenerator(conversion.input) &&
        !isFilePattern(output)) {
        // The original message is written, to preserve its storage, doc string and metadata.
        RuntimeValueMessage stored = readProtoFile(SourceFile::open(conversion.input), file.format, context).stored;
        writeOutput(conversion, FileKind::Tensor,
                    [&](Sink& sink) { writeMessage(std::move(stored), format, false, sink, context); });
        return file.notices;
    }
    WriteOptions options = conversion.write;
    options.sourcePaths = {conversion.input};
    if (!isConsole(output))
        return file.notices + writeTensorFile(file.runtimeValue, output, options, context);
    StandardOutput console;
    return file.notices + writeRuntimeValue(file.runtimeValue, format, conversion.write, console, context);
}

QStringList convertModel(const Conversion& conversion, const Context& context)
{
    const QString output = getOutputPattern(conversion.output);
    if (hasValueTransform(conversion) || conversion.read.type || conversion.read.dims)
        throwError(
            DiagnosticCode::InvalidArgument,
            Tr::tr("`%1` is read as a model, and dimensions, element types and scales apply to tensors. Use `reshape` "
                   "or `precision` to change a model."),
            conversion.input);
    Model model = getValueOrThrow(loadModel(conversion.input, context));
    if (conversion.zeroesWeights)
        model = zeroWeights(model);
    if (isFilePattern(output))
        return dumpWeights(model, findAllWeights(model.index()), output, conversion.write, context);
    const auto format = findModelFormat(output);
    if (output.endsWith(".dot", Qt::CaseInsensitive))
        writeOutput(conversion, FileKind::Report, [&](Sink& sink) { writeDot(model.index(), sink); });
    else if (!format && findTensorFormat(output))
        throwError(DiagnosticCode::UnsupportedFormat,
                   Tr::tr("`%1` is a model, and `%2` can store only one tensor. To write a file for each weight, put a "
                          "* in the name, as in `weights/*.npy`."),
                   conversion.input, output);
    else if (isConsole(output) && (format == ModelFormat::Text || format == ModelFormat::Json))
        writeOutput(conversion, FileKind::Report,
                    [&](Sink& sink) { printModel(model, *format, conversion.save.readable, sink, context); });
    else
        return getValueOrThrow(saveModel(model, output, conversion.save, context)).notices;
    return {};
}

/// Returns a value in [0, 1). SplitMix64 allows random access by `index`.
double computeUniformSample(std::uint64_t index)
{
    std::uint64_t bits = (index + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return static_cast<double>((bits ^ (bits >> 31)) >> 11) * 0x1p-53;
}

std::function<double(std::int64_t)> createElementGenerator(const QString& generator, bool isIntegerType)
{
    const QString arguments = generator.section(u'(', 1).chopped(1);
    const QString name = arguments.section(u',', 0, 0).trimmed();
    const std::vector<double> numbers = parseNumbers(arguments.section(u',', 1));
    const double first = numbers.empty() ? 0 : numbers[0];
    const double second = numbers.size() < 2 ? 1 : numbers[1];
    if (name == "zeros" || name == "ones" || name == "values")
        return [value = name == "ones" ? 1 : first](std::int64_t) { return value; };
    if (name == "iota")
        return [=](std::int64_t index) { return first + (second * static_cast<double>(index)); };
    if (name == "random" && isIntegerType)
        return
            [=](std::int64_t index) { return first + std::floor((second - first + 1) * computeUniformSample(index)); };
    if (name == "random")
        return [=](std::int64_t index) { return first + ((second - first) * computeUniformSample(index)); };
    throwError(DiagnosticCode::InvalidArgument,
               Tr::tr("`%1` is not a generator. Use zeros, ones, values, iota or random."), name);
}

} // namespace

bool isTensorConversion(const Conversion& conversion)
{
    if (conversion.content != Content::Unknown)
        return conversion.content == Content::Tensor;
    const QString& input = conversion.input;
    if (isGenerator(input) || isConsole(input))
        return true;
    // If the input is too corrupt for detection, the output format decides.
    const Content content = detectFileContent(input);
    const bool isTensorOutput =
        !findModelFormat(conversion.output) && findTensorFormat(conversion.output) && !isFilePattern(conversion.output);
    return content == Content::Tensor || (content == Content::Unknown && isTensorOutput);
}

TensorFile prepareTensor(const Conversion& conversion, const Context& context)
{
    // Values are scaled before they are cast, but raw bytes can only be read as their own type.
    ReadOptions options = conversion.read;
    const std::optional<TensorFormat> inputFormat =
        isConsole(conversion.input) ? TensorFormat::Csv : detectInputFormat(conversion.input);
    std::optional<ElementType> scaledType;
    if (hasValueTransform(conversion) && inputFormat != TensorFormat::Raw && options.type) {
        scaledType = std::exchange(options.type, std::nullopt);
        if (inputFormat && isTable(*inputFormat))
            options.type =
                getElementInfo(*scaledType).kind == ElementInfo::Kind::Complex ? scaledType : TensorProto::DOUBLE;
    }
    TensorFile file = readInput(conversion.input, options, context);

    const auto outputFormat = findTensorFormat(conversion.output);
    if (file.dimensionError && !(outputFormat && (isTable(*outputFormat) || outputFormat == TensorFormat::Raw)))
        throwError(file.dimensionError->code, Tr::tr("Cannot convert `%1`: %2 Correct the dimensions."),
                   conversion.input, file.dimensionError->message);
    if (file.dimensionError)
        file.notices << Tr::tr("In `%1`, %2 All were written, as the output stores no dimensions.")
                            .arg(conversion.input, file.dimensionError->message);
    const bool keepsRows = outputFormat && (isTable(*outputFormat) || outputFormat == TensorFormat::Png);
    if (conversion.flattensTables && isTable(file.format) && !options.dims && !keepsRows)
        file.runtimeValue.tensor.dims = {file.runtimeValue.tensor.count()};
    if (hasValueTransform(conversion))
        file.runtimeValue = mapTensors(std::move(file.runtimeValue), [&](const Tensor& tensor) {
            return rescaleTensor(tensor, conversion, scaledType, context);
        });
    if (scaledType && getElementInfo(*scaledType).isInteger())
        file.notices << Tr::tr("The scaled values were rounded to integers.");
    return file;
}

QStringList convert(const Conversion& conversion, const Context& context)
{
    return isTensorConversion(conversion) ? convertTensor(conversion, context) : convertModel(conversion, context);
}

Tensor generateTensor(const QString& generator, ElementType type, const Dims& dims)
{
    const ElementInfo& info = getElementInfo(type);
    if (info.bits == 0 || !countElements(dims))
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("`%1` requires a numeric element type and static dimensions."), generator);
    const auto valueAt = createElementGenerator(generator, info.isInteger() || info.kind == ElementInfo::Kind::Bool);
    return makeComputedTensor({}, type, dims, [type, valueAt](std::int64_t first, std::int64_t count) {
        return encodeReals(type, std::views::iota(first, first + count) | std::views::transform(valueAt) |
                                     std::ranges::to<std::vector>());
    });
}

} // namespace lapidary
