#include "model/passes/simplify/simplification.h"

#include "model/base/ipc/serialization.h"
#include "model/ir/constant.h"
#include "model/ir/graph/dead_code.h"
#include "model/passes/opset/conversion.h"

namespace lapidary {
namespace {

using Names = std::vector<std::string>;

class RewriteSweep {
public:
    RewriteSweep(const MatchContext& matchContext, const std::unordered_map<ValueId, Tensor>& folded,
                 Rewriter& rewriter, PassContext& context)
        : m_matchContext(matchContext), m_index(matchContext.index), m_folded(folded), m_rewriter(rewriter),
          m_draft(rewriter.draft()), m_statistics(context.statistics)
    {
    }

    void visitScope(ScopeId id)
    {
        m_expressions.emplace_back();
        if (const onnx::GraphProto* graph = m_index.scope(id).graph) {
            for (const onnx::TensorProto& weight : graph->initializer()) {
                const ValueId value = m_index.find(weight.name(), id);
                const bool isSmall =
                    computeRawSize(weight.data_type(), countElements(weight.dims()).value_or(0)) < largeTensorBytes;
                const std::optional<Tensor> tensor =
                    isSmall ? findConstantTensor(m_matchContext.model, value) : std::nullopt;
                if (const Names* earlier = tensor ? findEqualConstant(*tensor, weight.name()) : nullptr)
                    m_rewriter.replaceAllUses(value, earlier->front());
            }
        }
        for (const NodeId node : m_index.scope(id).nodes)
            visitNode(node);
        m_expressions.pop_back();
    }

private:
    /// The names registered under `key` in this scope or an outer one; else registers `names` and returns null.
    const Names* findOrRegister(std::string key, Names names, bool searchesOuterScopes = true)
    {
        for (const auto& expressions :
             m_expressions | std::views::drop(searchesOuterScopes ? 0 : m_expressions.size() - 1)) {
            if (const auto found = expressions.find(key); found != expressions.end())
                return &found->second;
        }
        m_expressions.back().emplace(std::move(key), std::move(names));
        return nullptr;
    }

    /// Large constants are not compared, because that would read the weights. A subgraph keeps its own, because ONNX's
    /// shape inference does not read outer ones.
    const Names* findEqualConstant(const Tensor& tensor, const std::string& name)
    {
        const bool isSmall = tensor.bytes && tensor.bytes->size() < largeTensorBytes;
        return isSmall
                   ? findOrRegister(serialize('c', tensor.type, tensor.dims, tensor.bytes->readAll()), {name}, false)
                   : nullptr;
    }

    void replaceByConstant(ValueId id, const Tensor& tensor)
    {
        const Value& value = m_index.value(id);
        const std::string name =
            value.isOutput ? m_draft.makeUniqueName(std::string(value.name) + "_value") : std::string(value.name);
        if (const Names* earlier = findEqualConstant(tensor, name))
            return m_rewriter.replaceAllUses(id, earlier->front());
        if (m_index.getRootScope(value.scope) != mainScope && !m_folded.contains(id))
            return; // a function has no initializers, so its Constant stays

        onnx::TensorProto& proto = m_rewriter.createTensor(value.scope, name);
        if (const onnx::TensorProto* stored = findDenseConstant(m_index, id))
            proto = *stored;
        else
            m_draft.setTensor(proto, tensor);
        proto.set_name(name);
        if (value.isOutput)
            m_rewriter.replaceAllUses(id, name);
        else
            m_rewriter.releaseName(id);
    }

    void visitNode(NodeId id)
    {
        const Node& node = m_index.node(id);
        if (const ScopeId branch = m_matchContext.getConstantBranch(id); branch != noId)
            return inlineBranch(id, branch);
        for (const ScopeId inner : node.subgraphs)
            visitScope(inner);

        const ValueId first = m_matchContext.output(id);
        const std::string_view op = m_matchContext.getStandardOpType(id);
        if ((op == "Identity" || op == "Constant") && (first == noId || m_index.value(first).isOutput))
            return; // an output needs a node
        if (const std::optional<Tensor> stored =
                op == "Constant" ? findConstantTensor(m_matchContext.model, first) : std::nullopt)
            return replaceByConstant(first, *stored);
        if (replaceKnownOutputs(id))
            return;
        if (const ValueId source = m_matchContext.getForwardedInput(id); source != noId) {
            ++m_statistics["no-ops"];
            return m_rewriter.replaceAllUses(first, m_rewriter.getName(source));
        }
        constexpr int minPatternOpset = 7;
        if (m_matchContext.opset(id) >= minPatternOpset &&
            applyFirstPattern(getSimplificationPatterns(), id, m_matchContext, m_rewriter))
            ++m_statistics["patterns"];
        if (op == "Range")
            makeBoundsScalar(id);
        if (node.subgraphs.empty() && m_matchContext.isFoldable(id))
            eliminateCommonSubexpression(id);
    }

    /// Replaces the outputs that are constant, or equal to an earlier size expression. Returns whether any were.
    bool replaceKnownOutputs(NodeId id)
    {
        bool hasFolded = false;
        bool hasMerged = false;
        for (const ValueId output : m_index.node(id).outputs) {
            const KnownValue& known = m_matchContext.known(output);
            if (output == noId || !m_index.value(output).isUsed())
                continue;
            if (const auto folded = m_folded.find(output); folded != m_folded.end()) {
                replaceByConstant(output, folded->second);
                hasFolded = true;
            } else if (known.elements && std::ranges::all_of(*known.elements, &Dim::isKnown)) {
                if (const Names* earlier = findOrRegister(serialize('v', known), {m_rewriter.getName(output)})) {
                    m_rewriter.replaceAllUses(output, earlier->front());
                    hasMerged = true;
                }
            }
        }
        if (hasFolded)
            ++m_statistics["constants"];
        if (hasMerged)
            ++m_statistics["subexpressions"];
        return hasFolded || hasMerged;
    }

    /// Runtimes accept a one-element list for a bound while it is computed, but not once it is a constant.
    void makeBoundsScalar(NodeId id)
    {
        for (const auto& [name, input] : std::views::zip(*m_draft.node(id).mutable_input(), m_index.node(id).inputs)) {
            std::optional<Tensor> bound = findConstantTensor(m_matchContext.model, input);
            if (!bound || bound->dims != Dims{1})
                continue;
            bound->dims.clear();
            name = m_rewriter.createConstant(m_index.node(id).scope, std::format("{}_scalar", name), *bound);
        }
    }

    void eliminateCommonSubexpression(NodeId id)
    {
        const onnx::NodeProto& node = m_draft.node(id);
        std::map<std::string_view, std::string> attributes;
        for (const onnx::AttributeProto& attribute : node.attribute())
            attributes[attribute.name()] = attribute.SerializeAsString();
        std::string key = serialize('n', node.domain(), node.op_type(), node.overload(), node.input());
        for (const auto& [name, bytes] : attributes)
            key += serialize(bytes);
        for (const std::string& name : node.output())
            key += name.empty() ? '-' : '+';

        const Names* earlier = findOrRegister(std::move(key), {node.output().begin(), node.output().end()});
        if (!earlier)
            return;
        ++m_statistics["subexpressions"];
        for (const auto& [output, name] : std::views::zip(m_index.node(id).outputs, *earlier)) {
            if (output != noId)
                m_rewriter.replaceAllUses(output, name);
        }
    }

    void inlineBranch(NodeId id, ScopeId branch)
    {
        visitScope(branch);
        const ScopeId scope = m_index.node(id).scope;
        onnx::GraphProto& graph = *m_draft.graph(branch);
        for (onnx::NodeProto& node : *graph.mutable_node()) {
            if (!node.name().empty())
                node.set_name(m_rewriter.getBuilder(scope).makeUniqueNodeName(node.name()));
            m_draft.nodes(scope).Add()->Swap(&node);
        }
        for (const onnx::TensorProto& weight : graph.initializer())
            m_rewriter.createTensor(scope, weight.name()) = weight;
        if (onnx::GraphProto* outer = m_draft.graph(scope)) {
            outer->mutable_sparse_initializer()->MergeFrom(graph.sparse_initializer());
            outer->mutable_value_info()->MergeFrom(graph.value_info());
            outer->mutable_quantization_annotation()->MergeFrom(graph.quantization_annotation());
        }
        for (const auto& [output, result] : std::views::zip(m_index.node(id).outputs, graph.output())) {
            if (output != noId)
                m_rewriter.replaceAllUses(output, result.name());
        }
        m_draft.node(id).clear_attribute();
        ++m_statistics["branches"];
    }

    const MatchContext& m_matchContext;
    const Index& m_index;
    const std::unordered_map<ValueId, Tensor>& m_folded;
    Rewriter& m_rewriter;
    Draft& m_draft;
    decltype(PassContext::statistics)& m_statistics;
    std::deque<std::unordered_map<std::string, Names>> m_expressions; ///< One table for each scope entered.
};

Model runDeadCodeElimination(const Model& model, PassContext& /*context*/)
{
    return eliminateDeadCode(model, listInterfaceRoots(model, true));
}

Model runIdentityElimination(const Model& model, PassContext& /*context*/)
{
    const Index& index = model.index();
    // Some of ONNX Runtime's fusions discard a node's input even if it is an output, so the two stay separate.
    const auto protectsOutput = [&](const Node& node) {
        if (node.scope != mainScope || !std::ranges::contains(index.scope(mainScope).outputs, node.outputs[0]))
            return false;
        ValueId id = node.inputs[0];
        while (id != noId && index.value(id).uses.size() == 1) {
            const NodeId producer = index.value(id).producer;
            id = producer != noId && isOp(*index.node(producer).proto, "Identity") ? index.node(producer).getInput(0)
                                                                                   : noId;
        }
        return id != noId;
    };
    return eliminateNoOps(
        model, [&](NodeId id) { return isOp(*index.node(id).proto, "Identity") && !protectsOutput(index.node(id)); });
}

} // namespace

Model runRewriteSweep(const Model& model, std::uint64_t sizeLimit, PassContext& context)
{
    const MatchContext matchContext(model, context.removeProgressCallback());
    FoldResult folded;
    if (!context.warning || context.warning->code != DiagnosticCode::Timeout) { // it would only time out again
        folded = foldConstants(matchContext, sizeLimit, context);
        context.warning = folded.diagnostic;
    }
    Rewriter rewriter(model);
    RewriteSweep sweep(matchContext, folded.values, rewriter, context);
    for (const auto& [id, scope] : std::views::enumerate(model.index().scopes())) {
        if (scope.parent == noId)
            sweep.visitScope(static_cast<ScopeId>(id));
    }
    return rewriter.hasChanges() ? std::move(rewriter).commit(Rewriter::Cleanup::AllDead) : model;
}

Model simplify(const Model& original, std::uint64_t sizeLimit, PassContext& context)
{
    constexpr int maxSweepCount = 100;
    const Pass deadCode{"eliminate-dead-code", runDeadCodeElimination};
    const Pass identities{"eliminate-identities", runIdentityElimination};
    const Pass sweep{"rewrite-sweep", [sizeLimit](const Model& model, PassContext& inner) {
                         return runRewriteSweep(model, sizeLimit, inner);
                     }};
    const std::array pipeline{deadCode, identities,
                              makeFixedPoint("simplify", {sweep, deadCode, identities}, maxSweepCount)};

    const Model start =
        makeValueNamesUnique(upgradeIrVersion(validateAndSortGraph(original), minIrVersionForNonInputInitializers));
    const Model result = runPasses(start, pipeline, context);
    if (result == start)
        return original;
    // Initializers in subgraphs require the later IR version.
    return catchErrors(
               [&] { return downgradeIrVersion(result, original.skeleton().ir_version(), getDeclaredShapes(result)); })
        .value_or(result);
}

} // namespace lapidary
