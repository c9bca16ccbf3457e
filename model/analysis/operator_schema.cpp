#include "model/analysis/operator_schema.h"

#include "model/base/ipc/serialization.h"
#include "model/base/ipc/worker_client.h"
#include "model/ir/shapes/shapes.h"

namespace lapidary {
namespace {

/// The index in Slot::elements and the bit for `type`. The bit is 0 for a type that a Slot does not distinguish.
std::pair<size_t, std::uint64_t> computeTypeBit(ValueType type)
{
    const ElementType element = getInnermostType(type).element;
    const auto index = std::ranges::contains(std::array{TypeKind::Sequence, TypeKind::Optional}, type.kind)
                           ? 1 + static_cast<size_t>(type.kind == TypeKind::Optional)
                           : 0;
    return {index, element > 0 && element < 64 && type.kind != TypeKind::Map ? std::uint64_t{1} << element : 0};
}

using Arity = OperatorSchema::Parameter::Arity;

const OperatorSchema::Parameter* findFormalSlot(const std::vector<OperatorSchema::Parameter>& parameters, size_t slot)
{
    if (slot < parameters.size())
        return &parameters[slot];
    return !parameters.empty() && parameters.back().arity == Arity::Variadic ? &parameters.back() : nullptr;
}

/// Oldest first.
std::span<const OperatorSchema> getSchemaVersions(std::string_view domain, std::string_view name)
{
    using Key = std::pair<std::string_view, std::string_view>;
    return std::ranges::equal_range(listOperatorSchemas(), Key(isDefaultDomain(domain) ? "" : domain, name), {},
                                    [](const OperatorSchema& schema) { return Key(schema.domain, schema.name); });
}

const OperatorSchema* findVersion(std::span<const OperatorSchema> versions, int opset)
{
    const auto next = std::ranges::upper_bound(versions, opset, {}, &OperatorSchema::since);
    return next == versions.begin() ? nullptr : &*std::prev(next);
}

} // namespace

void OperatorSchema::Parameter::allow(const ValueType& type)
{
    const auto [index, bit] = computeTypeBit(type);
    elements[index] |= bit;
}

bool OperatorSchema::Parameter::accepts(const ValueType& type) const
{
    const auto [index, bit] = computeTypeBit(type);
    return (elements[index] & bit) == bit;
}

const OperatorSchema::Parameter* OperatorSchema::input(size_t slot) const
{
    return findFormalSlot(inputs, slot);
}

const OperatorSchema::Parameter* OperatorSchema::output(size_t slot) const
{
    return findFormalSlot(outputs, slot);
}

const OperatorSchema::Attribute* OperatorSchema::attribute(std::string_view attributeName) const
{
    const auto found = std::ranges::find(attributes, attributeName, &Attribute::name);
    return found == attributes.end() ? nullptr : &*found;
}

ElementType OperatorSchema::Parameter::getImpliedElementType() const
{
    constexpr std::uint64_t indexTypes = 1 << onnx::TensorProto::INT32 | 1 << onnx::TensorProto::INT64;
    return std::has_single_bit(elements[0]) || elements[0] == indexTypes ? std::bit_width(elements[0]) - 1 : 0;
}

std::string OperatorSchema::getParameterName(const std::vector<Parameter>& parameters, size_t slot)
{
    if (!parameters.empty() && parameters.back().arity == Arity::Variadic && slot >= parameters.size() - 1)
        return std::format("{}[{}]", parameters.back().name, slot + 1 - parameters.size());
    return slot < parameters.size() ? parameters[slot].name : std::to_string(slot);
}

std::span<const OperatorSchema> listOperatorSchemas()
{
    static const auto schemas = deserializeAs<std::vector<OperatorSchema>>(
        callPersistentWorker("schemas", {}, Tr::tr("reading ONNX's operators"), {}));
    return schemas;
}

const OperatorSchema* findOperatorSchema(const onnx::NodeProto& node, int opset)
{
    return findVersion(getSchemaVersions(node.domain(), node.op_type()), opset);
}

int findFirstOpset(const onnx::NodeProto& node)
{
    const std::span<const OperatorSchema> versions = getSchemaVersions(node.domain(), node.op_type());
    return versions.empty() || !isDefaultDomain(node.domain()) ? 0 : versions.front().since;
}

std::optional<OperatorSchema> fetchDocumentedSchema(const std::string& domain, const std::string& name, int opset)
{
    const auto schema = catchErrors([&] {
        return deserializeAs<std::optional<OperatorSchema>>(callPersistentWorker(
            "documented schema", serialize(domain, name, opset), Tr::tr("looking up an operator"), {}));
    });
    return schema.value_or(std::nullopt);
}

std::vector<OperatorName> listOperators(const Index& index)
{
    constexpr int defaultMlOpset = 3;
    std::vector<OperatorName> operators;
    for (const OperatorSchema& schema : listOperatorSchemas()) {
        const int imported = index.opset(schema.domain);
        const int version = imported == 0 && schema.domain == "ai.onnx.ml" ? defaultMlOpset : imported;
        if (&schema == findVersion(getSchemaVersions(schema.domain, schema.name), version) && !schema.isDeprecated)
            operators.push_back({schema.domain, schema.name, version});
    }
    for (const Scope& scope : index.scopes()) {
        if (scope.function)
            operators.push_back(
                {scope.function->domain(), scope.function->name(), std::max(1, index.opset(scope.function->domain()))});
    }
    return operators;
}

std::vector<onnx::FunctionProto> getOperatorBodies(const std::vector<BodyRequest>& requests, const Context& context)
{
    return deserializeAs<std::vector<onnx::FunctionProto>>(
        callPersistentWorker("bodies", serialize(requests), Tr::tr("expanding operators"), context));
}

} // namespace lapidary
