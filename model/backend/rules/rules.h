#pragma once

#include "model/backend/inference/node_context.h"

/// Built-in inference rules, for operators whose schema is missing, infers too little or checks too little.
namespace lapidary {

using Rule = void (*)(NodeContext&);

struct Rules {
    Rule shapes = nullptr;   ///< Runs before the schema's rule.
    Rule elements = nullptr; ///< Runs after the schema's rule, when the output types are known.
};

Rules findRules(const onnx::NodeProto& node);

/// Rules by operator name. An operator outside the default domain has the key "DOMAIN.Name".
class RuleTable {
public:
    void addShapeRule(std::initializer_list<std::string_view> operators, Rule rule);
    void addElementRule(std::initializer_list<std::string_view> operators, Rule rule);
    Rules find(std::string_view name) const;
    std::vector<std::string> listOperators() const;

private:
    absl::flat_hash_map<std::string, Rules> m_rules;
};

const RuleTable& getRuleTable();

void addBroadcastRules(RuleTable& table);
void addLayoutRules(RuleTable& table);
void addSizingRules(RuleTable& table);
void addWindowRules(RuleTable& table);
void addAttentionRules(RuleTable& table);
void addRuntimeOperatorRules(RuleTable& table);
void addArithmeticRules(RuleTable& table);
void addSelectionRules(RuleTable& table);
void addMachineLearningRules(RuleTable& table);

// Helpers shared by several rule files.

/// A shape and the index of the input that has it.
struct Operand {
    Sizes dims;
    int slot = -1;
};

Sizes broadcastDims(NodeContext& node, const Operand& first, const Operand& second);
Sizes computeMatMulDims(NodeContext& node, Operand left, Operand right);
Sizes computeGemmDims(NodeContext& node, int left, int right);
Sizes computeConvDims(NodeContext& node, const Sizes& input, int weights);
Sizes computePoolDims(NodeContext& node, const Sizes& input);
Sizes computeConcatDims(NodeContext& node, std::span<const int> joinedSlots);
/// Returns the output dims of a Reshape of `input` to `target`, resolving 0 and -1.
Sizes computeReshapeDims(NodeContext& node, const Sizes& input, Sizes target);

/// The indices that Slice selects along one axis.
struct SliceRange {
    Expr first;
    Expr count;
    std::int64_t step = 1;
};
std::vector<SliceRange> computeSliceRanges(NodeContext& node);

/// Returns the offset under `strides` of each element of a tensor with `dims`, in row-major order.
Dims computeStridedOffsets(std::span<const std::int64_t> dims, std::span<const std::int64_t> strides);
/// These throw InsufficientShapeInfo unless the dims are static and within maxTrackedElements.
Dims requireTrackedDims(const AbstractValue& value);
Dims requireOutputDims(const NodeContext& node);
/// Broadcasts the elements of input `slot` to the shape of the first output. Unknown elements stay unknown.
Elements broadcastElements(const NodeContext& node, size_t slot);

/// `size` times a floating-point `scale`, rounded down as runtimes do.
std::optional<Expr> computeScaledSize(const Expr& size, double scale);
std::optional<Ratio> toRatio(const Element& element);

} // namespace lapidary
