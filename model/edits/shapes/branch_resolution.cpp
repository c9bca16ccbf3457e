// The effects of new input shapes on the branches of If nodes.

#include "model/analysis/shape_inference.h"
#include "model/edits/shapes/shape_propagation.h"
#include "model/ir/constant.h"
#include "model/ir/graph/rewriter.h"
#include "model/passes/simplify/simplification.h"
#include "model/runtime/verifier.h"

namespace lapidary {
namespace {

bool containsNode(const Index& index, ScopeId scope, NodeId id)
{
    return id != noId &&
           (index.node(id).scope == scope || containsNode(index, scope, index.scope(index.node(id).scope).owner));
}

/// The innermost branch around `node` that a run can avoid, in favour of one without any of `errorNodes`.
ScopeId findAvoidableBranch(const Model& model, NodeId node, std::span<const NodeId> errorNodes, const Context& context)
{
    const Index& index = model.index();
    for (ScopeId branch = index.node(node).scope; index.scope(branch).owner != noId;
         branch = index.scope(branch).parent) {
        const Node& owner = index.node(index.scope(branch).owner);
        if (!isOp(*owner.proto, "If") || owner.subgraphs.size() != 2 || owner.getInput(0) == noId)
            continue;
        const ScopeId other = owner.subgraphs[owner.subgraphs.front() == branch ? 1 : 0];
        if (!inferKnownValues(model, context)[owner.inputs.front()].integers() &&
            std::ranges::none_of(errorNodes, [&](NodeId error) { return containsNode(index, other, error); }))
            return branch;
    }
    return noId;
}

} // namespace

std::optional<Model> isolateUnusableBranch(const Model& model, const Diagnostic& error,
                                           std::span<const NodeId> errorNodes, QStringList& notes,
                                           const Context& context)
{
    const Index& index = model.index();
    const ScopeId branch = error.node == noId ? noId : findAvoidableBranch(model, error.node, errorNodes, context);
    if (branch == noId)
        return std::nullopt;
    const NodeId owner = index.scope(branch).owner;
    const Shapes& shapes = getInferredShapes(model, context);
    const std::vector<bool> isDynamic = index.markDownstreamValues(index.getRequiredInputs());
    Rewriter rewriter(model);
    const NodeId anchor = index.scope(branch).nodes.front();
    onnx::NodeProto& condition = rewriter.createNode(anchor, "Cast", {index.node(owner).inputs.front()}, "condition");
    setInt(condition, "to", onnx::TensorProto::INT64);
    for (const ValueId captured : index.scope(branch).captures) {
        if (!isDynamic[captured] || shapes.type(captured).kind != TypeKind::Tensor ||
            shapes.type(captured).shape.value_or(Shape()).empty())
            continue;
        // The target is the shape, or zeros, which copy it. Either way, nothing can infer it.
        const std::string name(index.value(captured).name);
        const std::string shape = rewriter.createNode(anchor, "Shape", {captured}, name + "_shape").output(0);
        const std::string target =
            rewriter.createNode(anchor, "Mul", {shape, condition.output(0)}, name + "_target").output(0);
        const std::string opaque =
            rewriter.createNode(anchor, "Reshape", {captured, target}, name + "_unshaped").output(0);
        for (const Use& use : index.value(captured).uses) {
            if (containsNode(index, branch, use.node))
                rewriter.draft().node(use.node).set_input(use.slot, opaque);
        }
    }
    const std::vector<ScopeId>& branches = index.node(owner).subgraphs;
    notes << Tr::tr("These shapes suit only the `%1` of %2. Its `%3` fails if it is taken: %4")
                 .arg(index.scope(branches[branches.front() == branch ? 1 : 0]).attribute, index.describe(owner),
                      index.scope(branch).attribute, error.message);
    return std::move(rewriter).commit();
}

void resolveConstantBranches(const Model& original, ReshapeResult& result, const Context& context)
{
    const Index& index = result.model.index();
    const auto isNestedConstantIf = [&](const Node& node) {
        return isOp(*node.proto, "If") && node.scope != mainScope && node.getInput(0) != noId &&
               inferKnownValues(result.model, context)[node.inputs.front()].integers();
    };
    const auto load = [&](const Model& model) {
        return catchRecoverableErrors([&] { Executor(model).run({}, context); });
    };
    if (std::ranges::none_of(index.nodes(), isNestedConstantIf) || load(result.model) || !load(original))
        return;
    PassContext passContext{context};
    const Model simplified = simplify(result.model, defaultFoldLimit, passContext);
    const Result<void> loaded = load(simplified);
    // Generated inputs may take a branch that does not accept the shapes.
    const auto report =
        catchRecoverableErrors([&] { return verifyModels(result.model, simplified, Dataset(), {}, context); });
    if (!loaded || (report && report->verdict == Verdict::Different)) {
        result.error = {DiagnosticCode::RuntimeFailure,
                        Tr::tr("it would not run. %1").arg(load(result.model).error().message)};
        return;
    }
    result.model = simplified;
    result.shapes = getInferredShapes(simplified, context);
    result.notes << Tr::tr("The model is also simplified, because ONNX Runtime cannot load the nested If nodes whose "
                           "conditions these shapes make constant.");
}

} // namespace lapidary
