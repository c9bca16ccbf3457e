#include "model/edits/weights/weight_edits.h"

#include "model/base/text.h"
#include "model/edits/descriptor.h"
#include "model/io/model/external_data.h"

namespace lapidary {

QStringList listUnreadableLocations(const Model& model)
{
    QStringList locations;
    for (const auto& source : model.sources() | std::views::values) {
        if (source->diagnostic)
            locations << toQt(source->location());
    }
    locations.removeDuplicates();
    return locations;
}

QString LocateData::describe() const
{
    return Tr::tr("Read the missing data from %1").arg(QFileInfo(file).fileName());
}

EditResult LocateData::applyTo(const Model& model, const Context& context) const
{
    const QFileInfo fileInfo(file);
    if (!fileInfo.isDir() && listUnreadableLocations(model).size() > 1)
        throwError(DiagnosticCode::InvalidExternalData,
                   Tr::tr("Several data files are missing. Choose the directory that contains them, not `%1`."), file);

    ExternalData data(fileInfo.isDir() ? QDir(file).filePath("model") : file);
    Skeleton skeleton(model.skeleton());
    SourceTable sources = model.sources();
    forEachMutableTensor(*skeleton, [&](onnx::TensorProto& tensor) {
        const TensorSource* missingSource = model.findTensorSource(tensor);
        if (!missingSource || !missingSource->diagnostic)
            return;
        context.throwIfCancelled();
        missingSource->restore(tensor);
        for (onnx::StringStringEntryProto& entry : *tensor.mutable_external_data()) {
            if (entry.key() == "location" && !fileInfo.isDir())
                entry.set_value(fileInfo.fileName().toStdString());
        }
        TensorSource found = data.locate(tensor);
        if (found.diagnostic)
            throwError(*found.diagnostic);
        attachSource(tensor, std::move(found), sources);
    });
    return {listUnreadableLocations(model).isEmpty() ? model
                                                     : Model(std::move(skeleton), std::move(sources), model.origin())};
}

EditDescriptor describeLocateData()
{
    return makeDescriptor<LocateData>({
        .check = EditCheck::None,
        .parameters = {{.key = "file", .fileKind = FileKind::ExternalData}},
    });
}

} // namespace lapidary
