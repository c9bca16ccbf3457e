#include "model/edits/recipe.h"

#include "model/analysis/shape_inference.h"
#include "model/base/text.h"
#include "model/edits/result_check.h"
#include "model/io/model/text_format.h"

#include <QJsonDocument>

namespace lapidary {
namespace {

constexpr auto versionKey = "lapidary_recipe";

/// It has no ids, because they would be of an intermediate snapshot.
Diagnostic makeStepError(std::span<const Edit> steps, size_t step, const Diagnostic& cause)
{
    return {.code = cause.code,
            .message = formatMessage(Tr::tr("Step %1 of %2, “%3”, cannot be applied. %4"), step + 1, steps.size(),
                                     steps[step].description(), cause.message),
            .nodeName = cause.nodeName,
            .valueName = cause.valueName};
}

/// A ReplayRecipe step is flattened into its nested steps.
void appendSteps(QJsonArray& steps, const QJsonObject& step, const QString& directory)
{
    if (step.value("edit") == ReplayRecipe::editName) {
        const DatasetOptions dataset = editFromJson(step).options.dataset;
        for (const auto& inner : step.value("steps").toArray()) {
            Edit edit = editFromJson(inner.toObject());
            edit.options.dataset = dataset.hasData() ? dataset : edit.options.dataset;
            appendSteps(steps, edit.toJson(), directory);
        }
    } else {
        steps.append(mapFilePaths(step, [&](const QString& file, FileKind /*kind*/) {
            return directory.isEmpty() ? file : QDir(directory).relativeFilePath(makeAbsolutePath(file));
        }));
    }
}

} // namespace

QJsonObject mapFilePaths(QJsonObject step, const std::function<QString(const QString&, FileKind)>& convert)
{
    const auto convertKey = [&](QJsonObject& object, const char* key, FileKind kind) {
        if (const QString path = object.value(key).toString(); !path.isEmpty())
            object.insert(key, convert(path, kind));
    };
    const auto forEachItem = [&](const char* key, const std::function<void(QJsonObject&)>& change) {
        QJsonArray items = step.value(key).toArray();
        for (qsizetype index = 0; index < items.size(); ++index) {
            if (QJsonObject object = items.at(index).toObject(); items.at(index).isObject()) {
                change(object);
                items.replace(index, object);
            }
        }
        if (!items.isEmpty())
            step.insert(key, items);
    };
    if (const EditDescriptor* descriptor = findEditDescriptor(step.value("edit").toString().toStdString())) {
        for (const EditParameter& parameter : descriptor->parameters) {
            if (parameter.isPath(step.value(parameter.key).toString()))
                convertKey(step, parameter.key, *parameter.fileKind);
        }
    }
    convertKey(step, "sample_directory", FileKind::Tensor);
    forEachItem("samples", [&](QJsonObject& sample) { convertKey(sample, "value", FileKind::Tensor); });
    forEachItem("steps", [&](QJsonObject& inner) { inner = mapFilePaths(inner, convert); });

    return step;
}

QByteArray recipeToText(const Recipe& recipe, const QString& directory)
{
    QJsonArray steps;
    for (const Edit& edit : recipe.steps)
        appendSteps(steps, edit.toJson(), directory);
    return QJsonDocument(QJsonObject{{versionKey, Recipe::formatVersion}, {"steps", steps}}).toJson();
}

Recipe recipeFromText(const QByteArray& text, const QString& directory)
{
    QJsonParseError error;
    const QJsonObject json = QJsonDocument::fromJson(text, &error).object();
    if (error.error != QJsonParseError::NoError)
        throwError(DiagnosticCode::InvalidRecipe, Tr::tr("it is not JSON: %1, on line %2."), error.errorString(),
                   text.left(error.offset).count('\n') + 1);
    const int version = json.value(versionKey).toInt();
    if (version < 1 || !json.value("steps").isArray())
        throwError(DiagnosticCode::InvalidRecipe,
                   Tr::tr("it is not a recipe, which requires a `%1` version and a list of `steps`."), versionKey);
    if (version > Recipe::formatVersion)
        throwError(DiagnosticCode::InvalidRecipe,
                   Tr::tr("its format is version %1, and this Lapidary supports up to %2. Use a newer one."), version,
                   Recipe::formatVersion);

    Recipe recipe;
    const auto locate = [&](const QString& file, FileKind /*kind*/) {
        return directory.isEmpty() ? file : QDir::cleanPath(QDir(directory).absoluteFilePath(file));
    };
    for (const auto& step : json.value("steps").toArray()) {
        const Result<Edit> edit = catchErrors([&] { return editFromJson(mapFilePaths(step.toObject(), locate)); });
        if (!edit)
            throwError(edit.error().code, Tr::tr("step %1 is not valid. %2"), recipe.steps.size() + 1,
                       edit.error().message);
        recipe.steps.push_back(*edit);
    }
    return recipe;
}

bool isRecipeFile(const QString& path)
{
    constexpr qint64 searchedBytes = 4096;
    QFile file(path);
    if (!path.endsWith(".json", Qt::CaseInsensitive) || !QFileInfo(path).isFile() || !file.open(QFile::ReadOnly))
        return false;
    const QByteArray start = file.read(searchedBytes);
    file.seek(std::max(0LL, file.size() - searchedBytes));
    return QByteArray(start + file.readAll()).replace('\0', "").contains(versionKey); // UTF-16 too
}

Recipe readRecipe(const QString& path)
{
    constexpr std::uint64_t maxRecipeBytes = 64 << 20;
    const SourceFilePtr file = SourceFile::openInput(path, FileKind::Recipe);
    const Result<Recipe> recipe = catchErrors([&] {
        if (file->size() > maxRecipeBytes)
            throwError(DiagnosticCode::LimitExceeded, Tr::tr("it is larger than %1, so it is not a recipe."),
                       formatBytes(maxRecipeBytes));
        return recipeFromText(QByteArray::fromStdString(convertToUtf8(file)->readAll()),
                              QFileInfo(makeAbsolutePath(path)).path());
    });
    if (!recipe)
        throwError(recipe.error().code, Tr::tr("Cannot read the recipe `%1`: %2"), path, recipe.error().message);
    return *recipe;
}

void writeRecipe(const Recipe& recipe, const QString& path)
{
    writeOutputFile(path, FileKind::Recipe, recipeToText(recipe, QFileInfo(makeAbsolutePath(path)).path()));
}

EditResult applyStep(std::span<const Edit> steps, size_t step, const Model& model, const Context& context,
                     bool checksErrors)
{
    Result<EditResult> edited = applyEdit(steps[step], model, context, checksErrors);
    context.throwIfCancelled();
    if (!edited)
        throwError(makeStepError(steps, step, edited.error()));
    return *std::move(edited);
}

Result<EditResult> replayRecipe(const Recipe& recipe, const Model& model, const Context& context, bool force)
{
    return catchErrors([&] {
        EditResult result{model};
        std::vector<Model::SerializedSnapshot> snapshots;
        for (size_t step = 0; step < recipe.steps.size(); ++step) {
            if (step > 0 && !force)
                snapshots.push_back(result.model.serializeSnapshot());
            const EditResult edited = applyStep(recipe.steps, step, result.model, context, false);
            result.model = edited.model;
            result.shapes = edited.shapes;
            result.notes << edited.notes;
            result.warnings.append_range(edited.warnings);
        }
        if (force || recipe.steps.empty())
            return result;
        const Result<void> errorCheck = catchErrors([&] { rejectNewErrors(model, result, context); });
        if (errorCheck)
            return result;
        if (!errorCheck.error().isOverridable)
            throwError(errorCheck.error());
        // The failing step is the one after the last snapshot without new errors.
        while (!snapshots.empty() && !catchErrors([&] { rejectNewErrors(model, {Model(snapshots.back())}, context); }))
            snapshots.pop_back();
        Diagnostic diagnostic = makeStepError(recipe.steps, snapshots.size(), errorCheck.error());
        diagnostic.isOverridable = true;
        throwError(diagnostic);
    });
}

ReplayRecipe ReplayRecipe::fromRecipe(const QString& name, const Recipe& recipe)
{
    return {name, {std::from_range, recipe.steps | std::views::transform(&Edit::toJson)}};
}

EditResult ReplayRecipe::applyTo(const Model& model, const ApplyOptions& options, const Context& context) const
{
    Recipe recipe{{std::from_range, steps | std::views::transform(editFromJson)}};
    for (Edit& step : recipe.steps)
        step.options.dataset = options.dataset.hasData() ? options.dataset : step.options.dataset;
    return getValueOrThrow(replayRecipe(recipe, model, context, options.force));
}

EditDescriptor describeReplayRecipe()
{
    const auto readSteps = [](const QString& path, QJsonObject& step) {
        step = fieldsToJson(ReplayRecipe::fromRecipe(QFileInfo(path).fileName(), readRecipe(path)));
    };
    return makeDescriptor<ReplayRecipe>({.summary = "Replay a recipe of edits",
                                         .example = "edits.json export.onnx -o ready.onnx",
                                         .check = EditCheck::OwnCheckAfterRun,
                                         .parameters = {{"steps",
                                                         "RECIPE",
                                                         "Saved from the window's history, or by --record",
                                                         Required | BeforeModel,
                                                         {},
                                                         readSteps}}});
}

} // namespace lapidary
