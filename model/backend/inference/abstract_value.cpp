#include "model/backend/inference/abstract_value.h"

#include "model/ir/constant.h"

namespace lapidary {
namespace {

QString describeSizeOrigin(const Index& index, NodeId node, const Constraint::Side& side)
{
    const ValueId value = index.node(node).getInput(side.slot);
    if (value == noId)
        return Tr::tr("determined by its attributes");
    if (const ValueId weight = findSourceConstant(index, value); weight != noId)
        return (index.value(weight).initializer && side.axis >= 0 ? Tr::tr("determined by the weight `%1`")
                                                                  : Tr::tr("determined by the constant `%1`"))
            .arg(index.value(weight).name);
    return Tr::tr("to match `%1`").arg(index.value(value).name);
}

} // namespace

std::optional<Sizes> AbstractValue::getIntegerElements() const
{
    if (!elements)
        return std::nullopt;
    Sizes integral;
    for (const Element& element : *elements) {
        if (!std::holds_alternative<Expr>(element))
            return std::nullopt;
        integral.push_back(std::get<Expr>(element));
    }
    return integral;
}

std::optional<Dims> AbstractValue::getIntegers() const
{
    return getIntegerElements().and_then(toNumbers);
}

Sizes toSizes(std::span<const std::int64_t> numbers)
{
    return {numbers.begin(), numbers.end()};
}

std::optional<Dims> toNumbers(std::span<const Expr> dims)
{
    Dims numbers;
    for (const Expr& dim : dims) {
        if (!dim.number())
            return std::nullopt;
        numbers.push_back(dim.constant());
    }
    return numbers;
}

AbstractValue makeAbstractTensor(const onnx::TensorProto& tensor)
{
    AbstractValue abstractValue{{TypeKind::Tensor, tensor.data_type()}};
    const auto count = countElements(tensor.dims());
    if (!count)
        return abstractValue;
    abstractValue.type.shape = toSizes(tensor.dims());
    if (tensor.data_location() == onnx::TensorProto::EXTERNAL)
        return abstractValue;
    abstractValue.constant = &tensor;

    const ElementInfo& info = getElementInfo(tensor.data_type());
    const bool isIntegral = info.isInteger() || info.kind == ElementInfo::Kind::Bool;
    constexpr int maxTrackedFloats = 16; // longer lists are weights, not scale factors
    if (*count > (isIntegral ? maxTrackedElements : info.kind == ElementInfo::Kind::Float ? maxTrackedFloats : -1))
        return abstractValue;
    const Result<Elements> elements = catchErrors([&] {
        const Tensor integral = makeTensorFromProto(tensor);
        return isIntegral ? Elements(std::from_range, toSizes(readIntegers(integral, 0, *count)))
                          : Elements(std::from_range, readReals(integral, 0, *count));
    });
    if (elements)
        abstractValue.elements = std::make_shared<Elements>(*elements);
    else // the model check reports the invalid tensor
        abstractValue.constant = nullptr;
    return abstractValue;
}

AbstractValue makeAbstractList(const Sizes& items)
{
    return {{TypeKind::Tensor, onnx::TensorProto::INT64, Sizes{std::ssize(items)}},
            std::make_shared<Elements>(std::from_range, items)};
}

std::optional<onnx::TensorProto> toConstantTensor(const AbstractValue& abstractValue)
{
    if (!abstractValue.elements)
        return std::nullopt;
    onnx::TensorProto tensor;
    tensor.set_data_type(abstractValue.type.element);
    for (const Expr& dim : *abstractValue.dims())
        tensor.add_dims(dim.constant());
    for (const Element& element : *abstractValue.elements) {
        const auto* integral = std::get_if<Expr>(&element);
        const auto* real = std::get_if<double>(&element);
        if (integral && integral->number() && abstractValue.type.element == onnx::TensorProto::INT64)
            tensor.add_int64_data(integral->constant());
        else if (integral && integral->number() && abstractValue.type.element == onnx::TensorProto::INT32)
            tensor.add_int32_data(static_cast<std::int32_t>(integral->constant()));
        else if (real && abstractValue.type.element == onnx::TensorProto::FLOAT)
            tensor.add_float_data(static_cast<float>(*real));
        else if (real && abstractValue.type.element == onnx::TensorProto::DOUBLE)
            tensor.add_double_data(*real);
        else
            return std::nullopt;
    }
    return tensor;
}

std::optional<bool> Constraint::tryEvaluate() const
{
    if (isInequality()) {
        if (isAtMost(second.size, first.size))
            return true;
        return isAtMost(first.size + 1, second.size) ? std::optional(false) : std::nullopt;
    }
    const std::optional<bool> equal = decideEqual(first.size, second.size);
    if (kind != Kind::Broadcast || equal == true)
        return equal;
    if (first.size == 1 || second.size == 1)
        return true;
    return first.size.number() && second.size.number() ? std::optional(false) : std::nullopt;
}

Constraint Constraint::substituteSymbols(const std::function<std::optional<Expr>(const Atom&)>& replacement) const
{
    Constraint result = *this;
    result.first.size = first.size.substituteSymbols(replacement);
    result.second.size = second.size.substituteSymbols(replacement);
    return result;
}

QString Constraint::formatViolation(const Index& index) const
{
    if (kind == Kind::TableLength)
        return Tr::tr("%1 would read %2 entries of a table whose length is %3, %4. A learned table cannot grow.")
            .arg(index.describe(node), second.size.text(), first.size.text(), describeSizeOrigin(index, node, first));
    // The expected side is the one that is a constant, or else the one that a weight determines.
    const auto isFixed = [&](const Side& side) {
        const ValueId value = index.node(node).getInput(side.slot);
        return value == noId || findSourceConstant(index, value) != noId;
    };
    const bool isFirstExpected = first.size.number().has_value() == second.size.number().has_value()
                                     ? isFixed(first) && !isFixed(second)
                                     : first.size.number().has_value();
    const bool swapped = kind != Kind::AtLeast && isFirstExpected;
    const Side& actual = swapped ? second : first;
    const Side& expected = swapped ? first : second;
    const ValueId value = index.node(node).getInput(actual.slot);
    const std::string_view name = value == noId ? "" : index.value(value).name;

    const QString messageTemplate =
        kind == Kind::ElementCount ? Tr::tr("%1 requires %2 elements, %3, but would receive %4 from `%5`.")
        : kind == Kind::AtLeast    ? Tr::tr("%1 requires a size of at least %2, %3, but would receive %4 from `%5`.")
                                   : Tr::tr("%1 requires a size of %2, %3, but would receive %4 from `%5`.");
    return messageTemplate.arg(index.describe(node), expected.size.text(), describeSizeOrigin(index, node, expected),
                               actual.size.text(), name);
}

} // namespace lapidary
