#include "model/base/platform.h"

#include <QFile>

#include <array>
#include <csignal>

#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <thread>
#include <unistd.h>

namespace lapidary::platform {
namespace {

void (*crashCallback)() = nullptr;

void handleFatalSignal(int signal)
{
    crashCallback();
    std::_Exit(128 + signal);
}

std::optional<FileIdentity> makeFileIdentity(const struct stat& status)
{
    if (!S_ISREG(status.st_mode))
        return std::nullopt;
#ifdef Q_OS_DARWIN
    const timespec modified = status.st_mtimespec;
#else
    const timespec modified = status.st_mtim;
#endif
    return FileIdentity{static_cast<std::uint64_t>(status.st_dev), status.st_ino,
                        static_cast<std::uint64_t>(status.st_size), modified.tv_sec * 1'000'000'000 + modified.tv_nsec};
}

} // namespace

std::optional<FileIdentity> getFileIdentity(const QString& path)
{
    struct stat status{};
    return ::stat(QFile::encodeName(path).constData(), &status) == 0 ? makeFileIdentity(status) : std::nullopt;
}

std::optional<FileIdentity> getFileIdentity(int descriptor)
{
    struct stat status{};
    return ::fstat(descriptor, &status) == 0 ? makeFileIdentity(status) : std::nullopt;
}

bool readAt(int descriptor, std::uint64_t offset, std::span<char> destination)
{
    while (!destination.empty()) {
        const ssize_t count = ::pread(descriptor, destination.data(), destination.size(), static_cast<off_t>(offset));
        if (count < 0 && errno == EINTR)
            continue;
        if (count <= 0)
            return false;
        offset += count;
        destination = destination.subspan(count);
    }
    return true;
}

std::error_code sync(int descriptor)
{
    const bool failed = ::fsync(descriptor) != 0 && errno != EINVAL; // some file systems do not support fsync
    return {failed ? errno : 0, std::generic_category()};
}

bool tryLock(int descriptor)
{
    return ::flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; // some file systems have no locks
}

void copyOwnership(const QString& referencePath, const QString& path)
{
    struct stat status{};
    const QByteArray name = QFile::encodeName(path);
    if (::stat(QFile::encodeName(referencePath).constData(), &status) == 0 &&
        ::lchown(name.constData(), status.st_uid, status.st_gid) != 0)
        std::ignore = ::lchown(name.constData(), static_cast<uid_t>(-1), status.st_gid);
}

void exitWhenStandardInputCloses()
{
    std::thread([] {
        pollfd input{.fd = STDIN_FILENO}; // with no events, poll() returns only on a hang-up or an error
        while (::poll(&input, 1, -1) < 0 && errno == EINTR) {
        }
        std::_Exit(0);
    }).detach();
}

void enlargePipe(int descriptor)
{
    ::fcntl(descriptor, F_SETPIPE_SZ, 1 << 20);
}

void enableHugePagesForHeap()
{
    constexpr int paddingBytes = 64 << 20;
    constexpr int mmapThresholdBytes = 32 << 20; // what glibc adapts it to; setting the padding disables that
    ::mallopt(M_TOP_PAD, paddingBytes);
    ::mallopt(M_MMAP_THRESHOLD, mmapThresholdBytes);
    ::mallopt(M_MXFAST, 0); // consolidating the fast bins of a freed graph holds the heap's lock for long
    auto* start = static_cast<char*>(::sbrk(0));
    void* volatile probe = std::malloc(1 << 20); // makes the heap grow by its padding
    std::free(probe);
    ::madvise(start, static_cast<char*>(::sbrk(0)) - start, MADV_HUGEPAGE);
}

void shareHeapBetweenThreads()
{
    ::mallopt(M_ARENA_MAX, 1);
}

void syncDirectory(const QString& path)
{
    const int descriptor = ::open(QFile::encodeName(path).constData(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    ::fsync(descriptor);
    ::close(descriptor);
}

void installCrashHandler(void (*handler)())
{
    crashCallback = handler;
    static std::array<char, 1 << 16> alternateStack;
    const stack_t stack{.ss_sp = alternateStack.data(), .ss_size = alternateStack.size()};
    ::sigaltstack(&stack, nullptr);

    struct sigaction action{};
    action.sa_flags = SA_ONSTACK | SA_RESETHAND;
    action.sa_handler = handleFatalSignal;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
        ::sigaction(signal, &action, nullptr);
}

void startWriteBack([[maybe_unused]] int descriptor, [[maybe_unused]] std::uint64_t offset,
                    [[maybe_unused]] std::uint64_t size)
{
#ifdef Q_OS_LINUX
    ::sync_file_range(descriptor, static_cast<off_t>(offset), static_cast<off_t>(size), SYNC_FILE_RANGE_WRITE);
#endif
}

int takeStandardOutput()
{
    const int descriptor = ::dup(fileno(stdout));
    ::dup2(fileno(stderr), fileno(stdout));
    return descriptor;
}

void writeSignalSafe(int descriptor, std::span<const char> bytes)
{
    [[maybe_unused]] const auto written = ::write(descriptor, bytes.data(), bytes.size());
}

void raiseOomScore()
{
#ifdef Q_OS_LINUX
    if (QFile score("/proc/self/oom_score_adj"); score.open(QIODevice::WriteOnly))
        score.write("1000");
#endif
}

bool isTerminal(int descriptor)
{
    return ::isatty(descriptor) != 0;
}

} // namespace lapidary::platform
