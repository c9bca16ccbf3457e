#pragma once

#include "model/edits/compose/name_changes.h"
#include "model/passes/reshape/plan.h"

namespace lapidary {

/// Changes the shapes of inputs and outputs, and propagates them through the graph.
struct ChangeShapes {
    static constexpr auto editName = "reshape";

    std::vector<NamedArgument> inputs; ///< Names may contain the wildcard `*`; later entries take precedence.
    std::vector<NamedArgument> outputs;
    std::vector<NamedArgument> symbols; ///< Set or renamed everywhere.

    /// The nodes whose ambiguous constants follow the new size, and those that keep theirs. See ConstantDecisions.
    std::vector<std::string> follow;
    std::vector<std::string> keep;

    static constexpr std::array keys{"inputs", "outputs", "symbols", "follow", "keep"};
    QString describe() const;
    EditResult applyTo(const Model& model, const ApplyOptions& options, const Context& context) const;

    struct Preview {
        Result<EditResult> result; ///< Ambiguous constants without a decision follow the size.
        std::vector<AmbiguousConstant> ambiguousConstants;
    };
    /// Returns the result of applyTo() without the slow verification by execution.
    Preview computePreview(const Model& model, const Context& context) const;
};

/// Reshapes and renames inputs and outputs in one step. `shapes` refers to the old names.
struct EditInterface {
    static constexpr auto editName = "reshape-and-rename";

    ChangeShapes shapes;
    RenameValues names;

    static constexpr std::array keys{"reshape", "rename"};
    QString describe() const { return shapes.describe() + "; " + names.describe(); }
    EditResult applyTo(const Model& model, const ApplyOptions& options, const Context& context) const;

    bool hasShapeChanges() const
    {
        return !shapes.inputs.empty() || !shapes.outputs.empty() || !shapes.symbols.empty();
    }
    /// Returns only `shapes` or only `names` if the other is empty; else this edit.
    Edit toSimplestEdit() const;
};

/// Writes the inferred types into the model, for tools that read them.
struct StoreShapes {
    static constexpr auto editName = "infer";

    QString describe() const { return Tr::tr("Store the inferred shapes"); }
    EditResult applyTo(const Model& model, const Context& context) const;
};

} // namespace lapidary
