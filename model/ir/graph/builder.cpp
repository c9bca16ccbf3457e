#include "model/ir/graph/builder.h"

namespace lapidary {
namespace {

/// A subgraph may list an outer value as its output, which also counts as a use.
void replaceSubgraphOutputUses(Draft& draft, const Index& index, ValueId value, std::string_view name)
{
    for (const auto& [id, scope] : std::views::enumerate(index.scopes())) {
        for (const auto& [slot, output] : std::views::enumerate(scope.outputs)) {
            if (output == value && id != index.value(value).scope)
                draft.graph(id)->mutable_output(slot)->set_name(name);
        }
    }
}

} // namespace

Builder::Builder(Draft& draft, const Index& index, ScopeId scope)
    : m_draft(draft), m_scope(scope), m_root(index.getRootScope(scope))
{
}

int Builder::opset()
{
    return import("", getMaxOpsetForIrVersion(m_draft.skeleton().ir_version()));
}

int Builder::import(const std::string& domain, int version)
{
    const auto importInto = [&](auto& owner) {
        if (const onnx::OperatorSetIdProto* entry = findImport(owner.opset_import(), domain))
            return static_cast<int>(entry->version());
        onnx::OperatorSetIdProto& entry = *owner.add_opset_import();
        entry.set_domain(domain);
        entry.set_version(version);
        return version;
    };
    version = importInto(m_draft.skeleton());
    return m_root == mainScope ? version : importInto(*m_draft.function(m_root));
}

onnx::NodeProto& Builder::addNode(const std::string& opType, const std::vector<std::string>& inputs,
                                  const std::string& output)
{
    opset();
    const std::string name = makeUniqueNodeName(output + '/' + opType);
    onnx::NodeProto& node = *m_draft.nodes(m_scope).Add();
    node.set_op_type(opType);
    node.set_name(name);
    node.mutable_input()->Assign(inputs.begin(), inputs.end());
    node.add_output(output);
    return node;
}

onnx::NodeProto& Builder::addNodeWithUniqueOutput(const std::string& opType, const std::vector<std::string>& inputs,
                                                  const std::string& stem)
{
    return addNode(opType, inputs, m_draft.makeUniqueName(stem));
}

onnx::NodeProto& Builder::addUnsqueeze(const std::string& input, const std::vector<std::int64_t>& axes,
                                       const std::string& output)
{
    constexpr int firstWithAxesAsInput = 13;
    if (opset() >= firstWithAxesAsInput)
        return addNode("Unsqueeze", {input, addIntegers(output + "_axes", axes)}, output);
    onnx::NodeProto& node = addNode("Unsqueeze", {input}, output);
    setInts(node, "axes", axes);
    return node;
}

std::string Builder::addConstant(const std::string& stem, const Tensor& tensor)
{
    std::string name = m_draft.makeUniqueName(stem);
    if (m_root != mainScope) {
        onnx::NodeProto& node = addNode("Constant", {}, name);
        m_draft.setTensor(*resetAttribute(node, "value", onnx::AttributeProto::TENSOR).mutable_t(), tensor);
        return name;
    }
    // A subgraph's operator determines its inputs, so the main graph lists the constant instead.
    const bool mustBeInput = m_draft.skeleton().ir_version() < minIrVersionForNonInputInitializers;
    onnx::GraphProto& graph = *m_draft.graph(mustBeInput ? mainScope : m_scope);
    onnx::TensorProto& proto = *graph.add_initializer();
    proto.set_name(name);
    m_draft.setTensor(proto, tensor);
    if (mustBeInput)
        setDeclaration(*graph.add_input(), name, getTensorType(proto));
    return name;
}

std::string Builder::addIntegers(const std::string& stem, const std::vector<std::int64_t>& values)
{
    return addConstant(stem, makeTensorFromIntegers(onnx::TensorProto::INT64, {std::ssize(values)}, values));
}

void Builder::declare(const std::string& name, const ValueType& type)
{
    onnx::GraphProto* graph = m_draft.graph(m_scope);
    if (graph) {
        if (const auto output = std::ranges::find(*graph->mutable_output(), name, &onnx::ValueInfoProto::name);
            output != graph->mutable_output()->end()) {
            setDeclaration(*output, name, type);
            return;
        }
    }
    auto& list = graph ? *graph->mutable_value_info() : *m_draft.function(m_scope)->mutable_value_info();
    const auto found = std::ranges::find(list, name, &onnx::ValueInfoProto::name);
    setDeclaration(found == list.end() ? *list.Add() : *found, name, type);
}

std::string Builder::makeUniqueNodeName(const std::string& baseName)
{
    if (m_nodeNames.empty()) {
        for (const onnx::NodeProto& node : m_draft.nodes(m_scope))
            m_nodeNames.insert(node.name());
    }
    return reserveUniqueName(baseName, m_nodeNames);
}

std::string reserveUniqueName(const std::string& baseName, std::unordered_set<std::string>& usedNames)
{
    std::string name = baseName;
    for (int number = 2; !usedNames.insert(name).second; ++number)
        name = std::format("{}_{}", baseName, number);
    return name;
}

void setDeclaration(onnx::ValueInfoProto& info, std::string_view name, const ValueType& type)
{
    info.set_name(name);
    storeType(type, *info.mutable_type());
}

onnx::AttributeProto& resetAttribute(onnx::NodeProto& node, const std::string& name,
                                     onnx::AttributeProto::AttributeType type)
{
    const auto found = std::ranges::find(*node.mutable_attribute(), name, &onnx::AttributeProto::name);
    onnx::AttributeProto& attribute = found == node.mutable_attribute()->end() ? *node.add_attribute() : *found;
    const std::string doc = attribute.doc_string();
    attribute.Clear();
    attribute.set_name(name);
    attribute.set_type(type);
    if (!doc.empty())
        attribute.set_doc_string(doc);
    return attribute;
}

void setInt(onnx::NodeProto& node, const std::string& name, std::int64_t value)
{
    resetAttribute(node, name, onnx::AttributeProto::INT).set_i(value);
}

void setFloat(onnx::NodeProto& node, const std::string& name, double value)
{
    resetAttribute(node, name, onnx::AttributeProto::FLOAT).set_f(static_cast<float>(value));
}

void setInts(onnx::NodeProto& node, const std::string& name, const std::vector<std::int64_t>& values)
{
    resetAttribute(node, name, onnx::AttributeProto::INTS).mutable_ints()->Assign(values.begin(), values.end());
}

void setString(onnx::NodeProto& node, const std::string& name, const std::string& value)
{
    resetAttribute(node, name, onnx::AttributeProto::STRING).set_s(value);
}

void connectInput(Draft& draft, const Index& index, Use use, ValueId source)
{
    const std::string_view name = index.value(source).name;
    if (index.find(name, index.node(use.node).scope) != source)
        throwError({DiagnosticCode::NameConflict,
                    Tr::tr("%1 cannot consume `%2`: in its scope, that name is undefined or refers to "
                           "another value. Rename the value, or choose another.")
                        .arg(index.describe(use.node), name),
                    use.node});
    draft.node(use.node).set_input(use.slot, name);
}

void replaceAllUses(Draft& draft, const Index& index, ValueId value, ValueId source)
{
    for (const Use& use : index.value(value).uses)
        connectInput(draft, index, use, source);
    replaceSubgraphOutputUses(draft, index, value, index.value(source).name);
}

void replaceAllUses(Draft& draft, const Index& index, ValueId value, const std::string& newName)
{
    for (const Use& use : index.value(value).uses)
        draft.node(use.node).set_input(use.slot, newName);
    replaceSubgraphOutputUses(draft, index, value, newName);
}

void renameScopeOutput(Draft& draft, const Index& index, ScopeId scope, ValueId id, std::string_view name)
{
    for (const auto& [slot, output] : std::views::enumerate(index.scope(scope).outputs)) {
        if (output == id && draft.graph(scope))
            draft.graph(scope)->mutable_output(slot)->set_name(name);
        else if (output == id)
            draft.function(scope)->set_output(slot, name);
    }
}

std::map<ValueId, std::string> detachOutputs(Draft& draft, const Index& index, std::span<const ValueId> outputs,
                                             const std::string& suffix)
{
    NewNames names;
    for (const ValueId id : outputs) {
        if (!names.contains(id))
            names[id] = draft.makeUniqueName(std::string(index.value(id).name) + suffix);
    }
    renameValues(draft, index, names);
    for (const ValueId id : names | std::views::keys)
        renameScopeOutput(draft, index, index.value(id).scope, id, index.value(id).name);
    return names;
}

} // namespace lapidary
