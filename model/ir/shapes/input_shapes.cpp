#include "model/ir/shapes/input_shapes.h"

#include "model/base/text.h"
#include "model/ir/draft.h"
#include "model/ir/graph/references.h"
#include "model/ir/shapes/shape_text.h"

namespace lapidary {
namespace {

/// The effect of changed input shapes on the downstream declarations.
struct InputChangeEffects {
    std::vector<ValueId> resized;  ///< A static dimension changed, which invalidates downstream dimensions.
    std::vector<ValueId> reranked; ///< The rank changed, which also invalidates downstream ranks.
    std::map<std::string, Dim> symbols;
};

InputChangeEffects computeInputChangeEffects(const Index& index, const InputShapes& inputs, const Symbols& names)
{
    InputChangeEffects result;
    // A symbol is replaced if all axes that used it now have the same size, and becomes unknown otherwise.
    const auto recordReplacement = [&](const std::string& symbol, const Dim& newDim) {
        const auto [entry, isFirst] = result.symbols.try_emplace(symbol, newDim);
        if (!isFirst && entry->second != newDim)
            entry->second = {};
    };
    for (const ValueId id : index.scope(mainScope).inputs) {
        const std::optional<Shape> before = getDeclaredShape(index, id);
        if (!before)
            continue;
        const Shape& after = inputs.contains(id) ? inputs.at(id) : *before;
        if (after.size() != before->size()) {
            result.resized.push_back(id);
            result.reranked.push_back(id);
            continue;
        }
        for (const auto& [oldDim, newDim] : std::views::zip(*before, after)) {
            if (oldDim.size && oldDim != newDim)
                result.resized.push_back(id);
            if (!oldDim.symbol.empty())
                recordReplacement(oldDim.symbol, newDim);
        }
    }
    std::erase_if(result.symbols, [](const auto& entry) { return entry.first == entry.second.symbol; });
    for (const auto& [text, newDim] : std::map(result.symbols)) { // if `past + 1` changed, `past` becomes unknown
        for (const std::string& symbol : collectSymbols(names.read({.symbol = text})))
            result.symbols.try_emplace(symbol);
    }
    return result;
}

std::vector<ValueId> findMatchingValues(const Index& index, const std::string& pattern,
                                        std::span<const ValueId> candidates, bool areInputs)
{
    const ValueId exact = index.find(pattern);
    if (std::ranges::contains(candidates, exact))
        return {exact};
    if (areInputs && exact != noId && index.value(exact).isInput)
        throwError(DiagnosticCode::InvalidShape,
                   Tr::tr("Cannot reshape `%1`: it has a default value, which determines its shape."), pattern);
    std::vector<ValueId> matches;
    std::vector<std::string> names;
    for (const ValueId id : candidates) {
        if (matchesWildcard(names.emplace_back(index.value(id).name), pattern))
            matches.push_back(id);
    }
    if (matches.empty())
        throwError(DiagnosticCode::UnknownName, (areInputs ? Tr::tr("There is no input `%1`. The inputs are: %2.")
                                                           : Tr::tr("There is no output `%1`. The outputs are: %2."))
                                                    .arg(pattern, formatQuotedList(names)));
    return matches;
}

} // namespace

Model setInputShapes(const Model& model, const InputShapes& inputs, std::map<std::string, Dim> symbols)
{
    const Index& index = model.index();
    const Symbols names(index);
    InputChangeEffects effects = computeInputChangeEffects(index, inputs, names);
    const std::vector<bool> resized = index.markDownstreamValues(effects.resized);
    const std::vector<bool> reranked = index.markDownstreamValues(effects.reranked);
    const std::map<std::string, Dim> inInputs = symbols;
    symbols.merge(effects.symbols);

    return model.applyMutation([&](Draft& draft) {
        draft.forEachDeclaration([&](onnx::ValueInfoProto& info, ScopeId scope, ValueId id) {
            const ValueType declared = convertTypeFromProto(info.type());
            const bool isMainInput = id != noId && index.value(id).isInput && index.value(id).scope == mainScope;
            ValueType type = declared.mapAxes([&](const Dim& dim) {
                if (isMainInput)
                    return names.substitute(dim, inInputs);
                return id != noId && resized[id] ? Dim{} : names.substitute(dim, symbols);
            });
            if (inputs.contains(id))
                getInnermostType(type).shape = inputs.at(id);
            else if (id != noId && reranked[id] && !(scope == mainScope && index.value(id).isOutput))
                type = removeShapes(type); // a main output must have a shape
            if (type != declared)
                storeType(type, *info.mutable_type());
        });
    });
}

std::int64_t chooseAxisSize(const Shape& shape, size_t axis)
{
    // A decoder's cache is also four-dimensional, but only its length is dynamic.
    const bool hasDynamicSpatialDims =
        shape.size() >= 3 &&
        std::ranges::count(shape | std::views::drop(1), std::optional<std::int64_t>(), &Dim::size) >= 2;
    const bool isImage = hasDynamicSpatialDims &&
                         std::ranges::any_of(shape, [](const Dim& dim) { return dim.size == 1 || dim.size == 3; });
    if (axis == 0 && shape.size() > 1)
        return 1;
    // Many dynamic axes would multiply to billions of elements.
    if (std::ranges::count(shape | std::views::drop(1), std::optional<std::int64_t>(), &Dim::size) > 3)
        return 3;
    return isImage ? 224 : 16;
}

std::map<std::string, std::int64_t> chooseSymbolSizes(const Index& index, std::map<std::string, std::int64_t> sizes)
{
    // A decoder's mask covers its cache and its new tokens, so a "total" is the sum of the other lengths.
    const Symbols symbols(index);
    std::map<std::string, std::int64_t> lengths;
    std::set<std::string> totals;
    for (const ValueId id : index.getRequiredInputs()) {
        const Shape shape = getDeclaredShape(index, id).value_or(Shape());
        for (size_t axis = 0; axis < shape.size(); ++axis) {
            for (const std::string& name :
                 shape[axis].symbol.empty() ? std::vector<std::string>() : collectSymbols(symbols.read(shape[axis]))) {
                if (toQt(name).contains("total", Qt::CaseInsensitive))
                    totals.insert(name);
                else if (const auto size = sizes.emplace(name, chooseAxisSize(shape, axis)).first->second; axis > 0)
                    lengths[name] = size;
            }
        }
    }
    for (const std::string& name : totals)
        sizes.emplace(name,
                      std::max<std::int64_t>(1, std::ranges::fold_left(lengths | std::views::values, 0, std::plus())));
    return sizes;
}

InputShapes resolveShapes(const Index& index, std::span<const NamedArgument> settings,
                          std::span<const ValueId> candidates, bool areInputs)
{
    InputShapes shapes;
    for (const auto& [pattern, text] : settings) {
        for (const ValueId id : findMatchingValues(index, pattern, candidates, areInputs)) {
            ValueType type = getDeclaredType(index, id);
            const TypeKind kind = getInnermostType(type).kind;
            if (areInputs && kind != TypeKind::Tensor && kind != TypeKind::SparseTensor)
                throwError(DiagnosticCode::TypeMismatch, Tr::tr("`%1` is of type %2, which has no shape."),
                           index.value(id).name, formatType(type));
            const Result<Shape> shape =
                parseShape(text, shapes.contains(id) ? shapes.at(id) : getInnermostType(type).shape);
            if (!shape)
                throwError(shape.error().code, Tr::tr("Cannot set `%1` to `%2`. %3"), index.value(id).name, text,
                           shape.error().message);
            shapes[id] = *shape;
        }
    }
    return shapes;
}

} // namespace lapidary
