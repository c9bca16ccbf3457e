// Moves a connected region of elementwise nodes to the layout of a Transpose after it, so that the Transposes at its
// boundary cancel.

#include "model/passes/fusion/matching.h"

namespace lapidary {
namespace {

class TransposeRegion {
public:
    TransposeRegion(const MatchContext& context, Rewriter& rewriter, ScopeId scope, const Dims& order)
        : m_context(context), m_index(context.index), m_rewriter(rewriter), m_scope(scope), m_order(order),
          m_inverse(order.size())
    {
        for (const auto& [axis, source] : std::views::enumerate(order))
            m_inverse[source] = axis;
    }

    /// Returns whether the rewrite removes more Transposes than it adds.
    bool grow(ValueId start)
    {
        constexpr size_t maxValueCount = 2000;
        std::vector<ValueId> pending{start};
        while (!pending.empty() && m_values.size() < maxValueCount) {
            const ValueId id = pending.back();
            pending.pop_back();
            if (!m_values.insert(id).second)
                continue;
            std::vector<NodeId> neighbors = mapToVector(m_index.value(id).uses, &Use::node);
            neighbors.push_back(m_index.value(id).producer);
            for (const NodeId node : neighbors) {
                if (canMove(node) && m_nodes.insert(node).second) {
                    pending.append_range(listDataInputs(node));
                    pending.append_range(m_index.node(node).outputs);
                }
            }
        }
        int gain = 0;
        for (const ValueId id : m_values) {
            const Value& value = m_index.value(id);
            const auto isSink = [&](const Use& use) { return isTranspose(use.node, m_order); };
            gain += static_cast<int>(std::ranges::count_if(value.uses, isSink));
            const int foreignCost = hasForeignUse(id) ? 1 : 0;
            gain += isTranspose(value.producer, m_inverse) ? 1 - foreignCost
                    : m_nodes.contains(value.producer)     ? -foreignCost
                                                           : -1;
        }
        return pending.empty() && gain > 0;
    }

    void rewrite(NodeId root)
    {
        for (const ValueId id : m_values)
            m_names[id] = defineTransposed(root, id);
        for (const NodeId id : m_nodes)
            moveNode(id);
        for (const ValueId id : m_values) {
            for (const Use& use : m_index.value(id).uses) {
                if (!isTranspose(use.node, m_order))
                    continue;
                m_rewriter.replaceNode(use.node, "Identity", {m_names[id]});
                m_rewriter.replaceAllUses(m_context.output(use.node), m_names[id]);
            }
            if (m_nodes.contains(m_index.value(id).producer)) // it is eliminated unless it has a consumer
                setInts(m_rewriter.getBuilder(m_scope).addNode("Transpose", {m_names[id]},
                                                               std::string(m_index.value(id).name)),
                        "perm", m_inverse);
        }
    }

private:
    bool isUnchanged(NodeId id) const
    {
        const onnx::NodeProto& node = m_rewriter.draft().node(id);
        const onnx::NodeProto& original = *m_index.node(id).proto;
        return m_index.node(id).scope == m_scope && node.op_type() == original.op_type() &&
               std::ranges::equal(node.input(), original.input()) &&
               std::ranges::equal(node.output(), original.output());
    }

    bool isTranspose(NodeId id, const Dims& order) const
    {
        return id != noId && m_context.getStandardOpType(id) == "Transpose" && isUnchanged(id) &&
               m_context.getPermutation(id) == order;
    }

    bool isSingleElement(ValueId id) const
    {
        return id == noId ||
               getStaticDims(m_context.shape(id)).and_then([](const Dims& dims) { return countElements(dims); }) == 1;
    }

    std::span<const ValueId> getOperands(NodeId id) const
    {
        const Node& node = m_index.node(id);
        return std::span(node.inputs).first(isAnyOp(*node.proto, {"Pad", "Split"}) ? 1 : node.inputs.size());
    }

    std::vector<ValueId> listDataInputs(NodeId id) const
    {
        std::vector<ValueId> inputs(std::from_range, getOperands(id));
        std::erase_if(inputs,
                      [&](ValueId input) { return isSingleElement(input) || findFloatConstant(m_context, input); });
        return inputs;
    }

    bool canMove(NodeId id) const
    {
        if (id == noId || !isUnchanged(id) || m_context.getStandardOpType(id).empty() ||
            std::ranges::contains(m_index.node(id).outputs, noId))
            return false;
        const onnx::NodeProto& node = *m_index.node(id).proto;
        const bool isSupported =
            isAnyOp(node, {"Abs",         "Add",       "Cast",     "Ceil",      "Celu", "Clip",  "Concat",
                           "Cos",         "Div",       "Elu",      "Erf",       "Exp",  "Floor", "Gelu",
                           "HardSigmoid", "HardSwish", "Identity", "LeakyRelu", "Log",  "Max",   "Mean",
                           "Min",         "Mish",      "Mul",      "Neg",       "Pow",  "PRelu", "Reciprocal",
                           "Relu",        "Round",     "Selu",     "Sigmoid",   "Sign", "Sin",   "Softplus",
                           "Softsign",    "Split",     "Sqrt",     "Sub",       "Sum",  "Swish", "Tanh"}) ||
            (node.op_type() == "Pad" && m_context.input(id, 3) == noId && getPads(m_context, id));
        const auto hasFullRank = [&](ValueId value) { return getRank(m_context, value) == std::ssize(m_order); };
        return isSupported && hasFullRank(m_context.output(id)) && !listDataInputs(id).empty() &&
               std::ranges::all_of(listDataInputs(id), hasFullRank);
    }

    bool hasForeignUse(ValueId id)
    {
        const auto isForeign = [&](const Use& use) {
            return !m_nodes.contains(use.node) && !isTranspose(use.node, m_order);
        };
        if (m_index.value(id).isOutput || std::ranges::any_of(m_index.value(id).uses, isForeign))
            m_foreign.insert(id);
        return m_foreign.contains(id);
    }

    /// Returns the name of the value in the new layout.
    std::string defineTransposed(NodeId root, ValueId id)
    {
        const NodeId producer = m_index.value(id).producer;
        const std::string stem = m_rewriter.getName(id) + "_transposed";
        if (isTranspose(producer, m_inverse)) {
            // As an Identity of itself, it no longer counts as a Transpose that a later region could cancel.
            std::string source = m_rewriter.getName(m_context.input(producer));
            if (!m_foreign.contains(id))
                m_rewriter.replaceNode(producer, "Identity", {source});
            return source;
        }
        if (m_nodes.contains(producer))
            return m_rewriter.draft().makeUniqueName(stem);
        onnx::NodeProto& transpose = m_rewriter.createNode(root, "Transpose", {id}, stem);
        setInts(transpose, "perm", m_order);
        return transpose.output(0);
    }

    Dims permute(std::span<const std::int64_t> values) const
    {
        return mapToVector(m_order, [&](std::int64_t axis) { return values[axis]; });
    }

    void moveNode(NodeId id)
    {
        onnx::NodeProto& node = m_rewriter.draft().node(id);
        for (const auto& [slot, input] : std::views::enumerate(getOperands(id))) {
            if (m_values.contains(input)) {
                node.set_input(static_cast<int>(slot), m_names[input]);
            } else if (!isSingleElement(input)) {
                const Tensor constant = findFloatConstant(m_context, input).value();
                Dims dims(m_order.size() - constant.dims.size(), 1);
                dims.append_range(constant.dims);
                node.set_input(
                    static_cast<int>(slot),
                    m_rewriter.createConstant(m_scope, m_rewriter.getName(input) + "_transposed",
                                              copyStrided(constant, permute(dims), permute(computeStrides(dims)))));
            }
        }
        for (const auto& [name, output] : std::views::zip(*node.mutable_output(), m_index.node(id).outputs))
            name = m_names[output];
        if (isAnyOp(node, {"Concat", "Split"}))
            setInt(node, "axis",
                   m_inverse[(getIntAttribute(node, "axis", 0) + std::ssize(m_order)) % std::ssize(m_order)]);
        if (node.op_type() != "Pad")
            return;
        const Dims original = getPads(m_context, id).value();
        Dims pads = permute(original);
        pads.append_range(permute(std::span(original).subspan(m_order.size())));
        if (findAttribute(node, "pads"))
            setInts(node, "pads", pads);
        else
            node.set_input(1, m_rewriter.getBuilder(m_scope).addIntegers(node.output(0) + "_pads", pads));
    }

    const MatchContext& m_context;
    const Index& m_index;
    Rewriter& m_rewriter;
    ScopeId m_scope;
    Dims m_order;
    Dims m_inverse;
    std::set<ValueId> m_values;
    std::set<NodeId> m_nodes;
    std::set<ValueId> m_foreign; ///< The values that are also needed in the old layout.
    std::map<ValueId, std::string> m_names;
};

MatchResult cancelTransposes(NodeId root, const MatchContext& context, Rewriter& rewriter)
{
    const std::optional<Dims> order = context.getPermutation(root);
    if (!order || std::ranges::is_sorted(*order) || rewriter.draft().node(root).op_type() != "Transpose")
        return reportMatchFailure();
    TransposeRegion region(context, rewriter, context.index.node(root).scope, *order);
    if (!region.grow(context.input(root)))
        return reportMatchFailure();
    region.rewrite(root);
    return {};
}

} // namespace

FusionPattern describeTransposesFusion()
{
    return {{"transposes", {"Transpose"}, cancelTransposes},
            QT_TRANSLATE_NOOP("lapidary", "Transposes that cancel across elementwise nodes"),
            true};
}

} // namespace lapidary
