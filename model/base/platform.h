#pragma once

#include <QString>

#include <cstdint>
#include <optional>
#include <span>
#include <system_error>

/// The operating system calls that have no Qt equivalent.
namespace lapidary::platform {

/// Identifies a file and the version of its content.
struct FileIdentity {
    std::uint64_t device = 0;
    std::uint64_t inode = 0;
    std::uint64_t size = 0;
    std::int64_t modified = 0; ///< In nanoseconds.

    bool operator==(const FileIdentity&) const = default;
};

/// Returns nullopt unless it is a regular file, so also for a directory, a pipe or a device.
std::optional<FileIdentity> getFileIdentity(const QString& path);
std::optional<FileIdentity> getFileIdentity(int descriptor);

/// Reads without changing the file position, so threads can share `descriptor`. Returns false on a short read.
bool readAt(int descriptor, std::uint64_t offset, std::span<char> destination);

/// Starts asynchronous write-back of a byte range, to shorten the final sync.
void startWriteBack(int descriptor, std::uint64_t offset, std::uint64_t size);

/// Blocks until the file's content is on disk. A full or disconnected drive may not be reported before this call.
std::error_code sync(int descriptor);

/// Locks an open file exclusively until it is closed. Returns false if another process holds the lock.
bool tryLock(int descriptor);

/// Sets the owner and group of `path` to those of `referencePath`, as far as this process is permitted to.
void copyOwnership(const QString& referencePath, const QString& path);
/// Makes a directory's entries durable.
void syncDirectory(const QString& path);

/// Returns a private descriptor for standard output, and redirects later output of libraries to standard error.
int takeStandardOutput();

/// On a fatal signal, including a stack overflow, calls `handler` and exits. `handler` may call only writeSignalSafe().
void installCrashHandler(void (*handler)());
void writeSignalSafe(int descriptor, std::span<const char> bytes);

/// Exits the process as soon as the writing end of standard input is closed, whatever the other threads are doing.
void exitWhenStandardInputCloses();
/// Makes this process the first that the out-of-memory killer terminates.
void raiseOomScore();

/// Lets a pipe hold 1 MiB, so that a large message takes fewer context switches.
void enlargePipe(int descriptor);

/// Backs the first 64 MiB of the main thread's heap with huge pages, where the kernel has them. Page faults and TLB
/// misses otherwise take a sixth of the time that a large graph takes to load.
void enableHugePagesForHeap();

/// Makes all threads allocate from that heap, so that what one job frees serves the next. Call it before any starts.
void shareHeapBetweenThreads();

bool isTerminal(int descriptor);

} // namespace lapidary::platform
