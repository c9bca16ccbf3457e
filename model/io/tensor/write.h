#pragma once

#include "model/io/image/image_writer.h"
#include "model/io/tensor/tensor_format.h"
#include "model/ir/model.h"
#include "model/tensor/runtime_value.h"

#include <QSet>

namespace lapidary {

// These throw a DiagnosticError, and return notices for the user.

struct WriteOptions {
    PixelOptions pixels;
    bool showsBits = false; ///< For a table: writes hexadecimal bits instead of values.

    QStringList sourcePaths; ///< See OutputFile::restrictPermissions().

    bool operator==(const WriteOptions&) const = default;
};

/// Only the protobuf formats can store a sequence, a map or an optional.
QStringList writeRuntimeValue(const RuntimeValue& runtimeValue, TensorFormat format, const WriteOptions& options,
                              Sink& sink, const Context& context = {});

/// Atomically writes the format that the extension of `path` selects. If the file name contains a *, writes one file
/// per tensor of a container, replacing the * with the tensor's path in the container.
QStringList writeTensorFile(const RuntimeValue& runtimeValue, const QString& path, const WriteOptions& options = {},
                            const Context& context = {});

/// Like writeTensorFile(), but adds the file to `files` and accepts no pattern.
QStringList addTensorFile(OutputFileSet& files, const RuntimeValue& runtimeValue, const QString& path,
                          const WriteOptions& options, const Context& context);
/// Throws a DiagnosticError unless the extension of `path` selects a writable format.
TensorFormat getOutputFormat(const QString& path);

bool isFilePattern(const QString& path);
/// Writes one file per name, substituting the sanitized name for the * of `pattern`, whose directory is created. If one
/// fails, no file is created or replaced.
QStringList writeTensorFiles(const QStringList& names, const std::function<Tensor(qsizetype)>& getTensor,
                             const QString& pattern, const WriteOptions& options = {}, const Context& context = {});

/// Concatenates `stem` and `suffix`, with a number between them if that path exists or is in `reservedNames`.
QString findUnusedPath(const QString& stem, const QString& suffix, const QSet<QString>& reservedNames = {});
/// Converts names from a model to case-insensitively unique file stems that allow no path traversal.
QStringList sanitizeFileNames(const QStringList& names);

/// Writes one file per weight, substituting its name for the * in `pattern`: "directory/*.npy". Returns notices.
QStringList dumpWeights(const Model& model, const std::vector<ValueId>& weights, const QString& pattern,
                        const WriteOptions& options = {}, const Context& context = {});

} // namespace lapidary
