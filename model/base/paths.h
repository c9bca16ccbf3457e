#pragma once

#include "model/base/platform.h"

#include <QDir>
#include <QFileInfo>

namespace lapidary {

/// Resolves `link/..` as the operating system does, unlike QFileInfo. Other symbolic links stay unresolved.
QString makeAbsolutePath(const QString& path);
/// An absolute path without symbolic links. The file need not exist.
QString resolveSymbolicLinks(const QString& path);
/// Throws a DiagnosticError if `path` does not exist and lost bytes when it was decoded as UTF-8.
void checkPathEncoding(const QString& path);

// A registry of the files that this process has read, so that no output overwrites an input.

enum class FileKind { Model, ExternalData, Tensor, Recipe, OperatorList, Report };

/// Does nothing if `path` is not a regular file. `identity` defaults to that of the file at `path`.
void registerInputFile(const QString& path, FileKind kind, std::optional<platform::FileIdentity> identity = {});
void unregisterInputFile(const QString& path);

/// Makes checkOutputPath() reject an input that another process has changed since it was read. The GUI does not enable
/// this, because it prompts the user instead.
void enableLostUpdateCheck();

/// Throws a DiagnosticError if an output of `kind` may not replace the file at `path`.
void checkOutputPath(const QString& path, FileKind kind);

} // namespace lapidary
