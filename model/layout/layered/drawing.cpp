#include "model/layout/layered/drawing.h"

namespace lapidary::layered {
namespace {

constexpr double straightTerminalGap = 8;
constexpr double bentTerminalGap = 24;
/// A gap grows with its widest curve, so that curves do not become flat and overlap.
constexpr double gapPerWidth = 0.05;
constexpr double maxExtraGap = 60;
constexpr double minBendOffset = 0.01;

struct Band {
    double top = 0;
    double bottom = 0;
};

std::vector<Band> stackLayers(const Arrangement& arrangement, std::span<const VertexShape> shapes,
                              const Placement& placement, double layerGap)
{
    std::vector<double> heights(arrangement.layerCount);
    for (int vertex = 0; vertex < arrangement.vertexCount; ++vertex) {
        double& height = heights[arrangement.elements[vertex].top];
        height = std::max(height, shapes[vertex].size.height());
    }
    std::vector<double> maxCurveWidths(arrangement.layerCount);
    for (const auto& [link, ends] : std::views::zip(arrangement.links, placement.ends))
        maxCurveWidths[link.layer] = std::max(maxCurveWidths[link.layer], std::abs(ends.first - ends.second));

    std::vector<Band> bands;
    double y = 0;
    for (int layer = 0; layer < arrangement.layerCount; ++layer) {
        bands.push_back({y, y + heights[layer]});
        const double terminalGap = maxCurveWidths[layer] > minBendOffset ? bentTerminalGap : straightTerminalGap;
        const double gap = layer == 0 || layer == arrangement.layerCount - 2 ? terminalGap : layerGap;
        y += heights[layer] + gap + std::min(maxExtraGap, std::floor(maxCurveWidths[layer] * gapPerWidth));
    }
    return bands;
}

/// `gap` is the space between the link's two layers.
Stroke makeLinkStroke(const Arrangement& arrangement, const Link& link, std::pair<double, double> ends, Band gap)
{
    const auto height = static_cast<float>(gap.bottom - gap.top);
    Stroke stroke{{ends.first, gap.top}, {ends.second, gap.bottom}, 0, 0, link.net};
    if (arrangement.isVertex(link.to))
        stroke.target = link.to;
    if (arrangement.elements[link.to].isBackEdge) {
        stroke.to.setY(gap.top);
        stroke.startControlOffset = height * 0.6F;
        stroke.endControlOffset = -stroke.startControlOffset;
    } else if (arrangement.elements[link.from].isBackEdge) {
        stroke.from.setY(gap.bottom);
        stroke.endControlOffset = height * 0.8F;
        stroke.startControlOffset = -stroke.endControlOffset;
    } else if (std::abs(ends.first - ends.second) > minBendOffset) {
        stroke.startControlOffset = height * 0.6F;
        stroke.endControlOffset = height * 0.8F;
    } else {
        stroke.to.setX(ends.first);
    }
    return stroke;
}

} // namespace

Drawing draw(const Arrangement& arrangement, std::span<const VertexShape> shapes, double layerGap)
{
    const Placement placement = computePlacement(arrangement, shapes);
    const std::vector<Band> bands = stackLayers(arrangement, shapes, placement, layerGap);
    Drawing drawing{{placement.width, bands.back().bottom}};
    drawing.boxes.reserve(arrangement.vertexCount);
    drawing.strokes.reserve(arrangement.links.size());
    for (const auto& [element, left] : std::views::zip(arrangement.elements, placement.lefts)) {
        const int unused = element.isBackEdge ? 1 : 0;
        const QPointF top(left, bands[element.top + unused].top);
        if (element.net == none)
            drawing.boxes.emplace_back(top, shapes[drawing.boxes.size()].size);
        else
            drawing.strokes.push_back({top, {left, bands[element.bottom - unused].bottom}, 0, 0, element.net});
    }

    std::vector<bool> started(arrangement.netCount);
    drawing.anchors.resize(arrangement.netCount);
    for (const auto& [link, ends] : std::views::zip(arrangement.links, placement.ends)) {
        const Band gap{bands[link.layer].bottom, bands[link.layer + 1].top};
        drawing.strokes.push_back(makeLinkStroke(arrangement, link, ends, gap));
        if (!arrangement.isVertex(link.from))
            continue;
        const double bottom = drawing.boxes[link.from].bottom();
        if (!started[link.net] || link.isStraight)
            drawing.anchors[link.net] = {std::midpoint(ends.first, ends.second), std::midpoint(gap.top, gap.bottom)};
        // A box shorter than its layer needs a line down to the gap.
        if (!started[link.net] && bottom < gap.top)
            drawing.strokes.push_back({{ends.first, bottom}, {ends.first, gap.top}, 0, 0, link.net});
        started[link.net] = true;
    }
    return drawing;
}

} // namespace lapidary::layered
