#include "model/base/text.h"
#include "model/edits/deploy/deploy_edits.h"
#include "model/edits/descriptor.h"

namespace lapidary {

EditResult Simplify::applyTo(const Model& model, const Context& context) const
{
    if (sizeLimit < 0)
        throwError(DiagnosticCode::InvalidArgument, Tr::tr("The size limit is %1 bytes. It must be 0 or more."),
                   sizeLimit);
    PassContext passContext{context};
    const Model result = simplify(model, sizeLimit, passContext);

    const auto countNodes = [](const Model& counted) { return formatCount(std::ssize(counted.index().nodes())); };
    QStringList notes{result == model
                          ? Tr::tr("There is nothing to simplify.")
                          : Tr::tr("Simplified from %1 nodes to %2.").arg(countNodes(model), countNodes(result))};
    QStringList counts;
    for (const auto& [key, text] : {std::pair("constants", Tr::tr("folded to constants: %1")),
                                    {"branches", Tr::tr("constant branches inlined: %1")},
                                    {"subexpressions", Tr::tr("common subexpressions eliminated: %1")},
                                    {"no-ops", Tr::tr("no-ops eliminated: %1")},
                                    {"patterns", Tr::tr("patterns applied: %1")}}) {
        if (passContext.statistics.contains(key))
            counts << text.arg(formatCount(passContext.statistics[key]));
    }
    if (!counts.isEmpty())
        notes.back() += "\n  " + counts.join("; ");
    if (passContext.warning)
        notes << Tr::tr("Some constants could not be computed, and remain nodes. %1").arg(passContext.warning->message);
    const auto overridableCount = std::ranges::count_if(model.index().getOverridableInitializers(),
                                                        [&](ValueId id) { return model.index().isOverridable(id); });
    if (overridableCount > 0)
        notes << Tr::tr("Overridable weights are not folded: %1. Convert them to constants first.")
                     .arg(formatCount(overridableCount));
    return {result, notes};
}

EditDescriptor describeSimplify()
{
    return makeDescriptor<Simplify>({
        .summary = "Fold constants and known shapes, and eliminate no-ops",
        .example = "model.onnx -o simple.onnx",
        .check = EditCheck::SameOutputs,
        .parameters = {{"size_limit", "--size-limit",
                        "The maximum size of a folded constant, such as 64KiB; by default 1MiB", ByteSize, "BYTES"}},
    });
}

} // namespace lapidary
