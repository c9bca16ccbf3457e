#include "model/runtime/inputs.h"

#include "model/base/text.h"
#include "model/ir/graph/references.h"
#include "model/ir/shapes/input_shapes.h"

namespace lapidary {
namespace {

std::optional<Shape> findSpecifiedShape(const Index& index, const InputSpecification& specification, ValueId id)
{
    const std::string name(index.value(id).name);
    if (const auto given = specification.given.find(name);
        given != specification.given.end() && given->second.isTensor())
        return makeStaticShape(given->second.tensor.dims);
    const auto overridden = specification.shapes.find(name);
    return overridden == specification.shapes.end() ? std::nullopt : std::optional(overridden->second);
}

} // namespace

std::map<std::string, std::int64_t> resolveSymbolSizes(const Index& index, const InputSpecification& specification)
{
    std::map<std::string, std::int64_t> sizes;
    for (const auto list : {&Scope::inputs, &Scope::outputs}) {
        for (const ValueId id : index.scope(mainScope).*list) {
            const Shape declared = getDeclaredShape(index, id).value_or(Shape());
            const Shape chosen = findSpecifiedShape(index, specification, id).value_or(Shape());
            for (const auto& [dim, size] : std::views::zip(declared, chosen)) {
                if (!dim.symbol.empty() && size.size && declared.size() == chosen.size())
                    sizes.emplace(dim.symbol, *size.size);
            }
        }
    }
    sizes.insert_range(specification.sizes);

    return chooseSymbolSizes(index, sizes);
}

ValueId getInputByName(const Index& index, const std::string& name)
{
    const ValueId id = index.find(name);
    return id != noId && index.value(id).isInput ? id : findInput(index, name);
}

Inputs prepareInputs(const Model& model, const InputSpecification& specification)
{
    const Index& index = model.index();
    for (const std::string& name : specification.given | std::views::keys)
        getInputByName(index, name);
    for (const std::string& name : specification.shapes | std::views::keys) {
        if (!std::ranges::contains(index.scope(mainScope).outputs, index.find(name)))
            getInputByName(index, name);
    }
    const Symbols symbols(index);
    std::map<std::string, Dim> sizes;
    for (const auto& [name, size] : resolveSymbolSizes(index, specification))
        sizes[name] = {size};

    Inputs inputs = specification.given;
    for (const ValueId id : index.scope(mainScope).inputs) {
        const std::string name(index.value(id).name);
        if (inputs.contains(name) || (index.value(id).isInitializer() && !specification.shapes.contains(name)))
            continue;
        ValueType type = getDeclaredType(index, id);
        const std::optional<Shape> shape =
            findSpecifiedShape(index, specification, id).or_else([&] { return getInnermostShape(type); });
        if (!shape)
            throwError(
                DiagnosticCode::InvalidInput,
                Tr::tr("Cannot generate random data for the input `%1`: it has no shape. Provide a shape or a file."),
                name);
        Shape& fixed = getInnermostType(type).shape.emplace();
        for (size_t axis = 0; axis < shape->size(); ++axis)
            fixed.push_back({symbols.substitute((*shape)[axis], sizes).size.value_or(chooseAxisSize(*shape, axis))});
        inputs[name] = generateRandomInput(
            index, id, type, specification.seed + static_cast<unsigned>(inputs.size()) * 7919, specification.range);
    }
    return inputs;
}

std::optional<Inputs> negateBooleanInputs(Inputs inputs, const Inputs& given)
{
    bool hasBooleanInput = false;
    for (auto& [name, value] : inputs) {
        if (value.isTensor() && value.tensor.type == onnx::TensorProto::BOOL && value.tensor.count() == 1 &&
            !given.contains(name)) {
            value.tensor = makeTensorFromIntegers(value.tensor.type, value.tensor.dims,
                                                  Dims{1 - readIntegers(value.tensor, 0, 1).front()});
            hasBooleanInput = true;
        }
    }
    return hasBooleanInput ? std::optional(inputs) : std::nullopt;
}

} // namespace lapidary
