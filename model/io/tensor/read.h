#pragma once

#include "model/io/csv/table.h"
#include "model/io/image/image_preprocessing.h"
#include "model/io/model/binary_format.h"
#include "model/io/tensor/tensor_format.h"
#include "model/tensor/runtime_value.h"

namespace lapidary {

// Files that hold a TensorProto, SparseTensorProto, SequenceProto, MapProto or OptionalProto.

/// One of these messages, with the payloads that were omitted from it.
struct RuntimeValueMessage {
    std::unique_ptr<google::protobuf::Message> message;
    std::vector<Splice> splices;
};

struct ProtoFile {
    RuntimeValueMessage stored;
    RuntimeValue runtimeValue;
};

/// The file does not record its message type, so this returns the first type as which it is valid. In binary, an
/// optional has the same encoding as a sequence of at most one item, and is read as a sequence.
ProtoFile readProtoFile(const SourceFilePtr& file, TensorFormat format, const Context& context = {});

RuntimeValueMessage toMessage(const RuntimeValue& runtimeValue);
/// With `asNumbers`, text shows the elements in their typed fields, not as the bytes of raw_data.
void writeMessage(RuntimeValueMessage stored, TensorFormat format, bool asNumbers, Sink& sink,
                  const Context& context = {});

struct ReadOptions {
    /// The element type of a table or raw file, float32 by default. Other formats are cast to it.
    std::optional<ElementType> type;
    /// One dimension may be -1, to be inferred. By default, a table is rows × columns and a raw file has one axis.
    std::optional<Dims> dims;
    TableOptions table;
    ImagePreprocessingOptions image;

    bool operator==(const ReadOptions&) const = default;
};

struct TensorFile {
    RuntimeValue runtimeValue;
    TensorFormat format = TensorFormat::Binary;
    QStringList notices;
    /// Set, only by readTensorFileUnchecked(), if the element count does not match the requested dimensions.
    std::optional<Diagnostic> dimensionError;
};

/// Selects the format of a tensor file by its extension, except that text containing only numbers is a table.
std::optional<TensorFormat> detectInputFormat(const QString& path);

/// Reads any tensor format. Large tensors stay on disk if the format allows it. Errors name the file.
TensorFile readTensorFile(const QString& path, const ReadOptions& options = {}, const Context& context = {});
/// Like readTensorFile(), but returns a dimension mismatch in `dimensionError`.
TensorFile readTensorFileUnchecked(const QString& path, const ReadOptions& options, const Context& context = {});
/// Parses a table from typed, pasted or piped text. Returns a dimension mismatch in `dimensionError`.
TensorFile readTableText(std::string text, const ReadOptions& options, const Context& context = {});

/// Parses `text`, such as "1, 2, 3" or "[[1, 2], [3, 4]]". Throws a DiagnosticError.
Tensor parseTensor(const QString& text, ElementType type, const std::optional<Dims>& dims = std::nullopt);
/// Returns the value's tensor; for a container, throws a DiagnosticError that describes the content of `path`.
Tensor getSingleTensor(const RuntimeValue& runtimeValue, const QString& path);
/// Returns the container with `transform` applied to each of its tensors.
RuntimeValue mapTensors(RuntimeValue runtimeValue, const std::function<Tensor(const Tensor&)>& transform);

} // namespace lapidary
