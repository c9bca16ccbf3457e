#include "views/edits/forms.h"

namespace lapidary {
namespace {

/// Stores what a field holds in the JSON of a step.
using FieldReader = std::function<void(QJsonObject& step)>;

FieldReader addOutputList(EditDialog& dialog, const QString& label, const char* key, const Index& index)
{
    const NameList* list = addPortList(dialog, label, index, index.scope(mainScope).outputs, NameList::Check);
    return [key, list, all = list->names()](QJsonObject& step) {
        if (list->names().empty())
            throwError(DiagnosticCode::InvalidArgument, Tr::tr("Choose at least one output."));
        if (list->names() != all)
            step.insert(key, memberToJson(list->names()));
    };
}

FieldReader addParameterField(EditDialog& dialog, const EditParameter& parameter, const Index& index)
{
    const QString label = Tr::tr(parameter.label);
    if (parameter.has(OutputNames))
        return addOutputList(dialog, label, parameter.key, index);
    if (parameter.type == ParameterType::Bool) {
        const QCheckBox* box = dialog.addCheckBox(label, parameter.defaultValue.toBool());
        return [&parameter, box](QJsonObject& step) { step.insert(parameter.key, box->isChecked()); };
    }

    QWidget* field = nullptr;
    const QString defaultText = parameter.defaultValue.toVariant().toString();
    if (parameter.fileKind) {
        field = dialog.addFileField(label, {});
    } else if (!parameter.choices.empty()) {
        const QStringList choices = mapToStrings(parameter.choices, toQt);
        field = dialog.add(label, makeComboBox({}, choices, defaultText));
    } else if (parameter.defaultValue.isDouble()) {
        field = dialog.add(label, makeSpinBox(parameter.defaultValue.toInt()));
    } else {
        field = dialog.addLineEdit(label, defaultText);
    }
    return [&parameter, field](QJsonObject& step) {
        const bool isList = parameter.type == ParameterType::TextList || parameter.type == ParameterType::PairList;
        for (const QString& word : isList ? getFieldText(field).split(u',') : QStringList(getFieldText(field))) {
            if (!word.trimmed().isEmpty())
                parameter.parse(word.trimmed(), step);
        }
    };
}

} // namespace

void buildDefaultForm(EditDialog& dialog, const EditDescriptor& descriptor, const Index& index)
{
    std::vector<FieldReader> readers;
    for (const EditParameter& parameter : descriptor.parameters) {
        if (parameter.label)
            readers.push_back(addParameterField(dialog, parameter, index));
    }
    if (descriptor.formHint)
        dialog.addHint(Tr::tr(descriptor.formHint));
    dialog.setEdit([&descriptor, readers] {
        QJsonObject step;
        for (const FieldReader& read : readers)
            read(step);
        return descriptor.parseParameters(step);
    });
}

} // namespace lapidary
