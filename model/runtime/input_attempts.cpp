#include "model/analysis/shape_inference.h"
#include "model/runtime/inputs.h"

namespace lapidary {
namespace {

using SymbolSizes = std::map<std::string, std::int64_t>;

/// An axis that is static in one input and dynamic in a related one, such as tokens and their mask, has one size.
SymbolSizes matchStaticAxes(const Index& index)
{
    std::map<std::pair<size_t, size_t>, std::int64_t> staticSizes; // by rank and axis
    SymbolSizes sizes;
    for (const bool collects : {true, false}) {
        for (const ValueId id : index.getRequiredInputs()) {
            const Shape shape = getDeclaredType(index, id).shape.value_or(Shape());
            for (size_t axis = 0; axis < shape.size(); ++axis) {
                if (collects && shape[axis].size)
                    staticSizes.emplace(std::pair(shape.size(), axis), *shape[axis].size);
                else if (!collects && !shape[axis].symbol.empty() && staticSizes.contains({shape.size(), axis}))
                    sizes.emplace(shape[axis].symbol, staticSizes[{shape.size(), axis}]);
            }
        }
    }
    return sizes;
}

/// Whether a window slides along a signal, whose default length it would reduce to one frame or less.
bool hasSignalWindow(const Node& node)
{
    const onnx::AttributeProto* strides = findAttribute(*node.proto, "strides");
    return isOp(*node.proto, "STFT") || (strides && strides->ints_size() == 1 && strides->ints(0) > 1);
}

} // namespace

std::vector<InputAttempt> listInputAttempts(const Model& model, const InputSpecification& sample,
                                            bool prefersLargeSizes, const Context& context)
{
    const Index& index = model.index();
    const bool isUnconstrained = sample.given.empty() && sample.shapes.empty() && sample.sizes.empty();
    const auto useValidShapes = [=](ElementRange range) {
        return [=](InputSpecification& specification) {
            specification.range = range;
            if (isUnconstrained)
                specification.shapes = catchRecoverableErrors([&] {
                                           return findValidInputShapes(model, context);
                                       }).value_or(sample.shapes);
        };
    };
    std::vector<InputAttempt> attempts;
    if (prefersLargeSizes && isUnconstrained && std::ranges::any_of(index.nodes(), hasSignalWindow))
        attempts.emplace_back(useValidShapes(ElementRange::Default));
    SymbolSizes batchOfTwo;
    for (const auto& [symbol, size] : resolveSymbolSizes(index, sample)) {
        if (size == 1)
            batchOfTwo[symbol] = 2;
    }
    for (const SymbolSizes& sizes : {batchOfTwo, matchStaticAxes(index)}) {
        if (prefersLargeSizes && !sizes.empty())
            attempts.emplace_back(
                [sizes](InputSpecification& specification) { specification.sizes.insert_range(sizes); });
    }
    attempts.emplace_back();
    if (sample.given.size() < index.getRequiredInputs().size()) {
        for (const ElementRange range : {ElementRange::Default, ElementRange::Positive, ElementRange::Zero})
            attempts.emplace_back(useValidShapes(range));
    }
    return attempts;
}

} // namespace lapidary
