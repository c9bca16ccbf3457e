#include "model/ir/symbolic/expr.h"

#include <charconv>

namespace lapidary {
namespace {

/// An unrounded quotient, so that `floor(H/2 + 1/2)` is evaluated exactly.
struct Fraction {
    Expr numerator;
    Expr denominator = 1;
};

class ExprParser {
public:
    explicit ExprParser(std::string_view text) : m_rest(text) {}

    Expr parseExpression()
    {
        const Expr result = reduceFraction(parseSum());
        if (!accept("") || !m_rest.empty())
            throw ExprError();
        return result;
    }

private:
    static Expr reduceFraction(const Fraction& fraction)
    {
        const auto quotient = divideExactly(fraction.numerator, fraction.denominator);
        if (!quotient)
            throw ExprError();
        return *quotient;
    }

    Fraction parseSum()
    {
        Fraction total = parseProduct();
        for (;;) {
            const int sign = accept("+") ? 1 : accept("-") ? -1 : 0;
            if (sign == 0)
                return total;
            const Fraction next = parseProduct();
            total = {total.numerator * next.denominator + next.numerator * total.denominator * sign,
                     total.denominator * next.denominator};
        }
    }

    Fraction parseProduct()
    {
        Fraction total = parseFactor();
        for (;;) {
            if (accept("*")) {
                const Fraction next = parseFactor();
                total = {total.numerator * next.numerator, total.denominator * next.denominator};
            } else if (accept("//")) {
                total = {floorDiv(reduceFraction(total), reduceFraction(parseFactor()))};
            } else if (accept("/")) {
                total.denominator = total.denominator * reduceFraction(parseFactor());
            } else if (accept("%")) {
                const Expr divisor = reduceFraction(parseFactor());
                total = {reduceFraction(total) - divisor * floorDiv(reduceFraction(total), divisor)};
            } else {
                return total;
            }
        }
    }

    Fraction parseFactor()
    {
        if (accept("-")) {
            const Fraction negated = parseFactor();
            return {-negated.numerator, negated.denominator};
        }
        if (accept("("))
            return expectClosingParenthesis(parseSum());
        const auto isWord = [](unsigned char c) { return std::isalnum(c) || c == '_' || c == '.' || c >= 0x80; };
        const std::string_view word(m_rest.begin(), std::ranges::find_if_not(m_rest, isWord));
        m_rest.remove_prefix(word.size());
        if (word.empty())
            throw ExprError();
        if (accept("("))
            return {parseCall(word)};
        if (!std::isdigit(static_cast<unsigned char>(word.front())))
            return {Expr::symbol(std::string(word))};
        std::int64_t number = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
        if (error != std::errc() || end != word.data() + word.size())
            throw ExprError();
        return {number};
    }

    Expr parseCall(std::string_view name)
    {
        const Fraction first = parseSum();
        if (name == "floor" || name == "ceil" || name == "ceiling")
            return (name == "floor" ? floorDiv : ceilDiv)(expectClosingParenthesis(first).numerator, first.denominator);
        const bool isMin = name == "min" || name == "Min";
        if (!isMin && name != "max" && name != "Max")
            throw ExprError();
        Expr result = reduceFraction(first);
        while (accept(","))
            result = (isMin ? minimum : maximum)(result, reduceFraction(parseSum()));
        return expectClosingParenthesis({result}).numerator;
    }

    Fraction expectClosingParenthesis(Fraction inside)
    {
        if (!accept(")"))
            throw ExprError();
        return inside;
    }

    bool accept(std::string_view token)
    {
        while (m_rest.starts_with(' '))
            m_rest.remove_prefix(1);
        if (!m_rest.starts_with(token))
            return false;
        m_rest.remove_prefix(token.size());
        return true;
    }

    std::string_view m_rest;
};

} // namespace

std::optional<Expr> parseExpr(std::string_view text)
{
    constexpr size_t maxTextLength = 1000; // which also bounds the recursion
    try {
        return text.size() > maxTextLength ? std::nullopt : std::optional(ExprParser(text).parseExpression());
    } catch (const ExprError&) {
        return std::nullopt;
    }
}

} // namespace lapidary
