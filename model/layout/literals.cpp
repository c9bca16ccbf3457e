#include "model/layout/node_label.h"

#include "model/ir/constant.h"
#include "model/tensor/elements.h"
#include "model/tensor/payload.h"
#include "model/tensor/value_type.h"

namespace lapidary {
namespace {

constexpr int maxListedCount = 8;
constexpr size_t maxTextLength = 80;

template <typename T>
QString formatLiteral(const T& value)
{
    if constexpr (std::is_floating_point_v<T>) {
        return QString::number(value, 'g', 5);
    } else if constexpr (std::is_same_v<T, std::int64_t>) {
        // Exporters write the largest number for "to the end".
        constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();
        return value >= unlimited - 1 ? "max" : value <= -unlimited ? "min" : QString::number(value);
    } else if constexpr (std::is_integral_v<T>) {
        return QString::number(value);
    } else {
        return toDisplayText(std::string_view(value).substr(0, maxTextLength));
    }
}

QString formatLiteralList(const auto& values)
{
    QStringList items = mapToStrings(values | std::views::take(maxListedCount),
                                     [&](const auto& value) { return formatLiteral(value); });
    if (std::ssize(values) > maxListedCount)
        items << QStringLiteral("…");
    return u'[' + items.join(", ") + u']';
}

/// A short list of numbers is a shape, axes or scales; a longer list of floats is more likely a bias.
std::optional<QString> formatSmallTensor(const onnx::TensorProto& proto)
{
    constexpr int maxListedFloatCount = 5;
    const bool isFloat = getElementInfo(proto.data_type()).kind == ElementInfo::Kind::Float;
    const bool isInteger =
        getElementInfo(proto.data_type()).isInteger() || proto.data_type() == onnx::TensorProto::BOOL;
    const std::int64_t count = countElements(proto.dims()).value_or(maxListedCount + 1);
    if (proto.dims_size() > 1 || (!isFloat && !isInteger) || count > (isFloat ? maxListedFloatCount : maxListedCount))
        return std::nullopt;
    const Result<QString> text = catchErrors([&] { // the elements may be missing, or in a data file
        const auto format = [&](const auto& values) {
            return proto.dims().empty() ? formatLiteral(values.front()) : formatLiteralList(values);
        };
        return isFloat ? format(readReals(makeTensorFromProto(proto)))
                       : format(readIntegers(makeTensorFromProto(proto)));
    });
    return text ? std::optional(*text) : std::nullopt;
}

/// Parentheses distinguish a rank-1 shape from a scalar value.
QString describeShape(const ValueType& type)
{
    const QString shape = formatShape(type.shape);
    return type.shape && type.shape->size() == 1 ? u'(' + shape + u')' : shape;
}

QString describeTensor(const onnx::TensorProto& tensor)
{
    const std::optional<QString> elements = formatSmallTensor(tensor);
    return elements ? *elements : describeShape(getTensorType(tensor));
}

} // namespace

QString describeConstant(const Model& model, ValueId id)
{
    const Value& value = model.index().value(id);
    if (const onnx::TensorProto* tensor = findDenseConstant(model.index(), id))
        return describeTensor(*tensor);
    if (value.sparseInitializer)
        return describeShape(getTensorType(*value.sparseInitializer));
    const auto& attributes = model.index().node(value.producer).proto->attribute();
    return attributes.empty() ? QString() : describeAttribute(attributes[0]);
}

QString describeAttribute(const onnx::AttributeProto& attribute)
{
    if (!attribute.ref_attr_name().empty())
        return u'@' + formatLiteral(attribute.ref_attr_name());
    switch (attribute.type()) {
    case onnx::AttributeProto::FLOAT:
        return formatLiteral(attribute.f());
    case onnx::AttributeProto::INT:
        return formatLiteral(attribute.i());
    case onnx::AttributeProto::STRING:
        return formatLiteral(attribute.s());
    case onnx::AttributeProto::FLOATS:
        return formatLiteralList(attribute.floats());
    case onnx::AttributeProto::INTS:
        return formatLiteralList(attribute.ints());
    case onnx::AttributeProto::STRINGS:
        return formatLiteralList(attribute.strings());
    case onnx::AttributeProto::TENSOR:
        return describeTensor(attribute.t());
    case onnx::AttributeProto::SPARSE_TENSOR:
        return describeShape(getTensorType(attribute.sparse_tensor()));
    default:
        return QStringLiteral("…");
    }
}

} // namespace lapidary
