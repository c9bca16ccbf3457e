// The worker for JPEG and BMP images. It is a program of its own, because Qt GUI takes a third of a worker's start.
#include "model/backend/server.h"
#include "model/base/ipc/serialization.h"
#include "model/io/image/image_writer.h"

#include <QBuffer>
#include <QImageReader>

namespace lapidary {
namespace {

/// The decoder pads missing data with grey, so this checks for an end marker after the start of the last scan.
bool isJpegTruncated(std::string_view jpeg)
{
    const size_t lastEnd = jpeg.rfind("\xff\xd9");
    if (lastEnd == std::string_view::npos)
        return true;
    // A thumbnail in an early segment has an end marker of its own.
    size_t offset = 2;
    while (offset + 4 <= jpeg.size() && jpeg[offset] == '\xff' && jpeg[offset + 1] != '\xda')
        offset += 2 + (static_cast<size_t>(static_cast<std::uint8_t>(jpeg[offset + 2])) << 8) +
                  static_cast<std::uint8_t>(jpeg[offset + 3]);
    return lastEnd < offset;
}

std::string serveImage(std::string_view request, const Context& /*context*/)
{
    QBuffer buffer;
    buffer.setData(QByteArray::fromRawData(request.data(), std::ssize(request)));
    const bool isJpeg = request.starts_with("\xff\xd8");
    if (!isJpeg && !request.starts_with("BM"))
        throwError(DiagnosticCode::InvalidImage,
                   Tr::tr("it is not a PNG, JPEG or BMP image. Save it as one of those."));
    if (isJpeg && isJpegTruncated(request))
        throwError(DiagnosticCode::TruncatedFile, Tr::tr("the JPEG is cut short. Copy or download it again."));
    QImageReader::setAllocationLimit(4 * maxPixels >> 20);
    QImageReader reader(&buffer, isJpeg ? "jpeg" : "bmp");
    reader.setAutoTransform(true);
    QImage image = reader.read();
    if (image.isNull())
        throwError(DiagnosticCode::LimitExceeded, Tr::tr("the image is corrupt or too large (%1). Save it again."),
                   reader.errorString());

    const bool isGrey = image.depth() <= 8 && image.isGrayscale();
    const QImage::Format colour = image.hasAlphaChannel() ? QImage::Format_RGBA8888 : QImage::Format_RGB888;
    image.convertTo(isGrey ? QImage::Format_Grayscale8 : colour);
    const Dims dims{image.height(), image.width(), image.depth() / 8};
    std::string samples;
    samples.reserve(image.sizeInBytes());
    for (int row = 0; row < image.height(); ++row)
        samples.append(reinterpret_cast<const char*>(image.constScanLine(row)), dims[1] * dims[2]);
    return serialize(dims, samples);
}

} // namespace
} // namespace lapidary

int main(int argc, char** argv)
{
    return lapidary::runServer(argc, argv, {{"image", lapidary::serveImage}});
}
