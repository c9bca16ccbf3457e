#include "model/backend/rules/element_math.h"

namespace lapidary {

std::optional<Ratio> toRatio(const Element& element)
{
    if (const auto* integral = std::get_if<Expr>(&element))
        return Ratio{*integral};
    if (const auto* ratio = std::get_if<Ratio>(&element))
        return *ratio;
    // Only fractions with a small power-of-two denominator multiply a size without rounding error.
    const auto* real = std::get_if<double>(&element);
    for (std::int64_t denominator = 1; real && denominator <= 1024; denominator *= 2) {
        const double numerator = *real * static_cast<double>(denominator);
        if (std::abs(numerator) <= (denominator == 1 ? 1 << 24 : 1024) && numerator == std::floor(numerator))
            return Ratio{static_cast<std::int64_t>(numerator), denominator};
    }
    return std::nullopt;
}

namespace element_math {
namespace {

/// Other denominators cause floating-point rounding, so the only safe operation on them is rounding to an integer.
bool isExact(const Ratio& ratio)
{
    return std::has_single_bit(static_cast<std::uint64_t>(ratio.denominator));
}

Element combine(const Element& left, const Element& right, const auto& onIntegers, const auto& onReals,
                const auto& onRatios)
{
    if (std::holds_alternative<Expr>(left) && std::holds_alternative<Expr>(right))
        return onIntegers(std::get<Expr>(left), std::get<Expr>(right));
    if (std::holds_alternative<double>(left) && std::holds_alternative<double>(right))
        return onReals(std::get<double>(left), std::get<double>(right));
    const auto first = toRatio(left);
    const auto second = toRatio(right);
    if (!first || !second || !isExact(*first) || !isExact(*second) || first->denominator > 1024 ||
        second->denominator > 1024)
        return {};
    return onRatios(*first, *second);
}

/// For operations that only need a common denominator.
Element combineAligned(const Element& left, const Element& right, const auto& onIntegers, const auto& onReals)
{
    return combine(left, right, onIntegers, onReals, [&](const Ratio& a, const Ratio& b) {
        const std::int64_t denominator = std::max(a.denominator, b.denominator);
        return Ratio{
            onIntegers(a.numerator * (denominator / a.denominator), b.numerator * (denominator / b.denominator)),
            denominator};
    });
}

Element toBooleanElement(std::optional<bool> holds)
{
    return holds ? Element(Expr(*holds ? 1 : 0)) : Element();
}

Element compare(const Element& left, const Element& right, const auto& decide, const auto& onReals)
{
    return combine(
        left, right, [&](const Expr& a, const Expr& b) { return toBooleanElement(decide(a, b)); },
        [&](double a, double b) { return toBooleanElement(onReals(a, b)); },
        [&](const Ratio& a, const Ratio& b) {
            return toBooleanElement(decide(a.numerator * b.denominator, b.numerator * a.denominator));
        });
}

/// Rounded toward zero.
Element divideTruncating(const Expr& dividend, const Expr& divisor)
{
    const auto getSign = [](const Expr& value) { return value.isNonNegative() ? 1 : isAtMost(value, 0) ? -1 : 0; };
    const int sign = getSign(dividend) * getSign(divisor);
    if (sign != 0)
        return sign > 0 ? floorDiv(dividend, divisor) : ceilDiv(dividend, divisor);
    const auto exact = divideExactly(dividend, divisor);
    return exact ? Element(*exact) : Element();
}

Element returnUnknown(const Ratio& /*left*/, const Ratio& /*right*/)
{
    return {};
}

Element truncateToInteger(const Element& value)
{
    if (const auto* real = std::get_if<double>(&value))
        return std::abs(*real) < 9e18 ? Element(Expr(static_cast<std::int64_t>(*real))) : Element();
    const auto* ratio = std::get_if<Ratio>(&value);
    return ratio ? divideTruncating(ratio->numerator, ratio->denominator) : value;
}

} // namespace

Element add(const Element& left, const Element& right)
{
    return combineAligned(left, right, std::plus(), std::plus());
}

Element subtract(const Element& left, const Element& right)
{
    return combineAligned(left, right, std::minus(), std::minus());
}

Element multiply(const Element& left, const Element& right)
{
    return combine(left, right, std::multiplies(), std::multiplies(), [](const Ratio& a, const Ratio& b) {
        return Ratio{a.numerator * b.numerator, a.denominator * b.denominator};
    });
}

Element divide(const Element& left, const Element& right)
{
    return combine(left, right, divideTruncating, std::divides(), [](const Ratio& a, const Ratio& b) {
        const std::int64_t divisor = b.numerator.number().value_or(0);
        return divisor > 0 && divisor < (1 << 24) ? Element(Ratio{a.numerator * b.denominator, a.denominator * divisor})
                                                  : Element();
    });
}

Element power(const Element& left, const Element& right)
{
    const auto exponent = toRatio(right);
    if (exponent && exponent->denominator == 1 && exponent->numerator == 2)
        return multiply(left, left);
    const auto* base = std::get_if<double>(&left);
    return base && std::holds_alternative<double>(right) ? Element(std::pow(*base, std::get<double>(right)))
                                                         : Element();
}

Element modulo(const Element& left, const Element& right)
{
    const auto onIntegers = [](const Expr& a, const Expr& b) {
        const Expr rest = a - b * floorDiv(a, b);
        return b.isNonNegative() ? rest.asSize() : rest;
    };
    return combine(left, right, onIntegers, [](double, double) { return Element(); }, returnUnknown);
}

Element remainder(const Element& left, const Element& right)
{
    const auto onIntegers = [](const Expr& a, const Expr& b) {
        return subtract(a, multiply(b, divideTruncating(a, b)));
    };
    return combine(left, right, onIntegers, [](double a, double b) { return std::fmod(a, b); }, returnUnknown);
}

Element computeMin(const Element& left, const Element& right)
{
    return combineAligned(left, right, minimum, [](double a, double b) { return std::isnan(b) ? b : std::min(a, b); });
}

Element computeMax(const Element& left, const Element& right)
{
    return combineAligned(left, right, maximum, [](double a, double b) { return std::isnan(b) ? b : std::max(a, b); });
}

Element equal(const Element& left, const Element& right)
{
    return compare(left, right, decideEqual, std::equal_to());
}

Element less(const Element& left, const Element& right)
{
    const auto decide = [](const Expr& a, const Expr& b) -> std::optional<bool> {
        if (isAtMost(b, a))
            return false;
        return isAtMost(a + 1, b) ? std::optional(true) : std::nullopt;
    };
    return compare(left, right, decide, std::less());
}

Element logicalAnd(const Element& left, const Element& right)
{
    const Element falseValue = Expr(0);
    return left == falseValue || right == falseValue ? falseValue : multiply(left, right);
}

Element logicalNot(const Element& value)
{
    return subtract(Expr(1), value);
}

Element negate(const Element& value)
{
    if (const auto* ratio = std::get_if<Ratio>(&value))
        return Ratio{-ratio->numerator, ratio->denominator};
    return multiply(value, std::holds_alternative<double>(value) ? Element(-1.0) : Element(Expr(-1)));
}

Element roundDown(const Element& value)
{
    if (const auto* ratio = std::get_if<Ratio>(&value))
        return Ratio{floorDiv(ratio->numerator, ratio->denominator)};
    return std::holds_alternative<double>(value) ? Element(std::floor(std::get<double>(value))) : value;
}

Element computeSqrt(const Element& value)
{
    return std::holds_alternative<double>(value) ? Element(std::sqrt(std::get<double>(value))) : Element();
}

Element castTo(const Element& value, ElementType type)
{
    const ElementInfo& info = getElementInfo(type);
    if (info.kind == ElementInfo::Kind::Bool)
        return logicalNot(equal(value, std::holds_alternative<double>(value) ? Element(0.0) : Element(Expr(0))));
    if (info.isInteger()) {
        Element integral = truncateToInteger(value);
        const auto* expr = std::get_if<Expr>(&integral);
        if (!expr || type == onnx::TensorProto::INT64)
            return integral;
        // Sizes fit 32 bits; narrower types and unsigned ones wrap around.
        const std::int64_t maxValue = (std::int64_t{1} << (std::min(info.bits, 62) - 1)) - 1;
        const bool fits =
            expr->number() ? expr->constant() <= maxValue && expr->constant() >= -maxValue - 1 : info.bits >= 32;
        return fits && (info.kind == ElementInfo::Kind::Signed || expr->isNonNegative()) ? integral : Element();
    }
    if (type != onnx::TensorProto::FLOAT && type != onnx::TensorProto::DOUBLE)
        return {};
    std::optional<double> real =
        std::holds_alternative<double>(value) ? std::optional(std::get<double>(value)) : std::nullopt;
    const std::optional<Ratio> ratio = real ? std::nullopt : toRatio(value);
    if (ratio && !ratio->numerator.number())
        return *ratio;
    if (ratio)
        real = static_cast<double>(ratio->numerator.constant()) / static_cast<double>(ratio->denominator);
    if (!real)
        return {};
    return type == onnx::TensorProto::FLOAT ? double{static_cast<float>(*real)} : *real;
}

} // namespace element_math
} // namespace lapidary
