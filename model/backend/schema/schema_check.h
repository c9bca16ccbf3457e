#pragma once

#include "model/ir/index.h"

namespace lapidary {

/// Checks each node's operator, inputs and attributes against libonnx's schemas. It runs in the worker.
std::vector<Diagnostic> checkAgainstSchemas(const Index& index);

} // namespace lapidary
