#pragma once

#include "model/backend/inference/node_context.h"
#include "model/backend/reshape/constants/closed_form.h"
#include "model/backend/reshape/patches.h"
#include "model/backend/reshape/restored_lengths.h"

namespace lapidary {

/// How certain it is that a constant was computed from an original size.
enum class Evidence {
    Exact,     ///< It follows the size.
    Likely,    ///< It follows the size, unless that causes a conflict.
    Weak,      ///< The user decides, unless either choice causes a conflict.
    Ambiguous, ///< The user decides, unless keeping it causes a conflict.
    None,      ///< The user decides.
};

struct Question {
    AmbiguousConstant constant;
    Evidence evidence = Evidence::Ambiguous;
};

/// The selected option of each node that has several. The default, 0, follows the size; the last one keeps the node.
using Choices = std::map<NodeId, size_t>;
constexpr size_t keepOption = std::numeric_limits<size_t>::max();

/// The new sizes of an operand: by axis, or by element for a list of sizes.
using OperandSizes = std::map<int, Expr>;

/// What a traversal learns downstream, and the next one applies upstream.
struct Findings {
    std::map<std::pair<NodeId, int>, OperandSizes> operandSizes; ///< By node and slot.
    std::map<NodeId, Expr> tripCounts;
    /// For a node whose output has a hard-coded shape that nothing constrains: its dims, and the proposed ones.
    std::map<NodeId, std::pair<Sizes, Sizes>> unconstrainedShapes;
    bool hasSamePadding = false;  ///< A window has asymmetric padding that equals TensorFlow's SAME formula.
    bool hasOtherPadding = false; ///< A strided window has padding that contradicts the formula.

    bool operator==(const Findings&) const = default;
};

/// What all traversals of one model share.
struct ConstantCache {
    std::map<ValueId, std::optional<BuiltTensor>> tables;
    std::map<std::pair<ValueId, std::string>, ClosedFormFit> fits;
    std::set<ValueId> missing; ///< Their elements are not in the skeleton.
};

/// The state of one traversal, and the operations with which its rules rewrite the current node.
class ReshapeContext {
public:
    /// The axes that the nearest reduction upstream of a value has removed.
    struct Reduction {
        Sizes extents;
        Expr rowCount = 1;    ///< A Gram matrix may be divided by the number of all elements of its factor.
        bool isIndex = false; ///< The value is a position on the reduced axis, and not a sum over it.
        Sizes divisors; ///< The extents that divisions have removed from an index, and a multiplication may restore.
    };

    DimensionChangeSet& changes;
    const Choices& choices;
    const std::set<NodeId>& paddedNodes; ///< See RestoredLength.
    ConstantCache& cache;
    Findings findings;
    AxisLayouts layouts;

    std::map<NodeId, NodeRewrites> rewrites;
    std::vector<std::pair<NodeId, size_t>>
        alternatives; ///< The nodes that the search may retry, with their option counts.
    std::vector<Question> questions;
    std::vector<RestoredLength> restoredLengths;
    /// The distinct shapes so far that have a changed length, starting with those of the inputs.
    std::vector<Sizes> seenShapes;
    size_t inputShapeCount = 0;
    std::map<ValueId, Reduction> reductions;
    std::map<NodeId, Expr> batchRanges;          ///< The Range nodes that enumerate the samples, and their limits.
    std::map<std::string, Expr> unpaddedLengths; ///< By the text of each length that is padded to a multiple.
    std::set<ValueId> regeneratedConstants;
    std::set<ValueId> sizeDependentConstants; ///< Computed from regenerated constants, and not from the inputs.
    std::vector<bool> isDownstream;           ///< By value: whether it is computed from an input whose shape changes.
    std::map<NodeId, std::vector<const AbstractValue*>> rewrittenInputs;
    std::set<std::tuple<NodeId, int, QString>> appliedSteps; ///< By node, slot and note.
    std::deque<AbstractValue> ownedOperands;
    std::deque<onnx::NodeProto> ownedNodes;

    size_t chooseOption(const NodeContext& node, size_t optionCount);
    /// Whether to rewrite a constant of `node`. Records a question unless `evidence` is conclusive. `reason` is a
    /// sentence about the node, which the question names separately.
    bool shouldFollow(const NodeContext& node, Evidence evidence, const QString& reason = {},
                      const QString& oldValue = {}, const QString& proposedValue = {});
    /// The first changed length so far whose original value is `oldLength`, and which has the symbols of `related`.
    std::optional<Expr> findSeenLength(std::int64_t oldLength, const std::optional<Expr>& related = {}) const;
    /// The numeric elements of a dense constant; nullopt for any other value.
    std::optional<BuiltTensor> readConstant(const Index& index, ValueId id);
    /// The numeric elements of the original operand; nullopt if it is computed at run time.
    std::optional<BuiltTensor> readTable(const NodeContext& node, int slot);
    /// The other constants that have the dims and the type of the operand `table`, nearest first.
    std::vector<BuiltTensor> readSiblingTables(const NodeContext& node, int slot, const BuiltTensor& table);
    /// Returns an empty form if the operand is not a constant, or has no closed form.
    ClosedFormFit fitOperand(const NodeContext& node, int slot, const Sizes& sizes);

    using OperandStep = std::function<BuiltTensor(OperandBuilder&, const BuiltTensor& operand)>;
    /// Replaces an operand with one of shape `dims`. `change` completes "For NODE, `OPERAND` …".
    void replaceOperand(NodeContext& node, int slot, const Sizes& dims, const QString& change, OperandStep step);
    /// Replaces a list of sizes, which is `attribute` in older opsets.
    void replaceList(NodeContext& node, int slot, const Sizes& sizes, std::string_view attribute = {});
    /// Gives a constant operand the shape `sizes`, if it has a closed form or can be truncated.
    bool regenerateOperand(NodeContext& node, int slot, const Sizes& sizes);
    /// Changes the attributes that inference sees.
    void overrideAttributes(NodeContext& node, const std::function<void(onnx::NodeProto&)>& change);
    /// Changes the input dims that inference sees.
    void overrideDims(NodeContext& node, int slot, const Sizes& dims);
    void addStep(const NodeContext& node, const QString& note, NodeRewrites::Step step, int slot = -1);
};

/// The elements of input `slot`, if they are all integers, whatever their type.
std::optional<Sizes> readSizeList(const NodeContext& node, int slot);
/// Whether the elements of input `slot` are sizes of the node's output.
bool isSizeList(const onnx::NodeProto& node, int slot);
/// Whether input `slot` is a layer's parameter, which is never computed from sizes, whatever its values.
bool isWeightInput(const NodeContext& node, int slot);

} // namespace lapidary
