#include "model/edits/nodes/attributes.h"

#include "model/analysis/operator_schema.h"
#include "model/base/text.h"
#include "model/ir/graph/references.h"
#include "model/tensor/element_text.h"

namespace lapidary {
namespace {

ElementType inferInputElementType(const onnx::NodeProto& node, int slot, ScopeId scope, const Model& model,
                                  const Context& context)
{
    const Index& index = model.index();
    const int opset = index.opset(node.domain(), scope);
    const OperatorSchema* schema = findOperatorSchema(node, opset == 0 ? maxKnownOpset : opset);
    const auto formal = [&](size_t index) {
        return schema && schema->input(index) ? *schema->input(index) : OperatorSchema::Parameter();
    };
    for (int other = 0; other < node.input_size(); ++other) {
        const ValueId id = index.find(node.input(other), scope);
        if (id == noId || formal(other).typeVariable != formal(slot).typeVariable)
            continue;
        if (const ElementType element = getDeclaredOrInferredType(model, id, context).element; element != 0)
            return element;
    }
    const ElementType implied = formal(slot).getImpliedElementType();
    return implied == 0 ? onnx::TensorProto::FLOAT : implied;
}

} // namespace

void resolveInput(onnx::NodeProto& node, int slot, ScopeId scope, const Model& model, Builder& builder,
                  const Context& context)
{
    const Index& index = model.index();
    const std::string inputText = node.input(slot);
    if (const ValueId id = index.find(inputText, scope);
        inputText.empty() || (id != noId && index.value(id).isDefined()))
        return;
    if (inputText.starts_with('=')) {
        const Tensor tensor =
            parseTypedTensor(toQt(inputText.substr(1)), inferInputElementType(node, slot, scope, model, context));
        node.set_input(slot, builder.addConstant("constant", tensor));
        return;
    }
    const Result<ValueId> found = catchErrors([&] { return findValue(index, inputText); });
    if (!found && isNumber(inputText))
        throwError(DiagnosticCode::UnknownName, Tr::tr("The model has no value `%1`. For a constant, write `=%1`."),
                   inputText);
    const ValueId id = getValueOrThrow(found);
    if (!index.value(id).isDefined())
        throwError(DiagnosticCode::UndefinedValue, Tr::tr("No input, weight or node defines `%1`."), inputText);
    if (index.find(index.value(id).name, scope) != id)
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("`%1` is in another subgraph or function, and is not visible in this scope."), inputText);
    node.set_input(slot, index.value(id).name);
}

EditResult updateValueInfo(const Model& model, const std::vector<std::string>& names, const Context& context)
{
    const Index& index = model.index();
    std::vector<ValueId> changed;
    for (const Scope& scope : index.scopes()) {
        for (const std::string& name : names) {
            const auto found = scope.names.find(name);
            if (found == scope.names.end())
                continue;
            changed.push_back(found->second);
            // Subgraph values propagate through the outputs of the owner node.
            for (NodeId owner = scope.owner; owner != noId; owner = index.scope(index.node(owner).scope).owner)
                changed.append_range(index.node(owner).outputs);
            if (index.getRootScope(index.value(found->second).scope) == mainScope)
                continue;
            for (const Node& node : index.nodes()) { // function values propagate through calls at any depth
                if (node.callee != noId)
                    changed.append_range(node.outputs);
            }
        }
    }
    return updateValueInfo(model, std::span<const ValueId>(changed), context);
}

} // namespace lapidary
