#include "views/common/selection.h"

namespace lapidary {

Selection::Selection(Document& document, QObject* parent) : QObject(parent)
{
    connect(&document, &Document::modelChanged, this,
            [this, &document](const Model& previous) { remapSelection(previous.index(), document.current().index()); });
}

void Selection::select(Item item)
{
    std::vector<NodeId> nodes(item.node == noId ? 0 : 1, item.node);
    if (item == m_current && nodes == m_nodes)
        return;
    m_current = item;
    m_nodes = std::move(nodes);
    emit changed();
}

void Selection::selectNodes(std::vector<NodeId> nodes)
{
    m_current = nodes.size() == 1 ? Item::fromNode(nodes.front()) : Item();
    m_nodes = std::move(nodes);
    emit changed();
}

void Selection::reveal(Item item)
{
    select(item);
    emit revealRequested(item);
}

void Selection::remapSelection(const Index& before, const Index& after)
{
    m_current = findCorrespondingItem(m_current, before, after);
    for (NodeId& node : m_nodes)
        node = findCorrespondingItem(Item::fromNode(node), before, after).node;
    std::erase(m_nodes, noId);
    // Queued, because the panels have not yet received the new snapshot.
    QMetaObject::invokeMethod(this, &Selection::changed, Qt::QueuedConnection);
}

Item findCorrespondingItem(Item item, const Index& before, const Index& after)
{
    const bool sameSize =
        before.nodes().size() == after.nodes().size() && before.values().size() == after.values().size();
    const auto remapValue = [&](ValueId id) {
        const Value& value = before.value(id);
        const ValueId named = value.scope < std::ssize(after.scopes()) ? after.find(value.name, value.scope) : noId;
        return named == noId && sameSize ? id : named;
    };
    if (item.value != noId)
        return Item::fromValue(remapValue(item.value));
    if (item.node == noId)
        return {};
    for (const ValueId output : before.node(item.node).outputs) {
        if (const ValueId newId = output == noId ? noId : remapValue(output); newId != noId)
            return Item::fromNode(after.value(newId).producer);
    }
    return sameSize ? item : Item();
}

} // namespace lapidary
