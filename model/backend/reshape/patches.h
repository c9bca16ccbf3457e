#pragma once

#include "model/backend/reshape/constants/operand_builder.h"
#include "model/passes/reshape/plan.h"

namespace lapidary {

/// A node while its patch is being built.
struct PatchedNode {
    onnx::NodeProto proto;
    std::map<int, BuiltTensor> operands; ///< By slot; they replace the inputs of `proto`.
};

/// The changes to one node, which can be built for any sizes.
struct NodeRewrites {
    using Step = std::function<void(OperandBuilder&, PatchedNode&)>;

    std::vector<Step> steps;
    /// The dims of the node's unchanged inputs, from which a size can be read at run time.
    std::vector<Sizes> inputDims;
    QStringList notes;
};

/// Returns the node with its operands as its inputs.
onnx::NodeProto connectOperands(OperandBuilder& builder, const PatchedNode& node);

/// Builds the patches: constants where `resolveSize` leaves no symbol, and otherwise shape arithmetic. Throws a
/// DiagnosticError for a node that cannot take a symbolic size.
std::vector<Patch> makePatches(const Index& index, const std::map<NodeId, NodeRewrites>& rewrites,
                               const std::function<Expr(const Expr&)>& resolveSize);

[[noreturn]] void throwSymbolicAttributeError(std::string_view name);
/// Sets a list attribute. Throws a DiagnosticError if a size is symbolic.
void setSizesAttribute(onnx::NodeProto& node, const std::string& name, const Sizes& sizes);
void removeAttribute(onnx::NodeProto& node, std::string_view name);

} // namespace lapidary
