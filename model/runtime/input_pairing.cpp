#include "model/runtime/inputs.h"

#include "model/base/text.h"
#include "model/ir/shapes/shape_text.h"
#include "model/ir/shapes/shapes.h"
#include "model/tensor/comparison/value_error.h"

namespace lapidary {
namespace {

/// Pairs by name, and the rest by position. An unmatched name is paired with an empty name.
NamePairs pairNames(const Index& reference, std::vector<ValueId> referenceIds, const Index& candidate,
                    const std::vector<ValueId>& candidateIds)
{
    NamePairs pairs;
    for (const ValueId id : candidateIds) {
        const std::string name(candidate.value(id).name);
        pairs.emplace_back(std::erase(referenceIds, reference.find(name)) > 0 ? name : "", name);
    }
    auto rest = referenceIds.begin();
    for (auto& [name, partner] : pairs) {
        if (name.empty() && rest != referenceIds.end())
            name = reference.value(*rest++).name;
    }
    for (; rest != referenceIds.end(); ++rest)
        pairs.emplace_back(reference.value(*rest).name, "");
    return pairs;
}

bool isUnusedValue(const Index& index, ValueId id)
{
    return index.value(id).uses.empty() && !index.value(id).isOutput;
}

NamePairs pairInputs(const Index& reference, const Index& candidate)
{
    // An unused input that only the reference has must not be paired by position.
    std::vector<ValueId> referenceIds = reference.getRequiredInputs();
    if (referenceIds.size() > candidate.getRequiredInputs().size())
        std::erase_if(referenceIds, [&](ValueId id) {
            return isUnusedValue(reference, id) && candidate.find(reference.value(id).name) == noId;
        });
    return pairNames(reference, referenceIds, candidate, candidate.getRequiredInputs());
}

} // namespace

std::vector<Inputs> adaptInputsToReference(const Model& reference, const Model& candidate, Inputs inputs,
                                           bool overridesShapes)
{
    const Index& index = reference.index();
    Inputs renamed;
    for (const auto& [referenceName, candidateName] : pairInputs(index, candidate.index())) {
        if (referenceName.empty())
            continue;
        if (auto entry = inputs.extract(candidateName))
            renamed[referenceName] = std::move(entry.mapped());
        else
            throwError(
                DiagnosticCode::InvalidInput,
                Tr::tr(
                    "The first model has an input `%1` that the second lacks, so they cannot run on the same inputs."),
                referenceName);
    }
    std::erase_if(inputs, [&](const auto& entry) {
        return !std::ranges::contains(index.getOverridableInitializers(), index.find(entry.first));
    });
    renamed.merge(inputs);
    const auto isMissing = [&](ValueId id) { return !renamed.contains(std::string(index.value(id).name)); };
    if (std::ranges::any_of(index.getRequiredInputs(), isMissing))
        renamed.merge(prepareInputs(reference));

    std::int64_t parts = 1;
    std::map<std::string, size_t> batchAxes;
    for (auto& [name, value] : renamed) {
        const ValueType type = getDeclaredType(index, index.find(name));
        if (!value.isTensor() || type.kind != TypeKind::Tensor)
            continue;
        if (value.tensor.type != type.element)
            value.tensor = castTensor(value.tensor, type.element);
        if (overridesShapes || !areTypesIncompatible(type, {TypeKind::Tensor, 0, makeStaticShape(value.tensor.dims)}))
            continue;
        const Dims& dims = value.tensor.dims;
        std::vector<size_t> differing;
        for (size_t axis = 0; axis < dims.size() && dims.size() == type.shape->size(); ++axis) {
            if ((*type.shape)[axis].size.value_or(dims[axis]) != dims[axis])
                differing.push_back(axis);
        }
        const std::int64_t referenceBatchSize = differing.size() == 1 ? *(*type.shape)[differing[0]].size : 0;
        if (referenceBatchSize == 0 || dims[differing[0]] % referenceBatchSize != 0 || dims[differing[0]] == 0 ||
            (parts > 1 && parts != dims[differing[0]] / referenceBatchSize))
            throwError(DiagnosticCode::InvalidInput,
                       Tr::tr("The reference model accepts `%1` only as %2, and the run has %3. Use the reference "
                              "model's sizes."),
                       name, formatShape(type.shape), formatShape(makeStaticShape(dims)));
        parts = dims[differing[0]] / referenceBatchSize;
        batchAxes[name] = differing[0];
    }
    std::vector<Inputs> sets(parts, renamed);
    for (const auto& [part, set] : std::views::enumerate(sets)) {
        for (const auto& [name, axis] : batchAxes)
            set[name].tensor =
                extractBatchSample(set[name].tensor, axis, parts, part, set[name].tensor.dims[axis] / parts);
    }
    return sets;
}

bool contradictsInputs(const Index& index, const Inputs& inputs)
{
    return std::ranges::any_of(inputs, [&](const auto& entry) {
        const auto& [name, value] = entry;
        return value.isTensor() && index.find(name) != noId &&
               getDeclaredType(index, index.find(name)).kind == TypeKind::Tensor &&
               areTypesIncompatible(getDeclaredType(index, index.find(name)),
                                    {TypeKind::Tensor, 0, makeStaticShape(value.tensor.dims)});
    });
}

Inputs prepareCommonInputs(const Model& reference, const Model& candidate, InputSpecification specification)
{
    const bool isAllRandom = specification.given.empty() && specification.shapes.empty();
    for (const auto& [referenceName, candidateName] : pairInputs(reference.index(), candidate.index())) {
        if (referenceName.empty() || candidateName.empty())
            continue;
        const auto renameToCandidate = [&](auto& byName) {
            if (candidate.index().find(referenceName) == noId && byName.contains(referenceName))
                byName.emplace(candidateName, std::move(byName.extract(referenceName).mapped()));
        };
        renameToCandidate(specification.given);
        renameToCandidate(specification.shapes);
        const Shape referenceShape =
            getDeclaredShape(reference.index(), reference.index().find(referenceName)).value_or(Shape());
        Shape common =
            getDeclaredShape(candidate.index(), candidate.index().find(candidateName)).value_or(referenceShape);
        bool isConstrained = false;
        for (const auto& [dim, other] : std::views::zip(common, referenceShape)) {
            if (!dim.size && other.size && !specification.sizes.contains(dim.symbol)) {
                dim = other;
                isConstrained = true;
            }
        }
        if (isConstrained && isAllRandom)
            specification.shapes.emplace(candidateName, common);
    }
    return castInputs(candidate.index(), prepareInputs(candidate, specification));
}

std::uint64_t countInputBytes(const Inputs& inputs)
{
    std::uint64_t bytes = 0;
    for (const RuntimeValue& value : inputs | std::views::values)
        bytes += value.tensor.bytes ? value.tensor.bytes->size() : 0;
    return bytes;
}

Inputs castInputs(const Index& index, Inputs inputs)
{
    for (auto& [name, value] : inputs) {
        const ElementType element = index.find(name) == noId ? 0 : getDeclaredType(index, index.find(name)).element;
        if (value.isTensor() && element != 0 && value.tensor.type != element)
            value.tensor = castTensor(value.tensor, element);
    }
    return inputs;
}

NamePairs pairOutputs(const Index& reference, const Index& candidate)
{
    return pairNames(reference, reference.scope(mainScope).outputs, candidate, candidate.scope(mainScope).outputs);
}

} // namespace lapidary
