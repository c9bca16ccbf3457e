#pragma once

#include "model/edits/deploy/deploy_edits.h"
#include "model/runtime/verifier.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"

namespace lapidary::test {

/// Throws DiagnosticError if `edit` is rejected, which fails the test with its message.
inline EditResult applyVerifiedEdit(const Edit& edit, const Model& model)
{
    EditResult result = getValueOrThrow(applyEdit(edit, model));
    checkEditedModel(model, result.model);
    return result;
}

/// The operators of all scopes, sorted: "Add Relu Relu".
inline QString formatSortedOperators(const Model& model)
{
    QStringList names;
    for (const Node& node : model.index().nodes())
        names << QString::fromStdString(node.proto->op_type());
    names.sort();
    return names.join(u' ');
}

/// Returns whether the outputs match at `sizes`. Uses a plain run, independent of the edit's own verification and its
/// sizes.
inline bool compareModelsAtSizes(const Model& first, const Model& second,
                                 const std::map<std::string, std::int64_t>& sizes)
{
    return verifyModels(first, second, Dataset({.sizes = sizes, .seed = 5})).verdict == Verdict::Equal;
}

/// "0×3 2×0". Empty outputs have no elements to compare.
inline QString formatOutputShapesAtSizes(const Model& model, const std::map<std::string, std::int64_t>& sizes)
{
    QStringList shapes;
    for (const auto& [name, output] : runModel(model, prepareInputs(model, {.sizes = sizes})).values)
        shapes << formatShape(makeStaticShape(output.tensor.dims));
    return shapes.join(u' ');
}

} // namespace lapidary::test
