#include "model/layout/group_tree.h"

#include "model/layout/layered/graph.h"

namespace lapidary {
namespace {

/// Smaller modules are not grouped, because their frames would only add clutter.
constexpr size_t minModuleNodeCount = 3;
constexpr size_t minSideBranchNodeCount = 5;
/// A sentinel value for a name scope.
constexpr int shapeComputation = -2;

class Partitioner {
public:
    Partitioner(const Index& index, const DataflowAnalysis& flow, const Part& parentPart)
        : m_flow(flow), m_nodes(parentPart.nodes), m_partOf(m_nodes.size(), noId)
    {
        absl::flat_hash_map<NodeId, int> positions;
        positions.reserve(m_nodes.size());
        for (int position = 0; position < std::ssize(m_nodes); ++position) {
            const NodeId node = m_nodes[position];
            for (const ValueId value : flow.edgeInputs(node)) {
                if (const auto from = positions.find(index.value(value).producer); from != positions.end())
                    m_edges.push_back({from->second, position});
            }
            positions.emplace(node, position);
        }
    }

    void divideByName(const std::vector<int>& scopeOfNode)
    {
        absl::flat_hash_map<int, int> parts;
        for (const auto [position, scope] : std::views::enumerate(scopeOfNode)) {
            if (scope != noId)
                m_partOf[position] = findOrAddPart(parts, scope, scope);
        }
        ungroupSmallParts();
    }

    void groupSideBranches()
    {
        if (std::ranges::count_if(partSizes(), [](size_t size) { return size > 0; }) < 2)
            return;
        const auto isOffMainPath = [&](int nodeIndex) {
            return m_partOf[nodeIndex] == noId && m_flow.mainInput(m_nodes[nodeIndex]) == noId;
        };
        layered::Graph joined{static_cast<int>(m_nodes.size())};
        for (const layered::Edge& edge : m_edges) {
            if (isOffMainPath(edge.from) && isOffMainPath(edge.to))
                joined.edges.insert(joined.edges.end(), {edge, {edge.to, edge.from}});
        }
        absl::flat_hash_map<int, int> parts;
        for (const auto [position, branch] : std::views::enumerate(layered::findStronglyConnectedComponents(joined))) {
            if (isOffMainPath(static_cast<int>(position)))
                m_partOf[position] = findOrAddPart(parts, branch, noId);
        }
        ungroupSmallParts();
    }

    /// Within a cycle of parts, a node's stage is the maximum number of part boundaries on a path to it.
    void splitCycles()
    {
        const layered::Graph quotient = buildQuotientGraph();
        const std::vector<int> cycle = layered::findStronglyConnectedComponents(quotient);
        std::vector<int> stages(m_nodes.size());
        for (const auto& [edge, quotientEdge] : std::views::zip(m_edges, quotient.edges)) {
            if (cycle[quotientEdge.from] == cycle[quotientEdge.to])
                stages[edge.to] =
                    std::max(stages[edge.to], stages[edge.from] + (quotientEdge.from == quotientEdge.to ? 0 : 1));
        }
        absl::flat_hash_map<std::pair<int, int>, int> parts;
        for (auto [part, stage] : std::views::zip(m_partOf, stages)) {
            if (part != noId)
                part = findOrAddPart(parts, std::pair(part, stage), m_scopeOfPart[part]);
        }
        ungroupSmallParts();
    }

    /// Groups shape-only nodes by their first consumer, which cannot create a cycle.
    void groupShapeComputations()
    {
        const auto isShape = [&](int nodeIndex) {
            return m_partOf[nodeIndex] == noId && m_flow.role(m_nodes[nodeIndex]) != DataflowAnalysis::Role::Data;
        };
        const layered::Graph quotient = buildQuotientGraph();
        const std::vector<int> positions = layered::invertPermutation(layered::computeTopologicalOrder(quotient));
        std::vector<int> firstUsePositions(m_nodes.size(), quotient.vertexCount);
        for (const auto& [edge, quotientEdge] : std::views::zip(m_edges, quotient.edges) | std::views::reverse)
            firstUsePositions[edge.from] =
                std::min(firstUsePositions[edge.from],
                         isShape(edge.to) ? firstUsePositions[edge.to] : positions[quotientEdge.to]);
        absl::flat_hash_map<int, int> parts;
        for (int nodeIndex = 0; nodeIndex < std::ssize(m_nodes); ++nodeIndex) {
            if (isShape(nodeIndex))
                m_partOf[nodeIndex] = findOrAddPart(parts, firstUsePositions[nodeIndex], shapeComputation);
        }
        ungroupSmallParts();
    }

    Partition result() const
    {
        Partition result;
        for (const int scope : m_scopeOfPart)
            result.parts.push_back({std::max(scope, noId), {}, scope == shapeComputation});
        for (const auto [node, part] : std::views::zip(m_nodes, m_partOf))
            (part == noId ? result.ungroupedNodes : result.parts[part].nodes).push_back(node);
        std::erase_if(result.parts, [](const Part& part) { return part.nodes.empty(); });
        return result;
    }

private:
    /// Its vertices are the parts, then the nodes; its edges correspond to m_edges.
    layered::Graph buildQuotientGraph() const
    {
        const auto partCount = static_cast<int>(m_scopeOfPart.size());
        const auto getVertex = [&](int nodeIndex) {
            return m_partOf[nodeIndex] == noId ? partCount + nodeIndex : m_partOf[nodeIndex];
        };
        layered::Graph quotient{partCount + static_cast<int>(m_nodes.size())};
        for (const layered::Edge& edge : m_edges)
            quotient.edges.push_back({getVertex(edge.from), getVertex(edge.to)});
        return quotient;
    }

    int findOrAddPart(auto& parts, auto key, int nameScope)
    {
        const auto [entry, added] = parts.try_emplace(key, static_cast<int>(m_scopeOfPart.size()));
        if (added)
            m_scopeOfPart.push_back(nameScope);
        return entry->second;
    }

    std::vector<size_t> partSizes() const
    {
        std::vector<size_t> partSizes(m_scopeOfPart.size());
        for (const int part : m_partOf) {
            if (part != noId)
                ++partSizes[part];
        }
        return partSizes;
    }

    void ungroupSmallParts()
    {
        const std::vector<size_t> size = partSizes();
        for (int& part : m_partOf) {
            if (part != noId &&
                size[part] < (m_scopeOfPart[part] == noId ? minSideBranchNodeCount : minModuleNodeCount))
                part = noId;
        }
    }

    const DataflowAnalysis& m_flow;
    const std::vector<NodeId>& m_nodes;
    std::vector<layered::Edge> m_edges; ///< Forward edges between indices in m_nodes, sorted by target.
    std::vector<int> m_partOf;
    std::vector<int> m_scopeOfPart;
};

} // namespace

Partition partitionNodes(const Index& index, const DataflowAnalysis& flow, const NameScopes& scopes,
                         const Part& parentPart, bool groupsUnscopedNodes)
{
    if (parentPart.computesShapes || parentPart.nodes.size() < minModuleNodeCount)
        return {{}, parentPart.nodes};
    if (!parentPart.blocks.empty()) {
        if (parentPart.nodes.size() < minModuleNodeCount * parentPart.blocks.size())
            return {{}, parentPart.nodes};
        constexpr size_t maxFlatBlockNodeCount = 40; // a larger block is searched for repeats of its own
        return {mapToVector(parentPart.blocks, [](const std::vector<NodeId>& block) {
            return Part{block.size() > maxFlatBlockNodeCount ? NameScopes::root : noId, block};
        })};
    }
    std::vector<int> children;
    children.reserve(parentPart.nodes.size());
    for (const NodeId node : parentPart.nodes)
        children.push_back(parentPart.nameScope == noId ? noId
                                                        : scopes.findChildContaining(parentPart.nameScope, node));
    if (std::ranges::adjacent_find(children, std::not_equal_to()) == children.end()) {
        if (children.front() != noId)
            return {{{children.front(), parentPart.nodes}}, {}};
        if (parentPart.nameScope == NameScopes::root)
            return groupsUnscopedNodes ? findRepeatedBlocks(index, flow, parentPart.nodes)
                                       : Partition{{}, parentPart.nodes};
    }

    Partitioner partitioner(index, flow, parentPart);
    partitioner.divideByName(children);
    if (groupsUnscopedNodes)
        partitioner.groupSideBranches();
    partitioner.splitCycles();
    if (groupsUnscopedNodes && flow.count(parentPart.nodes, DataflowAnalysis::Role::Data) > 0)
        partitioner.groupShapeComputations();
    return partitioner.result();
}

} // namespace lapidary
