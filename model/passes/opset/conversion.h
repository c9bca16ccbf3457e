#pragma once

#include "model/passes/pass.h"

namespace lapidary {

/// Converts a model to another opset, including its subgraphs and functions.
///
/// Nodes are rewritten in place, so everything else is preserved. libonnx's converter rebuilds the model instead,
/// discards functions, sparse initializers and metadata, and stops at the first node for which it has no adapter.

struct OpsetConversion {
    Model model; ///< Valid only if `matchFailures` is empty.
    /// The node ids below refer to the input model.
    std::vector<MatchFailure> matchFailures;
    std::vector<NodeId> expanded; ///< Replaced by their operator's definition.
};

/// Upgrades or downgrades the standard operators to `version`. The IR version is unchanged.
OpsetConversion convertOpset(const Model& original, int version, const Context& context = {});

/// Upgrades any domain to `version`, and the IR version as required. An error lists the unsupported nodes.
Model upgradeOpset(const Model& original, const std::string& domainName, int version, const Context& context = {});

/// Returns the error that lists all `matchFailures`.
Diagnostic makeConversionError(const Index& index, std::span<const MatchFailure> matchFailures,
                               const std::string& domain, int version);

/// Replaces `nodes` with the ONNX function bodies of their operators. Nodes without a body are kept; if none has one,
/// returns the same snapshot. New nodes inherit the metadata of the node they replace.
Model expandOperators(const Model& model, std::span<const NodeId> nodes, const Context& context);

/// Above IR 3, removes from the inputs the weights that had to be listed there, because they would become overridable.
Model upgradeIrVersion(const Model& model, std::int64_t version);

/// Inlines the functions that `version` does not support, and for IR 3 lists the weights as inputs. Throws a
/// DiagnosticError that lists all other unsupported features.
Model downgradeIrVersion(const Model& model, std::int64_t version, const Shapes& shapes);

/// Returns the lowest IR version that supports all features of the model and was released with its opset or later.
std::int64_t computeMinIrVersion(const Model& model, const Shapes& shapes);

} // namespace lapidary
