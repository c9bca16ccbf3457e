#include "model/io/model/save.h"

#include "model/io/model/data_files.h"
#include "model/io/model/external_data.h"
#include "model/io/model/text_format.h"

namespace lapidary {
namespace {

using onnx::TensorProto;
using Storage = SaveOptions::Storage;

bool shouldExternalize(const TensorProto& tensor, std::uint64_t threshold)
{
    const std::int64_t count = countElements(tensor.dims()).value_or(0);
    const ElementInfo& info = getElementInfo(tensor.data_type());
    const std::uint64_t size = computeRawSize(info.type, count);
    return info.bits > 0 && size >= threshold && !mayBeShapeOperand(tensor);
}

ModelFormat getOutputFormat(const Model& model, const QString& path)
{
    const auto format = findModelFormat(path);
    if (format == ModelFormat::Syntax)
        throwError(DiagnosticCode::LossyFormat,
                   Tr::tr("Cannot write `%1`: ONNX text syntax loses precision and metadata. Save as .txtpb, with the "
                          "readable option, to edit a model manually."),
                   path);
    const QString suffix = QFileInfo(path).suffix();
    if (!format && !suffix.isEmpty() && !(model.origin() && QFileInfo(model.origin()->path()).suffix() == suffix))
        throwError(DiagnosticCode::UnsupportedFormat,
                   Tr::tr("Cannot write `%1`: `.%2` is not a model format. Use .onnx, .txtpb or .json."), path, suffix);
    return format.value_or(ModelFormat::Binary);
}

void writePlan(StoragePlan& plan, ModelFormat format, bool readable, Sink& sink, const Context& context)
{
    if (format == ModelFormat::Binary) {
        writeBinary(*plan.skeleton, plan.embedded, sink, context);
        return;
    }
    const TextStyle style = format == ModelFormat::Json ? TextStyle::Json
                            : readable                  ? TextStyle::Readable
                                                        : TextStyle::Protobuf;
    writeText(*plan.skeleton, plan.embedded, style, sink, context);
}

bool isOpenedFile(const Model& model, const QString& path)
{
    const QFileInfo target(path);
    return model.origin() && (makeAbsolutePath(path) == model.origin()->path() ||
                              (target.exists() && target == QFileInfo(model.origin()->path())));
}

/// Runtimes resolve data files relative to the model path, so loading through either the link or its target would fail.
void rejectCrossDirectorySymlink(const QString& path)
{
    const QFileInfo link(path);
    if (link.isSymLink() && link.canonicalPath() != resolveSymbolicLinks(link.path()))
        throwError(DiagnosticCode::FileWriteFailed,
                   Tr::tr("Cannot write `%1` with external data: it is a link to `%2`, in another directory. Save "
                          "under that name, or a new one."),
                   path, link.symLinkTarget());
}

SaveResult save(const Model& model, const QString& path, SaveOptions options, const Context& context)
{
    const ModelFormat format = getOutputFormat(model, path);
    options.readable &= format != ModelFormat::Binary;
    checkOutputPath(path, FileKind::Model);

    const bool inPlace = isOpenedFile(model, path);
    ExternalData targetExternalData(path);
    const auto isReadInPlace = [&](const TensorSource& source) {
        if (!inPlace || !source.file) // a reference to missing data is kept, because the file may be restored
            return inPlace && source.diagnostic.has_value();
        const auto file = catchErrors([&] { return targetExternalData.open(source.location()); });
        return file && (*file)->identity() == source.file->identity();
    };

    SaveResult saved;
    std::optional<StoragePlan> plan = planStorage(model, options, isReadInPlace);
    if (plan->computeEmbeddedBytes() > std::numeric_limits<int>::max()) {
        options.storage = SaveOptions::Storage::OneFile;
        options.threshold = std::min(options.threshold, largeTensorBytes);
        plan.emplace(planStorage(model, options, isReadInPlace));
        if (plan->computeEmbeddedBytes() > std::numeric_limits<int>::max())
            throwError(DiagnosticCode::LimitExceeded,
                       Tr::tr("Cannot write `%1`: even with its weights in external data, it exceeds protobuf's limit "
                              "of 2 GiB. Make its string and sparse tensors smaller."),
                       path);
        saved.notices << Tr::tr(
            "The model exceeds protobuf's limit of 2 GiB, so its weights were written to external data.");
    }

    if (!plan->external.empty())
        rejectCrossDirectorySymlink(path);
    qCDebug(logIo) << "saving" << path << "with" << plan->external.size() << "tensors in new data files";
    DataFiles dataFiles(path);
    OutputFile& file = dataFiles.getModelFile();
    file.restrictPermissions(model.listSourcePaths());

    saved.moved = dataFiles.write(plan->external, options.storage == SaveOptions::Storage::FilePerTensor, context);
    if (!inPlace) {
        dataFiles.reportSupersededFiles();
        saved.notices << dataFiles.notices();
    }
    writePlan(*plan, format, options.readable, file, context);
    context.throwIfCancelled();
    file.commit();
    const auto written = catchErrors([&] { return SourceFile::openInput(path, FileKind::Model); });
    if (!written)
        throwError(written.error().code, Tr::tr("The model was saved, but cannot be read back. %1"),
                   written.error().message);
    saved.file = *written;
    return saved;
}

} // namespace

std::uint64_t StoragePlan::computeEmbeddedBytes() const
{
    // Upper bound for a payload's header and the growth of the enclosing length prefixes.
    constexpr std::uint64_t framingBytes = 64;
    std::uint64_t total = skeleton->ByteSizeLong();
    for (const Splice& splice : embedded)
        total += splice.payload.bytes->size() + framingBytes;
    return total;
}

StoragePlan planStorage(const Model& model, const SaveOptions& options,
                        const std::function<bool(const TensorSource&)>& isReadInPlace)
{
    StoragePlan plan{Skeleton(model.skeleton())};
    const bool keepsStorage = options.storage == Storage::Keep;
    const bool shouldExternalizeTensors = keepsStorage ? options.readable : options.storage != Storage::Embedded;
    const auto movable = shouldExternalizeTensors ? collectExternalizableTensors(*plan.skeleton)
                                                  : std::unordered_set<const TensorProto*>();

    forEachMutableTensor(*plan.skeleton, [&](TensorProto& tensor) {
        const TensorSource* source = model.findTensorSource(tensor);
        const bool wasExternal = source && source->isExternal();
        if (wasExternal && keepsStorage && isReadInPlace(*source)) {
            source->restore(tensor);
            return;
        }
        if (source && source->diagnostic)
            throwError(*source->diagnostic);

        if ((wasExternal && keepsStorage) ||
            (movable.contains(&tensor) && shouldExternalize(tensor, options.threshold))) {
            plan.external.push_back(
                {&tensor, wasExternal ? source->payload.bytes : model.tensor(tensor).bytes, findSourceId(tensor)});
            takePayload(tensor);
            return;
        }
        if (wasExternal) {
            takePayload(tensor);
            tensor.clear_external_data();
            tensor.clear_data_location();
        } else if (source) {
            source->restore(tensor);
        }
        const bool asNumbers = options.readable && (!source || source->payload.bytes->size() < options.threshold);
        if (source && asNumbers)
            storePayload(tensor, source->payload);
        else if (source)
            plan.embedded.push_back({&tensor, source->payload});
        if (asNumbers)
            convertToTypedStorage(tensor);
    });
    return plan;
}

Result<SaveResult> saveModel(const Model& model, const QString& path, const SaveOptions& options,
                             const Context& context)
{
    return catchErrors([&] { return save(model, path, options, context); });
}

void printModel(const Model& model, ModelFormat format, bool readable, Sink& sink, const Context& context)
{
    StoragePlan plan = planStorage(model, {.storage = SaveOptions::Storage::Embedded, .readable = readable},
                                   [](const TensorSource&) { return false; });
    writePlan(plan, format, readable, sink, context);
}

} // namespace lapidary
