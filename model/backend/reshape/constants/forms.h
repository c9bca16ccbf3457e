#pragma once

#include "model/backend/reshape/constants/operand_builder.h"
#include "model/backend/reshape/dimension_change_set.h"

/// The closed forms that fitClosedForm() tries. Each returns an empty function unless it reproduces every element.
namespace lapidary {

/// Computes a constant at the builder's sizes.
using ClosedForm = std::function<BuiltTensor(OperandBuilder&)>;

/// A constant, of type int64, float32 or float64, and the sizes of which its dims are the original values. An axis with
/// a symbolic size is a position axis, and each combination of indices on the other axes is a channel.
struct SizedConstant {
    BuiltTensor table;
    Sizes sizes;
    double epsilon = 0; ///< The relative rounding error of the type in which it was stored.
    /// Other constants with the same dims, which may hold the cosines for its sines.
    std::vector<BuiltTensor> siblings;

    double operator[](std::int64_t offset) const { return (*table.values)[offset]; }
    std::vector<int> listPositionAxes() const;
    /// The dims with 1 on each position axis.
    Dims getChannelDims() const;
    /// The offset of the first element of each channel.
    Dims listChannelOffsets() const;
    /// Whether the slices `first` and `second` along `axis` are equal.
    bool hasEqualSlices(int axis, std::int64_t first, std::int64_t second) const;
};

/// In each channel, a linear function of the positions: ranges, grids, strides, normalized coordinates. Sets
/// `hasAbsoluteChannels` if coordinates are relative to the size, and a constant channel therefore may be too.
ClosedForm fitAffine(const SizedConstant& constant, bool& hasAbsoluteChannels);
/// In each channel, the sine of a linear function of the positions: sinusoidal and rotary tables.
ClosedForm fitSinusoid(const SizedConstant& constant);
/// A piecewise linear function of the distance from the diagonal: triangular and banded masks, linear biases.
ClosedForm fitBands(const SizedConstant& constant);
/// Uniform along each position axis, except for a border. Along a cache, everything but the oldest steps is border.
ClosedForm fitBorders(const SizedConstant& constant, const DimensionChangeSet& changes);

} // namespace lapidary
