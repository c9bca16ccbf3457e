#include "model/session/job.h"
#include "model/base/background_task.h"

#include <QSettings>
#include <QThreadPool>

#include <atomic>

namespace lapidary {
namespace {

/// Held during a transfer to the GUI thread, because ThreadSanitizer cannot observe Qt's own synchronization.
std::mutex transferMutex;

void synchronizeWithSender()
{
    const std::scoped_lock lock(transferMutex);
}

// Jobs mostly block on disk I/O or the worker process, so one must never queue behind another.
QThreadPool& getJobThreadPool()
{
    static QThreadPool pool;
    pool.setMaxThreadCount(256);
    return pool;
}

} // namespace

struct Job::Run {
    Job* job = nullptr; // null once abandoned; accessed on the main thread only
    std::stop_source stop;
    std::atomic<long> percent = -1;
};

Job::~Job()
{
    blockSignals(true);
    abandon();
}

void Job::cancel()
{
    if (m_run)
        m_run->stop.request_stop();
}

void Job::abandon()
{
    if (!m_run)
        return;
    cancel();
    std::exchange(m_run, nullptr)->job = nullptr;
    emit runningChanged(false);
}

void Job::waitForAll()
{
    getJobThreadPool().waitForDone();
}

void Job::launch(std::move_only_function<CompletionCallback(const Context&)> work)
{
    m_run = std::make_shared<Run>(this);
    emit runningChanged(true);
    startBackgroundTask(getJobThreadPool(), [run = m_run, work = std::move(work)]() mutable {
        const auto post = [&run](auto call) {
            const std::scoped_lock posting(transferMutex);
            QMetaObject::invokeMethod(qApp, [run, call = std::move(call)]() mutable {
                synchronizeWithSender();
                if (run->job)
                    call(*run->job);
            });
        };
        const auto report = [&](double fraction) {
            if (const long percent = std::lround(fraction * 100); run->percent.exchange(percent) != percent)
                post([fraction](Job& job) { emit job.progressed(fraction); });
        };
        post([completion = work(Context{run->stop.get_token(), report, loadRuntimeOptions()})](Job& job) mutable {
            job.finish(std::move(completion));
        });
    });
}

void Job::finish(CompletionCallback completion)
{
    std::exchange(m_run, nullptr)->job = nullptr;
    emit runningChanged(false);
    completion(); // last, as it may destroy this job
}

RuntimeOptions loadRuntimeOptions()
{
    const QSettings settings;
    return {settings.value("runtime/library").toString(),
            settings.value("runtime/timeout", RuntimeOptions::defaultTimeoutSeconds).toDouble()};
}

void storeRuntimeOptions(const RuntimeOptions& options)
{
    QSettings settings;
    settings.setValue("runtime/library", options.library);
    settings.setValue("runtime/timeout", options.timeoutSeconds);
}

} // namespace lapidary
