#include "model/runtime/random_operators.h"

#include "model/ir/graph/builder.h"

namespace lapidary {
namespace {

void replaceByMean(onnx::NodeProto& node)
{
    const auto getFloat = [&](const char* name, float fallback) {
        const onnx::AttributeProto* attribute = findAttribute(node, name);
        return attribute ? attribute->f() : fallback;
    };
    if (node.op_type().starts_with("RandomNormal")) {
        setFloat(node, "scale", std::numeric_limits<float>::min());
    } else if (node.op_type().starts_with("RandomUniform")) {
        const float mean = (getFloat("low", 0) + getFloat("high", 1)) / 2;
        setFloat(node, "low", mean);
        setFloat(node, "high", mean);
    } else if (isOp(node, "Dropout") && node.input_size() == 3) {
        node.mutable_input()->RemoveLast(); // training_mode
    } else if (isOp(node, "Bernoulli")) {
        const onnx::AttributeProto* type = findAttribute(node, "dtype");
        const std::int64_t target = type ? type->i() : 0;
        node.clear_attribute();
        node.set_op_type(target == 0 ? "Identity" : "Cast");
        if (target != 0)
            setInt(node, "to", target);
    }
}

} // namespace

bool isRandomOperator(const onnx::NodeProto& node)
{
    return isAnyOp(node, {"Bernoulli", "Dropout", "Multinomial", "RandomNormal", "RandomNormalLike", "RandomUniform",
                          "RandomUniformLike"});
}

std::vector<NodeId> listUnseededNodes(const Index& index)
{
    std::vector<NodeId> nodes;
    for (const auto& [id, node] : std::views::enumerate(index.nodes())) {
        const bool isInferenceDropout = isOp(*node.proto, "Dropout") && node.inputs.size() < 3;
        if (isRandomOperator(*node.proto) && !isInferenceDropout && !findAttribute(*node.proto, "seed"))
            nodes.push_back(static_cast<NodeId>(id));
    }
    return nodes;
}

Model makeDeterministic(const Model& model, RandomMode mode)
{
    const Index& index = model.index();
    if (std::ranges::none_of(index.nodes(), [](const Node& node) { return isRandomOperator(*node.proto); }))
        return model;
    return model.applyMutation([&](Draft& draft) {
        int seed = 1;
        for (const NodeId id : listUnseededNodes(index)) {
            if (isOp(draft.node(id), "Dropout"))
                setInt(draft.node(id), "seed", seed);
            else
                setFloat(draft.node(id), "seed", static_cast<float>(seed));
            seed += mode == RandomMode::DistinctSeeds ? 1 : 0;
        }
        for (NodeId id = 0; mode == RandomMode::Mean && id < std::ssize(index.nodes()); ++id) {
            if (isRandomOperator(draft.node(id)))
                replaceByMean(draft.node(id));
        }
    });
}

} // namespace lapidary
