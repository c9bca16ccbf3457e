#include "model/io/image/tile_layout.h"

namespace lapidary {
namespace {

std::int64_t divideRoundingUp(std::int64_t dividend, std::int64_t divisor)
{
    return (dividend + divisor - 1) / divisor;
}

} // namespace

TileLayout::TileLayout(Slicing slicing, bool wrapsLine) : m_slicing(std::move(slicing))
{
    using enum AxisRole;
    if (countElements(m_slicing.dims).value_or(0) == 0)
        return;
    const Dims strides = computeStrides(m_slicing.dims);
    for (const auto& [role, size, stride] : std::views::zip(m_slicing.roles, m_slicing.dims, strides)) {
        if (role == Tiles) {
            m_tileDims.push_back(size);
            m_tileStrides.push_back(stride);
        }
    }
    m_origin = m_slicing.origin();
    m_channels = static_cast<int>(m_slicing.getAxisSize(Colour));
    m_rowStride = m_slicing.getAxisStride(Rows);
    m_columnStride = m_slicing.getAxisStride(Columns);
    m_tileWidth = m_slicing.getAxisSize(Columns);
    m_tileHeight = m_slicing.getAxisSize(Rows);
    m_tileArea = m_tileWidth * m_tileHeight;

    constexpr std::int64_t maxLineLength = 64;
    if (wrapsLine && m_tileArea > maxLineLength && std::min(m_tileWidth, m_tileHeight) == 1 && m_tileDims.empty()) {
        m_columnStride = m_tileWidth == 1 ? m_rowStride : m_columnStride;
        m_tileWidth = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(std::sqrt(m_tileArea))));
        m_tileHeight = divideRoundingUp(m_tileArea, m_tileWidth);
        m_rowStride = m_tileWidth * m_columnStride;
    }
    const std::int64_t tiles = tileCount();
    const double squareRow = std::sqrt(static_cast<double>(tiles * (m_tileHeight + 1)) / (m_tileWidth + 1.0));
    m_tilesPerRow = m_tileDims.size() > 1 ? m_tileDims.back() : std::min<std::int64_t>(tiles, std::ceil(squareRow));
    m_width = (m_tilesPerRow * (m_tileWidth + 1)) - 1;
    m_height = (divideRoundingUp(tiles, m_tilesPerRow) * (m_tileHeight + 1)) - 1;
}

std::int64_t TileLayout::computeTileOrigin(std::int64_t tile) const
{
    std::int64_t index = m_origin;
    for (size_t axis = m_tileDims.size(); axis-- > 0; tile /= m_tileDims[axis])
        index += tile % m_tileDims[axis] * m_tileStrides[axis];
    return tile == 0 ? index : gap;
}

std::int64_t TileLayout::getElementIndex(Pixel pixel) const
{
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= m_width || pixel.y >= m_height)
        return gap;
    std::int64_t origin = m_origin;
    if (!m_tileDims.empty()) {
        origin = computeTileOrigin((pixel.y / (m_tileHeight + 1) * m_tilesPerRow) + (pixel.x / (m_tileWidth + 1)));
        pixel = {pixel.x % (m_tileWidth + 1), pixel.y % (m_tileHeight + 1)};
    }
    if (origin == gap || pixel.x == m_tileWidth || (pixel.y * m_tileWidth) + pixel.x >= m_tileArea)
        return gap;
    return origin + (pixel.y * m_rowStride) + (pixel.x * m_columnStride);
}

Dims TileLayout::listElementIndices(const PixelGrid& grid) const
{
    // When downsampling, samples on the gaps between tiles would produce stripes, so they use the preceding pixel.
    const auto axisPosition = [&](std::int64_t first, std::int64_t count, std::int64_t tileSize) {
        const std::int64_t at = first + static_cast<std::int64_t>(static_cast<double>(count) * grid.step);
        return grid.step > 1 && at % (tileSize + 1) == tileSize ? at - 1 : at;
    };
    Dims xs(grid.columns);
    for (std::int64_t column = 0; column < grid.columns; ++column)
        xs[column] = axisPosition(grid.first.x, column, m_tileWidth);
    const std::int64_t channelStride = m_slicing.getAxisStride(AxisRole::Colour);
    Dims indices;
    indices.reserve(grid.rows * grid.columns * m_channels);
    for (std::int64_t row = 0; row < grid.rows; ++row) {
        const std::int64_t y = axisPosition(grid.first.y, row, m_tileHeight);
        for (const std::int64_t x : xs) {
            const std::int64_t index = getElementIndex({x, y});
            for (int channel = 0; channel < m_channels; ++channel)
                indices.push_back(index == gap ? gap : index + (channel * channelStride));
        }
    }
    return indices;
}

std::optional<Pixel> TileLayout::findPixel(std::int64_t index) const
{
    Slicing target = m_slicing;
    target.position = unravelIndex(index, target.dims);
    if (m_width == 0 || target.origin() != m_origin)
        return std::nullopt;
    std::int64_t tile = 0;
    for (const auto& [role, size, axisPosition] : std::views::zip(target.roles, target.dims, target.position)) {
        if (role == AxisRole::Tiles)
            tile = (tile * size) + axisPosition;
    }
    const std::int64_t inTile = (target.getAxisPosition(AxisRole::Rows) * target.getAxisSize(AxisRole::Columns)) +
                                target.getAxisPosition(AxisRole::Columns);
    return Pixel{(tile % m_tilesPerRow * (m_tileWidth + 1)) + (inTile % m_tileWidth),
                 (tile / m_tilesPerRow * (m_tileHeight + 1)) + (inTile / m_tileWidth)};
}

} // namespace lapidary
