#include "model/runtime/dataset.h"

#include "model/base/text.h"
#include "model/io/tensor/npy.h"
#include "model/io/tensor/tensor_format.h"
#include "model/ir/shapes/shape_text.h"

#include <QCollator>

namespace lapidary {
namespace {

bool isNpzFile(const QString& path)
{
    return path.endsWith(".npz", Qt::CaseInsensitive);
}

} // namespace

ImageInputOptions ImageInputOptions::fromPreprocessing(std::string input, const ImagePreprocessingOptions& options)
{
    return {std::move(input), options.size.width(), options.size.height(), options.layout,
            options.channels, options.fit,          options.normalization, options.padding};
}

ImagePreprocessingOptions ImageInputOptions::resolve(const Shape& shape) const
{
    const ImagePreprocessingOptions defaults = ImagePreprocessingOptions::forInput(shape);
    return {{width.value_or(defaults.size.width()), height.value_or(defaults.size.height())},
            fit,
            layout.value_or(defaults.layout),
            channels.value_or(defaults.channels),
            normalization,
            padding};
}

Dataset::Dataset(DatasetOptions options, std::vector<Model> models)
    : m_options(std::move(options)), m_models(std::move(models)), m_sample{.seed = m_options.seed}
{
    for (const NamedArgument& setting : m_options.shapes) {
        const Index& index = findIndexContaining(setting.name);
        const ValueId exact = index.find(setting.name);
        const bool isPort = exact != noId && (index.value(exact).isOutput || index.value(exact).isInput);
        for (const auto& [id, shape] :
             resolveShapes(index, {&setting, 1}, isPort ? std::vector{exact} : index.getRequiredInputs(), true))
            m_sample.shapes[std::string(index.value(id).name)] = shape;
    }
    for (const auto& [symbol, text] : m_options.sizes) {
        const auto hasSymbol = [&](const Model& model) {
            return std::ranges::contains(Symbols(model.index()).names(), symbol);
        };
        const std::optional<std::int64_t> size = getValueOrThrow(parseDim(text)).size;
        if (!size || std::ranges::none_of(m_models, hasSymbol))
            throwError(DiagnosticCode::UnknownName,
                       Tr::tr("Cannot set `%1` to `%2`: specify a symbol of the inputs and an integer size."), symbol,
                       text);
        m_sample.sizes[symbol] = *size;
    }
    if (!m_options.sampleDirectory.isEmpty())
        listSamples();
}

void Dataset::listSamples()
{
    const QDir directory(m_options.sampleDirectory);
    if (!directory.exists())
        throwError(DiagnosticCode::FileNotFound, Tr::tr("The sample directory `%1` does not exist."), directory.path());
    QStringList subdirectories;
    for (const QFileInfo& entry : directory.entryInfoList(QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot)) {
        // Text and JSON files beside samples are usually labels or notes.
        const std::optional<TensorFormat> format = findTensorFormat(entry.fileName());
        if (entry.isDir())
            subdirectories << entry.filePath();
        else if (isNpzFile(entry.fileName()) ||
                 (format && format != TensorFormat::Text && format != TensorFormat::Json))
            m_samplePaths << entry.filePath();
    }
    if (m_samplePaths.isEmpty())
        m_samplePaths = subdirectories;
    if (m_samplePaths.isEmpty())
        throwError(DiagnosticCode::InvalidInput,
                   Tr::tr("The sample directory `%1` has no tensor, image or .npz file, and no subdirectory."),
                   directory.path());
    QCollator collator{QLocale(QLocale::English)};
    collator.setNumericMode(true);
    std::ranges::sort(m_samplePaths, collator);
}

const Index& Dataset::findIndexContaining(const std::string& name) const
{
    const auto found =
        std::ranges::find_if(m_models, [&](const Model& model) { return model.index().find(name) != noId; });
    return (found == m_models.end() ? m_models.front() : *found).index();
}

QString Dataset::getSampleName(size_t index) const
{
    return m_samplePaths.isEmpty() ? QString() : QFileInfo(m_samplePaths.at(index)).fileName();
}

InputSpecification Dataset::readSample(size_t index, QStringList& notices,
                                       const std::map<std::string, Shape>& shapes) const
{
    InputSpecification sample = m_sample;
    if (m_models.empty())
        return sample;
    for (const auto& [name, shape] : shapes)
        sample.shapes[name] = shape;
    const auto getType = [&](const std::string& name) {
        ValueType type = getDeclaredType(findIndexContaining(name), getInputByName(findIndexContaining(name), name));
        if (sample.shapes.contains(name))
            getInnermostType(type).shape = sample.shapes.at(name);
        return type;
    };

    const Index& model = m_models.front().index();
    std::vector<ValueId> unset = model.getRequiredInputs();
    std::map<std::string, QString> paths;
    if (!m_options.directory.isEmpty())
        paths = findValueFiles(model, unset, m_options.directory, "input");
    for (const auto& [name, path] : m_options.files)
        paths[name] = path;
    for (const auto& [name, text] : m_options.typed)
        sample.given[name] = parseInput(text, name, getType(name));
    std::erase_if(unset, [&](ValueId id) {
        const std::string name(model.value(id).name);
        return paths.contains(name) || sample.given.contains(name);
    });

    if (const QString path = m_samplePaths.value(index); isNpzFile(path)) {
        const std::map<std::string, Tensor> arrays = readNpzFile(path);
        for (const auto& [key, tensor] : arrays) {
            const bool isSoleInput = arrays.size() == 1 && unset.size() == 1; // numpy.savez() calls it arr_0
            const std::string name = isSoleInput ? std::string(model.value(unset.front()).name) : key;
            if (isSoleInput || findIndexContaining(name).find(name) != noId)
                sample.given.emplace(name, conformInput(RuntimeValue::fromTensor(tensor), name, getType(name), path));
        }
    } else if (QFileInfo(path).isDir()) {
        paths.merge(findValueFiles(model, model.getRequiredInputs(), path, "input"));
    } else if (!path.isEmpty() && unset.size() == 1) {
        paths.emplace(model.value(unset.front()).name, path);
    } else if (!path.isEmpty()) {
        throwError(DiagnosticCode::InvalidInput,
                   Tr::tr("`%1` contains one tensor, but the model has %2 inputs without a value. Use one .npz file or "
                          "one subdirectory for each sample."),
                   path, formatCount(std::ssize(unset)));
    }

    for (const auto& [name, path] : paths) {
        const ValueType type = getType(name);
        ImageInputOptions image;
        for (const ImageInputOptions& options : m_options.images)
            image = options.input.empty() || options.input == name ? options : image;
        if (shapes.contains(name))
            image.width = image.height = std::nullopt;
        if (!std::ranges::contains(m_options.typed, name, &NamedArgument::name))
            sample.given[name] = readInput(path, name, type, notices, image.resolve(type.shape.value_or(Shape())));
    }
    for (const ValueId id : m_samplePaths.isEmpty() ? std::vector<ValueId>() : unset) {
        if (const std::string name(model.value(id).name); !sample.given.contains(name))
            throwError(DiagnosticCode::UnknownName,
                       Tr::tr("The sample `%1` has no value for the input `%2`. Add one under that name."),
                       m_samplePaths.at(index), name);
    }
    return sample;
}

} // namespace lapidary
