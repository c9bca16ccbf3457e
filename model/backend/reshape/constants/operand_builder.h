#pragma once

#include "model/backend/inference/abstract_value.h"

namespace lapidary {

/// A constant with its elements, or else the name of a value that is computed at run time.
struct BuiltTensor {
    ElementType type = onnx::TensorProto::INT64;
    Dims dims; ///< Only of a constant.
    std::shared_ptr<const std::vector<double>> values;
    std::string name;
};

BuiltTensor makeConstant(ElementType type, Dims dims, std::vector<double> values);
inline BuiltTensor makeScalar(ElementType type, double value)
{
    return makeConstant(type, {}, {value});
}
/// The elements of a constant from index `first` along `axis`.
BuiltTensor sliceConstant(const BuiltTensor& constant, int axis, std::int64_t first, std::int64_t count);

/// Builds the operands of patches from sizes. An operation on constants is folded, and any other becomes a node, so one
/// description yields a constant for a static size and a subgraph for a symbolic one. Equal nodes are shared.
class OperandBuilder {
public:
    /// Larger results are computed at run time.
    static constexpr std::int64_t maxConstantElements = 1 << 22;

    /// `resolveSize` substitutes the sizes that are static in the patched model.
    OperandBuilder(const Index& index, std::function<Expr(const Expr&)> resolveSize);

    /// New nodes are named after `consumer`, and read sizes from its inputs, whose dims are `inputDims`.
    void setConsumer(NodeId consumer, const std::vector<Sizes>& inputDims);
    std::vector<onnx::NodeProto> takeNodes() { return std::exchange(m_nodes, {}); }
    /// Returns the name of the value, adding a Constant node if necessary.
    std::string emitValue(const BuiltTensor& tensor);
    /// Names the node and its one output, and returns that name. An equal earlier node is reused.
    std::string addUniqueNode(onnx::NodeProto node);
    Expr resolve(const Expr& size) const { return m_resolveSize(size); }
    Sizes resolve(const Sizes& sizes) const { return mapToVector(sizes, m_resolveSize); }

    /// A tensor of shape [1]. Throws a DiagnosticError if no visible value has a symbol of `size` as a dimension.
    BuiltTensor makeSize(const Expr& unresolved, ElementType type = onnx::TensorProto::INT64);
    BuiltTensor makeSizeList(const Sizes& unresolved);
    /// The target of the consumer, a Reshape, with 0 and -1 where they save nodes.
    BuiltTensor makeReshapeTarget(const Sizes& sizes);
    /// 0 … `count` - 1 along `axis` of a tensor whose other dimensions are 1.
    BuiltTensor makeRange(const Expr& count, int axis, size_t rank, ElementType type);

    /// `opType` is Add, Sub, Mul, Div or Less.
    BuiltTensor combine(std::string_view opType, const BuiltTensor& left, const BuiltTensor& right);
    /// `opType` is Sin, Cos or Sqrt.
    BuiltTensor apply(std::string_view opType, const BuiltTensor& input);
    BuiltTensor select(const BuiltTensor& condition, const BuiltTensor& ifTrue, const BuiltTensor& ifFalse);
    BuiltTensor cast(const BuiltTensor& input, ElementType type);
    /// `indices` has rank 1.
    BuiltTensor gather(const BuiltTensor& input, const BuiltTensor& indices, int axis);
    BuiltTensor concatenate(const std::vector<BuiltTensor>& parts, int axis);
    BuiltTensor reshape(const BuiltTensor& input, const Sizes& sizes);
    BuiltTensor transpose(const BuiltTensor& input, const Dims& permutation);
    BuiltTensor expand(const BuiltTensor& input, const Sizes& sizes);

private:
    /// Returns nullopt unless `inputs` are constants whose broadcast result is small enough.
    static std::optional<BuiltTensor> foldElementwise(const std::vector<BuiltTensor>& inputs, ElementType type,
                                                      const std::function<double(const double*)>& compute);
    BuiltTensor makeIntegers(const Dims& numbers);
    std::optional<std::pair<std::string, std::int64_t>> findAxisWithSize(const Expr& size) const;
    BuiltTensor addNode(std::string_view opType, const std::vector<BuiltTensor>& inputs, ElementType type,
                        const char* attribute = nullptr, std::int64_t attributeValue = 0);
    std::string addTensorNode(const char* opType, const onnx::TensorProto& tensor, const std::string& input = {});

    const Index& m_index;
    std::function<Expr(const Expr&)> m_resolveSize;
    NodeId m_consumer = noId;
    std::vector<Sizes> m_inputDims;
    std::vector<onnx::NodeProto> m_nodes;
    std::unordered_set<std::string> m_usedNames;
    std::map<std::pair<ScopeId, std::string>, std::string> m_outputsBySerializedNode;
    int m_nameCounter = 0;
};

} // namespace lapidary
