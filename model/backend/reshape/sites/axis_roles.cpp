// Decides from the data flow whether a changed dimension is the batch, a length, or the length of a cache.

#include "model/backend/reshape/sites/site_rules.h"

namespace lapidary {
namespace {

/// The input sizes along which `node` combines entries.
Sizes findCombinedSizes(const NodeContext& node)
{
    const Sizes& input = node.dims(0);
    const std::string& op = node.proto.op_type();
    if (op.contains("Conv") || op.ends_with("Pool"))
        return {std::from_range, input | std::views::drop(2)};
    if (op.ends_with("Softmax") || op == "LayerNormalization")
        return {input[node.axis(node.getIntAttribute("axis", -1), input.size())]};
    if (op == "CumSum")
        return {input[node.axis(node.numbers(1).value().at(0), input.size())]};
    if (op == "MatMul")
        return {std::from_range, input | std::views::reverse | std::views::take(1)};
    const bool selectsPart = isAnyOp(node.proto, {"ArgMax", "ArgMin", "TopK", "Slice", "Pad", "Resize", "Einsum"}) ||
                             (op == "Gather" && node.dims(1).empty());
    Sizes removed = selectsPart || op.starts_with("Reduce") ? input : Sizes();
    std::erase_if(removed,
                  [&](const Expr& size) { return std::ranges::contains(node.outputs.at(0).type.shape.value(), size); });
    return removed;
}

std::ptrdiff_t countAxes(const AbstractValue* value, const std::function<bool(const Expr&)>& matches)
{
    return value && value->dims() ? std::ranges::count_if(*value->dims(), matches) : 0;
}

} // namespace

bool isRecurrent(const onnx::NodeProto& node)
{
    return isAnyOp(node, {"LSTM", "GRU", "RNN"}) || node.op_type() == "DynamicQuantizeLSTM";
}

void classifyAxes(DimensionChangeSet& changes, const NodeContext& node)
{
    constexpr int firstScanWithoutBatch = 9;
    if (isRecurrent(node.proto)) {
        changes.markAsLength(node.dims(0, 3)[node.getIntAttribute("layout", 0) ? 1 : 0]);
        changes.markAsBatch(node.dims(0)[node.getIntAttribute("layout", 0) ? 0 : 1]);
    } else if (isOp(node.proto, "Scan") && node.opset >= firstScanWithoutBatch) {
        const std::int64_t count =
            std::min<std::int64_t>(node.getIntAttribute("num_scan_inputs", 0), std::ssize(node.inputs));
        for (std::int64_t position = 0; position < count; ++position) {
            const Sizes& dims = node.dims(node.inputs.size() - count + position);
            changes.markAsLength(dims[node.axis(node.getIntegers("scan_input_axes", count, 0)[position], dims.size())]);
        }
    } else if (isOp(node.proto, "Concat")) {
        // The current step is appended to a cache, which has one length, unlike an image.
        const Sizes& dims = node.dims(0);
        const int axis = node.axis(node.getIntAttribute("axis", 1), dims.size());
        if (node.inputs.size() == 2 && dims.size() > 2 && axis > 0 &&
            std::ranges::count_if(dims,
                                  [&](const Expr& size) { return changes.findOriginalLength(size).has_value(); }) == 1)
            changes.markAsCacheLength(dims[axis]);
    } else if (node.hasInput(0) && !node.outputs.empty() &&
               countAxes(node.inputs[0], [&](const Expr& size) { return changes.dependsOnBatch(size); }) > 0) {
        // With a batch of 1, an operation over the batch has no effect, so it is no evidence.
        for (const Expr& size : findCombinedSizes(node)) {
            if (const DimensionChange* change = changes.findChange(size);
                change && (change->old > 1 || !change->isLeading))
                changes.markAsLength(size);
        }
    }
}

std::optional<Diagnostic> checkBatchMixing(const DimensionChangeSet& changes, const NodeContext& node)
{
    const auto countBatchAxes = [&](const AbstractValue* value) {
        return countAxes(value, [&](const Expr& size) { return changes.dependsOnBatch(size); });
    };
    if (std::ranges::none_of(node.inputs, countBatchAxes) || node.outputs.empty() ||
        isAnyOp(node.proto, {"Shape", "Size"}))
        return std::nullopt;
    const AbstractValue& output = node.outputs.front();
    if (!output.dims() || countAxes(&output, [](const Expr& size) { return size.findFirstUnknown().has_value(); }) > 0)
        return std::nullopt;
    const Sizes* input = node.hasInput(0) ? node.inputs[0]->dims() : nullptr;
    const std::int64_t axis = node.getIntAttribute("axis", -1);
    const std::int64_t position = axis < 0 && input ? axis + std::ssize(*input) : axis;
    const bool isNormalized = (node.proto.op_type().ends_with("Softmax") || isOp(node.proto, "LayerNormalization")) &&
                              input && position >= 0 && position < std::ssize(*input) &&
                              changes.dependsOnBatch((*input)[position]);
    const QString message = countBatchAxes(&output) > 1    ? Tr::tr("The batch dimension appears on two axes at %1.")
                            : countBatchAxes(&output) == 0 ? Tr::tr("The batch dimension is dropped at %1.")
                            : isNormalized                 ? Tr::tr("The batch dimension is normalised over at %1.")
                                                           : QString();
    if (message.isEmpty())
        return std::nullopt;
    return Diagnostic{DiagnosticCode::HardcodedDimension, message.arg(node.index.describe(node.id)), node.id};
}

std::optional<Diagnostic> checkUnitWindowCount(const DimensionChangeSet& changes, const NodeContext& node)
{
    const Sizes* input = isOp(node.proto, "Reshape") && node.hasInput(0) ? node.inputs[0]->dims() : nullptr;
    const Sizes* output = input && !node.outputs.empty() ? node.outputs[0].dims() : nullptr;
    const ValueId id = node.index.node(node.id).firstOutput();
    const auto isTranspose = [&](const Use& use) { return isOp(*node.index.node(use.node).proto, "Transpose"); };
    if (!output || id == noId || input->size() != 4 || output->size() != 6 ||
        std::ranges::none_of(node.index.value(id).uses, isTranspose))
        return std::nullopt;
    for (const size_t heightAxis : {1, 2}) {
        bool isPartition = true;
        bool hasUnitCount = false;
        for (const size_t offset : {0, 1}) {
            const Expr& length = (*input)[heightAxis + offset];
            const auto parts = std::span(*output).subspan(heightAxis + 2 * offset, 2);
            isPartition &=
                changes.substituteOriginalSizes(computeProduct(parts)) == changes.substituteOriginalSizes(length);
            hasUnitCount |= changes.findOriginalLength(length) > 1 && changes.changesValue(length) &&
                            std::ranges::contains(parts, 1);
        }
        if (isPartition && hasUnitCount)
            return Diagnostic{
                DiagnosticCode::HardcodedDimension,
                Tr::tr("%1 partitions an axis into a single window, so the export does not show how several are "
                       "arranged. Export the model at a size with at least two windows on each axis.")
                    .arg(node.index.describe(node.id)),
                node.id};
    }
    return std::nullopt;
}

std::optional<Diagnostic> checkUnitLength(const DimensionChangeSet& changes, const NodeContext& node)
{
    const auto wasUnitLength = [&](const Expr& size) {
        return changes.findChange(size) && changes.findOriginalLength(size) == 1;
    };
    const Sizes* scores = isOp(node.proto, "Softmax") && node.hasInput(0) ? node.inputs[0]->dims() : nullptr;
    if (!scores || scores->size() < 2 || !wasUnitLength((*scores)[scores->size() - 2]) ||
        !changes.dependsOnChange(scores->back()))
        return std::nullopt;
    return Diagnostic{
        DiagnosticCode::HardcodedDimension,
        Tr::tr("%1 attends over a length that was 1, at which an exporter folds masks and positions away. "
               "Export the model with a length of at least 3.")
            .arg(node.index.describe(node.id)),
        node.id};
}

} // namespace lapidary
