// Groups the nodes of a graph without name scopes, by the blocks that repeat along its main path.

#include "model/layout/group_tree.h"
#include "model/layout/node_label.h"

#include <absl/hash/hash.h>

namespace lapidary {
namespace {

/// A longer edge joins distant stages, as in a U-Net, and does not make one block of everything between.
constexpr int maxSkipLength = 64;
constexpr size_t maxPeriod = 48;
constexpr int minRepeatedNodeCount = 6;

/// A range of the main path that no edge enters or leaves in the middle: one node, or a residual block.
struct Unit {
    int firstPosition = 0;
    size_t signature = 0;
};

class RepeatFinder {
public:
    RepeatFinder(const Index& index, const DataflowAnalysis& flow, const std::vector<NodeId>& nodes)
        : m_index(index), m_flow(flow), m_nodes(nodes)
    {
        std::ranges::copy_if(nodes, std::back_inserter(m_mainPath),
                             [&](NodeId id) { return flow.mainInput(id) != noId; });
        assignPositions();
        findUnits();
    }

    Partition run()
    {
        Partition partition;
        std::vector<std::pair<int, int>> blockOfPosition(m_mainPath.size() + 1, {noId, noId});
        for (size_t first = 0; first + 1 < m_units.size();) {
            const auto [period, length] = findLongestRepeat(first);
            const size_t count = length / period;
            const size_t start = first + findBlockStart(first, length % period);
            const int nodeCount = m_units[start + count * period].firstPosition - m_units[start].firstPosition;
            if (count > 1 && nodeCount >= minRepeatedNodeCount && std::cmp_greater(nodeCount, count)) {
                for (size_t block = 0; block < count; ++block)
                    std::fill(blockOfPosition.begin() + m_units[start + block * period].firstPosition,
                              blockOfPosition.begin() + m_units[start + (block + 1) * period].firstPosition,
                              std::pair(static_cast<int>(partition.parts.size()), static_cast<int>(block)));
                partition.parts.push_back({.blocks = std::vector<std::vector<NodeId>>(count)});
                first = start + count * period;
            } else {
                first += period == 1 ? count : 1;
            }
        }
        for (const NodeId id : m_nodes) {
            const auto [part, block] = blockOfPosition[m_positions.at(id)];
            (part == noId ? partition.ungroupedNodes : partition.parts[part].nodes).push_back(id);
            if (part != noId)
                partition.parts[part].blocks[block].push_back(id);
        }
        return partition;
    }

private:
    /// A node beside the main path has the position of its first consumer, so every range of positions is convex.
    void assignPositions()
    {
        for (const NodeId id : m_nodes)
            m_positions[id] = static_cast<int>(m_mainPath.size());
        for (const auto [position, id] : std::views::enumerate(m_mainPath))
            m_positions[id] = static_cast<int>(position);
        for (const NodeId id : m_nodes | std::views::reverse) {
            for (const ValueId input : m_flow.edgeInputs(id)) {
                if (const auto producer = m_positions.find(m_index.value(input).producer);
                    producer != m_positions.end())
                    producer->second = std::min(producer->second, m_positions.at(id));
            }
        }
    }

    void findUnits()
    {
        // For each position, the farthest one that its value reaches past the nodes between.
        std::vector<int> reaches(m_mainPath.size());
        for (const NodeId id : m_nodes) {
            for (const ValueId input :
                 m_flow.role(id) == DataflowAnalysis::Role::Data ? m_flow.edgeInputs(id) : std::span<const ValueId>()) {
                const NodeId producer = m_index.value(input).producer;
                const int end = m_positions.at(id);
                if (m_positions.contains(producer) && m_flow.mainInput(producer) != noId &&
                    end < std::ssize(m_mainPath) && end - m_positions.at(producer) <= maxSkipLength)
                    reaches[m_positions.at(producer)] = std::max(reaches[m_positions.at(producer)], end);
            }
        }
        for (int position = 0, reach = -1; position < std::ssize(m_mainPath); ++position) {
            if (position > reach)
                m_units.push_back({position});
            m_units.back().signature =
                absl::HashOf(m_units.back().signature, m_index.node(m_mainPath[position]).proto->op_type());
            reach = position > 0 && position > reach ? std::max(reaches[position - 1], position) : reach;
            reach = position < reach ? std::max(reach, reaches[position]) : reach;
        }
        m_units.push_back({static_cast<int>(m_mainPath.size())});
    }

    /// Returns the period and the length, in units, of the periodic run from `first` whose full periods cover the most.
    std::pair<size_t, size_t> findLongestRepeat(size_t first) const
    {
        std::pair<size_t, size_t> best{1, 1};
        for (size_t period = 1; period <= maxPeriod && first + 2 * period < m_units.size(); ++period) {
            size_t length = period;
            while (first + length + 1 < m_units.size() &&
                   m_units[first + length].signature == m_units[first + length - period].signature)
                ++length;
            if (length >= 2 * period && length / period * period > best.second)
                best = {period, length};
        }
        return best;
    }

    /// Returns the offset, up to `slack`, at which a block starts with a layer.
    size_t findBlockStart(size_t first, size_t slack) const
    {
        for (size_t offset = 0; offset <= slack; ++offset) {
            if (getOperatorCategory(*m_index.node(m_mainPath[m_units[first + offset].firstPosition]).proto) ==
                Category::Layer)
                return offset;
        }
        return 0;
    }

    const Index& m_index;
    const DataflowAnalysis& m_flow;
    const std::vector<NodeId>& m_nodes;
    std::vector<NodeId> m_mainPath;
    absl::flat_hash_map<NodeId, int> m_positions;
    std::vector<Unit> m_units; ///< The last one only marks the end.
};

} // namespace

Partition findRepeatedBlocks(const Index& index, const DataflowAnalysis& flow, const std::vector<NodeId>& nodes)
{
    return RepeatFinder(index, flow, nodes).run();
}

} // namespace lapidary
