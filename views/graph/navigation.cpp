#include "views/graph/navigation.h"

namespace lapidary {
namespace {

constexpr int maxCrumbWidth = 220;

struct Crumb {
    QString text;
    GroupId group = noId;
};

std::vector<Crumb> buildCrumbs(const GroupTree& groupTree, const GraphLocation& location)
{
    const GroupId innermost =
        location.path.isEmpty() ? location.findContainer(groupTree) : groupTree.find(location.path);
    std::vector<Crumb> crumbs{{Breadcrumb::tr("Model"), mainGroup}};
    for (const GroupId id : groupTree.getAncestors(innermost)) {
        if (id != mainGroup)
            crumbs.push_back({sanitizeText(groupTree.group(id).name), id});
    }
    if (location.item.value != noId)
        crumbs.push_back({toDisplayText(groupTree.index().value(location.item.value).name)});
    else if (location.item.node != noId)
        crumbs.push_back({toDisplayText(groupTree.index().node(location.item.node).proto->op_type())});
    return crumbs;
}

constexpr int mapInset = 6;
constexpr int minimapMargin = 10;
constexpr int minMinimapSide = 56;
constexpr int maxMinimapSide = 220;

} // namespace

Breadcrumb::Breadcrumb(const GraphView& view, QWidget* parent) : QLabel(parent), m_view(view)
{
    setAccessibleName(tr("Groups around the selection"));
    setTextFormat(Qt::RichText);
    setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    setContextMenuPolicy(Qt::NoContextMenu);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    connect(&view, &GraphView::sceneChanged, this, &Breadcrumb::updateText);
    connect(this, &QLabel::linkActivated, this, [this](const QString& link) {
        if (m_view.groupTree())
            emit groupChosen(link.toInt());
    });
}

void Breadcrumb::updateText()
{
    const GroupTreePtr groupTree = m_view.groupTree();
    if (!groupTree)
        return;
    std::vector<Crumb> crumbs = buildCrumbs(*groupTree, m_view.getSelectedLocation());
    const QString separator = QStringLiteral("  ›  ");
    int requiredWidth = 0;
    for (Crumb& crumb : crumbs) {
        crumb.text = fontMetrics().elidedText(crumb.text, Qt::ElideLeft, maxCrumbWidth);
        requiredWidth += fontMetrics().horizontalAdvance(crumb.text + separator);
    }
    // If the width is insufficient, elide the outer groups first.
    for (size_t i = 1; i + 1 < crumbs.size() && requiredWidth > width(); ++i) {
        requiredWidth -= fontMetrics().horizontalAdvance(crumbs[i].text) - fontMetrics().horizontalAdvance(u'…');
        crumbs[i].text = u'…';
    }
    const QString muted = getToneColor(Tone::Muted, palette()).name();
    QStringList parts;
    for (const Crumb& crumb : crumbs) {
        const QString text = crumb.text.toHtmlEscaped();
        parts << (&crumb == &crumbs.back() ? text
                                           : QStringLiteral("<a href='%1' style='text-decoration:none;color:%2'>%3</a>")
                                                 .arg(QString::number(crumb.group), muted, text));
    }
    setText("<span style='white-space:pre'>" +
            parts.join(QStringLiteral("<font color='%1'>%2</font>").arg(muted, separator)) + "</span>");
}

Minimap::Minimap(GraphView& view) : QWidget(&view), m_view(view)
{
    setAccessibleName(tr("Minimap"));
    setCursor(Qt::ArrowCursor);
    setAttribute(Qt::WA_NoMousePropagation);
    hide();
    view.installEventFilter(this);
    connect(&view, &GraphView::cameraChanged, this, &Minimap::syncWithView);
    connect(&view, &GraphView::sceneChanged, this, [this] {
        m_overview = {};
        syncWithView();
    });
}

void Minimap::setMinimapEnabled(bool requested)
{
    m_isMinimapEnabled = requested;
    syncWithView();
}

bool Minimap::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        syncWithView();
    return false;
}

void Minimap::syncWithView()
{
    const GraphLayoutPtr& picture = m_view.scene().picture;
    setVisible(m_isMinimapEnabled && picture && !picture->boxes.empty() &&
               !m_view.getViewport().area.contains(picture->bounds));
    if (isHidden())
        return;
    const QSize maxSize = QSize(maxMinimapSide, maxMinimapSide).boundedTo(m_view.size() / 2.5);
    const QSize requested = picture->bounds.size()
                                .scaled(maxSize, Qt::KeepAspectRatio)
                                .toSize()
                                .expandedTo({minMinimapSide, minMinimapSide});
    if (requested != size())
        m_overview = {};
    setGeometry({QPoint(m_view.width() - requested.width() - minimapMargin,
                        m_view.height() - requested.height() - minimapMargin),
                 requested});
    update();
}

QTransform Minimap::getSceneTransform() const
{
    const QSizeF picture = m_view.scene().picture->bounds.size();
    return QTransform::fromTranslate(mapInset, mapInset)
        .scale((width() - (2 * mapInset)) / picture.width(), (height() - (2 * mapInset)) / picture.height());
}

QImage Minimap::drawOverview() const
{
    const Scene& scene = m_view.scene();
    const GraphLayout& picture = *scene.picture;
    QImage image(size() * devicePixelRatio(), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    const QTransform transform = getSceneTransform() * QTransform::fromScale(devicePixelRatio(), devicePixelRatio());
    const auto mapToPixels = [&](const Box& box) {
        const QRectF rect = transform.mapRect(box.rect);
        return QRect(rect.topLeft().toPoint(), rect.size().toSize().expandedTo({1, 1}));
    };
    QPainter painter(&image);
    std::vector<std::pair<QRect, QColor>> markers;
    constexpr size_t maxDrawnCount = 20'000; // about its number of pixels
    const size_t stride = 1 + picture.boxes.size() / maxDrawnCount;
    size_t position = 0;
    for (const Box& box : picture.boxes) {
        const Highlights::BoxState boxState = scene.highlights.getBoxState(box);
        const QColor markerColor = boxState.mark != Mark::None ? scene.style.getMarkColor(boxState.mark)
                                   : boxState.matches > 0      ? scene.style.match
                                   : boxState.selected > 0 && box.kind != Box::Kind::Frame ? scene.style.accent
                                                                                           : QColor();
        if (markerColor.isValid() && (markers.empty() || markers.back().first != mapToPixels(box)))
            markers.emplace_back(mapToPixels(box), markerColor);
        if (position++ % stride == 0)
            painter.fillRect(mapToPixels(box), box.kind == Box::Kind::Frame ? scene.style.getFrameFill(1)
                                                                            : getBoxColors(scene, box).border);
    }
    for (const auto& [rect, color] : markers)
        painter.fillRect(QRect(rect.topLeft(), rect.size().expandedTo({4, 2})), color);
    painter.end();
    image.setDevicePixelRatio(devicePixelRatio());
    return image;
}

void Minimap::paintEvent(QPaintEvent* /*event*/)
{
    if (m_overview.isNull())
        m_overview = drawOverview();
    const GraphStyle& style = m_view.scene().style;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(style.frameBorder);
    painter.setBrush(style.canvas);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    painter.drawImage(0, 0, m_overview);

    QRectF visibleRect = getSceneTransform().mapRect(m_view.getViewport().area).adjusted(-1.5, -1.5, 1.5, 1.5);
    visibleRect = QRectF(visibleRect.toRect() & rect().adjusted(2, 2, -3, -3)).translated(0.5, 0.5);
    painter.setPen(style.accent);
    painter.setBrush(applyAlpha(style.accent, 28));
    painter.drawRoundedRect(visibleRect, 2, 2);
}

void Minimap::mouseMoveEvent(QMouseEvent* event)
{
    if (!event->buttons().testFlag(Qt::LeftButton))
        return;
    // Inverted manually, because QTransform treats the tiny scale of a very long graph as zero.
    const QTransform transform = getSceneTransform();
    QPointF target((event->position().x() - mapInset) / transform.m11(),
                   (event->position().y() - mapInset) / transform.m22());
    const QRectF bounds = m_view.scene().picture->bounds;
    if (const QRectF area = m_view.getViewport().area; area.width() > bounds.width())
        target.setX(bounds.center().x());
    else if (area.height() > bounds.height())
        target.setY(bounds.center().y());
    m_view.setCamera({target, m_view.camera().zoom});
}

} // namespace lapidary
