#pragma once

#include "model/backend/reshape/dimension_change_set.h"

namespace lapidary {

/// A changed size that is a factor of a dimension, which may have other factors: the 197 or the N of a flattened 197×N.
struct AxisFactor {
    Expr size;
    std::int64_t outer = 1; ///< The product of the preceding factors, at the original sizes.
};

/// One assignment of the changed sizes of a Reshape's input to its output axes.
struct FactorAssignment {
    Sizes dims;
    std::vector<std::vector<AxisFactor>> axisFactors;     ///< By axis.
    std::vector<std::pair<Expr, std::int64_t>> divisions; ///< The sizes that it splits, and their fixed divisors.
    Dims permutation; ///< Of the input, before it is reshaped; empty if there is none.
};

/// Tracks which sizes an axis consists of: the factors that a reshape has flattened, and the segments that a Concat has
/// joined. Both are keyed by the dimension's expression, which other operators propagate unchanged.
class AxisLayouts {
public:
    explicit AxisLayouts(const DimensionChangeSet& changes) : m_changes(&changes) {}

    /// Returns the possible reshapes of `input` that correspond to `oldOutput`, most likely first; empty if there are
    /// none. Only an original size of 1 is ambiguous: it prefers an axis of size 1, then the start of the next axis,
    /// then the end of the previous one.
    /// With `ignoresFactors`, a flattened axis is one factor.
    std::vector<FactorAssignment> enumerateAssignments(const Sizes& input, const Sizes& oldOutput,
                                                       bool ignoresFactors = false) const;
    void recordAssignment(const FactorAssignment& assignment);

    void recordSegments(const Sizes& parts);

    /// These return `size` alone for an axis that is not composite. Factors are listed outermost first.
    Sizes listFactors(const Expr& size) const;
    Sizes listSegments(const Expr& size) const;
    /// The factors of all segments.
    Sizes listComponents(const Expr& size) const;
    /// Returns the sums of consecutive segments of `size` that had the lengths `oldLengths`; nullopt if there are none.
    std::optional<Sizes> groupSegments(const Expr& size, const Dims& oldLengths) const;

private:
    const DimensionChangeSet* m_changes;
    std::map<std::string, Sizes> m_segments;
    std::map<std::string, Expr> m_dividends; ///< X by the text of k*(X//k), for each X that a reshape has split.
    std::map<std::string, std::vector<AxisFactor>> m_axisFactors;
};

} // namespace lapidary
