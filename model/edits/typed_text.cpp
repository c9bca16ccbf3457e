#include "model/edits/nodes/attributes.h"

#include "model/base/text.h"
#include "model/io/convert/option_text.h"
#include "model/io/tensor/read.h"
#include "model/ir/shapes/shape_text.h"

namespace lapidary {
namespace {

/// The bracket nesting determines the shape: "[[1, 2]]" is 1×2.
Tensor parseNestedList(const QString& text, ElementType type)
{
    static const QRegularExpression token(R"([\[\]]|[^\s,\[\]]+)");
    std::map<size_t, std::int64_t> sizes; // by depth
    Dims itemCounts;                      // the item count of each unclosed list
    QStringList elementTexts;
    bool isRectangular = true;
    for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
        const QString tokenText = match.captured();
        if (itemCounts.empty() && (tokenText != "[" || !sizes.empty())) {
            isRectangular = false;
        } else if (tokenText == "]") {
            isRectangular &= sizes.try_emplace(itemCounts.size(), itemCounts.back()).first->second == itemCounts.back();
            itemCounts.pop_back();
        } else {
            if (!itemCounts.empty())
                ++itemCounts.back();
            if (tokenText == "[")
                itemCounts.push_back(0);
            else
                elementTexts << tokenText;
        }
    }
    const Dims dims(std::from_range, sizes | std::views::values);
    if (!isRectangular || !itemCounts.empty() || countElements(dims) != elementTexts.size())
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("The brackets of `%1` are unbalanced, or contain lists of different lengths."), text);
    return makeTensorFromTexts(type, dims, elementTexts);
}

} // namespace

ValueType parseType(const QString& text)
{
    const qsizetype bracket = text.indexOf(u'[');
    ValueType type{TypeKind::Tensor, parseElementType(text.left(bracket))};
    if (bracket >= 0)
        type.shape = text.mid(bracket).remove(u' ') == "[]" ? Shape() : getValueOrThrow(parseShape(text.mid(bracket)));
    return type;
}

QString formatEditableType(const ValueType& type)
{
    if (type.kind != TypeKind::Tensor || type.element == 0)
        return {};
    const QString name = toQt(getElementTypeName(type.element));
    return type.shape ? name + u'[' + (type.shape->empty() ? QString() : formatEditableShape(*type.shape)) + u']'
                      : name;
}

Tensor reshapeOrBroadcast(Tensor tensor, const Dims& dims)
{
    if (countElements(dims) == tensor.count()) {
        tensor.dims = dims;
        return tensor;
    }
    if (tensor.count() != 1 || !countElements(dims))
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("%1 elements do not match the shape %2. Specify all elements, or one to broadcast."),
                   tensor.count(), formatShape(makeStaticShape(dims)));
    const QString text = formatElement(tensor, 0);
    if (tensor.strings)
        return makeTensorFromTexts(tensor.type, dims, QStringList(*countElements(dims), text));
    return makeComputedTensor({}, tensor.type, dims, [type = tensor.type, text](std::int64_t, std::int64_t count) {
        return makeTensorFromTexts(type, {count}, QStringList(count, text)).bytes->readAll();
    });
}

Tensor parseTypedTensor(const QString& text, ElementType defaultType)
{
    static const QRegularExpression typed(R"(^\s*((\w+)(\[[^\]]*\])?)\s*(.*)$)",
                                          QRegularExpression::DotMatchesEverythingOption);
    const QRegularExpressionMatch parts = typed.match(text);
    const bool isTyped = findElementType(parts.captured(2).toStdString()).has_value();
    const ValueType type = isTyped ? parseType(parts.captured(1)) : ValueType{TypeKind::Tensor, defaultType};
    const QString elements = isTyped ? parts.captured(4) : text;
    const std::optional<Dims> dims = getStaticDims(type.shape);
    if (type.shape && !dims)
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("A constant's dimensions must be integers, unlike those of `%1`."), parts.captured(1));
    if (dims && countElements(*dims) == 0)
        return makeTensorFromTexts(type.element, *dims, {});
    const bool isNested = type.element != onnx::TensorProto::STRING && elements.trimmed().startsWith(u'[');
    Tensor tensor = isNested ? parseNestedList(elements, type.element) : parseTensor(elements, type.element);
    if (!isNested && tensor.count() == 1)
        tensor.dims.clear();
    return dims ? reshapeOrBroadcast(tensor, *dims) : tensor;
}

} // namespace lapidary
