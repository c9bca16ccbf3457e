#include "model/analysis/summary/summary.h"
#include "model/ir/constant.h"

namespace lapidary {
namespace {

std::int64_t countStoredElements(const onnx::TensorProto& tensor)
{
    return countElements(tensor.dims()).value_or(0);
}

std::int64_t countStoredBytes(const onnx::TensorProto& tensor)
{
    auto bytes = static_cast<std::int64_t>(computeRawSize(tensor.data_type(), countStoredElements(tensor)));
    for (const std::string& text : tensor.string_data())
        bytes += std::ssize(text);
    return bytes;
}

} // namespace

std::int64_t addSizes(std::int64_t a, std::int64_t b)
{
    return a + std::min(b, std::numeric_limits<std::int64_t>::max() - a);
}

Weight describeWeight(const Index& index, ValueId id)
{
    const Constant constant = findConstant(index, id).value();
    const ElementType type = constant.getElementType();
    if (constant.literal) {
        const std::int64_t count = countElements(constant.getDims()).value_or(0);
        return {id, type, count, static_cast<std::int64_t>(computeRawSize(type, count))};
    }
    const onnx::TensorProto& stored = constant.dense ? *constant.dense : constant.sparse->values();
    const std::int64_t indexBytes = constant.dense ? 0 : countStoredBytes(constant.sparse->indices());
    return {id, type, countStoredElements(stored), countStoredBytes(stored) + indexBytes};
}

bool isParameter(const Index& index, ValueId id)
{
    const std::optional<Constant> constant = findConstant(index, id);
    if (!constant || index.value(id).isInitializer())
        return constant.has_value();
    constexpr std::int64_t maxOperandSize = 16;
    const std::int64_t count = countElements(constant->getDims()).value_or(0);
    return count > (getElementInfo(constant->getElementType()).kind == ElementInfo::Kind::Float ? 1 : maxOperandSize);
}

const std::vector<Weight>& listWeights(const Model& model)
{
    struct WeightAnalysis {
        using Result = std::vector<Weight>;
    };
    return *model.analyses().get<WeightAnalysis>([&index = model.index()] {
        std::vector<Weight> weights;
        for (ValueId id = 0; id < std::ssize(index.values()); ++id) {
            if (isParameter(index, id))
                weights.push_back(describeWeight(index, id));
        }
        return weights;
    });
}

std::int64_t countParameters(const Model& model)
{
    return std::ranges::fold_left(listWeights(model) | std::views::transform(&Weight::elements), 0, addSizes);
}

std::vector<TypeTotal> computeTotalsByType(std::span<const Weight> weights)
{
    std::map<ElementType, TypeTotal> byType;
    for (const Weight& weight : weights) {
        TypeTotal& total = byType[weight.type];
        total = {weight.type, total.tensors + 1, addSizes(total.elements, weight.elements),
                 addSizes(total.bytes, weight.bytes)};
    }
    auto totals = std::ranges::to<std::vector>(std::views::values(byType));
    std::ranges::stable_sort(totals, std::greater(), &TypeTotal::bytes);
    return totals;
}

std::vector<OperatorCount> countOperatorUses(const Model& model)
{
    std::map<std::string, int> byName;
    for (const Node& node : model.index().nodes())
        ++byName[getQualifiedOperatorName(*node.proto)];
    std::vector<OperatorCount> counts;
    counts.reserve(byName.size());
    for (const auto& [name, count] : byName)
        counts.emplace_back(name, count);
    std::ranges::stable_sort(counts, std::greater(), &OperatorCount::count);
    return counts;
}

} // namespace lapidary
