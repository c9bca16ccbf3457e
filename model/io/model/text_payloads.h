#pragma once

#include "model/io/model/binary_format.h"

namespace lapidary {

/// Keeps the weights of protobuf text out of memory. Each line that consists of a long `raw_data` string is decoded
/// into a temporary file, and the parser reads a token in its place. Any other form is left to the parser.
class TextPayloads {
public:
    TextPayloads(const BytesPtr& text, const Context& context);

    /// The consecutive parts of the text for the parser. Its lines have their original numbers.
    const std::vector<BytesPtr>& parts() const { return m_parts; }
    /// Removes the tokens from the parsed `model`, and returns their payloads.
    std::vector<SkippedPayload> takePayloads(onnx::ModelProto& model) const;

private:
    std::vector<BytesPtr> m_parts;
    std::unordered_map<std::string, BytesPtr> m_payloadsByToken;
};

} // namespace lapidary
