#include "model/edits/targets/preparation.h"

#include "model/base/text.h"
#include "model/edits/compose/extract_part.h"
#include "model/edits/result_check.h"
#include "model/ir/graph/references.h"
#include "model/ir/graph/rewriter.h"

namespace lapidary {
namespace {

void requireStaticInputs(const Index& index, const TargetLimits& target)
{
    QStringList inputs;
    for (const ValueId id : index.getRequiredInputs()) {
        if (!getStaticDims(getDeclaredShape(index, id)))
            inputs << Tr::tr("`%1` is %2").arg(index.value(id).name, formatType(getDeclaredType(index, id)));
    }
    if (target.requiresStaticShapes && !inputs.isEmpty())
        throwError(
            DiagnosticCode::InvalidShape,
            Tr::tr("%1 needs static shapes, but %2. Specify the sizes, as in --input NAME=1,3,224,224 or --dim N=1."),
            target.title, inputs.join(", "));
}

[[noreturn]] void rejectRemainingViolations(const Preparation& preparation, const TargetLimits& target)
{
    constexpr size_t maxListedCount = 10;
    const Model& model = preparation.edited.model;
    QStringList lines{Tr::tr("No fix for %1 exists for these violations: %2")
                          .arg(target.title, formatCount(std::ssize(preparation.remaining)))};
    for (const TargetViolation& violation : preparation.remaining | std::views::take(maxListedCount))
        lines << "  " + violation.diagnostic.message;
    if (const std::optional<DeviceSplit> split = splitAtViolations(model, preparation.remaining))
        lines << formatMessage(
            Tr::tr("A split there leaves %1 nodes for the device and %2 for the host. Write each with "
                   "--part device and --part host, or keep the violations with --part whole."),
            split->deviceNodes.size(), split->hostNodes.size());
    else
        lines << Tr::tr("To apply the other fixes, use --part whole.");
    const Diagnostic first = model.index().nameLocation(preparation.remaining.front().diagnostic);
    throwError({.code = DiagnosticCode::TargetViolation,
                .message = lines.join(u'\n'),
                .nodeName = first.nodeName,
                .valueName = first.valueName});
}

/// Each part has the inputs and outputs of the model that its nodes use, and the values that cross to the other part.
void extractSplitPart(EditResult& edited, const Preparation& preparation, const TargetLimits& target, bool isDevice,
                      const Context& context)
{
    const Model& model = preparation.edited.model;
    const std::optional<DeviceSplit> split = splitAtViolations(model, preparation.remaining);
    if (!split)
        throwError(DiagnosticCode::InvalidArgument,
                   preparation.remaining.empty()
                       ? Tr::tr("The whole model fits the target, so it has no host part.")
                       : Tr::tr("The model cannot be split: no node would be left for the device."));
    const EditResult part =
        ExtractPart{.nodes = makeNodeReferences(model.index(), isDevice ? split->deviceNodes : split->hostNodes)}
            .applyTo(model, context);
    edited.model = part.model;
    edited.shapes = nullptr;
    if (isDevice) { // the host part may have blocked the conversion of the opset
        const Preparation device = planPreparation(part.model, target, context);
        if (!device.remaining.empty())
            rejectRemainingViolations(device, target);
        edited.model = device.edited.model;
    }
    const Index& index = edited.model.index();
    edited.notes << (isDevice == split->isDeviceFirst ? Tr::tr("This part runs first. It takes %1, and returns %2.")
                                                      : Tr::tr("This part runs second. It takes %1, and returns %2."))
                        .arg(formatQuotedList(getValueNames(index, index.getRequiredInputs())),
                             formatQuotedList(getValueNames(index, index.scope(mainScope).outputs)));
}

} // namespace

QString PrepareForTarget::describe() const
{
    const QString format = part == "device" ? Tr::tr("Prepare the device part for %1")
                           : part == "host" ? Tr::tr("Prepare the host part for %1")
                                            : Tr::tr("Prepare for %1");
    return format.arg(QFileInfo(toQt(target)).fileName());
}

EditResult PrepareForTarget::applyTo(const Model& model, const ApplyOptions& options, const Context& context) const
{
    const TargetLimits limits = loadTarget(toQt(target));
    if (!part.empty())
        checkChoice(editName, "part", part);
    const EditResult reshaped =
        EditInterface{shapes}.hasShapeChanges()
            ? getValueOrThrow(applyEdit({shapes, options}, model, context.selectProgressRange(0, 0.2)))
            : EditResult{model};
    requireStaticInputs(reshaped.model.index(), limits);
    const Preparation preparation = planPreparation(reshaped.model, limits, context.selectProgressRange(0.2, 0.6));
    if (!preparation.remaining.empty() && part.empty())
        rejectRemainingViolations(preparation, limits);

    EditResult edited{preparation.edited.model, reshaped.notes + preparation.edited.notes};
    edited.warnings = reshaped.warnings;
    if (options.force)
        edited.notes << Tr::tr("Not verified, as asked.");
    else if (edited.model != reshaped.model)
        EditVerifier(validateAndSortGraph(reshaped.model), options.dataset)
            .verifyEdit(edited, context.selectProgressRange(0.6, 1));
    if (part == "host" || (part == "device" && !preparation.remaining.empty()))
        extractSplitPart(edited, preparation, limits, part == "device", context.removeProgressCallback());
    else if (!preparation.remaining.empty())
        edited.warnings.push_back(
            makeWarning(DiagnosticCode::TargetViolation, Tr::tr("Violations that remain: %1. The first: %2")
                                                             .arg(formatCount(std::ssize(preparation.remaining)),
                                                                  preparation.remaining.front().diagnostic.message)));
    else
        edited.notes << (limits.isTested ? Tr::tr("The model fits %1.")
                                         : Tr::tr("The model fits %1, whose limits are untested."))
                            .arg((limits.title + u' ' + limits.version).trimmed());
    return edited;
}

EditDescriptor describeChangeShapes();

EditDescriptor describePrepareForTarget()
{
    std::vector parameters{makeTargetParameter("A name that `targets` lists, or a JSON file", Required)};
    parameters.append_range(describeChangeShapes().parameters);
    parameters.push_back({.key = "part",
                          .option = "--part",
                          .help = "If violations remain: keep them, or write one side of a split",
                          .choices = {"whole", "device", "host"}});
    return makeDescriptor<PrepareForTarget>(
        {.summary = "Apply the edits that make the model fit a target, as one verified step",
         .example = "model.onnx -o ready.onnx --target opencv --dim batch=1",
         .check = EditCheck::OwnCheckAfterRun,
         .parameters = parameters});
}

} // namespace lapidary
