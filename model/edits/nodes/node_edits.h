#pragma once

#include "model/edits/nodes/attributes.h"
#include "model/edits/shapes/change_shapes.h"

namespace lapidary {

// Edits to existing nodes. Nodes and values are referenced as specified in graph/references.h.

struct RenameNode {
    static constexpr auto editName = "rename-node";

    std::string node;
    std::string name;

    static constexpr std::array keys{"node", "name"};
    QString describe() const { return Tr::tr("Rename node %1 to %2").arg(node, name); }
    EditResult applyTo(const Model& model, const Context& context) const;
};

/// Consumers of the deleted outputs are left unconnected, and appear in the model's diagnostics.
struct DeleteNodes {
    static constexpr auto editName = "delete-node";

    std::vector<std::string> nodes;

    static constexpr std::array keys{"nodes"};
    QString describe() const;
    EditResult applyTo(const Model& model, const Context& context) const;
};

/// Removes a node, and replaces all uses of its first output with one of its inputs.
struct BypassNode {
    static constexpr auto editName = "bypass";

    std::string node;
    std::optional<int> input; ///< By default, the first that is not a constant.

    static constexpr std::array keys{"node", "input"};
    QString describe() const { return Tr::tr("Bypass %1").arg(node); }
    EditResult applyTo(const Model& model, const Context& context) const;
};

/// Connects one input of a node to another value.
struct ReconnectInput {
    static constexpr auto editName = "reconnect";

    std::string node;
    int input = 0;
    std::string value; ///< In the syntax of resolveInput().

    static constexpr std::array keys{"node", "input", "value"};
    QString describe() const;
    EditResult applyTo(const Model& model, const Context& context) const;
};

struct SetAttributes {
    static constexpr auto editName = "set-attribute";

    std::string node;
    std::vector<AttributeArgument> set;
    std::vector<std::string> remove;

    static constexpr std::array keys{"node", "set", "remove"};
    QString describe() const;
    EditResult applyTo(const Model& model, const Context& context) const;
};

/// Removes the nodes, weights and functions that no output depends on.
struct Prune {
    static constexpr auto editName = "prune";

    QString describe() const { return Tr::tr("Remove dead nodes and unused weights"); }
    EditResult applyTo(const Model& model, const Context& context) const;
};

/// Adds a node of any domain: standalone, inserted on an edge, or replacing other nodes.
struct AddNode {
    static constexpr auto editName = "add-node";

    std::string op;
    std::string domain;
    int version = 1; ///< The opset version, if the model does not import `domain` yet.
    std::string name;
    /// In the syntax of resolveInput(). The value `on` is prepended unless it is listed. With `replacing`, defaults to
    /// the non-constant inputs of the replaced nodes.
    std::vector<std::string> inputs;
    /// Names, each with an optional type to declare. With `replacing`, defaults to the outputs of the replaced nodes.
    std::vector<NamedArgument> outputs;
    std::vector<AttributeArgument> attributes;

    std::string on;       ///< The value whose uses are replaced by the new node's first output.
    std::string consumer; ///< If set, only this consumer of `on` is reconnected.
    std::vector<std::string> replacing;

    static constexpr std::array keys{"op",      "domain",     "version", "name",   "inputs",
                                     "outputs", "attributes", "on",      "reader", "replacing"};
    QString describe() const;
    EditResult applyTo(const Model& model, const Context& context) const;
};

} // namespace lapidary
