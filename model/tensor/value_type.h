#pragma once

#include "model/tensor/element_type.h"

#include <QString>
#include <onnx/onnx_pb.h>

namespace lapidary {

/// The size of one axis: a number, a symbol or an expression over symbols, or (with neither) unknown.
struct Dim {
    std::optional<std::int64_t> size;
    std::string symbol;

    bool isKnown() const { return size || !symbol.empty(); }
    bool operator==(const Dim&) const = default;
    auto tie(this auto& self) { return std::tie(self.size, self.symbol); }
};

using Shape = std::vector<Dim>;

enum class TypeKind { Unknown, Tensor, SparseTensor, Sequence, Map, Optional, Opaque };

/// Any ONNX type. Shape inference instantiates it with symbolic expressions as `Axis`.
template <typename Axis>
struct BasicType {
    TypeKind kind = TypeKind::Unknown;
    ElementType element = 0;                ///< A tensor's elements, or a map's keys.
    std::optional<std::vector<Axis>> shape; ///< nullopt if the rank is unknown.
    std::vector<BasicType> contained;       ///< At most one: the items of a sequence or optional, a map's values.

    bool operator==(const BasicType&) const = default;
    auto tie(this auto& self) { return std::tie(self.kind, self.element, self.shape, self.contained); }

    /// The same type with each axis passed through `convert`.
    template <typename Convert>
    auto mapAxes(Convert&& convert) const -> BasicType<std::invoke_result_t<Convert, const Axis&>>
    {
        BasicType<std::invoke_result_t<Convert, const Axis&>> result{kind, element};
        if (shape) {
            result.shape.emplace().reserve(shape->size());
            for (const Axis& axis : *shape)
                result.shape->push_back(convert(axis));
        }
        for (const BasicType& inner : contained)
            result.contained.push_back(inner.mapAxes(convert));
        return result;
    }
};

using ValueType = BasicType<Dim>;

/// A negative size, which some exporters write for a dynamic dimension, becomes unknown.
ValueType convertTypeFromProto(const onnx::TypeProto& proto);
ValueType getTensorType(const onnx::TensorProto& tensor);
ValueType getTensorType(const onnx::SparseTensorProto& tensor);
/// Preserves the other content of `proto`: denotations, and fields from a newer ONNX version.
void storeType(const ValueType& type, onnx::TypeProto& proto);
onnx::TypeProto convertTypeToProto(const ValueType& type);

Shape makeStaticShape(std::span<const std::int64_t> dims);
/// Returns nullopt unless every dimension is static.
std::optional<std::vector<std::int64_t>> getStaticDims(const std::optional<Shape>& shape);

/// Keeps the dimensions that are equal in both shapes, and makes the others unknown; nullopt if the ranks differ.
std::optional<Shape> computeCommonShape(std::optional<Shape> first, const std::optional<Shape>& second);

QString formatDim(const Dim& dim);
/// Like formatDim(), but parenthesizes a sum, which would be ambiguous between two × signs.
QString formatAxis(const Dim& dim);
/// "1×3×H×?"; "scalar" for rank 0; empty if the rank is unknown.
QString formatShape(const std::optional<Shape>& shape);
/// "float32", "sequence<map<int64,float32>>"
QString formatTypeName(const ValueType& type);
/// The name with its shapes: "float32[1×3]", "sequence<float32[N]>"
QString formatType(const ValueType& type);

} // namespace lapidary
