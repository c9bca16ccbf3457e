#include "model/edits/shapes/change_shapes.h"

#include "model/analysis/shape_inference.h"
#include "model/base/parallel.h"
#include "model/base/text.h"
#include "model/edits/descriptor.h"
#include "model/edits/result_check.h"
#include "model/edits/shapes/shape_propagation.h"
#include "model/ir/graph/references.h"
#include "model/ir/graph/rewriter.h"
#include "model/ir/shapes/shape_text.h"

namespace lapidary {
namespace {

std::map<std::string, Dim> resolveSymbols(const Symbols& known, std::span<const NamedArgument> arguments)
{
    std::map<std::string, Dim> symbols;
    for (const auto& [name, value] : arguments) {
        if (!std::ranges::contains(known.names(), name))
            throwError(DiagnosticCode::UnknownName,
                       Tr::tr("No input or output has a dimension named `%1`. The names are: %2."), name,
                       formatQuotedList(known.names()));
        symbols[name] = getValueOrThrow(parseDim(value));
    }
    return symbols;
}

/// Returns the symbols that `requestedShapes` replaces with the same integer in every dimension that consists of just
/// that symbol. Expressions such as a mask's `past + length` must be updated with them.
std::map<std::string, Dim> findImpliedSymbolSizes(const Index& index, const InputShapes& requestedShapes)
{
    std::map<std::string, Dim> symbols;
    for (const ValueId id : index.getRequiredInputs()) {
        const Shape before = getDeclaredShape(index, id).value_or(Shape());
        const Shape& after = requestedShapes.contains(id) ? requestedShapes.at(id) : before;
        for (size_t axis = 0; axis < before.size(); ++axis) {
            const Dim newDim = after.size() == before.size() ? after[axis] : Dim();
            Dim& common = symbols.try_emplace(before[axis].symbol, newDim).first->second;
            common = common == newDim ? newDim : Dim();
        }
    }
    for (const Shape& shape :
         requestedShapes | std::views::values) { // a symbol that moves to another axis is still in use
        for (const Dim& dim : shape)
            symbols.erase(dim.symbol);
    }
    std::erase_if(symbols, [](const auto& entry) { return entry.first.empty() || !entry.second.size; });
    return symbols;
}

/// The new shape of every input that changes.
InputShapes computeChangedInputs(const Index& index, const ChangeShapes& edit, std::map<std::string, Dim> symbols)
{
    const Symbols names(index);
    const InputShapes requestedShapes = resolveShapes(index, edit.inputs, index.getRequiredInputs(), true);
    symbols.merge(findImpliedSymbolSizes(index, requestedShapes));
    InputShapes changed;
    for (const ValueId id : index.getRequiredInputs()) {
        const std::optional<Shape> before = getDeclaredShape(index, id);
        std::optional<Shape> after = requestedShapes.contains(id) ? requestedShapes.at(id) : before;
        if (!after)
            continue;
        for (Dim& dim : *after)
            dim = names.substitute(dim, symbols);
        if (after != before)
            changed[id] = *after;
    }
    return changed;
}

QString formatErrorPrefix(const Index& index, const InputShapes& inputs)
{
    if (inputs.size() != 1)
        return Tr::tr("Cannot set %n inputs to these shapes: ", nullptr, static_cast<int>(inputs.size()));
    return Tr::tr("Cannot set `%1` to %2: ")
        .arg(index.value(inputs.begin()->first).name, formatShape(inputs.begin()->second));
}

/// Declares the requested output shapes, which may differ from the inferred ones without contradicting them.
Model declareOutputs(const Model& model, const Shapes& shapes, const ChangeShapes& edit, bool force, QStringList& notes)
{
    const Index& index = model.index();
    const InputShapes requestedShapes = resolveShapes(index, edit.outputs, index.scope(mainScope).outputs, false);
    if (requestedShapes.empty())
        return model;
    return model.applyMutation([&](Draft& draft) {
        draft.forEachDeclaration([&](onnx::ValueInfoProto& info, ScopeId /*scope*/, ValueId id) {
            const Value* value = requestedShapes.contains(id) ? &index.value(id) : nullptr;
            const auto isInput = [&](const onnx::ValueInfoProto& input) { return &input == &info; };
            if (!value || std::ranges::any_of(draft.graph()->input(), isInput))
                return;
            ValueType type = refineType(convertTypeFromProto(info.type()), shapes.type(id));
            getInnermostType(type).shape = requestedShapes.at(id);
            if (areTypesIncompatible(type, shapes.type(id))) {
                const QString cause =
                    Tr::tr("%1 produces it with the shape %2.")
                        .arg(value->producer == noId ? Tr::tr("the input") : index.describe(value->producer),
                             formatShape(getInnermostShape(shapes.type(id))));
                if (!force)
                    throwError({.code = DiagnosticCode::DeclarationMismatch,
                                .message = Tr::tr("Cannot set `%1` to %2: %3 Use that shape, or change the inputs so "
                                                  "that they produce it.")
                                               .arg(value->name, formatShape(requestedShapes.at(id)), cause),
                                .node = value->producer,
                                .value = id,
                                .isOverridable = true});
                notes << Tr::tr("`%1` was declared as requested, although %2").arg(value->name, cause);
            }
            storeType(type, *info.mutable_type());
        });
    });
}

/// With `force`, a constant that has no decision is kept.
ConstantDecisions resolveDecisions(const Model& model, const ChangeShapes& edit, bool force)
{
    for (const std::string& pattern : std::array{edit.follow, edit.keep} | std::views::join) {
        const auto hasMatch = [&](const Model& candidate) {
            return std::ranges::any_of(candidate.index().nodes(), [&](const Node& node) {
                return matchesWildcard(getDecisionName(*node.proto), pattern) ||
                       matchesWildcard(getPaddingDecisionName(*node.proto), pattern);
            });
        };
        if (std::ranges::contains(edit.follow, pattern) && std::ranges::contains(edit.keep, pattern))
            throwError(DiagnosticCode::InvalidArgument,
                       Tr::tr("`%1` cannot both follow the size and be kept. Remove one of the two."), pattern);
        if (pattern != "*" && !hasMatch(model) && !hasMatch(inlineAllFunctions(model)))
            throwError(
                DiagnosticCode::UnknownName,
                Tr::tr("No node matches `%1`. Apply the change without it to list the nodes that need a decision."),
                pattern);
    }
    ConstantDecisions decisions{edit.follow, edit.keep};
    if (force)
        decisions.keep.emplace_back("*");
    return decisions;
}

/// Verifies the result unless it is a preview, which receives the ambiguous constants.
EditResult changeShapes(const Model& model, const ChangeShapes& edit, const ApplyOptions& options,
                        std::vector<AmbiguousConstant>* previewConstants, const Context& context)
{
    const bool shouldVerify = previewConstants == nullptr;
    const Index& index = model.index();
    const std::map<std::string, Dim> symbols = resolveSymbols(Symbols(index), edit.symbols);
    const InputShapes inputs = computeChangedInputs(index, edit, symbols);
    resolveShapes(index, edit.outputs, index.scope(mainScope).outputs, false); // rejects an unknown output name early

    ReshapeResult reshapeResult = propagateInputShapes(
        model, inputs, symbols, {shouldVerify, options.dataset, resolveDecisions(model, edit, options.force)}, context);
    if (previewConstants)
        *previewConstants = reshapeResult.ambiguousConstants;
    if (reshapeResult.error && !options.force) {
        reshapeResult.error->message.prepend(formatErrorPrefix(index, inputs));
        reshapeResult.error->isOverridable = true;
        throwError(*reshapeResult.error);
    }
    if (reshapeResult.error)
        reshapeResult.notes << Tr::tr("Applied as requested, although %1").arg(reshapeResult.error->message);

    for (const AmbiguousConstant& constant : reshapeResult.ambiguousConstants) {
        if (constant.decision == AmbiguousConstant::Decision::Keep)
            reshapeResult.notes.prepend(
                Tr::tr("`%1` keeps %2, which may depend on the size.").arg(constant.nodeName, constant.oldValue));
    }
    QStringList multiples;
    for (const Shape& shape : inputs | std::views::values)
        multiples << formatSizeMultiples(reshapeResult.shapes, {TypeKind::Tensor, 0, shape});
    multiples.removeDuplicates();
    if (!multiples.isEmpty())
        reshapeResult.warnings.push_back(
            {DiagnosticCode::ShapeMismatch, multiples.join(u' '), noId, noId, Severity::Remark});

    const Index& reshaped = reshapeResult.model.index();
    auto changed =
        mapToVector(inputs | std::views::keys, [&](ValueId id) { return reshaped.find(index.value(id).name); });
    for (const std::string& name : reshapeResult.patchedValues)
        changed.push_back(reshaped.find(name));
    std::erase(changed, noId);
    const std::vector<bool> isDownstream = reshaped.markDownstreamValues(changed);
    Model result = refreshDeclarations(reshapeResult.model, reshapeResult.shapes, isDownstream);
    const auto hasNewRank = [&](const auto& input) {
        return getDeclaredShape(index, input.first).value_or(Shape()).size() != input.second.size();
    };
    if (shouldVerify && std::ranges::any_of(inputs, hasNewRank)) {
        std::vector<ValueId> unranked = reshaped.scope(mainScope).outputs;
        std::erase_if(unranked,
                      [&](ValueId id) { return !isDownstream[id] || isDeclarable(reshapeResult.shapes.type(id)); });
        result = correctUnknownRanks(result, unranked, context);
    }
    result = declareOutputs(result, reshapeResult.shapes, edit, options.force, reshapeResult.notes);
    if (result.skeleton().SerializeAsString() == model.skeleton().SerializeAsString())
        return {model};
    return {result, reshapeResult.notes, makeLargeShared<Shapes>(std::move(reshapeResult.shapes)), false,
            reshapeResult.warnings};
}

} // namespace

QString ChangeShapes::describe() const
{
    QStringList parts;
    for (const auto* arguments : {&inputs, &outputs, &symbols}) {
        for (const auto& [name, text] : *arguments) {
            const Result<Shape> shape = arguments == &symbols ? std::unexpected(Diagnostic()) : parseShape(text);
            parts << Tr::tr("%1 to %2").arg(name, shape ? formatShape(*shape) : text);
        }
    }
    return parts.size() > 3 ? Tr::tr("Change %n shapes", nullptr, static_cast<int>(parts.size()))
                            : Tr::tr("Set %1").arg(parts.join(", "));
}

EditResult ChangeShapes::applyTo(const Model& model, const ApplyOptions& options, const Context& context) const
{
    return changeShapes(model, *this, options, nullptr, context);
}

ChangeShapes::Preview ChangeShapes::computePreview(const Model& model, const Context& context) const
{
    std::vector<AmbiguousConstant> constants;
    Result<EditResult> result =
        catchRecoverableErrors([&] { return changeShapes(model, *this, {}, &constants, context); });
    return {std::move(result), std::move(constants)};
}

EditDescriptor describeChangeShapes()
{
    return makeDescriptor<ChangeShapes>({
        .summary = "Change the shapes of inputs and outputs, and propagate them through the graph",
        .example = "model.onnx -o dynamic.onnx --input input=N,3,224,224",
        .check = EditCheck::NewErrorsAfterRun,
        .parameters = {{"inputs",
                        "--input",
                        "Such as x=1,3,H,W. ? or -1 is an unnamed unknown, _ keeps an axis, and NAME may contain *",
                        {},
                        "NAME=SHAPE"},
                       {"outputs", "--output", "Declare the shape of an output", {}, "NAME=SHAPE"},
                       {"symbols", "--dim", "Set or rename a symbol everywhere", {}, "SYMBOL=SIZE"},
                       {"follow",
                        "--follow",
                        "Recompute this node's ambiguous constant for the new size; may contain *",
                        {},
                        "NODE"},
                       {"keep", "--keep", "Leave this node's ambiguous constant as it is; may contain *", {}, "NODE"}},
        .alternatives = {"--input", "--output", "--dim"},
    });
}

EditResult EditInterface::applyTo(const Model& model, const ApplyOptions& options, const Context& context) const
{
    names.applyTo(model, context); // rejects a name conflict before the slow reshape
    const EditResult reshaped = shapes.applyTo(model, options, context);
    return {
        .model = names.applyTo(reshaped.model, context).model, .notes = reshaped.notes, .warnings = reshaped.warnings};
}

Edit EditInterface::toSimplestEdit() const
{
    return !hasShapeChanges() ? Edit(names) : names.names.empty() ? Edit(shapes) : Edit(*this);
}

EditDescriptor describeEditInterface()
{
    return makeDescriptor<EditInterface>({
        .check = EditCheck::NewErrorsAfterRun,
    });
}

EditResult StoreShapes::applyTo(const Model& model, const Context& context) const
{
    const auto shapes = shareInferredShapes(model, context);
    QStringList notes;
    for (const Diagnostic& diagnostic : shapes->diagnostics) {
        if (diagnostic.severity == Severity::Error)
            notes << Tr::tr("Shape inference stopped at an error: %1").arg(diagnostic.message);
    }
    return {declareAllValues(model, getDeclarableShapes(model, context)), notes, shapes};
}

EditDescriptor describeStoreShapes()
{
    return makeDescriptor<StoreShapes>({
        .summary = "Store the inferred shapes in the model",
        .example = "model.onnx -o shaped.onnx",
        .check = EditCheck::None, // the check would compare the inferred shapes with themselves
    });
}

} // namespace lapidary
