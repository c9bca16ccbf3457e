#include "model/passes/reshape/plan.h"

#include "model/base/text.h"
#include "model/ir/graph/references.h"
#include "model/ir/graph/rewriter.h"

namespace lapidary {

AmbiguousConstant::Decision ConstantDecisions::findDecision(std::string_view nodeName) const
{
    const auto getSpecificity = [&](const std::vector<std::string>& patterns) {
        size_t specificity = 0;
        for (const std::string& pattern : patterns) {
            if (matchesWildcard(nodeName, pattern))
                specificity = std::max(specificity, pattern == nodeName ? std::string::npos : pattern.size());
        }
        return specificity;
    };
    using enum AmbiguousConstant::Decision;
    return getSpecificity(keep) > getSpecificity(follow) ? Keep : getSpecificity(follow) > 0 ? Follow : None;
}

std::string getDecisionName(const onnx::NodeProto& node)
{
    return node.name().empty() && !node.output().empty() ? node.output(0) : node.name();
}

std::string getPaddingDecisionName(const onnx::NodeProto& node)
{
    return getDecisionName(node) + ":padding";
}

SymbolizedInputs findDimensionChanges(const Index& index, const InputShapes& inputs, bool includesSymbols)
{
    SymbolizedInputs result{.inputs = inputs};
    std::map<std::tuple<QString, QString, size_t>, size_t> changeIndices;
    for (auto& [id, shape] : result.inputs) {
        const Shape before = getDeclaredShape(index, id).value_or(Shape());
        for (size_t axis = 0; axis < shape.size() && shape.size() == before.size(); ++axis) {
            const Dim& old = before[axis];
            Dim& dim = shape[axis];
            if (old == dim || !(old.size || (includesSymbols && dim.size)))
                continue;
            // Height and width are distinct even if both change alike, but a symbol is one dimension on any axis.
            const bool isNamed = !dim.symbol.empty() || !old.symbol.empty();
            // A time-major sequence or a recurrent state has its batch on a later axis. The planner checks the data
            // flow.
            const bool mayBeBatch =
                axis == 0 || std::ranges::find(before, 1, &Dim::size) - before.begin() == static_cast<int>(axis);
            const auto [entry, isNew] = changeIndices.try_emplace(
                {formatDim(old), formatDim(dim), isNamed || mayBeBatch ? 0 : axis}, result.dimensionChanges.size());
            if (isNew)
                result.dimensionChanges.push_back(
                    {"lapidary_size_" + std::to_string(entry->second), old.size, dim.size, formatDim(dim).toStdString(),
                     false, formatMessage(Tr::tr("axis %1 of `%2`"), axis, index.value(id).name)});
            DimensionChange& dimensionChange = result.dimensionChanges[entry->second];
            dimensionChange.isBatch |= mayBeBatch && shape.size() > 1 && old.size > 0;
            dimensionChange.isLeading |= axis == 0;
            dim = {.symbol = dimensionChange.name};
        }
    }
    return result;
}

Model applyPatches(const Model& model, std::span<const Patch> patches)
{
    if (patches.empty())
        return model;
    constexpr int minIntegerConstantOpset = 9;
    const Index& index = model.index();
    Rewriter rewriter(model);
    Draft& draft = rewriter.draft();
    std::vector<ValueId> outputs;
    for (const Patch& patch : patches)
        std::ranges::remove_copy(index.node(patch.node).outputs, std::back_inserter(outputs), noId);
    const std::vector<bool> isResized = index.markDownstreamValues(outputs);
    draft.forEachDeclaration([&](onnx::ValueInfoProto& info, ScopeId /*scope*/, ValueId id) {
        if (id != noId && isResized[id])
            storeType(convertTypeFromProto(info.type()).mapAxes([](const Dim& dim) { return dim.size ? Dim() : dim; }),
                      *info.mutable_type());
    });
    for (const Patch& patch : patches) {
        onnx::NodeProto& patched = draft.node(patch.node);
        patched.set_op_type(patch.replacement.op_type());
        *patched.mutable_input() = patch.replacement.input();
        if (index.node(patch.node).subgraphs.empty())
            *patched.mutable_attribute() = patch.replacement.attribute();
        const ScopeId scope = index.node(patch.node).scope;
        for (const onnx::NodeProto& node : patch.nodes) {
            if (!isOp(node, "Constant") || scope != mainScope || index.opset("") >= minIntegerConstantOpset) {
                *draft.nodes(scope).Add() = node;
                continue;
            }
            onnx::TensorProto& tensor = rewriter.createTensor(scope, node.output(0)) = node.attribute(0).t();
            tensor.set_name(node.output(0));
            if (model.skeleton().ir_version() < minIrVersionForNonInputInitializers)
                setDeclaration(*draft.graph()->add_input(), tensor.name(), getTensorType(tensor));
        }
    }
    return std::move(rewriter).commit();
}

} // namespace lapidary
