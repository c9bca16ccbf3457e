#include "model/io/model/model_format.h"

#include "model/base/text.h"
#include "model/base/wire.h"
#include "model/io/model/external_data.h"
#include "model/io/model/text_format.h"

namespace lapidary {
namespace {

QString formatWireError(const WireError& error, const SourceFilePtr& file)
{
    const std::string head = sliceBytes(file, 0, std::min<std::uint64_t>(file->size(), 64))->readAll();
    if (head.contains("ir_version") || head.contains("irVersion"))
        return Tr::tr("it is text, but its extension indicates binary. Rename it to end in .txtpb (protobuf text), "
                      ".json or .onnxtxt (ONNX syntax).");
    if (error.cause == WireError::Cause::TooDeep)
        return formatMessage(Tr::tr("it is nested more than %1 levels deep, at byte %2. Flatten its subgraphs."),
                             nestingLimit, error.offset);
    if (!head.starts_with('\x08')) // the tag of ir_version, which every exporter writes first
        return Tr::tr("it is not an ONNX model. Check that this is the file you meant.");
    if (error.cause == WireError::Cause::Truncated)
        return Tr::tr("it is cut short, after %1 bytes. Copy or download it again.").arg(formatCount(file->size()));
    return Tr::tr("it is damaged at byte %1. Export or download it again.").arg(formatCount(error.offset));
}

std::vector<SkippedPayload> parseModel(const SourceFilePtr& file, onnx::ModelProto& model, const Context& context)
{
    std::vector<SkippedPayload> skipped;
    switch (findModelFormat(file->path()).value_or(ModelFormat::Binary)) {
    case ModelFormat::Binary:
        try {
            skipped = readBinary(file, model, context);
        } catch (const WireError& error) {
            throwError(error.cause == WireError::Cause::TooDeep     ? DiagnosticCode::LimitExceeded
                       : error.cause == WireError::Cause::Truncated ? DiagnosticCode::TruncatedFile
                                                                    : DiagnosticCode::MalformedFile,
                       formatWireError(error, file));
        }
        break;
    case ModelFormat::Text:
        skipped = readModelText(file, model, context);
        break;
    case ModelFormat::Json:
        readJson(file, model, context);
        break;
    case ModelFormat::Syntax:
        readSyntax(file, model, context);
        break;
    }
    // Almost any protobuf message parses as a model, with its fields treated as unknown fields.
    if (!model.has_graph())
        throwError(DiagnosticCode::MalformedFile,
                   Tr::tr("it contains no graph, so it is not an ONNX model. Check that this is the file you meant."));
    checkModelLimits(model);
    return skipped;
}

Model readModel(const QString& path, const Context& context)
{
    const SourceFilePtr file = SourceFile::openInput(path, FileKind::Model);
    Skeleton skeleton;
    auto skipped = catchErrors([&] { return parseModel(file, *skeleton, context); });
    context.throwIfCancelled();
    if (!skipped) {
        const std::optional<QString> diagnosis = diagnoseFileFormat(*file);
        throwFileError(Tr::tr("Cannot open `%1`: %2"), path,
                       diagnosis ? Diagnostic{DiagnosticCode::MalformedFile, *diagnosis} : skipped.error());
    }
    qCDebug(logIo) << "loaded" << path << "and left" << skipped->size() << "tensors on disk";

    std::unordered_map<const onnx::TensorProto*, const SkippedPayload*> onDisk;
    for (const SkippedPayload& payload : *skipped)
        onDisk.emplace(payload.tensor, &payload);
    SourceTable sources;
    const SourceFilePtr payloadFile = findModelFormat(path) == ModelFormat::Text ? nullptr : file;
    ExternalData externalData(path);
    forEachMutableTensor(*skeleton, [&](onnx::TensorProto& tensor) {
        const auto found = onDisk.find(&tensor);
        const bool isExternal = tensor.data_location() == onnx::TensorProto::EXTERNAL;
        if (isExternal && found != onDisk.end()) // contradictory, which check() reports; keep both
            storePayload(tensor, found->second->payload);
        if (isExternal)
            attachSource(tensor, externalData.locate(tensor), sources);
        else if (found != onDisk.end())
            attachSource(tensor, {found->second->payload, payloadFile, found->second->offset}, sources);
    });
    return Model(std::move(skeleton), std::move(sources), file);
}

} // namespace

QStringList getExtensions(ModelFormat format)
{
    switch (format) {
    case ModelFormat::Binary:
        return {"onnx", "pb"};
    case ModelFormat::Text:
        return {"txtpb", "txt", "textproto", "prototxt", "pbtxt"};
    case ModelFormat::Json:
        return {"json", "onnxjson"};
    case ModelFormat::Syntax:
        return {"onnxtxt"};
    }
    return {};
}

std::optional<ModelFormat> findModelFormat(const QString& path)
{
    const QString extension = QFileInfo(path).suffix().toLower();
    for (const ModelFormat format : {ModelFormat::Binary, ModelFormat::Text, ModelFormat::Json, ModelFormat::Syntax}) {
        if (getExtensions(format).contains(extension))
            return format;
    }
    return std::nullopt;
}

std::optional<QString> diagnoseFileFormat(const Bytes& bytes)
{
    using namespace std::string_view_literals;
    std::string buffer(std::min<std::uint64_t>(bytes.size(), 4096), '\0');
    bytes.read(0, buffer);
    const std::string_view head = buffer;
    const auto hasMagicAt = [&](size_t offset, std::string_view magic) {
        return head.substr(std::min(offset, head.size())).starts_with(magic);
    };
    const auto describeOtherFormat = [](const QString& format) {
        return Tr::tr("it is %1, not ONNX. Export or convert it to ONNX first.").arg(format);
    };
    const QByteArray text = QByteArray(head).trimmed().toLower();

    if (text.isEmpty() && head.size() == bytes.size())
        return Tr::tr("it is empty. Export or download it again.");
    if (head.find_first_not_of('\0') == std::string_view::npos)
        return Tr::tr("it starts with only zeros, which indicates an incomplete download. Download it again.");
    if (hasMagicAt(0, "version https://git-lfs"))
        return Tr::tr("it is a Git LFS pointer, not the file itself. Run `git lfs pull` to fetch it.");
    if (text.startsWith("<!doctype") || text.startsWith("<html") || text.startsWith("<?xml"))
        return Tr::tr("it is a web page or XML. Download the file itself, not the page that shows it.");
    if (hasMagicAt(0, "PK\x03\x04"))
        return head.contains(".pkl") || head.contains("/data/") ? describeOtherFormat(Tr::tr("a PyTorch checkpoint"))
                                                                : Tr::tr("it is a ZIP archive. Unpack it first.");
    if (hasMagicAt(0, "\x1f\x8b") || hasMagicAt(257, "ustar"))
        return Tr::tr("it is a gzip or tar archive. Unpack it first.");
    if (head.size() > 1 && head[0] == '\x80' && head[1] >= 2 && head[1] <= 5)
        return describeOtherFormat(Tr::tr("a Python pickle, such as a PyTorch checkpoint"));
    if (hasMagicAt(4, "\0\0\0\0{\""sv))
        return describeOtherFormat(Tr::tr("a safetensors file"));
    if (hasMagicAt(0, "GGUF"))
        return describeOtherFormat(Tr::tr("a GGUF model"));
    if (hasMagicAt(4, "TFL3"))
        return describeOtherFormat(Tr::tr("a TensorFlow Lite model"));
    if (hasMagicAt(0, "\x89HDF"))
        return describeOtherFormat(Tr::tr("an HDF5 file, such as a Keras model"));
    if (hasMagicAt(4, "ORTM"))
        return Tr::tr("it is in ONNX Runtime's own .ort format. Open the .onnx file that it was made from.");
    return std::nullopt;
}

Model parseModelBytes(std::string_view bytes)
{
    Skeleton skeleton;
    if (!skeleton->ParseFromString(bytes) || !skeleton->has_graph())
        throwError(DiagnosticCode::MalformedFile,
                   Tr::tr("The %1 bytes are not a serialized ONNX model. Pass a ModelProto, or the path of a model."),
                   bytes.size());
    checkModelLimits(*skeleton);
    SourceTable sources;
    ExternalData externalData(makeAbsolutePath("model.onnx"));
    forEachMutableTensor(*skeleton, [&](onnx::TensorProto& tensor) {
        if (tensor.data_location() == onnx::TensorProto::EXTERNAL)
            attachSource(tensor, externalData.locate(tensor), sources);
    });
    return Model(std::move(skeleton), std::move(sources));
}

Result<Model> loadModel(const QString& path, const Context& context)
{
    return catchErrors([&] { return readModel(path, context); });
}

} // namespace lapidary
