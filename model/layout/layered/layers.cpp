#include "model/layout/layered/arrangement.h"

namespace lapidary::layered {
namespace {

/// A net with more consumers than this has a long trunk anyway, so keeping a consumer near its source has no benefit.
constexpr int maxAnchoringFanOut = 8;

class Layering {
public:
    explicit Layering(const Graph& graph)
        : m_graph(graph), m_order(computeTopologicalOrder(graph)), m_positions(invertPermutation(m_order)),
          m_inEdges(groupForwardEdgesBy(&Edge::to)), m_outEdges(groupForwardEdgesBy(&Edge::from)),
          m_terminals(graph.computeTerminalMask()), m_layers(graph.vertexCount)
    {
    }

    std::vector<int> run()
    {
        for (const int vertex : m_order)
            assignEarliestLayer(vertex);
        const std::vector<bool> anchored = findAnchored();
        for (const int vertex : std::views::reverse(m_order)) {
            if (!anchored[vertex])
                assignLatestLayer(vertex);
        }
        int last = 0;
        for (const int vertex : m_order) {
            if (isSink(vertex))
                assignEarliestLayer(vertex);
            last = std::max(last, m_layers[vertex]);
        }
        for (const int exit : m_graph.exits)
            m_layers[exit] = last + 1;
        return std::move(m_layers);
    }

private:
    Buckets groupForwardEdgesBy(int Edge::* end) const
    {
        return {m_graph.vertexCount, m_graph.edges.size(), [&](int id) {
                    const Edge& edge = m_graph.edges[id];
                    return m_positions[edge.from] < m_positions[edge.to] ? edge.*end : none;
                }};
    }

    bool isSink(int vertex) const { return m_outEdges[vertex].empty(); }

    /// Moves `vertex` to the layer after its last predecessor.
    void assignEarliestLayer(int vertex)
    {
        if (m_terminals[vertex])
            return;
        m_layers[vertex] = 1;
        for (const int edge : m_inEdges[vertex])
            m_layers[vertex] = std::max(m_layers[vertex], m_layers[m_graph.edges[edge].from] + 1);
    }

    /// Moves `vertex` to the layer before its first consumer. Sinks, which are reassigned later, count only if alone.
    void assignLatestLayer(int vertex)
    {
        if (m_terminals[vertex])
            return;
        constexpr int noLayer = std::numeric_limits<int>::max();
        int firstConsumerLayer = noLayer;
        int firstSinkLayer = noLayer;
        for (const int edge : m_outEdges[vertex]) {
            const int consumer = m_graph.edges[edge].to;
            int& first = isSink(consumer) ? firstSinkLayer : firstConsumerLayer;
            if (!m_terminals[consumer])
                first = std::min(first, m_layers[consumer]);
        }
        if (const int first = firstConsumerLayer == noLayer ? firstSinkLayer : firstConsumerLayer; first != noLayer)
            m_layers[vertex] = first - 1;
    }

    /// The main path and its descendants keep their earliest layer. All other vertices move down to their consumers.
    std::vector<bool> findAnchored() const
    {
        std::vector<int> consumerCounts(m_graph.netCount);
        std::vector<bool> anchored(m_graph.vertexCount);
        for (const Edge& edge : m_graph.edges) {
            ++consumerCounts[edge.net];
            if (edge.strength == Strength::Main)
                anchored[edge.from] = anchored[edge.to] = true;
        }
        for (const int vertex : m_order) {
            for (const int id : m_inEdges[vertex]) {
                const Edge& edge = m_graph.edges[id];
                if (anchored[edge.from] && consumerCounts[edge.net] <= maxAnchoringFanOut)
                    anchored[vertex] = true;
            }
        }
        return anchored;
    }

    const Graph& m_graph;
    std::vector<int> m_order;
    std::vector<int> m_positions;
    Buckets m_inEdges;
    Buckets m_outEdges;
    std::vector<bool> m_terminals;
    std::vector<int> m_layers;
};

} // namespace

std::vector<int> assignLayers(const Graph& graph)
{
    return Layering(graph).run();
}

} // namespace lapidary::layered
