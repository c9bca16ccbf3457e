#pragma once

#include "model/ir/shapes/shapes.h"

namespace lapidary {

/// The cost of one run of a node. The fields are doubles, because declared sizes can overflow an integer.
struct Cost {
    static constexpr double maxDisplayedValue = 9e18; ///< Fits in int64.

    double multiplyAccumulates = 0; ///< Of convolutions, matrix products, attention and recurrent layers.
    double activationBytes = 0;     ///< The size of its outputs; 0 for a Constant.
    int unknownNodes = 0;           ///< The count of nodes with an unknown shape, whose cost is underestimated.

    Cost& operator+=(const Cost& other);
};

/// Computes costs with each symbol bound to its size in a run on random inputs.
class CostCounter {
public:
    /// `index` and `shapes` must outlive the counter. `runSizes` describes the inputs if `shapes` are those of a run.
    CostCounter(const Index& index, const Shapes& shapes, QString runSizes = {});

    /// A call has the cost of its function's body, using the shapes that are common to all its calls.
    Cost computeNodeCost(NodeId id);
    /// "batch = 1, seq = 16"; empty if the inputs have no symbols.
    QString formatAssumedSizes() const;

private:
    using Extents = std::vector<double>;

    Cost computeScopeCost(ScopeId id);
    std::optional<Extents> evaluateExtents(ValueId id);
    std::optional<double> multiplyAccumulates(const Node& node);

    const Index& m_index;
    const Shapes& m_shapes;
    QString m_runSizes;
    Symbols m_symbols;
    std::map<ScopeId, Cost> m_scopeCosts;
    std::map<std::string, Dim> m_sizes;
    std::unordered_map<std::string, std::optional<std::int64_t>> m_evaluated;
};

} // namespace lapidary
