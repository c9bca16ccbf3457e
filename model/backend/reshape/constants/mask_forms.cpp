// Constants that consist of a few regions: bands along the diagonal, or a uniform interior and a border.

#include "model/backend/reshape/constants/forms.h"

namespace lapidary {
namespace {

/// The values by channel on one diagonal.
using Diagonal = std::vector<double>;

/// A linear function of the distance from the main diagonal, which applies from the distance `first`.
struct Band {
    std::int64_t first = 0;
    BuiltTensor offsets;
    std::optional<BuiltTensor> slopes;
};

/// Returns the diagonals from the bottom left to the top right; empty if one is not uniform.
std::vector<Diagonal> readDiagonals(const SizedConstant& constant, int rowAxis, int columnAxis)
{
    const Dims& dims = constant.table.dims;
    const Dims strides = computeStrides(dims);
    const Dims channels = constant.listChannelOffsets();
    std::vector<Diagonal> diagonals(dims[rowAxis] + dims[columnAxis] - 1);
    for (std::int64_t row = 0; row < dims[rowAxis]; ++row) {
        for (std::int64_t column = 0; column < dims[columnAxis]; ++column) {
            Diagonal& diagonal = diagonals[column - row + dims[rowAxis] - 1];
            for (const auto& [channel, first] : std::views::enumerate(channels)) {
                const double value = constant[first + row * strides[rowAxis] + column * strides[columnAxis]];
                if (std::ssize(diagonal) == channel)
                    diagonal.push_back(value);
                else if (diagonal[channel] != value)
                    return {};
            }
        }
    }
    return diagonals;
}

/// The length of the longest prefix that is uniform, or is linear over at least three diagonals.
std::int64_t measureBand(std::span<const Diagonal> diagonals, double epsilon)
{
    const auto isLinear = [&](const auto& values) {
        const auto& [first, second, third] = values;
        const double scale = std::abs(first) + std::abs(third);
        return (first == second && second == third) ||
               (std::isfinite(scale) && std::abs(first - 2 * second + third) <= 4 * epsilon * scale);
    };
    size_t length = std::min<size_t>(2, diagonals.size());
    while (
        length < diagonals.size() &&
        std::ranges::all_of(std::views::zip(diagonals[length - 2], diagonals[length - 1], diagonals[length]), isLinear))
        ++length;
    return length == 2 && diagonals[0] != diagonals[1] ? 1 : static_cast<std::int64_t>(length);
}

Band makeBand(const SizedConstant& constant, std::span<const Diagonal> diagonals, std::int64_t firstDistance)
{
    Diagonal offsets = diagonals.front();
    Diagonal slopes(offsets.size());
    for (const auto& [offset, slope, last] : std::views::zip(offsets, slopes, diagonals.back())) {
        slope = last == offset ? 0 : (last - offset) / static_cast<double>(diagonals.size() - 1);
        offset -= slope * static_cast<double>(firstDistance);
    }
    Band band{firstDistance, makeConstant(constant.table.type, constant.getChannelDims(), offsets)};
    if (diagonals.front() != diagonals.back())
        band.slopes = makeConstant(constant.table.type, constant.getChannelDims(), slopes);
    return band;
}

} // namespace

ClosedForm fitBands(const SizedConstant& constant)
{
    const std::vector<int> axes = constant.listPositionAxes();
    const std::vector<Diagonal> diagonals =
        axes.size() == 2 ? readDiagonals(constant, axes[0], axes[1]) : std::vector<Diagonal>();
    std::vector<Band> bands;
    for (std::int64_t first = 0; first < std::ssize(diagonals);) {
        const std::int64_t length = measureBand(std::span(diagonals).subspan(first), constant.epsilon);
        bands.push_back(
            makeBand(constant, std::span(diagonals).subspan(first, length), first + 1 - constant.table.dims[axes[0]]));
        first += length;
    }
    // With more bands, or shorter ones, the values are learned for each distance, and may differ further out.
    if (bands.empty() || bands.size() > 3 || diagonals.size() + 1 < 2 * bands.size())
        return {};
    // After a cache of earlier keys, a causal mask's diagonal ends in the bottom right corner.
    const bool startsTopLeft =
        std::ranges::any_of(bands, [](const Band& band) { return band.first == 0 || band.first == 1; });
    const Dims& dims = constant.table.dims;
    const Expr shift = startsTopLeft || dims[axes[0]] == dims[axes[1]]
                           ? Expr(0)
                           : constant.sizes[axes[1]] - constant.sizes[axes[0]] - (dims[axes[1]] - dims[axes[0]]);
    return [bands, axes, shift, sizes = constant.sizes, type = constant.table.type](OperandBuilder& builder) {
        const BuiltTensor rows = builder.combine("Add", builder.makeRange(sizes[axes[0]], axes[0], sizes.size(), type),
                                                 builder.makeSize(shift, type));
        const BuiltTensor distance =
            builder.combine("Sub", builder.makeRange(sizes[axes[1]], axes[1], sizes.size(), type), rows);
        const auto evaluateBand = [&](const Band& band) {
            return band.slopes ? builder.combine("Add", builder.combine("Mul", distance, *band.slopes), band.offsets)
                               : band.offsets;
        };
        BuiltTensor result = evaluateBand(bands.front());
        for (const Band& band : bands | std::views::drop(1))
            result =
                builder.select(builder.combine("Less", distance, makeScalar(type, static_cast<double>(band.first))),
                               result, evaluateBand(band));
        return result;
    };
}

ClosedForm fitBorders(const SizedConstant& constant, const DimensionChangeSet& changes)
{
    std::set<double> distinctValues;
    for (const double value : *constant.table.values) {
        if (distinctValues.size() <= 2)
            distinctValues.insert(value);
    }
    ClosedForm form = [table = constant.table](OperandBuilder&) { return table; };
    for (const int axis : constant.listPositionAxes()) {
        const std::int64_t length = constant.table.dims[axis];
        const bool isCache = changes.dependsOnCacheLength(constant.sizes[axis]);
        std::int64_t head = 0;
        std::int64_t interior = 0;
        for (std::int64_t first = 0, end = 0; first < (isCache ? 1 : length); first = end) {
            for (end = first + 1; end < length && constant.hasEqualSlices(axis, first, end);)
                ++end;
            if (end - first > interior)
                std::tie(head, interior) = std::pair(first, end - first);
        }
        // Only a mask may have a wide border: a learned table can have equal entries too.
        const std::int64_t border = length - interior;
        if ((interior <= border && !isCache) || (border > 2 && distinctValues.size() > 2))
            return {};
        form = [=, size = constant.sizes[axis]](OperandBuilder& builder) {
            const BuiltTensor range = builder.makeRange(size, 0, 1, onnx::TensorProto::INT64);
            const auto isBefore = [&](const Expr& end) {
                return builder.combine("Less", range, builder.makeSize(end));
            };
            const BuiltTensor later = builder.select(isBefore(size - (border - head)), builder.makeSize(head),
                                                     builder.combine("Sub", range, builder.makeSize(size - length)));
            return builder.gather(form(builder), builder.select(isBefore(head), range, later), axis);
        };
    }
    return form;
}

} // namespace lapidary
