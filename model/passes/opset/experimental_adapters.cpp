// Adapters for the experimental operators that opset 10 removed.

#include "model/passes/opset/node_rewrite.h"

namespace lapidary {

void expandScaledOperator(const NodeRewrite& rewrite)
{
    onnx::NodeProto& node = rewrite.node();
    const ElementType type = rewrite.getInputType(0).element;
    const auto addReals = [&](const std::string& role, const Dims& dims, const std::vector<double>& values) {
        const Tensor tensor = makeTensorFromReals(type == 0 ? onnx::TensorProto::FLOAT : type, dims, values);
        return rewrite.builder.addConstant(rewrite.makeNameHint(role), tensor);
    };
    const auto addScalar = [&](const std::string& name, double defaultValue) {
        return addReals(name, {}, {rewrite.attribute(name) ? rewrite.attribute(name)->f() : defaultValue});
    };
    const std::string opType = node.op_type();
    if (opType == "ScaledTanh" || opType == "ParametricSoftplus") {
        const std::string scaled = rewrite.addValue("Mul", {node.input(0), addScalar("beta", 1)}, "scaled");
        node.set_input(0, rewrite.addValue(opType == "ScaledTanh" ? "Tanh" : "Softplus", {scaled}, "activated"));
    }
    rewrite.setInput(1, addScalar(opType == "ImageScaler" || opType == "Scale" ? "scale" : "alpha", 1));
    if (opType == "Affine")
        rewrite.insertNodeAfter("Add", {addScalar("beta", 0)});
    if (const onnx::AttributeProto* bias = rewrite.attribute("bias"); bias && !bias->floats().empty())
        rewrite.insertNodeAfter("Add",
                                {addReals("bias", {bias->floats_size(), 1, 1}, {std::from_range, bias->floats()})});
    node.set_op_type("Mul");
    node.clear_attribute();
}

void convertCropToSlice(const NodeRewrite& rewrite)
{
    Dims starts;
    Dims ends;
    for (const int axis : {0, 1}) { // `border` is left, top, right and bottom; `scale` is the height and the width
        const std::int64_t margin = rewrite.getListItem("border", 3 - axis, 0);
        starts.push_back(rewrite.getListItem("border", 1 - axis, 0));
        ends.push_back(rewrite.attribute("scale") ? starts.back() + rewrite.getListItem("scale", axis, 0)
                       : margin > 0               ? -margin
                                                  : std::numeric_limits<std::int64_t>::max());
    }
    rewrite.setIntegersInput(1, "starts", starts);
    rewrite.setIntegersInput(2, "ends", ends);
    rewrite.setIntegersInput(3, "axes", {2, 3});
    rewrite.node().set_op_type("Slice");
    rewrite.node().clear_attribute();
}

} // namespace lapidary
