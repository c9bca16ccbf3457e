#include "model/edits/targets/preparation.h"

#include "model/base/text.h"
#include "model/edits/deploy/deploy_edits.h"
#include "model/ir/graph/dead_code.h"
#include "model/passes/opset/conversion.h"
#include "model/passes/targets/lowering.h"

namespace lapidary {
namespace {

class PreparationPlanner {
public:
    PreparationPlanner(const Model& model, const TargetLimits& target, const Context& context)
        : m_original(model), m_model(validateAndSortGraph(model)), m_target(target), m_context(context),
          m_silentContext(context.removeProgressCallback())
    {
    }

    Preparation run()
    {
        prepareInterface();
        const size_t nodeCount = m_model.index().nodes().size();
        simplifyModel();
        if (m_model.index().nodes().size() < nodeCount)
            m_notes << Tr::tr("Simplified from %1 nodes to %2.")
                           .arg(formatCount(nodeCount), formatCount(std::ssize(m_model.index().nodes())));
        // Each kind of fix can introduce the operators that another one removes.
        constexpr int maxRoundCount = 6;
        for (int round = 0; round < maxRoundCount && !getViolations().empty(); ++round) {
            m_context.reportProgress(round + 1, maxRoundCount + 1);
            const Model previous = m_model;
            if (!lowerNodes(false) && !expandDefinitions())
                convertToTargetOpset();
            narrowTypes();
            if (m_model == previous)
                break;
            simplifyModel();
        }
        lowerNodes(true);
        convertToTargetOpset();
        completeModel();
        describeChanges();
        return {{m_model, m_notes}, m_replacements, getViolations()};
    }

private:
    int getOpset() const { return getStandardOpset(m_model.index()); }

    const std::vector<TargetViolation>& getViolations()
    {
        if (m_checkedModel != m_model) {
            m_violations = findViolations(m_model, m_target, m_silentContext);
            m_checkedModel = m_model;
        }
        return m_violations;
    }

    /// Keeps the model as it is if the edit is rejected; the check then reports what remains.
    bool tryApply(const auto& edit)
    {
        const Result<EditResult> result = applyEdit({edit, {.force = true}}, m_model, m_silentContext);
        m_context.throwIfCancelled();
        return result && std::exchange(m_model, result->model) != m_model;
    }

    void prepareInterface()
    {
        const auto isListed = [&](const onnx::FunctionProto& function) {
            return m_target.operators && m_target.operators->contains(function.domain() + '.' + function.name());
        };
        std::set<ScopeId> functions;
        for (const auto& [id, scope] : std::views::enumerate(m_model.index().scopes())) {
            if (scope.function && !isListed(*scope.function))
                functions.insert(static_cast<ScopeId>(id));
        }
        if (!functions.empty()) {
            m_model = inlineFunctions(m_model, functions);
            m_notes << Tr::tr("Functions inlined: %1").arg(functions.size());
        }
        const Model inlined = m_model;
        const Index& index = inlined.index();
        const auto isOverridable = [&](const onnx::ValueInfoProto& input) {
            const ValueId id = index.find(input.name());
            return index.value(id).isInitializer() && index.isOverridable(id);
        };
        if (const auto count = std::ranges::count_if(inlined.skeleton().graph().input(), isOverridable);
            count > 0 && m_target.requiresStaticShapes) {
            m_model =
                inlined.applyMutation([&](Draft& draft) { eraseIf(*draft.graph()->mutable_input(), isOverridable); });
            m_notes << Tr::tr("Overridable weights that became constants: %1").arg(formatCount(count));
        }
    }

    void simplifyModel()
    {
        // A target that has no operator to compute a large mask must store it.
        constexpr std::int64_t maxStoredConstantBytes = 64 << 20;
        PassContext passContext{m_silentContext};
        m_model = simplify(m_model, defaultFoldLimit, passContext);
        const std::vector<bool> isComputed = m_model.index().markDownstreamValues(m_model.index().getRequiredInputs());
        const auto isFoldable = [&](const TargetViolation& violation) {
            const ValueId output = violation.diagnostic.node == noId
                                       ? noId
                                       : m_model.index().node(violation.diagnostic.node).firstOutput();
            return output != noId && !isComputed[output];
        };
        passContext.foldsControlFlow = true;
        if (std::ranges::any_of(getViolations(), isFoldable))
            m_model = simplify(m_model, maxStoredConstantBytes, passContext);
    }

    bool lowerNodes(bool appliesWorkarounds)
    {
        constexpr int firstLoweredOpset = 11;
        if (getViolations().empty())
            return false;
        const Model previous = m_model;
        if (getOpset() < firstLoweredOpset && !tryApply(ChangeOpset{firstLoweredOpset}))
            return false;
        const LoweringResult lowered = lowerOperators(m_model, m_target, appliesWorkarounds, m_silentContext);
        for (const Node& node : m_model.index().nodes()) {
            const auto replacement = node.proto->output().empty() ? lowered.replacements.end()
                                                                  : lowered.replacements.find(node.proto->output(0));
            if (replacement != lowered.replacements.end() && m_replacements.insert(*replacement).second)
                ++m_replacedCounts[node.proto->op_type()];
        }
        m_model = lowered.replacements.empty() ? previous : lowered.model;
        return !lowered.replacements.empty();
    }

    /// For the operators without a rule, ONNX's own definitions may help.
    bool expandDefinitions()
    {
        const Index& index = m_model.index();
        std::vector<NodeId> nodes;
        for (NodeId id = 0; id < std::ssize(index.nodes()); ++id) {
            const onnx::NodeProto& node = *index.node(id).proto;
            if (isDefaultDomain(node.domain()) && !m_target.listsOperator(node.op_type()))
                nodes.push_back(id);
        }
        if (nodes.empty())
            return false;
        const Model previous = m_model;
        m_model = catchRecoverableErrors([&] {
                      return expandOperators(previous, nodes, m_silentContext);
                  }).value_or(previous);
        std::unordered_map<std::string_view, std::string_view> producers;
        for (const Node& node : m_model.index().nodes())
            producers.emplace(node.firstOutput() == noId ? "" : m_model.index().value(node.firstOutput()).name,
                              node.proto->op_type());
        for (const NodeId id : nodes) {
            const onnx::NodeProto& node = *previous.index().node(id).proto;
            if (!node.output().empty() && producers[node.output(0)] != node.op_type())
                ++m_replacedCounts[node.op_type()];
        }
        return m_model != previous;
    }

    bool convertToTargetOpset()
    {
        const int opset =
            std::clamp(getOpset(), m_target.minOpset.value_or(0), m_target.maxOpset.value_or(maxKnownOpset));
        return opset != getOpset() && tryApply(ChangeOpset{opset});
    }

    void narrowTypes()
    {
        for (const ElementType type : m_target.forbiddenTypes) {
            const Model previous = m_model;
            if (getNarrowType(type) != 0 && hasViolationOfType(type))
                m_model = narrowValues(m_model, type, m_silentContext);
            else if (type == onnx::TensorProto::FLOAT16 && hasViolationOfType(type))
                tryApply(ChangePrecision{"float32"});
            if (m_model != previous)
                m_notes << Tr::tr("Converted %1 values to %2, also among the inputs and outputs.")
                               .arg(getElementTypeName(type),
                                    getElementTypeName(type == onnx::TensorProto::INT64 ? onnx::TensorProto::INT32
                                                                                        : onnx::TensorProto::FLOAT));
        }
        m_notes.removeDuplicates();
    }

    bool hasViolationOfType(ElementType type) const
    {
        return !findViolations(m_model, {.forbiddenTypes = {type}, .reference = m_target.reference}, m_silentContext)
                    .empty();
    }

    void completeModel()
    {
        if (m_target.maxIrVersion && m_model.skeleton().ir_version() > *m_target.maxIrVersion)
            tryApply(ChangeOpset{.irVersion = m_target.maxIrVersion});
        std::vector<bool> isOutput(m_model.index().values().size());
        for (const ValueId id : m_model.index().scope(mainScope).outputs)
            isOutput[id] = true;
        if (m_target.requiresStaticShapes)
            m_model = refreshDeclarations(m_model, getDeclarableShapes(m_model, m_silentContext), isOutput);
    }

    void describeChanges()
    {
        const auto formatEntry = [](const auto& entry) { return toQt(entry.first) + ": " + formatCount(entry.second); };
        if (!m_replacedCounts.empty())
            m_notes << Tr::tr("Replaced the nodes that the target lacks or miscomputes. %1")
                           .arg(mapToStrings(m_replacedCounts, formatEntry).join("; "));
        if (const int opset = getStandardOpset(m_original.index()); opset != getOpset())
            m_notes << formatMessage(Tr::tr("Converted opset %1 to %2."), opset, getOpset());
        if (const std::int64_t version = m_original.skeleton().ir_version(); version != m_model.skeleton().ir_version())
            m_notes << formatMessage(Tr::tr("Converted IR version %1 to %2."), version,
                                     m_model.skeleton().ir_version());
    }

    Model m_original;
    Model m_model;
    std::optional<Model> m_checkedModel;
    std::vector<TargetViolation> m_violations; ///< Of m_checkedModel.
    const TargetLimits& m_target;
    const Context& m_context;
    Context m_silentContext;
    QStringList m_notes;
    std::map<std::string, std::vector<std::string>> m_replacements;
    std::map<std::string, int> m_replacedCounts;
};

/// Identifies the subject of a violation across edits. Empty for the model itself.
std::string getViolationKey(const Index& index, const Diagnostic& diagnostic)
{
    const ValueId id = diagnostic.node == noId ? diagnostic.value : index.node(diagnostic.node).firstOutput();
    return id == noId ? std::string() : std::string(index.value(id).name);
}

} // namespace

Preparation planPreparation(const Model& model, const TargetLimits& target, const Context& context)
{
    return PreparationPlanner(model, target, context).run();
}

void assignRemedies(std::vector<TargetViolation>& violations, const Model& model, const TargetLimits& target,
                    const Preparation& preparation)
{
    const Index& prepared = preparation.edited.model.index();
    std::set<std::string> remaining;
    std::set<std::string> dynamicValues;
    for (const TargetViolation& violation : preparation.remaining)
        (violation.requiresStaticInputs ? dynamicValues : remaining)
            .insert(getViolationKey(prepared, violation.diagnostic));
    for (TargetViolation& violation : violations) {
        const std::string key = getViolationKey(model.index(), violation.diagnostic);
        // Most shape arithmetic and most rules need static shapes.
        violation.requiresStaticInputs |=
            remaining.contains(key) && !key.empty() && !dynamicValues.empty() && violation.diagnostic.node != noId &&
            target.listsOperator(model.index().node(violation.diagnostic.node).proto->op_type());
        if (remaining.contains(key) || violation.requiresStaticInputs)
            continue;
        violation.suggestedFix = PrepareForTarget{target.reference.toStdString()};
        const auto replacement = preparation.replacements.find(key);
        violation.remedy = replacement != preparation.replacements.end() && violation.diagnostic.node != noId
                               ? Tr::tr("replaces it with %1").arg(mapToStrings(replacement->second, toQt).join(", "))
                           : key.empty() || prepared.find(key) != noId ? Tr::tr("converts it")
                                                                       : Tr::tr("eliminates it");
    }
}

std::optional<DeviceSplit> splitAtViolations(const Model& model, std::span<const TargetViolation> violations)
{
    const Index& index = model.index();
    std::vector<ValueId> seeds;
    for (const TargetViolation& violation : violations) {
        const Diagnostic& diagnostic = violation.diagnostic;
        std::vector nodes{diagnostic.node};
        if (diagnostic.node == noId && diagnostic.value == noId)
            continue; // a version, which each part can have for itself
        if (diagnostic.node == noId) {
            nodes = mapToVector(index.value(diagnostic.value).uses, &Use::node);
            nodes.push_back(index.value(diagnostic.value).producer);
        }
        std::erase(nodes, noId);
        for (NodeId id : nodes) {
            while (index.scope(index.node(id).scope).owner != noId)
                id = index.scope(index.node(id).scope).owner;
            seeds.append_range(index.node(id).outputs);
        }
    }
    std::erase(seeds, noId);
    const std::vector<bool> isDownstream = index.markDownstreamValues(seeds);
    const std::vector<bool> isUpstream = computeLiveSet(index, seeds).nodes;
    std::array splits{DeviceSplit(), DeviceSplit{.isDeviceFirst = false}};
    for (const NodeId id : index.scope(mainScope).nodes) {
        const auto isOnHost = [&](ValueId output) { return output != noId && isDownstream[output]; };
        (std::ranges::any_of(index.node(id).outputs, isOnHost) ? splits[0].hostNodes : splits[0].deviceNodes)
            .push_back(id);
        (isUpstream[id] ? splits[1].hostNodes : splits[1].deviceNodes).push_back(id);
    }
    const DeviceSplit& best = splits[splits[1].deviceNodes.size() > splits[0].deviceNodes.size() ? 1 : 0];
    return seeds.empty() || best.deviceNodes.empty() ? std::nullopt : std::optional(best);
}

} // namespace lapidary
