#pragma once

#include "model/edits/edit.h"
#include "model/runtime/verifier.h"

namespace lapidary {

/// The result of an edit that may have changed the types of `changed`, with the downstream declarations updated.
EditResult updateValueInfo(const Model& model, std::span<const ValueId> changed, const Context& context);

/// Corrects the declared ranks of `values`, which inference does not determine: by a run for a main output, which must
/// have a shape, and otherwise by removing the shape.
Model correctUnknownRanks(const Model& model, std::span<const ValueId> values, const Context& context);

/// Replaces the declared shapes that inference contradicts. Returns whether there were any.
bool correctStaleShapes(EditResult& edited, const Context& context);

/// The errors of `after` that none of the models that it was made from has.
std::vector<Diagnostic> findNewErrors(const std::vector<Model>& before, const EditResult& after,
                                      const Context& context);

/// Throws an overridable DiagnosticError that lists the new errors.
void rejectNewErrors(const Model& before, const EditResult& after, const Context& context);

/// Throws an overridable error if ONNX Runtime's default fusions load `before` but not `after`.
void rejectFusionFailure(const Model& before, const Model& after, const Context& context);

/// An overridable error: the runtime cannot run a node of the edited model.
class RuntimeOperatorError : public DiagnosticError {
public:
    RuntimeOperatorError(const QString& message, std::string failingOperator)
        : DiagnosticError({.code = DiagnosticCode::RuntimeFailure, .message = message, .isOverridable = true}),
          opType(std::move(failingOperator))
    {
    }

    std::string opType; ///< Empty if the runtime names no node.
};

/// Decides whether the result of an edit is accepted.
class EditVerifier {
public:
    /// A conversion sets `options.tolerance.isHalfPrecision`.
    EditVerifier(const Model& original, const DatasetOptions& dataset, VerifyOptions options = {});

    /// See Verifier::measureRanges(). Throws an overridable error if the model does not run.
    std::map<ValueId, float> measureRanges(const std::vector<ValueId>& values, const Context& context);
    /// Throws an overridable error if the result has new errors or other outputs; else adds notes and shapes.
    void verifyEdit(EditResult& edited, const Context& context);

private:
    [[noreturn]] void throwReferenceError(const Diagnostic& cause) const;

    Model m_original;
    bool m_hasSamples;
    bool m_changesPrecision;
    Verifier m_verifier;
};

} // namespace lapidary
