#pragma once

#include "model/backend/reshape/propagator.h"

namespace lapidary {

/// The outcome of the traversals for one set of choices.
struct PropagationResult {
    std::map<NodeId, NodeRewrites> rewrites;
    std::vector<std::pair<NodeId, size_t>> alternatives;
    std::vector<Question> questions;
    std::vector<Constraint> constraints;
    std::vector<Constraint> conflicts;
    std::vector<Diagnostic> errors; ///< Nodes that fail at every size, but did not fail before the change.
    std::vector<Diagnostic> batchWarnings;
    std::optional<Diagnostic> hardcodedDimension;
    std::vector<RestoredLength> restoredLengths;
    std::set<ValueId> missingConstants;

    /// Returns the first node with a conflict or an error.
    std::optional<NodeId> findFirstErrorNode() const;
    /// Returns the first node with a conflict, an error or a batch warning.
    std::optional<NodeId> findFirstDiagnosticNode() const;
};

/// Finds rewrites that make a graph's shapes consistent with the changed sizes.
///
/// It repeats the traversal until the findings are stable. If a conflict remains, it retries the latest alternatives
/// upstream, and keeps a retry only if the first diagnostic moves downstream. It then drops each question of which only
/// one answer is free of conflicts, and applies `decisions` to the others. The number of traversals is bounded. It can
/// fail if two alternatives must change together.
PropagationResult searchForRewrites(const Index& index, DimensionChangeSet& changes, const ConstantDecisions& decisions,
                                    const std::vector<NodeId>& crashed,
                                    const std::vector<NodeId>& previouslyFailedNodes);

} // namespace lapidary
