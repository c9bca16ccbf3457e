#include "model/passes/opset/node_rewrite.h"

#include "model/ir/constant.h"
#include "model/ir/graph/dead_code.h"

namespace lapidary {

const onnx::AttributeProto* NodeRewrite::attribute(const std::string& name) const
{
    const onnx::AttributeProto* found = findAttribute(node(), name);
    if (found && !found->ref_attr_name().empty())
        reject(Tr::tr("its `%1` comes from the function's caller").arg(name));
    return found;
}

std::optional<onnx::AttributeProto> NodeRewrite::takeAttribute(const std::string& name) const
{
    if (!attribute(name))
        return std::nullopt;
    onnx::AttributeProto removed = *attribute(name);
    eraseNamed(*node().mutable_attribute(), name);
    return removed;
}

std::int64_t NodeRewrite::getIntAttribute(const std::string& name, std::int64_t defaultValue) const
{
    return attribute(name) ? attribute(name)->i() : defaultValue;
}

std::int64_t NodeRewrite::getListItem(const std::string& name, int position, std::int64_t defaultValue) const
{
    const onnx::AttributeProto* list = attribute(name);
    return list && position < list->ints_size() ? list->ints(position) : defaultValue;
}

std::string NodeRewrite::getStringAttribute(const std::string& name, const std::string& defaultValue) const
{
    return attribute(name) ? attribute(name)->s() : defaultValue;
}

KnownValue NodeRewrite::known(const std::string& name) const
{
    if (const Tensor* created = rewriter.findCreatedConstant(name))
        return {{TypeKind::Tensor, created->type, makeStaticShape(created->dims)}};
    return matchContext.known(index.find(name, index.node(id).scope));
}

ValueType NodeRewrite::getInputType(int slot) const
{
    if (!hasInput(slot))
        reject(Tr::tr("it is missing an input"));
    return known(node().input(slot)).type;
}

std::optional<Tensor> NodeRewrite::findConstantInput(int slot) const
{
    if (!hasInput(slot))
        reject(Tr::tr("it is missing an input"));
    const std::string& name = node().input(slot);
    if (const Tensor* created = rewriter.findCreatedConstant(name))
        return *created;
    const ValueId value = index.find(name, index.node(id).scope);
    return value == noId ? std::nullopt : matchContext.findFixedElements(value);
}

Tensor NodeRewrite::getConstantInput(int slot) const
{
    const std::optional<Tensor> constant = findConstantInput(slot);
    if (!constant)
        reject(Tr::tr("`%1` would have to be a constant").arg(node().input(slot)));
    return *constant;
}

Dims NodeRewrite::readIntegerInput(int slot) const
{
    const Tensor tensor = getConstantInput(slot);
    return readIntegers(tensor);
}

std::vector<double> NodeRewrite::readRealInput(int slot) const
{
    const Tensor tensor = getConstantInput(slot);
    return readReals(tensor);
}

std::int64_t NodeRewrite::getInputRank(int slot) const
{
    const std::optional<Shape> shape = getInputType(slot).shape;
    if (!shape)
        reject(Tr::tr("the rank of `%1` is unknown").arg(node().input(slot)));
    return std::ssize(*shape);
}

bool NodeRewrite::isOutputUsed(int slot) const
{
    const std::vector<ValueId>& outputs = index.node(id).outputs;
    return slot < std::ssize(outputs) && outputs[slot] != noId && index.value(outputs[slot]).isUsed();
}

void NodeRewrite::setInput(int slot, const std::string& name) const
{
    while (node().input_size() <= slot)
        node().add_input();
    node().set_input(slot, name);
}

void NodeRewrite::setConstantInput(int slot, const std::string& role, const Tensor& tensor) const
{
    setInput(slot, rewriter.createConstant(index.node(id).scope, makeNameHint(role), tensor));
}

void NodeRewrite::setIntegersInput(int slot, const std::string& role, const Dims& values) const
{
    setConstantInput(slot, role, makeTensorFromIntegers(onnx::TensorProto::INT64, {std::ssize(values)}, values));
}

void NodeRewrite::truncateInputs(int count) const
{
    while (node().input_size() > count)
        node().mutable_input()->RemoveLast();
}

onnx::NodeProto& NodeRewrite::insertNodeAfter(const std::string& opType,
                                              const std::vector<std::string>& otherInputs) const
{
    if (node().output().empty())
        reject(Tr::tr("it has no output"));
    std::vector inputs{draft.makeUniqueName(makeNameHint("before_" + opType))};
    inputs.append_range(otherInputs);
    onnx::NodeProto& step = builder.addNode(opType, inputs, node().output(0));
    node().set_output(0, inputs.front());
    return step;
}

std::string NodeRewrite::addValue(const std::string& opType, const std::vector<std::string>& inputs,
                                  const std::string& role,
                                  std::initializer_list<std::pair<const char*, std::int64_t>> attributes) const
{
    onnx::NodeProto& added = builder.addNodeWithUniqueOutput(opType, inputs, makeNameHint(role));
    for (const auto& [name, value] : attributes)
        setInt(added, name, value);
    return added.output(0);
}

std::string NodeRewrite::makeNameHint(const std::string& role) const
{
    return (node().output().empty() ? node().op_type() : node().output(0)) + '_' + role;
}

void NodeRewrite::moveAttributeToInput(const std::string& name, int slot) const
{
    const std::optional<onnx::AttributeProto> removed = takeAttribute(name);
    if (!removed)
        return;
    const auto setFloats = [&](const Dims& dims, const std::vector<double>& values) {
        setConstantInput(slot, name, makeTensorFromReals(onnx::TensorProto::FLOAT, dims, values));
    };
    if (removed->has_f())
        setFloats({}, {removed->f()});
    else if (removed->floats_size() > 0)
        setFloats({removed->floats_size()}, {removed->floats().begin(), removed->floats().end()});
    else if (removed->has_i())
        setIntegersInput(slot, name, {removed->i()});
    else if (removed->ints_size() > 0)
        setIntegersInput(slot, name, {removed->ints().begin(), removed->ints().end()});
}

void NodeRewrite::moveAttributeToTypedInput(const std::string& name, int slot) const
{
    constexpr int firstWithCastLike = 15;
    if (!attribute(name))
        return;
    const ElementType type = getInputType(0).element;
    if (type == 0 && target < firstWithCastLike)
        reject(Tr::tr("the element type of `%1` is unknown").arg(node().input(0)));
    moveAttributeToInput(name, slot);
    if (type == 0)
        setInput(slot, addValue("CastLike", {node().input(slot), node().input(0)}, name));
    else if (type != onnx::TensorProto::FLOAT)
        setInput(slot, addValue("Cast", {node().input(slot)}, name, {{"to", type}}));
}

} // namespace lapidary
