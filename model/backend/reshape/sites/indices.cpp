#include "model/backend/reshape/sites/site_rules.h"
#include "model/backend/rules/rules.h"
#include "model/ir/constant.h"

namespace lapidary {
namespace {

/// Follows the indices, input 1, of a Gather or Scatter operator. Each index has a component for each indexed axis.
class IndexFollower {
public:
    IndexFollower(ReshapeContext& context, NodeContext& node)
        : m_context(context), m_changes(context.changes), m_node(node), m_data(node.dims(0)),
          m_hasComponents(node.proto.op_type().ends_with("ND"))
    {
        const std::int64_t count = !m_hasComponents       ? 1
                                   : node.dims(1).empty() ? 0
                                                          : node.dims(1).back().number().value_or(0);
        const int first = node.axis(node.getIntAttribute(m_hasComponents ? "batch_dims" : "axis", 0), m_data.size());
        m_sizes.append_range(m_data | std::views::drop(first) | std::views::take(count));
        m_firstAxis = first;
    }

    void run()
    {
        const auto dependsOnChange = [this](const Expr& size) { return m_changes.dependsOnChange(size); };
        requireSampleEntries();
        if (std::ranges::none_of(m_data, dependsOnChange) && m_sizes.size() == 1)
            return followTableRows();
        const bool isRewritten = std::ranges::any_of(m_node.dims(1), dependsOnChange);
        const std::optional<BuiltTensor> table = std::ranges::any_of(m_sizes, dependsOnChange) || isElementwise()
                                                     ? m_context.readTable(m_node, 1)
                                                     : std::nullopt;
        if (table && !table->values->empty() && !isRewritten)
            followLengths(*table);
        else if (!table && !m_context.isDownstream[m_node.index.node(m_node.id).inputs[1]] &&
                 m_node.index.node(m_node.id).scope == mainScope)
            requireSpannedAxes();
        else if (!table)
            recordTripCount();
        for (size_t component = 0; component < m_sizes.size(); ++component)
            addSampleOffsets(component);
    }

private:
    bool isElementwise() const { return m_node.proto.op_type().ends_with("Elements"); }

    /// Indices into a constant table, such as position ids.
    void followTableRows()
    {
        const auto isChanged = [this](const Expr& size) { return m_changes.findOriginalLength(size).has_value(); };
        if (!m_sizes.front().number() || m_context.isDownstream[m_node.index.node(m_node.id).inputs[0]] ||
            (m_node.dims(1).size() > 2 && std::ranges::none_of(m_node.dims(1), isChanged)))
            return;
        const std::optional<BuiltTensor> table = m_context.readTable(m_node, 1);
        if (!table || table->values->empty())
            return;
        const auto [low, high] = std::ranges::minmax(*table->values);
        const auto first = static_cast<std::int64_t>(low);
        const auto length =
            std::ranges::find(m_node.dims(1), static_cast<std::int64_t>(high - low) + 1,
                              [this](const Expr& size) { return m_changes.evaluateAtOriginalSizes(size); });
        if (length == m_node.dims(1).end())
            return;
        Expr end = *length + first;
        // The positions may continue another input. followCachePositions() handles one that is known to be a cache.
        const auto inputSizes = m_context.seenShapes | std::views::take(m_context.inputShapeCount) | std::views::join;
        for (const Expr& past : inputSizes) {
            if (first >= 4 && m_changes.findOriginalLength(past) == first && m_changes.changesValue(past) &&
                !m_changes.dependsOnCacheLength(past) &&
                m_context.shouldFollow(m_node, Evidence::Ambiguous,
                                       Tr::tr("Its indices start at the original size of an input."),
                                       m_changes.formatSizes({first}), m_changes.formatSizes({past}))) {
                addOffsets({past - first});
                end = *length + past;
                break;
            }
        }
        m_node.require(Constraint::Kind::TableLength, m_node.side(0, m_firstAxis), {end});
    }

    /// Constant indices either span a changed axis, or select a fixed number of entries, possibly near its end.
    void followLengths(const BuiltTensor& table)
    {
        Sizes dims = toSizes(table.dims);
        Sizes offsets(m_sizes.size());
        RelativePosition conclusion{0, Evidence::Likely};
        for (int axis = 0; isElementwise() && axis < std::ssize(dims); ++axis) {
            if (axis != m_firstAxis && dims.size() == m_data.size() &&
                m_changes.substituteOriginalSizes(m_data[axis]) == dims[axis] && dims[axis] != 1)
                dims[axis] = m_data[axis];
        }
        for (const auto& [component, size] : std::views::enumerate(m_sizes)) {
            const std::int64_t old = m_changes.substituteOriginalSizes(size).number().value_or(0);
            if (!m_changes.dependsOnChange(size) || old <= 1 ||
                (m_changes.dependsOnBatch(size) && !m_changes.findChange(size)))
                continue;
            const SizedConstant indices{m_hasComponents ? sliceConstant(table, std::ssize(dims) - 1, component, 1)
                                                        : table};
            const auto [low, high] = std::ranges::minmax(*indices.table.values);
            const auto first = static_cast<std::int64_t>(low);
            const auto last = static_cast<std::int64_t>(high);
            // The axis with the largest step spans the data. Others may enumerate a window at each step.
            const Dims strides = computeStrides(indices.table.dims);
            Dims steps(strides.size());
            for (const auto& [axisStep, stride, length] : std::views::zip(steps, strides, indices.table.dims))
                axisStep = length > 1 ? static_cast<std::int64_t>(std::abs(indices[stride] - indices[0])) : 0;
            const auto axis = std::ranges::max_element(steps) - steps.begin();
            const bool isFlattened =
                m_context.layouts.listFactors(size).size() > 1 && std::ranges::count(steps, 0) + 1 < std::ssize(steps);
            const std::int64_t step = steps.empty() || isFlattened ? 0 : steps[axis];
            const std::optional<RelativePosition> end = findRelativePosition(m_context, size, last);
            const bool reachesEnd = last + std::max<std::int64_t>(step, 1) >= old || (end && 3 * last > 2 * old);
            if (step > 0 && reachesEnd && first >= 0 && 2 * first < old) {
                dims[axis] = (floorDiv(size - (step == 1 ? old : last + 1), step) + table.dims[axis]).asSize();
            } else if (end && (first == last || 2 * first > old)) {
                offsets[component] = end->position - last;
                conclusion = end->evidence > conclusion.evidence ? *end : conclusion;
            } else if (reachesEnd && last > 0 && m_changes.findOriginalLength(size) && m_changes.changesValue(size)) {
                return reportIrregularIndices(table);
            }
        }
        if (dims != toSizes(table.dims)) {
            const bool hasForm = m_context.fitOperand(m_node, 1, dims).form != nullptr;
            if (!hasForm)
                return reportIrregularIndices(table);
            if (m_context.shouldFollow(m_node, Evidence::Likely))
                m_context.regenerateOperand(m_node, 1, dims);
        }
        const Sizes firstIndex = mapToVector(*table.values | std::views::take(m_sizes.size()),
                                             [](double index) { return Expr(static_cast<std::int64_t>(index)); });
        if (std::ranges::any_of(offsets, [this](const Expr& offset) { return m_changes.changesValue(offset); }) &&
            m_context.shouldFollow(
                m_node, conclusion.evidence, conclusion.reason, m_changes.formatSizes(firstIndex),
                m_changes.formatSizes({std::from_range, std::views::zip_transform(std::plus(), firstIndex, offsets)})))
            addOffsets(offsets);
    }

    /// The elements of large indices that are computed from constants are unknown, but their count shows what they
    /// span.
    void requireSpannedAxes()
    {
        const Sizes dims = m_node.dims(1);
        std::vector<int> axes(std::from_range, listIndices(std::ssize(dims) - (m_hasComponents ? 1 : 0)));
        for (const Expr& size : m_sizes) {
            const std::int64_t old = m_changes.findOriginalLength(size).value_or(0);
            const auto getMargin = [&](int axis) { return old - m_changes.evaluateAtOriginalSizes(dims[axis]); };
            const auto axis =
                std::ranges::min_element(axes, {}, [&](int candidate) { return std::abs(getMargin(candidate)); });
            if (axis == axes.end() || getMargin(*axis) < 0 || getMargin(*axis) > 2 || 4 * getMargin(*axis) >= old)
                continue;
            if (dims[*axis].number())
                m_node.require(Constraint::Kind::Equal, m_node.side(1, *axis), {size - getMargin(*axis)});
            axes.erase(axis);
        }
    }

    void reportIrregularIndices(const BuiltTensor& table)
    {
        m_context.shouldFollow(m_node, Evidence::None,
                               Tr::tr("Its indices reach the end of the original size, but have no closed form."),
                               formatMessage("%1 … %2", static_cast<std::int64_t>(std::ranges::min(*table.values)),
                                             static_cast<std::int64_t>(std::ranges::max(*table.values))));
    }

    /// Adds one offset to each component.
    void addOffsets(const Sizes& offsets)
    {
        const Sizes dims = m_node.dims(1);
        m_context.replaceOperand(
            m_node, 1, dims, Tr::tr("is shifted by %1").arg(m_changes.formatSizes(offsets)),
            [=](OperandBuilder& builder, const BuiltTensor& operand) {
                const auto parts =
                    mapToVector(offsets, [&](const Expr& offset) { return builder.makeSize(offset, operand.type); });
                const BuiltTensor shift = builder.concatenate(parts, 0);
                return builder.combine("Add", operand, dims.empty() ? builder.reshape(shift, {}) : shift);
            });
    }

    /// With a batch of 1, an exporter folds each sample's index, or its offset in a flattened batch, to 0.
    void addSampleOffsets(size_t component)
    {
        const auto dependsOnBatch = [this](const Expr& size) { return m_changes.dependsOnBatch(size); };
        const Sizes factors = m_context.layouts.listFactors(m_sizes[component]);
        const DimensionChange* batch = m_changes.findChange(factors.front());
        Sizes dims = m_node.dims(1);
        const auto positionAxes =
            dims | std::views::take(std::max<std::ptrdiff_t>(0, std::ssize(dims) - (m_hasComponents ? 1 : 0)));
        if (!batch || !batch->isBatch || batch->old != 1 || isElementwise() || findSampleSource() != noId)
            return;
        auto position = std::ranges::find_if(positionAxes, dependsOnBatch);
        if (position == positionAxes.end() && component < positionAxes.size() && dims[component] == 1)
            position = positionAxes.begin() + static_cast<int>(component);
        if (position == positionAxes.end())
            position = std::ranges::find(positionAxes, 1);
        if (position == positionAxes.end() || !m_context.shouldFollow(m_node, Evidence::Likely))
            return;
        *position = factors.front();
        Sizes steps(m_sizes.size());
        steps[component] = computeProduct(std::span(factors).subspan(1));
        m_context.replaceOperand(
            m_node, 1, dims, Tr::tr("selects from each sample of the batch"),
            [=, axis = static_cast<int>(position - positionAxes.begin())](OperandBuilder& builder,
                                                                          const BuiltTensor& operand) {
                const auto parts =
                    mapToVector(steps, [&](const Expr& step) { return builder.makeSize(step, operand.type); });
                const BuiltTensor samples = builder.makeRange(dims[axis], axis, dims.size(), operand.type);
                return builder.combine("Add", operand, builder.combine("Mul", samples, builder.concatenate(parts, 0)));
            });
    }

    /// Indices that enumerate the samples need data for each, although it was folded to a constant for one.
    void requireSampleEntries()
    {
        const auto dependsOnBatch = [this](const Expr& size) { return m_changes.dependsOnBatch(size); };
        const NodeId producer = m_node.index.value(m_node.index.node(m_node.id).inputs[0]).producer;
        const bool isFlattened =
            producer != noId && isAnyOp(*m_node.index.node(producer).proto, {"Flatten", "Reshape"});
        if (m_sizes.empty() || std::ranges::any_of(m_data, dependsOnBatch) ||
            std::ranges::none_of(m_node.dims(1), dependsOnBatch) || !(isFlattened || m_sizes.front() == 1))
            return;
        const auto range = m_context.batchRanges.find(findSampleSource());
        if (range == m_context.batchRanges.end() || m_changes.substituteOriginalSizes(range->second) != 1)
            return;
        std::vector<AxisFactor> factors{{range->second}};
        if (m_changes.dependsOnChange(m_sizes.front()))
            factors.push_back({m_sizes.front()});
        const Expr size = range->second * m_sizes.front();
        m_context.layouts.recordAssignment({{size}, {factors}});
        m_node.require(Constraint::Kind::Equal, m_node.side(0, m_firstAxis), {size});
    }

    /// The node upstream of the indices that yields the index of each sample; noId if there is none.
    NodeId findSampleSource() const
    {
        const Index& index = m_node.index;
        std::vector pending{index.node(m_node.id).inputs[1]};
        constexpr int maxVisitCount = 40;
        for (int visitCount = 0; !pending.empty() && visitCount < maxVisitCount; ++visitCount) {
            const NodeId producer = pending.front() == noId ? noId : index.value(pending.front()).producer;
            pending.erase(pending.begin());
            if (producer == noId)
                continue;
            const onnx::NodeProto& proto = *index.node(producer).proto;
            if (m_context.batchRanges.contains(producer) || isAnyOp(proto, {"NonZero", "NonMaxSuppression"}))
                return producer;
            if (!isAnyOp(proto, {"Shape", "ArgMax", "ArgMin", "TopK"}))
                pending.append_range(index.node(producer).inputs);
        }
        return noId;
    }

    /// A loop may iterate over the axis that its body indexes.
    void recordTripCount()
    {
        const NodeId owner = m_node.index.scope(m_node.index.node(m_node.id).scope).owner;
        if (owner != noId && isOp(*m_node.index.node(owner).proto, "Loop") && !m_sizes.empty() &&
            m_changes.findOriginalLength(m_sizes.front()) > 1)
            m_context.findings.tripCounts.try_emplace(owner, m_sizes.front());
    }

    ReshapeContext& m_context;
    const DimensionChangeSet& m_changes;
    NodeContext& m_node;
    Sizes m_data;
    bool m_hasComponents;
    int m_firstAxis = 0;
    Sizes m_sizes; ///< Of the indexed axes.
};

} // namespace

void followIndices(ReshapeContext& context, NodeContext& node)
{
    if (isOp(node.proto, "Range")) {
        if (const Expr limit = computeProduct(readSizeList(node, 1).value()); context.changes.dependsOnBatch(limit))
            context.batchRanges[node.id] = limit;
    } else if (isAnyOp(node.proto, {"Gather", "GatherElements", "GatherND", "ScatterElements", "ScatterND"})) {
        // The declared shape of indices that a loop computes from constants is still valid.
        const ValueId indices = node.index.node(node.id).getInput(1);
        if (indices != noId && !node.input(1).dims() && !context.isDownstream[indices])
            context.overrideDims(node, 1, toSizes(getStaticDims(getDeclaredShape(node.index, indices)).value()));
        IndexFollower(context, node).run();
    }
}

} // namespace lapidary
