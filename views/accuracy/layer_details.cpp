#include "views/accuracy/layer_details.h"

#include "model/io/image/color_map.h"

namespace lapidary {
namespace {

void renderDifference(LayerDetails& details, const Context& context)
{
    const Dims& dims = details.tensors[0].dims;
    const std::int64_t width = dims.empty() ? 1 : dims.back();
    const std::int64_t height = dims.size() < 2 ? 1 : dims[dims.size() - 2];
    // Neighbours share a pixel if an axis is long, so that the image is small, and no narrower than 1:8.
    const std::int64_t maxSide = std::clamp<std::int64_t>(8 * std::min(width, height), 64, 512);
    QImage image(static_cast<int>(std::min(width, maxSide)), static_cast<int>(std::min(height, maxSide)),
                 QImage::Format_ARGB32);
    std::vector<double> errors(static_cast<size_t>(image.width()) * image.height());
    const Tensor difference = computeDifference(details.tensors[0], details.tensors[1]);
    forEachElementRange(difference, context, [&](std::int64_t first, std::int64_t count) {
        for (const auto& [offset, value] : std::views::enumerate(readReals(difference, first, count))) {
            const auto [row, column] = std::div((first + offset) % (width * height), width);
            double& error = errors[row * image.height() / height * image.width() + column * image.width() / width];
            error = std::isfinite(value) ? std::max(error, std::abs(value)) : error;
        }
    });
    details.maxDifference = errors.empty() ? 0 : std::ranges::max(errors);
    const ColorMap colors{.range = {0, details.maxDifference > 0 ? details.maxDifference : 1}};
    for (const auto& [pixel, error] : std::views::enumerate(errors))
        image.setPixel(static_cast<int>(pixel % image.width()), static_cast<int>(pixel / image.width()),
                       colors.computeColor(error));
    details.difference = image;
}

} // namespace

LayerDetails computeLayerDetails(const ModelComparison& comparison, const LayerError& layer, const Context& context)
{
    const auto [expected, actual] = catchReferenceRunError([&] {
        return comparison.makeVerifier().runSample(comparison.candidate, layer.worstSample,
                                                   {{layer.value, layer.candidateValue}}, context);
    });
    LayerDetails details{comparison.makeDataset().getSampleName(layer.worstSample),
                         {expected.find(layer.value)->tensor, actual.find(layer.candidateValue)->tensor}};
    renderDifference(details, context); // rejects different dims
    for (const auto& [statistics, tensor] : std::views::zip(details.statistics, details.tensors))
        statistics = computeStatistics(tensor, context);
    // An image has its channels on axis 1, and a sequence on its last axis.
    if (const size_t rank = details.tensors[0].dims.size(); rank > 0)
        details.channelSqnrs = mapToVector(
            computeChannelErrorSums(details.tensors[0], details.tensors[1], rank > 3 ? 1 : rank - 1, context),
            &ErrorSums::computeSqnr);
    return details;
}

} // namespace lapidary
