#include "model/backend/reshape/constants/closed_form.h"

#include "model/backend/rules/rules.h"

namespace lapidary {
namespace {

/// Applies `transform` to the table and to its siblings.
SizedConstant transformTables(SizedConstant constant, Sizes sizes, const auto& transform)
{
    constant.sizes = std::move(sizes);
    constant.table = transform(constant.table);
    constant.siblings = mapToVector(constant.siblings, transform);
    return constant;
}

SizedConstant sliceSegment(const SizedConstant& constant, int axis, std::int64_t first, std::int64_t count,
                           const Expr& size)
{
    Sizes sizes = constant.sizes;
    sizes[axis] = size;
    return transformTables(constant, sizes,
                           [&](const BuiltTensor& table) { return sliceConstant(table, axis, first, count); });
}

class ClosedFormFitter {
public:
    ClosedFormFitter(const AxisLayouts& layouts, const DimensionChangeSet& changes)
        : m_layouts(layouts), m_changes(changes)
    {
    }

    ClosedForm fit(const SizedConstant& constant)
    {
        const std::vector<int> axes = constant.listPositionAxes();
        if (axes.empty())
            return [table = constant.table](OperandBuilder&) { return table; };
        for (const int axis : axes) {
            const std::int64_t length = constant.table.dims[axis];
            if (length == 1 && !m_changes.dependsOnBatch(constant.sizes[axis])) // one element shows no dependence
                return {};
            if (std::ranges::all_of(listIndices(length),
                                    [&](std::int64_t i) { return constant.hasEqualSlices(axis, 0, i); }))
                return fitUniformAxis(constant, axis);
        }
        if (ClosedForm form = fitFlatIndices(constant))
            return form;
        if (ClosedForm form = fitAffine(constant, isAmbiguous))
            return form;
        if (ClosedForm form = fitBands(constant))
            return form;
        if (ClosedForm form = fitSinusoid(constant))
            return form;
        for (const int axis : axes) {
            const Sizes factors = m_layouts.listFactors(constant.sizes[axis]);
            const Sizes segments = m_layouts.listSegments(constant.sizes[axis]);
            if (factors.size() > 1 || segments.size() > 1)
                return factors.size() > 1 ? fitFactors(constant, axis, factors) : fitSegments(constant, axis, segments);
        }
        return fitBorders(constant, m_changes);
    }

    bool isAmbiguous = false;

private:
    ClosedForm fitUniformAxis(const SizedConstant& constant, int axis)
    {
        const ClosedForm slice = fit(sliceSegment(constant, axis, 0, 1, 1));
        const auto length = static_cast<double>(constant.table.dims[axis]);
        const bool isAveragingWeight = length > 4 && std::ranges::all_of(*constant.table.values, [&](double value) {
                                           return std::abs(value * length - 1) <= constant.epsilon;
                                       });
        if (!slice)
            return {};
        return [=, sizes = constant.sizes, type = constant.table.type](OperandBuilder& builder) {
            return builder.expand(isAveragingWeight
                                      ? builder.combine("Div", makeScalar(type, 1), builder.makeSize(sizes[axis], type))
                                      : slice(builder),
                                  sizes);
        };
    }

    /// Indices into a flattened tensor are `row × length + column`, where the length of a row changes too.
    ClosedForm fitFlatIndices(const SizedConstant& constant)
    {
        const std::vector<double>& values = *constant.table.values;
        for (const int axis : constant.epsilon == 0 ? constant.listPositionAxes() : std::vector<int>()) {
            const std::int64_t length = constant.table.dims[axis];
            const std::int64_t stride = computeStrides(constant.table.dims)[axis];
            std::vector<double> rows(values.size());
            for (const auto& [offset, row] : std::views::enumerate(rows))
                row = (values[offset] - values[0] - static_cast<double>(offset / stride % length)) /
                      static_cast<double>(length);
            const SizedConstant rowIndices{makeConstant(constant.table.type, constant.table.dims, rows),
                                           constant.sizes};
            const auto isColumnIndependent = [&](std::int64_t i) { return rowIndices.hasEqualSlices(axis, 0, i); };
            if (length < 3 || std::ranges::max(rows) == 0 ||
                !std::ranges::all_of(listIndices(length), isColumnIndependent) ||
                std::ranges::any_of(rows, [](double row) { return row < 0 || row != std::floor(row); }))
                continue;
            const ClosedForm rowForm = fit(rowIndices);
            if (!rowForm)
                continue;
            return [=, sizes = constant.sizes,
                    first = makeScalar(constant.table.type, values[0])](OperandBuilder& builder) {
                const BuiltTensor columns = builder.makeRange(sizes[axis], axis, sizes.size(), first.type);
                return builder.combine("Add", builder.combine("Mul", rowForm(builder), builder.makeSize(sizes[axis])),
                                       builder.combine("Add", columns, first));
            };
        }
        return {};
    }

    ClosedForm fitFactors(const SizedConstant& constant, int axis, const Sizes& factors)
    {
        Sizes sizes = constant.sizes;
        sizes.insert_range(sizes.erase(sizes.begin() + axis), factors);
        const std::optional<Dims> dims = toNumbers(m_changes.substituteOriginalSizes(sizes));
        const auto unflatten = [&](const BuiltTensor& table) { return BuiltTensor{table.type, *dims, table.values}; };
        const ClosedForm unflattened = dims ? fit(transformTables(constant, sizes, unflatten)) : ClosedForm();
        if (!unflattened)
            return {};
        return
            [=, flat = constant.sizes](OperandBuilder& builder) { return builder.reshape(unflattened(builder), flat); };
    }

    ClosedForm fitSegments(const SizedConstant& constant, int axis, const Sizes& segments)
    {
        std::vector<ClosedForm> forms;
        std::int64_t first = 0;
        for (const Expr& segment : segments) {
            const std::int64_t length = m_changes.substituteOriginalSizes(segment).number().value_or(0);
            if (length <= 0 || !forms.emplace_back(fit(sliceSegment(
                                   constant, axis, std::exchange(first, first + length), length, segment))))
                return {};
        }
        return [=](OperandBuilder& builder) {
            return builder.concatenate(mapToVector(forms, [&](const ClosedForm& form) { return form(builder); }), axis);
        };
    }

    const AxisLayouts& m_layouts;
    const DimensionChangeSet& m_changes;
};

} // namespace

std::vector<int> SizedConstant::listPositionAxes() const
{
    std::vector<int> axes;
    for (const auto& [axis, size] : std::views::enumerate(sizes)) {
        if (!size.number())
            axes.push_back(static_cast<int>(axis));
    }
    return axes;
}

Dims SizedConstant::getChannelDims() const
{
    return mapToVector(sizes, [](const Expr& size) { return size.number().value_or(1); });
}

Dims SizedConstant::listChannelOffsets() const
{
    return computeStridedOffsets(getChannelDims(), computeStrides(table.dims));
}

bool SizedConstant::hasEqualSlices(int axis, std::int64_t first, std::int64_t second) const
{
    const std::span values(*table.values);
    const std::int64_t stride = computeStrides(table.dims)[axis];
    for (std::int64_t block = 0; block < std::ssize(values); block += stride * table.dims[axis]) {
        if (!std::ranges::equal(values.subspan(block + first * stride, stride),
                                values.subspan(block + second * stride, stride)))
            return false;
    }
    return true;
}

double getEpsilon(ElementType type)
{
    // A float64 constant is often a converted float32 one.
    const ElementInfo& info = getElementInfo(type);
    return info.kind != ElementInfo::Kind::Float ? 0
           : type == onnx::TensorProto::FLOAT16  ? 0x1p-11
           : info.bits <= 16                     ? 0x1p-8
                                                 : 0x1p-23;
}

ClosedFormFit fitClosedForm(const BuiltTensor& table, const Sizes& sizes, std::vector<BuiltTensor> siblings,
                            const AxisLayouts& layouts, const DimensionChangeSet& changes)
{
    SizedConstant constant{table, sizes, getEpsilon(table.type), std::move(siblings)};
    // Runtimes implement all of the builder's operators for these types.
    if (table.type != onnx::TensorProto::DOUBLE)
        constant.table.type = constant.epsilon == 0 ? onnx::TensorProto::INT64 : onnx::TensorProto::FLOAT;
    ClosedFormFitter fitter(layouts, changes);
    const ClosedForm form = table.values->empty() ? ClosedForm() : fitter.fit(constant);
    if (!form)
        return {};
    return {[form, type = table.type](OperandBuilder& builder) { return builder.cast(form(builder), type); },
            fitter.isAmbiguous};
}

} // namespace lapidary
