#pragma once

#include "model/edits/shapes/change_shapes.h"
#include "model/ir/graph/dead_code.h"

namespace lapidary {

/// Extracts the nodes between the values `from` and `to`, which may be inside a branch or a loop body.
struct ExtractPart {
    static constexpr auto editName = "extract";

    std::vector<std::string> from;    ///< New inputs. Original inputs that are still required are kept.
    std::vector<std::string> to;      ///< If empty, the original outputs that depend on `from`.
    std::vector<std::string> nodes;   ///< Adds the inputs of these nodes to `from`, and their outputs to `to`.
    std::vector<NamedArgument> types; ///< Overrides the inferred types of new inputs and outputs.
    std::vector<NamedArgument> sizes; ///< Symbol sizes or input shapes, for type inference by execution.

    static constexpr std::array keys{"from", "to", "nodes", "types", "sizes"};
    QString describe() const;
    EditResult applyTo(const Model& model, const Context& context) const;

    struct GraphCut {
        std::vector<ValueId> inputs; ///< Excludes the overridable initializers, which are kept if they have uses.
        std::vector<ValueId> outputs;
        LiveSet parts;
        QStringList notes;
    };
    /// Computes the subgraph that applyTo() would keep. Throws DiagnosticError.
    GraphCut computeSubgraph(const Index& index) const;
};

} // namespace lapidary
