#include "model/backend/reshape/axis_layouts.h"

#include "model/ir/symbolic/terms.h"

namespace lapidary {
namespace {

/// The prefix products of `dims` at the original sizes, from 1 to the element count; nullopt if that is 0.
std::optional<Dims> computePrefixProducts(const Sizes& dims, const DimensionChangeSet& changes)
{
    Dims starts{1};
    for (const Expr& dim : dims)
        starts.push_back(multiplyChecked(starts.back(), changes.evaluateAtOriginalSizes(dim)));
    return starts.back() > 0 ? std::optional(starts) : std::nullopt;
}

/// Returns the output axes that can contain a factor spanning the prefix products `first` to `last`, most likely first.
std::vector<size_t> findCandidateAxes(std::int64_t first, std::int64_t last, const Dims& starts)
{
    std::vector<std::pair<int, size_t>> ranked;
    for (size_t axis = 0; axis + 1 < starts.size(); ++axis) {
        const std::int64_t begin = starts[axis];
        const std::int64_t end = starts[axis + 1];
        if (first % begin == 0 && end % last == 0)
            ranked.emplace_back(begin == end ? 0 : end != first ? 1 : 2, axis);
        // A dimension that is split, for example into windows, usually grows in its outer factor.
        else if (first != last && end % first == 0 && last % begin == 0 && end != first && begin != last)
            ranked.emplace_back(begin == end ? 4 : 3, axis);
    }
    std::ranges::sort(ranked);
    return {std::from_range, ranked | std::views::values};
}

} // namespace

std::vector<FactorAssignment> AxisLayouts::enumerateAssignments(const Sizes& input, const Sizes& oldOutput,
                                                                bool ignoresFactors) const
{
    const auto inputStarts = computePrefixProducts(input, *m_changes);
    const auto starts = computePrefixProducts(oldOutput, *m_changes);
    if (!inputStarts || !starts || inputStarts->back() != starts->back())
        return {};

    std::vector<FactorAssignment> found{{oldOutput, std::vector<std::vector<AxisFactor>>(oldOutput.size())}};
    Sizes joined = input;
    for (size_t axis = 0; axis + 1 < joined.size(); ++axis) {
        const auto dividend = m_dividends.find((joined[axis] * joined[axis + 1]).text());
        // Of the parts of an image's axes, neighbours may belong to different axes.
        if (dividend != m_dividends.end() && listFactors(dividend->second).size() > 1 &&
            !std::ranges::contains(*starts, (*inputStarts)[axis + 1]))
            std::tie(joined[axis], joined[axis + 1]) = std::pair(dividend->second, 1);
    }
    for (const auto& [dim, start] : std::views::zip(joined, *inputStarts)) {
        if (!m_changes->dependsOnChange(dim))
            continue;
        const auto known = m_axisFactors.find(dim.text());
        for (const AxisFactor& axisFactor :
             known == m_axisFactors.end() || ignoresFactors ? std::vector<AxisFactor>{{dim}} : known->second) {
            const std::int64_t first = start * axisFactor.outer;
            const std::int64_t last = first * m_changes->evaluateAtOriginalSizes(axisFactor.size);
            std::vector<FactorAssignment> extended;
            for (const FactorAssignment& partial : found) {
                for (const size_t axis : findCandidateAxes(first, last, *starts)) {
                    FactorAssignment& next = extended.emplace_back(partial);
                    const std::int64_t begin = std::max(first, (*starts)[axis]);
                    const std::int64_t overlap = std::min(last, (*starts)[axis + 1]) / begin;
                    // The part of the factor that other axes take is fixed.
                    const std::int64_t divisor = std::max<std::int64_t>(1, last / first / overlap);
                    const Expr part = floorDiv(axisFactor.size, divisor).asSize();
                    if (divisor > 1)
                        next.divisions.emplace_back(axisFactor.size, divisor);
                    next.dims[axis] = floorDiv(next.dims[axis] * part, overlap).asSize();
                    next.axisFactors[axis].push_back({part, begin / (*starts)[axis]});
                }
            }
            constexpr size_t maxAssignmentCount = 16;
            extended.resize(std::min(extended.size(), maxAssignmentCount));
            found = std::move(extended);
        }
    }
    // An axis that was split and is joined again has its earlier size and layout.
    for (FactorAssignment& assignment : found) {
        for (const auto& [dim, axisFactors] : std::views::zip(assignment.dims, assignment.axisFactors)) {
            if (const auto dividend = m_dividends.find(dim.text());
                dividend != m_dividends.end() && axisFactors.size() == 1) {
                dim = dividend->second;
                axisFactors.clear();
            }
        }
    }
    return found;
}

void AxisLayouts::recordAssignment(const FactorAssignment& assignment)
{
    for (const auto& [dim, axisFactors] : std::views::zip(assignment.dims, assignment.axisFactors)) {
        if (!axisFactors.empty() && axisFactors.front().size != dim)
            m_axisFactors[dim.text()] = axisFactors;
    }
    for (const auto& [size, divisor] : assignment.divisions)
        m_dividends.insert_or_assign((floorDiv(size, divisor) * divisor).text(), size);
}

void AxisLayouts::recordSegments(const Sizes& parts)
{
    Sizes segments;
    for (const Expr& part : parts)
        segments.append_range(listSegments(part));
    std::erase(segments, 0);
    constexpr size_t maxSegmentCount = 64;
    const Expr total = std::ranges::fold_left(parts, Expr(), std::plus());
    if (segments.size() > 1 && segments.size() <= maxSegmentCount && m_changes->dependsOnChange(total))
        m_segments[total.text()] = std::move(segments);
}

Sizes AxisLayouts::listFactors(const Expr& size) const
{
    const auto known = m_axisFactors.find(size.text());
    if (known == m_axisFactors.end())
        return {size};
    Sizes factors;
    std::int64_t prefixProduct = 1;
    const auto addFixedFactor = [&](std::int64_t end) {
        if (end > prefixProduct)
            factors.emplace_back(end / prefixProduct);
    };
    for (const AxisFactor& factor : known->second) {
        addFixedFactor(factor.outer);
        factors.push_back(factor.size);
        prefixProduct = std::max<std::int64_t>(1, factor.outer * m_changes->evaluateAtOriginalSizes(factor.size));
    }
    addFixedFactor(m_changes->evaluateAtOriginalSizes(size));
    return computeProduct(factors) == size ? factors : Sizes{size};
}

Sizes AxisLayouts::listSegments(const Expr& size) const
{
    const auto known = m_segments.find(size.text());
    return known == m_segments.end() ? Sizes{size} : known->second;
}

Sizes AxisLayouts::listComponents(const Expr& size) const
{
    Sizes components;
    for (const Expr& segment : listSegments(size))
        components.append_range(listFactors(segment));
    return components;
}

std::optional<Sizes> AxisLayouts::groupSegments(const Expr& size, const Dims& oldLengths) const
{
    const Sizes segments = listSegments(size);
    auto next = segments.begin();
    Sizes groups;
    for (const std::int64_t length : oldLengths) {
        Expr& group = groups.emplace_back();
        while (next != segments.end() && m_changes->evaluateAtOriginalSizes(group) < length)
            group = group + *next++;
        if (m_changes->substituteOriginalSizes(group) != length)
            return std::nullopt;
    }
    return next == segments.end() ? std::optional(groups) : std::nullopt;
}

} // namespace lapidary
