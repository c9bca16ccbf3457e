#include "model/ir/graph/references.h"

#include "model/base/text.h"

namespace lapidary {
namespace {

std::vector<ValueId> findValuesByName(const Index& index, std::string_view name)
{
    std::vector<ValueId> found;
    for (const Scope& scope : index.scopes()) {
        if (const auto entry = scope.names.find(name); entry != scope.names.end())
            found.push_back(entry->second);
    }
    return found;
}

/// Finds the candidate nodes for a set of references, in one pass over the model.
class NodeNameLookup {
public:
    NodeNameLookup(const Index& index, std::span<const std::string> references)
    {
        for (const std::string_view reference : references) {
            m_nodes[reference];
            m_nodes[reference.substr(0, reference.rfind('#'))];
        }
        const auto addMatch = [this](std::string_view name, NodeId id) {
            if (const auto entry = m_nodes.find(name); entry != m_nodes.end())
                entry->second.push_back(id);
        };
        for (NodeId id = 0; id < std::ssize(index.nodes()); ++id)
            addMatch(index.node(id).proto->name(), id);
        for (const Value& value : index.values()) {
            if (value.producer != noId && m_nodes.contains(value.name) &&
                index.node(value.producer).proto->name() != value.name)
                addMatch(value.name, value.producer);
        }
    }

    /// Returns the nodes named `name`, followed by the producers of values named `name`.
    std::vector<NodeId> operator()(std::string_view name) const { return m_nodes.at(name); }

private:
    absl::flat_hash_map<std::string_view, std::vector<NodeId>> m_nodes;
};

/// Returns the element of `matches` that an unnumbered name refers to, or noId if there is no unique one.
int findUniqueMatch(const std::vector<int>& matches, const auto& isPreferred)
{
    if (matches.size() == 1)
        return matches.front();
    return std::ranges::count_if(matches, isPreferred) == 1 ? *std::ranges::find_if(matches, isPreferred) : noId;
}

int resolveReference(const std::string& reference, const auto& findMatches, const auto& isPreferred,
                     const QString& notFoundMessage)
{
    const std::vector<int> matches = findMatches(reference);
    if (const int sole = findUniqueMatch(matches, isPreferred); sole != noId)
        return sole;
    if (!matches.empty())
        throwError(DiagnosticCode::AmbiguousName,
                   Tr::tr("`%1` is ambiguous: it has %2 matches. Write `%1#1` for the first, and so on."), reference,
                   matches.size());
    if (const size_t mark = reference.rfind('#'); mark != std::string::npos) {
        const std::vector<int> numbered = findMatches(reference.substr(0, mark));
        if (const uint number = toQt(reference.substr(mark + 1)).toUInt(); number >= 1 && number <= numbered.size())
            return numbered[number - 1];
    }
    throwError(DiagnosticCode::UnknownName, notFoundMessage.arg(reference));
}

std::string makeReference(std::string_view name, int id, const std::vector<int>& matches, const auto& isPreferred)
{
    if (findUniqueMatch(matches, isPreferred) == id && !name.empty())
        return std::string(name);
    return std::format("{}#{}", name, std::ranges::find(matches, id) - matches.begin() + 1);
}

auto makeMainValuePredicate(const Index& index)
{
    return [&index](ValueId id) { return index.value(id).scope == mainScope; };
}

auto makeMainNodePredicate(const Index& index, std::string_view name)
{
    return
        [&index, name](NodeId id) { return index.node(id).scope == mainScope && index.node(id).proto->name() == name; };
}

bool isNestedIn(const Index& index, NodeId id, const std::set<NodeId>& nodes)
{
    while (id != noId && !nodes.contains(id))
        id = index.scope(index.node(id).scope).owner;
    return id != noId;
}

} // namespace

ValueId findValue(const Index& index, const std::string& reference)
{
    return resolveReference(reference, std::bind_front(findValuesByName, std::cref(index)),
                            makeMainValuePredicate(index), Tr::tr("The model has no value `%1`."));
}

NodeId findNode(const Index& index, const std::string& reference)
{
    return findNodes(index, {&reference, 1}).front();
}

std::vector<NodeId> findNodes(const Index& index, std::span<const std::string> references)
{
    const NodeNameLookup lookup(index, references);
    const QString notFoundMessage = Tr::tr("The model has no node `%1`, nor one that produces a value of that name.");
    std::set<NodeId> nodes;
    for (const std::string& reference : references)
        nodes.insert(resolveReference(reference, lookup, makeMainNodePredicate(index, reference), notFoundMessage));
    return {nodes.begin(), nodes.end()};
}

ValueId findMainValue(const Index& index, const std::string& name)
{
    const ValueId id = findValue(index, name);
    if (index.value(id).scope != mainScope)
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("`%1` is inside a subgraph or function. Choose a value of the main graph."), name);
    if (!index.value(id).isDefined())
        throwError(DiagnosticCode::UndefinedValue, Tr::tr("No input, weight or node defines `%1`."), name);
    return id;
}

ValueId findInput(const Index& index, const std::string& name)
{
    const std::vector<ValueId> inputs = index.getRequiredInputs();
    if (!std::ranges::contains(inputs, index.find(name)))
        throwError(DiagnosticCode::UnknownName, Tr::tr("There is no input `%1`. The inputs are: %2."), name,
                   formatQuotedList(getValueNames(index, inputs)));
    return index.find(name);
}

ValueId findOutput(const Index& index, const std::string& name)
{
    const std::vector<ValueId>& outputs = index.scope(mainScope).outputs;
    if (!std::ranges::contains(outputs, index.find(name)))
        throwError(DiagnosticCode::UnknownName, Tr::tr("There is no output `%1`. The outputs are: %2."), name,
                   formatQuotedList(getValueNames(index, outputs)));
    return index.find(name);
}

std::string makeValueReference(const Index& index, ValueId id)
{
    const std::string_view name = index.value(id).name;
    return makeReference(name, id, findValuesByName(index, name), makeMainValuePredicate(index));
}

std::string makeNodeReference(const Index& index, NodeId id)
{
    return makeNodeReferences(index, {&id, 1}).front();
}

std::vector<std::string> makeNodeReferences(const Index& index, std::span<const NodeId> nodes)
{
    std::vector<std::string> names;
    for (const NodeId id : nodes) {
        const Node& node = index.node(id);
        const ValueId first = node.firstOutput();
        const bool usesOutputName = node.proto->name().empty() && first != noId && index.value(first).producer == id;
        names.push_back(usesOutputName ? node.proto->output(0) : node.proto->name());
    }
    const NodeNameLookup lookup(index, names);
    return mapToVector(std::views::iota(0UZ, nodes.size()), [&](size_t i) {
        return makeReference(names[i], nodes[i], lookup(names[i]), makeMainNodePredicate(index, names[i]));
    });
}

bool hasFixedName(const Index& index, ValueId id)
{
    const Value& value = index.value(id);
    const NodeId owner = index.scope(value.scope).owner;
    return owner != noId && !isDefaultDomain(index.node(owner).proto->domain()) && (value.isInput || value.isOutput);
}

std::vector<std::string> getValueNames(const Index& index, std::span<const ValueId> values)
{
    return mapToVector(values, [&](ValueId id) { return std::string(id == noId ? "" : index.value(id).name); });
}

QString formatQuotedList(const std::vector<std::string>& names)
{
    constexpr size_t maxListed = 8;
    QStringList quoted;
    for (const std::string& name : names | std::views::take(maxListed))
        quoted << u'`' + toQt(name) + u'`';
    return names.empty() ? Tr::tr("none") : quoted.join(", ") + (names.size() > maxListed ? ", …" : "");
}

QString formatBriefList(const std::vector<std::string>& names)
{
    constexpr size_t maxListed = 3;
    QStringList listed;
    for (const std::string& name : names | std::views::take(names.size() > maxListed ? maxListed - 1 : maxListed))
        listed << toQt(name);
    const qsizetype rest = std::ssize(names) - listed.size();
    return rest == 0 ? listed.join(", ") : formatMessage(Tr::tr("%1 and %2 more"), listed.join(", "), rest);
}

std::vector<NodeId> findOutermostNodes(const Index& index, std::span<const NodeId> nodes)
{
    const std::set<NodeId> selected(nodes.begin(), nodes.end());
    std::vector<NodeId> outermost(selected.begin(), selected.end());
    std::erase_if(outermost,
                  [&](NodeId id) { return isNestedIn(index, index.scope(index.node(id).scope).owner, selected); });
    return outermost;
}

Boundary computeBoundary(const Index& index, std::span<const NodeId> nodes)
{
    const std::vector<NodeId> outermost = findOutermostNodes(index, nodes);
    if (outermost.empty())
        throwError(DiagnosticCode::InvalidArgument, Tr::tr("Choose at least one node."));
    const std::set<NodeId> selected(outermost.begin(), outermost.end());
    const ScopeId scope = index.node(outermost.front()).scope;
    std::vector<ValueId> runtimeInputs = index.getRequiredInputs();
    for (ScopeId outer = scope; outer != noId && outer != mainScope; outer = index.scope(outer).parent)
        runtimeInputs.append_range(index.scope(outer).inputs);
    const std::vector<bool> dependsOnInputs = index.markDownstreamValues(runtimeInputs);

    Boundary boundary;
    std::vector<ValueId> unusedOutputs;
    std::set<ValueId> seen{noId};
    for (const NodeId id : outermost) {
        const Node& node = index.node(id);
        if (node.scope != scope)
            throwError(DiagnosticCode::InvalidArgument,
                       Tr::tr("%1 and %2 are in different graphs. Choose nodes from one graph."),
                       index.describe(outermost.front()), index.describe(id));
        for (const auto* values : {&node.inputs, &node.captures}) {
            for (const ValueId input : *values) {
                if (seen.insert(input).second && !selected.contains(index.value(input).producer))
                    (dependsOnInputs[input] ? boundary.inputs : boundary.constants).push_back(input);
            }
        }
        for (const ValueId output : node.outputs) {
            if (output == noId)
                continue;
            const Value& value = index.value(output);
            const auto isOutside = [&](const Use& use) { return !isNestedIn(index, use.node, selected); };
            if (value.isOutput || std::ranges::any_of(value.uses, isOutside))
                boundary.outputs.push_back(output);
            else if (value.uses.empty())
                unusedOutputs.push_back(output);
        }
    }
    if (boundary.outputs.empty())
        boundary.outputs = unusedOutputs;
    return boundary;
}

} // namespace lapidary
