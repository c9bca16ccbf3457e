
#include "app/cli/subcommand.h"
#include "model/analysis/checker.h"
#include "model/analysis/shape_inference.h"
#include "model/base/text.h"
#include "model/edits/targets/target_check.h"

namespace lapidary::cli {
namespace {

/// Returns the subcommand and its arguments, excluding the file paths.
QString formatFixCommand(const TargetViolation& violation)
{
    if (!violation.suggestedFix)
        return violation.requiresStaticInputs ? "reshape" : "";
    const QJsonObject& step = violation.suggestedFix->toJson();
    if (!violation.remedy.isEmpty())
        return step["edit"].toString();
    QStringList arguments{step["edit"].toString(), step["type"].toString(), step["opset"].toVariant().toString()};
    for (const auto& name : step["expand"].toArray())
        arguments << "--expand" << name.toString();
    arguments.removeAll("");
    return arguments.join(u' ');
}

} // namespace

void addCheck(CLI::App& program)
{
    struct Options {
        std::string model;
        std::optional<std::string> operatorFile;
        std::optional<std::string> targetName;
        TargetLimits target;
    };
    const auto options = std::make_shared<Options>();
    CLI::App& subcommand = addSubcommand(program, "check", "List every problem; exit with 1 if one is an error",
                                         "model.onnx --target opencv");
    subcommand.add_option("MODEL", options->model, "The model to check")->required();
    subcommand.add_flag("--static", options->target.requiresStaticShapes,
                        "The target requires every shape to be static");
    subcommand.add_option("--max-opset", options->target.maxOpset, "The target's maximum opset")
        ->type_name("N")
        ->check(CLI::Range(1, 1000).description(""));
    subcommand.add_option("--ops", options->operatorFile, "The target's supported operators, one per line")
        ->type_name("FILE");
    const auto forbid = [options](const std::vector<std::string>& names) {
        for (const std::string& name : names) {
            if (!findElementType(name))
                throw CLI::ValidationError("--forbid-type", escapeControlCharacters(toQt(name)).toStdString() +
                                                                " is not an element type, such as float64 or int64");
            options->target.forbiddenTypes.push_back(*findElementType(name));
        }
    };
    subcommand
        .add_option_function<std::vector<std::string>>("--forbid-type", forbid,
                                                       "An element type that the target does not support")
        ->type_name("T")
        ->delimiter(',')
        ->allow_extra_args(false);
    subcommand.add_option("--target", options->targetName, "A name that `targets` lists, or a JSON file")
        ->type_name("T")
        ->excludes("--static", "--max-opset", "--ops", "--forbid-type");
    addRuntimeOptions(subcommand);
    subcommand.callback([options] {
        if (options->targetName)
            options->target = loadTarget(toQt(*options->targetName));
        if (options->operatorFile)
            options->target.operators = readOperatorList(toQt(*options->operatorFile));
        const Model model = loadModelOrThrow(options->model);
        const Context context = makeConsoleContext();
        const Shapes& shapes = getInferredShapes(model, context);
        std::vector<Diagnostic> diagnostics = checkModelForTarget(model, options->target, context);
        for (const TargetViolation& violation : checkTarget(model, shapes, options->target, context)) {
            diagnostics.push_back(violation.diagnostic);
            if (const QString command = formatFixCommand(violation); !command.isEmpty())
                diagnostics.back().message +=
                    u' ' + (violation.remedy.isEmpty()
                                ? Tr::tr("Fix it with `%1`.").arg(command)
                                : Tr::tr("Fix it with `%1`, which %2.").arg(command, violation.remedy));
        }
        for (const Diagnostic& diagnostic : diagnostics)
            print((diagnostic.severity == Severity::Error ? Tr::tr("error: %1") : Tr::tr("warning: %1"))
                      .arg(diagnostic.message));
        for (const Diagnostic& diagnostic : diagnostics)
            recordDiagnostic(model.index().nameLocation(diagnostic));
        const int errors = countErrors(diagnostics);
        if (errors > 0)
            throwError(DiagnosticCode::InvalidModel, Tr::tr("`%1` has errors: %2."), options->model,
                       formatCount(errors));
        print(options->target.isEmpty() ? Tr::tr("`%1` has no errors.").arg(options->model)
                                        : Tr::tr("`%1` has no errors, and fits the target: %2.")
                                              .arg(options->model, options->target.describe()));
        if (options->targetName && !options->target.isTested)
            printNotice(Tr::tr("The limits of %1 are untested.").arg(options->target.title));
    });
}

void addTargets(CLI::App& program)
{
    addSubcommand(program, "targets", "List the named targets", "--json").callback([] {
        QList<QStringList> rows;
        QJsonArray entries;
        for (const TargetLimits& target : mapToVector(listTargetNames(), loadTarget)) {
            rows.push_back({target.name, target.title, target.version,
                            target.isTested ? Tr::tr("tested") : Tr::tr("untested"), target.describe()});
            entries << QJsonObject{{"name", target.name},
                                   {"title", target.title},
                                   {"version", target.version},
                                   {"source", target.source},
                                   {"tested", target.isTested}};
        }
        printTable(rows, "");
        setJsonResult({{"targets", entries}});
    });
}

} // namespace lapidary::cli
