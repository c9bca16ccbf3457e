#include "model/base/spool_file.h"

#include "model/base/diagnostic.h"

#include <QDir>

namespace lapidary {

SpoolFile::SpoolFile() : m_file(QDir::temp().filePath("lapidary-spool-XXXXXX"))
{
    m_file.moveToThread(nullptr);
    if (!static_cast<QIODevice&>(m_file).open(QIODevice::ReadWrite | QIODevice::Unbuffered))
        throwFileError();
}

SpoolFile::Region SpoolFile::allocate(std::uint64_t size)
{
    const std::uint64_t start = m_size.fetch_add(size);
    const auto read = [self = shared_from_this(), start](std::uint64_t offset, std::span<char> destination) {
        const std::scoped_lock lock(self->m_mutex);
        offset += start;
        if (!self->m_file.seek(static_cast<qint64>(offset)) ||
            self->m_file.read(destination.data(), std::ssize(destination)) != std::ssize(destination))
            self->throwFileError();
    };
    return {start, makeComputedBytes(size, read)};
}

void SpoolFile::write(std::uint64_t offset, std::span<const std::byte> bytes)
{
    const std::scoped_lock lock(m_mutex);
    if (!m_file.seek(static_cast<qint64>(offset)) ||
        m_file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)) != std::ssize(bytes))
        throwFileError();
}

void SpoolFile::throwFileError() const
{
    throwError(
        DiagnosticCode::FileWriteFailed,
        Tr::tr("Cannot use a temporary file in `%1`: %2. Free some space there, or set TMPDIR to another directory."),
        QDir::tempPath(), m_file.errorString());
}

} // namespace lapidary
