// Sifting removes one column, moves it past every column that shares a layer with it while accumulating the cost in
// crossings and length, and reinserts it at the position of minimum cost. The first iteration inserts the columns one
// by one, outwards from the main column; later iterations refine the order.

#include "model/layout/layered/arrangement.h"

namespace lapidary::layered {
namespace {

constexpr int refinementIterationCount = 3;
constexpr int barycenterIterationCount = 4;
constexpr std::int64_t crossingCost = 12;
constexpr std::int64_t siftingStepsPerElement = 300;
constexpr std::int64_t baseSiftingStepLimit = 500'000;

/// Where a bent link leaves a column. Layer n has the sides 2n, its top, and 2n + 1, its bottom.
struct Attachment {
    int side = 0;
    int other = 0; ///< The column at the link's other end.
};

class ColumnOrderer {
public:
    ColumnOrderer(const Graph& graph, const Arrangement& arrangement)
        : m_graph(graph), m_arrangement(arrangement), m_columns(arrangement.columns), m_attachments(m_columns.size()),
          m_keys(m_columns.size()), m_placed(m_columns.size()), m_fixed(m_columns.size())
    {
        for (const Link& link : arrangement.links) {
            const int from = getColumn(link.from);
            const int to = getColumn(link.to);
            if (from != to) {
                m_attachments[from].push_back({(2 * link.layer) + 1, to});
                m_attachments[to].push_back({(2 * link.layer) + 2, from});
            }
        }
        for (std::vector<Attachment>& attachments : m_attachments)
            std::ranges::stable_sort(attachments, {}, [](Attachment a) { return std::pair(a.side, a.other); });
    }

    std::vector<int> run(const Context& context)
    {
        if (m_columns.empty())
            return {};
        const std::vector<int> sequence = listColumnsDepthFirst();
        if (isSiftingWithinLimit())
            orderBySifting(sequence, context);
        else
            orderByBarycenter(sequence);
        return ranks();
    }

private:
    int getColumn(int element) const { return m_arrangement.elements[element].column; }
    int columnCount() const { return static_cast<int>(m_columns.size()); }

    std::vector<int> ranks() const
    {
        auto order = std::ranges::to<std::vector>(std::views::iota(0, columnCount()));
        std::ranges::stable_sort(order, {}, [&](int column) { return m_keys[column]; });
        return invertPermutation(order);
    }

    void normalizeKeys() { std::ranges::copy(ranks(), m_keys.begin()); }

    /// Depth-first order places each branch completely before the next one.
    std::vector<int> listColumnsDepthFirst() const
    {
        std::vector<int> sequence;
        std::vector<bool> seen(m_columns.size());
        auto pending = std::ranges::to<std::vector>(std::views::iota(0, columnCount()) | std::views::reverse);
        pending.push_back(m_arrangement.mainColumn);
        while (!pending.empty()) {
            const int column = pending.back();
            pending.pop_back();
            if (seen[column])
                continue;
            seen[column] = true;
            sequence.push_back(column);
            for (const Attachment& attachment : std::views::reverse(m_attachments[column]))
                pending.push_back(attachment.other);
        }
        return sequence;
    }

    /// Assigns key 0 to the main column, and keys around it to the terminals, in their order.
    void fixMainColumnAndTerminals(double step)
    {
        const auto fix = [&](int column, double key) {
            m_keys[column] = key;
            m_placed[column] = m_fixed[column] = true;
        };
        fix(m_arrangement.mainColumn, 0);
        for (const std::vector<int>* side : {&m_graph.entries, &m_graph.exits}) {
            const auto joined = std::ranges::find_if(*side, [&](int vertex) {
                return m_columns[getColumn(vertex)].top != m_columns[getColumn(vertex)].bottom;
            });
            const double middle = joined == side->end() ? (std::ssize(*side) / 2.0) - 0.75 : joined - side->begin();
            for (const auto [position, vertex] : std::views::enumerate(*side))
                fix(getColumn(vertex), (position - middle) * step);
        }
    }

    bool isSiftingWithinLimit() const
    {
        std::vector<std::int64_t> opened(m_arrangement.layerCount);
        std::vector<std::int64_t> closed(opened);
        std::vector<std::int64_t> bent(opened);
        for (const Column& column : m_columns) {
            ++opened[column.top];
            ++closed[column.bottom];
        }
        for (const Link& link : m_arrangement.links)
            bent[link.layer] += link.isStraight ? 0 : 1;
        std::int64_t steps = 0;
        std::int64_t width = 0;
        for (int layer = 0; layer < m_arrangement.layerCount; ++layer) {
            width += opened[layer];
            steps += ((opened[layer] + bent[layer]) * width) + (bent[layer] * bent[layer]);
            width -= closed[layer];
        }
        return steps <= baseSiftingStepLimit + (siftingStepsPerElement * std::ssize(m_arrangement.elements));
    }

    /// The approximate order for a very wide graph: each column moves to the mean key of its adjacent columns.
    void orderByBarycenter(std::span<const int> sequence)
    {
        std::ranges::copy(invertPermutation(sequence), m_keys.begin());
        const double middle = columnCount() / 2.0;
        for (int iteration = 0; iteration < barycenterIterationCount; ++iteration) {
            m_keys[m_arrangement.mainColumn] = middle;
            const std::vector<double> before = m_keys;
            for (const int column : sequence.subspan(1)) {
                for (const Attachment& attachment : m_attachments[column])
                    m_keys[column] += before[attachment.other];
                m_keys[column] /= std::ssize(m_attachments[column]) + 1;
            }
            normalizeKeys();
        }
        for (const double mainColumn = m_keys[m_arrangement.mainColumn]; double& key : m_keys)
            key -= mainColumn;
        fixMainColumnAndTerminals(middle / (std::ssize(m_graph.entries) + std::ssize(m_graph.exits) + 1));
    }

    /// For each column, those that share a layer with it.
    std::vector<std::vector<int>> findOverlappingColumns() const
    {
        std::vector<std::vector<int>> overlappingColumns(m_columns.size());
        const Buckets byTop(m_arrangement.layerCount, m_columns.size(), [&](int id) { return m_columns[id].top; });
        std::vector<int> open;
        for (int layer = 0; layer < m_arrangement.layerCount; ++layer) {
            for (const int column : byTop[layer]) {
                std::erase_if(open, [&](int other) { return m_columns[other].bottom < layer; });
                for (const int other : open)
                    overlappingColumns[other].push_back(column);
                overlappingColumns[column] = open;
                open.push_back(column);
            }
        }
        return overlappingColumns;
    }

    void orderBySifting(std::span<const int> sequence, const Context& context)
    {
        fixMainColumnAndTerminals(1);
        const std::vector<std::vector<int>> overlappingColumns = findOverlappingColumns();
        bool moved = true;
        for (int iteration = 0; iteration <= refinementIterationCount && moved; ++iteration) {
            moved = false;
            for (const int column : sequence) {
                context.throwIfCancelled();
                moved |= !m_fixed[column] && sift(column, overlappingColumns[column]);
            }
            normalizeKeys();
        }
    }

    /// Returns whether `column` was moved to a better position.
    bool sift(int column, std::span<const int> overlappingColumns)
    {
        m_row.clear();
        for (const int neighbor : overlappingColumns) {
            if (m_placed[neighbor])
                m_row.emplace_back(m_keys[neighbor], neighbor);
        }
        std::ranges::sort(m_row);
        std::int64_t cost = 0;
        std::int64_t currentCost = 0;
        std::int64_t bestCost = 0;
        size_t best = 0;
        for (size_t passed = 0; passed < m_row.size(); ++passed) {
            cost += computeSwapCost(column, m_row[passed].second);
            if (m_row[passed].first < m_keys[column])
                currentCost = cost;
            // On ties, a branch moves left, away from the edge labels; a disconnected component moves right.
            if (cost < bestCost || (cost == bestCost && m_attachments[column].empty()))
                std::tie(bestCost, best) = std::pair(cost, passed + 1);
        }
        if (m_placed[column] && bestCost == currentCost)
            return false;
        m_placed[column] = true;
        if (!m_row.empty()) {
            const double left = best == 0 ? m_row.front().first - 2 : m_row[best - 1].first;
            const double right = best == m_row.size() ? left + 2 : m_row[best].first;
            m_keys[column] = std::midpoint(left, right);
        }
        return true;
    }

    std::span<const Attachment> findAttachmentsInLayers(int column, const Column& layers) const
    {
        const std::vector<Attachment>& all = m_attachments[column];
        const auto first = std::ranges::lower_bound(all, 2 * layers.top, {}, &Attachment::side);
        return {first, std::find_if(first, all.end(), [&](Attachment a) { return a.side > (2 * layers.bottom) + 1; })};
    }

    /// Returns the change in cost when `movedColumn` moves from just left of `neighbor` to just right of it.
    std::int64_t computeSwapCost(int movedColumn, int neighbor) const
    {
        const auto getKey = [&](int column) { return m_keys[column == movedColumn ? neighbor : column]; };
        const auto isKnown = [&](int column) { return column == movedColumn || m_placed[column]; };
        const auto compare = [&](int left, int right) -> std::int64_t {
            if (!isKnown(left) || !isKnown(right))
                return 0;
            return int{getKey(left) < getKey(right)} - int{getKey(right) < getKey(left)};
        };
        const auto getSpanCost = [&](int id, int side) {
            const Column& column = m_columns[id];
            const bool crosses = side > 2 * column.top && side <= 2 * column.bottom;
            return (crosses ? crossingCost : 0) + (column.hasVertex ? 3 : 1);
        };
        const std::span<const Attachment> movedAttachments = findAttachmentsInLayers(movedColumn, m_columns[neighbor]);
        const std::span<const Attachment> neighborAttachments =
            findAttachmentsInLayers(neighbor, m_columns[movedColumn]);
        std::int64_t cost = 0;
        for (const Attachment& neighborAttachment : neighborAttachments)
            cost += compare(movedColumn, neighborAttachment.other) * getSpanCost(movedColumn, neighborAttachment.side);
        auto level = neighborAttachments.begin();
        for (const Attachment& movedAttachment : movedAttachments) {
            cost += compare(movedAttachment.other, neighbor) * getSpanCost(neighbor, movedAttachment.side);
            while (level != neighborAttachments.end() && level->side < movedAttachment.side)
                ++level;
            for (auto neighborAttachment = level;
                 neighborAttachment != neighborAttachments.end() && neighborAttachment->side == movedAttachment.side;
                 ++neighborAttachment)
                cost += compare(movedAttachment.other, neighborAttachment->other) * crossingCost;
        }
        return cost;
    }

    const Graph& m_graph;
    const Arrangement& m_arrangement;
    const std::vector<Column>& m_columns;
    std::vector<std::vector<Attachment>> m_attachments;
    std::vector<double> m_keys;
    std::vector<char> m_placed;
    std::vector<char> m_fixed;
    std::vector<std::pair<double, int>> m_row;
};

} // namespace

std::vector<int> orderColumns(const Graph& graph, const Arrangement& arrangement, const Context& context)
{
    return ColumnOrderer(graph, arrangement).run(context);
}

} // namespace lapidary::layered
