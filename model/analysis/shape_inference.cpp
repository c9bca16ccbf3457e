#include "model/analysis/shape_inference.h"

#include "model/base/ipc/serialization.h"
#include "model/base/ipc/worker_client.h"
#include "model/base/parallel.h"
#include "model/ir/constant.h"
#include "model/ir/draft.h"
#include "model/ir/shapes/input_shapes.h"

namespace lapidary {
namespace {

struct DeclarableShapeAnalysis {
    using Result = Shapes;
};

/// Lets a second request for a snapshot's shapes wait for the first, instead of repeating it.
struct InferenceLock {
    using Result = std::unique_ptr<std::timed_mutex>;
};

} // namespace

ShapesPtr shareInferredShapes(const Model& model, const Context& context)
{
    constexpr std::chrono::milliseconds pollInterval(20);
    const auto mutex = model.analyses().get<InferenceLock>([] { return std::make_unique<std::timed_mutex>(); });
    std::unique_lock lock(**mutex, std::defer_lock);
    while (!lock.try_lock_for(pollInterval))
        context.throwIfCancelled();
    return model.analyses().get<ShapeAnalysis>([&] {
        std::string response;
        const auto infer = [&] {
            response =
                callWithCrashRetry("infer", serializeSkeletonForWorker(model), {}, Tr::tr("inferring shapes"), context);
        };
        runConcurrently(infer, [&] { model.index(); }); // the shapes are by the index's ids
        return deserializeAs<Shapes>(response);
    });
}

const Shapes& getInferredShapes(const Model& model, const Context& context)
{
    return *shareInferredShapes(model, context);
}

const Shapes& getDeclarableShapes(const Model& model, const Context& context)
{
    const auto isSmallDefault = [&index = model.index()](const onnx::TensorProto& tensor) {
        return !findSourceId(tensor) && index.isOverridable(index.find(tensor.name()));
    };
    if (std::ranges::none_of(model.graph().initializer(), isSmallDefault))
        return getInferredShapes(model, context);
    return *model.analyses().get<DeclarableShapeAnalysis>([&] {
        // They remain inputs, so the ids do not change.
        const Model withoutDefaults = model.applyMutation(
            [&](Draft& draft) { google::protobuf::erase_if(*draft.graph()->mutable_initializer(), isSmallDefault); });
        return getInferredShapes(withoutDefaults, context);
    });
}

ValueType inferValueType(const Model& model, ValueId id, const Context& context)
{
    const Index& index = model.index();
    ValueType declared = getDeclaredType(index, id);
    if (findConstant(index, id) || (index.value(id).isInput && index.value(id).scope == mainScope))
        return declared;
    return refineType(declared, getDeclarableShapes(model, context).type(id));
}

ValueType getDeclaredOrInferredType(const Model& model, ValueId id, const Context& context)
{
    const ValueType declared = getDeclaredType(model.index(), id);
    return isDeclarable(declared) ? declared : inferValueType(model, id, context);
}

bool isDeclarable(ValueType type)
{
    return getInnermostType(type).element != 0 && (type.shape || !type.contained.empty());
}

const std::vector<KnownValue>& inferKnownValues(const Model& model, const Context& context)
{
    struct KnownValueAnalysis {
        using Result = std::vector<KnownValue>;
    };
    return *model.analyses().get<KnownValueAnalysis>([&] {
        return deserializeAs<KnownValueAnalysis::Result>(
            callWithCrashRetry("known", serializeSkeletonForWorker(model), {}, Tr::tr("inferring shapes"), context));
    });
}

bool passesStrictInference(const Model& model, const Context& context)
{
    struct StrictInferenceAnalysis {
        using Result = bool;
    };
    return *model.analyses().get<StrictInferenceAnalysis>([&] {
        return catchRecoverableErrors([&] {
                   callWithCrashRetry("strict inference", serializeSkeletonForWorker(model), {},
                                      Tr::tr("inferring shapes"), context);
               })
            .has_value();
    });
}

const std::map<std::string, Shape>& findValidInputShapes(const Model& model, const Context& context)
{
    struct InputShapeAnalysis {
        using Result = std::map<std::string, Shape>;
    };
    return *model.analyses().get<InputShapeAnalysis>([&] {
        InputShapes dynamicShapes;
        for (const ValueId id : model.index().getRequiredInputs()) {
            if (std::optional<Shape> shape = getDeclaredShape(model.index(), id); shape && !getStaticDims(shape)) {
                for (const auto& [axis, dim] : std::views::enumerate(*shape))
                    dim.symbol = dim.isKnown() ? dim.symbol : std::format("unnamed_{}_{}", id, axis);
                dynamicShapes[id] = *shape;
            }
        }
        InputShapeAnalysis::Result shapes;
        if (dynamicShapes.empty())
            return shapes;
        const Model named = setInputShapes(model, dynamicShapes);
        using SymbolSizes = std::vector<std::pair<std::string, std::int64_t>>;
        const std::string initial = serialize(SymbolSizes(std::from_range, chooseSymbolSizes(named.index(), {})));
        std::map<std::string, Dim> sizes;
        for (const auto& [symbol, size] : deserializeAs<SymbolSizes>(callWithCrashRetry(
                 "input sizes", serializeSkeletonForWorker(named), initial, Tr::tr("inferring shapes"), context)))
            sizes[symbol].size = size;
        const Symbols symbols(named.index());
        for (const auto& [id, shape] : dynamicShapes)
            shapes[std::string(model.index().value(id).name)] =
                mapToVector(shape, [&](const Dim& dim) { return symbols.substitute(dim, sizes); });
        return shapes;
    });
}

std::string serializeSkeletonForWorker(const Model& model, const std::unordered_set<const onnx::TensorProto*>& others)
{
    std::unordered_set<std::optional<SourceId>> requested;
    for (const onnx::TensorProto* tensor : others)
        requested.insert(findSourceId(*tensor));
    requested.erase(std::nullopt);
    for (const auto& [id, source] : model.sources()) {
        if (source->diagnostic)
            requested.erase(id);
        else if (source->payload.bytes->size() < largeTensorBytes)
            requested.insert(id);
    }
    if (requested.empty())
        return model.skeleton().SerializeAsString();

    const Skeleton copy(model.skeleton());
    forEachMutableTensor(*copy, [&](onnx::TensorProto& tensor) {
        if (!requested.contains(findSourceId(tensor)))
            return;
        storePayload(tensor, model.findTensorSource(tensor)->payload);
        tensor.clear_external_data();
        tensor.clear_data_location();
    });
    return copy->SerializeAsString();
}

std::string callWithCrashRetry(const QString& service, const std::string& skeleton, const std::string& parameters,
                               const QString& operation, const Context& context)
{
    constexpr size_t maxCrashes = 200;
    for (std::vector<NodeId> crashed;;) {
        try {
            return callPersistentWorker(service, serialize(skeleton, crashed, parameters), operation, context);
        } catch (const WorkerCrash& crash) {
            const NodeId node = crash.diagnostic().node;
            if (node == noId || std::ranges::contains(crashed, node) || crashed.size() == maxCrashes)
                throw;
            crashed.push_back(node);
        }
    }
}

ShapeRequest::ShapeRequest(std::string_view request)
{
    deserialize(request, *skeleton, crashed, parameters);
}

} // namespace lapidary
