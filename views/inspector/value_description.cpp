#include "views/inspector/inspector.h"

#include "model/base/text.h"
#include "model/ir/constant.h"

namespace lapidary {
namespace {

QString getValueRoleName(const Index& index, ValueId id)
{
    const Value& value = index.value(id);
    if (value.isInitializer())
        return value.isInput ? Tr::tr("Overridable initializer") : Tr::tr("Weight");
    if (!value.isDefined())
        return Tr::tr("Missing value");
    if (value.isInput)
        return value.scope == mainScope ? Tr::tr("Input") : Tr::tr("Input of a subgraph or function");
    if (value.isOutput)
        return value.scope == mainScope ? Tr::tr("Output") : Tr::tr("Output of a subgraph or function");
    return findConstant(index, id) ? Tr::tr("Constant") : Tr::tr("Value");
}

void addElements(InspectorHtmlBuilder& builder, const Model& model, ValueId id)
{
    builder.addSection(Tr::tr("Data"));
    if (const onnx::TensorProto* tensor = findDenseConstant(model.index(), id)) {
        const std::int64_t count = countElements(tensor->dims()).value_or(0);
        const TensorSource* source = model.findTensorSource(*tensor);
        builder.addTextRow(Tr::tr("Elements"), formatCount(count));
        builder.addTextRow(Tr::tr("Size"), formatBytes(computeRawSize(tensor->data_type(), count)));
        builder.addTextRow(Tr::tr("Stored in"),
                           source && source->isExternal() ? toQt(source->location()) : Tr::tr("the model file"));
        builder.addTextRow(Tr::tr("Values"), formatFirstElements(model, id, 64));
    }
    builder.addHtmlParagraph(formatLink(Item::fromValue(id), Tr::tr("Open as a table or an image"), "tensor"), 6);
}

} // namespace

QString formatFirstElements(const Model& model, ValueId id, std::int64_t maxCount)
{
    const onnx::TensorProto* proto = findDenseConstant(model.index(), id);
    if (!proto || model.findTensorSource(*proto))
        return {};
    const Result<QString> text = catchErrors([&] {
        const Tensor tensor = model.tensor(*proto);
        QStringList items;
        for (std::int64_t i = 0; i < std::min(maxCount, tensor.count()); ++i)
            items << formatElement(tensor, i);
        return items.join(", ") + (tensor.count() > maxCount ? ", …" : "");
    });
    return text.value_or(QString());
}

QString formatValueCell(const Document& document, ValueId id)
{
    const Model& model = document.current();
    const Value& value = model.index().value(id);
    const ValueType& type = document.shapes()->type(id);
    QString cell = formatLink(Item::fromValue(id), toQt(value.name)) + "<br>" + formatMutedText(formatType(type));
    const auto count = getStaticDims(type.shape).and_then([](const auto& dims) { return countElements(dims); });
    constexpr int maxInlineElements = 8;
    if (const QString elements =
            count <= maxInlineElements ? formatFirstElements(model, id, maxInlineElements) : QString();
        !elements.isEmpty())
        cell += " = " + elements.left(200).toHtmlEscaped();
    else if (findConstant(model.index(), id))
        cell += " &nbsp;" + formatLink(Item::fromValue(id), Tr::tr("View"), "tensor");
    return cell;
}

InspectorContent describeValue(const Document& document, ValueId id)
{
    const Model& model = document.current();
    const Index& index = model.index();
    const Value& value = index.value(id);
    const InferredType& inferred = document.shapes()->values[id];
    InspectorHtmlBuilder builder;
    builder.addTitle(getValueRoleName(index, id), toQt(value.name));
    for (const Diagnostic& diagnostic : document.shapes()->diagnostics) {
        if (diagnostic.value == id)
            builder.addDiagnostic(diagnostic);
    }

    builder.addSection(Tr::tr("Type"));
    const ValueType declared = getDeclaredType(index, id);
    const ValueType& type = value.sparseInitializer ? declared : inferred.type;
    builder.addTextRow(Tr::tr("Type"), type.shape ? formatTypeName(type) : formatType(type));
    builder.addTextRow(Tr::tr("Shape"), formatShape(type.shape));
    if (declared.kind != TypeKind::Unknown && declared != type)
        builder.addTextRow(Tr::tr("Declared as"), formatType(declared));
    if (value.declared)
        builder.addTextRow(Tr::tr("Denotation"), toQt(value.declared->type().denotation()));
    builder.addParagraph(formatSizeMultiples(*document.shapes(), type).join(u' '));
    builder.addParagraph(formatUnknownReason(index, inferred));
    if (inferred.unknownReasonNode != noId)
        builder.addHtmlParagraph(formatLink(Item::fromNode(inferred.unknownReasonNode), Tr::tr("Go to that node")), 0);
    if (findConstant(index, id))
        addElements(builder, model, id);

    const auto addNode = [&](NodeId node) {
        builder.addHtmlRow(toQt(index.node(node).proto->op_type()), formatNodeLink(index, node));
    };
    builder.addRows(Tr::tr("Produced by"), value.producer == noId ? 0 : 1, [&](qsizetype) { addNode(value.producer); });
    builder.addRows(Tr::tr("Consumed by"), std::ssize(value.uses), [&](qsizetype i) { addNode(value.uses[i].node); });
    if (value.declared) {
        builder.addParagraph(toQt(value.declared->doc_string()));
        addMetadata(builder, value.declared->metadata_props());
    }
    return {builder.finish()};
}

} // namespace lapidary
