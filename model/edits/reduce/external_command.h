#pragma once

#include "model/base/context.h"

namespace lapidary {

struct CommandResult {
    enum class Status { Exited, Crashed, TimedOut };

    Status status = Status::Exited;
    int code = 0;   ///< The exit code, or the number of the signal.
    QString output; ///< The end of its standard output and error.

    bool hasFailed() const { return status == Status::Crashed || (status == Status::Exited && code != 0); }
    bool hasSameStatus(const CommandResult& other) const { return status == other.status && code == other.code; }
};

/// Runs a program without a shell, for at most the timeout of `context`. Its child processes end with it. Throws a
/// DiagnosticError if it cannot be started, or on cancellation.
CommandResult runExternalCommand(const QStringList& arguments, const Context& context);

} // namespace lapidary
