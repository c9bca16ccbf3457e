#include "views/inspector/inspector.h"

#include "model/analysis/summary/cost.h"
#include "model/analysis/summary/summary.h"
#include "model/base/text.h"
#include "model/ir/constant.h"

namespace lapidary {
namespace {

void addAttributes(InspectorHtmlBuilder& builder, const onnx::NodeProto& node, const OperatorSchema& doc)
{
    const auto isDefaulted = [&](const OperatorSchema::Attribute& attribute) {
        return !formatAttribute(attribute.defaultValue).isEmpty() && !findAttribute(node, attribute.name);
    };
    if (!node.attribute().empty() || std::ranges::any_of(doc.attributes, isDefaulted))
        builder.addSection(Tr::tr("Attributes"));
    builder.addRows({}, node.attribute_size(), [&](qsizetype i) {
        const onnx::AttributeProto& attribute = node.attribute(i);
        QString text = formatAttribute(attribute);
        if (attribute.name() == "to" || attribute.name() == "dtype")
            text += " (" + toQt(getElementTypeName(static_cast<ElementType>(attribute.i()))) + u')';
        builder.addTextRow(toQt(attribute.name()), text.isEmpty() ? Tr::tr("empty") : text);
    });
    for (const OperatorSchema::Attribute& attribute : doc.attributes | std::views::filter(isDefaulted))
        builder.addHtmlRow(toQt(attribute.name),
                           formatMutedText(Tr::tr("%1 (default)").arg(formatAttribute(attribute.defaultValue))));
}

void addCost(InspectorHtmlBuilder& builder, const Document& document, NodeId id)
{
    const RunShapes run = document.getCostShapes();
    CostCounter counter(document.current().index(), *run.shapes, run.description);
    const Cost cost = counter.computeNodeCost(id);
    if (cost.unknownNodes > 0 || cost.multiplyAccumulates == 0)
        return;
    const QString sizes = counter.formatAssumedSizes();
    builder.addSection(sizes.isEmpty() ? Tr::tr("One run") : Tr::tr("One run at %1").arg(sizes));
    builder.addTextRow(Tr::tr("MACs"),
                       formatCount(qRound64(std::min(cost.multiplyAccumulates, Cost::maxDisplayedValue))));
    builder.addTextRow(Tr::tr("Output bytes"),
                       formatCount(qRound64(std::min(cost.activationBytes, Cost::maxDisplayedValue))));
}

} // namespace

std::optional<OperatorSchema> findNodeSchema(const Index& index, const Node& node)
{
    if (node.callee == noId)
        return fetchDocumentedSchema(node.proto->domain(), node.proto->op_type(),
                                     index.opset(node.proto->domain(), node.scope));
    const onnx::FunctionProto& function = *index.scope(node.callee).function;
    OperatorSchema doc;
    for (const std::string& name : function.input())
        doc.inputs.push_back({name});
    for (const std::string& name : function.output())
        doc.outputs.push_back({name});
    return doc;
}

QString formatSchemaMarkdown(const OperatorSchema& doc)
{
    QString text = toQt(doc.text).trimmed();
    const auto appendList = [&](const QString& heading, const auto& items) {
        if (!items.empty())
            text += "\n\n**" + heading + "**";
        for (const auto& item : items)
            text += QStringLiteral("\n\n*%1*: %2").arg(item.name, toQt(item.description).simplified());
    };
    appendList(Tr::tr("Attributes"), doc.attributes);
    appendList(Tr::tr("Inputs"), doc.inputs);
    appendList(Tr::tr("Outputs"), doc.outputs);
    return text.replace("<br/>", "\n\n").replace("<br>", "\n\n");
}

QString formatNodeLink(const Index& index, NodeId id)
{
    const onnx::NodeProto& node = *index.node(id).proto;
    return formatLink(Item::fromNode(id), toQt(node.name().empty() ? node.op_type() : node.name()));
}

InspectorContent describeNode(const Document& document, NodeId id)
{
    const Index& index = document.current().index();
    const Node& node = index.node(id);
    const OperatorSchema doc = findNodeSchema(index, node).value_or(OperatorSchema());
    InspectorHtmlBuilder builder;
    builder.addTitle(toQt(node.proto->op_type()), toQt(node.proto->name()));
    builder.addTextRow(Tr::tr("Domain"),
                       isDefaultDomain(node.proto->domain()) ? QString() : toQt(node.proto->domain()));
    for (const Diagnostic& diagnostic : document.shapes()->diagnostics) {
        if (diagnostic.node == id)
            builder.addDiagnostic(diagnostic);
    }
    const ScopeId root = index.getRootScope(node.scope);
    if (const auto calls = std::ranges::count(index.nodes(), root, &Node::callee); calls > 1)
        builder.addParagraph(Tr::tr("All %1 calls of `%2` share this node, so editing it affects all of them.")
                                 .arg(formatCount(calls), toQt(index.scope(root).function->name())));
    addAttributes(builder, *node.proto, doc);

    const auto addValues = [&](const QString& heading, const std::vector<ValueId>& ids, const auto& getLabel) {
        builder.addRows(heading, std::ssize(ids), [&](qsizetype slot) {
            builder.addHtmlRow(toQt(getLabel(slot)), ids[slot] == noId ? formatMutedText(Tr::tr("omitted"))
                                                                       : formatValueCell(document, ids[slot]));
        });
    };
    addValues(Tr::tr("Inputs"), node.inputs,
              [&](size_t slot) { return OperatorSchema::getParameterName(doc.inputs, slot); });
    addValues(Tr::tr("Outer-scope inputs"), node.captures, [](size_t) { return std::string(); });
    addValues(Tr::tr("Outputs"), node.outputs,
              [&](size_t slot) { return OperatorSchema::getParameterName(doc.outputs, slot); });
    if (!node.outputs.empty() && node.outputs[0] != noId)
        builder.addParagraph(formatUnknownReason(index, document.shapes()->values[node.outputs[0]]));
    addCost(builder, document, id);
    addMetadata(builder, node.proto->metadata_props());

    const std::string notes =
        node.proto->doc_string() + (node.callee == noId ? "" : index.scope(node.callee).function->doc_string());
    if (!notes.empty()) {
        builder.addSection(Tr::tr("Description"));
        builder.addParagraph(toQt(notes));
    }
    if (doc.since == 0)
        return {builder.finish()};
    builder.addSection(formatMessage(Tr::tr("About %1, since opset %2"), doc.name, doc.since));
    return {builder.finish(), formatSchemaMarkdown(doc)};
}

InspectorContent describeNodes(const Document& document, const std::vector<NodeId>& nodes)
{
    const Index& index = document.current().index();
    std::map<std::string, int> operators;
    std::set<ValueId> consumedValues;
    std::set<ValueId> producedValues;
    std::vector<bool> isInside(index.nodes().size());
    for (const NodeId id : nodes)
        isInside[id] = true;
    std::int64_t parameters = 0;
    for (const NodeId id : nodes) {
        ++operators[getQualifiedOperatorName(*index.node(id).proto)];
        for (const ValueId input : index.node(id).inputs) {
            if (isParameter(index, input) && consumedValues.insert(input).second)
                parameters = addSizes(parameters, describeWeight(index, input).elements);
        }
        for (const ValueId output : index.node(id).outputs) {
            const auto isOutside = [&](const Use& use) { return !isInside[use.node]; };
            if (output != noId &&
                (index.value(output).isOutput || std::ranges::any_of(index.value(output).uses, isOutside)))
                producedValues.insert(output);
        }
    }
    std::erase_if(consumedValues, [&](ValueId id) { return findConstant(index, id).has_value(); });

    InspectorHtmlBuilder builder;
    builder.addTitle(Tr::tr("%1 nodes").arg(formatCount(std::ssize(nodes))),
                     Tr::tr("%1 parameters").arg(formatCount(parameters)));
    for (const auto& [heading, ids] : {std::pair(Tr::tr("Consumes"), std::vector(std::from_range, consumedValues)),
                                       {Tr::tr("Produces"), std::vector(std::from_range, producedValues)}}) {
        builder.addRows(heading, std::ssize(ids),
                        [&](qsizetype i) { builder.addHtmlParagraph(formatValueCell(document, ids[i]), 2); });
    }
    builder.addSection(Tr::tr("Operators"));
    for (const auto& [name, count] : operators)
        builder.addTextRow(formatCount(count), toQt(name));
    return {builder.finish()};
}

} // namespace lapidary
