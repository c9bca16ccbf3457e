#include "model/passes/match_context.h"

#include "model/analysis/operator_schema.h"
#include "model/ir/constant.h"
#include "model/ir/graph/rewriter.h"
#include "model/runtime/random_operators.h"

namespace lapidary {

MatchContext::MatchContext(Model snapshot, Context context)
    : model(std::move(snapshot)), index(model.index()), m_context(std::move(context)),
      m_foldableCache(index.nodes().size())
{
}

const KnownValue& MatchContext::known(ValueId id) const
{
    if (id == noId)
        return m_unknownValue;
    if (m_known.empty())
        m_known = inferKnownValues(model, m_context);
    return m_known[id];
}

std::optional<Tensor> MatchContext::findFixedElements(ValueId id) const
{
    // The order check ends the loop on a cycle.
    for (NodeId copy = producer(id, "Identity"); copy != noId && index.value(input(copy)).producer < copy;
         copy = producer(id, "Identity"))
        id = input(copy);
    if (std::optional<Tensor> stored = findConstantTensor(model, id))
        return stored;
    const std::optional<Dims> integers = known(id).integers();
    const std::optional<Dims> dims = getStaticDims(shape(id));
    return integers && dims ? std::optional(makeTensorFromIntegers(known(id).type.element, *dims, *integers))
                            : std::nullopt;
}

NodeId MatchContext::producer(ValueId id, std::string_view opType) const
{
    const NodeId node = id == noId ? noId : index.value(id).producer;
    return node != noId && getStandardOpType(node) == opType && input(node) != noId ? node : noId;
}

bool MatchContext::haveSameShape(ValueId first, ValueId second) const
{
    return shape(first) && shape(first) == shape(second) && std::ranges::all_of(*shape(first), &Dim::isKnown);
}

bool MatchContext::isFilledWith(ValueId id, double number) const
{
    const std::optional<Tensor> tensor = id == noId ? std::nullopt : findConstantTensor(model, id);
    if (!tensor || tensor->strings || getElementInfo(tensor->type).kind == ElementInfo::Kind::Complex)
        return false;
    // Reads one element first, then larger chunks, so that a typical weight is rejected after one element.
    for (std::int64_t first = 0, count = 1; first < tensor->count(); first += std::exchange(count, 1 << 14)) {
        const std::vector<double> chunk = readReals(*tensor, first, std::min(count, tensor->count() - first));
        if (std::ranges::count(chunk, number) != std::ssize(chunk))
            return false;
    }
    return true;
}

std::optional<Dims> MatchContext::getPermutation(NodeId id) const
{
    const onnx::AttributeProto* attribute = findAttribute(*index.node(id).proto, "perm");
    const std::optional<Shape>& from = shape(input(id));
    if (!attribute && !from)
        return std::nullopt;
    Dims reversed(from ? from->size() : attribute->ints_size());
    std::ranges::iota(reversed | std::views::reverse, 0);
    if (!attribute)
        return reversed;
    return std::ranges::is_permutation(attribute->ints(), reversed)
               ? std::optional(Dims(std::from_range, attribute->ints()))
               : std::nullopt;
}

bool MatchContext::isFoldable(NodeId id) const
{
    if (m_foldableCache[id])
        return *m_foldableCache[id];
    m_foldableCache[id] = false; // guards against recursive functions
    const Node& node = index.node(id);
    const auto isScopeFoldable = [this](ScopeId scope) {
        return std::ranges::all_of(index.scope(scope).nodes, [this](NodeId inner) { return isFoldable(inner); });
    };
    const bool isKnown = node.callee != noId ? isScopeFoldable(node.callee)
                                             : node.proto->domain() == "ai.onnx.ml" || findFirstOpset(*node.proto) != 0;
    m_foldableCache[id] = isKnown && !isRandomOperator(*node.proto) && !isQuantizing(*node.proto) &&
                          std::ranges::all_of(node.subgraphs, isScopeFoldable);
    return *m_foldableCache[id];
}

std::string_view MatchContext::getStandardOpType(NodeId id) const
{
    const onnx::NodeProto& node = *index.node(id).proto;
    const bool isPlain =
        isDefaultDomain(node.domain()) && index.node(id).callee == noId && !hasReferenceAttribute(node);
    return isPlain ? node.op_type() : std::string_view();
}

ScopeId MatchContext::getConstantBranch(NodeId id) const
{
    const std::optional<Dims> condition = getStandardOpType(id) == "If" ? known(input(id)).integers() : std::nullopt;
    if (!condition || condition->size() != 1)
        return noId;
    for (const ScopeId branch : index.node(id).subgraphs) {
        const Scope& scope = index.scope(branch);
        if (scope.attribute == (condition->front() != 0 ? "then_branch" : "else_branch") &&
            scope.outputs.size() == index.node(id).outputs.size() && scope.inputs.empty() &&
            (scope.graph->sparse_initializer().empty() || index.getRootScope(branch) == mainScope))
            return branch;
    }
    return noId;
}

ValueId MatchContext::getForwardedInput(NodeId id) const
{
    if (output(id) == noId || input(id) == noId)
        return noId;
    return isNoOp(id) ? input(id) : findNonIdentityOperand(id);
}

bool MatchContext::isNoOp(NodeId id) const
{
    const Node& node = index.node(id);
    const std::string_view op = getStandardOpType(id);
    const auto isOpIn = [op](std::initializer_list<std::string_view> names) {
        return std::ranges::contains(names, op);
    };
    const auto isTrueForAll = [](const std::optional<Dims>& numbers, const auto& predicate) {
        return numbers && std::ranges::all_of(*numbers, predicate);
    };

    if (isOpIn({"Identity", "Concat", "Sum", "Min", "Max", "Mean"}))
        return node.inputs.size() == 1;
    if (isOpIn({"Reshape", "Flatten", "Squeeze", "Expand", "Tile"}))
        return haveSameShape(input(id), output(id));
    if (op == "Split")
        return node.outputs.size() == 1;
    if (op == "Slice")
        return haveSameShape(input(id), output(id)) &&
               (input(id, 4) == noId ||
                isTrueForAll(known(input(id, 4)).integers(), [](std::int64_t step) { return step > 0; }));
    if (op == "Pad") {
        const onnx::AttributeProto* attribute = findAttribute(*node.proto, "pads");
        return isTrueForAll(attribute ? Dims(std::from_range, attribute->ints()) : known(input(id, 1)).integers(),
                            std::logical_not());
    }
    if (op == "Transpose")
        return getPermutation(id) && std::ranges::is_sorted(*getPermutation(id));
    if (isOpIn({"Cast", "CastLike"})) { // a float8 saturates even when cast to its own type
        const ElementInfo& info = getElementInfo(known(input(id)).type.element);
        return info.type != 0 && info.type == known(output(id)).type.element &&
               (info.kind != ElementInfo::Kind::Float || info.bits > 8);
    }
    if (op == "Dropout") {
        const ValueId mask = node.outputs.size() > 1 ? node.outputs[1] : noId;
        return opset(id) >= 7 && (input(id, 2) == noId || known(input(id, 2)).integers() == Dims{0}) &&
               (mask == noId || !index.value(mask).isUsed());
    }
    return false;
}

ValueId MatchContext::findNonIdentityOperand(NodeId id) const
{
    struct IdentityElement {
        std::string_view op;
        size_t slot;
        double number;
        size_t forwarded;
    };
    constexpr std::array<IdentityElement, 13> identityElements{{{"Add", 0, 0, 1},
                                                                {"Add", 1, 0, 0},
                                                                {"Sub", 1, 0, 0},
                                                                {"Mul", 0, 1, 1},
                                                                {"Mul", 1, 1, 0},
                                                                {"Div", 1, 1, 0},
                                                                {"Pow", 1, 1, 0},
                                                                {"And", 0, 1, 1},
                                                                {"And", 1, 1, 0},
                                                                {"Or", 0, 0, 1},
                                                                {"Or", 1, 0, 0},
                                                                {"Where", 0, 1, 1},
                                                                {"Where", 0, 0, 2}}};
    const std::string_view op = getStandardOpType(id);
    for (const IdentityElement& identity : identityElements) {
        if (identity.op != op)
            continue;
        const ValueId forwarded = input(id, identity.forwarded);
        const bool isScalar = op != "Where" && shape(input(id, identity.slot)) == Shape();
        if ((isScalar || haveSameShape(forwarded, output(id))) &&
            isFilledWith(input(id, identity.slot), identity.number))
            return forwarded;
    }
    return noId;
}

} // namespace lapidary
