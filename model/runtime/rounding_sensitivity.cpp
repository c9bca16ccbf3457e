#include "model/runtime/verifier.h"

#include "model/analysis/diff/comparison.h"
#include "model/analysis/shape_inference.h"
#include "model/ir/constant.h"
#include "model/ir/graph/rewriter.h"
#include "model/tensor/float16.h"

namespace lapidary {
namespace {

bool isHalfType(std::int64_t type)
{
    return type == onnx::TensorProto::FLOAT16 || type == onnx::TensorProto::BFLOAT16;
}

/// A hash of its arguments, because elements are computed on demand and in any order.
bool drawSign(std::uint64_t seed, std::uint64_t index)
{
    std::uint64_t bits = (index + (seed << 40)) * 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    return ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) >> 63 != 0;
}

/// Replaces each tensor of `model` for which `replace` returns one.
void replaceTensors(const Model& model, Draft& draft, const auto& replace)
{
    std::vector<std::optional<Tensor>> replacements;
    forEachTensor(model.skeleton(), [&](const onnx::TensorProto& proto) { replacements.push_back(replace(proto)); });
    auto replacement = replacements.begin();
    forEachMutableTensor(draft.skeleton(), [&](onnx::TensorProto& proto) {
        if (const std::optional<Tensor>& tensor = *replacement++)
            draft.setTensor(proto, *tensor);
    });
}

Tensor restoreExactElements(const Tensor& rounded, const Tensor& exact)
{
    return makeComputedTensor(rounded.name, exact.type, rounded.dims, [=](std::int64_t first, std::int64_t count) {
        const double step = rounded.type == onnx::TensorProto::FLOAT16 ? 0x1p-11 : 0x1p-8;
        std::vector<double> values = readReals(rounded, first, count);
        for (const auto& [value, original] : std::views::zip(values, readReals(exact, first, count))) {
            if (std::abs(value - original) <= std::max<double>(step * std::abs(original), minSubnormalFloat16))
                value = original;
        }
        return encodeReals(exact.type, values);
    });
}

} // namespace

std::int64_t countHalfPrecisionUses(const Model& model)
{
    std::int64_t count = 0;
    forEachTensor(model.skeleton(), [&](const onnx::TensorProto& tensor) { count += isHalfType(tensor.data_type()); });
    for (const Node& node : model.index().nodes()) {
        const onnx::AttributeProto* target = isOp(*node.proto, "Cast") ? findAttribute(*node.proto, "to") : nullptr;
        count += target && isHalfType(target->i());
    }
    for (const onnx::ValueInfoProto& input : model.graph().input())
        count += isHalfType(input.type().tensor_type().elem_type());
    return count;
}

Model perturbWeights(const Model& model, unsigned seed)
{
    const Index& index = model.index();
    std::unordered_set<const onnx::TensorProto*> weights;
    for (const Node& node : index.nodes()) {
        if (!isAnyOp(*node.proto, {"Conv", "ConvTranspose", "Gemm", "MatMul", "LSTM", "GRU", "RNN"}))
            continue;
        for (const ValueId id : node.inputs) {
            const std::optional<Constant> constant = findConstant(index, id);
            if (constant && constant->dense && model.findTensorSource(*constant->dense) &&
                constant->getDims().size() > 1)
                weights.insert(constant->dense);
        }
    }
    std::uint64_t tensorCount = 0;
    const auto perturbTensor = [&](const onnx::TensorProto& proto) -> std::optional<Tensor> {
        const std::uint64_t salt = 3 * ++tensorCount + seed;
        const ElementType type = proto.data_type();
        if (!weights.contains(&proto) || (type != onnx::TensorProto::FLOAT && type != onnx::TensorProto::FLOAT16))
            return std::nullopt;
        const double step = type == onnx::TensorProto::FLOAT ? 0x1p-11 : 0x1p-10; // a smaller one would be rounded off
        const auto perturb = [step, tensor = model.tensor(proto), salt](auto first, auto count) {
            std::vector<double> values = readReals(tensor, first, count);
            for (const auto& [offset, value] : std::views::enumerate(values))
                value *= drawSign(salt, first + offset) ? 1 + step : 1 - step;
            return encodeReals(tensor.type, values);
        };
        return makeComputedTensor(proto.name(), type, {std::from_range, proto.dims()}, perturb);
    };
    return model.applyMutation([&](Draft& draft) { replaceTensors(model, draft, perturbTensor); });
}

Model undoRounding(const Model& model, const Model& source)
{
    std::unordered_map<const onnx::TensorProto*, const onnx::TensorProto*> counterparts;
    for (const auto& [id, sourceId] : std::views::enumerate(matchGraphs(source.index(), model.index()).values.before))
        counterparts[findDenseConstant(model.index(), static_cast<ValueId>(id))] =
            findDenseConstant(source.index(), sourceId);
    return model.applyMutation([&](Draft& draft) {
        replaceTensors(model, draft, [&](const onnx::TensorProto& proto) -> std::optional<Tensor> {
            const onnx::TensorProto* exact = counterparts[&proto];
            if (!isHalfType(proto.data_type()))
                return std::nullopt;
            if (exact && exact->data_type() == onnx::TensorProto::FLOAT &&
                std::ranges::equal(exact->dims(), proto.dims()))
                return restoreExactElements(model.tensor(proto), source.tensor(*exact));
            return castTensor(model.tensor(proto), onnx::TensorProto::FLOAT);
        });
        forEachMutableAttribute(draft.skeleton(), [](const onnx::NodeProto*, onnx::AttributeProto& attribute) {
            if ((attribute.name() == "to" || attribute.name().ends_with("dtype")) && isHalfType(attribute.i()))
                attribute.set_i(onnx::TensorProto::FLOAT);
        });
        draft.forEachDeclaration([](onnx::ValueInfoProto& info, ScopeId, ValueId) {
            ValueType type = convertTypeFromProto(info.type());
            if (ElementType& element = getInnermostType(type).element; isHalfType(element)) {
                element = onnx::TensorProto::FLOAT;
                storeType(type, *info.mutable_type());
            }
        });
    });
}

Model enforceRounding(const Model& model, const Context& context)
{
    const Index& index = model.index();
    const Shapes& shapes = getInferredShapes(model, context);
    Rewriter rewriter(model);
    for (ValueId id = 0; id < std::ssize(index.values()); ++id) {
        const Value& value = index.value(id);
        if (shapes.type(id).kind != TypeKind::Tensor || shapes.type(id).element != onnx::TensorProto::FLOAT16 ||
            value.producer == noId || value.uses.empty() || findConstant(index, id))
            continue;
        // Identity has a float16 kernel, but the runtime computes a single one between float32 kernels in float32 too.
        Builder& builder = rewriter.getBuilder(value.scope);
        const std::string stem = std::format("{}_rounded", value.name);
        const std::string copy = builder.addNodeWithUniqueOutput("Identity", {std::string(value.name)}, stem).output(0);
        const std::string name = builder.addNodeWithUniqueOutput("Identity", {copy}, stem).output(0);
        for (const Use& use : value.uses)
            rewriter.draft().node(use.node).set_input(use.slot, name);
    }
    return std::move(rewriter).commit(Rewriter::Cleanup::None);
}

} // namespace lapidary
