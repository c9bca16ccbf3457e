#pragma once

#include "model/backend/inference/abstract_value.h"
#include "model/passes/reshape/plan.h"

namespace lapidary {

/// The dimension changes of one reshape. Evaluates expressions at their original and requested sizes.
class DimensionChangeSet {
public:
    using SymbolValues = std::map<std::string, std::int64_t>;

    explicit DimensionChangeSet(std::vector<DimensionChange> changes) : m_changes(std::move(changes)) {}

    const std::vector<DimensionChange>& all() const { return m_changes; }
    /// Returns the change whose symbol `size` is, or null.
    const DimensionChange* findChange(const Expr& size) const { return size.atom() ? find(*size.atom()) : nullptr; }
    /// These do nothing unless `size` is the symbol of a change. A length never becomes the batch again.
    void markAsBatch(const Expr& size);
    void markAsLength(const Expr& size);
    void markAsCacheLength(const Expr& size);

    /// The changed lengths of the inputs that hold earlier decoding steps. The current positions start after them.
    const Sizes& listCacheLengths() const { return m_cacheLengths; }
    bool dependsOnCacheLength(const Expr& expr) const;

    /// Whether `expr` depends on a changed dimension that was static.
    bool dependsOnChange(const Expr& expr) const;
    bool dependsOnBatch(const Expr& expr) const;
    /// The original value of a size that depends on a change, but not on the batch or on another symbol.
    std::optional<std::int64_t> findOriginalLength(const Expr& size) const;
    Expr substituteOriginalSizes(const Expr& expr) const;
    Sizes substituteOriginalSizes(const Sizes& sizes) const;
    /// Whether the requested value of `expr` can differ from the original one.
    bool changesValue(const Expr& expr) const;
    /// Evaluates `expr` at the original sizes, with an arbitrary value for every other symbol, for counting elements.
    std::int64_t evaluateAtOriginalSizes(const Expr& expr) const;
    Expr substituteRequestedSizes(const Expr& expr) const;
    /// Substitutes the requested sizes, and the user's names for dimensions that stay symbolic.
    Expr substituteDisplayNames(const Expr& expr) const;
    /// "[1, H//8]", with the display names.
    QString formatSizes(const Sizes& sizes) const;

    /// Dimensions that are not in `numbers` stay symbolic.
    bool isViolated(const Constraint& constraint, const SymbolValues& numbers) const;
    /// Whether `constraint` fails at the requested size or, for a symbolic one, at a larger and a smaller size.
    bool isConflict(const Constraint& constraint) const;

private:
    const DimensionChange* find(const Atom& atom) const;

    std::vector<DimensionChange> m_changes;
    std::set<std::string> m_lengthNames;
    Sizes m_cacheLengths;
};

} // namespace lapidary
