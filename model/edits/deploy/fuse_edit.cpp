#include "model/edits/deploy/deploy_edits.h"

#include "model/base/text.h"
#include "model/edits/descriptor.h"
#include "model/passes/fusion/fusion.h"

namespace lapidary {
namespace {

QString formatPatternCounts(const std::map<std::string_view, int>& counts)
{
    return mapToStrings(counts, [](const auto& entry) { return toQt(entry.first) + ": " + formatCount(entry.second); })
        .join("; ");
}

/// Nodes that fail for the same cause share a line.
QString formatNearMatches(std::span<const NearMatch> nearMatches)
{
    std::map<std::pair<std::string_view, QString>, QStringList> nodesByCause;
    for (const NearMatch& match : nearMatches) {
        if (match.requiredOpset == 0)
            nodesByCause[{match.pattern, match.cause}] << match.node;
    }
    QStringList lines;
    for (const auto& [key, nodes] : nodesByCause)
        lines << (nodes.size() == 1
                      ? Tr::tr("  %1 at %2: %3.").arg(toQt(key.first), nodes.front(), key.second)
                      : Tr::tr("  %1 at %2 and %3 more: %4.")
                            .arg(toQt(key.first), nodes.front(), formatCount(nodes.size() - 1), key.second));
    constexpr qsizetype maxLineCount = 20;
    if (lines.size() > maxLineCount)
        lines = lines.first(maxLineCount) << "  …";
    const auto count = std::ranges::count(nearMatches, 0, &NearMatch::requiredOpset);
    return count == 0
               ? QString()
               : Tr::tr("Near matches that were not fused: %1").arg(formatCount(count)) + u'\n' + lines.join(u'\n');
}

std::vector<std::pair<std::string, QString>> listPatternNames()
{
    return mapToVector(getFusionPatterns(), [](const FusionPattern& fusion) {
        return std::pair(std::string(fusion.pattern.name), Tr::tr(fusion.description));
    });
}

} // namespace

EditResult Fuse::applyTo(const Model& model, const Context& context) const
{
    EditResult edited = simplifiesFirst ? Simplify{sizeLimit}.applyTo(model, context) : EditResult{model};
    const FusionResult fusion = fuseLayers(edited.model, skippedPatterns, context);
    const auto countNodes = [](const Model& counted) { return formatCount(std::ssize(counted.index().nodes())); };
    edited.notes
        << (fusion.counts.empty()
                ? Tr::tr("There is nothing to fuse.")
                : Tr::tr("Fused from %1 nodes to %2.").arg(countNodes(edited.model), countNodes(fusion.model)) +
                      "\n  " + formatPatternCounts(fusion.counts));
    edited.model = fusion.model;
    edited.notes << formatNearMatches(fusion.nearMatches);
    edited.notes.removeAll(QString());
    std::map<int, std::map<std::string_view, int>> countsByOpset;
    for (const NearMatch& match : fusion.nearMatches) {
        if (match.requiredOpset > 0)
            ++countsByOpset[match.requiredOpset][match.pattern];
    }
    for (const auto& [opset, counts] : countsByOpset)
        edited.notes << Tr::tr("Opset %1 would allow more: %2.").arg(opset).arg(formatPatternCounts(counts));
    return edited;
}

EditDescriptor describeFuse()
{
    return makeDescriptor<Fuse>({
        .summary = "Fuse layers into standard operators of the model's opset",
        .example = "model.onnx -o fused.onnx --skip attention",
        .check = EditCheck::SameOutputs,
        .parameters = {{"skip", "--skip", "Do not apply this pattern; PATTERN may contain *", CommaSeparated,
                        "PATTERN"},
                       {"simplify", "--simplify", "Simplify first, which exposes more patterns"},
                       {.key = "size_limit",
                        .option = "--size-limit",
                        .help = "As for simplify",
                        .flags = ByteSize,
                        .valueName = "BYTES",
                        .requiredOption = "--simplify"}},
        .listNames = listPatternNames,
    });
}

} // namespace lapidary
