#include "model/io/model/text_format.h"

#include <google/protobuf/unknown_field_set.h>

namespace lapidary {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

/// Whether `number` is a NaN whose bits text would change, because text has one representation for all NaNs.
template <typename Real>
bool isNonCanonicalNan(Real number)
{
    using Bits = std::array<char, sizeof(Real)>;
    return std::isnan(number) &&
           std::bit_cast<Bits>(number) != std::bit_cast<Bits>(std::numeric_limits<Real>::quiet_NaN());
}

template <typename Real>
bool hasNonCanonicalNan(const Bytes& bytes)
{
    bool found = false;
    bytes.forEachChunk(1 << 20, [&](std::string_view chunk) {
        for (size_t offset = 0; offset + sizeof(Real) <= chunk.size(); offset += sizeof(Real)) {
            Real number{};
            std::memcpy(&number, &chunk[offset], sizeof number);
            found |= isNonCanonicalNan(number);
        }
    });
    return found;
}

void preserveNanBits(onnx::TensorProto& tensor)
{
    if (std::ranges::any_of(tensor.float_data(), isNonCanonicalNan<float>) ||
        std::ranges::any_of(tensor.double_data(), isNonCanonicalNan<double>))
        storePayload(tensor, {.bytes = makeTensorFromProto(tensor, takePayload(tensor)).bytes});
}

class TextLossChecker {
public:
    explicit TextLossChecker(bool json) : m_json(json) {}

    void checkMessage(Message& message)
    {
        const google::protobuf::Reflection& reflection = *message.GetReflection();
        if (const auto& unknown = reflection.GetUnknownFields(message); !unknown.empty())
            throwDataLoss(Tr::tr("field %1, from a newer ONNX").arg(unknown.field(0).number()));
        if (auto* tensor = google::protobuf::DynamicCastMessage<onnx::TensorProto>(&message))
            preserveNanBits(*tensor);
        if (const auto* attribute = google::protobuf::DynamicCastMessage<onnx::AttributeProto>(&message)) {
            if (isNonCanonicalNan(attribute->f()) || std::ranges::any_of(attribute->floats(), isNonCanonicalNan<float>))
                throwDataLoss(Tr::tr("the sign and payload of a NaN in the attribute `%1`").arg(attribute->name()));
        }

        std::vector<const FieldDescriptor*> fields;
        reflection.ListFields(message, &fields);
        for (const FieldDescriptor* field : fields) {
            if (!field->message_type() && !(m_json && field->type() == FieldDescriptor::TYPE_STRING))
                continue;
            const int count = field->is_repeated() ? reflection.FieldSize(message, field) : 1;
            for (int i = 0; i < count; ++i) {
                m_path.emplace_back(field, i);
                checkField(message, *field, i);
                m_path.pop_back();
            }
        }
    }

private:
    void checkField(Message& message, const FieldDescriptor& field, int index)
    {
        const google::protobuf::Reflection& reflection = *message.GetReflection();
        if (field.message_type()) {
            checkMessage(field.is_repeated() ? *reflection.MutableRepeatedMessage(&message, &field, index)
                                             : *reflection.MutableMessage(&message, &field));
            return;
        }
        const std::string text = field.is_repeated() ? reflection.GetRepeatedString(message, &field, index)
                                                     : reflection.GetString(message, &field);
        if (!QByteArrayView(text).isValidUtf8())
            throwDataLoss(Tr::tr("text that is not UTF-8"));
    }

    [[noreturn]] void throwDataLoss(const QString& lostContent) const
    {
        QStringList fieldPath;
        for (const auto& [field, index] : m_path)
            fieldPath << QString::fromUtf8(field->name()) +
                             (field->is_repeated() ? QStringLiteral("[%1]").arg(index) : "");
        throwError(DiagnosticCode::LossyFormat,
                   Tr::tr("%1 would lose %2, at `%3`. Save in the binary format, which is lossless."),
                   m_json ? Tr::tr("JSON") : Tr::tr("Protobuf text"), lostContent,
                   fieldPath.isEmpty() ? Tr::tr("the top level") : fieldPath.join(u'.'));
    }

    bool m_json;
    std::vector<std::pair<const FieldDescriptor*, int>> m_path;
};

} // namespace

void preventTextLosses(Message& message, std::span<Splice> splices, bool json)
{
    TextLossChecker(json).checkMessage(message);
    for (auto& [tensor, payload] : splices) {
        if (payload.isRaw() || payload.isVarints())
            continue;
        const bool isDouble = payload.field == onnx::TensorProto::kDoubleDataFieldNumber;
        if (isDouble ? hasNonCanonicalNan<double>(*payload.bytes) : hasNonCanonicalNan<float>(*payload.bytes))
            payload = {.bytes = makeTensorFromProto(*tensor, payload).bytes};
    }
}

} // namespace lapidary
