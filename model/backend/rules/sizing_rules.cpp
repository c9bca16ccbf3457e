// Operators that take sizes from the elements of their inputs.

#include "model/backend/rules/rules.h"

namespace lapidary {
namespace {

void inferConstant(NodeContext& node)
{
    if (node.attributes.size() != 1 || node.outputs.empty())
        return;
    using onnx::TensorProto;
    const auto& [name, attribute] = node.attributes.front();
    const auto setList = [&](ElementType type, Elements items, bool isScalar) {
        node.setTensor(0, type, isScalar ? Sizes() : Sizes{std::ssize(items)});
        node.setElements(std::move(items));
    };
    if (name == "value")
        node.outputs[0] = makeAbstractTensor(attribute->t());
    else if (name == "sparse_value")
        node.setTensor(0, attribute->sparse_tensor().values().data_type(), toSizes(attribute->sparse_tensor().dims()));
    else if (name == "value_int")
        setList(TensorProto::INT64, {Expr(attribute->i())}, true);
    else if (name == "value_ints")
        setList(TensorProto::INT64, Elements(std::from_range, toSizes(attribute->ints())), false);
    else if (name == "value_float")
        setList(TensorProto::FLOAT, {double{attribute->f()}}, true);
    else if (name == "value_floats")
        setList(TensorProto::FLOAT, Elements(attribute->floats().begin(), attribute->floats().end()), false);
    else if (name == "value_string" || name == "value_strings")
        node.setTensor(0, TensorProto::STRING, name == "value_string" ? Sizes() : Sizes{attribute->strings_size()});
}

void inferTile(NodeContext& node)
{
    Sizes dims = node.sizes(1);
    for (const auto& [size, inputSize] : std::views::zip(dims, node.dims(0, dims.size())))
        size = size * inputSize;
    if (node.opset >= 6)
        node.setDims(0, std::move(dims));
}

void inferRange(NodeContext& node)
{
    node.setDims(0, {node.unknown()});
    if (node.elements(0).size() != 1 || node.elements(1).size() != 1 || node.elements(2).size() != 1)
        return;
    const auto real = [&](size_t slot) { return std::get_if<double>(node.elements(slot).data()); };
    if (real(0) && real(1) && real(2)) {
        const double count = std::ceil((*real(1) - *real(0)) / *real(2));
        // If float32 and float64 round differently, the result depends on the runtime.
        const float float32Count = std::ceil(static_cast<float>(*real(1) - *real(0)) / static_cast<float>(*real(2)));
        if (std::abs(count) < 1e15 && count == float32Count)
            node.setDims(0, {static_cast<std::int64_t>(std::max(count, 0.0))});
        return;
    }
    const auto start = toRatio(node.elements(0)[0]);
    const auto limit = toRatio(node.elements(1)[0]);
    const auto delta = toRatio(node.elements(2)[0]);
    if (!start || !limit || !delta)
        return;
    const Expr span = start->numerator == 0
                          ? limit->numerator
                          : limit->numerator * start->denominator - start->numerator * limit->denominator;
    node.setDims(
        0,
        {maximum(ceilDiv(span * delta->denominator, delta->numerator * start->denominator * limit->denominator), 0)});
}

void resize(NodeContext& node)
{
    Sizes dims = node.dims(0);
    Dims axes = listIndices(std::ssize(dims));
    if (const onnx::AttributeProto* axesAttribute = node.attribute("axes"))
        axes.assign(axesAttribute->ints().begin(), axesAttribute->ints().end());

    Sizes sizes;
    if (node.hasInput(3) && computeProduct(node.dims(3)) != 0) {
        if (node.text("keep_aspect_ratio_policy", "stretch") != "stretch")
            return;
        sizes = node.sizes(3);
    } else if (node.text("coordinate_transformation_mode", "") == "tf_crop_and_resize") {
        // The specification scales the region of interest, but runtimes scale the entire input.
        sizes.resize(axes.size());
        std::ranges::generate(sizes, [&] { return node.unknown(InferredType::UnknownReason::NoRule); });
    } else {
        const size_t slot = node.opset >= 11 ? 2 : 1;
        const onnx::AttributeProto* attribute = node.attribute("scales");
        const Elements scales = attribute ? Elements(attribute->floats().begin(), attribute->floats().end())
                                : node.input(slot).elements ? node.elements(slot)
                                                            : Elements(axes.size());
        for (const auto& [axis, element] : std::views::zip(axes, scales)) {
            const double* scale = std::get_if<double>(&element);
            const auto size = scale ? computeScaledSize(dims[node.axis(axis, dims.size())], *scale) : std::nullopt;
            sizes.push_back(size ? *size : node.unknown());
        }
    }
    if (sizes.size() != axes.size())
        return;
    for (const auto& [axis, size] : std::views::zip(axes, sizes))
        dims[node.axis(axis, dims.size())] = size;
    node.setDims(0, std::move(dims));
}

void inferTopK(NodeContext& node)
{
    Sizes dims = node.dims(0);
    const int axis = node.axis(node.getIntAttribute("axis", -1), dims.size());
    const Sizes count = node.attribute("k") ? *node.list(1, "k") : node.sizes(1);
    if (count.size() != 1)
        return;
    node.require(Constraint::Kind::AtLeast, node.side(0, axis), {count[0], 1});
    dims[axis] = count[0];
    node.setDims(0, dims);
    node.setDims(1, dims);
}

void inferOneHot(NodeContext& node)
{
    Sizes dims = node.dims(0);
    const auto depth =
        node.input(1).elements && node.elements(1).size() == 1 ? toRatio(node.elements(1)[0]) : std::nullopt;
    const int axis = node.axis(node.getIntAttribute("axis", -1), dims.size() + 1);
    dims.insert(dims.begin() + axis, depth ? floorDiv(depth->numerator, depth->denominator) : node.unknown());
    node.setDims(0, std::move(dims));
}

void inferNonZero(NodeContext& node)
{
    if (!node.dims(0).empty()) // runtimes and the specification disagree on a scalar
        node.setDims(0, {std::ssize(node.dims(0)), node.unknown()});
    else
        node.setDims(0, {node.unknown(), node.unknown()});
}

/// Compress and Unique: one axis, or the flattened tensor, has a data-dependent length.
void inferAxisSelection(NodeContext& node)
{
    const Expr length = node.unknown();
    const bool hasAxis = node.attribute("axis") != nullptr;
    Sizes dims = hasAxis ? node.dims(0) : Sizes{computeProduct(node.dims(0))};
    const Expr before = std::exchange(dims[node.axis(node.getIntAttribute("axis", 0), dims.size())], length);
    node.setDims(0, std::move(dims));
    node.setDims(1, {length});
    node.setDims(2, {before});
    node.setDims(3, {length});
}

void inferStft(NodeContext& node)
{
    const Sizes& signal = node.dims(0, 3);
    const Expr length = node.hasInput(2) ? node.dims(2, 1)[0] : computeProduct(node.sizes(3));
    node.setDims(0, {signal[0], floorDiv(signal[1] - length, computeProduct(node.sizes(1))) + 1,
                     node.getIntAttribute("onesided", 1) ? floorDiv(length, 2) + 1 : length, 2});
}

} // namespace

std::optional<Expr> computeScaledSize(const Expr& size, double scale)
{
    if (!(scale > 0 && scale < 1e9))
        return std::nullopt;
    if (const auto number = size.number(); number && *number < (1 << 30))
        return static_cast<std::int64_t>(static_cast<float>(*number) * static_cast<float>(scale));
    return toRatio(scale).transform(
        [&](const Ratio& ratio) { return floorDiv(size * ratio.numerator, ratio.denominator); });
}

void addSizingRules(RuleTable& table)
{
    table.addShapeRule({"Constant"}, inferConstant);
    table.addShapeRule({"ConstantOfShape"}, [](NodeContext& node) { node.setDims(0, node.sizes(0)); });
    table.addShapeRule({"Expand"}, [](NodeContext& node) {
        node.setDims(0, broadcastDims(node, {node.dims(0), 0}, {node.sizes(1), 1}));
    });
    table.addShapeRule({"Tile"}, inferTile);
    table.addShapeRule({"Range"}, inferRange);
    table.addShapeRule({"Resize", "Upsample"}, resize);
    table.addShapeRule({"TopK"}, inferTopK);
    table.addShapeRule({"OneHot"}, inferOneHot);
    table.addShapeRule({"NonZero"}, inferNonZero);
    table.addShapeRule({"Compress", "Unique"}, inferAxisSelection);
    table.addShapeRule({"NonMaxSuppression"}, [](NodeContext& node) { node.setDims(0, {node.unknown(), 3}); });
    table.addShapeRule({"STFT"}, inferStft);
}

} // namespace lapidary
