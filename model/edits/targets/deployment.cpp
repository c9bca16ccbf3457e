#include "model/edits/targets/deployment.h"

#include "model/base/text.h"
#include "model/runtime/verifier.h"

namespace lapidary {

DeploymentPlan planDeployment(const Model& model, const PrepareForTarget& edit, const Context& context)
{
    DeploymentPlan plan{loadTarget(toQt(edit.target))};
    const bool changesShapes = EditInterface{edit.shapes}.hasShapeChanges();
    const Model reshaped =
        changesShapes ? getValueOrThrow(edit.shapes.computePreview(model, context).result).model : model;
    plan.needsSizes =
        plan.target.requiresStaticShapes && std::ranges::any_of(reshaped.index().getRequiredInputs(), [&](ValueId id) {
            return !getStaticDims(getDeclaredShape(reshaped.index(), id));
        });
    if (plan.needsSizes)
        return plan;
    const Preparation preparation = planPreparation(reshaped, plan.target, context);
    if (changesShapes)
        plan.steps << edit.shapes.describe();
    plan.steps << preparation.edited.notes;
    plan.violations = findViolations(reshaped, plan.target, context);
    assignRemedies(plan.violations, reshaped, plan.target, preparation);
    plan.remaining = preparation.remaining;
    plan.split = splitAtViolations(preparation.edited.model, preparation.remaining);
    return plan;
}

DeploymentComparison compareDeployment(const Model& before, const Model& after, DatasetOptions dataset,
                                       const Context& context)
{
    for (const ValueId id : after.index().getRequiredInputs()) { // so that both get inputs of one size
        const std::string name(after.index().value(id).name);
        const std::optional<Shape> shape = getDeclaredShape(after.index(), id);
        if (getStaticDims(shape) && !shape->empty() && before.index().find(name) != noId &&
            !getStaticDims(getDeclaredShape(before.index(), before.index().find(name))))
            dataset.shapes.push_back({name, mapToStrings(*shape, formatDim).join(u',')});
    }
    const auto measureSqnr = [&] {
        std::vector sqnrs = Verifier(before, after, Dataset(dataset, {after}))
                                .measureSamples(after, context.selectProgressRange(0, 0.3));
        std::erase(sqnrs, std::nullopt);
        return sqnrs.empty() ? std::nullopt : std::ranges::min(sqnrs);
    };
    const Result<std::optional<double>> sqnr = catchRecoverableErrors(measureSqnr);
    const Result<BenchmarkReport> benchmark = catchRecoverableErrors([&] {
        return benchmarkModels(std::array{before, after}, dataset, {.measuresMemory = false},
                               context.selectProgressRange(0.3, 1));
    });
    return {{estimateFileSize(before), estimateFileSize(after)},
            {before.index().nodes().size(), after.index().nodes().size()},
            benchmark,
            sqnr};
}

} // namespace lapidary
