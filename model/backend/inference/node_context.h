#pragma once

#include "model/backend/inference/abstract_value.h"

namespace onnx {
class OpSchema;
}

namespace lapidary {

/// Creates unknown dimensions, and records the origin of each.
class UnknownDimensionFactory {
public:
    Expr make(UnknownOrigin origin);
    /// Returns the origin of the first unknown part of `value`; its reason is None if the shape is fully known.
    UnknownOrigin findUnknownOrigin(const AbstractValue& value) const;

private:
    std::vector<UnknownOrigin> m_origins;
};

/// Thrown by a rule whose inputs are not sufficiently known. Inference then falls back to the operator's schema.
struct InsufficientShapeInfo {};

/// Thrown by a rule for a node that cannot run. `text` is a complete sentence that names the node.
struct NodeError {
    QString text;
};

/// The inputs and attributes of one node, and the outputs that the rules have inferred so far.
class NodeContext {
public:
    NodeContext(const Index& index, NodeId id, UnknownDimensionFactory& unknownFactory);

    const Index& index;
    const NodeId id;
    const onnx::NodeProto& proto;
    const int opset;
    std::vector<const AbstractValue*> inputs; ///< Null for an omitted input.
    /// References to function attributes are resolved to the caller's values.
    std::vector<std::pair<std::string_view, const onnx::AttributeProto*>> attributes;
    std::vector<AbstractValue> outputs;
    std::vector<Constraint> constraints;
    /// Unifying a constant with an expression keeps the expression, so that changed dimensions can be tracked.
    bool prefersExpressions = false;
    /// Infer only what also holds for empty tensors, and for inputs smaller than a window. Otherwise the rules may
    /// assume that sizes are positive, which keeps the displayed expressions short.
    bool expectsEmptyTensors = false;
    /// Set by an observer that has moved an attribute to an input, which the schema's rule would reject.
    bool skipsSchemaRule = false;
    /// Set by a rule if the rank depends on the sizes, so that the schema's rank is ignored.
    bool hasVariableRank = false;

    bool hasInput(size_t slot) const { return slot < inputs.size() && inputs[slot]; }
    // These throw InsufficientShapeInfo if the input is omitted or the requested property is unknown.
    const AbstractValue& input(size_t slot) const;
    const Sizes& dims(size_t slot) const;
    const Sizes& dims(size_t slot, size_t rank) const;
    const Elements& elements(size_t slot) const;
    /// Returns the list that is `attribute` in older opsets and input `slot` in newer ones; nullopt if both are absent.
    std::optional<Sizes> list(size_t slot, std::string_view attribute = {}) const;
    std::optional<Dims> numbers(size_t slot, std::string_view attribute = {}) const;
    /// Returns the elements of input `slot` as sizes, creating an unknown dimension for each unknown element.
    Sizes sizes(size_t slot);

    const onnx::AttributeProto* attribute(std::string_view name) const;
    std::int64_t getIntAttribute(std::string_view name, std::int64_t defaultValue) const;
    /// Throws InsufficientShapeInfo unless the attribute exists and is greater than 0.
    std::int64_t getPositiveAttribute(std::string_view name) const;
    Dims getIntegers(std::string_view name, size_t count, std::int64_t defaultValue) const;
    std::string_view text(std::string_view name, std::string_view defaultValue) const;
    /// Normalizes a negative `axis`. Throws a NodeError if it is out of range for `rank`.
    int axis(std::int64_t axis, size_t rank) const;

    Constraint::Side side(int slot, int axis) const { return {dims(slot)[axis], slot, axis}; }
    /// Throws a NodeError if the constraint is violated, and records it if it is undecidable.
    void require(Constraint::Kind kind, Constraint::Side first, Constraint::Side second);
    /// Requires both sizes to be equal, and returns the more informative one.
    Expr unify(const Constraint::Side& first, const Constraint::Side& second);
    /// Creates an unknown dimension. It inherits the origin of an input's unknown, if any, and otherwise has `reason`.
    Expr unknown(InferredType::UnknownReason reason = InferredType::UnknownReason::DependsOnData);
    UnknownOrigin getUnknownOrigin(InferredType::UnknownReason reason) const;

    /// These do nothing for an output that the node does not have.
    void setDims(size_t output, Sizes dims);
    void setTensor(size_t output, ElementType element, std::optional<Sizes> dims);
    void setElements(Elements elements);

private:
    UnknownDimensionFactory& m_unknownFactory;
};

/// Returns null if libonnx has no schema for the operator.
const onnx::OpSchema* findSchema(const onnx::NodeProto& node, int opset);

/// Infers one of a node's subgraphs, named by its attribute, from the types of its inputs.
using SubgraphInference = std::function<std::vector<SymbolicType>(std::string_view, std::vector<SymbolicType>)>;

/// Runs libonnx's inference function to complete the node's output types. Throws a NodeError.
void applySchemaRule(const onnx::OpSchema& schema, NodeContext& node, const SubgraphInference& inferSubgraph);

/// libonnx's message, without its prefixes and context.
QString formatOnnxError(const char* message);

} // namespace lapidary
