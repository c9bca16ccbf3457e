#pragma once

#include "model/runtime/protocol.h"

#define ORT_API_MANUAL_INIT
#include <core/session/onnxruntime_cxx_api.h>

namespace lapidary {

// The worker's side of a run: everything that calls ONNX Runtime.

/// The lowest version that has every function used here, so that older builds work too.
constexpr int minOrtApiVersion = 23;

/// Loads the library; call it before any other ONNX Runtime function. Throws a DiagnosticError.
RuntimeInfo loadRuntime(const QString& libraryPath);
/// Throws if the provider is not in `available`, or cannot be set up.
void addProvider(Ort::SessionOptions& options, const ProviderOptions& provider, const RuntimeInfo& available);

Ort::Value toOrt(const RuntimeValue& runtimeValue);
StoredRuntimeValue storeTensor(Ort::ConstValue value, TensorTransferFile& transferFile);
StoredRuntimeValue storeOrtValue(const Ort::Value& value, TensorTransferFile& transferFile);

class ObservationRecorder;

/// Returns the options shared by all sessions of `request`.
Ort::SessionOptions makeSessionOptions(const RunRequest& request, ObservationRecorder& recorder);
/// A session for the request's provider, or for the CPU if that fails and the request allows it. `configure` may change
/// the options.
Ort::Session openSession(const Ort::Env& environment, const RunRequest& request, const RuntimeInfo& info,
                         ObservationRecorder& recorder, QStringList& notices,
                         const std::function<void(Ort::SessionOptions&)>& configure);
/// Returns a function that runs `session` on one of the request's input sets.
std::move_only_function<std::vector<Ort::Value>()> bindInputs(Ort::Session& session, const RunRequest& request,
                                                              size_t set);
void enableProfiling(Ort::SessionOptions& options, const RunRequest& request);
/// Returns the kernels of the last run only, because the first run includes allocation.
std::vector<KernelTiming> readProfile(Ort::Session& session);
/// Loads the runtime, calls `serve`, and converts the runtime's exceptions.
std::string serveWithRuntime(const QString& library, const std::function<std::string(const RuntimeInfo&)>& serve);
Ort::Env makeEnvironment();

/// Runs the request's model one partition at a time, and fills `answer.outputSets`.
void runPartitioned(const RunRequest& request, ObservationRecorder& recorder, TensorTransferFile& outputFile,
                    RunResponse& answer, const Context& context);

/// The operator of observer.h. It must outlive the sessions that it is added to.
class ObservationRecorder {
public:
    ObservationRecorder(std::vector<Observation> sites, TensorTransferFile& transferFile);
    ~ObservationRecorder();

    void addTo(Ort::SessionOptions& options);
    /// Sets the list to which the next run appends its tensors: one sequence per site.
    void setDestination(std::vector<StoredRuntimeValue>& recorded);
    const std::vector<float>& maxAbsValues() const { return m_maxAbsValues; }
    const std::vector<Distribution>& distributions() const { return m_distributions; }

private:
    struct Kernel;
    struct Operator;

    TensorTransferFile& m_transferFile;
    std::vector<Observation> m_sites;
    std::vector<StoredRuntimeValue>* m_recorded = nullptr;
    std::vector<float> m_maxAbsValues;
    std::vector<Distribution> m_distributions;
    std::unique_ptr<Operator> m_operator;
    Ort::CustomOpDomain m_domain;
};

} // namespace lapidary
