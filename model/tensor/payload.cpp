#include "model/tensor/payload.h"

#include "model/base/wire.h"

#include <mutex>

namespace lapidary {
namespace {

/// Varints have variable length, so this caches the start offset of each block decoded so far.
class VarintBytes final : public Bytes {
public:
    VarintBytes(BytesPtr varints, int width, std::uint64_t size, std::string name)
        : m_varints(std::move(varints)), m_width(width), m_size(size), m_name(std::move(name))
    {
        if (m_varints->size() < size / width || m_varints->size() > size / width * WireCursor::maxVarintBytes)
            throwCountMismatch();
    }

    std::uint64_t size() const override { return m_size; }

    void read(std::uint64_t offset, std::span<char> destination) const override
    {
        const std::scoped_lock lock(m_mutex);
        WireCursor cursor(*m_varints);
        const std::uint64_t blockBytes = blockLength * m_width;
        while (!destination.empty()) {
            const size_t blockIndex = offset / blockBytes;
            while (m_decodedBlock != blockIndex)
                decode(std::min(blockIndex, m_blockStarts.size() - 1), cursor);
            const size_t count = m_decoded.copy(destination.data(), destination.size(), offset % blockBytes);
            if (count == 0)
                throwCountMismatch();
            offset += count;
            destination = destination.subspan(count);
        }
    }

private:
    static constexpr std::uint64_t blockLength = 1 << 14;

    void decode(size_t block, WireCursor& cursor) const
    {
        const std::uint64_t total = m_size / m_width;
        if (block * blockLength >= total)
            throwCountMismatch();
        const std::uint64_t count = std::min(blockLength, total - block * blockLength);
        m_decodedBlock.reset();
        m_decoded.resize(count * m_width);
        std::uint64_t position = m_blockStarts[block];
        for (std::uint64_t i = 0; i < count; ++i) {
            const auto number = cursor.readVarint(position, m_varints->size());
            if (!number)
                throwCountMismatch();
            std::memcpy(&m_decoded[i * m_width], &*number, m_width);
        }
        if (block * blockLength + count == total && position != m_varints->size())
            throwCountMismatch();
        if (block + 1 == m_blockStarts.size())
            m_blockStarts.push_back(position);
        m_decodedBlock = block;
    }

    [[noreturn]] void throwCountMismatch() const
    {
        throwError(DiagnosticCode::InvalidTensor,
                   Tr::tr("The element count of the tensor `%1` does not match its dimensions."), m_name);
    }

    BytesPtr m_varints;
    int m_width;
    std::uint64_t m_size;
    std::string m_name;
    mutable std::mutex m_mutex;
    mutable std::vector<std::uint64_t> m_blockStarts{0};
    mutable std::optional<size_t> m_decodedBlock;
    mutable std::string m_decoded;
};

using onnx::TensorProto;

std::int64_t countElementsOrThrow(const TensorProto& proto)
{
    const auto count = countElements(proto.dims());
    if (!count)
        throwError(DiagnosticCode::LimitExceeded,
                   Tr::tr("The tensor `%1` has dimensions that are negative or too large."), proto.name());
    return *count;
}

Tensor makeTensorHeader(const TensorProto& proto)
{
    return {proto.name(), proto.data_type(), {proto.dims().begin(), proto.dims().end()}};
}

} // namespace

BytesPtr makeVarintBytes(BytesPtr varints, int width, std::uint64_t size, const std::string& tensorName)
{
    return std::make_shared<VarintBytes>(std::move(varints), width, size, tensorName);
}

bool Payload::isVarints() const
{
    return !isRaw() && field != TensorProto::kFloatDataFieldNumber && field != TensorProto::kDoubleDataFieldNumber;
}

bool isPayloadField(int fieldNumber)
{
    constexpr std::array fields{TensorProto::kRawDataFieldNumber,    TensorProto::kFloatDataFieldNumber,
                                TensorProto::kInt32DataFieldNumber,  TensorProto::kInt64DataFieldNumber,
                                TensorProto::kDoubleDataFieldNumber, TensorProto::kUint64DataFieldNumber};
    return std::ranges::contains(fields, fieldNumber);
}

int countPayloadFields(const TensorProto& proto)
{
    return proto.has_raw_data() + !proto.float_data().empty() + !proto.int32_data().empty() +
           !proto.int64_data().empty() + !proto.double_data().empty() + !proto.uint64_data().empty();
}

std::uint64_t estimateInlinePayloadSize(const TensorProto& proto)
{
    return proto.raw_data().size() + 4ULL * proto.float_data_size() + 8ULL * proto.double_data_size() +
           proto.int32_data_size() + proto.int64_data_size() + proto.uint64_data_size();
}

Payload takePayload(TensorProto& proto)
{
    if (proto.has_raw_data()) {
        BytesPtr bytes = makeOwnedBytes(std::move(*proto.mutable_raw_data()));
        proto.clear_raw_data();
        return {.bytes = std::move(bytes)};
    }
    TensorProto typed;
    typed.mutable_float_data()->Swap(proto.mutable_float_data());
    typed.mutable_int32_data()->Swap(proto.mutable_int32_data());
    typed.mutable_int64_data()->Swap(proto.mutable_int64_data());
    typed.mutable_double_data()->Swap(proto.mutable_double_data());
    typed.mutable_uint64_data()->Swap(proto.mutable_uint64_data());
    const BytesPtr encoded = makeOwnedBytes(typed.SerializeAsString());
    if (encoded->size() == 0)
        return {.bytes = encoded};
    const WireField field = WireCursor(*encoded).field(0, encoded->size());
    return {field.number, sliceBytes(encoded, field.content, field.size())};
}

void storePayload(TensorProto& proto, const Payload& payload)
{
    if (payload.isRaw())
        proto.set_raw_data(payload.bytes->readAll());
    else if (!proto.MergeFromString(encodeWireHeader(payload.field, payload.bytes->size()) + payload.bytes->readAll()))
        throwError(DiagnosticCode::InvalidTensor, Tr::tr("The elements of the tensor `%1` are corrupt."), proto.name());
}

Tensor makeTensorFromProto(const TensorProto& proto, const Payload& payload)
{
    const ElementInfo& info = getElementInfo(proto.data_type());
    if (info.bits == 0)
        throwError(DiagnosticCode::InvalidTensor,
                   Tr::tr("The tensor `%1` contains numeric data, but its element type is %2."), proto.name(),
                   getElementTypeName(proto.data_type()));
    if (!payload.isRaw() && payload.field != info.typedField)
        throwError(DiagnosticCode::InvalidTensor,
                   Tr::tr("The tensor `%1` stores its elements in a field that is invalid for %2."), proto.name(),
                   info.name);

    const std::uint64_t size = computeRawSize(info.type, countElementsOrThrow(proto));
    Tensor tensor = makeTensorHeader(proto);
    tensor.bytes = payload.bytes;
    if (payload.isVarints())
        tensor.bytes = makeVarintBytes(payload.bytes, std::max(1, info.bits / 8), size, proto.name());
    else if (payload.bytes->size() != size)
        throwError(DiagnosticCode::InvalidTensor,
                   Tr::tr("The tensor `%1` has %2 bytes of data, but its type and dimensions require %3."),
                   proto.name(), payload.bytes->size(), size);
    return tensor;
}

Tensor makeTensorFromProto(const TensorProto& proto)
{
    if (proto.data_type() != TensorProto::STRING) {
        TensorProto copy = proto;
        return makeTensorFromProto(proto, takePayload(copy));
    }
    if (const std::int64_t count = countElementsOrThrow(proto); count != proto.string_data_size())
        throwError(DiagnosticCode::InvalidTensor,
                   Tr::tr("The tensor `%1` has %2 strings, but its dimensions require %3."), proto.name(),
                   proto.string_data_size(), count);
    Tensor tensor = makeTensorHeader(proto);
    tensor.strings = std::make_shared<std::vector<std::string>>(proto.string_data().begin(), proto.string_data().end());
    return tensor;
}

TensorProto toProto(const Tensor& tensor)
{
    TensorProto proto;
    proto.mutable_dims()->Assign(tensor.dims.begin(), tensor.dims.end());
    proto.set_data_type(tensor.type);
    if (!tensor.name.empty())
        proto.set_name(tensor.name);
    if (tensor.strings)
        proto.mutable_string_data()->Assign(tensor.strings->begin(), tensor.strings->end());
    else
        proto.set_raw_data(tensor.bytes->readAll());
    return proto;
}

void convertToTypedStorage(TensorProto& tensor)
{
    if (!tensor.has_raw_data() || countPayloadFields(tensor) != 1 || !catchErrors([&] { makeTensorFromProto(tensor); }))
        return;
    const ElementInfo& info = getElementInfo(tensor.data_type());
    const Payload payload{info.typedField, takePayload(tensor).bytes};
    if (!payload.isVarints()) {
        storePayload(tensor, payload);
        return;
    }
    const size_t width = std::max(1, info.bits / 8);
    const std::string raw = payload.bytes->readAll();
    for (size_t offset = 0; offset < raw.size(); offset += width) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &raw[offset], width);
        const int unusedBits = info.kind == ElementInfo::Kind::Signed && info.bits >= 8 ? 64 - info.bits : 0;
        const std::int64_t number = static_cast<std::int64_t>(bits << unusedBits) >> unusedBits;
        if (info.typedField == TensorProto::kInt32DataFieldNumber)
            tensor.add_int32_data(static_cast<std::int32_t>(number));
        else if (info.typedField == TensorProto::kInt64DataFieldNumber)
            tensor.add_int64_data(number);
        else
            tensor.add_uint64_data(bits);
    }
}

} // namespace lapidary
