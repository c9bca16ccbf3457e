#pragma once

#include "model/base/context.h"

namespace lapidary {

/// Runs work on a background thread and delivers its result on the GUI thread.
///
/// The work takes a `const Context&` and returns T or Result<T>; `done` takes a Result<T>. Work must capture values
/// (snapshots), never widgets: destroying the job cancels it without waiting, and `done` is then not called.
class Job : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;
    ~Job() override;

    /// Cancels any earlier work and discards its result.
    template <typename Work, typename Done>
    void start(Work work, Done done)
    {
        abandon();
        launch([work = std::move(work), done = std::move(done)](const Context& context) mutable -> CompletionCallback {
            return [result = catchErrors([&] { return work(context); }), done = std::move(done)]() mutable {
                done(std::move(result));
            };
        });
    }

    /// Requests cancellation. `done` is still called, with a Cancelled diagnostic unless the work had finished.
    void cancel();
    /// Stops the work and drops its result.
    void abandon();
    bool isRunning() const { return m_run != nullptr; }

    /// Blocks until the work of every job has returned. Call it before the application object is destroyed.
    static void waitForAll();

signals:
    void runningChanged(bool running);
    void progressed(double fraction);

private:
    struct Run;
    using CompletionCallback = std::move_only_function<void()>;

    void launch(std::move_only_function<CompletionCallback(const Context&)> work);
    void finish(CompletionCallback completion);

    std::shared_ptr<Run> m_run;
};

/// The options that the user has set in the GUI.
RuntimeOptions loadRuntimeOptions();
void storeRuntimeOptions(const RuntimeOptions& options);

} // namespace lapidary
