#include "model/edits/compose/merge_models.h"

#include "model/edits/result_check.h"
#include "model/ir/graph/dead_code.h"
#include "model/ir/graph/references.h"
#include "model/passes/opset/conversion.h"

#include <absl/container/flat_hash_set.h>

namespace lapidary {
namespace {

QString getModelLabel(size_t side)
{
    return side == 0 ? Tr::tr("the first model") : Tr::tr("the second model");
}

/// Calls `callback`, and prefixes any error message with the label of the model `side`.
auto callWithModelLabel(size_t side, const auto& callback)
{
    auto result = catchErrors(callback);
    if (!result && result.error().code != DiagnosticCode::Cancelled)
        throwError(result.error().code, Tr::tr("In %1: %2"), getModelLabel(side), result.error().message);
    return getValueOrThrow(std::move(result));
}

/// A model that does not run here is merged unverified, because the merge cannot make it less runnable.
void verifyUpgrade(const Model& original, MergeState& sides, size_t side, const Context& context)
{
    EditResult upgraded{sides.models[side]};
    const Result<void> verified =
        catchRecoverableErrors([&] { EditVerifier(validateAndSortGraph(original), {}).verifyEdit(upgraded, context); });
    sides.models[side] = upgraded.model;
    if (verified)
        return;
    const QString message =
        Tr::tr("The upgrade of %1 is not verified. %2").arg(getModelLabel(side), verified.error().message);
    if (verified.error().code != DiagnosticCode::NotVerified)
        throwOverridableError(verified.error().code, message);
    sides.notes << message;
}

std::vector<Port> findPortsByName(const MergeState& sides, const std::string& name,
                                  const std::vector<Port>& defaultPorts)
{
    std::vector<Port> ports;
    for (const size_t side : {0, 1}) {
        if (const ValueId id = sides.index(side).find(name); id != noId)
            ports.push_back({side, id});
    }
    if (ports.empty() && (name.starts_with("1:") || name.starts_with("2:"))) {
        const size_t side = name[0] - '1';
        return {{side, callWithModelLabel(side, [&] { return findMainValue(sides.index(side), name.substr(2)); })}};
    }
    if (ports.empty())
        throwError(DiagnosticCode::UnknownName, Tr::tr("Neither model has a value `%1`."), name);
    const auto isDefaultPort = [&](Port port) { return std::ranges::contains(defaultPorts, port); };
    if (std::ranges::any_of(ports, isDefaultPort))
        std::erase_if(ports, std::not_fn(isDefaultPort));
    else
        ports.resize(1);
    return ports;
}

std::vector<Port> resolvePortNames(const MergeState& sides, const std::vector<std::string>& names,
                                   const std::vector<Port>& defaultPorts)
{
    std::vector<Port> selected;
    for (const std::string& name : names) {
        for (const Port port : findPortsByName(sides, name, defaultPorts)) {
            if (!std::ranges::contains(selected, port))
                selected.push_back(port);
        }
    }
    return names.empty() ? defaultPorts : selected;
}

using NameSet = absl::flat_hash_set<std::string_view>;

/// The names used by each model, and the unique names generated so far.
struct NamePool {
    std::array<NameSet, 2> sides;
    std::unordered_set<std::string> added;

    std::string makeUnique(std::string_view requested)
    {
        for (;;) {
            if (std::string name = reserveUniqueName(std::string(requested), added);
                !sides[0].contains(name) && !sides[1].contains(name))
                return name;
        }
    }
};

/// Includes internal declarations, because tools number unknown dimensions from `unk__0` in every model.
std::set<std::string> collectDeclaredSymbols(const Index& index)
{
    const Symbols symbols(index);
    std::set<std::string> texts;
    for (const Value& value : index.values()) {
        const std::optional<Shape> shape =
            value.declared ? getInnermostShape(convertTypeFromProto(value.declared->type())) : std::nullopt;
        texts.insert_range(shape.value_or(Shape()) | std::views::transform(&Dim::symbol));
    }
    texts.erase("");
    std::set<std::string> names;
    for (const std::string& text : texts)
        names.insert_range(collectSymbols(symbols.read({.symbol = text})));
    return names;
}

/// Returns the value names of the main graph and its subgraphs.
NameSet collectMainValueNames(const Index& index)
{
    NameSet names(index.values().size());
    for (const Value& value : index.values()) {
        if (index.getRootScope(value.scope) == mainScope)
            names.emplace(value.name);
    }
    return names;
}

void resolveValueNameConflicts(MergeState& sides, std::array<NameChanges, 2>& changes)
{
    std::set<Port> ports(std::from_range, sides.inputs);
    ports.insert_range(sides.outputs);
    NamePool names{{collectMainValueNames(sides.index(0)), collectMainValueNames(sides.index(1))}};

    // Names that the first model releases to the second's inputs and outputs.
    std::unordered_set<std::string_view> releasedNames;
    for (const auto& [id, value] : std::views::enumerate(sides.index(1).values())) {
        const std::string_view name = value.name;
        const Port port{1, static_cast<ValueId>(id)};
        if (const auto source = sides.sources.find(port.value); source != sides.sources.end() && !ports.contains(port))
            continue; // it is renamed to its source
        if (sides.index(1).getRootScope(value.scope) != mainScope || !names.sides[0].contains(name))
            continue;
        if (!ports.contains(port))
            changes[1].values[port.value] = names.makeUnique(name);
        else if (ports.contains({0, sides.index(0).find(name)}))
            throwError(DiagnosticCode::AmbiguousName,
                       Tr::tr("Both models contribute an input or output named `%1`. "
                              "Add a prefix to one model, or connect the two."),
                       name);
        else
            releasedNames.insert(value.name);
    }
    for (const auto& [id, value] : std::views::enumerate(sides.index(0).values())) {
        if (releasedNames.contains(value.name) && sides.index(0).getRootScope(value.scope) == mainScope)
            changes[0].values[id] = names.makeUnique(value.name);
    }
    for (const size_t side : {0, 1}) {
        for (const ValueId id : sides.index(side).getOverridableInitializers()) {
            if (changes[side].values.contains(id) && sides.models[side].index().isOverridable(id))
                sides.notes << Tr::tr("The overridable weight `%1` of %2 is now `%3`.")
                                   .arg(sides.value({side, id}).name, getModelLabel(side), changes[side].values[id]);
        }
    }
}

void resolveNodeNameConflicts(const MergeState& sides, NameChanges& changes)
{
    NamePool names;
    for (const size_t side : {0, 1}) {
        for (const NodeId id : sides.index(side).scope(mainScope).nodes)
            names.sides[side].insert(sides.index(side).node(id).proto->name());
    }

    for (const NodeId id : sides.index(1).scope(mainScope).nodes) {
        if (const std::string& name = sides.index(1).node(id).proto->name();
            !name.empty() && names.sides[0].contains(name))
            changes.nodes[id] = names.makeUnique(name);
    }
}

/// Identical functions may call functions that differ, so they are shared only if all same-named pairs are equal.
void resolveFunctionNameConflicts(const MergeState& sides, NameChanges& changes)
{
    std::unordered_set<std::string> usedNames;
    for (const Model& model : sides.models)
        usedNames.insert_range(model.skeleton().functions() | std::views::transform(&onnx::FunctionProto::name));
    bool anyDiffers = false;
    for (const auto& [id, scope] : std::views::enumerate(sides.index(1).scopes())) {
        for (const onnx::FunctionProto& other : sides.models[0].skeleton().functions()) {
            if (scope.function && isSameFunction(*scope.function, other)) {
                changes.functions[id] = reserveUniqueName(other.name(), usedNames);
                anyDiffers |= scope.function->SerializeAsString() != other.SerializeAsString();
            }
        }
    }
    if (!anyDiffers)
        changes.functions.clear();
}

/// Changes value ids: inputs with the same source become one value, and connected inputs lose their initializers.
void applyRenamesToSecondModel(MergeState& sides, const NameChanges& changes)
{
    const Model old = sides.models[1];
    const auto hasDefinitionOrValueInfo = [&](ValueId id) {
        const Value& value = old.index().value(id);
        return value.isInitializer() ||
               std::ranges::contains(old.graph().value_info(), value.name, &onnx::ValueInfoProto::name);
    };
    const auto removeDefinitions = [&](Draft& draft) {
        for (const ValueId id : sides.sources | std::views::keys) {
            removeInitializer(draft, old.index().value(id));
            eraseNamed(*draft.graph()->mutable_value_info(), old.index().value(id).name);
        }
    };
    const Model stripped = std::ranges::any_of(sides.sources | std::views::keys, hasDefinitionOrValueInfo)
                               ? old.applyMutation(removeDefinitions)
                               : old;
    sides.models[1] = changes.applyToModel(stripped); // inputs are indexed first, so `stripped` still has the old ids
    for (auto* ports : {&sides.inputs, &sides.outputs}) {
        for (Port& port : *ports) {
            if (port.side == 1)
                port.value = sides.index(1).find(old.index().value(port.value).name);
        }
    }
}

} // namespace

bool isSameFunction(const onnx::FunctionProto& a, const onnx::FunctionProto& b)
{
    return a.name() == b.name() && a.domain() == b.domain() && a.overload() == b.overload();
}

void unifyOpsetVersions(MergeState& sides, bool force, const Context& context)
{
    std::map<std::string, int> maxVersions;
    for (const Model& model : sides.models) {
        for (const onnx::OperatorSetIdProto& entry : model.skeleton().opset_import()) {
            int& version = maxVersions[isDefaultDomain(entry.domain()) ? "" : entry.domain()];
            version = std::max(version, static_cast<int>(entry.version()));
        }
    }
    for (const size_t side : {0, 1}) {
        const Model original = sides.models[side];
        for (const auto& [domain, version] : maxVersions) {
            const int old = sides.index(side).opset(domain);
            if (old == 0 || old == version)
                continue;
            Model& model = sides.models[side];
            model = callWithModelLabel(side, [&, name = domain, requested = version] {
                return upgradeOpset(model, name, requested, context);
            });
            sides.notes << formatMessage(Tr::tr("Upgraded %1 from version %2 to %3 of `%4`."), getModelLabel(side), old,
                                         version, getDomainDisplayName(domain));
        }
        if (sides.models[side] != original && !force)
            verifyUpgrade(original, sides, side, context);
    }
    const std::int64_t ir = std::max(sides.models[0].skeleton().ir_version(), sides.models[1].skeleton().ir_version());
    for (Model& model : sides.models)
        model = upgradeIrVersion(model, ir);
}

void resolveConnections(MergeState& sides, std::span<const NameMapping> connections, const Context& context)
{
    const Symbols firstSymbols(sides.index(0));
    const Symbols secondSymbols(sides.index(1));
    const std::set<std::string> firstDeclaredSymbols = collectDeclaredSymbols(sides.index(0));
    const std::set<std::string> secondDeclaredSymbols = collectDeclaredSymbols(sides.index(1));
    std::unordered_set<std::string> usedSymbols(std::from_range, firstDeclaredSymbols);
    usedSymbols.insert_range(secondDeclaredSymbols);
    std::map<std::string, Dim> symbols;

    for (const auto& [from, to] : connections) {
        const ValueId source = callWithModelLabel(0, [&] { return findMainValue(sides.index(0), from); });
        const ValueId input = callWithModelLabel(1, [&] {
            const ValueId id = sides.index(1).find(to);
            return id != noId && sides.index(1).value(id).isInput ? id : findInput(sides.index(1), to);
        });
        if (sides.sources.try_emplace(input, source).first->second != source)
            throwError(DiagnosticCode::NameConflict, Tr::tr("The input `%1` is connected twice. It accepts one value."),
                       to);
        const ValueType declared = getDeclaredType(sides.index(0), source);
        const bool isFullySpecified =
            declared.shape && std::ranges::all_of(*declared.shape, [&](const Dim& dim) {
                return dim.size || std::ranges::contains(firstSymbols.getInputNames(), dim.symbol);
            });
        const ValueType sourceType =
            isFullySpecified && isDeclarable(declared) ? declared : inferValueType(sides.models[0], source, context);
        const ValueType requested = getDeclaredType(sides.index(1), input);
        const auto throwTypeMismatch = [&] {
            throwError(DiagnosticCode::TypeMismatch,
                       Tr::tr("Cannot connect `%1` to `%2`: the first is %3, and the second requires %4. Change the "
                              "shape or type of one first."),
                       from, to, formatType(sourceType), formatType(requested));
        };
        if (areTypesIncompatible(sourceType, requested))
            throwTypeMismatch();
        sides.sourceTypes[input] = sourceType;
        for (size_t axis = 0; sourceType.shape && requested.shape && axis < sourceType.shape->size(); ++axis) {
            const Dim& sourceDim = (*sourceType.shape)[axis];
            const Dim& inputDim = (*requested.shape)[axis];
            if (inputDim.size && !sourceDim.size)
                sides.notes << formatMessage(
                    Tr::tr("`%1` must have size %2 on axis %3, because `%4` accepts no other size."), from,
                    formatDim(inputDim), axis, to);
            if (inputDim.symbol.empty())
                continue;
            // One symbol for two different sizes makes ONNX Runtime reuse a buffer of the wrong size.
            const bool isShared = firstDeclaredSymbols.contains(inputDim.symbol);
            const Dim resolvedDim = sourceDim.isKnown() ? sourceDim
                                    : isShared          ? Dim{.symbol = reserveUniqueName(inputDim.symbol, usedSymbols)}
                                                        : inputDim;
            if (const Dim& previousDim = symbols.try_emplace(inputDim.symbol, resolvedDim).first->second;
                previousDim.size && resolvedDim.size && previousDim != resolvedDim)
                throwTypeMismatch();
        }
    }
    for (const std::string& symbol : secondDeclaredSymbols) {
        if (symbols.contains(symbol) || !firstDeclaredSymbols.contains(symbol))
            continue;
        symbols[symbol].symbol = reserveUniqueName(symbol, usedSymbols);
        if (std::ranges::contains(secondSymbols.names(), symbol))
            sides.notes << Tr::tr("No connection binds the dimension `%1` of the second model to that of the first, so "
                                  "it is renamed to `%2`.")
                               .arg(symbol, symbols[symbol].symbol);
    }
    std::erase_if(symbols, [](const auto& entry) { return entry.first == entry.second.symbol; });
    sides.unconnected = sides.models[1];
    if (!symbols.empty())
        sides.models[1] = setInputShapes(sides.models[1], {}, symbols);
}

bool propagateConnectionTypes(MergeState& sides, const Context& context)
{
    const Model second = sides.models[1];
    std::vector<ValueId> refinedInputs;
    for (const auto& [input, sourceType] : sides.sourceTypes) {
        if (const ValueType declaredInputType = getDeclaredType(sides.unconnected.index(), input);
            refineType(declaredInputType, sourceType) != declaredInputType)
            refinedInputs.push_back(input);
    }
    if (refinedInputs.empty())
        return true;
    const Model retyped = second.applyMutation([&](Draft& draft) {
        draft.forEachDeclaration([&](onnx::ValueInfoProto& info, ScopeId /*scope*/, ValueId id) {
            if (std::ranges::contains(refinedInputs, id))
                storeType(refineType(getDeclaredType(second.index(), id), sides.sourceTypes.at(id)),
                          *info.mutable_type());
        });
    });
    const EditResult edited = updateValueInfo(retyped, refinedInputs, context);
    sides.models[1] = edited.model;
    return findNewErrors({sides.unconnected}, edited, context).empty();
}

void selectPorts(MergeState& sides, const MergeModels& edit)
{
    std::vector<Port> inputs;
    std::vector<Port> outputs;
    for (const size_t side : {0, 1}) {
        for (const ValueId id : sides.index(side).getRequiredInputs()) {
            if (side == 0 || !sides.sources.contains(id))
                inputs.push_back({side, id});
        }
        for (const ValueId id : sides.index(side).scope(mainScope).outputs) {
            if (side == 1 || !std::ranges::contains(sides.sources | std::views::values, id))
                outputs.push_back({side, id});
        }
    }
    sides.outputs = resolvePortNames(sides, edit.outputs, outputs);
    sides.inputs = resolvePortNames(sides, edit.inputs, inputs);
    for (const Port port : sides.inputs) {
        if (!std::ranges::contains(inputs, port))
            throwError(DiagnosticCode::InvalidArgument,
                       Tr::tr("`%1` cannot be an input of the result: it is connected, or is not an input."),
                       sides.value(port).name);
    }
}

void resolveNameConflicts(MergeState& sides)
{
    std::array<NameChanges, 2> changes;
    resolveValueNameConflicts(sides, changes);
    resolveNodeNameConflicts(sides, changes[1]);
    resolveFunctionNameConflicts(sides, changes[1]);
    sides.models[0] = changes[0].applyToModel(sides.models[0]);
    for (const auto& [input, source] : sides.sources) {
        const std::string name(sides.value({0, source}).name);
        if (std::ranges::contains(sides.outputs, Port{1, input}))
            sides.forwardedInputs.emplace(sides.value({1, input}).name, name);
        else
            changes[1].values[input] = name;
    }
    applyRenamesToSecondModel(sides, changes[1]);
}

} // namespace lapidary
