#pragma once

#include "model/io/csv/dialect.h"
#include "model/tensor/element_text.h"

namespace lapidary {

/// Rows that consist of `width` unquoted numbers and nothing else.
struct RegularRowFormat {
    char delimiter = ',';
    std::int64_t width = 0;
    ElementType type = onnx::TensorProto::FLOAT; ///< Of at least one byte.
};

/// Parses blocks of rows from byte `offset` on all cores, up to the first block that has an irregular row. Returns
/// the offset after them.
std::uint64_t addRegularRows(const BytesPtr& text, std::uint64_t offset, const RegularRowFormat& format,
                             TensorBuilder& builder, const Context& context);

} // namespace lapidary
