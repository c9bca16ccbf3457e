#pragma once

#include <functional>

class QThreadPool;

namespace lapidary {

/// Runs `task` in `pool` below the priority of the GUI thread. Threads and processes that it starts inherit the
/// priority.
void startBackgroundTask(QThreadPool& pool, std::move_only_function<void()> task);

} // namespace lapidary
