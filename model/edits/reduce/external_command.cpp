#include "model/edits/reduce/external_command.h"

#include <QElapsedTimer>
#include <QProcess>
#include <QScopeGuard>

#include <csignal>

namespace lapidary {

CommandResult runExternalCommand(const QStringList& arguments, const Context& context)
{
    QProcess process;
    process.setUnixProcessParameters(QProcess::UnixProcessFlag::CreateNewSession |
                                     QProcess::UnixProcessFlag::CloseFileDescriptors);
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setStandardInputFile(QProcess::nullDevice());
    process.start(arguments.front(), arguments.sliced(1));
    if (!process.waitForStarted(-1))
        throwError(DiagnosticCode::FileNotFound,
                   Tr::tr("Cannot start the command `%1`: %2. Give the path of a program; no shell is involved."),
                   arguments.front(), process.errorString());
    const auto killGroup = qScopeGuard([&process, group = static_cast<pid_t>(process.processId())] {
        kill(-group, SIGKILL);
        process.waitForFinished(-1);
    });

    constexpr int pollMilliseconds = 20;
    constexpr qsizetype maxOutputBytes = 1 << 16;
    QElapsedTimer timer;
    timer.start();
    QByteArray output;
    while (process.state() != QProcess::NotRunning) {
        context.throwIfCancelled();
        if (static_cast<double>(timer.elapsed()) > 1000 * context.runtime.timeoutSeconds)
            return {CommandResult::Status::TimedOut};
        process.waitForFinished(pollMilliseconds);
        output = (output + process.readAll()).right(maxOutputBytes);
    }
    return {process.exitStatus() == QProcess::CrashExit ? CommandResult::Status::Crashed
                                                        : CommandResult::Status::Exited,
            process.exitCode(), QString::fromUtf8(output).trimmed()};
}

} // namespace lapidary
