// Evaluates arithmetic and logical operators on the elements of small tensors.

#include "model/backend/rules/element_math.h"
#include "model/backend/rules/rules.h"

namespace lapidary {
namespace {

using namespace element_math;
using Binary = Element (*)(const Element&, const Element&);

void setCastElements(NodeContext& node, Elements elements)
{
    requireOutputDims(node);
    for (Element& element : elements)
        element = castTo(element, node.outputs[0].type.element);
    node.setElements(std::move(elements));
}

template <Element (*Operation)(const Element&)>
void evaluateUnary(NodeContext& node)
{
    setCastElements(node, Elements(std::from_range, node.elements(0) | std::views::transform(Operation)));
}

template <Binary Operation>
void evaluateBinary(NodeContext& node)
{
    if (node.attribute("axis") || std::ranges::none_of(node.inputs, [](const AbstractValue* abstractValue) {
            return abstractValue && abstractValue->elements;
        }))
        return;
    Elements result = broadcastElements(node, 0);
    for (size_t slot = 1; slot < node.inputs.size(); ++slot)
        std::ranges::transform(result, broadcastElements(node, slot), result.begin(), Operation);
    setCastElements(node, std::move(result));
}

/// Supports only reductions to a single element, which is all that shape arithmetic uses.
template <Binary Operation>
void evaluateReduction(NodeContext& node)
{
    if (const auto result = std::ranges::fold_left_first(node.elements(0), Operation))
        setCastElements(node, {*result});
}

void evaluateWhere(NodeContext& node)
{
    node.elements(0);
    const Elements conditions = broadcastElements(node, 0);
    const Elements ifFalse = broadcastElements(node, 2);
    Elements chosen = broadcastElements(node, 1);
    for (const auto& [result, condition, other] : std::views::zip(chosen, conditions, ifFalse)) {
        if (condition == Element(Expr(0)))
            result = other;
        else if (condition != Element(Expr(1)) && result != other)
            result = {};
    }
    node.setElements(std::move(chosen));
}

void evaluateClip(NodeContext& node)
{
    if (node.opset < 11)
        return;
    Elements result = node.elements(0);
    for (const auto& [slot, limit] : {std::pair<size_t, Binary>{1, computeMax}, {2, computeMin}}) {
        if (node.hasInput(slot))
            std::ranges::transform(result, broadcastElements(node, slot), result.begin(), limit);
    }
    setCastElements(node, std::move(result));
}

Element identity(const Element& value)
{
    return value;
}

Element roundUp(const Element& value)
{
    return negate(roundDown(negate(value)));
}

Element computeAbs(const Element& value)
{
    return computeMax(value, negate(value));
}

Element computeReciprocal(const Element& value)
{
    return divide(1.0, value);
}

Element logicalOr(const Element& left, const Element& right)
{
    return logicalNot(logicalAnd(logicalNot(left), logicalNot(right)));
}

Element greater(const Element& value, const Element& bound)
{
    return less(bound, value);
}

Element lessOrEqual(const Element& left, const Element& right)
{
    // Not the negation of `greater`, which would be true for NaN.
    return std::holds_alternative<double>(left) && std::holds_alternative<double>(right)
               ? logicalOr(less(left, right), equal(left, right))
               : logicalNot(greater(left, right));
}

Element greaterOrEqual(const Element& value, const Element& bound)
{
    return lessOrEqual(bound, value);
}

} // namespace

void addArithmeticRules(RuleTable& table)
{
    table.addElementRule({"Add", "Sum"}, evaluateBinary<add>);
    table.addElementRule({"Sub"}, evaluateBinary<subtract>);
    table.addElementRule({"Mul"}, evaluateBinary<multiply>);
    table.addElementRule({"Div"}, evaluateBinary<divide>);
    table.addElementRule({"Pow"}, evaluateBinary<power>);
    table.addElementRule({"Mod"}, [](NodeContext& node) {
        node.getIntAttribute("fmod", 0) ? evaluateBinary<element_math::remainder>(node) : evaluateBinary<modulo>(node);
    });
    table.addElementRule({"Min"}, evaluateBinary<computeMin>);
    table.addElementRule({"Max"}, evaluateBinary<computeMax>);
    table.addElementRule({"Equal"}, evaluateBinary<equal>);
    table.addElementRule({"Less"}, evaluateBinary<less>);
    table.addElementRule({"Greater"}, evaluateBinary<greater>);
    table.addElementRule({"LessOrEqual"}, evaluateBinary<lessOrEqual>);
    table.addElementRule({"GreaterOrEqual"}, evaluateBinary<greaterOrEqual>);
    table.addElementRule({"And"}, evaluateBinary<logicalAnd>);
    table.addElementRule({"Or"}, evaluateBinary<logicalOr>);
    table.addElementRule({"Not"}, evaluateUnary<logicalNot>);
    table.addElementRule({"Neg"}, evaluateUnary<negate>);
    table.addElementRule({"Abs"}, evaluateUnary<computeAbs>);
    table.addElementRule({"Floor"}, evaluateUnary<roundDown>);
    table.addElementRule({"Ceil"}, evaluateUnary<roundUp>);
    table.addElementRule({"Sqrt"}, evaluateUnary<computeSqrt>);
    table.addElementRule({"Reciprocal"}, evaluateUnary<computeReciprocal>);
    table.addElementRule({"Cast", "CastLike"}, evaluateUnary<identity>);
    table.addElementRule({"Where"}, evaluateWhere);
    table.addElementRule({"Clip"}, evaluateClip);
    table.addElementRule({"ReduceSum"}, evaluateReduction<add>);
    table.addElementRule({"ReduceProd"}, evaluateReduction<multiply>);
    table.addElementRule({"ReduceMin"}, evaluateReduction<computeMin>);
    table.addElementRule({"ReduceMax"}, evaluateReduction<computeMax>);
}

} // namespace lapidary
