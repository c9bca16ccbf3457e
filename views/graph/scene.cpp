#include "views/graph/scene.h"

#include <QFontMetricsF>
#include <QPainter>

namespace lapidary {
namespace {

QFont makeScalableFont(int pixelSize, QFont::Weight weight)
{
    QFont font;
    font.setPixelSize(pixelSize);
    font.setWeight(weight);
    // Text width must scale linearly with the zoom, and equal the sum of the glyph advances.
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setKerning(false);
    font.setStyleStrategy(QFont::StyleStrategy(QFont::NoSubpixelAntialias | QFont::PreferNoShaping));
    return font;
}

TextWidths measureTextWidths(const QFont& font)
{
    const QFontMetricsF metrics(font);
    TextWidths widths;
    for (char16_t code = u' '; code <= u'~'; ++code)
        widths.ascii[code] = static_cast<float>(metrics.horizontalAdvance(QChar(code)));
    widths.other = static_cast<float>(font.pixelSize());
    return widths;
}

} // namespace

GraphStyle::GraphStyle(bool dark)
    : isDark(dark), titleFont(makeScalableFont(12, QFont::DemiBold)), rowFont(makeScalableFont(11, QFont::Normal))
{
    const auto pick = [dark](QRgb inLight, QRgb inDark) { return QColor(dark ? inDark : inLight); };
    canvas = pick(0xffffff, 0x1d1f23);
    rowBackground = pick(0xffffff, 0x282b31);
    text = pick(0x1f2329, 0xe8eaee);
    mutedText = pick(0x646b76, 0xa0a6b1);
    edge = pick(0x7b828d, 0x868d99);
    accent = pick(0x1f63cf, 0x74a9ff);
    match = pick(0xe89b00, 0xf0b650);
    group = {pick(0xeef1f7, 0x313743), pick(0x8f9bb3, 0x66728a)};
    terminal = {pick(0x3d4452, 0xc9ced8), pick(0x3d4452, 0xc9ced8)};
    frameBorder = pick(0xcdd3de, 0x424853);
    // In the order of Category.
    const std::array<QRgb, categoryCount> hues{0x8a919d, 0x3f7fe0, 0xe0694a, 0x35a572, 0x25a3b5,
                                               0x9a8f7d, 0xd1a02e, 0xc75a9c, 0x8a66d9};
    for (const auto& [colors, hue] : std::views::zip(categories, hues))
        colors = {blendColors(rowBackground, hue, dark ? 0.36F : 0.22F),
                  blendColors(rowBackground, hue, dark ? 0.7F : 0.75F)};
}

QColor GraphStyle::getFrameFill(int depth) const
{
    return blendColors(canvas, QColor(0x6f86b5), depth % 2 == 0 ? 0.035F : 0.085F);
}

QColor GraphStyle::getMarkColor(Mark mark) const
{
    switch (mark) {
    case Mark::Added:
        return isDark ? 0x62cf8a : 0x1b7f45;
    case Mark::Changed:
        return isDark ? 0xf0b650 : 0xa86200;
    case Mark::Removed:
    case Mark::Diagnostic:
        return isDark ? 0xff8078 : 0xc4302b;
    case Mark::None:
        break;
    }
    return mutedText;
}

QColor GraphStyle::fadeColor(const QColor& color) const
{
    return blendColors(canvas, color, 0.5F);
}

LayoutOptions GraphStyle::makeLayoutOptions(const DisplayOptions& display) const
{
    return {display.names,
            display.attributes,
            display.weights,
            display.modules,
            display.horizontal,
            display.foldsQuantization,
            measureTextWidths(titleFont),
            measureTextWidths(rowFont)};
}

QColor blendColors(const QColor& background, const QColor& foreground, float opacity)
{
    const auto mix = [opacity](int a, int b) { return a + qRound(static_cast<float>(b - a) * opacity); };
    return {mix(background.red(), foreground.red()), mix(background.green(), foreground.green()),
            mix(background.blue(), foreground.blue())};
}

void paintScene(QPainter& painter, const Scene& scene, const Viewport& viewport)
{
    constexpr double badgeMargin = 40;
    const QRectF area = viewport.area.adjusted(-badgeMargin, -badgeMargin, badgeMargin, badgeMargin);
    std::vector<int> boxes = scene.picture->boxIndex.find(area, 2 / viewport.zoom);
    std::ranges::sort(boxes);

    painter.save();
    painter.fillRect(viewport.map(viewport.area), scene.style.canvas);
    paintFrames(painter, scene, viewport, boxes);
    paintEdges(painter, scene, viewport);
    paintBoxes(painter, scene, viewport, boxes);
    if (viewport.zoom >= minTextZoom)
        paintTexts(painter, scene, viewport, boxes);
    else
        paintGroupLabels(painter, scene, viewport, boxes);
    paintBadges(painter, scene, viewport, boxes);
    painter.restore();
}

bool isFaded(const Scene& scene, const Box& box)
{
    if (box.kind == Box::Kind::Frame || scene.highlights.isSelected(box))
        return false;
    const Highlights::BoxState boxState = scene.highlights.getBoxState(box);
    if (scene.highlights.isTracing())
        return boxState.traced == 0;
    if (!scene.display.dimShapeNodes || box.value != noId || boxState.matches + boxState.marked > 0)
        return false;
    const GroupTree& groupTree = *scene.picture->groupTree;
    return box.node == noId ? groupTree.group(box.group).kind == Group::Kind::Shapes
                            : groupTree.flow().role(box.node) == DataflowAnalysis::Role::Shape;
}

bool isFaded(const Scene& scene, ValueId value)
{
    if (scene.highlights.isTracing())
        return !scene.highlights.getValueState(value).isTraced;
    return scene.display.dimShapeNodes &&
           scene.picture->groupTree->flow().getValueRole(value) == DataflowAnalysis::Role::Shape;
}

GraphStyle::Colors getBoxColors(const Scene& scene, const Box& box)
{
    const GraphStyle& style = scene.style;
    GraphStyle::Colors colors = style.categories[static_cast<int>(box.nodeLabel->category)];
    if (box.kind == Box::Kind::Frame)
        colors = {style.getFrameFill(box.depth), box.node == noId ? style.frameBorder : colors.border};
    else if (box.kind == Box::Kind::Collapsed)
        colors = style.group;
    else if (box.kind == Box::Kind::Input || box.kind == Box::Kind::Output)
        colors = style.terminal;
    else if (box.value != noId)
        colors = {style.rowBackground,
                  box.kind == Box::Kind::Missing ? style.getMarkColor(Mark::Diagnostic) : style.edge};

    const Highlights::BoxState boxState = scene.highlights.getBoxState(box);
    if (qAlpha(boxState.tint) > 0 && box.kind != Box::Kind::Frame)
        colors.fill =
            blendColors(style.rowBackground, QColor(boxState.tint), static_cast<float>(qAlpha(boxState.tint)) / 255);
    if (boxState.mark != Mark::None)
        colors.border = style.getMarkColor(boxState.mark);
    return isFaded(scene, box) ? GraphStyle::Colors{style.fadeColor(colors.fill), style.fadeColor(colors.border)}
                               : colors;
}

} // namespace lapidary
