#include "model/backend/ort/ort.h"
#include "model/ir/constant.h"

#include <QElapsedTimer>

namespace lapidary {
namespace {

/// Without shapes, which a later partition does not need.
void storeOrtType(const auto& info, onnx::TypeProto& type)
{
    if (info.GetONNXType() == ONNX_TYPE_SEQUENCE) {
        storeOrtType(info.GetSequenceTypeInfo().GetSequenceElementType(),
                     *type.mutable_sequence_type()->mutable_elem_type());
    } else if (info.GetONNXType() == ONNX_TYPE_OPTIONAL) {
        storeOrtType(info.GetOptionalTypeInfo().GetOptionalElementType(),
                     *type.mutable_optional_type()->mutable_elem_type());
    } else if (info.GetONNXType() == ONNX_TYPE_MAP) {
        type.mutable_map_type()->set_key_type(info.GetMapTypeInfo().GetMapKeyType());
        storeOrtType(info.GetMapTypeInfo().GetMapValueType(), *type.mutable_map_type()->mutable_value_type());
    } else {
        type.mutable_tensor_type()->set_elem_type(info.GetTensorTypeAndShapeInfo().GetElementType());
    }
}

Ort::Env makeSharedEnvironment(bool spins)
{
    Ort::ThreadingOptions threads;
    threads.SetGlobalSpinControl(spins ? 1 : 0);
    Ort::Env environment(threads, ORT_LOGGING_LEVEL_FATAL);
    environment.DisableTelemetryEvents();
    return environment;
}

bool preparesLayerInput(const onnx::NodeProto& node)
{
    return isAnyOp(node, {"DequantizeLinear", "DynamicQuantizeLinear"});
}

/// A partition is a range of positions in the main graph's node list, and has a session of its own.
class PartitionedRun {
public:
    PartitionedRun(const RunRequest& request, const onnx::ModelProto& model, ObservationRecorder& recorder,
                   TensorTransferFile& outputFile, RunResponse& answer)
        : m_request(request), m_model(model), m_index(model), m_nodes(m_index.scope(mainScope).nodes),
          m_lastUse(m_index.values().size()), m_options(makeSessionOptions(request, recorder)), m_recorder(recorder),
          m_outputFile(outputFile), m_answer(answer)
    {
        for (size_t position = 0; position < m_nodes.size(); ++position) {
            for (const ValueId id : listOperands(position))
                m_lastUse[id] = position;
        }
        for (const auto& [index, name] : std::views::enumerate(request.outputs))
            m_outputIndices[m_index.find(name)] = index;
        m_options.DisablePerSessionThreads().DisableMemPattern();
        if (!request.optimizes)
            m_options.DisableCpuMemArena().AddConfigEntry("session.disable_prepacking", "1");
    }

    void run(const Context& context)
    {

        for (const auto& inputSet : m_request.inputSets) {
            for (const auto& [name, stored] : inputSet) {
                const ValueId id = m_index.find(name);
                if (id == noId || !m_index.value(id).isInput)
                    throwError(DiagnosticCode::UnknownName, Tr::tr("The model has no input `%1`."), name);
                m_live[id].storedInputs.push_back(&stored);
                m_live[id].type = m_index.value(id).declared->type();
            }
        }
        for (size_t first = 0, end = 0; first == 0 || first < m_nodes.size(); first = std::max<size_t>(end, 1)) {
            end = findPartitionEnd(first);
            runOrBisect(first, end);
            std::erase_if(m_live, [&](const auto& entry) { return m_lastUse[entry.first] < end; });
            context.reportProgress(end, m_nodes.size());
        }
        for (const auto& [name, output] : std::views::zip(m_request.outputs, m_answer.outputSets.front().values)) {
            if (!output && !m_request.skipsFailures)
                throwError(DiagnosticCode::UndefinedValue, Tr::tr("No node produces the output `%1`."), name);
        }
    }

private:
    struct LiveValue {
        onnx::TypeProto type;
        std::vector<Ort::Value> values; ///< By input set.
        /// An input is read for each run that needs it, because the inputs may be as large as all activations.
        std::vector<const StoredRuntimeValue*> storedInputs;
    };

    std::vector<ValueId> listOperands(size_t position) const
    {
        std::vector<ValueId> values = m_index.node(m_nodes[position]).inputs;
        values.append_range(m_index.node(m_nodes[position]).captures);
        std::erase(values, noId);
        return values;
    }

    size_t findPartitionEnd(size_t first) const
    {
        constexpr std::int64_t maxWeightElements = 4 << 20; // not bytes, because the runtime widens float16 weights
        // An observed value lives until its partition ends.
        constexpr size_t manyOutputs = 16;
        const size_t maxNodeCount = m_request.sites.empty() && m_request.outputs.size() < manyOutputs ? 200 : 48;
        size_t end = first;
        for (std::int64_t elements = 0; end < m_nodes.size(); ++end) {
            if (m_index.node(m_nodes[end]).proto->domain() == observeDomain) // it stays with its producer
                continue;
            std::int64_t nodeElements = 0;
            for (const ValueId id : listOperands(end))
                nodeElements += findDenseConstant(m_index, id)
                                    ? countElements(findDenseConstant(m_index, id)->dims()).value_or(0)
                                    : 0;
            elements += nodeElements;
            // The nodes that fuse with a layer must stay with it.
            constexpr std::int64_t minLayerElements = 1 << 14;
            if (m_request.optimizes && nodeElements < minLayerElements)
                continue;
            size_t boundary = end;
            while (m_request.optimizes && boundary > first &&
                   preparesLayerInput(*m_index.node(m_nodes[boundary - 1]).proto))
                --boundary;
            if (boundary > first && (end - first >= maxNodeCount || elements > maxWeightElements))
                return boundary;
        }
        return end;
    }

    void runOrBisect(size_t first, size_t end)
    {
        try {
            runPartition(first, end);
        } catch (const Ort::Exception&) {
            if (!m_request.skipsFailures)
                throw;
            if (end - first > 1) {
                runOrBisect(first, std::midpoint(first, end));
                runOrBisect(std::midpoint(first, end), end);
            }
        }
    }

    /// Defines a value of an earlier partition, or an initializer, in `graph`. Returns false for any other value.
    bool importValue(ValueId id, onnx::GraphProto& graph) const
    {
        const Value& value = m_index.value(id);
        if (const auto live = m_live.find(id); live != m_live.end()) {
            onnx::ValueInfoProto& input = *graph.add_input();
            input.set_name(value.name);
            *input.mutable_type() = live->second.type;
        } else if (value.initializer) {
            *graph.add_initializer() = *value.initializer;
        } else if (value.sparseInitializer) {
            *graph.add_sparse_initializer() = *value.sparseInitializer;
        } else {
            return false;
        }
        return true;
    }

    void buildGraph(size_t first, size_t end, onnx::GraphProto& graph) const
    {
        std::set<ValueId> defined;
        const auto require = [&](ValueId id) {
            return defined.contains(id) || (importValue(id, graph) && defined.insert(id).second);
        };
        const auto declare = [&](ValueId id, bool isOutput) {
            const Value& value = m_index.value(id);
            if (isOutput || value.declared) {
                onnx::ValueInfoProto& info = isOutput ? *graph.add_output() : *graph.add_value_info();
                info = value.declared ? *value.declared : info;
                info.set_name(value.name);
            }
        };
        for (const ValueId id : m_outputIndices | std::views::keys) {
            if (first == 0 && m_index.value(id).producer == noId && require(id))
                declare(id, true);
        }
        for (size_t position = first; position < end; ++position) {
            if (!std::ranges::all_of(listOperands(position), require) && m_request.skipsFailures)
                continue;
            *graph.add_node() = *m_index.node(m_nodes[position]).proto;
            for (const ValueId id : m_index.node(m_nodes[position]).outputs) {
                if (id == noId)
                    continue;
                defined.insert(id);
                declare(id, m_lastUse[id] >= end || m_outputIndices.contains(id) || m_index.value(id).uses.empty());
            }
        }
    }

    void runPartition(size_t first, size_t end)
    {
        const Skeleton partition;
        partition->set_ir_version(
            std::clamp<std::int64_t>(m_model.ir_version(), onnx::IR_VERSION_2019_1_22, onnx::IR_VERSION));
        *partition->mutable_opset_import() = m_model.opset_import();
        *partition->mutable_functions() = m_model.functions();
        onnx::GraphProto& graph = *partition->mutable_graph();
        graph.set_name("partition");
        buildGraph(first, end, graph);
        if (graph.output().empty())
            return;
        const std::string bytes = partition->SerializeAsString();
        const Ort::Session session(m_environment, bytes.data(), bytes.size(), m_options);
        for (size_t set = 0; set < m_answer.outputSets.size(); ++set)
            runSession(session, graph, set, end);
    }

    void runSession(const Ort::Session& session, const onnx::GraphProto& graph, size_t set, size_t end)
    {
        std::vector<const char*> inputNames;
        std::vector<const OrtValue*> inputs;
        std::deque<Ort::Value> readInputs;
        for (const onnx::ValueInfoProto& input : graph.input()) {
            const LiveValue& live = m_live.at(m_index.find(input.name()));
            const StoredRuntimeValue* stored = live.storedInputs.empty() ? nullptr : live.storedInputs.at(set);
            if (stored && stored->kind == RuntimeValue::Kind::Optional && stored->items.empty())
                continue;
            const Ort::Value& value =
                stored ? readInputs.emplace_back(toOrt(restoreRuntimeValue(*stored, m_inputFile, input.name())))
                       : live.values.at(set);
            if (value && value.HasValue()) {
                inputNames.push_back(input.name().c_str());
                inputs.push_back(value);
            }
        }
        const auto outputNames =
            mapToVector(graph.output(), [&](const onnx::ValueInfoProto& output) { return output.name().c_str(); });
        std::vector<OrtValue*> outputs(outputNames.size());
        m_recorder.setDestination(m_answer.outputSets[set].recorded);
        QElapsedTimer timer;
        timer.start();
        Ort::ThrowOnError(Ort::GetApi().Run(session, nullptr, inputNames.data(), inputs.data(), inputs.size(),
                                            outputNames.data(), outputs.size(), outputs.data()));
        m_answer.outputSets[set].seconds += static_cast<double>(timer.nsecsElapsed()) / 1e9;

        for (size_t index = 0; index < outputs.size(); ++index) {
            const ValueId id = m_index.find(outputNames[index]);
            Ort::Value value(outputs[index]);
            if (const auto requested = m_outputIndices.find(id); requested != m_outputIndices.end())
                m_answer.outputSets[set].values[requested->second] = storeOrtValue(value, m_outputFile);
            if (m_lastUse[id] >= end && m_index.value(id).producer != noId) {
                storeOrtType(session.GetOutputTypeInfo(index), m_live[id].type);
                m_live[id].values.push_back(std::move(value));
            }
        }
    }

    const RunRequest& m_request;
    const onnx::ModelProto& m_model;
    Index m_index;
    const std::vector<NodeId>& m_nodes;
    std::vector<size_t> m_lastUse; ///< By ValueId, a position in m_nodes.
    std::map<ValueId, size_t> m_outputIndices;
    Ort::Env m_environment = makeSharedEnvironment(m_request.optimizes);
    Ort::SessionOptions m_options;
    SourceFilePtr m_inputFile = SourceFile::open(m_request.inputFile());
    std::map<ValueId, LiveValue> m_live;
    ObservationRecorder& m_recorder;
    TensorTransferFile& m_outputFile;
    RunResponse& m_answer;
};

} // namespace

void runPartitioned(const RunRequest& request, ObservationRecorder& recorder, TensorTransferFile& outputFile,
                    RunResponse& answer, const Context& context)
{
    const Skeleton model;
    if (!model->ParseFromString(request.model))
        throwError(DiagnosticCode::LimitExceeded,
                   Tr::tr("The model is nested too deeply to pass to the worker process."));
    PartitionedRun(request, *model, recorder, outputFile, answer).run(context);
}

} // namespace lapidary
