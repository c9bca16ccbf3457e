#include "model/passes/opset/conversion.h"

#include "model/ir/graph/dead_code.h"
#include "model/passes/opset/node_rewrite.h"

namespace lapidary {
namespace {

constexpr auto expansionDomain = "lapidary.expansion";

bool isSameDomain(std::string_view actualDomain, const std::string& domain)
{
    return actualDomain == domain || (domain.empty() && isDefaultDomain(actualDomain));
}

void rewriteNode(const NodeRewrite& rewrite, const std::string& domain, int from)
{
    const int to = rewrite.target;
    if (!domain.empty() && domain != "ai.onnx.ml")
        rewrite.reject(Tr::tr("Lapidary does not know how its versions differ"));
    if (domain.empty() && std::max(from, to) > maxKnownOpset)
        rewrite.reject(Tr::tr("Lapidary supports opsets up to %1").arg(maxKnownOpset));
    const OperatorSchema* oldSchema = domain.empty() ? findOperatorSchema(rewrite.node(), from) : nullptr;
    for (const OpsetAdapter& adapter : from < to ? getUpgradeAdapters(domain) : getDowngradeAdapters()) {
        if (std::min(from, to) < adapter.version && adapter.version <= std::max(from, to) &&
            std::ranges::contains(adapter.operators, rewrite.node().op_type()))
            adapter.rewrite(rewrite);
    }
    if (oldSchema && oldSchema != findOperatorSchema(rewrite.node(), to))
        conformToSchema(rewrite, *oldSchema);
}

/// Converts to `version` the scopes whose current version satisfies `shouldConvert`.
Model rewriteScopes(const Model& model, const std::string& domain, int version,
                    const std::function<bool(int)>& shouldConvert, std::vector<MatchFailure>& matchFailures,
                    const Context& context)
{
    if (model.skeleton().training_info_size() > 0)
        throwError(DiagnosticCode::UnsupportedConversion,
                   Tr::tr("Cannot change the opset of a model with training graphs. Export it at opset %1."), version);
    const Index& index = model.index();
    const MatchContext matchContext(model, context);
    Rewriter rewriter(model);
    Draft& draft = rewriter.draft();
    for (ScopeId scope = 0; scope < std::ssize(index.scopes()); ++scope) {
        const int from = index.opset(domain, scope);
        if (from == 0 || !shouldConvert(from))
            continue;
        const ScopeId root = index.getRootScope(scope);
        for (auto& entry : root == mainScope ? *draft.skeleton().mutable_opset_import()
                                             : *draft.function(root)->mutable_opset_import()) {
            if (isSameDomain(entry.domain(), domain))
                entry.set_version(version);
        }

        for (const NodeId id : index.scope(scope).nodes) {
            try {
                if (index.node(id).callee == noId && isSameDomain(index.node(id).proto->domain(), domain))
                    rewriteNode({rewriter, matchContext, id, version}, domain, from);
            } catch (const MatchFailure& failure) {
                matchFailures.push_back({id, failure.cause});
            }
        }
    }
    return std::move(rewriter).commit();
}

/// The metadata key under which each node stores the id of its original node during expansion and inlining.
constexpr auto originKey = "lapidary.origin";

Model updateOriginMarkers(const Model& model, bool shouldMark)
{
    return model.applyMutation([&](Draft& draft) {
        for (NodeId id = 0; id < std::ssize(model.index().nodes()); ++id) {
            auto& entries = *draft.node(id).mutable_metadata_props();
            eraseIf(entries, [](const onnx::StringStringEntryProto& entry) { return entry.key() == originKey; });
            if (shouldMark) {
                entries.Add()->set_key(originKey);
                entries.rbegin()->set_value(std::to_string(id));
            }
        }
    });
}

/// noId for a node that a rewrite added.
NodeId getOriginNode(const onnx::NodeProto& node)
{
    const auto found = std::ranges::find(node.metadata_props(), originKey, &onnx::StringStringEntryProto::key);
    return found == node.metadata_props().end() ? noId : std::stoi(found->value());
}

/// Maps `matchFailures` to the nodes of `original`, once no more nodes can be expanded.
std::vector<MatchFailure> mapFailuresToOriginalNodes(const Index& original, const Index& index,
                                                     const std::vector<MatchFailure>& matchFailures)
{
    std::map<NodeId, QString> causes;
    for (const auto& [id, cause, requiredOpset] : matchFailures) {
        const onnx::NodeProto& node = *index.node(id).proto;
        const NodeId origin = getOriginNode(node);
        if (origin != noId)
            causes.emplace(origin, original.node(origin).proto->op_type() == node.op_type()
                                       ? cause
                                       : Tr::tr("its definition uses %1, and there %2").arg(node.op_type(), cause));
    }
    std::vector<MatchFailure> mapped;
    mapped.reserve(causes.size());
    for (const auto& [id, cause] : causes)
        mapped.push_back({id, cause});
    if (mapped.empty())
        throwError(makeConversionError(index, matchFailures, "", getStandardOpset(index)));
    return mapped;
}

} // namespace

Model expandOperators(const Model& model, std::span<const NodeId> nodes, const Context& context)
{
    const Index& index = model.index();
    const std::vector<KnownValue>& known = inferKnownValues(model, context);
    std::vector<BodyRequest> requests;
    for (const NodeId id : nodes) {
        const Node& node = index.node(id);
        BodyRequest& request = requests.emplace_back(*node.proto);
        request.opset = hasReferenceAttribute(*node.proto) ? 0 : index.opset("", node.scope);
        for (const ValueId input : node.inputs)
            request.inputTypes.push_back(input == noId ? onnx::TypeProto() : convertTypeToProto(known[input].type));
    }
    std::vector<onnx::FunctionProto> bodies = getOperatorBodies(requests, context);
    if (std::ranges::all_of(bodies, [](const onnx::FunctionProto& body) { return body.node().empty(); }))
        return model;

    // Each body becomes a function first, so that it can be upgraded from its own opset.
    const Model calling = model.applyMutation([&](Draft& draft) {
        for (const auto& [id, body] : std::views::zip(nodes, bodies)) {
            if (body.node().empty())
                continue;
            onnx::NodeProto& call = draft.node(id);
            bindAttributes(body, call);
            forEachNestedNode(*body.mutable_node(),
                              [&](auto& node) { *node.mutable_metadata_props() = call.metadata_props(); });
            call.clear_attribute();
            call.set_domain(expansionDomain);
            call.set_op_type(std::to_string(id));
            body.set_domain(call.domain());
            body.set_name(call.op_type());
            *draft.skeleton().add_functions() = body;
        }
    });
    const Model raised = upgradeOpset(calling, "", getStandardOpset(index), context);
    std::set<ScopeId> expansions;
    for (const Node& node : raised.index().nodes()) {
        if (node.proto->domain() == expansionDomain)
            expansions.insert(node.callee);
    }
    const Model expanded = inlineFunctions(raised, expansions);
    return eliminateDeadCode(expanded, listPreservedRoots(model, expanded));
}

OpsetConversion convertOpset(const Model& original, int version, const Context& context)
{
    OpsetConversion result;
    std::set<NodeId> expanded;
    for (Model model = updateOriginMarkers(original, true);;) {
        const Index& index = model.index();
        std::vector<MatchFailure> matchFailures;
        const Model rewritten =
            rewriteScopes(model, "", version, [=](int from) { return from != version; }, matchFailures, context);
        if (matchFailures.empty()) {
            result.model = updateOriginMarkers(rewritten, false);
            break;
        }
        std::vector<NodeId> nodes;
        std::set<ScopeId> functions;
        for (const MatchFailure& matchFailure : matchFailures) {
            nodes.push_back(matchFailure.node);
            functions.insert(index.getRootScope(index.node(matchFailure.node).scope));
        }
        functions.erase(mainScope);
        Model next = expandOperators(model, nodes, context);
        if (next != model) {
            for (const NodeId id : nodes)
                expanded.insert(getOriginNode(*index.node(id).proto));
        } else if (!functions.empty()) {
            next = inlineFunctions(model, functions);
        } else {
            result.matchFailures = mapFailuresToOriginalNodes(original.index(), index, matchFailures);
            break;
        }
        model = next;
    }
    expanded.erase(noId);
    result.expanded.assign_range(expanded);
    return result;
}

Model upgradeOpset(const Model& original, const std::string& domainName, int version, const Context& context)
{
    const std::string domain = isDefaultDomain(domainName) ? "" : domainName;
    const auto isOlder = [&](int current) { return current != 0 && current < version; };
    const Index& index = original.index();
    if (std::ranges::none_of(std::views::iota(0, static_cast<int>(index.scopes().size())),
                             [&](ScopeId scope) { return isOlder(index.opset(domain, scope)); }))
        return original;
    const bool needsIr = domain.empty() && isOlder(index.opset(domain));
    const Model model = needsIr ? upgradeIrVersion(original, getIrVersionForOpset(version)) : original;
    std::vector<MatchFailure> matchFailures;
    Model upgraded = rewriteScopes(model, domain, version, isOlder, matchFailures, context);
    if (!matchFailures.empty())
        throwError(makeConversionError(index, matchFailures, domain, version));
    return upgraded;
}

Diagnostic makeConversionError(const Index& index, std::span<const MatchFailure> matchFailures,
                               const std::string& domain, int version)
{
    QStringList lines{domain.empty() ? Tr::tr("Cannot convert to opset %1.").arg(version)
                                     : formatMessage(Tr::tr("Cannot convert to version %1 of `%2`."), version, domain)};
    lines[0] += u' ' + Tr::tr("Unsupported nodes: %1.").arg(matchFailures.size());
    for (const auto& [id, cause, requiredOpset] : matchFailures)
        lines << Tr::tr("  %1: %2.").arg(index.describe(id), cause);
    lines << Tr::tr("Replace them, or export the model at that version. Simplifying first removes those that compute "
                    "only constants, and makes computed operands constant.");
    return index.nameLocation({DiagnosticCode::UnsupportedConversion, lines.join(u'\n'), matchFailures.front().node});
}

} // namespace lapidary
