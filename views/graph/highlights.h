#pragma once

#include "model/layout/graph_layout.h"
#include "views/common/selection.h"

#include <QColor>
#include <QFont>
#include <QPalette>

namespace lapidary {

/// Displayed as a symbol and a colour. A collapsed group shows the highest value among its nodes.
enum class Mark : char { None, Changed, Added, Removed, Diagnostic };

/// Annotations from a comparison or a profile on a snapshot's nodes and values. They never affect the layout.
struct Overlay {
    struct NodeStyle {
        /// Blended over the box by its alpha. A collapsed group uses the tint with the highest alpha among its nodes.
        QColor tint;
        QString badge; ///< A few characters, such as "1.2 ms".
        Mark mark = Mark::None;
    };

    struct ValueStyle {
        QString label; ///< Replaces the shape label on the edge.
        bool emphasised = false;
    };

    QHash<NodeId, NodeStyle> nodes;
    QHash<ValueId, ValueStyle> values;
};

/// The tint for a measurement that is `fraction` of the worst one.
inline QColor makeHeatTint(double fraction)
{
    return {235, 95, 30, qRound(166 * fraction)};
}

/// Everything to highlight in a layout, identified by the ids of one snapshot.
struct HighlightRequest {
    Item current;
    std::vector<NodeId> selected;
    std::vector<Match> matches;
    std::vector<NodeId> traced; ///< If not empty, all other nodes are faded.
    Overlay overlay;
};

/// A HighlightRequest aggregated per group, so that painting a box needs only a lookup.
class Highlights {
public:
    /// The highlight state of one node, or aggregated over the nodes of a group.
    struct BoxState {
        int selected = 0;
        int matches = 0;
        int traced = 0;
        int marked = 0;
        Mark mark = Mark::None;
        QRgb tint = 0;

        BoxState& operator+=(const BoxState& other);
    };

    struct ValueState {
        bool isSelected : 1 = false;
        bool touchesSelection : 1 = false;
        bool isMatch : 1 = false;
        bool isTraced : 1 = false;
        bool isEmphasised : 1 = false;
    };

    Highlights() = default;
    /// Also marks the nodes that have diagnostics in `shapes`.
    Highlights(const GroupTree& groupTree, const HighlightRequest& emphasis, const Shapes* shapes);

    /// For a frame, covers only its owner node; for a collapsed group, aggregates all its nodes.
    BoxState getBoxState(const Box& box) const;
    ValueState getValueState(ValueId id) const;
    bool isSelected(const Box& box) const;
    bool isTracing() const { return m_isTracing; }
    /// The group whose nodes are exactly the selection, or noId.
    GroupId selectedGroup() const { return m_selectedGroup; }
    QString badge(NodeId id) const { return m_overlay.nodes.value(id).badge; }
    QString label(ValueId id) const { return m_overlay.values.value(id).label; }

private:
    void addSelection(const HighlightRequest& emphasis);
    void addTrace(const std::vector<NodeId>& traced);
    void addMarks(const Shapes* shapes);
    void findSelectedGroup(const std::vector<NodeId>& selected);

    const GroupTree* m_groupTree = nullptr;
    Overlay m_overlay;
    std::vector<BoxState> m_nodes;
    std::vector<BoxState> m_groups;
    std::vector<ValueState> m_values;
    GroupId m_selectedGroup = noId;
    bool m_isTracing = false;
};

/// User-selected display settings.
struct DisplayOptions {
    bool names = false;
    bool attributes = false;
    bool weights = true;
    bool shapes = true;
    bool dimShapeNodes = true;
    bool modules = true;
    bool horizontal = false;
    bool foldsQuantization = true;
    bool showsExampleSizes = false;

    bool operator==(const DisplayOptions&) const = default;
};

/// The colours and fonts used to paint a graph.
struct GraphStyle {
    struct Colors {
        QColor fill;
        QColor border;
    };

    /// The light style, used for export.
    GraphStyle() : GraphStyle(false) {}
    explicit GraphStyle(bool dark);

    bool isDark;
    QColor canvas;
    QColor rowBackground; ///< Background of a box's rows.
    QColor text;
    QColor mutedText;
    QColor edge;
    QColor accent;
    QColor match;
    Colors group;
    Colors terminal;
    QColor frameBorder;
    std::array<Colors, categoryCount> categories;
    QFont titleFont;
    QFont rowFont;

    QColor getFrameFill(int depth) const;
    QColor getMarkColor(Mark mark) const;
    /// Returns `color` blended toward the canvas, for de-emphasized items.
    QColor fadeColor(const QColor& color) const;
    LayoutOptions makeLayoutOptions(const DisplayOptions& display) const;
};

/// Composites `foreground` over `background` with `opacity` in [0, 1].
QColor blendColors(const QColor& background, const QColor& foreground, float opacity);

} // namespace lapidary
