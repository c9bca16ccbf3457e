// An LD_PRELOAD library that injects a fault into the Nth file operation in the working directory.
//
// LAPIDARY_FAULT is "kill N" (the process is killed), "once N" (that call fails) or "from N" (that call and all later
// ones fail). Each fault is reported on standard error, so that a test can detect when N exceeds the operation count.

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>

#include <dlfcn.h>

namespace {

bool injectFault(const std::filesystem::path& path)
{
    static const std::string fault = std::getenv("LAPIDARY_FAULT");
    static long remaining = std::stol(fault.substr(5));
    if (!std::filesystem::absolute(path).string().starts_with(std::filesystem::current_path().string()))
        return false;
    --remaining;
    if (remaining > 0 || (remaining < 0 && fault.starts_with("once")))
        return false;
    std::fputs("[fault]", stderr);
    if (fault.starts_with("kill"))
        std::raise(SIGKILL);
    errno = fault.starts_with("once") ? ENOSPC : EIO;
    return true;
}

bool injectFault(int descriptor)
{
    std::error_code ignored;
    const auto path = std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(descriptor), ignored);
    return path.is_absolute() && injectFault(path);
}

template <typename Return, typename File, typename... Arguments>
Return forwardCall(const char* name, File file, Arguments... arguments)
{
    return injectFault(file)
               ? -1
               : reinterpret_cast<Return (*)(File, Arguments...)>(dlsym(RTLD_NEXT, name))(file, arguments...);
}

} // namespace

// Defined under different C++ names, to avoid conflicts with the declarations in the C library's headers.
#define INTERPOSE(Return, name, parameters, ...)                                                                       \
    extern "C" Return name##WithFault parameters asm(#name);                                                           \
    extern "C" Return name##WithFault parameters                                                                       \
    {                                                                                                                  \
        return forwardCall<Return>(#name, __VA_ARGS__);                                                                \
    }

INTERPOSE(int, open64, (const char* path, int flags, int mode), path, flags, mode)
INTERPOSE(int, open, (const char* path, int flags, int mode), path, flags, mode)
INTERPOSE(long, write, (int file, const void* bytes, size_t size), file, bytes, size)
INTERPOSE(long, pread, (int file, void* bytes, size_t size, long offset), file, bytes, size, offset)
INTERPOSE(int, fsync, (int file), file)
INTERPOSE(int, fchmod, (int file, int mode), file, mode)
INTERPOSE(int, ftruncate64, (int file, long size), file, size)
INTERPOSE(int, rename, (const char* from, const char* to), from, to)
INTERPOSE(int, unlink, (const char* path), path)
INTERPOSE(int, mkdir, (const char* path, int mode), path, mode)
INTERPOSE(int, rmdir, (const char* path), path)
