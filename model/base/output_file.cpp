#include "model/base/output_file.h"

#include "model/base/background_task.h"
#include "model/base/context.h"

#include <QCryptographicHash>

#include <QScopeGuard>
#include <QThreadPool>
#include <cstdio>

namespace lapidary {
namespace {

constexpr size_t bufferBytes = 1 << 16;
constexpr size_t copyChunkBytes = 1 << 20; // fits the CPU cache between the read and the write
constexpr size_t writeBackBytes = 8 << 20;
constexpr size_t minBackgroundSyncBytes = 32 << 20;

/// Flushes the device's cache while the rest is written, unless a flush is still running. It has its own descriptor, so
/// that the final sync still reports every error.
void startBackgroundSync(const QString& path)
{
    static QThreadPool pool;
    if (pool.activeThreadCount() > 0)
        return;
    startBackgroundTask(pool, [path] {
        if (QFile file(path); file.open(QIODevice::ReadOnly))
            std::ignore = platform::sync(file.handle());
    });
}

constexpr QFile::Permissions currentUserPermissions = QFile::ReadUser | QFile::WriteUser | QFile::ExeUser;
constexpr QFile::Permissions ownerPermissions = QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner;

std::filesystem::path toFilesystemPath(const QString& path)
{
    return path.toStdU16String();
}

std::error_code getLastError()
{
    return {errno, std::generic_category()};
}

} // namespace

void Sink::copy(const Bytes& bytes, const std::function<void(size_t)>& onChunk)
{
    bytes.forEachChunk(copyChunkBytes, [&](std::string_view chunk) {
        write(chunk);
        if (onChunk)
            onChunk(chunk.size());
    });
}

OutputFile::OutputFile(const QString& path, FileKind kind)
    : m_path(path), m_targetPath(resolveSymbolicLinks(path)), m_kind(kind), m_file(getTemporaryPath(path))
{
    checkPathEncoding(path);
    const QFileInfo info(path);
    if (!QFileInfo(info.path()).isDir())
        throwError(DiagnosticCode::FileWriteFailed,
                   Tr::tr("Cannot write `%1`: there is no directory `%2`. Create it first."), path, info.path());
    if (info.exists() && !platform::getFileIdentity(path))
        throwError(DiagnosticCode::FileWriteFailed,
                   Tr::tr("Cannot write `%1`: it is not a regular file. Choose another name."), path);
    if (info.exists() && !info.isWritable())
        throwError(DiagnosticCode::FileWriteFailed, Tr::tr("Cannot write `%1`: it is read-only. Choose another name."),
                   path);
    checkOutputPath(path, kind);

    removeStaleTemporaryFile(path);
    constexpr auto mode = QIODevice::WriteOnly | QIODevice::NewOnly | QIODevice::Unbuffered;
    const bool isOpen = info.exists() ? m_file.open(mode, QFile::ReadOwner | QFile::WriteOwner) : m_file.open(mode);
    if (const std::error_code error = getLastError(); !isOpen && !m_file.exists())
        throwWriteError(error);
    if (!isOpen || !platform::tryLock(m_file.handle()) ||
        platform::getFileIdentity(m_file.fileName()) != platform::getFileIdentity(m_file.handle()))
        throwError(DiagnosticCode::FileLocked,
                   Tr::tr("`%1` is being saved by another program. Try again when it has finished."), path);
    if (info.exists())
        copyPermissions(path);
}

OutputFile::~OutputFile()
{
    if (!m_isCommitted)
        QFile::remove(m_file.fileName()); // while still holding its lock
}

QString OutputFile::getTemporaryPath(const QString& path)
{
    // Deterministic, so that the next attempt finds it, and short, whatever the length of the file name.
    const QFileInfo target(resolveSymbolicLinks(path));
    const QByteArray digest = QCryptographicHash::hash(target.fileName().toUtf8(), QCryptographicHash::Sha1);
    return target.dir().filePath(".lapidary-" + digest.toHex().first(16) + ".partial");
}

bool OutputFile::removeStaleTemporaryFile(const QString& path)
{
    QFile file(getTemporaryPath(path));
    if (platform::getFileIdentity(file.fileName()) && file.open(QIODevice::ReadOnly) &&
        platform::tryLock(file.handle()))
        QFile::remove(file.fileName());
    return !file.exists();
}

void OutputFile::restrictPermissions(const QStringList& sourcePaths)
{
    if (QFileInfo::exists(m_targetPath))
        return;
    const QFile::Permissions defaults = QFile::permissions(m_file.fileName()) & ~currentUserPermissions;
    QFile::Permissions permissions = defaults;
    for (const QString& path : sourcePaths) {
        if (const QFileInfo source(path); source.exists())
            permissions &= source.permissions() | ownerPermissions;
    }
    if (permissions != defaults)
        m_file.setPermissions(permissions);
}

void OutputFile::copyPermissions(const QString& referencePath)
{
    platform::copyOwnership(referencePath, m_file.fileName());
    m_file.setPermissions(QFile::permissions(referencePath) & ~currentUserPermissions);
}

void OutputFile::write(std::string_view bytes)
{
    if (m_buffer.size() + bytes.size() > bufferBytes) {
        writeUnbuffered(m_buffer);
        m_buffer.clear();
    }
    if (bytes.size() > bufferBytes)
        writeUnbuffered(bytes);
    else
        m_buffer += bytes;
}

void OutputFile::commit()
{
    syncContent();
    replaceTarget();
    platform::syncDirectory(QFileInfo(m_targetPath).path());
}

void OutputFile::syncContent()
{
    writeUnbuffered(std::exchange(m_buffer, {}));
    if (const std::error_code error = platform::sync(m_file.handle()))
        throwWriteError(error);
}

void OutputFile::replaceTarget()
{
    checkOutputPath(m_path, m_kind); // again, because only now does the lock exclude other writers
    std::error_code error;
    std::filesystem::rename(m_file.filesystemFileName(), toFilesystemPath(m_targetPath), error);
    if (error)
        throwWriteError(error);
    m_isCommitted = true;
    m_file.close();
    unregisterInputFile(m_path);
}

void OutputFile::writeUnbuffered(std::string_view bytes)
{
    if (m_file.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes))
        throwWriteError(getLastError()); // QFile reports no cause after a partial write
    m_flushedSize += bytes.size();
    if (m_flushedSize - m_writtenBackSize >= writeBackBytes) {
        Context().throwIfCancelled();
        platform::startWriteBack(m_file.handle(), m_writtenBackSize, m_flushedSize - m_writtenBackSize);
        m_writtenBackSize = m_flushedSize;
        if (m_flushedSize >= minBackgroundSyncBytes)
            startBackgroundSync(m_file.fileName());
    }
}

void OutputFile::throwWriteError(std::error_code error) const
{
    throwError(DiagnosticCode::FileWriteFailed,
               Tr::tr("Cannot write `%1`: %2. Nothing was replaced; free some disk space or choose another path."),
               m_path, QString::fromLocal8Bit(error.message()));
}

OutputFileSet::OutputFileSet(const QString& directory)
{
    createDirectory(directory);
    m_lock.emplace(directory + "/*", FileKind::Report);
}

void OutputFileSet::createDirectory(const QString& directory)
{
    checkPathEncoding(directory);
    const QString absolutePath = makeAbsolutePath(directory);
    QStringList missing;
    for (QString path = absolutePath; !QFileInfo::exists(path); path = QFileInfo(path).path())
        missing << path;
    m_createdDirectories = missing + m_createdDirectories;
    if (!QDir().mkpath(absolutePath))
        throwError(DiagnosticCode::FileWriteFailed, Tr::tr("Cannot create the directory `%1`. Choose another path."),
                   directory);
}

OutputFileSet::~OutputFileSet()
{
    m_files.clear();
    m_lock.reset();
    for (const QString& path : std::as_const(m_createdDirectories))
        QDir().rmdir(path);
}

OutputFile& OutputFileSet::addFile(const QString& path, FileKind kind)
{
    closeLastFile();
    createDirectory(QFileInfo(path).path());
    return m_files.emplace_back(path, kind);
}

/// A set may contain more files than the process's descriptor limit.
void OutputFileSet::closeLastFile()
{
    if (m_files.empty())
        return;
    m_files.back().syncContent();
    m_files.back().m_file.close();
}

void OutputFileSet::commit()
{
    closeLastFile();
    const auto getBackupPath = [](const OutputFile& file) { return toFilesystemPath(file.m_file.fileName() + ".old"); };
    std::vector<bool> existed;
    bool isComplete = false;
    std::error_code ignored;
    const QScopeGuard cleanUp([&] {
        for (const auto& [file, hadTarget] : std::views::zip(m_files, existed)) {
            if (!isComplete && file.m_isCommitted && hadTarget)
                std::filesystem::rename(getBackupPath(file), toFilesystemPath(file.m_targetPath), ignored);
            else if (!isComplete && file.m_isCommitted)
                QFile::remove(file.m_targetPath);
            else if (hadTarget)
                std::filesystem::remove(getBackupPath(file), ignored);
        }
    });
    for (OutputFile& file : m_files) {
        if (existed.emplace_back(QFileInfo::exists(file.m_targetPath))) {
            std::filesystem::remove(getBackupPath(file), ignored);
            std::filesystem::create_hard_link(toFilesystemPath(file.m_targetPath), getBackupPath(file), ignored);
        }
        file.replaceTarget();
    }
    isComplete = true;
    m_createdDirectories.clear();
    platform::syncDirectory(QFileInfo(m_lock->m_targetPath).path());
}

void StandardOutput::write(std::string_view bytes)
{
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0)
        throwError(DiagnosticCode::FileWriteFailed, Tr::tr("Cannot write to standard output."));
}

void writeOutputFile(const QString& path, FileKind kind, const std::function<void(OutputFile&)>& write)
{
    OutputFile file(path, kind);
    write(file);
    file.commit();
}

void writeOutputFile(const QString& path, FileKind kind, std::string_view bytes)
{
    writeOutputFile(path, kind, [bytes](Sink& file) { file.write(bytes); });
}

} // namespace lapidary
