#include "python/bindings/bindings.h"

#include "model/base/text.h"
#include "model/edits/descriptor.h"
#include "model/edits/json_reports.h"

namespace lapidary::python {
namespace {

/// What generate_edits.py needs of each edit that has a subcommand.
nb::object describeEdits()
{
    constexpr std::array typeNames{"Bool", "Integer", "Number", "Text", "TextList", "NumberList", "PairList", "Object"};
    QJsonArray edits;
    for (const EditDescriptor& descriptor : listEditDescriptors()) {
        QJsonArray parameters;
        for (const EditParameter& parameter : descriptor.parameters)
            parameters << QJsonObject{{"key", parameter.key},
                                      {"option", parameter.option},
                                      {"help", parameter.help},
                                      {"type", typeNames.at(std::to_underlying(parameter.type))},
                                      {"value_name", parameter.valueName},
                                      {"required", parameter.has(Required)},
                                      {"is_file", parameter.fileKind.has_value()},
                                      {"choices", memberToJson(parameter.choices)},
                                      {"default", parameter.defaultValue}};
        if (descriptor.summary)
            edits << QJsonObject{{"name", descriptor.name},
                                 {"summary", descriptor.summary},
                                 {"runs_model", descriptor.runsModel()},
                                 {"parameters", parameters}};
    }
    return convertJsonToPython(edits);
}

/// `words` are parsed into the JSON `fields` of a step as the command line's are. Returns the model and the messages.
nb::tuple applyNamedEdit(const Model& model, const std::string& name,
                         const std::vector<std::pair<std::string, std::string>>& words, const nb::dict& fields,
                         const RuntimeOptions& runtime)
{
    const EditDescriptor* descriptor = findEditDescriptor(name);
    LAPIDARY_CHECK(descriptor != nullptr);
    const EditResult edited = computeInterruptibly(
        [&, options = convertPythonToJson(fields).toObject()](const Context& context) {
            QJsonObject step;
            for (const auto& [key, word] : words) {
                const auto parameter = std::ranges::find(descriptor->parameters, key, &EditParameter::key);
                LAPIDARY_CHECK(parameter != descriptor->parameters.end());
                checkChoice(name, key, word);
                parameter->parse(toQt(word), step);
            }
            for (const auto& [key, value] : options.asKeyValueRange())
                step.insert(key.toString(), value);
            step.insert("edit", descriptor->name);
            return getValueOrThrow(applyEdit(editFromJson(step), model, context));
        },
        runtime);
    return nb::make_tuple(edited.model, mapToVector(edited.notes, &QString::toStdString),
                          convertJsonToPython(convertDiagnosticsToJson(edited.warnings)));
}

} // namespace

void bindEdits(nb::module_& module)
{
    module.def("describe_edits", describeEdits);
    module.def("apply_edit", applyNamedEdit);
}

} // namespace lapidary::python
