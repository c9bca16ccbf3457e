#pragma once

#include <QStringList>

namespace lapidary::test {

struct ProcessResult {
    int exitCode = -1; ///< -1 after a crash.
    QString output;
    QString errors;
};

/// Runs the built program `name` and waits for it to exit.
ProcessResult runProgram(const QString& name, const QStringList& arguments, const QByteArray& input = {});

inline ProcessResult runCli(const QStringList& arguments, const QByteArray& input = {})
{
    return runProgram("lapidary-cli", arguments, input);
}

} // namespace lapidary::test
