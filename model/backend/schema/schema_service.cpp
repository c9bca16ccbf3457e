#include "model/analysis/operator_schema.h"

#include "model/backend/rules/rules.h"
#include "model/backend/schema/schema_check.h"
#include "model/backend/server.h"
#include "model/base/ipc/serialization.h"

#include <onnx/checker.h>
#include <onnx/defs/function.h>
#include <onnx/defs/schema.h>

namespace lapidary {
namespace {

std::optional<Diagnostic> checkUnknownOperator(const Index& index, NodeId id, int opset)
{
    const onnx::NodeProto& node = *index.node(id).proto;
    const QString nodeDescription = index.describe(id);
    const std::string domain = isDefaultDomain(node.domain()) ? "" : node.domain();
    const onnx::OpSchema* latest = onnx::OpSchemaRegistry::Schema(node.op_type(), domain);
    if (latest && opset < latest->since_version())
        return Diagnostic{
            DiagnosticCode::UnknownOperator,
            formatMessage(Tr::tr("%1 does not exist in opset %2. Upgrade the model's opset."), nodeDescription, opset)};
    if (findRules(node).shapes) // an ONNX Runtime operator
        return std::nullopt;
    return Diagnostic{
        .code = DiagnosticCode::UnknownOperator,
        .message =
            Tr::tr("%1 is not a known operator in the domain `%2`, so it is not checked. The runtime must provide it.")
                .arg(nodeDescription, getDomainDisplayName(domain)),
        .severity = Severity::Warning};
}

std::optional<Diagnostic> checkNode(const Index& index, NodeId id)
{
    const Node& node = index.node(id);
    const int opset = index.opset(node.proto->domain(), node.scope);
    if (opset == 0)
        return Diagnostic{DiagnosticCode::UnknownOperator,
                          Tr::tr("%1 is in the domain `%2`, for which the model imports no opset.")
                              .arg(index.describe(id), getDomainDisplayName(node.proto->domain()))};
    if (node.callee != noId)
        return std::nullopt;
    const onnx::OpSchema* schema = findSchema(*node.proto, opset);
    if (!schema)
        return checkUnknownOperator(index, id, opset);
    if (schema->deprecated())
        return Diagnostic{
            .code = DiagnosticCode::InvalidNode,
            .message = formatMessage(Tr::tr("%1 is deprecated in opset %2. Replace it."), index.describe(id), opset)};
    try {
        schema->Verify(*node.proto);
        return std::nullopt;
    } catch (const std::exception& error) {
        return Diagnostic{DiagnosticCode::InvalidNode,
                          Tr::tr("%1 is not valid: %2").arg(index.describe(id), formatOnnxError(error.what()))};
    }
}

/// The outermost kind and the elements of a type such as "optional(seq(tensor(float)))".
ValueType parseTypeConstraint(std::string_view text)
{
    const size_t first = text.rfind('(') + 1;
    const TypeKind kind = text.starts_with("seq")        ? TypeKind::Sequence
                          : text.starts_with("optional") ? TypeKind::Optional
                                                         : TypeKind::Tensor;
    return {kind, findElementType(text.substr(first, text.find(')') - first)).value_or(0)};
}

OperatorSchema convertSchema(const onnx::OpSchema& source, bool isDocumented)
{
    const auto convertParameters = [&](const std::vector<onnx::OpSchema::FormalParameter>& formals) {
        using enum OperatorSchema::Parameter::Arity;
        std::vector<OperatorSchema::Parameter> parameters;
        for (const onnx::OpSchema::FormalParameter& formal : formals) {
            const auto option = formal.GetOption();
            OperatorSchema::Parameter& parameter =
                parameters.emplace_back(formal.GetName(), isDocumented ? formal.GetDescription() : "",
                                        option == onnx::OpSchema::Single     ? One
                                        : option == onnx::OpSchema::Optional ? Optional
                                                                             : Variadic,
                                        formal.GetIsHomogeneous() ? formal.GetTypeStr() : "");
            for (const onnx::DataType type : formal.GetTypes())
                parameter.allow(parseTypeConstraint(*type));
        }
        return parameters;
    };
    OperatorSchema schema{source.domain(),
                          source.Name(),
                          source.since_version(),
                          source.deprecated(),
                          source.min_output(),
                          isDocumented && source.doc() ? source.doc() : "",
                          convertParameters(source.inputs()),
                          convertParameters(source.outputs())};
    for (const auto& [name, attribute] : source.attributes())
        schema.attributes.emplace_back(name, isDocumented ? attribute.description : "", attribute.type,
                                       attribute.required, attribute.default_value);
    std::ranges::sort(schema.attributes, {}, &OperatorSchema::Attribute::name);
    return schema;
}

/// ONNX's body flattens its operands, which fails for an empty tensor and for a scale that broadcasts.
std::optional<onnx::FunctionProto> buildLayerNormalizationBody(const BodyRequest& request)
{
    const onnx::AttributeProto* axisAttribute = findAttribute(request.node, "axis");
    const onnx::AttributeProto* epsilon = findAttribute(request.node, "epsilon");
    const ValueType input = convertTypeFromProto(request.inputTypes.at(0));
    std::int64_t axis = axisAttribute ? axisAttribute->i() : -1;
    axis -= axis >= 0 && input.shape ? std::ssize(*input.shape) : 0;
    if (axis >= 0 || axis < -maxTrackedElements || input.element == 0)
        return std::nullopt;
    const Dims axes(std::from_range, std::views::iota(axis, std::int64_t{0}));
    const bool hasBias = request.node.input_size() > 2 && !request.node.input(2).empty();

    onnx::FunctionProto body;
    for (const char* name : {"X", "Scale", "B"})
        body.add_input(name);
    for (const char* name : {"Y", "Mean", "InvStdDev"})
        body.add_output(name);
    body.add_opset_import()->set_version(17);
    onnx::FunctionBuilder(body)
        .Const("Epsilon", epsilon ? epsilon->f() : 1e-5F)
        .Add("Wide = Cast<to = 1>(X)")
        .Add("Mean = ReduceMean(Wide)", "axes", axes)
        .Add("Centered = Sub(Wide, Mean) Squared = Mul(Centered, Centered)")
        .Add("Variance = ReduceMean(Squared)", "axes", axes)
        .Add("Positive = Add(Variance, Epsilon) StdDev = Sqrt(Positive) InvStdDev = Reciprocal(StdDev)")
        .Add("WideNormalized = Div(Centered, StdDev)")
        .Add("Normalized = Cast(WideNormalized)", "to", std::int64_t{input.element})
        .Add(hasBias ? "Scaled = Mul(Normalized, Scale) Y = Add(Scaled, B)" : "Y = Mul(Normalized, Scale)");
    return body;
}

/// The body masks with -∞, which makes a fully masked row NaN. Kernels use the lowest finite value instead.
void clampMaskedScores(onnx::FunctionProto& body, ElementType type)
{
    const auto softmax = std::ranges::find(*body.mutable_node(), "Softmax", &onnx::NodeProto::op_type);
    if (softmax == body.mutable_node()->end())
        return;
    const auto position = softmax - body.mutable_node()->begin();
    const std::string scores = std::exchange(*softmax->mutable_input(0), "FiniteScores");
    const int count = body.node_size();
    onnx::FunctionBuilder(body)
        .Const("LowestFloat", type == onnx::TensorProto::FLOAT16 ? -65504.0F : -3e38F)
        .Add(std::format("Lowest = CastLike(LowestFloat, {0}) FiniteScores = Max({0}, Lowest)", scores).c_str());
    const auto nodes = body.mutable_node()->pointer_begin();
    std::rotate(nodes + position, nodes + count, body.mutable_node()->pointer_end());
}

onnx::FunctionProto buildFunctionBody(const BodyRequest& request)
{
    const onnx::OpSchema* schema = findSchema(request.node, request.opset);
    if (!schema)
        return {};
    if (auto body = isOp(request.node, "LayerNormalization") ? buildLayerNormalizationBody(request) : std::nullopt)
        return *body;
    const bool dependsOnNode = schema->HasContextDependentFunction();
    int version = 0;
    for (const int each :
         dependsOnNode ? schema->context_dependent_function_opset_versions() : schema->function_opset_versions())
        version = each <= request.opset ? std::max(version, each) : version;
    if (version == 0)
        return {};

    onnx::FunctionProto body;
    const auto isUntyped = [&](int slot) {
        return !request.node.input(slot).empty() &&
               request.inputTypes[slot].value_case() == onnx::TypeProto::VALUE_NOT_SET;
    };
    if (!dependsOnNode)
        body = *schema->GetFunction(version);
    else if (std::ranges::any_of(std::views::iota(0, request.node.input_size()), isUntyped) ||
             !schema->BuildContextDependentFunction(
                 onnx::FunctionBodyBuildContextImpl(request.node, request.inputTypes), body, version))
        return {};
    const auto getInputType = [&](size_t slot) { return request.inputTypes[slot].tensor_type().elem_type(); };
    if (isOp(request.node, "Attention") && request.inputTypes.size() > 3 && getInputType(3) == onnx::TensorProto::BOOL)
        clampMaskedScores(body, getInputType(0));
    body.clear_opset_import();
    body.add_opset_import()->set_version(version);
    for (const auto& [name, attribute] : schema->attributes()) {
        if (attribute.default_value.has_type())
            *body.add_attribute_proto() = attribute.default_value;
    }
    return body;
}

} // namespace

std::vector<Diagnostic> checkAgainstSchemas(const Index& index)
{
    std::vector<Diagnostic> diagnostics;
    for (NodeId id = 0; id < std::ssize(index.nodes()); ++id) {
        if (std::optional<Diagnostic> diagnostic = checkNode(index, id)) {
            diagnostic->node = id;
            diagnostics.push_back(*std::move(diagnostic));
        }
    }
    return diagnostics;
}

std::string serveSchemas(std::string_view /*request*/, const Context& /*context*/)
{
    std::vector<OperatorSchema> schemas;
    for (const onnx::OpSchema& schema : onnx::OpSchemaRegistry::get_all_schemas_with_history())
        schemas.push_back(convertSchema(schema, false));
    std::ranges::sort(schemas, {},
                      [](const OperatorSchema& schema) { return std::tie(schema.domain, schema.name, schema.since); });
    return serialize(schemas);
}

std::string serveDocumentedSchema(std::string_view request, const Context& /*context*/)
{
    onnx::NodeProto node;
    int opset = 0;
    deserialize(request, *node.mutable_domain(), *node.mutable_op_type(), opset);
    const onnx::OpSchema* schema = findSchema(node, opset);
    return serialize(schema ? std::optional(convertSchema(*schema, true)) : std::nullopt);
}

std::string serveBodies(std::string_view requests, const Context& /*context*/)
{
    std::vector<onnx::FunctionProto> bodies;
    for (const BodyRequest& request : deserializeAs<std::vector<BodyRequest>>(requests))
        bodies.push_back(catchErrors([&] { return buildFunctionBody(request); }).value_or(onnx::FunctionProto()));
    return serialize(bodies);
}

} // namespace lapidary
