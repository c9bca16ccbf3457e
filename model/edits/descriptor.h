#pragma once

#include "model/edits/edit.h"

namespace lapidary {

enum class ParameterType { Bool, Integer, Number, Text, TextList, NumberList, PairList, Object };

enum ParameterFlag : unsigned {
    Required = 1 << 0,
    CommaSeparated = 1 << 1,
    SeveralWords = 1 << 2, ///< After one option name.
    BeforeModel = 1 << 3,  ///< Among the positional arguments.
    ByteSize = 1 << 4,     ///< It may have a unit, as 64KiB has.
    OutputNames = 1 << 5,  ///< An empty list means all of them.
};

/// How users state one parameter of an edit. Its type and default value come from the edit's member.
struct EditParameter {
    /// Stores one command-line word in the JSON of a step. Throws a DiagnosticError.
    using Parser = std::function<void(const QString& word, QJsonObject& step)>;

    const char* key;
    /// "--axis"; "NAME" for a positional argument; "!--keep-nodes" for a flag that clears a boolean.
    const char* option;
    const char* help;
    unsigned flags = 0;
    const char* valueName = nullptr;
    Parser parse;                     ///< By default, the type decides.
    const char* label = nullptr;      ///< In the default form, marked for translation.
    std::optional<FileKind> fileKind; ///< If set, it is a path, which recipes store relative to themselves.
    std::vector<std::string> choices; ///< With a fileKind, the words that are not paths.
    const char* excludedOption = nullptr;
    const char* requiredOption = nullptr;
    ParameterType type = ParameterType::Object;
    QJsonValue defaultValue;

    bool has(ParameterFlag flag) const { return (flags & flag) != 0; }
    bool isPath(const QString& word) const { return fileKind && !std::ranges::contains(choices, word.toStdString()); }
};

/// What applyEdit() checks of a result.
enum class EditCheck {
    None, ///< The edit changes only names or metadata, or checks its result itself.
    NewErrors,
    NewErrorsAfterRun, ///< The edit runs the model on the dataset itself, in a way of its own.
    OwnCheckAfterRun,  ///< Likewise, and it checks for new errors itself.
    SameOutputs,
};

/// Describes an edit once, for recipes, the command line and the window.
struct EditDescriptor {
    /// The help of its subcommand; null if it has none.
    const char* summary = nullptr;
    const char* example = nullptr;
    EditCheck check = EditCheck::NewErrors;
    std::vector<EditParameter> parameters;
    /// At least one of these options is required.
    std::vector<const char*> alternatives;
    /// If set, the window generates a menu entry and a form. Both texts are marked for translation.
    const char* menuText = nullptr;
    const char* formHint = nullptr;
    /// Its list `keep` names the nodes that stay in float32.
    bool lowersPrecision = false;
    /// If set, `--list` prints these names with their descriptions.
    std::vector<std::pair<std::string, QString>> (*listNames)() = nullptr;
    // makeDescriptor() sets these.
    const char* name = nullptr;
    Edit (*parseParameters)(const QJsonObject& json) = nullptr;

    bool runsModel() const { return check >= EditCheck::NewErrorsAfterRun; }
};

/// Completes a parameter with what its member's type implies.
void setParameterType(EditParameter& parameter, ParameterType type, const QJsonValue& defaultValue,
                      const QStringList& pairKeys);

/// Returns the type of a member of an edit and, for a PairList, the keys of an item.
template <typename Member>
std::pair<ParameterType, QStringList> getParameterType(const Member& /*member*/)
{
    using enum ParameterType;
    if constexpr (std::same_as<Member, bool>) {
        return {Bool, {}};
    } else if constexpr (std::integral<Member> || std::same_as<Member, std::optional<int>> ||
                         std::same_as<Member, std::optional<std::int64_t>>) {
        return {Integer, {}};
    } else if constexpr (std::same_as<Member, double> || std::same_as<Member, std::optional<double>>) {
        return {Number, {}};
    } else if constexpr (std::same_as<Member, QString> || std::convertible_to<Member, std::optional<std::string>>) {
        return {Text, {}};
    } else if constexpr (std::same_as<Member, std::vector<std::string>>) {
        return {TextList, {}};
    } else if constexpr (std::same_as<Member, std::vector<double>>) {
        return {NumberList, {}};
    } else if constexpr (requires { Member::value_type::keys; }) {
        return {PairList, {Member::value_type::keys.begin(), Member::value_type::keys.end()}};
    } else {
        return {Object, {}};
    }
}

template <typename Parameters>
EditDescriptor makeDescriptor(EditDescriptor descriptor)
{
    descriptor.name = Parameters::editName;
    descriptor.parseParameters = [](const QJsonObject& json) { return Edit(fieldsFromJson<Parameters>(json)); };
    const Parameters defaults{};
    forEachField(defaults, [&](std::string_view key, const auto& member) {
        const auto [type, pairKeys] = getParameterType(member);
        for (EditParameter& parameter : descriptor.parameters) {
            if (parameter.key == key)
                setParameterType(parameter, type, memberToJson(member), pairKeys);
        }
    });
    return descriptor;
}

/// Appends an item to the list under `key`.
void appendItem(QJsonObject& step, const char* key, const QJsonValue& item);

/// In the order of the command line's help.
std::span<const EditDescriptor> listEditDescriptors();
const EditDescriptor* findEditDescriptor(std::string_view name);

/// Throws a DiagnosticError if the edit's parameter `key` has choices, and `word` is not among them.
void checkChoice(std::string_view editName, std::string_view key, const std::string& word);

/// The inverse of Edit::toJson(). Throws DiagnosticError.
Edit editFromJson(QJsonObject json);

} // namespace lapidary
