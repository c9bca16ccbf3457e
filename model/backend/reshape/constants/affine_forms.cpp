// Constants that are a linear function of their positions, or the sine of one.

#include "model/backend/reshape/constants/forms.h"
#include "model/backend/rules/rules.h"

#include <numbers>

namespace lapidary {
namespace {

using std::numbers::pi;

/// Maps the index i on an axis of size n to the variable of a linear function.
struct Coordinate {
    int originDivisor = 0; ///< If not 0, the origin is at (n - originDeficit) / originDivisor: the end, or the centre.
    int originDeficit = 0;
    std::optional<int> intervalDeficit; ///< If set, the coordinate is (i + offset) / (n - intervalDeficit).
    double offset = 0;
};

/// offsets[channel] + Σ slopes[k][channel] × coordinates[k], where k indexes the position axes.
struct LinearFunction {
    std::vector<double> offsets;
    std::vector<std::vector<double>> slopes;
    std::vector<Coordinate> coordinates;
};

bool isMultiple(double value, double unit)
{
    return std::abs(std::remainder(value, unit)) < 1e-4;
}

/// Whether `matches` accepts each element's offset, given the function's value there and the channel's largest term.
bool matchesAllElements(
    const SizedConstant& constant, const LinearFunction& function,
    const std::function<bool(std::int64_t offset, size_t channel, double value, double scale)>& matches)
{
    const Dims strides = computeStrides(constant.table.dims);
    const std::vector<int> axes = constant.listPositionAxes();
    const Dims lengths = mapToVector(axes, [&](int axis) { return constant.table.dims[axis]; });
    const Dims positions = computeStridedOffsets(lengths, mapToVector(axes, [&](int axis) { return strides[axis]; }));
    for (const auto& [channel, first] : std::views::enumerate(constant.listChannelOffsets())) {
        double scale = std::abs(function.offsets[channel]);
        for (const auto& [slopes, length] : std::views::zip(function.slopes, lengths))
            scale += std::abs(slopes[channel]) * static_cast<double>(length);
        for (const std::int64_t position : positions) {
            double value = function.offsets[channel];
            for (const auto& [slopes, axis, length] : std::views::zip(function.slopes, axes, lengths))
                value += slopes[channel] * static_cast<double>(position / strides[axis] % length);
            if (!matches(first + position, channel, value, scale))
                return false;
        }
    }
    return true;
}

/// Finds the coordinate of position axis `k` that the values imply, and expresses `function` in it. An axis is
/// normalized if it spans a unit interval, a period or a reference grid, and its origin is where all channels are 0, or
/// a multiple of a right angle.
void chooseCoordinate(LinearFunction& function, size_t k, std::int64_t length, bool isAngle)
{
    std::vector<double>& slopes = function.slopes[k];
    const auto isOrigin = [&](double index, double unit) {
        return std::ranges::all_of(std::views::zip(function.offsets, slopes), [&](const auto& channel) {
            const double value = std::get<0>(channel) + std::get<1>(channel) * index;
            return std::get<1>(channel) == 0 || (unit == 0 ? std::abs(value) < 1e-6 : isMultiple(value, unit));
        });
    };
    const auto moveOrigin = [&](const Coordinate& coordinate, double index, double scale) {
        function.coordinates[k] = coordinate;
        for (const auto& [offset, slope] : std::views::zip(function.offsets, slopes)) {
            offset += slope * index;
            slope *= scale;
        }
    };
    const double step = std::abs(std::ranges::max(slopes, {}, [](double slope) { return std::abs(slope); }));
    const bool hasOneStep = std::ranges::all_of(
        slopes, [&](double slope) { return slope == 0 || std::abs(std::abs(slope) / step - 1) < 1e-4; });
    for (const auto& [deficit, offset] : {std::pair(1, 0.0), {0, 0.0}, {0, 0.5}, {0, 1.0}}) {
        const auto intervalCount = static_cast<double>(length - deficit);
        const auto isSpan = [&](double span) { return std::abs(step * intervalCount / span - 1) < 1e-4; };
        // The rotary positions of an image may be scaled to the grid that the model was trained on.
        const bool spansReferenceGrid =
            isAngle && function.slopes.size() > 1 && deficit == 0 && isSpan(std::round(step * intervalCount));
        const bool isNormalized =
            isSpan(pi) || isSpan(2 * pi) || spansReferenceGrid || (!isAngle && (isSpan(1) || isSpan(2)));
        if (isNormalized && !isMultiple(step, 1) && (isAngle || hasOneStep) &&
            isOrigin(-offset, isAngle ? pi / 2 : step * intervalCount / 2))
            return moveOrigin({.intervalDeficit = deficit, .offset = offset}, -offset, intervalCount);
    }
    for (const auto& [divisor, deficit] : {std::pair(0, 0), {1, 1}, {2, 1}, {1, 0}, {2, 0}, {2, 2}}) {
        const double index = divisor == 0 ? 0 : static_cast<double>(length - deficit) / divisor;
        // In a short range, the last three are too close to a small fixed offset.
        if ((deficit == 1 || divisor == 0 || index > 2) && isOrigin(index, isAngle ? pi / 2 : 0))
            return moveOrigin({.originDivisor = divisor, .originDeficit = deficit}, index, 1);
    }
}

ClosedForm makeLinearForm(const SizedConstant& constant, LinearFunction& function, bool isAngle)
{
    const std::vector<int> axes = constant.listPositionAxes();
    function.coordinates.resize(axes.size());
    for (const auto& [k, axis] : std::views::enumerate(axes))
        chooseCoordinate(function, k, constant.table.dims[axis], isAngle);
    return [function, axes, sizes = constant.sizes, type = constant.table.type,
            channelDims = constant.getChannelDims()](OperandBuilder& builder) {
        BuiltTensor sum = makeConstant(type, channelDims, function.offsets);
        for (const auto& [axis, slopes, coordinate] : std::views::zip(axes, function.slopes, function.coordinates)) {
            BuiltTensor variable = builder.makeRange(sizes[axis], axis, sizes.size(), type);
            if (coordinate.originDivisor != 0)
                variable = builder.combine(
                    "Sub", variable,
                    builder.combine("Div", builder.makeSize(sizes[axis] - coordinate.originDeficit, type),
                                    makeScalar(type, coordinate.originDivisor)));
            if (coordinate.intervalDeficit) // an axis of size 1 has no interval
                variable =
                    builder.combine("Div", builder.combine("Add", variable, makeScalar(type, coordinate.offset)),
                                    builder.makeSize(maximum(sizes[axis] - *coordinate.intervalDeficit, 1), type));
            sum =
                builder.combine("Add", builder.combine("Mul", variable, makeConstant(type, channelDims, slopes)), sum);
        }
        return sum;
    };
}

/// Fits the angles of the points (`cosines`, `constant`), whose precision, unlike that of a cosine alone, suffices to
/// extrapolate a low frequency.
ClosedForm fitAngles(const SizedConstant& constant, const std::function<double(std::int64_t offset)>& getCosine)
{
    const auto getAngle = [&](std::int64_t offset) { return std::atan2(constant[offset], getCosine(offset)); };
    const Dims channels = constant.listChannelOffsets();
    const auto amplitudes =
        mapToVector(channels, [&](std::int64_t first) { return std::hypot(constant[first], getCosine(first)); });
    LinearFunction function{mapToVector(channels, getAngle)};
    for (const int axis : constant.listPositionAxes()) {
        const std::int64_t stride = computeStrides(constant.table.dims)[axis];
        const std::int64_t stepCount = constant.table.dims[axis] - 1;
        if (stepCount < 2)
            return {};
        function.slopes.push_back(mapToVector(channels, [&](std::int64_t first) {
            double total = 0;
            for (std::int64_t offset = first; offset < first + stepCount * stride; offset += stride)
                total += std::remainder(getAngle(offset + stride) - getAngle(offset), 2 * pi);
            return total / static_cast<double>(stepCount);
        }));
    }
    const auto matches = [&](std::int64_t offset, size_t channel, double angle, double scale) {
        const double tolerance = 4 * constant.epsilon * amplitudes[channel] * (1 + scale);
        return std::abs(amplitudes[channel] * std::sin(angle) - constant[offset]) <= tolerance &&
               std::abs(amplitudes[channel] * std::cos(angle) - getCosine(offset)) <= tolerance;
    };
    if (!matchesAllElements(constant, function, matches))
        return {};
    return [angles = makeLinearForm(constant, function, true),
            scale = makeConstant(constant.table.type, constant.getChannelDims(), amplitudes)](OperandBuilder& builder) {
        return builder.combine("Mul", builder.apply("Sin", angles(builder)), scale);
    };
}

} // namespace

ClosedForm fitAffine(const SizedConstant& constant, bool& hasAbsoluteChannels)
{
    const Dims channels = constant.listChannelOffsets();
    LinearFunction function{mapToVector(channels, [&](std::int64_t first) { return constant[first]; })};
    for (const int axis : constant.listPositionAxes()) {
        const std::int64_t stepCount = constant.table.dims[axis] - 1;
        const std::int64_t lastOffset = computeStrides(constant.table.dims)[axis] * stepCount;
        // A line passes through any two points, so they count as evidence only if they are round numbers.
        if (stepCount < 2 &&
            !std::ranges::all_of(*constant.table.values, [](double value) { return isMultiple(value, 0.25); }))
            return {};
        function.slopes.push_back(mapToVector(channels, [&](std::int64_t first) {
            const double last = constant[first + lastOffset];
            return last == constant[first] ? 0 : (last - constant[first]) / static_cast<double>(stepCount);
        }));
    }
    const auto matches = [&](std::int64_t offset, size_t /*channel*/, double value, double scale) {
        return value == constant[offset] ||
               (std::isfinite(scale) && std::abs(value - constant[offset]) <= 2 * constant.epsilon * scale);
    };
    if (!matchesAllElements(constant, function, matches))
        return {};
    ClosedForm form = makeLinearForm(constant, function, false);
    const auto isNormalized = [](const Coordinate& coordinate) { return coordinate.intervalDeficit.has_value(); };
    for (const auto& [channel, offset] : std::views::enumerate(function.offsets))
        hasAbsoluteChannels |=
            !isMultiple(offset, 1) && std::ranges::any_of(function.coordinates, isNormalized) &&
            std::ranges::all_of(function.slopes, [&](const auto& slopes) { return slopes[channel] == 0; });
    return form;
}

ClosedForm fitSinusoid(const SizedConstant& constant)
{
    // The frequencies of a float16 table are too imprecise to extrapolate.
    if (constant.epsilon == 0 || constant.epsilon > 1e-6)
        return {};
    for (const BuiltTensor& sibling : constant.siblings) {
        if (ClosedForm form = fitAngles(constant, [&](std::int64_t offset) { return (*sibling.values)[offset]; }))
            return form;
    }
    // Sines and cosines alternate along a channel axis, in blocks of some length.
    const Dims strides = computeStrides(constant.table.dims);
    for (const auto& [channelCount, stride] : std::views::zip(constant.getChannelDims(), strides)) {
        for (std::int64_t length = 1; 2 * length <= channelCount; ++length) {
            const auto getPartner = [&, distance = length * stride](std::int64_t offset) {
                return constant[offset / distance % 2 == 0 ? offset + distance : offset - distance];
            };
            if (ClosedForm form = channelCount % (2 * length) == 0 ? fitAngles(constant, getPartner) : ClosedForm())
                return form;
        }
    }
    return {};
}

} // namespace lapidary
