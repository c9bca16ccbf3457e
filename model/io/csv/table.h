#pragma once

#include "model/base/context.h"
#include "model/base/output_file.h"
#include "model/tensor/element_type.h"

namespace lapidary {

/// An inclusive, 1-based range of rows or columns.
struct Span {
    std::int64_t first = 1;
    std::int64_t last = std::numeric_limits<std::int64_t>::max();

    bool isExplicit = false; ///< Set by the user.

    bool operator==(const Span&) const = default;
};

struct TableOptions {
    Span rows;
    Span columns;
    std::optional<char> delimiter; ///< This and `decimalMark` are detected from the text if unset.
    std::optional<char> decimalMark;

    bool operator==(const TableOptions&) const = default;
};

struct Table {
    /// Rows × columns; one axis if there is one row or column, or the rows differ in length.
    Tensor tensor;
    /// Set if rows differ in length. This is an error unless the caller knows the expected element count.
    std::optional<Diagnostic> raggedRowError;
    QStringList notices;
};

/// Reads CSV, TSV and similar delimited text. Throws a DiagnosticError that names the row, the column and the cause.
Table readTable(const BytesPtr& bytes, ElementType type, const TableOptions& options = {}, const Context& context = {});

struct TableStyle {
    char delimiter = ',';
    bool showsBits = false; ///< Writes hexadecimal bits instead of the values.
};

/// Writes the last axis as columns, with enough digits for every value to round-trip exactly.
void writeTable(const Tensor& tensor, const TableStyle& style, Sink& sink, const Context& context = {});

/// Removes the apostrophe that is prepended to a string that a spreadsheet would interpret as a formula.
std::string_view removeFormulaGuard(std::string_view cell);

} // namespace lapidary
