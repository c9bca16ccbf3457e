#pragma once

#include "model/edits/metadata/metadata_edits.h"

namespace lapidary {

/// Connects some of the model's values to the inputs of a second one. Names are those before prefixing.
struct MergeModels {
    static constexpr auto editName = "merge";

    QString file;                         ///< The other model.
    bool otherIsFirst = false;            ///< If true, `file` is the first model and the edited model is the second.
    std::vector<NameMapping> connections; ///< From a value of the first to an input of the second.
    std::string prefix1;
    std::string prefix2;
    /// The result's inputs and outputs, in order; `1:x` or `2:x` selects the model. By default, all unconnected.
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    ModelHeader header;

    static constexpr std::array keys{"file",    "other_is_first", "connect", "prefix1",
                                     "prefix2", "inputs",         "outputs", ""};
    QString describe() const;
    EditResult applyTo(const Model& model, const ApplyOptions& options, const Context& context) const;
    /// The same for two loaded models. `force` keeps both values of conflicting metadata, and accepts new errors.
    EditResult mergeModels(const Model& first, const Model& second, const Context& context, bool force = false) const;
};

/// Suggests connections from outputs of `first` to inputs of `second`: compatible pairs with equal names, then unique
/// matches by type and shape. Remaining inputs that both models declare are shared.
std::vector<NameMapping> suggestConnections(const Index& first, const Index& second);

// The steps that prepare two models for concatenation into one graph.

/// A value of the first model (side 0) or the second (side 1).
struct Port {
    size_t side;
    ValueId value;

    auto operator<=>(const Port&) const = default;
};

struct MergeState {
    std::array<Model, 2> models;
    /// Maps each connected input of the second model to its source value in the first.
    std::map<ValueId, ValueId> sources;
    std::vector<Port> inputs; ///< The inputs of the result, excluding overridable initializers.
    std::vector<Port> outputs;
    /// Maps each connected input that is also an output, and so keeps its name, to the name of its source.
    std::map<std::string, std::string> forwardedInputs;
    std::map<ValueId, ValueType> sourceTypes; ///< The type of the source of each connected input.
    Model unconnected;                        ///< The second model, before the source dimensions were applied to it.
    QStringList notes;

    const Index& index(size_t side) const { return models[side].index(); }
    const Value& value(Port port) const { return index(port.side).value(port.value); }
};

/// Whether `a` and `b` have the same name, domain and overload.
bool isSameFunction(const onnx::FunctionProto& a, const onnx::FunctionProto& b);

/// Upgrades both models to the maximum of their IR and opset versions, and verifies them unless `force` is set.
void unifyOpsetVersions(MergeState& sides, bool force, const Context& context);
/// Resolves `connections`, rejects incompatible types, and applies the source dimensions to the second model.
void resolveConnections(MergeState& sides, std::span<const NameMapping> connections, const Context& context);
/// Applies the source types to the connected inputs of the second model, and returns whether that adds no error.
/// Inference on that model alone takes half as long as on the merged model.
bool propagateConnectionTypes(MergeState& sides, const Context& context);
void selectPorts(MergeState& sides, const MergeModels& edit);
/// Renames the values, nodes and functions that occur in both models. Rejects a shared input or output name.
void resolveNameConflicts(MergeState& sides);

} // namespace lapidary
