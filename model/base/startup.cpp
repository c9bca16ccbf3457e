#include "model/base/startup.h"
#include "model/base/platform.h"

#include <QCoreApplication>
#include <QTranslator>

#include <absl/log/globals.h>
#include <atomic>
#include <clocale>
#include <csignal>

namespace lapidary {
namespace {

/// Passes the language to the worker process.
constexpr auto languageVariable = "LAPIDARY_LANGUAGE";

// Globals, because the signal handler reads them.
std::atomic<int> guardCount = 0;
std::atomic<int> pendingSignal = 0;

/// With the default action, so that the parent process sees the signal in the exit status.
void terminateBySignal(int signal)
{
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void handleTerminationSignal(int signal)
{
    if (pendingSignal.exchange(signal) != 0 || guardCount == 0)
        terminateBySignal(signal);
}

} // namespace

Q_LOGGING_CATEGORY(logWorker, "lapidary.worker", QtWarningMsg)
Q_LOGGING_CATEGORY(logIo, "lapidary.io", QtWarningMsg)
Q_LOGGING_CATEGORY(logRuntime, "lapidary.runtime", QtWarningMsg)
Q_LOGGING_CATEGORY(logPasses, "lapidary.passes", QtWarningMsg)
Q_LOGGING_CATEGORY(logEdits, "lapidary.edits", QtWarningMsg)
Q_LOGGING_CATEGORY(logSession, "lapidary.session", QtWarningMsg)

void setUpProgram()
{
    platform::enableHugePagesForHeap();
    // Qt adopts the user's locale, in which libonnx could parse 0.25 as 0.
    std::setlocale(LC_NUMERIC, "C");
    // Protobuf would log errors that Lapidary reports itself.
    absl::SetMinLogLevel(absl::LogSeverityAtLeast::kFatal);
    QCoreApplication::setOrganizationName(QStringLiteral("Lapidary"));
    QCoreApplication::setApplicationName(QStringLiteral("Lapidary"));
    QCoreApplication::setApplicationVersion(QStringLiteral(LAPIDARY_VERSION));
    setLanguage(getCurrentLanguage());
}

QString getCurrentLanguage()
{
    return qEnvironmentVariable(languageVariable);
}

void setLanguage(const QString& language)
{
    static QTranslator translator;
    if (!language.isEmpty() && translator.load(":/translations/" + language + ".qm"))
        QCoreApplication::installTranslator(&translator);
    else
        QCoreApplication::removeTranslator(&translator);
    qputenv(languageVariable, language.toUtf8());
}

void installTerminationHandler()
{
    std::signal(SIGXFSZ, SIG_IGN); // write() then fails with EFBIG
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(signal, handleTerminationSignal) == SIG_IGN) // as under nohup
            std::signal(signal, SIG_IGN);
    }
}

bool isTerminationRequested()
{
    return pendingSignal != 0;
}

TerminationGuard::TerminationGuard()
{
    ++guardCount;
}

TerminationGuard::~TerminationGuard()
{
    if (--guardCount == 0 && isTerminationRequested())
        terminateBySignal(pendingSignal);
}

} // namespace lapidary
