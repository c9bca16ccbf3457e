#pragma once

#include "model/base/context.h"
#include "model/ir/shapes/shapes.h"

namespace lapidary {

/// All diagnostics of a model, errors first: those from inference, and those of its structure, data and declarations.
std::vector<Diagnostic> checkModel(const Model& model, const Shapes& shapes, const Context& context = {});

/// The two parts of checkModel(), for a caller that checks the structure and data while the shapes are being inferred.
std::vector<Diagnostic> checkStructure(const Model& model);
std::vector<Diagnostic> completeCheck(const Model& model, std::vector<Diagnostic> structural, const Shapes& shapes,
                                      const Context& context);

/// Many messages begin with a node's description, which is in lower case.
void capitalizeMessage(Diagnostic& diagnostic);

/// Whether the value is computed, with the declared element type, but with a shape that contradicts its declaration.
bool hasStaleShape(const Index& index, const Shapes& shapes, ValueId id);

int countErrors(std::span<const Diagnostic> diagnostics);

/// Whether the node is in a branch of an If, at any depth.
bool isInsideBranch(const Index& index, NodeId id);

} // namespace lapidary
