#include "model/ir/symbolic/terms.h"

#include <algorithm>
#include <numeric>

namespace lapidary {
namespace {

std::optional<Term> divideTerm(const Term& dividend, const Term& divisor)
{
    if (divisor.coefficient == -1) // the one quotient that can overflow
        return divideTerm({multiplyChecked(dividend.coefficient, -1), dividend.factors}, {1, divisor.factors});
    if (dividend.coefficient % divisor.coefficient != 0 ||
        !std::ranges::includes(dividend.factors, divisor.factors, {}, &Atom::text, &Atom::text))
        return std::nullopt;
    Term quotient{dividend.coefficient / divisor.coefficient};
    std::ranges::set_difference(dividend.factors, divisor.factors, std::back_inserter(quotient.factors), {},
                                &Atom::text, &Atom::text);
    return quotient;
}

/// The greatest term that divides every term of both.
Expr computeCommonFactor(const Expr& left, const Expr& right)
{
    std::vector<Term> terms = getAllTerms(left);
    terms.append_range(getAllTerms(right));
    Term common{0, terms.front().factors};
    for (const Term& term : terms) {
        common.coefficient = std::gcd(common.coefficient, multiplyChecked(term.coefficient, -1));
        std::vector<AtomPtr> shared;
        std::ranges::set_intersection(common.factors, term.factors, std::back_inserter(shared), {}, &Atom::text,
                                      &Atom::text);
        common.factors = std::move(shared);
    }
    return Expr({common});
}

std::int64_t computeFloorQuotient(std::int64_t dividend, std::int64_t positiveDivisor)
{
    return dividend / positiveDivisor - (dividend % positiveDivisor < 0 ? 1 : 0);
}

Expr makeQuotientAtom(const Expr& dividend, const Expr& divisor)
{
    return makeAtomExpr(
        {Atom::Kind::FloorDiv, formatOperand(dividend) + "//" + formatOperand(divisor), dividend, divisor});
}

/// Normalizes the quotient: the atom keeps only the terms not divisible by `divisor`, with a positive first term, and
/// nested divisions are merged.
Expr divideByNumber(const Expr& dividend, std::int64_t divisor)
{
    const std::int64_t constantQuotient = computeFloorQuotient(dividend.constant(), divisor);
    std::vector<Term> quotientTerms{{constantQuotient}};
    std::vector<Term> rest;
    std::int64_t common = divisor;
    for (const Term& term : dividend.terms()) {
        if (const auto quotient = divideTerm(term, {divisor})) {
            quotientTerms.push_back(*quotient);
        } else {
            rest.push_back(term);
            common = std::gcd(common, multiplyChecked(term.coefficient, -1));
        }
    }
    Expr outside(std::move(quotientTerms));
    if (rest.empty())
        return outside;

    // (g*a + c)//(g*d) is (a + c//g)//d.
    for (Term& term : rest)
        term.coefficient /= common;
    const Expr inside =
        Expr(std::move(rest)) + (dividend.constant() - multiplyChecked(constantQuotient, divisor)) / common;
    divisor /= common;
    if (inside.terms().front().coefficient < 0)
        return outside - divideByNumber(-inside + (divisor - 1), divisor);
    for (const Term& term : inside.terms()) {
        const Atom& inner = *term.factors.front();
        const auto innerDivisor = inner.right.number();
        // (a//b + c)//d is (a + b*c)//(b*d).
        if (term.coefficient == 1 && term.factors.size() == 1 && inner.kind == Atom::Kind::FloorDiv && innerDivisor)
            return outside + divideByNumber(inner.left + (inside - Expr({term})) * *innerDivisor,
                                            multiplyChecked(*innerDivisor, divisor));
    }
    return outside + makeQuotientAtom(inside, divisor);
}

} // namespace

std::optional<Expr> divideExactly(const Expr& dividend, const Expr& divisor)
{
    if (divisor == 0)
        return std::nullopt;
    const Term leading = getAllTerms(divisor).front();
    Expr quotient;
    // Polynomial long division. Each step removes the leading term, so it terminates; the step limit only bounds the
    // cost of a failure.
    Expr rest = dividend;
    for (int step = 0; rest != 0; ++step) {
        const auto term = step < 64 ? divideTerm(getAllTerms(rest).front(), leading) : std::nullopt;
        if (!term)
            return std::nullopt;
        const Expr part({*term});
        quotient = quotient + part;
        rest = rest - part * divisor;
    }
    return quotient;
}

Expr floorDiv(const Expr& dividend, const Expr& divisor)
{
    if (divisor == 0)
        throw ExprError();
    Expr quotient;
    if (const auto number = divisor.number()) {
        quotient = *number > 0 ? divideByNumber(dividend, *number) : floorDiv(-dividend, -divisor);
    } else if (const auto exact = divideExactly(dividend, divisor)) {
        quotient = *exact;
    } else if (const Expr common = computeCommonFactor(dividend, divisor); common != 1) {
        quotient = floorDiv(divideExactly(dividend, common).value(), divideExactly(divisor, common).value());
    } else {
        quotient = makeQuotientAtom(dividend, divisor);
    }
    return dividend.isNonNegative() && divisor.isNonNegative() ? quotient.asSize() : quotient;
}

Expr ceilDiv(const Expr& dividend, const Expr& divisor)
{
    const Expr quotient = -floorDiv(-dividend, divisor);
    return dividend.isNonNegative() && divisor.isNonNegative() ? quotient.asSize() : quotient;
}

} // namespace lapidary
