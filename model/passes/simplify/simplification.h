#pragma once

#include "model/passes/pass.h"

namespace lapidary {

constexpr std::int64_t defaultFoldLimit = 1 << 20;

/// Repeats rewrite sweeps until one changes nothing. No constant grows past `sizeLimit` bytes. Returns the same
/// snapshot if there is nothing to simplify. Throws a DiagnosticError.
Model simplify(const Model& original, std::uint64_t sizeLimit, PassContext& context);

/// Folds constants, inlines constant branches, eliminates no-ops and common subexpressions, and applies the
/// simplification patterns, in one sweep over the nodes. Value names must be distinct across scopes.
Model runRewriteSweep(const Model& model, std::uint64_t sizeLimit, PassContext& context);

/// Each computes a node's result from upstream values, so that the nodes between may become dead. From opset 7.
std::span<const RewritePattern> getSimplificationPatterns();

struct FoldResult {
    std::unordered_map<ValueId, Tensor> values;
    /// Set if the runtime crashed; `values` then holds only the inferred constants.
    std::optional<Diagnostic> diagnostic;
};

/// Evaluates with ONNX Runtime the values that depend only on constants and known dimensions, and that other nodes
/// consume. No value grows beyond `sizeLimit` bytes.
FoldResult foldConstants(const MatchContext& matchContext, std::uint64_t sizeLimit, const PassContext& context);

} // namespace lapidary
