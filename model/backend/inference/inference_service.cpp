#include "model/analysis/shape_inference.h"

#include "model/backend/inference/engine.h"
#include "model/backend/inference/size_multiples.h"
#include "model/backend/schema/schema_check.h"
#include "model/backend/server.h"
#include "model/base/ipc/serialization.h"
#include "model/base/parallel.h"

#include <onnx/shape_inference/implementation.h>

namespace lapidary {
namespace {

KnownValue toKnownValue(const AbstractValue& value)
{
    const auto toNamedDim = [](const Expr& size) {
        return size.number() ? Dim{size.number()} : Dim{.symbol = size.text()};
    };
    KnownValue known{value.type.mapAxes(toNamedDim)};
    if (!value.elements || getElementInfo(value.type.element).kind == ElementInfo::Kind::Float)
        return known;
    known.elements.emplace();
    for (const Element& element : *value.elements)
        known.elements->push_back(std::holds_alternative<Expr>(element) ? toNamedDim(std::get<Expr>(element)) : Dim());
    return known;
}

/// Keeps the types and elements that are equal in all calls of a function.
class CallSiteMerger final : public InferenceObserver {
public:
    void beforeNode(NodeContext& /*node*/) override {}

    void afterNode(NodeContext& context) override
    {
        const Node& node = context.index.node(context.id);
        if (context.index.getRootScope(node.scope) == mainScope)
            return;
        for (const auto& [id, value] : std::views::zip(node.inputs, context.inputs))
            mergeValue(id, value ? toKnownValue(*value) : KnownValue());
        for (const auto& [id, value] : std::views::zip(node.outputs, context.outputs))
            mergeValue(id, toKnownValue(value));
    }

    std::unordered_map<ValueId, KnownValue> mergedValues;

private:
    void mergeValue(ValueId id, const KnownValue& next)
    {
        KnownValue& known = mergedValues.try_emplace(id, next).first->second;
        if (known.type != next.type || known.elements != next.elements)
            known.elements.reset();
        ValueType& type = known.type;
        if (type.kind != next.type.kind || type.element != next.type.element || type.contained != next.type.contained) {
            type = {};
        } else {
            type.shape = computeCommonShape(type.shape, next.type.shape);
        }
    }
};

void removeInputAssumptions(onnx::ModelProto& model)
{
    std::unordered_set<std::string> inputs;
    for (onnx::ValueInfoProto& input : *model.mutable_graph()->mutable_input()) {
        inputs.insert(input.name());
        if (!input.type().tensor_type().has_shape())
            continue;
        // Some exporters use one name, such as "?" or "dynamic", for dynamic dimensions that need not be equal.
        std::unordered_set<std::string> symbols{"?",    "-1",   "*",       "_",       "None",
                                                "none", "null", "dynamic", "unknown", "unk"};
        for (auto& dim : *input.mutable_type()->mutable_tensor_type()->mutable_shape()->mutable_dim()) {
            if (dim.has_dim_param() && !symbols.insert(dim.dim_param()).second)
                dim.clear_dim_param();
        }
    }
    if (model.ir_version() >= onnx::IR_VERSION_2019_1_22)
        google::protobuf::erase_if(*model.mutable_graph()->mutable_initializer(),
                                   [&](const onnx::TensorProto& tensor) { return inputs.contains(tensor.name()); });
}

} // namespace

std::string serveInference(std::string_view bytes, const Context& /*context*/)
{
    struct State {
        ShapeRequest request;
        Index index{*request.skeleton};
        SizeMultipleFinder multiples;
        Inference inference{index, request.crashed, &multiples};
        Shapes shapes;

        explicit State(std::string_view bytes) : request(bytes) {}
    };
    auto state = std::make_shared<State>(bytes);
    auto& [request, index, multiples, inference, shapes] = *state;
    inference.run();
    shapes = inference.shapes();
    shapes.sizeMultiples = multiples.findMultiples();

    // A node that violates its schema also fails inference, but the schema check has the more precise message.
    std::vector<Diagnostic> diagnostics = checkAgainstSchemas(index);
    std::unordered_set<NodeId> explained;
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.severity == Severity::Error)
            explained.insert(diagnostic.node);
    }
    std::erase_if(shapes.diagnostics,
                  [&](const Diagnostic& diagnostic) { return explained.contains(diagnostic.node); });
    shapes.diagnostics.append_range(diagnostics);
    std::string response = serialize(shapes);
    releaseInBackground(std::move(state));
    return response;
}

std::string serveStrictInference(std::string_view bytes, const Context& /*context*/)
{
    const ShapeRequest request(bytes);
    onnx::shape_inference::InferShapes(*request.skeleton, onnx::OpSchemaRegistry::Instance(),
                                       onnx::ShapeInferenceOptions(true, 1));
    return {};
}

std::string serveKnownValues(std::string_view bytes, const Context& /*context*/)
{
    const ShapeRequest request(bytes);
    removeInputAssumptions(*request.skeleton);
    const Index index(*request.skeleton);
    CallSiteMerger calls;
    Inference inference(index, request.crashed, &calls);
    inference.expectEmptyTensors();
    inference.run();
    std::vector<KnownValue> values(index.values().size());
    for (ValueId id = 0; id < std::ssize(values); ++id)
        values[id] = index.getRootScope(index.value(id).scope) == mainScope ? toKnownValue(inference.abstractValue(id))
                                                                            : calls.mergedValues[id];
    return serialize(values);
}

} // namespace lapidary
