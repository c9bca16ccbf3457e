#pragma once

#include <QRectF>

#include <vector>

namespace lapidary {

/// A packed R-tree: finds the rectangles that intersect an area, in time proportional to the result count.
class SpatialIndex {
public:
    SpatialIndex() = default;
    /// Rectangles may have no width or no height.
    explicit SpatialIndex(const std::vector<QRectF>& rects);

    /// Returns the indices of the rectangles that intersect `area`, unordered. Of several that fit in a square of side
    /// `mergeSize`, only one is returned, which bounds the cost at low zoom.
    std::vector<int> find(const QRectF& area, double mergeSize = 0) const;

private:
    struct Bounds {
        double left = 0;
        double top = 0;
        double right = 0;
        double bottom = 0;
    };

    std::vector<int> m_items;
    std::vector<std::vector<Bounds>> m_levels; ///< The leaf level first, the root last.
};

} // namespace lapidary
