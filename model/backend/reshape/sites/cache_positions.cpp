// The positions of a decoding step start at the length of its cache. An exporter hard-codes them, or what it folds from
// them, in constants whose own shapes do not depend on that length.

#include "model/backend/reshape/sites/site_rules.h"
#include "model/backend/rules/rules.h"
#include "model/ir/constant.h"

#include <numbers>

namespace lapidary {
namespace {

bool isComparison(const onnx::NodeProto& node)
{
    return isAnyOp(node, {"Less", "LessOrEqual", "Greater", "GreaterOrEqual"});
}

/// Whether the value is a constant with rows, possibly repeated for each sample.
bool isTable(const Index& index, ValueId id)
{
    const NodeId producer = index.value(id).producer;
    if (producer != noId && isOp(*index.node(producer).proto, "Tile"))
        id = index.node(producer).inputs[0];
    const onnx::TensorProto* table = findDenseConstant(index, findSourceConstant(index, id));
    return table && table->dims_size() > 1;
}

/// Whether input `slot` becomes an angle, a row of a table or a mask, by a computation on constants.
bool isUsedAsPosition(const ReshapeContext& context, const Index& index, NodeId id, int slot, int remainingDepth = 8)
{
    const Node& node = index.node(id);
    if (node.firstOutput() == noId || context.isDownstream[node.firstOutput()] || remainingDepth == 0)
        return false;
    if (isAnyOp(*node.proto, {"Gather", "GatherElements"}))
        return slot == 1 && isTable(index, node.inputs[0]);
    if (isAnyOp(*node.proto, {"Sin", "Cos"}) || isComparison(*node.proto))
        return true;
    const bool propagatesValues =
        isAnyOp(*node.proto, {"Concat", "Mul", "MatMul", "Einsum", "Add"}) ||
        (slot == 0 && isAnyOp(*node.proto, {"Cast", "Identity", "Unsqueeze", "Squeeze", "Reshape", "Transpose",
                                            "Expand", "Tile", "Sub"}));
    return propagatesValues && std::ranges::any_of(index.value(node.firstOutput()).uses, [&](const Use& use) {
               return isUsedAsPosition(context, index, use.node, use.slot, remainingDepth - 1);
           });
}

/// The cache length after which the positions start at `first`. Some models reserve the first two positions.
std::optional<Expr> findCacheLength(const DimensionChangeSet& changes, std::int64_t first)
{
    for (const std::int64_t reservedCount : {0, 1, 2}) {
        for (const Expr& length : changes.listCacheLengths()) {
            if (changes.evaluateAtOriginalSizes(length) + reservedCount == first)
                return length;
        }
    }
    return std::nullopt;
}

/// Returns the first and the last of `values` if they are consecutive integers, in any order and multiplicity.
std::optional<std::pair<std::int64_t, std::int64_t>> findIntegerRange(const std::vector<double>& values)
{
    const std::set distinct(std::from_range, values);
    if (distinct.empty() || std::abs(*distinct.begin()) > 1e9 ||
        std::ranges::any_of(distinct, [](double value) { return value != std::floor(value); }) ||
        *distinct.rbegin() - *distinct.begin() + 1 != static_cast<double>(distinct.size()))
        return std::nullopt;
    return std::pair(std::llround(*distinct.begin()), std::llround(*distinct.rbegin()));
}

/// The current positions may be sliced from those of the whole sequence, which must then follow the cache.
void followSlicedPositions(const ReshapeContext& context, NodeContext& node)
{
    const Dims starts = node.numbers(1, "starts").value();
    const int axis = node.axis(node.numbers(3, "axes").value_or(Dims{0}).front(), node.dims(0).size());
    const std::optional<Expr> length = findCacheLength(context.changes, starts.front());
    const auto isPositionUse = [&](const Use& use) {
        return isUsedAsPosition(context, node.index, use.node, use.slot);
    };
    if (length && node.dims(0)[axis].number() > starts.front() &&
        node.numbers(2, "ends").value().front() >= node.dims(0)[axis].number() &&
        std::ranges::any_of(node.index.value(node.index.node(node.id).firstOutput()).uses, isPositionUse))
        node.require(Constraint::Kind::Equal, node.side(0, axis),
                     {(node.dims(0)[axis] + *length - context.changes.evaluateAtOriginalSizes(*length)).asSize(), 1});
}

/// Consecutive positions, or the first positions of a sliding window, which are compared with those of the cache.
void followPositionRange(ReshapeContext& context, NodeContext& node, int slot)
{
    const DimensionChangeSet& changes = context.changes;
    const auto spansCache = [&](int input) {
        return std::ranges::any_of(node.dims(input),
                                   [&](const Expr& size) { return changes.dependsOnCacheLength(size); });
    };
    const std::optional<BuiltTensor> table = spansCache(slot) ? std::nullopt : context.readTable(node, slot);
    const auto range = table ? findIntegerRange(*table->values) : std::nullopt;
    if (!range)
        return;
    const auto [first, last] = *range;
    const std::optional<Expr> matchingLength = findCacheLength(changes, first);
    if (isComparison(node.proto) ? !spansCache(1 - slot) : !matchingLength)
        return;
    const Expr length = matchingLength.value_or(changes.listCacheLengths().front());
    const Expr offset = length - changes.evaluateAtOriginalSizes(length);
    const QString oldText = changes.formatSizes({first});
    const QString newText = changes.formatSizes({offset + first});
    constexpr std::int64_t minDistinctiveLength = 4;
    const bool isConclusive = matchingLength && changes.evaluateAtOriginalSizes(length) >= minDistinctiveLength;
    if (!context.shouldFollow(node, isConclusive ? Evidence::Exact : Evidence::Ambiguous,
                              Tr::tr("It may be a position relative to the end of a cache."), oldText, newText))
        return;
    if (node.proto.op_type().starts_with("Gather"))
        node.require(Constraint::Kind::TableLength,
                     node.side(0, node.axis(node.getIntAttribute("axis", 0), node.dims(0).size())),
                     {offset + last + 1});
    context.replaceOperand(
        node, slot, node.dims(slot), Tr::tr("started at %1, and now starts at %2").arg(oldText, newText),
        [offset, dims = table->dims](OperandBuilder& builder, const BuiltTensor& operand) {
            const BuiltTensor shift = builder.makeSize(offset, operand.type);
            return builder.combine("Add", operand, dims.empty() ? builder.reshape(shift, {}) : shift);
        });
}

/// The frequency of each channel of a rotary table, from its `angles` at `position`, which are known only modulo 2π.
/// The frequencies rise nearly geometrically from the last channel, whose angle is small.
std::vector<double> unwrapFrequencies(std::span<const double> angles, double position)
{
    std::map<double, double> frequenciesByAngle{{0, 0}}; // each frequency serves two channels
    std::vector<double> frequencies(angles.size());
    double previous = 0;
    double ratio = 1;
    for (const auto& [angle, frequency] : std::views::zip(angles, frequencies) | std::views::reverse) {
        if (!frequenciesByAngle.contains(angle)) {
            const double predicted = previous * ratio;
            const double unwrapped = predicted + std::remainder(angle - predicted, 2 * std::numbers::pi);
            ratio = previous == 0 ? 1 : unwrapped / previous;
            previous = unwrapped;
            frequenciesByAngle[angle] = unwrapped / position;
        }
        frequency = frequenciesByAngle[angle];
    }
    return frequencies;
}

/// The rows of a rotary table: amplitude × `function`((cacheLength + row) × frequency).
struct RotaryRows {
    const char* function;
    double amplitude;
    Expr cacheLength;
    std::vector<double> frequencies;
};

/// `partner` holds the sines if `table` holds the cosines, and vice versa.
std::optional<RotaryRows> fitRotaryRows(const DimensionChangeSet& changes, const BuiltTensor& table,
                                        const BuiltTensor& partner)
{
    const size_t channelCount = table.dims.back();
    for (const bool isSine : {true, false}) {
        const std::vector<double> angles = mapToVector(listIndices(std::ssize(*table.values)), [&](size_t offset) {
            return std::atan2((*(isSine ? table : partner).values)[offset],
                              (*(isSine ? partner : table).values)[offset]);
        });
        for (const Expr& length : changes.listCacheLengths()) {
            const std::int64_t start = changes.evaluateAtOriginalSizes(length);
            const std::vector<double> frequencies =
                unwrapFrequencies(std::span(angles).first(channelCount), static_cast<double>(start));
            const auto matches = [&](size_t offset) {
                const size_t position = start + offset / channelCount;
                const double angle = static_cast<double>(position) * frequencies[offset % channelCount];
                return std::abs(std::remainder(angles[offset] - angle, 2 * std::numbers::pi)) <= 1e-6 * (1 + angle);
            };
            // The highest frequency is 1, which confirms the unwrapping.
            if (std::abs(frequencies.front() - 1) < 1e-6 &&
                std::ranges::all_of(listIndices(std::ssize(angles)), matches))
                return RotaryRows{isSine ? "Sin" : "Cos", std::hypot(table.values->front(), partner.values->front()),
                                  length, frequencies};
        }
    }
    return std::nullopt;
}

void askToKeepPositions(ReshapeContext& context, const NodeContext& node, int slot)
{
    context.shouldFollow(node, Evidence::None,
                         formatMessage(Tr::tr("`%1` may encode the position after the original cache, and cannot be "
                                              "computed for another one."),
                                       node.proto.input(slot)),
                         context.changes.formatSizes(node.dims(slot)));
}

void followRotaryRows(ReshapeContext& context, NodeContext& node, int slot)
{
    const std::optional<BuiltTensor> table = context.readTable(node, slot);
    if (!table || table->values->size() < 4)
        return;
    const auto isOnCircle = [&](const BuiltTensor& other) {
        const double radius = std::hypot(table->values->front(), other.values->front());
        return *other.values != *table->values &&
               std::ranges::all_of(std::views::zip(*table->values, *other.values), [&](const auto& point) {
                   return std::abs(std::hypot(std::get<0>(point), std::get<1>(point)) / radius - 1) <=
                          4 * getEpsilon(table->type);
               });
    };
    const std::vector<BuiltTensor> siblings = context.readSiblingTables(node, slot, *table);
    const auto partner = std::ranges::find_if(siblings, isOnCircle);
    if (partner == siblings.end())
        return;
    const bool startsAtZero = table->values->front() * partner->values->front() == 0;
    if (startsAtZero && !findCacheLength(context.changes, 0))
        return;
    const std::optional<RotaryRows> rows = fitRotaryRows(context.changes, *table, *partner);
    if (!rows)
        return askToKeepPositions(context, node, slot);
    if (!context.shouldFollow(node, Evidence::Exact))
        return;
    const Sizes dims = node.dims(slot);
    const auto leadingDims = std::span(table->dims).first(dims.size() - 1);
    const auto axis = static_cast<int>(std::ranges::max_element(leadingDims) - leadingDims.begin());
    const Expr rowCount = table->dims[axis] == 1 ? Expr(1) : dims[axis];
    const QString change =
        Tr::tr("started at %1, and now starts at %2")
            .arg(context.changes.formatSizes(context.changes.substituteOriginalSizes(Sizes{rows->cacheLength})),
                 context.changes.formatSizes({rows->cacheLength}));
    context.replaceOperand(
        node, slot, dims, change, [=, rows = *rows](OperandBuilder& builder, const BuiltTensor& operand) {
            constexpr ElementType type = onnx::TensorProto::FLOAT;
            const BuiltTensor positions = builder.combine("Add", builder.makeRange(rowCount, axis, dims.size(), type),
                                                          builder.makeSize(rows.cacheLength, type));
            const BuiltTensor angles =
                builder.combine("Mul", positions, makeConstant(type, {std::ssize(rows.frequencies)}, rows.frequencies));
            const BuiltTensor scaled =
                builder.combine("Mul", builder.apply(rows.function, angles), makeScalar(type, rows.amplitude));
            return builder.cast(builder.expand(scaled, dims), operand.type);
        });
}

/// Whether the value is a token embedding, possibly scaled.
bool isEmbedding(const Index& index, ValueId id)
{
    const NodeId producer = index.value(id).producer;
    if (producer == noId)
        return false;
    const Node& node = index.node(producer);
    if (isAnyOp(*node.proto, {"Cast", "DequantizeLinear"}) ||
        (isOp(*node.proto, "Mul") && findConstant(index, node.getInput(1))))
        return isEmbedding(index, node.inputs[0]);
    return isOp(*node.proto, "Gather") && findSourceConstant(index, node.inputs[0]) != noId;
}

} // namespace

void followCachePositions(ReshapeContext& context, NodeContext& node)
{
    if (context.changes.listCacheLengths().empty())
        return;
    const std::vector<ValueId>& inputs = node.index.node(node.id).inputs;
    for (int slot = 0; slot < std::ssize(inputs); ++slot) {
        if (inputs[slot] == noId || context.isDownstream[inputs[slot]])
            continue;
        const onnx::TensorProto* constant = findDenseConstant(node.index, inputs[slot]);
        const bool hasRows = constant && constant->dims_size() > 1 && *constant->dims().rbegin() > 1;
        if (isOp(node.proto, "Slice") && slot == 0)
            followSlicedPositions(context, node);
        else if (isUsedAsPosition(context, node.index, node.id, slot))
            followPositionRange(context, node, slot);
        else if (hasRows && isOp(node.proto, "Mul"))
            followRotaryRows(context, node, slot);
        else if (hasRows && isOp(node.proto, "Add") && isEmbedding(node.index, inputs[1 - slot]))
            askToKeepPositions(context, node, slot);
    }
}

} // namespace lapidary
