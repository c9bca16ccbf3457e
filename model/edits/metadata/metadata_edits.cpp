#include "model/edits/metadata/metadata_edits.h"

#include "model/ir/graph/dead_code.h"
#include "model/ir/graph/references.h"

namespace lapidary {
namespace {

void setValueDoc(Draft& draft, const Index& index, ValueId id, const std::string& text)
{
    const Value& value = index.value(id);
    onnx::GraphProto* graph = draft.graph(value.scope);
    if (value.initializer)
        std::ranges::find(*graph->mutable_initializer(), value.name, &onnx::TensorProto::name)->set_doc_string(text);
    draft.forEachDeclaration([&](onnx::ValueInfoProto& info, ScopeId /*scope*/, ValueId declared) {
        if (declared == id)
            info.set_doc_string(text);
    });
    if (value.declared || value.initializer)
        return;
    onnx::ValueInfoProto& info = graph ? *graph->add_value_info() : *draft.function(value.scope)->add_value_info();
    info.set_name(value.name);
    info.set_doc_string(text);
}

} // namespace

void ModelHeader::writeToProto(onnx::ModelProto& model) const
{
    if (name && name->empty())
        throwError(DiagnosticCode::InvalidArgument, Tr::tr("The graph needs a name."));
    if (name)
        model.mutable_graph()->set_name(*name);
    if (doc)
        model.set_doc_string(*doc);
    if (graphDoc)
        model.mutable_graph()->set_doc_string(*graphDoc);
    if (producer)
        model.set_producer_name(*producer);
    if (producerVersion)
        model.set_producer_version(*producerVersion);
    if (domain)
        model.set_domain(*domain);
    if (modelVersion)
        model.set_model_version(*modelVersion);
}

EditResult SetMetadata::applyTo(const Model& model, const Context& /*context*/) const
{
    using Entry = onnx::StringStringEntryProto;
    return {model.applyMutation([&](Draft& draft) {
        header.writeToProto(draft.skeleton());
        auto& entries = *draft.skeleton().mutable_metadata_props();
        for (const std::string& key : remove) {
            if (!std::ranges::contains(entries, key, &Entry::key))
                throwError(DiagnosticCode::UnknownName,
                           Tr::tr("Cannot remove `%1`: the model has no metadata of that name."), key);
            eraseIf(entries, [&](const Entry& entry) { return entry.key() == key; });
        }
        for (const auto& [key, value] : set) {
            if (key.empty())
                throwError(DiagnosticCode::InvalidArgument, Tr::tr("An entry of the metadata needs a key."));
            const auto found = std::ranges::find(entries, key, &Entry::key);
            Entry& entry = found == entries.end() ? *entries.Add() : *found;
            entry.set_key(key);
            entry.set_value(value.toStdString());
        }
    })};
}

EditResult SetDocString::applyTo(const Model& model, const Context& /*context*/) const
{
    const Index& index = model.index();
    return {model.applyMutation([&](Draft& draft) {
        if (node)
            draft.node(findNode(index, *node)).set_doc_string(text);
        else
            setValueDoc(draft, index, findValue(index, value), text);
    })};
}

std::string getDocString(const Value& value)
{
    if (value.declared && !value.declared->doc_string().empty())
        return value.declared->doc_string();
    return value.initializer ? value.initializer->doc_string() : std::string();
}

EditDescriptor describeSetMetadata()
{
    const auto parseEntry = [](const QString& word, QJsonObject& step) { // the value may contain = too
        if (!word.contains(u'='))
            throwError(DiagnosticCode::InvalidArgument, Tr::tr("Write %1, not `%2`."), "KEY=VALUE", word);
        appendItem(step, "set",
                   fieldsToJson(NamedArgument{word.section(u'=', 0, 0).toStdString(), word.section(u'=', 1)}));
    };
    std::vector<EditParameter> parameters{{"set", "--set", "An entry of its metadata", {}, "KEY=VALUE", parseEntry},
                                          {"remove", "--remove", "An entry to remove"}};
    parameters.append_range(listHeaderParameters());
    return makeDescriptor<SetMetadata>({
        .summary = "Edit the model's metadata",
        .example = "model.onnx -o out.onnx --set licence=MIT --model-version 2",
        .check = EditCheck::None,
        .parameters = parameters,
    });
}

EditDescriptor describeSetDocString()
{
    return makeDescriptor<SetDocString>({
        .summary = "Set the doc string of a node or value",
        .example = "model.onnx -o out.onnx --value input 'RGB, 0 to 1'",
        .check = EditCheck::None,
        .parameters = {{"node", "--node", "A node's name"},
                       {.key = "value", .option = "--value", .help = "A value's name", .excludedOption = "--node"},
                       {"text", "TEXT", "The doc string", Required}},
        .alternatives = {"--node", "--value"},
    });
}

std::vector<EditParameter> listHeaderParameters()
{
    return {{"name", "--name", "The graph's name"},
            {"doc", "--doc,--doc-string", "The model's doc string"},
            {"graph_doc", "--graph-doc", "The graph's doc string"},
            {"producer", "--producer,--producer-name", "The program that made the model"},
            {"producer_version", "--producer-version", "Its version"},
            {"domain", "--domain", "Such as com.example.vision"},
            {"model_version", "--model-version", "An integer"}};
}

} // namespace lapidary
