
#include "app/cli/subcommand.h"
#include "model/base/ipc/worker_client.h"
#include "model/base/parallel.h"
#include "model/base/text.h"
#include "model/edits/recipe.h"

namespace lapidary::cli {
namespace {

/// Writes the recipe with one more step, but does not commit it, so that a recipe error stops the edit.
std::unique_ptr<OutputFile> stageRecipe(const EditArguments& arguments, const Edit& edit)
{
    const QString path = makeAbsolutePath(toQt(arguments.record));
    const QString output = resolveSymbolicLinks(toQt(arguments.output));
    if (resolveSymbolicLinks(path) == output)
        throwError(DiagnosticCode::OutputReplacesInput, Tr::tr("`%1` cannot be both the model and the recipe."),
                   arguments.record);
    mapFilePaths(edit.toJson(), [&](const QString& input, FileKind /*kind*/) {
        if (resolveSymbolicLinks(input) == output)
            throwError(DiagnosticCode::OutputReplacesInput,
                       Tr::tr("Cannot write `%1`: the recorded step reads it, and could "
                              "not be replayed. Choose another output name."),
                       arguments.output);
        return input;
    });
    auto staged = std::make_unique<OutputFile>(path, FileKind::Recipe); // locks the recipe before it is read
    Recipe recipe = QFileInfo(path).size() > 0 ? readRecipe(path) : Recipe();
    recipe.steps.push_back(edit);
    staged->write(std::string_view(recipeToText(recipe, QFileInfo(path).path())));
    return staged;
}

CLI::Option* addValueOption(CLI::App& subcommand, const EditParameter& parameter, QJsonObject& step)
{
    const auto parseWord = [&parameter, &step](const std::string& word) {
        const Result<void> parsed = catchErrors([&] { parameter.parse(toQt(word), step); });
        if (!parsed && parsed.error().code == DiagnosticCode::InvalidArgument)
            throw CLI::ValidationError(parameter.option, escapeControlCharacters(parsed.error().message).toStdString());
        getValueOrThrow(parsed);
    };
    if (parameter.type != ParameterType::TextList && parameter.type != ParameterType::PairList)
        return subcommand.add_option_function<std::string>(parameter.option, parseWord, parameter.help);
    CLI::Option* option = subcommand.add_option_function<std::vector<std::string>>(
        parameter.option,
        [parseWord](const std::vector<std::string>& words) { std::ranges::for_each(words, parseWord); },
        parameter.help);
    return option->get_positional() ? option : option->allow_extra_args(parameter.has(SeveralWords));
}

void addParameter(CLI::App& subcommand, const EditParameter& parameter, QJsonObject& step)
{
    if (parameter.type == ParameterType::Bool && !parameter.valueName) {
        const auto store = [&parameter, &step](std::int64_t count) { step.insert(parameter.key, count > 0); };
        subcommand.add_flag_function(parameter.option, store, parameter.help);
        return;
    }
    CLI::Option* option = addValueOption(subcommand, parameter, step)->required(parameter.has(Required));
    option->type_name(parameter.valueName                           ? parameter.valueName
                      : parameter.fileKind                          ? "FILE"
                      : parameter.type == ParameterType::Integer    ? "INT"
                      : parameter.type == ParameterType::Number     ? "NUMBER"
                      : parameter.type == ParameterType::NumberList ? "NUMBERS"
                      : parameter.type == ParameterType::TextList   ? "NAME"
                                                                    : "TEXT");
    if (parameter.has(CommaSeparated))
        option->delimiter(',');
    if (parameter.has(ByteSize))
        option->transform(CLI::AsSizeValue(false).description(""));
    if (!parameter.choices.empty() && !parameter.fileKind)
        option->transform(CLI::IsMember(parameter.choices, CLI::ignore_case));
    if (parameter.excludedOption)
        option->excludes(std::string(parameter.excludedOption));
    if (parameter.requiredOption)
        option->needs(std::string(parameter.requiredOption));
}

void addListFlag(CLI::App& subcommand, const EditDescriptor& descriptor)
{
    const auto printNames = [&descriptor] {
        for (const auto& [name, description] : descriptor.listNames())
            print(toQt(name).leftJustified(22) + description);
        throw CLI::Success();
    };
    subcommand.add_flag_callback("--list", printNames, "Print the names that the options accept, and exit")
        ->trigger_on_parse();
}

void addEditSubcommand(CLI::App& program, const EditDescriptor& descriptor)
{
    CLI::App& subcommand = addSubcommand(program, descriptor.name, descriptor.summary, descriptor.example);
    const auto arguments = std::make_shared<EditArguments>();
    const auto step = std::make_shared<QJsonObject>();
    const auto addParameters = [&](bool precedesModel) {
        for (const EditParameter& parameter : descriptor.parameters) {
            if (parameter.has(BeforeModel) == precedesModel)
                addParameter(subcommand, parameter, *step);
        }
    };
    addParameters(true);
    subcommand.add_option("MODEL", arguments->model, "The model to edit")->required();
    subcommand.add_option("-o", arguments->output, "The file to write; it may be MODEL")->type_name("OUT")->required();
    addParameters(false);
    if (descriptor.listNames)
        addListFlag(subcommand, descriptor);
    addCommonEditOptions(subcommand, *arguments, descriptor.runsModel());
    subcommand.callback([&subcommand, &descriptor, arguments, step] {
        const auto isGiven = [&](const char* option) { return subcommand.count(option) > 0; };
        if (!descriptor.alternatives.empty() && std::ranges::none_of(descriptor.alternatives, isGiven))
            throw CLI::RequiredError("One of " + CLI::detail::join(descriptor.alternatives, ", "));
        runEdit(*arguments, descriptor.parseParameters(*step));
    });
}

} // namespace

void addEditSubcommands(CLI::App& program)
{
    for (const EditDescriptor& descriptor : listEditDescriptors()) {
        if (descriptor.summary)
            addEditSubcommand(program, descriptor);
    }
}

void addCommonEditOptions(CLI::App& subcommand, EditArguments& arguments, bool runsModel)
{
    subcommand.add_flag("--force", arguments.options.force,
                        "Write the result although it has new errors or is not verified");
    subcommand.add_option("--record", arguments.record, "Append this edit to a recipe, which apply replays")
        ->type_name("RECIPE");
    if (runsModel)
        addSampleOptions(subcommand, arguments.options.dataset);
    addRuntimeOptions(subcommand);
    addStorageOptions(subcommand, arguments.storage);
}

void runEdit(const EditArguments& arguments, Edit edit)
{
    startIdleWorker();
    const Model model = loadModelOrThrow(arguments.model);
    edit.options = arguments.options;
    mapFilePaths(edit.toJson(), [](const QString& path, FileKind kind) {
        registerInputFile(path, kind); // a forced edit does not read its samples
        return path;
    });
    Result<EditResult> edited = applyEdit(edit, model, makeConsoleContext());
    if (!edited) {
        edited.error().message.prepend(toQt(arguments.model) + ": ");
        throwError(edited.error());
    }
    const std::unique_ptr<OutputFile> recipe = arguments.record.empty() ? nullptr : stageRecipe(arguments, edit);
    runConcurrently([&] { save(edited->model, arguments.output, arguments.storage); }, stopIdleWorkers);
    if (recipe)
        recipe->commit();
    if (arguments.quiet)
        return;
    std::ranges::for_each(edited->warnings, reportDiagnostic);
    printNotice(edited->notes);
}

} // namespace lapidary::cli
