#include "model/layout/node_label.h"

#include "model/base/text.h"
#include "model/ir/constant.h"

namespace lapidary {
namespace {

constexpr double minBoxWidth = 52;
constexpr double minGroupWidth = 150;
constexpr double maxTitleWidth = 280;
constexpr double maxCaptionWidth = 110;
constexpr double maxRowTextWidth = 200;
constexpr size_t maxRowCount = 12;

NodeLabel measureLabel(NodeLabel nodeLabel, const LayoutOptions& options, double indent = 0,
                       double minWidth = minBoxWidth)
{
    if (nodeLabel.rows.size() > maxRowCount) {
        const size_t hidden = nodeLabel.rows.size() - maxRowCount + 1;
        nodeLabel.rows.resize(maxRowCount - 1);
        nodeLabel.rows.push_back({Tr::tr("%1 more").arg(hidden)});
    }
    nodeLabel.title = options.titleWidths.elideText(nodeLabel.title, maxTitleWidth, Qt::ElideLeft);
    double width = indent + options.titleWidths.measureWidth(nodeLabel.title);
    if (!nodeLabel.caption.isEmpty())
        width += NodeLabel::padding + options.rowWidths.measureWidth(nodeLabel.caption);
    for (NodeLabel::Row& row : nodeLabel.rows) {
        row.label = options.rowWidths.elideText(row.label, maxRowTextWidth, Qt::ElideLeft);
        row.text = options.rowWidths.elideText(row.text, maxRowTextWidth);
        const double gap = row.text.isEmpty() ? 0 : NodeLabel::padding;
        width =
            std::max(width, options.rowWidths.measureWidth(row.label) + gap + options.rowWidths.measureWidth(row.text));
    }
    const double rows =
        nodeLabel.rows.empty() ? 0 : (std::ssize(nodeLabel.rows) * NodeLabel::rowHeight) + (2 * NodeLabel::rowsMargin);
    nodeLabel.size = {std::max(minWidth, 2 * std::ceil((width / 2) + NodeLabel::padding + 1)),
                      NodeLabel::titleHeight + rows};
    return nodeLabel;
}

QString describeTotals(const GroupTree& groupTree, const Group& group)
{
    const bool isCall = group.kind == Group::Kind::Call;
    const int nodes =
        isCall ? groupTree.group(groupTree.getScopeGroup(groupTree.index().node(group.owner).callee)).totals.nodes
               : group.totals.nodes - (group.owner == noId ? 0 : 1);
    QString count = nodes == 1 ? Tr::tr("1 node") : Tr::tr("%1 nodes").arg(formatCount(nodes));
    if (group.totals.parameters == 0)
        return count;
    return Tr::tr("%1 · %2 params").arg(count, formatCompactCount(group.totals.parameters));
}

void addWeightRows(const GroupTree& groupTree, const Node& node, NodeLabel& nodeLabel)
{
    for (const auto [slot, value] : std::views::enumerate(node.inputs)) {
        if (value == noId || !groupTree.flow().isFolded(value))
            continue;
        const std::string_view name = getInputName(*node.proto, static_cast<int>(slot));
        const ValueId stored = groupTree.flow().getDisplayValue(value);
        QString text = describeConstant(groupTree.model(), stored);
        if (const std::optional<Constant> constant = findConstant(groupTree.index(), stored);
            constant && stored != value) {
            const ElementType quantizedType = groupTree.flow().getQuantizedType(stored);
            text += " · " + toQt(getElementTypeName(quantizedType == 0 ? constant->getElementType() : quantizedType));
        }
        nodeLabel.rows.push_back({name.empty() ? QStringLiteral("#%1").arg(slot) : toQt(name), text, stored});
    }
}

} // namespace

double TextWidths::measureWidth(QStringView text) const
{
    float width = 0;
    for (const QChar character : text) {
        const char16_t code = character.unicode();
        // Symbols and alphabetic characters are about as wide as a digit, and ideographs as an em.
        width += code < ascii.size() ? ascii[code] : code == u'×' ? ascii['+'] : code < 0x2000 ? ascii['0'] : other;
    }
    return width;
}

QString TextWidths::elideText(const QString& text, double width, Qt::TextElideMode mode) const
{
    if (measureWidth(text) <= width)
        return text;
    const bool keepsEnd = mode == Qt::ElideLeft;
    qsizetype kept = 0;
    for (double used = other; kept < text.size(); ++kept) {
        used += measureWidth(QStringView(text).sliced(keepsEnd ? text.size() - 1 - kept : kept, 1));
        if (used > width)
            break;
    }
    if (kept > 0 && text[keepsEnd ? text.size() - kept : kept].isLowSurrogate())
        --kept;
    return keepsEnd ? u'…' + text.last(kept) : text.first(kept) + u'…';
}

NodeLabel makeNodeLabel(const GroupTree& groupTree, NodeId id, const LayoutOptions& options)
{
    const Node& node = groupTree.index().node(id);
    const Group& group = groupTree.group(groupTree.getNodeGroup(id));
    const bool isExpandable = group.owner == id;
    NodeLabel nodeLabel{toDisplayText(node.proto->op_type()),
                        options.rowWidths.elideText(toDisplayText(groupTree.caption(id)), maxCaptionWidth)};
    nodeLabel.category = isExpandable ? Category::Control : getOperatorCategory(*node.proto);
    if (options.names && !node.proto->name().empty())
        nodeLabel.rows.push_back({toDisplayText(node.proto->name())});
    if (isExpandable)
        nodeLabel.rows.push_back({describeTotals(groupTree, group)});
    if (options.weights)
        addWeightRows(groupTree, node, nodeLabel);
    if (options.attributes) {
        for (const onnx::AttributeProto& attribute : node.proto->attribute()) {
            if (!attribute.has_g())
                nodeLabel.rows.push_back({toDisplayText(attribute.name()), describeAttribute(attribute)});
        }
    }
    return measureLabel(std::move(nodeLabel), options, isExpandable ? NodeLabel::toggleWidth : 0);
}

NodeLabel makeValueLabel(const Value& value, const QString& caption, const LayoutOptions& options)
{
    constexpr double maxCaptionedNameWidth = 100; // a branch has a row of these, one for each value that it captures
    const QString name = toDisplayText(value.name);
    return measureLabel(
        {caption.isEmpty() ? name : options.titleWidths.elideText(name, maxCaptionedNameWidth, Qt::ElideLeft), caption},
        options, 6);
}

NodeLabel makeCollapsedGroupLabel(const GroupTree& groupTree, GroupId id, const LayoutOptions& options)
{
    const Group& group = groupTree.group(id);
    if (group.kind == Group::Kind::Shapes)
        return measureLabel({group.name, describeTotals(groupTree, group)}, options, NodeLabel::toggleWidth);
    return measureLabel({sanitizeText(group.name), {}, {{describeTotals(groupTree, group)}}}, options,
                        NodeLabel::toggleWidth, minGroupWidth);
}

NodeLabel makeFrameLabel(const GroupTree& groupTree, GroupId id, const LayoutOptions& options)
{
    const Group& group = groupTree.group(id);
    NodeLabel nodeLabel{sanitizeText(group.name), describeTotals(groupTree, group)};
    nodeLabel.category = group.owner == noId ? Category::Other : Category::Control;
    return measureLabel(std::move(nodeLabel), options, NodeLabel::toggleWidth);
}

QString formatCompactCount(std::int64_t count)
{
    if (count < 1000)
        return QString::number(count);
    auto scaled = static_cast<double>(count) / 1000;
    const QStringList units{Tr::tr("%1K"), Tr::tr("%1M"), Tr::tr("%1B"), Tr::tr("%1T")};
    qsizetype unit = 0;
    for (; scaled >= 999.5 && unit + 1 < units.size(); ++unit)
        scaled /= 1000;
    return units[unit].arg(QLocale().toString(scaled, 'f', scaled < 99.95 ? 1 : 0));
}

QString sanitizeText(QString text)
{
    for (QChar& character : text) {
        if (character.category() == QChar::Other_Control || character.isNonCharacter() ||
            character == QChar::LineSeparator || character == QChar::ParagraphSeparator)
            character = QChar::ReplacementCharacter;
    }
    return text;
}

QString toDisplayText(std::string_view text)
{
    return sanitizeText(toQt(text));
}

} // namespace lapidary
