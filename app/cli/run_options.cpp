#include "app/cli/subcommand.h"

#include "model/base/text.h"

namespace lapidary::cli {
namespace {

/// Adds an option that may be repeated, each time with one NAME=VALUE. A path becomes absolute, for recipes.
void addSettings(CLI::App& subcommand, const std::string& name, std::vector<NamedArgument>& settings,
                 const std::string& format, const std::string& help)
{
    const auto store = [&settings, name, format](const std::vector<std::string>& words) {
        const bool isPath = format.ends_with("FILE");
        for (const std::string& word : words) {
            size_t separator = word.rfind('='); // a name may contain one too
            if (separator == std::string::npos || separator == 0)
                throw CLI::ValidationError(name, "write " + format + ", not " +
                                                     escapeControlCharacters(toQt(word)).toStdString());
            for (size_t index = word.find('='); isPath && index < separator; index = word.find('=', index + 1))
                // As in x=epoch=3/x.npy.
                separator = QFileInfo::exists(toQt(word.substr(index + 1))) ? index : separator;
            const QString value = toQt(word.substr(separator + 1));
            settings.push_back({word.substr(0, separator), isPath ? makeAbsolutePath(value) : value});
        }
    };
    subcommand.add_option_function<std::vector<std::string>>(name, store, help)
        ->type_name(format)
        ->allow_extra_args(false);
}

void addDatasetOptions(CLI::App& subcommand, DatasetOptions& dataset)
{
    addParsedOption(
        subcommand, "--samples", "DIR",
        "A dataset: a tensor or image file for each sample, or for several inputs an .npz file or a subdirectory",
        [&dataset](const QString& path) { dataset.sampleDirectory = makeAbsolutePath(path); });

    const auto image = std::make_shared<ImagePreprocessingOptions>();
    addImagePreprocessingOptions(subcommand, *image);
    subcommand.parse_complete_callback([&subcommand, &dataset, image] {
        if (*image == ImagePreprocessingOptions() && subcommand.count("--layout") == 0)
            return;
        ImageInputOptions& options = dataset.images.emplace_back(ImageInputOptions::fromPreprocessing({}, *image));
        if (subcommand.count("--size") == 0)
            options.width = options.height = std::nullopt;
        if (subcommand.count("--layout") == 0)
            options.layout.reset();
        if (subcommand.count("--channels") == 0)
            options.channels.reset();
    });
}

} // namespace

void addRuntimeOptions(CLI::App& subcommand)
{
    addParsedOption(subcommand, "--runtime", "FILE", "Another build of libonnxruntime.so", [](const QString& path) {
        getRuntimeOptions().library = path;
    })->envname("LAPIDARY_RUNTIME");
    subcommand.add_option("--timeout", getRuntimeOptions().timeoutSeconds, "The timeout for each run of the model")
        ->type_name("SECONDS")
        ->check(CLI::Validator(CLI::PositiveNumber).description(""))
        ->capture_default_str();
}

void addSampleOptions(CLI::App& subcommand, DatasetOptions& dataset)
{
    addSettings(subcommand, "--sample", dataset.files, "NAME=FILE",
                "Verify on this tensor or image, not on random data");
    addDatasetOptions(subcommand, dataset);
}

void RunArguments::addTo(CLI::App& subcommand)
{
    addSettings(subcommand, "--input,--sample", dataset.files, "NAME=FILE",
                "Read an input or overridable initializer from a tensor file or an image");
    addParsedOption(subcommand, "--inputs", "DIR", "Read the inputs from input_0.pb, input_1.pb… in this directory",
                    [this](const QString& path) { dataset.directory = path; });
    addSettings(subcommand, "--set", dataset.typed, "NAME=1,2,3", "Set an input to these numbers");
    addSettings(subcommand, "--shape", dataset.shapes, "NAME=SHAPE",
                "Use this shape instead of the declared one; NAME may contain *");
    addSettings(subcommand, "--dim", dataset.sizes, "SYMBOL=SIZE", "The size of a symbol in random inputs");
    subcommand.add_option("--seed", dataset.seed, "The random seed for inputs that are not specified");
    subcommand.add_option("--provider", provider.name, "The execution provider; `lapidary-cli providers` lists them")
        ->capture_default_str();
    subcommand.add_option("--device", provider.device, "The provider's device number");
    subcommand.add_flag("--fallback", provider.fallsBack, "Run on the CPU if the provider fails");
    addRuntimeOptions(subcommand);
    addDatasetOptions(subcommand, dataset);
}

} // namespace lapidary::cli
