#pragma once

#include "model/backend/inference/node_context.h"
#include "model/backend/reshape/dimension_change_set.h"

namespace lapidary {

class ReshapeContext;

/// An axis that upsampling returns to an earlier length at the original size. At other sizes it may be shorter. Code
/// that pads it only then leaves no trace in an export, so the user decides.
struct RestoredLength {
    NodeId node = noId;
    Sizes dims;       ///< Of the node's output.
    Sizes paddedDims; ///< With the earlier lengths.
};

/// Records such an axis of the node's output, and pads it if the user has decided so. Runs after the node's inference.
void followRestoredLength(ReshapeContext& context, NodeContext& node);

/// Returns the question if an axis is shorter at a size that the user has requested, and that `constraints` allow.
std::optional<AmbiguousConstant> makePaddingQuestion(const Index& index, const RestoredLength& restored,
                                                     const DimensionChangeSet& changes,
                                                     std::span<const Constraint> constraints);

} // namespace lapidary
