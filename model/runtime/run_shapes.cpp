#include "model/runtime/run_shapes.h"

#include "model/analysis/checker.h"
#include "model/analysis/shape_inference.h"
#include "model/ir/shapes/input_shapes.h"
#include "model/ir/shapes/shape_text.h"

namespace lapidary {
namespace {

/// The shapes of the tensors that are not exactly as declared.
InputShapes listNewShapes(const Index& index, const Inputs& inputs)
{
    InputShapes shapes;
    for (const auto& [name, value] : inputs) {
        const ValueId id = index.find(name);
        if (id != noId && value.isTensor() && getDeclaredShape(index, id) != makeStaticShape(value.tensor.dims))
            shapes[id] = makeStaticShape(value.tensor.dims);
    }
    return shapes;
}

/// A branch may not be taken, and an error at the declared shapes is not caused by these.
std::optional<Diagnostic> findShapeError(const Model& model, const Shapes& shapes, const Context& context)
{
    for (const Diagnostic& diagnostic : shapes.diagnostics) {
        if (diagnostic.code == DiagnosticCode::ShapeMismatch && diagnostic.severity == Severity::Error &&
            !isInsideBranch(model.index(), diagnostic.node) &&
            !std::ranges::contains(getInferredShapes(model, context).diagnostics, diagnostic.node, &Diagnostic::node))
            return diagnostic;
    }
    return std::nullopt;
}

void proposeMultiples(const Model& model, const InputShapes& inputs, RunShapes& run, const Context& context)
{
    InputShapes symbolic = inputs;
    for (auto& [id, shape] : symbolic) {
        const Shape declared = getDeclaredShape(model.index(), id).value_or(Shape());
        for (const auto& [axis, dim] : std::views::enumerate(shape))
            dim = declared.size() == shape.size() && declared[axis] == dim
                      ? dim
                      : Dim{.symbol = std::format("size_{}_{}", id, axis)};
    }
    const Model symbolized = setInputShapes(model, symbolic);
    const std::map<std::string, std::int64_t> multiples(std::from_range,
                                                        getInferredShapes(symbolized, context).sizeMultiples);
    InputShapes nearestShapes;
    for (const auto& [id, shape] : symbolic) {
        const Dims dims = getStaticDims(inputs.at(id)).value();
        std::pair proposals(dims, dims);
        for (const auto& [dim, nearest, larger] : std::views::zip(shape, proposals.first, proposals.second)) {
            const std::int64_t multiple = multiples.contains(dim.symbol) ? multiples.at(dim.symbol) : 1;
            nearest = std::max<std::int64_t>(1, (nearest + multiple / 2) / multiple) * multiple;
            larger = (larger + multiple - 1) / multiple * multiple;
        }
        nearestShapes[id] = makeStaticShape(proposals.first);
        if (proposals.first != dims)
            run.nearestDims[std::string(model.index().value(id).name)] = proposals;
    }
    const Model resized = setInputShapes(model, nearestShapes);
    if (run.nearestDims.empty() || findShapeError(model, getInferredShapes(resized, context), context))
        run.nearestDims.clear();
}

} // namespace

RunShapes inferRunShapes(const Model& model, const Inputs& inputs, const Context& context)
{
    const Index& index = model.index();
    const InputShapes shapes = listNewShapes(index, inputs);
    if (shapes.empty())
        return {};
    RunShapes run{catchRecoverableErrors([&] {
                      return shareInferredShapes(setInputShapes(model, shapes), context);
                  }).value_or(nullptr)};
    if (!run.shapes) // the runtime may accept a model that exceeds the limits of inference
        return {};
    constexpr size_t maxDescribedInputCount = 3;
    run.description =
        mapToStrings(shapes | std::views::take(maxDescribedInputCount),
                     [&](const auto& input) {
                         return formatMessage("%1 = %2", index.value(input.first).name, formatShape(input.second));
                     })
            .join(", ") +
        (shapes.size() > maxDescribedInputCount ? "…" : "");
    run.error = findShapeError(model, *run.shapes, context);
    if (!run.error)
        return run;
    proposeMultiples(model, shapes, run, context);
    QStringList sentences{Tr::tr("The model cannot run with %1: %2").arg(run.description, run.error->message)};
    for (const auto& [name, dims] : run.nearestDims)
        sentences << Tr::tr("Resize `%1` to %2, or pad it to %3.")
                         .arg(name, formatShape(makeStaticShape(dims.first)),
                              formatShape(makeStaticShape(dims.second)));
    if (run.nearestDims.empty())
        sentences << Tr::tr("Provide inputs of other sizes.");
    run.error->message = sentences.join(u' ');
    run.error = index.nameLocation(*run.error);
    return run;
}

void checkRunShapes(const Model& model, const Inputs& inputs, const Context& context)
{
    if (const std::optional<Diagnostic> error = inferRunShapes(model, inputs, context).error)
        throwError(*error);
}

} // namespace lapidary
