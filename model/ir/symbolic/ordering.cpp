#include "model/ir/symbolic/terms.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace lapidary {
namespace {

constexpr long double infinity = std::numeric_limits<long double>::infinity();

Bounds computeAtomBounds(const Atom& atom)
{
    if (isLeaf(atom))
        return {0, infinity};
    const Bounds left = computeBounds(atom.left);
    const Bounds right = computeBounds(atom.right);
    if (atom.kind == Atom::Kind::Min)
        return {std::min(left.low, right.low), std::min(left.high, right.high)};
    if (atom.kind == Atom::Kind::Max)
        return {std::max(left.low, right.low), std::max(left.high, right.high)};
    if (atom.right.number())
        return {std::floor(left.low / right.low), std::floor(left.high / right.low)};
    return left.low >= 0 && right.low >= 0 ? Bounds{0, left.high} : Bounds{-infinity, infinity};
}

Bounds multiplyBounds(const Bounds& left, const Bounds& right)
{
    const auto multiply = [](long double a, long double b) { return a == 0 || b == 0 ? 0 : a * b; };
    const auto [low, high] = std::minmax({multiply(left.low, right.low), multiply(left.low, right.high),
                                          multiply(left.high, right.low), multiply(left.high, right.high)});
    return {low, high};
}

/// Interval bounds ignore the correlation between H and H//2, so this also expands one atom at a time, up to `depth`.
bool isProvablyNonNegative(const Expr& expr, int depth)
{
    if (computeBounds(expr).low >= 0)
        return true;
    if (depth == 0)
        return false;
    const auto isProvable = [depth](const Expr& other) { return isProvablyNonNegative(other, depth - 1); };
    // Outer atoms have longer text, and expanding one may expose another occurrence of an inner atom.
    const Term* outermost = nullptr;
    for (const Term& term : expr.terms()) {
        const Atom& atom = *term.factors.front();
        const bool canExpand = atom.kind == Atom::Kind::FloorDiv ? atom.right.number().has_value() : !isLeaf(atom);
        if (term.factors.size() == 1 && canExpand &&
            (!outermost || atom.text.size() > outermost->factors[0]->text.size()))
            outermost = &term;
    }
    if (!outermost)
        return false;

    const Atom& atom = *outermost->factors.front();
    const std::int64_t weight = outermost->coefficient;
    const Expr rest = expr - Expr({*outermost});
    if (atom.kind == Atom::Kind::FloorDiv) {
        // d*(a//d) is between a - (d - 1) and a, and an integer greater than -1 is at least 0.
        const Expr slack = atom.right - 1;
        return isProvable(rest * atom.right + (weight > 0 ? atom.left - slack : atom.left) * weight + slack);
    }
    const bool eitherSuffices = (atom.kind == Atom::Kind::Max) == (weight > 0);
    return isProvable(rest + atom.left * weight) ? eitherSuffices || isProvable(rest + atom.right * weight)
                                                 : eitherSuffices && isProvable(rest + atom.right * weight);
}

Expr makeMinOrMax(Atom::Kind kind, const Expr& left, const Expr& right)
{
    const bool isMin = kind == Atom::Kind::Min;
    if (isAtMost(left, right))
        return isMin ? left : right;
    if (isAtMost(right, left))
        return isMin ? right : left;
    // Constants last, by convention.
    const bool inOrder = right.number() || (!left.number() && left.text() < right.text());
    const Expr& first = inOrder ? left : right;
    const Expr& second = inOrder ? right : left;
    const Expr result =
        makeAtomExpr({kind, (isMin ? "min(" : "max(") + first.text() + ", " + second.text() + ')', first, second});
    const bool isSize =
        isMin ? left.isNonNegative() && right.isNonNegative() : left.isNonNegative() || right.isNonNegative();
    return isSize ? result.asSize() : result;
}

} // namespace

Bounds computeBounds(const Expr& expr)
{
    const auto makeExactBounds = [](std::int64_t number) {
        return Bounds{static_cast<long double>(number), static_cast<long double>(number)};
    };
    Bounds sum = makeExactBounds(expr.constant());
    for (const Term& term : expr.terms()) {
        Bounds bounds = makeExactBounds(term.coefficient);
        for (const AtomPtr& factor : term.factors)
            bounds = multiplyBounds(bounds, computeAtomBounds(*factor));
        sum = {sum.low + bounds.low, sum.high + bounds.high};
    }
    return sum;
}

bool isAtMost(const Expr& left, const Expr& right)
{
    if (left.number() && right.number())
        return left.constant() <= right.constant();
    if (left.number().value_or(1) <= 0 && right.isNonNegative())
        return true;
    try {
        return isProvablyNonNegative(right - left, 5);
    } catch (const ExprError&) {
        return false;
    }
}

std::optional<bool> decideEqual(const Expr& left, const Expr& right)
{
    if (left == right)
        return true;
    if ((left.number() && right.number()) || isAtMost(left + 1, right) || isAtMost(right + 1, left))
        return false;
    return std::nullopt;
}

Expr minimum(const Expr& left, const Expr& right)
{
    return makeMinOrMax(Atom::Kind::Min, left, right);
}

Expr maximum(const Expr& left, const Expr& right)
{
    return makeMinOrMax(Atom::Kind::Max, left, right);
}

} // namespace lapidary
