#pragma once

#include "model/analysis/checker.h"
#include "model/analysis/shape_inference.h"
#include "model/edits/descriptor.h"
#include "model/edits/recipe.h"
#include "model/ir/graph/rewriter.h"
#include "model/runtime/inputs.h"
#include "model/tensor/elements.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"

#include <QJsonDocument>

namespace lapidary::test {

/// Parses an edit from the members of a recipe step, with ' in place of ".
inline Edit parseEdit(QByteArray json)
{
    return editFromJson(QJsonDocument::fromJson('{' + json.replace('\'', '"') + '}').object());
}

inline QString getFirstError(const Model& model)
{
    const std::vector<Diagnostic> diagnostics = checkModel(model, getInferredShapes(model));
    return countErrors(diagnostics) == 0 ? QString() : diagnostics.front().message;
}

/// Applies `edit` after a JSON round trip. Throws DiagnosticError if it is rejected or the result has errors.
inline Model applyAndCheckEdit(const Model& model, const Edit& edit)
{
    const Model result = getValueOrThrow(applyEdit(editFromJson(edit.toJson()), model)).model;
    if (const QString error = getFirstError(result); !error.isEmpty())
        throwError(DiagnosticCode::InternalError, edit.description() + ": " + error);
    checkEditedModel(model, result);
    return result;
}

/// "x float32[1×4] -> y float32[1×4]"
inline QString formatModelInterface(const Model& model)
{
    const auto formatPorts = [](const auto& infos) {
        QStringList ports;
        for (const onnx::ValueInfoProto& info : infos)
            ports << QString::fromStdString(info.name()) + u' ' + formatType(convertTypeFromProto(info.type()));
        return ports.join(", ");
    };
    return formatPorts(model.graph().input()) + " -> " + formatPorts(model.graph().output());
}

inline QString formatOperatorSequence(const Model& model)
{
    QStringList names;
    for (const Node& node : model.index().nodes())
        names << QString::fromStdString(node.proto->op_type());
    return names.join(u' ');
}

/// The concatenated elements of all outputs.
inline std::vector<double> flattenOutputs(const RunResult& result)
{
    std::vector<double> numbers;
    for (const auto& [name, runtimeValue] : result.values)
        numbers.append_range(readReals(runtimeValue.tensor, 0, runtimeValue.tensor.count()));
    return numbers;
}

/// Runs a single-input model on `elements`.
inline std::vector<double> runOnElements(const Model& model, const Dims& dims, const std::vector<double>& elements)
{
    const ValueId input = model.index().getRequiredInputs().at(0);
    const Tensor tensor = makeTensorFromReals(getDeclaredType(model.index(), input).element, dims, elements);
    return flattenOutputs(
        runModel(model, {{std::string(model.index().value(input).name), RuntimeValue::fromTensor(tensor)}}));
}

} // namespace lapidary::test
