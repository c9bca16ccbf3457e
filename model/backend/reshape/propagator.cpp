#include "model/backend/reshape/propagator.h"

#include "model/backend/reshape/sites/site_rules.h"

namespace lapidary {
namespace {

/// Runs a rule, which does nothing if it lacks shape information.
void tryReshapeRule(const std::function<void()>& rule)
{
    try {
        rule();
    } catch (const InsufficientShapeInfo&) {
        return;
    } catch (const ExprError&) {
        return;
    } catch (const std::bad_optional_access&) {
        return;
    }
}

} // namespace

ReshapePropagator::ReshapePropagator(const Index& index, const std::vector<NodeId>& crashed, ReshapeContext& context)
    : m_inference(index, crashed, this), m_context(context)
{
}

void ReshapePropagator::run()
{
    const Index& index = m_inference.index();
    const Symbols symbols(index);
    std::vector<ValueId> changedInputs;
    for (const ValueId id : index.getRequiredInputs()) {
        const Sizes dims = mapToVector(getDeclaredShape(index, id).value_or(Shape()),
                                       [&](const Dim& dim) { return dim.isKnown() ? symbols.read(dim) : Expr(0); });
        if (std::ranges::any_of(dims, [this](const Expr& size) { return m_context.changes.dependsOnChange(size); }))
            changedInputs.push_back(id);
        recordShape(dims);
    }
    m_context.inputShapeCount = m_context.seenShapes.size();
    m_context.isDownstream = index.markDownstreamValues(changedInputs);
    m_inference.run();
    errors.append_range(m_inference.diagnostics());
}

void ReshapePropagator::beforeNode(NodeContext& node)
{
    node.prefersExpressions = true;
    if (isOp(node.proto, "Constant"))
        return;
    const std::vector<const AbstractValue*> originalInputs = node.inputs;
    const auto& operandSizes = m_context.findings.operandSizes;
    for (const auto& [operand, sizes] :
         std::ranges::subrange(operandSizes.lower_bound({node.id, 0}), operandSizes.lower_bound({node.id + 1, 0})))
        tryReshapeRule([&] { applyOperandSizes(node, operand.second, sizes); });
    for (const SiteRule rule :
         {followReshapeTarget, followWindows, followBounds, followCachePositions, followIndices, followScalars})
        tryReshapeRule([&] { rule(m_context, node); });
    if (node.inputs != originalInputs)
        m_context.rewrittenInputs[node.id] = node.inputs;
}

void ReshapePropagator::applyOperandSizes(NodeContext& node, int slot, const OperandSizes& sizes)
{
    const DimensionChangeSet& changes = m_context.changes;
    const bool isList = isSizeList(node.proto, slot);
    const Sizes before = isList ? readSizeList(node, slot).value() : node.dims(slot);
    Sizes after = before;
    bool isBroadcast = true;
    for (const auto& [axis, size] : sizes) {
        if (axis < std::ssize(after) && after[axis].number()) {
            after[axis] = size;
            isBroadcast &= before[axis] == 1;
        }
    }
    if (after == before)
        return;
    if (isList)
        return isOp(node.proto, "Slice") ? resizeSlice(m_context, node, after)
                                         : m_context.replaceList(node, slot, after);
    // A table need not have a closed form along a batch axis of size 1.
    Sizes regenerated = before;
    for (const auto& [size, newSize] : std::views::zip(regenerated, after))
        size = size == 1 ? size : newSize;
    if ((!isBroadcast && !m_context.regenerateOperand(node, slot, regenerated)) || regenerated == after)
        return;
    m_context.replaceOperand(
        node, slot, after,
        Tr::tr("is expanded from %1 to %2").arg(changes.formatSizes(regenerated), changes.formatSizes(after)),
        [regenerated, after](OperandBuilder& builder, const BuiltTensor& operand) {
            Sizes target = after; // its other dimensions may be unknown
            for (const auto& [size, old] : std::views::zip(target, regenerated))
                size = size == old && !size.number() && !operand.values ? Expr(1) : size;
            return builder.expand(operand, target);
        });
}

void ReshapePropagator::afterNode(NodeContext& node)
{
    if (isOp(node.proto, "Constant"))
        return;
    const DimensionChangeSet& changes = m_context.changes;
    const auto tryInspection = [](const std::function<void()>& inspect) {
        try {
            tryReshapeRule(inspect);
        } catch (const NodeError&) { // inference has already reported it
            return;
        }
    };
    tryInspection([&] { resolveSliceClamping(changes, node); });
    const Node& ids = node.index.node(node.id);
    const auto isSizeDependent = [this](ValueId id) { return m_context.sizeDependentConstants.contains(id); };
    if (ids.firstOutput() != noId && !m_context.isDownstream[ids.firstOutput()] &&
        (m_context.rewrites.contains(node.id) || std::ranges::any_of(ids.inputs, isSizeDependent)))
        m_context.sizeDependentConstants.insert_range(ids.outputs);
    for (Constraint constraint : node.constraints) {
        tryInspection([&] {
            // Sizes that were equal must stay equal, although a new size of 1 would broadcast.
            const Expr old = changes.substituteOriginalSizes(constraint.first.size);
            if (constraint.kind == Constraint::Kind::Broadcast && old.number() > 1 &&
                old == changes.substituteOriginalSizes(constraint.second.size))
                constraint.kind = Constraint::Kind::Equal;
            traceConstraint(node, constraint);
        });
        constraints.push_back(std::move(constraint));
    }
    tryInspection([&] { traceUnconstrainedOutput(node); });
    tryInspection([&] { followRestoredLength(m_context, node); });
    tryInspection([&] { recordLayouts(node); });
    tryInspection([&] { recordReduction(m_context, node); });
    tryInspection([&] { classifyAxes(m_context.changes, node); });
    if (const std::optional<Diagnostic> warning = checkBatchMixing(changes, node))
        batchWarnings.push_back(*warning);
    if (!hardcodedDimension)
        hardcodedDimension =
            checkUnitLength(changes, node).or_else([&] { return checkUnitWindowCount(changes, node); });
}

void ReshapePropagator::traceConstraint(const NodeContext& node, const Constraint& constraint)
{
    const DimensionChangeSet& changes = m_context.changes;
    const Expr old = changes.substituteOriginalSizes(constraint.first.size);
    if (old != changes.substituteOriginalSizes(constraint.second.size) ||
        (constraint.kind == Constraint::Kind::AtLeast && !node.proto.op_type().ends_with("Elements")))
        return;
    if (constraint.kind == Constraint::Kind::ElementCount) {
        SizeTracer tracer(m_inference, m_context);
        if (!changes.dependsOnChange(constraint.first.size) &&
            tracer.traceReshapeInput(node, node.outputs[0].type.shape.value()))
            tracer.commit();
        return;
    }
    for (const auto& [side, size] :
         {std::pair(constraint.first, constraint.second.size), {constraint.second, constraint.first.size}}) {
        const bool isHardcoded =
            side.size.number() || (changes.dependsOnChange(side.size) && changes.isConflict(constraint));
        if (!isHardcoded || side.slot < 0 || side.axis < 0 || !changes.dependsOnChange(size) || size.findFirstUnknown())
            continue;
        const std::tuple key(node.index.node(node.id).getInput(side.slot), side.axis, size.text());
        // A table that is read to its end grows only if it has a closed form.
        SizeTracer tracer(m_inference, m_context, constraint.kind == Constraint::Kind::TableLength);
        if (!m_failedTraces.contains(key) && tracer.traceOperand(node, side.slot, side.axis, size))
            return tracer.commit();
        m_failedTraces.insert(key);
    }
}

/// A grid, a canvas or a list of anchors can reach an output with its original size, and without any conflict.
void ReshapePropagator::traceUnconstrainedOutput(const NodeContext& node)
{
    const DimensionChangeSet& changes = m_context.changes;
    const ValueId id = node.index.node(node.id).firstOutput();
    if (id == noId ||
        !((node.index.value(id).isOutput && node.index.value(id).scope == mainScope) || isOp(node.proto, "GridSample")))
        return;
    const auto known = m_context.findings.unconstrainedShapes.find(node.id);
    const Sizes dims = known == m_context.findings.unconstrainedShapes.end() ? node.outputs[0].type.shape.value()
                                                                             : known->second.first;
    if (known == m_context.findings.unconstrainedShapes.end()) {
        Sizes proposed = dims;
        std::vector<SizeTracer> tracers;
        for (const auto& [axis, size] : std::views::enumerate(dims)) {
            constexpr std::int64_t minDistinctiveLength = 8;
            Sizes candidates; // for a square image, the height and then the width
            for (const Expr& seen : m_context.seenShapes | std::views::join) {
                const auto isUsed = [&](const Expr& other) { return collectSymbols(other) == collectSymbols(seen); };
                if (size.number() >= minDistinctiveLength && changes.findOriginalLength(seen) == size.number() &&
                    std::ranges::none_of(proposed, isUsed))
                    candidates.push_back(seen);
            }
            SizeTracer tracer(m_inference, m_context, true);
            if (!candidates.empty() && tracer.traceOutput(node, 0, axis, candidates.front())) {
                proposed[axis] = candidates.front();
                tracers.push_back(tracer);
            }
        }
        if (std::ranges::none_of(std::views::zip(dims, proposed), [&](const auto& axis) {
                return std::get<0>(axis).number() && changes.changesValue(std::get<1>(axis));
            }))
            return;
        m_context.findings.unconstrainedShapes[node.id] = {dims, proposed};
        if (!m_context.choices.contains(node.id) || m_context.choices.at(node.id) == 0)
            std::ranges::for_each(tracers, &SizeTracer::commit);
    }
    m_context.shouldFollow(
        node, Evidence::Weak, Tr::tr("Its output has a hard-coded shape that matches the original size."),
        changes.formatSizes(dims), changes.formatSizes(m_context.findings.unconstrainedShapes[node.id].second));
}

void ReshapePropagator::recordLayouts(const NodeContext& node)
{
    const Sizes* output = node.outputs.empty() ? nullptr : node.outputs[0].dims();
    if (!output)
        return;
    recordShape(*output);
    if (isOp(node.proto, "Concat")) {
        const int axis = node.axis(node.getIntAttribute("axis", 1), output->size());
        if (m_context.changes.dependsOnChange((*output)[axis]))
            m_context.layouts.recordSegments(
                mapToVector(listIndices(std::ssize(node.inputs)), [&](size_t slot) { return node.dims(slot)[axis]; }));
    } else if (isOp(node.proto, "Flatten")) {
        for (const FactorAssignment& assignment :
             m_context.layouts.enumerateAssignments(node.dims(0), m_context.changes.substituteOriginalSizes(*output))) {
            if (assignment.dims == *output)
                m_context.layouts.recordAssignment(assignment);
        }
    }
}

void ReshapePropagator::recordShape(const Sizes& dims)
{
    std::string text;
    for (const Expr& size : dims) {
        if (m_context.changes.dependsOnChange(size) && !m_context.changes.dependsOnBatch(size))
            text += size.text() + ',';
    }
    if (!text.empty() && m_seenShapeTexts.insert(text).second)
        m_context.seenShapes.push_back(dims);
}

} // namespace lapidary
