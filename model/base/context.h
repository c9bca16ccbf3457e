#pragma once

#include "model/base/diagnostic.h"
#include "model/base/startup.h"

#include <stop_token>

namespace lapidary {

/// Options for every operation that executes a model.
struct RuntimeOptions {
    static constexpr double defaultTimeoutSeconds = 300;

    QString library;                               ///< Another build of ONNX Runtime; empty for the bundled one.
    double timeoutSeconds = defaultTimeoutSeconds; ///< For each run of a model on one input set.
};

/// The stop token, progress callback and runtime options of a long-running operation. The default is never cancelled.
struct Context {
    std::stop_token stop;
    std::function<void(double fraction)> onProgress;
    RuntimeOptions runtime;

    Context removeProgressCallback() const { return {stop, {}, runtime}; }

    /// For a part of an operation, whose progress moves from `first` to `last` of the whole.
    Context selectProgressRange(double first, double last) const
    {
        const auto report = [whole = onProgress, first, last](double fraction) {
            whole(first + fraction * (last - first));
        };
        return onProgress ? Context{stop, report, runtime} : *this;
    }

    /// Throws a DiagnosticError of kind Cancelled if a stop was requested.
    void throwIfCancelled() const
    {
        if (stop.stop_requested() || isTerminationRequested())
            throwError(DiagnosticCode::Cancelled, Tr::tr("Cancelled."));
    }

    void reportProgress(std::uint64_t done, std::uint64_t total) const
    {
        throwIfCancelled();
        if (onProgress && total > 0)
            onProgress(static_cast<double>(done) / static_cast<double>(total));
    }
};

} // namespace lapidary
