#include "views/convert/conversion_row.h"

#include "views/tensor/image/image_view.h"

#include <QDirIterator>

namespace lapidary {
namespace {

constexpr qsizetype previewItems = 6;

Preview previewModel(const QString& path, const Context& context)
{
    const Model model = getValueOrThrow(loadModel(path, context));
    QStringList lines;
    for (const auto& [name, value] : listProperties(model).mid(0, previewItems))
        lines << name + ": " + value.left(80);
    return {Tr::tr("Model, %1 nodes").arg(formatCount(model.graph().node_size())), lines.join(u'\n')};
}

PixelPlan planPreview(const Tensor& tensor, const ConversionRow& row, const Conversion& conversion,
                      const Context& context)
{
    if (row.outputSuffix.endsWith(".png"))
        return planPixels(tensor, conversion.write.pixels, context);
    const ImagePreprocessingOptions& image = conversion.read.image;
    const bool isPreprocessed = isImage(row.form) && !conversion.read.dims;
    PixelPlan plan{TileLayout(isPreprocessed ? Slicing::forColour(tensor.dims, hasChannelsLast(image.layout))
                                             : Slicing::forImage(tensor.dims, false),
                              true)};
    const bool isGrey = isPreprocessed || plan.tileLayout.channels() > 1;
    plan.colorMap = {isGrey ? ColorMap::Map::Grey : ColorMap::Map::Heat,
                     ColorMap::computeAutomaticRange(computeStatistics(sampleTensor(tensor, context), context), isGrey),
                     image.channels == ImageChannels::Bgr};
    return plan;
}

} // namespace

ConversionRow ConversionRow::fromPath(const QString& path)
{
    const Content content = detectFileContent(path);
    ConversionRow row{makeAbsolutePath(path),
                      content == Content::Model || (content == Content::Unknown && findModelFormat(path))};
    row.form = detectInputFormat(path).value_or(TensorFormat::Binary);
    if (row.isModel)
        row.outputSuffix = findModelFormat(path) == ModelFormat::Binary ? ".txtpb" : ".onnx";
    else
        row.outputSuffix = row.form == TensorFormat::Binary ? ".npy" : ".pb";
    return row;
}

QList<ConversionTarget> ConversionRow::listTargets() const
{
    if (isModel)
        return {{".onnx", Tr::tr("ONNX model (.onnx)")},
                {".txtpb", Tr::tr("Protobuf text (.txtpb)")},
                {".json", Tr::tr("JSON (.json)")},
                {".dot", Tr::tr("Graphviz (.dot)")},
                {"_weights/*.npy", Tr::tr("All weights (.npy)")},
                {"_weights/*.pb", Tr::tr("All weights (.pb)")},
                {"_weights/*.csv", Tr::tr("All weights (.csv)")},
                {"_weights/*.dat", Tr::tr("All weights (.dat)")}};
    QList<ConversionTarget> targets;
    for (const TensorFormat to : listWritableTensorFormats()) {
        const QString extension = u'.' + getExtensions(to)[0];
        if (isContainer && !isProtobuf(to))
            targets.emplace_back("_items/*" + extension, Tr::tr("Each item (%1)").arg(extension));
        else
            targets.emplace_back(extension, QString("%1 (%2)").arg(getFormatLabel(to), extension));
    }
    return targets;
}

QString ConversionRow::getTargetLabel() const
{
    const QList<ConversionTarget> all = listTargets();
    return all.value(std::ranges::find(all, outputSuffix, &ConversionTarget::outputSuffix) - all.begin()).label;
}

QString ConversionRow::getOutputStem(const QString& directory) const
{
    const QFileInfo file(path);
    const QString stem = QDir(directory.isEmpty() ? file.path() : directory)
                             .absoluteFilePath(file.completeBaseName().replace(u'*', u'_'));
    return QFileInfo(stem + outputSuffix) == file ? stem + "_converted" : stem;
}

Conversion ConversionRow::makeConversion(const QString& stem) const
{
    Conversion result{path, stem + outputSuffix, isModel ? Content::Model : Content::Tensor};
    result.save.storage = storage;
    if (isModel)
        return result;
    result.read = getValueOrThrow(read.parsed());
    if (isImage(form))
        result.read.image = getValueOrThrow(image);
    if (!outputSuffix.endsWith(".png"))
        return result;
    result.write.pixels = getValueOrThrow(pixels);
    if (isImage(form)) {
        result.write.pixels.layout = result.read.image.layout;
        result.write.pixels.isBgr = result.read.image.channels == ImageChannels::Bgr;
    }
    return result;
}

std::vector<ConversionRow> collectConversionRows(const QStringList& paths, const Context& context)
{
    QStringList files;
    for (const QString& path : paths) {
        if (!QFileInfo(path).isDir()) {
            files << path;
            continue;
        }
        QStringList found;
        for (QDirIterator entries(path, QDir::Files, QDirIterator::Subdirectories); entries.hasNext();) {
            context.throwIfCancelled();
            if (detectFileContent(entries.next()) != Content::Unknown)
                found << entries.filePath();
        }
        found.sort();
        files << found;
    }
    return files | std::views::transform(ConversionRow::fromPath) | std::ranges::to<std::vector>();
}

Preview Preview::fromRow(const ConversionRow& row, QSize pictureSize, const Context& context)
{
    if (row.isModel)
        return previewModel(row.path, context);
    const Conversion conversion = row.makeConversion({});
    const TensorFile file = prepareTensor(conversion, context);
    Preview preview{.summary = describe(file.runtimeValue), .isContainer = !file.runtimeValue.isTensor()};
    const std::vector<Leaf> leaves = flattenTensors(file.runtimeValue);
    if (leaves.empty())
        return preview;
    const Tensor& tensor = leaves[0].tensor;
    QStringList values;
    for (std::int64_t index = 0; index < std::min<std::int64_t>(tensor.count(), previewItems); ++index)
        values << formatElement(tensor, index).left(30);
    if (tensor.count() > previewItems)
        values << "…";
    const PixelPlan plan = planPreview(tensor, row, conversion, context);
    preview.details = (QStringList(values.join(", ")) + file.notices + plan.notices).join(u'\n');
    if (!tensor.strings && tensor.count() > 1)
        preview.picture = renderThumbnail(tensor, plan.tileLayout, plan.colorMap, pictureSize, context);
    return preview;
}

} // namespace lapidary
