#include "model/passes/precision/precision_plan.h"

#include "model/analysis/operator_schema.h"
#include "model/analysis/shape_inference.h"
#include "model/base/text.h"
#include "model/io/convert/option_text.h"
#include "model/ir/constant.h"
#include "model/ir/graph/references.h"
#include "model/passes/node_selection.h"
#include "model/tensor/float16.h"

namespace lapidary {
namespace {

/// ONNX Runtime's operators whose float operands all have one type, except a normalization's statistics.
bool isSingleTypeContribOperator(const onnx::NodeProto& node)
{
    constexpr std::array names{"Attention",
                               "BiasGelu",
                               "EmbedLayerNormalization",
                               "FastGelu",
                               "FusedMatMul",
                               "Gelu",
                               "GroupQueryAttention",
                               "MatMulNBits",
                               "MultiHeadAttention",
                               "QuickGelu",
                               "RotaryEmbedding",
                               "SkipLayerNormalization",
                               "SkipSimplifiedLayerNormalization"};
    return isOp(node, "SimplifiedLayerNormalization") ||
           (node.domain() == "com.microsoft" && std::ranges::contains(names, node.op_type()));
}

ElementType getSourcePrecision(ElementType type)
{
    if (type != onnx::TensorProto::FLOAT16 && type != onnx::TensorProto::FLOAT)
        throwError(DiagnosticCode::InvalidArgument, Tr::tr("Cannot convert to %1. Choose float16 or float32."),
                   getElementTypeName(type));
    return type == onnx::TensorProto::FLOAT ? onnx::TensorProto::FLOAT16 : onnx::TensorProto::FLOAT;
}

} // namespace

PrecisionPlan::PrecisionPlan(const Model& sourceModel, const Shapes& shapes, const PrecisionOptions& edit,
                             const std::map<ValueId, float>& maxAbsValues, const FallbackOptions& fallback,
                             const Context& context)
    : model(sourceModel), to(parseElementType(toQt(edit.type))), from(getSourcePrecision(to)), m_index(model.index()),
      m_shapes(shapes), m_edit(edit), m_maxAbsValues(maxAbsValues), m_reasons(m_index.nodes().size()),
      m_converted(m_index.values().size()), m_callers(m_index.scopes().size())
{
    for (const auto& [id, node] : std::views::enumerate(m_index.nodes())) {
        if (node.callee != noId)
            m_callers[node.callee].push_back(static_cast<NodeId>(id));
    }
    keepRequestedNodes();
    keepPolymorphicFunctions();
    for (NodeId id = 0; id < std::ssize(m_reasons); ++id) {
        if (!isSupported(id) || fallback.operators.contains(m_index.node(id).proto->op_type()))
            keepNode(id, Reason::Unsupported);
    }
    keepOutOfRangeNodes(fallback.usesStrictRange, context);
    if (to == onnx::TensorProto::FLOAT16) {
        keepInnerOverflows();
        keepQuantizedUnits();
        const std::vector<bool> isData = findDataDependentValues();
        keepExactValues(isData);
        keepShapeArithmetic(isData);
    }
    for (const NodeId id : fallback.nodes) {
        keepNode(id, Reason::Verification);
        for (const ValueId input : m_index.node(id).inputs) {
            if (input != noId && m_index.isOverridable(input))
                m_keptPorts.insert(input);
        }
    }
    decideValueTypes();
}

bool PrecisionPlan::isAffected(ValueId id) const
{
    return id != noId && m_shapes.type(id).kind == TypeKind::Tensor && m_shapes.type(id).element == from;
}

bool PrecisionPlan::isAffectedNode(NodeId id) const
{
    const Node& node = m_index.node(id);
    const auto isFloat = [this](ValueId value) { return isAffected(value); };
    return !isOp(*node.proto, "Constant") &&
           (std::ranges::any_of(node.inputs, isFloat) || std::ranges::any_of(node.outputs, isFloat));
}

bool PrecisionPlan::isWeight(ValueId id) const
{
    const std::optional<Constant> constant = findConstant(m_index, id);
    return constant && !constant->isOverridable;
}

bool PrecisionPlan::isObservable(ValueId id) const
{
    const Value& value = m_index.value(id);
    if (!isAffected(id) || m_polymorphicScopes.contains(value.scope))
        return false;
    const Scope& scope = m_index.scope(value.scope);
    if (!value.isInput || !scope.function)
        return value.producer != noId || (value.isInput && value.scope != mainScope);
    const auto slot = std::ranges::find(scope.inputs, id) - scope.inputs.begin();
    return std::ranges::all_of(m_callers[value.scope], [&](NodeId call) {
        return slot < std::ssize(m_index.node(call).inputs) && m_index.node(call).inputs[slot] != noId;
    });
}

bool PrecisionPlan::shouldClamp(ValueId id) const
{
    const auto maxAbs = m_maxAbsValues.find(id);
    return maxAbs != m_maxAbsValues.end() &&
           (maxAbs->second > maxFloat16 || (maxAbs->second > 0 && maxAbs->second < minSubnormalFloat16));
}

std::vector<NodeId> PrecisionPlan::getOwnerNodes(ScopeId scope) const
{
    return m_index.scope(scope).owner == noId ? m_callers[scope] : std::vector{m_index.scope(scope).owner};
}

void PrecisionPlan::keepNode(NodeId id, Reason reason)
{
    const ScopeId callee = m_index.node(id).callee;
    if (m_reasons[id] != Reason::None)
        return;
    for (const NodeId affectedNode : callee == noId ? std::vector{id} : m_callers[callee])
        m_reasons[affectedNode] = reason;
}

std::set<ScopeId> PrecisionPlan::keepNodesInScope(ScopeId scope, Reason reason)
{
    std::set<ScopeId> visited;
    for (std::vector pending{scope}; !pending.empty();) {
        const ScopeId next = pending.back();
        pending.pop_back();
        if (next == noId || !visited.insert(next).second)
            continue;
        for (const NodeId id : m_index.scope(next).nodes) {
            keepNode(id, reason);
            pending.append_range(m_index.node(id).subgraphs);
            pending.push_back(m_index.node(id).callee);
        }
    }
    return visited;
}

void PrecisionPlan::keepRequestedNodes()
{
    for (const NodeId id : selectNodes(m_index, m_edit.keptNodes, m_edit.keptOperators)) {
        keepNode(id, Reason::Requested);
        keepNodesInScope(m_index.node(id).callee, Reason::Requested);
        for (const ScopeId inner : m_index.node(id).subgraphs)
            keepNodesInScope(inner, Reason::Requested);
    }
}

/// A Cast inside DequantizeLinear, operator, activation and QuantizeLinear prevents their fusion into an integer
/// kernel.
void PrecisionPlan::keepQuantizedUnits()
{
    const auto isDequantized = [this](ValueId id) {
        const NodeId producer = id == noId ? noId : m_index.value(id).producer;
        return producer != noId && m_index.node(producer).proto->op_type() == "DequantizeLinear";
    };
    const auto findConsumer = [this](NodeId id, std::initializer_list<std::string_view> opTypes) {
        const ValueId output = m_index.node(id).firstOutput();
        for (const Use& use : output == noId ? std::span<const Use>() : m_index.value(output).uses) {
            if (std::ranges::contains(opTypes, m_index.node(use.node).proto->op_type()))
                return use.node;
        }
        return noId;
    };
    for (NodeId id = 0; id < std::ssize(m_reasons); ++id) {
        const std::vector<ValueId>& inputs = m_index.node(id).inputs;
        if (std::ranges::none_of(inputs, isDequantized))
            continue;
        const NodeId activation = findConsumer(id, {"Relu", "Clip"});
        const bool isActivated = activation != noId && findConsumer(activation, {"QuantizeLinear"}) != noId;
        const bool hasQuantizedWeight = std::ranges::any_of(
            inputs, [&](ValueId input) { return isDequantized(input) && findSourceConstant(m_index, input) != noId; });
        if (isActivated)
            keepNode(activation, Reason::Quantized);
        if (isActivated || hasQuantizedWeight || findConsumer(id, {"QuantizeLinear"}) != noId ||
            std::ranges::count_if(inputs, isDequantized) > 1)
            keepNode(id, Reason::Quantized);
    }
}

/// All calls share one function body, so it can be converted only if its types are the same in every call.
void PrecisionPlan::keepPolymorphicFunctions()
{
    std::set<ScopeId> polymorphic;
    const auto haveSameType = [this](ValueId first, ValueId second) {
        return first == noId || second == noId
                   ? first == second
                   : formatTypeName(m_shapes.type(first)) == formatTypeName(m_shapes.type(second));
    };
    for (const Node& node : m_index.nodes()) {
        if (node.callee != noId &&
            !std::ranges::equal(node.inputs, m_index.node(m_callers[node.callee].front()).inputs, haveSameType))
            polymorphic.insert(node.callee);
        const onnx::AttributeProto* type = findAttribute(*node.proto, getTypeAttributeName(*node.proto));
        if (type && !type->ref_attr_name().empty())
            polymorphic.insert(m_index.getRootScope(node.scope));
    }
    for (const ScopeId function : polymorphic) {
        m_polymorphicScopes.merge(keepNodesInScope(function, Reason::Unsupported));
        for (const NodeId call : m_callers[function])
            keepNode(call, Reason::Unsupported);
    }
}

bool PrecisionPlan::canConvertSlot(NodeId id, size_t slot, bool isInput) const
{
    const Node& node = m_index.node(id);
    if (node.callee != noId)
        return true;
    if (isSingleTypeContribOperator(*node.proto))
        return isInput || !node.proto->op_type().contains("Normalization") || slot == 0 || slot > 2 ||
               node.proto->op_type().starts_with("Embed");
    const OperatorSchema* schema = isDefaultDomain(node.proto->domain())
                                       ? findOperatorSchema(*node.proto, m_index.opset("", node.scope))
                                       : nullptr;
    const OperatorSchema::Parameter* formal = !schema ? nullptr : isInput ? schema->input(slot) : schema->output(slot);
    const bool isRegion = isOp(*node.proto, "Resize") && isInput && slot == 1 && to == onnx::TensorProto::FLOAT16;
    return formal && formal->accepts({TypeKind::Tensor, to}) && !isRegion;
}

bool PrecisionPlan::isSupported(NodeId id) const
{
    const Node& node = m_index.node(id);
    // Quantization scales require full precision, MeanVarianceNormalization's definition adds a float32 constant, and
    // BitCast requires the exact bit width.
    const bool requiresFloat32 = isQuantizing(*node.proto) || isOp(*node.proto, "MeanVarianceNormalization");
    if ((requiresFloat32 && to == onnx::TensorProto::FLOAT16) || isOp(*node.proto, "BitCast"))
        return false;
    if (isOp(*node.proto, "Constant") &&
        (node.outputs.empty() || node.outputs[0] == noId || !readStoredElements(model, node.outputs[0])))
        return false;
    bool hasConvertibleSlot = false;
    bool hasFloats = false;
    for (const bool isInput : {true, false}) {
        for (const auto& [slot, value] : std::views::enumerate(isInput ? node.inputs : node.outputs)) {
            if (value == noId)
                continue;
            // Cast does not accept sequences, so containers keep their type, as do their producers and consumers.
            ValueType type = m_shapes.type(value);
            if (getInnermostType(type).element == 0 || (getInnermostType(type).element == from && !isAffected(value)))
                return false;
            hasFloats |= isAffected(value);
            hasConvertibleSlot |= isAffected(value) && canConvertSlot(id, slot, isInput);
        }
    }
    return hasConvertibleSlot || (!hasFloats && (node.subgraphs.empty() || findFirstOpset(*node.proto) != 0));
}

bool PrecisionPlan::shouldConvertBoundary(ScopeId scope, ValueId id) const
{
    if (scope == mainScope)
        return !m_edit.keepsInterface && !m_keptPorts.contains(id);
    const std::vector<NodeId> owners = getOwnerNodes(scope);
    return !owners.empty() && m_reasons[owners.front()] == Reason::None;
}

bool PrecisionPlan::shouldConvertUse(Use use) const
{
    const Node& node = m_index.node(use.node);
    const ValueId id = node.inputs[use.slot];
    if (isInputTypeAgnostic(*node.proto))
        return shouldConvertValue(id);
    return isAffected(id) && m_reasons[use.node] == Reason::None && canConvertSlot(use.node, use.slot, true);
}

bool PrecisionPlan::shouldConvertOutput(ScopeId scope, ValueId id) const
{
    return isAffected(id) && shouldConvertBoundary(scope, id);
}

void PrecisionPlan::decideValueTypes()
{
    for (ValueId id = 0; id < std::ssize(m_converted); ++id) {
        const Value& value = m_index.value(id);
        if (!isAffected(id) || !value.isDefined() ||
            (value.producer != noId && m_reasons[value.producer] != Reason::None))
            continue;
        if (isWeight(id)) {
            const auto expectsNewType = [this](const Use& use) {
                return isInputTypeAgnostic(*m_index.node(use.node).proto) ? m_reasons[use.node] == Reason::None
                                                                          : shouldConvertUse(use);
            };
            m_converted[id] = value.isOutput && value.scope == mainScope
                                  ? shouldConvertBoundary(mainScope, id)
                                  : !m_keptPorts.contains(id) && std::ranges::all_of(value.uses, expectsNewType) &&
                                        (!value.isOutput || shouldConvertBoundary(value.scope, id));
        } else if (value.producer == noId) {
            m_converted[id] = shouldConvertBoundary(value.scope, id);
        } else {
            const std::vector<ValueId>& outputs = m_index.node(value.producer).outputs;
            m_converted[id] = canConvertSlot(value.producer, std::ranges::find(outputs, id) - outputs.begin(), false);
        }
    }
}

bool isInputTypeAgnostic(const onnx::NodeProto& node)
{
    return isAnyOp(node, {"Cast", "Shape", "Size"});
}

std::string_view getTypeAttributeName(const onnx::NodeProto& node)
{
    if (isAnyOp(node,
                {"Bernoulli", "EyeLike", "RandomNormal", "RandomNormalLike", "RandomUniform", "RandomUniformLike"}))
        return "dtype";
    if (isAnyOp(node, {"BlackmanWindow", "HammingWindow", "HannWindow", "MelWeightMatrix"}))
        return "output_datatype";
    if (isOp(node, "DequantizeLinear") && findAttribute(node, "output_dtype"))
        return "output_dtype";
    return isOp(node, "Cast") ? "to" : isAnyOp(node, {"Constant", "ConstantOfShape"}) ? "value" : "";
}

std::optional<Tensor> readStoredElements(const Model& model, ValueId id)
{
    if (const std::optional<Constant> constant = findConstant(model.index(), id))
        return constant->sparse ? model.tensor(constant->sparse->values()) : constant->readTensor(model);
    const Value& value = model.index().value(id);
    const onnx::NodeProto* node = value.producer == noId ? nullptr : model.index().node(value.producer).proto;
    if (node && isOp(*node, "ConstantOfShape")) {
        const onnx::AttributeProto* fillValue = findAttribute(*node, "value");
        return fillValue && fillValue->has_t() ? model.tensor(fillValue->t())
                                               : makeTensorFromReals(onnx::TensorProto::FLOAT, {1}, std::array{0.0});
    }
    return std::nullopt;
}

} // namespace lapidary
