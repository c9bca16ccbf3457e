#pragma once

#include "model/ir/shapes/input_shapes.h"

namespace lapidary {

// The request and response types of shape propagation in the worker process.

/// A dimension that is being changed. During propagation, the inputs have the symbol `name` instead.
struct DimensionChange {
    std::string name;
    std::optional<std::int64_t> old;       ///< nullopt if it was already symbolic, so that no constant hard-codes it.
    std::optional<std::int64_t> requested; ///< nullopt if it is to remain symbolic.
    std::string requestedText;             ///< For messages.
    bool isBatch = false;
    QString location;       ///< "axis 2 of `input`"
    bool isLeading = false; ///< It is the first axis of an input.

    auto tie(this auto& self)
    {
        return std::tie(self.name, self.old, self.requested, self.requestedText, self.isBatch, self.location,
                        self.isLeading);
    }
};

/// A constant that is a function of an original size, but may also be independent of it.
struct AmbiguousConstant {
    enum class Decision { None, Follow, Keep };

    NodeId node = noId;
    std::string nodeName; ///< Its name, or else that of its first output.
    QString reason;       ///< A sentence that names the constant, and how it relates to the size.
    QString oldValue;
    QString proposedValue; ///< Empty if it can only be kept.
    Decision decision = Decision::None;

    auto tie(this auto& self)
    {
        return std::tie(self.node, self.nodeName, self.reason, self.oldValue, self.proposedValue, self.decision);
    }
};

/// The user's decisions on ambiguous constants, as node names that may contain the wildcard `*`.
struct ConstantDecisions {
    std::vector<std::string> follow;
    std::vector<std::string> keep;

    /// The most specific matching pattern decides.
    AmbiguousConstant::Decision findDecision(std::string_view nodeName) const;
    auto tie(this auto& self) { return std::tie(self.follow, self.keep); }
};

/// The name by which ConstantDecisions refer to a node.
std::string getDecisionName(const onnx::NodeProto& node);
/// The name of the decision to pad the node's output, which is independent of those on its constants.
std::string getPaddingDecisionName(const onnx::NodeProto& node);

/// New inputs, attributes or operator for `node`.
struct Patch {
    NodeId node = noId;
    onnx::NodeProto replacement;        ///< Without attributes if the node has subgraphs.
    std::vector<onnx::NodeProto> nodes; ///< They compute its new inputs. Later patches may use them too.

    auto tie(this auto& self) { return std::tie(self.node, self.replacement, self.nodes); }
};

struct ReshapePlan {
    std::vector<Patch> final; ///< For the requested sizes.
    /// For comparing with the original model: static lengths have their original sizes, and the batch is symbolic.
    std::vector<Patch> comparable;
    std::optional<Diagnostic> conflict;
    /// A node that appears to mix the samples of a batch. Verification by execution decides.
    std::optional<Diagnostic> batchMixingWarning;
    /// A node that hard-codes the old size in a way that neither a rewrite nor execution can resolve.
    std::optional<Diagnostic> hardcodedDimension;
    /// The patches follow the new size for those without a decision.
    std::vector<AmbiguousConstant> ambiguousConstants;
    /// Constants whose elements the planner requires. The plan is complete only if there are none.
    std::vector<ValueId> missingConstants;
    QString advice; ///< Suggests the nearest valid sizes.
    QStringList notes;
    std::vector<bool> isBatch;            ///< By dimension change, as determined from the graph.
    std::vector<std::int64_t> trialSizes; ///< By dimension change: a new size at which the shapes are consistent.

    auto tie(this auto& self)
    {
        return std::tie(self.final, self.comparable, self.conflict, self.batchMixingWarning, self.hardcodedDimension,
                        self.ambiguousConstants, self.missingConstants, self.advice, self.notes, self.isBatch,
                        self.trialSizes);
    }
};

/// The dimensions that new input shapes change, and the input shapes with a symbol substituted for each.
struct SymbolizedInputs {
    std::vector<DimensionChange> dimensionChanges;
    InputShapes inputs;
};

/// Axes with the same old and new size share a DimensionChange, because they are most likely the same dimension. With
/// `includesSymbols`, an axis that changes from a symbol to an integer also gets one.
SymbolizedInputs findDimensionChanges(const Index& index, const InputShapes& inputs, bool includesSymbols);

/// Applies `patches`, and removes the nodes and initializers that become unused.
Model applyPatches(const Model& model, std::span<const Patch> patches);

} // namespace lapidary
