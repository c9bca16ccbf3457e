#pragma once

#include "model/passes/match_context.h"
#include "model/passes/quantization/scheme.h"

namespace lapidary {

/// "mode=cubic", "scales!=1|2", "steps<0", "#axes!=1" for the item count, or "mode=" if it is omitted. The name is that
/// of an attribute or a constant input, or "opset". A condition on a list holds if it holds for any item.
struct AttributeCondition {
    bool countsItems = false;
    std::string name;
    QString comparison;
    QStringList values;

    /// Returns nullopt if `text` has another syntax.
    static std::optional<AttributeCondition> parse(const std::string& text);
};

/// A form of a supported operator that a target rejects or miscomputes. A node has it if all set conditions hold.
struct OperatorLimit {
    std::string opType;
    std::vector<std::string> attributes; ///< See AttributeCondition.
    std::optional<int> computedInput;    ///< The slot of an input that is not a constant.
    std::optional<int> constantInput;
    std::optional<int> output; ///< The node has an output in this slot, or a later one.
    std::string inputType;     ///< Of the first input.
    std::optional<int> rank;   ///< Of the first input.
    /// The operator that computes an input. "Add Erf" is an Add of an Erf; "!Floor|Ceil" is neither of these.
    std::string producer;
    /// Operators, such as "Add|Gather", of which a node also uses one of its constant inputs.
    std::string sharesConstantWith;
    struct ShapeConditions {
        bool broadcasts = false;        ///< The shapes of the first two inputs differ.
        bool hasUnequalOutputs = false; ///< The shapes of the first and the last output differ.
        bool keepsShape = false;        ///< The first output has the shape of the first input.

        static constexpr std::array keys{"broadcasts", "unequal_outputs", "keeps_shape"};
    };
    ShapeConditions shapes;
    std::string effect = "fails"; ///< Or "miscomputes".
    /// The operator of a node without effect that hides `producer` from the target's optimizer: Mul, Max, or Relu for
    /// values that are never negative.
    std::string barrier = "Mul";

    static constexpr std::array keys{"operator",   "attributes", "computed_input", "constant_input",       "output",
                                     "input_type", "rank",       "producer",       "shares_constant_with", "",
                                     "effect",     "barrier"};
    /// Whether it concerns the node's surroundings, which simplification may change, rather than the node.
    bool needsWorkaround() const { return !producer.empty() || constantInput || !sharesConstantWith.empty(); }
    /// "`mode=cubic` and a computed input 2"
    QString describeConditions() const;
};

/// The constraints of the compiler or device that a model targets.
struct TargetLimits {
    bool requiresStaticShapes = false;
    std::optional<int> maxOpset;
    /// The supported operators, as qualified names; nullopt if all are supported.
    std::optional<std::set<std::string>> operators;
    std::vector<ElementType> forbiddenTypes;

    // Only a named target or a target file has the rest.
    QString reference; ///< What loadTarget() was given.
    QString name;
    QString title;
    QString version;
    QString source;
    bool isTested = false; ///< Against the real consumer.
    std::optional<int> minOpset;
    std::optional<int> maxIrVersion;
    std::optional<int> maxRank;
    bool supportsFunctions = true;
    std::vector<OperatorLimit> limits;
    std::optional<QuantizationScheme> quantization;

    bool isEmpty() const
    {
        return !requiresStaticShapes && !maxOpset && !operators && forbiddenTypes.empty() && reference.isEmpty();
    }
    /// An entry "DOMAIN.*" stands for all operators of that domain.
    bool listsOperator(const std::string& qualifiedName) const
    {
        return !operators || operators->contains(qualifiedName) ||
               operators->contains(qualifiedName.substr(0, qualifiedName.rfind('.')) + ".*");
    }
    /// "static shapes, opset 13 at most, no float64"
    QString describe() const;
};

/// Returns the first of the target's limits whose conditions the node meets, or null.
const OperatorLimit* findOperatorLimit(const MatchContext& context, NodeId id, const TargetLimits& target);

/// Whether the value is the result of a `chain` of operators, as in OperatorLimit::producer.
bool isProducedBy(const MatchContext& context, ValueId id, std::string_view chain);
/// Whether the value is a constant that one of `operators`, such as "Add|Gather", uses.
bool isConstantUsedBy(const MatchContext& context, ValueId id, std::string_view operators);

/// Whether the node reads or writes a computed tensor with more axes than the target has.
bool exceedsMaxRank(const MatchContext& context, NodeId id, const TargetLimits& target);

/// Whether ONNX prescribes the value's type, as for the shape of a Reshape or the indices from an ArgMax, and the value
/// is a constant or is cast at once. No valid model can avoid such a value.
bool hasPrescribedType(const Index& index, ValueId id, ElementType replacementType);

/// Converts values from int64 to int32, or from float64 to float32, inputs and outputs included. A node keeps the wide
/// type if its operator needs it, or if one of its constants does not fit.
Model narrowValues(const Model& model, ElementType wideType, const Context& context);
/// Returns 0 unless narrowValues() accepts `wideType`.
ElementType getNarrowType(ElementType wideType);

} // namespace lapidary
