#include "model/edits/edit.h"

#include "model/analysis/checker.h"
#include "model/analysis/shape_inference.h"
#include "model/base/text.h"
#include "model/edits/descriptor.h"
#include "model/edits/result_check.h"
#include "model/io/convert/option_text.h"
#include "model/ir/graph/rewriter.h"

namespace lapidary {

void appendItem(QJsonObject& step, const char* key, const QJsonValue& item)
{
    step.insert(key, step.value(key).toArray() << item);
}

void setParameterType(EditParameter& parameter, ParameterType type, const QJsonValue& defaultValue,
                      const QStringList& pairKeys)
{
    parameter.type = type;
    parameter.defaultValue = defaultValue;
    if (parameter.parse)
        return;
    parameter.parse = [type, pairKeys, key = parameter.key, described = parameter,
                       format = parameter.valueName](const QString& word, QJsonObject& step) {
        if (type == ParameterType::Integer) {
            bool isInteger = false;
            step.insert(key, word.toLongLong(&isInteger));
            if (!isInteger)
                throwError(DiagnosticCode::InvalidArgument, Tr::tr("`%1` is not an integer."), word);
        } else if (type == ParameterType::Number) {
            bool isNumber = false;
            step.insert(key, word.toDouble(&isNumber));
            if (!isNumber || !std::isfinite(word.toDouble()))
                throwError(DiagnosticCode::InvalidArgument, Tr::tr("`%1` is not a number."), word);
        } else if (type == ParameterType::NumberList) {
            step.insert(key, memberToJson(parseNumbers(word)));
        } else if (type == ParameterType::TextList) {
            appendItem(step, key, word);
        } else if (type == ParameterType::PairList) {
            const qsizetype separator = word.lastIndexOf(u'='); // a name may contain one too
            if (separator < 1)
                throwError(DiagnosticCode::InvalidArgument, Tr::tr("Write %1, not `%2`."), format, word);
            appendItem(step, key,
                       QJsonObject{{pairKeys[0], word.first(separator)}, {pairKeys[1], word.sliced(separator + 1)}});
        } else {
            step.insert(key, described.isPath(word) ? makeAbsolutePath(word) : word);
        }
    };
}

const EditDescriptor* findEditDescriptor(std::string_view name)
{
    const std::span<const EditDescriptor> descriptors = listEditDescriptors();
    const auto found = std::ranges::find_if(descriptors, [&](const EditDescriptor& each) { return each.name == name; });
    return found == descriptors.end() ? nullptr : &*found;
}

void checkChoice(std::string_view editName, std::string_view key, const std::string& word)
{
    for (const EditParameter& parameter : findEditDescriptor(editName)->parameters) {
        if (parameter.key == key && !parameter.fileKind && !parameter.choices.empty() &&
            !std::ranges::contains(parameter.choices, word))
            throwError(DiagnosticCode::InvalidArgument, Tr::tr("`%1` must be one of %2, not `%3`."), key,
                       mapToStrings(parameter.choices, toQt).join(", "), word);
    }
}

Edit editFromJson(QJsonObject json)
{
    const QString name = json.take("edit").toString();
    if (name.isEmpty())
        throwError(DiagnosticCode::InvalidRecipe, Tr::tr("It has no `edit` that says what it does."));
    const EditDescriptor* descriptor = findEditDescriptor(name.toStdString());
    if (!descriptor)
        throwError(DiagnosticCode::InvalidRecipe, Tr::tr("`%1` is not an edit of this version of Lapidary."), name);
    // Format 1 also allows the `force` of reshape-and-rename inside its `reshape`.
    if (QJsonObject nested = json.value("reshape").toObject(); nested.contains("force")) {
        json.insert("force", nested.take("force"));
        json.insert("reshape", nested);
    }

    ApplyOptions options;
    takeField(json, "force", options.force);
    if (descriptor->runsModel())
        options.dataset.fields([&](const char* key, auto& member) { takeField(json, key, member); });
    Edit edit = descriptor->parseParameters(json);
    edit.options = std::move(options);
    return edit;
}

namespace {

/// An edit may move a shape that was stale already, or expose it to ONNX's checker. It is then corrected.
void checkResult(const Model& original, EditResult& edited, const Context& context)
{
    const Result<void> checked = catchErrors([&] { rejectNewErrors(original, edited, context); });
    const auto wasStale = [&](ValueId id) {
        return hasStaleShape(original.index(), getInferredShapes(original, context), id);
    };
    if (!checked && checked.error().code == DiagnosticCode::DeclarationMismatch &&
        std::ranges::any_of(std::views::iota(0, static_cast<ValueId>(original.index().values().size())), wasStale) &&
        correctStaleShapes(edited, context))
        return rejectNewErrors(original, edited, context);
    getValueOrThrow(checked);
}

} // namespace

const EditDescriptor& Edit::descriptor() const
{
    const EditDescriptor* found = findEditDescriptor(m_name);
    LAPIDARY_CHECK(found != nullptr);
    return *found;
}

QJsonObject Edit::toJson() const
{
    QJsonObject json = m_parameters;
    json.insert("edit", m_name);
    if (descriptor().runsModel())
        options.dataset.fields([&](const char* key, const auto& member) { json.insert(key, memberToJson(member)); });
    if (descriptor().runsModel() || options.force)
        json.insert("force", options.force);
    return json;
}

Result<EditResult> applyEdit(const Edit& edit, const Model& model, const Context& context, bool checksErrors)
{
    qCDebug(logEdits) << "applying" << edit.toJson();
    Result<EditResult> result = catchErrors([&] {
        const EditCheck check = edit.descriptor().check;
        EditResult edited = edit.m_transform(model, edit.options, context);
        if (edited.model == model)
            return edited;
        checkModelLimits(edited.model.skeleton()); // or the saved file could not be opened
        if (check == EditCheck::SameOutputs && edit.options.force)
            edited.notes << Tr::tr("Not verified, as asked.");
        else if (check == EditCheck::SameOutputs && !edited.isVerified)
            EditVerifier(validateAndSortGraph(model), edit.options.dataset).verifyEdit(edited, context);
        else if ((check == EditCheck::NewErrors || check == EditCheck::NewErrorsAfterRun) && checksErrors &&
                 !edit.options.force)
            checkResult(model, edited, context);
        return edited;
    });
    return std::move(result).transform_error(
        [&](Diagnostic diagnostic) { return model.index().nameLocation(std::move(diagnostic)); });
}

} // namespace lapidary
