#include "model/edits/interface/port_edits.h"

#include "model/ir/graph/dead_code.h"
#include "model/ir/graph/references.h"

namespace lapidary {
namespace {

void moveToFront(google::protobuf::RepeatedPtrField<onnx::ValueInfoProto>& list, const std::vector<std::string>& names)
{
    std::ranges::stable_sort(list.pointer_begin(), list.pointer_end(), {},
                             [&](const onnx::ValueInfoProto* info) { return std::ranges::find(names, info->name()); });
}

} // namespace

QString AddOutputs::describe() const
{
    return Tr::tr("Add %1 to the outputs").arg(formatBriefList(values));
}

EditResult AddOutputs::applyTo(const Model& model, const Context& context) const
{
    const Index& index = model.index();
    std::vector<ValueId> added;
    for (const std::string& name : values) {
        const ValueId id = findMainValue(index, name);
        if (std::ranges::contains(index.scope(mainScope).outputs, id) || std::ranges::contains(added, id))
            throwError(DiagnosticCode::NameConflict, Tr::tr("`%1` is an output already."), name);
        added.push_back(id);
    }
    QStringList notes;
    const PortTypes found = findPortTypes(model, added, types, sizes, notes, context);
    const Model result = model.applyMutation([&](Draft& draft) {
        for (const ValueId id : added) {
            declarePort(*draft.graph()->add_output(), index, id, found.at(id));
            eraseNamed(*draft.graph()->mutable_value_info(), index.value(id).name);
        }
    });
    return {result, notes};
}

QString RemoveOutputs::describe() const
{
    return Tr::tr("Remove %1 from the outputs").arg(formatBriefList(outputs));
}

EditResult RemoveOutputs::applyTo(const Model& model, const Context& /*context*/) const
{
    return {model.applyMutation([&](Draft& draft) {
        onnx::GraphProto& graph = *draft.graph();
        for (const std::string& name : outputs) {
            const Value& value = model.index().value(findOutput(model.index(), name));
            eraseNamed(*graph.mutable_output(), name);
            // The declaration may be the only source for the output type of an unknown operator.
            if (value.producer != noId && !std::ranges::contains(graph.value_info(), name, &onnx::ValueInfoProto::name))
                *graph.add_value_info() = *value.declared;
        }
        if (graph.output().empty())
            throwError(DiagnosticCode::InvalidArgument,
                       Tr::tr("A model requires an output. Add another output first."));
    })};
}

QString RemoveInputs::describe() const
{
    return Tr::tr("Remove %1 from the inputs").arg(formatBriefList(inputs));
}

EditResult RemoveInputs::applyTo(const Model& model, const Context& /*context*/) const
{
    const Index& index = model.index();
    return {model.applyMutation([&](Draft& draft) {
        for (const std::string& name : inputs) {
            const Value& value = index.value(findInput(index, name));
            if (!value.uses.empty())
                throwError(
                    {DiagnosticCode::ValueInUse,
                     Tr::tr("Cannot remove `%1`: %2 consumes it. Convert it to a constant, or reconnect that node.")
                         .arg(name, index.describe(value.uses.front().node)),
                     value.uses.front().node});
            if (value.isOutput)
                throwError(DiagnosticCode::ValueInUse,
                           Tr::tr("Cannot remove `%1`: it is an output too. Remove that first."), name);
            eraseNamed(*draft.graph()->mutable_input(), name);
            eraseNamed(*draft.graph()->mutable_value_info(), name);
            eraseIf(*draft.graph()->mutable_quantization_annotation(),
                    [&](const auto& annotation) { return annotation.tensor_name() == name; });
        }
    })};
}

QString ReorderPorts::describe() const
{
    return outputs.empty()  ? Tr::tr("Reorder the inputs")
           : inputs.empty() ? Tr::tr("Reorder the outputs")
                            : Tr::tr("Reorder the inputs and outputs");
}

EditResult ReorderPorts::applyTo(const Model& model, const Context& /*context*/) const
{
    for (const std::string& name : inputs)
        findInput(model.index(), name);
    for (const std::string& name : outputs)
        findOutput(model.index(), name);
    return {model.applyMutation([&](Draft& draft) {
        moveToFront(*draft.graph()->mutable_input(), inputs);
        moveToFront(*draft.graph()->mutable_output(), outputs);
    })};
}

EditDescriptor describeAddOutputs()
{
    return makeDescriptor<AddOutputs>({
        .summary = "Make values outputs",
        .example = "model.onnx -o out.onnx features",
        .parameters = appendPortTypeParameters({{"values", "VALUES", "Values of the main graph", Required}}),
    });
}

EditDescriptor describeRemoveOutputs()
{
    return makeDescriptor<RemoveOutputs>({
        .summary = "Remove outputs; prune removes what only they depended on",
        .example = "model.onnx -o out.onnx aux",
        .parameters = {{"outputs", "OUTPUTS", "Their names", Required}},
    });
}

EditDescriptor describeRemoveInputs()
{
    return makeDescriptor<RemoveInputs>({
        .summary = "Remove unused inputs",
        .example = "model.onnx -o out.onnx token_type_ids",
        .parameters = {{"inputs", "INPUTS", "Their names", Required}},
    });
}

EditDescriptor describeReorderPorts()
{
    return makeDescriptor<ReorderPorts>({
        .summary = "Reorder inputs or outputs",
        .example = "model.onnx -o out.onnx --outputs scores boxes",
        .check = EditCheck::None,
        .parameters = {{"inputs", "--inputs", "These inputs first; the others keep their order",
                        CommaSeparated | SeveralWords},
                       {"outputs", "--outputs", "These outputs first", CommaSeparated | SeveralWords}},
    });
}

} // namespace lapidary
