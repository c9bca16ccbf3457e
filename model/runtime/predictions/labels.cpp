#include "model/runtime/predictions/prediction.h"

#include "model/base/source_file.h"
#include "model/base/text.h"

#include <QTextStream>

namespace lapidary {
namespace {

constexpr qsizetype maxLabelCount = 1'000'000;

/// A line is kept as it is, because a recognizer's labels include spaces and punctuation.
QStringList splitLines(const QString& text)
{
    QStringList lines = text.split(QRegularExpression("\r\n|[\r\n]"));
    while (!lines.isEmpty() && lines.back().isEmpty())
        lines.pop_back();
    return lines;
}

QStringList parseLabels(const QString& text)
{
    const QString trimmed = text.trimmed();
    if (!(trimmed.startsWith(u'{') && trimmed.endsWith(u'}')) &&
        !(trimmed.startsWith(u'[') && trimmed.contains(QRegularExpression(R"(['"]\s*,?\s*\]\z)"))))
        return splitLines(text);
    static const QRegularExpression entry(R"((?:['"]?(\d+)['"]?\s*:\s*)?(['"])((?:\\.|(?!\2).)*)\2)");
    QStringList labels;
    for (const QRegularExpressionMatch& match : entry.globalMatch(trimmed)) {
        const qsizetype classIndex =
            std::min(match.hasCaptured(1) ? match.captured(1).toLongLong() : labels.size(), maxLabelCount);
        labels.resize(std::max(labels.size(), classIndex + 1));
        const QJsonValue unescaped = QJsonValue::fromJson((u'"' + match.captured(3) + u'"').toUtf8());
        labels[classIndex] = unescaped.toString(match.captured(3));
    }
    return labels;
}

} // namespace

QStringList readLabels(const Model& model)
{
    for (const char* key : {"names", "labels", "classes", "class_names", "id2label", "character"}) {
        for (const onnx::StringStringEntryProto& entry : model.skeleton().metadata_props()) {
            const QStringList labels = entry.key() == key ? parseLabels(toQt(entry.value())) : QStringList();
            if (!labels.isEmpty())
                return labels.size() == 1 ? labels.front().split(QRegularExpression(R"(,\s*)")) : labels;
        }
    }
    return {};
}

QStringList readLabelFile(const QString& path)
{
    constexpr std::uint64_t maxFileBytes = 16 << 20;
    const SourceFilePtr file = SourceFile::open(path);
    if (file->size() > maxFileBytes)
        throwError(DiagnosticCode::LimitExceeded,
                   Tr::tr("`%1` is larger than %2. Choose a text file with one label on each line."), path,
                   formatBytes(maxFileBytes));
    const QString text = QTextStream(QByteArray(file->readAll())).readAll();
    if (text.contains(QChar::ReplacementCharacter) || text.contains(QChar::Null))
        throwError(DiagnosticCode::InvalidInput,
                   Tr::tr("`%1` is not UTF-8 text. Save it in that encoding, with one label on each line."), path);
    const QStringList labels = parseLabels(text);
    if (labels.isEmpty())
        throwError(DiagnosticCode::InvalidInput, Tr::tr("`%1` has no labels. Write one on each line."), path);
    return labels;
}

QString formatClass(const QStringList& labels, std::int64_t classIndex)
{
    const QString label = labels.value(classIndex).trimmed();
    return label.isEmpty() ? QString::number(classIndex) : label;
}

QString formatSequence(const Prediction& prediction, const QStringList& labels)
{
    const auto& [classes, classCount] = prediction.sequence.value();
    // A character list usually omits the blank, which is first, and the space, which is last.
    const int offset = labels.size() < classCount ? 1 : 0;
    return mapToStrings(classes,
                        [&](const ClassScore& step) {
                            return labels.isEmpty() ? QString::number(step.classIndex)
                                                    : labels.value(step.classIndex - offset, " ");
                        })
        .join(labels.isEmpty() ? " " : "");
}

} // namespace lapidary
