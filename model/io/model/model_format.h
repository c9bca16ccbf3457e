#pragma once

#include "model/ir/model.h"

namespace lapidary {

enum class ModelFormat { Binary, Text, Json, Syntax };

/// Without the dot; the default extension is first.
QStringList getExtensions(ModelFormat format);
/// Selects by file extension, case-insensitively.
std::optional<ModelFormat> findModelFormat(const QString& path);

/// For a file that is not ONNX: its format, detected from its first bytes, and a remedy; nullopt if unknown.
std::optional<QString> diagnoseFileFormat(const Bytes& bytes);

/// Reads a model in the format that its extension selects, binary by default. Large tensors stay on disk. An invalid
/// graph or missing data files do not prevent loading: checkModel() reports them.
Result<Model> loadModel(const QString& path, const Context& context = {});

/// Reads a serialized ModelProto from memory. The locations of external data are relative to the working directory.
Model parseModelBytes(std::string_view bytes);

} // namespace lapidary
