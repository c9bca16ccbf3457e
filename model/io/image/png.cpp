#include "model/io/image/image_writer.h"

#include "model/base/ipc/serialization.h"
#include "model/base/ipc/worker_client.h"
#include "model/base/text.h"
#include "model/io/model/model_format.h"

#include <QScopeGuard>

#include <png.h>

namespace lapidary {
namespace {

// libpng's handler must not return. Unwinding through it does what its longjmp would, and runs destructors too.
[[noreturn]] void throwPngError(png_structp /*png*/, png_const_charp message)
{
    throwError(DiagnosticCode::InvalidImage, Tr::tr("the PNG is damaged (%1). Save or download it again."), message);
}

void ignorePngWarning(png_structp /*png*/, png_const_charp /*message*/) {}

void checkPixelCount(std::int64_t width, std::int64_t height)
{
    if (width > maxPixels / height)
        throwError(DiagnosticCode::LimitExceeded,
                   Tr::tr("an image of %1×%2 exceeds the limit of %3 pixels. Use another format."), width, height,
                   formatCount(maxPixels));
}

struct PngInput {
    const Bytes& bytes;
    std::uint64_t offset = 0;

    static void read(png_structp png, png_bytep into, size_t size)
    {
        auto& input = *static_cast<PngInput*>(png_get_io_ptr(png));
        if (size > input.bytes.size() - input.offset)
            png_error(png, "cut short");
        input.bytes.read(input.offset, {reinterpret_cast<char*>(into), size});
        input.offset += size;
    }
};

/// EXIF data is a TIFF directory; orientation 1 means no transformation.
int readExifOrientation(std::span<const png_byte> exif)
{
    const auto number = [&](size_t offset, size_t size) {
        size_t value = 0;
        for (size_t i = 0; i < size && offset + size <= exif.size(); ++i)
            value = (value << 8) | exif[offset + (exif[0] == 'M' ? i : size - 1 - i)];
        return value;
    };
    constexpr size_t orientationTag = 0x112;
    constexpr size_t entrySize = 12;
    const size_t directory = number(4, 4);
    for (size_t entry = 0; entry < number(directory, 2); ++entry) {
        if (const size_t at = directory + 2 + (entry * entrySize); number(at, 2) == orientationTag)
            return static_cast<int>(number(at + 8, 2));
    }
    return 1;
}

Tensor applyExifOrientation(const Tensor& pixels, int orientation)
{
    if (orientation < 2 || orientation > 8)
        return pixels;
    Dims dims = pixels.dims;
    Dims strides = computeStrides(dims);
    if (orientation >= 5) {
        std::swap(dims[0], dims[1]);
        std::swap(strides[0], strides[1]);
    }
    const int flipMode = (orientation - 1) % 4; // 1 mirrors the columns, 3 the rows, and 2 both
    std::int64_t start = 0;
    for (const int axis : {0, 1}) {
        if (flipMode == 2 || flipMode == (axis == 0 ? 3 : 1)) {
            start += (dims[axis] - 1) * strides[axis];
            strides[axis] = -strides[axis];
        }
    }
    return copyStrided(pixels, dims, strides, start);
}

} // namespace

bool isPng(const Bytes& bytes)
{
    std::string head(std::min<std::uint64_t>(4, bytes.size()), '\0');
    bytes.read(0, head);
    return head == "\x89PNG";
}

Tensor readPng(const Bytes& bytes, const Context& context)
{
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, throwPngError, ignorePngWarning);
    png_infop info = png_create_info_struct(png);
    const QScopeGuard release([&] { png_destroy_read_struct(&png, &info, nullptr); });
    if (!info)
        throw std::bad_alloc();
    PngInput input{bytes};
    png_set_read_fn(png, &input, PngInput::read);
    png_set_user_limits(png, maxPixels, maxPixels);
    png_read_info(png, info);
    const std::int64_t width = png_get_image_width(png, info);
    const std::int64_t height = png_get_image_height(png, info);
    checkPixelCount(width, height);
    constexpr size_t maxCompressionRatio = 1032; // of the deflate format
    if (png_get_rowbytes(png, info) * height / maxCompressionRatio > bytes.size())
        png_error(png, "cut short");

    png_set_expand(png);
    png_set_swap(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const size_t rowSize = png_get_rowbytes(png, info);
    std::string samples(rowSize * height, '\0');
    for (std::int64_t step = 0; step < passes * height; ++step) {
        context.reportProgress(step, passes * height);
        png_read_row(png, reinterpret_cast<png_bytep>(&samples[step % height * rowSize]), nullptr);
    }
    png_read_end(png, info);

    png_bytep exif = nullptr;
    png_uint_32 exifSize = 0;
    png_get_eXIf_1(png, info, &exifSize, &exif);
    const ElementType type = png_get_bit_depth(png, info) == 16 ? onnx::TensorProto::UINT16 : onnx::TensorProto::UINT8;
    return applyExifOrientation(
        {{}, type, {height, width, png_get_channels(png, info)}, makeOwnedBytes(std::move(samples))},
        readExifOrientation({exif, exifSize}));
}

void writePng(const PngFormat& format, const std::function<std::string(std::int64_t)>& readRows, Sink& sink,
              const Context& context)
{
    if (format.width == 0 || format.height == 0)
        throwError(DiagnosticCode::InvalidImage,
                   Tr::tr("the tensor is empty, and a PNG needs at least one pixel. Use another format."));
    checkPixelCount(format.width, format.height);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, throwPngError, ignorePngWarning);
    png_infop info = png_create_info_struct(png);
    const QScopeGuard release([&] { png_destroy_write_struct(&png, &info); });
    if (!info)
        throw std::bad_alloc();
    const auto write = [](png_structp to, png_bytep data, size_t size) {
        static_cast<Sink*>(png_get_io_ptr(to))->write({reinterpret_cast<const char*>(data), size});
    };
    png_set_write_fn(png, &sink, write, [](png_structp) {});
    png_set_user_limits(png, maxPixels, maxPixels);
    constexpr std::array colourTypes{PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                     PNG_COLOR_TYPE_RGB_ALPHA};
    png_set_IHDR(png, info, format.width, format.height, format.bits, colourTypes.at(format.channels - 1),
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_compression_level(png, 3); // tensor data is noisy, so higher levels save little space
    if (!format.filtersRows)
        png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_write_info(png, info);
    png_set_swap(png);
    const size_t rowSize = png_get_rowbytes(png, info);
    for (std::int64_t row = 0; row < format.height;) {
        context.reportProgress(row, format.height);
        const std::string rows = readRows(row);
        for (size_t offset = 0; offset < rows.size(); offset += rowSize, ++row)
            png_write_row(png, reinterpret_cast<png_const_bytep>(&rows[offset]));
    }
    png_write_end(png, nullptr);
}

Tensor decodeImage(const Bytes& bytes, const Context& context)
{
    if (isPng(bytes))
        return readPng(bytes, context);
    if (bytes.size() > 4 * maxPixels)
        throwError(DiagnosticCode::LimitExceeded, Tr::tr("it is too large to be an image that Lapidary reads."));
    if (const auto diagnosis = diagnoseFileFormat(bytes))
        throwError(DiagnosticCode::InvalidImage, *diagnosis);
    Tensor pixels{.type = onnx::TensorProto::UINT8};
    std::string samples;
    deserialize(callImageDecoder(bytes.readAll(), context), pixels.dims, samples);
    pixels.bytes = makeOwnedBytes(std::move(samples));
    return pixels;
}

} // namespace lapidary
