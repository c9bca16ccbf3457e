#include "app/cli/subcommand.h"

#include "model/base/text.h"
#include "model/edits/json_reports.h"
#include "model/runtime/accuracy/layer_report.h"
#include "model/runtime/debugging.h"
#include "model/runtime/run_shapes.h"
#include "model/runtime/verifier.h"

namespace lapidary::cli {
namespace {

void printProfile(const Index& index, const RunResult& result)
{
    std::vector<std::pair<NodeId, double>> slowest(result.profile.begin(), result.profile.end());
    std::ranges::sort(slowest, std::greater(), [](const auto& entry) { return entry.second; });
    QList<QStringList> rows{{Tr::tr("Milliseconds"), Tr::tr("Operator"), Tr::tr("Node")}};
    for (const auto& [id, seconds] : slowest)
        rows.append({QString::number(1000 * seconds, 'f', 3), toQt(index.node(id).proto->op_type()),
                     toQt(index.node(id).proto->name())});
    printTable(rows, "");
}

void printValues(const RunResult& result)
{
    QList<QStringList> rows;
    for (const auto& [name, value] : result.values)
        rows.append({toQt(name), describe(value)});
    printTable(rows, "");
}

struct RunCommandOptions {
    std::string model;
    std::string outputDirectory;
    RunArguments arguments;
    RunOptions run;
    bool findsNan = false;
};

void runSamples(RunCommandOptions options)
{
    const Model model = loadModelOrThrow(options.model);
    const Dataset dataset(options.arguments.dataset, {model});
    options.run.provider = options.arguments.provider;
    options.run.overridesShapes = !options.arguments.dataset.shapes.empty();
    std::optional<OutputFileSet> files;
    QList<QStringList> writtenFiles;
    QJsonArray outputs;
    for (size_t index = 0; index < dataset.size(); ++index) {
        const QString sampleName = dataset.getSampleName(index);
        if (!sampleName.isEmpty() && (options.outputDirectory.empty() || options.findsNan || options.run.profiles))
            print(sampleName + u':');
        QStringList notices;
        const InputSpecification choices = dataset.readSample(index, notices);
        printNotice(notices);
        const Inputs inputs = prepareInputs(model, choices);

        checkRunShapes(model, inputs, makeConsoleContext());
        if (options.findsNan) {
            const FirstNan first = findFirstNan(model, inputs, options.run, makeConsoleContext());
            if (first.value != noId)
                throwError(model.index().nameLocation({DiagnosticCode::NanFound, describeFirstNan(model.index(), first),
                                                       model.index().value(first.value).producer, first.value}));
            print(describeFirstNan(model.index(), first));
        }
        const RunResult result = runModel(model, inputs, options.run, makeConsoleContext());
        printNotice(collectRunNotices(result, choices));
        for (const auto& [name, value] : result.values) {
            outputs << QJsonObject{{"name", toQt(name)}, {"sample", sampleName}, {"description", describe(value)}};
        }
        if (options.run.profiles)
            printProfile(model.index(), result);
        if (const QString directory = toQt(options.outputDirectory); !directory.isEmpty()) {
            writtenFiles << writeOutputs(result, sampleName.isEmpty() ? directory : directory + u'/' + sampleName,
                                         files ? *files : files.emplace(directory), makeConsoleContext());
        } else if (!options.run.profiles && !options.findsNan) {
            printValues(result);
        }
    }
    if (files)
        files->commit();
    printTable(writtenFiles, "");
    setJsonResult({{"outputs", outputs}});
}

void printVerificationReport(const VerificationReport& result, const QJsonValue& layers = QJsonValue::Undefined)
{
    printNotice(result.notices);
    QList<QStringList> rows{{Tr::tr("Output"), Tr::tr("Verdict"), Tr::tr("Largest absolute"),
                             Tr::tr("Largest relative"), Tr::tr("Cosine")}};
    for (const auto& [name, valueError] : result.outputs) {
        if (valueError.remark.isEmpty())
            rows.append({name, formatVerdict(valueError.verdict), QString::number(valueError.maxAbsoluteError, 'g', 3),
                         QString::number(valueError.maxRelativeError, 'g', 3),
                         QString::number(valueError.cosineSimilarity, 'f', 6)});
        else
            rows.append({name, formatVerdict(valueError.verdict), valueError.remark});
    }
    printTable(rows, "");
    for (const auto& [name, valueError] : result.outputs) {
        if (valueError.verdict == Verdict::Different)
            reportDiagnostic({.code = DiagnosticCode::OutputMismatch,
                              .message = Tr::tr("Output `%1`: %2.").arg(name, valueError.describeDifference()),
                              .valueName = name});
    }
    QJsonObject json = convertVerificationToJson(result);
    json.insert("layers", layers);
    setJsonResult(json);
    std::ranges::for_each(result.listInconclusiveOutputs(), recordDiagnostic);
    if (result.verdict != Verdict::Equal)
        throwError(result.verdict == Verdict::Different ? DiagnosticCode::OutputMismatch : DiagnosticCode::NotVerified,
                   result.formatSummary());
    print(result.formatSummary());
}

} // namespace

void addRun(CLI::App& program)
{
    const auto options = std::make_shared<RunCommandOptions>();
    CLI::App& subcommand = addSubcommand(program, "run", "Run a model on ONNX Runtime, and write its outputs",
                                         "model.onnx --input input=cat.jpg --preset imagenet -o outputs");
    subcommand.add_option("MODEL", options->model, "The model to run")->required();
    subcommand
        .add_option("-o", options->outputDirectory,
                    "The output directory for NAME.npy, or NAME.pb for types that NumPy does not support")
        ->type_name("DIR");
    subcommand
        .add_option("--value", options->run.values,
                    "Also write this intermediate value; NAME#2 is the second value with that name")
        ->type_name("NAME")
        ->allow_extra_args(false);
    subcommand.add_flag("--profile", options->run.profiles, "Print the time that each node takes");
    subcommand.add_flag("--find-nan", options->findsNan,
                        "Report the node that produces the first NaN, and exit with 1 if there is one");
    options->arguments.addTo(subcommand);
    subcommand.callback([options] { runSamples(*options); });
}

void addVerify(CLI::App& program)
{
    struct Options {
        std::string first;
        std::string second;
        std::string expected;
        RunArguments arguments;
        VerifyOptions verify;
        bool comparesLayers = false;
    };
    const auto options = std::make_shared<Options>();
    CLI::App& subcommand =
        addSubcommand(program, "verify", "Run two models on the same inputs; exit with 1 unless their outputs agree",
                      "model.onnx dynamic.onnx");
    subcommand.add_option("A", options->first, "The reference model")->required();
    CLI::Option* second = subcommand.add_option("B", options->second, "The model to check");
    subcommand
        .add_option("--expect", options->expected,
                    "Instead of B: a directory of output_0.pb… or NAME.npy, and optionally the inputs")
        ->type_name("DIR")
        ->excludes(second);
    subcommand
        .add_option("--atol", options->verify.tolerance.absolute,
                    "Absolute tolerance for every element; by default derived from the scale of each channel")
        ->check(CLI::NonNegativeNumber);
    subcommand.add_flag("--layers", options->comparesLayers, "Also report the error of each intermediate value")
        ->needs(second);
    subcommand.add_option("--rtol", options->verify.tolerance.relative, "Relative tolerance; by default 0.001")
        ->check(CLI::NonNegativeNumber);
    options->arguments.addTo(subcommand);
    subcommand.callback([options] {
        if (options->second.empty() && options->expected.empty())
            throw CLI::RequiredError("B or --expect");
        options->verify.provider = options->arguments.provider;
        const Model first = loadModelOrThrow(options->first);
        if (options->second.empty()) {
            printVerificationReport(verifyAgainstFiles(first, Dataset(options->arguments.dataset, {first}),
                                                       toQt(options->expected), options->verify, makeConsoleContext()));
            return;
        }
        const Model other = loadModelOrThrow(options->second);
        const Dataset dataset(options->arguments.dataset, {other, first});
        if (!options->comparesLayers)
            return printVerificationReport(verifyModels(first, other, dataset, options->verify, makeConsoleContext()));
        const LayerReport report = compareModelLayers(first, other, dataset, options->verify, makeConsoleContext());
        printVerificationReport(report.outputs, printLayerErrors(report));
    });
}

void addProviders(CLI::App& program)
{
    CLI::App& subcommand = addSubcommand(program, "providers", "List the execution providers of ONNX Runtime", "");
    addRuntimeOptions(subcommand);
    subcommand.callback([] {
        const RuntimeInfo info = describeRuntime(getRuntimeOptions().library);
        printNotice("ONNX Runtime " + info.version);
        setJsonResult({{"version", info.version}, {"providers", memberToJson(info.providers)}});
        for (const std::string& provider : info.providers)
            print(toQt(provider));
    });
}

} // namespace lapidary::cli
