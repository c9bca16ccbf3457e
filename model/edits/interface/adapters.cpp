#include "model/edits/interface/adapting_edits.h"

#include "model/edits/compose/name_changes.h"
#include "model/ir/graph/dead_code.h"

namespace lapidary {
namespace {

QString formatSharedNameNote(std::string_view input, const std::string& output)
{
    return Tr::tr("`%1` was both an input and an output. They now differ, so the output is named `%2`.")
        .arg(input, output);
}

} // namespace

std::vector<OutputInsertionPoint> createOutputInsertionPoints(Draft& draft, const Index& index,
                                                              std::span<const ValueId> outputs,
                                                              const std::string& suffix, QStringList& notes)
{
    const std::set<ValueId> distinct(std::from_range, outputs);
    const auto isRequiredInput = [&](ValueId id) {
        return index.value(id).isInput && !index.value(id).isInitializer();
    };
    const std::vector<ValueId> computed(std::from_range, distinct | std::views::filter(std::not_fn(isRequiredInput)));
    const NewNames inner = detachOutputs(draft, index, computed, suffix);

    std::vector<OutputInsertionPoint> insertionPoints;
    for (const ValueId id : distinct) {
        const std::string name(index.value(id).name);
        OutputInsertionPoint& insertionPoint = insertionPoints.emplace_back(
            isRequiredInput(id) ? OutputInsertionPoint{id, name, draft.makeUniqueName(name + "_out")}
                                : OutputInsertionPoint{id, inner.at(id), name});
        if (isRequiredInput(id))
            notes << formatSharedNameNote(name, insertionPoint.outer);
        for (const auto& [output, info] :
             std::views::zip(index.scope(mainScope).outputs, *draft.graph()->mutable_output())) {
            if (output == id) {
                // The declaration may be the only source for the output type of an operator from another domain.
                if (const NodeId producer = index.value(id).producer;
                    producer != noId && !isDefaultDomain(index.node(producer).proto->domain()))
                    Builder(draft, index).declare(insertionPoint.inner, convertTypeFromProto(info.type()));
                info.set_name(insertionPoint.outer);
                insertionPoint.declarations.push_back(&info);
            }
        }
    }
    return insertionPoints;
}

InputInsertionPoint createInputInsertionPoint(Draft& draft, const Index& index, ValueId input,
                                              const std::string& suffix, QStringList& notes)
{
    const std::string name(index.value(input).name);
    const std::string inner = draft.makeUniqueName(name + suffix);
    renameValues(draft, index, {{input, inner}});
    if (std::ranges::contains(index.scope(mainScope).outputs, input))
        notes << formatSharedNameNote(name, inner);
    onnx::ValueInfoProto& declaration =
        *std::ranges::find(*draft.graph()->mutable_input(), inner, &onnx::ValueInfoProto::name);
    declaration.set_name(name);
    return {inner, declaration};
}

void eraseAdapterNode(Draft& draft, const Index& index, NodeId id, const std::string& name)
{
    const Node& node = index.node(id);
    renameValues(draft, index, {{node.inputs.front(), name}, {node.outputs.front(), name}});
    removeNodes(draft, index, {&id, 1}, true);
}

} // namespace lapidary
