// Each column moves as a unit. The columns are packed outwards from the main column, and then each moves, within the
// space between its adjacent columns, to the weighted median of its links' other ends.

#include "model/layout/layered/drawing.h"

namespace lapidary::layered {
namespace {

constexpr double portSpacing = 14;
constexpr double cornerMargin = 8;
constexpr double gapBetweenBoxes = 22;
constexpr double gapBesideTrunk = 16;
constexpr double gapBetweenTrunks = 9;
constexpr int maxRefinementIterations = 6;
constexpr double unbounded = std::numeric_limits<double>::infinity();

/// Returns the offset of `port` out of `count` ports. Port `central` is centered; if it is none, the entire row is.
double computePortOffset(double width, int port, int count, int central)
{
    const double middle = central == none ? (count - 1) / 2.0 : central;
    const double maxPortDistance = std::max({middle, count - 1 - middle, 1.0});
    return (width / 2) +
           ((port - middle) * std::clamp(((width / 2) - cornerMargin) / maxPortDistance, 0.0, portSpacing));
}

class CoordinateAssigner {
public:
    CoordinateAssigner(const Arrangement& arrangement, std::span<const VertexShape> shapes)
        : m_arrangement(arrangement), m_links(arrangement.links), m_shapes(shapes), m_ports(m_links.size()),
          m_offsets(arrangement.elements.size()), m_x(arrangement.columns.size()), m_placed(m_x.size())
    {
    }

    Placement run()
    {
        if (m_x.empty())
            return {};
        placePorts();
        alignColumns();
        findSeparations();
        const auto columnCount = static_cast<int>(m_x.size());
        m_bentLinkEnds = {columnCount, 2 * m_links.size(), [&](int end) {
                              const Link& link = m_links[end / 2];
                              return getColumn(link.from) == getColumn(link.to)
                                         ? none
                                         : getColumn(end % 2 ? link.to : link.from);
                          }};

        std::vector<int> outwards = invertPermutation(m_arrangement.ranks);
        const auto mainColumn = outwards.begin() + m_arrangement.ranks[m_arrangement.mainColumn];
        std::reverse(outwards.begin(), mainColumn);
        std::ranges::rotate(outwards, mainColumn);
        for (const int column : outwards)
            moveColumn(column);
        std::vector<double> before;
        for (int iteration = 0; iteration < maxRefinementIterations && before != m_x; ++iteration) {
            before = m_x;
            std::reverse(outwards.begin() + 1, outwards.end());
            for (const int column : std::views::drop(outwards, 1))
                moveColumn(column);
        }
        return result();
    }

private:
    /// The column `right` must lie at least `distance` to the right of `left`.
    struct Separation {
        int left = 0;
        int right = 0;
        double distance = 0;
    };

    int getColumn(int element) const { return m_arrangement.elements[element].column; }
    double getWidth(int element) const { return m_arrangement.isVertex(element) ? m_shapes[element].size.width() : 0; }
    double getLeft(int element) const { return m_x[getColumn(element)] + m_offsets[element]; }

    std::pair<double, double> getLinkEnds(int link) const
    {
        return {getLeft(m_links[link].from) + m_ports[link].first, getLeft(m_links[link].to) + m_ports[link].second};
    }

    void placePorts()
    {
        const Buckets outLinks(m_arrangement.vertexCount, m_links.size(), [&](int id) {
            return m_arrangement.isVertex(m_links[id].from) ? m_links[id].from : none;
        });
        std::vector<double> portOfNet(m_arrangement.netCount);
        for (int vertex = 0; vertex < m_arrangement.vertexCount; ++vertex) {
            const VertexShape& shape = m_shapes[vertex];
            const auto distributePorts = [&](std::span<const int> items, const std::vector<double>& explicitOffsets,
                                             int central, auto set) {
                const auto count = static_cast<int>(items.size());
                const auto found = static_cast<int>(std::ranges::find(items, central) - items.begin());
                for (int port = 0; port < count; ++port) {
                    set(items[port], explicitOffsets.empty() ? computePortOffset(shape.size.width(), port, count,
                                                                                 found < count ? found : none)
                                                             : explicitOffsets[port]);
                }
            };
            const auto findStraightLink = [&](std::span<const int> links) {
                const auto found = std::ranges::find_if(links, [&](int id) { return m_links[id].isStraight; });
                return found == links.end() ? none : *found;
            };
            const std::span<const int> incoming = m_arrangement.incoming[vertex];
            distributePorts(incoming, shape.incoming, findStraightLink(incoming),
                            [&](int id, double x) { m_ports[id].second = x; });
            const int straight = findStraightLink(outLinks[vertex]);
            distributePorts(m_arrangement.outgoing[vertex], shape.outgoing,
                            straight == none ? none : m_links[straight].net,
                            [&](int net, double x) { portOfNet[net] = x; });
            for (const int id : outLinks[vertex])
                m_ports[id].first = portOfNet[m_links[id].net];
        }
    }

    void alignColumns()
    {
        for (int element = 0; element < std::ssize(m_offsets); ++element)
            m_offsets[element] = -getWidth(element) / 2;
        const Buckets straight(m_arrangement.layerCount, m_links.size(),
                               [&](int id) { return m_links[id].isStraight ? m_links[id].layer : none; });
        for (int layer = 0; layer < m_arrangement.layerCount; ++layer) {
            for (const int id : straight[layer])
                m_offsets[m_links[id].to] = m_offsets[m_links[id].from] + m_ports[id].first - m_ports[id].second;
        }
    }

    void addSeparation(int left, int right)
    {
        const int boxes = int{getWidth(left) > 0} + int{getWidth(right) > 0};
        const double gap = std::array{gapBetweenTrunks, gapBesideTrunk, gapBetweenBoxes}[boxes];
        m_separations.push_back(
            {getColumn(left), getColumn(right), m_offsets[left] + getWidth(left) + gap - m_offsets[right]});
    }

    /// An element needs separation constraints to its two adjacent elements only in its first layer.
    void findSeparations()
    {
        const std::vector<Element>& elements = m_arrangement.elements;
        const Buckets byTop(m_arrangement.layerCount, elements.size(), [&](int id) { return elements[id].top; });
        const Buckets byBottom(m_arrangement.layerCount, elements.size(), [&](int id) { return elements[id].bottom; });
        std::map<int, int> open; // by rank
        for (int layer = 0; layer < m_arrangement.layerCount; ++layer) {
            for (const int element : byTop[layer])
                open.emplace(m_arrangement.getRank(element), element);
            for (const int element : byTop[layer]) {
                const auto here = open.find(m_arrangement.getRank(element));
                if (here != open.begin())
                    addSeparation(std::prev(here)->second, element);
                if (const auto next = std::next(here); next != open.end() && elements[next->second].top < layer)
                    addSeparation(element, next->second);
            }
            for (const int element : byBottom[layer])
                open.erase(m_arrangement.getRank(element));
        }
        const auto count = static_cast<int>(m_x.size());
        m_onLeft = {count, m_separations.size(), [&](int id) { return m_separations[id].right; }};
        m_onRight = {count, m_separations.size(), [&](int id) { return m_separations[id].left; }};
    }

    /// Returns the x that minimizes the weighted length of the column's links to placed columns.
    std::optional<double> computeMedianTarget(int column)
    {
        m_targets.clear();
        double total = 0;
        for (const int end : m_bentLinkEnds[column]) {
            const Link& link = m_links[end / 2];
            const int other = end % 2 ? link.from : link.to;
            if (!m_placed[getColumn(other)])
                continue;
            const auto [upper, lower] = getLinkEnds(end / 2);
            // Terminals have a negligible weight, so that they align with the connected vertices, not the reverse.
            const bool isTerminal = m_arrangement.isVertex(other) && getWidth(other) == 0;
            const double weight = isTerminal ? 0.01 : 1 + static_cast<int>(link.strength);
            m_targets.emplace_back(m_x[column] + (end % 2 ? upper - lower : lower - upper), weight);
            total += weight;
        }
        std::ranges::sort(m_targets);
        if (m_arrangement.ranks[column] < m_arrangement.ranks[m_arrangement.mainColumn])
            std::ranges::reverse(m_targets); // of two medians, selects the one nearer the main column
        double sum = 0;
        for (const auto& [x, weight] : m_targets) {
            sum += weight;
            if (2 * sum >= total)
                return x;
        }
        return std::nullopt;
    }

    void moveColumn(int column)
    {
        double minX = -unbounded;
        double maxX = unbounded;
        for (const int id : m_onLeft[column]) {
            if (const Separation& separation = m_separations[id]; m_placed[separation.left])
                minX = std::max(minX, m_x[separation.left] + separation.distance);
        }
        for (const int id : m_onRight[column]) {
            if (const Separation& separation = m_separations[id]; m_placed[separation.right])
                maxX = std::min(maxX, m_x[separation.right] - separation.distance);
        }
        const double targetX = m_placed[column] ? computeMedianTarget(column).value_or(0) : 0;
        m_x[column] = std::max(minX, std::min(maxX, targetX));
        m_placed[column] = true;
    }

    Placement result()
    {
        const auto elements = std::views::iota(0, static_cast<int>(m_offsets.size()));
        const double origin = std::ranges::min(elements | std::views::transform([&](int id) { return getLeft(id); }));
        for (double& x : m_x)
            x -= origin;
        Placement placement;
        for (const int element : elements) {
            placement.lefts.push_back(getLeft(element));
            placement.width = std::max(placement.width, getLeft(element) + getWidth(element));
        }
        for (int link = 0; link < std::ssize(m_links); ++link)
            placement.ends.push_back(getLinkEnds(link));
        return placement;
    }

    const Arrangement& m_arrangement;
    const std::vector<Link>& m_links;
    std::span<const VertexShape> m_shapes;
    /// By link, the offsets of its ends from the left sides of their elements.
    std::vector<std::pair<double, double>> m_ports;
    std::vector<double> m_offsets; ///< By element, the offset of its left side from its column's x.
    std::vector<double> m_x;
    std::vector<char> m_placed;
    std::vector<Separation> m_separations;
    Buckets m_onLeft;
    Buckets m_onRight;
    Buckets m_bentLinkEnds; ///< By column, the ends of bent links: 2 × link, plus 1 for the lower end.
    std::vector<std::pair<double, double>> m_targets;
};

} // namespace

Placement computePlacement(const Arrangement& arrangement, std::span<const VertexShape> shapes)
{
    return CoordinateAssigner(arrangement, shapes).run();
}

} // namespace lapidary::layered
