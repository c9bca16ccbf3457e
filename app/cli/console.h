#pragma once

#include "model/base/context.h"

#include <QJsonObject>

/// Results go to standard output, and other messages to standard error. Control sequences are escaped.
namespace lapidary::cli {

void print(const QString& line);

/// Prints `rows` in aligned columns.
void printTable(const QList<QStringList>& rows, const QString& indent = "  ");
/// With --json, print() and printTable() do nothing, and printJsonResult() prints one object instead.
void enableJsonOutput();
bool isJsonOutput();
void setJsonResult(QJsonObject result);
/// Adds a diagnostic to that object only.
void recordDiagnostic(const Diagnostic& diagnostic);
void printJsonResult();

/// Prints a diagnostic, and records it.
void reportDiagnostic(const Diagnostic& diagnostic);
void printNotice(const QString& message);
void printNotice(const QStringList& messages);

/// The options set by --runtime and --timeout, used by every makeConsoleContext() of the command.
RuntimeOptions& getRuntimeOptions();

/// Returns a context that shows progress on a terminal, after an initial delay.
Context makeConsoleContext();

} // namespace lapidary::cli
