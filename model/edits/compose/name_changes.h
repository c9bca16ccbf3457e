#pragma once

#include "model/edits/edit.h"
#include "model/ir/graph/builder.h"

namespace lapidary {

struct NameMapping {
    std::string from;
    std::string to;

    static constexpr std::array keys{"from", "to"};
};

/// Renames the definitions and uses of values, including those in subgraphs. A name refers to the main graph's value if
/// there is one, and otherwise to every value of that name in a subgraph or function. `name#2` refers to the second
/// only.
struct RenameValues {
    static constexpr auto editName = "rename";

    std::vector<NameMapping> names; ///< Applied simultaneously, so names can be swapped.

    static constexpr std::array keys{"names"};
    QString describe() const;
    EditResult applyTo(const Model& model, const Context& context) const;
};

/// New names for values, nodes and functions. Applying them preserves all ids.
struct NameChanges {
    NewNames values;
    std::map<NodeId, std::string> nodes;
    std::map<ScopeId, std::string> functions;

    size_t count() const { return values.size() + nodes.size() + functions.size(); }
    /// Throws DiagnosticError if a value name would be empty, or a value or node name would not be unique in its scope.
    void checkNameConflicts(const Index& index) const;
    /// Does not check for name conflicts.
    Model applyToModel(const Model& model) const;
};

/// Prepends `prefix` to names, including those in subgraphs. Names local to a function are unchanged.
struct PrefixNames {
    static constexpr auto editName = "prefix";
    /// The categories that `keep` accepts. Edges are the values in no other category.
    static constexpr std::array kinds{"inputs",       "outputs",     "nodes",    "edges",
                                      "initializers", "value-infos", "functions"};

    std::string prefix;
    /// A subset of `kinds`. A name in several categories is unchanged if any of them is listed.
    std::vector<std::string> keep;

    static constexpr std::array keys{"prefix", "keep"};
    QString describe() const { return Tr::tr("Prefix names with %1").arg(prefix); }
    EditResult applyTo(const Model& model, const Context& context) const;
    /// Throws DiagnosticError.
    NameChanges computeChanges(const Index& index) const;
};

/// Find and replace over the names of values and nodes.
struct ReplaceInNames {
    static constexpr auto editName = "replace-names";

    QString find;
    QString replacement;
    bool regex = false; ///< If true, `\1` in `replacement` is the first capture group.
    bool values = true;
    bool nodes = true;

    static constexpr std::array keys{"find", "replacement", "regex", "values", "nodes"};
    QString describe() const { return Tr::tr("Replace “%1” with “%2” in names").arg(find, replacement); }
    EditResult applyTo(const Model& model, const Context& context) const;
    /// Throws DiagnosticError.
    NameChanges computeChanges(const Index& index) const;
};

} // namespace lapidary
