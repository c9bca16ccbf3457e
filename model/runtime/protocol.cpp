#include "model/runtime/protocol.h"

#include <QDirListing>

namespace lapidary {

TensorTransferFile::TensorTransferFile(const QString& path) : m_file(path)
{
    if (!m_file.open(QIODevice::WriteOnly | QIODevice::NewOnly | QIODevice::Unbuffered))
        throwError(DiagnosticCode::FileWriteFailed, Tr::tr("Cannot write the temporary file `%1`: %2."), path,
                   m_file.errorString());
}

void TensorTransferFile::write(std::string_view bytes)
{
    if (m_file.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes))
        throwError(
            DiagnosticCode::FileWriteFailed,
            Tr::tr(
                "Cannot write the temporary file `%1`: %2. Free some space there, or set TMPDIR to another directory."),
            m_file.fileName(), m_file.errorString());
    m_size += bytes.size();
}

StoredRuntimeValue TensorTransferFile::store(const RuntimeValue& value)
{
    StoredRuntimeValue stored{value.kind, value.tensor.type, value.tensor.dims, m_size};
    if (value.tensor.strings)
        stored.strings = *value.tensor.strings;
    if (value.tensor.bytes)
        copy(*value.tensor.bytes);
    stored.size = m_size - stored.offset;
    for (const RuntimeValue& item : value.items)
        stored.items.push_back(store(item));
    return stored;
}

RuntimeValue restoreRuntimeValue(const StoredRuntimeValue& stored, const BytesPtr& file, const std::string& name)
{
    RuntimeValue value{stored.kind, {name, stored.type, stored.dims}};
    if (stored.type == onnx::TensorProto::STRING)
        value.tensor.strings = std::make_shared<std::vector<std::string>>(stored.strings);
    else
        value.tensor.bytes = sliceBytes(file, stored.offset, stored.size);
    for (const StoredRuntimeValue& item : stored.items)
        value.items.push_back(restoreRuntimeValue(item, file, {}));
    return value;
}

TemporaryDirectory::TemporaryDirectory() : m_directory(QDir::temp().filePath("lapidary-run-XXXXXX"))
{
    // The file is locked before it is renamed to "lock", so that no other run can treat the directory as stale.
    m_lock.setFileName(m_directory.filePath("new"));
    if (!m_directory.isValid() || !m_lock.open(QIODevice::WriteOnly) || !platform::tryLock(m_lock.handle()) ||
        !QFile::rename(m_lock.fileName(), m_directory.filePath("lock")))
        throwError(
            DiagnosticCode::FileWriteFailed,
            Tr::tr("Cannot create a temporary directory in `%1`. Set TMPDIR to a directory that you can write to."),
            QDir::tempPath());

    for (const auto& entry : QDirListing(QDir::tempPath(), {"lapidary-run-*"}, QDirListing::IteratorFlag::DirsOnly)) {
        QFile lock(entry.filePath() + "/lock");
        const bool isOwnedByUser = entry.fileInfo().ownerId() == QFileInfo(path()).ownerId();
        if (isOwnedByUser && platform::getFileIdentity(lock.fileName()) && lock.open(QIODevice::ReadOnly) &&
            platform::tryLock(lock.handle()))
            QDir(entry.filePath()).removeRecursively();
    }
}

} // namespace lapidary
