#pragma once

#include "model/ir/tensor_source.h"

#include <unordered_set>

namespace lapidary {

void setExternalLocation(onnx::TensorProto& tensor, const QString& location, std::uint64_t offset,
                         std::uint64_t length);
/// The padding in bytes that aligns `offset` to a page boundary, so that a runtime can memory-map the tensor.
std::uint64_t computePagePadding(std::uint64_t offset);
/// Runtimes reject a model whose shapes, axes, sizes or scales are external.
bool mayBeShapeOperand(const onnx::TensorProto& tensor);
/// Initializers and node attributes: the only tensors for which other tools load external data.
std::unordered_set<const onnx::TensorProto*> collectExternalizableTensors(const onnx::ModelProto& skeleton);

/// Resolves the data files of one model, and rejects paths outside its directory.
class ExternalData {
public:
    explicit ExternalData(const QString& modelPath);

    /// Locates an external tensor's elements. If they are unreadable, the returned source has a diagnostic.
    TensorSource locate(const onnx::TensorProto& tensor);
    /// Throws a DiagnosticError if `location` is missing, is not a regular file or is outside the model's directory.
    SourceFilePtr open(const std::string& location);

private:
    SourceFilePtr openUncached(const QString& location) const;

    QDir m_directory;
    QString m_canonicalDirectory; ///< The directory of the resolved model file, which in a download cache is a symbolic
                                  ///< link.
    std::map<std::string, Result<SourceFilePtr>> m_files;
};

} // namespace lapidary
