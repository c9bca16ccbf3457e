#include "model/base/source_file.h"

#include "model/base/diagnostic.h"

#include <atomic>

namespace lapidary {
namespace {

constexpr int maxOpenDescriptors = 256; // a quarter of the typical limit
std::atomic<int> openDescriptorCount = 0;

std::unique_ptr<QFile> openRegularFile(const QString& path)
{
    // Opening a pipe would block, so check the file type first.
    if (!platform::getFileIdentity(path)) {
        const QFileInfo info(path);
        if (info.isDir())
            throwError(DiagnosticCode::FileReadFailed, Tr::tr("`%1` is a directory. Choose a file in it."), path);
        if (info.exists())
            throwError(DiagnosticCode::FileReadFailed, Tr::tr("`%1` is not a regular file."), path);
        checkPathEncoding(path);
        throwError(DiagnosticCode::FileNotFound, Tr::tr("There is no file `%1`."), path);
    }
    auto file = std::make_unique<QFile>(path);
    if (!file->open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        throwError(DiagnosticCode::FileReadFailed, Tr::tr("Cannot read `%1`: %2."), path, file->errorString());
    return file;
}

} // namespace

SourceFilePtr SourceFile::open(const QString& path, DescriptorPolicy policy)
{
    return std::make_shared<SourceFile>(path, policy);
}

SourceFilePtr SourceFile::openInput(const QString& path, FileKind kind, DescriptorPolicy policy)
{
    SourceFilePtr file = open(path, policy);
    registerInputFile(path, kind, file->identity());
    return file;
}

SourceFile::SourceFile(const QString& path, DescriptorPolicy policy)
    : m_path(makeAbsolutePath(path)), m_file(openRegularFile(path))
{
    m_identity = platform::getFileIdentity(m_file->handle()).value_or(platform::FileIdentity{});
    if (policy == DescriptorPolicy::WithinDescriptorLimit && openDescriptorCount >= maxOpenDescriptors)
        m_file.reset();
    else
        ++openDescriptorCount;
}

SourceFile::~SourceFile()
{
    if (m_file)
        --openDescriptorCount;
}

void SourceFile::read(std::uint64_t offset, std::span<char> destination) const
{
    const std::unique_ptr<QFile> reopened = m_file ? nullptr : openRegularFile(m_path);
    const int descriptor = (m_file ? m_file : reopened)->handle();
    const bool complete = platform::readAt(descriptor, offset, destination);
    if (platform::getFileIdentity(descriptor) != m_identity)
        throwError(DiagnosticCode::FileChanged, Tr::tr("`%1` has changed on disk since it was opened. Open it again."),
                   m_path);
    if (!complete)
        throwError(DiagnosticCode::FileReadFailed,
                   Tr::tr("Cannot read `%1` at byte %2. Check that its drive is still connected."), m_path, offset);
}

} // namespace lapidary
