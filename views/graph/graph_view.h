#pragma once

#include "model/layout/layouter.h"
#include "views/graph/zoom_area.h"

namespace lapidary {

/// Identifies a group by `path`, or an `item` if `path` is empty.
struct GraphLocation {
    Item item;
    QString path;

    static GraphLocation fromBox(const GraphLayout& picture, const Box& box);
    /// Returns the location's box, or the box of the collapsed group that contains it; noId if there is none.
    int findBox(const GraphLayout& picture, QPointF near = {}) const;
    /// Returns the group that must be expanded for the location to be visible.
    GroupId findContainer(const GroupTree& groupTree) const;
    bool operator==(const GraphLocation&) const = default;
};

/// Returns the offset from layout `before` to layout `after` of the box nearest to `focus` that exists in both. With
/// `upstreamOnly`, boxes upstream of `focus` take precedence. Returns nullopt if no box near `focus` exists in both.
std::optional<QPointF> computeDisplacement(const GraphLayout& before, const GraphLayout& after, const QRectF& view,
                                           QPointF focus, bool upstreamOnly);

/// Displays a model as a graph. Layout runs in the background; the previous layout stays visible until it finishes. The
/// view does not own the selection: it emits what the user picks, and displays what setSelection() receives.
class GraphView : public ZoomArea {
    Q_OBJECT

public:
    explicit GraphView(QWidget* parent = nullptr);

    /// Preserves the expanded groups and the scroll position where the new snapshot allows. Clears the overlay, the
    /// selection, the matches and the trace, because they hold ids of the old snapshot.
    void setModel(const Model& model, ShapesPtr shapes);
    /// For a runtime's own graph, whose operators the checker does not know.
    void hideDiagnostics() { m_showsDiagnostics = false; }
    /// `shapes` must belong to the current model. Does not trigger a layout.
    void setShapes(ShapesPtr shapes);
    void setOverlay(Overlay overlay);
    void setSelection(Item current, std::vector<NodeId> nodes);
    void setMatches(std::vector<Match> matches);
    /// Fades all nodes except `nodes`, until the selection changes.
    void setTrace(std::vector<NodeId> nodes);

    const DisplayOptions& display() const { return m_display; }
    void setDisplay(const DisplayOptions& display);

    /// Empty until the first layout has computed the initial expansion.
    Expansion expansion() const { return m_expansion.value_or(Expansion()); }
    void setExpansion(const Expansion& expansion);
    void setExpanded(GroupId group, bool expanded);

    /// Expands the ancestor groups of `item` and scrolls it into view.
    void reveal(Item item) { reveal(GraphLocation{item}); }
    void reveal(const GraphLocation& location);
    /// Scrolls to the first match, unless one is in view.
    void scrollToMatch();
    void fitSelection();
    /// Selects a producer (upstream) or consumer (downstream) of the selected box.
    void step(Direction direction);
    /// Expands or collapses the selected group, or collapses the group that contains the selected node.
    void toggleSelected();

    /// Whether no layout or initial scroll is pending.
    bool isIdle() const { return !m_job.isRunning() && !m_isInitialViewPending; }
    /// The group tree of the current model; null until its first layout has finished.
    GroupTreePtr groupTree() const { return isCurrent() ? m_scene.picture->groupTree : nullptr; }
    /// The displayed scene. Its layout is null until the first layout has finished.
    const Scene& scene() const { return m_scene; }
    /// The selected group, or else the current item.
    GraphLocation getSelectedLocation() const;

signals:
    void expansionChanged(const lapidary::Expansion& expansion);
    void structureChanged();
    /// Emitted when the layout or its highlights change.
    void sceneChanged();
    void itemPicked(lapidary::Item item);
    void nodesPicked(const std::vector<lapidary::NodeId>& nodes);
    void tensorRequested(lapidary::ValueId value);
    /// Requests a context menu for the selection, which has already been updated.
    void menuRequested(QPoint globalPosition);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    struct Hit;
    struct LayoutResult;

    /// Whether the displayed layout belongs to the current model, so that their ids match.
    bool isCurrent() const { return m_scene.picture && m_scene.picture->groupTree->model() == m_model; }
    void layOut();
    void applyLayout(LayoutResult result);
    void restoreScrollPosition(const GraphLayout& before);
    void showInitialView();
    void revealPendingLocation();
    void refreshHighlights();

    Hit hitTest(QPointF position) const;
    void pick(const Hit& hit);
    void pickBox(int id);
    void toggleNodeSelection(const std::vector<NodeId>& nodes);
    void pickInRect(const QRectF& area, bool extendsSelection);
    int findSelectedBox() const;
    void stepLaterally(int side);
    QString getToolTip(QPointF position) const;

    std::optional<Model> m_model;
    ShapesPtr m_shapes;
    bool m_showsDiagnostics = true;
    HighlightRequest m_highlightRequest;
    DisplayOptions m_display;
    std::optional<Expansion> m_expansion;
    std::shared_ptr<Layouter> m_layouter;
    Scene m_scene;
    QString m_errorMessage;

    bool m_isInitialViewPending = false;   ///< The initial view is deferred until the widget has its final size.
    std::optional<QPointF> m_toggleAnchor; ///< Position of the group being expanded or collapsed.
    std::optional<GraphLocation> m_pendingLocation;
    int m_pickedBox = noId;

    std::optional<QPointF> m_pressPosition;
    QPointF m_dragPosition;
    enum class Drag { None, Pan, RubberBand } m_drag = Drag::None;

    Job m_job;
};

} // namespace lapidary
