#include "model/ir/constant.h"

#include "model/base/text.h"
#include "model/ir/draft.h"

namespace lapidary {
namespace {

using onnx::AttributeProto;
using onnx::TensorProto;

constexpr std::int64_t maxPreservedListSize = 16; // the pads of eight axes

void zeroListAttribute(const onnx::NodeProto* node, AttributeProto& attribute)
{
    // The attributes of these operators are their learned parameters, at any length.
    const bool isClassicalModel = node && node->domain() == "ai.onnx.ml";
    if (isClassicalModel || attribute.floats_size() > maxPreservedListSize)
        std::ranges::fill(*attribute.mutable_floats(), 0);
    if (attribute.name() == "value_ints" && attribute.ints_size() > maxPreservedListSize)
        std::ranges::fill(*attribute.mutable_ints(), 0);
}

} // namespace

ElementType Constant::getElementType() const
{
    if (!literal)
        return (dense ? *dense : sparse->values()).data_type();
    return literal->name().starts_with("value_float") ? onnx::TensorProto::FLOAT
           : literal->name().starts_with("value_int") ? onnx::TensorProto::INT64
                                                      : onnx::TensorProto::STRING;
}

std::vector<std::int64_t> Constant::getDims() const
{
    if (!literal)
        return {std::from_range, dense ? dense->dims() : sparse->dims()};
    if (!literal->name().ends_with('s'))
        return {};
    return {literal->floats_size() + literal->ints_size() + literal->strings_size()};
}

Tensor Constant::readTensor(const Model& model) const
{
    if (dense)
        return model.tensor(*dense);
    if (sparse)
        return densifyTensor(model.tensor(sparse->values()), model.tensor(sparse->indices()), getDims());

    onnx::TensorProto proto;
    proto.set_data_type(getElementType());
    for (const std::int64_t dim : getDims())
        proto.add_dims(dim);
    const bool isList = proto.dims_size() > 0;
    if (proto.data_type() == onnx::TensorProto::FLOAT)
        isList ? proto.mutable_float_data()->CopyFrom(literal->floats()) : proto.add_float_data(literal->f());
    else if (proto.data_type() == onnx::TensorProto::INT64)
        isList ? proto.mutable_int64_data()->CopyFrom(literal->ints()) : proto.add_int64_data(literal->i());
    else
        isList ? proto.mutable_string_data()->CopyFrom(literal->strings()) : proto.add_string_data(literal->s());
    return makeTensorFromProto(proto);
}

std::optional<Constant> findConstant(const Index& index, ValueId id)
{
    if (id == noId)
        return std::nullopt;
    const Value& value = index.value(id);
    if (value.isInitializer())
        return Constant{.dense = value.initializer,
                        .sparse = value.initializer ? nullptr : value.sparseInitializer,
                        .isOverridable = index.isOverridable(id)};
    const AttributeProto* attribute = value.constantAttribute;
    if (!attribute)
        return std::nullopt;
    if (attribute->name() == "value")
        return Constant{.dense = &attribute->t()};
    return attribute->name() == "sparse_value" ? Constant{.sparse = &attribute->sparse_tensor()}
                                               : Constant{.literal = attribute};
}

ValueId findSourceConstant(const Index& index, ValueId id)
{
    constexpr std::array passesOn{"Transpose", "Identity", "Cast",      "DequantizeLinear", "QuantizeLinear",
                                  "Reshape",   "Squeeze",  "Unsqueeze", "Expand",           "Slice"};
    for (int steps = 0; id != noId && steps < 8; ++steps) {
        const Value& value = index.value(id);
        if (findConstant(index, id))
            return id;
        if (value.producer == noId)
            break;
        const Node& producer = index.node(value.producer);
        if (producer.proto->op_type() == "GatherElements") // the output has the shape of the indices
            id = producer.getInput(1);
        else
            id = std::ranges::contains(passesOn, producer.proto->op_type()) ? producer.getInput(0) : noId;
    }
    return noId;
}

const onnx::TensorProto* findDenseConstant(const Index& index, ValueId id)
{
    return findConstant(index, id).value_or(Constant()).dense;
}

std::optional<Tensor> findConstantTensor(const Model& model, ValueId id)
{
    const std::optional<Constant> constant = findConstant(model.index(), id);
    if (!constant || constant->isOverridable || constant->sparse)
        return std::nullopt;
    return constant->readTensor(model);
}

std::vector<ValueId> findAllWeights(const Index& index)
{
    return std::views::iota(0, static_cast<ValueId>(index.values().size())) |
           std::views::filter([&](ValueId id) { return findConstant(index, id).has_value(); }) |
           std::ranges::to<std::vector>();
}

Tensor readWeightTensor(const Model& model, ValueId id)
{
    const Value& value = model.index().value(id);
    const std::optional<Constant> constant = findConstant(model.index(), id);
    if (!constant)
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("`%1` is computed when the model runs, so it has no stored values."), value.name);
    Tensor tensor = constant->readTensor(model);
    tensor.name = value.name;
    return tensor;
}

Model zeroWeights(const Model& model)
{
    std::unordered_map<const TensorProto*, bool> overrides; // whether the tensor is preserved, whatever its size
    const Index& index = model.index();
    for (const ValueId id : findAllWeights(index)) {
        if (const onnx::SparseTensorProto* sparse = findConstant(index, id)->sparse)
            overrides.insert({{&sparse->indices(), true}, {&sparse->values(), false}});
    }
    for (const Node& node : index.nodes()) {
        for (const AttributeProto& attribute : node.proto->attribute()) {
            if (node.proto->domain() == "ai.onnx.ml" &&
                getElementInfo(attribute.t().data_type()).kind == ElementInfo::Kind::Float)
                overrides.emplace(&attribute.t(), false);
        }
    }
    std::vector<bool> isPreserved;
    forEachTensor(model.skeleton(), [&](const TensorProto& tensor) {
        const bool isShort = tensor.dims_size() <= 1 && countElements(tensor.dims()) <= maxPreservedListSize;
        isPreserved.push_back(getElementInfo(tensor.data_type()).bits == 0 ||
                              (overrides.contains(&tensor) ? overrides[&tensor] : isShort));
    });
    return model.applyMutation([&](Draft& draft) {
        forEachMutableAttribute(draft.skeleton(), zeroListAttribute);
        auto preserved = isPreserved.begin();
        forEachMutableTensor(draft.skeleton(), [&](TensorProto& proto) {
            if (*preserved++)
                return;
            Tensor zeros{proto.name(), proto.data_type(), {proto.dims().begin(), proto.dims().end()}};
            zeros.bytes = makeComputedBytes(
                computeRawSize(zeros.type, zeros.count()),
                [](std::uint64_t, std::span<char> destination) { std::ranges::fill(destination, 0); });
            draft.setTensor(proto, zeros);
        });
    });
}

} // namespace lapidary
