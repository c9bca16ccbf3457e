#include "model/io/image/tile_layout.h"

#include "model/tensor/value_type.h"

namespace lapidary {
namespace {

Slicing assignTileRoles(Slicing slicing)
{
    for (const auto& [role, size] : std::views::zip(slicing.roles, slicing.dims)) {
        if (role == AxisRole::Fixed && size > 1)
            role = AxisRole::Tiles;
    }
    return slicing;
}

} // namespace

Slicing Slicing::forTable(const Dims& dims)
{
    Slicing slicing{dims, std::vector(dims.size(), AxisRole::Fixed), Dims(dims.size())};
    std::vector<size_t> nonUnitAxes;
    for (size_t axis = 0; axis < dims.size(); ++axis) {
        if (dims[axis] != 1 || dims.size() <= 2)
            nonUnitAxes.push_back(axis);
    }
    if (nonUnitAxes.size() >= 2) {
        slicing.roles[nonUnitAxes.back()] = AxisRole::Columns;
        nonUnitAxes.pop_back();
    }
    if (!nonUnitAxes.empty())
        slicing.roles[nonUnitAxes.back()] = AxisRole::Rows;
    return slicing;
}

Slicing Slicing::forImage(const Dims& dims, bool withAlpha)
{
    const size_t rank = dims.size();
    Slicing slicing = forTable(dims);
    if (rank == 1)
        slicing.roles[0] = AxisRole::Columns;
    if (rank < 3)
        return slicing;

    const auto isColour = [&](std::int64_t size) { return size == 3 || (withAlpha && (size == 2 || size == 4)); };
    const std::int64_t first = dims[rank - 3];
    const bool isOneImage = countElements(std::span(dims).first(rank - 3)) == 1;
    const bool isPointwise = dims[rank - 2] == 1 && dims[rank - 1] == 1;
    if (isColour(first) && (isOneImage || (first == 3 && !isPointwise)))
        return forColour(dims, false);
    // The last dimension of a square kernel, or of a 1-D convolution's kernel, can also be 3.
    const bool isKernel = dims[rank - 2] == dims[rank - 1];
    if (dims[rank - 1] > 2 && isColour(dims[rank - 1]) && first > maxChannels && !isKernel && dims[rank - 2] > 1)
        return forColour(dims, true);
    return assignTileRoles(slicing);
}

Slicing Slicing::forColour(const Dims& dims, bool channelsLast)
{
    using enum AxisRole;
    const size_t rank = dims.size();
    if (rank < 3 || dims[channelsLast ? rank - 1 : rank - 3] > maxChannels)
        throwError(
            DiagnosticCode::InvalidImage,
            Tr::tr("The shape %1 does not end in %2 with 1 to 4 channels. Choose another layout or other dimensions."),
            formatShape(makeStaticShape(dims)), channelsLast ? "H×W×C" : "C×H×W");
    Slicing slicing{dims, std::vector(rank - 3, Fixed), Dims(rank)};
    slicing.roles.append_range(channelsLast ? std::array{Rows, Columns, Colour} : std::array{Colour, Rows, Columns});
    return assignTileRoles(slicing);
}

void Slicing::assign(size_t axis, AxisRole role)
{
    if (const auto previousAxis = findAxis(role); previousAxis && role != AxisRole::Fixed && role != AxisRole::Tiles) {
        const bool tooLong = roles[axis] == AxisRole::Colour && dims[*previousAxis] > maxChannels;
        roles[*previousAxis] = tooLong ? AxisRole::Fixed : roles[axis];
    }
    roles[axis] = role;
}

std::optional<size_t> Slicing::findAxis(AxisRole role) const
{
    const auto found = std::ranges::find(roles, role);
    return found == roles.end() ? std::nullopt : std::optional<size_t>(found - roles.begin());
}

std::int64_t Slicing::getAxisSize(AxisRole role) const
{
    const auto axis = findAxis(role);
    return axis ? dims[*axis] : 1;
}

std::int64_t Slicing::getAxisStride(AxisRole role) const
{
    const auto axis = findAxis(role);
    return axis ? computeStrides(dims)[*axis] : 0;
}

std::int64_t Slicing::getAxisPosition(AxisRole role) const
{
    const auto axis = findAxis(role);
    return axis ? position[*axis] : 0;
}

std::int64_t Slicing::origin() const
{
    Dims first = position;
    for (const auto& [coordinate, role] : std::views::zip(first, roles)) {
        if (role != AxisRole::Fixed)
            coordinate = 0;
    }
    return ravelIndex(first, dims);
}

bool Slicing::hasSameView(const Slicing& other) const
{
    return dims == other.dims && roles == other.roles && origin() == other.origin();
}

} // namespace lapidary
