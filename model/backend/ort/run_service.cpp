#include "model/backend/ort/ort.h"

#include "model/backend/server.h"
#include "model/base/ipc/serialization.h"
#include "model/base/text.h"
#include "model/tensor/float16.h"

#include <QElapsedTimer>

namespace lapidary {
namespace {

void runUnpartitioned(const RunRequest& request, const RuntimeInfo& info, ObservationRecorder& recorder,
                      TensorTransferFile& outputFile, RunResponse& answer, const Context& context)
{
    const Ort::Env environment = makeEnvironment();
    Ort::Session session =
        openSession(environment, request, info, recorder, answer.notices, [&](Ort::SessionOptions& options) {
            if (!request.sites.empty()) // an idle thread would take a core from the observer's threads
                options.AddConfigEntry("session.intra_op.allow_spinning", "0");
            if (request.inputSets.empty()) // this mode skips the planning of buffer reuse, which takes quadratic time
                options.SetExecutionMode(ORT_PARALLEL).SetInterOpNumThreads(2); // one thread would disable the mode
            if (request.profiles)
                enableProfiling(options, request);
            else if (request.inputSets.size() <= 1) // weight prepacking only pays off over many runs
                options.AddConfigEntry("session.disable_prepacking", "1");
        });
    for (size_t set = 0; set < request.inputSets.size(); ++set) {
        auto run = bindInputs(session, request, set);
        if (std::vector<StoredRuntimeValue> discarded; request.profiles) {
            recorder.setDestination(discarded);
            run();
        }
        recorder.setDestination(answer.outputSets[set].recorded);
        QElapsedTimer timer;
        timer.start();
        const std::vector<Ort::Value> outputs = run();
        answer.outputSets[set].seconds = static_cast<double>(timer.nsecsElapsed()) / 1e9;
        for (const auto& [stored, output] : std::views::zip(answer.outputSets[set].values, outputs))
            stored = storeOrtValue(output, outputFile);
        context.reportProgress(set + 1, request.inputSets.size());
    }
    for (const KernelTiming& kernel : request.profiles ? readProfile(session) : std::vector<KernelTiming>())
        answer.secondsByNode.emplace_back(kernel.node, kernel.seconds);
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-convert-member-functions-to-static): as the runtime calls them
struct ObservationRecorder::Kernel {
    ObservationRecorder& recorder;
    std::int64_t site;

    void Compute(OrtKernelContext* context) const
    {
        const Ort::ConstValue value = Ort::KernelContext(context).GetInput(0);
        if (recorder.m_sites.at(site) == Observation::Elements) {
            recorder.m_recorded->at(site).items.push_back(storeTensor(value, recorder.m_transferFile));
            return;
        }
        const auto info = value.GetTensorTypeAndShapeInfo();
        const std::span elements(value.GetTensorData<float>(), info.GetElementCount());
        if (recorder.m_sites[site] == Observation::Distribution)
            return recorder.m_distributions[site].addTensor(elements, info.GetShape());
        float& maxAbs = recorder.m_maxAbsValues[site];
        maxAbs = std::max(maxAbs, computeMaxAbs(elements));
    }
};

struct ObservationRecorder::Operator : Ort::CustomOpBase<Operator, Kernel> {
    explicit Operator(ObservationRecorder& owner) : recorder(owner) { version = minOrtApiVersion; }

    ObservationRecorder& recorder;

    void* CreateKernel(const OrtApi& /*api*/, const OrtKernelInfo* info) const
    {
        return new Kernel{recorder, Ort::ConstKernelInfo(info).GetAttribute<std::int64_t>("site")};
    }
    const char* GetName() const { return observeOperator; }
    size_t GetInputTypeCount() const { return 1; }
    ONNXTensorElementDataType GetInputType(size_t /*slot*/) const { return ONNX_TENSOR_ELEMENT_DATA_TYPE_UNDEFINED; }
    size_t GetOutputTypeCount() const { return 0; }
    ONNXTensorElementDataType GetOutputType(size_t /*slot*/) const { return ONNX_TENSOR_ELEMENT_DATA_TYPE_UNDEFINED; }
};
// NOLINTEND(readability-identifier-naming,readability-convert-member-functions-to-static)

ObservationRecorder::ObservationRecorder(std::vector<Observation> sites, TensorTransferFile& transferFile)
    : m_transferFile(transferFile), m_sites(std::move(sites)), m_maxAbsValues(m_sites.size()),
      m_distributions(m_sites.size()), m_operator(std::make_unique<Operator>(*this)), m_domain(observeDomain)
{
    m_domain.Add(m_operator.get());
}

ObservationRecorder::~ObservationRecorder() = default;

void ObservationRecorder::addTo(Ort::SessionOptions& options)
{
    if (!m_sites.empty())
        options.Add(m_domain);
}

void ObservationRecorder::setDestination(std::vector<StoredRuntimeValue>& recorded)
{
    recorded.resize(m_sites.size(), {RuntimeValue::Kind::Sequence});
    m_recorded = &recorded;
}

std::string serveRun(std::string_view bytes, const Context& context)
{
    const auto request = deserializeAs<RunRequest>(bytes);
    return serveWithRuntime(request.library, [&](const RuntimeInfo& info) {
        TensorTransferFile outputFile(request.outputFile());
        ObservationRecorder recorder(request.sites, outputFile);
        RunResponse answer;
        answer.outputSets.resize(request.inputSets.size());
        for (RunResponse::OutputSet& outputs : answer.outputSets)
            outputs.values.resize(request.outputs.size());
        if (request.isPartitioned)
            runPartitioned(request, recorder, outputFile, answer, context);
        else
            runUnpartitioned(request, info, recorder, outputFile, answer, context);
        answer.maxAbsValues = recorder.maxAbsValues();
        answer.distributions = recorder.distributions();
        return serialize(answer);
    });
}

std::string serveRuntimeInfo(std::string_view library, const Context& /*context*/)
{
    return serialize(loadRuntime(toQt(library)));
}

} // namespace lapidary
