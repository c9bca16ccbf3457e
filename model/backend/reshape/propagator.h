#pragma once

#include "model/backend/reshape/size_tracer.h"

namespace lapidary {

/// One traversal of the graph. It propagates the changed sizes, applies the rules in sites/ to each node, and traces
/// each hard-coded dimension that meets a changed one, for the next traversal.
class ReshapePropagator final : public InferenceObserver {
public:
    ReshapePropagator(const Index& index, const std::vector<NodeId>& crashed, ReshapeContext& context);

    void run();
    void beforeNode(NodeContext& node) override;
    void afterNode(NodeContext& node) override;

    std::vector<Constraint> constraints;
    std::vector<Diagnostic> errors;
    /// The nodes that appear to mix the samples of a batch.
    std::vector<Diagnostic> batchWarnings;
    std::optional<Diagnostic> hardcodedDimension;

private:
    void applyOperandSizes(NodeContext& node, int slot, const OperandSizes& sizes);
    void traceConstraint(const NodeContext& node, const Constraint& constraint);
    void traceUnconstrainedOutput(const NodeContext& node);
    void recordLayouts(const NodeContext& node);
    void recordShape(const Sizes& dims);

    Inference m_inference;
    ReshapeContext& m_context;
    std::set<std::string> m_seenShapeTexts;
    /// Traces that have failed, by value, axis and size.
    std::set<std::tuple<ValueId, int, std::string>> m_failedTraces;
};

} // namespace lapidary
