#include "model/tensor/value_type.h"

#include "model/base/text.h"

namespace lapidary {
namespace {

ValueType makeTensorType(TypeKind kind, const auto& proto)
{
    ValueType type{kind, proto.elem_type()};
    if (!proto.has_shape())
        return type;
    type.shape.emplace().reserve(proto.shape().dim_size());
    for (const auto& dim : proto.shape().dim()) {
        const bool isNumber = dim.has_dim_value() && dim.dim_value() >= 0;
        const bool isName = dim.dim_param() != "?" && dim.dim_param() != "-1" && dim.dim_param() != "*";
        type.shape->push_back(isNumber ? Dim{dim.dim_value()} : Dim{.symbol = isName ? dim.dim_param() : ""});
    }
    return type;
}

void storeTensorType(const ValueType& type, auto& proto)
{
    if (type.element != 0)
        proto.set_elem_type(type.element);
    if (!type.shape) {
        proto.clear_shape();
        return;
    }
    auto& dims = *proto.mutable_shape()->mutable_dim();
    if (dims.size() != std::ssize(*type.shape))
        dims.Clear();
    for (const auto& [axis, dim] : std::views::enumerate(*type.shape)) {
        auto& stored = axis < dims.size() ? dims[axis] : *dims.Add();
        if (dim.size)
            stored.set_dim_value(*dim.size);
        else if (dim.isKnown())
            stored.set_dim_param(dim.symbol);
        else
            stored.clear_value();
    }
}

QString formatNestedType(const ValueType& type, bool withShapes)
{
    const auto inner = [&] { return type.contained.empty() ? "?" : formatNestedType(type.contained[0], withShapes); };
    QString element = toQt(getElementTypeName(type.element));
    if (withShapes && type.shape)
        element += u'[' + (type.shape->empty() ? QString() : formatShape(type.shape)) + u']';
    switch (type.kind) {
    case TypeKind::Tensor:
        return element;
    case TypeKind::SparseTensor:
        return "sparse<" + element + u'>';
    case TypeKind::Sequence:
        return "sequence<" + inner() + u'>';
    case TypeKind::Map:
        return "map<" + element + u',' + inner() + u'>';
    case TypeKind::Optional:
        return "optional<" + inner() + u'>';
    case TypeKind::Opaque:
        return "opaque";
    case TypeKind::Unknown:
        break;
    }
    return "?";
}

} // namespace

ValueType convertTypeFromProto(const onnx::TypeProto& proto)
{
    switch (proto.value_case()) {
    case onnx::TypeProto::kTensorType:
        return makeTensorType(TypeKind::Tensor, proto.tensor_type());
    case onnx::TypeProto::kSparseTensorType:
        return makeTensorType(TypeKind::SparseTensor, proto.sparse_tensor_type());
    case onnx::TypeProto::kSequenceType:
        return {.kind = TypeKind::Sequence, .contained = {convertTypeFromProto(proto.sequence_type().elem_type())}};
    case onnx::TypeProto::kMapType:
        return {TypeKind::Map, proto.map_type().key_type(), {}, {convertTypeFromProto(proto.map_type().value_type())}};
    case onnx::TypeProto::kOptionalType:
        return {.kind = TypeKind::Optional, .contained = {convertTypeFromProto(proto.optional_type().elem_type())}};
    case onnx::TypeProto::kOpaqueType:
        return {TypeKind::Opaque};
    case onnx::TypeProto::VALUE_NOT_SET:
        break;
    }
    return {};
}

ValueType getTensorType(const onnx::TensorProto& tensor)
{
    return {TypeKind::Tensor, tensor.data_type(), makeStaticShape(tensor.dims())};
}

ValueType getTensorType(const onnx::SparseTensorProto& tensor)
{
    return {TypeKind::SparseTensor, tensor.values().data_type(), makeStaticShape(tensor.dims())};
}

void storeType(const ValueType& type, onnx::TypeProto& proto)
{
    const auto storeContained = [&](onnx::TypeProto* inner) {
        if (!type.contained.empty())
            storeType(type.contained[0], *inner);
    };
    switch (type.kind) {
    case TypeKind::Tensor:
        storeTensorType(type, *proto.mutable_tensor_type());
        break;
    case TypeKind::SparseTensor:
        storeTensorType(type, *proto.mutable_sparse_tensor_type());
        break;
    case TypeKind::Sequence:
        storeContained(proto.mutable_sequence_type()->mutable_elem_type());
        break;
    case TypeKind::Map:
        proto.mutable_map_type()->set_key_type(type.element);
        storeContained(proto.mutable_map_type()->mutable_value_type());
        break;
    case TypeKind::Optional:
        storeContained(proto.mutable_optional_type()->mutable_elem_type());
        break;
    case TypeKind::Opaque:
        proto.mutable_opaque_type();
        break;
    case TypeKind::Unknown:
        break;
    }
}

onnx::TypeProto convertTypeToProto(const ValueType& type)
{
    onnx::TypeProto proto;
    storeType(type, proto);
    return proto;
}

Shape makeStaticShape(std::span<const std::int64_t> dims)
{
    Shape shape;
    for (const std::int64_t dim : dims)
        shape.push_back(dim < 0 ? Dim{} : Dim{dim});
    return shape;
}

std::optional<std::vector<std::int64_t>> getStaticDims(const std::optional<Shape>& shape)
{
    if (!shape)
        return std::nullopt;
    std::vector<std::int64_t> dims;
    for (const Dim& dim : *shape) {
        if (!dim.size)
            return std::nullopt;
        dims.push_back(*dim.size);
    }
    return dims;
}

std::optional<Shape> computeCommonShape(std::optional<Shape> first, const std::optional<Shape>& second)
{
    if (!first || !second || first->size() != second->size())
        return std::nullopt;
    for (const auto& [dim, other] : std::views::zip(*first, *second))
        dim = dim == other ? dim : Dim();
    return first;
}

QString formatDim(const Dim& dim)
{
    return dim.size ? QString::number(*dim.size) : dim.isKnown() ? toQt(dim.symbol) : "?";
}

QString formatAxis(const Dim& dim)
{
    const bool isSum = !dim.symbol.starts_with('(') && !dim.symbol.starts_with("min(") &&
                       !dim.symbol.starts_with("max(") && (dim.symbol.contains('+') || dim.symbol.contains(" - "));
    return isSum ? u'(' + formatDim(dim) + u')' : formatDim(dim);
}

QString formatShape(const std::optional<Shape>& shape)
{
    if (!shape)
        return {};
    if (shape->empty())
        return Tr::tr("scalar");
    QStringList axes;
    for (const Dim& dim : *shape)
        axes << (shape->size() > 1 ? formatAxis(dim) : formatDim(dim));
    return axes.join(u'×');
}

QString formatTypeName(const ValueType& type)
{
    return formatNestedType(type, false);
}

QString formatType(const ValueType& type)
{
    return formatNestedType(type, true);
}

} // namespace lapidary
