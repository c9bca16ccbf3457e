#pragma once

#include "model/analysis/shape_inference.h"
#include "model/edits/descriptor.h"
#include "model/edits/shapes/change_shapes.h"

namespace lapidary {

// Edits that add, remove or reorder the inputs and outputs of a model.

/// Appends values of the main graph to its outputs.
struct AddOutputs {
    static constexpr auto editName = "add-output";

    std::vector<std::string> values;
    std::vector<NamedArgument> types; ///< Overrides the inferred types.
    /// For type inference by execution, where static inference cannot determine a type.
    std::vector<NamedArgument> sizes;

    static constexpr std::array keys{"values", "types", "sizes"};
    QString describe() const;
    EditResult applyTo(const Model& model, const Context& context) const;
};

/// Their producers remain until the model is pruned.
struct RemoveOutputs {
    static constexpr auto editName = "remove-output";

    std::vector<std::string> outputs;

    static constexpr std::array keys{"outputs"};
    QString describe() const;
    EditResult applyTo(const Model& model, const Context& context) const;
};

/// Accepts only inputs that have no consumers.
struct RemoveInputs {
    static constexpr auto editName = "remove-input";

    std::vector<std::string> inputs;

    static constexpr std::array keys{"inputs"};
    QString describe() const;
    EditResult applyTo(const Model& model, const Context& context) const;
};

/// Moves the named ports to the front; the others keep their relative order.
struct ReorderPorts {
    static constexpr auto editName = "reorder";

    std::vector<std::string> inputs;
    std::vector<std::string> outputs;

    static constexpr std::array keys{"inputs", "outputs"};
    QString describe() const;
    EditResult applyTo(const Model& model, const Context& context) const;
};

using PortTypes = std::map<ValueId, ValueType>;

/// Returns the types to declare for `ports`: from `overrides`, else from inference, else from executing the model at
/// `sizes`. Throws DiagnosticError if an element type cannot be determined.
PortTypes findPortTypes(const Model& model, std::span<const ValueId> ports, std::span<const NamedArgument> overrides,
                        std::span<const NamedArgument> sizes, QStringList& notes, const Context& context);

/// Keeps the doc string, metadata and denotations of the value's old declaration.
void declarePort(onnx::ValueInfoProto& info, const Index& index, ValueId id, const ValueType& type);

/// The parameters "types" and "sizes" of an edit that calls findPortTypes(), after its `own`.
std::vector<EditParameter> appendPortTypeParameters(std::vector<EditParameter> own);

/// Parses `sizes` as symbol sizes and input shapes. Throws DiagnosticError.
InputSpecification parseInputSizes(const Index& index, std::span<const NamedArgument> sizes);

/// Infers the types of main-graph `values` by executing only the nodes that they depend on. Throws DiagnosticError.
///
/// One run yields the element types and ranks. A second run at different sizes shows which dimensions are static and
/// which equal a symbol; the rest remain unknown.
PortTypes inferTypesByExecution(const Model& model, std::span<const ValueId> values,
                                const InputSpecification& specification, const Context& context);

} // namespace lapidary
