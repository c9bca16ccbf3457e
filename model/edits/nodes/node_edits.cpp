#include "model/edits/nodes/node_edits.h"

#include "model/ir/graph/dead_code.h"
#include "model/ir/graph/references.h"
#include "model/ir/graph/rewriter.h"

namespace lapidary {
namespace {

bool isValueUsed(const Value& value)
{
    return value.isOutput || !value.uses.empty();
}

ValueId selectBypassInput(const Index& index, NodeId id, std::optional<int> slot)
{
    const std::vector<ValueId>& inputs = index.node(id).inputs;
    const std::vector<ValueId> nonConstantInputs = computeBoundary(index, {&id, 1}).inputs;
    if (const auto found = std::ranges::find_first_of(inputs, nonConstantInputs); !slot && found != inputs.end())
        return *found;
    if (slot.value_or(0) < 0 || slot.value_or(0) >= std::ssize(inputs) || inputs[slot.value_or(0)] == noId)
        throwError(DiagnosticCode::UnknownName, Tr::tr("Cannot bypass %1: it has no input %2 to forward."),
                   index.describe(id), slot.value_or(0));
    return inputs[slot.value_or(0)];
}

/// Removes the node `id` between `source` and the scope output `result`, whose name is preserved.
void bypassToOutput(Draft& draft, const Index& index, NodeId id, ValueId source, ValueId result)
{
    const Value& from = index.value(source);
    const Value& to = index.value(result);
    const std::string name(to.name);
    if (from.producer == noId || from.isOutput || from.scope != to.scope) {
        Builder(draft, index, to.scope).addNode("Identity", {std::string(from.name)}, name);
    } else {
        if (onnx::GraphProto* graph = draft.graph(from.scope))
            eraseNamed(*graph->mutable_value_info(), from.name);
        renameValues(draft, index, {{source, name}});
    }
    removeNodes(draft, index, {&id, 1}, true);
}

size_t countWeights(const Index& index)
{
    return std::ranges::count_if(index.values(), &Value::isInitializer);
}

} // namespace

EditResult RenameNode::applyTo(const Model& model, const Context& /*context*/) const
{
    const NameChanges change{.nodes = {{findNode(model.index(), node), name}}};
    change.checkNameConflicts(model.index());
    return {change.applyToModel(model)};
}

QString DeleteNodes::describe() const
{
    return Tr::tr("Delete %1").arg(formatBriefList(nodes));
}

EditResult DeleteNodes::applyTo(const Model& model, const Context& /*context*/) const
{
    const Index& index = model.index();
    return {model.applyMutation([&](Draft& draft) { removeNodes(draft, index, findNodes(index, nodes)); })};
}

EditResult BypassNode::applyTo(const Model& model, const Context& context) const
{
    const Index& index = model.index();
    const NodeId id = findNode(index, node);
    const ValueId source = selectBypassInput(index, id, input);
    const std::vector<ValueId>& outputs = index.node(id).outputs;
    if (outputs.empty() || outputs.front() == noId)
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("Cannot bypass %1: it produces no output. Delete it instead."), index.describe(id));
    for (const ValueId other : outputs | std::views::drop(1)) {
        if (other != noId && isValueUsed(index.value(other)))
            throwError(DiagnosticCode::ValueInUse,
                       Tr::tr("Cannot bypass %1: its other output `%2` is in use. Reconnect its consumers first."),
                       index.describe(id), index.value(other).name);
    }
    const Model result = rewriteGraph(model, [&](Draft& draft) {
        if (std::ranges::contains(index.scope(index.node(id).scope).outputs, outputs.front())) {
            bypassToOutput(draft, index, id, source, outputs.front());
        } else {
            replaceAllUses(draft, index, outputs.front(), source);
            removeNodes(draft, index, {&id, 1});
        }
    });
    return updateValueInfo(result, getValueNames(index, std::array{source, outputs.front()}), context);
}

QString ReconnectInput::describe() const
{
    return value.empty() ? formatMessage(Tr::tr("Disconnect input %1 of %2"), input, node)
                         : formatMessage(Tr::tr("Connect input %1 of %2 to %3"), input, node, value);
}

EditResult ReconnectInput::applyTo(const Model& model, const Context& context) const
{
    constexpr int maxSkippedInputs = 32;
    const Index& index = model.index();
    const NodeId id = findNode(index, node);
    const Node& consumer = index.node(id);
    if (input < 0 || input > std::ssize(consumer.inputs) + maxSkippedInputs)
        throwError(DiagnosticCode::UnknownName, Tr::tr("%1 has no input %2. Indices start at 0."), index.describe(id),
                   input);
    const Model result = rewriteGraph(model, [&](Draft& draft) {
        Builder builder(draft, index, consumer.scope);
        onnx::NodeProto& proto = draft.node(id);
        while (proto.input_size() <= input)
            proto.add_input();
        proto.set_input(input, value);
        resolveInput(proto, input, consumer.scope, model, builder, context);
        while (proto.input_size() > 0 && proto.input().rbegin()->empty()) // a variadic input cannot have an empty name
            proto.mutable_input()->RemoveLast();
    });
    return updateValueInfo(result, getValueNames(index, consumer.outputs), context);
}

QString SetAttributes::describe() const
{
    if (set.size() == 1 && remove.empty())
        return Tr::tr("Set %1 of %2 to %3").arg(set[0].name, node, set[0].value);
    return Tr::tr("Edit the attributes of %1").arg(node);
}

EditResult SetAttributes::applyTo(const Model& model, const Context& context) const
{
    const Index& index = model.index();
    const NodeId id = findNode(index, node);
    const Model result = model.applyMutation([&](Draft& draft) {
        onnx::NodeProto& proto = draft.node(id);
        for (const std::string& name : remove) {
            if (!findAttribute(proto, name))
                throwError(DiagnosticCode::UnknownName, Tr::tr("Cannot remove `%1`: %2 has no such attribute."), name,
                           index.describe(id));
            eraseNamed(*proto.mutable_attribute(), name);
        }
        setAttributes(draft, proto, index.opset(proto.domain(), index.node(id).scope), set);
    });
    return updateValueInfo(result, getValueNames(index, index.node(id).outputs), context);
}

EditResult Prune::applyTo(const Model& model, const Context& /*context*/) const
{
    const Model result = eliminateDeadCode(model, listInterfaceRoots(model));
    if (result == model)
        return {model, {Tr::tr("Every node and weight is in use.")}};
    const Index& before = model.index();
    const Index& after = result.index();
    EditResult edited{
        result,
        {formatMessage(Tr::tr("Removed nodes: %1, weights: %2, functions: %3."),
                       before.nodes().size() - after.nodes().size(), countWeights(before) - countWeights(after),
                       model.skeleton().functions_size() - result.skeleton().functions_size())}};
    std::vector<std::string> removedInputs = getValueNames(before, before.getOverridableInitializers());
    std::erase_if(removedInputs, [&](const std::string& name) { return after.find(name) != noId; });
    if (!removedInputs.empty() && model.skeleton().ir_version() >= minIrVersionForNonInputInitializers)
        edited.notes << Tr::tr("These were also inputs, and callers can no longer provide them: %1.")
                            .arg(formatQuotedList(removedInputs));
    return edited;
}

constexpr auto nodeHelp = "A node's name, or that of one of its outputs";

EditDescriptor describeDeleteNodes()
{
    return makeDescriptor<DeleteNodes>({
        .summary = "Delete nodes",
        .example = "model.onnx -o out.onnx /head/Softmax --force",
        .parameters = {{"nodes", "NODES", nodeHelp, Required}},
    });
}

EditDescriptor describeBypassNode()
{
    return makeDescriptor<BypassNode>({
        .summary = "Remove a node, and connect its consumers to its input",
        .example = "model.onnx -o out.onnx /head/Softmax",
        .parameters = {{"node", "NODE", nodeHelp, Required},
                       {"input", "--input", "The index of that input; by default the first that is not constant"}},
    });
}

EditDescriptor describeReconnectInput()
{
    return makeDescriptor<ReconnectInput>({
        .summary = "Connect an input of a node to another value",
        .example = "model.onnx -o out.onnx /head/Add 1 features",
        .parameters = {{"node", "NODE", nodeHelp, Required},
                       {"input", "INPUT", "The index of the input, from 0", Required},
                       {"value", "VALUE", "Its name, or a constant such as =0.5; if omitted, so is the input"}},
    });
}

EditDescriptor describeRenameNode()
{
    return makeDescriptor<RenameNode>({
        .summary = "Rename a node",
        .example = "model.onnx -o out.onnx Conv_0 stem",
        .check = EditCheck::None,
        .parameters = {{"node", "NODE", nodeHelp, Required}, {"name", "NAME", "Its new name", Required}},
    });
}

EditDescriptor describeSetAttributes()
{
    return makeDescriptor<SetAttributes>({
        .summary = "Set or remove attributes of a node",
        .example = "model.onnx -o out.onnx /act/LeakyRelu alpha=0.2",
        .parameters = {{"node", "NODE", nodeHelp, Required},
                       makeAttributeParameter("set", "ATTRIBUTES"),
                       {"remove", "--remove", "An attribute to remove"}},
    });
}

EditDescriptor describePrune()
{
    return makeDescriptor<Prune>({
        .summary = "Remove dead nodes, unused weights and uncalled functions",
        .example = "model.onnx -o lean.onnx",
        .check = EditCheck::None,
    });
}

} // namespace lapidary
