#include "model/io/convert/conversion.h"

#include "model/base/text.h"

namespace lapidary {
namespace {

std::string quoteDotLabel(std::string_view text)
{
    return '"' +
           escapeControlCharacters(toQt(text))
               .replace(u'\\', R"(\\)")
               .replace(u'"', R"(\")")
               .replace(u'\n', R"(\n)")
               .toStdString() +
           '"';
}

} // namespace

Content detectFileContent(const QString& path)
{
    const bool mayBeModel = findModelFormat(path).has_value();
    if (!findTensorFormat(path))
        return mayBeModel ? Content::Model : Content::Unknown;
    if (!mayBeModel)
        return Content::Tensor;
    switch (detectContent(path)) {
    case DetectedContent::Model:
        return Content::Model;
    case DetectedContent::RuntimeValue:
        return Content::Tensor;
    case DetectedContent::Table:
        return findTensorFormat(path) == TensorFormat::Text ? Content::Tensor : Content::Unknown;
    case DetectedContent::Unknown:
        break;
    }
    return Content::Unknown;
}

PropertyList listProperties(const RuntimeValue& runtimeValue, const Context& context)
{
    PropertyList properties;
    if (!runtimeValue.tensor.name.empty())
        properties.emplace_back(Tr::tr("Name"), toQt(runtimeValue.tensor.name));
    properties.emplace_back(Tr::tr("Contents"), describe(runtimeValue));
    for (const Leaf& leaf : flattenTensors(runtimeValue)) {
        if (!runtimeValue.isTensor())
            properties.emplace_back(Tr::tr("Item %1").arg(leaf.path), describe(leaf.tensor));
        properties << listStatistics(computeStatistics(leaf.tensor, context));
    }
    return properties;
}

PropertyList listProperties(const Model& model)
{
    const Index& index = model.index();
    PropertyList properties;
    const auto add = [&](const QString& role, const onnx::ValueInfoProto& value) {
        properties.emplace_back(role, toQt(value.name()) + u' ' + formatType(convertTypeFromProto(value.type())));
    };
    for (const ValueId id : index.getRequiredInputs())
        add(Tr::tr("Input"), *index.value(id).declared);
    for (const onnx::ValueInfoProto& output : model.graph().output())
        add(Tr::tr("Output"), output);
    std::map<std::string_view, std::int64_t> uses;
    for (const Node& node : index.nodes())
        ++uses[node.proto->op_type()];
    for (const auto& [op, count] : uses)
        properties.emplace_back(toQt(op), formatCount(count));
    return properties;
}

void writeDot(const Index& index, Sink& sink)
{
    const Scope& graph = index.scope(mainScope);
    const auto writeEdge = [&](ValueId id, const std::string& to) {
        if (id == noId || index.value(id).isInitializer())
            return;
        const Value& value = index.value(id);
        if (value.producer != noId)
            sink.write(std::format("  node{} -> {} [label={}];\n", value.producer, to, quoteDotLabel(value.name)));
        else
            sink.write(std::format("  input{0} [label={1}, shape=ellipse];\n  input{0} -> {2};\n", id,
                                   quoteDotLabel(value.name), to));
    };
    sink.write("digraph model {\n  node [shape=box];\n");
    for (const NodeId id : graph.nodes) {
        const Node& node = index.node(id);
        const std::string name = std::format("node{}", id);
        const std::string label = node.proto->op_type() + (node.proto->name().empty() ? "" : '\n' + node.proto->name());
        sink.write(std::format("  {} [label={}];\n", name, quoteDotLabel(label)));
        for (const auto* values : {&node.inputs, &node.captures}) {
            for (const ValueId value : *values)
                writeEdge(value, name);
        }
    }
    for (const ValueId id : graph.outputs) {
        if (id == noId)
            continue;
        sink.write(std::format("  output{} [label={}, shape=ellipse];\n", id, quoteDotLabel(index.value(id).name)));
        writeEdge(id, std::format("output{}", id));
    }
    sink.write("}\n");
}

} // namespace lapidary
