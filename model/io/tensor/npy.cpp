#include "model/io/tensor/npy.h"

#include "model/base/source_file.h"
#include "model/base/text.h"
#include "model/tensor/element_codec.h"

#include <QStringDecoder>
#include <QtEndian>

#include <onnx/onnx_pb.h>
#include <zlib.h>

namespace lapidary {
namespace {

[[noreturn]] void throwInvalidArchive()
{
    throwError(DiagnosticCode::MalformedFile,
               Tr::tr("it is not a ZIP archive under 4 GiB, or it is damaged. Save it again with numpy.savez()."));
}

/// Reads the fields of the ZIP record at an offset.
class ZipRecord {
public:
    ZipRecord(const BytesPtr& file, std::uint64_t offset, size_t size, std::string_view signature)
        : m_bytes(sliceBytes(file, offset, size)->readAll())
    {
        if (!m_bytes.starts_with(signature))
            throwInvalidArchive();
    }

    std::uint64_t read16(size_t offset) const { return qFromLittleEndian<quint16>(&m_bytes[offset]); }
    std::uint64_t read32(size_t offset) const { return qFromLittleEndian<quint32>(&m_bytes[offset]); }

private:
    std::string m_bytes;
};

BytesPtr inflateMember(std::string compressed, std::uint64_t size)
{
    constexpr std::uint64_t maxCompressionRatio = 1032; // of the deflate format
    if (size > maxCompressionRatio * compressed.size())
        throwInvalidArchive();
    std::string bytes(size, '\0');
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(compressed.data()),
                    .avail_in = static_cast<uInt>(compressed.size()),
                    .next_out = reinterpret_cast<Bytef*>(bytes.data()),
                    .avail_out = static_cast<uInt>(size)};
    const bool isComplete = inflateInit2(&stream, -MAX_WBITS) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    if (!isComplete)
        throwInvalidArchive();
    return makeOwnedBytes(std::move(bytes));
}

std::map<std::string, Tensor> readArchive(const BytesPtr& file)
{
    constexpr size_t endSize = 22;
    constexpr size_t entrySize = 46;
    constexpr size_t headerSize = 30;
    if (file->size() < endSize || file->size() > std::numeric_limits<std::uint32_t>::max())
        throwInvalidArchive();
    const ZipRecord end(file, file->size() - endSize, endSize, "PK\5\6"); // NumPy writes no archive comment

    std::map<std::string, Tensor> arrays;
    for (std::uint64_t offset = end.read32(16), count = end.read16(10); count > 0; --count) {
        const ZipRecord entry(file, offset, entrySize, "PK\1\2");
        const std::string name = sliceBytes(file, offset + entrySize, entry.read16(28))->readAll();
        offset += entrySize + entry.read16(28) + entry.read16(30) + entry.read16(32);

        const ZipRecord header(file, entry.read32(42), headerSize, "PK\3\4");
        const std::uint64_t start = entry.read32(42) + headerSize + header.read16(26) + header.read16(28);
        if (start + entry.read32(20) > file->size())
            throwInvalidArchive();
        const BytesPtr stored = sliceBytes(file, start, entry.read32(20));
        const bool isCompressed = entry.read16(10) != 0;
        arrays[name.substr(0, name.rfind(".npy"))] =
            readNpy(isCompressed ? inflateMember(stored->readAll(), entry.read32(24)) : stored);
    }
    return arrays;
}

using onnx::TensorProto;

constexpr std::string_view npyMagic = "\x93NUMPY";
constexpr auto npyTypes = std::to_array<std::pair<std::string_view, ElementType>>({
    {"b1", TensorProto::BOOL},
    {"i1", TensorProto::INT8},
    {"i2", TensorProto::INT16},
    {"i4", TensorProto::INT32},
    {"i8", TensorProto::INT64},
    {"u1", TensorProto::UINT8},
    {"u2", TensorProto::UINT16},
    {"u4", TensorProto::UINT32},
    {"u8", TensorProto::UINT64},
    {"f2", TensorProto::FLOAT16},
    {"f4", TensorProto::FLOAT},
    {"f8", TensorProto::DOUBLE},
    {"c8", TensorProto::COMPLEX64},
    {"c16", TensorProto::COMPLEX128},
});

std::string_view findNpyTypeCode(ElementType type)
{
    const auto* found = std::ranges::find(npyTypes, type, [](const auto& entry) { return entry.second; });
    return found == npyTypes.end() ? std::string_view() : found->first;
}

struct NpyHeader {
    bool isBigEndian = false;
    char kind = 0;
    std::uint64_t size = 0; ///< In characters for kind U, else in bytes.
    bool isFortran = false;
    Dims dims;
    std::uint64_t end = 0;

    std::uint64_t elementBytes() const { return kind == 'U' ? 4 * size : size; }
};

[[noreturn]] void throwInvalidNpyHeader()
{
    throwError(DiagnosticCode::MalformedFile,
               Tr::tr("it is not a NumPy array, or its header is damaged. Save it again with numpy.save()."));
}

NpyHeader readNpyHeader(const BytesPtr& bytes)
{
    const std::string head = sliceBytes(bytes, 0, std::min<std::uint64_t>(bytes->size(), 1 << 16))->readAll();
    if (head.size() < 12 || !head.starts_with(npyMagic))
        throwInvalidNpyHeader();
    const int lengthBits = head[6] == 1 ? 16 : 32;
    const size_t start = 8 + (lengthBits / 8);
    NpyHeader header{.end = start + getElementBits(&head[8], lengthBits, 0)};
    if (header.end > head.size())
        throwInvalidNpyHeader();
    const QString text = QString::fromLatin1(std::string_view(head).substr(start, header.end - start));
    const auto entry = [&](const QString& key, const QString& value) {
        return QRegularExpression(R"(['"])" + key + R"(['"]\s*:\s*)" + value).match(text);
    };
    const auto type = entry("descr", R"(['"]([<>|=]?)([a-zA-Z])(\d{1,9})['"])");
    const auto shape = entry("shape", R"(\(([\dL,\s]*)\))");
    if (!type.hasMatch() && text.contains("descr"))
        throwError(
            DiagnosticCode::MalformedFile,
            Tr::tr("it contains Python objects, dates or records, not a tensor. Save an array of numbers or strings."));
    if (!type.hasMatch() || !shape.hasMatch())
        throwInvalidNpyHeader();
    header.isBigEndian = type.captured(1) == ">";
    header.kind = type.captured(2).at(0).toLatin1();
    header.size = type.captured(3).toULongLong();
    header.isFortran = entry("fortran_order", "True").hasMatch();
    for (const QString& dim : shape.captured(1).remove(u'L').remove(u' ').split(u',', Qt::SkipEmptyParts)) {
        bool isValid = false;
        header.dims.push_back(dim.toLongLong(&isValid));
        if (!isValid)
            throwInvalidNpyHeader();
    }
    return header;
}

ElementType getNpyElementType(const NpyHeader& header, std::optional<ElementType> opaqueType)
{
    if (header.kind == 'U' || header.kind == 'S')
        return TensorProto::STRING;
    const std::string code = header.kind + std::to_string(header.size);
    for (const auto& [known, type] : npyTypes) {
        if (known == code)
            return type;
    }
    if (header.kind != 'V' && code != "f1")
        throwError(DiagnosticCode::MalformedFile,
                   Tr::tr("ONNX has no element type for its dtype `%1`. Save it as float64, or another standard type."),
                   code);
    if (!opaqueType || std::cmp_not_equal(computeRawSize(*opaqueType, 1), header.size))
        throwError(
            DiagnosticCode::MalformedFile,
            Tr::tr(
                "it does not specify the type of its %1-byte elements. Specify their element type, such as bfloat16."),
            header.size);
    return *opaqueType;
}

std::vector<std::string> readNpyStrings(const NpyHeader& header, const Bytes& data)
{
    std::vector<std::string> strings;
    data.forEachChunk(header.elementBytes(), [&](std::string_view padded) {
        QStringDecoder decode(header.isBigEndian ? QStringDecoder::Utf32BE : QStringDecoder::Utf32LE,
                              QStringDecoder::Flag::ConvertInitialBom);
        std::string text = header.kind == 'U' ? QString(decode(padded)).toStdString() : std::string(padded);
        text.erase(text.find_last_not_of('\0') + 1);
        strings.push_back(std::move(text));
    });
    return strings;
}

/// NumPy stores each element of a type narrower than a byte in the low bits of its own byte.
Tensor packElements(const Tensor& tensor, const BytesPtr& data)
{
    return makeComputedTensor(
        tensor.name, tensor.type, tensor.dims, [type = tensor.type, data](auto first, auto count) {
            std::string raw(computeRawSize(type, count), '\0');
            for (const auto& [index, byte] : std::views::enumerate(sliceBytes(data, first, count)->readAll()))
                setElementBits(raw.data(), getElementInfo(type).bits, index, static_cast<std::uint8_t>(byte));
            return raw;
        });
}

Tensor swapByteOrder(const Tensor& tensor)
{
    return makeComputedTensor(tensor.name, tensor.type, tensor.dims, [tensor](auto first, auto count) {
        std::string raw = readRaw(tensor, first, count);
        for (auto number : raw | std::views::chunk(getElementInfo(getComponentType(tensor.type)).bits / 8))
            std::ranges::reverse(number);
        return raw;
    });
}

void writeNpyHeader(std::string_view type, const Dims& dims, Sink& sink)
{
    std::string shape;
    for (const std::int64_t dim : dims)
        shape += std::to_string(dim) + ", ";
    shape.resize(shape.size() - std::min<size_t>(dims.size(), 2)); // as Python: (), (3,) and (3, 4)
    std::string text = std::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}), }}", type, shape);
    constexpr size_t alignment = 64;
    std::string start = std::string(npyMagic) + std::string("\1\0\0\0", 4);
    text.append(alignment - 1 - ((start.size() + text.size()) % alignment), ' ') += '\n';
    setElementBits(&start[8], 16, 0, text.size());
    sink.write(start + text);
}

void writeNpyStrings(const Tensor& tensor, Sink& sink)
{
    const auto toCodePoints = [](const std::string& text) {
        return QString(QStringDecoder(QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom)(text))
            .toStdU32String();
    };
    size_t maxLength = 1;
    for (const std::string& text : *tensor.strings) {
        if (!QByteArrayView(text).isValidUtf8() || text.ends_with('\0'))
            throwError(DiagnosticCode::MalformedFile, Tr::tr("NumPy strings cannot store the bytes of `%1`. Use .pb."),
                       toQt(text).left(40));
        maxLength = std::max(maxLength, toCodePoints(text).size());
    }
    writeNpyHeader("<U" + std::to_string(maxLength), tensor.dims, sink);
    for (const std::string& text : *tensor.strings) {
        std::u32string wide = toCodePoints(text);
        wide.resize(maxLength);
        sink.write({reinterpret_cast<const char*>(wide.data()), 4 * maxLength});
    }
}

[[noreturn]] void throwRawStringsUnsupported()
{
    throwError(DiagnosticCode::UnsupportedFormat, Tr::tr("raw bytes cannot store strings. Use .csv, .npy or .pb."));
}

} // namespace

std::map<std::string, Tensor> readNpzFile(const QString& path)
{
    const SourceFilePtr file = SourceFile::openInput(path, FileKind::Tensor);
    auto arrays = catchErrors([&] { return readArchive(file); });
    if (!arrays)
        throwError(arrays.error().code, Tr::tr("Cannot read `%1`: %2"), path, arrays.error().message);
    return *std::move(arrays);
}

Tensor readNpy(const BytesPtr& bytes, std::optional<ElementType> opaqueType)
{
    const NpyHeader header = readNpyHeader(bytes);
    Tensor tensor{.type = getNpyElementType(header, opaqueType), .dims = header.dims};
    const auto count = countElements(header.dims);
    if (!count || header.size == 0)
        throwInvalidNpyHeader();
    if (std::cmp_greater(*count, (bytes->size() - header.end) / header.elementBytes()))
        throwError(DiagnosticCode::TruncatedFile,
                   Tr::tr("it is cut short: its %1 bytes cannot hold %2 elements. Copy or save it again."),
                   formatCount(bytes->size()), formatCount(*count));
    if (header.end + (*count * header.elementBytes()) < bytes->size())
        throwError(DiagnosticCode::MalformedFile,
                   Tr::tr("more data follows its first array. Save each array to a file of its own."));
    const BytesPtr data = sliceBytes(bytes, header.end, *count * header.elementBytes());
    if (tensor.type == TensorProto::STRING)
        tensor.strings = std::make_shared<std::vector<std::string>>(readNpyStrings(header, *data));
    else
        tensor.bytes = getElementInfo(tensor.type).bits < 8 ? packElements(tensor, data).bytes : data;
    if (header.isBigEndian && header.size > 1 && tensor.bytes)
        tensor = swapByteOrder(tensor);
    if (!header.isFortran)
        return tensor;
    Dims strides = computeStrides({header.dims.rbegin(), header.dims.rend()});
    std::ranges::reverse(strides);
    return copyStrided(tensor, header.dims, strides);
}

bool isNpyType(ElementType type)
{
    return type == TensorProto::STRING || !findNpyTypeCode(type).empty();
}

QStringList writeNpy(const Tensor& tensor, Sink& sink, const Context& context)
{
    constexpr size_t maxAxes = 64;
    if (tensor.dims.size() > maxAxes)
        throwError(DiagnosticCode::LimitExceeded, Tr::tr("NumPy supports at most %1 axes. Use .pb."), maxAxes);
    if (tensor.strings) {
        writeNpyStrings(tensor, sink);
        return {};
    }
    const ElementInfo& info = getElementInfo(tensor.type);
    if (!isNpyType(tensor.type)) {
        const ElementType integer = info.kind == ElementInfo::Kind::Signed ? TensorProto::INT8 : TensorProto::UINT8;
        const ElementType wide = info.isInteger() ? integer : TensorProto::FLOAT;
        writeNpy(castTensor(tensor, wide), sink, context);
        return {
            Tr::tr("NumPy has no %1, so the same values were written as %2.").arg(info.name, getElementTypeName(wide))};
    }
    writeNpyHeader((info.bits == 8 ? '|' : '<') + std::string(findNpyTypeCode(tensor.type)), tensor.dims, sink);
    writeRaw(tensor, sink, context);
    return {};
}

Tensor readRawFile(const BytesPtr& bytes, ElementType type, const std::optional<Dims>& dims)
{
    const ElementInfo& info = getElementInfo(type);
    if (info.bits == 0)
        throwRawStringsUnsupported();
    if (8 * bytes->size() % info.bits != 0)
        throwError(DiagnosticCode::MalformedFile,
                   Tr::tr("its size of %1 bytes is not a multiple of the %2 element size. Specify its element type."),
                   formatCount(bytes->size()), info.name);
    const auto expectedCount = dims.and_then(countElements);
    const bool matchesSize = expectedCount && computeRawSize(type, *expectedCount) == bytes->size();
    return {{}, type, {matchesSize ? *expectedCount : static_cast<std::int64_t>(8 * bytes->size() / info.bits)}, bytes};
}

void writeRaw(const Tensor& tensor, Sink& sink, const Context& context)
{
    if (tensor.strings)
        throwRawStringsUnsupported();
    std::uint64_t done = 0;
    sink.copy(*tensor.bytes, [&](size_t size) { context.reportProgress(done += size, tensor.bytes->size()); });
}

} // namespace lapidary
