#pragma once

#include "model/backend/reshape/reshape_context.h"

/// Rules for the operands and attributes in which exporters hard-code a size. Each classifies such a constant by its
/// Evidence, and rewrites it. A constant that something else explains is left alone.
namespace lapidary {

using SiteRule = void (*)(ReshapeContext&, NodeContext&);

/// The target of a Reshape.
void followReshapeTarget(ReshapeContext& context, NodeContext& node);
/// SAME padding, adaptive pooling, and the output sizes of Resize and ConvTranspose.
void followWindows(ReshapeContext& context, NodeContext& node);
/// The bounds of Slice, Split and TopK, trip counts and sequence lengths.
void followBounds(ReshapeContext& context, NodeContext& node);
/// Rewrites the bounds of a Slice so that it ends at `ends`. One that takes the centre of a table grows at both ends.
void resizeSlice(ReshapeContext& context, NodeContext& node, Sizes ends);
/// The positions of a decoding step, which start at the length of the cache, and the tables folded from them.
void followCachePositions(ReshapeContext& context, NodeContext& node);
/// The indices of the Gather and Scatter operators.
void followIndices(ReshapeContext& context, NodeContext& node);
/// Scales, divisors and clip bounds.
void followScalars(ReshapeContext& context, NodeContext& node);
/// Tracks the reductions that followScalars() relates divisors to. Runs after the node's inference.
void recordReduction(ReshapeContext& context, const NodeContext& node);

/// A hard-coded index that may denote a position relative to the size of its axis.
struct RelativePosition {
    Expr position;
    Evidence evidence = Evidence::Ambiguous;
    QString reason;
};
/// Recognizes a boundary between concatenated parts, a position near the end, and the middle.
std::optional<RelativePosition> findRelativePosition(const ReshapeContext& context, const Expr& size,
                                                     std::int64_t index);

bool isRecurrent(const onnx::NodeProto& node);

// These run after the node's inference.

/// Replaces the minima and maxima in the output of a Slice with the operand that applies, and requires that it does.
void resolveSliceClamping(const DimensionChangeSet& changes, NodeContext& node);
/// Reclassifies a changed dimension as a length if `node` combines the entries along it, or as the batch of a
/// recurrent node. Marks the length of a cache.
void classifyAxes(DimensionChangeSet& changes, const NodeContext& node);
std::optional<Diagnostic> checkBatchMixing(const DimensionChangeSet& changes, const NodeContext& node);
/// Detects a partition of an image into windows of which an axis had only one, so that their count has no axis to
/// follow.
std::optional<Diagnostic> checkUnitWindowCount(const DimensionChangeSet& changes, const NodeContext& node);
/// Detects attention over a length that was 1, for which an exporter folds every mask and position away.
std::optional<Diagnostic> checkUnitLength(const DimensionChangeSet& changes, const NodeContext& node);

} // namespace lapidary
