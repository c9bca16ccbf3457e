#include "model/edits/shapes/shape_propagation.h"

#include "model/analysis/checker.h"
#include "model/analysis/shape_inference.h"
#include "model/base/ipc/serialization.h"
#include "model/ir/constant.h"
#include "model/ir/graph/rewriter.h"
#include "model/runtime/executor.h"

namespace lapidary {
namespace {

std::vector<NodeId> findErrorNodes(const Shapes& shapes)
{
    std::vector<NodeId> nodes;
    for (const Diagnostic& diagnostic : shapes.diagnostics) {
        if (diagnostic.severity == Severity::Error)
            nodes.push_back(diagnostic.node);
    }
    return nodes;
}

/// Declares the shapes of indices that are constant, but computed in a way that inference cannot follow.
Model declareConstantIndices(const Model& model, const Context& context)
{
    const Index& index = model.index();
    const std::vector<bool> isDynamic = index.markDownstreamValues(index.getRequiredInputs());
    std::vector<std::string> names;
    for (const NodeId id : index.scope(mainScope).nodes) {
        const ValueId indices = isOp(*index.node(id).proto, "Gather") ? index.node(id).getInput(1) : noId;
        if (indices != noId && !isDynamic[indices] && !getDeclaredShape(index, indices) &&
            !getInferredShapes(model, context).type(indices).shape)
            names.emplace_back(index.value(indices).name);
    }
    if (names.empty())
        return model;
    const Result<RunResult> run = catchRecoverableErrors([&] {
        return runModel(model, prepareInputs(model, {}), {.values = names, .optimizes = false, .isPartitioned = true},
                        context);
    });
    return !run ? model : model.applyMutation([&](Draft& draft) {
        google::protobuf::erase_if(*draft.graph()->mutable_value_info(), [&](const onnx::ValueInfoProto& info) {
            return std::ranges::contains(names, info.name());
        });
        for (const auto& [name, value] : run->values | std::views::drop(model.graph().output_size()))
            setDeclaration(*draft.graph()->add_value_info(), name,
                           {TypeKind::Tensor, value.tensor.type, makeStaticShape(value.tensor.dims)});
    });
}

/// The worker gets the elements of only those large constants that it asks for.
ReshapePlan computeReshapePlan(const Model& symbolized, const std::vector<DimensionChange>& dimensionChanges,
                               const ConstantDecisions& decisions, const std::vector<NodeId>& originalErrorNodes,
                               const Context& context)
{
    for (std::unordered_set<const onnx::TensorProto*> requested;;) {
        auto plan = deserializeAs<ReshapePlan>(callWithCrashRetry(
            "refit", serializeSkeletonForWorker(symbolized, requested),
            serialize(dimensionChanges, decisions, originalErrorNodes), Tr::tr("propagating input shapes"), context));
        const size_t previousCount = requested.size();
        for (const ValueId id : plan.missingConstants)
            requested.insert(findDenseConstant(symbolized.index(), id));
        if (requested.size() == previousCount)
            return plan;
    }
}

/// Lists the constants that have no decision; nullopt if there are none.
std::optional<Diagnostic> makeAmbiguityError(const Index& index, std::span<const AmbiguousConstant> constants)
{
    Diagnostic error{DiagnosticCode::AmbiguousConstant};
    QStringList lines;
    for (const AmbiguousConstant& constant : constants) {
        if (constant.decision != AmbiguousConstant::Decision::None)
            continue;
        error.node = lines.isEmpty() ? constant.node : error.node;
        lines << formatMessage("`%1` (%2): %3. %4", constant.nodeName, index.node(constant.node).proto->op_type(),
                               constant.proposedValue.isEmpty()
                                   ? Tr::tr("%1, which can only be kept").arg(constant.oldValue)
                                   : constant.oldValue + " → " + constant.proposedValue,
                               constant.reason);
    }
    error.message = Tr::tr("these constants may or may not depend on the size:\n  %1\nFor each node, choose whether it "
                           "follows the new size (--follow NODE) or is kept (--keep NODE). NODE may contain *.")
                        .arg(lines.join("\n  "));
    return lines.isEmpty() ? std::nullopt : std::optional(error);
}

class InputShapePropagator {
public:
    InputShapePropagator(const Model& model, const InputShapes& inputs, const std::map<std::string, Dim>& symbols,
                         const Context& context)
        : m_model(model), m_inputs(inputs), m_symbols(symbols), m_context(context)
    {
    }

    ReshapeResult run(const ReshapeOptions& options)
    {
        const SymbolizedInputs staticChanges = findDimensionChanges(m_model.index(), m_inputs, false);
        const Model symbolized =
            staticChanges.dimensionChanges.empty()
                ? m_model
                : setInputShapes(declareConstantIndices(m_model, m_context), staticChanges.inputs, m_symbols);
        const ReshapePlan plan = staticChanges.dimensionChanges.empty()
                                     ? ReshapePlan()
                                     : computeReshapePlan(symbolized, staticChanges.dimensionChanges, options.decisions,
                                                          originalErrorNodes(), m_context);
        if (requiresInlining(plan))
            return runInlined(options);

        // If the patches do not produce a valid model, Apply Anyway changes only the requested shapes.
        ReshapeResult result{applyPatches(setInputShapes(m_model, m_inputs, m_symbols), plan.final)};
        result.ambiguousConstants = plan.ambiguousConstants;
        for (const Patch& patch : plan.final)
            result.patchedValues.append_range(m_model.index().node(patch.node).proto->output());
        if (!plan.conflict)
            result.notes = plan.notes;
        result.error = plan.conflict ? plan.conflict : findNewError(result);
        result.shapes = getInferredShapes(result.model, m_context);
        const std::optional<Diagnostic> ambiguity = makeAmbiguityError(m_model.index(), plan.ambiguousConstants);
        if (result.error) {
            const QString advice = plan.conflict ? plan.advice : suggestSymbolSizes();
            result.error->message +=
                u' ' + (advice.isEmpty()
                            ? Tr::tr("Choose shapes that are compatible there, or extract the model up to that node.")
                            : advice);
            if (ambiguity && ambiguity->node < result.error->node)
                result.error->message += u' ' + Tr::tr("Upstream, %1").arg(ambiguity->message);
        } else if (!options.shouldVerify) {
            return result;
        } else if (plan.hardcodedDimension || ambiguity) {
            result.error = plan.hardcodedDimension ? plan.hardcodedDimension : ambiguity;
        } else if (!staticChanges.dimensionChanges.empty()) {
            verifyPlan(applyPatches(symbolized, plan.comparable), staticChanges.dimensionChanges, plan, options,
                       result);
            if (result.error && hasFunctions())
                return runInlined(options);
        } else if (hasRankChange()) {
            runWithNewRank(options.dataset, result);
        }
        if (!result.error)
            resolveConstantBranches(m_model, result, m_context);
        return result;
    }

private:
    bool hasFunctions() const { return !m_model.skeleton().functions().empty(); }

    /// The calls of a function may need different rewrites. For a batch alone, verification shows whether they do.
    bool requiresInlining(const ReshapePlan& plan) const
    {
        const Index& index = m_model.index();
        const auto isInFunction = [&](const auto& item) {
            return index.getRootScope(index.node(item.node).scope) != mainScope;
        };
        const bool changesLength = std::ranges::contains(plan.isBatch, false);
        return hasFunctions() && (plan.conflict || std::ranges::any_of(plan.ambiguousConstants, isInFunction) ||
                                  (changesLength && std::ranges::any_of(plan.final, isInFunction)));
    }

    ReshapeResult runInlined(const ReshapeOptions& options) const
    {
        const Model inlined = inlineAllFunctions(m_model);
        InputShapes inputs;
        for (const auto& [id, shape] : m_inputs)
            inputs[inlined.index().find(m_model.index().value(id).name)] = shape;
        ReshapeResult result = propagateInputShapes(inlined, inputs, m_symbols, options, m_context);
        result.notes.prepend(Tr::tr("The local functions are inlined, so that each call can be updated separately."));
        const auto mapNode = [&](NodeId& node) {
            node = findCorrespondingNode(m_model.index(), inlined.index(), node);
        };
        if (result.error)
            mapNode(result.error->node);
        for (AmbiguousConstant& constant : result.ambiguousConstants)
            mapNode(constant.node);
        return result;
    }

    const std::vector<NodeId>& originalErrorNodes()
    {
        if (!m_originalErrorNodes)
            m_originalErrorNodes = findErrorNodes(getInferredShapes(m_model, m_context));
        return *m_originalErrorNodes;
    }

    /// Isolates the branches that a run can avoid, and returns the first error outside them.
    std::optional<Diagnostic> findNewError(ReshapeResult& result)
    {
        const Index& index = result.model.index();
        std::vector<Diagnostic> errors = getInferredShapes(result.model, m_context).diagnostics;
        std::erase_if(errors, [&](const Diagnostic& diagnostic) {
            return diagnostic.severity != Severity::Error ||
                   std::ranges::contains(originalErrorNodes(),
                                         findCorrespondingNode(m_model.index(), index, diagnostic.node));
        });
        if (errors.empty())
            return std::nullopt;
        Diagnostic error = errors.front();
        constexpr int maxIsolatedBranchCount = 16;
        ReshapeResult isolated = result;
        if (const std::optional<Model> model =
                m_isolatedBranchCount++ < maxIsolatedBranchCount
                    ? isolateUnusableBranch(result.model, error, mapToVector(errors, &Diagnostic::node), isolated.notes,
                                            m_context)
                    : std::nullopt) {
            isolated.model = *model;
            if (!findNewError(isolated)) {
                result = isolated;
                return std::nullopt;
            }
        }
        error.node = findCorrespondingNode(m_model.index(), index, error.node);
        return error;
    }

    QString suggestSymbolSizes()
    {
        const SymbolizedInputs allChanges = findDimensionChanges(m_model.index(), m_inputs, true);
        return allChanges.dimensionChanges.empty()
                   ? QString()
                   : computeReshapePlan(setInputShapes(m_model, allChanges.inputs), allChanges.dimensionChanges, {},
                                        originalErrorNodes(), m_context)
                         .advice;
    }

    bool hasRankChange() const
    {
        return std::ranges::any_of(m_inputs, [this](const auto& entry) {
            const std::optional<Shape> before = getDeclaredShape(m_model.index(), entry.first);
            return before && before->size() != entry.second.size();
        });
    }

    void verifyPlan(const Model& symbolic, std::span<const DimensionChange> dimensionChanges, const ReshapePlan& plan,
                    const ReshapeOptions& options, ReshapeResult& result)
    {
        const Result<QString> summary = catchErrors([&] {
            return verifyReshape({m_model, symbolic, result.model}, dimensionChanges, plan, options, result.warnings,
                                 m_context);
        });
        if (summary) {
            result.notes << *summary;
            return;
        }
        if (m_isolatedBranchCount > 0 && summary.error().code == DiagnosticCode::RuntimeFailure) {
            result.warnings.push_back(makeWarning(
                DiagnosticCode::NotVerified,
                Tr::tr("It was not run at the new size, because the inputs take a branch that does not accept it.")));
            return;
        }
        if (!summary.error().isOverridable)
            throwError(summary.error());
        Diagnostic& error = result.error.emplace(summary.error());

        if (!QStringLiteral(".。").contains(error.message.back())) // runtime messages may lack a full stop
            error.message += u'.';
        if (error.node != noId && plan.batchMixingWarning)
            error.message += u' ' + plan.batchMixingWarning->message;
        error.message += u' ' + (error.node == noId
                                     ? Tr::tr("Provide sample inputs that it runs on, or apply the change unverified.")
                                     : Tr::tr("Keep the old size, or export the model again with that axis dynamic."));
    }

    /// After a rank change there is no original size to compare at.
    void runWithNewRank(const DatasetOptions& dataset, ReshapeResult& result) const
    {
        const InputSpecification sample = Dataset(dataset, {result.model}).readSample(0, result.notes);
        const auto runResult = catchRecoverableErrors([&] {
            runModel(result.model, prepareInputs(result.model, sample), {.optimizes = false, .isPartitioned = true},
                     m_context);
        });
        if (runResult)
            result.notes << Tr::tr("It runs with the new rank; there is no reference to compare with.");
        else
            result.error = {DiagnosticCode::RuntimeFailure,
                            Tr::tr("it would not run. %1").arg(runResult.error().message),
                            findCorrespondingNode(m_model.index(), result.model.index(), runResult.error().node)};
    }

    const Model& m_model;
    const InputShapes& m_inputs;
    const std::map<std::string, Dim>& m_symbols;
    const Context& m_context;
    std::optional<std::vector<NodeId>> m_originalErrorNodes;
    int m_isolatedBranchCount = 0;
};

} // namespace

NodeId findCorrespondingNode(const Index& to, const Index& from, NodeId id)
{
    if (id == noId || from.node(id).proto->output().empty() || from.node(id).scope >= std::ssize(to.scopes()))
        return noId;
    const ValueId output = to.find(from.node(id).proto->output(0), from.node(id).scope);
    return output == noId ? noId : to.value(output).producer;
}

ReshapeResult propagateInputShapes(const Model& model, const InputShapes& inputs,
                                   const std::map<std::string, Dim>& symbols, const ReshapeOptions& options,
                                   const Context& context)
{
    return InputShapePropagator(model, inputs, symbols, context).run(options);
}

} // namespace lapidary
