#pragma once

#include "model/base/output_file.h"
#include "model/runtime/inputs.h"

namespace lapidary {

// Runs that inspect intermediate values. They throw a DiagnosticError.

/// The runtime shapes of the model's tensors, except those of unknown type and those not computed. A dimension that
/// differs between iterations or calls is unknown.
std::map<ValueId, std::optional<Shape>> measureShapes(const Model& model, const Inputs& inputs, RunOptions options,
                                                      const Context& context = {});

/// Like runModel(), but if the run fails and exactly one intermediate value is requested, runs only the nodes upstream
/// of that value and reports the error as a notice.
RunResult executeWithPartialFallback(const Model& model, const Inputs& inputs, const RunOptions& options,
                                     const Context& context = {});

struct FirstNan {
    ValueId value = noId; ///< noId if there is none.
    NodeId call = noId;   ///< If the value is in a function, the outermost call that contains it.
};

/// The first input or node output, in graph order, that contains a NaN, in subgraphs and functions too.
FirstNan findFirstNan(const Model& model, const Inputs& inputs, RunOptions options, const Context& context = {});
bool containsNan(const RuntimeValue& runtimeValue, const Context& context);
/// The result of findFirstNan() in a sentence.
QString describeFirstNan(const Index& index, const FirstNan& first);

/// Names every node and inlines function calls, because the runtime's own names do not identify the call.
Model prepareForProfiling(const Model& model);
/// Maps `timings`, keyed by node names of `prepared`, to seconds per node of `index`. A call includes the time of its
/// function; a node with subgraphs excludes the time of their nodes.
std::map<NodeId, double> computeProfile(const Index& index, const Index& prepared,
                                        std::span<const std::pair<std::string, double>> timings);

/// Writes NAME.npy for each value, or NAME.pb for types that NumPy does not support, with NAME sanitized. Returns each
/// value's name, description and path.
QList<QStringList> writeOutputs(const RunResult& result, const QString& directory, OutputFileSet& files,
                                const Context& context = {});

/// The run's notices, plus one for each output whose shape differs from the specified shape, and one for each inner
/// value that was not evaluated exactly once.
QStringList collectRunNotices(const RunResult& result, const InputSpecification& specification);

} // namespace lapidary
