#pragma once

#include "model/backend/inference/engine.h"
#include "model/backend/reshape/reshape_context.h"

namespace lapidary {

/// Traces a hard-coded dimension upstream, to the constants and size lists that determine it.
///
/// It has no rule for most operators: it gives a candidate operand a probe symbol, and runs the node's inference to see
/// whether the dimension depends on it.
class SizeTracer {
public:
    /// With `requiresClosedForms`, a trace fails at a constant that cannot be regenerated.
    SizeTracer(Inference& inference, ReshapeContext& context, bool requiresClosedForms = false)
        : m_inference(inference), m_context(context), m_requiresClosedForms(requiresClosedForms)
    {
    }

    // These return false if a source cannot change, such as a weight or an input.
    bool traceOperand(const NodeContext& node, int slot, int axis, const Expr& size);
    bool traceOutput(const NodeContext& node, size_t output, int axis, const Expr& size);
    bool traceReshapeInput(const NodeContext& node, const Sizes& outputDims);
    /// Adds the sources that were found to the context's findings.
    void commit();

private:
    bool traceValue(ValueId id, int axis, const Expr& size);
    bool traceConcat(const NodeContext& node, int axis, const Expr& size);
    bool traceTile(const NodeContext& node, int axis, const Expr& size);
    bool traceByProbing(const NodeContext& node, size_t output, int axis, const Expr& size);
    /// The size that the probe in `probed` must have, instead of `current`, for the output to have the size `size`.
    /// Returns `current` if the output does not depend on it, and nullopt if no size gives that result.
    std::optional<Expr> solveProbe(NodeContext probed, size_t output, int axis, const Expr& current, const Expr& size);

    Inference& m_inference;
    ReshapeContext& m_context;
    bool m_requiresClosedForms;
    std::map<std::pair<NodeId, int>, OperandSizes> m_sources;
    std::set<std::pair<ValueId, int>> m_visited;
    int m_depth = 0;
};

} // namespace lapidary
