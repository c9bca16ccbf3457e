#include "model/backend/reshape/reshape_context.h"

#include "model/backend/rules/rules.h"
#include "model/ir/constant.h"

namespace lapidary {
namespace {

/// A table that was learned for each position of one sequence can be cut to a shorter one. An image's cannot, nor one
/// for the distances between positions, or from the end of a cache.
bool canTruncate(const Sizes& sizes, const ReshapeContext& context)
{
    Sizes lengths = sizes;
    std::erase_if(lengths, [](const Expr& size) { return size.number().has_value(); });
    return std::ranges::all_of(lengths, [&](const Expr& length) {
        const auto isFlattened = [&](const Expr& segment) { return context.layouts.listFactors(segment).size() > 1; };
        const auto isHalf = [&](const Expr& half) { return length == half * 2 || length == half * 2 - 1; };
        return length == lengths.front() &&
               (context.changes.findChange(length) ||
                std::ranges::none_of(context.seenShapes | std::views::join, isHalf)) &&
               std::set(std::from_range, collectSymbols(length)).size() == 1 &&
               context.changes.findOriginalLength(length) && !context.changes.dependsOnCacheLength(length) &&
               std::ranges::none_of(context.layouts.listSegments(length), isFlattened);
    });
}

} // namespace

size_t ReshapeContext::chooseOption(const NodeContext& node, size_t optionCount)
{
    if (optionCount > 1)
        alternatives.emplace_back(node.id, optionCount);
    return choices.contains(node.id) ? std::min(choices.at(node.id), optionCount - 1) : 0;
}

bool ReshapeContext::shouldFollow(const NodeContext& node, Evidence evidence, const QString& reason,
                                  const QString& oldValue, const QString& proposedValue)
{
    if (evidence >= Evidence::Weak)
        questions.push_back({{node.id, getDecisionName(node.proto), reason, oldValue, proposedValue}, evidence});
    if (evidence == Evidence::Likely || evidence == Evidence::Weak)
        alternatives.emplace_back(node.id, 2);
    return !choices.contains(node.id) || choices.at(node.id) == 0;
}

std::optional<Expr> ReshapeContext::findSeenLength(std::int64_t oldLength, const std::optional<Expr>& related) const
{
    for (const Expr& size : seenShapes | std::views::join) {
        if (changes.findOriginalLength(size) == oldLength &&
            (!related || collectSymbols(size) == collectSymbols(*related)))
            return size;
    }
    return std::nullopt;
}

std::optional<BuiltTensor> ReshapeContext::readConstant(const Index& index, ValueId id)
{
    const onnx::TensorProto* proto = findDenseConstant(index, id);
    if (!proto || countElements(proto->dims()).value_or(allElements) > OperandBuilder::maxConstantElements)
        return std::nullopt;
    const auto [entry, isNew] = cache.tables.try_emplace(id);
    if (isNew && proto->data_location() == onnx::TensorProto::EXTERNAL) {
        cache.missing.insert(id);
    } else if (isNew && getElementInfo(proto->data_type()).kind < ElementInfo::Kind::Complex) {
        if (auto values = catchErrors([&] { return readReals(makeTensorFromProto(*proto)); }))
            entry->second = makeConstant(proto->data_type(), {std::from_range, proto->dims()}, *std::move(values));
    }
    return entry->second;
}

std::optional<BuiltTensor> ReshapeContext::readTable(const NodeContext& node, int slot)
{
    const ValueId id = node.index.node(node.id).getInput(slot);
    if (id == noId || findDenseConstant(node.index, id))
        return readConstant(node.index, id);
    const AbstractValue& value = node.input(slot);
    if (!value.elements)
        return std::nullopt;
    std::vector<double> values;
    for (const Element& element : *value.elements) {
        const auto* integer = std::get_if<Expr>(&element);
        if (!std::holds_alternative<double>(element) && !(integer && integer->number()))
            return std::nullopt;
        values.push_back(integer ? static_cast<double>(integer->constant()) : std::get<double>(element));
    }
    return makeConstant(value.type.element, toNumbers(*value.dims()).value(), std::move(values));
}

std::vector<BuiltTensor> ReshapeContext::readSiblingTables(const NodeContext& node, int slot, const BuiltTensor& table)
{
    constexpr size_t maxSiblingCount = 8;
    const Index& index = node.index;
    const ValueId id = index.node(node.id).inputs[slot];
    std::vector<ValueId> ids;
    for (ValueId other = 0; other < std::ssize(index.values()); ++other) {
        const onnx::TensorProto* proto = other == id ? nullptr : findDenseConstant(index, other);
        if (proto && proto->data_type() == table.type && std::ranges::equal(proto->dims(), table.dims))
            ids.push_back(other);
    }
    std::ranges::stable_sort(ids, {}, [id](ValueId other) { return std::abs(other - id); });
    std::vector<BuiltTensor> siblings;
    for (const ValueId other : ids | std::views::take(maxSiblingCount)) {
        if (const std::optional<BuiltTensor> sibling = readConstant(index, other))
            siblings.push_back(*sibling);
    }
    return siblings;
}

ClosedFormFit ReshapeContext::fitOperand(const NodeContext& node, int slot, const Sizes& sizes)
{
    const std::optional<BuiltTensor> table = readTable(node, slot);
    if (!table || changes.substituteOriginalSizes(sizes) != toSizes(table->dims))
        return {};
    // An earlier traversal may have known less about the layout of an axis.
    std::string key;
    for (const Expr& size : sizes) {
        for (const Expr& component : layouts.listComponents(size))
            key += component.text() + ',';
        key += ';';
    }
    const ValueId id = node.index.node(node.id).inputs[slot];
    const auto [entry, isNew] = cache.fits.try_emplace({id, key});
    ClosedFormFit& fit = entry->second;
    if (isNew)
        fit = fitClosedForm(*table, sizes, {}, layouts, changes);
    if (isNew && !fit.form && getEpsilon(table->type) > 0)
        fit = fitClosedForm(*table, sizes, readSiblingTables(node, slot, *table), layouts, changes);
    return fit;
}

bool ReshapeContext::regenerateOperand(NodeContext& node, int slot, const Sizes& sizes)
{
    const std::string_view name = node.index.value(node.index.node(node.id).inputs[slot]).name;
    const QString oldShape = changes.formatSizes(changes.substituteOriginalSizes(sizes));
    const QString newShape = changes.formatSizes(sizes);
    if (const ClosedFormFit fit = fitOperand(node, slot, sizes); fit.form) {
        if (fit.isAmbiguous &&
            !shouldFollow(node, Evidence::None,
                          formatMessage(Tr::tr("`%1` is a grid of relative coordinates. Its constant channels "
                                               "would keep their values, but may be relative to the size too."),
                                        name),
                          oldShape, newShape))
            return false;
        regeneratedConstants.insert(node.index.node(node.id).inputs[slot]);
        replaceOperand(node, slot, sizes, Tr::tr("had the shape %1, and is regenerated for %2").arg(oldShape, newShape),
                       [form = fit.form](OperandBuilder& builder, const BuiltTensor&) { return form(builder); });
        return true;
    }
    const std::optional<BuiltTensor> table = readTable(node, slot);
    if (!table || !canTruncate(sizes, *this) || isAnyOp(node.proto, {"LayerNormalization", "MatMul"}))
        return false;
    if (!shouldFollow(node, Evidence::None,
                      formatMessage(Tr::tr("`%1` has no closed form. If it is a learned table, its "
                                           "leading entries are correct for a smaller size."),
                                    name),
                      oldShape, newShape))
        return false;
    const auto truncate = [table = *table, sizes](OperandBuilder& builder, const BuiltTensor&) {
        BuiltTensor result = table;
        for (const auto& [axis, size] : std::views::enumerate(sizes)) {
            if (builder.resolve(size).number() > table.dims[axis]) // the conflict is reported
                return table;
            if (!size.number())
                result = builder.gather(result, builder.makeRange(size, 0, 1, onnx::TensorProto::INT64), axis);
        }
        return result;
    };
    for (const auto& [axis, size] : std::views::enumerate(sizes))
        node.require(Constraint::Kind::TableLength, {table->dims[axis], slot, static_cast<int>(axis)}, {size});
    replaceOperand(node, slot, sizes, Tr::tr("had the shape %1, and is truncated to %2").arg(oldShape, newShape),
                   truncate);
    return true;
}

void ReshapeContext::replaceOperand(NodeContext& node, int slot, const Sizes& dims, const QString& change,
                                    OperandStep step)
{
    BuiltTensor original{.type = node.input(slot).type.element, .name = node.proto.input(slot)};
    // Integer indices are folded with their offsets.
    if (const auto table =
            getElementInfo(original.type).isInteger() && slot == 1 ? readTable(node, slot) : std::nullopt)
        original = *table;
    addStep(
        node, Tr::tr("For %1, `%2` %3.").arg(node.index.describe(node.id), node.proto.input(slot), change),
        [=, step = std::move(step)](OperandBuilder& builder, PatchedNode& patched) {
            BuiltTensor& operand = patched.operands.try_emplace(slot, original).first->second;
            operand = step(builder, operand);
        },
        slot);
    overrideDims(node, slot, dims);
}

void ReshapeContext::replaceList(NodeContext& node, int slot, const Sizes& sizes, std::string_view attribute)
{
    const bool isAttribute = node.attribute(attribute) != nullptr;
    const Sizes old = isAttribute ? node.list(slot, attribute).value() : readSizeList(node, slot).value();
    const bool hasEffect = std::ranges::any_of(std::views::zip(old, sizes), [this](const auto& pair) {
        const auto& [before, after] = pair;
        return before != after && (changes.dependsOnBatch(after) ||
                                   changes.substituteRequestedSizes(before) != changes.substituteRequestedSizes(after));
    });
    const QString change = Tr::tr("was %1 and is now %2").arg(changes.formatSizes(old), changes.formatSizes(sizes));
    AbstractValue list = makeAbstractList(sizes);
    if (!isAttribute)
        list.type = node.input(slot).type;
    if (hasEffect && isAttribute) {
        addStep(node, Tr::tr("For %1, `%2` %3.").arg(node.index.describe(node.id), attribute, change),
                [sizes, name = std::string(attribute)](OperandBuilder& builder, PatchedNode& patched) {
                    setSizesAttribute(patched.proto, name, builder.resolve(sizes));
                });
    } else if (hasEffect) {
        replaceOperand(node, slot, *list.dims(), change,
                       [sizes, isScalar = list.dims()->empty(),
                        isTarget = isOp(node.proto, "Reshape")](OperandBuilder& builder, const BuiltTensor& operand) {
                           return builder.cast(isScalar   ? builder.reshape(builder.makeSize(sizes.front()), {})
                                               : isTarget ? builder.makeReshapeTarget(sizes)
                                                          : builder.makeSizeList(sizes),
                                               operand.type);
                       });
    }
    if (isAttribute) {
        std::erase_if(node.attributes, [&](const auto& entry) { return entry.first == attribute; });
        node.inputs.resize(std::max<size_t>(node.inputs.size(), slot + 1));
        node.skipsSchemaRule = true;
    }
    node.inputs[slot] = &ownedOperands.emplace_back(std::move(list));
}

void ReshapeContext::overrideAttributes(NodeContext& node, const std::function<void(onnx::NodeProto&)>& change)
{
    onnx::NodeProto& copy = ownedNodes.emplace_back();
    for (const auto& [name, attribute] : node.attributes)
        (*copy.add_attribute() = *attribute).set_name(name);
    change(copy);
    node.attributes.clear();
    for (const onnx::AttributeProto& attribute : copy.attribute())
        node.attributes.emplace_back(attribute.name(), &attribute);
}

void ReshapeContext::overrideDims(NodeContext& node, int slot, const Sizes& dims)
{
    node.inputs[slot] =
        &ownedOperands.emplace_back(SymbolicType{TypeKind::Tensor, node.input(slot).type.element, dims});
}

void ReshapeContext::addStep(const NodeContext& node, const QString& note, NodeRewrites::Step step, int slot)
{
    NodeRewrites& rewrite = rewrites[node.id];
    if (rewrite.steps.empty())
        rewrite.inputDims = mapToVector(node.inputs, [](const AbstractValue* input) {
            return input ? input->type.shape.value_or(Sizes()) : Sizes();
        });
    // Each call of a function visits its nodes again.
    if (appliedSteps.emplace(node.id, slot, note).second)
        rewrite.steps.push_back(std::move(step));
    if (!rewrite.notes.contains(note))
        rewrite.notes << note;
}

std::optional<Sizes> readSizeList(const NodeContext& node, int slot)
{
    if (!node.hasInput(slot) || !node.input(slot).elements)
        return std::nullopt;
    Sizes sizes;
    for (const Element& element : node.elements(slot)) {
        const std::optional<Ratio> ratio = toRatio(element);
        if (!ratio || ratio->denominator != 1)
            return std::nullopt;
        sizes.push_back(ratio->numerator);
    }
    return sizes;
}

bool isSizeList(const onnx::NodeProto& node, int slot)
{
    return slot == (isOp(node, "ConstantOfShape")                                                          ? 0
                    : isAnyOp(node, {"Expand", "Tile", "Range", "OneHot", "TopK", "AffineGrid", "Col2Im"}) ? 1
                    : isAnyOp(node, {"Slice", "MaxUnpool"})                                                ? 2
                    : isOp(node, "Resize")                                                                 ? 3
                                                                                                           : -1);
}

bool isWeightInput(const NodeContext& node, int slot)
{
    const std::string& op = node.proto.op_type();
    if (op.contains("MatMul")) { // a row or a column may be positions, or the weights of a mean
        const auto isLong = [](const Expr& size) { return size != 1; };
        const bool isProjectedTable = slot == 0 && findConstant(node.index, node.index.node(node.id).getInput(1));
        return !isProjectedTable && std::ranges::count_if(node.dims(slot), isLong) > 1;
    }
    return slot > 0 && (op.contains("Conv") || op.contains("Gemm") || op.ends_with("uantizeLinear") ||
                        (op.contains("Normalization") && op != "LayerNormalization") ||
                        (slot < 4 && (op.ends_with("LSTM") || op == "GRU" || op == "RNN")));
}

} // namespace lapidary
