#include "model/ir/graph/rewriter.h"

#include "model/ir/graph/dead_code.h"

namespace lapidary {

Rewriter::Rewriter(Model model)
    : m_model(std::move(model)), m_skeleton(m_model.skeleton()), m_sources(m_model.sources()),
      m_draft(m_model, *m_skeleton, m_sources)
{
}

Builder& Rewriter::getBuilder(ScopeId scope)
{
    return m_builders.try_emplace(scope, m_draft, index(), scope).first->second;
}

std::string Rewriter::getName(ValueId id) const
{
    const auto replacement = m_replacements.find(id);
    return replacement == m_replacements.end() ? std::string(index().value(id).name) : replacement->second;
}

std::string Rewriter::createConstant(ScopeId scope, const std::string& nameHint, const Tensor& tensor)
{
    m_hasChanges = true;
    return m_createdConstants.emplace(getBuilder(scope).addConstant(nameHint, tensor), tensor).first->first;
}

const Tensor* Rewriter::findCreatedConstant(const std::string& name) const
{
    const auto found = m_createdConstants.find(name);
    return found == m_createdConstants.end() ? nullptr : &found->second;
}

onnx::TensorProto& Rewriter::createTensor(ScopeId scope, const std::string& name)
{
    m_hasChanges = true;
    onnx::TensorProto& tensor =
        index().getRootScope(scope) == mainScope
            ? *m_draft.graph(scope)->add_initializer()
            : *resetAttribute(getBuilder(scope).addNode("Constant", {}, name), "value", onnx::AttributeProto::TENSOR)
                   .mutable_t();
    tensor.set_name(name);
    return tensor;
}

std::vector<std::string> Rewriter::resolveOperands(NodeId consumer, const std::vector<Operand>& operands)
{
    const ScopeId scope = index().node(consumer).scope;
    std::vector<std::string> names;
    for (const Operand& operand : operands) {
        if (const auto* integers = std::get_if<Dims>(&operand)) {
            std::string& name = m_integerLists[{scope, *integers}];
            if (name.empty())
                name = createConstant(
                    scope, m_draft.node(consumer).output(0) + "_sizes",
                    makeTensorFromIntegers(onnx::TensorProto::INT64, {std::ssize(*integers)}, *integers));
            names.push_back(name);
        } else {
            names.push_back(operand.index() == 0 ? getName(std::get<ValueId>(operand))
                                                 : std::get<std::string>(operand));
        }
    }
    return names;
}

onnx::NodeProto& Rewriter::createNode(NodeId consumer, const std::string& opType, const std::vector<Operand>& inputs,
                                      const std::string& nameHint)
{
    m_hasChanges = true;
    return getBuilder(index().node(consumer).scope)
        .addNodeWithUniqueOutput(opType, resolveOperands(consumer, inputs), nameHint);
}

std::string Rewriter::createSharedNode(NodeId consumer, const std::string& opType, const std::vector<Operand>& inputs,
                                       const std::string& nameHint)
{
    std::string& output = m_sharedNodes[{index().node(consumer).scope, opType, resolveOperands(consumer, inputs)}];
    if (output.empty())
        output = createNode(consumer, opType, inputs, nameHint).output(0);
    return output;
}

onnx::NodeProto& Rewriter::replaceNode(NodeId id, std::string_view opType, const std::vector<Operand>& inputs)
{
    m_hasChanges = true;
    const std::vector<std::string> names = resolveOperands(id, inputs);
    onnx::NodeProto& node = m_draft.node(id);
    node.set_op_type(opType);
    node.clear_attribute();
    node.mutable_input()->Assign(names.begin(), names.end());
    return node;
}

void Rewriter::replaceAllUses(ValueId id, const std::string& name)
{
    const Value& value = index().value(id);
    m_replacements[id] = name;
    for (const Use& use : value.uses) {
        onnx::NodeProto& consumer = m_draft.node(use.node);
        if (use.slot < consumer.input_size() && consumer.input(use.slot) == value.name) { // unless it was replaced
            consumer.set_input(use.slot, name);
            m_hasChanges = true;
        }
    }
    if (value.isOutput && value.producer != noId) {
        releaseName(id);
        getBuilder(value.scope).addNode("Identity", {name}, std::string(value.name));
    }
}

void Rewriter::releaseName(ValueId id)
{
    const Value& value = index().value(id);
    auto& outputs = *m_draft.node(value.producer).mutable_output();
    const auto output = std::ranges::find(outputs, value.name);
    LAPIDARY_CHECK(output != outputs.end());
    *output = m_draft.makeUniqueName(std::format("dead{}", id));
    m_hasChanges = true;
}

Model Rewriter::commit(Cleanup cleanup) &&
{
    Model result(std::move(m_skeleton), std::move(m_sources), m_model.origin());
    if (cleanup != Cleanup::None)
        result = eliminateDeadCode(result, cleanup == Cleanup::AllDead ? listInterfaceRoots(result, true)
                                                                       : listPreservedRoots(m_model, result));
    result = sortTopologically(result);
    const NodeId cyclic = findFirstUnsortedNode(result.index());
    if (cyclic != noId && findFirstUnsortedNode(sortTopologically(m_model).index()) == noId)
        throwError(DiagnosticCode::NodeOrder,
                   Tr::tr("That would create a cycle: %1 would depend on its own output. Connect an upstream value."),
                   result.index().describe(cyclic));
    return result;
}

Model rewriteGraph(const Model& model, const std::function<void(Draft&)>& change)
{
    Rewriter rewriter(model);
    change(rewriter.draft());
    return std::move(rewriter).commit(Rewriter::Cleanup::None);
}

} // namespace lapidary
