#pragma once

#include "model/ir/symbolic/expr.h"

#include <compare>

/// Internal helpers of the symbolic algebra.
namespace lapidary {

std::int64_t addChecked(std::int64_t left, std::int64_t right);
std::int64_t multiplyChecked(std::int64_t left, std::int64_t right);

/// Orders terms by descending degree, then by the text of their factors. Multiplication preserves this order.
std::strong_ordering compareFactors(const Term& left, const Term& right);
/// Includes the constant term, last.
std::vector<Term> getAllTerms(const Expr& expr);
Expr makeAtomExpr(Atom atom);

inline bool isLeaf(const Atom& atom)
{
    return atom.kind == Atom::Kind::Symbol || atom.kind == Atom::Kind::Unknown;
}

struct Bounds {
    long double low = 0;
    long double high = 0;
};

/// Returns bounds that contain every value of `expr`; they may be infinite.
Bounds computeBounds(const Expr& expr);

} // namespace lapidary
