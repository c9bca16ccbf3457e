#include "model/backend/inference/node_context.h"
#include "model/ir/shapes/shapes.h"

#include <QRegularExpression>
#include <absl/container/flat_hash_set.h>
#include <onnx/defs/schema.h>
#include <onnx/shape_inference/implementation.h>

namespace lapidary {
namespace {

/// Adapts a NodeContext to libonnx. Expressions are passed as symbols, named by their index in m_expressions.
class SchemaContext final : public onnx::InferenceContext, public onnx::GraphInferencer {
public:
    SchemaContext(NodeContext& node, const SubgraphInference& inferSubgraph)
        : m_node(node), m_inferSubgraph(inferSubgraph), m_outputs(node.outputs.size())
    {
        m_inputs.reserve(node.inputs.size());
        for (const AbstractValue* value : node.inputs)
            m_inputs.push_back(value ? encode(value->type) : onnx::TypeProto());
    }

    const onnx::AttributeProto* getAttribute(const std::string& name) const override { return m_node.attribute(name); }
    size_t getNumInputs() const override { return m_inputs.size(); }
    size_t getNumOutputs() const override { return m_outputs.size(); }
    bool hasInput(size_t index) const override { return m_node.hasInput(index); }
    onnx::TypeProto* getOutputType(size_t index) override { return &m_outputs.at(index); }
    const onnx::SparseTensorProto* getInputSparseData(size_t /*index*/) const override { return nullptr; }
    const onnx::TensorShapeProto* getSymbolicInput(size_t /*index*/) const override { return nullptr; }

    const onnx::TypeProto* getInputType(size_t index) const override
    {
        return m_inputs.at(index).value_case() == onnx::TypeProto::VALUE_NOT_SET ? nullptr : &m_inputs[index];
    }

    const onnx::TensorProto* getInputData(size_t index) const override
    {
        if (!m_node.hasInput(index))
            return nullptr;
        if (m_node.inputs[index]->constant)
            return m_node.inputs[index]->constant;
        std::optional<onnx::TensorProto> computed = toConstantTensor(*m_node.inputs[index]);
        return computed ? &m_computedData.emplace_back(*std::move(computed)) : nullptr;
    }

    onnx::GraphInferencer* getGraphAttributeInferencer(const std::string& name) override
    {
        m_subgraph = name;
        return this;
    }

    std::vector<const onnx::TypeProto*> doInferencing(const std::vector<const onnx::TypeProto*>& inputs,
                                                      const std::vector<const onnx::TensorProto*>& /*data*/) override
    {
        auto types = mapToVector(inputs, [this](const auto* input) { return input ? decode(*input) : SymbolicType(); });
        std::vector<const onnx::TypeProto*> outputs;
        for (const SymbolicType& type : m_inferSubgraph(m_subgraph, std::move(types)))
            outputs.push_back(&m_subgraphOutputs.emplace_back(encode(type)));
        return outputs;
    }

    void inferFunctionBody(const onnx::FunctionProto& body)
    {
        const auto& attributes = m_node.proto.attribute();
        m_outputs =
            onnx::shape_inference::InferFunctionOutputTypes(body, m_inputs, {attributes.begin(), attributes.end()});
        m_outputs.resize(m_node.outputs.size());
    }

    /// Skips libonnx's check, which formats each type as text, for element types that have passed it before.
    void checkTypes(const onnx::OpSchema& schema)
    {
        thread_local absl::flat_hash_set<std::tuple<const onnx::OpSchema*, size_t, std::vector<int>>> accepted;
        std::vector<int> elementTypes;
        elementTypes.reserve(m_inputs.size() + m_outputs.size());
        bool areTensors = true;
        for (const onnx::TypeProto& type : m_inputs) {
            elementTypes.push_back(type.tensor_type().elem_type());
            areTensors &= elementTypes.back() != 0 || type.value_case() == onnx::TypeProto::VALUE_NOT_SET;
        }
        for (const onnx::TypeProto& type : m_outputs)
            areTensors &= elementTypes.emplace_back(type.tensor_type().elem_type()) != 0;
        std::tuple key(&schema, m_inputs.size(), std::move(elementTypes));
        if (areTensors && accepted.contains(key))
            return;
        schema.CheckInputOutputType(*this);
        if (areTensors)
            accepted.insert(std::move(key));
    }

    void fillOutputs()
    {
        for (const auto& [value, proto] : std::views::zip(m_node.outputs, m_outputs)) {
            if (!value.dims()) {
                if (proto.value_case() != onnx::TypeProto::VALUE_NOT_SET)
                    value.type = m_node.hasVariableRank ? removeShapes(decode(proto)) : decode(proto);
            } else if (proto.tensor_type().elem_type() != 0) {
                value.type.element = proto.tensor_type().elem_type();
            }
        }
    }

private:
    onnx::TypeProto encode(const SymbolicType& type)
    {
        return convertTypeToProto(type.mapAxes([this](const Expr& axis) {
            if (axis.number())
                return Dim{axis.number()};
            const auto expressionIndex = std::ranges::find(m_expressions, axis) - m_expressions.begin();
            if (expressionIndex == std::ssize(m_expressions))
                m_expressions.push_back(axis);
            return Dim{.symbol = std::to_string(expressionIndex)};
        }));
    }

    SymbolicType decode(const onnx::TypeProto& proto)
    {
        return convertTypeFromProto(proto).mapAxes([this](const Dim& dim) -> Expr {
            bool isExpressionIndex = false;
            const size_t expressionIndex = QByteArrayView(dim.symbol).toULongLong(&isExpressionIndex);
            if (isExpressionIndex && expressionIndex < m_expressions.size())
                return m_expressions[expressionIndex];
            return dim.size ? *dim.size : m_node.unknown(InferredType::UnknownReason::NoRule);
        });
    }

    NodeContext& m_node;
    const SubgraphInference& m_inferSubgraph;
    Sizes m_expressions;
    std::vector<onnx::TypeProto> m_inputs;
    std::vector<onnx::TypeProto> m_outputs;
    std::string m_subgraph;
    std::deque<onnx::TypeProto> m_subgraphOutputs;
    mutable std::deque<onnx::TensorProto> m_computedData;
};

bool isTyped(const SymbolicType& type)
{
    if (type.kind == TypeKind::Tensor || type.kind == TypeKind::SparseTensor)
        return type.element != 0;
    return type.kind != TypeKind::Unknown && std::ranges::all_of(type.contained, isTyped);
}

} // namespace

const onnx::OpSchema* findSchema(const onnx::NodeProto& node, int opset)
{
    if (!isDefaultDomain(node.domain()))
        return onnx::OpSchemaRegistry::Schema(node.op_type(), opset, node.domain());
    // Cached, because the registry lookup takes a tenth of a node's inference time.
    thread_local absl::flat_hash_map<int, absl::flat_hash_map<std::string, const onnx::OpSchema*>> found;
    const auto [entry, isNew] = found[opset].try_emplace(node.op_type());
    if (isNew)
        entry->second = onnx::OpSchemaRegistry::Schema(node.op_type(), opset, "");
    return entry->second;
}

void applySchemaRule(const onnx::OpSchema& schema, NodeContext& node, const SubgraphInference& inferSubgraph)
{
    // libonnx's inference functions assume that every input has a type; otherwise they report spurious errors or crash.
    if (!std::ranges::all_of(node.inputs, [](const AbstractValue* value) { return !value || isTyped(value->type); }))
        return;
    SchemaContext context(node, inferSubgraph);
    try {
        if (schema.has_type_and_shape_inference_function())
            schema.GetTypeAndShapeInferenceFunction()(context);
        else if (const onnx::FunctionProto* body = schema.HasFunction() ? schema.GetFunction(node.opset) : nullptr)
            context.inferFunctionBody(*body);
        context.checkTypes(schema);
    } catch (const DiagnosticError&) {
        throw;
    } catch (const std::exception& error) {
        throw NodeError{
            Tr::tr("%1 has invalid inputs: %2").arg(node.index.describe(node.id), formatOnnxError(error.what()))};
    }
    context.fillOutputs();
}

QString formatOnnxError(const char* message)
{
    static const QRegularExpression noisePattern(R"(^(\[\w+\] *|Node ?\([^)]*\) *)+|\s*==> Context.*)",
                                                 QRegularExpression::DotMatchesEverythingOption);
    const QString text = QString::fromUtf8(message).remove(noisePattern).simplified().left(400);
    return text.endsWith(u'.') ? text : text + u'.';
}

} // namespace lapidary
