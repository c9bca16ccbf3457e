#pragma once

#include "model/ir/index.h"

namespace lapidary {

// References by which an edit identifies nodes and values, so that they stay valid for a re-exported model.
//
// A value is referenced by its name, and a node by its name or the name of an output. If several match, a unique match
// in the main graph takes precedence, and `name#2` selects the second of all matches. The find functions throw a
// DiagnosticError.

ValueId findValue(const Index& index, const std::string& reference);
NodeId findNode(const Index& index, const std::string& reference);
std::vector<NodeId> findNodes(const Index& index, std::span<const std::string> references);
/// Finds a defined value of the main graph.
ValueId findMainValue(const Index& index, const std::string& name);
/// Finds a required input.
ValueId findInput(const Index& index, const std::string& name);
ValueId findOutput(const Index& index, const std::string& name);

std::string makeValueReference(const Index& index, ValueId id);
std::string makeNodeReference(const Index& index, NodeId id);
std::vector<std::string> makeNodeReferences(const Index& index, std::span<const NodeId> nodes);

/// Whether the value is an input or output of a custom operator's subgraph, which may identify it by its name.
bool hasFixedName(const Index& index, ValueId id);

std::vector<std::string> getValueNames(const Index& index, std::span<const ValueId> values);
/// For a message: "`a`, `b`, …", or "none".
QString formatQuotedList(const std::vector<std::string>& names);
/// For the history: "a, b and 3 more".
QString formatBriefList(const std::vector<std::string>& names);

/// The values that connect a set of nodes in one scope to the rest of the graph, in node order.
struct Boundary {
    std::vector<ValueId> inputs;    ///< Defined outside the set, and dependent on the model's inputs.
    std::vector<ValueId> constants; ///< Defined outside the set, and independent of the model's inputs.
    std::vector<ValueId> outputs;   ///< Consumed outside the set or, if there are none, the unused outputs.
};

/// Throws a DiagnosticError if `nodes` is empty or spans several scopes. Ignores nodes nested in another of `nodes`.
Boundary computeBoundary(const Index& index, std::span<const NodeId> nodes);

/// Returns `nodes` sorted, excluding those in a subgraph of another of `nodes`.
std::vector<NodeId> findOutermostNodes(const Index& index, std::span<const NodeId> nodes);

} // namespace lapidary
