#pragma once

#include <QIcon>
#include <QPalette>
#include <QProxyStyle>

namespace lapidary {

enum class Theme { System, Light, Dark };

/// Sets the application's style and palette. Widgets are notified by QEvent::PaletteChange.
void applyTheme(Theme theme);
bool isDark(const QPalette& palette = {});

/// Semantic colours, legible as text on the palette's base colour.
enum class Tone { Muted, Line, Accent, Error, Warning, Success };
QColor getToneColor(Tone tone, const QPalette& palette = {});

QColor applyAlpha(QColor color, int alpha);

/// The icon of an error, a warning, a success or a remark, in its tone.
QIcon makeToneIcon(Tone tone);

/// Returns resources/icons/NAME.svg, whose "currentColor" becomes the current text colour or `tone`.
QIcon makeThemedIcon(const QString& name, std::optional<Tone> tone = std::nullopt);

/// A flat variant of Fusion: underlined tabs, one-pixel frames and padded rows. All colours come from the palette.
class Style : public QProxyStyle {
    Q_OBJECT

public:
    Style();

    using QProxyStyle::polish;
    void polish(QWidget* widget) override;
    bool eventFilter(QObject* menu, QEvent* event) override;

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override;
    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override;
    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override;
    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* returnData) const override;
    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                           const QWidget* widget) const override;
};

} // namespace lapidary
