#include "model/passes/node_selection.h"

#include "model/analysis/operator_schema.h"
#include "model/base/text.h"
#include "model/ir/graph/references.h"
#include "model/ir/traversal.h"

namespace lapidary {

std::set<NodeId> selectNodes(const Index& index, std::span<const std::string> names,
                             std::span<const std::string> operators)
{
    std::set<NodeId> selected;
    const auto selectMatching = [&](const auto& matches) {
        bool hasFound = false;
        for (NodeId id = 0; id < std::ssize(index.nodes()); ++id) {
            if (matches(*index.node(id).proto)) {
                selected.insert(id);
                hasFound = true;
            }
        }
        return hasFound;
    };
    for (const std::string& name : names) {
        if (!name.contains('*') ||
            !selectMatching([&](const onnx::NodeProto& node) { return matchesWildcard(node.name(), name); }))
            selected.insert(findNode(index, name));
    }
    for (const std::string& name : operators) {
        onnx::NodeProto named;
        named.set_op_type(name);
        // One list may be used for several models, so a standard operator need not occur in this one.
        if (!selectMatching([&](const onnx::NodeProto& node) { return isOperatorNameMatch(name, node); }) &&
            findFirstOpset(named) == 0)
            throwError(DiagnosticCode::UnknownName,
                       Tr::tr("`%1` is not an operator of ONNX or of this model. Check its spelling."), name);
    }
    return selected;
}

} // namespace lapidary
