#include "views/common/theme.h"

#include <QApplication>
#include <QEvent>
#include <QFile>
#include <QIconEngine>
#include <QMenu>
#include <QPainter>
#include <QPixmapCache>
#include <QStyleHints>
#include <QStyleOption>
#include <QSvgRenderer>
#include <QToolTip>
#include <QTreeView>

namespace lapidary {
namespace {

QPalette makePalette(bool dark)
{
    const auto pick = [dark](QRgb inLight, QRgb inDark) { return QColor(dark ? inDark : inLight); };
    QPalette palette(pick(0xfbfbfc, 0x34373e), pick(0xf3f4f6, 0x26282d));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, pick(0x1f2329, 0xe3e5e9));
        palette.setColor(QPalette::Disabled, role, pick(0xa3a8b0, 0x6b707a));
    }
    palette.setColor(QPalette::Base, pick(0xffffff, 0x1d1f23));
    palette.setColor(QPalette::AlternateBase, pick(0xf7f8fa, 0x222429));
    palette.setColor(QPalette::ToolTipBase, pick(0xffffff, 0x34373e));
    palette.setColor(QPalette::PlaceholderText, pick(0x69707b, 0x969ca7));
    palette.setColor(QPalette::Mid, pick(0xd9dce1, 0x3b3f47));
    palette.setColor(QPalette::Highlight, pick(0x2a6fdb, 0x3671cf));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    for (const auto role : {QPalette::Accent, QPalette::Link, QPalette::LinkVisited})
        palette.setColor(role, pick(0x1f63cf, 0x74a9ff));
    return palette;
}

class TintedIconEngine final : public QIconEngine {
public:
    TintedIconEngine(QString name, std::optional<Tone> tone) : m_name(std::move(name)), m_tone(tone) {}

    QIconEngine* clone() const override { return new TintedIconEngine(m_name, m_tone); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(rect, scaledPixmap(rect.size(), mode, state, painter->device()->devicePixelRatio()));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        return scaledPixmap(size, mode, state, 1);
    }

    QPixmap scaledPixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/, qreal scale) override
    {
        const QByteArray color = getIconColor(mode).name().toLatin1();
        const QString key = QStringLiteral("%1 %2 %3 %4").arg(m_name, color).arg(size.width()).arg(scale);
        QPixmap picture;
        QFile file(":/icons/" + m_name + ".svg");
        if (QPixmapCache::find(key, &picture) || !file.open(QIODevice::ReadOnly))
            return picture;
        picture = QPixmap(size * scale);
        picture.fill(Qt::transparent);
        {
            QPainter painter(&picture);
            QSvgRenderer(file.readAll().replace("currentColor", color)).render(&painter);
        }
        picture.setDevicePixelRatio(scale);
        QPixmapCache::insert(key, picture);
        return picture;
    }

private:
    QColor getIconColor(QIcon::Mode mode) const
    {
        const QPalette palette;
        if (mode == QIcon::Disabled)
            return palette.color(QPalette::Disabled, QPalette::Text);
        if (mode == QIcon::Selected)
            return palette.color(QPalette::HighlightedText);
        return m_tone ? getToneColor(*m_tone) : palette.color(QPalette::Text);
    }

    QString m_name;
    std::optional<Tone> m_tone;
};

void drawBottomLine(QPainter& painter, const QStyleOption& option)
{
    const QRect& rect = option.rect;
    painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, getToneColor(Tone::Line, option.palette));
}

void drawRounded(QPainter& painter, const QRect& rect, const QColor& fill, const QColor& outline)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(outline);
    painter.setBrush(fill);
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    painter.restore();
}

void drawButton(QPainter& painter, const QStyleOption& option)
{
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(&option);
    const bool enabled = option.state & QStyle::State_Enabled;
    const bool isHighlighted = enabled && ((button && (button->features & QStyleOptionButton::DefaultButton)) ||
                                           (option.state & QStyle::State_HasFocus));
    drawRounded(painter, option.rect, option.palette.color(QPalette::Button),
                isHighlighted ? option.palette.color(QPalette::Highlight)
                              : applyAlpha(option.palette.color(QPalette::Text), 60));
    if (enabled && (option.state & (QStyle::State_Sunken | QStyle::State_On | QStyle::State_MouseOver)))
        drawRounded(painter, option.rect,
                    applyAlpha(option.palette.color(QPalette::Text), option.state & QStyle::State_Sunken ? 36 : 16),
                    Qt::transparent);
}

} // namespace

void applyTheme(Theme theme)
{
    if (!qobject_cast<Style*>(QApplication::style()))
        QApplication::setStyle(new Style);
    const bool systemIsDark = QGuiApplication::styleHints()->colorScheme() == Qt::ColorScheme::Dark;
    const QPalette palette = makePalette(theme == Theme::System ? systemIsDark : theme == Theme::Dark);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

bool isDark(const QPalette& palette)
{
    return palette.color(QPalette::Base).lightness() < 128;
}

QColor getToneColor(Tone tone, const QPalette& palette)
{
    switch (tone) {
    case Tone::Muted:
        return palette.color(QPalette::PlaceholderText);
    case Tone::Line:
        return palette.color(QPalette::Mid);
    case Tone::Accent:
        return palette.color(QPalette::Link);
    case Tone::Error:
        return QColor(isDark(palette) ? 0xff8078 : 0xc4302b);
    case Tone::Warning:
        return QColor(isDark(palette) ? 0xf0b650 : 0xa86200);
    case Tone::Success:
        return QColor(isDark(palette) ? 0x62cf8a : 0x1b7f45);
    }
    return {};
}

QIcon makeThemedIcon(const QString& name, std::optional<Tone> tone)
{
    return QIcon(new TintedIconEngine(name, tone));
}

QColor applyAlpha(QColor color, int alpha)
{
    color.setAlpha(alpha);
    return color;
}

QIcon makeToneIcon(Tone tone)
{
    const QMap<Tone, QString> names{{Tone::Error, "error"}, {Tone::Warning, "warning"}, {Tone::Success, "check"}};
    return makeThemedIcon(names.value(tone, "info"), tone);
}

Style::Style() : QProxyStyle(QStringLiteral("Fusion")) {}

void Style::polish(QWidget* widget)
{
    QProxyStyle::polish(widget);
    if (qobject_cast<QMenu*>(widget))
        widget->installEventFilter(this);
}

bool Style::eventFilter(QObject* /*menu*/, QEvent* event)
{
    // In an open menu a letter must activate an entry, although the graph keeps focus and has letter shortcuts.
    if (event->type() != QEvent::ShortcutOverride)
        return false;
    event->accept();
    return true;
}

void Style::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                          const QWidget* widget) const
{
    switch (element) {
    case PE_FrameTabBarBase:
        drawBottomLine(*painter, *option);
        return;
    case PE_PanelButtonCommand:
        drawButton(*painter, *option);
        return;
    case PE_PanelButtonTool:
        if (option->state & State_On)
            drawRounded(*painter, option->rect, applyAlpha(option->palette.color(QPalette::Highlight), 56),
                        Qt::transparent);
        else if (option->state & (State_Sunken | State_MouseOver))
            drawRounded(*painter, option->rect, applyAlpha(option->palette.color(QPalette::Text), 24), Qt::transparent);
        return;
    case PE_IndicatorToolBarSeparator:
        painter->fillRect(option->rect.center().x(), option->rect.top() + 5, 1, option->rect.height() - 10,
                          getToneColor(Tone::Line, option->palette));
        return;
    case PE_IndicatorCheckBox:
    case PE_IndicatorRadioButton: {
        // Fusion derives their outline from the window colour, which makes it invisible in the dark theme.
        QStyleOptionButton box;
        box.QStyleOption::operator=(*option);
        if (isDark(option->palette))
            box.palette.setColor(QPalette::Window, getToneColor(Tone::Muted, option->palette));
        QProxyStyle::drawPrimitive(element, &box, painter, widget);
        return;
    }
    case PE_FrameStatusBarItem:
    case PE_FrameTabWidget:
        return;
    default:
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void Style::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                        const QWidget* widget) const
{
    const QRect& rect = option->rect;
    switch (element) {
    case CE_ComboBoxLabel: { // Fusion clips long text without an ellipsis
        QStyleOptionComboBox box = *qstyleoption_cast<const QStyleOptionComboBox*>(option);
        const int availableWidth = subControlRect(CC_ComboBox, &box, SC_ComboBoxEditField, widget).width() - 2;
        box.currentText = box.fontMetrics.elidedText(box.currentText, Qt::ElideRight, availableWidth);
        QProxyStyle::drawControl(element, &box, painter, widget);
        return;
    }
    case CE_TabBarTabShape:
        if (option->state & State_Selected)
            painter->fillRect(rect.left() + 2, rect.bottom() - 1, rect.width() - 4, 2, option->palette.highlight());
        else if (option->state & State_MouseOver)
            painter->fillRect(rect, applyAlpha(option->palette.color(QPalette::Text), 14));
        return;
    case CE_ToolBar:
        painter->fillRect(rect, option->palette.window());
        drawBottomLine(*painter, *option);
        return;
    case CE_MenuBarEmptyArea:
        painter->fillRect(rect, option->palette.window());
        return;
    case CE_MenuBarItem:
        if (!(option->state & State_Selected)) {
            painter->fillRect(rect, option->palette.window());
            // NOLINTNEXTLINE(bugprone-parent-virtual-call): Fusion would underline it
            QCommonStyle::drawControl(element, option, painter, widget);
            return;
        }
        break;
    case CE_Splitter:
        painter->fillRect(rect, getToneColor(Tone::Line, option->palette));
        return;
    case CE_HeaderSection:
    case CE_HeaderEmptyArea:
        painter->fillRect(rect, option->palette.alternateBase());
        drawBottomLine(*painter, *option);
        if (element == CE_HeaderSection)
            painter->fillRect(rect.right(), rect.top() + 4, 1, rect.height() - 8,
                              getToneColor(Tone::Line, option->palette));
        return;
    default:
        break;
    }
    QProxyStyle::drawControl(element, option, painter, widget);
}

int Style::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const
{
    switch (metric) {
    case PM_FocusFrameHMargin: // also the horizontal text padding in item views
        return qobject_cast<const QTreeView*>(widget) ? 5 : QProxyStyle::pixelMetric(metric, option, widget);
    case PM_HeaderMargin:
        return 6;
    case PM_SplitterWidth:
        return 1;
    case PM_ToolBarIconSize:
        return 18;
    case PM_ToolBarItemSpacing:
    case PM_ToolBarItemMargin:
        return 2;
    case PM_TabBarTabHSpace:
        return 20;
    case PM_TabBarTabVSpace:
        return 14;
    case PM_TabBarTabShiftVertical:
        return 0;
    case PM_TabBarBaseOverlap:
    case PM_TabBarBaseHeight:
        return 1;
    case PM_ScrollBarExtent:
        return 12;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int Style::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                     QStyleHintReturn* returnData) const
{
    if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_EtchDisabledText)
        return 0;
    return QProxyStyle::styleHint(hint, option, widget, returnData);
}

QSize Style::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                              const QWidget* widget) const
{
    const QSize natural = QProxyStyle::sizeFromContents(type, option, size, widget);
    switch (type) {
    case CT_ItemViewItem:
        return natural + QSize(4, 6);
    case CT_ToolButton:
    case CT_LineEdit:
        return natural + QSize(3, 3);
    case CT_PushButton:
        return natural + QSize(10, 3);
    default:
        return natural;
    }
}

} // namespace lapidary
