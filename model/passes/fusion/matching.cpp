#include "model/passes/fusion/matching.h"

namespace lapidary {

std::optional<Tensor> findFloatConstant(const MatchContext& context, ValueId id)
{
    if (id == noId)
        return std::nullopt;
    const NodeId copy = findProducer(context, id, {"Identity", "Reshape", "Unsqueeze", "Squeeze", "Cast"});
    std::optional<Tensor> tensor =
        copy == noId ? findConstantTensor(context.model, id) : findFloatConstant(context, context.input(copy));
    if (!tensor || getElementInfo(tensor->type).kind != ElementInfo::Kind::Float ||
        getElementInfo(tensor->type).bits < 16)
        return std::nullopt;
    if (copy == noId)
        return tensor;
    const std::optional<Dims> dims = getStaticDims(context.shape(id));
    const ElementInfo& type = getElementInfo(getElementType(context, id));
    const bool isLossless = type.type == tensor->type ||
                            (type.kind == ElementInfo::Kind::Float && type.bits > getElementInfo(tensor->type).bits);
    if (!dims || countElements(*dims) != tensor->count() || !isLossless)
        return std::nullopt;
    tensor->dims = *dims;
    return castTensor(*tensor, type.type);
}

std::optional<double> findScalar(const MatchContext& context, ValueId id)
{
    if (const NodeId cast = findProducer(context, id, {"Cast", "CastLike"});
        cast != noId && getElementInfo(getElementType(context, id)).kind == ElementInfo::Kind::Float)
        return findScalar(context, context.input(cast));
    std::optional<Tensor> tensor = findFloatConstant(context, id);
    if (!tensor && id != noId)
        tensor = findConstantTensor(context.model, id);
    return tensor && tensor->count() == 1 && !tensor->strings ? std::optional(readReals(*tensor).front())
                                                              : std::nullopt;
}

std::int64_t getRank(const MatchContext& context, ValueId id)
{
    return context.shape(id) ? std::ssize(*context.shape(id)) : -1;
}

Dim getDim(const MatchContext& context, ValueId id, std::int64_t axis)
{
    const std::int64_t rank = getRank(context, id);
    return axis >= -rank && axis < rank ? (*context.shape(id))[axis + (axis < 0 ? rank : 0)] : Dim();
}

ElementType getElementType(const MatchContext& context, ValueId id)
{
    return context.known(id).type.element;
}

std::optional<Dims> getPads(const MatchContext& context, NodeId id)
{
    const onnx::AttributeProto* attribute = findAttribute(*context.index.node(id).proto, "pads");
    std::optional<Dims> pads =
        attribute ? Dims(std::from_range, attribute->ints()) : context.known(context.input(id, 1)).integers();
    const std::int64_t rank = getRank(context, context.input(id));
    const std::optional<Dims> axes = context.input(id, 3) == noId ? listIndices(std::max<std::int64_t>(rank, 0))
                                                                  : context.known(context.input(id, 3)).integers();
    if (rank < 1 || !pads || !axes || pads->size() != 2 * axes->size())
        return std::nullopt;
    Dims all(2 * rank);
    for (const auto& [position, axis] : std::views::enumerate(*axes)) {
        all.at((axis + rank) % rank) = (*pads)[position];
        all.at((axis + rank) % rank + rank) = (*pads)[position + axes->size()];
    }
    return all;
}

NodeId findProducer(const MatchContext& context, ValueId id, std::initializer_list<std::string_view> opTypes)
{
    const NodeId node = id == noId ? noId : context.index.value(id).producer;
    return context.input(node) != noId && std::ranges::contains(opTypes, context.getStandardOpType(node)) ? node : noId;
}

bool isFloatCopy(const MatchContext& context, NodeId id)
{
    const auto isWideFloat = [&](ValueId value) {
        const ElementInfo& info = getElementInfo(getElementType(context, value));
        return info.kind == ElementInfo::Kind::Float && info.bits >= 16;
    };
    return id != noId && findProducer(context, context.output(id), {"Identity", "Cast", "CastLike"}) != noId &&
           isWideFloat(context.input(id)) && isWideFloat(context.output(id));
}

MatchResult checkReplacement(const MatchContext& context, NodeId root, std::span<const NodeId> nodes, NodeId anchor,
                             int requiredOpset)
{
    const Index& index = context.index;
    for (const NodeId id : nodes) {
        if (index.node(id).scope != index.node(root).scope)
            return reportMatchFailure();
        for (const ValueId output : id == root ? std::vector<ValueId>() : index.node(id).outputs) {
            if (output == noId)
                continue;
            const Value& value = index.value(output);
            if (value.isOutput)
                return reportMatchFailure(anchor, Tr::tr("the intermediate value `%1` is an output").arg(value.name));
            for (const Use& use : value.uses) {
                if (use.node != root && !std::ranges::contains(nodes, use.node))
                    return reportMatchFailure(anchor, Tr::tr("%1 also consumes the intermediate value `%2`")
                                                          .arg(index.describe(use.node), value.name));
            }
        }
    }
    if (context.opset(root) < requiredOpset)
        return std::unexpected(MatchFailure{anchor, {}, requiredOpset});
    return {};
}

onnx::NodeProto& replaceWithLayer(Rewriter& rewriter, NodeId root, NodeId layer,
                                  const std::vector<Rewriter::Operand>& inputs)
{
    const onnx::NodeProto& original = *rewriter.index().node(layer).proto;
    onnx::NodeProto& node = rewriter.replaceNode(root, original.op_type(), inputs);
    node.set_name(original.name());
    *node.mutable_attribute() = original.attribute();
    *node.mutable_metadata_props() = original.metadata_props();
    return node;
}

} // namespace lapidary
