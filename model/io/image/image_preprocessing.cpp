#include "model/io/image/image_preprocessing.h"

#include "model/io/image/image_writer.h"

namespace lapidary {
namespace {

double getMaxPixelValue(const Tensor& pixels)
{
    return pixels.type == onnx::TensorProto::UINT16 ? 65535 : 255;
}

Tensor convertChannels(const Tensor& pixels, ImageChannels requested)
{
    using enum ImageChannels;
    const std::int64_t sourceChannelCount = pixels.dims[2];
    const std::int64_t targetChannelCount = requested == Grey ? 1 : requested == Rgba ? 4 : 3;
    if (requested == AsStored || (targetChannelCount == sourceChannelCount && requested != Bgr))
        return pixels;
    const auto convert = [=](std::int64_t first, std::int64_t count) {
        const std::int64_t firstPixel = first / targetChannelCount;
        const std::int64_t pixelCount = ((first + count - 1) / targetChannelCount) - firstPixel + 1;
        const std::vector<double> source =
            readReals(pixels, firstPixel * sourceChannelCount, pixelCount * sourceChannelCount);
        std::vector<double> values(pixelCount * targetChannelCount);
        for (std::int64_t pixel = 0; pixel < pixelCount; ++pixel) {
            const double* from = &source[pixel * sourceChannelCount];
            std::array rgba{from[0], from[sourceChannelCount < 3 ? 0 : 1], from[sourceChannelCount < 3 ? 0 : 2],
                            sourceChannelCount % 2 == 0 ? from[sourceChannelCount - 1] : getMaxPixelValue(pixels)};
            if (requested == Bgr)
                std::swap(rgba[0], rgba[2]);
            else if (requested == Grey) // ITU-R 601 luma weights, as in Pillow and OpenCV
                rgba[0] = std::round((0.299 * rgba[0]) + (0.587 * rgba[1]) + (0.114 * rgba[2]));
            std::copy_n(rgba.begin(), targetChannelCount, &values[pixel * targetChannelCount]);
        }
        return encodeReals(pixels.type, std::span(values).subspan(first % targetChannelCount, count));
    };
    return makeComputedTensor(pixels.name, pixels.type, {pixels.dims[0], pixels.dims[1], targetChannelCount}, convert);
}

QSize computeTargetSize(const Tensor& pixels, QSize size)
{
    const double aspect = static_cast<double>(pixels.dims[1]) / static_cast<double>(pixels.dims[0]);
    const auto side = [](double length) { return static_cast<int>(std::clamp(std::round(length), 1.0, 1e9)); };
    return {size.width() > 0 ? size.width() : side(size.height() * aspect),
            size.height() > 0 ? size.height() : side(size.width() / aspect)};
}

std::vector<double> expandPerChannel(const std::vector<double>& values, double defaultValue, std::int64_t channels)
{
    if (values.size() <= 1)
        return std::vector(channels, values.empty() ? defaultValue : values[0]);
    if (std::ssize(values) != channels)
        throwError(DiagnosticCode::InvalidImage,
                   Tr::tr("there are %1 means or deviations for %2 channels. Specify one, or one for each channel."),
                   values.size(), channels);
    return values;
}

/// `stride` is the distance between the channels of a pixel.
Tensor normalizePixels(const Tensor& pixels, const Normalization& normalization, std::int64_t channels,
                       std::int64_t stride)
{
    const std::vector<double> mean = expandPerChannel(normalization.mean, 0, channels);
    const std::vector<double> deviation = expandPerChannel(normalization.deviation, 1, channels);
    if (!std::ranges::all_of(deviation, [](double value) { return value > 0; }))
        throwError(DiagnosticCode::InvalidImage, Tr::tr("a deviation must be above 0."));
    const double white = std::max(std::ranges::max(mean), std::ranges::max(deviation)) > 1 ? 255 : 1;
    const double unit = getMaxPixelValue(pixels) / white;
    return makeComputedTensor(pixels.name, onnx::TensorProto::FLOAT, pixels.dims, [=](auto first, auto count) {
        std::vector<double> values = readReals(pixels, first, count);
        for (const auto& [offset, value] : std::views::enumerate(values)) {
            const std::int64_t channel = (first + offset) / stride % channels;
            value = ((value / unit) - mean[channel]) / deviation[channel];
        }
        return encodeReals(onnx::TensorProto::FLOAT, values);
    });
}

/// The weights of the source pixels, along one axis, for one output pixel. Empty for letterbox padding.
struct Filter {
    std::int64_t first = 0;
    std::vector<double> weights;
};

/// The source is scaled to `scaled` pixels, and centered within `targetSize` pixels.
std::vector<Filter> computeAxisFilters(std::int64_t source, std::int64_t scaled, std::int64_t targetSize)
{
    const double step = static_cast<double>(source) / static_cast<double>(scaled);
    const double filterRadius = std::max(step, 1.0);
    std::vector<Filter> filters(targetSize);
    for (const auto& [index, taps] : std::views::enumerate(filters)) {
        const std::int64_t inScaled = index + ((scaled - targetSize) / 2);
        if (inScaled < 0 || inScaled >= scaled)
            continue;
        const double centre = (static_cast<double>(inScaled) + 0.5) * step;
        taps.first = std::max<std::int64_t>(std::llround(centre - filterRadius), 0);
        for (std::int64_t at = taps.first; at < std::min<std::int64_t>(std::llround(centre + filterRadius), source);
             ++at)
            taps.weights.push_back(
                std::max(1 - (std::abs(static_cast<double>(at) + 0.5 - centre) / filterRadius), 0.0));
        const double sum = std::ranges::fold_left(taps.weights, 0.0, std::plus());
        for (double& weight : taps.weights)
            weight /= sum;
    }
    return filters;
}

std::vector<double> resampleRow(std::span<const double> row, const std::vector<Filter>& horizontalFilters,
                                std::int64_t channels)
{
    std::vector<double> result(horizontalFilters.size() * channels);
    for (const auto& [x, taps] : std::views::enumerate(horizontalFilters)) {
        for (const auto& [offset, weight] : std::views::enumerate(taps.weights)) {
            for (std::int64_t channel = 0; channel < channels; ++channel)
                result[(x * channels) + channel] += weight * row[((taps.first + offset) * channels) + channel];
        }
    }
    return result;
}

} // namespace

Normalization NormalizationPreset::reorderChannels(ImageChannels channels) const
{
    Normalization result = rgb;
    if (channels == ImageChannels::Bgr) {
        std::ranges::reverse(result.mean);
        std::ranges::reverse(result.deviation);
    }
    return result;
}

std::vector<NormalizationPreset> listNormalizationPresets()
{
    return {
        {"none", Tr::tr("None (0 to 255)"), {}},
        {"unit", Tr::tr("0 to 1"), {{0}, {1}}},
        {"signed", Tr::tr("−1 to 1"), {{0.5}, {0.5}}},
        {"imagenet", Tr::tr("ImageNet"), {{0.485, 0.456, 0.406}, {0.229, 0.224, 0.225}}},
        {"clip", Tr::tr("CLIP"), {{0.48145466, 0.4578275, 0.40821073}, {0.26862954, 0.26130258, 0.27577711}}},
        {"caffe", Tr::tr("Caffe"), {{123.68, 116.779, 103.939}, {1}}},
    };
}

ImagePreprocessingOptions ImagePreprocessingOptions::forInput(const Shape& shape)
{
    using enum ImageLayout;
    ImagePreprocessingOptions options{.channels = ImageChannels::Rgb};
    if (shape.size() != 3 && shape.size() != 4)
        return options;
    const auto axes = std::span(shape).last(3);
    const auto isChannels = [](const Dim& dim) { return dim.size == 1 || dim.size == 3 || dim.size == 4; };
    const bool last = !isChannels(axes[0]) && isChannels(axes[2]);
    options.layout = shape.size() == 4 ? (last ? Nhwc : Nchw) : (last ? Hwc : Chw);
    if (const auto channels = axes[last ? 2 : 0].size; channels == 1 || channels == 4)
        options.channels = channels == 1 ? ImageChannels::Grey : ImageChannels::Rgba;
    const auto side = [](const Dim& dim) {
        return static_cast<int>(std::min<std::int64_t>(dim.size.value_or(0), INT_MAX));
    };
    options.size = {side(axes[last ? 1 : 2]), side(axes[last ? 0 : 1])};
    return options;
}

Tensor preprocessImage(Tensor pixels, const ImagePreprocessingOptions& options, const Context& context)
{
    // Three normalization values imply RGB, even if this image is greyscale or has alpha.
    const Normalization& normalization = options.normalization;
    const bool needsRgb = options.channels == ImageChannels::AsStored &&
                          std::max(normalization.mean.size(), normalization.deviation.size()) == 3;
    pixels = convertChannels(pixels, needsRgb ? ImageChannels::Rgb : options.channels);
    if (options.size.width() > 0 || options.size.height() > 0)
        pixels = resizeImage(pixels, computeTargetSize(pixels, options.size), options.fit,
                             options.padding * getMaxPixelValue(pixels) / 255, context);

    const Dims hwc = pixels.dims;
    const bool last = hasChannelsLast(options.layout);
    if (!last)
        pixels = copyStrided(pixels, {hwc[2], hwc[0], hwc[1]}, {1, hwc[1] * hwc[2], hwc[2]});
    if (options.layout == ImageLayout::Nchw || options.layout == ImageLayout::Nhwc)
        pixels.dims.insert(pixels.dims.begin(), 1);
    return normalization.isEmpty() ? pixels
                                   : normalizePixels(pixels, normalization, hwc[2], last ? 1 : hwc[0] * hwc[1]);
}

Tensor resizeImage(const Tensor& pixels, QSize size, ImageFit fit, double padding, const Context& context)
{
    if (std::int64_t{size.width()} * size.height() > maxPixels)
        throwError(DiagnosticCode::LimitExceeded, Tr::tr("a size of %1×%2 is too large. Choose a smaller one."),
                   size.width(), size.height());
    const std::int64_t channels = pixels.dims[2];
    const std::int64_t rowLength = pixels.dims[1] * channels;
    const QSizeF source(static_cast<double>(pixels.dims[1]), static_cast<double>(pixels.dims[0]));
    constexpr std::array modes{Qt::IgnoreAspectRatio, Qt::KeepAspectRatioByExpanding, Qt::KeepAspectRatio};
    const QSizeF scaled = source.scaled(size, modes[std::to_underlying(fit)]).expandedTo({1, 1});
    const std::vector<Filter> horizontalFilters =
        computeAxisFilters(pixels.dims[1], std::llround(scaled.width()), size.width());
    const std::vector<Filter> verticalFilters =
        computeAxisFilters(pixels.dims[0], std::llround(scaled.height()), size.height());

    std::string raw;
    std::map<std::int64_t, std::vector<double>> resampledRows; // the source rows still needed
    for (const auto& [y, taps] : std::views::enumerate(verticalFilters)) {
        context.reportProgress(y, verticalFilters.size());
        resampledRows.erase(resampledRows.begin(), resampledRows.lower_bound(taps.first));
        std::vector<double> row(horizontalFilters.size() * channels);
        for (const auto& [offset, weight] : std::views::enumerate(taps.weights)) {
            std::vector<double>& line = resampledRows[taps.first + offset];
            if (line.empty())
                line = resampleRow(readReals(pixels, (taps.first + offset) * rowLength, rowLength), horizontalFilters,
                                   channels);
            for (const auto& [sum, value] : std::views::zip(row, line))
                sum += weight * value;
        }
        for (const auto& [at, value] : std::views::enumerate(row))
            value =
                std::round(taps.weights.empty() || horizontalFilters[at / channels].weights.empty() ? padding : value);
        raw += encodeReals(pixels.type, row);
    }
    return {pixels.name, pixels.type, {size.height(), size.width(), channels}, makeOwnedBytes(std::move(raw))};
}

} // namespace lapidary
