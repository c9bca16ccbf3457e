#include "model/io/tensor/write.h"

#include "model/base/text.h"
#include "model/io/tensor/npy.h"
#include "model/io/tensor/read.h"
#include "model/ir/constant.h"

#include <QScopeGuard>

namespace lapidary {
namespace {

QStringList writeContent(OutputFile& file, const RuntimeValue& value, const QString& path, const WriteOptions& options,
                         const Context& context)
{
    const TensorFormat format = getOutputFormat(path);
    file.restrictPermissions(options.sourcePaths);
    const Result<QStringList> notices =
        catchErrors([&] { return writeRuntimeValue(value, format, options, file, context); });
    context.throwIfCancelled();
    if (!notices) {
        const QString& cause = notices.error().message;
        throwError(DiagnosticCode::FileWriteFailed,
                   cause.contains(u'`' + path + u'`') ? cause : Tr::tr("Cannot write `%1`: %2").arg(path, cause));
    }
    return *notices;
}

} // namespace

QStringList writeRuntimeValue(const RuntimeValue& value, TensorFormat format, const WriteOptions& options, Sink& sink,
                              const Context& context)
{
    if (isProtobuf(format)) {
        writeMessage(toMessage(value), format, true, sink, context);
        return {};
    }
    if (!value.isTensor())
        throwError(DiagnosticCode::UnsupportedFormat,
                   Tr::tr("this is %1, and the format stores one tensor. Use .pb, "
                          "or put a * in the name to write a file for each item."),
                   describe(value));
    const Tensor& tensor = value.tensor;
    if (format == TensorFormat::Npy)
        return writeNpy(tensor, sink, context);
    if (format == TensorFormat::Png) {
        const PixelPlan plan = planPixels(tensor, options.pixels, context);
        writePixels(tensor, plan, sink, context);
        return plan.notices;
    }
    if (isTable(format))
        writeTable(tensor, {format == TensorFormat::Tsv ? '\t' : ',', options.showsBits}, sink, context);
    else
        writeRaw(tensor, sink, context);
    return {};
}

QStringList writeTensorFile(const RuntimeValue& value, const QString& path, const WriteOptions& options,
                            const Context& context)
{
    if (!isFilePattern(path)) {
        OutputFile file(path, FileKind::Tensor);
        const QStringList notices = writeContent(file, value, path, options, context);
        file.commit();
        return notices;
    }
    const std::vector<Leaf> leaves = flattenTensors(value);
    const QStringList names = mapToStrings(
        leaves, [&](const Leaf& leaf) { return (leaf.path.isEmpty() ? toQt(leaf.tensor.name) : leaf.path); });
    return writeTensorFiles(names, [&](qsizetype index) { return leaves[index].tensor; }, path, options, context);
}

QStringList addTensorFile(OutputFileSet& files, const RuntimeValue& value, const QString& path,
                          const WriteOptions& options, const Context& context)
{
    return writeContent(files.addFile(path, FileKind::Tensor), value, path, options, context);
}

TensorFormat getOutputFormat(const QString& path)
{
    const auto format = findTensorFormat(path);
    if (!format || !listWritableTensorFormats().contains(*format))
        throwError(DiagnosticCode::UnsupportedFormat,
                   Tr::tr("Cannot write `%1`: a tensor can be written as .npy, .pb, .onnxtensor, .csv, .tsv, .png, "
                          ".dat, .bin, .txt or .json. Choose one of those."),
                   path);
    return *format;
}

bool isFilePattern(const QString& path)
{
    return QFileInfo(path).fileName().contains(u'*');
}

QStringList writeTensorFiles(const QStringList& names, const std::function<Tensor(qsizetype)>& getTensor,
                             const QString& pattern, const WriteOptions& options, const Context& context)
{
    getOutputFormat(pattern);
    if (names.isEmpty())
        throwError(DiagnosticCode::FileWriteFailed, Tr::tr("Cannot write `%1`: there are no tensors to write."),
                   pattern);
    const QFileInfo info(pattern);
    OutputFileSet files(info.path());
    QStringList notices;
    const QStringList safeNames = sanitizeFileNames(names);
    for (qsizetype index = 0; index < names.size(); ++index) {
        context.reportProgress(index, names.size());
        const QString path = info.path() + u'/' + info.fileName().replace(u'*', safeNames[index]);
        notices << addTensorFile(files, RuntimeValue::fromTensor(getTensor(index)), path, options,
                                 context.removeProgressCallback());
    }
    files.commit();
    notices.removeDuplicates();
    constexpr qsizetype maxNotices = 3;
    if (notices.size() > maxNotices + 1)
        notices = notices.first(maxNotices)
                  << Tr::tr("There are %1 more notices like these.").arg(notices.size() - maxNotices);
    return notices << Tr::tr("Files written to `%1`: %2.").arg(info.path(), formatCount(names.size()));
}

QString findUnusedPath(const QString& stem, const QString& suffix, const QSet<QString>& reservedNames)
{
    QString path = stem + suffix;
    for (int number = 2; reservedNames.contains(path) || QFileInfo::exists(path); ++number)
        path = stem + u'_' + QString::number(number) + suffix;
    return path;
}

QStringList sanitizeFileNames(const QStringList& names)
{
    static const QRegularExpression unsafe(R"([^\w.\-]+)", QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression ends(R"(^[_.\-]+|[_.]+$)");
    static const QRegularExpression device(R"(^(con|prn|aux|nul|com\d|lpt\d)(\.|$))",
                                           QRegularExpression::CaseInsensitiveOption);
    constexpr qsizetype maxBytes = 180; // of the 255 that file systems allow
    QSet<QString> reservedNames;
    QHash<QString, int> duplicateCounts;
    QStringList result;
    for (QString name : names) {
        name = name.right(maxBytes).replace(unsafe, "_");
        while (name.toUtf8().size() > maxBytes)
            name.remove(0, name.front().isHighSurrogate() ? 2 : 1);
        if (name.remove(ends).isEmpty())
            name = "tensor";
        if (name.contains(device))
            name.prepend(u'_');
        QString unique = name;
        while (reservedNames.contains(unique.toCaseFolded()))
            unique = name + u'_' + QString::number(++duplicateCounts[name] + 1);
        reservedNames.insert(unique.toCaseFolded());
        result << unique;
    }
    return result;
}

QStringList dumpWeights(const Model& model, const std::vector<ValueId>& weights, const QString& pattern,
                        const WriteOptions& options, const Context& context)
{
    const QStringList names = model.index().getNames(weights);
    WriteOptions restricted = options;
    restricted.sourcePaths = model.listSourcePaths();
    return writeTensorFiles(
        names, [&](qsizetype at) { return readWeightTensor(model, weights[at]); }, pattern, restricted, context);
}

} // namespace lapidary
