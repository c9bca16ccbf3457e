#include "model/backend/reshape/sites/site_rules.h"
#include "model/base/text.h"
#include "model/ir/graph/builder.h"

namespace lapidary {
namespace {

/// Smaller sizes equal the constants of activation functions too often.
constexpr std::int64_t minDistinctiveSize = 8;

/// (`numerator` / `denominator`), or its square root.
struct SizeFormula {
    Expr numerator;
    Expr denominator = 1;
    bool isRoot = false;
};

enum class Forms { Plain, WithHalves, WithRoots };

/// Matches `value` with n and n - 1, and their reciprocals, where `size` was n.
std::optional<SizeFormula> matchFormula(const DimensionChangeSet& changes, double value, const Expr& size, Forms forms,
                                        double epsilon)
{
    std::vector<SizeFormula> formulas{{size}, {1, size}, {size - 1}, {1, size - 1}};
    if (forms == Forms::WithHalves)
        formulas.insert(formulas.end(), {{size, 2}, {2, size}, {size - 1, 2}, {2, size - 1}});
    if (forms == Forms::WithRoots)
        formulas.insert(formulas.end(), {{size, 1, true}, {1, size, true}});
    for (const SizeFormula& formula : formulas) {
        const double quotient = static_cast<double>(changes.evaluateAtOriginalSizes(formula.numerator)) /
                                static_cast<double>(changes.evaluateAtOriginalSizes(formula.denominator));
        if (std::abs((formula.isRoot ? std::sqrt(quotient) : quotient) - value) <= epsilon * std::abs(value))
            return formula;
    }
    return std::nullopt;
}

/// Relates the constant operand of an arithmetic node to the sizes that its other operand has passed through.
class ScalarMatcher {
public:
    ScalarMatcher(const ReshapeContext& context, const NodeContext& node, int dataSlot, double epsilon)
        : m_context(context), m_changes(context.changes), m_node(node), m_epsilon(epsilon)
    {
        for (const Expr& size : node.input(dataSlot).type.shape.value_or(Sizes())) {
            // A scalar that applies to all levels of a pyramid is not the size of one of them.
            const auto isLevel = [&](const Expr& segment) { return context.layouts.listFactors(segment).size() > 1; };
            const Sizes segments = context.layouts.listSegments(size);
            const bool isPyramid = std::ranges::count_if(segments, isLevel) > 1 && segments.front() != segments.back();
            m_ownSizes.append_range(isPyramid ? Sizes{size} : context.layouts.listComponents(size));
        }
        const ValueId data = node.index.node(node.id).inputs[dataSlot];
        if (context.reductions.contains(data))
            m_reduction = context.reductions.at(data);
        m_isDownstream = context.isDownstream[data];
        m_isCoordinate = context.sizeDependentConstants.contains(data);
        const NodeId producer = node.index.value(data).producer;
        const auto isCoordinateFactor = [&](ValueId factor) {
            return context.sizeDependentConstants.contains(factor) || context.regeneratedConstants.contains(factor);
        };
        m_isProportionalToCoordinate =
            m_isCoordinate || (producer != noId && isOp(*node.index.node(producer).proto, "Mul") &&
                               std::ranges::any_of(node.index.node(producer).inputs, isCoordinateFactor));
    }

    /// A single value is compared with the reduced axes, then with the operand's own, then with those of the inputs.
    std::optional<SizeFormula> matchScalar(double value)
    {
        const bool isScale = isAnyOp(m_node.proto, {"Mul", "Div", "Mod"});
        const bool isAttentionScale = isScale && isRootOfChannelCount(value);
        Sizes extents = m_reduction.extents;
        if (!m_reduction.isIndex)
            extents.insert(extents.begin(), {computeProduct(extents) * m_reduction.rowCount, computeProduct(extents)});
        else
            extents = listIndexStrides();
        if (isScale && !m_reduction.extents.empty()) {
            const auto formula = findLastMatch(
                value, extents, isAttentionScale || m_reduction.isIndex ? Forms::Plain : Forms::WithRoots, 3);
            reason = Tr::tr("It scales a sum by a function of the original number of its terms.");
            if (formula && m_reduction.isIndex)
                std::tie(evidence, reason) =
                    std::pair(isOp(m_node.proto, "Mul") ? Evidence::Ambiguous : Evidence::Exact,
                              Tr::tr("It scales a position by the original size of its axis."));
            if (formula)
                return isChanged(*formula) ? formula : std::nullopt;
        }
        // A grid that is divided by its own length is the unfolded form of a normalized grid.
        const auto hasValue = [&](const Expr& size) {
            return static_cast<double>(m_changes.findOriginalLength(size).value_or(0)) == value;
        };
        if (m_isProportionalToCoordinate && isOp(m_node.proto, "Div") && value > 2 &&
            std::ranges::count_if(m_ownSizes, hasValue) == 1) {
            evidence = Evidence::Exact;
            return SizeFormula{*std::ranges::find_if(m_ownSizes, hasValue)};
        }
        if (isAttentionScale || (isScale && isStride(value)) || isPixelRange(value))
            return std::nullopt;
        Sizes lengths = m_ownSizes;
        std::erase_if(lengths, [this](const Expr& size) { return !m_changes.findOriginalLength(size); });
        const Forms forms =
            lengths.size() > 1 && lengths.front() != lengths.back() && isScale ? Forms::WithHalves : Forms::Plain;
        if (lengths.size() > 1 && isScale)
            lengths.insert(lengths.begin(), computeProduct(lengths));
        if (isScale && !lengths.empty() &&
            std::ranges::none_of(m_ownSizes, [this](const Expr& size) { return m_changes.dependsOnBatch(size); }))
            lengths.insert(lengths.begin(), computeProduct(m_ownSizes));
        reason = Tr::tr("Its constant is a function of the original size of its other operand.");
        if (const auto formula = findLastMatch(value, lengths, forms, minDistinctiveSize))
            return formula;
        // Coordinates that are computed from constants have no activation function that could explain a small number.
        for (const Expr& size :
             m_context.seenShapes | std::views::take(isScale && m_isCoordinate ? allElements : 0) | std::views::join) {
            if (static_cast<double>(m_changes.findOriginalLength(size).value_or(0)) == value && value > 2)
                return SizeFormula{size};
        }
        reason = Tr::tr("Its constant is a function of the original size of an input.");
        Sizes inputLengths(std::from_range, m_context.seenShapes |
                                                std::views::take(m_isDownstream ? m_context.inputShapeCount : 0) |
                                                std::views::join);
        std::erase_if(inputLengths, [this](const Expr& size) { return !m_changes.findOriginalLength(size); });
        return findLastMatch(value, inputLengths, Forms::Plain, minDistinctiveSize);
    }

    /// Every entry of a list must match. Widths and heights alternate, in that order unless the values show otherwise.
    std::vector<std::optional<SizeFormula>> matchList(const std::vector<double>& values)
    {
        std::vector<std::optional<SizeFormula>> formulas;
        for (const auto& [position, value] : std::views::enumerate(values)) {
            const std::optional<SizeFormula> match = matchListEntry(value, position % 2 != 0);
            if (!match && value != 0 && value != 1)
                return {};
            formulas.push_back(match && isChanged(*match) && value != 1 ? match : std::nullopt);
        }
        const auto isDistinctive = [](double value) {
            return value >= minDistinctiveSize || (value > 0 && value * minDistinctiveSize <= 1);
        };
        reason = Tr::tr("Its constants are functions of the original sizes.");
        return (m_isDownstream || m_isCoordinate) && std::ranges::any_of(values, isDistinctive) ? formulas
                                                                                                : decltype(formulas)();
    }

    Evidence evidence = Evidence::Ambiguous;
    QString reason;

private:
    /// The numbers that separate an index into flattened axes, or join it again, with the most likely one last.
    Sizes listIndexStrides() const
    {
        const Sizes& extents = m_reduction.extents;
        Sizes strides = extents;
        for (size_t first = 0; first < extents.size(); ++first)
            strides.push_back(computeProduct(std::span(extents).subspan(first)));
        strides.insert_range(isOp(m_node.proto, "Mul") ? strides.end() : strides.begin(), m_reduction.divisors);
        return strides;
    }

    /// A size itself explains a value better than a function of another size does, and a changed size better than a
    /// fixed one.
    std::optional<SizeFormula> matchListEntry(double value, bool isHeight) const
    {
        std::optional<SizeFormula> best;
        int bestRank = 0;
        for (const Sizes& shape : m_context.seenShapes) {
            const bool hasChannelsFirst = shape.size() > 3 && shape[1].number();
            Sizes matching(std::from_range, shape | std::views::drop(hasChannelsFirst ? 2 : shape.size() > 2 ? 1 : 0));
            std::erase_if(matching,
                          [&](const Expr& size) { return !findLastMatch(value, {size}, Forms::WithHalves, 2); });
            if (matching.empty())
                continue;
            const Expr& size = matching[matching.size() - (matching.size() > 1 && isHeight ? 2 : 1)];
            const SizeFormula formula = *findLastMatch(value, {size}, Forms::WithHalves, 2);
            const bool isPlain = formula.numerator * formula.denominator == size;
            const int rank = 1 + (isPlain ? 2 : 0) +
                             (std::ranges::any_of(matching, [](const Expr& other) { return !other.number(); }) ? 1 : 0);
            if (rank > bestRank)
                std::tie(best, bestRank) = std::pair(formula, rank);
        }
        return best;
    }

    bool isChanged(const SizeFormula& formula) const
    {
        return m_changes.findOriginalLength(formula.numerator) || m_changes.findOriginalLength(formula.denominator);
    }

    std::optional<SizeFormula> findLastMatch(double value, const Sizes& sizes, Forms forms, std::int64_t minSize) const
    {
        for (const Expr& size : sizes | std::views::reverse) {
            const std::int64_t old = m_changes.substituteOriginalSizes(size).number().value_or(0);
            const Forms allowed = forms == Forms::WithHalves && old < 32 ? Forms::Plain : forms;
            const auto formula = old >= minSize && !m_changes.dependsOnBatch(size)
                                     ? matchFormula(m_changes, value, size, allowed, m_epsilon)
                                     : std::nullopt;
            if (formula && (value >= static_cast<double>(minSize) || value < 1 || formula->isRoot))
                return formula;
        }
        return std::nullopt;
    }

    /// Attention and embeddings are scaled by a root of a number of channels, which may be split into heads.
    bool isRootOfChannelCount(double value) const
    {
        Sizes sizes = m_ownSizes;
        sizes.append_range(m_reduction.extents);
        return std::ranges::any_of(std::array{2.0, -2.0, -4.0}, [&](double exponent) {
            const double power = std::pow(value, exponent);
            const std::int64_t count = power > 1.5 && power < 1e9 ? std::llround(power) : 0;
            return count > 0 && std::abs(power - static_cast<double>(count)) <= 8 * m_epsilon * power &&
                   std::ranges::any_of(
                       sizes, [&](const Expr& size) { return size.number() > 0 && size.constant() % count == 0; });
        });
    }

    /// Whether `value` is the ratio of an input's size to that of the operand, a feature map.
    bool isStride(double value) const
    {
        return std::ranges::any_of(m_ownSizes, [&](const Expr& size) {
            const double scaled = static_cast<double>(m_changes.findOriginalLength(size).value_or(0)) * value;
            const std::optional<Expr> input = scaled > 0 && scaled < 1e9 && value > 1
                                                  ? m_context.findSeenLength(std::llround(scaled), size)
                                                  : std::nullopt;
            return input && m_changes.findChange(*input);
        });
    }

    /// An image is scaled to or from the range of a byte, whatever its size.
    bool isPixelRange(double value) const
    {
        const auto isLength = [this](const Expr& size) { return m_changes.findOriginalLength(size).has_value(); };
        const auto isCoordinateCount = [](const Expr& size) { return size == 2 || size == 4; };
        const double scale = value < 1 ? 1 / value : value;
        return std::ranges::any_of(m_ownSizes, isLength) && std::ranges::none_of(m_ownSizes, isCoordinateCount) &&
               std::ranges::any_of(std::array{127.5, 255.0},
                                   [&](double range) { return std::abs(scale - range) <= 2 * m_epsilon * range; });
    }

    const ReshapeContext& m_context;
    const DimensionChangeSet& m_changes;
    const NodeContext& m_node;
    double m_epsilon;
    Sizes m_ownSizes;
    ReshapeContext::Reduction m_reduction;
    bool m_isDownstream = false;
    bool m_isCoordinate = false;
    bool m_isProportionalToCoordinate = false;
};

QString formatFormula(const DimensionChangeSet& changes, const SizeFormula& formula)
{
    const Expr numerator = changes.substituteDisplayNames(formula.numerator);
    const Expr denominator = changes.substituteDisplayNames(formula.denominator);
    const QString text =
        toQt(denominator == 1 ? numerator.text() : formatOperand(numerator) + '/' + formatOperand(denominator));
    return formula.isRoot ? "sqrt(" + text + ')' : text;
}

BuiltTensor buildFormulas(OperandBuilder& builder, const BuiltTensor& table,
                          const std::vector<std::optional<SizeFormula>>& formulas)
{
    const ElementType type = table.type == onnx::TensorProto::DOUBLE ? table.type : onnx::TensorProto::FLOAT;
    std::vector<BuiltTensor> parts;
    for (const auto& [value, formula] : std::views::zip(*table.values, formulas)) {
        const BuiltTensor part = formula ? builder.combine("Div", builder.makeSize(formula->numerator, type),
                                                           builder.makeSize(formula->denominator, type))
                                         : makeConstant(type, {1}, {value});
        parts.push_back(formula && formula->isRoot ? builder.apply("Sqrt", part) : part);
    }
    return builder.cast(builder.reshape(builder.concatenate(parts, 0), toSizes(table.dims)), table.type);
}

/// `attribute` is set if the constant is not an input.
void followScalarTable(ReshapeContext& context, NodeContext& node, const BuiltTensor& table, int slot,
                       const char* attribute = nullptr)
{
    const DimensionChangeSet& changes = context.changes;
    const std::vector<double>& values = *table.values;
    ScalarMatcher matcher(context, node, slot == 0 ? 1 : 0, getEpsilon(table.type));
    std::vector formulas =
        values.size() == 1 ? std::vector{matcher.matchScalar(values.front())} : matcher.matchList(values);
    if (std::ranges::none_of(formulas, [&](const std::optional<SizeFormula>& formula) {
            return formula && (changes.changesValue(formula->numerator) || changes.changesValue(formula->denominator));
        }))
        return;
    const auto formatList = [](const QStringList& items) {
        return items.size() == 1 ? items.front() : u'[' + items.join(", ") + u']';
    };
    const QStringList oldItems = mapToStrings(values, [](double value) { return QString::number(value); });
    QStringList newItems = oldItems;
    for (const auto& [item, formula] : std::views::zip(newItems, formulas))
        item = formula ? formatFormula(changes, *formula) : item;
    if (!context.shouldFollow(node, matcher.evidence, matcher.reason, formatList(oldItems), formatList(newItems)))
        return;
    const QString change = Tr::tr("was %1 and is now %2").arg(formatList(oldItems), formatList(newItems));
    if (!attribute)
        return context.replaceOperand(
            node, slot, node.dims(slot), change,
            [=](OperandBuilder& builder, const BuiltTensor&) { return buildFormulas(builder, table, formulas); });
    context.addStep(node, Tr::tr("For %1, `%2` %3.").arg(node.index.describe(node.id), attribute, change),
                    [=](OperandBuilder& builder, PatchedNode& patched) {
                        const BuiltTensor bound = buildFormulas(builder, table, formulas);
                        if (!bound.values)
                            throwSymbolicAttributeError(attribute);
                        resetAttribute(patched.proto, attribute, onnx::AttributeProto::FLOAT)
                            .set_f(static_cast<float>(bound.values->front()));
                    });
}

bool hasKnownElements(const AbstractValue& value)
{
    return value.elements && !std::ranges::contains(*value.elements, Element());
}

/// A division by the size of its inner axes leaves an index into the outer ones, and the remainder one into the inner.
void splitIndex(ReshapeContext& context, const NodeContext& node, ReshapeContext::Reduction& reduction)
{
    const std::optional<BuiltTensor> divisor = context.readTable(node, 1);
    Sizes& extents = reduction.extents;
    for (size_t first = 1; divisor && divisor->values->size() == 1 && first < extents.size(); ++first) {
        const Expr innerSize = computeProduct(std::span(extents).subspan(first));
        if (static_cast<double>(context.changes.evaluateAtOriginalSizes(innerSize)) != divisor->values->front())
            continue;
        if (isOp(node.proto, "Div")) {
            reduction.divisors.push_back(innerSize);
            extents.resize(first);
        } else {
            extents.erase(extents.begin(), extents.begin() + static_cast<int>(first));
        }
        return;
    }
}

/// A traced export can hard-code the input's size in arithmetic on shapes, as in the stride `128 / featureHeight`.
void followShapeArithmetic(ReshapeContext& context, NodeContext& node)
{
    const DimensionChangeSet& changes = context.changes;
    const Sizes operands = readSizeList(node, 1).value();
    Sizes sizes = readSizeList(node, 0).value();
    const Sizes hardcoded = sizes;
    bool isExact = isOp(node.proto, "Div");
    for (const auto& [size, operand] : std::views::zip(sizes, operands)) {
        const std::optional<std::int64_t> old = changes.findOriginalLength(operand);
        if (size.number() >= minDistinctiveSize && old > 0) {
            isExact &= size.constant() % *old == 0 && !changes.findChange(operand);
            size = context.findSeenLength(size.constant(), operand).value_or(size);
        }
    }
    const auto isNewValue = [&](const auto& pair) {
        return std::get<0>(pair).number() && changes.changesValue(std::get<1>(pair));
    };
    if (std::ranges::any_of(std::views::zip(hardcoded, sizes), isNewValue) &&
        context.shouldFollow(node, isExact ? Evidence::Exact : Evidence::Ambiguous,
                             Tr::tr("It combines a size with a constant that equals an original size."),
                             changes.formatSizes(hardcoded), changes.formatSizes(sizes)))
        context.replaceList(node, 0, sizes);
}

} // namespace

void followScalars(ReshapeContext& context, NodeContext& node)
{
    if (context.seenShapes.empty() || !isAnyOp(node.proto, {"Mul", "Div", "Mod", "Add", "Sub", "Clip", "Min", "Max",
                                                            "Less", "LessOrEqual", "Greater", "GreaterOrEqual"}))
        return;
    if (isAnyOp(node.proto, {"Div", "Sub"}) && hasKnownElements(node.input(0)) && hasKnownElements(node.input(1)))
        return followShapeArithmetic(context, node);
    if (const onnx::AttributeProto* bound = node.attribute("max"))
        followScalarTable(context, node, makeScalar(onnx::TensorProto::FLOAT, bound->f()), 1, "max");
    for (int slot = 0; slot < std::ssize(node.inputs) && node.inputs.size() > 1; ++slot) {

        constexpr size_t maxListLength = 16;
        if (!node.hasInput(slot) || !node.input(slot).elements || node.elements(slot).size() > maxListLength ||
            hasKnownElements(node.input(slot == 0 ? 1 : 0)))
            continue;
        if (const std::optional<BuiltTensor> table = context.readTable(node, slot); table && !table->values->empty())
            followScalarTable(context, node, *table, slot);
    }
}

void recordReduction(ReshapeContext& context, const NodeContext& node)
{
    const std::string& op = node.proto.op_type();
    const Node& ids = node.index.node(node.id);
    const bool isIndex = isAnyOp(node.proto, {"ArgMax", "ArgMin", "TopK"});
    Sizes removed;
    if (isIndex) {
        removed = {node.dims(0)[node.axis(node.getIntAttribute("axis", op == "TopK" ? -1 : 0), node.dims(0).size())]};
    } else if (op == "MatMul" && !node.dims(0).empty()) {
        removed = {node.dims(0).back()};
    } else if (op == "Gemm") {
        removed = {node.dims(0, 2)[node.getIntAttribute("transA", 0) ? 0 : 1]};
    } else if (isAnyOp(node.proto, {"ReduceSum", "ReduceSumSquare", "ReduceL1", "ReduceL2", "Einsum"})) {
        removed = node.dims(0);
        for (const Expr& kept : node.outputs[0].type.shape.value()) {
            if (const auto found = std::ranges::find(removed, kept); found != removed.end())
                removed.erase(found);
        }
    } else {
        const auto source =
            std::ranges::find_if(ids.inputs, [&](ValueId input) { return context.reductions.contains(input); });
        // A weighted sum is not a mean.
        const auto isWeight = [](const AbstractValue* input) {
            return input && !(input->elements && input->elements->size() == 1);
        };
        const bool isWeighted = isAnyOp(node.proto, {"Mul", "Div"}) && std::ranges::all_of(node.inputs, isWeight) &&
                                !(context.rewrites.contains(node.id) && source != ids.inputs.end() &&
                                  context.reductions.at(*source).isIndex);
        if (source != ids.inputs.end() && ids.firstOutput() != noId && !isWeighted &&
            (isAnyOp(node.proto, {"Cast", "Identity", "Reshape", "Flatten", "Squeeze", "Unsqueeze", "Transpose", "Mul",
                                  "Div", "Sqrt", "Neg"}) ||
             (context.reductions.at(*source).isIndex &&
              isAnyOp(node.proto, {"Floor", "Mod", "Add", "Sub", "Gather", "GatherElements"})))) {
            ReshapeContext::Reduction& derived = context.reductions[ids.firstOutput()] = context.reductions.at(*source);
            if (derived.isIndex && isAnyOp(node.proto, {"Div", "Mod"}))
                splitIndex(context, node, derived);
        }
        return;
    }
    ReshapeContext::Reduction& reduction = context.reductions[ids.outputs.back()] = {.isIndex = isIndex};
    for (const Expr& size : removed)
        reduction.extents.append_range(
            context.layouts.listSegments(size).size() > 1 ? Sizes{size} : context.layouts.listFactors(size));
    if (op == "MatMul" && node.dims(0).size() > 1 && node.dims(0)[node.dims(0).size() - 2].number())
        reduction.rowCount = node.dims(0)[node.dims(0).size() - 2];
}

} // namespace lapidary
