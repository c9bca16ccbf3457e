#pragma once

#include "model/base/context.h"

namespace lapidary {

/// The worker process terminated abnormally. The diagnostic identifies the node being processed, if known.
class WorkerCrash : public DiagnosticError {
public:
    using DiagnosticError::DiagnosticError;
};

/// Starts lapidary-worker, sends one request and waits for the response; a stop request kills the process. Throws the
/// service's DiagnosticError, or a WorkerCrash that names `operation` ("inferring shapes").
std::string callWorker(const QString& service, std::string_view request, const QString& operation,
                       const Context& context);

/// Like callWorker(), for lapidary-decoder's one service.
std::string callImageDecoder(std::string_view image, const Context& context);

/// Like callWorker(), for a service that runs a model `runCount` times, each within the timeout of `context`. For a
/// small model, `reusesProcess` saves the start of a process, which takes longer than the run.
std::string callExecutionWorker(const QString& service, std::string_view request, size_t runCount,
                                const Context& context, bool reusesProcess = false);

/// Like callWorker(), but reuses the process unless the call fails, because loading libonnx's schemas takes as long as
/// most requests. Only for services that always terminate and retain no state.
std::string callPersistentWorker(const QString& service, std::string_view request, const QString& operation,
                                 const Context& context);

/// Starts a process for a later call, so that it loads its libraries while the caller reads a model.
void startIdleWorker();
/// Ends the processes that wait for reuse. A process that has a QCoreApplication does so at its exit.
void stopIdleWorkers();

/// For a process whose executable is not beside lapidary-worker. Call it before any other function of this file.
void setWorkerDirectory(const QString& directory);

} // namespace lapidary
