#include "model/base/background_task.h"

#include <QThreadPool>

#include <mutex>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace lapidary {
namespace {

void lowerThreadPriority()
{
#ifdef Q_OS_LINUX // elsewhere it applies to the whole process; QThread's priorities have no effect on Linux
    constexpr int increment = 5;
    ::setpriority(PRIO_PROCESS, 0, ::getpriority(PRIO_PROCESS, ::getpid()) + increment);
#endif
}

} // namespace

void startBackgroundTask(QThreadPool& pool, std::move_only_function<void()> task)
{
    static std::mutex transferMutex; // ThreadSanitizer cannot observe Qt's own synchronization
    const std::scoped_lock sending(transferMutex);
    pool.start([task = std::move(task)]() mutable {
        std::unique_lock receiving(transferMutex);
        receiving.unlock();
        lowerThreadPriority();
        task();
    });
}

} // namespace lapidary
