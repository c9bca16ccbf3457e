#pragma once

#include "model/base/context.h"

namespace lapidary {

/// Returns the serialized response to `request`, or throws a DiagnosticError.
using Service = std::string (*)(std::string_view request, const Context& context);

/// The main function of a worker program. Serves requests from standard input until it is closed, and writes the
/// responses to standard output. On request, `loadSchemas` runs meanwhile on another thread.
int runServer(int argc, char** argv, const std::map<std::string_view, Service>& services,
              void (*loadSchemas)() = nullptr);

/// Records the node that the worker is processing, so that a crash report can name it.
void setCurrentNode(int node);

// The worker's services. Each takes a serialized request, and returns a serialized response or throws a
// DiagnosticError. Their request and response types are declared with their clients.

std::string serveBodies(std::string_view requests, const Context& context);
std::string serveDocumentedSchema(std::string_view request, const Context& context);
std::string serveExecutedGraph(std::string_view bytes, const Context& context);

std::string serveInference(std::string_view bytes, const Context& context);
std::string serveInputSizes(std::string_view bytes, const Context& context);
std::string serveKnownValues(std::string_view bytes, const Context& context);
std::string serveReshapePlan(std::string_view bytes, const Context& context);
std::string serveRun(std::string_view bytes, const Context& context);
std::string serveRuntimeInfo(std::string_view library, const Context& context);
std::string serveSchemas(std::string_view request, const Context& context);
std::string serveStrictInference(std::string_view bytes, const Context& context);
std::string serveSyntax(std::string_view request, const Context& context);
std::string serveTiming(std::string_view bytes, const Context& context);

} // namespace lapidary
