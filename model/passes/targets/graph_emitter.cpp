#include "model/passes/targets/graph_emitter.h"

#include "model/analysis/operator_schema.h"

#include <QScopeGuard>

#include <charconv>

namespace lapidary {
namespace {

/// No name in a model starts with it.
constexpr char placeholderPrefix = '\0';

} // namespace

onnx::NodeProto makeNodeProto(const std::string& opType, const GraphEmitter::Names& inputs,
                              const GraphEmitter::Attributes& attributes)
{
    onnx::NodeProto node;
    node.set_op_type(opType);
    node.mutable_input()->Assign(inputs.begin(), inputs.end());
    for (const auto& [name, value] : attributes) {
        if (const auto* integer = std::get_if<std::int64_t>(&value))
            setInt(node, name, *integer);
        else if (const auto* number = std::get_if<double>(&value))
            setFloat(node, name, *number);
        else if (const auto* integers = std::get_if<Dims>(&value))
            setInts(node, name, *integers);
        else
            setString(node, name, std::get<std::string>(value));
    }
    return node;
}

GraphEmitter::GraphEmitter(Builder& builder, Draft& draft, ElementType numberType, const TargetLimits* target)
    : m_builder(builder), m_draft(draft), m_opset(builder.opset()), m_numberType(numberType), m_target(target)
{
}

bool GraphEmitter::supportsOperator(const std::string& opType) const
{
    return !m_target ||
           (m_target->listsOperator(opType) &&
            findFirstOpset(makeNodeProto(opType, {})) <= std::min(m_opset, m_target->maxOpset.value_or(m_opset)));
}

GraphEmitter::Name GraphEmitter::addNode(const std::string& opType, const Names& inputs, const Attributes& attributes)
{
    if (attributes.empty() && !supportsOperator(opType))
        return addEquivalent(opType, inputs);
    const onnx::NodeProto node = makeNodeProto(opType, inputs, attributes);
    const std::string key = node.SerializeAsString();
    if (!m_sharedValues.contains(key))
        m_sharedValues.emplace(key, addProto(node).front());
    return m_sharedValues.at(key);
}

GraphEmitter::Names GraphEmitter::addProto(onnx::NodeProto node, int outputCount)
{
    if (!supportsOperator(node.op_type()))
        throw MatchFailure();
    node.clear_output();
    for (int slot = 0; slot < outputCount; ++slot)
        node.add_output(placeholderPrefix + std::to_string(m_placeholderCount++));
    return {std::from_range, m_nodes.emplace_back(std::move(node)).output()};
}

GraphEmitter::Name GraphEmitter::addNodeWithAxes(const std::string& opType, const Name& input, const Dims& axes,
                                                 const Attributes& attributes)
{
    const int firstWithAxesAsInput = opType.starts_with("Reduce") && opType != "ReduceSum" ? 18 : 13;
    if (m_opset >= firstWithAxesAsInput)
        return addNode(opType, {input, addIntegers(axes)}, attributes);
    Attributes all = attributes;
    all.push_back({"axes", axes});
    return addNode(opType, {input}, all);
}

GraphEmitter::Name GraphEmitter::parseTerm(std::string_view& text, const Variables& variables)
{
    text.remove_prefix(text.find_first_not_of("(, "));
    const std::string token(text.substr(0, text.find_first_of("(,)")));
    text.remove_prefix(token.size());
    if (text.starts_with('(')) {
        Names operands;
        while (!text.starts_with(')'))
            operands.push_back(parseTerm(text, variables));
        text.remove_prefix(1);
        return token == "Number" ? addCast(operands.front(), m_numberType) : addNode(token, operands);
    }
    if (const auto found = variables.find(token); found != variables.end())
        return found->second.index() == 0 ? std::get<Name>(found->second) : addNumber(std::get<double>(found->second));
    double number = 0;
    if (std::from_chars(token.data(), token.data() + token.size(), number).ec != std::errc())
        throw MatchFailure(); // an attribute of an operator that a formula has introduced
    return addNumber(number);
}

GraphEmitter::Name GraphEmitter::addFormula(std::string_view formula, const Variables& variables)
{
    return parseTerm(formula, variables);
}

GraphEmitter::Name GraphEmitter::addEquivalent(const std::string& opType, const Names& inputs, Variables variables)
{
    if (!m_operatorsInExpansion.insert(opType).second)
        throw MatchFailure();
    const auto endExpansion = qScopeGuard([&] { m_operatorsInExpansion.erase(opType); });
    for (const auto& [variable, input] : std::views::zip(std::array{"a", "b", "c"}, inputs))
        variables[variable] = input;
    for (const Formula& formula : getFormulas()) {
        if (formula.opType != opType || formula.inputCount != inputs.size() ||
            (getElementInfo(m_numberType).isInteger() && !formula.acceptsIntegers))
            continue;
        if (const std::optional<Name> result = tryEmit([&] { return addFormula(formula.text, variables); }))
            return *result;
    }
    throw MatchFailure();
}

GraphEmitter::Name GraphEmitter::addReshape(const Name& input, const Dims& dims)
{
    return addNode("Reshape", {input, addIntegers(dims)});
}

GraphEmitter::Name GraphEmitter::addSlice(const Name& input, std::int64_t axis, std::int64_t start, std::int64_t end,
                                          std::int64_t step)
{
    return addNode("Slice",
                   {input, addIntegers({start}), addIntegers({end}), addIntegers({axis}), addIntegers({step})});
}

GraphEmitter::Name GraphEmitter::addConstant(const Tensor& tensor)
{
    return m_constants.emplace_back(placeholderPrefix + std::to_string(m_placeholderCount++), tensor).first;
}

GraphEmitter::Name GraphEmitter::addNumber(double number)
{
    Name& name = m_sharedValues[std::format("{}", number)];
    return name = name.empty() ? addNumbers({}, std::array{number}) : name;
}

GraphEmitter::Name GraphEmitter::addNumbers(const Dims& dims, std::span<const double> numbers)
{
    return addConstant(makeTensorFromReals(m_numberType, dims, numbers));
}

GraphEmitter::Name GraphEmitter::addIntegers(const Dims& integers)
{
    Name& name = m_sharedValues[std::format("{}", integers)];
    if (name.empty())
        name = addConstant(makeTensorFromIntegers(onnx::TensorProto::INT64, {std::ssize(integers)}, integers));
    return name;
}

std::optional<GraphEmitter::Name> GraphEmitter::tryEmit(const std::function<Name()>& emitNodes)
{
    const size_t nodeCount = m_nodes.size();
    const size_t constantCount = m_constants.size();
    const std::map<std::string, Name> sharedValues = m_sharedValues;
    try {
        return emitNodes();
    } catch (const MatchFailure&) {
        m_nodes.resize(nodeCount);
        m_constants.resize(constantCount);
        m_sharedValues = sharedValues;
        return std::nullopt;
    }
}

std::vector<std::string> GraphEmitter::listOperators() const
{
    const std::set<std::string> names(std::from_range, m_nodes | std::views::transform(&onnx::NodeProto::op_type));
    return {std::from_range, names};
}

std::vector<onnx::NodeProto*> GraphEmitter::commit(const std::string& nameHint,
                                                   const std::vector<std::pair<Name, std::string>>& results)
{
    std::map<Name, std::string> names;
    for (const auto& [placeholder, tensor] : m_constants)
        names[placeholder] = m_builder.addConstant(nameHint + "_constant", tensor);
    for (const auto& [result, name] : results) {
        if (result.starts_with(placeholderPrefix) && names.try_emplace(result, name).second)
            continue;
        m_nodes.emplace_back(makeNodeProto("Identity", {result})).add_output(name);
    }
    const auto resolve = [&](const Name& name, const std::string& opType) {
        if (name.starts_with(placeholderPrefix) && !names.contains(name))
            names[name] = m_draft.makeUniqueName(nameHint + '_' + opType);
        return name.starts_with(placeholderPrefix) ? names[name] : name;
    };
    return mapToVector(m_nodes, [&](const onnx::NodeProto& node) {
        const auto resolveName = [&](const Name& name) { return resolve(name, node.op_type()); };
        onnx::NodeProto& added =
            m_builder.addNode(node.op_type(), mapToVector(node.input(), resolveName), resolveName(node.output(0)));
        for (const Name& output : node.output() | std::views::drop(1))
            added.add_output(resolveName(output));
        *added.mutable_attribute() = node.attribute();
        if (node.has_doc_string())
            added.set_doc_string(node.doc_string());
        return &added;
    });
}

} // namespace lapidary
