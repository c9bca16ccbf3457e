#include "model/backend/ort/ort.h"

namespace lapidary {
namespace {

// ONNX and ONNX Runtime use the same element type codes, except for the 2-bit types.
constexpr std::array<std::pair<ElementType, ONNXTensorElementDataType>, 2> renumberedTypes{
    {{onnx::TensorProto::UINT2, ONNX_TENSOR_ELEMENT_DATA_TYPE_UINT2},
     {onnx::TensorProto::INT2, ONNX_TENSOR_ELEMENT_DATA_TYPE_INT2}}};

ONNXTensorElementDataType toOrtElementType(ElementType type)
{
    if (type == onnx::TensorProto::FLOAT8E8M0)
        throwError(DiagnosticCode::RuntimeFailure, Tr::tr("ONNX Runtime does not accept inputs of type %1."),
                   getElementTypeName(type));
    for (const auto& [onnxCode, ortCode] : renumberedTypes) {
        if (onnxCode == type)
            return ortCode;
    }
    return static_cast<ONNXTensorElementDataType>(type);
}

ElementType fromOrtElementType(ONNXTensorElementDataType type)
{
    for (const auto& [onnxCode, ortCode] : renumberedTypes) {
        if (ortCode == type)
            return onnxCode;
    }
    return type;
}

Ort::Value tensorToOrt(const Tensor& tensor)
{
    Ort::Value value = Ort::Value::CreateTensor(Ort::AllocatorWithDefaultOptions(), tensor.dims.data(),
                                                tensor.dims.size(), toOrtElementType(tensor.type));
    if (tensor.strings) {
        for (const auto& [index, text] : std::views::enumerate(*tensor.strings))
            text.copy(value.GetResizedStringTensorElementBuffer(index, text.size()), text.size());
    } else if (tensor.bytes->size() > 0) {
        tensor.bytes->read(0, {static_cast<char*>(value.GetTensorMutableRawData()), tensor.bytes->size()});
    }
    return value;
}

/// ONNX Runtime stores a map's values in one tensor.
Tensor concatenateMapValues(const RuntimeValue& map)
{
    Tensor joined{.type = map.items.empty() ? onnx::TensorProto::FLOAT : map.items.front().tensor.type,
                  .dims = {std::ssize(map.items)}};
    std::vector<std::string> strings;
    std::string bytes;
    for (const RuntimeValue& item : map.items) {
        if (!item.isTensor() || item.tensor.count() != 1)
            throwError(DiagnosticCode::RuntimeFailure,
                       Tr::tr("ONNX Runtime accepts only maps with single-element values."));
        if (item.tensor.strings)
            strings.push_back(item.tensor.strings->front());
        else
            bytes += item.tensor.bytes->readAll();
    }
    if (strings.empty())
        joined.bytes = makeOwnedBytes(std::move(bytes));
    else
        joined.strings = std::make_shared<std::vector<std::string>>(std::move(strings));
    return joined;
}

StoredRuntimeValue storeMap(const Ort::Value& value, TensorTransferFile& transferFile)
{
    const Ort::AllocatorWithDefaultOptions allocator;
    StoredRuntimeValue map = storeTensor(value.GetValue(0, allocator).GetConst(), transferFile);
    map.kind = RuntimeValue::Kind::Map;
    const StoredRuntimeValue values = storeTensor(value.GetValue(1, allocator).GetConst(), transferFile);
    const std::uint64_t width = computeRawSize(values.type, 1);
    for (std::int64_t i = 0; i < countElements(values.dims); ++i) {
        StoredRuntimeValue& item =
            map.items.emplace_back(RuntimeValue::Kind::Tensor, values.type, Dims(), values.offset + i * width, width);
        if (!values.strings.empty())
            item.strings = {values.strings[i]};
    }
    return map;
}

} // namespace

Ort::Value toOrt(const RuntimeValue& runtimeValue)
{
    if (runtimeValue.kind == RuntimeValue::Kind::Tensor)
        return tensorToOrt(runtimeValue.tensor);
    if (runtimeValue.kind == RuntimeValue::Kind::Map)
        return Ort::Value::CreateMap(tensorToOrt(runtimeValue.tensor), tensorToOrt(concatenateMapValues(runtimeValue)));
    if (runtimeValue.items.empty())
        throwError(DiagnosticCode::RuntimeFailure,
                   Tr::tr("ONNX Runtime's C API does not accept an empty sequence. Provide at least one item."));
    if (runtimeValue.kind == RuntimeValue::Kind::Optional)
        return toOrt(runtimeValue.items.front());
    return Ort::Value::CreateSequence(mapToVector(runtimeValue.items, toOrt));
}

StoredRuntimeValue storeTensor(Ort::ConstValue value, TensorTransferFile& transferFile)
{
    const auto info = value.GetTensorTypeAndShapeInfo();
    StoredRuntimeValue stored{RuntimeValue::Kind::Tensor, fromOrtElementType(info.GetElementType()), info.GetShape(),
                              transferFile.size()};
    if (stored.type == onnx::TensorProto::STRING) {
        for (size_t i = 0; i < info.GetElementCount(); ++i)
            stored.strings.push_back(value.GetStringTensorElement(i));
        return stored;
    }
    stored.size = computeRawSize(stored.type, static_cast<std::int64_t>(info.GetElementCount()));
    transferFile.write({static_cast<const char*>(value.GetTensorRawData()), stored.size});
    return stored;
}

StoredRuntimeValue storeOrtValue(const Ort::Value& value, TensorTransferFile& transferFile)
{
    if (!value || !value.HasValue())
        return {RuntimeValue::Kind::Optional};
    if (value.IsTensor())
        return storeTensor(value.GetConst(), transferFile);
    ONNXType type = ONNX_TYPE_UNKNOWN;
    Ort::ThrowOnError(Ort::GetApi().GetValueType(value, &type));
    if (type == ONNX_TYPE_MAP)
        return storeMap(value, transferFile);
    if (type != ONNX_TYPE_SEQUENCE)
        throwError(DiagnosticCode::RuntimeFailure,
                   Tr::tr("An output is sparse or opaque, which Lapidary cannot read from ONNX Runtime."));
    StoredRuntimeValue sequence{RuntimeValue::Kind::Sequence};
    for (size_t i = 0; i < value.GetCount(); ++i)
        sequence.items.push_back(
            storeOrtValue(value.GetValue(static_cast<int>(i), Ort::AllocatorWithDefaultOptions()), transferFile));
    return sequence;
}

} // namespace lapidary
