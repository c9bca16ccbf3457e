#pragma once

#include "model/tensor/elements.h"

namespace lapidary {

enum class AxisRole {
    Fixed, ///< One position is shown at a time.
    Rows,
    Columns,
    Colour, ///< Grey, grey and alpha, RGB or RGBA, by its size.
    Tiles,  ///< Every position is shown, side by side. Several axes can have this role.
};

/// Maps a tensor's axes to a table or an image.
struct Slicing {
    static constexpr std::int64_t maxChannels = 4;

    Dims dims;
    std::vector<AxisRole> roles;
    Dims position; ///< The coordinates of the current element.

    static Slicing forTable(const Dims& dims);
    /// Treats CHW or HWC as a colour image, and tiles the other axes. A colour axis has size 3, or 4 `withAlpha`.
    static Slicing forImage(const Dims& dims, bool withAlpha);
    /// Treats the last three axes as CHW or HWC. Throws a DiagnosticError if the rank or the channel count is invalid.
    static Slicing forColour(const Dims& dims, bool channelsLast);

    /// The axis that had `role` receives the previous role of `axis`.
    void assign(size_t axis, AxisRole role);
    /// If no axis has `role`, these return nullopt, 1, 0 and 0.
    std::optional<size_t> findAxis(AxisRole role) const;
    std::int64_t getAxisSize(AxisRole role) const;
    std::int64_t getAxisStride(AxisRole role) const;
    std::int64_t getAxisPosition(AxisRole role) const;
    /// The index of the first displayed element.
    std::int64_t origin() const;

    /// Whether both display the same elements at the same positions.
    bool hasSameView(const Slicing& other) const;
};

struct Pixel {
    std::int64_t x = 0;
    std::int64_t y = 0;

    bool operator==(const Pixel&) const = default;
};

/// Evenly spaced pixels of an image.
struct PixelGrid {
    Pixel first;
    std::int64_t columns = 0;
    std::int64_t rows = 0;
    double step = 1;
};

/// Maps the elements of a slicing to image pixels: one pixel per element, with a one-pixel gap between tiles.
class TileLayout {
public:
    static constexpr std::int64_t gap = -1;

    TileLayout() = default;
    /// With `wrapsLine`, an image that would be one long line is wrapped into a square.
    explicit TileLayout(Slicing slicing, bool wrapsLine = false);

    std::int64_t width() const { return m_width; }
    std::int64_t height() const { return m_height; }
    int channels() const { return m_channels; }
    std::int64_t tileCount() const { return countElements(m_tileDims).value_or(0); }

    /// The index of the pixel's first channel, or `gap`.
    std::int64_t getElementIndex(Pixel pixel) const;
    /// The index of every channel of every pixel, row by row.
    Dims listElementIndices(const PixelGrid& grid) const;
    /// Returns nullopt if the element at `index` is not displayed.
    std::optional<Pixel> findPixel(std::int64_t index) const;

private:
    std::int64_t computeTileOrigin(std::int64_t tile) const;

    Slicing m_slicing;
    Dims m_tileDims;
    Dims m_tileStrides;
    std::int64_t m_origin = 0;
    std::int64_t m_rowStride = 0;
    std::int64_t m_columnStride = 0;
    std::int64_t m_tileWidth = 0;
    std::int64_t m_tileHeight = 0;
    std::int64_t m_tileArea = 0; ///< Less than width times height for a wrapped line.
    std::int64_t m_tilesPerRow = 1;
    std::int64_t m_width = 0;
    std::int64_t m_height = 0;
    int m_channels = 1;
};

} // namespace lapidary
