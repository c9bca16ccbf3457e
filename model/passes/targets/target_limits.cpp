#include "model/passes/targets/target_limits.h"

#include "model/analysis/operator_schema.h"
#include "model/base/text.h"
#include "model/passes/fusion/matching.h"

namespace lapidary {
namespace {

bool meetsAttributeCondition(const MatchContext& context, NodeId id, const std::string& text)
{
    const AttributeCondition condition = AttributeCondition::parse(text).value();
    const onnx::NodeProto& node = *context.index.node(id).proto;
    const OperatorSchema* schema = findOperatorSchema(node, context.opset(id));
    const onnx::AttributeProto* attribute = findAttribute(node, condition.name);
    ValueId input = noId;
    for (size_t slot = 0; schema && slot < schema->inputs.size(); ++slot)
        input = schema->inputs[slot].name == condition.name ? context.input(id, slot) : input;
    if (condition.values.isEmpty())
        return (attribute || input != noId) == (condition.comparison == "!=");
    if (!attribute && schema && schema->attribute(condition.name))
        attribute = &schema->attribute(condition.name)->defaultValue;

    QStringList items;
    if (condition.name == "opset")
        items << QString::number(context.opset(id));

    else if (attribute && attribute->type() != onnx::AttributeProto::UNDEFINED)
        items = attribute->has_s() ? QStringList(toQt(attribute->s())) : formatAttribute(*attribute).split(", ");
    else if (const std::optional<Tensor> tensor = context.findFixedElements(input);
             tensor && tensor->count() <= maxTrackedElements)
        items = mapToStrings(readReals(*tensor), [](double item) { return QString::number(item); });
    if (condition.countsItems && !items.isEmpty())
        items = {QString::number(items.size())};
    return std::ranges::any_of(items, [&](const QString& item) {
        return condition.comparison == "<" ? item.toDouble() < condition.values.front().toDouble()
                                           : condition.values.contains(item) == (condition.comparison == "=");
    });
}

bool meetsConditions(const MatchContext& context, NodeId id, const OperatorLimit& limit)
{
    const Node& node = context.index.node(id);
    const auto hasInput = [&](int slot, bool isConstant) {
        return node.getInput(slot) != noId &&
               findConstant(context.index, node.getInput(slot)).has_value() == isConstant;
    };
    const auto isFromProducer = [&](ValueId input) { return isProducedBy(context, input, limit.producer); };
    const auto isShared = [&](ValueId input) { return isConstantUsedBy(context, input, limit.sharesConstantWith); };
    const auto isPresent = [](ValueId output) { return output != noId; };
    return std::ranges::all_of(limit.attributes, std::bind_front(meetsAttributeCondition, std::cref(context), id)) &&
           (!limit.computedInput || hasInput(*limit.computedInput, false)) &&
           (!limit.constantInput || hasInput(*limit.constantInput, true)) &&
           (!limit.output || std::ranges::any_of(node.outputs | std::views::drop(*limit.output), isPresent)) &&
           (limit.inputType.empty() || findElementType(limit.inputType) == getElementType(context, node.getInput(0))) &&
           (!limit.rank || *limit.rank == getRank(context, node.getInput(0))) &&
           (limit.producer.empty() || std::ranges::any_of(node.inputs, isFromProducer)) &&
           (limit.sharesConstantWith.empty() || std::ranges::any_of(node.inputs, isShared)) &&
           (!limit.shapes.broadcasts || !context.haveSameShape(node.getInput(0), node.getInput(1))) &&
           (!limit.shapes.keepsShape || context.haveSameShape(node.getInput(0), node.firstOutput())) &&
           (!limit.shapes.hasUnequalOutputs ||
            (!node.outputs.empty() && !context.haveSameShape(node.outputs.front(), node.outputs.back())));
}

} // namespace

std::optional<AttributeCondition> AttributeCondition::parse(const std::string& text)
{
    static const QRegularExpression syntax(R"(\A(#?)(\w+)(=|!=|<(?=-?[\d.]+\z))(.*)\z)");
    const QRegularExpressionMatch match = syntax.match(toQt(text));
    if (!match.hasMatch())
        return std::nullopt;
    return AttributeCondition{match.capturedLength(1) > 0, match.captured(2).toStdString(), match.captured(3),
                              match.captured(4).split(u'|', Qt::SkipEmptyParts)};
}

bool isProducedBy(const MatchContext& context, ValueId id, std::string_view chain)
{
    if (chain.starts_with('!'))
        return id != noId && !isProducedBy(context, id, chain.substr(1));
    const size_t end = chain.find(' ');
    const NodeId producer = id == noId ? noId : context.index.value(id).producer;
    if (producer == noId || !toQt(chain.substr(0, end)).split(u'|').contains(toQt(context.getStandardOpType(producer))))
        return false;
    return end == std::string_view::npos ||
           std::ranges::any_of(context.index.node(producer).inputs,
                               [&](ValueId input) { return isProducedBy(context, input, chain.substr(end + 1)); });
}

bool isConstantUsedBy(const MatchContext& context, ValueId id, std::string_view operators)
{
    const QStringList names = toQt(operators).split(u'|', Qt::SkipEmptyParts);
    return findConstant(context.index, id) && std::ranges::any_of(context.index.value(id).uses, [&](const Use& use) {
               return names.contains(QLatin1StringView(context.index.node(use.node).proto->op_type()));
           });
}

QString OperatorLimit::describeConditions() const
{
    QStringList conditions = mapToStrings(attributes, [](const std::string& text) -> QString {
        const QString condition = toQt(text);
        return condition.endsWith("!=")   ? Tr::tr("`%1` set").arg(condition.chopped(2))
               : condition.endsWith(u'=') ? Tr::tr("`%1` omitted").arg(condition.chopped(1))
                                          : u'`' + condition + u'`';
    });
    if (computedInput)
        conditions << Tr::tr("a computed input %1").arg(*computedInput);
    if (constantInput)
        conditions << Tr::tr("a constant input %1").arg(*constantInput);
    if (output)
        conditions << Tr::tr("an output %1").arg(*output);
    if (!inputType.empty())
        conditions << Tr::tr("an input of type %1").arg(inputType);
    if (rank)
        conditions << Tr::tr("an input of rank %1").arg(*rank);
    if (!producer.empty())
        conditions << (producer.starts_with('!')
                           ? Tr::tr("an input that is not from `%1`").arg(producer.substr(1))
                           : Tr::tr("an input from `%1`").arg(toQt(producer).replace(" ", " ← ")));
    if (!sharesConstantWith.empty())
        conditions << Tr::tr("a constant that `%1` also uses").arg(sharesConstantWith);
    if (shapes.hasUnequalOutputs)
        conditions << Tr::tr("outputs of different shapes");
    if (shapes.keepsShape)
        conditions << Tr::tr("an output of the same shape");
    if (shapes.broadcasts)
        conditions << Tr::tr("inputs of different shapes");
    return conditions.join(", ");
}

QString TargetLimits::describe() const
{
    QStringList parts;
    if (requiresStaticShapes)
        parts << Tr::tr("static shapes");
    if (maxOpset)
        parts << Tr::tr("opset %1 at most").arg(*maxOpset);
    if (maxRank)
        parts << Tr::tr("rank %1 at most").arg(*maxRank);
    if (operators)
        parts << Tr::tr("a list of %1 operators").arg(operators->size());
    for (const ElementType type : forbiddenTypes)
        parts << Tr::tr("no %1").arg(getElementTypeName(type));
    return parts.join(", ");
}

const OperatorLimit* findOperatorLimit(const MatchContext& context, NodeId id, const TargetLimits& target)
{
    const std::string opType = getQualifiedOperatorName(*context.index.node(id).proto);
    // A limit on the node itself comes first, because workarounds are applied last.
    const OperatorLimit* found = nullptr;
    for (const OperatorLimit& limit : target.limits) {
        if (limit.opType == opType && (!found || (found->needsWorkaround() && !limit.needsWorkaround())) &&
            meetsConditions(context, id, limit))
            found = &limit;
    }
    return found;
}

bool exceedsMaxRank(const MatchContext& context, NodeId id, const TargetLimits& target)
{
    const auto exceeds = [&](ValueId value) { return getRank(context, value) > *target.maxRank; };
    const Node& node = context.index.node(id);
    return target.maxRank && (std::ranges::any_of(node.inputs, exceeds) || std::ranges::any_of(node.outputs, exceeds));
}

} // namespace lapidary
