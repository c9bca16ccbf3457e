#include "model/ir/symbolic/expr.h"

#include "model/ir/symbolic/terms.h"

#include <algorithm>

namespace lapidary {
namespace {

constexpr size_t maxTerms = 48;
constexpr size_t maxDegree = 16;

bool isIdentifier(std::string_view text)
{
    const auto isWordCharacter = [](unsigned char c) { return std::isalnum(c) || c == '_' || c == '?' || c >= 0x80; };
    return std::ranges::all_of(text, isWordCharacter);
}

std::string formatTerm(const Term& term, bool isNegatedFirst)
{
    const std::string size = std::to_string(term.coefficient).substr(term.coefficient < 0 ? 1 : 0);
    const bool isSoleFactor = size == "1" && term.factors.size() == 1 && !isNegatedFirst;
    std::string text = size == "1" ? "" : size;
    for (const AtomPtr& factor : term.factors) {
        const bool needsParentheses =
            factor->kind == Atom::Kind::FloorDiv || (factor->kind == Atom::Kind::Symbol && !isIdentifier(factor->text));
        text +=
            (text.empty() ? "" : "*") + (needsParentheses && !isSoleFactor ? '(' + factor->text + ')' : factor->text);
    }
    return text;
}

} // namespace

std::int64_t addChecked(std::int64_t left, std::int64_t right)
{
    std::int64_t sum = 0;
    if (__builtin_add_overflow(left, right, &sum))
        throw ExprError();
    return sum;
}

std::int64_t multiplyChecked(std::int64_t left, std::int64_t right)
{
    std::int64_t result = 0;
    if (__builtin_mul_overflow(left, right, &result))
        throw ExprError();
    return result;
}

std::strong_ordering compareFactors(const Term& left, const Term& right)
{
    if (left.factors.size() != right.factors.size())
        return right.factors.size() <=> left.factors.size();
    for (const auto& [leftFactor, rightFactor] : std::views::zip(left.factors, right.factors)) {
        if (leftFactor != rightFactor && leftFactor->text != rightFactor->text)
            return leftFactor->text <=> rightFactor->text;
    }
    return std::strong_ordering::equal;
}

std::vector<Term> getAllTerms(const Expr& expr)
{
    std::vector<Term> terms(expr.terms().begin(), expr.terms().end());
    if (expr.constant() != 0)
        terms.push_back({expr.constant()});
    return terms;
}

Expr makeAtomExpr(Atom atom)
{
    constexpr size_t maxTextLength = 400;
    if (atom.kind != Atom::Kind::Symbol && atom.text.size() > maxTextLength)
        throw ExprError();
    return Expr({Term{1, {std::make_shared<const Atom>(std::move(atom))}}});
}

Expr::Expr(std::vector<Term> terms)
{
    std::ranges::sort(terms, [](const Term& left, const Term& right) { return compareFactors(left, right) < 0; });
    std::vector<Term> merged;
    for (Term& term : terms) {
        if (term.factors.empty())
            m_constant = addChecked(m_constant, term.coefficient);
        else if (!merged.empty() && compareFactors(merged.back(), term) == 0)
            merged.back().coefficient = addChecked(merged.back().coefficient, term.coefficient);
        else
            merged.push_back(std::move(term));
    }
    std::erase_if(merged, [](const Term& term) { return term.coefficient == 0; });
    if (merged.empty())
        return;
    if (merged.size() > maxTerms || merged.front().factors.size() > maxDegree)
        throw ExprError();
    m_terms = std::make_shared<const std::vector<Term>>(std::move(merged));
}

Expr Expr::symbol(std::string name)
{
    return makeAtomExpr({Atom::Kind::Symbol, std::move(name)});
}

Expr Expr::unknown(int id)
{
    return makeAtomExpr({Atom::Kind::Unknown, '?' + std::to_string(id), id});
}

const Atom* Expr::atom() const
{
    const auto all = terms();
    const bool isAtom = m_constant == 0 && all.size() == 1 && all[0].coefficient == 1 && all[0].factors.size() == 1;
    return isAtom ? all[0].factors[0].get() : nullptr;
}

Expr Expr::asSize() const
{
    Expr size = *this;
    size.m_isSize = m_terms != nullptr;
    return size;
}

bool Expr::isNonNegative() const
{
    return m_isSize || computeBounds(*this).low >= 0;
}

const Atom* Expr::findLeaf(const std::function<bool(const Atom&)>& test) const
{
    for (const Term& term : terms()) {
        for (const AtomPtr& factor : term.factors) {
            if (isLeaf(*factor) && test(*factor))
                return factor.get();
            for (const Expr* operand : {&factor->left, &factor->right}) {
                if (const Atom* leaf = operand->findLeaf(test))
                    return leaf;
            }
        }
    }
    return nullptr;
}

std::optional<int> Expr::findFirstUnknown() const
{
    const Atom* leaf = findLeaf([](const Atom& atom) { return atom.kind == Atom::Kind::Unknown; });
    return leaf ? std::optional(static_cast<int>(leaf->left.constant())) : std::nullopt;
}

Expr Expr::substituteSymbols(const std::function<std::optional<Expr>(const Atom&)>& replacement) const
{
    Expr sum = m_constant;
    for (const Term& term : terms()) {
        Expr value = term.coefficient;
        for (const AtomPtr& factor : term.factors) {
            if (isLeaf(*factor)) {
                const std::optional<Expr> replaced = replacement(*factor);
                value = value * (replaced ? *replaced : Expr({Term{1, {factor}}}));
                continue;
            }
            const auto combine = factor->kind == Atom::Kind::FloorDiv ? floorDiv
                                 : factor->kind == Atom::Kind::Min    ? minimum
                                                                      : maximum;
            value = value *
                    combine(factor->left.substituteSymbols(replacement), factor->right.substituteSymbols(replacement));
        }
        sum = sum + value;
    }
    return m_isSize ? sum.asSize() : sum;
}

std::string Expr::text() const
{
    if (!m_terms)
        return std::to_string(m_constant);
    std::string text;
    for (const bool negative : {false, true}) {
        for (const Term& term : *m_terms) {
            if ((term.coefficient < 0) != negative)
                continue;
            const bool isFirst = text.empty();
            text += negative ? (isFirst ? "-" : " - ") : (isFirst ? "" : " + ");
            text += formatTerm(term, negative && isFirst);
        }
    }
    if (m_constant != 0)
        text += (m_constant < 0 ? " - " : " + ") + std::to_string(m_constant).substr(m_constant < 0 ? 1 : 0);
    return text;
}

bool Expr::operator==(const Expr& other) const
{
    const auto sameTerm = [](const Term& left, const Term& right) {
        return left.coefficient == right.coefficient && compareFactors(left, right) == 0;
    };
    return m_constant == other.m_constant &&
           (m_terms == other.m_terms || std::ranges::equal(terms(), other.terms(), sameTerm));
}

Expr operator+(const Expr& left, const Expr& right)
{
    Expr sum = left.m_terms ? left : right;
    if (left.m_terms && right.m_terms) {
        std::vector<Term> terms = *left.m_terms;
        terms.append_range(*right.m_terms);
        sum = Expr(std::move(terms));
    }
    sum.m_constant = addChecked(left.m_constant, right.m_constant);
    sum.m_isSize = sum.m_terms && (left.m_isSize || right.m_isSize) && left.isNonNegative() && right.isNonNegative();
    return sum;
}

Expr operator*(const Expr& left, const Expr& right)
{
    if (!left.m_terms && !right.m_terms)
        return multiplyChecked(left.m_constant, right.m_constant);
    if (left == 1 || right == 1)
        return left == 1 ? right : left;
    std::vector<Term> terms;
    const std::vector<Term> rightTerms = getAllTerms(right);
    for (const Term& first : getAllTerms(left)) {
        for (const Term& second : rightTerms) {
            Term& term = terms.emplace_back(multiplyChecked(first.coefficient, second.coefficient));
            std::ranges::merge(first.factors, second.factors, std::back_inserter(term.factors), {}, &Atom::text,
                               &Atom::text);
        }
    }
    const Expr result(std::move(terms));
    return (left.m_isSize || right.m_isSize) && left.isNonNegative() && right.isNonNegative() ? result.asSize()
                                                                                              : result;
}

Expr operator-(const Expr& value)
{
    return value * -1;
}

Expr operator-(const Expr& left, const Expr& right)
{
    return left + -right;
}

Expr computeProduct(std::span<const Expr> factors)
{
    return std::ranges::fold_left(factors, Expr(1), std::multiplies());
}

std::string formatOperand(const Expr& expr)
{
    const Atom* atom = expr.atom();
    const bool isPrimary =
        atom ? atom->kind == Atom::Kind::Min || atom->kind == Atom::Kind::Max || isIdentifier(atom->text)
             : expr.number().value_or(-1) >= 0;
    return isPrimary ? expr.text() : '(' + expr.text() + ')';
}

} // namespace lapidary
