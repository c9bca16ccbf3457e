#pragma once

#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace lapidary::layered {

/// The numbers 0 … itemCount - 1, sorted into buckets in two allocations. Each bucket is in ascending order.
class Buckets {
public:
    Buckets() = default;

    /// `getBucket` returns an item's bucket, or a negative number to omit the item.
    template <typename GetBucket>
    Buckets(int bucketCount, size_t itemCount, GetBucket getBucket) : m_starts(bucketCount + 2)
    {
        for (int item = 0; std::cmp_less(item, itemCount); ++item) {
            if (const int bucket = getBucket(item); bucket >= 0)
                ++m_starts[bucket + 2];
        }
        std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
        m_items.resize(m_starts.back());
        for (int item = 0; std::cmp_less(item, itemCount); ++item) {
            if (const int bucket = getBucket(item); bucket >= 0)
                m_items[m_starts[bucket + 1]++] = item;
        }
    }

    auto operator[](this auto& self, int bucket)
    {
        return std::span(self.m_items.data() + self.m_starts[bucket], self.m_items.data() + self.m_starts[bucket + 1]);
    }

private:
    std::vector<int> m_starts;
    std::vector<int> m_items;
};

constexpr int none = -1;

/// The priority of drawing an edge straight. The Main edges of a graph form one path.
enum class Strength { Weak, Normal, Main };

struct Edge {
    int from = 0;
    int to = 0;
    int net = 0; ///< Edges of one net carry the same value from the same vertex, and share a trunk.
    Strength strength = Strength::Normal;
};

/// Any directed graph: it may have cycles, loops, parallel edges and many components.
struct Graph {
    int vertexCount = 0;
    int netCount = 0;
    std::vector<Edge> edges;
    /// The vertices at which edges enter at the top and exit at the bottom, from left to right.
    std::vector<int> entries;
    std::vector<int> exits;

    Buckets groupEdgesBy(int Edge::* end) const;
    /// For each vertex, whether it is an entry or an exit.
    std::vector<bool> computeTerminalMask() const;
};

/// An order in which only edges that close a cycle point backwards.
std::vector<int> computeTopologicalOrder(const Graph& graph);
/// Returns a component id for each vertex, shared by vertices on a common cycle.
std::vector<int> findStronglyConnectedComponents(const Graph& graph);
/// Returns the index of each number in `order`.
std::vector<int> invertPermutation(std::span<const int> order);

} // namespace lapidary::layered
