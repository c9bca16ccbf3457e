
#include "app/cli/subcommand.h"
#include "model/base/text.h"
#include "model/io/convert/conversion.h"
#include "model/io/convert/option_text.h"

namespace lapidary::cli {
namespace {

struct ConvertOptions {
    std::string input;
    std::string output;
    bool printsInformation = false;
    Conversion conversion{.flattensTables = true};
};

double parseFactor(const QString& text)
{
    const std::vector<double> numbers = parseNumbers(text);
    if (numbers.size() != 1)
        throwError(DiagnosticCode::InvalidArgument, Tr::tr("`%1` is not one number."), text);
    return numbers[0];
}

void addValueOptions(CLI::App& subcommand, Conversion& conversion)
{
    const auto add = [&](const std::string& name, const std::string& help,
                         std::function<void(const QString&)> onValue) {
        addParsedOption(subcommand, name, "X", help, std::move(onValue))->group("VALUES");
    };
    add("-scale,--scale", "Multiply the values by X",
        [&conversion](const QString& text) { conversion.multiplier = parseFactor(text); });
    add("-inversescale,--inverse-scale", "Divide the values by X", [&conversion](const QString& text) {
        conversion.divisor = parseFactor(text);
        if (conversion.divisor == 0)
            throwError(DiagnosticCode::InvalidArgument, Tr::tr("Values cannot be divided by 0."));
    });
    subcommand
        .add_flag("-normalizevalues,--normalize-values", conversion.normalizes,
                  "Rescale the values to the range 0 to 1")
        ->group("VALUES");
    subcommand
        .add_flag("-zeromodelvalues,--zero-model-values", conversion.zeroesWeights,
                  "Write a model with zeros for its weights")
        ->group("VALUES");
}

void addOutputOptions(CLI::App& subcommand, WriteOptions& options)
{
    addParsedOption(subcommand, "--range", "LOW,HIGH", "The values of black and white in a PNG",
                    [&options](const QString& text) { options.pixels.range = parseRange(text); })
        ->group("OUTPUT");
    subcommand.add_option("--bits", options.pixels.bits, "Bits per channel in a PNG")
        ->check(CLI::IsMember({8, 16}))
        ->group("OUTPUT");
    subcommand
        .add_flag("-rawhex,--raw-hex", options.showsBits, "Write a table's elements as their bits, in hexadecimal")
        ->group("OUTPUT");
}

/// --layout and --channels describe the tensor side of the conversion, whether the image is the input or the output.
void applyPixelOptions(const CLI::App& subcommand, Conversion& conversion)
{
    const ImagePreprocessingOptions& image = conversion.read.image;
    if (subcommand.count("--layout") > 0)
        conversion.write.pixels.layout = image.layout;
    conversion.write.pixels.isBgr = image.channels == ImageChannels::Bgr;

    const auto format = findTensorFormat(conversion.input);
    for (const char* name : {"--size", "--preset", "--mean", "--std"}) {
        if (subcommand.count(name) > 0 && !(format && isImage(*format)))
            throw CLI::ValidationError(name, "applies only when IN is an image");
    }
    for (const char* name : {"--row", "--column"}) {
        if (subcommand.count(name) > 0 && format && !isTable(*format) && format != TensorFormat::Text)
            throw CLI::ValidationError(name, "applies only when IN is a table");
    }
}

void runConvert(const ConvertOptions& options)
{
    const Conversion& conversion = options.conversion;
    if (options.printsInformation) {
        const PropertyList properties =
            isTensorConversion(conversion)
                ? listProperties(prepareTensor(conversion).runtimeValue, makeConsoleContext())
                : listProperties(loadModelOrThrow(options.input));
        QList<QStringList> rows;
        QJsonObject information;
        for (const auto& [name, value] : properties) {
            rows << QStringList{name, value};
            information.insert(name, value);
        }
        setJsonResult({{"information", information}});
        printTable(rows, {});
    }
    if (!options.printsInformation || !options.output.empty()) {
        const QStringList notices = convert(conversion, makeConsoleContext());
        printNotice(notices);
    }
}

} // namespace

void addConvert(CLI::App& program)
{
    const auto options = std::make_shared<ConvertOptions>();
    Conversion& conversion = options->conversion;
    CLI::App& subcommand =
        addSubcommand(program, "convert", "Convert a model or a tensor to the format given by OUT's extension",
                      "photo.jpg input.pb --size 224 --fit crop --preset imagenet");
    subcommand.add_option("IN", options->input, "The file to read; con.csv is standard input")->required();
    subcommand.add_option("OUT", options->output,
                          "The file to write; with a * in its name, one file per weight or item. If omitted, text is "
                          "printed; con.csv prints a table");
    const auto addContent = [&](const std::string& name, Content content, const std::string& help) {
        return subcommand.add_flag_callback(name, [&conversion, content] { conversion.content = content; }, help);
    };
    CLI::Option* tensor =
        addContent("-tensor,--tensor", Content::Tensor, "Read IN as a tensor, regardless of the detected content");
    addContent("-graph,--graph", Content::Model, "Read IN as a model")->excludes(tensor);
    subcommand.add_flag("-information,-info,--information", options->printsInformation,
                        "Describe IN; OUT is then optional");
    addReadOptions(subcommand, conversion.read);
    addImagePreprocessingOptions(subcommand, conversion.read.image);
    addValueOptions(subcommand, conversion);
    addOutputOptions(subcommand, conversion.write);
    addStorageOptions(subcommand, conversion.save);
    subcommand.callback([options, &subcommand] {
        const bool writesToStdout = options->output.empty() || options->output == "con:";
        if (isJsonOutput() && (writesToStdout ? !options->printsInformation : options->output.starts_with("con.")))
            throw CLI::ValidationError("--json", "standard output cannot hold OUT too; write OUT to a file");
        options->conversion.input = toQt(options->input);
        options->conversion.output = writesToStdout ? "con.txt" : toQt(options->output);
        applyPixelOptions(subcommand, options->conversion);
        runConvert(*options);
    });
}

} // namespace lapidary::cli
