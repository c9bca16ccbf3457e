#pragma once

#include <QLoggingCategory>
#include <QString>

namespace lapidary {

// Debug messages are off by default. `QT_LOGGING_RULES='lapidary.*.debug=true'` prints them all.

Q_DECLARE_LOGGING_CATEGORY(logWorker)
Q_DECLARE_LOGGING_CATEGORY(logIo)
Q_DECLARE_LOGGING_CATEGORY(logRuntime)
Q_DECLARE_LOGGING_CATEGORY(logPasses)
Q_DECLARE_LOGGING_CATEGORY(logEdits)
Q_DECLARE_LOGGING_CATEGORY(logSession)

/// Every executable calls this immediately after creating its application object.
void setUpProgram();

/// `language` is "ja" or "zh_CN"; any other value selects English. It also applies to worker processes started later.
void setLanguage(const QString& language);
QString getCurrentLanguage();

/// Handles SIGINT, SIGTERM and SIGHUP. The process terminates immediately unless a TerminationGuard exists: then every
/// Context is cancelled, and the process terminates when the last guard is destroyed. A second signal terminates it
/// immediately.
void installTerminationHandler();
bool isTerminationRequested();

/// Defers termination while temporary files exist. Declare it before the members that own them.
class TerminationGuard {
public:
    TerminationGuard();
    ~TerminationGuard();
    TerminationGuard(const TerminationGuard&) = delete;
    TerminationGuard& operator=(const TerminationGuard&) = delete;
};

} // namespace lapidary
