#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace lapidary {

struct Atom;
using AtomPtr = std::shared_ptr<const Atom>;

/// A coefficient times a product of atoms, which are sorted by their text.
struct Term {
    std::int64_t coefficient = 0;
    std::vector<AtomPtr> factors;
};

/// Thrown on overflow, division by zero, or an expression that exceeds the size limits. The caller treats the result as
/// unknown.
struct ExprError : std::runtime_error {
    ExprError() : std::runtime_error("a size is too large to calculate with") {}
};

/// A symbolic integer: a polynomial over atoms, in a normal form so that equivalent expressions usually compare equal.
/// Every symbol represents a dimension, and is therefore non-negative.
class Expr {
public:
    Expr(std::int64_t number = 0) : m_constant(number) {}
    /// Terms in any order; one without factors is a constant.
    explicit Expr(std::vector<Term> terms);

    static Expr symbol(std::string name);
    /// An undetermined dimension. It equals only itself.
    static Expr unknown(int id);

    std::optional<std::int64_t> number() const { return m_terms ? std::nullopt : std::optional(m_constant); }
    std::int64_t constant() const { return m_constant; }
    /// The non-constant terms, highest degree first.
    std::span<const Term> terms() const { return m_terms ? std::span<const Term>(*m_terms) : std::span<const Term>(); }
    /// Returns the atom if the expression is a single atom, else null.
    const Atom* atom() const;

    /// Returns the same expression marked as a dimension, and so as non-negative even if its bounds do not prove that.
    Expr asSize() const;
    bool isNonNegative() const;

    /// The first symbol or unknown in it that `test` accepts.
    const Atom* findLeaf(const std::function<bool(const Atom&)>& test) const;
    /// The id of an unknown in it, if there is one.
    std::optional<int> findFirstUnknown() const;
    /// Replaces the symbols and unknowns that `replacement` has a value for.
    Expr substituteSymbols(const std::function<std::optional<Expr>(const Atom&)>& replacement) const;

    /// In Python's integer syntax.
    std::string text() const;

    bool operator==(const Expr& other) const;

private:
    friend Expr operator+(const Expr& left, const Expr& right);
    friend Expr operator*(const Expr& left, const Expr& right);

    std::int64_t m_constant = 0;
    std::shared_ptr<const std::vector<Term>> m_terms;
    bool m_isSize = false;
};

struct Atom {
    enum class Kind { Symbol, Unknown, FloorDiv, Min, Max };

    Kind kind;
    std::string text; ///< Also its identity.
    Expr left;        ///< For an unknown, its id.
    Expr right;
};

Expr operator+(const Expr& left, const Expr& right);
Expr operator*(const Expr& left, const Expr& right);
Expr operator-(const Expr& value);
Expr operator-(const Expr& left, const Expr& right);
Expr computeProduct(std::span<const Expr> factors);

/// Returns nullopt unless `divisor` divides `dividend` for all symbol values.
std::optional<Expr> divideExactly(const Expr& dividend, const Expr& divisor);
Expr floorDiv(const Expr& dividend, const Expr& divisor);
Expr ceilDiv(const Expr& dividend, const Expr& divisor);
Expr minimum(const Expr& left, const Expr& right);
Expr maximum(const Expr& left, const Expr& right);

/// True only if `left` <= `right` for all symbol values.
bool isAtMost(const Expr& left, const Expr& right);
/// Returns whether `left` equals `right`, or nullopt if that cannot be decided for all symbol values.
std::optional<bool> decideEqual(const Expr& left, const Expr& right);

/// Formats `expr` as an operand, parenthesized if necessary.
std::string formatOperand(const Expr& expr);

/// Parses Python's integer syntax: names, numbers, parentheses, + - * // % min max, and the `floor(a/b)` that other
/// tools write. Returns nullopt if `text` is not such an expression.
std::optional<Expr> parseExpr(std::string_view text);

} // namespace lapidary
