#include "model/ir/constant.h"
#include "model/ir/graph/dead_code.h"
#include "model/passes/simplify/simplification.h"
#include "model/runtime/executor.h"

namespace lapidary {
namespace {

class ConstantFolder {
public:
    ConstantFolder(const MatchContext& matchContext, std::uint64_t sizeLimit, bool foldsControlFlow)
        : m_matchContext(matchContext), m_index(matchContext.index), m_sizeLimit(sizeLimit),
          m_foldsControlFlow(foldsControlFlow), m_isConstant(m_index.values().size()),
          m_isComputed(m_index.nodes().size())
    {
    }

    FoldResult run(const Context& context)
    {
        for (const auto& [id, value] : std::views::enumerate(m_index.values()))
            m_isConstant[id] = value.initializer && !m_index.isOverridable(id);
        selectFoldableNodes(mainScope);
        for (const auto& [id, scope] : std::views::enumerate(m_index.scopes())) {
            if (scope.function)
                selectFoldableNodes(static_cast<ScopeId>(id));
        }
        std::vector<ValueId> requiredValues;
        for (const NodeId id : m_order) {
            for (const ValueId output : m_index.node(id).outputs) {
                if (output != noId && isResultRequired(output))
                    requiredValues.push_back(output);
            }
        }
        if (requiredValues.empty())
            return {m_results};

        // A crash, such as a division by zero in a branch that never runs, leaves these nodes unfolded.
        const auto computed = catchErrors([&] {
            return runModel(buildEvaluationModel(requiredValues), {},
                            {.optimizes = false, .isPartitioned = true, .skipsFailures = true},
                            context.removeProgressCallback());
        });
        context.throwIfCancelled();
        for (const auto& [name, runtimeValue] : computed.value_or(RunResult()).values) {
            const ValueId id = std::stoi(name);
            if (runtimeValue.isTensor() && m_matchContext.known(id).type.kind != TypeKind::Optional &&
                isResultSizeAllowed(m_index.value(id).producer,
                                    computeRawSize(runtimeValue.tensor.type, runtimeValue.tensor.count())))
                m_results[id] = runtimeValue.tensor;
        }
        return {m_results, computed ? std::nullopt : std::optional(computed.error())};
    }

private:
    std::optional<std::uint64_t> computeByteSize(ValueId id) const
    {
        const std::optional<Dims> dims = getStaticDims(m_matchContext.shape(id));
        if (!dims)
            return std::nullopt;
        const std::int64_t count = countElements(*dims).value_or(std::int64_t{1} << 56);
        const ElementType type = m_matchContext.known(id).type.element;
        return getElementInfo(type).bits == 0 ? count : computeRawSize(type, count);
    }

    /// A result larger than m_sizeLimit is allowed only if it makes operands of at least the same total size dead.
    bool isResultSizeAllowed(NodeId id, std::uint64_t bytes) const
    {
        if (bytes <= m_sizeLimit)
            return true;
        const auto isConstantNode = [this](const Use& use) {
            const Node& consumer = m_index.node(use.node);
            return m_matchContext.isFoldable(use.node) && m_matchContext.getForwardedInput(use.node) == noId &&
                   std::ranges::all_of(consumer.inputs, [this](ValueId input) {
                       return input == noId || m_isConstant[input] || m_matchContext.known(input).integers() ||
                              findDenseConstant(m_index, input);
                   });
        };
        std::uint64_t freedBytes = 0;
        for (const ValueId input : std::set(std::from_range, m_index.node(id).inputs)) {
            if (input != noId && !m_index.value(input).isOutput &&
                std::ranges::all_of(m_index.value(input).uses, isConstantNode))
                freedBytes += computeByteSize(input).value_or(0);
        }
        return bytes <= freedBytes;
    }

    /// Uses the result of shape arithmetic that inference has already computed.
    bool foldFromInference(ValueId id)
    {
        const KnownValue& known = m_matchContext.known(id);
        const std::optional<Dims> integers = known.integers();
        const std::optional<Dims> dims = getStaticDims(known.type.shape);
        if (!integers || !dims)
            return false;
        const Result<Tensor> tensor =
            catchErrors([&] { return makeTensorFromIntegers(known.type.element, *dims, *integers); });
        if (tensor)
            m_results[id] = *tensor;
        return tensor.has_value();
    }

    bool canEvaluateNode(NodeId id) const
    {
        const Node& node = m_index.node(id);
        if ((!node.subgraphs.empty() && !m_foldsControlFlow) ||
            !std::ranges::all_of(node.captures, [this](ValueId input) { return m_isConstant[input]; }) ||
            !std::ranges::all_of(node.inputs, [this](ValueId input) { return input == noId || m_isConstant[input]; }) ||
            !m_matchContext.isFoldable(id) || hasReferenceAttribute(*node.proto) || isOp(*node.proto, "Constant"))
            return false;
        std::uint64_t bytes = 0;
        for (const ValueId output : node.outputs)
            bytes += computeByteSize(output).value_or(0);
        // A node that only forwards a weight is eliminated instead, which avoids copying the weight.
        const bool isForwarding = m_matchContext.getForwardedInput(id) != noId &&
                                  (bytes >= largeTensorBytes || isOp(*node.proto, "Identity"));
        return !isForwarding && isResultSizeAllowed(id, bytes);
    }

    void selectFoldableNodes(ScopeId scope)
    {
        for (const NodeId id : m_index.scope(scope).nodes) {
            const Node& node = m_index.node(id);
            const ScopeId branch = m_matchContext.getConstantBranch(id);
            for (const ScopeId inner : branch == noId ? node.subgraphs : std::vector{branch})
                selectFoldableNodes(inner);
            const bool isConstantOp = isOp(*node.proto, "Constant") && m_matchContext.output(id) != noId &&
                                      findConstantTensor(m_matchContext.model, m_matchContext.output(id));
            bool areOutputsKnown = true;
            for (const ValueId output : node.outputs) {
                if (output != noId)
                    areOutputsKnown &= m_isConstant[output] = isConstantOp || foldFromInference(output);
            }
            if (areOutputsKnown || !canEvaluateNode(id))
                continue;
            m_isComputed[id] = true;
            m_order.push_back(id);
            for (const ValueId output : node.outputs) {
                if (output != noId) {
                    m_isConstant[output] = true;
                    m_results.erase(output);
                }
            }
        }
    }

    /// Also true if a consumer's output size is unknown, because that output may exceed the limit.
    bool isResultRequired(ValueId id) const
    {
        return m_index.value(id).isOutput || std::ranges::any_of(m_index.value(id).uses, [this](const Use& use) {
                   return !m_isComputed[use.node] || !computeByteSize(m_matchContext.output(use.node));
               });
    }

    /// Names the captured values by their ids, and keeps the local ones distinct from those.
    void renameInSubgraphs(onnx::NodeProto& copy, const Node& node) const
    {
        const Rename rename = [&](std::string* name) {
            const ValueId id = m_index.find(*name, node.scope);
            if (!name->empty())
                *name = std::ranges::contains(node.captures, id) ? std::to_string(id) : "local/" + *name;
        };
        const auto renameInSubgraph = [&](onnx::GraphProto& graph) { renameInGraph(graph, rename); };
        for (onnx::AttributeProto& attribute : *copy.mutable_attribute()) {
            if (!attribute.has_g())
                continue;
            renameInSubgraph(*attribute.mutable_g());
            forEachNestedNode(
                *attribute.mutable_g()->mutable_node(), [&](onnx::NodeProto& inner) { renameInNode(inner, rename); },
                renameInSubgraph);
        }
    }

    /// Builds one graph from the foldable nodes of all scopes, in which each value is named by its id.
    Model buildEvaluationModel(const std::vector<ValueId>& requiredValues) const
    {
        const Model& model = m_matchContext.model;
        Skeleton emptySkeleton;
        emptySkeleton->set_ir_version(model.skeleton().ir_version());
        *emptySkeleton->mutable_opset_import() = model.skeleton().opset_import();
        if (m_index.opset("") == 0)
            emptySkeleton->add_opset_import()->set_version(getStandardOpset(m_index));
        const auto formatValueName = [](ValueId id) { return id == noId ? std::string() : std::to_string(id); };
        return Model(std::move(emptySkeleton), {}, model.origin()).applyMutation([&](Draft& draft) {
            draft.adoptSources(model);
            std::unordered_set<ValueId> definedValues;
            for (const NodeId id : m_order) {
                const Node& node = m_index.node(id);
                if (node.callee != noId && draft.skeleton().functions().empty())
                    *draft.skeleton().mutable_functions() = model.skeleton().functions();
                onnx::NodeProto& copy = *draft.graph()->add_node() = *node.proto;
                copy.clear_name();
                for (const auto& [name, output] : std::views::zip(*copy.mutable_output(), node.outputs)) {
                    definedValues.insert(output);
                    name = formatValueName(output);
                }
                for (const auto& [name, input] : std::views::zip(*copy.mutable_input(), node.inputs))
                    name = formatValueName(input);
                renameInSubgraphs(copy, node);
                for (const ValueId input :
                     std::array{std::span(node.inputs), std::span(node.captures)} | std::views::join) {
                    if (input == noId || !definedValues.insert(input).second)
                        continue;
                    onnx::TensorProto& tensor = *draft.graph()->add_initializer();
                    if (findDenseConstant(m_index, input))
                        tensor = *findDenseConstant(m_index, input);
                    else
                        draft.setTensor(tensor, m_results.contains(input) ? m_results.at(input)
                                                                          : *findConstantTensor(model, input));
                    tensor.set_name(formatValueName(input));
                }
            }
            for (const ValueId id : requiredValues)
                draft.graph()->add_output()->set_name(formatValueName(id));
        });
    }

    const MatchContext& m_matchContext;
    const Index& m_index;
    std::uint64_t m_sizeLimit;
    bool m_foldsControlFlow;
    std::vector<bool> m_isConstant; ///< By ValueId.
    std::vector<bool> m_isComputed; ///< By NodeId: whether the runtime evaluates it.
    std::vector<NodeId> m_order;
    std::unordered_map<ValueId, Tensor> m_results;
};

} // namespace

FoldResult foldConstants(const MatchContext& matchContext, std::uint64_t sizeLimit, const PassContext& context)
{
    return ConstantFolder(matchContext, sizeLimit, context.foldsControlFlow).run(context);
}

} // namespace lapidary
