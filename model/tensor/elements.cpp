#include "model/tensor/elements.h"

#include "model/base/text.h"
#include "model/tensor/element_codec.h"
#include "model/tensor/element_text.h"

#include <QFloat16>
#include <onnx/onnx_pb.h>

namespace lapidary {
namespace {

bool isComplexType(ElementType type)
{
    return getElementInfo(type).kind == ElementInfo::Kind::Complex;
}

void checkElementRange(const Tensor& tensor, std::int64_t first, std::int64_t count)
{
    if (first < 0 || count < 0 || count > tensor.count() - first)
        throwError(DiagnosticCode::InvalidTensor, Tr::tr("The tensor `%1` has %2 elements, fewer than are needed."),
                   tensor.name, formatCount(tensor.count()));
}

template <typename Number>
std::vector<Number> readNumbers(const Tensor& tensor, std::int64_t first, std::int64_t count)
{
    const std::string raw = readRaw(tensor, first, count);
    std::vector<Number> values(isComplexType(tensor.type) ? 2 * count : count);
    decodeElements(getComponentType(tensor.type), raw.data(), 0, std::span(values));
    return values;
}

template <typename Number>
std::string encodeNumbers(ElementType type, std::span<const Number> values)
{
    std::string raw(computeRawSize(type, std::ssize(values)), '\0');
    if (!isComplexType(type)) {
        encodeElements(type, values, raw.data());
        return raw;
    }
    std::vector<Number> parts(2 * values.size());
    for (size_t i = 0; i < values.size(); ++i)
        parts[2 * i] = values[i];
    encodeElements<Number>(getComponentType(type), parts, raw.data());
    return raw;
}

void addText(TensorBuilder& builder, std::string_view text)
{
    if (!builder.add(text))
        throwError(DiagnosticCode::InvalidTensor, Tr::tr("`%1` is not a number."), toQt(text).left(80));
}

Tensor castThroughText(const Tensor& tensor, std::int64_t first, std::int64_t count, ElementType type)
{
    TensorBuilder builder(type);
    checkElementRange(tensor, first, count);
    for (std::int64_t index = first; index < first + count; ++index)
        addText(builder, formatElement(tensor, index).trimmed().toStdString());
    return std::move(builder).finish();
}

std::string castComplexRange(const Tensor& tensor, std::int64_t first, std::int64_t count, ElementType type)
{
    std::vector<double> parts = readNumbers<double>(tensor, first, count);
    if (isComplexType(type))
        return encodeReals(getComponentType(type), parts);
    for (std::int64_t i = 0; i < count; ++i) {
        if (parts[(2 * i) + 1] != 0)
            throwNotRepresentable(formatElement(tensor, first + i).toStdString(), type);
        parts[i] = parts[2 * i];
    }
    return encodeReals(type, std::span(parts).first(count));
}

std::string castRange(const Tensor& tensor, std::int64_t first, std::int64_t count, ElementType type)
{
    using enum ElementInfo::Kind;
    switch (getElementInfo(tensor.type).kind) {
    case String:
        return castThroughText(tensor, first, count, type).bytes->readAll();
    case Complex:
        return castComplexRange(tensor, first, count, type);
    case Signed:
        return encodeNumbers<std::int64_t>(type, readNumbers<std::int64_t>(tensor, first, count));
    case Float:
        if (tensor.type == onnx::TensorProto::DOUBLE)
            return encodeReals(type, readNumbers<double>(tensor, first, count));
        return encodeNumbers<float>(type, readNumbers<float>(tensor, first, count));
    default:
        return encodeNumbers<std::uint64_t>(type, readNumbers<std::uint64_t>(tensor, first, count));
    }
}

QString formatWithPrinter(decltype(&printElement) print, const Tensor& tensor, std::int64_t index)
{
    std::array<char, maxElementTextLength> text{};
    return toQt({text.data(), print(getElementInfo(tensor.type), readRaw(tensor, index, 1).data(), 0, text.data())});
}

Tensor reshapeTensor(Tensor tensor, Dims dims)
{
    if (countElements(dims) != tensor.count())
        throwError(DiagnosticCode::InvalidTensor, Tr::tr("There are %1 values, but the dimensions require %2."),
                   formatCount(tensor.count()), formatCount(countElements(dims).value_or(0)));
    tensor.dims = std::move(dims);
    return tensor;
}

template <typename Number>
Tensor makeTensorFromNumbers(ElementType sourceType, ElementType type, Dims dims, std::span<const Number> values)
{
    const Tensor flat{{}, sourceType, {std::ssize(values)}, makeOwnedBytes(encodeNumbers(sourceType, values))};
    return materializeTensor(castTensor(reshapeTensor(flat, std::move(dims)), type));
}

} // namespace

std::string readRaw(const Tensor& tensor, std::int64_t first, std::int64_t count)
{
    checkElementRange(tensor, first, count);
    const int bits = getElementInfo(tensor.type).bits;
    if (bits == 0)
        throwError(DiagnosticCode::InvalidTensor, Tr::tr("The tensor `%1` has element type %2, which is not numeric."),
                   tensor.name, getElementTypeName(tensor.type));
    const std::uint64_t begin = static_cast<std::uint64_t>(first) * bits / 8;
    std::string raw(computeRawSize(tensor.type, first + count) - begin, '\0');
    tensor.bytes->read(begin, raw);
    if (bits >= 8)
        return raw;
    std::string aligned(computeRawSize(tensor.type, count), '\0');
    for (std::int64_t i = 0; i < count; ++i)
        copyElement(bits, raw.data(), (first % (8 / bits)) + i, aligned.data(), i);
    return aligned;
}

std::vector<double> readReals(const Tensor& tensor, std::int64_t first, std::int64_t count)
{
    count = count == allElements ? tensor.count() : count;
    if (tensor.strings)
        return readReals(castThroughText(tensor, first, count, onnx::TensorProto::DOUBLE), 0, count);
    std::vector<double> values = readNumbers<double>(tensor, first, count);
    if (isComplexType(tensor.type)) {
        for (std::int64_t i = 0; i < count; ++i)
            values[i] = std::hypot(values[2 * i], values[(2 * i) + 1]);
        values.resize(count);
    }
    return values;
}

void readFloats(const Tensor& tensor, std::int64_t first, std::span<float> destination)
{
    checkElementRange(tensor, first, std::ssize(destination));
    if (tensor.type == onnx::TensorProto::FLOAT)
        return tensor.bytes->read(first * sizeof(float),
                                  {reinterpret_cast<char*>(destination.data()), destination.size_bytes()});
    const std::string raw = readRaw(tensor, first, std::ssize(destination));
    if (tensor.type == onnx::TensorProto::FLOAT16)
        qFloatFromFloat16(destination.data(), reinterpret_cast<const qfloat16*>(raw.data()), std::ssize(destination));
    else
        decodeElements(tensor.type, raw.data(), 0, destination);
}

std::vector<std::int64_t> readIntegers(const Tensor& tensor, std::int64_t first, std::int64_t count)
{
    count = count == allElements ? tensor.count() : count;
    if (getElementInfo(tensor.type).kind == ElementInfo::Kind::Signed)
        return readNumbers<std::int64_t>(tensor, first, count);
    const std::string raw = castRange(tensor, first, count, onnx::TensorProto::INT64);
    std::vector<std::int64_t> values(count);
    decodeElements(onnx::TensorProto::INT64, raw.data(), 0, std::span(values));
    return values;
}

QString formatElement(const Tensor& tensor, std::int64_t index)
{
    checkElementRange(tensor, index, 1);
    if (tensor.strings)
        return toQt((*tensor.strings)[index]);
    return formatWithPrinter(printElement, tensor, index);
}

QString formatBits(const Tensor& tensor, std::int64_t index)
{
    checkElementRange(tensor, index, 1);
    if (tensor.strings)
        return QString::fromLatin1(QByteArray::fromStdString((*tensor.strings)[index]).toHex(' '));
    if (isComplexType(tensor.type))
        return formatBits(viewAsComponents(tensor), 2 * index) + u' ' +
               formatBits(viewAsComponents(tensor), (2 * index) + 1);
    return formatWithPrinter(printBits, tensor, index);
}

Tensor castTensor(const Tensor& tensor, ElementType type)
{
    if (type == tensor.type)
        return tensor;
    if (getElementInfo(type).bits == 0) {
        Tensor texts = reshapeTensor(castThroughText(materializeTensor(tensor), 0, tensor.count(), type), tensor.dims);
        texts.name = tensor.name;
        return texts;
    }
    return makeComputedTensor(tensor.name, type, tensor.dims, [tensor, type](std::int64_t first, std::int64_t count) {
        return castRange(tensor, first, count, type);
    });
}

Tensor materializeTensor(Tensor tensor)
{
    if (tensor.bytes)
        tensor.bytes = makeOwnedBytes(tensor.bytes->readAll());
    return tensor;
}

Tensor viewAsComponents(Tensor tensor)
{
    if (isComplexType(tensor.type))
        tensor.dims.push_back(2);
    tensor.type = getComponentType(tensor.type);
    return tensor;
}

Tensor makeTensorFromReals(ElementType type, Dims dims, std::span<const double> values)
{
    return makeTensorFromNumbers(onnx::TensorProto::DOUBLE, type, std::move(dims), values);
}

Tensor makeTensorFromIntegers(ElementType type, Dims dims, std::span<const std::int64_t> values)
{
    return makeTensorFromNumbers(onnx::TensorProto::INT64, type, std::move(dims), values);
}

Tensor makeFloatTensor(Dims dims, std::span<const float> values)
{
    return {{},
            onnx::TensorProto::FLOAT,
            std::move(dims),
            makeOwnedBytes({reinterpret_cast<const char*>(values.data()), values.size_bytes()})};
}

Tensor makeTensorFromTexts(ElementType type, Dims dims, const QStringList& texts)
{
    TensorBuilder builder(type);
    for (const QString& text : texts)
        addText(builder, (type == onnx::TensorProto::STRING ? text : text.trimmed()).toStdString());
    return reshapeTensor(std::move(builder).finish(), std::move(dims));
}

Tensor makeComputedTensor(std::string name, ElementType type, Dims dims, ElementRangeReader readRange)
{
    Tensor tensor{std::move(name), type, std::move(dims)};
    const std::int64_t total = tensor.count();
    const std::uint64_t bits = getElementInfo(type).bits;
    const auto read = [total, bits, readRange = std::move(readRange)](std::uint64_t offset,
                                                                      std::span<char> destination) {
        constexpr std::int64_t maxChunkLength = 1 << 14; // fits the processor's cache
        while (!destination.empty()) {
            const auto first = static_cast<std::int64_t>(offset * 8 / bits);
            const auto end = static_cast<std::int64_t>((((offset + destination.size()) * 8) + bits - 1) / bits);
            const std::string raw = readRange(first, std::min({end, total, first + maxChunkLength}) - first);
            const size_t copied = raw.copy(destination.data(), destination.size(), offset - (first * bits / 8));
            offset += copied;
            destination = destination.subspan(copied);
        }
    };
    tensor.bytes = makeComputedBytes(computeRawSize(type, total), read);
    return tensor;
}

std::string encodeReals(ElementType type, std::span<const double> values)
{
    return encodeNumbers(type, values);
}

} // namespace lapidary
