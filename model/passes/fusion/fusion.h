#pragma once

#include "model/passes/pass.h"

namespace lapidary {

struct FusionPattern {
    RewritePattern pattern;
    const char* description; ///< Marked for translation.
    /// It merges nodes into an existing layer. Those run last, so that they take no node from a larger operator.
    bool isFold = false;
};

/// In the order in which they are tried.
std::span<const FusionPattern> getFusionPatterns();

struct NearMatch {
    std::string_view pattern;
    QString node; ///< As Index::describe() formats it.
    QString cause;
    int requiredOpset = 0;
};

struct FusionResult {
    Model model;                            ///< The same snapshot if nothing was fused.
    std::map<std::string_view, int> counts; ///< By pattern.
    std::vector<NearMatch> nearMatches;
};

/// Replaces groups of nodes with standard operators of the model's opset. `skippedPatterns` may contain the wildcard
/// `*`. Throws a DiagnosticError.
FusionResult fuseLayers(const Model& original, std::span<const std::string> skippedPatterns, const Context& context);

} // namespace lapidary
