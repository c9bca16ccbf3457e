#include "model/edits/nodes/node_edits.h"

#include "model/analysis/operator_schema.h"
#include "model/base/text.h"
#include "model/ir/graph/dead_code.h"
#include "model/ir/graph/references.h"
#include "model/ir/graph/rewriter.h"

namespace lapidary {
namespace {

/// Where a new node is inserted, and which nodes it replaces.
struct InsertionSite {
    ScopeId scope = mainScope;
    ValueId edge = noId;
    NodeId consumer = noId;
    std::vector<NodeId> replaced;
    Boundary boundary;
};

InsertionSite findInsertionSite(const Index& index, const AddNode& edit)
{
    InsertionSite site;
    if ((!edit.on.empty() && !edit.replacing.empty()) || (edit.on.empty() && !edit.consumer.empty()))
        throwError(
            DiagnosticCode::InvalidArgument,
            Tr::tr(
                "A node is either inserted on a value's edge, optionally for one consumer, or replaces other nodes."));
    if (!edit.replacing.empty()) {
        site.replaced = findOutermostNodes(index, findNodes(index, edit.replacing));
        site.boundary = computeBoundary(index, site.replaced);
        site.scope = index.node(site.replaced.front()).scope;
    } else if (!edit.on.empty()) {
        site.edge = findValue(index, edit.on);
        site.consumer = edit.consumer.empty() ? noId : findNode(index, edit.consumer);
        if (site.consumer != noId && !std::ranges::contains(index.node(site.consumer).inputs, site.edge))
            throwError(DiagnosticCode::InvalidArgument, Tr::tr("%1 does not consume `%2`."),
                       index.describe(site.consumer), edit.on);
        site.scope = site.consumer == noId ? index.value(site.edge).scope : index.node(site.consumer).scope;
    } else {
        for (const std::string& operand : edit.inputs) { // the innermost, as inner scopes have higher ids
            if (const Result<ValueId> id = catchErrors([&] { return findValue(index, operand); }))
                site.scope = std::max(site.scope, index.value(*id).scope);
        }
    }
    return site;
}

std::vector<std::string> collectInputTexts(const AddNode& edit, const InsertionSite& site, const Index& index)
{
    std::vector<std::string> inputs = edit.inputs.empty() ? getValueNames(index, site.boundary.inputs) : edit.inputs;
    if (site.edge != noId && !std::ranges::contains(inputs, edit.on) &&
        !std::ranges::contains(inputs, index.value(site.edge).name))
        inputs.insert(inputs.begin(), edit.on);
    return inputs;
}

/// An output may reuse the name of a replaced node's output, or one that is consumed but undefined.
std::vector<NamedArgument> resolveOutputs(const AddNode& edit, const InsertionSite& site, Draft& draft,
                                          const Index& index)
{
    std::vector<NamedArgument> outputs = edit.outputs;
    for (const ValueId id : outputs.empty() ? site.boundary.outputs : std::vector<ValueId>())
        outputs.push_back({std::string(index.value(id).name)});
    if (outputs.empty())
        outputs.emplace_back();
    std::set<std::string> outputNames;
    for (NamedArgument& output : outputs) {
        const ValueId id = index.find(output.name, site.scope);
        const bool isFree =
            id == noId ? draft.makeUniqueName(output.name) == output.name
                       : !index.value(id).isDefined() || std::ranges::contains(site.replaced, index.value(id).producer);
        if (output.name.empty())
            output.name = draft.makeUniqueName((edit.name.empty() ? edit.op : edit.name) + "_output");
        else if (!isFree || !outputNames.insert(output.name).second)
            throwError(DiagnosticCode::NameConflict, Tr::tr("Cannot name an output `%1`: another value has that name."),
                       output.name);
    }
    for (const ValueId id : site.boundary.outputs) {
        const Value& value = index.value(id);
        if (!outputNames.contains(std::string(value.name)) && (value.isOutput || !value.uses.empty()))
            throwError(DiagnosticCode::ValueInUse,
                       Tr::tr("The nodes to replace produce `%1`, which is in use. Make it an output of the new node."),
                       value.name);
    }
    return outputs;
}

/// Unless `isNamed`, the new node takes over the name of a scope's output, and the old value is renamed.
void spliceIntoEdge(onnx::NodeProto& node, bool isNamed, const InsertionSite& site, Draft& draft, const Index& index)
{
    const Value& value = index.value(site.edge);
    if (site.consumer != noId) {
        std::ranges::replace(*draft.node(site.consumer).mutable_input(), value.name, node.output(0));
    } else if (value.producer != noId && std::ranges::contains(index.scope(site.scope).outputs, site.edge)) {
        const std::string name = isNamed ? node.output(0) : std::string(value.name);
        detachOutputs(draft, index, {&site.edge, 1}, "_before_" + node.op_type());
        replaceAllUses(draft, index, site.edge, name);
        node.set_output(0, name);
        renameScopeOutput(draft, index, site.scope, site.edge, name);
    } else {
        replaceAllUses(draft, index, site.edge, node.output(0));
        if (site.scope != mainScope) // a subgraph may return its own input
            renameScopeOutput(draft, index, site.scope, site.edge, node.output(0));
    }
}

/// Also removes the weights and constant nodes that only the replaced nodes used.
void removeReplacedNodes(Draft& draft, const Index& index, const InsertionSite& site, const onnx::NodeProto& added)
{
    LiveSet kept(index, true);
    const auto remove = [&](NodeId id) {
        kept.nodes[id] = false;
        for (const ValueId output : index.node(id).outputs) {
            if (output != noId)
                kept.values[output] = std::ranges::contains(added.output(), index.value(output).name);
        }
    };
    const auto isUseRetained = [&](const Use& use) {
        NodeId id = use.node;
        while (id != noId && kept.nodes[id])
            id = index.scope(index.node(id).scope).owner;
        return id == noId;
    };
    const auto isUnused = [&](ValueId id) {
        return id == noId ||
               (!index.value(id).isOutput && !std::ranges::contains(added.input(), index.value(id).name) &&
                std::ranges::none_of(index.value(id).uses, isUseRetained));
    };
    std::ranges::for_each(site.replaced, remove);
    for (std::vector<ValueId> pending = site.boundary.constants; !pending.empty();) {
        const ValueId id = pending.back();
        pending.pop_back();
        if (id == noId || !isUnused(id))
            continue;
        const NodeId producer = index.value(id).producer;
        if (index.value(id).isInitializer()) {
            kept.values[id] = index.isOverridable(id);
        } else if (producer != noId && kept.nodes[producer] &&
                   std::ranges::all_of(index.node(producer).outputs, isUnused)) {
            remove(producer);
            pending.append_range(index.node(producer).inputs);
        }
    }
    removeAllExcept(draft, index, kept);
}

} // namespace

QString AddNode::describe() const
{
    return !replacing.empty() ? Tr::tr("Replace %1 with %2").arg(formatBriefList(replacing), op)
           : !on.empty()      ? Tr::tr("Insert %1 on %2").arg(op, on)
                              : Tr::tr("Add a %1 node").arg(op);
}

EditResult AddNode::applyTo(const Model& model, const Context& context) const
{
    if (op.empty() || version < 1)
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("A node needs an operator, and its domain a version of 1 or more."));
    const Index& index = model.index();
    const InsertionSite site = findInsertionSite(index, *this);
    std::vector<std::string> outputNames;
    const Model result = rewriteGraph(model, [&](Draft& draft) {
        Builder builder(draft, index, site.scope);
        const std::vector<std::string> operands = collectInputTexts(*this, site, index);
        const std::vector<NamedArgument> results = resolveOutputs(*this, site, draft, index);
        const auto isReplaced = [&](NodeId id) { return index.node(id).proto->name() == name; };
        const bool inheritsName = !name.empty() && std::ranges::any_of(site.replaced, isReplaced);
        const std::string nodeName = inheritsName ? name : builder.makeUniqueNodeName(name.empty() ? op : name);
        if (!name.empty() && nodeName != name)
            throwError(DiagnosticCode::NameConflict, Tr::tr("Another node is named `%1`. Choose another name."), name);

        onnx::NodeProto& node = *draft.nodes(site.scope).Add();
        node.set_op_type(op);
        node.set_name(nodeName);
        if (!isDefaultDomain(domain))
            node.set_domain(domain);
        node.mutable_input()->Assign(operands.begin(), operands.end());
        for (int slot = 0; slot < node.input_size(); ++slot)
            resolveInput(node, slot, site.scope, model, builder, context);
        for (const NamedArgument& output : results)
            node.add_output(output.name);
        setAttributes(draft, node, isDefaultDomain(domain) ? builder.opset() : builder.import(domain, version),
                      attributes);
        if (site.edge != noId)
            spliceIntoEdge(node, !outputs.empty() && !outputs.front().name.empty(), site, draft, index);
        if (!site.replaced.empty())
            removeReplacedNodes(draft, index, site, node);

        outputNames.assign_range(node.output());
        for (const auto& [output, requestedOutput] : std::views::zip(outputNames, results)) {
            // There is no other source for the output types of a plugin operator.
            const ValueId replacedValue = site.replaced.empty() ? noId : index.find(output, site.scope);
            if (!requestedOutput.value.isEmpty())
                builder.declare(output, parseType(requestedOutput.value));
            else if (replacedValue != noId && index.getRootScope(site.scope) == mainScope &&
                     inferValueType(model, replacedValue, context).element != 0)
                builder.declare(output, inferValueType(model, replacedValue, context));
        }
    });
    EditResult edited = updateValueInfo(result, outputNames, context);
    for (const Diagnostic& diagnostic : edited.shapes->diagnostics) {
        const onnx::NodeProto* node = diagnostic.node == noId ? nullptr : result.index().node(diagnostic.node).proto;
        if (!node || !std::ranges::equal(node->output(), outputNames))
            continue;
        // Deferred until an error occurs, because the worker call takes half as long as the rest of the edit.
        const int opset = result.index().opset(domain, result.index().node(diagnostic.node).scope);
        const OperatorSchema* schema = isDefaultDomain(domain) ? findOperatorSchema(*node, opset) : nullptr;
        for (const OperatorSchema& other : listOperatorSchemas()) {
            if (!schema && isDefaultDomain(domain) && other.domain.empty() && other.name != op &&
                toQt(other.name).compare(toQt(op), Qt::CaseInsensitive) == 0)
                throwError(DiagnosticCode::UnknownName,
                           Tr::tr("There is no operator `%1`. Use `%2`, or specify a domain for a custom operator."),
                           op, other.name);
        }
        if (schema && node->output_size() < schema->minOutputCount) {
            AddNode complete = *this;
            for (const std::string& output :
                 outputs.empty() ? getValueNames(index, site.boundary.outputs) : std::vector<std::string>())
                complete.outputs.push_back({output});
            complete.outputs.resize(schema->minOutputCount);
            return complete.applyTo(model, context);
        }
        if (diagnostic.severity == Severity::Warning)
            edited.notes << Tr::tr("Warning: %1").arg(diagnostic.message);
    }
    return edited;
}

EditDescriptor describeAddNode()
{
    const auto parseOutput = [](const QString& word, QJsonObject& step) {
        appendItem(step, "outputs",
                   fieldsToJson(NamedArgument{word.section(u'=', 0, 0).toStdString(), word.section(u'=', 1)}));
    };
    return makeDescriptor<AddNode>({
        .summary = "Add a node: on an edge, as a replacement for others, or unconnected",
        .example = "model.onnx -o out.onnx Softmax --on logits --attribute axis=-1",
        .parameters =
            {{"op", "OPERATOR", "Such as Relu, or a plugin's name", Required},
             {"domain", "--domain", "For an operator that is not a standard one"},
             {"version", "--domain-version", "If the model does not import the domain yet; 1 by default"},
             {"name", "--name", "The node's name"},
             {"inputs", "--input", "A value, or a constant such as =0.5 or '=int64[2] 1,-1'"},
             {"outputs",
              "--output",
              "With the type to declare, such as y=float32[N,4]",
              {},
              "NAME[=TYPE]",
              parseOutput},
             makeAttributeParameter("attributes", "--attribute"),
             {"on", "--on", "Insert it after this value", {}, "VALUE"},
             {.key = "reader",
              .option = "--reader",
              .help = "Only on the edge to this node",
              .valueName = "NODE",
              .requiredOption = "--on"},
             {.key = "replacing", .option = "--replace", .help = "A node that it replaces", .excludedOption = "--on"}},
    });
}

} // namespace lapidary
