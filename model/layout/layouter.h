#pragma once

#include "model/layout/group_arrangement.h"

namespace lapidary {

/// Lays out one snapshot with one set of options, incrementally as groups are expanded and collapsed.
///
/// Each expanded group has its own GroupGeometry. Groups are arranged top-down, so that edges enter a group in the
/// order they have in its parent, and sized bottom-up. Expanding a group therefore reorders nothing, and recomputes
/// only that group and the coordinates of its ancestors.
class Layouter {
public:
    Layouter(GroupTreePtr groupTree, const LayoutOptions& options);

    const GroupTreePtr& groupTree() const { return m_groupTree; }
    const LayoutOptions& options() const { return m_options; }
    /// May be called from any thread.
    GraphLayoutPtr layOut(const Expansion& expansion, const Context& context = {});

private:
    struct Run;

    GroupGeometryPtr getGroupGeometry(GroupId id, const GroupArrangement* outer, int member, Run& run);
    bool isExpanded(GroupId id, const Run& run) const;
    /// Returns the group whose boxes are displayed when `id` is expanded.
    GroupId getContentGroup(GroupId id) const;

    GroupTreePtr m_groupTree;
    LayoutOptions m_options;
    std::mutex m_mutex;
    std::vector<std::shared_ptr<const GroupArrangement>> m_groupArrangements; ///< By GroupId, computed lazily.
    std::vector<GroupGeometryPtr> m_geometries;                               ///< By GroupId, the most recent result.
};

} // namespace lapidary
