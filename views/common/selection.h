#pragma once

#include "model/session/document.h"

namespace lapidary {

/// A selectable node or value. If both ids are noId, it denotes the model itself.
struct Item {
    NodeId node = noId;
    ValueId value = noId;

    static Item fromNode(NodeId id) { return {.node = id}; }
    static Item fromValue(ValueId id) { return {.value = id}; }
    bool isModel() const { return node == noId && value == noId; }
    bool operator==(const Item&) const = default;
};

/// The selection of one document, shared by all its panels. After an edit, its items are remapped by name. Construct it
/// before the panels, so that it is remapped before they receive modelChanged().
class Selection : public QObject {
    Q_OBJECT

public:
    explicit Selection(Document& document, QObject* parent = nullptr);

    /// The item that the inspector shows.
    Item current() const { return m_current; }
    /// The selected nodes; a group or rubber-band selection contains several.
    const std::vector<NodeId>& nodes() const { return m_nodes; }

    void select(Item item);
    void selectNodes(std::vector<NodeId> nodes);
    /// Selects `item` and requests that the graph scroll it into view.
    void reveal(Item item);

signals:
    void changed();
    void revealRequested(lapidary::Item item);

private:
    void remapSelection(const Index& before, const Index& after);

    Item m_current;
    std::vector<NodeId> m_nodes;
};

/// Maps `item` from snapshot `before` to `after`, by name or else by id; the model item if it no longer exists.
Item findCorrespondingItem(Item item, const Index& before, const Index& after);

} // namespace lapidary
