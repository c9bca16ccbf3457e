#include "model/edits/compose/merge_models.h"

#include "model/edits/interface/port_edits.h"
#include "model/edits/result_check.h"
#include "model/io/model/model_format.h"
#include "model/ir/graph/dead_code.h"
#include "model/ir/graph/references.h"
#include "model/ir/graph/rewriter.h"

namespace lapidary {
namespace {

using Declarations = google::protobuf::RepeatedPtrField<onnx::ValueInfoProto>;
using Metadata = google::protobuf::RepeatedPtrField<onnx::StringStringEntryProto>;

void mergeMetadata(Metadata& merged, const Metadata& second, bool shouldKeepBoth, QStringList& notes)
{
    using Entry = onnx::StringStringEntryProto;
    std::unordered_set<std::string> keys(std::from_range, merged | std::views::transform(&Entry::key));
    keys.insert_range(second | std::views::transform(&Entry::key));
    for (const Entry& entry : second) {
        const auto found = std::ranges::find(merged, entry.key(), &Entry::key);
        const bool isNew = found == merged.end();
        if (!isNew && found->value() == entry.value())
            continue;
        if (!isNew && !shouldKeepBoth)
            throwOverridableError(DiagnosticCode::MetadataConflict,
                                  Tr::tr("The models have different values for the metadata `%1`. Change or remove it "
                                         "in one, or merge anyway to keep both.")
                                      .arg(entry.key()));
        Entry& added = *merged.Add() = entry;
        if (!isNew) {
            added.set_key(reserveUniqueName(entry.key(), keys));
            notes << Tr::tr("The second model's metadata `%1` is now `%2`.").arg(entry.key(), added.key());
        }
    }
}

std::string joinDocStrings(const std::string& first, const std::string& second)
{
    return first.empty() || first == second ? second : second.empty() ? first : first + "\n\n" + second;
}

void appendModel(onnx::ModelProto& merged, const onnx::ModelProto& second, bool force, QStringList& notes)
{
    for (const onnx::OperatorSetIdProto& entry : second.opset_import()) {
        if (!findImport(merged.opset_import(), entry.domain()))
            *merged.add_opset_import() = entry;
    }
    for (const onnx::FunctionProto& function : second.functions()) {
        if (std::ranges::none_of(merged.functions(), std::bind_front(isSameFunction, std::cref(function))))
            *merged.add_functions() = function;
    }
    for (const auto& devices : second.configuration()) {
        const auto found =
            std::ranges::find(merged.configuration(), devices.name(), &onnx::DeviceConfigurationProto::name);
        if (found == merged.configuration().end())
            *merged.add_configuration() = devices;
        else if (found->SerializeAsString() != devices.SerializeAsString())
            throwError(DiagnosticCode::MetadataConflict,
                       Tr::tr("The models have different device configurations named `%1`. Rename one."),
                       devices.name());
    }
    merged.mutable_training_info()->MergeFrom(second.training_info());
    mergeMetadata(*merged.mutable_metadata_props(), second.metadata_props(), force, notes);
    if (!second.doc_string().empty())
        merged.set_doc_string(joinDocStrings(merged.doc_string(), second.doc_string()));

    onnx::GraphProto& graph = *merged.mutable_graph();
    graph.mutable_node()->MergeFrom(second.graph().node());
    graph.mutable_initializer()->MergeFrom(second.graph().initializer());
    graph.mutable_sparse_initializer()->MergeFrom(second.graph().sparse_initializer());
    graph.mutable_value_info()->MergeFrom(second.graph().value_info());
    graph.mutable_quantization_annotation()->MergeFrom(second.graph().quantization_annotation());
    // Exporters use the same metadata keys for every graph, so differing values are not a conflict here.
    mergeMetadata(*graph.mutable_metadata_props(), second.graph().metadata_props(), true, notes);
    if (!second.graph().doc_string().empty())
        graph.set_doc_string(joinDocStrings(graph.doc_string(), second.graph().doc_string()));
}

/// Source outputs that are not outputs of the result keep their declarations, as value_info.
void declareInterface(onnx::GraphProto& graph, MergeState& sides, const Context& context)
{
    Declarations inputs;
    for (const Port port : sides.inputs)
        *inputs.Add() = *sides.value(port).declared;
    Declarations outputs;
    for (const Port port : sides.outputs) {
        const PortTypes types = findPortTypes(sides.models[port.side], {&port.value, 1}, {}, {}, sides.notes, context);
        declarePort(*outputs.Add(), sides.index(port.side), port.value, types.at(port.value));
        eraseNamed(*graph.mutable_value_info(), sides.value(port).name);
    }
    for (const size_t side : {0, 1}) {
        for (const ValueId id : sides.index(side).getOverridableInitializers())
            *inputs.Add() = *sides.value({side, id}).declared;
        for (const ValueId id : sides.index(side).scope(mainScope).outputs) {
            const Value& value = sides.value({side, id});
            if (value.producer != noId && !std::ranges::contains(sides.outputs, Port{side, id}) &&
                !std::ranges::contains(graph.value_info(), value.name, &onnx::ValueInfoProto::name))
                *graph.add_value_info() = *value.declared;
        }
    }
    *graph.mutable_input() = inputs;
    *graph.mutable_output() = outputs;
}

Model concatenateModels(MergeState& sides, const MergeModels& edit, bool force, const Context& context)
{
    const Model merged = rewriteGraph(sides.models[0], [&](Draft& draft) {
        draft.adoptSources(sides.models[1]);
        appendModel(draft.skeleton(), sides.models[1].skeleton(), force, sides.notes);
        declareInterface(*draft.graph(), sides, context);
        Builder builder(draft, sides.index(0));
        for (const auto& [input, source] : sides.forwardedInputs)
            builder.addNode("Identity", {source}, input);
        edit.header.writeToProto(draft.skeleton());
    });
    return edit.outputs.empty() && edit.inputs.empty() ? merged : eliminateDeadCode(merged, listInterfaceRoots(merged));
}

/// A value_info entry for a name that its model does not define could match a value of the other model after merging.
Model removeDanglingValueInfo(const Model& model)
{
    const auto isDangling = [&](const onnx::ValueInfoProto& info) { return model.index().find(info.name()) == noId; };
    if (std::ranges::none_of(model.graph().value_info(), isDangling))
        return model;
    return model.applyMutation([&](Draft& draft) { eraseIf(*draft.graph()->mutable_value_info(), isDangling); });
}

/// Inference propagates the elements of such a value, so the merged model yields more information than the type alone.
bool canHoldShapeData(const ValueType& type)
{
    const auto dims = getStaticDims(type.shape);
    return dims && countElements(*dims) <= maxTrackedElements;
}

void checkForMissingInputs(const Model& merged)
{
    for (const Value& value : merged.index().values()) {
        if (value.scope == mainScope && !value.isDefined())
            throwError(DiagnosticCode::ValueInUse,
                       Tr::tr("The result requires `%1`, which is not among its inputs. Add it, or connect it."),
                       value.name);
    }
}

} // namespace

QString MergeModels::describe() const
{
    return Tr::tr("Merge with %1").arg(QFileInfo(file).fileName());
}

EditResult MergeModels::applyTo(const Model& model, const ApplyOptions& options, const Context& context) const
{
    const Model other = getValueOrThrow(loadModel(file, context));
    EditResult edited = otherIsFirst ? mergeModels(other, model, context, options.force)
                                     : mergeModels(model, other, context, options.force);
    edited.model = edited.model.relocateSources({}, model.origin());
    return edited;
}

EditResult MergeModels::mergeModels(const Model& first, const Model& second, const Context& context, bool force) const
{
    MergeState sides{{removeDanglingValueInfo(first), removeDanglingValueInfo(second)}};
    unifyOpsetVersions(sides, force, context);
    resolveConnections(sides, connections, context);
    const bool isCompatible = propagateConnectionTypes(sides, context);
    selectPorts(sides, *this);
    sides.models[0] = PrefixNames{prefix1}.applyTo(sides.models[0], context).model;
    sides.models[1] = PrefixNames{prefix2}.applyTo(sides.models[1], context).model;
    resolveNameConflicts(sides);
    const Model merged = concatenateModels(sides, *this, force, context);
    if (!inputs.empty())
        checkForMissingInputs(merged);

    EditResult edited{merged};
    std::vector<Diagnostic> errors;
    // Errors are determined on the merged model, because the selected outputs may not depend on their nodes.
    if (!isCompatible || std::ranges::any_of(sides.sourceTypes | std::views::values, canHoldShapeData)) {
        auto connectedValues = mapToVector(sides.sources | std::views::values, [&](ValueId source) {
            return merged.index().find(sides.value({0, source}).name);
        });
        std::erase(connectedValues, noId);
        edited = updateValueInfo(merged, connectedValues, context);
        errors = findNewErrors({first, second}, edited, context);
    }
    edited.notes = sides.notes;
    if (!errors.empty() && !force)
        throwOverridableError(errors.front().code,
                              Tr::tr("The merged model would have errors: %1").arg(errors.front().message));
    return edited;
}

std::vector<NameMapping> suggestConnections(const Index& first, const Index& second)
{
    std::vector<ValueId> outputs = first.scope(mainScope).outputs;
    std::vector<ValueId> inputs = second.getRequiredInputs();
    const auto isCompatible = [&](ValueId output, ValueId input) {
        return !areTypesIncompatible(getDeclaredType(first, output), getDeclaredType(second, input));
    };
    const auto hasSameName = [&](ValueId output, ValueId input) {
        return first.value(output).name == second.value(input).name && isCompatible(output, input);
    };
    const auto hasSameType = [&](ValueId output, ValueId input) {
        return getDeclaredType(first, output) == getDeclaredType(second, input);
    };

    std::vector<NameMapping> pairs;
    for (const auto& matches :
         std::array<std::function<bool(ValueId, ValueId)>, 3>{hasSameName, hasSameType, isCompatible}) {
        for (const ValueId input : std::vector(inputs)) {
            const auto matchesInput = [&](ValueId output) { return matches(output, input); };
            if (std::ranges::count_if(outputs, matchesInput) != 1)
                continue;
            const ValueId output = *std::ranges::find_if(outputs, matchesInput);
            if (std::ranges::count_if(inputs, std::bind_front(matches, output)) != 1)
                continue;
            pairs.push_back({std::string(first.value(output).name), std::string(second.value(input).name)});
            std::erase(outputs, output);
            std::erase(inputs, input);
        }
    }
    for (const ValueId input : inputs) {
        const ValueId shared = first.find(second.value(input).name);
        if (std::ranges::contains(first.getRequiredInputs(), shared) && isCompatible(shared, input))
            pairs.push_back({std::string(first.value(shared).name), std::string(second.value(input).name)});
    }
    return pairs;
}

EditDescriptor describeMergeModels()
{
    std::vector<EditParameter> parameters{
        {.key = "file",
         .option = "SECOND",
         .help = "The model that MODEL feeds",
         .flags = Required,
         .fileKind = FileKind::Model},
        {"connect", "--connect", "A value of the first model, and the input of the second that consumes it",
         SeveralWords, "OUTPUT=INPUT"},
        {"prefix1", "--prefix1", "For the first model's names"},
        {"prefix2", "--prefix2", "For the second model's names"},
        {"inputs", "--inputs", "The result's inputs, named as in the models; 1:x or 2:x selects the model",
         CommaSeparated | SeveralWords},
        {"outputs", "--outputs", "Its outputs; what they do not depend on is removed", CommaSeparated | SeveralWords}};
    parameters.append_range(listHeaderParameters());
    return makeDescriptor<MergeModels>({
        .summary = "Join two models; the first feeds the second",
        .example = "encoder.onnx decoder.onnx -o both.onnx --connect features=x",
        .check = EditCheck::None,
        .parameters = parameters,
    });
}

} // namespace lapidary
