#include "views/graph/highlights.h"

namespace lapidary {

Highlights::BoxState& Highlights::BoxState::operator+=(const BoxState& other)
{
    selected += other.selected;
    matches += other.matches;
    traced += other.traced;
    marked += other.marked;
    mark = std::max(mark, other.mark);
    tint = std::max(tint, other.tint); // alpha is the highest byte
    return *this;
}

Highlights::Highlights(const GroupTree& groupTree, const HighlightRequest& emphasis, const Shapes* shapes)
    : m_groupTree(&groupTree), m_overlay(emphasis.overlay), m_nodes(groupTree.index().nodes().size()),
      m_values(groupTree.index().values().size()), m_isTracing(!emphasis.traced.empty())
{
    addSelection(emphasis);
    addTrace(emphasis.traced);
    addMarks(shapes);
    for (const Match& match : emphasis.matches) {
        if (match.value != noId)
            m_values[match.value].isMatch = true;
        const NodeId node = match.value == noId ? getDisplayNode(groupTree, match.node)
                                                : findDisplayNodeForValue(groupTree, match.value);
        if (node != noId)
            m_nodes[node].matches = 1;
    }
    m_groups = groupTree.sumByGroup([&](NodeId id) { return m_nodes[id]; });
    findSelectedGroup(emphasis.selected);
}

void Highlights::addSelection(const HighlightRequest& emphasis)
{
    for (const NodeId node : emphasis.selected)
        m_nodes[node].selected = 1;
    if (emphasis.current.value != noId)
        m_values[emphasis.current.value].isSelected = true;
    if (emphasis.current.node == noId)
        return;
    const NodeId node = emphasis.current.node;
    for (const ValueId value : m_groupTree->flow().edgeInputs(node))
        m_values[value].touchesSelection = true;
    for (const ValueId value : m_groupTree->index().node(node).outputs) {
        if (value != noId)
            m_values[value] = {.isSelected = !m_groupTree->flow().hasBox(node), .touchesSelection = true};
    }
}

void Highlights::addTrace(const std::vector<NodeId>& traced)
{
    for (const NodeId node : traced)
        m_nodes[node].traced = 1;
    const Index& index = m_groupTree->index();
    for (const NodeId node : traced) {
        for (const ValueId id : m_groupTree->flow().edgeInputs(node)) {
            if (const NodeId producer = index.value(id).producer; producer == noId || m_nodes[producer].traced)
                m_values[id].isTraced = true;
        }
        for (const ValueId id : index.node(node).outputs) {
            if (id != noId && index.value(id).isOutput)
                m_values[id].isTraced = true;
        }
    }
}

void Highlights::addMarks(const Shapes* shapes)
{
    const auto add = [&](NodeId node, Mark mark, QRgb tint) {
        if (node < 0 || node >= std::ssize(m_nodes))
            return;
        BoxState& boxState = m_nodes[getDisplayNode(*m_groupTree, node)];
        boxState += {.mark = mark, .tint = tint};
        boxState.marked = boxState.mark == Mark::None ? 0 : 1;
    };
    for (const auto& [node, style] : std::as_const(m_overlay.nodes).asKeyValueRange())
        add(node, style.mark, style.tint.isValid() ? style.tint.rgba() : 0);

    if (shapes) {
        for (const Diagnostic& diagnostic : shapes->diagnostics)
            add(diagnostic.node, Mark::Diagnostic, 0);
    }
}

void Highlights::findSelectedGroup(const std::vector<NodeId>& selected)
{
    if (selected.size() < 2)
        return;
    for (const GroupId id : m_groupTree->getAncestors(m_groupTree->getNodeGroup(selected.front()))) {
        const Group& group = m_groupTree->group(id);
        if (group.parent != noId && group.totals.nodes == std::ssize(selected) &&
            m_groups[id].selected == group.totals.nodes)
            m_selectedGroup = id;
    }
}

Highlights::BoxState Highlights::getBoxState(const Box& box) const
{
    if (box.value != noId)
        return {.matches = m_values[box.value].isMatch, .traced = m_values[box.value].isTraced};
    if (box.group == noId)
        return m_nodes[box.node];
    if (box.kind == Box::Kind::Frame)
        return box.node == noId ? BoxState() : m_nodes[box.node];
    BoxState boxState = m_groups[box.group];
    if (m_groupTree->group(box.group).kind == Group::Kind::Call)
        boxState += m_groups[m_groupTree->getScopeGroup(m_groupTree->index().node(box.node).callee)];
    return boxState;
}

Highlights::ValueState Highlights::getValueState(ValueId id) const
{
    ValueState state = m_values[id];
    state.isEmphasised = m_overlay.values.value(id).emphasised;
    return state;
}

bool Highlights::isSelected(const Box& box) const
{
    if (box.value != noId)
        return m_values[box.value].isSelected;
    if (m_selectedGroup != noId)
        return box.group == m_selectedGroup;
    if (box.node != noId)
        return m_nodes[box.node].selected > 0;
    const int size = m_groupTree->group(box.group).totals.nodes;
    return box.kind == Box::Kind::Collapsed && m_groups[box.group].selected == size;
}

} // namespace lapidary
