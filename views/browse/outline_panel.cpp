#include "views/browse/browse_panels.h"

#include <QScopedValueRollback>

namespace lapidary {

BrowsePanel::BrowsePanel(Document& document, Selection& selection, GraphPanel& graph, QWidget* parent)
    : QWidget(parent), m_document(document), m_selection(selection), m_graph(graph)
{
    connect(&graph.view(), &GraphView::structureChanged, this, &BrowsePanel::invalidate);
    connect(&selection, &Selection::changed, this, &BrowsePanel::refreshIfVisible);
}

void BrowsePanel::invalidate()
{
    m_isStale = true;
    refreshIfVisible();
}

void BrowsePanel::refreshIfVisible()
{
    if (!isVisible())
        return;
    const GroupTreePtr groupTree = m_graph.view().groupTree();
    if (std::exchange(m_isStale, false))
        rebuild(groupTree);
    if (groupTree)
        syncSelection();
}

void OutlineModel::setStructure(GroupTreePtr groupTree)
{
    beginResetModel();
    m_groupTree = std::move(groupTree);
    m_entries.assign(m_groupTree ? m_groupTree->groups().size() : 0, {});
    endResetModel();
}

const std::vector<OutlineModel::Entry>& OutlineModel::getEntries(GroupId id) const
{
    std::vector<Entry>& entries = m_entries[id];
    if (!entries.empty())
        return entries;
    const Group& group = m_groupTree->group(id);
    for (const GroupId child : group.children)
        entries.push_back({.group = child});
    for (const NodeId node : group.nodes)
        entries.push_back({.node = node});
    std::ranges::inplace_merge(entries, entries.begin() + std::ssize(group.children), {}, [&](Entry entry) {
        return entry.group == noId ? entry.node : m_groupTree->group(entry.group).firstNode;
    });
    // The root groups of functions have the ids directly after the main graph's.
    for (GroupId root = 1; id == mainGroup && root < std::ssize(m_entries) && m_groupTree->group(root).parent == noId;
         ++root)
        entries.push_back({.group = root});
    return entries;
}

OutlineModel::Entry OutlineModel::getEntry(const QModelIndex& index) const
{
    return index.isValid() ? getEntries(static_cast<GroupId>(index.internalId()))[index.row()] : Entry{mainGroup};
}

QModelIndex OutlineModel::findEntryIndex(GroupId parent, Entry entry) const
{
    const std::vector<Entry>& entries = getEntries(parent);
    return createIndex(static_cast<int>(std::ranges::find(entries, entry) - entries.begin()), 0, parent);
}

QModelIndex OutlineModel::findGroupIndex(GroupId id) const
{
    return id == mainGroup ? QModelIndex()
                           : findEntryIndex(std::max(m_groupTree->group(id).parent, mainGroup), {.group = id});
}

QModelIndex OutlineModel::findNodeIndex(NodeId id) const
{
    const NodeId node = getDisplayNode(*m_groupTree, id);
    const GroupId group = m_groupTree->getNodeGroup(node);
    return m_groupTree->group(group).owner == node ? findGroupIndex(group) : findEntryIndex(group, {.node = node});
}

QModelIndex OutlineModel::index(int row, int column, const QModelIndex& parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column, getEntry(parent).group) : QModelIndex();
}

QModelIndex OutlineModel::parent(const QModelIndex& index) const
{
    return index.isValid() ? findGroupIndex(static_cast<GroupId>(index.internalId())) : QModelIndex();
}

int OutlineModel::rowCount(const QModelIndex& parent) const
{
    if (!m_groupTree || parent.column() > 0 || getEntry(parent).group == noId)
        return 0;
    return static_cast<int>(getEntries(getEntry(parent).group).size());
}

QString OutlineModel::getEntryText(Entry entry, int column) const
{
    if (entry.group != noId) {
        const Group& group = m_groupTree->group(entry.group);
        if (column == 1)
            return group.kind == Group::Kind::Call ? tr("call") : formatCount(group.totals.nodes);
        return group.parent == noId ? tr("Function %1").arg(sanitizeText(group.name)) : sanitizeText(group.name);
    }
    const onnx::NodeProto& node = *m_groupTree->index().node(entry.node).proto;
    if (column == 0)
        return toDisplayText(node.op_type());
    const std::string_view caption = m_groupTree->caption(entry.node);
    return toDisplayText(caption.empty() && !node.name().contains('/') ? node.name() : caption);
}

QVariant OutlineModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Entry entry = getEntry(index);
    switch (role) {
    case Qt::DisplayRole:
        return getEntryText(entry, index.column());
    case Qt::ToolTipRole:
        return makePlainToolTip(entry.group == noId ? toQt(m_groupTree->index().node(entry.node).proto->name())
                                                    : m_groupTree->group(entry.group).path);
    case Qt::ForegroundRole:
        return index.column() == 1 ? getToneColor(Tone::Muted) : QVariant();
    case Qt::TextAlignmentRole:
        return QVariant::fromValue(Qt::AlignVCenter | (index.column() == 1 ? Qt::AlignRight : Qt::AlignLeft));
    default:
        return {};
    }
}

OutlinePanel::OutlinePanel(Document& document, Selection& selection, GraphPanel& graph, QWidget* parent)
    : BrowsePanel(document, selection, graph, parent), m_model(new OutlineModel(this)),
      m_tree(new ListView(tr("Outline")))
{
    m_tree->setModel(m_model);
    m_tree->setHeaderHidden(true);
    m_tree->setRootIsDecorated(true);
    m_tree->setTextElideMode(Qt::ElideRight);
    stretchFirstColumn(*m_tree);
    m_tree->header()->setSectionResizeMode(1, QHeaderView::Fixed);
    m_tree->header()->resizeSection(1, fontMetrics().averageCharWidth() * 13);
    makeColumn(this, {m_tree});
    setFocusProxy(m_tree);

    connect(m_tree->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& rows) {
        if (!rows.isEmpty())
            revealRow(rows.front().topLeft());
    });
    connect(m_tree, &QTreeView::expanded, this, [this](const QModelIndex& index) { recordExpansion(index, true); });
    connect(m_tree, &QTreeView::collapsed, this, [this](const QModelIndex& index) { recordExpansion(index, false); });
}

void OutlinePanel::rebuild(const GroupTreePtr& groupTree)
{
    m_groupTree = groupTree;
    m_model->setStructure(groupTree);
    if (!groupTree)
        return;
    if (!m_expanded)
        m_expanded = computeOverviewExpansion(*groupTree);
    for (const QString& path : Expansion(*m_expanded)) {
        if (const GroupId group = groupTree->find(path); group != noId)
            m_tree->expand(m_model->findGroupIndex(group));
    }
}

void OutlinePanel::recordExpansion(const QModelIndex& index, bool expanded)
{
    const GroupId group = m_model->getEntry(index).group;
    if (group != noId && expanded)
        m_expanded->insert(m_groupTree->group(group).path);
    else if (group != noId)
        m_expanded->remove(m_groupTree->group(group).path);
}

void OutlinePanel::revealRow(const QModelIndex& index)
{
    if (m_isSyncing)
        return;
    const QScopedValueRollback guard(m_isSyncing, true);
    if (const OutlineModel::Entry entry = m_model->getEntry(index); entry.group == noId)
        selection().reveal(Item::fromNode(entry.node));
    else
        graph().revealGroup(entry.group);
}

void OutlinePanel::syncSelection()
{
    if (m_isSyncing)
        return;
    const QScopedValueRollback guard(m_isSyncing, true);
    const GraphLocation location = graph().view().getSelectedLocation();
    const NodeId node =
        location.item.value == noId ? location.item.node : findDisplayNodeForValue(*m_groupTree, location.item.value);
    QModelIndex index;
    if (!location.path.isEmpty())
        index = m_model->findGroupIndex(m_groupTree->find(location.path));
    else if (node != noId)
        index = m_model->findNodeIndex(node);
    m_tree->selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    m_tree->scrollTo(index);
}

} // namespace lapidary
