#pragma once

#include "model/passes/pass.h"
#include "model/passes/targets/target_limits.h"

namespace lapidary {

/// Collects new nodes and constants, of opset 11 or later, and adds them to a graph only at the commit. An operator
/// that the target lacks is replaced by one of its formulas; if none applies, a MatchFailure is thrown.
class GraphEmitter {
public:
    /// The name of a value of the graph, or a placeholder for a new one.
    using Name = std::string;
    using Names = std::vector<Name>;
    struct Attribute {
        const char* name;
        std::variant<std::int64_t, double, Dims, std::string> value;
    };
    using Attributes = std::vector<Attribute>;
    using Variables = std::map<std::string, std::variant<Name, double>, std::less<>>;

    /// Numbers get the element type `numberType`.
    GraphEmitter(Builder& builder, Draft& draft, ElementType numberType, const TargetLimits* target = nullptr);

    int opset() const { return m_opset; }
    bool supportsOperator(const std::string& opType) const;

    Name addNode(const std::string& opType, const Names& inputs, const Attributes& attributes = {});

    /// Adds a copy of `node` that has `outputCount` new outputs.
    Names addProto(onnx::NodeProto node, int outputCount = 1);
    /// Passes `axes` as an attribute or an input, as the opset requires.
    Name addNodeWithAxes(const std::string& opType, const Name& input, const Dims& axes,
                         const Attributes& attributes = {});
    /// Evaluates nested calls such as "Mul(a, Add(b, 0.5))".
    Name addFormula(std::string_view formula, const Variables& variables);
    /// Applies a formula of `opType`, even if the target lists that operator. `variables` hold its attributes.
    Name addEquivalent(const std::string& opType, const Names& inputs, Variables variables = {});
    Name addReshape(const Name& input, const Dims& dims);
    Name addSlice(const Name& input, std::int64_t axis, std::int64_t start, std::int64_t end, std::int64_t step = 1);
    Name addCast(const Name& input, ElementType type) { return addNode("Cast", {input}, {{"to", type}}); }

    Name addConstant(const Tensor& tensor);
    Name addNumber(double number);
    Name addNumbers(const Dims& dims, std::span<const double> numbers);
    Name addIntegers(const Dims& integers);

    /// Calls `emitNodes`. If it throws a MatchFailure, discards what it has added and returns nullopt.
    std::optional<Name> tryEmit(const std::function<Name()>& emitNodes);
    /// The distinct operators that it has collected.
    std::vector<std::string> listOperators() const;
    /// Gives each first item of `results` the second as its name, and names all other new values after `nameHint`.
    /// Returns the nodes in the graph.
    std::vector<onnx::NodeProto*> commit(const std::string& nameHint,
                                         const std::vector<std::pair<Name, std::string>>& results);

private:
    Name parseTerm(std::string_view& text, const Variables& variables);

    Builder& m_builder;
    Draft& m_draft;
    int m_opset;
    ElementType m_numberType;
    const TargetLimits* m_target;
    std::deque<onnx::NodeProto> m_nodes;
    std::vector<std::pair<Name, Tensor>> m_constants;
    std::map<std::string, Name> m_sharedValues; ///< By the node or the number that computes them.
    std::set<std::string> m_operatorsInExpansion;
    int m_placeholderCount = 0;
};

onnx::NodeProto makeNodeProto(const std::string& opType, const GraphEmitter::Names& inputs,
                              const GraphEmitter::Attributes& attributes = {});

/// An operator in terms of others. Its inputs are a, b and c; other variables are its attributes.
struct Formula {
    std::string_view opType;
    size_t inputCount;
    std::string_view text;
    bool acceptsIntegers = false;
};

/// The preferred formula of an operator comes first.
std::span<const Formula> getFormulas();

} // namespace lapidary
