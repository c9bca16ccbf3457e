#include "model/edits/compose/extract_part.h"

#include "model/analysis/shape_inference.h"
#include "model/edits/interface/port_edits.h"
#include "model/edits/result_check.h"
#include "model/ir/graph/references.h"
#include "model/ir/graph/rewriter.h"
#include "model/passes/match_context.h"

namespace lapidary {
namespace {

/// Finds a value of the main graph or of a subgraph. One in a function has no single meaning.
ValueId findCutValue(const Index& index, const std::string& reference)
{
    const ValueId id = findValue(index, reference);
    const ScopeId scope = index.value(id).scope;
    return scope != mainScope && index.getRootScope(scope) == mainScope ? id : findMainValue(index, reference);
}

/// Returns the innermost scope of `values`. Throws a DiagnosticError if they are in subgraphs that are not nested.
ScopeId findInnermostScope(const Index& index, std::span<const ValueId> values)
{
    ScopeId innermost = mainScope;
    for (const ValueId id : values) // a scope has a higher id than its parent
        innermost = std::max(innermost, index.value(id).scope);
    for (const ValueId id : values) {
        if (index.find(index.value(id).name, innermost) != id)
            throwError(DiagnosticCode::InvalidArgument,
                       Tr::tr("`%1` is not visible from the subgraph of the other values. Choose values of one branch "
                              "or loop body."),
                       index.value(id).name);
    }
    return innermost;
}

/// Replaces the owner of `scope`, and its owners in turn, with the scope's nodes: an If with that branch, and a loop
/// with one iteration, whose inputs and outputs become the model's. Value names must be unique.
Model hoistSubgraph(const Model& model, ScopeId scope, const Context& context)
{
    const Index& index = model.index();
    return rewriteGraph(model, [&](Draft& draft) {
        const auto declare = [&](onnx::ValueInfoProto& info, ValueId id) {
            setDeclaration(info, index.value(id).name, inferValueType(model, id, context));
        };
        bool hasNewOutputs = false;
        for (ScopeId id = scope; id != mainScope; id = index.scope(id).parent) {
            const Scope& inner = index.scope(id);
            const onnx::GraphProto& graph = *draft.graph(id);
            onnx::GraphProto& parent = *draft.graph(inner.parent);
            parent.mutable_node()->MergeFrom(graph.node());
            parent.mutable_initializer()->MergeFrom(graph.initializer());
            parent.mutable_sparse_initializer()->MergeFrom(graph.sparse_initializer());
            parent.mutable_value_info()->MergeFrom(graph.value_info());
            for (const ValueId input : inner.inputs)
                declare(*draft.graph()->add_input(), input);
            const Node& owner = index.node(inner.owner);
            if (isOp(*owner.proto, "If")) {
                for (const auto& [result, output] : std::views::zip(graph.output(), owner.proto->output()))
                    Builder(draft, index, inner.parent).addNode("Identity", {result.name()}, output);
            } else if (!std::exchange(hasNewOutputs, true)) {
                draft.graph()->clear_output();
                for (const ValueId output : inner.outputs)
                    declare(*draft.graph()->add_output(), output);
            }
            eraseIf(*parent.mutable_node(),
                    [erased = &draft.node(inner.owner)](const auto& node) { return &node == erased; });
        }
    });
}

std::vector<ValueId> findUniqueCutValues(const Index& index, const std::vector<std::string>& names,
                                         std::span<const ValueId> additionalValues)
{
    std::vector<ValueId> values;
    const auto add = [&](ValueId id) {
        if (!std::ranges::contains(values, id))
            values.push_back(id);
    };
    for (const std::string& name : names)
        add(findCutValue(index, name));
    std::ranges::for_each(additionalValues, add);
    return values;
}

/// Detaches each new input from its definition: erases its initializer, or renames the output of a retained producer.
void replaceProducersWithInputs(Draft& draft, const Index& index, const ExtractPart::GraphCut& cut)
{
    for (const ValueId id : cut.inputs) {
        const Value& value = index.value(id);
        if (value.isInitializer())
            removeInitializer(draft, value);
        if (value.producer != noId && cut.parts.nodes[value.producer])
            *std::ranges::find(*draft.node(value.producer).mutable_output(), value.name) =
                draft.makeUniqueName(std::string(value.name) + "_unused");
    }
}

void replaceInterface(onnx::GraphProto& graph, const Index& index, const ExtractPart::GraphCut& cut,
                      const PortTypes& types)
{
    std::unordered_set<std::string_view> ports;
    const auto declare = [&](auto& list, ValueId id) {
        declarePort(*list.Add(), index, id, types.at(id));
        ports.insert(index.value(id).name);
    };
    google::protobuf::RepeatedPtrField<onnx::ValueInfoProto> inputs;
    for (const ValueId id : cut.inputs)
        declare(inputs, id);
    for (const onnx::ValueInfoProto& input : graph.input()) {
        if (index.value(index.find(input.name())).isInitializer() && !ports.contains(input.name()))
            *inputs.Add() = input;
    }
    *graph.mutable_input() = inputs;
    graph.clear_output();
    for (const ValueId id : cut.outputs)
        declare(*graph.mutable_output(), id);
    eraseIf(*graph.mutable_value_info(), [&](const onnx::ValueInfoProto& info) { return ports.contains(info.name()); });
}

} // namespace

ExtractPart::GraphCut ExtractPart::computeSubgraph(const Index& index) const
{
    if (from.empty() && to.empty() && nodes.empty())
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("Specify what to extract: start values, end values, or nodes."));
    const std::vector<NodeId> selectedNodes = findOutermostNodes(index, findNodes(index, nodes));
    if (!selectedNodes.empty() && index.getRootScope(index.node(selectedNodes.front()).scope) != mainScope)
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("%1 is inside a function. Expand the function first, with Change Opset."),
                   index.describe(selectedNodes.front()));
    const Boundary boundary = selectedNodes.empty() ? Boundary() : computeBoundary(index, selectedNodes);
    const std::vector<ValueId> starts = findUniqueCutValues(index, from, boundary.inputs);
    std::vector<ValueId> ends = findUniqueCutValues(index, to, boundary.outputs);
    if (ends.empty()) {
        std::vector<ValueId> seeds = starts;
        for (const ValueId id : starts) { // a value in a subgraph leads to the outputs of its owners
            for (NodeId owner = index.scope(index.value(id).scope).owner; owner != noId;
                 owner = index.scope(index.node(owner).scope).owner)
                seeds.append_range(index.node(owner).outputs);
        }
        const std::vector<bool> reached = index.markDownstreamValues(seeds);
        std::ranges::copy_if(index.scope(mainScope).outputs, std::back_inserter(ends),
                             [&](ValueId id) { return reached[id]; });
    }
    if (ends.empty())
        throwError(DiagnosticCode::InvalidArgument, Tr::tr("No output depends on %1. Specify the end values."),
                   formatQuotedList(getValueNames(index, starts)));

    GraphCut cut{starts, ends, computeLiveSet(index, ends, starts)};
    for (const ValueId id : starts) {
        if (!cut.parts.values[id])
            cut.notes << Tr::tr("The extracted model does not consume `%1`, which is still declared as an input.")
                             .arg(index.value(id).name);
        cut.parts.values[id] = true;
    }
    std::vector<ValueId> originalInputs = index.getRequiredInputs();
    std::erase_if(originalInputs, [&](ValueId id) { return !cut.parts.values[id]; });
    std::vector<ValueId> implicitInputs = originalInputs;
    std::erase_if(implicitInputs, [&](ValueId id) { return std::ranges::contains(starts, id); });
    if (!implicitInputs.empty())
        cut.inputs = findUniqueCutValues(index, getValueNames(index, originalInputs), starts);
    if (!implicitInputs.empty() && !starts.empty())
        cut.notes << Tr::tr("The extracted model also requires these inputs: %1.")
                         .arg(formatQuotedList(getValueNames(index, implicitInputs)));
    return cut;
}

QString ExtractPart::describe() const
{
    if (!nodes.empty())
        return Tr::tr("Extract %1").arg(formatBriefList(nodes));
    return to.empty()     ? Tr::tr("Extract from %1 on").arg(formatBriefList(from))
           : from.empty() ? Tr::tr("Extract up to %1").arg(formatBriefList(to))
                          : Tr::tr("Extract from %1 to %2").arg(formatBriefList(from), formatBriefList(to));
}

EditResult ExtractPart::applyTo(const Model& model, const Context& context) const
{
    const Index& index = model.index();
    GraphCut part = computeSubgraph(index);
    std::vector<ValueId> ports = part.inputs;
    ports.append_range(part.outputs);
    if (const ScopeId scope = findInnermostScope(index, ports); scope != mainScope) {
        const Model renamed = makeValueNamesUnique(model);
        const auto translate = [&](const std::string& reference) {
            return std::string(renamed.index().value(findValue(index, reference)).name);
        };
        ExtractPart hoisted{mapToVector(from, translate), mapToVector(to, translate), {}, types, sizes};
        for (const NodeId id : findOutermostNodes(index, findNodes(index, nodes)))
            hoisted.nodes.push_back(renamed.index().node(id).proto->output(0));
        return hoisted.applyTo(hoistSubgraph(renamed, scope, context), context);
    }

    const PortTypes portTypes = findPortTypes(model, ports, types, sizes, part.notes, context);
    if (model.skeleton().training_info_size() > 0)
        part.notes << Tr::tr("The training graphs apply to the whole model, and were omitted.");
    const Model result = rewriteGraph(model, [&](Draft& draft) {
        replaceProducersWithInputs(draft, index, part);
        removeAllExcept(draft, index, part.parts);
        replaceInterface(*draft.graph(), index, part, portTypes);
        draft.skeleton().clear_training_info();
    });
    if (types.empty())
        return {result, part.notes};
    std::vector<ValueId> retyped;
    for (const NamedArgument& argument : types) {
        if (const ValueId id = result.index().find(argument.name); result.index().value(id).isInput)
            retyped.push_back(id);
    }
    EditResult edited = updateValueInfo(result, retyped, context);
    edited.notes = part.notes;
    return edited;
}

EditDescriptor describeExtractPart()
{
    return makeDescriptor<ExtractPart>({
        .summary = "Extract the subgraph between some values",
        .example = "model.onnx -o backbone.onnx --to features",
        .parameters = appendPortTypeParameters(
            {{"from", "--from", "A value that becomes an input"},
             {"to", "--to", "A value that becomes an output; by default, the outputs after --from"},
             {"nodes", "--node", "A node to keep, with its inputs and outputs"}}),
    });
}

} // namespace lapidary
