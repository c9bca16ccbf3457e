#include "app/cli/subcommand.h"

#include "model/base/text.h"
#include "model/io/convert/option_text.h"

namespace lapidary::cli {
namespace {

template <typename Value>
CLI::Option* addNamedChoice(CLI::App& subcommand, const std::string& name, const std::string& help,
                            const QList<std::pair<QString, Value>>& choices,
                            const std::function<void(const Value&)>& onValue)
{
    const QStringList choiceNames = mapToStrings(choices, [&](const auto& choice) { return choice.first; });
    return addParsedOption(subcommand, name, choiceNames.join(u'|').toStdString(), help, [=](const QString& text) {
        const qsizetype index = choiceNames.indexOf(text, 0, Qt::CaseInsensitive);
        if (index < 0)
            throwError(DiagnosticCode::InvalidArgument, Tr::tr("`%1` is not one of %2."), text, choiceNames.join(", "));
        onValue(choices[index].second);
    });
}

} // namespace

CLI::Option* addParsedOption(CLI::App& subcommand, const std::string& name, const std::string& valueName,
                             const std::string& help, std::function<void(const QString&)> onValue)
{
    const auto parse = [name, onValue = std::move(onValue)](const std::string& text) {
        if (const Result<void> result = catchErrors([&] { onValue(toQt(text)); }); !result)
            throw CLI::ValidationError(name.substr(0, name.find(',')),
                                       escapeControlCharacters(result.error().message).toStdString());
    };
    return subcommand.add_option_function<std::string>(name, parse, help)->type_name(valueName);
}

void addReadOptions(CLI::App& subcommand, ReadOptions& options)
{
    TableOptions& table = options.table;
    for (CLI::Option* option : {
             addParsedOption(subcommand, "-dimensions,--dimensions", "3,224,224",
                             "The tensor's shape; -1 is an inferred dimension, and () is a scalar",
                             [&options](const QString& text) { options.dims = parseDims(text); }),
             addParsedOption(subcommand, "-datatype,--datatype", "TYPE",
                             "The element type of a table or raw bytes (float32); other formats are cast to it",
                             [&options](const QString& text) { options.type = parseElementType(text); }),
             addParsedOption(subcommand, "-row,--row", "FIRST[,LAST]", "The rows of a table to read, counted from 1",
                             [&table](const QString& text) { table.rows = parseSpan(text); }),
             addParsedOption(subcommand, "-column,--column", "FIRST[,LAST]", "The columns to read",
                             [&table](const QString& text) { table.columns = parseSpan(text); }),
             addNamedChoice<char>(subcommand, "--delimiter", "A table's cell delimiter, if it cannot be detected",
                                  {{"comma", ','}, {"semicolon", ';'}, {"tab", '\t'}, {"space", ' '}, {"bar", '|'}},
                                  [&table](char delimiter) { table.delimiter = delimiter; }),
             addNamedChoice<char>(subcommand, "--decimal", "A table's decimal mark, if it cannot be detected",
                                  {{"point", '.'}, {"comma", ','}}, [&table](char mark) { table.decimalMark = mark; }),
         })
        option->group("TENSORS");
}

void addImagePreprocessingOptions(CLI::App& subcommand, ImagePreprocessingOptions& options)
{
    using enum ImageLayout;
    using enum ImageChannels;
    using enum ImageFit;
    QList<std::pair<QString, NormalizationPreset>> presets;
    for (const NormalizationPreset& preset : listNormalizationPresets())
        presets.emplace_back(toQt(preset.name), preset);
    // Options are applied in this order, so --preset can use --channels, and --mean overrides --preset.
    for (CLI::Option* option : {
             addParsedOption(subcommand, "--size", "WxH", "Resize the image",
                             [&options](const QString& text) { options.size = parseSize(text); }),
             addNamedChoice<ImageFit>(subcommand, "--fit", "How the image is resized to --size",
                                      {{"stretch", Stretch}, {"crop", Crop}, {"letterbox", Letterbox}},
                                      [&options](ImageFit fit) { options.fit = fit; }),
             subcommand.add_option("--pad", options.padding, "The grey level of the letterbox padding")
                 ->check(CLI::Range(0, 255))
                 ->capture_default_str(),
             addNamedChoice<ImageLayout>(subcommand, "--layout", "The order of the tensor's axes",
                                         {{"nchw", Nchw}, {"nhwc", Nhwc}, {"chw", Chw}, {"hwc", Hwc}},
                                         [&options](ImageLayout layout) { options.layout = layout; }),
             addNamedChoice<ImageChannels>(subcommand, "--channels", "The tensor's channels",
                                           {{"rgb", Rgb}, {"bgr", Bgr}, {"rgba", Rgba}, {"grey", Grey}, {"gray", Grey}},
                                           [&options](ImageChannels channels) { options.channels = channels; }),
             addNamedChoice<NormalizationPreset>(
                 subcommand, "--preset", "A predefined mean and standard deviation", presets,
                 [&options](const auto& preset) { options.normalization = preset.reorderChannels(options.channels); }),
             addParsedOption(subcommand, "--mean", "R,G,B", "Subtracted from each channel",
                             [&options](const QString& text) { options.normalization.mean = parseNumbers(text); }),
             addParsedOption(subcommand, "--std", "R,G,B", "Divides each channel, after --mean is subtracted",
                             [&options](const QString& text) { options.normalization.deviation = parseNumbers(text); }),
         })
        option->group("IMAGES");
}

} // namespace lapidary::cli
