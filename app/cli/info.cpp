#include "app/cli/subcommand.h"

#include "model/analysis/summary/summary.h"
#include "model/base/text.h"
#include "model/edits/change_report.h"
#include "model/ir/shapes/shape_text.h"

namespace lapidary::cli {
namespace {

QJsonObject convertInfoToJson(const Model& model)
{
    const Index& index = model.index();
    const auto values = [&](const std::vector<ValueId>& ids) {
        QJsonArray list;
        for (const ValueId id : ids) {
            const ValueType type = getDeclaredType(index, id);
            list.append(QJsonObject{{"name", toQt(index.value(id).name)},
                                    {"type", formatTypeName(type)},
                                    {"shape", convertShapeToJson(type.shape)}});
        }
        return list;
    };
    QJsonObject opsets;
    for (const auto& opset : model.skeleton().opset_import())
        opsets[toQt(getDomainDisplayName(opset.domain()))] = qint64{opset.version()};
    QJsonObject operators;
    for (const auto& [name, count] : countOperatorUses(model))
        operators[toQt(name)] = count;
    QJsonObject metadata;
    for (const auto& entry : model.skeleton().metadata_props())
        metadata[toQt(entry.key())] = toQt(entry.value());
    return {{"inputs", values(index.getRequiredInputs())},
            {"outputs", values(index.scope(mainScope).outputs)},
            {"overridable_initializers", values(index.getOverridableInitializers())},
            {"nodes", model.graph().node_size()},
            {"parameters", qint64{countParameters(model)}},
            {"ir_version", qint64{model.skeleton().ir_version()}},
            {"producer", toQt(model.skeleton().producer_name())},
            {"producer_version", toQt(model.skeleton().producer_version())},
            {"opsets", opsets},
            {"operators", operators},
            {"metadata", metadata}};
}

void printInfo(const Model& model)
{
    const Index& index = model.index();
    const onnx::ModelProto& proto = model.skeleton();
    const QStringList opsets = mapToStrings(proto.opset_import(), [&](const auto& opset) {
        return toQt(getDomainDisplayName(opset.domain())) + u' ' + QString::number(opset.version());
    });
    printTable({{Tr::tr("Producer"), toQt(proto.producer_name() + ' ' + proto.producer_version())},
                {Tr::tr("IR version"), QString::number(proto.ir_version())},
                {Tr::tr("Opsets"), opsets.join(", ")},
                {Tr::tr("Nodes"), formatCount(model.graph().node_size())},
                {Tr::tr("Parameters"), formatCount(countParameters(model))}},
               "");

    const auto printSection = [](const QString& title, const QList<QStringList>& rows) {
        if (rows.isEmpty())
            return;
        print(u'\n' + title);
        printTable(rows);
    };
    const auto values = [&](const std::vector<ValueId>& ids) {
        QList<QStringList> rows;
        for (const ValueId id : ids) {
            const ValueType type = getDeclaredType(index, id);
            rows.append({toQt(index.value(id).name), type.shape ? formatTypeName(type) : formatType(type),
                         formatShape(type.shape)});
        }
        return rows;
    };
    printSection(Tr::tr("Inputs"), values(index.getRequiredInputs()));
    printSection(Tr::tr("Outputs"), values(index.scope(mainScope).outputs));
    printSection(Tr::tr("Overridable initializers"), values(index.getOverridableInitializers()));
    QList<QStringList> operators;
    for (const auto& [name, count] : countOperatorUses(model))
        operators.append({toQt(name), formatCount(count)});
    printSection(Tr::tr("Operators"), operators);
}

} // namespace

void addInfo(CLI::App& program)
{
    const auto path = std::make_shared<std::string>();
    CLI::App& subcommand = addSubcommand(program, "info", "Show a model's inputs, outputs, opsets, operators and size",
                                         "model.onnx --json");
    subcommand.add_option("MODEL", *path, "The model to read")->required();
    subcommand.callback([path] {
        const Model model = loadModelOrThrow(*path);
        if (isJsonOutput())
            setJsonResult(convertInfoToJson(model));
        else
            printInfo(model);
    });
}

void addDiff(CLI::App& program)
{
    struct Options {
        std::string before;
        std::string after;

        bool csv = false;
    };
    const auto options = std::make_shared<Options>();
    CLI::App& subcommand =
        addSubcommand(program, "diff", "List the shapes, nodes and weights that differ", "model.onnx dynamic.onnx");
    subcommand.add_option("A", options->before, "The model before")->required();
    subcommand.add_option("B", options->after, "The model after")->required();
    subcommand.add_flag("--csv", options->csv, "Print CSV")->excludes("--json");
    subcommand.callback([options] {
        const Comparison comparison =
            compare({loadModelOrThrow(options->before)}, {loadModelOrThrow(options->after)}, makeConsoleContext());
        StandardOutput console;
        if (isJsonOutput())
            setJsonResult(convertChangesToJson(comparison.changes));
        else if (options->csv)
            writeChangesAsCsv(comparison.changes, console);
        else if (comparison.changes.empty())
            print(Tr::tr("No differences."));
        else
            printTable(convertChangesToRows(comparison.changes), "");
    });
}

} // namespace lapidary::cli
