#include "model/edits/targets/target_check.h"

#include "model/analysis/checker.h"
#include "model/analysis/operator_schema.h"
#include "model/analysis/summary/summary.h"
#include "model/base/text.h"
#include "model/edits/deploy/deploy_edits.h"
#include "model/edits/shapes/change_shapes.h"
#include "model/edits/targets/preparation.h"
#include "model/ir/constant.h"
#include "model/passes/opset/conversion.h"
#include "model/passes/precision/precision_plan.h"

namespace lapidary {
namespace {

bool isStaticType(const ValueType& type)
{
    return type.kind != TypeKind::Sequence && getStaticDims(getInnermostShape(type));
}

class TargetChecker {
public:
    TargetChecker(const Model& model, const Shapes& shapes, const TargetLimits& target, bool suggestsFixes,
                  const Context& context)
        : m_model(model), m_index(model.index()), m_shapes(shapes), m_target(target), m_context(context),
          m_suggestsFixes(suggestsFixes)
    {
    }

    std::vector<TargetViolation> run()
    {
        if (m_target.maxOpset)
            checkOpset(*m_target.maxOpset);
        checkFormat();
        if (m_target.operators)
            checkOperators();
        if (!m_target.limits.empty() || m_target.maxRank)
            checkOperatorLimits();
        for (const ElementType type : std::set(std::from_range, m_target.forbiddenTypes))
            checkType(type);
        if (m_target.requiresStaticShapes)
            checkShapes();
        std::ranges::for_each(m_violations, capitalizeMessage, &TargetViolation::diagnostic);
        return std::move(m_violations);
    }

private:
    /// Applies `edit` without verification; nullopt if it is rejected.
    std::optional<Model> tryApplyEdit(const auto& edit) const
    {
        if (!m_suggestsFixes)
            return std::nullopt;
        const Result<EditResult> result =
            applyEdit({edit, {.force = true}}, m_model, m_context.removeProgressCallback());
        m_context.throwIfCancelled();
        return result ? std::optional(result->model) : std::nullopt;
    }

    /// Returns Simplify if it removes every value named like `id` or, with `node`, those that its operator produces.
    std::optional<Edit> suggestRemovalBySimplify(ValueId id, const onnx::NodeProto* node = nullptr)
    {
        if (!m_suggestsFixes)
            return std::nullopt;
        if (!m_simplified) {
            m_simplified = tryApplyEdit(Simplify()).value_or(m_model);
            for (const Value& value : m_simplified->index().values())
                m_simplifiedProducers.emplace(value.name, value.producer);
        }
        if (id == noId)
            return std::nullopt;
        for (auto [entry, end] = m_simplifiedProducers.equal_range(m_index.value(id).name); entry != end; ++entry) {
            if (!node || (entry->second != noId &&
                          m_simplified->index().node(entry->second).proto->op_type() == node->op_type()))
                return std::nullopt;
        }
        return Simplify();
    }

    void addNode(NodeId id, const QString& message, std::optional<Edit> suggestedFix)
    {
        const Node& node = m_index.node(id);
        if (!suggestedFix)
            suggestedFix = suggestRemovalBySimplify(node.firstOutput(), node.proto);
        m_violations.push_back({Diagnostic{DiagnosticCode::TargetViolation, message, id}, suggestedFix});
    }

    void checkOpset(int limit)
    {
        const int opset = getStandardOpset(m_index);
        if (opset <= limit)
            return;
        const auto conversion = catchErrors(
            [&] { return convertOpset(m_model, std::max(limit, minTargetOpset), m_context.removeProgressCallback()); });
        m_context.throwIfCancelled();
        std::map<NodeId, QString> causes;
        for (const MatchFailure& matchFailure : conversion ? conversion->matchFailures : std::vector<MatchFailure>())
            causes[matchFailure.node] = matchFailure.cause;
        const bool canDowngrade = conversion && causes.empty() && limit >= minTargetOpset;
        const std::optional<Edit> downgrade =
            canDowngrade ? std::optional<Edit>(ChangeOpset{.opset = limit}) : std::nullopt;
        m_violations.push_back(
            {Diagnostic{
                 DiagnosticCode::TargetViolation,
                 formatMessage(Tr::tr("The model uses opset %1, and the target supports %2 at most."), opset, limit)},
             downgrade});
        for (const auto& [id, cause] : causes)
            addNode(
                id,
                formatMessage(Tr::tr("%1 cannot be converted to opset %2: %3."), m_index.describe(id), limit, cause),
                std::nullopt);
        for (NodeId id = 0; id < std::ssize(m_index.nodes()); ++id) {
            const onnx::NodeProto& node = *m_index.node(id).proto;
            if (const int first = findFirstOpset(node); first > limit && !causes.contains(id))
                addNode(id, formatMessage(Tr::tr("%1 was introduced in opset %2."), m_index.describe(id), first),
                        downgrade ? downgrade : suggestExpansion(node));
        }
    }

    void addModelViolation(const QString& message)
    {
        m_violations.push_back({Diagnostic{DiagnosticCode::TargetViolation, message}});
    }

    void checkFormat()
    {
        if (const int opset = getStandardOpset(m_index); opset > 0 && opset < m_target.minOpset.value_or(0))
            addModelViolation(formatMessage(Tr::tr("The model uses opset %1, and the target needs %2 or later."), opset,
                                            *m_target.minOpset));
        if (const std::int64_t version = m_model.skeleton().ir_version();
            version > m_target.maxIrVersion.value_or(version))
            addModelViolation(formatMessage(Tr::tr("The model has IR version %1, and the target supports %2 at most."),
                                            version, *m_target.maxIrVersion));
        for (NodeId id = 0; id < std::ssize(m_index.nodes()) && !m_target.supportsFunctions; ++id) {
            if (m_index.node(id).callee != noId)
                addNode(
                    id,
                    Tr::tr("%1 calls a local function, which the target does not support.").arg(m_index.describe(id)),
                    std::nullopt);
        }
    }

    void checkOperatorLimits()
    {
        const MatchContext context(m_model, m_context.removeProgressCallback());
        for (NodeId id = 0; id < std::ssize(m_index.nodes()); ++id) {
            if (const OperatorLimit* limit = findOperatorLimit(context, id, m_target))
                addNode(id,
                        (limit->effect == "fails" ? Tr::tr("%1 has %2, which the target does not support.")
                                                  : Tr::tr("%1 has %2, for which the target computes wrong values."))
                            .arg(m_index.describe(id), limit->describeConditions()),
                        std::nullopt);
            else if (exceedsMaxRank(context, id, m_target))
                addNode(id,
                        formatMessage(Tr::tr("%1 has a tensor of a rank above %2, which the target does not support."),
                                      m_index.describe(id), *m_target.maxRank),
                        std::nullopt);
        }
    }

    /// A function call is not itself a violation, because runtimes inline it; nor is a node that is reached only
    /// through functions that the target supports.
    bool isOperatorUnsupported(const Index& index, const Node& node) const
    {
        if (!m_target.operators || node.callee != noId || m_target.listsOperator(getQualifiedOperatorName(*node.proto)))
            return false;
        std::set<ScopeId> callers;
        for (std::vector pending{index.getRootScope(node.scope)}; !pending.empty();) {
            const ScopeId root = pending.back();
            pending.pop_back();
            const onnx::FunctionProto* function = index.scope(root).function;
            if (!function)
                return true;
            if (m_target.operators->contains(function->domain() + '.' + function->name()) ||
                !callers.insert(root).second)
                continue;
            for (const Node& call : index.nodes()) {
                if (call.callee == root)
                    pending.push_back(index.getRootScope(call.scope));
            }
        }
        return false;
    }

    /// The edit that replaces the operator by its definition, if the target supports every operator that it adds.
    std::optional<Edit> suggestExpansion(const onnx::NodeProto& node)
    {
        const auto [entry, isNew] = m_expansions.try_emplace(getQualifiedOperatorName(node));
        if (!isNew)
            return entry->second;
        const ChangeOpset edit{.expandedOperators = {entry->first}};
        std::optional<Model> expanded = tryApplyEdit(edit);
        if (expanded && m_target.operators) { // definitions contain shape arithmetic, most of which is constant-folded
            std::set<std::string> existingOperators;
            for (const Node& originalNode : m_index.nodes())
                existingOperators.insert(getQualifiedOperatorName(*originalNode.proto));
            const Model simplified = catchErrors([&] {
                                         PassContext passContext{m_context.removeProgressCallback()};
                                         return simplify(*expanded, defaultFoldLimit, passContext);
                                     }).value_or(*expanded);
            for (const Node& expandedNode : simplified.index().nodes()) {
                if (isOperatorUnsupported(simplified.index(), expandedNode) &&
                    !existingOperators.contains(getQualifiedOperatorName(*expandedNode.proto)))
                    expanded.reset();
            }
        }
        return entry->second = expanded ? std::optional<Edit>(edit) : std::nullopt;
    }

    void checkOperators()
    {
        for (NodeId id = 0; id < std::ssize(m_index.nodes()); ++id) {
            const Node& node = m_index.node(id);
            if (!isOperatorUnsupported(m_index, node))
                continue;
            addNode(id,
                    Tr::tr("%1 requires `%2`, which the target does not support.")
                        .arg(m_index.describe(id), getQualifiedOperatorName(*node.proto)),
                    std::nullopt);
            if (!m_violations.back().suggestedFix)
                m_violations.back().suggestedFix = suggestExpansion(*node.proto);
        }
    }

    void checkType(ElementType forbidden)
    {
        const ChangePrecision conversion{.type = forbidden == onnx::TensorProto::FLOAT ? "float16" : "float32"};
        const PrecisionOptions options{conversion.type};
        const std::map<ValueId, float> noMaxAbsValues;
        std::optional<PrecisionPlan> plan;
        if (m_suggestsFixes && (forbidden == onnx::TensorProto::FLOAT || forbidden == onnx::TensorProto::FLOAT16))
            plan.emplace(m_model, m_shapes, options, noMaxAbsValues, PrecisionPlan::FallbackOptions(), m_context);
        for (ValueId id = 0; id < std::ssize(m_index.values()); ++id) {
            ValueType type = refineType(getDeclaredType(m_index, id), m_shapes.type(id));
            if (getInnermostType(type).element != forbidden && type.element != forbidden)
                continue;
            if (!m_target.reference.isEmpty() && getNarrowType(forbidden) != 0 &&
                hasPrescribedType(m_index, id, getNarrowType(forbidden)))
                continue;
            m_violations.push_back({Diagnostic{DiagnosticCode::TargetViolation,
                                               Tr::tr("`%1` is %2, which the target does not support.")
                                                   .arg(m_index.value(id).name, formatTypeName(type)),
                                               noId, id},
                                    plan && plan->shouldConvertValue(id) ? std::optional<Edit>(conversion)
                                                                         : suggestRemovalBySimplify(id)});
        }
    }

    void checkShapes()
    {
        std::vector<ValueId> dynamicInputs = m_index.getRequiredInputs();
        std::erase_if(dynamicInputs, [this](ValueId id) { return isStaticType(m_shapes.type(id)); });
        const std::vector<bool> dependsOnDynamicInputs = m_index.markDownstreamValues(dynamicInputs);
        std::vector<TargetViolation> effects;
        for (ValueId id = 0; id < std::ssize(m_index.values()); ++id) {
            const Value& value = m_index.value(id);
            const InferredType& inferred = m_shapes.values[id];
            // A function's values have one shape per call, so the outputs of the call are checked instead.
            if (isStaticType(inferred.type) || m_index.getRootScope(value.scope) != mainScope ||
                (value.uses.empty() && !value.isOutput && !value.isInput))
                continue;
            const bool isInput = std::ranges::contains(dynamicInputs, id);
            const bool hasUnknownReason = inferred.unknownReason != InferredType::UnknownReason::None &&
                                          inferred.unknownReason != InferredType::UnknownReason::Input;
            QString message =
                (isInput ? Tr::tr("The input `%1` has no static shape: %2.") : Tr::tr("`%1` has no static shape: %2."))
                    .arg(value.name, inferred.type.kind == TypeKind::Unknown ? Tr::tr("its type is unknown")
                                                                             : formatType(inferred.type));
            if (hasUnknownReason)
                message += u' ' + formatUnknownReason(m_index, inferred);
            const bool requiresStaticInputs =
                !hasUnknownReason && dependsOnDynamicInputs[id] && inferred.type.kind != TypeKind::Sequence;
            const bool isCause = isInput || (hasUnknownReason && inferred.unknownReasonNode == value.producer);
            // Without the explicit type name, GCC 15 destroys the Diagnostic twice if a later initializer throws.
            (isCause ? m_violations : effects)
                .push_back({Diagnostic{DiagnosticCode::TargetViolation, message, noId, id},
                            requiresStaticInputs ? std::nullopt : suggestConstantFolding(id), requiresStaticInputs});
        }
        m_violations.append_range(effects);
        for (const ValueId id : m_index.scope(mainScope).outputs) {
            if (const ValueType declared = getDeclaredType(m_index, id);
                isStaticType(m_shapes.type(id)) && !isStaticType(declared))
                m_violations.push_back(
                    {Diagnostic{DiagnosticCode::DeclarationMismatch,
                                Tr::tr("The output `%1` is always %2, but is declared as %3.")
                                    .arg(m_index.value(id).name, formatType(m_shapes.type(id)), formatType(declared)),
                                noId, id},
                     StoreShapes()});
        }
    }

    /// Returns Simplify if it eliminates the value or makes its shape static.
    std::optional<Edit> suggestConstantFolding(ValueId id)
    {
        if (std::optional<Edit> edit = suggestRemovalBySimplify(id); edit || !m_suggestsFixes)
            return edit;
        if (!m_simplifiedShapes)
            m_simplifiedShapes = getInferredShapes(*m_simplified, m_context.removeProgressCallback());
        const ValueId simplifiedId = m_simplified->index().find(m_index.value(id).name);
        return simplifiedId != noId && isStaticType(m_simplifiedShapes->type(simplifiedId))
                   ? std::optional<Edit>(Simplify())
                   : std::nullopt;
    }

    const Model& m_model;
    const Index& m_index;
    const Shapes& m_shapes;
    const TargetLimits& m_target;
    const Context& m_context;
    bool m_suggestsFixes;
    std::vector<TargetViolation> m_violations;
    std::optional<Model> m_simplified;
    std::optional<Shapes> m_simplifiedShapes;
    /// Maps the value names of m_simplified to their producers.
    std::unordered_multimap<std::string_view, NodeId> m_simplifiedProducers;
    std::map<std::string, std::optional<Edit>> m_expansions;
};

} // namespace

std::vector<TargetViolation> checkTarget(const Model& model, const Shapes& shapes, const TargetLimits& target,
                                         const Context& context)
{
    std::vector<TargetViolation> violations =
        TargetChecker(model, shapes, target, target.reference.isEmpty(), context).run();
    if (target.reference.isEmpty() || violations.empty())
        return violations;
    for (TargetViolation& violation : violations)
        violation.suggestedFix.reset();
    if (const Result<Preparation> preparation =
            catchRecoverableErrors([&] { return planPreparation(model, target, context); }))
        assignRemedies(violations, model, target, *preparation);
    return violations;
}

std::vector<Diagnostic> checkModelForTarget(const Model& model, const TargetLimits& target, const Context& context)
{
    std::vector<Diagnostic> diagnostics = checkModel(model, getInferredShapes(model, context), context);
    if (!target.reference.isEmpty() && !target.name.startsWith("onnxruntime"))
        std::erase_if(diagnostics, [](const Diagnostic& each) { return each.code == DiagnosticCode::FloatFallback; });
    return diagnostics;
}

std::vector<TargetViolation> findViolations(const Model& model, const TargetLimits& target, const Context& context)
{
    return TargetChecker(model, getInferredShapes(model, context), target, false, context).run();
}

} // namespace lapidary
