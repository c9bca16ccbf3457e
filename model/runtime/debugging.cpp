#include "model/runtime/debugging.h"

#include "model/analysis/shape_inference.h"
#include "model/base/text.h"
#include "model/io/tensor/npy.h"
#include "model/io/tensor/write.h"
#include "model/ir/constant.h"
#include "model/ir/graph/dead_code.h"
#include "model/ir/graph/references.h"
#include "model/ir/graph/rewriter.h"
#include "model/runtime/protocol.h"

#include <QScopeGuard>

namespace lapidary {
namespace {

bool canBeNan(ElementType type)
{
    const ElementInfo::Kind kind = getElementInfo(type).kind;
    return kind == ElementInfo::Kind::Float || kind == ElementInfo::Kind::Complex;
}

/// Keeps only the nodes that `id` depends on, and no other output. Returns `model` unchanged for a value in a function.
Model extractUpstreamModel(const Model& model, ValueId id)
{
    const Index& index = model.index();
    while (id != noId && index.value(id).scope != mainScope) {
        const NodeId owner = index.scope(index.value(id).scope).owner;
        id = owner == noId ? noId : index.node(owner).firstOutput();
    }
    if (id == noId)
        return model;
    std::vector<ValueId> roots = index.scope(mainScope).inputs;
    roots.push_back(id);
    return model.applyMutation([&](Draft& draft) {
        removeAllExcept(draft, index, computeLiveSet(index, roots));
        draft.graph()->clear_output();
        draft.graph()->add_output()->set_name(index.value(id).name);
    });
}

/// One item for each evaluation of the value `name`.
std::span<const RuntimeValue> getEvaluations(const RunResult& result, const std::string& name,
                                             const RuntimeValue& runtimeValue)
{
    const auto evaluations = result.evaluationCounts.find(name);
    return evaluations == result.evaluationCounts.end() || evaluations->second == 1 ? std::span(&runtimeValue, 1)
                                                                                    : std::span(runtimeValue.items);
}

/// The first value produced in `scopes` that has a NaN, in the earliest iteration or call that has one.
ValueId findFirstNanInScopes(const Model& model, std::span<const ScopeId> scopes, const Inputs& inputs,
                             RunOptions options, const Context& context)
{
    const Index& index = model.index();
    const bool isMain = scopes.front() == mainScope;
    const Shapes shapes = isMain ? Shapes() : getInferredShapes(model, context);
    std::vector<ValueId> computed;
    options.values.clear();
    for (const ScopeId scope : scopes) {
        for (const NodeId node : index.scope(scope).nodes) {
            for (const ValueId id : index.node(node).outputs) {
                if (id == noId || findConstant(index, id) || (!isMain && !canBeNan(shapes.type(id).element)))
                    continue;
                computed.push_back(id);
                options.values.push_back(makeValueReference(index, id));
            }
        }
    }
    const RunResult result = runModel(model, inputs, options, context);
    ValueId first = noId;
    size_t earliest = std::numeric_limits<size_t>::max();
    for (size_t valueIndex = 0; valueIndex < computed.size() && earliest > 0; ++valueIndex) {
        context.reportProgress(valueIndex, computed.size());
        const std::string& name = options.values[valueIndex];
        const std::span<const RuntimeValue> evaluations = getEvaluations(result, name, *result.find(name));
        for (size_t evaluation = 0; evaluation < std::min(evaluations.size(), earliest); ++evaluation) {
            if (containsNan(evaluations[evaluation], context))
                std::tie(first, earliest) = std::pair(computed[valueIndex], evaluation);
        }
    }
    return first;
}

} // namespace

QList<QStringList> writeOutputs(const RunResult& result, const QString& directory, OutputFileSet& files,
                                const Context& context)
{
    const QStringList names = mapToStrings(result.values | std::views::keys, toQt);
    QList<QStringList> written;
    for (const auto& [name, safeName, value] :
         std::views::zip(names, sanitizeFileNames(names), result.values | std::views::values)) {
        const QString path =
            QDir(directory).filePath(safeName + (value.isTensor() && isNpyType(value.tensor.type) ? ".npy" : ".pb"));
        addTensorFile(files, value, path, {}, context);
        written.append({name, describe(value), path});
    }

    return written;
}

QStringList collectRunNotices(const RunResult& result, const InputSpecification& specification)
{
    QStringList notices = result.notices;
    for (const auto& [name, evaluationCount] : result.evaluationCounts) {
        if (evaluationCount == 0)
            notices
                << Tr::tr("`%1` was not computed, as its part of the model does not run on these inputs.").arg(name);
        else if (evaluationCount > 1)
            notices << formatMessage(
                Tr::tr("`%1` was computed %2 times, and is returned as a sequence of all results."), name,
                evaluationCount);
    }
    for (const auto& [name, shape] : specification.shapes) {
        const RuntimeValue* value = result.find(name);
        if (value && value->isTensor() &&
            areTypesIncompatible({TypeKind::Tensor, 0, shape},
                                 {TypeKind::Tensor, 0, makeStaticShape(value->tensor.dims)}))
            notices << Tr::tr("`%1` was computed as %2, but %3 was expected.")
                           .arg(name, describe(*value), formatShape(shape));
    }
    return notices;
}

std::map<ValueId, std::optional<Shape>> measureShapes(const Model& model, const Inputs& inputs, RunOptions options,
                                                      const Context& context)
{
    const Index& index = model.index();
    const Shapes& shapes = getInferredShapes(model, context);
    std::unordered_map<std::string, ValueId> measured;
    const Model probed = model.applyMutation([&](Draft& draft) {
        for (const auto& [id, value] : std::views::enumerate(index.values())) {
            const bool mayBeOmitted = value.isInput && index.scope(value.scope).function;
            if (mayBeOmitted || findConstant(index, id) || shapes.type(id).kind != TypeKind::Tensor)
                continue;
            onnx::NodeProto& shape = *draft.nodes(value.scope).Add();
            shape.set_op_type("Shape");
            shape.add_input(value.name);
            shape.add_output(options.values.emplace_back(draft.makeUniqueName("shape" + std::to_string(id))));
            measured[shape.output(0)] = static_cast<ValueId>(id);
        }
    });
    options.optimizes = false; // otherwise the runtime folds the Shape nodes from the declared shapes
    const RunResult result = runModel(probed, inputs, options, context);
    std::map<ValueId, std::optional<Shape>> common;
    for (const auto& [name, runtimeValue] : result.values) {
        for (const RuntimeValue& evaluation :
             measured.contains(name) ? getEvaluations(result, name, runtimeValue) : std::span<const RuntimeValue>()) {
            const Shape shape = makeStaticShape(readIntegers(evaluation.tensor));
            std::optional<Shape>& known = common.try_emplace(measured[name], shape).first->second;
            known = computeCommonShape(known, shape);
        }
    }
    return common;
}

RunResult executeWithPartialFallback(const Model& model, const Inputs& inputs, const RunOptions& options,
                                     const Context& context)
{
    const Result<RunResult> fullRun = catchErrors([&] { return runModel(model, inputs, options, context); });
    context.throwIfCancelled();
    if (fullRun || options.values.size() != 1)
        return getValueOrThrow(fullRun);
    Result<RunResult> partialRun = catchErrors([&] {
        const ValueId id = findValue(model.index(), options.values.front());
        // Removing scopes would change what NAME#2 means.
        const bool isUnqualifiedName = model.index().value(id).name == options.values.front();
        return isUnqualifiedName ? runModel(extractUpstreamModel(model, id), inputs, options, context)
                                 : getValueOrThrow(fullRun);
    });
    context.throwIfCancelled();
    if (!partialRun)
        throwError(fullRun.error());
    partialRun->notices
        << Tr::tr("Only the part up to `%1` ran. %2").arg(options.values.front(), fullRun.error().message);
    return *partialRun;
}

bool containsNan(const RuntimeValue& runtimeValue, const Context& context)
{
    return std::ranges::any_of(flattenTensors(runtimeValue), [&](const Leaf& leaf) {
        return canBeNan(leaf.tensor.type) && computeStatistics(leaf.tensor, context.removeProgressCallback()).nans > 0;
    });
}

QString describeFirstNan(const Index& index, const FirstNan& first)
{
    if (first.value == noId)
        return Tr::tr("No value contains a NaN.");
    const Value& value = index.value(first.value);
    if (first.call != noId)
        return Tr::tr("The first NaN is in `%1`, produced by %2 inside %3.")
            .arg(value.name, index.describe(value.producer), index.describe(first.call));
    return value.producer == noId
               ? Tr::tr("The input `%1` already contains a NaN.").arg(value.name)
               : Tr::tr("The first NaN is in `%1`, produced by %2.").arg(value.name, index.describe(value.producer));
}

FirstNan findFirstNan(const Model& model, const Inputs& inputs, RunOptions options, const Context& context)
{
    for (const auto& [name, runtimeValue] : inputs) {
        if (containsNan(runtimeValue, context))
            return {model.index().find(name)};
    }
    options.optimizes = false;
    FirstNan first;
    NodeId call = noId;
    for (std::vector scopes{mainScope}; !scopes.empty();) {
        const ValueId found = findFirstNanInScopes(model, scopes, inputs, options, context);
        if (found == noId)
            break;
        first = {found, call};
        const Node& producer = model.index().node(model.index().value(found).producer);
        call = call == noId && producer.callee != noId ? model.index().value(found).producer : call;
        scopes = producer.callee == noId ? producer.subgraphs : std::vector{producer.callee};
    }
    return first;
}

Model prepareForProfiling(const Model& model)
{
    return inlineAllFunctions(model.applyMutation([&](Draft& draft) { nameNodes(draft, model.index()); }));
}

std::map<NodeId, double> computeProfile(const Index& index, const Index& prepared,
                                        std::span<const std::pair<std::string, double>> timings)
{
    std::unordered_map<std::string, double> totalTime;
    for (const auto& [name, seconds] : timings)
        totalTime[name] += seconds;
    std::unordered_map<std::string, double> selfTime = totalTime;
    for (const Node& node : prepared.nodes()) {
        if (const NodeId owner = prepared.scope(node.scope).owner;
            owner != noId && totalTime.contains(node.proto->name()))
            selfTime[prepared.node(owner).proto->name()] -= totalTime[node.proto->name()];
    }

    std::unordered_map<std::string, NodeId> ids;
    for (NodeId id = 0; id < std::ssize(index.nodes()); ++id)
        ids.emplace(getRuntimeNodeName(index, id), id);
    // An inlined node is named CALL/NODE.
    const auto findSourceNode = [&](const std::string& name) {
        for (size_t slash = name.find('/'); !ids.contains(name) && slash != std::string::npos;
             slash = name.find('/', slash + 1)) {
            if (const auto call = ids.find(name.substr(0, slash));
                call != ids.end() && index.node(call->second).callee != noId)
                return call->second;
        }
        return ids.contains(name) ? ids.at(name) : noId;
    };
    std::map<NodeId, double> profile;
    for (const auto& [name, seconds] : selfTime)
        profile[findSourceNode(name)] += std::max(seconds, 0.0);
    profile.erase(noId);
    return profile;
}

} // namespace lapidary
