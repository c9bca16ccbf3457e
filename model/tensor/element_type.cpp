#include "model/tensor/element_type.h"

#include <QString>
#include <onnx/onnx_pb.h>

#include <algorithm>
#include <array>

namespace lapidary {
namespace {

constexpr auto makeElementTable()
{
    using enum ElementInfo::Kind;
    using T = onnx::TensorProto;
    constexpr int int32s = T::kInt32DataFieldNumber;
    return std::to_array<ElementInfo>({
        {T::UNDEFINED, "?", Unknown, 0, 0},
        {T::FLOAT, "float32", Float, 32, T::kFloatDataFieldNumber},
        {T::UINT8, "uint8", Unsigned, 8, int32s},
        {T::INT8, "int8", Signed, 8, int32s},
        {T::UINT16, "uint16", Unsigned, 16, int32s},
        {T::INT16, "int16", Signed, 16, int32s},
        {T::INT32, "int32", Signed, 32, int32s},
        {T::INT64, "int64", Signed, 64, T::kInt64DataFieldNumber},
        {T::STRING, "string", String, 0, T::kStringDataFieldNumber},
        {T::BOOL, "bool", Bool, 8, int32s},
        {T::FLOAT16, "float16", Float, 16, int32s},
        {T::DOUBLE, "float64", Float, 64, T::kDoubleDataFieldNumber},
        {T::UINT32, "uint32", Unsigned, 32, T::kUint64DataFieldNumber},
        {T::UINT64, "uint64", Unsigned, 64, T::kUint64DataFieldNumber},
        {T::COMPLEX64, "complex64", Complex, 64, T::kFloatDataFieldNumber},
        {T::COMPLEX128, "complex128", Complex, 128, T::kDoubleDataFieldNumber},
        {T::BFLOAT16, "bfloat16", Float, 16, int32s},
        {T::FLOAT8E4M3FN, "float8e4m3fn", Float, 8, int32s},
        {T::FLOAT8E4M3FNUZ, "float8e4m3fnuz", Float, 8, int32s},
        {T::FLOAT8E5M2, "float8e5m2", Float, 8, int32s},
        {T::FLOAT8E5M2FNUZ, "float8e5m2fnuz", Float, 8, int32s},
        {T::UINT4, "uint4", Unsigned, 4, int32s},
        {T::INT4, "int4", Signed, 4, int32s},
        {T::FLOAT4E2M1, "float4e2m1", Float, 4, int32s},
        {T::FLOAT8E8M0, "float8e8m0", Float, 8, int32s},
        {T::UINT2, "uint2", Unsigned, 2, int32s},
        {T::INT2, "int2", Signed, 2, int32s},
    });
}

constexpr auto elementTable = makeElementTable(); // indexed by type

} // namespace

std::span<const ElementInfo> getElementTypes()
{
    return std::span(elementTable).subspan(1);
}

const ElementInfo& getElementInfo(ElementType type)
{
    return elementTable[type > 0 && type < std::ssize(elementTable) ? type : 0];
}

std::string getElementTypeName(ElementType type)
{
    const ElementInfo& info = getElementInfo(type);
    return info.type == type ? std::string(info.name) : "type" + std::to_string(type);
}

std::optional<ElementType> findElementType(std::string_view name)
{
    for (const ElementInfo& info : getElementTypes()) {
        for (const std::string_view known :
             {info.name, std::string_view(onnx::TensorProto::DataType_Name(info.type))}) {
            if (QAnyStringView::compare(known, name, Qt::CaseInsensitive) == 0)
                return info.type;
        }
    }
    return std::nullopt;
}

std::optional<std::int64_t> countElements(std::span<const std::int64_t> dims)
{
    if (std::ranges::any_of(dims, [](std::int64_t dim) { return dim < 0; }))
        return std::nullopt;
    if (std::ranges::contains(dims, 0))
        return 0;
    constexpr std::int64_t limit = std::int64_t{1} << 56;
    std::int64_t count = 1;
    for (const std::int64_t dim : dims) {
        if (dim > limit / count)
            return std::nullopt;
        count *= dim;
    }
    return count;
}

std::uint64_t computeRawSize(ElementType type, std::int64_t count)
{
    return (static_cast<std::uint64_t>(count) * getElementInfo(type).bits + 7) / 8;
}

} // namespace lapidary
