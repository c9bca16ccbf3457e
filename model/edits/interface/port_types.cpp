#include "model/edits/interface/port_edits.h"

#include "model/edits/nodes/attributes.h"
#include "model/ir/graph/dead_code.h"
#include "model/ir/graph/references.h"
#include "model/ir/shapes/shape_text.h"

namespace lapidary {
namespace {

/// Removes the nodes that `values` do not depend on, which may use operators that the runtime does not support.
Model extractProducerSubgraph(const Model& model, std::span<const ValueId> values)
{
    const Index& index = model.index();
    const LiveSet liveSet = computeLiveSet(index, values);
    return model.applyMutation([&](Draft& draft) {
        removeAllExcept(draft, index, liveSet);
        draft.skeleton().clear_training_info();
        draft.graph()->clear_output();
        for (const ValueId id : values)
            draft.graph()->add_output()->set_name(index.value(id).name);
    });
}

bool hasDataDependentShape(const Node& node)
{
    return std::ranges::any_of(std::array{"Compress", "If", "Loop", "NonMaxSuppression", "NonZero", "Unique"},
                               [&](const char* opType) { return isOp(*node.proto, opType); });
}

ValueType getRuntimeValueType(const RuntimeValue& runtimeValue)
{
    if (runtimeValue.isTensor())
        return {TypeKind::Tensor, runtimeValue.tensor.type, Shape(runtimeValue.tensor.dims.size())};
    ValueType type{runtimeValue.kind == RuntimeValue::Kind::Sequence ? TypeKind::Sequence
                   : runtimeValue.kind == RuntimeValue::Kind::Map    ? TypeKind::Map
                                                                     : TypeKind::Optional,
                   runtimeValue.kind == RuntimeValue::Kind::Map ? runtimeValue.tensor.type : 0};
    if (!runtimeValue.items.empty())
        type.contained.emplace_back(getRuntimeValueType(runtimeValue.items.front())).shape.reset();
    return type;
}

/// Multiples of the first run's sizes, which stay divisible by strides. Throws if an input has no rank.
InputSpecification scaleInputSizes(const Index& index, const std::map<std::string, std::int64_t>& sizes,
                                   const Inputs& inputs)
{
    InputSpecification scaled{.seed = 1};
    for (const auto& [symbol, size] : sizes)
        scaled.sizes[symbol] = size * (2 + std::ssize(scaled.sizes) % 3);
    for (const auto& [name, runtimeValue] : inputs) {
        std::optional<Shape> shape = getDeclaredType(index, index.find(name)).shape;
        if (!shape)
            throwError(DiagnosticCode::UnknownType, Tr::tr("`%1` has no shape."), name);
        for (size_t axis = 0; axis < std::min(shape->size(), runtimeValue.tensor.dims.size()); ++axis) {
            if (!(*shape)[axis].isKnown())
                (*shape)[axis].size = 2 * runtimeValue.tensor.dims[axis];
        }
        scaled.shapes[name] = *shape;
    }
    return scaled;
}

} // namespace

PortTypes findPortTypes(const Model& model, std::span<const ValueId> ports, std::span<const NamedArgument> overrides,
                        std::span<const NamedArgument> sizes, QStringList& notes, const Context& context)
{
    const Index& index = model.index();
    const InputSpecification specification = sizes.empty() ? InputSpecification() : parseInputSizes(index, sizes);
    PortTypes found;
    for (const auto& [name, text] : overrides) {
        if (!std::ranges::contains(ports, index.find(name)))
            throwError(DiagnosticCode::InvalidArgument, Tr::tr("A type is specified for `%1`, which is not one of %2."),
                       name, formatQuotedList(getValueNames(index, ports)));
        found[index.find(name)] = parseType(text);
    }
    std::vector<ValueId> unknown;
    for (const ValueId id : ports) {
        if (found.contains(id))
            continue;
        const bool isPort = index.value(id).isInput || std::ranges::contains(index.scope(mainScope).outputs, id);
        found[id] = isPort ? getDeclaredOrInferredType(model, id, context) : inferValueType(model, id, context);
        if (index.value(id).sparseInitializer)
            found[id].kind = TypeKind::Tensor;
        if (!isDeclarable(found[id]) && !index.value(id).isInput)
            unknown.push_back(id);
    }
    if (unknown.empty())
        return found;

    const Result<PortTypes> runtimeTypes =
        catchErrors([&] { return inferTypesByExecution(model, unknown, specification, context); });
    context.throwIfCancelled();
    for (const ValueId id : unknown) {
        const std::string_view name = index.value(id).name;
        if (runtimeTypes) {
            found[id] = refineType(found[id], runtimeTypes->at(id));
            notes << Tr::tr("Inference cannot determine the type of `%1`. A trial run produced %2.")
                         .arg(name, formatType(found[id]));
        } else if (getInnermostType(found[id]).element != 0) {
            notes << Tr::tr("`%1` has no shape, because inference cannot determine it and a trial run failed: %2")
                         .arg(name, runtimeTypes.error().message);
        } else {
            throwError({runtimeTypes.error().code,
                        Tr::tr("Inference cannot determine the type of `%1`, so specify one, such as "
                               "float32[1,8]. A trial run failed: %2")
                            .arg(name, runtimeTypes.error().message),
                        noId, id});
        }
    }
    return found;
}

void declarePort(onnx::ValueInfoProto& info, const Index& index, ValueId id, const ValueType& type)
{
    const Value& value = index.value(id);
    if (value.declared)
        info = *value.declared;
    if (!value.declared || convertTypeFromProto(info.type()) != type)
        setDeclaration(info, value.name, type);
}

std::vector<EditParameter> appendPortTypeParameters(std::vector<EditParameter> own)
{
    own.push_back({"types", "--type", "Declare it so, such as x=float32[N,64], and not as inferred", {}, "NAME=TYPE"});
    own.push_back({"sizes",
                   "--size",
                   "A symbol's size or an input's shape in a trial run, where inference cannot determine a type",
                   {},
                   "NAME=SIZE"});
    return own;
}

InputSpecification parseInputSizes(const Index& index, std::span<const NamedArgument> sizes)
{
    InputSpecification specification;
    const std::vector<std::string> symbols = Symbols(index).getInputNames();
    for (const auto& [name, text] : sizes) {
        if (std::ranges::contains(index.getRequiredInputs(), index.find(name)))
            specification.shapes[name] = getValueOrThrow(parseShape(text));
        else if (!std::ranges::contains(symbols, name))
            throwError(
                DiagnosticCode::UnknownName,
                Tr::tr("Cannot set the size of `%1`: it is neither an input nor a symbol of one. The symbols are: %2."),
                name, formatQuotedList(symbols));
        else if (const std::optional<std::int64_t> size = getValueOrThrow(parseDim(text)).size)
            specification.sizes[name] = *size;
        else
            throwError(DiagnosticCode::InvalidArgument,
                       Tr::tr("The size of `%1` must be an integer, which `%2` is not."), name, text);
    }
    return specification;
}

PortTypes inferTypesByExecution(const Model& model, std::span<const ValueId> values,
                                const InputSpecification& specification, const Context& context)
{
    const Model part = extractProducerSubgraph(model, values);
    const Index& index = part.index();
    const Inputs inputs = prepareInputs(part, specification);
    const RunResult first = runModel(part, inputs, {.optimizes = false}, context);

    const std::map<std::string, std::int64_t> sizes = resolveSymbolSizes(index, specification);
    InputSpecification scaled;
    Result<RunResult> second = std::unexpected(Diagnostic{});
    if (std::ranges::none_of(index.nodes(), hasDataDependentShape)) {
        second = catchErrors([&] {
            scaled = scaleInputSizes(index, sizes, inputs);
            return runModel(part, prepareInputs(part, scaled), {.optimizes = false}, context);
        });
    }

    PortTypes types;
    for (const ValueId id : values) {
        const std::string_view name = model.index().value(id).name;
        ValueType& type = types[id] = getRuntimeValueType(*first.find(name));
        const std::vector<std::int64_t>& dims = first.find(name)->tensor.dims;
        if (!type.shape || !second || second->find(name)->tensor.dims.size() != dims.size())
            continue;
        for (size_t axis = 0; axis < dims.size(); ++axis) {
            const std::int64_t secondSize = second->find(name)->tensor.dims[axis];
            std::vector<std::string> matchingSymbols;
            for (const auto& [symbol, size] : sizes) {
                if (size == dims[axis] && scaled.sizes.at(symbol) == secondSize)
                    matchingSymbols.push_back(symbol);
            }
            if (secondSize == dims[axis])
                (*type.shape)[axis].size = secondSize;
            else if (matchingSymbols.size() == 1)
                (*type.shape)[axis].symbol = matchingSymbols.front();
        }
    }
    return types;
}

} // namespace lapidary
