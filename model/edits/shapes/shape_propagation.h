#pragma once

#include "model/passes/reshape/plan.h"
#include "model/runtime/dataset.h"

namespace lapidary {

struct ReshapeOptions {
    bool shouldVerify = true; ///< Whether a change to a hard-coded dimension is verified by execution.

    DatasetOptions dataset;
    ConstantDecisions decisions;
};

struct ReshapeResult {
    Model model; ///< Has the new inputs; the declarations downstream are cleared.
    Shapes shapes;
    QStringList notes; ///< The rewritten constants and the verification summary.
    /// Why `model` may be invalid: a sentence that begins with the offending node. Its ids refer to the original model.
    std::optional<Diagnostic> error;
    std::vector<Diagnostic> warnings;
    std::vector<AmbiguousConstant> ambiguousConstants;
    std::vector<std::string> patchedValues; ///< The outputs of the patched nodes.
};

/// Sets new input shapes, and updates the constants in which the exporter hard-coded the old dimensions.
ReshapeResult propagateInputShapes(const Model& model, const InputShapes& inputs,
                                   const std::map<std::string, Dim>& symbols, const ReshapeOptions& options,
                                   const Context& context);

/// If `error` is in a branch that a run can avoid, hides the shapes of that branch's inputs from inference, because
/// runtimes reject a model with an invalid branch. The branch then fails only if it is taken, as it did before.
std::optional<Model> isolateUnusableBranch(const Model& model, const Diagnostic& error,
                                           std::span<const NodeId> errorNodes, QStringList& notes,
                                           const Context& context);

/// Simplifies the result if it has constant conditions in subgraphs, and ONNX Runtime's optimizer fails to load it.
void resolveConstantBranches(const Model& original, ReshapeResult& result, const Context& context);

struct ReshapedModels {
    Model original;
    Model comparable; ///< Has the comparable patches, and the symbols of the dimension changes in its inputs.
    Model final;
};

/// Verifies a reshaped model by execution: it must equal the original at the original sizes and run at the new sizes,
/// and each sample of a batch must equal the original on that sample alone. Returns a summary of what was verified.
/// Throws a DiagnosticError for a failed check, with a node of the original model if known.
QString verifyReshape(const ReshapedModels& models, std::span<const DimensionChange> dimensionChanges,
                      const ReshapePlan& plan, const ReshapeOptions& options, std::vector<Diagnostic>& warnings,
                      const Context& context);

/// Returns the node of `to` that produces the first output of node `id` of `from`.
NodeId findCorrespondingNode(const Index& to, const Index& from, NodeId id);

} // namespace lapidary
