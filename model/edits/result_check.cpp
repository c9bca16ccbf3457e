#include "model/edits/result_check.h"
#include "model/analysis/checker.h"
#include "model/analysis/diff/comparison.h"
#include "model/analysis/shape_inference.h"
#include "model/edits/interface/port_edits.h"
#include "model/ir/draft.h"

namespace lapidary {

namespace {

std::vector<Diagnostic> collectModelErrors(const Model& model, const ShapesPtr& shapes, const Context& context)
{
    std::vector<Diagnostic> diagnostics =
        checkModel(model, shapes ? *shapes : getInferredShapes(model, context), context);
    // An edit must not add a mismatch, even one that runtimes ignore.
    std::erase_if(diagnostics, [](const Diagnostic& diagnostic) {
        return diagnostic.severity != Severity::Error && diagnostic.code != DiagnosticCode::DeclarationMismatch &&
               diagnostic.code != DiagnosticCode::ShapeMismatch;
    });
    return diagnostics;
}

} // namespace

Model correctUnknownRanks(const Model& model, std::span<const ValueId> values, const Context& context)
{
    const Index& index = model.index();
    const auto isMainOutput = [&](ValueId id) { return std::ranges::contains(index.scope(mainScope).outputs, id); };
    if (values.empty())
        return model;
    const std::vector outputs(std::from_range, values | std::views::filter(isMainOutput));
    const PortTypes measured =
        outputs.empty() ? PortTypes() : catchRecoverableErrors([&] {
                                            return inferTypesByExecution(model, outputs, {}, context);
                                        }).value_or(PortTypes());
    const std::unordered_set<ValueId> selected(std::from_range, values);
    return model.applyMutation([&](Draft& draft) {
        draft.forEachDeclaration([&](onnx::ValueInfoProto& info, ScopeId /*scope*/, ValueId id) {
            const ValueType declared = convertTypeFromProto(info.type());
            if (measured.contains(id) && areTypesIncompatible(declared, measured.at(id)))
                storeType(measured.at(id), *info.mutable_type());
            else if (selected.contains(id) && !isMainOutput(id))
                storeType(removeShapes(declared), *info.mutable_type());
        });
    });
}

EditResult updateValueInfo(const Model& model, std::span<const ValueId> changed, const Context& context)
{
    const Shapes& shapes = getDeclarableShapes(model, context);
    const Index& index = model.index();
    const std::vector<bool> reached = index.markDownstreamValues(changed);
    const std::vector<std::string> inputSymbols = Symbols(index).getInputNames();
    const auto computeUpdatedType = [&](const onnx::ValueInfoProto& info, ValueId id) {
        ValueType declared = convertTypeFromProto(info.type());
        if (index.value(id).isInitializer() || (index.value(id).isInput && index.value(id).scope == mainScope))
            return declared;
        // A dimension that is now data-dependent loses its static size or input symbol.
        if (shapes.values[id].unknownReason == InferredType::UnknownReason::DependsOnData)
            declared = declared.mapAxes([&](const Dim& dim) {
                return dim.size || std::ranges::contains(inputSymbols, dim.symbol) ? Dim() : dim;
            });
        return refineType(declared, shapes.type(id));
    };

    bool isStale = false;
    for (ValueId id = 0; id < std::ssize(reached) && !isStale; ++id) {
        const onnx::ValueInfoProto* declared = index.value(id).declared;
        isStale =
            reached[id] && declared && computeUpdatedType(*declared, id) != convertTypeFromProto(declared->type());
    }
    const auto refresh = [&](Draft& draft) {
        draft.forEachDeclaration([&](onnx::ValueInfoProto& info, ScopeId /*scope*/, ValueId id) {
            if (id == noId || !reached[id])
                return;
            if (const ValueType type = computeUpdatedType(info, id); type != convertTypeFromProto(info.type()))
                storeType(type, *info.mutable_type());
        });
    };
    const auto isChanged = [&](ValueId id) { return std::ranges::contains(changed, id); };
    std::vector<ValueId> unranked; // because of a node that the edit has changed
    for (ValueId id = 0; id < std::ssize(reached); ++id) {
        const auto& [type, reason, origin] = shapes.values[id];
        if (reached[id] && type.kind == TypeKind::Tensor && !type.shape && origin != noId &&
            reason != InferredType::UnknownReason::UnknownOperator &&
            reason != InferredType::UnknownReason::NodeError && index.value(id).producer != noId &&
            getDeclaredType(index, id).shape &&
            (std::ranges::any_of(index.node(origin).inputs, isChanged) ||
             std::ranges::any_of(index.node(origin).outputs, isChanged)))
            unranked.push_back(id);
    }
    // The checker uses shapes inferred with the initializers' default values, as for any model.
    return {correctUnknownRanks(isStale ? model.applyMutation(refresh) : model, unranked, context),
            {},
            shareInferredShapes(model, context)};
}

bool correctStaleShapes(EditResult& edited, const Context& context)
{
    const Model model = edited.model;
    edited.shapes = shareInferredShapes(model, context);
    const Index& index = model.index();
    std::vector<bool> isStale(index.values().size());
    // Some exporters declare a dynamic size as -1, which ONNX's checker compares with a size that it infers.
    const auto declaresStaticSizeAsNegative = [&](ValueId id) {
        const onnx::ValueInfoProto* declared = index.value(id).declared;
        const Shape inferred =
            declared && index.value(id).producer != noId ? edited.shapes->type(id).shape.value_or(Shape()) : Shape();
        return !inferred.empty() &&
               std::ranges::any_of(
                   std::views::zip(declared->type().tensor_type().shape().dim(), inferred),
                   [](const auto& axis) { return std::get<0>(axis).dim_value() < 0 && std::get<1>(axis).size; });
    };
    for (ValueId id = 0; id < std::ssize(isStale); ++id) {
        isStale[id] =
            hasStaleShape(index, *edited.shapes, id) && hasStaleShape(index, getDeclarableShapes(model, context), id);
        if (isStale[id] && std::ranges::contains(index.scope(mainScope).outputs, id))
            edited.notes << Tr::tr("The output `%1` was declared as %2, and is now declared as %3, which it really is.")
                                .arg(index.value(id).name,
                                     formatType(convertTypeFromProto(index.value(id).declared->type())),
                                     formatType(edited.shapes->type(id)));
        isStale[id] = isStale[id] || declaresStaticSizeAsNegative(id);
    }
    if (std::ranges::contains(isStale, true))
        edited.model = refreshDeclarations(model, getDeclarableShapes(model, context), isStale);
    return edited.model != model;
}

std::vector<Diagnostic> findNewErrors(const std::vector<Model>& before, const EditResult& after, const Context& context)
{
    LAPIDARY_CHECK(!after.shapes || after.shapes->values.size() == after.model.index().values().size());
    std::vector<Diagnostic> errors = collectModelErrors(after.model, after.shapes, context);
    if (errors.empty())
        return errors;
    for (const Model& model : before) {
        const std::vector<Diagnostic> existing = collectModelErrors(model, nullptr, context);
        if (existing.empty())
            continue;
        // By code and location, because a message changes with the names and shapes that it quotes.
        const Matching matching = matchGraphs(model.index(), after.model.index());
        const auto mapId = [](const IdMapping& pairing, int id) { return id == noId ? noId : pairing.after[id]; };
        for (const Diagnostic& old : existing) {
            const auto same = std::ranges::find_if(errors, [&](const Diagnostic& error) {
                const bool hasSameLocation =
                    old.node == noId ? error.node == noId && error.value == mapId(matching.values, old.value)
                                     : error.node == mapId(matching.nodes, old.node);
                return error.code == old.code && error.severity >= old.severity &&
                       (hasSameLocation || error.message == old.message);
            });
            if (same != errors.end())
                errors.erase(same);
        }
    }
    return errors;
}

void rejectNewErrors(const Model& before, const EditResult& after, const Context& context)
{
    constexpr size_t maxListed = 5;
    const std::vector<Diagnostic> errors = findNewErrors({before}, after, context);
    if (errors.empty())
        return;
    const QStringList lines = mapToStrings(errors | std::views::take(maxListed), &Diagnostic::message);
    // The ids are of the rejected result, so only the names are kept.
    throwError({.code = errors.front().code,
                .message = Tr::tr("The edit would introduce errors:\n  %1").arg(lines.join("\n  ")),
                .isOverridable = true,
                .nodeName = errors.front().nodeName,
                .valueName = errors.front().valueName});
}

} // namespace lapidary
