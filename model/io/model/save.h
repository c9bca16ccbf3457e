#pragma once

#include "model/base/output_file.h"
#include "model/io/model/model_format.h"

namespace lapidary {

struct SaveOptions {
    enum class Storage {
        Keep, ///< Each tensor stays embedded or external, as it is.
        Embedded,
        OneFile,
        FilePerTensor,
    };

    Storage storage = Storage::Keep;
    /// Tensors of at least this many bytes are stored as external data.
    std::uint64_t threshold = largeTensorBytes;
    /// For editing by hand: writes small tensors as numbers and, by default, large ones as external data.
    bool readable = false;
};

struct SaveResult {
    QStringList notices;
    SourceFilePtr file;
    /// The tensors now in new data files, for Model::relocateSources().
    SourceTable moved;
};

/// Writes the format that the extension of `path` selects. An interruption leaves the old or the new model intact.
Result<SaveResult> saveModel(const Model& model, const QString& path, const SaveOptions& options = {},
                             const Context& context = {});

/// Writes a model with all its tensors embedded. Throws a DiagnosticError.
void printModel(const Model& model, ModelFormat format, bool readable, Sink& sink, const Context& context = {});

} // namespace lapidary
