#include "app/cli/console.h"

#include "model/base/output_file.h"
#include "model/base/terminal_progress.h"
#include "model/base/text.h"
#include "model/edits/json_reports.h"

#include <QJsonDocument>

#include <QJsonArray>
#include <print>

namespace lapidary::cli {

namespace {

std::optional<QJsonObject> jsonResult;
std::vector<Diagnostic> recordedDiagnostics;

} // namespace

void print(const QString& line)
{
    if (!jsonResult)
        StandardOutput().write(escapeControlCharacters(line).toStdString() + '\n');
}

void enableJsonOutput()
{
    jsonResult.emplace();
}

bool isJsonOutput()
{
    return jsonResult.has_value();
}

void setJsonResult(QJsonObject result)
{
    if (jsonResult)
        jsonResult = std::move(result);
}

void recordDiagnostic(const Diagnostic& diagnostic)
{
    recordedDiagnostics.push_back(diagnostic);
}

void printJsonResult()
{
    if (!jsonResult)
        return;
    jsonResult->insert("diagnostics", convertDiagnosticsToJson(recordedDiagnostics));
    StandardOutput().write(std::string_view(QJsonDocument(*jsonResult).toJson()));
}

void reportDiagnostic(const Diagnostic& diagnostic)
{
    recordDiagnostic(diagnostic);
    std::println(stderr, "{}", escapeControlCharacters(diagnostic.message).toStdString());
}

void printTable(const QList<QStringList>& rows, const QString& indent)
{
    constexpr qsizetype maxColumnWidth = 60;
    std::vector<qsizetype> widths;
    for (const QStringList& row : rows) {
        widths.resize(std::max<size_t>(widths.size(), row.size()));
        for (const auto& [width, cell] : std::views::zip(widths, row))
            width = std::max(width, std::min(cell.size(), maxColumnWidth));
    }
    QStringList lines;
    for (const QStringList& row : rows) {
        QString line;
        for (const auto& [width, cell] : std::views::zip(widths, row))
            line += cell.leftJustified(width) + "  ";
        while (line.endsWith(u' '))
            line.chop(1);
        lines << indent + line;
    }
    if (!lines.isEmpty())
        print(lines.join(u'\n'));
}

void printNotice(const QString& message)
{
    reportDiagnostic({.code = DiagnosticCode::Note, .message = message, .severity = Severity::Remark});
}

void printNotice(const QStringList& messages)
{
    for (const QString& message : messages)
        printNotice(message);
}

RuntimeOptions& getRuntimeOptions()
{
    static RuntimeOptions options;
    return options;
}

Context makeConsoleContext()
{
    return {.onProgress = makeTerminalProgressCallback(), .runtime = getRuntimeOptions()};
}

} // namespace lapidary::cli
