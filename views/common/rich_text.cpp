#include "views/common/widgets.h"

namespace lapidary {

namespace {

const QRegularExpression& getBacktickPattern()
{
    static const QRegularExpression pattern("`([^`]*)`");
    return pattern;
}

} // namespace

QString formatMessageHtml(const QString& message)
{
    return "<span>" + message.toHtmlEscaped().replace(getBacktickPattern(), "<b>\\1</b>").replace(u'\n', "<br>") +
           "</span>";
}

QString replaceBackticksWithQuotes(QString message)
{
    return message.replace(getBacktickPattern(), "“\\1”");
}

QString makePlainToolTip(const QString& text)
{
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString escapeMnemonics(QString text)
{
    return text.replace(u'&', "&&");
}

QString insertBreakOpportunities(QString text)
{
    static const QRegularExpression separatorPattern(R"(([._])(?=[^\W\d]))");
    return text.replace(separatorPattern, QStringLiteral("\\1\u200B"));
}

QStringList elideAxes(QStringList axes, const QFontMetrics& metrics, int width)
{
    const QStringList originalAxes = axes;
    const auto overflows = [&] { return metrics.horizontalAdvance(axes.join(u'×')) > width; };
    for (qsizetype maxLength = 24; maxLength > 0 && overflows(); --maxLength) {
        for (const auto& [axis, name] : std::views::zip(axes, originalAxes)) {
            if (name.size() > maxLength + 1 &&
                !std::ranges::all_of(name, [](QChar letter) { return letter.isDigit(); }))
                axis = name.first(maxLength) + u'…';
        }
    }
    return axes;
}

QString elideShape(const QString& text, const QFontMetrics& metrics, int width)
{
    constexpr int cellMargins = 16;
    return elideAxes(text.split(u'×'), metrics, width - cellMargins).join(u'×');
}

} // namespace lapidary
