#pragma once

#include "model/edits/descriptor.h"

namespace lapidary {

/// A sequence of edits, serialized as JSON: `{"lapidary_recipe": 1, "steps": [{"edit": "rename", …}]}`.
struct Recipe {
    static constexpr int formatVersion = 1;

    std::vector<Edit> steps;
};

/// If `directory` is set, file paths in the text are relative to it. Parsing throws DiagnosticError.
QByteArray recipeToText(const Recipe& recipe, const QString& directory = {});
Recipe recipeFromText(const QByteArray& text, const QString& directory = {});

/// Replaces the path of each file that a step reads, nested steps included, by what `convert` returns for it.
QJsonObject mapFilePaths(QJsonObject step, const std::function<QString(const QString&, FileKind)>& convert);

/// Both throw a DiagnosticError that names `path`.
Recipe readRecipe(const QString& path);
/// Whether the file is JSON that has a recipe's version key near its start or its end.
bool isRecipeFile(const QString& path);
void writeRecipe(const Recipe& recipe, const QString& path);

/// Applies one step of a sequence that was made for another model. Throws a DiagnosticError that names the step.
EditResult applyStep(std::span<const Edit> steps, size_t step, const Model& model, const Context& context,
                     bool checksErrors);

/// Applies all steps, or returns a diagnostic that names the first step that fails. Unless `force` is set, a step also
/// fails if it introduces errors that later steps do not fix.
Result<EditResult> replayRecipe(const Recipe& recipe, const Model& model, const Context& context = {},
                                bool force = false);

/// A recipe as a single history step. It stores the steps, and so does not depend on the recipe file.
struct ReplayRecipe {
    static constexpr auto editName = "apply";

    /// A step in the format of Edit::toJson().
    using Step = QJsonObject;

    QString name;
    std::vector<Step> steps;

    static ReplayRecipe fromRecipe(const QString& name, const Recipe& recipe);
    static constexpr std::array keys{"name", "steps"};
    QString describe() const { return Tr::tr("Apply the recipe %1").arg(name); }
    EditResult applyTo(const Model& model, const ApplyOptions& options, const Context& context) const;
};

} // namespace lapidary
