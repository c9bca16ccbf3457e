#include "model/passes/match_context.h"

#include "model/ir/graph/builder.h"
#include "model/ir/graph/dead_code.h"
#include "model/ir/graph/references.h"

namespace lapidary {
namespace {

std::vector<bool> findValuesWithDuplicateNames(const Index& index)
{
    std::vector<bool> hasDuplicateName(index.values().size());
    absl::flat_hash_map<std::pair<ScopeId, std::string_view>, ValueId> first;
    for (ValueId id = 0; index.scopes().size() > 1 && id < std::ssize(hasDuplicateName); ++id) {
        const auto [entry, isNew] =
            first.try_emplace({index.getRootScope(index.value(id).scope), index.value(id).name}, id);
        if (!isNew)
            hasDuplicateName[id] = hasDuplicateName[entry->second] = true;
    }
    return hasDuplicateName;
}

} // namespace

Model makeValueNamesUnique(const Model& model)
{
    const Index& index = model.index();
    const std::vector<bool> hasDuplicateName = findValuesWithDuplicateNames(index);
    if (!std::ranges::contains(hasDuplicateName, true))
        return model;
    return model.applyMutation([&](Draft& draft) {
        NewNames names;
        for (ValueId id = 0; id < std::ssize(hasDuplicateName); ++id) {
            if (hasDuplicateName[id] && index.scope(index.value(id).scope).parent != noId && !hasFixedName(index, id))
                names[id] = draft.makeUniqueName(std::string(index.value(id).name));
        }
        renameValues(draft, index, names);
    });
}

Model eliminateNoOps(const Model& model, const std::function<bool(NodeId)>& forwardsInput)
{
    const Index& index = model.index();
    const std::vector<bool> hasDuplicateName = findValuesWithDuplicateNames(index);
    LiveSet kept(index, true);
    std::map<ValueId, ValueId> sources;
    NewNames names;
    for (NodeId id = 0; id < std::ssize(index.nodes()); ++id) {
        const Node& node = index.node(id);
        if (node.inputs.empty() || node.outputs.empty() || node.inputs[0] == noId || node.outputs[0] == noId ||
            !forwardsInput(id))
            continue;
        const ValueId output = node.outputs[0];
        const ValueId input = sources.contains(node.inputs[0]) ? sources[node.inputs[0]] : node.inputs[0];
        const Value& source = index.value(input);
        if (!index.value(output).isOutput && !hasDuplicateName[input]) {
            sources[output] = input;
            kept.nodes[id] = kept.values[output] = false;
        } else if (index.value(output).isOutput && !hasDuplicateName[output] && source.producer != noId &&
                   kept.nodes[source.producer] && source.scope == node.scope && !source.isOutput &&
                   !names.contains(input)) {
            names[input] = index.value(output).name;
            kept.nodes[id] = kept.values[input] = false;
        }
    }
    if (sources.empty() && names.empty())
        return model;
    for (const auto& [output, input] : sources)
        names[output] = names.contains(input) ? names[input] : std::string(index.value(input).name);
    return model.applyMutation([&](Draft& draft) {
        removeAllExcept(draft, index, kept);
        renameValues(draft, index, names);
    });
}

} // namespace lapidary
