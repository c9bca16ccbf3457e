#include "model/ir/graph/rewriter.h"

#include "model/ir/graph/dead_code.h"

namespace lapidary {
namespace {

void inlineCall(Draft& draft, Builder& builder, const Index& index, NodeId id)
{
    const onnx::NodeProto& call = *index.node(id).proto;
    onnx::FunctionProto body = *index.scope(index.node(id).callee).function;
    for (const onnx::OperatorSetIdProto& entry : body.opset_import())
        builder.import(entry.domain(), static_cast<int>(entry.version()));

    std::unordered_map<std::string, std::string> names{{"", ""}};
    for (int slot = 0; slot < body.input_size(); ++slot)
        names[body.input(slot)] = slot < call.input_size() ? call.input(slot) : "";
    for (const auto& [inner, outer] : std::views::zip(body.output(), call.output())) {
        if (!outer.empty() && !names.try_emplace(inner, outer).second)
            builder.addNode("Identity", {names[inner]}, outer);
    }
    const std::string prefix = (call.name().empty() && call.output_size() > 0 ? call.output(0) : call.name()) + '/';
    const auto rename = [&](std::string* name) {
        *name = names.contains(*name) ? names[*name] : names[*name] = draft.makeUniqueName(prefix + *name);
    };
    forEachNestedNode(
        *body.mutable_node(), [&](onnx::NodeProto& node) { renameInNode(node, rename); },
        [&](onnx::GraphProto& graph) { renameInGraph(graph, rename); });
    bindAttributes(body, call); // last, because a graph attribute of the call uses the caller's names
    for (onnx::NodeProto& node : *body.mutable_node()) {
        node.set_name(builder.makeUniqueNodeName(prefix + (node.name().empty() ? node.op_type() : node.name())));
        *draft.nodes(index.node(id).scope).Add() = node;
    }
}

std::string makeFunctionKey(const onnx::FunctionProto& function)
{
    return function.domain() + '\0' + function.name() + '\0' + function.overload();
}

/// A function that forwards its own attributes must be inlined first: only then is it known whether they are set.
void addForwardingCallers(const Index& index, std::set<ScopeId>& functions)
{
    for (bool hasChanged = true; std::exchange(hasChanged, false);) {
        for (const Node& node : index.nodes()) {
            if (functions.contains(node.callee) && index.getRootScope(node.scope) != mainScope &&
                hasReferenceAttribute(*node.proto))
                hasChanged |= functions.insert(index.getRootScope(node.scope)).second;
        }
    }
}

/// Removes the functions, and the imports of domains that only they used.
void removeFunctions(onnx::ModelProto& skeleton, const std::set<std::string>& keys)
{
    std::set<std::string> unused;
    for (const onnx::FunctionProto& function : skeleton.functions()) {
        if (!isDefaultDomain(function.domain()))
            unused.insert(function.domain());
    }
    eraseIf(*skeleton.mutable_functions(),
            [&](const auto& function) { return keys.contains(makeFunctionKey(function)); });
    const auto markUsed = [&](const onnx::NodeProto& node) { unused.erase(node.domain()); };
    forEachNestedNode(*skeleton.mutable_graph()->mutable_node(), markUsed);
    for (onnx::FunctionProto& function : *skeleton.mutable_functions()) {
        unused.erase(function.domain());
        forEachNestedNode(*function.mutable_node(), markUsed);
    }
    const auto isUnused = [&](const onnx::OperatorSetIdProto& entry) { return unused.contains(entry.domain()); };
    eraseIf(*skeleton.mutable_opset_import(), isUnused);
    for (onnx::FunctionProto& function : *skeleton.mutable_functions())
        eraseIf(*function.mutable_opset_import(), isUnused);
}

} // namespace

bool hasReferenceAttribute(const onnx::NodeProto& node)
{
    return std::ranges::any_of(node.attribute(), [](const auto& each) { return !each.ref_attr_name().empty(); });
}

Model inlineFunctions(const Model& original, const std::set<ScopeId>& functions)
{
    std::set<ScopeId> all = functions;
    addForwardingCallers(original.index(), all);
    std::set<std::string> keys;
    for (const ScopeId id : all)
        keys.insert(makeFunctionKey(*original.index().scope(id).function));

    Model model = original;
    for (size_t depth = 0; !keys.empty(); ++depth) {
        const Index& index = model.index();
        const auto shouldInline = [&](ScopeId id) {
            return id != noId && index.scope(id).function && keys.contains(makeFunctionKey(*index.scope(id).function));
        };
        std::vector<NodeId> calls;
        for (NodeId id = 0; id < std::ssize(index.nodes()); ++id) {
            if (shouldInline(index.node(id).callee) && !shouldInline(index.getRootScope(index.node(id).scope)))
                calls.push_back(id);
        }
        if (calls.empty())
            return model.applyMutation([&](Draft& draft) { removeFunctions(draft.skeleton(), keys); });
        constexpr size_t maxNodes = 2'000'000;
        if (depth > keys.size() || index.nodes().size() > maxNodes)
            throwError(DiagnosticCode::UnsupportedConversion,
                       Tr::tr("Cannot inline %1: its function calls itself, or expands to millions of nodes."),
                       index.describe(calls.front()));
        Rewriter rewriter(model);
        for (const NodeId id : calls)
            inlineCall(rewriter.draft(), rewriter.getBuilder(index.node(id).scope), index, id);
        removeNodes(rewriter.draft(), index, calls, true);
        model = std::move(rewriter).commit(Rewriter::Cleanup::None);
    }
    return model;
}

Model inlineAllFunctions(const Model& model)
{
    std::set<ScopeId> functions;
    for (const auto& [id, scope] : std::views::enumerate(model.index().scopes())) {
        if (scope.function)
            functions.insert(static_cast<ScopeId>(id));
    }
    return inlineFunctions(model, functions);
}

void forEachNestedNode(NodeList& nodes, const std::function<void(onnx::NodeProto&)>& visit,
                       const std::function<void(onnx::GraphProto&)>& visitGraph)
{
    for (onnx::NodeProto& node : nodes) {
        forEachSubgraph(node, [&](const onnx::AttributeProto&, const onnx::GraphProto& subgraph) {
            auto& graph = const_cast<onnx::GraphProto&>(subgraph);
            if (visitGraph)
                visitGraph(graph);
            forEachNestedNode(*graph.mutable_node(), visit, visitGraph);
        });
        visit(node);
    }
}

void bindAttributes(onnx::FunctionProto& function, const onnx::NodeProto& call)
{
    forEachNestedNode(*function.mutable_node(), [&](onnx::NodeProto& node) {
        for (onnx::AttributeProto& attribute : *node.mutable_attribute()) {
            if (attribute.ref_attr_name().empty())
                continue;
            const onnx::AttributeProto* boundAttribute = findAttribute(call, attribute.ref_attr_name());
            for (const onnx::AttributeProto& defaultAttribute : function.attribute_proto())
                boundAttribute = !boundAttribute && defaultAttribute.name() == attribute.ref_attr_name()
                                     ? &defaultAttribute
                                     : boundAttribute;
            const std::string name = boundAttribute ? attribute.name() : "";
            attribute = boundAttribute ? *boundAttribute : onnx::AttributeProto();
            attribute.set_name(name);
        }
        eraseNamed(*node.mutable_attribute(), "");
    });
}

} // namespace lapidary
