#include "model/base/paths.h"

#include "model/base/diagnostic.h"

#include <filesystem>
#include <mutex>

namespace lapidary {
namespace {

struct InputFile {
    platform::FileIdentity identity;
    FileKind kind;
};

std::mutex inputFilesMutex;
std::map<QString, InputFile> inputFiles; ///< By resolved path.
bool checksLostUpdates = false;

QString describeFileKind(FileKind kind)
{
    switch (kind) {
    case FileKind::Model:
        return Tr::tr("a model");
    case FileKind::ExternalData:
        return Tr::tr("the external data of a model");
    case FileKind::Tensor:
        return Tr::tr("a tensor");
    case FileKind::Recipe:
        return Tr::tr("a recipe");
    default:
        return Tr::tr("an operator list");
    }
}

} // namespace

QString makeAbsolutePath(const QString& path)
{
    const qsizetype parentEnd = (u'/' + path + u'/').lastIndexOf("/../") + 2;
    if (parentEnd < 2)
        return QFileInfo(path).absoluteFilePath();
    return QDir::cleanPath(resolveSymbolicLinks(path.first(parentEnd)) + path.sliced(parentEnd));
}

QString resolveSymbolicLinks(const QString& path)
{
    namespace fs = std::filesystem;
    constexpr int maxLinkCount = 40;
    std::error_code error;
    fs::path current = fs::absolute(path.toStdU16String(), error);
    // weakly_canonical() does not follow a dangling link.
    for (int count = 0; count < maxLinkCount && fs::is_symlink(current, error); ++count)
        current = current.parent_path() / fs::read_symlink(current, error);
    const fs::path resolved = fs::weakly_canonical(current, error);
    return QString::fromStdU16String((error ? current : resolved).generic_u16string());
}

void checkPathEncoding(const QString& path)
{
    if (path.contains(QChar::ReplacementCharacter) && !QFileInfo::exists(path))
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("The file name `%1` is not valid UTF-8. Use a name in that encoding."), path);
}

void registerInputFile(const QString& path, FileKind kind, std::optional<platform::FileIdentity> identity)
{
    identity = identity ? identity : platform::getFileIdentity(path);
    if (!identity)
        return;
    const QString resolvedPath = resolveSymbolicLinks(path);
    const std::scoped_lock lock(inputFilesMutex);
    InputFile& entry = inputFiles.try_emplace(resolvedPath, *identity, kind).first->second;
    if (!checksLostUpdates && entry.identity != *identity)
        entry = {*identity, kind};
}

void unregisterInputFile(const QString& path)
{
    const QString resolvedPath = resolveSymbolicLinks(path);
    const std::scoped_lock lock(inputFilesMutex);
    inputFiles.erase(resolvedPath);
}

void enableLostUpdateCheck()
{
    const std::scoped_lock lock(inputFilesMutex);
    checksLostUpdates = true;
}

void checkOutputPath(const QString& path, FileKind kind)
{
    const std::optional<platform::FileIdentity> identity = platform::getFileIdentity(path);
    const QString resolvedPath = resolveSymbolicLinks(path);
    const std::scoped_lock lock(inputFilesMutex);
    const auto input = inputFiles.find(resolvedPath);
    if (!identity || input == inputFiles.end())
        return;
    const bool isUnchanged = input->second.identity == *identity;
    if (isUnchanged && input->second.kind != kind)
        throwError(DiagnosticCode::OutputReplacesInput,
                   Tr::tr("Cannot write `%1`: it was read as %2. Choose another output name."), path,
                   describeFileKind(input->second.kind));
    if (!isUnchanged && checksLostUpdates)
        throwError(
            DiagnosticCode::FileChanged,
            Tr::tr("Cannot write `%1`: another process has changed it since it was read. Nothing was replaced; run "
                   "the command again."),
            path);
}

} // namespace lapidary
