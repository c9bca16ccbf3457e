#include "model/edits/nodes/attributes.h"

#include "model/analysis/operator_schema.h"
#include "model/base/text.h"
#include "model/ir/graph/references.h"
#include "model/tensor/element_text.h"

namespace lapidary {
namespace {

using Attribute = onnx::AttributeProto;

QStringList splitNumberTokens(const QString& text)
{
    static const QRegularExpression separators(R"([\s,\[\]()]+)");
    return text.split(separators, Qt::SkipEmptyParts);
}

AttributeType inferAttributeTypeFromText(const QString& text)
{
    const QStringList tokens = splitNumberTokens(text);
    const bool isList = tokens.size() > 1 || text.startsWith(u'[');
    const auto isInteger = [](const QString& token) {
        bool isValid = false;
        token.toLongLong(&isValid);
        return isValid;
    };
    if (tokens.isEmpty() ||
        !std::ranges::all_of(tokens, [](const QString& token) { return parseReal(token.toStdString()).has_value(); }))
        return Attribute::STRING;
    if (std::ranges::all_of(tokens, isInteger))
        return isList ? Attribute::INTS : Attribute::INT;
    return isList ? Attribute::FLOATS : Attribute::FLOAT;
}

AttributeType resolveAttributeType(const AttributeArgument& argument, const onnx::NodeProto& node, int opset)
{
    if (!argument.type.empty()) {
        const std::vector<std::string> names(std::from_range,
                                             getEditableAttributeTypes() | std::views::transform(getAttributeTypeName));
        const auto found = std::ranges::find(names, argument.type);
        if (found == names.end())
            throwError(DiagnosticCode::InvalidArgument, Tr::tr("`%1` is not an attribute type. Choose from %2."),
                       argument.type, formatQuotedList(names));
        return getEditableAttributeTypes()[found - names.begin()];
    }
    if (const Attribute* old = findAttribute(node, argument.name))
        return old->type();
    const OperatorSchema* schema = findOperatorSchema(node, opset);
    const OperatorSchema::Attribute* attribute = schema ? schema->attribute(argument.name) : nullptr;
    return attribute ? static_cast<AttributeType>(attribute->type) : inferAttributeTypeFromText(argument.value);
}

/// An element type name is parsed as its enum value, as Cast's `to` requires.
std::vector<std::int64_t> parseIntegerTokens(QStringList tokens)
{
    for (QString& token : tokens) {
        if (const std::optional<ElementType> type = findElementType(token.toStdString()))
            token = QString::number(*type);
    }
    return readIntegers(makeTensorFromTexts(onnx::TensorProto::INT64, {tokens.size()}, tokens), 0, tokens.size());
}

std::vector<double> parseFloatTokens(const QStringList& tokens)
{
    return readReals(makeTensorFromTexts(onnx::TensorProto::FLOAT, {tokens.size()}, tokens), 0, tokens.size());
}

void parseAttributeValue(Draft& draft, Attribute& attribute, const QString& text)
{
    const QStringList tokens = splitNumberTokens(text);
    if ((attribute.type() == Attribute::INT || attribute.type() == Attribute::FLOAT) && tokens.size() != 1)
        throwError(DiagnosticCode::InvalidArgument, Tr::tr("It requires exactly one number."));
    switch (attribute.type()) {
    case Attribute::INT:
        attribute.set_i(parseIntegerTokens(tokens).front());
        break;
    case Attribute::FLOAT:
        attribute.set_f(static_cast<float>(parseFloatTokens(tokens).front()));
        break;
    case Attribute::STRING:
        attribute.set_s(text.toStdString());
        break;
    case Attribute::INTS:
        std::ranges::copy(parseIntegerTokens(tokens), RepeatedFieldBackInserter(attribute.mutable_ints()));
        break;
    case Attribute::FLOATS:
        for (const double number : parseFloatTokens(tokens))
            attribute.add_floats(static_cast<float>(number));
        break;
    case Attribute::STRINGS:
        for (const QString& item : text.isEmpty() ? QStringList() : text.split(u','))
            attribute.add_strings(item.trimmed().toStdString());
        break;
    case Attribute::TENSOR:
        draft.setTensor(*attribute.mutable_t(), parseTypedTensor(text, onnx::TensorProto::FLOAT));
        break;
    case Attribute::TYPE_PROTO:
        storeType(parseType(text), *attribute.mutable_tp());
        break;
    default:
        throwError(DiagnosticCode::InvalidArgument, Tr::tr("It is of type %1, which cannot be entered as text."),
                   getAttributeTypeName(attribute.type()));
    }
}

std::optional<QString> formatSmallTensor(const onnx::TensorProto& proto)
{
    constexpr std::int64_t maxElements = 64;
    const Result<Tensor> tensor = catchErrors([&] { return makeTensorFromProto(proto); });
    if (findSourceId(proto) || !tensor || tensor->strings || tensor->count() > maxElements)
        return std::nullopt;
    QStringList elements;
    for (std::int64_t i = 0; i < tensor->count(); ++i)
        elements << formatElement(*tensor, i);
    return formatEditableType(getTensorType(proto)) + u' ' + elements.join(", ");
}

} // namespace

std::span<const AttributeType> getEditableAttributeTypes()
{
    static constexpr std::array types{Attribute::INT,    Attribute::FLOAT,   Attribute::STRING, Attribute::INTS,
                                      Attribute::FLOATS, Attribute::STRINGS, Attribute::TENSOR, Attribute::TYPE_PROTO};
    return types;
}

std::string getAttributeTypeName(AttributeType type)
{
    return type == Attribute::TYPE_PROTO ? "type" : toQt(Attribute::AttributeType_Name(type)).toLower().toStdString();
}

std::optional<QString> formatEditableAttribute(const onnx::AttributeProto& attribute)
{
    const auto isText = [](const std::string& bytes) { return QByteArrayView(bytes).isValidUtf8(); };
    const auto isListable = [&](const std::string& item) {
        return isText(item) && !item.empty() && !item.contains(',') && toQt(item) == toQt(item).trimmed();
    };
    if (!attribute.ref_attr_name().empty() || !std::ranges::contains(getEditableAttributeTypes(), attribute.type()) ||
        !isText(attribute.s()) || !std::ranges::all_of(attribute.strings(), isListable))
        return std::nullopt;
    if (attribute.type() == Attribute::TENSOR)
        return formatSmallTensor(attribute.t());
    if (attribute.type() != Attribute::TYPE_PROTO)
        return formatAttribute(attribute, std::numeric_limits<int>::max());
    const QString text = formatEditableType(convertTypeFromProto(attribute.tp()));
    return text.isEmpty() ? std::nullopt : std::optional(text);
}

void setAttributes(Draft& draft, onnx::NodeProto& node, int opset, std::span<const AttributeArgument> arguments)
{
    for (const AttributeArgument& argument : arguments) {
        if (argument.name.empty())
            throwError(DiagnosticCode::InvalidArgument, Tr::tr("An attribute needs a name."));
        Attribute& attribute = resetAttribute(node, argument.name, resolveAttributeType(argument, node, opset));
        if (const Result<void> stored = catchErrors([&] { parseAttributeValue(draft, attribute, argument.value); });
            !stored)
            throwError(stored.error().code, Tr::tr("Cannot set the attribute `%1` to `%2`. %3"), argument.name,
                       argument.value, stored.error().message);
    }
}

EditParameter makeAttributeParameter(const char* key, const char* option)
{
    static constexpr auto format = "NAME[:TYPE]=VALUE";
    const auto parse = [key](const QString& token, QJsonObject& step) {
        if (!token.contains(u'='))
            throwError(DiagnosticCode::InvalidArgument, Tr::tr("Write %1, not `%2`."), format, token);
        const QString head = token.section(u'=', 0, 0);
        appendItem(step, key,
                   fieldsToJson(AttributeArgument{head.section(u':', 0, 0).toStdString(),
                                                  head.section(u':', 1).toStdString(), token.section(u'=', 1)}));
    };
    return {key, option, "Such as alpha=0.1 or pads=1,1,1,1. TYPE is int, float, string, their plurals, tensor or type",
            {},  format, parse};
}

} // namespace lapidary
