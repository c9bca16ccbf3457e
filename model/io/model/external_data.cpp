#include "model/io/model/external_data.h"

#include "model/base/text.h"
#include "model/ir/index.h"

namespace lapidary {
namespace {

bool isInsideDirectory(const QString& path, const QString& directory)
{
    return !directory.isEmpty() && path.startsWith(directory.endsWith(u'/') ? directory : directory + u'/');
}

std::optional<std::string_view> findExternalDataEntry(const onnx::TensorProto& tensor, std::string_view key)
{
    const auto found = std::ranges::find(tensor.external_data(), key, &onnx::StringStringEntryProto::key);
    return found == tensor.external_data().end() ? std::nullopt : std::optional<std::string_view>(found->value());
}

std::uint64_t parseIntegerEntry(const onnx::TensorProto& tensor, std::string_view key, std::uint64_t defaultValue)
{
    const auto text = findExternalDataEntry(tensor, key);
    bool isNumber = true;
    const std::uint64_t number = text ? QByteArrayView(*text).toULongLong(&isNumber) : defaultValue;
    if (!isNumber)
        throwError(DiagnosticCode::InvalidExternalData, Tr::tr("Its %1 is `%2`, which is not an integer."), key, *text);
    return number;
}

} // namespace

void setExternalLocation(onnx::TensorProto& tensor, const QString& location, std::uint64_t offset, std::uint64_t length)
{
    tensor.set_data_location(onnx::TensorProto::EXTERNAL);
    tensor.clear_external_data();
    for (const auto& [key, value] : {std::pair{"location", location.toStdString()},
                                     {"offset", std::to_string(offset)},
                                     {"length", std::to_string(length)}}) {
        onnx::StringStringEntryProto& entry = *tensor.add_external_data();
        entry.set_key(key);
        entry.set_value(value);
    }
}

std::uint64_t computePagePadding(std::uint64_t offset)
{
    constexpr std::uint64_t pageSize = 4096;
    return (pageSize - offset % pageSize) % pageSize;
}

bool mayBeShapeOperand(const onnx::TensorProto& tensor)
{
    constexpr std::int64_t maxScaleCount = 16;
    constexpr std::int64_t maxSizeCount = 1 << 16; // a Split has one size for each output
    const std::int64_t count = countElements(tensor.dims()).value_or(0);
    const ElementInfo& info = getElementInfo(tensor.data_type());
    const bool isShort =
        computeRawSize(info.type, count) < largeTensorBytes || (tensor.dims_size() == 1 && count <= maxSizeCount);
    return count <= maxScaleCount || (info.isInteger() && info.bits >= 32 && isShort);
}

std::unordered_set<const onnx::TensorProto*> collectExternalizableTensors(const onnx::ModelProto& skeleton)
{
    std::unordered_set<const onnx::TensorProto*> tensors;
    const Index index(skeleton);
    for (const Value& value : index.values())
        tensors.insert(value.initializer);
    for (const Node& node : index.nodes()) {
        for (const onnx::AttributeProto& attribute : node.proto->attribute()) {
            tensors.insert(&attribute.t());
            for (const onnx::TensorProto& tensor : attribute.tensors())
                tensors.insert(&tensor);
        }
    }
    return tensors;
}

ExternalData::ExternalData(const QString& modelPath)
    : m_directory(QFileInfo(makeAbsolutePath(modelPath)).dir()),
      m_canonicalDirectory(QFileInfo(modelPath).canonicalPath())
{
}

TensorSource ExternalData::locate(const onnx::TensorProto& tensor)
{
    const std::uint64_t requiredBytes = computeRawSize(tensor.data_type(), countElements(tensor.dims()).value_or(0));
    Result<TensorSource> source = catchErrors([&] {
        const SourceFilePtr file = open(std::string(findExternalDataEntry(tensor, "location").value_or("")));
        const std::uint64_t offset = parseIntegerEntry(tensor, "offset", 0);
        const std::uint64_t remainingBytes = file->size() - std::min(offset, file->size());
        // Some writers store a length of 0 to mean the tensor's full size.
        std::uint64_t length = parseIntegerEntry(tensor, "length", 0);
        if (length == 0)
            length = getElementInfo(tensor.data_type()).bits > 0 ? requiredBytes : remainingBytes;
        if (offset > file->size() || length > remainingBytes)
            throwError(
                DiagnosticCode::TruncatedFile,
                Tr::tr("`%1` is cut short: it has %2 bytes, but the tensor needs %3 from byte %4. Copy or download it "
                       "again."),
                file->path(), formatCount(file->size()), formatCount(length), formatCount(offset));
        return TensorSource{{.bytes = sliceBytes(file, offset, length)}, file, offset};
    });
    if (source)
        return *std::move(source);

    const Diagnostic diagnostic{
        .code = source.error().code,
        .message = Tr::tr("Cannot read the data of `%1`. %2").arg(tensor.name(), source.error().message)};
    const auto unreadable =
        makeComputedBytes(requiredBytes, [diagnostic](std::uint64_t, std::span<char>) { throwError(diagnostic); });
    return {.payload = {.bytes = unreadable}, .diagnostic = diagnostic};
}

SourceFilePtr ExternalData::open(const std::string& location)
{
    auto found = m_files.find(location);
    if (found == m_files.end())
        found = m_files.emplace(location, catchErrors([&] { return openUncached(toQt(location)); })).first;
    return getValueOrThrow(found->second);
}

SourceFilePtr ExternalData::openUncached(const QString& location) const
{
    const auto throwOutsideDirectory = [&] {
        throwError(DiagnosticCode::InvalidExternalData,
                   Tr::tr("Its data file `%1` is outside the model's directory, which is not allowed. Move the file to "
                          "the model's directory."),
                   location);
    };
    if (location.isEmpty() || location.contains(u'\0'))
        throwError(DiagnosticCode::InvalidExternalData, Tr::tr("It specifies no data file."));
    if (QDir::isAbsolutePath(location) || QDir::cleanPath(location).split(u'/').contains(".."))
        throwOutsideDirectory();

    QFileInfo file(m_directory.filePath(location));
    if (!file.exists() && !m_canonicalDirectory.isEmpty())
        file = QFileInfo(QDir(m_canonicalDirectory).filePath(location));
    if (!file.exists())
        throwError(DiagnosticCode::InvalidExternalData, Tr::tr("Its data file `%1` is missing. Put it in `%2`."),
                   location, m_directory.path());
    const QString realPath = file.canonicalFilePath();
    if (!isInsideDirectory(realPath, m_directory.canonicalPath()) && !isInsideDirectory(realPath, m_canonicalDirectory))
        throwOutsideDirectory();
    return SourceFile::openInput(realPath, FileKind::ExternalData, SourceFile::DescriptorPolicy::WithinDescriptorLimit);
}

} // namespace lapidary
