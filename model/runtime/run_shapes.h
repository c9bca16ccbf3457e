#pragma once

#include "model/ir/shapes/shapes.h"
#include "model/runtime/executor.h"

namespace lapidary {

/// The shapes of a model's values for particular inputs.
struct RunShapes {
    ShapesPtr shapes;
    QString description; ///< "x = 1×3×448×800"; empty if these are the model's own static shapes.
    /// A node that does not accept these shapes. Its message proposes the `nearestDims`.
    std::optional<Diagnostic> error;
    /// For each input with a size that must be a multiple: the nearest dims that are accepted, and the next larger.
    std::map<std::string, std::pair<Dims, Dims>> nearestDims;
};

RunShapes inferRunShapes(const Model& model, const Inputs& inputs, const Context& context);
/// Throws the error of inferRunShapes(), which is more precise than a runtime's.
void checkRunShapes(const Model& model, const Inputs& inputs, const Context& context);

} // namespace lapidary
