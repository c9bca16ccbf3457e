#include "model/layout/group_tree.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

namespace lapidary {
namespace {

constexpr int maxNameScopeDepth = 12;

std::string_view findMetadata(const onnx::NodeProto& node, std::string_view key)
{
    const auto found = std::ranges::find(node.metadata_props(), key, &onnx::StringStringEntryProto::key);
    return found == node.metadata_props().end() ? std::string_view() : found->value();
}

/// Returns the node's enclosing modules, outermost first, followed by the node's name. Empty if it declares no modules.
std::vector<std::string_view> splitScopePath(const onnx::NodeProto& node)
{
    std::vector<std::string_view> parts;
    // ['', 'layer1', 'layer1.0', 'conv2d']
    if (const std::string_view list = findMetadata(node, "pkg.torch.onnx.name_scopes"); !list.empty()) {
        const std::vector<std::string_view> pieces = absl::StrSplit(list, '\'');
        for (size_t i = 1; i < pieces.size(); i += 2)
            parts.push_back(pieces[i]);
        // : ResNet/layer1: Sequential/conv2d: aten.conv2d.default
    } else if (const std::string_view path = findMetadata(node, "namespace"); !path.empty()) {
        for (const std::string_view part : absl::StrSplit(path, '/'))
            parts.push_back(part.substr(0, part.find(':')));
    } else if (node.name().contains('/')) {
        parts = absl::StrSplit(node.name(), '/');
    }
    return parts;
}

} // namespace

NameScopes::NameScopes(const Index& index, const DataflowAnalysis& flow) : m_scopeOf(index.nodes().size(), noId)
{
    for (NodeId id = 0; id < std::ssize(index.nodes()); ++id) {
        if (flow.hasBox(id))
            m_scopeOf[id] = addDeclaredScope(*index.node(id).proto);
    }
    clearPrefixOnlyScopes(index);
    if (m_entries.size() > 1)
        assignUnscopedNodes(index, flow);
}

/// Undoes a prefix's effect: `enc/Identity_7` is unscoped, as `enc//block/Add` shows, and not in a module `enc`.
void NameScopes::clearPrefixOnlyScopes(const Index& index)
{
    absl::flat_hash_set<std::string_view> prefixes;
    for (const Node& node : index.nodes()) {
        if (const std::string_view name = node.proto->name(); name.contains("//"))
            prefixes.insert(name.substr(0, name.find("//")));
    }
    for (NodeId id = 0; !prefixes.empty() && id < std::ssize(index.nodes()); ++id) {
        if (const std::string_view name = index.node(id).proto->name();
            prefixes.contains(name.substr(0, name.rfind('/'))))
            m_scopeOf[id] = noId;
    }
}

int NameScopes::findChildContaining(int outer, NodeId node) const
{
    int scope = m_scopeOf[node];
    while (scope != noId && m_entries[scope].parent != outer)
        scope = m_entries[scope].parent;
    return scope;
}

std::string_view NameScopes::name(int scope) const
{
    const std::string_view name = m_entries[scope].name;
    const std::string_view outer = m_entries[m_entries[scope].parent].name;
    const bool repeats =
        !outer.empty() && name.size() > outer.size() + 1 && name.starts_with(outer) && name[outer.size()] == '.';
    if (!repeats)
        return name;
    if (!absl::ascii_isdigit(name[outer.size() + 1]))
        return name.substr(outer.size() + 1);
    // A bare index is uninformative: "layers.3" is better than "3".
    const size_t word = outer.find_last_not_of("0123456789.");
    const size_t dot = word == std::string_view::npos ? word : outer.rfind('.', word);
    return dot == std::string_view::npos ? name : name.substr(dot + 1);
}

int NameScopes::addDeclaredScope(const onnx::NodeProto& node)
{
    std::vector<std::string_view> parts = splitScopePath(node);
    if (parts.empty())
        return noId;
    parts.pop_back();
    int scope = root;
    for (const std::string_view part : parts) {
        if (!part.empty() && m_entries[scope].depth < maxNameScopeDepth)
            scope = findOrAddChild(scope, part);
    }
    return scope;
}

int NameScopes::findOrAddChild(int parent, std::string_view name)
{
    const auto [entry, added] = m_children.try_emplace({parent, name}, static_cast<int>(m_entries.size()));
    if (added)
        m_entries.push_back({name, parent, m_entries[parent].depth + 1});
    return entry->second;
}

int NameScopes::findCommonAncestor(int a, int b) const
{
    if (a == noId || b == noId)
        return std::max(a, b);
    while (a != b) {
        int& deeper = m_entries[a].depth > m_entries[b].depth ? a : b;
        deeper = m_entries[deeper].parent;
    }
    return a;
}

void NameScopes::assignUnscopedNodes(const Index& index, const DataflowAnalysis& flow)
{
    std::vector<int> producerScopes = m_scopeOf;             // the common scope of a node's data producers
    std::vector<int> consumerScopes(m_scopeOf.size(), noId); // the common scope of its consumers
    for (ScopeId scope = 0; scope < std::ssize(index.scopes()); ++scope) {
        for (const NodeId node : flow.order(scope)) {
            for (const ValueId value : flow.edgeInputs(node)) {
                const NodeId producer = flow.findProducerInScope(scope, value);
                if (m_scopeOf[node] == noId && flow.getValueRole(value) == DataflowAnalysis::Role::Data)
                    producerScopes[node] =
                        findCommonAncestor(producerScopes[node], producer == noId ? root : producerScopes[producer]);
            }
        }
        for (const NodeId node : std::views::reverse(flow.order(scope))) {
            // An auxiliary node gets its consumers' scope; a data node, the common scope of all its neighbours.
            if (m_scopeOf[node] == noId && consumerScopes[node] != noId)
                m_scopeOf[node] = flow.role(node) == DataflowAnalysis::Role::Data
                                      ? findCommonAncestor(producerScopes[node], consumerScopes[node])
                                      : consumerScopes[node];
            for (const ValueId value : flow.edgeInputs(node)) {
                if (const NodeId producer = flow.findProducerInScope(scope, value); producer != noId)
                    consumerScopes[producer] =
                        findCommonAncestor(consumerScopes[producer], std::max(m_scopeOf[node], root));
            }
        }
    }
}

} // namespace lapidary
