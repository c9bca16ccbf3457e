#include "model/layout/layered/arrangement.h"

namespace lapidary::layered {
namespace {

class ColumnBuilder {
public:
    ColumnBuilder(const Graph& graph, std::span<const int> layers)
        : m_graph(graph), m_layers(layers), m_terminals(graph.computeTerminalMask()), m_hasStraightIn(m_terminals),
          m_hasStraightOut(m_terminals), m_straightEdge(graph.netCount, none)
    {
        m_result.vertexCount = graph.vertexCount;
        m_result.netCount = graph.netCount;
        m_result.layerCount = 2;
        m_result.links.reserve(graph.edges.size());
        for (int vertex = 0; vertex < graph.vertexCount; ++vertex) {
            m_result.elements.push_back({layers[vertex], layers[vertex]});
            if (!m_terminals[vertex])
                m_result.layerCount = std::max(m_result.layerCount, layers[vertex] + 2);
        }
    }

    Arrangement run()
    {
        chooseStraightEdges();
        Buckets nets(m_graph.netCount, m_graph.edges.size(), [&](int id) { return m_graph.edges[id].net; });
        for (int net = 0; net < m_graph.netCount; ++net)
            addNet(nets[net]);
        joinColumns();
        return std::move(m_result);
    }

private:
    int getEdgeLength(int edge) const { return m_layers[m_graph.edges[edge].to] - m_layers[m_graph.edges[edge].from]; }

    /// Each vertex gets at most one straight edge in and one out: the strongest, then the shortest.
    void chooseStraightEdges()
    {
        std::vector<std::tuple<int, int, int>> candidates;
        for (int id = 0; id < std::ssize(m_graph.edges); ++id) {
            if (getEdgeLength(id) > 0)
                candidates.emplace_back(-static_cast<int>(m_graph.edges[id].strength), getEdgeLength(id), id);
        }
        std::ranges::stable_sort(candidates);
        // The order of terminals is fixed. Only one per side may join a column, or the two orders could conflict.
        bool entryIsFree = true;
        bool exitIsFree = true;
        for (const int id : std::views::elements<2>(candidates)) {
            const Edge& edge = m_graph.edges[id];
            const bool isMain = edge.strength == Strength::Main;
            if (!(m_terminals[edge.from] ? isMain && entryIsFree : !m_hasStraightOut[edge.from]) ||
                !(m_terminals[edge.to] ? isMain && exitIsFree : !m_hasStraightIn[edge.to]))
                continue;
            m_hasStraightOut[edge.from] = m_hasStraightIn[edge.to] = true;
            entryIsFree &= !m_terminals[edge.from];
            exitIsFree &= !m_terminals[edge.to];
            m_straightEdge[edge.net] = id;
        }
    }

    void addNet(std::span<int> edges)
    {
        if (edges.empty())
            return;
        const int straight = m_straightEdge[m_graph.edges[edges.front()].net];
        std::ranges::sort(edges, {}, [&](int id) { return std::tuple(getEdgeLength(id), id == straight, id); });
        const auto takeUpTo = [&](int maxLength) {
            const auto end = std::ranges::find_if(edges, [&](int id) { return getEdgeLength(id) > maxLength; });
            const std::span<const int> taken(edges.begin(), end);
            edges = edges.subspan(taken.size());
            return taken;
        };
        addBackEdges(takeUpTo(0));
        for (const int id : takeUpTo(1))
            addIncomingLink(m_graph.edges[id].from, id, id == straight);
        // A trunk ends at the target of its straight edge, so later consumers need a second trunk.
        if (straight != none)
            addTrunk(takeUpTo(getEdgeLength(straight)), true);
        addTrunk(edges, false);
    }

    void addTrunk(std::span<const int> edges, bool isStraight)
    {
        if (edges.empty())
            return;
        const Edge& last = m_graph.edges[edges.back()];
        const int trunk = addElement({m_layers[last.from] + 1, m_layers[last.to] - 1, none, last.net});
        const auto take = [](std::vector<bool>::reference taken) { return !taken && (taken = true); };
        const bool straightIn = isStraight || take(m_hasStraightOut[last.from]);
        const bool straightOut = isStraight || take(m_hasStraightIn[last.to]);
        m_result.links.push_back({last.from, trunk, m_layers[last.from], last.net, last.strength, straightIn});
        for (const int id : edges)
            addIncomingLink(trunk, id, straightOut && id == edges.back());
    }

    void addBackEdges(std::span<const int> edges)
    {
        if (edges.empty())
            return;
        const Edge& first = m_graph.edges[edges.front()];
        const int trunk = addElement({m_layers[first.to] - 1, m_layers[first.from] + 1, none, first.net, true});
        m_result.links.push_back({first.from, trunk, m_layers[first.from], first.net, Strength::Weak});
        for (const int id : edges)
            addIncomingLink(trunk, id, false);
    }

    void addIncomingLink(int from, int id, bool isStraight)
    {
        const Edge& edge = m_graph.edges[id];
        m_result.links.push_back({from, edge.to, m_layers[edge.to] - 1, edge.net, edge.strength, isStraight});
    }

    int addElement(const Element& element)
    {
        m_result.elements.push_back(element);
        return static_cast<int>(m_result.elements.size()) - 1;
    }

    void joinColumns()
    {
        std::vector<Element>& elements = m_result.elements;
        std::vector<const Link*> below(elements.size());
        std::vector<bool> continues(elements.size());
        for (const Link& link : m_result.links) {
            if (link.isStraight) {
                below[link.from] = &link;
                continues[link.to] = true;
            }
        }
        std::tuple best(-1, false, 0);
        for (int head = 0; head < std::ssize(elements); ++head) {
            if (continues[head])
                continue;
            const int id = static_cast<int>(m_result.columns.size());
            Column& column = m_result.columns.emplace_back(elements[head].top);
            int mainLinks = 0;
            for (int element = head; element != none; element = below[element] ? below[element]->to : none) {
                elements[element].column = id;
                column.bottom = elements[element].bottom;
                column.hasVertex |= m_result.isVertex(element) && !m_terminals[element];
                mainLinks += below[element] && below[element]->strength == Strength::Main ? 1 : 0;
            }
            if (const std::tuple score(mainLinks, column.hasVertex, column.bottom - column.top); score > best) {
                best = score;
                m_result.mainColumn = id;
            }
        }
    }

    const Graph& m_graph;
    std::span<const int> m_layers;
    std::vector<bool> m_terminals;
    std::vector<bool> m_hasStraightIn;  ///< By vertex, whether no further straight edge may enter it.
    std::vector<bool> m_hasStraightOut; ///< By vertex, whether no further straight edge may leave it.
    std::vector<int> m_straightEdge;    ///< By net.
    Arrangement m_result;
};

} // namespace

Arrangement buildColumns(const Graph& graph, std::span<const int> layers)
{
    return ColumnBuilder(graph, layers).run();
}

} // namespace lapidary::layered
