// Evaluates selection and data movement operators on the elements of small tensors.

#include "model/backend/rules/rules.h"

namespace lapidary {
namespace {

/// Returns unknown elements if only the shape of input `slot` is known.
Elements getElementsOrUnknown(const NodeContext& node, size_t slot)
{
    const AbstractValue& abstractValue = node.input(slot);
    return abstractValue.elements ? *abstractValue.elements
                                  : Elements(countElements(requireTrackedDims(abstractValue)).value_or(0));
}

Elements selectElements(const Elements& source, std::span<const std::int64_t> positions, std::int64_t offset = 0)
{
    Elements selected;
    selected.reserve(positions.size());
    for (const std::int64_t position : positions) {
        if (position + offset < 0 || position + offset >= std::ssize(source))
            throw InsufficientShapeInfo();
        selected.push_back(source[position + offset]);
    }
    return selected;
}

std::pair<size_t, size_t> getShapeAxisRange(const NodeContext& node)
{
    const std::int64_t rank = std::ssize(node.dims(0));
    const auto clamp = [rank](std::int64_t axis) {
        return std::clamp<std::int64_t>(axis < 0 ? axis + rank : axis, 0, rank);
    };
    const std::int64_t start = clamp(node.getIntAttribute("start", 0));
    return {start, std::max<std::int64_t>(0, clamp(node.getIntAttribute("end", rank)) - start)};
}

void evaluateShape(NodeContext& node)
{
    const auto [start, count] = getShapeAxisRange(node);
    node.setElements(Elements(std::from_range, std::span(node.dims(0)).subspan(start, count)));
}

void evaluateGather(NodeContext& node)
{
    const Dims dims = requireTrackedDims(node.input(0));
    const int axis = node.axis(node.getIntAttribute("axis", 0), dims.size());
    const std::int64_t inner = computeStrides(dims)[axis];
    const Dims indices = node.numbers(1).value_or(Dims());
    requireOutputDims(node);
    Dims positions;
    for (std::int64_t outer = 0; outer < std::ssize(node.elements(0)); outer += inner * dims[axis]) {
        for (const std::int64_t index : indices) {
            const std::int64_t first = outer + node.axis(index, dims[axis]) * inner;
            positions.append_range(std::views::iota(first, first + inner));
        }
    }
    node.setElements(selectElements(node.elements(0), positions));
}

void evaluateSlice(NodeContext& node)
{
    const Elements& source = node.elements(0);
    Dims strides = computeStrides(requireTrackedDims(node.input(0)));
    std::int64_t offset = 0;
    for (const auto& [stride, range] : std::views::zip(strides, computeSliceRanges(node))) {
        if (!range.first.number())
            return;
        offset += range.first.constant() * stride;
        stride *= std::clamp(range.step, -maxTrackedElements, maxTrackedElements);
    }
    node.setElements(selectElements(source, computeStridedOffsets(requireOutputDims(node), strides), offset));
}

void evaluateTranspose(NodeContext& node)
{
    const Dims inputAxes = computeStrides(requireTrackedDims(node.input(0)));
    Dims strides(inputAxes.rbegin(), inputAxes.rend());
    if (node.attribute("perm")) {
        for (const auto& [stride, axis] : std::views::zip(strides, node.getIntegers("perm", inputAxes.size(), 0)))
            stride = inputAxes[node.axis(axis, inputAxes.size())];
    }
    node.setElements(selectElements(node.elements(0), computeStridedOffsets(requireOutputDims(node), strides)));
}

void evaluateConcat(NodeContext& node)
{
    const Dims dims = requireOutputDims(node);
    const int axis = node.axis(node.getIntAttribute("axis", 1), dims.size());
    const std::int64_t blocks = countElements(std::span(dims).first(axis)).value_or(0);
    if (blocks > maxTrackedElements)
        return;
    std::vector<Elements> parts;
    parts.reserve(node.inputs.size());
    for (size_t slot = 0; slot < node.inputs.size(); ++slot)
        parts.push_back(getElementsOrUnknown(node, slot));
    Elements joined;
    for (std::int64_t block = 0; block < blocks; ++block) {
        for (const Elements& part : parts)
            joined.append_range(std::span(part).subspan(block * (part.size() / blocks), part.size() / blocks));
    }
    node.setElements(std::move(joined));
}

void evaluateSplit(NodeContext& node)
{
    if (node.dims(0).size() != 1)
        return;
    std::span<const Element> rest = node.elements(0);
    for (AbstractValue& output : node.outputs) {
        const size_t count = countElements(requireTrackedDims(output)).value_or(0);
        if (count > rest.size())
            return;
        output.elements = std::make_shared<Elements>(std::from_range, rest.first(count));
        rest = rest.subspan(count);
    }
}

void evaluateTile(NodeContext& node)
{
    const std::int64_t count = countElements(requireOutputDims(node)).value_or(0);
    const Elements& source = node.elements(0);
    Elements tiled;
    for (std::int64_t i = 0; node.dims(0).size() == 1 && !source.empty() && i < count; ++i)
        tiled.push_back(source[i % source.size()]);
    node.setElements(std::move(tiled));
}

void evaluateConstantOfShape(NodeContext& node)
{
    const std::int64_t count = countElements(requireOutputDims(node)).value_or(0);
    const onnx::AttributeProto* value = node.attribute("value");
    const auto fillValue = value ? makeAbstractTensor(value->t()).elements : std::make_shared<const Elements>(1, 0.0);
    if (fillValue && fillValue->size() == 1)
        node.setElements(Elements(count, fillValue->front()));
}

void evaluateRange(NodeContext& node)
{
    const Dims dims = requireOutputDims(node);
    const Expr start = computeProduct(node.list(0).value_or(Sizes()));
    const Expr delta = computeProduct(node.list(2).value_or(Sizes()));
    Elements steps;
    for (std::int64_t i = 0; i < countElements(dims); ++i)
        steps.emplace_back(start + delta * i);
    node.setElements(std::move(steps));
}

} // namespace

Dims computeStridedOffsets(std::span<const std::int64_t> dims, std::span<const std::int64_t> strides)
{
    Dims positions{0};
    for (const auto& [size, stride] : std::views::zip(dims, strides)) {
        Dims expanded;
        expanded.reserve(positions.size() * size);
        for (const std::int64_t position : positions) {
            for (std::int64_t i = 0; i < size; ++i)
                expanded.push_back(position + i * stride);
        }
        positions = std::move(expanded);
    }
    return positions;
}

Dims requireTrackedDims(const AbstractValue& abstractValue)
{
    const auto dims = abstractValue.dims() ? toNumbers(*abstractValue.dims()) : std::nullopt;
    if (!dims)
        throw InsufficientShapeInfo();
    // The nonzero dimensions of an empty tensor count too, because loops iterate over them.
    std::int64_t remainingCapacity = maxTrackedElements;
    for (const std::int64_t size : *dims)
        remainingCapacity /= std::max<std::int64_t>(size, 1);
    if (remainingCapacity == 0)
        throw InsufficientShapeInfo();
    return *dims;
}

Dims requireOutputDims(const NodeContext& node)
{
    if (node.outputs.empty())
        throw InsufficientShapeInfo();
    return requireTrackedDims(node.outputs.front());
}

Elements broadcastElements(const NodeContext& node, size_t slot)
{
    const Dims dims = requireOutputDims(node);
    Dims inputAxes = requireTrackedDims(node.input(slot));
    if (inputAxes == dims)
        return getElementsOrUnknown(node, slot);
    if (inputAxes.size() > dims.size())
        throw InsufficientShapeInfo();
    inputAxes.insert(inputAxes.begin(), dims.size() - inputAxes.size(), 1);
    Dims strides = computeStrides(inputAxes);
    for (const auto& [stride, size] : std::views::zip(strides, inputAxes))
        stride = size == 1 ? 0 : stride;
    return selectElements(getElementsOrUnknown(node, slot), computeStridedOffsets(dims, strides));
}

void addSelectionRules(RuleTable& table)
{
    // These output types do not depend on the input type, but the schemas infer nothing for an untyped input.
    table.addShapeRule({"Shape"}, [](NodeContext& node) {
        const bool hasRank = node.input(0).dims() != nullptr;
        node.setTensor(
            0, onnx::TensorProto::INT64,
            Sizes{hasRank ? Expr(static_cast<std::int64_t>(getShapeAxisRange(node).second)) : node.unknown()});
    });
    table.addShapeRule({"Size"}, [](NodeContext& node) { node.setTensor(0, onnx::TensorProto::INT64, Sizes()); });
    table.addShapeRule({"Cast"}, [](NodeContext& node) {
        node.setTensor(0, static_cast<ElementType>(node.getIntAttribute("to", 0)), node.input(0).type.shape);
    });

    table.addElementRule({"Shape"}, evaluateShape);
    table.addElementRule({"Size"}, [](NodeContext& node) { node.setElements({computeProduct(node.dims(0))}); });
    table.addElementRule({"Identity", "Reshape", "Squeeze", "Unsqueeze", "Flatten"},
                         [](NodeContext& node) { node.setElements(node.elements(0)); });
    table.addElementRule({"Expand"}, [](NodeContext& node) { node.setElements(broadcastElements(node, 0)); });
    table.addElementRule({"Gather"}, evaluateGather);
    table.addElementRule({"Slice"}, evaluateSlice);
    table.addElementRule({"Transpose"}, evaluateTranspose);
    table.addElementRule({"Concat"}, evaluateConcat);
    table.addElementRule({"Split"}, evaluateSplit);
    table.addElementRule({"Tile"}, evaluateTile);
    table.addElementRule({"ConstantOfShape"}, evaluateConstantOfShape);
    table.addElementRule({"Range"}, evaluateRange);
}

} // namespace lapidary
