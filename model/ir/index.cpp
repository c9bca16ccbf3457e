#include "model/ir/index.h"

namespace lapidary {
namespace {

void sortUnique(std::vector<ValueId>& ids)
{
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
}

/// Returns null unless `node` is a Constant whose value is not a reference to a function's attribute.
const onnx::AttributeProto* findConstantAttribute(const onnx::NodeProto& node)
{
    if (!isOp(node, "Constant"))
        return nullptr;
    const auto found = std::ranges::find_if(node.attribute(), [](const onnx::AttributeProto& attribute) {
        const std::string& name = attribute.name();
        return attribute.ref_attr_name().empty() &&
               (name == "value" ? attribute.has_t() : name == "sparse_value" || name.starts_with("value_"));
    });
    return found == node.attribute().end() ? nullptr : &*found;
}

} // namespace

Index::Index(const onnx::ModelProto& model) : m_model(&model)
{
    m_nodes.reserve(model.graph().node_size());
    m_values.reserve(model.graph().node_size() + model.graph().initializer_size() + model.graph().input_size());
    addScope({.graph = &model.graph()});
    for (const onnx::FunctionProto& function : model.functions())
        addScope({.function = &function});
    resolveCalls();
}

void Index::addScope(Scope scope)
{
    const auto id = static_cast<ScopeId>(m_scopes.size());
    const onnx::GraphProto* graph = scope.graph;
    const onnx::FunctionProto* function = scope.function;
    m_scopes.push_back(std::move(scope));

    // Define all names first, so that the inputs of unsorted nodes resolve.
    defineValues(id);
    for (size_t i = 0; i < m_scopes[id].nodes.size(); ++i) // NOLINT(modernize-loop-convert): subgraphs grow m_scopes
        connectNode(m_scopes[id].nodes[i]);

    const auto addOutput = [&](std::string_view name, const onnx::ValueInfoProto* declared) {
        const ValueId output = resolveUse(name, id);
        m_scopes[id].outputs.push_back(output);
        Value& value = m_values[output];
        value.isOutput = true;
        if (!value.declared && value.scope == id)
            value.declared = declared;
    };
    if (graph) {
        for (const onnx::ValueInfoProto& output : graph->output())
            addOutput(output.name(), &output);
    } else {
        for (const std::string& output : function->output())
            addOutput(output, nullptr);
    }
    for (const onnx::ValueInfoProto& info : graph ? graph->value_info() : function->value_info()) {
        const auto found = m_scopes[id].names.find(info.name());
        if (found != m_scopes[id].names.end() && !m_values[found->second].declared)
            m_values[found->second].declared = &info;
    }
    sortUnique(m_scopes[id].captures);
}

void Index::defineValues(ScopeId id)
{
    Scope& scope = m_scopes[id];
    const auto& nodes = scope.graph ? scope.graph->node() : scope.function->node();
    scope.names.reserve(nodes.size() + (scope.graph ? scope.graph->initializer_size() : 0));
    scope.nodes.reserve(nodes.size());

    const auto addInput = [&](std::string_view name, const onnx::ValueInfoProto* declared) {
        Value& value = m_values[scope.inputs.emplace_back(defineValue(name, id))];
        value.isRedefined |= value.isInput;
        value.isInput = true;
        value.declared = declared;
    };
    const auto addInitializer = [&](std::string_view name) -> Value& {
        Value& value = m_values[defineValue(name, id)];
        value.isRedefined |= value.isInitializer();
        return value;
    };
    if (scope.graph) {
        for (const onnx::ValueInfoProto& input : scope.graph->input())
            addInput(input.name(), &input);
        for (const onnx::TensorProto& tensor : scope.graph->initializer())
            addInitializer(tensor.name()).initializer = &tensor;
        for (const onnx::SparseTensorProto& tensor : scope.graph->sparse_initializer())
            addInitializer(tensor.values().name()).sparseInitializer = &tensor;
    } else {
        for (const std::string& input : scope.function->input())
            addInput(input, nullptr);
    }

    for (const onnx::NodeProto& proto : nodes) {
        const NodeId nodeId = scope.nodes.emplace_back(static_cast<NodeId>(m_nodes.size()));
        Node& node = m_nodes.emplace_back(&proto, id);
        for (const std::string& name : proto.output()) {
            const ValueId output = node.outputs.emplace_back(name.empty() ? noId : defineValue(name, id));
            if (output == noId)
                continue;
            Value& value = m_values[output];
            if (value.isDefined()) {
                value.isRedefined = true;
            } else {
                value.producer = nodeId;
                value.constantAttribute = findConstantAttribute(proto);
            }
        }
    }
}

void Index::connectNode(NodeId id)
{
    const onnx::NodeProto& proto = *m_nodes[id].proto;
    const ScopeId scope = m_nodes[id].scope;
    m_nodes[id].inputs.reserve(proto.input_size());
    for (int slot = 0; slot < proto.input_size(); ++slot) {
        const ValueId input = proto.input(slot).empty() ? noId : resolveUse(proto.input(slot), scope);
        m_nodes[id].inputs.push_back(input);
        if (input != noId)
            m_values[input].uses.push_back({id, slot});
    }
    forEachSubgraph(proto, [&](const onnx::AttributeProto& attribute, const onnx::GraphProto& graph) {
        const auto inner = static_cast<ScopeId>(m_scopes.size());
        addScope({.graph = &graph, .parent = scope, .owner = id, .attribute = attribute.name()});
        m_nodes[id].subgraphs.push_back(inner);
        m_nodes[id].captures.append_range(m_scopes[inner].captures);
    });
    sortUnique(m_nodes[id].captures);
}

ValueId Index::defineValue(std::string_view name, ScopeId scope)
{
    const auto [entry, added] = m_scopes[scope].names.try_emplace(name, static_cast<ValueId>(m_values.size()));
    if (added)
        m_values.emplace_back(name, scope);
    return entry->second;
}

ValueId Index::resolveUse(std::string_view name, ScopeId scope)
{
    const ValueId id = find(name, scope);
    if (id == noId)
        return defineValue(name, scope);
    for (ScopeId inner = scope; inner != m_values[id].scope; inner = m_scopes[inner].parent)
        m_scopes[inner].captures.push_back(id);
    return id;
}

void Index::resolveCalls()
{
    std::map<std::tuple<std::string_view, std::string_view, std::string_view>, ScopeId> functions;
    for (const auto& [id, scope] : std::views::enumerate(m_scopes)) {
        if (const onnx::FunctionProto* function = scope.function)
            functions.try_emplace({function->domain(), function->name(), function->overload()}, id);
    }
    if (functions.empty())
        return;
    for (Node& node : m_nodes) {
        const auto found = functions.find({node.proto->domain(), node.proto->op_type(), node.proto->overload()});
        if (found != functions.end())
            node.callee = found->second;
    }
}

ValueId Index::find(std::string_view name, ScopeId scope) const
{
    for (; scope != noId; scope = m_scopes[scope].parent) {
        if (const auto found = m_scopes[scope].names.find(name); found != m_scopes[scope].names.end())
            return found->second;
    }
    return noId;
}

std::vector<ValueId> Index::getRequiredInputs() const
{
    std::vector<ValueId> inputs = m_scopes[mainScope].inputs;
    std::erase_if(inputs, [&](ValueId id) { return m_values[id].isInitializer(); });
    return inputs;
}

std::vector<ValueId> Index::getOverridableInitializers() const
{
    std::vector<ValueId> inputs = m_scopes[mainScope].inputs;
    std::erase_if(inputs, [&](ValueId id) { return !m_values[id].isInitializer(); });
    return inputs;
}

bool Index::isOverridable(ValueId id) const
{
    const Value& value = m_values[id];
    return value.isInput && (value.scope != mainScope || m_model->ir_version() >= onnx::IR_VERSION_2019_1_22);
}

ScopeId Index::getRootScope(ScopeId id) const
{
    while (m_scopes[id].parent != noId)
        id = m_scopes[id].parent;
    return id;
}

int Index::opset(std::string_view domain, ScopeId scope) const
{
    const onnx::FunctionProto* function = m_scopes[getRootScope(scope)].function;
    for (const onnx::OperatorSetIdProto& entry : function ? function->opset_import() : m_model->opset_import()) {
        if (entry.domain() == domain || (isDefaultDomain(domain) && isDefaultDomain(entry.domain())))
            return static_cast<int>(entry.version());
    }
    return 0;
}

std::vector<bool> Index::markDownstreamValues(std::span<const ValueId> seeds) const
{
    std::vector<bool> reached(m_values.size());
    std::vector<bool> visited(m_nodes.size());
    std::vector<std::vector<NodeId>> capturedBy(m_values.size());
    for (const auto& [id, node] : std::views::enumerate(m_nodes)) {
        for (const ValueId captured : node.captures)
            capturedBy[captured].push_back(static_cast<NodeId>(id));
    }

    std::vector<ValueId> pending(seeds.begin(), seeds.end());
    const auto visit = [&](NodeId id) {
        if (visited[id])
            return;
        visited[id] = true;
        const Node& node = m_nodes[id];
        pending.append_range(node.outputs);
        for (const ScopeId inner : node.subgraphs)
            pending.append_range(m_scopes[inner].inputs);
        if (node.callee != noId)
            pending.append_range(m_scopes[node.callee].inputs);
    };
    while (!pending.empty()) {
        const ValueId id = pending.back();
        pending.pop_back();
        if (id == noId || reached[id])
            continue;
        reached[id] = true;
        std::ranges::for_each(m_values[id].uses, visit, &Use::node);
        std::ranges::for_each(capturedBy[id], visit);
    }
    return reached;
}

QStringList Index::getNames(std::span<const ValueId> ids) const
{
    return mapToStrings(ids, [this](ValueId id) { return id == noId ? QString() : toQt(value(id).name); });
}

QString Index::describe(NodeId id) const
{
    const onnx::NodeProto& node = *m_nodes[id].proto;
    if (!node.name().empty())
        return Tr::tr("node `%1` (%2)").arg(node.name(), node.op_type());
    if (node.output_size() > 0)
        return Tr::tr("the %1 node that produces `%2`").arg(node.op_type(), node.output(0));
    return Tr::tr("a %1 node with no name and no output").arg(node.op_type());
}

Diagnostic Index::nameLocation(Diagnostic diagnostic) const
{
    if (diagnostic.nodeName.isEmpty() && diagnostic.node != noId && diagnostic.node < std::ssize(m_nodes)) {
        const onnx::NodeProto& node = *m_nodes[diagnostic.node].proto;
        diagnostic.nodeName =
            QString::fromStdString(node.name().empty() && node.output_size() > 0 ? node.output(0) : node.name());
    }
    if (diagnostic.valueName.isEmpty() && diagnostic.value != noId && diagnostic.value < std::ssize(m_values))
        diagnostic.valueName = QString::fromUtf8(m_values[diagnostic.value].name);
    return diagnostic;
}

int getStandardOpset(const Index& index)
{
    for (ScopeId scope = 0; scope < std::ssize(index.scopes()); ++scope) {
        if (const int opset = index.opset("", scope))
            return opset;
    }
    return 0;
}

} // namespace lapidary
