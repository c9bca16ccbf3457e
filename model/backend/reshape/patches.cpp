#include "model/backend/reshape/patches.h"

#include "model/ir/graph/builder.h"

namespace lapidary {

onnx::NodeProto connectOperands(OperandBuilder& builder, const PatchedNode& node)
{
    onnx::NodeProto proto = node.proto;
    for (const auto& [slot, operand] : node.operands) {
        while (proto.input_size() <= slot)
            proto.add_input();
        proto.set_input(slot, builder.emitValue(operand));
    }
    return proto;
}

std::vector<Patch> makePatches(const Index& index, const std::map<NodeId, NodeRewrites>& rewrites,
                               const std::function<Expr(const Expr&)>& resolveSize)
{
    OperandBuilder builder(index, resolveSize);
    std::vector<Patch> patches;
    for (const auto& [id, rewrite] : rewrites) {
        const Node& original = index.node(id);
        PatchedNode node;
        node.proto.set_op_type(original.proto->op_type());
        *node.proto.mutable_input() = original.proto->input();
        if (original.subgraphs.empty())
            *node.proto.mutable_attribute() = original.proto->attribute();
        builder.setConsumer(id, rewrite.inputDims);
        const Result<void> built = catchErrors([&] {
            for (const NodeRewrites::Step& step : rewrite.steps)
                step(builder, node);
        });
        if (!built)
            throwError({built.error().code,
                        Tr::tr("%1 cannot be updated: %2").arg(index.describe(id), built.error().message), id});
        patches.push_back({id, connectOperands(builder, node), builder.takeNodes()});
    }
    return patches;
}

void throwSymbolicAttributeError(std::string_view name)
{
    throwError(DiagnosticCode::HardcodedDimension,
               Tr::tr("its attribute `%1` depends on the size, and cannot be symbolic. Use a static size, or an "
                      "opset in which it is an input."),
               name);
}

void setSizesAttribute(onnx::NodeProto& node, const std::string& name, const Sizes& sizes)
{
    const std::optional<Dims> numbers = toNumbers(sizes);
    if (!numbers)
        throwSymbolicAttributeError(name);
    if (const onnx::AttributeProto* old = findAttribute(node, name); old && old->has_i())
        setInt(node, name, numbers->front());
    else
        setInts(node, name, *numbers);
}

void removeAttribute(onnx::NodeProto& node, std::string_view name)
{
    google::protobuf::erase_if(*node.mutable_attribute(),
                               [&](const onnx::AttributeProto& attribute) { return attribute.name() == name; });
}

} // namespace lapidary
