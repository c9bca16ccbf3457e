
#include "model/analysis/shape_inference.h"
#include "model/edits/descriptor.h"
#include "model/edits/interface/adapting_edits.h"
#include "model/edits/result_check.h"
#include "model/ir/graph/references.h"
#include "model/ir/graph/rewriter.h"

namespace lapidary {
namespace {

/// Returns the index of the inserted axis, non-negative if the rank is known.
int normalizeInsertedAxis(std::string_view name, const ValueType& type, int axis, int opset)
{
    constexpr int firstWithNegativeAxes = 11;
    if (type.kind != TypeKind::Tensor)
        throwError(DiagnosticCode::TypeMismatch,
                   Tr::tr("Cannot expand `%1`: it is of type %2, not a tensor. Specify the outputs to expand."), name,
                   formatType(type));
    if (!type.shape && axis < 0 && opset < firstWithNegativeAxes)
        throwError(DiagnosticCode::UnknownType,
                   Tr::tr("Cannot expand `%1`: its rank is unknown, so the axis must be non-negative."), name);
    if (!type.shape)
        return axis;
    const auto rank = static_cast<int>(type.shape->size());
    if (axis < -rank - 1 || axis > rank)
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("Cannot expand `%1` at axis %2: it is %3, so choose an axis from %4 to %5."), name, axis,
                   formatType(type), -rank - 1, rank);
    return axis < 0 ? axis + rank + 1 : axis;
}

/// Inserts an axis of size 1 into outputs, which keep their names.
struct ExpandOutputs {
    static constexpr auto editName = "expand-out-dim";

    int axis = 0;                     ///< Its index in the result; -1 is the last.
    std::vector<std::string> outputs; ///< If empty, all outputs.

    static constexpr std::array keys{"axis", "outputs"};
    QString describe() const;
    EditResult applyTo(const Model& model, const ApplyOptions& options, const Context& context) const;
};

} // namespace

QString ExpandOutputs::describe() const
{
    return formatMessage(Tr::tr("Expand %1 at axis %2"),
                         outputs.empty() ? Tr::tr("the outputs") : formatBriefList(outputs), axis);
}

EditResult ExpandOutputs::applyTo(const Model& model, const ApplyOptions& options, const Context& context) const
{
    const Index& index = model.index();
    std::vector<ValueId> selected = outputs.empty() ? index.scope(mainScope).outputs : std::vector<ValueId>();
    for (const std::string& name : outputs)
        selected.push_back(findOutput(index, name));
    const auto isProducedBy = [&](ValueId id, std::string_view opType) {
        return index.value(id).producer != noId && isOp(*index.node(index.value(id).producer).proto, opType);
    };
    QStringList notes;
    const Model result = rewriteGraph(model, [&](Draft& draft) {
        Builder builder(draft, index);
        for (const OutputInsertionPoint& insertionPoint :
             createOutputInsertionPoints(draft, index, selected, "_unexpanded", notes)) {
            ValueType type = getDeclaredOrInferredType(model, insertionPoint.value, context);
            // ONNX Runtime would replace both nodes with a Reshape to a static declaration, whatever the data says.
            if (isProducedBy(insertionPoint.value, "Reshape") && getStaticDims(type.shape)) {
                const InferredType& inferred = getDeclarableShapes(model, context).values[insertionPoint.value];
                if (inferred.unknownReason == InferredType::UnknownReason::DependsOnData && inferred.type.shape)
                    type = inferred.type;
            }
            const int axisIndex =
                normalizeInsertedAxis(index.value(insertionPoint.value).name, type, axis, builder.opset());
            builder.addUnsqueeze(insertionPoint.inner, {axisIndex}, insertionPoint.outer);
            for (onnx::ValueInfoProto* info : insertionPoint.declarations) {
                storeType(type, *info->mutable_type());
                if (!type.shape)
                    continue;
                auto& dims = *info->mutable_type()->mutable_tensor_type()->mutable_shape()->mutable_dim();
                dims.Add()->set_dim_value(1);
                std::rotate(dims.pointer_begin() + axisIndex, dims.pointer_end() - 1, dims.pointer_end());
            }
        }
    });
    // ONNX Runtime moves a DequantizeLinear past an Unsqueeze, even if that does not support the quantized type.
    if (!options.force &&
        std::ranges::any_of(selected, [&](ValueId id) { return isProducedBy(id, "DequantizeLinear"); }))
        rejectFusionFailure(model, result, context);
    return {result, notes};
}

EditDescriptor describeExpandOutputs()
{
    return makeDescriptor<ExpandOutputs>({
        .summary = "Insert an axis of size 1 into the outputs",
        .example = "model.onnx -o out.onnx --axis 0",
        .parameters = {{.key = "axis",
                        .option = "--axis",
                        .help = "Its index in the result; -1 is the last",
                        .flags = Required,
                        .label = QT_TRANSLATE_NOOP("lapidary", "New a&xis")},
                       {.key = "outputs",
                        .option = "--output",
                        .help = "Only this output",
                        .flags = OutputNames,
                        .label = QT_TRANSLATE_NOOP("lapidary", "&Outputs")}},
        .menuText = QT_TRANSLATE_NOOP("lapidary", "&Expand Output Dimension…"),
        .formHint = QT_TRANSLATE_NOOP(
            "lapidary",
            "An axis of size 1 is inserted into each output, which keeps its name. 0 inserts it first, and −1 last."),
    });
}

} // namespace lapidary
