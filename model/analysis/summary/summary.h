#pragma once

#include "model/ir/model.h"

namespace lapidary {

/// A constant, described without reading its data.
struct Weight {
    ValueId value = noId;
    ElementType type = 0;
    std::int64_t elements = 0; ///< For a sparse tensor, the count of stored elements.
    std::int64_t bytes = 0;
};

struct OperatorCount {
    std::string name; ///< With its domain, unless that is the default one: "com.microsoft.Gelu".
    int count = 0;

    bool operator==(const OperatorCount&) const = default;
};

struct TypeTotal {
    ElementType type = 0;
    int tensors = 0;
    std::int64_t elements = 0;
    std::int64_t bytes = 0;
};

/// Saturating addition, because the sizes that a file declares can overflow.
std::int64_t addSizes(std::int64_t a, std::int64_t b);

/// Every initializer, and every Constant node except scalars and short integer lists, which are shapes and axes.
bool isParameter(const Index& index, ValueId id);
/// `id` must be a constant.
Weight describeWeight(const Index& index, ValueId id);
/// Every parameter, those of subgraphs included, in the file's order.
const std::vector<Weight>& listWeights(const Model& model);
/// The total element count of all parameters.
std::int64_t countParameters(const Model& model);
/// Largest first.
std::vector<TypeTotal> computeTotalsByType(std::span<const Weight> weights);

/// Most frequent first, then by name. Subgraphs count, and each function body counts once.
std::vector<OperatorCount> countOperatorUses(const Model& model);

enum class Direction { Upstream, Downstream };

/// Returns `nodes` and all nodes upstream or downstream of them and of `values`, in ascending order. A subgraph or
/// function that is reached is included entirely; from inside one, the trace continues at its owner.
std::vector<NodeId> traceDependencies(const Index& index, std::span<const NodeId> nodes,
                                      std::span<const ValueId> values, Direction direction);

/// A node or a value.
struct Match {
    NodeId node = noId;
    ValueId value = noId;

    bool operator==(const Match&) const = default;
};

/// The names of a snapshot, subgraphs and functions included, prepared for searching as the user types.
class SearchIndex {
public:
    explicit SearchIndex(const Model& model);

    /// Finds the entries whose name or operator contains every word of `query`, case-insensitively. Exact matches are
    /// first, then inputs, outputs, nodes, weights and other values, each in file order.
    std::vector<Match> find(const QString& query, const Context& context = {}) const;

private:
    struct Entry {
        Match match;
        std::string name;
        std::string opType;
    };

    std::vector<Entry> m_entries;
};

} // namespace lapidary
