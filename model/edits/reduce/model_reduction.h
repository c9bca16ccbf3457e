#pragma once

#include "model/edits/reduce/external_command.h"
#include "model/runtime/dataset.h"

namespace lapidary {

struct ReductionOptions {
    QStringList command;    ///< A program and its arguments, in which `{}` is the candidate's path.
    QString requiredOutput; ///< If not empty, a failure counts only if the command prints this text.
    DatasetOptions dataset; ///< Its first sample gives the input values.
};

struct ReducedModel {
    Model model;
    Inputs inputs; ///< The values that they have in the original model.
    CommandResult failure;
    int trialCount = 0;
    QStringList notices;
};

/// Finds a small sub-model on which the command fails with the same exit status as on `model`. It bisects for the last
/// node and for the first, and then removes the nodes in between that do not matter. Throws a DiagnosticError.
ReducedModel reduceModel(const Model& model, const ReductionOptions& options, const Context& context = {});

/// Writes the model to `path`, and its inputs to the directory `path`.inputs. Returns a summary.
QString saveReducedModel(const ReducedModel& reduced, const QString& path, const Context& context = {});

} // namespace lapidary
