#pragma once

#include "model/edits/targets/target_file.h"

namespace lapidary {

/// A node, value or version that violates the target's limits.
struct TargetViolation {
    Diagnostic diagnostic;
    /// The edit that resolves the violation, if any.
    std::optional<Edit> suggestedFix;
    /// Whether static input shapes, which the user must choose, would resolve it.
    bool requiresStaticInputs = false;
    /// What `prepare` does about it, such as "replaces it with Add, Mul"; empty for other fixes.
    QString remedy;
};

/// Returns causes before their effects. Suggested fixes are applied on trial, but not verified. Throws DiagnosticError.
std::vector<TargetViolation> checkTarget(const Model& model, const Shapes& shapes, const TargetLimits& target,
                                         const Context& context = {});

/// checkModel() without the warnings about ONNX Runtime's kernels, if `target` names another consumer.
std::vector<Diagnostic> checkModelForTarget(const Model& model, const TargetLimits& target, const Context& context);

/// checkTarget() without fixes, which is much faster.
std::vector<TargetViolation> findViolations(const Model& model, const TargetLimits& target, const Context& context);

} // namespace lapidary
