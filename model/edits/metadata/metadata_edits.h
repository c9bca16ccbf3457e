#pragma once

#include "model/edits/descriptor.h"
#include "model/edits/shapes/change_shapes.h"

namespace lapidary {

/// The descriptive fields of a model. Unset fields are left unchanged.
struct ModelHeader {
    std::optional<std::string> name; ///< The graph name.
    std::optional<std::string> doc;
    std::optional<std::string> graphDoc;
    std::optional<std::string> producer;
    std::optional<std::string> producerVersion;
    std::optional<std::string> domain;
    std::optional<std::int64_t> modelVersion;

    static constexpr std::array keys{"name",   "doc",          "graph_doc", "producer", "producer_version",
                                     "domain", "model_version"};
    void writeToProto(onnx::ModelProto& model) const;
};

struct SetMetadata {
    static constexpr auto editName = "set-metadata";

    ModelHeader header;
    std::vector<NamedArgument> set; ///< Entries of metadata_props.
    std::vector<std::string> remove;

    static constexpr std::array keys{"", "set", "remove"};
    QString describe() const { return Tr::tr("Edit the model's metadata"); }
    EditResult applyTo(const Model& model, const Context& context) const;
};

/// Sets the doc string of a node, or else of a value.
struct SetDocString {
    static constexpr auto editName = "set-doc";

    std::optional<std::string> node;
    std::string value;
    std::string text;

    static constexpr std::array keys{"node", "value", "text"};
    QString describe() const { return Tr::tr("Edit the doc string of %1").arg(node.value_or(value)); }
    EditResult applyTo(const Model& model, const Context& context) const;
};

/// Returns the doc string of the value's declaration, else that of its initializer.
std::string getDocString(const Value& value);

/// The fields of ModelHeader.
std::vector<EditParameter> listHeaderParameters();

} // namespace lapidary
