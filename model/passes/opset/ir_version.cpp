#include "model/passes/opset/conversion.h"

#include "model/ir/graph/dead_code.h"

namespace lapidary {
namespace {

int getMinIrVersionForType(ValueType type)
{
    using onnx::TensorProto;
    constexpr std::array<std::pair<ElementType, int>, 6> firstTypes{{{TensorProto::BFLOAT16, 4},
                                                                     {TensorProto::FLOAT8E4M3FN, 9},
                                                                     {TensorProto::UINT4, 10},
                                                                     {TensorProto::FLOAT4E2M1, 11},
                                                                     {TensorProto::FLOAT8E8M0, 12},
                                                                     {TensorProto::UINT2, 13}}};
    int version = type.kind == TypeKind::Optional || type.kind == TypeKind::SparseTensor ? 8 : minIrVersion;
    for (const auto& [first, since] : firstTypes)
        version = getInnermostType(type).element >= first ? std::max(version, since) : version;
    return version;
}

int getMinIrVersionForFunction(const onnx::FunctionProto& function)
{
    return !function.overload().empty() ? 10 : function.attribute_proto().empty() ? 8 : 9;
}

/// Visits each feature that requires a later IR version, except functions and the main graph's weights.
void forEachIrRequirement(const Model& model, const Shapes& shapes,
                          const std::function<void(int, const QString&)>& visit)
{
    const Index& index = model.index();
    for (const auto& [id, value] : std::views::enumerate(index.values())) {
        const ValueType& type = shapes.type(static_cast<ValueId>(id));
        if (value.sparseInitializer)
            visit(6, Tr::tr("`%1` is a sparse weight").arg(value.name));
        else if (const int version = getMinIrVersionForType(type); version > minIrVersion)
            visit(version, Tr::tr("`%1` is of type %2").arg(value.name, formatTypeName(type)));
        else if (value.initializer && value.scope != mainScope)
            visit(minIrVersionForNonInputInitializers, Tr::tr("`%1` is a weight of a subgraph").arg(value.name));
    }
    if (!model.skeleton().training_info().empty())
        visit(7, Tr::tr("the model has training graphs"));
    if (!model.skeleton().configuration().empty())
        visit(11, Tr::tr("the model has a multi-device configuration"));
}

} // namespace

Model upgradeIrVersion(const Model& model, std::int64_t version)
{
    const std::int64_t oldVersion = model.skeleton().ir_version();
    if (oldVersion >= version)
        return model;
    return model.applyMutation([&](Draft& draft) {
        draft.skeleton().set_ir_version(version);
        if (oldVersion >= minIrVersionForNonInputInitializers || version < minIrVersionForNonInputInitializers)
            return;
        for (ScopeId scope = 0; scope < std::ssize(model.index().scopes()); ++scope) {
            if (onnx::GraphProto* graph = draft.graph(scope))
                eraseIf(*graph->mutable_input(), [&](const onnx::ValueInfoProto& input) {
                    return model.index().value(model.index().find(input.name(), scope)).isInitializer();
                });
        }
    });
}

Model downgradeIrVersion(const Model& model, std::int64_t version, const Shapes& shapes)
{
    if (model.skeleton().ir_version() <= version)
        return model;
    QStringList lines;
    forEachIrRequirement(model, shapes, [&](int requiredVersion, const QString& feature) {
        if (requiredVersion > version)
            lines << formatMessage(Tr::tr("  %1, which was introduced in IR version %2."), feature, requiredVersion);
    });
    if (!lines.isEmpty())
        throwError(DiagnosticCode::UnsupportedConversion,
                   Tr::tr("Cannot convert to IR version %1:\n%2\nChoose IR version %3 or later."), version,
                   lines.join(u'\n'), computeMinIrVersion(model, shapes));

    std::set<ScopeId> unsupportedFunctions;
    for (const auto& [id, scope] : std::views::enumerate(model.index().scopes())) {
        if (scope.function && getMinIrVersionForFunction(*scope.function) > version)
            unsupportedFunctions.insert(static_cast<ScopeId>(id));
    }
    const Model inlined = inlineFunctions(model, unsupportedFunctions);
    return inlined.applyMutation([&](Draft& draft) {
        draft.skeleton().set_ir_version(version);
        for (const Value& value : inlined.index().values()) {
            if (version < minIrVersionForNonInputInitializers && value.initializer && !value.isInput &&
                value.scope == mainScope)
                setDeclaration(*draft.graph()->add_input(), value.name, getTensorType(*value.initializer));
        }
    });
}

std::int64_t computeMinIrVersion(const Model& model, const Shapes& shapes)
{
    int minVersion =
        std::max(minIrVersionForNonInputInitializers, getIrVersionForOpset(getStandardOpset(model.index())));
    forEachIrRequirement(model, shapes, [&](int requiredVersion, const QString&) {
        minVersion = std::max(minVersion, requiredVersion);
    });
    for (const onnx::FunctionProto& function : model.skeleton().functions())
        minVersion = std::max(minVersion, getMinIrVersionForFunction(function));
    return minVersion;
}

} // namespace lapidary
