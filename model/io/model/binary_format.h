#pragma once

#include "model/base/output_file.h"
#include "model/ir/model.h"

namespace lapidary {

/// The elements of a tensor that the reader skipped.
struct SkippedPayload {
    onnx::TensorProto* tensor = nullptr; ///< Points into the parsed message.
    Payload payload;
    std::uint64_t offset = 0;
};

/// Parses a binary message of any ONNX type without reading the elements of its large tensors. Throws a WireError.
std::vector<SkippedPayload> readBinary(const BytesPtr& bytes, google::protobuf::Message& message,
                                       const Context& context = {});

/// Elements to stream into a tensor while its message is written.
struct Splice {
    onnx::TensorProto* tensor = nullptr; ///< Points into the message; has no elements.
    Payload payload;
};

/// Writes what protobuf would with the payloads in their tensors, without loading them. Consumes `message`.
void writeBinary(google::protobuf::Message& message, std::span<const Splice> splices, Sink& sink,
                 const Context& context = {});

/// Lets protobuf serialize everything except the large payloads: each tensor's raw_data is set to a unique token, which
/// the writer replaces in protobuf's output.
class SpliceTokens {
public:
    // Multiples of 3, so that the encoded prefix is a prefix of the base64-encoded token.
    static constexpr size_t prefixSize = 30;
    static constexpr size_t tokenSize = 42;

    SpliceTokens(std::span<const Splice> splices, const Context& context);

    std::string_view prefix() const { return m_prefix; }
    const Payload& payload(std::string_view token) const;
    /// Reports that `bytes` more payload bytes were written.
    void reportProgress(size_t bytes) { m_context.reportProgress(m_done += bytes, m_total); }

private:
    std::span<const Splice> m_splices;
    const Context& m_context;
    std::string m_prefix;
    std::uint64_t m_total = 0;
    std::uint64_t m_done = 0;
};

} // namespace lapidary
