#include "model/layout/layered/arrangement.h"

namespace lapidary::layered {
namespace {

/// Orders the outgoing nets and incoming links of each vertex, so that they do not cross at its ports.
void orderPorts(const Graph& graph, Arrangement& arrangement)
{
    const std::vector<Link>& links = arrangement.links;
    // An outgoing net is ordered by its straight link, or else by its first link.
    std::vector<int> leading(graph.netCount, none);
    for (int id = 0; id < std::ssize(links); ++id) {
        if (arrangement.isVertex(links[id].from) && (leading[links[id].net] == none || links[id].isStraight))
            leading[links[id].net] = id;
    }
    arrangement.outgoing = {graph.vertexCount, leading.size(),
                            [&](int net) { return leading[net] == none ? none : links[leading[net]].from; }};
    arrangement.incoming = {graph.vertexCount, links.size(),
                            [&](int id) { return arrangement.isVertex(links[id].to) ? links[id].to : none; }};

    std::vector<int> portOfNet(graph.netCount);
    for (int vertex = 0; vertex < graph.vertexCount; ++vertex) {
        const std::span<int> nets = arrangement.outgoing[vertex];
        std::ranges::sort(nets, {},
                          [&](int net) { return std::pair(arrangement.getRank(links[leading[net]].to), net); });
        for (int port = 0; port < std::ssize(nets); ++port)
            portOfNet[nets[port]] = port;
    }
    for (int vertex = 0; vertex < graph.vertexCount; ++vertex) {
        std::ranges::sort(arrangement.incoming[vertex], {}, [&](int id) {
            return std::tuple(arrangement.getRank(links[id].from), portOfNet[links[id].net], id);
        });
    }
}

} // namespace

Buckets Graph::groupEdgesBy(int Edge::* end) const
{
    return {vertexCount, edges.size(), [&](int edge) { return edges[edge].*end; }};
}

std::vector<bool> Graph::computeTerminalMask() const
{
    std::vector<bool> result(vertexCount);
    for (const auto* side : {&entries, &exits}) {
        for (const int vertex : *side)
            result[vertex] = true;
    }
    return result;
}

std::vector<int> computeTopologicalOrder(const Graph& graph)
{
    const Buckets outEdges = graph.groupEdgesBy(&Edge::from);
    std::vector<int> order;
    order.reserve(graph.vertexCount);
    std::vector<bool> seen(graph.vertexCount);
    std::vector<std::pair<int, size_t>> path; // a vertex, and how many of its edges have been followed
    const auto enter = [&](int vertex) {
        if (!seen[vertex])
            path.emplace_back(vertex, 0);
        seen[vertex] = true;
    };
    for (int root = 0; root < graph.vertexCount; ++root) {
        enter(root);
        while (!path.empty()) {
            auto& [vertex, followed] = path.back();
            if (followed < outEdges[vertex].size()) {
                enter(graph.edges[outEdges[vertex][followed++]].to);
            } else {
                order.push_back(vertex);
                path.pop_back();
            }
        }
    }
    std::ranges::reverse(order);
    return order;
}

std::vector<int> findStronglyConnectedComponents(const Graph& graph)
{
    const Buckets inEdges = graph.groupEdgesBy(&Edge::to);
    std::vector<int> component(graph.vertexCount, none);
    std::vector<int> pending;
    for (const int root : computeTopologicalOrder(graph)) {
        pending.push_back(root);
        while (!pending.empty()) {
            const int vertex = pending.back();
            pending.pop_back();
            if (component[vertex] != none)
                continue;
            component[vertex] = root;
            for (const int edge : inEdges[vertex])
                pending.push_back(graph.edges[edge].from);
        }
    }
    return component;
}

std::vector<int> invertPermutation(std::span<const int> order)
{
    std::vector<int> positions(order.size());
    for (int position = 0; position < std::ssize(order); ++position)
        positions[order[position]] = position;
    return positions;
}

Arrangement arrange(const Graph& graph, const Context& context)
{
    Arrangement arrangement = buildColumns(graph, assignLayers(graph));
    context.throwIfCancelled();
    arrangement.ranks = orderColumns(graph, arrangement, context);
    orderPorts(graph, arrangement);
    return arrangement;
}

} // namespace lapidary::layered
