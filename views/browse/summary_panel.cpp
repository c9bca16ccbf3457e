#include "views/browse/browse_panels.h"

#include <QTreeWidget>

namespace lapidary {
namespace {

constexpr int groupRole = Qt::UserRole;
constexpr int operatorRole = Qt::UserRole + 1;
constexpr int nodeRole = Qt::UserRole + 2;
constexpr int showsCostsRole = Qt::UserRole + 3;

QStringList formatSummaryColumns(const QString& name, double count, double bytes, bool isPartial = false)
{
    constexpr double maxValue = Cost::maxDisplayedValue;
    const QString bound = isPartial ? QStringLiteral("≥ ") : QString();
    const QString none = isPartial ? QStringLiteral("?") : QStringLiteral("–");
    return {name, count > 0 ? bound + formatCompactCount(static_cast<std::int64_t>(std::min(count, maxValue))) : none,
            bytes > 0 ? bound + formatBytes(static_cast<std::uint64_t>(std::min(bytes, maxValue))) : none};
}

QStringList formatSummaryColumns(const QString& name, const Cost& cost)
{
    return formatSummaryColumns(name, cost.multiplyAccumulates, cost.activationBytes, cost.unknownNodes > 0);
}

std::vector<GroupId> getVisibleSubgroups(const GroupTree& groupTree, GroupId group)
{
    std::vector<GroupId> children = groupTree.group(group).children;
    std::erase_if(children, [&](GroupId id) { return groupTree.group(id).kind == Group::Kind::Shapes; });
    return children;
}

QTreeWidgetItem* addSummaryRow(QTreeWidgetItem* parent, const QStringList& texts)
{
    auto* row = new QTreeWidgetItem(parent, texts);
    row->setToolTip(0, makePlainToolTip(texts.front()));
    for (int column = 1; column < texts.size(); ++column)
        row->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    return row;
}

} // namespace

SummaryPanel::SummaryPanel(Document& document, Selection& selection, GraphPanel& graph, QWidget* parent)
    : BrowsePanel(document, selection, graph, parent), m_headline(makePlainLabel({}, {8, 8, 8, 8})),
      m_tree(new QTreeWidget(this))
{
    m_headline->setWordWrap(true);
    m_tree->setColumnCount(3);
    m_tree->setHeaderHidden(true);
    styleList(*m_tree, tr("Summary"));
    stretchFirstColumn(*m_tree);
    m_tree->setRootIsDecorated(true);
    makeColumn(this, {m_headline, m_tree});
    setFocusProxy(m_tree);

    connect(m_tree, &QTreeWidget::itemSelectionChanged, this, [this] { revealRow(m_tree->selectedItems().value(0)); });
    connect(m_tree, &QTreeWidget::itemExpanded, this, [this](QTreeWidgetItem* row) {
        if (const QVariant group = row->data(0, groupRole); group.isValid() && row->childCount() == 0)
            addSubgroups(row, group.toInt(), row->data(0, showsCostsRole).toBool());
    });
    connect(&document, &Document::shapesChanged, this, &SummaryPanel::invalidate);
    connect(&document, &Document::runShapesChanged, this, &SummaryPanel::invalidate);
}

SummaryPanel::Statistics SummaryPanel::computeStatistics(const GroupTree& groupTree,
                                                         const std::optional<RunShapes>& run)
{
    Statistics statistics{countOperatorUses(groupTree.model())};
    if (!run)
        return statistics;
    CostCounter counter(groupTree.index(), *run->shapes, run->description);
    for (NodeId id = 0; id < std::ssize(groupTree.index().nodes()); ++id)
        statistics.nodeCosts.push_back(counter.computeNodeCost(id));
    statistics.groupCosts = groupTree.sumByGroup([&](NodeId id) { return statistics.nodeCosts[id]; });
    statistics.assumedSizes = counter.formatAssumedSizes();
    return statistics;
}

void SummaryPanel::rebuild(const GroupTreePtr& groupTree)
{
    m_job.abandon();
    if (groupTree != m_groupTree) {
        m_groupTree = nullptr;
        m_tree->clear();
    }
    if (!groupTree)
        return;
    const auto run = document().shapes()->inferred ? std::optional(document().getCostShapes()) : std::nullopt;
    m_job.start([groupTree, run](const Context&) { return computeStatistics(*groupTree, run); },
                [this, groupTree](Result<Statistics> statistics) {
                    m_groupTree = nullptr;
                    m_tree->clear();
                    if (!statistics)
                        return m_headline->setText(statistics.error().message);
                    m_groupTree = groupTree;
                    m_statistics = *std::move(statistics);
                    showSections();
                });
}

void SummaryPanel::showSections()
{
    const Totals& totals = m_groupTree->group(mainGroup).totals;
    m_headline->setText(tr("Nodes: %1\nParameters: %2 (%3)")
                            .arg(formatCount(std::ssize(m_groupTree->index().nodes())), formatCount(totals.parameters),
                                 formatBytes(totals.bytes)));
    addTypes();
    addCosts();
    addGroups();
    addOperators();
}

QTreeWidgetItem* SummaryPanel::addSection(const QStringList& titles)
{
    QTreeWidgetItem* section = addSummaryRow(m_tree->invisibleRootItem(), titles);

    for (int column = 0; column < titles.size(); ++column)
        section->setFont(column, makeDemiBold(font()));
    section->setFlags(Qt::ItemIsEnabled);
    section->setExpanded(true);
    return section;
}

void SummaryPanel::addTypes()
{
    const std::vector<TypeTotal> types = computeTotalsByType(listWeights(m_groupTree->model()));
    if (types.empty())
        return;
    QTreeWidgetItem* section = addSection({tr("Types"), tr("Params"), tr("Size")});
    for (const TypeTotal& total : types)
        addSummaryRow(section, {toQt(getElementTypeName(total.type)), formatCompactCount(total.elements),
                                formatBytes(total.bytes)});
}

void SummaryPanel::addGroups()
{
    if (!getVisibleSubgroups(*m_groupTree, mainGroup).empty())
        addSubgroups(addSection({tr("Groups"), tr("Params"), tr("Size")}), mainGroup, false);
}

void SummaryPanel::addCosts()
{
    if (m_statistics.groupCosts.empty())
        return;

    QTreeWidgetItem* section = addSection({tr("One run"), tr("MACs"), tr("Values")});
    section->setToolTip(1, tr("Multiply-accumulates"));
    section->setToolTip(2, tr("Total size of all activations in bytes"));
    const QString& sizes = m_statistics.assumedSizes;
    const QString name = sizes.isEmpty() ? tr("Whole model") : tr("At %1").arg(sizes);
    QTreeWidgetItem* totalRow = addSummaryRow(section, formatSummaryColumns(name, m_statistics.groupCosts[mainGroup]));
    totalRow->setData(0, groupRole, mainGroup);
    totalRow->setData(0, showsCostsRole, true);
    totalRow->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
}

void SummaryPanel::addSubgroups(QTreeWidgetItem* row, GroupId group, bool showsCosts)
{
    for (const GroupId id : getVisibleSubgroups(*m_groupTree, group)) {
        const Group& inner = m_groupTree->group(id);
        QTreeWidgetItem* child =
            addSummaryRow(row, showsCosts ? formatSummaryColumns(sanitizeText(inner.name), m_statistics.groupCosts[id])
                                          : formatSummaryColumns(sanitizeText(inner.name), inner.totals.parameters,
                                                                 inner.totals.bytes));
        child->setData(0, groupRole, id);
        child->setData(0, showsCostsRole, showsCosts);
        if (showsCosts || !getVisibleSubgroups(*m_groupTree, id).empty())
            child->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
    }
    if (!showsCosts)
        return;
    for (const NodeId id : m_groupTree->group(group).nodes) {
        const onnx::NodeProto& node = *m_groupTree->index().node(id).proto;
        const QString name = toDisplayText(node.name().empty() ? node.op_type() : node.name());
        addSummaryRow(row, formatSummaryColumns(name, m_statistics.nodeCosts[id]))->setData(0, nodeRole, id);
    }
}

void SummaryPanel::addOperators()
{
    QTreeWidgetItem* section = addSection({tr("Operators"), tr("Nodes"), tr("Share")});
    const auto total = static_cast<double>(m_groupTree->index().nodes().size());
    for (const OperatorCount& entry : m_statistics.operators) {
        const QString percentage = tr("%1%").arg(QLocale().toString(100 * entry.count / total, 'f', 1));
        addSummaryRow(section, {toDisplayText(entry.name), formatCount(entry.count), percentage})
            ->setData(0, operatorRole, QByteArray::fromStdString(entry.name));
    }
}

void SummaryPanel::revealRow(const QTreeWidgetItem* row)
{
    if (!row || !m_groupTree)
        return;
    if (const QVariant group = row->data(0, groupRole); group.isValid())
        graph().revealGroup(group.toInt());
    if (const QVariant node = row->data(0, nodeRole); node.isValid())
        selection().reveal(Item::fromNode(node.toInt()));
    if (const QVariant name = row->data(0, operatorRole); name.isValid()) {
        const std::string operatorName = name.toByteArray().toStdString();
        std::vector<NodeId> nodes;
        for (const auto& [id, node] : std::views::enumerate(m_groupTree->index().nodes())) {
            if (getQualifiedOperatorName(*node.proto) == operatorName)
                nodes.push_back(static_cast<NodeId>(id));
        }
        selection().selectNodes(std::move(nodes));
    }
}

} // namespace lapidary
