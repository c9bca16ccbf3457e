#include "model/passes/targets/lowering.h"

#include "model/ir/graph/dead_code.h"

namespace lapidary {
namespace {

/// The geometry of a convolution or a pooling, by spatial axis.
struct Window {
    explicit Window(const Lowering& lowering)
        : inputDims(lowering.getInputDims()), outputDims(lowering.getOutputDims()), rank(inputDims.size() - 2),
          kernel(lowering.hasInput(1) ? Dims(std::from_range, lowering.getInputDims(1) | std::views::drop(2))
                                      : lowering.getInts("kernel_shape", {})),
          strides(lowering.getInts("strides", Dims(rank, 1))), dilations(lowering.getInts("dilations", Dims(rank, 1))),
          pads(lowering.getInts("pads", Dims(2 * rank)))
    {
    }

    /// The input elements that `count` consecutive windows cover.
    std::int64_t computeExtent(size_t axis, std::int64_t count) const
    {
        return (count - 1) * strides.at(axis) + (kernel.at(axis) - 1) * dilations.at(axis) + 1;
    }

    Dims inputDims;
    Dims outputDims;
    size_t rank;
    Dims kernel;
    Dims strides;
    Dims dilations;
    Dims pads;
};

Lowering::Name lowerAutomaticPadding(Lowering& lowering)
{
    const std::string mode = lowering.getString("auto_pad", "NOTSET");
    Lowering::require(mode != "NOTSET" && !findAttribute(lowering.node, "output_shape"));
    Window window(lowering);
    for (size_t axis = 0; axis < window.rank && mode != "VALID"; ++axis) {
        const auto [input, output] = std::pair(window.inputDims[axis + 2], window.outputDims[axis + 2]);
        const std::int64_t total = std::max(0L, lowering.node.op_type() == "ConvTranspose"
                                                    ? window.computeExtent(axis, input) - output +
                                                          lowering.getInts("output_padding", Dims(window.rank))[axis]
                                                    : window.computeExtent(axis, output) - input);
        window.pads[axis] = mode == "SAME_UPPER" ? total / 2 : total - total / 2;
        window.pads[axis + window.rank] = total - window.pads[axis];
    }
    onnx::NodeProto node = lowering.node;
    eraseNamed(*node.mutable_attribute(), "auto_pad");
    setInts(node, "pads", window.pads);
    return lowering.graph.addProto(node).front();
}

/// Computes a one-dimensional operator on images of height 1.
Lowering::Name lowerToTwoDimensions(Lowering& lowering)
{
    const Window window(lowering);
    Lowering::require(window.rank == 1);
    onnx::NodeProto node = lowering.node;
    for (int slot = 0; slot < std::min(node.input_size(), 2); ++slot) {
        const Dims dims = lowering.getInputDims(slot);
        node.set_input(slot, lowering.graph.addReshape(node.input(slot), {dims[0], dims[1], 1, dims[2]}));
    }
    for (onnx::AttributeProto& attribute : *node.mutable_attribute()) {
        Dims items;
        for (const std::int64_t item : attribute.ints())
            items.append_range(Dims{attribute.name().contains("pad") ? 0 : 1, item});
        attribute.mutable_ints()->Assign(items.begin(), items.end());
    }
    return lowering.graph.addReshape(lowering.graph.addProto(node).front(), window.outputDims);
}

/// Sums each window with a depthwise convolution, and divides by the number of its elements that count.
Lowering::Name lowerAveragePool(Lowering& lowering)
{
    Lowering::require(lowering.getString("auto_pad", "NOTSET") == "NOTSET");
    Window window(lowering);
    const bool countsPadding = lowering.getInt("count_include_pad", 0) != 0;
    std::vector<double> factors{1};
    for (size_t axis = 0; axis < window.rank; ++axis) {
        const auto [input, output] = std::pair(window.inputDims[axis + 2], window.outputDims[axis + 2]);
        const std::int64_t first = countsPadding ? -window.pads[axis] : 0;
        const std::int64_t end = input + (countsPadding ? window.pads[axis + window.rank] : 0);
        std::vector<double> extended;
        for (const auto& [factor, position] : std::views::cartesian_product(factors, listIndices(output))) {
            const auto count = std::ranges::count_if(listIndices(window.kernel[axis]), [&](std::int64_t tap) {
                const std::int64_t index =
                    position * window.strides[axis] + tap * window.dilations[axis] - window.pads[axis];
                return index >= first && index < end;
            });
            extended.push_back(factor / static_cast<double>(std::max(count, 1L)));
        }
        factors = extended;
        window.pads[axis + window.rank] = std::max(0L, window.computeExtent(axis, output) - input - window.pads[axis]);
    }
    GraphEmitter& graph = lowering.graph;
    Dims weightDims{window.inputDims[1], 1};
    weightDims.append_range(window.kernel);
    const Lowering::Name sums = graph.addNode(
        "Conv",
        {lowering.getInput(), graph.addNumbers(weightDims, std::vector(countElements(weightDims).value(), 1.0))},
        {{"group", weightDims[0]},
         {"kernel_shape", window.kernel},
         {"strides", window.strides},
         {"dilations", window.dilations},
         {"pads", window.pads}});
    Dims factorDims = window.outputDims;
    factorDims[0] = factorDims[1] = 1;
    return graph.addNode("Mul", {sums, graph.addNumbers(factorDims, factors)});
}

/// Returns the input coordinate of each output index of a Resize.
std::vector<float> listSourceCoordinates(const std::string& transformation, std::int64_t inputSize,
                                         std::int64_t outputSize, float scale)
{
    const auto [input, output] = std::pair(static_cast<float>(inputSize), static_cast<float>(outputSize));
    Lowering::require(transformation != "tf_crop_and_resize");
    return mapToVector(listIndices(outputSize), [&](std::int64_t outputIndex) {
        const auto index = static_cast<float>(outputIndex);
        const float centered = (index + 0.5F) / scale - 0.5F;
        if (transformation == "asymmetric")
            return index / scale;
        if (transformation == "tf_half_pixel_for_nn")
            return (index + 0.5F) / scale;
        if (transformation == "half_pixel_symmetric")
            return centered + input / 2 * (1 - output / (scale * input));
        if (transformation == "half_pixel")
            return centered;
        return outputSize == 1 ? 0 : transformation == "align_corners" ? index * (input - 1) / (output - 1) : centered;
    });
}

double computeInterpolationWeight(bool isCubic, double distance, double coefficient)
{
    if (!isCubic)
        return 1 - distance;
    return distance <= 1 ? ((coefficient + 2) * distance - coefficient - 3) * distance * distance + 1
                         : coefficient * (((distance - 5) * distance + 8) * distance - 4);
}

Lowering::Name addResizedAxis(Lowering& lowering, const Lowering::Name& value, std::int64_t axis,
                              const std::vector<float>& coordinates)
{
    GraphEmitter& graph = lowering.graph;
    const auto select = [&](const auto& findIndex) {
        return addSelection(graph, value, axis, mapToVector(coordinates, [&](float coordinate) {
                                return std::clamp(static_cast<std::int64_t>(findIndex(coordinate)), 0L,
                                                  lowering.getInputSize(axis) - 1);
                            }));
    };
    const std::string mode = lowering.getString("mode", "nearest");
    if (mode == "nearest") {
        const std::string rounding = lowering.getString("nearest_mode", "round_prefer_floor");
        return select([&](float coordinate) {
            return rounding == "floor"                ? std::floor(coordinate)
                   : rounding == "ceil"               ? std::ceil(coordinate)
                   : rounding == "round_prefer_floor" ? std::ceil(coordinate - 0.5F)
                                                      : std::floor(coordinate + 0.5F);
        });
    }
    const bool isCubic = mode == "cubic";
    Dims weightDims(lowering.getInputRank(), 1);
    weightDims[axis] = std::ssize(coordinates);
    Lowering::Name sum;
    for (int tap = isCubic ? -1 : 0; tap <= (isCubic ? 2 : 1); ++tap) {
        const auto findIndex = [&](float coordinate) { return std::floor(coordinate) + static_cast<float>(tap); };
        const std::vector<double> weights = mapToVector(coordinates, [&](float coordinate) {
            return computeInterpolationWeight(isCubic, std::abs(coordinate - findIndex(coordinate)),
                                              getFloatAttribute(lowering.node, "cubic_coeff_a", -0.75));
        });
        const Lowering::Name term = graph.addNode("Mul", {select(findIndex), graph.addNumbers(weightDims, weights)});
        sum = sum.empty() ? term : graph.addNode("Add", {sum, term});
    }
    return sum;
}

/// Resizes one axis at a time, as a weighted sum of selected rows.
Lowering::Name lowerResize(Lowering& lowering)
{
    const MatchContext& context = lowering.context;
    Lowering::require(lowering.getInt("antialias", 0) == 0 && lowering.getInt("exclude_outside", 0) == 0 &&
                      lowering.getString("keep_aspect_ratio_policy", "stretch") == "stretch" &&
                      (lowering.getString("mode", "nearest") == "nearest" ||
                       !getElementInfo(getElementType(context, context.input(lowering.id))).isInteger()));
    const std::int64_t rank = lowering.getInputRank();
    const std::vector<double> scales =
        lowering.hasInput(3) ? std::vector<double>() : readReals(lowering.getConstantInput(2));
    const std::string transformation = lowering.getString("coordinate_transformation_mode", "half_pixel");
    Lowering::Name value = lowering.getInput();
    for (const auto& [position, axis] : std::views::enumerate(lowering.getInts("axes", listIndices(rank)))) {
        const Dim output = getDim(context, context.output(lowering.id), axis);
        if (scales.empty() ? output.isKnown() && output == getDim(context, context.input(lowering.id), axis)
                           : scales.at(position) == 1)
            continue;
        Lowering::require(output.size.has_value());
        const std::int64_t inputSize = lowering.getInputSize(axis);
        const float scale = scales.empty() ? static_cast<float>(*output.size) / static_cast<float>(inputSize)
                                           : static_cast<float>(scales[position]);
        value = addResizedAxis(lowering, value, (axis + rank) % rank,
                               listSourceCoordinates(transformation, inputSize, *output.size, scale));
    }
    return value;
}

} // namespace

std::span<const LoweringRule> getSpatialRules()
{
    static const std::vector<LoweringRule> rules{
        {{"Conv", "ConvTranspose", "MaxPool", "AveragePool"}, lowerAutomaticPadding},
        {{"Conv", "ConvTranspose", "MaxPool", "AveragePool"}, lowerToTwoDimensions},
        {{"AveragePool"}, lowerAveragePool},
        {{"Resize"}, lowerResize},
    };
    return rules;
}

} // namespace lapidary
