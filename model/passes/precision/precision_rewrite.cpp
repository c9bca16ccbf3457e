#include "model/ir/constant.h"
#include "model/ir/graph/rewriter.h"
#include "model/passes/match_context.h"
#include "model/passes/precision/precision_plan.h"
#include "model/tensor/float16.h"

namespace lapidary {
namespace {

class PrecisionRewriter {
public:
    PrecisionRewriter(const PrecisionPlan& plan, Rewriter& rewriter, std::vector<ValueId>& clamped)
        : m_plan(plan), m_index(plan.model.index()), m_rewriter(rewriter), m_draft(rewriter.draft()), m_clamped(clamped)
    {
    }

    void run()
    {
        convertWeights();
        for (NodeId id = 0; id < std::ssize(m_index.nodes()); ++id)
            retypeNode(id);
        m_draft.forEachDeclaration([this](onnx::ValueInfoProto& info, ScopeId, ValueId id) {
            if (m_plan.shouldConvertValue(id))
                setElementType(info, true);
        });
        castMainOutputs();
        for (const auto& [id, node] : std::views::enumerate(m_index.nodes())) {
            for (const auto& [slot, input] : std::views::enumerate(node.inputs)) {
                if (m_plan.shouldConvertUse({static_cast<NodeId>(id), static_cast<int>(slot)}) !=
                    m_plan.shouldConvertValue(input))
                    m_draft.node(id).set_input(slot, getOrCreateCastValue(input, m_index.value(input).scope));
            }
        }
        for (ScopeId scope = mainScope + 1; scope < std::ssize(m_index.scopes()); ++scope)
            castInnerOutputs(scope);
    }

private:
    ElementType selectElementType(bool isConverted) const { return isConverted ? m_plan.to : m_plan.from; }

    void setElementType(onnx::ValueInfoProto& info, bool isConverted) const
    {
        if (info.type().has_tensor_type())
            info.mutable_type()->mutable_tensor_type()->set_elem_type(selectElementType(isConverted));
    }

    Tensor convertStoredElements(ValueId id)
    {
        const Tensor tensor = readStoredElements(m_plan.model, id).value();
        if (m_plan.to == onnx::TensorProto::FLOAT)
            return castTensor(tensor, onnx::TensorProto::FLOAT);
        if (m_plan.shouldClamp(id))
            m_clamped.push_back(id);
        return castToFloat16(tensor, m_plan.shouldClamp(id));
    }

    void convertWeights()
    {
        for (ScopeId scope = 0; scope < std::ssize(m_index.scopes()); ++scope) {
            const auto convert = [&](onnx::TensorProto& tensor) {
                if (const ValueId id = m_index.find(tensor.name(), scope); m_plan.shouldConvertValue(id))
                    m_draft.setTensor(tensor, convertStoredElements(id));
            };
            if (onnx::GraphProto* graph = m_draft.graph(scope)) {
                std::ranges::for_each(*graph->mutable_initializer(), convert);
                for (onnx::SparseTensorProto& sparse : *graph->mutable_sparse_initializer())
                    convert(*sparse.mutable_values());
            }
        }
    }

    void retypeNode(NodeId id)
    {
        onnx::NodeProto& node = m_draft.node(id);
        const std::string name(getTypeAttributeName(node));
        const ValueId output = m_index.node(id).firstOutput();
        if (name.empty() || !m_plan.shouldConvertValue(output))
            return;
        if (name != "value")
            return setInt(node, name, m_plan.to);
        if (node.attribute_size() != 1 || (!node.attribute(0).has_t() && !node.attribute(0).has_sparse_tensor())) {
            node.clear_attribute();
            resetAttribute(node, name, onnx::AttributeProto::TENSOR);
        }
        onnx::AttributeProto& attribute = *node.mutable_attribute(0);
        m_draft.setTensor(attribute.has_sparse_tensor() ? *attribute.mutable_sparse_tensor()->mutable_values()
                                                        : *attribute.mutable_t(),
                          convertStoredElements(output));
    }

    std::string addCast(ValueId id, ScopeId scope, const std::string& source, const std::string& name)
    {
        setInt(m_rewriter.getBuilder(scope).addNode("Cast", {source}, name), "to",
               selectElementType(!m_plan.shouldConvertValue(id)));
        return m_castValues[{id, scope}] = name;
    }

    /// Returns the name of the value in the other type: a Cast output or, for a small constant, a converted copy.
    std::string getOrCreateCastValue(ValueId id, ScopeId scope)
    {
        if (const auto found = m_castValues.find({id, scope}); found != m_castValues.end())
            return found->second;
        const Value& value = m_index.value(id);
        const std::string stem =
            std::string(value.name) + '_' + getElementTypeName(selectElementType(!m_plan.shouldConvertValue(id)));
        const std::optional<Tensor> constant = scope == value.scope && !m_plan.shouldConvertValue(id)
                                                   ? findConstantTensor(m_plan.model, id)
                                                   : std::nullopt;
        if (constant && !value.isOutput && (constant->bytes->size() < largeTensorBytes || m_plan.shouldClamp(id)))
            return m_castValues[{id, scope}] = m_rewriter.createConstant(scope, stem, convertStoredElements(id));
        return addCast(id, scope, m_detached.contains(id) ? m_detached[id] : std::string(value.name),
                       m_draft.makeUniqueName(stem));
    }

    /// The Cast produces the output's original name.
    void castMainOutputs()
    {
        std::vector<ValueId> outputs;
        for (const auto& [id, info] :
             std::views::zip(m_index.scope(mainScope).outputs, *m_draft.graph()->mutable_output())) {
            if (m_plan.shouldConvertOutput(mainScope, id) == m_plan.shouldConvertValue(id) ||
                !m_index.value(id).isDefined())
                continue;
            outputs.push_back(id);
            setElementType(info, !m_plan.shouldConvertValue(id));
        }
        m_detached = detachOutputs(m_draft, m_index, outputs, "_computed");
        for (const auto& [id, source] : m_detached)
            addCast(id, mainScope, source, std::string(m_index.value(id).name));
    }

    void castInnerOutputs(ScopeId scope)
    {
        for (const auto& [slot, id] : std::views::enumerate(m_index.scope(scope).outputs)) {
            if (m_plan.shouldConvertOutput(scope, id) == m_plan.shouldConvertValue(id))
                continue;
            if (onnx::GraphProto* graph = m_draft.graph(scope)) {
                graph->mutable_output(slot)->set_name(getOrCreateCastValue(id, scope));
                setElementType(*graph->mutable_output(slot), !m_plan.shouldConvertValue(id));
            } else {
                m_draft.function(scope)->set_output(slot, getOrCreateCastValue(id, scope));
            }
        }
    }

    const PrecisionPlan& m_plan;
    const Index& m_index;
    Rewriter& m_rewriter;
    Draft& m_draft;
    std::vector<ValueId>& m_clamped;

    std::map<ValueId, std::string> m_detached;
    std::map<std::pair<ValueId, ScopeId>, std::string> m_castValues;
};

} // namespace

Model convertPrecision(const PrecisionPlan& plan, std::vector<ValueId>& clamped)
{
    const Index& index = plan.model.index();
    const auto getConvertedType = [&](ValueId id) {
        return plan.shouldConvertValue(id) ? plan.to : plan.getOriginalType(id);
    };
    // The outputs of same-type casts, on which ONNX Runtime fails in float16.
    std::unordered_set<std::string> noOpOutputs;
    Rewriter rewriter(plan.model);
    PrecisionRewriter(plan, rewriter, clamped).run();
    for (const auto& [id, node] : std::views::enumerate(index.nodes())) {
        const bool isCast = isOp(*node.proto, "Cast") && node.inputs.size() == 1;
        const bool isRedundantCastLike =
            isOp(*node.proto, "CastLike") && plan.isAffected(node.getInput(0)) && plan.isAffected(node.firstOutput());
        if (isRedundantCastLike ||
            (isCast && node.outputs.size() == 1 &&
             (plan.shouldConvertValue(node.inputs[0]) || plan.shouldConvertValue(node.outputs[0])) &&
             getConvertedType(node.inputs[0]) == getConvertedType(node.outputs[0]))) {
            const std::string input = rewriter.draft().node(id).input(0);
            noOpOutputs.insert(rewriter.replaceNode(id, "Identity", {input}).output(0));
        }
    }
    const Model converted = std::move(rewriter).commit(Rewriter::Cleanup::None);
    return eliminateNoOps(converted, [&](NodeId id) {
        const onnx::NodeProto& node = *converted.index().node(id).proto;
        return isOp(node, "Identity") && noOpOutputs.contains(node.output(0));
    });
}

} // namespace lapidary
