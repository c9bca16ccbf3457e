#include "model/edits/change_report.h"

#include "model/io/csv/table.h"
#include "model/ir/shapes/shape_text.h"

namespace lapidary {

QJsonObject convertChangesToJson(std::span<const Change> changes)
{
    using enum Change::Kind;
    std::map<Change::Kind, QJsonArray> lists;
    QSet<QString> changedNodes;
    for (const Change& change : changes) {
        QJsonObject row{{"name", change.name}, {"before", change.before.text}, {"after", change.after.text}};
        if (change.kind == Shape) {
            row["before"] = convertShapeToJson(change.before.shape);
            row["after"] = convertShapeToJson(change.after.shape);
            row["before_text"] = change.before.text;
            row["after_text"] = change.after.text;
        }
        if (change.kind == Weight)
            row["max_abs_diff"] = change.largestDifference ? QJsonValue(*change.largestDifference) : QJsonValue::Null;
        if (change.kind == NodeChanged || change.kind == Attribute) {
            if (!changedNodes.contains(change.name))
                lists[NodeChanged].append(change.name);
            changedNodes.insert(change.name);
        }
        if (change.kind != NodeChanged)
            lists[change.kind].append(change.kind == NodeAdded || change.kind == NodeRemoved ? QJsonValue(change.name)
                                                                                             : row);
    }
    return {
        {"shapes", lists[Shape]},
        {"nodes",
         QJsonObject{{"added", lists[NodeAdded]}, {"removed", lists[NodeRemoved]}, {"changed", lists[NodeChanged]}}},
        {"attributes", lists[Attribute]},
        {"tensors", lists[Weight]},
        {"renamed", lists[Name]},
        {"model", lists[Property]}};
}

QList<QStringList> convertChangesToRows(std::span<const Change> changes)
{
    QList<QStringList> rows{
        {Tr::tr("Change"), Tr::tr("Name"), Tr::tr("Before"), Tr::tr("After"), Tr::tr("Largest difference")}};
    for (const Change& change : changes)
        rows.append({getKindName(change.kind), change.name, change.before.text, change.after.text,
                     change.largestDifference ? QString::number(*change.largestDifference) : QString()});
    return rows;
}

void writeChangesAsCsv(std::span<const Change> changes, Sink& sink)
{
    const QList<QStringList> rows = convertChangesToRows(changes);
    const auto cells = std::make_shared<std::vector<std::string>>(
        std::from_range, rows | std::views::join | std::views::transform(&QString::toStdString));
    sink.write("\xEF\xBB\xBF"); // without it, Excel misreads the × in shapes
    writeTable({.type = onnx::TensorProto::STRING, .dims = {rows.size(), rows.front().size()}, .strings = cells}, {},
               sink);
}

} // namespace lapidary
