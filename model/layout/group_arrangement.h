#pragma once

#include "model/layout/graph_layout.h"
#include "model/layout/layered/arrangement.h"

namespace lapidary {

/// The arranged graph of one group's boxes and subgroups. It is independent of which groups are expanded.
struct GroupArrangement {
    /// The values that cross a group's border, from left to right.
    struct Border {
        std::vector<ValueId> entries;
        std::vector<ValueId> exits;
    };

    /// The first vertices, in their collapsed state. The entry and then the exit vertices follow them.
    std::vector<Box> members;
    std::vector<NodeLabel> nodeLabels; ///< By member.
    layered::Graph graph;
    std::vector<ValueId> values; ///< By net.
    layered::Arrangement arrangement;

    /// Returns the inputs and outputs of `member`, in the port order of this arrangement.
    Border getMemberBorder(int member) const;
};

std::shared_ptr<const GroupArrangement> arrangeGroup(const GroupTree& groupTree, GroupId id,
                                                     const GroupArrangement::Border& border,
                                                     const LayoutOptions& options, const Context& context);

struct GroupGeometry;
using GroupGeometryPtr = std::shared_ptr<const GroupGeometry>;

/// The geometry of a GroupArrangement in local coordinates, including heading and margins.
struct GroupGeometry {
    std::shared_ptr<const GroupArrangement> groupArrangement;
    std::vector<GroupGeometryPtr> inner; ///< By member; null unless it is expanded.
    NodeLabel heading;
    QSizeF size;
    std::vector<QRectF> rects; ///< By member.
    std::vector<EdgeSegment> edgeSegments;
    std::vector<EdgeLabelRect> labels;
    /// The coordinates at which edges cross the border, perpendicular to the flow.
    std::vector<double> entries;
    std::vector<double> exits;
};

/// The group has no frame if the size of `heading` is empty.
GroupGeometryPtr computeGroupGeometry(std::shared_ptr<const GroupArrangement> groupArrangement,
                                      std::vector<GroupGeometryPtr> inner, NodeLabel heading,
                                      const LayoutOptions& options);

} // namespace lapidary
