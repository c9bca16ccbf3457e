#include "model/runtime/protocol.h"

#include "model/io/model/external_data.h"
#include "model/ir/draft.h"
#include "model/ir/shapes/input_shapes.h"

namespace lapidary {
namespace {

Model overrideInputShapes(const Model& model, const Inputs& inputs)
{
    InputShapes shapes;
    for (const auto& [name, value] : inputs) {
        const ValueId id = model.index().find(name);
        const ValueType providedType{TypeKind::Tensor, 0, makeStaticShape(value.tensor.dims)};
        if (id != noId && value.isTensor() && areTypesIncompatible(getDeclaredType(model.index(), id), providedType))
            shapes[id] = *providedType.shape;
    }
    return shapes.empty() ? model : setInputShapes(model, shapes);
}

/// A model is often downgraded because its opset is newer than the runtime supports. Later opsets only add operators
/// and types, so a model without those has the same semantics in the last opset that the runtime fully implements.
void clampOpset(auto& owner)
{
    constexpr std::int64_t maxLoadableOpset = 25;
    constexpr std::int64_t maxCompleteOpset = 24;
    for (onnx::OperatorSetIdProto& entry : *owner.mutable_opset_import()) {
        if (isDefaultDomain(entry.domain()) && entry.version() > maxLoadableOpset && entry.version() <= maxKnownOpset)
            entry.set_version(maxCompleteOpset);
    }
}

void addOutputs(onnx::GraphProto& graph, const Index& index, const RunOptions& options,
                std::vector<std::string>& outputs)
{
    std::unordered_set<std::string_view> listed;
    for (const ValueId id : index.scope(mainScope).outputs) {
        if (listed.insert(index.value(id).name).second)
            outputs.emplace_back(index.value(id).name);
    }
    for (const std::string& name : options.values) {
        if (listed.insert(name).second)
            graph.add_output()->set_name(outputs.emplace_back(name));
    }
}

/// Sets each tensor's external location, or embeds its elements.
class WeightPlacement {
public:
    WeightPlacement(const Model& model, bool mayReadInPlace)
    {
        std::uint64_t localBytes = 0;
        std::uint64_t nonLocalBytes = 0;
        const QString directory = model.origin() ? QFileInfo(model.origin()->path()).canonicalPath() : QString();
        for (const auto& source : model.sources() | std::views::values) {
            if (source->diagnostic)
                throwError(*source->diagnostic);
            if (source->file && !m_locations.contains(source->file)) {
                const QString path = QFileInfo(source->file->path()).canonicalFilePath();
                const bool isReadableInPlace = mayReadInPlace && !directory.isEmpty() &&
                                               path.startsWith(directory + u'/') && source->file->isCurrent();
                m_locations[source->file] = isReadableInPlace ? path.sliced(directory.size() + 1) : QString();
            }
            (isReadInPlace(*source) ? localBytes : nonLocalBytes) += source->payload.bytes->size();
        }
        // Embedded weights are in memory several times, but a copy includes those that could be read in place.
        m_shouldCopy = nonLocalBytes > std::clamp<std::uint64_t>(localBytes / 8, 8 << 20, 64 << 20);
        m_directory = directory;
    }

    void placeWeights(const Model& model, onnx::ModelProto& skeleton, const QString& temporaryDirectory,
                      RuntimeModel& runtimeModel, const Context& context) const
    {
        TensorTransferFile copy(temporaryDirectory + "/weights");
        runtimeModel.dataDirectory = m_shouldCopy ? temporaryDirectory : m_directory;
        const auto movable = collectExternalizableTensors(skeleton);
        forEachMutableTensor(skeleton, [&](onnx::TensorProto& tensor) {
            const TensorSource* source = model.findTensorSource(tensor);
            if (!source)
                return;
            context.throwIfCancelled();
            const BytesPtr raw = model.tensor(tensor).bytes;
            const bool mayBeExternal =
                raw->size() >= largeTensorBytes && movable.contains(&tensor) && !mayBeShapeOperand(tensor);
            if (mayBeExternal && m_shouldCopy) {
                copy.write(std::string(computePagePadding(copy.size()), '\0'));
                setExternalLocation(tensor, "weights", copy.size(), raw->size());
                copy.copy(*raw, [&](size_t) { context.throwIfCancelled(); });
            } else if (mayBeExternal && isReadInPlace(*source)) {
                setExternalLocation(tensor, m_locations.at(source->file), source->offset, raw->size());
            } else {
                tensor.clear_external_data();
                tensor.clear_data_location();
                tensor.set_raw_data(raw->readAll());
            }
        });
        for (const auto& [file, location] : m_locations) {
            if (!m_shouldCopy && !location.isEmpty())
                runtimeModel.filesReadInPlace.push_back(file);
        }
    }

private:
    bool isReadInPlace(const TensorSource& source) const
    {
        return source.file && !source.payload.isVarints() && !m_locations.at(source.file).isEmpty();
    }

    std::map<SourceFilePtr, QString> m_locations; ///< Empty for a file that the runtime may not read.
    QString m_directory;
    bool m_shouldCopy = false;
};

} // namespace

std::string getRuntimeNodeName(const Index& index, NodeId id)
{
    const onnx::NodeProto& node = *index.node(id).proto;
    return node.name().empty() ? std::format("{}#{}#", node.op_type(), id) : node.name();
}

void nameNodes(Draft& draft, const Index& index)
{
    for (NodeId id = 0; id < std::ssize(index.nodes()); ++id)
        draft.node(id).set_name(getRuntimeNodeName(index, id));
}

RuntimeModel buildRuntimeModel(const Model& original, const Inputs& inputs, const RunOptions& options,
                               bool mayReadInPlace, const QString& temporaryDirectory, const Context& context)
{
    const Model model = options.overridesShapes ? overrideInputShapes(original, inputs) : original;
    const Index& index = model.index();
    const Skeleton skeleton(model.skeleton());
    SourceTable noNewSources;
    Draft draft(model, *skeleton, noNewSources);
    nameNodes(draft, index);
    // Before IR version 4, the runtime treats an input's initializer as a constant.
    google::protobuf::erase_if(*draft.graph()->mutable_initializer(),
                               [&](const onnx::TensorProto& tensor) { return inputs.contains(tensor.name()); });

    if (options.isPartitioned) {
        clampOpset(*skeleton);
        for (onnx::FunctionProto& function : *skeleton->mutable_functions())
            clampOpset(function);
    }

    RuntimeModel runtimeModel;
    addOutputs(*draft.graph(), index, options, runtimeModel.outputs);
    WeightPlacement(model, mayReadInPlace).placeWeights(model, *skeleton, temporaryDirectory, runtimeModel, context);
    runtimeModel.bytes = skeleton->SerializeAsString();
    return runtimeModel;
}

} // namespace lapidary
