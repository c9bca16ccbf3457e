#include "model/passes/opset/node_rewrite.h"

namespace lapidary {
namespace {

bool hasDefaultValue(const onnx::AttributeProto& actual, const OperatorSchema::Attribute* defined)
{
    if (!defined || !defined->defaultValue.has_type())
        return false;
    const onnx::AttributeProto& defaultAttribute = defined->defaultValue;
    return actual.i() == defaultAttribute.i() && actual.f() == defaultAttribute.f() &&
           actual.s() == defaultAttribute.s() && std::ranges::equal(actual.ints(), defaultAttribute.ints());
}

void conformAttributes(const NodeRewrite& rewrite, const OperatorSchema& oldSchema, const OperatorSchema& schema)
{
    for (int index = rewrite.node().attribute_size() - 1; index >= 0; --index) {
        const std::string name = rewrite.node().attribute(index).name();
        if (!schema.attribute(name) && !hasDefaultValue(*rewrite.takeAttribute(name), oldSchema.attribute(name)))
            rewrite.reject(formatMessage(Tr::tr("opset %1 does not support its attribute `%2`"), rewrite.target, name));
    }
    for (const OperatorSchema::Attribute& attribute : schema.attributes) {
        if (attribute.isRequired && !findAttribute(rewrite.node(), attribute.name))
            rewrite.reject(
                formatMessage(Tr::tr("opset %1 requires its attribute `%2`"), rewrite.target, attribute.name));
    }
}

void conformInputsAndOutputs(const NodeRewrite& rewrite, const OperatorSchema& schema)
{
    onnx::NodeProto& node = rewrite.node();
    const QString opset = QString::number(rewrite.target);
    for (int last = node.input_size() - 1; last >= 0 && !schema.input(last); --last) {
        if (rewrite.hasInput(last))
            rewrite.reject(Tr::tr("opset %1 does not support its input `%2`").arg(opset, node.input(last)));
        rewrite.truncateInputs(last);
    }
    for (int last = node.output_size() - 1; last >= 0 && !schema.output(last); --last) {
        if (rewrite.isOutputUsed(last))
            rewrite.reject(Tr::tr("opset %1 does not support its output `%2`").arg(opset, node.output(last)));
        node.mutable_output()->RemoveLast();
    }
    for (const auto& [index, slot] : std::views::enumerate(schema.inputs)) {
        if (slot.arity == OperatorSchema::Parameter::Arity::One && !rewrite.hasInput(static_cast<int>(index)))
            rewrite.reject(Tr::tr("opset %1 requires an input that it omits").arg(opset));
    }
}

void checkTypes(const NodeRewrite& rewrite, const OperatorSchema& schema)
{
    const QString opset = QString::number(rewrite.target);
    std::map<std::string, std::pair<std::string, ElementType>> typeBindings;
    const auto check = [&](const std::string& name, const OperatorSchema::Parameter& slot) {
        const ValueType type = rewrite.known(name).type;
        if (!slot.accepts(type))
            rewrite.reject(Tr::tr("opset %1 does not allow `%2` to be %3").arg(opset, name, formatTypeName(type)));
        if (type.element == 0 || slot.typeVariable.empty())
            return;
        const auto& [first, element] = typeBindings.try_emplace(slot.typeVariable, name, type.element).first->second;
        if (element != type.element)
            rewrite.reject(Tr::tr("opset %1 requires `%2` and `%3` to have the same type").arg(opset, first, name));
    };
    for (const auto& [index, name] : std::views::enumerate(rewrite.node().input()))
        check(name, *schema.input(index));
    for (const auto& [index, name] : std::views::enumerate(rewrite.node().output()))
        check(name, *schema.output(index));
}

} // namespace

void conformToSchema(const NodeRewrite& rewrite, const OperatorSchema& oldSchema)
{
    const OperatorSchema* schema = findOperatorSchema(rewrite.node(), rewrite.target);
    if (!schema)
        rewrite.reject(Tr::tr("the operator was introduced in opset %1").arg(findFirstOpset(rewrite.node())));
    if (schema->isDeprecated)
        rewrite.reject(Tr::tr("the operator is deprecated in opset %1").arg(rewrite.target));
    conformAttributes(rewrite, oldSchema, *schema);
    conformInputsAndOutputs(rewrite, *schema);
    checkTypes(rewrite, *schema);
}

} // namespace lapidary
