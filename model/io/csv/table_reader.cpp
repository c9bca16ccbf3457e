#include "model/io/csv/table.h"

#include "model/base/text.h"
#include "model/io/csv/regular_rows.h"
#include "model/io/model/text_format.h"
#include "model/tensor/element_text.h"

#include <QUtf8StringView>

namespace lapidary {
namespace {

using Cells = std::span<const std::string_view>;

bool isNonEmpty(std::string_view cell)
{
    return !cell.empty();
}

/// "3 kg", "N/A" and "#DIV/0!" are invalid data cells, not header cells.
bool isMalformedNumber(std::string_view cell)
{
    static const QRegularExpression malformedPattern(R"(^[-+.($€£]*\d|^(n/?a|null|none|[-?]|#[A-Z/0]+[!?]?)$)",
                                                     QRegularExpression::CaseInsensitiveOption);
    return toQt(cell.substr(0, 40)).contains(malformedPattern);
}

bool isComment(Cells cells)
{
    return !cells.empty() && cells[0].starts_with('#') && !isMalformedNumber(cells[0]);
}

bool areColumnNumbers(Cells cells)
{
    size_t column = 0;
    return std::ranges::all_of(cells, [&](std::string_view cell) { return cell == std::to_string(column++); });
}

class TableReader {
public:
    TableReader(const BytesPtr& text, ElementType type, const TableOptions& options, const Context& context)
        : m_text(text), m_type(type), m_context(context), m_options(options),
          m_holdsNumbers(getElementInfo(type).kind != ElementInfo::Kind::String),
          m_dialect(m_holdsNumbers
                        ? Dialect::detect(text, options.delimiter, options.decimalMark)
                        : Dialect{options.delimiter ? *options.delimiter : Dialect::detectStringDelimiter(text)}),
          m_records(text, m_dialect.delimiter, m_holdsNumbers, context), m_builder(type)
    {
        if (!m_holdsNumbers && !options.delimiter && m_dialect.delimiter != ',')
            m_table.notices << Tr::tr(
                                   "The strings were split at each %1. To keep it in them, choose another delimiter.")
                                   .arg(m_dialect.delimiter == ';' ? Tr::tr("semicolon") : Tr::tr("tab"));
        if (!m_holdsNumbers || options.columns != Span{})
            return;
        m_header = detectTableHeader(text, m_dialect.delimiter);
        if (m_header.hasIndexColumn) {
            m_options.columns.first = 2;
            m_table.notices << Tr::tr(
                "Column 1 is the index column of a data frame, and was skipped. To read it, choose the columns.");
        }
    }

    Table read() &&
    {
        bool hasTriedBlocks = false;
        while (m_records.next() && m_records.row() <= m_options.rows.last) {
            if (m_records.row() >= m_options.rows.first)
                readRow(m_records.cells());
            if (canReadBlocks() && !std::exchange(hasTriedBlocks, true))
                readBlocks();
        }
        if (m_rowCount == 0)
            throwNoValues();
        const bool isMatrix = !m_table.raggedRowError && m_rowCount > 1 && m_width > 1;
        m_table.tensor = std::move(m_builder).finish();
        if (isMatrix)
            m_table.tensor.dims = {m_rowCount, m_width};
        if (isMatrix && m_isFirstColumnSequential && m_rowCount > 2 && m_options.columns == Span{})
            m_table.notices << Tr::tr("Column 1 counts the rows, as an index column does, and was read as values. If "
                                      "it is an index, choose the columns after it.");
        if (m_rowCount > 1 && m_startsWithColumnNumbers)
            m_table.notices << Tr::tr("Row %1 counts from 0, as a header from pandas does, and was read as values. If "
                                      "it is a header, choose the rows after it.")
                                   .arg(m_firstRow);
        reportTruncatedSelection();
        return std::move(m_table);
    }

private:
    /// A row before the data that has a non-numeric cell.
    struct HeaderRow {
        std::int64_t row = 0;
        std::int64_t nonEmptyCount = 0;
        bool hasNumbers = false;
        bool hasWords = false;
        bool startsWithNumber = false;
        QString text;
        QString errorMessage; ///< The error to report if the row is data.
    };

    /// Whether a row of plain numbers would do nothing but add them.
    bool canReadBlocks() const
    {
        return !m_isFirstColumnSequential && m_width > 0 && m_leadingEmptyColumns == 0 && m_emptyRow <= 0 &&
               getElementInfo(m_type).bits >= 8 && m_dialect.decimalMark != ',' && m_options.columns == Span{} &&
               m_options.rows.last == Span{}.last;
    }

    void readBlocks()
    {
        const std::int64_t countBefore = m_builder.count();
        const std::uint64_t end = addRegularRows(m_text, m_records.getNextOffset(),
                                                 {m_dialect.delimiter, m_width, m_type}, m_builder, m_context);
        const std::int64_t rowCount = (m_builder.count() - countBefore) / m_width;
        m_rowCount += rowCount;
        m_records.skipRows(rowCount, end);
    }

    void readRow(Cells allCells)
    {
        m_maxColumnCount = std::max(m_maxColumnCount, std::ssize(allCells));
        Cells cells = allCells.first(std::min(m_options.columns.last, std::ssize(allCells)));
        cells = cells.subspan(std::min(m_options.columns.first - 1, std::ssize(cells)));
        if (m_holdsNumbers) {
            if (m_header.hasIndexColumn && m_records.row() <= m_header.row)
                return;
            if (isComment(allCells))
                return;
            if (std::ranges::none_of(allCells, isNonEmpty))
                return skipEmptyRow(allCells);
            if (m_records.row() > m_header.row && m_header.columnCount == std::ssize(allCells)) {
                if (const auto empty = std::ranges::find_if_not(cells, isNonEmpty); empty != cells.end())
                    throwError(DiagnosticCode::InvalidTable,
                               formatEmptyCellError(m_records.row(), empty - cells.begin()));
            }
            if (m_emptyRow > 0 && m_rowCount > 0)
                m_table.notices
                    << Tr::tr("Row %1 has only empty cells, and was skipped. If they are missing values, write `nan`.")
                           .arg(m_emptyRow);
            m_emptyRow = m_emptyRow > 0 && m_rowCount > 0 ? -1 : m_emptyRow;
            while (!cells.empty() && cells.back().empty())
                cells = cells.first(cells.size() - 1);
            if (m_rowCount == 0 && !startsData(cells))
                return;
        } else if (m_records.isBlank()) {
            return;
        }
        if (m_rowCount++ == 0) {
            m_firstRow = m_records.row();
            m_startsWithColumnNumbers = m_holdsNumbers && areColumnNumbers(cells);
            m_width = std::ssize(cells) - m_leadingEmptyColumns;
        }
        if (m_isFirstColumnSequential) {
            m_firstIndex = m_rowCount == 1 && !cells.empty() && cells[0] == "1" ? 1 : m_firstIndex;
            m_isFirstColumnSequential = !cells.empty() && cells[0] == std::to_string(m_firstIndex + m_rowCount - 1);
        }
        addCells(cells);
    }

    /// Spreadsheets pad with rows of delimiters, but pandas writes the same for a row of missing values.
    void skipEmptyRow(Cells allCells)
    {
        const bool isData = m_rowCount > 0 || (m_header.row > 0 && m_records.row() > m_header.row);
        if (isData && allCells.size() == 1 && m_records.getQuotedCellCount() == 1 && m_width <= 1)
            throwError(DiagnosticCode::InvalidTable, formatEmptyCellError(m_records.row(), 0));
        if (m_rowCount > 0 && allCells.size() > 1 && m_emptyRow == 0)
            m_emptyRow = m_records.row();
    }

    bool startsData(Cells cells)
    {
        if (cells.empty())
            return false;
        const auto firstNonEmpty = std::ranges::find_if(cells, isNonEmpty);
        const auto firstText = std::ranges::find_if(
            cells, [](std::string_view cell) { return isNonEmpty(cell) && !Dialect::isNumberCell(cell); });
        if (firstText == cells.end()) {
            m_leadingEmptyColumns = firstNonEmpty - cells.begin();
            skipHeaderRows(std::ssize(cells) - m_leadingEmptyColumns);
            return true;
        }
        HeaderRow headerRow{m_records.row(), std::ranges::count_if(cells, isNonEmpty)};
        headerRow.hasNumbers = std::ranges::any_of(cells, Dialect::isNumberCell);
        headerRow.hasWords = !isMalformedNumber(*firstText);
        headerRow.startsWithNumber = firstNonEmpty != firstText;
        headerRow.text = toQt(firstNonEmpty->substr(0, 40));
        headerRow.errorMessage = formatCellError(firstText - cells.begin(), *firstText);
        m_headerRows.push_back(headerRow);
        constexpr size_t maxHeaderRowCount = 200;
        if (m_headerRows.size() > maxHeaderRowCount)
            throwNoValues();
        return false;
    }

    /// A row of words is a header, and a row of another length is a title. Any other row is invalid data.
    void skipHeaderRows(std::int64_t width)
    {
        for (const HeaderRow& headerRow : m_headerRows) {
            const bool isHeader = headerRow.hasWords && !headerRow.hasNumbers;
            if (!isHeader && (headerRow.nonEmptyCount == width || headerRow.startsWithNumber))
                throwError(DiagnosticCode::InvalidTable, headerRow.errorMessage);
        }
        if (m_headerRows.size() == 1)
            m_table.notices << formatMessage(Tr::tr("Row %1 (`%2`) is a title or header, and was skipped."),
                                             m_headerRows[0].row, m_headerRows[0].text);
        else if (!m_headerRows.empty())
            m_table.notices << formatMessage(Tr::tr("Rows %1 to %2 are a title or header, and were skipped."),
                                             m_headerRows.front().row, m_headerRows.back().row);
    }

    void addCells(Cells cells)
    {
        for (std::int64_t column = 0; column < std::min(m_leadingEmptyColumns, std::ssize(cells)); ++column) {
            if (isNonEmpty(cells[column]))
                throwError(DiagnosticCode::InvalidTable, formatEmptyCellError(m_firstRow, column));
        }
        const std::int64_t width = std::max<std::int64_t>(std::ssize(cells) - m_leadingEmptyColumns, 0);
        if (width != m_width && !m_table.raggedRowError)
            m_table.raggedRowError =
                Diagnostic{DiagnosticCode::InvalidTable,
                           formatEmptyCellError(width < m_width ? m_records.row() : m_firstRow,
                                                m_leadingEmptyColumns + std::min(width, m_width)) +
                               Tr::tr(" If rows are meant to differ in length, specify the dimensions.")};
        for (std::int64_t column = m_leadingEmptyColumns; column < std::ssize(cells); ++column) {
            bool added = false;
            try {
                added = addCell(cells[column]);
            } catch (const DiagnosticError& failure) {
                throwError(failure.diagnostic().code,
                           formatCellLocation(m_records.row(), column) + ": " + failure.diagnostic().message);
            }
            if (!added)
                throwError(DiagnosticCode::InvalidTable, formatCellError(column, cells[column]));
        }
    }

    bool addCell(std::string_view cell)
    {
        if (!m_holdsNumbers && !QUtf8StringView(cell).isValidUtf8())
            throwError(DiagnosticCode::InvalidTable,
                       Tr::tr("the text is not valid UTF-8. Save the file as UTF-8 CSV."));
        if (!m_holdsNumbers)
            return m_builder.add(removeFormulaGuard(cell));
        if (m_dialect.decimalMark != ',' && m_builder.add(cell))
            return true;
        const auto number = m_dialect.normalizeNumber(cell);
        return number && m_builder.add(*number);
    }

    QString formatCellLocation(std::int64_t row, std::int64_t column) const
    {
        return formatMessage(Tr::tr("row %1, column %2"), row, m_options.columns.first + column);
    }

    QString formatEmptyCellError(std::int64_t row, std::int64_t column) const
    {
        return Tr::tr("%1 is empty. Fill it in, with `nan` if the value is missing.")
            .arg(formatCellLocation(row, column));
    }

    QString formatCellError(std::int64_t column, std::string_view cell) const
    {
        if (cell.empty())
            return formatEmptyCellError(m_records.row(), column);
        QString message = Tr::tr("%1: `%2` is not a number. Correct it, or choose the rows and columns to read.");
        if (m_dialect.isAmbiguous(cell))
            message = Tr::tr("%1: the comma in `%2` may mark decimals or thousands. Choose the decimal mark.");
        else if (Dialect::isNumberCell(cell))
            message = Tr::tr("%1: `%2` does not have the decimal mark of the other numbers. Use one mark throughout.");
        return message.arg(formatCellLocation(m_records.row(), column), toQt(cell.substr(0, 60)));
    }

    [[noreturn]] void throwNoValues() const
    {
        if (const auto data = std::ranges::find_if(m_headerRows, &HeaderRow::hasNumbers); data != m_headerRows.end())
            throwError(DiagnosticCode::InvalidTable, data->errorMessage);
        if (!m_headerRows.empty())
            throwError(DiagnosticCode::InvalidTable,
                       m_headerRows[std::min<size_t>(1, m_headerRows.size() - 1)].errorMessage);
        if (m_options.rows == Span{} && m_options.columns == Span{})
            throwError(DiagnosticCode::InvalidTable, Tr::tr("it contains no values."));
        throwError(DiagnosticCode::InvalidTable,
                   Tr::tr("the selected rows and columns contain no values. Both are numbered from 1."));
    }

    void reportTruncatedSelection()
    {
        const auto endsEarly = [](Span span, std::int64_t last) {
            return span.last != Span{}.last && last < span.last;
        };
        if (endsEarly(m_options.rows, m_records.row()))
            m_table.notices << Tr::tr("The table ends at row %1.").arg(m_records.row());
        if (endsEarly(m_options.columns, m_maxColumnCount))
            m_table.notices << Tr::tr("The table ends at column %1.").arg(m_maxColumnCount);
    }

    BytesPtr m_text;
    ElementType m_type;
    const Context& m_context;
    TableOptions m_options;
    bool m_holdsNumbers;
    Dialect m_dialect;
    RecordReader m_records;
    TensorBuilder m_builder;
    Table m_table;
    std::vector<HeaderRow> m_headerRows;
    std::int64_t m_rowCount = 0;
    std::int64_t m_firstRow = 0;
    std::int64_t m_leadingEmptyColumns = 0; ///< Empty columns on the left.
    std::int64_t m_width = 0;
    std::int64_t m_maxColumnCount = 0;
    bool m_startsWithColumnNumbers = false;
    TableHeader m_header;
    bool m_isFirstColumnSequential = true; ///< Starts at m_firstIndex and increases by 1 per row.
    std::int64_t m_firstIndex = 0;
    std::int64_t m_emptyRow = 0; ///< The first empty row between data rows; -1 once it is reported.
};

} // namespace

Table readTable(const BytesPtr& bytes, ElementType type, const TableOptions& options, const Context& context)
{
    const BytesPtr text = convertToUtf8(bytes);
    if (sliceBytes(text, 0, std::min<std::uint64_t>(text->size(), 64))->readAll().contains('\0') &&
        getElementInfo(type).bits > 0)
        throwError(DiagnosticCode::InvalidTable,
                   Tr::tr("it is not text, or is UTF-16 without a byte-order mark. Save it as UTF-8 CSV."));
    return TableReader(text, type, options, context).read();
}

} // namespace lapidary
