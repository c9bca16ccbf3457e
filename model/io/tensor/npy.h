#pragma once

#include "model/base/output_file.h"
#include "model/tensor/elements.h"

namespace lapidary {

/// The elements stay on disk, except for strings and Fortran order. NumPy saves unsupported types, such as bfloat16, as
/// opaque bytes; `opaqueType` is their element type.
Tensor readNpy(const BytesPtr& bytes, std::optional<ElementType> opaqueType = std::nullopt);

/// Whether NumPy supports `type`.
bool isNpyType(ElementType type);
/// A type that NumPy does not support is cast losslessly to a wider one, with a notice.
QStringList writeNpy(const Tensor& tensor, Sink& sink, const Context& context = {});

/// The arrays of a file from numpy.savez() or numpy.savez_compressed(), by name. Errors name the file.
std::map<std::string, Tensor> readNpzFile(const QString& path);

// Headerless files with the layout of ONNX's raw_data.

/// Returns a tensor with one axis. For a type below 8 bits, `dims` determines the number of elements in the last byte.
Tensor readRawFile(const BytesPtr& bytes, ElementType type, const std::optional<Dims>& dims);
void writeRaw(const Tensor& tensor, Sink& sink, const Context& context = {});

} // namespace lapidary
