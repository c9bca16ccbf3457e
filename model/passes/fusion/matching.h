#pragma once

#include "model/ir/constant.h"
#include "model/passes/fusion/fusion.h"

namespace lapidary {

// The queries that fusion patterns share. Every ValueId parameter accepts noId.

/// A floating-point constant, also behind nodes that only change its dimensions or its floating-point type.
std::optional<Tensor> findFloatConstant(const MatchContext& context, ValueId id);
/// The element of a numeric constant that has exactly one.
std::optional<double> findScalar(const MatchContext& context, ValueId id);
/// -1 if it is unknown.
std::int64_t getRank(const MatchContext& context, ValueId id);
/// The dimension at `axis`, which counts from the end if it is negative; unknown if the rank is.
Dim getDim(const MatchContext& context, ValueId id, std::int64_t axis);
ElementType getElementType(const MatchContext& context, ValueId id);

/// The constant `pads` of a Pad node, for all axes.
std::optional<Dims> getPads(const MatchContext& context, NodeId id);

/// Returns the producer of `id`, if it is one of the standard operators `opTypes`; else noId.
NodeId findProducer(const MatchContext& context, ValueId id, std::initializer_list<std::string_view> opTypes);
/// Whether the node is an Identity, or a Cast between floating-point types of at least 16 bits.
bool isFloatCopy(const MatchContext& context, NodeId id);

/// Checks that the opset has the result, and that only `nodes` and `root` consume the outputs of `nodes`, which would
/// otherwise be computed twice. A failure names `anchor`, the node that is most typical of the pattern.
MatchResult checkReplacement(const MatchContext& context, NodeId root, std::span<const NodeId> nodes, NodeId anchor,
                             int requiredOpset = 0);

/// Makes `root` a copy of `layer`, name and attributes included, with other inputs.
onnx::NodeProto& replaceWithLayer(Rewriter& rewriter, NodeId root, NodeId layer,
                                  const std::vector<Rewriter::Operand>& inputs);

} // namespace lapidary
