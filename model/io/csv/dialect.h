#pragma once

#include "model/base/bytes.h"
#include "model/base/context.h"

namespace lapidary {

/// Streams UTF-8 text, splitting it into rows and cells. A quoted cell may contain any character.
class RecordReader {
public:
    /// A space as `delimiter` matches any sequence of spaces and tabs. With `holdsNumbers`, whitespace and square
    /// brackets around a cell are trimmed.
    RecordReader(BytesPtr text, char delimiter, bool holdsNumbers, Context context = {});

    /// Moves to the next row; false at the end.
    bool next();
    /// 1-based, including blank rows, as in a spreadsheet.
    std::int64_t row() const { return m_row; }
    /// The byte offset of the next row.
    std::uint64_t getNextOffset() const { return m_offset - m_buffer.size() + std::min(m_start, m_buffer.size()); }
    /// Continues at byte `offset`, which is `rowCount` rows ahead.
    void skipRows(std::int64_t rowCount, std::uint64_t offset);
    /// Valid until next().
    std::span<const std::string_view> cells() const { return m_cells; }
    size_t getQuotedCellCount() const { return m_unquoted.size(); }
    bool startsWithQuotedCell() const { return !m_unquoted.empty() && m_cells[0].data() == m_unquoted[0].data(); }
    /// A row with an empty quoted cell is not blank.
    bool isBlank() const { return m_unquoted.empty() && m_cells.size() == 1 && m_cells[0].empty(); }

private:
    bool readMore();
    size_t findRowEnd() const;
    void split(std::string_view line);
    std::string_view takeQuoted(std::string_view& line);
    bool isPadding(char character) const;

    BytesPtr m_text;
    char m_delimiter;
    bool m_holdsNumbers;
    Context m_context;
    char m_lineBreak = '\n';
    std::uint64_t m_offset = 0;
    std::string m_buffer;
    size_t m_start = 0;
    std::int64_t m_row = 0;
    std::vector<std::string_view> m_cells;
    std::deque<std::string> m_unquoted;
};

/// The delimiter and number format of a table.
struct Dialect {
    char delimiter = ',';
    char decimalMark = 0; ///< '.' or ','; 0 if the file does not determine it.

    /// Selects the dialect that parses most of the start of `text`. `delimiter` and `decimalMark` override it.
    static Dialect detect(const BytesPtr& text, std::optional<char> delimiter, std::optional<char> decimalMark);

    /// For a table of strings.
    static char detectStringDelimiter(const BytesPtr& text);

    /// Returns `cell` with a decimal point and no thousands separators; nullopt if they are inconsistent.
    std::optional<std::string> normalizeNumber(std::string_view cell) const;
    /// Whether it is a number with either decimal mark.
    static bool isNumberCell(std::string_view cell);
    /// Whether the comma in a cell such as "1,234" could be either a decimal mark or a thousands separator.
    bool isAmbiguous(std::string_view cell) const;
};

/// The row of column names above a table of numbers, as pandas and R write it.
struct TableHeader {
    std::int64_t row = 0; ///< 1-based; 0 if there is no header.
    /// The column count of the data rows if the header names every value column; otherwise 0.
    std::int64_t columnCount = 0;
    bool hasIndexColumn = false; ///< The first column holds row labels.
};

TableHeader detectTableHeader(const BytesPtr& text, char delimiter);

} // namespace lapidary
