#include "app/cli/subcommand.h"

#include "model/base/text.h"
#include "model/edits/shapes/change_shapes.h"

namespace lapidary::cli {
namespace {

/// sio4onnx passes names and shapes as two lists, and each shape as separate arguments, with or without commas.
std::vector<NamedArgument> zipNamesAndShapes(const std::vector<std::string>& names,
                                             const std::vector<std::vector<std::string>>& shapes,
                                             const std::string& options)
{
    if (names.size() != shapes.size())
        throw CLI::ValidationError(options, std::format("{} names, but {} shapes", names.size(), shapes.size()));
    std::vector<NamedArgument> settings;
    for (const auto& [name, words] : std::views::zip(names, shapes)) {
        QStringList axes;
        for (const std::string& word : words)
            axes << toQt(word).split(u',', Qt::SkipEmptyParts);
        settings.push_back({name, axes.join(u',')});
    }
    return settings;
}

} // namespace

void addSetIo(CLI::App& program)
{
    struct Options : EditArguments {
        std::vector<std::string> inputNames;
        std::vector<std::string> outputNames;
        std::vector<std::vector<std::string>> inputShapes;
        std::vector<std::vector<std::string>> outputShapes;
    };
    const auto options = std::make_shared<Options>();
    CLI::App& subcommand =
        addSubcommand(program, "set-io", "The same as reshape, with sio4onnx's options",
                      "-if model.onnx -of dynamic.onnx -i input -is N 3 224 224 -o logits -os N 1000");
    subcommand.add_option("--input_onnx_file_path", options->model, "Or -if: the model to edit")->required();
    subcommand.add_option("--output_onnx_file_path", options->output, "Or -of: the file to write")->required();
    subcommand.add_option("-i,--input_names", options->inputNames, "An input's name");
    subcommand.add_option("--input_shapes", options->inputShapes, "Or -is: its shape, one argument per dimension")
        ->type_name("SIZE");
    subcommand.add_option("-o,--output_names", options->outputNames, "An output's name");
    subcommand.add_option("--output_shapes", options->outputShapes, "Or -os: its shape, one argument per dimension")
        ->type_name("SIZE");
    subcommand.add_flag("-n,--non_verbose", options->quiet, "Print only errors");
    addCommonEditOptions(subcommand, *options, true);
    subcommand.callback([options] {
        if (options->inputNames.empty() && options->outputNames.empty())
            throw CLI::RequiredError("-i or -o");
        runEdit(*options,
                ChangeShapes{.inputs = zipNamesAndShapes(options->inputNames, options->inputShapes, "-i and -is"),
                             .outputs = zipNamesAndShapes(options->outputNames, options->outputShapes, "-o and -os")});
    });
}

void expandSetIoOptions(std::vector<std::string>& words)
{
    const std::map<std::string, std::string> longNames{{"-if", "--input_onnx_file_path"},
                                                       {"-of", "--output_onnx_file_path"},
                                                       {"-is", "--input_shapes"},
                                                       {"-os", "--output_shapes"}};
    for (std::string& word : words) {
        if (words.front() == "set-io" && longNames.contains(word))
            word = longNames.at(word);
    }
}

} // namespace lapidary::cli
