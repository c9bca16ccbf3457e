#pragma once

#include "model/tensor/elements.h"

#include <onnx/onnx_pb.h>

namespace lapidary {

/// A tensor's elements as a TensorProto stores them: the content of raw_data, or of a packed typed field.
struct Payload {
    int field = onnx::TensorProto::kRawDataFieldNumber;
    BytesPtr bytes;

    bool isRaw() const { return field == onnx::TensorProto::kRawDataFieldNumber; }
    /// Whether the elements are varints, which require decoding to the raw_data layout.
    bool isVarints() const;
};

bool isPayloadField(int fieldNumber);
/// Counts the non-empty fields among raw_data and the numeric typed fields: 1 in a valid non-empty tensor.
int countPayloadFields(const onnx::TensorProto& proto);
/// Returns a lower bound on the size in bytes of the numeric elements in `proto`, in constant time.
std::uint64_t estimateInlinePayloadSize(const onnx::TensorProto& proto);

/// Moves the numeric elements out of `proto`.
Payload takePayload(onnx::TensorProto& proto);
void storePayload(onnx::TensorProto& proto, const Payload& payload);

/// The tensor that `proto` describes, with the elements in `payload`. Throws if they do not match its dims.
Tensor makeTensorFromProto(const onnx::TensorProto& proto, const Payload& payload);
/// Overload for a proto with inline elements.
Tensor makeTensorFromProto(const onnx::TensorProto& proto);
/// Returns a proto with all elements inline, in raw storage.
onnx::TensorProto toProto(const Tensor& tensor);

/// Moves raw_data to the typed field, which text formats print as numbers. Leaves a malformed tensor unchanged.
void convertToTypedStorage(onnx::TensorProto& tensor);

/// Returns a lazily decoded view of packed varints as `size` bytes of little-endian numbers, each `width` bytes wide. A
/// count that does not match `size` throws a DiagnosticError that names `tensorName`, either immediately or when the
/// last block is read.
BytesPtr makeVarintBytes(BytesPtr varints, int width, std::uint64_t size, const std::string& tensorName);

/// Returns a lazily computed dense view of a sparse tensor. Throws a DiagnosticError if `indices` is invalid.
Tensor densifyTensor(const Tensor& values, const Tensor& indices, Dims dims);

} // namespace lapidary
