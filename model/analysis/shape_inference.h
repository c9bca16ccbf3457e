#pragma once

#include "model/ir/shapes/shapes.h"

#include <unordered_set>

namespace lapidary {

struct ShapeAnalysis {
    using Result = Shapes;
};

/// Infers every type from the inputs' types, in the worker. A type may be unknown, but is never wrong.
/// The result lives as long as the snapshot. Throws a DiagnosticError.
const Shapes& getInferredShapes(const Model& model, const Context& context = {});
ShapesPtr shareInferredShapes(const Model& model, const Context& context = {});

/// The same, without overridable defaults. Only these may be stored, because runtimes trust declarations.
const Shapes& getDeclarableShapes(const Model& model, const Context& context);

/// The declarable type of a value. Inference runs only if it is neither an input nor a constant.
ValueType inferValueType(const Model& model, ValueId id, const Context& context);
/// The declaration if it has an element type and a rank; otherwise inferValueType().
ValueType getDeclaredOrInferredType(const Model& model, ValueId id, const Context& context);

/// Whether it is complete enough for an input or output: it has a kind, an element type and, for a tensor, a rank.
bool isDeclarable(ValueType type);

/// The properties of a value that are invariant across runs, on which an edit may rely.
///
/// Unlike Shapes, it ignores overridable initializers, and assigns symbols to undetermined dimensions: two axes with
/// equal symbols are equal. In a function, it holds the properties common to all calls.
struct KnownValue {
    ValueType type;
    /// The elements of a small integer or boolean tensor, each represented as a Dim.
    std::optional<std::vector<Dim>> elements;

    /// Returns nullopt unless every element is static.
    std::optional<std::vector<std::int64_t>> integers() const { return getStaticDims(elements); }
    auto tie(this auto& self) { return std::tie(self.type, self.elements); }
};

/// By ValueId. The result lives as long as the snapshot. Throws a DiagnosticError.
const std::vector<KnownValue>& inferKnownValues(const Model& model, const Context& context);

/// Whether libonnx's own inference, as in ONNX's checker, finds no error. It infers fewer shapes than Lapidary does.
bool passesStrictInference(const Model& model, const Context& context);

/// Static shapes for the inputs with dynamic dimensions, at which the nodes accept their operands, by name.
const std::map<std::string, Shape>& findValidInputShapes(const Model& model, const Context& context);

// Shape inference requests to the worker process.

/// Serializes the skeleton, embedding `others` and small external tensors, which may determine a shape.
std::string serializeSkeletonForWorker(const Model& model,
                                       const std::unordered_set<const onnx::TensorProto*>& others = {});

/// Calls a shape inference service. If libonnx crashes on a node, retries with that node excluded.
std::string callWithCrashRetry(const QString& service, const std::string& skeleton, const std::string& parameters,
                               const QString& operation, const Context& context);

/// The deserialized request, in the worker process.
struct ShapeRequest {
    explicit ShapeRequest(std::string_view request);

    Skeleton skeleton;
    std::vector<NodeId> crashed;
    std::string parameters;
};

} // namespace lapidary
