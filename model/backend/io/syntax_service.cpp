#include "model/backend/inference/node_context.h"
#include "model/backend/server.h"
#include "model/io/model/text_format.h"
#include "model/ir/graph/rewriter.h"

#include <QRegularExpression>

#include <onnx/defs/parser.h>
#include <onnx/defs/schema.h>

namespace lapidary {
namespace {

/// Rewrites `alpha: float = 2`, which ONNX's printer writes and its parser misreads, to `2.0`.
std::string addDecimalPoints(std::string_view text)
{
    static const QRegularExpression attribute(
        R"("(?:[^"\\]|\\.)*+"(*SKIP)(*FAIL)|:\s*floats?\s*=\s*\K(?:\[[^\]]*\]|[-+\w.]+))");
    static const QRegularExpression integer(R"((?<![\w.+-])([-+]?\d+)(?![\w.]))");
    const QString source = QString::fromLatin1(text);
    QString result;
    qsizetype end = 0;
    for (const QRegularExpressionMatch& match : attribute.globalMatch(source)) {
        result += source.sliced(end, match.capturedStart() - end) + match.captured().replace(integer, "\\1.0");
        end = match.capturedEnd();
    }
    return (result + source.sliced(end)).toLatin1().toStdString();
}

/// Without a type annotation, only the schema shows that the attribute `alpha = 2` is a float.
void convertIntegerLiterals(onnx::NodeProto& node, const onnx::ModelProto& model)
{
    const onnx::OperatorSetIdProto* entry = findImport(model.opset_import(), node.domain());
    const onnx::OpSchema* schema = entry ? findSchema(node, static_cast<int>(entry->version())) : nullptr;
    for (onnx::AttributeProto& attribute : *node.mutable_attribute()) {
        if (!schema || !schema->attributes().contains(attribute.name()))
            continue;
        const onnx::AttributeProto::AttributeType expected = schema->attributes().at(attribute.name()).type;
        if (expected == onnx::AttributeProto::FLOAT && attribute.has_i())
            attribute.set_f(static_cast<float>(attribute.i()));
        else if (expected == onnx::AttributeProto::FLOATS && !attribute.ints().empty())
            attribute.mutable_floats()->Add(attribute.ints().begin(), attribute.ints().end());
        else
            continue;
        attribute.set_type(expected);
        attribute.clear_i();
        attribute.clear_ints();
    }
}

} // namespace

std::string serveSyntax(std::string_view request, const Context& /*context*/)
{
    const std::string text = addDecimalPoints(request);
    onnx::ModelProto model;
    if (const auto status = onnx::OnnxParser::Parse(model, text.c_str()); !status.IsOK())
        throwParserError(status.ErrorMessage(), QRegularExpression(R"(line: (\d+) column: (\d+)\)\] )"));
    const auto convertLiterals = [&](onnx::NodeProto& node) { convertIntegerLiterals(node, model); };
    forEachNestedNode(*model.mutable_graph()->mutable_node(), convertLiterals);
    for (onnx::FunctionProto& function : *model.mutable_functions())
        forEachNestedNode(*function.mutable_node(), convertLiterals);
    return model.SerializeAsString();
}

} // namespace lapidary
