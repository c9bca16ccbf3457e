#include "model/backend/inference/node_context.h"

namespace lapidary {

Expr UnknownDimensionFactory::make(UnknownOrigin origin)
{
    m_origins.push_back(origin);
    return Expr::unknown(static_cast<int>(m_origins.size()) - 1);
}

UnknownOrigin UnknownDimensionFactory::findUnknownOrigin(const AbstractValue& value) const
{
    if (!value.dims())
        return value.unknownOrigin;
    for (const Expr& dim : *value.dims()) {
        if (const auto id = dim.findFirstUnknown())
            return m_origins[*id];
    }
    return {};
}

NodeContext::NodeContext(const Index& graphIndex, NodeId nodeId, UnknownDimensionFactory& unknownFactory)
    : index(graphIndex), id(nodeId), proto(*index.node(id).proto),
      opset(index.opset(proto.domain(), index.node(id).scope)), outputs(proto.output_size()),
      m_unknownFactory(unknownFactory)
{
}

const AbstractValue& NodeContext::input(size_t slot) const
{
    if (!hasInput(slot))
        throw InsufficientShapeInfo();
    return *inputs[slot];
}

const Sizes& NodeContext::dims(size_t slot) const
{
    if (!input(slot).dims())
        throw InsufficientShapeInfo();
    return *input(slot).dims();
}

const Sizes& NodeContext::dims(size_t slot, size_t rank) const
{
    if (dims(slot).size() != rank)
        throw InsufficientShapeInfo();
    return dims(slot);
}

const Elements& NodeContext::elements(size_t slot) const
{
    if (!input(slot).elements)
        throw InsufficientShapeInfo();
    return *input(slot).elements;
}

std::optional<Sizes> NodeContext::list(size_t slot, std::string_view attributeName) const
{
    if (const onnx::AttributeProto* attributeProto = attribute(attributeName))
        return attributeProto->has_i() ? Sizes{attributeProto->i()} : toSizes(attributeProto->ints());
    if (!hasInput(slot))
        return std::nullopt;
    std::optional<Sizes> integral = input(slot).getIntegerElements();
    if (!integral)
        throw InsufficientShapeInfo();
    return integral;
}

std::optional<Dims> NodeContext::numbers(size_t slot, std::string_view attributeName) const
{
    const std::optional<Sizes> items = list(slot, attributeName);
    if (items && !toNumbers(*items))
        throw InsufficientShapeInfo();
    return items.and_then(toNumbers);
}

Sizes NodeContext::sizes(size_t slot)
{
    const auto length = computeProduct(dims(slot)).number();
    if (!length || *length > maxTrackedElements)
        throw InsufficientShapeInfo();
    Sizes result;
    for (std::int64_t i = 0; i < *length; ++i) {
        const Expr* integral = input(slot).elements ? std::get_if<Expr>(&elements(slot)[i]) : nullptr;
        result.push_back(integral ? *integral : unknown());
    }
    return result;
}

const onnx::AttributeProto* NodeContext::attribute(std::string_view name) const
{
    const auto found = std::ranges::find(attributes, name, [](const auto& entry) { return entry.first; });
    return found == attributes.end() ? nullptr : found->second;
}

std::int64_t NodeContext::getIntAttribute(std::string_view name, std::int64_t defaultValue) const
{
    const onnx::AttributeProto* attributeProto = attribute(name);
    return attributeProto ? attributeProto->i() : defaultValue;
}

std::int64_t NodeContext::getPositiveAttribute(std::string_view name) const
{
    if (getIntAttribute(name, 0) <= 0)
        throw InsufficientShapeInfo();
    return getIntAttribute(name, 0);
}

Dims NodeContext::getIntegers(std::string_view name, size_t count, std::int64_t defaultValue) const
{
    const onnx::AttributeProto* attributeProto = attribute(name);
    if (!attributeProto || attributeProto->ints().empty())
        return std::vector(count, defaultValue);
    if (std::cmp_not_equal(attributeProto->ints_size(), count))
        throw InsufficientShapeInfo();
    return {attributeProto->ints().begin(), attributeProto->ints().end()};
}

std::string_view NodeContext::text(std::string_view name, std::string_view defaultValue) const
{
    const onnx::AttributeProto* attributeProto = attribute(name);
    return attributeProto ? std::string_view(attributeProto->s()) : defaultValue;
}

int NodeContext::axis(std::int64_t axis, size_t rank) const
{
    const auto count = static_cast<std::int64_t>(rank);
    if (axis < -count || axis >= count)
        throw NodeError{formatMessage(Tr::tr("%1 operates on axis %2, but would receive a tensor of rank %3."),
                                      index.describe(id), axis, rank)};
    return static_cast<int>(axis < 0 ? axis + count : axis);
}

void NodeContext::require(Constraint::Kind kind, Constraint::Side first, Constraint::Side second)
{
    Constraint constraint{kind, std::move(first), std::move(second), id};
    const std::optional<bool> holds = constraint.tryEvaluate();
    if (holds == false)
        throw NodeError{constraint.formatViolation(index)};
    if (!holds)
        constraints.push_back(std::move(constraint));
}

Expr NodeContext::unify(const Constraint::Side& first, const Constraint::Side& second)
{
    require(Constraint::Kind::Equal, first, second);
    const auto getPriority = [this](const Expr& size) {
        return size.findFirstUnknown() ? 0 : size.number().has_value() != prefersExpressions ? 2 : 1;
    };
    return getPriority(second.size) > getPriority(first.size) ? second.size : first.size;
}

Expr NodeContext::unknown(InferredType::UnknownReason reason)
{
    return m_unknownFactory.make(getUnknownOrigin(reason));
}

UnknownOrigin NodeContext::getUnknownOrigin(InferredType::UnknownReason reason) const
{
    for (const AbstractValue* value : inputs) {
        if (const UnknownOrigin origin = value ? m_unknownFactory.findUnknownOrigin(*value) : UnknownOrigin();
            origin.reason != InferredType::UnknownReason::None)
            return origin;
    }
    return {reason, id};
}

void NodeContext::setDims(size_t output, Sizes dims)
{
    if (output >= outputs.size())
        return;
    for (Expr& dim : dims) {
        if (dim.number().value_or(0) < 0)
            throw NodeError{Tr::tr("%1 would produce a size of %2.").arg(index.describe(id), dim.text())};
        dim = dim.asSize();
    }
    outputs[output].type.kind = TypeKind::Tensor;
    outputs[output].type.shape = std::move(dims);
}

void NodeContext::setTensor(size_t output, ElementType element, std::optional<Sizes> dims)
{
    if (output >= outputs.size())
        return;
    outputs[output].type = {TypeKind::Tensor, element};
    if (dims)
        setDims(output, *std::move(dims));
}

void NodeContext::setElements(Elements elements)
{
    const Sizes* shape = outputs.empty() ? nullptr : outputs[0].dims();
    if (shape && toNumbers(*shape) && computeProduct(*shape) == std::ssize(elements) &&
        std::ssize(elements) <= maxTrackedElements)
        outputs[0].elements = std::make_shared<Elements>(std::move(elements));
}

} // namespace lapidary
