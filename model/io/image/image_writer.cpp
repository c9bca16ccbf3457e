#include "model/io/image/image_writer.h"

#include "model/base/text.h"

namespace lapidary {
namespace {

/// A band of rows starting at `row`, large enough to amortize the cost of a read.
PixelGrid computeRowBand(const TileLayout& tileLayout, std::int64_t row)
{
    constexpr std::int64_t bandPixels = 1 << 17;
    return {{0, row},
            tileLayout.width(),
            std::clamp<std::int64_t>(bandPixels / tileLayout.width(), 1, tileLayout.height() - row)};
}

} // namespace

std::vector<Argb> Samples::mapToColors(const ColorMap& colorMap) const
{
    std::vector<Argb> result(isGap.size());
    for (size_t pixel = 0; pixel < result.size(); ++pixel) {
        if (!isGap[pixel])
            result[pixel] = colorMap.computeColor(std::span(values).subspan(pixel * channels, channels));
    }
    return result;
}

Samples samplePixels(const Tensor& tensor, const TileLayout& tileLayout, const PixelGrid& grid, const Context& context)
{
    const Dims indices = tileLayout.listElementIndices(grid);
    const Tensor elements = gather(tensor, indices, context);
    Samples samples{grid, tileLayout.channels()};
    for (size_t first = 0; first < indices.size(); first += samples.channels)
        samples.isGap.push_back(indices[first] == TileLayout::gap);
    if (elements.strings)
        samples.values.assign_range(*elements.strings | std::views::transform(std::ranges::size));
    else
        samples.values = readReals(elements);
    return samples;
}

void writeRenderedImage(const Tensor& tensor, const TileLayout& tileLayout, const ColorMap& colorMap, Sink& sink,
                        const Context& context)
{
    constexpr std::int64_t minSideLength = 512;
    const std::int64_t maxSideLength = std::max({tileLayout.width(), tileLayout.height(), std::int64_t{1}});
    const std::int64_t zoom = (minSideLength + maxSideLength - 1) / maxSideLength;
    const auto readRows = [&](std::int64_t row) {
        const std::vector<Argb> colours =
            samplePixels(tensor, tileLayout, computeRowBand(tileLayout, row / zoom), context).mapToColors(colorMap);
        std::string rows;
        for (const auto line : colours | std::views::chunk(tileLayout.width())) {
            std::string enlarged;
            for (const Argb colour : line) {
                for (std::int64_t copy = 0; copy < zoom; ++copy) {
                    for (const int shift : {16, 8, 0, 24})
                        enlarged += static_cast<char>(colour >> shift);
                }
            }
            for (std::int64_t copy = 0; copy < zoom; ++copy)
                rows += enlarged;
        }
        return rows;
    };
    writePng({tileLayout.width() * zoom, tileLayout.height() * zoom, 4}, readRows, sink, context);
}

PixelPlan planPixels(const Tensor& tensor, const PixelOptions& options, const Context& context)
{
    if (tensor.strings)
        throwError(DiagnosticCode::InvalidImage,
                   Tr::tr("the tensor contains strings, which a PNG cannot store. Use .csv, .npy or .pb."));
    PixelPlan plan{
        .tileLayout = TileLayout(options.layout ? Slicing::forColour(tensor.dims, hasChannelsLast(*options.layout))
                                                : Slicing::forImage(tensor.dims, true)),
        .colorMap = {.map = ColorMap::Map::Grey, .isBgr = options.isBgr},
        .bits = options.bits != 0 ? options.bits : (tensor.type == onnx::TensorProto::UINT16 ? 16 : 8),
    };
    const Statistics statistics = computeStatistics(tensor, context.removeProgressCallback());
    const double white = (1 << plan.bits) - 1;
    ValueRange& range = plan.colorMap.range;
    range =
        options.range.value_or(isPixelData(statistics, white) ? ValueRange{0, white} : computeFullRange(statistics));
    if (!(range.low < range.high) || std::isinf(range.low) || std::isinf(range.high))
        throwError(DiagnosticCode::InvalidImage, Tr::tr("the range's minimum must be less than its maximum."));
    if (!options.range && !isPixelData(statistics, white))
        plan.notices
            << Tr::tr(
                   "The values are not all integers from 0 to %1, so they were rescaled: %2 is black and %3 is white.")
                   .arg(formatMeasure(white), formatMeasure(range.low), formatMeasure(range.high));
    if (statistics.finiteCount() < statistics.count)
        plan.notices << Tr::tr("%1 of the values are NaN or infinite. +∞ is white, and the others are black.")
                            .arg(formatCount(statistics.count - statistics.finiteCount()));
    if (getElementInfo(tensor.type).kind == ElementInfo::Kind::Complex)
        plan.notices << Tr::tr("The pixels show the magnitudes of the complex numbers.");
    if (plan.tileLayout.tileCount() > 1)
        plan.notices << Tr::tr("The shape %1 is not one image, so its %2 parts were laid out in a grid.")
                            .arg(formatShape(makeStaticShape(tensor.dims)), formatCount(plan.tileLayout.tileCount()));
    return plan;
}

void writePixels(const Tensor& tensor, const PixelPlan& plan, Sink& sink, const Context& context)
{
    const TileLayout& tileLayout = plan.tileLayout;
    const double white = (1 << plan.bits) - 1;
    const auto readRows = [&](std::int64_t row) {
        Samples samples = samplePixels(tensor, tileLayout, computeRowBand(tileLayout, row), context);
        for (const auto& [isGap, pixel] :
             std::views::zip(std::as_const(samples.isGap), samples.values | std::views::chunk(samples.channels))) {
            for (double& value : pixel)
                value = isGap ? 0 : std::rint(plan.colorMap.range.computeFraction(value) * white);
            if (plan.colorMap.isBgr && samples.channels >= 3)
                std::swap(pixel[0], pixel[2]);
        }
        return encodeReals(plan.bits == 16 ? onnx::TensorProto::UINT16 : onnx::TensorProto::UINT8, samples.values);
    };
    writePng({tileLayout.width(), tileLayout.height(), tileLayout.channels(), plan.bits}, readRows, sink, context);
}

} // namespace lapidary
