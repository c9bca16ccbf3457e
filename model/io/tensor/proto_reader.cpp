#include "model/io/tensor/read.h"

#include "model/base/wire.h"
#include "model/io/model/external_data.h"
#include "model/io/model/text_format.h"

#include <onnx/onnx-data.pb.h>

namespace lapidary {
namespace {

/// Converts a message to a RuntimeValue, and rejects bytes of another message type that happen to parse.
class RuntimeValueReader {
public:
    RuntimeValueReader(const QString& path, std::vector<Splice>& splices) : m_externalData(path), m_splices(splices)
    {
        for (const Splice& splice : splices)
            m_payloads.emplace(splice.tensor, splice.payload);
    }

    RuntimeValue read(onnx::TensorProto& proto)
    {
        if (getElementInfo(proto.data_type()).kind == ElementInfo::Kind::Unknown)
            throwError(DiagnosticCode::MalformedFile,
                       Tr::tr("it is not an ONNX tensor, or has an element type that this version does not support."));
        if (proto.data_location() == onnx::TensorProto::EXTERNAL) {
            const TensorSource source = m_externalData.locate(proto);
            if (source.diagnostic)
                throwError(*source.diagnostic);
            proto.clear_data_location();
            proto.clear_external_data();
            m_splices.push_back({&proto, source.payload});
            return RuntimeValue::fromTensor(makeTensorFromProto(proto, source.payload));
        }
        const auto found = m_payloads.find(&proto);
        return RuntimeValue::fromTensor(found == m_payloads.end() ? makeTensorFromProto(proto)
                                                                  : makeTensorFromProto(proto, found->second));
    }

    RuntimeValue read(onnx::SparseTensorProto& proto)
    {
        return RuntimeValue::fromTensor(densifyTensor(read(*proto.mutable_values()).tensor,
                                                      read(*proto.mutable_indices()).tensor,
                                                      {proto.dims().begin(), proto.dims().end()}));
    }

    RuntimeValue read(onnx::SequenceProto& proto)
    {
        RuntimeValue sequence = createContainer(proto, RuntimeValue::Kind::Sequence);
        const auto readItems = [&](int type, auto* items) {
            require(items->empty() || type == proto.elem_type());
            for (auto& item : *items)
                sequence.items.push_back(read(item));
        };
        require(onnx::SequenceProto::DataType_IsValid(proto.elem_type()));
        readItems(onnx::SequenceProto::TENSOR, proto.mutable_tensor_values());
        readItems(onnx::SequenceProto::SPARSE_TENSOR, proto.mutable_sparse_tensor_values());
        readItems(onnx::SequenceProto::SEQUENCE, proto.mutable_sequence_values());
        readItems(onnx::SequenceProto::MAP, proto.mutable_map_values());
        readItems(onnx::SequenceProto::OPTIONAL, proto.mutable_optional_values());
        return sequence;
    }

    RuntimeValue read(onnx::MapProto& proto)
    {
        RuntimeValue map = createContainer(proto, RuntimeValue::Kind::Map);
        const bool hasStrings = proto.key_type() == onnx::TensorProto::STRING;
        require(proto.has_values() && (hasStrings || getElementInfo(proto.key_type()).isInteger()));
        map.items = read(*proto.mutable_values()).items;
        require(std::ssize(map.items) == proto.keys_size() + proto.string_keys_size());
        if (hasStrings) {
            require(proto.keys().empty());
            map.tensor = {{}, proto.key_type(), {proto.string_keys_size()}};
            map.tensor.strings =
                std::make_shared<std::vector<std::string>>(proto.string_keys().begin(), proto.string_keys().end());
        } else {
            map.tensor = makeTensorFromIntegers(proto.key_type(), {std::ssize(map.items)}, proto.keys());
        }
        map.tensor.name = proto.name();
        return map;
    }

    RuntimeValue read(onnx::OptionalProto& proto)
    {
        RuntimeValue optional = createContainer(proto, RuntimeValue::Kind::Optional);
        require(onnx::OptionalProto::DataType_IsValid(proto.elem_type()));
        if (proto.has_tensor_value())
            optional.items.push_back(read(*proto.mutable_tensor_value()));
        if (proto.has_sparse_tensor_value())
            optional.items.push_back(read(*proto.mutable_sparse_tensor_value()));
        if (proto.has_sequence_value())
            optional.items.push_back(read(*proto.mutable_sequence_value()));
        if (proto.has_map_value())
            optional.items.push_back(read(*proto.mutable_map_value()));
        if (proto.has_optional_value())
            optional.items.push_back(read(*proto.mutable_optional_value()));
        require(optional.items.size() == 1 || (optional.items.empty() && proto.has_elem_type()));
        return optional;
    }

private:
    static void require(bool isValid)
    {
        if (!isValid)
            throwError(DiagnosticCode::MalformedFile, Tr::tr("it is not a valid sequence, map or optional."));
    }

    static RuntimeValue createContainer(const auto& proto, RuntimeValue::Kind kind)
    {
        require(proto.unknown_fields().empty() && proto.ByteSizeLong() > 0);
        return {kind, {proto.name()}};
    }

    ExternalData m_externalData;
    std::vector<Splice>& m_splices;
    std::unordered_map<const onnx::TensorProto*, Payload> m_payloads;
};

std::vector<Splice> parseRuntimeValueMessage(const SourceFilePtr& file, TensorFormat format,
                                             google::protobuf::Message& message, const Context& context)
{
    std::vector<Splice> splices;
    if (format != TensorFormat::Binary) {
        (format == TensorFormat::Json ? readJson : readText)(file, message, context);
        return splices;
    }
    try {
        for (const SkippedPayload& skipped : readBinary(file, message, context))
            splices.push_back({skipped.tensor, skipped.payload});
    } catch (const WireError&) {
        throwError(DiagnosticCode::TruncatedFile,
                   Tr::tr("it is not an ONNX tensor, or it is damaged or cut short. Copy or save it again."));
    }
    return splices;
}

template <typename Proto>
ProtoFile readAsMessage(const SourceFilePtr& file, TensorFormat format, const Context& context)
{
    auto message = std::make_unique<Proto>();
    std::vector<Splice> splices = parseRuntimeValueMessage(file, format, *message, context);
    RuntimeValue value = RuntimeValueReader(file->path(), splices).read(*message);
    return {{std::move(message), std::move(splices)}, std::move(value)};
}

} // namespace

ProtoFile readProtoFile(const SourceFilePtr& file, TensorFormat format, const Context& context)
{
    std::optional<Diagnostic> firstError;
    for (const auto read :
         {readAsMessage<onnx::TensorProto>, readAsMessage<onnx::SequenceProto>, readAsMessage<onnx::MapProto>,
          readAsMessage<onnx::OptionalProto>, readAsMessage<onnx::SparseTensorProto>}) {
        Result<ProtoFile> result = catchErrors([&] { return read(file, format, context); });
        context.throwIfCancelled();
        if (result)
            return *std::move(result);
        firstError = firstError.value_or(result.error());
    }
    throwError(*firstError);
}

} // namespace lapidary
