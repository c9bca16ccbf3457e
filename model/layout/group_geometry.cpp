#include "model/layout/group_arrangement.h"

#include "model/layout/layered/drawing.h"

namespace lapidary {
namespace {

constexpr double verticalLayerGap = 28;
constexpr double horizontalLayerGap = 108; // labels lie along the edge here
constexpr double frameMargin = 12;
constexpr double labelIndent = 6;
constexpr double maxLabelWidth = 210;
constexpr double minLabelWidth = 70;

/// Computes a top-to-bottom layout, and transposes the result for a horizontal one.
class GroupGeometryBuilder {
public:
    GroupGeometryBuilder(GroupGeometry& geometry, const LayoutOptions& options)
        : m_geometry(geometry), m_groupArrangement(*geometry.groupArrangement), m_options(options)
    {
    }

    void run()
    {
        m_drawing = layered::draw(m_groupArrangement.arrangement, shapes(),
                                  m_options.horizontal ? horizontalLayerGap : verticalLayerGap);
        addMargins();
        for (const QRectF& box : std::views::take(m_drawing.boxes, std::ssize(m_groupArrangement.members)))
            m_geometry.rects.emplace_back(mapToGroup(box.topLeft()), applyOrientation(box.size()));
        addEdgeSegments();
        addLabels();
    }

private:
    template <typename PointOrSize>
    PointOrSize applyOrientation(PointOrSize value) const
    {
        return m_options.horizontal ? value.transposed() : value;
    }

    QPointF mapToGroup(QPointF point) const { return applyOrientation(point + m_origin); }
    bool isMember(int vertex) const
    {
        return vertex != layered::none && vertex < std::ssize(m_groupArrangement.members);
    }

    std::vector<layered::VertexShape> shapes() const
    {
        std::vector<layered::VertexShape> shapes;
        shapes.reserve(m_groupArrangement.graph.vertexCount);
        for (const auto& [nodeLabel, inner] : std::views::zip(m_groupArrangement.nodeLabels, m_geometry.inner)) {
            if (inner)
                shapes.push_back({applyOrientation(inner->size), inner->entries, inner->exits});
            else
                shapes.push_back({applyOrientation(nodeLabel.size)});
        }
        shapes.resize(m_groupArrangement.graph.vertexCount, {QSizeF(0, 0)});
        return shapes;
    }

    void addMargins()
    {
        const NodeLabel& heading = m_geometry.heading;
        const QSizeF content = m_drawing.size;
        if (heading.size.isEmpty()) {
            m_size = content;
        } else if (m_options.horizontal) {
            m_size = {content.width() + NodeLabel::titleHeight + 4 + frameMargin,
                      std::max(content.height() + frameMargin, heading.size.width())};
            m_origin = {NodeLabel::titleHeight + 4, (m_size.height() - content.height()) / 2};
        } else {
            m_size = {std::max(content.width() + (2 * frameMargin), heading.size.width()),
                      content.height() + NodeLabel::titleHeight + 2};
            m_origin = {(m_size.width() - content.width()) / 2, NodeLabel::titleHeight - 2};
            reserveHeadingSpace();
        }
        m_geometry.size = applyOrientation(m_size);
    }

    /// Incoming edges cross the heading, so the title is placed to their left, and the counts to their right.
    void reserveHeadingSpace()
    {
        const std::vector<int>& entries = m_groupArrangement.graph.entries;
        if (entries.empty())
            return;
        const NodeLabel& heading = m_geometry.heading;
        const double title =
            NodeLabel::toggleWidth + m_options.titleWidths.measureWidth(heading.title) + (2 * NodeLabel::padding);
        const double counts = m_options.rowWidths.measureWidth(heading.caption) + (2 * NodeLabel::padding);
        m_origin.setX(std::ceil(std::max(frameMargin, title - m_drawing.boxes[entries.front()].left())));
        m_size.setWidth(m_origin.x() + std::ceil(std::max(m_drawing.size.width() + frameMargin,
                                                          m_drawing.boxes[entries.back()].left() + counts)));
    }

    void addEdgeSegments()
    {
        const auto isEdgeEndpoint = [&](int vertex) {
            return isMember(vertex) && (!m_geometry.inner[vertex] || m_geometry.inner[vertex]->entries.empty());
        };
        m_geometry.edgeSegments.reserve(m_drawing.strokes.size());
        for (const layered::Stroke& stroke : m_drawing.strokes) {
            m_geometry.edgeSegments.push_back({mapToGroup(stroke.from), mapToGroup(stroke.to),
                                               stroke.startControlOffset, stroke.endControlOffset,
                                               m_groupArrangement.values[stroke.net], isEdgeEndpoint(stroke.target)});
        }
        const auto addBorderSegment = [&](int vertex, double y, int net) {
            const QPointF inside = m_drawing.boxes[vertex].topLeft() + m_origin;
            const QPointF border(inside.x(), y);
            m_geometry.edgeSegments.push_back({applyOrientation(y == 0 ? border : inside),
                                               applyOrientation(y == 0 ? inside : border), 0, 0,
                                               m_groupArrangement.values[net]});
            return inside.x();
        };
        const layered::Arrangement& arrangement = m_groupArrangement.arrangement;
        for (const int entry : m_groupArrangement.graph.entries)
            m_geometry.entries.push_back(addBorderSegment(entry, 0, arrangement.outgoing[entry].front()));
        for (const int exit : m_groupArrangement.graph.exits) {
            const int net = arrangement.links[arrangement.incoming[exit].front()].net;
            m_geometry.exits.push_back(addBorderSegment(exit, m_size.height(), net));
        }
    }

    /// Labels a value where its edge first passes between two boxes. Data edges have priority.
    void addLabels()
    {
        std::vector<int> strengths(m_groupArrangement.graph.netCount, -1);
        for (const layered::Edge& edge : m_groupArrangement.graph.edges) {
            if (isMember(edge.from) && isMember(edge.to))
                strengths[edge.net] = std::max(strengths[edge.net], static_cast<int>(edge.strength));
        }
        std::vector<int> nets;
        for (int net = 0; net < m_groupArrangement.graph.netCount; ++net) {
            if (strengths[net] >= 0)
                nets.push_back(net);
        }
        const std::vector<QPointF>& anchors = m_drawing.anchors;
        std::ranges::sort(nets, {}, [&](int net) { return std::tuple(anchors[net].y(), -strengths[net], net); });
        const auto isSameGap = [&](int a, int b) { return anchors[a].y() == anchors[b].y(); };
        for (const auto& gap : std::views::chunk_by(nets, isSameGap))
            placeLabelsInGap(gap, strengths);
    }

    void placeLabelsInGap(std::span<const int> nets, const std::vector<int>& strengths)
    {
        std::map<double, int> occupied;
        for (const int net : nets) {
            const double x = m_drawing.anchors[net].x();
            // A lower-priority label must not overlap the width reserved for a higher-priority one.
            const auto getRequiredWidth = [&](int owner) {
                const double reservedWidth = strengths[owner] > strengths[net] ? 0.65 * maxLabelWidth : minLabelWidth;
                return m_options.horizontal ? EdgeLabelRect::height : reservedWidth;
            };
            const auto next = occupied.lower_bound(x);
            if ((next == occupied.end() || next->first - x >= getRequiredWidth(net)) &&
                (next == occupied.begin() || x - std::prev(next)->first >= getRequiredWidth(std::prev(next)->second)))
                occupied.emplace(x, net);
        }
        for (auto slot = occupied.begin(); slot != occupied.end(); ++slot) {
            const QPointF anchor = mapToGroup(m_drawing.anchors[slot->second]);
            const auto next = std::next(slot);
            const double availableWidth =
                next == occupied.end() ? maxLabelWidth : next->first - slot->first - (2 * labelIndent);
            const QRectF rect = m_options.horizontal
                                    ? QRectF(anchor - QPointF((horizontalLayerGap / 2) - 3, EdgeLabelRect::height + 1),
                                             QSizeF(horizontalLayerGap - 6, EdgeLabelRect::height))
                                    : QRectF(anchor + QPointF(labelIndent, (-EdgeLabelRect::height / 2) - 1),
                                             QSizeF(std::min(availableWidth, maxLabelWidth), EdgeLabelRect::height));
            m_geometry.labels.push_back({rect, m_groupArrangement.values[slot->second]});
        }
    }

    GroupGeometry& m_geometry;
    const GroupArrangement& m_groupArrangement;
    const LayoutOptions& m_options;
    layered::Drawing m_drawing;
    QPointF m_origin;
    QSizeF m_size;
};

} // namespace

GroupGeometryPtr computeGroupGeometry(std::shared_ptr<const GroupArrangement> groupArrangement,
                                      std::vector<GroupGeometryPtr> inner, NodeLabel heading,
                                      const LayoutOptions& options)
{
    const auto geometry =
        std::make_shared<GroupGeometry>(std::move(groupArrangement), std::move(inner), std::move(heading));
    GroupGeometryBuilder(*geometry, options).run();
    return geometry;
}

} // namespace lapidary
