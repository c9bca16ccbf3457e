#pragma once

#include "model/ir/graph/rewriter.h"
#include "model/passes/match_context.h"

namespace lapidary {

struct PassContext : Context {
    std::map<std::string, int, std::less<>> statistics; ///< How often each kind of rewrite was applied.
    bool foldsControlFlow = false;     ///< Simplification also evaluates a Loop, Scan or If that reads only constants.
    std::optional<Diagnostic> warning; ///< Why a pass could do only part of its work.
};

/// Transforms a model, and returns the same snapshot if it changes nothing. A pass never verifies its result.
struct Pass {
    const char* name;
    std::function<Model(const Model&, PassContext&)> run;
};

/// Runs passes in order, and logs the time and effect of each.
Model runPasses(Model model, std::span<const Pass> passes, PassContext& context);
/// A pass that repeats `passes` until they change nothing.
Pass makeFixedPoint(const char* name, std::vector<Pass> passes, int maxIterations);

/// Why a node cannot be rewritten.
struct MatchFailure {
    NodeId node = noId;
    QString cause; ///< A clause about the node, such as "its `axes` are computed". Empty if it simply does not match.
    int requiredOpset = 0; ///< Set if the pattern matches, but its result needs this later opset.
};

using MatchResult = std::expected<void, MatchFailure>;

inline MatchResult reportMatchFailure()
{
    return std::unexpected(MatchFailure());
}

/// For a near match.
inline MatchResult reportMatchFailure(NodeId node, QString cause)
{
    return std::unexpected(MatchFailure{node, std::move(cause)});
}

/// A local rewrite. It checks all its preconditions first, and changes the graph only through the rewriter.
struct RewritePattern {
    std::string_view name;
    std::vector<std::string_view> rootOperators; ///< Standard operators.
    MatchResult (*matchAndRewrite)(NodeId root, const MatchContext& context, Rewriter& rewriter);
};

using NearMatchCallback = std::function<void(const RewritePattern&, const MatchFailure&)>;

/// Returns the pattern that rewrote the node, or null if none matches. Reports each failure that has a node.
const RewritePattern* applyFirstPattern(std::span<const RewritePattern> patterns, NodeId root,
                                        const MatchContext& context, Rewriter& rewriter,
                                        const NearMatchCallback& onNearMatch = {});

} // namespace lapidary
