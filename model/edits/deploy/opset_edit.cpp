#include "model/analysis/summary/summary.h"
#include "model/base/text.h"
#include "model/edits/deploy/deploy_edits.h"
#include "model/edits/descriptor.h"
#include "model/ir/graph/references.h"
#include "model/passes/opset/conversion.h"

namespace lapidary {
namespace {

/// Functions are inlined first where their nodes' types or attributes depend on the call.
Model expandOperatorByName(Model model, const std::string& name, const Context& context)
{
    for (bool isFirst = true;; isFirst = false) {
        const Index& index = model.index();
        std::vector<NodeId> nodes;
        std::set<ScopeId> calleeScopes;
        std::set<ScopeId> enclosingFunctions;
        for (const auto& [id, node] : std::views::enumerate(index.nodes())) {
            if (!isOperatorNameMatch(name, *node.proto))
                continue;
            nodes.push_back(static_cast<NodeId>(id));
            calleeScopes.insert(node.callee);
            enclosingFunctions.insert(index.getRootScope(node.scope));
        }
        calleeScopes.erase(noId);
        enclosingFunctions.erase(mainScope);
        if (nodes.empty() && isFirst)
            throwError(DiagnosticCode::UnknownName, Tr::tr("Cannot expand `%1`: the model has no such operator."),
                       name);
        if (nodes.empty())
            return model;
        Model next =
            calleeScopes.empty() ? expandOperators(model, nodes, context) : inlineFunctions(model, calleeScopes);
        next = next == model ? inlineFunctions(model, enclosingFunctions) : next;
        if (next == model)
            throwError(DiagnosticCode::UnsupportedConversion,
                       Tr::tr("Cannot expand %1: ONNX has no function definition for it in this opset, or the types of "
                              "its inputs are unknown."),
                       index.describe(nodes.front()));
        model = next;
    }
}

void convertNodes(EditResult& edited, int opset, bool areIdsPreserved, const Context& context)
{
    const Model model = edited.model;
    const Index& index = model.index();
    const OpsetConversion conversion = convertOpset(model, opset, context);
    if (!conversion.matchFailures.empty()) {
        Diagnostic diagnostic = makeConversionError(index, conversion.matchFailures, "", opset);
        diagnostic.node = areIdsPreserved ? diagnostic.node : noId;
        throwError(diagnostic);
    }
    edited.model = conversion.model;
    edited.notes << formatMessage(Tr::tr("Converted opset %1 to %2."), getStandardOpset(index), opset);
    std::map<std::string, int> counts;
    for (const NodeId id : conversion.expanded)
        ++counts[index.node(id).proto->op_type()];
    for (const auto& [name, count] : counts)
        edited.notes.back() +=
            u'\n' + Tr::tr("  `%1` nodes replaced by ONNX's definition: %2").arg(name, formatCount(count));
}

/// Function definitions cast wherever types might differ, and ONNX Runtime fails on a Cast from float16 to float16.
Model eliminateAddedNoOps(const Model& original, const Model& model, const Context& context)
{
    std::unordered_set<std::string_view> originalNames;
    for (const Value& value : original.index().values())
        originalNames.insert(value.name);
    const MatchContext matchContext(model, context);
    return eliminateNoOps(model, [&](NodeId id) {
        return matchContext.output(id) != noId &&
               !originalNames.contains(model.index().value(matchContext.output(id)).name) &&
               matchContext.getForwardedInput(id) == matchContext.input(id) &&
               (matchContext.getStandardOpType(id) == "Cast" || matchContext.getStandardOpType(id) == "Identity");
    });
}

void checkVersions(std::optional<int> opset, std::optional<int> irVersion)
{
    if (opset && (*opset < minTargetOpset || *opset > maxKnownOpset))
        throwError(DiagnosticCode::InvalidArgument, Tr::tr("Cannot convert to opset %1. Choose one from %2 to %3."),
                   *opset, minTargetOpset, maxKnownOpset);
    if (irVersion && (*irVersion < minIrVersion || *irVersion > onnx::IR_VERSION))
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("Cannot convert to IR version %1. Choose one from %2 to %3."), *irVersion, minIrVersion,
                   onnx::IR_VERSION);
}

} // namespace

QString ChangeOpset::describe() const
{
    QStringList parts;
    if (!expandedOperators.empty())
        parts << Tr::tr("Expand %1").arg(formatBriefList(expandedOperators));
    if (opset)
        parts << Tr::tr("Convert to opset %1").arg(*opset);
    if (irVersion)
        parts << (parts.isEmpty() ? Tr::tr("Convert to IR version %1") : Tr::tr("IR version %1")).arg(*irVersion);
    return parts.join(", ");
}

EditResult ChangeOpset::applyTo(const Model& original, const Context& context) const
{
    checkVersions(opset, irVersion);
    const Model validated = validateAndSortGraph(original);
    EditResult edited{validated};
    for (const std::string& name : expandedOperators) {
        edited.model = expandOperatorByName(edited.model, name, context);
        edited.notes << Tr::tr("Replaced `%1` by its definition.").arg(name);
    }
    const int oldOpset = getStandardOpset(original.index());
    const bool changesOpset = opset && oldOpset != 0 && *opset != oldOpset;
    if (changesOpset)
        convertNodes(edited, *opset, edited.model == original, context);

    if (edited.model.index().nodes().size() > original.index().nodes().size())
        edited.model = eliminateAddedNoOps(original, edited.model, context);

    const std::int64_t oldIr = original.skeleton().ir_version();
    if (irVersion ? *irVersion < oldIr : changesOpset && *opset < oldOpset) {
        const Shapes shapes = getInferredShapes(edited.model, context);
        edited.model =
            downgradeIrVersion(edited.model, irVersion.value_or(computeMinIrVersion(edited.model, shapes)), shapes);
    } else if (irVersion || changesOpset) {
        edited.model = upgradeIrVersion(edited.model, irVersion.value_or(getIrVersionForOpset(opset.value_or(0))));
    }
    if (edited.model == validated)
        return {original, {Tr::tr("The model is at that version already.")}};
    if (const std::int64_t ir = edited.model.skeleton().ir_version(); ir != oldIr)
        edited.notes << formatMessage(Tr::tr("Converted IR version %1 to %2."), oldIr, ir);
    if (const int inlinedCount = original.skeleton().functions_size() - edited.model.skeleton().functions_size();
        inlinedCount > 0)
        edited.notes << Tr::tr("Functions inlined: %1").arg(inlinedCount);
    return edited;
}

EditDescriptor describeChangeOpset()
{
    return makeDescriptor<ChangeOpset>({
        .summary = "Raise or lower the opset and the IR version",
        .example = "model.onnx -o older.onnx 13 --ir 7",
        .check = EditCheck::SameOutputs,
        .parameters = {{"opset", "N", "The opset of the standard operators"},
                       {"ir", "--ir", "The IR version; by default it follows the opset", {}, "V"},
                       {"expand", "--expand", "Replace this operator or local function by its definition"}},
        .alternatives = {"N", "--ir", "--expand"},
    });
}

} // namespace lapidary
