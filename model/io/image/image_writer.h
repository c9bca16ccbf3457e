#pragma once

#include "model/base/output_file.h"
#include "model/io/image/color_map.h"
#include "model/io/image/image_preprocessing.h"
#include "model/io/image/tile_layout.h"

namespace lapidary {

/// The maximum pixel count of an image that is read or written.
constexpr std::int64_t maxPixels = std::int64_t{1} << 28;

bool isPng(const Bytes& bytes);

/// Returns H×W×C in uint8 or uint16, with the EXIF orientation applied. A palette becomes RGB or RGBA.
Tensor readPng(const Bytes& bytes, const Context& context = {});

struct PngFormat {
    std::int64_t width = 0;
    std::int64_t height = 0;
    int channels = 1;
    int bits = 8;
    bool filtersRows = true; ///< Filters suit photographs; areas of one colour compress faster without.
};

/// `readRows` returns the little-endian samples of one or more complete rows, starting at `row`.
void writePng(const PngFormat& format, const std::function<std::string(std::int64_t row)>& readRows, Sink& sink,
              const Context& context = {});

/// Decodes a PNG, JPEG or BMP, detected by content, to H×W×C with the EXIF orientation applied. Throws a
/// DiagnosticError. JPEG and BMP are decoded in the worker process, so that the command line does not load Qt GUI.
Tensor decodeImage(const Bytes& bytes, const Context& context = {});

/// The values of a grid of pixels in a tile layout.
struct Samples {
    PixelGrid grid;
    int channels = 1;
    std::vector<bool> isGap;
    std::vector<double> values; ///< Every channel of every pixel. A string's value is its length.

    /// Gaps are transparent.
    std::vector<Argb> mapToColors(const ColorMap& colorMap) const;
};

Samples samplePixels(const Tensor& tensor, const TileLayout& tileLayout, const PixelGrid& grid,
                     const Context& context = {});

/// Writes the image as the tensor view displays it. A small image is upscaled by an integer factor.
void writeRenderedImage(const Tensor& tensor, const TileLayout& tileLayout, const ColorMap& colorMap, Sink& sink,
                        const Context& context = {});

/// How a tensor's values become the pixels of a PNG.
struct PixelOptions {
    std::optional<ImageLayout> layout; ///< If unset, it is inferred from the shape.
    bool isBgr = false;
    std::optional<ValueRange> range; ///< The values of black and white.
    int bits = 0;                    ///< 8 or 16; 0 selects 16 for uint16 and 8 otherwise.

    bool operator==(const PixelOptions&) const = default;
};

struct PixelPlan {
    TileLayout tileLayout;
    ColorMap colorMap;
    int bits = 8;
    QStringList notices;
};

/// Integers in the pixel range are written unchanged; other data is rescaled from its value range.
PixelPlan planPixels(const Tensor& tensor, const PixelOptions& options, const Context& context = {});
void writePixels(const Tensor& tensor, const PixelPlan& plan, Sink& sink, const Context& context = {});

} // namespace lapidary
