#include "model/backend/reshape/size_tracer.h"

#include "model/ir/constant.h"

#include <QScopedValueRollback>

namespace lapidary {
namespace {

constexpr auto probeName = "lapidary_probe";

/// Whether input `slot` configures the operator, so that its own shape is irrelevant.
bool isParameterInput(const onnx::NodeProto& node, int slot)
{
    return isSizeList(node, slot) || isOp(node, "Range") ||
           (slot > 0 &&
            (isAnyOp(node, {"Slice", "Squeeze", "Unsqueeze", "Pad", "Resize", "Split", "CumSum", "Trilu"}) ||
             node.op_type().starts_with("Reduce")));
}

} // namespace

bool SizeTracer::traceOperand(const NodeContext& node, int slot, int axis, const Expr& size)
{
    const ValueId id = node.index.node(node.id).getInput(slot);
    const bool isList = isSizeList(node.proto, slot);
    if (id == noId || (!isList && node.dims(slot)[axis] == size))
        return id != noId;
    const bool isConstant = findConstant(node.index, id).has_value();
    if (isConstant && !isList && isWeightInput(node, slot))
        return false;
    // An axis of size 1 is broadcast where it is used, whatever computes it.
    if (!isList && !isConstant && node.dims(slot)[axis] != 1)
        return traceValue(id, axis, size);
    OperandSizes& sizes = m_sources[{node.id, slot}];
    sizes.insert_or_assign(axis, size);
    if (!m_requiresClosedForms || isList)
        return true;
    Sizes dims = node.dims(slot);
    for (const auto& [changedAxis, changedSize] : sizes)
        dims[changedAxis] = changedSize;
    return m_context.fitOperand(node, slot, dims).form != nullptr;
}

bool SizeTracer::traceValue(ValueId id, int axis, const Expr& size)
{
    constexpr int maxDepth = 300;
    const Index& index = m_inference.index();
    const NodeId producer = index.value(id).producer;
    if (producer == noId || m_depth == maxDepth)
        return false;
    if (!m_visited.emplace(id, axis).second)
        return true;
    const QScopedValueRollback depth(m_depth, m_depth + 1);
    NodeContext node = m_inference.makeNodeContext(producer);
    if (const auto rewritten = m_context.rewrittenInputs.find(producer); rewritten != m_context.rewrittenInputs.end())
        node.inputs = rewritten->second;
    const std::vector<ValueId>& outputs = index.node(producer).outputs;
    const size_t output = std::ranges::find(outputs, id) - outputs.begin();
    node.outputs[output] = m_inference.abstractValue(id);
    return traceOutput(node, output, axis, size);
}

bool SizeTracer::traceOutput(const NodeContext& node, size_t output, int axis, const Expr& size)
{
    if (!node.index.node(node.id).subgraphs.empty() || node.index.node(node.id).callee != noId)
        return false;
    Sizes dims = node.outputs[output].type.shape.value();
    if (isAnyOp(node.proto, {"Reshape", "Flatten"})) {
        dims[axis] = size;
        return traceReshapeInput(node, dims);
    }
    if (isOp(node.proto, "Concat") && node.axis(node.getIntAttribute("axis", 1), dims.size()) == axis)
        return traceConcat(node, axis, size);
    return isOp(node.proto, "Tile") ? traceTile(node, axis, size) : traceByProbing(node, output, axis, size);
}

bool SizeTracer::traceReshapeInput(const NodeContext& node, const Sizes& outputDims)
{
    const std::vector<FactorAssignment> options =
        m_context.layouts.enumerateAssignments(outputDims, m_context.changes.substituteOriginalSizes(node.dims(0)));
    if (options.empty())
        return false;
    m_context.layouts.recordAssignment(options.front());
    for (const auto& [axis, size] : std::views::enumerate(options.front().dims)) {
        if (m_context.changes.dependsOnChange(size) && !traceOperand(node, 0, axis, size))
            return false;
    }
    return true;
}

bool SizeTracer::traceConcat(const NodeContext& node, int axis, const Expr& size)
{
    Sizes parts;
    for (size_t slot = 0; slot < node.inputs.size(); ++slot)
        parts.push_back(node.dims(slot)[axis]);
    const Dims lengths =
        mapToVector(parts, [this](const Expr& part) { return m_context.changes.evaluateAtOriginalSizes(part); });
    if (const std::optional<Sizes> groups = m_context.layouts.groupSegments(size, lengths)) {
        parts = *groups;
    } else { // the others are a prefix or a suffix of a fixed length
        const auto longest = std::ranges::max_element(lengths);
        const Expr total = std::ranges::fold_left(parts, Expr(), std::plus());
        if (2 * *longest <= m_context.changes.evaluateAtOriginalSizes(total))
            return false;
        Expr& part = parts[longest - lengths.begin()];
        part = (size - (total - part)).asSize();
    }
    return std::ranges::all_of(std::views::enumerate(parts), [&](const auto& entry) {
        return traceOperand(node, std::get<0>(entry), axis, std::get<1>(entry));
    });
}

bool SizeTracer::traceTile(const NodeContext& node, int axis, const Expr& size)
{
    const Sizes factors{node.list(1).value()[axis], node.dims(0)[axis]};
    const std::vector<FactorAssignment> options =
        m_context.layouts.enumerateAssignments({size}, m_context.changes.substituteOriginalSizes(factors));
    const auto isIntegral = [&](const FactorAssignment& option) { return computeProduct(option.dims) == size; };
    const auto option = std::ranges::find_if(options, isIntegral);
    return option != options.end() && traceOperand(node, 1, axis, option->dims[0]) &&
           traceOperand(node, 0, axis, option->dims[1]);
}

bool SizeTracer::traceByProbing(const NodeContext& node, size_t output, int axis, const Expr& size)
{
    bool hasSource = false;
    for (int slot = 0; slot < std::ssize(node.inputs); ++slot) {
        const bool isList = isSizeList(node.proto, slot);
        const std::optional<Sizes> candidates = isList ? readSizeList(node, slot)
                                                : node.hasInput(slot) && !isParameterInput(node.proto, slot)
                                                    ? node.input(slot).type.shape
                                                    : std::nullopt;
        for (const auto& [position, current] : std::views::enumerate(candidates.value_or(Sizes()))) {
            const std::int64_t old = m_context.changes.substituteOriginalSizes(current).number().value_or(0);
            // A size of 1 is broadcast, and a huge bound means "to the end". Of the sizes that a rule has already made
            // symbolic, only that of a Resize is a guess.
            if (old <= 1 || old >= 1'000'000'000 || (isList && !current.number() && !isOp(node.proto, "Resize")))
                continue;
            Sizes sizes = *candidates;
            sizes[position] = Expr::symbol(probeName);
            AbstractValue operand{node.input(slot).type};
            if (isList)
                operand.elements = std::make_shared<Elements>(std::from_range, sizes);
            else
                operand.type.shape = sizes;
            NodeContext probed = node;
            probed.inputs[slot] = &operand;
            const std::optional<Expr> solution = solveProbe(std::move(probed), output, axis, current, size);
            if (solution == current)
                continue;
            if (!solution || !traceOperand(node, slot, position, *solution))
                return false;
            hasSource = true;
        }
    }
    return hasSource;
}

std::optional<Expr> SizeTracer::solveProbe(NodeContext probed, size_t output, int axis, const Expr& current,
                                           const Expr& size)
{
    const DimensionChangeSet& changes = m_context.changes;

    probed.prefersExpressions = true;
    probed.outputs.assign(probed.outputs.size(), {});
    try {
        m_inference.applyRules(probed);
    } catch (const NodeError&) {
        return current;
    }
    if (!probed.outputs[output].dims())
        return current;
    Expr result = (*probed.outputs[output].dims())[axis];
    // Of two symbolic sizes that must be equal, the output has only the first.
    for (const Constraint& constraint : probed.constraints) {
        if (!constraint.isInequality() && !result.number() && constraint.first.size == result &&
            constraint.second.size == Expr::symbol(probeName))
            result = constraint.second.size;
    }
    const std::int64_t old = changes.evaluateAtOriginalSizes(current);
    const auto evaluate = [&](std::int64_t probe) {
        return changes.evaluateAtOriginalSizes(result.substituteSymbols(
            [&](const Atom& atom) { return atom.text == probeName ? std::optional<Expr>(probe) : std::nullopt; }));
    };
    const std::int64_t slope = evaluate(old) - evaluate(old - 1);
    if (slope == 0 && evaluate(old + 1) == evaluate(old))
        return current;
    if (slope <= 0 || evaluate(old) - evaluate(old - 2) != 2 * slope)
        return std::nullopt;
    return divideExactly(size - evaluate(old), slope).transform([&](const Expr& step) {
        return (step + old).asSize();
    });
}

void SizeTracer::commit()
{
    for (const auto& [operand, sizes] : m_sources) {
        for (const auto& [axis, size] : sizes)
            m_context.findings.operandSizes[operand].insert_or_assign(axis, size);
    }
}

} // namespace lapidary
