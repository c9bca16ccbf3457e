#pragma once

#include "model/passes/fusion/matching.h"
#include "model/passes/targets/graph_emitter.h"

namespace lapidary {

struct LoweringResult {
    Model model;
    /// The operators that replace each node, by the name of its first output.
    std::map<std::string, std::vector<std::string>> replacements;
};

/// Replaces each node that the target lacks, rejects or miscomputes with nodes that it lists, where a rule applies.
/// The model must have opset 11 or later. Simplification would undo a workaround, so those are optional.
LoweringResult lowerOperators(const Model& model, const TargetLimits& target, bool appliesWorkarounds,
                              const Context& context);

/// One node that is being replaced. An accessor throws a MatchFailure if what it reads is not static.
struct Lowering {
    using Name = GraphEmitter::Name;

    const MatchContext& context;
    NodeId id;
    const TargetLimits& target;
    GraphEmitter& graph;
    const onnx::NodeProto& node = *context.index.node(id).proto;
    GraphEmitter::Names furtherResults; ///< For the outputs after the first.

    static void require(bool condition)
    {
        if (!condition)
            throw MatchFailure();
    }
    bool hasInput(size_t slot) const { return context.input(id, slot) != noId; }
    Name getInput(size_t slot = 0) const;
    std::int64_t getInputRank(size_t slot = 0) const;
    Dims getInputDims(size_t slot = 0) const;
    Dims getOutputDims(size_t slot = 0) const;
    std::int64_t getInputSize(std::int64_t axis) const;
    Tensor getConstantInput(size_t slot) const;

    std::int64_t getInt(const char* name, std::int64_t defaultValue) const;
    Dims getInts(const char* name, Dims defaultValue) const;
    std::string getString(const char* name, const char* defaultValue) const;
    /// The attribute `axis`, counted from the start.
    std::int64_t getAxis(std::int64_t defaultValue) const;
};

/// Returns the value that replaces the node's first output, or throws a MatchFailure.
struct LoweringRule {
    std::vector<std::string_view> operators;
    Lowering::Name (*lower)(Lowering&);
};

std::span<const LoweringRule> getArithmeticRules();
std::span<const LoweringRule> getLayoutRules();
std::span<const LoweringRule> getSpatialRules();

/// Selects `indices` along `axis`, with a Gather, or else with slices.
Lowering::Name addSelection(GraphEmitter& graph, const Lowering::Name& input, std::int64_t axis, const Dims& indices);

} // namespace lapidary
