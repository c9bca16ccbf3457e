#include "views/inspector/inspector.h"

#include "views/common/widgets.h"

namespace lapidary {
namespace {

QString escapeHtml(const QString& text)
{
    constexpr qsizetype maxTextLength = 4000; // metadata sometimes contains a tokenizer's entire vocabulary
    return (text.size() > maxTextLength ? text.left(maxTextLength) + u'…' : text)
        .toHtmlEscaped()
        .replace(u'\n', "<br>");
}

} // namespace

void InspectorHtmlBuilder::addTitle(const QString& text, const QString& subtitle)
{
    addHtml("<p style='margin:0; font-size:x-large; font-weight:600'>" + escapeHtml(text) + "</p>");
    if (!subtitle.isEmpty())
        addHtml("<p style='margin:2px 0 0 0'>" + formatMutedText(subtitle) + "</p>");
}

void InspectorHtmlBuilder::addSection(const QString& heading)
{
    addHtml("<p style='margin:16px 0 3px 0; font-weight:600'>" + escapeHtml(heading) + "</p>");
}

void InspectorHtmlBuilder::addTextRow(const QString& label, const QString& value)
{
    if (!value.trimmed().isEmpty())
        addHtmlRow(label, escapeHtml(value));
}

void InspectorHtmlBuilder::addHtmlRow(const QString& label, const QString& valueHtml)
{
    if (!std::exchange(m_inTable, true))
        m_html += "<table width='100%' cellspacing='0' cellpadding='0'>";
    m_html += "<tr><td width='36%' style='padding:2px 8px 2px 0'>" + formatMutedText(insertBreakOpportunities(label)) +
              "</td><td width='64%' style='padding:2px 0'>" + valueHtml + "</td></tr>";
}

void InspectorHtmlBuilder::addParagraph(const QString& text)
{
    if (!text.isEmpty())
        addHtmlParagraph(formatMessageHtml(text.left(4000)), 4);
}

void InspectorHtmlBuilder::addDiagnostic(const Diagnostic& diagnostic)
{
    const bool isError = diagnostic.severity == Severity::Error;
    addHtml(QStringLiteral("<p style='margin:10px 0 0 0'><b style='color:%1'>%2</b> %3</p>")
                .arg(getToneColor(isError ? Tone::Error : Tone::Warning).name(),
                     isError ? Tr::tr("Error:") : Tr::tr("Warning:"), formatMessageHtml(diagnostic.message)));
}

void InspectorHtmlBuilder::addHtml(const QString& html)
{
    endTable();
    m_html += html;
}

void InspectorHtmlBuilder::addHtmlParagraph(const QString& html, int margin)
{
    addHtml("<p style='margin:" + QString::number(margin) + "px 0'>" + html + "</p>");
}

void InspectorHtmlBuilder::addRows(const QString& heading, qsizetype count,
                                   const std::function<void(qsizetype)>& addRow)
{
    if (count > 0 && !heading.isEmpty())
        addSection(heading);
    constexpr qsizetype maxRows = 100;
    for (qsizetype i = 0; i < std::min(count, maxRows); ++i)
        addRow(i);
    if (count > maxRows)
        addHtmlRow({}, formatMutedText(Tr::tr("and %1 more").arg(formatCount(count - maxRows))));
}

QString InspectorHtmlBuilder::finish()
{
    endTable();
    return m_html;
}

QString formatMutedText(const QString& text)
{
    return "<span style='color:" + getToneColor(Tone::Muted).name() + "'>" + escapeHtml(text) + "</span>";
}

QString formatLink(Item item, const QString& text, const QString& command)
{
    return QStringLiteral("<a href='%1:%2/%3' style='text-decoration:none; color:%4'>%5</a>")
        .arg(command, QString::number(item.node), QString::number(item.value), getToneColor(Tone::Accent).name(),
             escapeHtml(text));
}

Item parseItemUrl(const QUrl& url)
{
    return {url.path().section(u'/', 0, 0).toInt(), url.path().section(u'/', 1, 1).toInt()};
}

void InspectorHtmlBuilder::endTable()
{
    if (std::exchange(m_inTable, false))
        m_html += "</table>";
}

} // namespace lapidary
