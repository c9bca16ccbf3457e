#pragma once

#include <functional>
#include <memory>

namespace lapidary {

size_t getThreadCount();

/// Calls `work` once for each index below `count`, on all processor cores. Index 0 runs on the calling thread. After an
/// exception no further index starts, and the exception is rethrown.
void runInParallel(size_t count, const std::function<void(size_t index)>& work);

/// Calls both functions concurrently, `first` on the calling thread.
void runConcurrently(const std::function<void()>& first, const std::function<void()>& second);

/// Destroys `object` on another thread: freeing the index or the shapes of a large model takes tens of milliseconds.
void releaseInBackground(std::shared_ptr<const void> object);

/// Whether this is the thread of a window, which must not block.
bool isGuiThread();

/// Like std::make_shared(), for an object that grows with the graph. It is never destroyed on the GUI thread.
template <typename T>
std::shared_ptr<T> makeLargeShared(auto&&... arguments)
{
    auto owner = std::make_shared<T>(std::forward<decltype(arguments)>(arguments)...);
    T* object = owner.get();
    return {object, [owner = std::move(owner)](T* /*object*/) mutable {
                if (isGuiThread())
                    releaseInBackground(std::move(owner));
                else
                    owner.reset();
            }};
}

} // namespace lapidary
