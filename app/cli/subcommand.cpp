#include "app/cli/subcommand.h"

#include "model/base/text.h"

namespace lapidary::cli {

CLI::App& addSubcommand(CLI::App& program, const std::string& name, const std::string& summary,
                        const std::string& example)
{
    CLI::App& subcommand = *program.add_subcommand(name, summary);
    subcommand.allow_non_standard_option_names(); // ConvertOnnxModel's -tensor
    // At once, so that an error in a later option is reported as JSON too.
    subcommand.add_flag_callback("--json", enableJsonOutput, "Print the result and the diagnostics as JSON")
        ->trigger_on_parse();
    return *subcommand.footer("Example:\n  lapidary-cli " + name + ' ' + example);
}

Model loadModelOrThrow(const std::string& path)
{
    return getValueOrThrow(loadModel(toQt(path), makeConsoleContext()));
}

void addStorageOptions(CLI::App& subcommand, SaveOptions& options)
{
    using enum SaveOptions::Storage;
    const auto addChoice = [&](const std::string& name, SaveOptions::Storage storage, const std::string& help) {
        // One file per tensor is a kind of external data, so it takes precedence if both flags are passed.
        const auto choose = [&options, storage] { options.storage = std::max(options.storage, storage); };
        return subcommand.add_flag_callback(name, choose, help)->group("STORAGE");
    };
    CLI::Option* embed = addChoice("--embed", Embedded, "Put all weights in the model file");
    addChoice("--external-data", OneFile, "Put the weights in OUT.data")->excludes(embed);
    addChoice("--file-per-tensor", FilePerTensor, "Put each weight in a file under OUT.weights/")->excludes(embed);
    subcommand.add_option("--size-threshold", options.threshold, "Smaller tensors stay in the model file")
        ->type_name("BYTES")
        ->check(CLI::Validator(CLI::NonNegativeNumber).description(""))
        ->capture_default_str()
        ->group("STORAGE");
    subcommand
        .add_flag("--readable", options.readable,
                  "For text to edit by hand: small tensors as numbers, large ones in external data")
        ->group("STORAGE");
}

void save(const Model& model, const std::string& path, const SaveOptions& options)
{
    const SaveResult saved = getValueOrThrow(saveModel(model, toQt(path), options, makeConsoleContext()));
    printNotice(saved.notices);
}

} // namespace lapidary::cli
