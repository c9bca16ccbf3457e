#include "model/base/parallel.h"
#include "model/base/background_task.h"

#include <QCoreApplication>
#include <QThreadPool>

#include <future>

namespace lapidary {

size_t getThreadCount()
{
    return std::max(1U, std::thread::hardware_concurrency());
}

void runInParallel(size_t count, const std::function<void(size_t index)>& work)
{
    const size_t threadCount = std::min(count, getThreadCount());
    std::atomic<size_t> next = threadCount;
    const auto runFrom = [&](size_t first) {
        try {
            for (size_t index = first; index < count; index = next++)
                work(index);
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> others;
    for (size_t thread = 1; thread < threadCount; ++thread)
        others.push_back(std::async(std::launch::async, runFrom, thread));
    runFrom(0);
    for (std::future<void>& other : others)
        other.get();
}

void runConcurrently(const std::function<void()>& first, const std::function<void()>& second)
{
    runInParallel(2, [&](size_t index) { index == 0 ? first() : second(); });
}

void releaseInBackground(std::shared_ptr<const void> object)
{
    if (QThreadPool* pool = QThreadPool::globalInstance()) // null during exit
        startBackgroundTask(*pool, [released = std::move(object)] {});
}

bool isGuiThread()
{
    return QThread::isMainThread() && qApp && qApp->inherits("QGuiApplication");
}

} // namespace lapidary
