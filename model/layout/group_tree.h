#pragma once

#include "model/ir/model.h"
#include "model/layout/dataflow.h"

#include <QHash>
#include <QSet>

namespace lapidary {

/// The module tree that a model's exporter encoded in node names (`/encoder/layer.3/Add`) or metadata. A node without a
/// module is assigned to that of adjacent nodes.
class NameScopes {
public:
    static constexpr int root = 0;

    NameScopes(const Index& index, const DataflowAnalysis& flow);

    /// Returns the child of `outer` that contains `node`; noId if `node` is directly in `outer`, or outside it.
    int findChildContaining(int outer, NodeId node) const;
    /// Omits a prefix that repeats the parent's name.
    std::string_view name(int scope) const;

private:
    struct Entry {
        std::string_view name;
        int parent = noId;
        int depth = 0;
    };

    int addDeclaredScope(const onnx::NodeProto& node);
    int findOrAddChild(int parent, std::string_view name);
    /// Returns the lowest common ancestor of scopes `a` and `b`. An argument that is noId is ignored.
    int findCommonAncestor(int a, int b) const;
    void clearPrefixOnlyScopes(const Index& index);
    void assignUnscopedNodes(const Index& index, const DataflowAnalysis& flow);

    std::vector<Entry> m_entries{Entry()};
    absl::flat_hash_map<std::pair<int, std::string_view>, int> m_children;
    std::vector<int> m_scopeOf; ///< By NodeId.
};

using GroupId = int;
constexpr GroupId mainGroup = 0;

/// A graph with at most this many boxes is small: it starts fully expanded.
constexpr size_t maxSmallGraphBoxCount = 150;

/// The totals of a group, including its subgroups.
struct Totals {
    int nodes = 0;
    std::int64_t parameters = 0; ///< A weight counts once in each group that consumes it.
    std::int64_t bytes = 0;
};

struct Group {
    enum class Kind {
        Root,       ///< The main graph, or a function's body.
        Module,     ///< A name scope, or blocks of one structure in a graph that has none.
        SideBranch, ///< Unscoped nodes off the main path of a large model.
        Shapes,     ///< In a large model, the shape computations for one consumer.
        Control,    ///< A node with subgraphs, which are its children.
        Body,       ///< A subgraph.
        Call,       ///< A node that calls a local function. It expands to the function's Root.
    };

    Kind kind = Kind::Root;
    QString name;
    QString path; ///< Unique, and the same in another snapshot that has this group.
    GroupId parent = noId;
    ScopeId scope = mainScope;
    NodeId owner = noId;           ///< Of a Control or a Call.
    NodeId firstNode = noId;       ///< In the file's order.
    std::vector<NodeId> nodes;     ///< The nodes that are direct members and not expandable, in file order.
    std::vector<GroupId> children; ///< In the file's order.
    /// The values whose edges cross its border, in ascending order. Only regions have them.
    std::vector<ValueId> inputs;
    std::vector<ValueId> outputs;
    Totals totals;

    /// Whether the group is a subset of a graph's nodes, as opposed to a graph or a node.
    bool isRegion() const { return kind == Kind::Module || kind == Kind::SideBranch || kind == Kind::Shapes; }
    bool isCollapsible() const { return kind != Kind::Root && kind != Kind::Body; }
};

/// A snapshot's nodes as a tree of groups. A parent's id is less than its children's.
class GroupTree {
public:
    explicit GroupTree(Model model, const Context& context = {}, bool foldsQuantization = true);

    const Model& model() const { return m_model; }
    const Index& index() const { return m_model.index(); }
    const DataflowAnalysis& flow() const { return m_flow; }

    const std::vector<Group>& groups() const { return m_groups; }
    const Group& group(GroupId id) const { return m_groups[id]; }
    GroupId find(const QString& path) const { return m_byPath.value(path, noId); }
    /// Returns the Root or Body group of scope `id`.
    GroupId getScopeGroup(ScopeId id) const { return m_groupOfScope[id]; }
    /// Returns the innermost group. An expandable node has its own; a folded Constant has that of its first consumer.
    GroupId getNodeGroup(NodeId id) const { return m_groupOf[id]; }
    /// Returns the group that contains the node's box.
    GroupId getContainingGroup(NodeId id) const;
    /// The name of a module too small to be a group, such as `q_proj`; usually empty.
    std::string_view caption(NodeId id) const { return m_captions[id]; }

    bool contains(GroupId outer, GroupId inner) const;
    /// Returns the nodes of the group and its descendants, in ascending order.
    std::vector<NodeId> listGroupNodes(GroupId id) const;
    /// Returns the groups from the Root to `id`, inclusive.
    std::vector<GroupId> getAncestors(GroupId id) const;
    /// Returns the nodes that call the function whose Root group is `root`.
    std::vector<NodeId> listCallers(GroupId root) const;

    /// By GroupId, the sum of `amount(node)` over each group's nodes.
    template <typename Amount>
    auto sumByGroup(Amount amount) const
    {
        std::vector<std::invoke_result_t<Amount, NodeId>> sums(m_groups.size());
        for (NodeId node = 0; node < std::ssize(m_groupOf); ++node)
            sums[m_groupOf[node]] += amount(node);
        for (auto id = static_cast<GroupId>(m_groups.size()) - 1; id >= 0; --id) {
            if (m_groups[id].parent != noId)
                sums[m_groups[id].parent] += sums[id];
        }
        return sums;
    }

private:
    class Builder;

    void computeBoundaryValues();
    void computeTotals();

    Model m_model;
    DataflowAnalysis m_flow;
    std::vector<Group> m_groups;
    QHash<QString, GroupId> m_byPath;
    std::vector<GroupId> m_groupOfScope;
    std::vector<GroupId> m_groupOf;
    std::vector<std::string_view> m_captions;
};

using GroupTreePtr = std::shared_ptr<const GroupTree>;

/// The paths of the expanded groups. It may contain paths that do not exist in the model.
using Expansion = QSet<QString>;

/// Expands groups as far as a limit of a few dozen visible boxes allows.
Expansion computeOverviewExpansion(const GroupTree& groupTree);
/// Returns the full expansion for a small model, and the overview for a large one.
Expansion computeInitialExpansion(const GroupTree& groupTree);
/// Shows every node once: a function is expanded at its first call only.
Expansion computeFullExpansion(const GroupTree& groupTree);
/// Adds to `expansion` the groups that must be expanded for the boxes in `group` to be visible.
Expansion expandToGroup(const GroupTree& groupTree, Expansion expansion, GroupId group);

/// The nodes of one subgroup.
struct Part {
    int nameScope = noId; ///< noId for a side branch, which has no name scope.
    std::vector<NodeId> nodes;
    bool computesShapes = false;
    std::vector<std::vector<NodeId>> blocks; ///< If the nodes repeat one structure, those of each repetition.
};

/// A group's nodes, divided into subgroups and direct members.
struct Partition {
    std::vector<Part> parts;
    std::vector<NodeId> ungroupedNodes;
};

/// Returns a part for each sequence of equal blocks. `nodes` are those of a graph or a block, in topological order.
Partition findRepeatedBlocks(const Index& index, const DataflowAnalysis& flow, const std::vector<NodeId>& nodes);

/// Partitions `parentPart`, whose nodes are in one graph and in topological order; the result preserves that order. A
/// module that data leaves and re-enters is split into several parts, so that there are no back edges. With
/// `groupsUnscopedNodes`, long branches off the main path also become parts, as do the shape computations for each
/// consumer, unless the graph has no modules.
Partition partitionNodes(const Index& index, const DataflowAnalysis& flow, const NameScopes& scopes,
                         const Part& parentPart, bool groupsUnscopedNodes);

} // namespace lapidary
