#include "model/io/tensor/read.h"

#include "model/io/model/text_format.h"

#include <onnx/onnx-data.pb.h>

namespace lapidary {
namespace {

/// SequenceProto and OptionalProto use the same enum values for their element types.
int getContainerItemType(const RuntimeValue& container)
{
    constexpr std::array types{onnx::SequenceProto::TENSOR, onnx::SequenceProto::SEQUENCE, onnx::SequenceProto::MAP,
                               onnx::SequenceProto::OPTIONAL};
    return types[container.items.empty() ? 0 : std::to_underlying(container.items[0].kind)];
}

struct RuntimeValueWriter {
    std::vector<Splice> splices;

    template <typename Proto>
    std::unique_ptr<google::protobuf::Message> createMessage(const RuntimeValue& value)
    {
        auto proto = std::make_unique<Proto>();
        store(value, *proto);
        return proto;
    }

    void store(const RuntimeValue& value, onnx::TensorProto& proto)
    {
        Tensor header = value.tensor;
        if (header.bytes)
            splices.push_back({&proto, {.bytes = std::exchange(header.bytes, makeOwnedBytes({}))}});
        proto = toProto(header);
        proto.clear_raw_data();
    }

    void store(const RuntimeValue& value, onnx::SequenceProto& proto)
    {
        proto.set_name(value.tensor.name);
        proto.set_elem_type(getContainerItemType(value));
        for (const RuntimeValue& item : value.items) {
            if (item.kind == RuntimeValue::Kind::Tensor)
                store(item, *proto.add_tensor_values());
            else if (item.kind == RuntimeValue::Kind::Sequence)
                store(item, *proto.add_sequence_values());
            else if (item.kind == RuntimeValue::Kind::Map)
                store(item, *proto.add_map_values());
            else
                store(item, *proto.add_optional_values());
        }
    }

    void store(const RuntimeValue& value, onnx::MapProto& proto)
    {
        const Tensor& keys = value.tensor;
        proto.set_name(keys.name);
        proto.set_key_type(keys.type);
        if (keys.strings) {
            proto.mutable_string_keys()->Assign(keys.strings->begin(), keys.strings->end());
        } else {
            for (const std::int64_t key : readIntegers(keys))
                proto.add_keys(key);
        }
        store({RuntimeValue::Kind::Sequence, {}, value.items}, *proto.mutable_values());
    }

    void store(const RuntimeValue& value, onnx::OptionalProto& proto)
    {
        proto.set_name(value.tensor.name);
        proto.set_elem_type(getContainerItemType(value));
        for (const RuntimeValue& item : value.items) {
            if (item.kind == RuntimeValue::Kind::Tensor)
                store(item, *proto.mutable_tensor_value());
            else if (item.kind == RuntimeValue::Kind::Sequence)
                store(item, *proto.mutable_sequence_value());
            else if (item.kind == RuntimeValue::Kind::Map)
                store(item, *proto.mutable_map_value());
            else
                store(item, *proto.mutable_optional_value());
        }
    }
};

/// Returns true if the elements were stored in the tensor. Floats stay spliced, because their typed fields have the raw
/// layout; integer payloads over the size limit stay raw.
bool storeInTypedField(Splice& splice)
{
    constexpr std::uint64_t maxBytes = 16 << 20;
    const Payload typed{getElementInfo(splice.tensor->data_type()).typedField, splice.payload.bytes};
    if (typed.bytes->size() <= (typed.isVarints() ? maxBytes : 0)) {
        storePayload(*splice.tensor, splice.payload);
        convertToTypedStorage(*splice.tensor);
        return true;
    }
    if (splice.payload.isRaw() && !typed.isVarints())
        splice.payload = typed;
    return false;
}

} // namespace

RuntimeValueMessage toMessage(const RuntimeValue& value)
{
    RuntimeValueWriter writer;
    constexpr std::array factories{
        &RuntimeValueWriter::createMessage<onnx::TensorProto>, &RuntimeValueWriter::createMessage<onnx::SequenceProto>,
        &RuntimeValueWriter::createMessage<onnx::MapProto>, &RuntimeValueWriter::createMessage<onnx::OptionalProto>};
    auto message = (writer.*factories[std::to_underlying(value.kind)])(value);
    return {std::move(message), std::move(writer.splices)};
}

void writeMessage(RuntimeValueMessage stored, TensorFormat format, bool asNumbers, Sink& sink, const Context& context)
{
    if (format == TensorFormat::Binary) {
        writeBinary(*stored.message, stored.splices, sink, context);
        return;
    }
    std::vector<Splice> splices;
    for (Splice& splice : stored.splices) {
        if (!asNumbers || !storeInTypedField(splice))
            splices.push_back(splice);
    }
    writeText(*stored.message, std::move(splices), format == TensorFormat::Json ? TextStyle::Json : TextStyle::Readable,
              sink, context);
}

} // namespace lapidary
