#include "model/ir/graph/rewriter.h"

namespace lapidary {
namespace {

/// Visits the nodes in the same scope that node `id` depends on.
void forEachPredecessor(const Index& index, NodeId id, const auto& visit)
{
    const Node& node = index.node(id);
    for (const auto* values : {&node.inputs, &node.captures}) {
        for (const ValueId value : *values) {
            if (value != noId && index.value(value).scope == node.scope && index.value(value).producer != noId)
                visit(index.value(value).producer);
        }
    }
}

/// An iterative depth-first search, because a dependency chain may be as long as the graph.
std::vector<NodeId> computeTopologicalOrder(const Index& index, const Scope& scope, std::vector<bool>& entered)
{
    struct Visit {
        NodeId node;
        bool isLeaving;
    };
    std::vector<NodeId> order;
    std::vector<Visit> pending;
    for (const NodeId root : scope.nodes | std::views::reverse)
        pending.push_back({root, false});
    while (!pending.empty()) {
        const Visit visit = pending.back();
        pending.pop_back();
        if (visit.isLeaving) {
            order.push_back(visit.node);
        } else if (!entered[visit.node]) {
            entered[visit.node] = true;
            pending.push_back({visit.node, true});
            const auto first = std::ssize(pending);
            forEachPredecessor(index, visit.node, [&](NodeId predecessor) { pending.push_back({predecessor, false}); });
            std::ranges::sort(pending | std::views::drop(first), std::greater(), &Visit::node);
        }
    }
    return order;
}

} // namespace

NodeId findFirstUnsortedNode(const Index& index)
{
    for (NodeId id = 0; id < std::ssize(index.nodes()); ++id) {
        bool isUnsorted = false;
        forEachPredecessor(index, id, [&](NodeId predecessor) { isUnsorted |= predecessor >= id; });
        if (isUnsorted)
            return id;
    }
    return noId;
}

Model sortTopologically(const Model& model)
{
    const Index& index = model.index();
    if (findFirstUnsortedNode(index) == noId)
        return model;
    return model.applyMutation([&](Draft& draft) {
        std::vector<bool> entered(index.nodes().size());
        for (ScopeId scope = 0; scope < std::ssize(index.scopes()); ++scope) {
            auto destination = draft.nodes(scope).pointer_begin();
            for (const NodeId id : computeTopologicalOrder(index, index.scope(scope), entered))
                *destination++ = &draft.node(id);
        }
    });
}

Model validateAndSortGraph(const Model& original)
{
    if (original.skeleton().training_info_size() > 0)
        throwError(DiagnosticCode::UnsupportedConversion,
                   Tr::tr("The model has training graphs, which this edit would not follow. Export it for inference."));
    for (const auto& [id, value] : std::views::enumerate(original.index().values())) {
        if (value.isRedefined)
            throwError(
                {DiagnosticCode::RedefinedValue,
                 Tr::tr("Value `%1` has more than one definition. Rename or remove the duplicates.").arg(value.name),
                 noId, static_cast<ValueId>(id)});
    }
    Model model = sortTopologically(original);
    if (const NodeId cycleNode = findFirstUnsortedNode(model.index()); cycleNode != noId)
        throwError(DiagnosticCode::NodeOrder, Tr::tr("%1 depends on its own result. Fix the model's errors first."),
                   model.index().describe(cycleNode));
    return model;
}

} // namespace lapidary
