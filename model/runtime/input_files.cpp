#include "model/runtime/inputs.h"

#include "model/base/text.h"
#include "model/io/tensor/read.h"
#include "model/io/tensor/write.h"
#include "model/ir/shapes/shapes.h"

namespace lapidary {
namespace {

/// The dims of `shape` for `count` elements: the last dynamic dimension is computed, and the others are 1.
std::optional<Dims> inferDimsFromCount(const Shape& shape, std::int64_t count)
{
    Dims dims(std::from_range, shape | std::views::transform([](const Dim& dim) { return dim.size.value_or(1); }));
    const auto lastDynamicDim = std::ranges::find_last_if(shape, [](const Dim& dim) { return !dim.size; }).begin();
    if (const std::int64_t fixed = countElements(dims).value_or(0); lastDynamicDim != shape.end() && fixed > 0)
        dims[lastDynamicDim - shape.begin()] = count / fixed;
    return countElements(dims) == count ? std::optional(dims) : std::nullopt;
}

RuntimeValue conformToType(RuntimeValue value, const std::string& name, const ValueType& type, bool hasOwnShape,
                           const QString& source)
{
    if (type.kind == TypeKind::Optional && !type.contained.empty()) {
        // In a file, an optional has the same encoding as a sequence of at most one item.
        const bool holdsSequence = type.contained[0].kind == TypeKind::Sequence;
        const bool isWrapped =
            !value.isTensor() && (value.items.empty() || !holdsSequence || !value.items[0].isTensor());
        if (isWrapped && value.items.empty())
            return {RuntimeValue::Kind::Optional};
        return {RuntimeValue::Kind::Optional,
                {},
                {conformToType(isWrapped ? value.items[0] : value, name, type.contained[0], hasOwnShape, source)}};
    }
    const auto throwTypeMismatch = [&] {
        throwError(DiagnosticCode::InvalidInput,
                   Tr::tr("%1 contains %2, but `%3` requires %4. Provide a matching value, or override its shape."),
                   source, describe(value), name, formatType(type));
    };
    if (value.isTensor() != (type.kind == TypeKind::Tensor) && type.kind != TypeKind::Unknown)
        throwTypeMismatch();
    if (!value.isTensor())
        return value;
    const auto matchesType = [&] {
        return !areTypesIncompatible(type, {TypeKind::Tensor, 0, makeStaticShape(value.tensor.dims)});
    };
    if (!matchesType() && !hasOwnShape)
        value.tensor.dims = inferDimsFromCount(*type.shape, value.tensor.count()).value_or(value.tensor.dims);
    // One sample, with no batch axis.
    if (!matchesType() && type.shape && type.shape->size() == value.tensor.dims.size() + 1) {
        value.tensor.dims.insert(value.tensor.dims.begin(), 1);
        if (!matchesType())
            value.tensor.dims.erase(value.tensor.dims.begin());
    }
    if (!matchesType())
        throwTypeMismatch();
    return type.element == 0 || type.element == value.tensor.type
               ? value
               : RuntimeValue::fromTensor(castTensor(value.tensor, type.element));
}

} // namespace

RuntimeValue readInput(const QString& path, const std::string& name, const ValueType& type, QStringList& notices,
                       const std::optional<ImagePreprocessingOptions>& image)
{
    const std::optional<TensorFormat> format = detectInputFormat(path);
    const bool hasOwnShape = !(format && isTable(*format)) && format != TensorFormat::Raw;
    ReadOptions options;
    if (!hasOwnShape && type.kind == TypeKind::Tensor)
        options.type = type.element;
    if (format && isImage(*format))
        options.image = image.value_or(ImagePreprocessingOptions::forInput(type.shape.value_or(Shape())));
    TensorFile file = readTensorFile(path, options);
    notices << file.notices;
    return conformToType(std::move(file.runtimeValue), name, type, hasOwnShape, u'`' + path + u'`');
}

RuntimeValue conformInput(RuntimeValue value, const std::string& name, const ValueType& type, const QString& path)
{
    return conformToType(std::move(value), name, type, true, u'`' + path + u'`');
}

RuntimeValue parseInput(const QString& text, const std::string& name, const ValueType& type)
{
    ValueType inner = type;
    Tensor tensor = parseTensor(text, getInnermostType(inner).element);
    if (const auto dims = getStaticDims(getInnermostType(inner).shape);
        dims && tensor.count() == 1 && !tensor.strings) {
        const std::vector values(countElements(*dims).value_or(0), readReals(tensor, 0, 1).front());
        tensor = values.size() == 1 ? tensor : makeTensorFromReals(tensor.type, *dims, values);
    }
    return conformToType(RuntimeValue::fromTensor(tensor), name, type, false, Tr::tr("The text"));
}

QStringList addInputsBesideOutputs(const Index& index, const QString& directory, InputSpecification& specification)
{
    QStringList notices;
    const auto files =
        catchErrors([&] { return findValueFiles(index, index.getRequiredInputs(), directory, "input"); });
    for (const auto& [name, path] : files.value_or(std::map<std::string, QString>())) {
        if (!specification.given.contains(name))
            specification.given[name] = readInput(path, name, getDeclaredType(index, index.find(name)), notices);
    }
    for (const ValueId id : index.getRequiredInputs()) {
        if (const std::string name(index.value(id).name); !specification.given.contains(name))
            notices << Tr::tr("`%1` has no file for the input `%2`, so random data is used.").arg(directory, name);
    }
    return notices;
}

std::map<std::string, QString> findValueFiles(const Index& index, std::span<const ValueId> values,
                                              const QString& directory, const QString& prefix)
{
    const QStringList names = index.getNames(values);
    std::map<std::string, QString> files;
    for (const auto& [valueIndex, safeName] : std::views::enumerate(sanitizeFileNames(names))) {
        for (const QString& candidate :
             {QStringLiteral("%1_%2.pb").arg(prefix, QString::number(valueIndex)), safeName + ".npy", safeName + ".pb",
              safeName + ".csv", safeName + ".png", safeName + ".jpg"}) {
            if (QDir(directory).exists(candidate))
                files.emplace(names[valueIndex].toStdString(), QDir(directory).filePath(candidate));
        }
    }
    if (files.empty() && !values.empty())
        throwError(DiagnosticCode::FileNotFound, Tr::tr("`%1` contains no %2_0.pb, and no file named after `%3`."),
                   directory, prefix, names.front());
    return files;
}

} // namespace lapidary
