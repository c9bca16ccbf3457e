#include "model/layout/spatial_index.h"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace lapidary {
namespace {

constexpr int fanOutBits = 2;
constexpr size_t fanOut = 1U << fanOutBits;
constexpr double cellSize = 32;

/// Puts a zero between any two of the lowest 28 bits.
std::uint64_t spreadBits(double coordinate)
{
    auto bits = static_cast<std::uint64_t>(std::clamp(coordinate / cellSize, 0.0, double{0xfffffff}));
    bits = (bits | bits << 16U) & 0x0000ffff0000ffffULL;
    bits = (bits | bits << 8U) & 0x00ff00ff00ff00ffULL;
    bits = (bits | bits << 4U) & 0x0f0f0f0f0f0f0f0fULL;
    bits = (bits | bits << 2U) & 0x3333333333333333ULL;
    return (bits | bits << 1U) & 0x5555555555555555ULL;
}

/// A Z-order key, with long rectangles in separate classes, because they would inflate their neighbours' bounds.
std::uint64_t computePackingKey(const QRectF& rect)
{
    const auto length = static_cast<std::uint64_t>(std::max(rect.width(), rect.height()) / (8 * cellSize));
    const std::uint64_t sizeClass = (std::bit_width(length) + 2) / 3;
    return sizeClass << 56U | spreadBits(rect.center().y()) << 1U | spreadBits(rect.center().x());
}

} // namespace

SpatialIndex::SpatialIndex(const std::vector<QRectF>& rects)
{
    std::vector<std::pair<std::uint64_t, int>> order;
    order.reserve(rects.size());
    for (const QRectF& rect : rects)
        order.emplace_back(computePackingKey(rect), static_cast<int>(order.size()));
    std::ranges::stable_sort(order); // merging suits the long sorted runs of a layout

    std::vector<Bounds> level;
    level.reserve(rects.size());
    m_items.reserve(rects.size());
    for (const auto& [key, item] : order) {
        m_items.push_back(item);
        level.push_back({rects[item].left(), rects[item].top(), rects[item].right(), rects[item].bottom()});
    }
    m_levels.push_back(std::move(level));
    while (m_levels.back().size() > 1) {
        std::vector<Bounds> parentLevel;
        for (const auto& chunk : std::views::chunk(m_levels.back(), fanOut)) {
            Bounds& parentBounds = parentLevel.emplace_back(chunk.front());
            for (const Bounds& childBounds : chunk) {
                parentBounds = {
                    std::min(parentBounds.left, childBounds.left), std::min(parentBounds.top, childBounds.top),
                    std::max(parentBounds.right, childBounds.right), std::max(parentBounds.bottom, childBounds.bottom)};
            }
        }
        m_levels.push_back(std::move(parentLevel));
    }
}

std::vector<int> SpatialIndex::find(const QRectF& area, double mergeSize) const
{
    std::vector<int> found;
    if (m_items.empty())
        return found;
    for (std::vector<std::pair<size_t, size_t>> pending{{m_levels.size() - 1, 0}}; !pending.empty();) {
        const auto [level, nodeIndex] = pending.back();
        pending.pop_back();
        const Bounds& bounds = m_levels[level][nodeIndex];
        if (bounds.left > area.right() || bounds.right < area.left() || bounds.top > area.bottom() ||
            bounds.bottom < area.top())
            continue;
        if (level == 0 || (bounds.right - bounds.left < mergeSize && bounds.bottom - bounds.top < mergeSize)) {
            found.push_back(m_items[nodeIndex << (level * fanOutBits)]);
            continue;
        }
        for (size_t child = nodeIndex * fanOut; child < std::min((nodeIndex + 1) * fanOut, m_levels[level - 1].size());
             ++child)
            pending.emplace_back(level - 1, child);
    }
    return found;
}

} // namespace lapidary
