#pragma once

#include "model/base/bytes.h"

#include <QTemporaryFile>
#include <mutex>

namespace lapidary {

/// An anonymous temporary file for computed bytes that may exceed the memory. It lives as long as its regions. Any
/// thread may use it. A failure throws a DiagnosticError.
class SpoolFile : public std::enable_shared_from_this<SpoolFile> {
public:
    struct Region {
        std::uint64_t offset;
        BytesPtr bytes; ///< Readable once the region is written.
    };

    SpoolFile();

    Region allocate(std::uint64_t size);
    void write(std::uint64_t offset, std::span<const std::byte> bytes);

private:
    [[noreturn]] void throwFileError() const;

    std::mutex m_mutex;
    QTemporaryFile m_file;
    std::atomic<std::uint64_t> m_size = 0;
};

} // namespace lapidary
