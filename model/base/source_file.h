#pragma once

#include "model/base/bytes.h"
#include "model/base/paths.h"

#include <QFile>

namespace lapidary {

/// The content of a file at the time it was opened. A read returns those bytes or throws.
///
/// It reads through a descriptor, because a memory mapping would crash the process if the file were truncated. The open
/// descriptor also retains the content when a save replaces the file, so that undo works after the save.
class SourceFile final : public Bytes {
public:
    enum class DescriptorPolicy {
        Always,
        WithinDescriptorLimit, ///< For external data files, whose count may exceed the descriptor limit.
    };

    /// Throws a DiagnosticError that names the file and the cause.
    static std::shared_ptr<const SourceFile> open(const QString& path,
                                                  DescriptorPolicy policy = DescriptorPolicy::Always);

    /// Like open(), and registers the file as an input, so that no output of another kind may replace it.
    static std::shared_ptr<const SourceFile> openInput(const QString& path, FileKind kind,
                                                       DescriptorPolicy policy = DescriptorPolicy::Always);
    SourceFile(const QString& path, DescriptorPolicy policy);
    ~SourceFile() override;

    const QString& path() const { return m_path; } ///< Absolute, with links unresolved.
    const platform::FileIdentity& identity() const { return m_identity; }
    /// Whether path() still refers to this content.
    bool isCurrent() const { return platform::getFileIdentity(m_path) == m_identity; }

    std::uint64_t size() const override { return m_identity.size; }
    void read(std::uint64_t offset, std::span<char> destination) const override;

private:
    QString m_path;
    platform::FileIdentity m_identity;
    std::unique_ptr<QFile> m_file;
};

using SourceFilePtr = std::shared_ptr<const SourceFile>;

} // namespace lapidary
