#include "model/edits/compose/name_changes.h"

#include "model/base/text.h"
#include "model/edits/descriptor.h"
#include "model/ir/graph/references.h"

namespace lapidary {
namespace {

std::vector<ValueId> findValuesToRename(const Index& index, const std::string& name)
{
    if (const ValueId id = index.find(name); id != noId)
        return {id};
    std::vector<ValueId> found;
    for (const Scope& scope : index.scopes()) {
        if (const auto entry = scope.names.find(name); entry != scope.names.end())
            found.push_back(entry->second);
    }
    return found.empty() ? catchErrors([&] { return std::vector{findValue(index, name)}; }).value_or(found) : found;
}

void checkNodeNameConflicts(const Index& index, const std::map<NodeId, std::string>& names)
{
    absl::flat_hash_map<std::pair<ScopeId, std::string_view>, NodeId> nodesByName;
    for (NodeId id = 0; id < std::ssize(index.nodes()); ++id) {
        const std::string& oldName = index.node(id).proto->name();
        const auto renamed = names.find(id);
        const std::string& name = renamed == names.end() ? oldName : renamed->second;
        const NodeId conflictingNode = nodesByName.try_emplace({index.node(id).scope, name}, id).first->second;
        if (!name.empty() && conflictingNode != id && index.node(conflictingNode).proto->name() != oldName)
            throwError({DiagnosticCode::NameConflict,
                        Tr::tr("%1 and %2 would both be named `%3`. Choose another name.")
                            .arg(index.describe(conflictingNode), index.describe(id), name),
                        id});
    }
}

} // namespace

QString RenameValues::describe() const
{
    return names.size() == 1 ? Tr::tr("Rename %1 to %2").arg(names[0].from, names[0].to)
                             : Tr::tr("Rename %n values", nullptr, static_cast<int>(names.size()));
}

EditResult RenameValues::applyTo(const Model& model, const Context& /*context*/) const
{
    const Index& index = model.index();
    NewNames resolved;
    for (const auto& [from, to] : names) {
        const std::vector<ValueId> values = findValuesToRename(index, from);
        if (values.empty())
            throwError(DiagnosticCode::UnknownName, Tr::tr("Cannot rename `%1`: the model has no value of that name."),
                       from);
        if (to.empty())
            throwError(DiagnosticCode::InvalidArgument, Tr::tr("Cannot rename `%1`: the new name is empty."), from);
        for (const ValueId id : values) {
            if (resolved.try_emplace(id, to).first->second != to)
                throwError(DiagnosticCode::NameConflict, Tr::tr("Cannot rename `%1` to both `%2` and `%3`."), from,
                           resolved[id], to);
        }
    }
    std::erase_if(resolved, [&](const auto& entry) { return index.value(entry.first).name == entry.second; });
    if (resolved.empty())
        return {model};
    checkValueNameConflicts(index, resolved);
    return {model.applyMutation([&](Draft& draft) { renameValues(draft, index, resolved); })};
}

EditDescriptor describeRenameValues()
{
    return makeDescriptor<RenameValues>({
        .summary = "Rename values, all at once",
        .example = "model.onnx -o named.onnx input=image",
        .check = EditCheck::None,
        .parameters = {{"names", "NAMES", "A value's name, and its new one", Required, "OLD=NEW"}},
    });
}

void NameChanges::checkNameConflicts(const Index& index) const
{
    for (const auto& [id, name] : values) {
        if (name.empty())
            throwError(DiagnosticCode::InvalidArgument, Tr::tr("Cannot rename `%1`: the new name is empty."),
                       index.value(id).name);
    }
    checkValueNameConflicts(index, values);
    checkNodeNameConflicts(index, nodes);
}

Model NameChanges::applyToModel(const Model& model) const
{
    if (count() == 0)
        return model;
    const Index& index = model.index();
    return model.applyMutation([&](Draft& draft) {
        renameValues(draft, index, values);
        for (const auto& [id, name] : nodes)
            draft.node(id).set_name(name);
        for (const auto& [scope, name] : functions)
            draft.function(scope)->set_name(name);
        for (NodeId id = 0; id < std::ssize(index.nodes()); ++id) {
            if (const auto called = functions.find(index.node(id).callee); called != functions.end())
                draft.node(id).set_op_type(called->second);
        }
    });
}

NameChanges PrefixNames::computeChanges(const Index& index) const
{
    for (const std::string& kind : keep) {
        if (!std::ranges::contains(kinds, kind))
            throwError(DiagnosticCode::InvalidArgument, Tr::tr("Cannot keep `%1`. Choose from %2."), kind,
                       formatQuotedList({kinds.begin(), kinds.end()}));
    }
    if (prefix.empty())
        return {};
    const auto shouldKeep = [&](std::string_view kind) { return std::ranges::contains(keep, kind); };
    const std::set<ValueId> outputs(std::from_range, index.scope(mainScope).outputs);
    const auto isKept = [&](ValueId id) {
        const Value& value = index.value(id);
        const bool isInput = value.isInput && value.scope == mainScope && !value.isInitializer();
        if (!isInput && !outputs.contains(id) && !value.isInitializer())
            return shouldKeep("edges") ||
                   (value.declared && !value.isInput && !value.isOutput && shouldKeep("value-infos"));
        return (isInput && shouldKeep("inputs")) || (outputs.contains(id) && shouldKeep("outputs")) ||
               (value.isInitializer() && shouldKeep("initializers"));
    };

    NameChanges changes;
    for (ValueId id = 0; id < std::ssize(index.values()); ++id) {
        const Value& value = index.value(id);
        if (!value.name.empty() && index.getRootScope(value.scope) == mainScope && !isKept(id) &&
            !hasFixedName(index, id))
            changes.values.emplace_hint(changes.values.end(), id, prefix + std::string(value.name));
    }
    for (NodeId id = 0; id < std::ssize(index.nodes()) && !shouldKeep("nodes"); ++id) {
        const Node& node = index.node(id);
        if (!node.proto->name().empty() && index.getRootScope(node.scope) == mainScope)
            changes.nodes.emplace_hint(changes.nodes.end(), id, prefix + node.proto->name());
    }
    for (const auto& [id, scope] : std::views::enumerate(index.scopes())) {
        if (scope.function && !shouldKeep("functions"))
            changes.functions[id] = prefix + scope.function->name();
    }
    return changes;
}

EditResult PrefixNames::applyTo(const Model& model, const Context& /*context*/) const
{
    const NameChanges names = computeChanges(model.index());
    if (!keep.empty()) // a common prefix on all names cannot create a conflict
        names.checkNameConflicts(model.index());
    return {names.applyToModel(model)};
}

EditDescriptor describePrefixNames()
{
    return makeDescriptor<PrefixNames>({
        .summary = "Add a prefix to names",
        .example = "model.onnx -o out.onnx encoder/ --keep inputs,outputs",
        .check = EditCheck::None,
        .parameters = {{"prefix", "PREFIX", "The text before each name", Required},
                       {.key = "keep",
                        .option = "--keep",
                        .help = "Leave these kinds of names unchanged; separate them with commas",
                        .flags = CommaSeparated,
                        .choices = {PrefixNames::kinds.begin(), PrefixNames::kinds.end()}}},
    });
}

NameChanges ReplaceInNames::computeChanges(const Index& index) const
{
    const QRegularExpression pattern(regex ? find : QString());
    if (find.isEmpty())
        throwError(DiagnosticCode::InvalidArgument, Tr::tr("Specify the text to find."));
    if (!pattern.isValid())
        throwError(DiagnosticCode::InvalidArgument, Tr::tr("`%1` is not a valid regular expression: %2."), find,
                   pattern.errorString());
    const auto addRename = [&](std::map<int, std::string>& names, int id, std::string_view name) {
        const QString oldName = toQt(name);
        const QString newName =
            regex ? QString(oldName).replace(pattern, replacement) : QString(oldName).replace(find, replacement);
        if (!name.empty() && newName != oldName)
            names.emplace_hint(names.end(), id, newName.toStdString());
    };
    NameChanges changes;
    for (ValueId id = 0; values && id < std::ssize(index.values()); ++id)
        addRename(changes.values, id, index.value(id).name);
    for (NodeId id = 0; nodes && id < std::ssize(index.nodes()); ++id)
        addRename(changes.nodes, id, index.node(id).proto->name());
    if (changes.count() == 0)
        throwError(DiagnosticCode::InvalidArgument, Tr::tr("Replacing `%1` changes no name."), find);
    return changes;
}

EditResult ReplaceInNames::applyTo(const Model& model, const Context& /*context*/) const
{
    const NameChanges names = computeChanges(model.index());
    names.checkNameConflicts(model.index());
    return {names.applyToModel(model), {Tr::tr("Names changed: %1.").arg(names.count())}};
}

EditDescriptor describeReplaceInNames()
{
    return makeDescriptor<ReplaceInNames>({
        .summary = "Find and replace in the names of values and nodes",
        .example = "model.onnx -o out.onnx /backbone/ /",
        .check = EditCheck::None,
        .parameters = {{"find", "FIND", "The text to find", Required},
                       {"replacement", "REPLACEMENT", "Its replacement; empty by default"},
                       {"regex", "--regex", "FIND is a regular expression, and \\1 its first group"},
                       {"values", "!--keep-values", "Leave the names of values unchanged"},
                       {"nodes", "!--keep-nodes", "Leave the names of nodes unchanged"}},
    });
}

} // namespace lapidary
