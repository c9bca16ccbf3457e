#pragma once

#include "model/base/bytes.h"
#include "model/base/diagnostic.h"
#include "model/base/paths.h"
#include "model/base/startup.h"

#include <QFile>

namespace lapidary {

/// A sequential output stream. A failed write throws a DiagnosticError.
class Sink {
public:
    virtual ~Sink() = default;
    virtual void write(std::string_view bytes) = 0;

    /// Writes `bytes` in chunks and calls `onChunk` with the size of each.
    void copy(const Bytes& bytes, const std::function<void(size_t)>& onChunk = {});
};

/// A file that commit() creates atomically and durably, keeping a replaced file's permissions, owner and links.
///
/// QSaveFile is unsuitable: it commits although the sync failed, and a killed process leaves a randomly named file.
class OutputFile final : public Sink {
public:
    OutputFile(const QString& path, FileKind kind);
    ~OutputFile() override;

    /// Returns the path that holds the content for `path` until commit().
    static QString getTemporaryPath(const QString& path);
    /// Removes the temporary file that a killed process left for `path`. Returns false if it still exists.
    static bool removeStaleTemporaryFile(const QString& path);

    /// For a new file: removes each group and other permission that any of `sourcePaths` lacks.
    void restrictPermissions(const QStringList& sourcePaths);
    /// Copies the permissions and owner of `referencePath`.
    void copyPermissions(const QString& referencePath);

    void write(std::string_view bytes) override;
    std::uint64_t size() const { return m_flushedSize + m_buffer.size(); }
    void commit();

private:
    friend class OutputFileSet;

    void syncContent();
    void replaceTarget();
    void writeUnbuffered(std::string_view bytes);
    [[noreturn]] void throwWriteError(std::error_code error) const;

    TerminationGuard m_terminationGuard;
    QString m_path;
    QString m_targetPath; ///< With symbolic links resolved.
    FileKind m_kind;
    QFile m_file;
    bool m_isCommitted = false;
    std::string m_buffer;
    std::uint64_t m_flushedSize = 0;
    std::uint64_t m_writtenBackSize = 0;
};

/// Creates or replaces the file at `path` with what `write` produces.
void writeOutputFile(const QString& path, FileKind kind, const std::function<void(OutputFile&)>& write);
void writeOutputFile(const QString& path, FileKind kind, std::string_view bytes);

/// Files under one directory that are replaced together: a failure leaves the directory unchanged.
class OutputFileSet {
public:
    /// Creates `directory` if necessary.
    explicit OutputFileSet(const QString& directory);
    ~OutputFileSet();

    /// Creates the file's directory if necessary. The file accepts writes until the next call.
    OutputFile& addFile(const QString& path, FileKind kind);
    void commit();

private:
    void createDirectory(const QString& directory);
    void closeLastFile();

    TerminationGuard m_terminationGuard;
    QStringList m_createdDirectories; ///< Innermost first.
    std::optional<OutputFile> m_lock; ///< Never committed. Closed files have no lock of their own.
    std::deque<OutputFile> m_files;
};

class StandardOutput final : public Sink {
public:
    void write(std::string_view bytes) override;
};

class StringSink final : public Sink {
public:
    void write(std::string_view bytes) override { text += bytes; }

    std::string text;
};

} // namespace lapidary
