#include "model/passes/targets/target_limits.h"

#include "model/analysis/operator_schema.h"
#include "model/ir/constant.h"
#include "model/ir/graph/rewriter.h"

namespace lapidary {
namespace {

/// Whether the node's input or output in `slot` may have the element type `type`.
bool acceptsElementType(const Index& index, NodeId id, bool isInput, size_t slot, ElementType type)
{
    const Node& node = index.node(id);
    const OperatorSchema* schema = findOperatorSchema(*node.proto, index.opset(node.proto->domain(), node.scope));
    const OperatorSchema::Parameter* parameter = !schema   ? nullptr
                                                 : isInput ? schema->input(slot)
                                                           : schema->output(slot);
    return parameter && parameter->accepts({TypeKind::Tensor, type});
}

class ValueNarrower {
public:
    ValueNarrower(const Model& model, ElementType wideType, const Context& context)
        : m_context(model, context), m_index(model.index()), m_rewriter(model), m_wideType(wideType),
          m_narrowType(getNarrowType(wideType)), m_isConverted(m_index.nodes().size())
    {
    }

    Model run()
    {
        for (const NodeId id : m_index.scope(mainScope).nodes)
            m_isConverted[id] = canConvert(id);
        for (ValueId id = 0; id < std::ssize(m_index.values()); ++id) {
            if (m_index.value(id).scope == mainScope && isWide(id))
                convertValue(id);
        }
        m_rewriter.draft().forEachDeclaration([&](onnx::ValueInfoProto& declaration, ScopeId scope, ValueId id) {
            if (scope == mainScope && m_narrowedValues.contains(id) && declaration.has_type())
                declaration.mutable_type()->mutable_tensor_type()->set_elem_type(m_narrowType);
        });
        return m_rewriter.hasChanges() || !m_narrowedValues.empty() ? std::move(m_rewriter).commit() : m_context.model;
    }

private:
    bool isWide(ValueId id) const
    {
        return m_context.known(id).type.kind == TypeKind::Tensor && m_context.known(id).type.element == m_wideType;
    }

    /// The bounds of a Slice may saturate, because exporters write the extreme int64 values for "to the end".
    std::optional<Tensor> narrowConstant(ValueId id, bool saturates) const
    {
        std::optional<Tensor> tensor = findConstantTensor(m_context.model, id);
        if (tensor && saturates) {
            using Limits = std::numeric_limits<std::int32_t>;
            const auto clamp = [](std::int64_t bound) {
                return std::clamp<std::int64_t>(bound, Limits::min(), Limits::max());
            };
            return makeTensorFromIntegers(m_narrowType, tensor->dims, mapToVector(readIntegers(*tensor), clamp));
        }
        const Result<Tensor> narrow =
            catchErrors([&] { return materializeTensor(castTensor(tensor.value(), m_narrowType)); });
        return narrow ? std::optional(*narrow) : std::nullopt;
    }

    bool isSliceBound(const Use& use) const { return use.slot > 0 && isOp(*m_index.node(use.node).proto, "Slice"); }

    bool canConvert(NodeId id) const
    {
        const Node& node = m_index.node(id);
        const auto isTensor = [&](ValueId value) {
            return value == noId || m_context.known(value).type.kind == TypeKind::Tensor;
        };
        // Attributes of these decide the type.
        if (!node.subgraphs.empty() || findAttribute(*node.proto, "dtype") || isOp(*node.proto, "Constant") ||
            !std::ranges::all_of(node.inputs, isTensor) || !std::ranges::all_of(node.outputs, isTensor))
            return false;
        if (const onnx::AttributeProto* fill = findAttribute(*node.proto, "value"); fill && isWide(node.firstOutput()))
            return false;
        for (const auto& [slot, input] : std::views::enumerate(node.inputs)) {
            if (isWide(input) && findConstant(m_index, input) &&
                acceptsElementType(m_index, id, true, slot, m_narrowType) &&
                !narrowConstant(input, isSliceBound({id, static_cast<int>(slot)})))
                return false;
        }
        return true;
    }

    void addCast(const std::string& input, const std::string& output, ElementType type)
    {
        setInt(m_rewriter.getBuilder().addNode("Cast", {input}, output), "to", type);
    }

    void convertValue(ValueId id)
    {
        const Value& value = m_index.value(id);
        const std::string name(value.name);
        Draft& draft = m_rewriter.draft();
        const auto takesNarrow = [&](const Use& use) {
            return m_isConverted[use.node] && acceptsElementType(m_index, use.node, true, use.slot, m_narrowType);
        };
        if (findConstant(m_index, id)) {
            std::array<std::string, 2> copies;
            for (const Use& use : value.uses | std::views::filter(takesNarrow)) {
                std::string& copy = copies[isSliceBound(use) ? 1 : 0];
                if (copy.empty())
                    copy = m_rewriter.createConstant(mainScope, name + '_' + getElementTypeName(m_narrowType),
                                                     *narrowConstant(id, isSliceBound(use)));
                draft.node(use.node).set_input(use.slot, copy);
            }
            return;
        }

        // The narrow value keeps the name, and the wide one exists only where a node needs it.
        const auto slot = value.producer == noId ? 0
                                                 : std::ranges::find(m_index.node(value.producer).outputs, id) -
                                                       m_index.node(value.producer).outputs.begin();
        const bool isProducedNarrow =
            value.producer == noId ||
            (m_isConverted[value.producer] && acceptsElementType(m_index, value.producer, false, slot, m_narrowType));
        const auto needsNarrow = [&](const Use& use) {
            return takesNarrow(use) && !isOp(*m_index.node(use.node).proto, "Cast");
        };
        if (!isProducedNarrow && !value.isOutput && std::ranges::none_of(value.uses, needsNarrow))
            return;
        const std::string wideName = draft.makeUniqueName(name + '_' + getElementTypeName(m_wideType));
        if (!isProducedNarrow) {
            draft.node(value.producer).set_output(static_cast<int>(slot), wideName);
            addCast(wideName, name, m_narrowType);
        } else if (!std::ranges::all_of(value.uses, takesNarrow)) {
            addCast(name, wideName, m_wideType);
        }
        if (isProducedNarrow && value.producer != noId && isOp(draft.node(value.producer), "Cast"))
            setInt(draft.node(value.producer), "to", m_narrowType);
        for (const Use& use : value.uses | std::views::filter(std::not_fn(takesNarrow)))
            draft.node(use.node).set_input(use.slot, wideName);
        m_narrowedValues.insert(id);
    }

    MatchContext m_context;
    const Index& m_index;
    Rewriter m_rewriter;
    ElementType m_wideType;
    ElementType m_narrowType;
    std::vector<bool> m_isConverted;
    std::unordered_set<ValueId> m_narrowedValues;
};

} // namespace

ElementType getNarrowType(ElementType wideType)
{
    return wideType == onnx::TensorProto::INT64    ? onnx::TensorProto::INT32
           : wideType == onnx::TensorProto::DOUBLE ? onnx::TensorProto::FLOAT
                                                   : onnx::TensorProto::UNDEFINED;
}

bool hasPrescribedType(const Index& index, ValueId id, ElementType replacementType)
{
    const Value& value = index.value(id);
    const auto isCast = [&](NodeId node) { return node != noId && isOp(*index.node(node).proto, "Cast"); };
    const auto isPrescribed = [&](const Use& use) {
        return !acceptsElementType(index, use.node, true, use.slot, replacementType);
    };
    if (value.isOutput || (value.isInput && !value.isInitializer()))
        return false;
    if (findConstant(index, id) || isCast(value.producer))
        return std::ranges::all_of(value.uses, isPrescribed);
    if (value.producer == noId)
        return false;
    const std::vector<ValueId>& outputs = index.node(value.producer).outputs;
    return !acceptsElementType(index, value.producer, false, std::ranges::find(outputs, id) - outputs.begin(),
                               replacementType) &&
           std::ranges::all_of(value.uses, [&](const Use& use) { return isCast(use.node) || isPrescribed(use); });
}

Model narrowValues(const Model& model, ElementType wideType, const Context& context)
{
    return ValueNarrower(makeValueNamesUnique(model), wideType, context).run();
}

} // namespace lapidary
