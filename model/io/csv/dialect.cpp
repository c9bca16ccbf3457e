#include "model/io/csv/dialect.h"

#include "model/base/text.h"
#include "model/tensor/element_text.h"

namespace lapidary {
namespace {

bool isDigit(char character)
{
    return character >= '0' && character <= '9';
}

/// Returns the digits of a number such as "1,234,567"; nullopt unless they are in groups of three.
std::optional<std::string> removeDigitGrouping(std::string_view integerPart, std::string_view separator)
{
    std::string digits;
    for (const auto& [index, part] : std::views::enumerate(integerPart | std::views::split(separator))) {
        const std::string_view group(part);
        const bool fits = index == 0 ? !group.empty() && group.size() <= 3 && group[0] != '0' : group.size() == 3;
        if (!fits || !std::ranges::all_of(group, isDigit))
            return std::nullopt;
        digits += group;
    }
    return digits;
}

std::optional<std::string> normalizeDecimalMark(std::string_view cell, char decimalMark)
{
    const size_t start = std::ranges::find_if(cell, isDigit) - cell.begin();
    const size_t mark = std::min(cell.find(decimalMark), cell.size());
    const std::string_view otherMark = decimalMark == '.' ? "," : ".";
    std::string text(cell.substr(0, mark));
    if (start < mark) {
        const std::string_view integerPart = cell.substr(start, mark - start);
        for (const std::string_view separator : {otherMark.data(), " ", "'", "\u00a0", "\u202f", "\u2019"}) {
            if (const auto digits =
                    integerPart.contains(separator) ? removeDigitGrouping(integerPart, separator) : std::nullopt)
                text.replace(start, integerPart.size(), *digits);
        }
    }
    if (text.contains(otherMark) || cell.substr(mark).contains(otherMark) || cell.ends_with(','))
        return std::nullopt;
    return mark == cell.size() ? text : (text + '.').append(cell.substr(mark + 1));
}

bool isNumberWith(std::string_view cell, char decimalMark)
{
    const auto text = normalizeDecimalMark(cell, decimalMark);
    return text && isNumber(*text);
}

/// Statistics from parsing a sample with one delimiter.
struct DelimiterScore {
    std::int64_t digits = 0; ///< The digit count of the numeric cells.
    std::int64_t points = 0; ///< The count of cells that are numeric only with a decimal point.
    std::int64_t commas = 0;
    bool hasAmbiguousComma = false;

    DelimiterScore(const BytesPtr& sample, char delimiter)
    {
        for (RecordReader records(sample, delimiter, true); records.next();) {
            for (const std::string_view cell : records.cells()) {
                const bool withPoint = isNumberWith(cell, '.');
                const bool withComma = isNumberWith(cell, ',');
                digits += withPoint || withComma ? std::max<int>(std::ranges::count_if(cell, isDigit), 1) : 0;
                points += withPoint && !withComma;
                commas += withComma && !withPoint;
                hasAmbiguousComma = hasAmbiguousComma || (withPoint && withComma && cell.contains(','));
            }
        }
    }
};

/// "0,05" is one number, because a second column would not have a leading zero. So are "1,5E-03" from a spreadsheet and
/// "1,50e-03" from printf, but R writes the two cells 1 and 100000 as "1,1e+05".
bool isColumnOfDecimalCommas(const QString& sample)
{
    static const QRegularExpression decimalCommaPattern(R"(^[-+]?\d+,(0\d+|(\d+E|\d\d+e)[-+]\d+)\s*$|^-0,\d+\s*$)",
                                                        QRegularExpression::MultilineOption);
    static const QRegularExpression counterexamplePattern(R"(\d,[^\n]*,|\d\.\d|\d,[ -])");
    return sample.contains(decimalCommaPattern) && !sample.contains(counterexamplePattern);
}

bool isIndexName(std::string_view cell)
{
    static const QRegularExpression pattern(R"(\A(|index|Unnamed: \d+|row\.?names?)\z)",
                                            QRegularExpression::CaseInsensitiveOption);
    return toQt(cell).contains(pattern);
}

bool isColumnName(std::string_view cell)
{
    return !cell.empty() && !Dialect::isNumberCell(cell);
}

/// Words, or pandas' default names 0, 1, 2…
bool areColumnNames(std::span<const std::string> cells)
{
    size_t column = 0;
    return std::ranges::all_of(cells, isColumnName) ||
           std::ranges::all_of(cells, [&](const std::string& cell) { return cell == std::to_string(column++); });
}

} // namespace

Dialect Dialect::detect(const BytesPtr& text, std::optional<char> delimiter, std::optional<char> decimalMark)
{
    constexpr std::uint64_t sampleSize = 1 << 15;
    std::string head = sliceBytes(text, 0, std::min(text->size(), sampleSize))->readAll();
    if (head.size() < text->size()) // a truncated number would distort the scores
        head.resize(std::min(head.size(), head.contains('\n') ? head.rfind('\n') : head.find_last_of(",;\t \r")));
    const BytesPtr sample = makeOwnedBytes(head);

    std::string candidates = ",\t;| ";
    if (delimiter)
        candidates = {*delimiter};
    else if (decimalMark == ',' || (!decimalMark && isColumnOfDecimalCommas(QString::fromUtf8(head))))
        candidates = "\t;| ,";
    std::optional<DelimiterScore> best;
    Dialect dialect;
    for (const char candidate : candidates) {
        const DelimiterScore score(sample, candidate);
        // "224 320" could be one number, but spreadsheets group thousands with a non-breaking space.
        const bool winsTie = candidate == ' ' && head.contains(' ') && head.find_first_of(",;\t|") == std::string::npos;
        if (!best || score.digits > best->digits || (winsTie && score.digits == best->digits)) {
            best = score;
            dialect.delimiter = candidate;
        }
    }
    if (decimalMark)
        dialect.decimalMark = *decimalMark;
    else if (best->points > 0 || best->commas > 0)
        dialect.decimalMark = best->points >= best->commas ? '.' : ',';
    else if (dialect.delimiter == ';' && best->hasAmbiguousComma) // a semicolon delimiter implies decimal commas
        dialect.decimalMark = ',';
    return dialect;
}

char Dialect::detectStringDelimiter(const BytesPtr& text)
{
    constexpr std::int64_t maxRowCount = 200;
    const auto countColumns = [&](char delimiter) {
        std::set<size_t> counts;
        for (RecordReader records(text, delimiter, false); records.next() && records.row() <= maxRowCount;) {
            if (!records.isBlank())
                counts.insert(records.cells().size());
        }
        return counts.size() == 1 ? *counts.begin() : 0;
    };
    // The comma is selected unless another delimiter splits every row into the same, larger number of cells.
    return std::ranges::max({',', ';', '\t'}, {},
                            [&](char delimiter) { return std::max<size_t>(countColumns(delimiter), 1); });
}

std::optional<std::string> Dialect::normalizeNumber(std::string_view cell) const
{
    if (decimalMark != 0)
        return normalizeDecimalMark(cell, decimalMark);
    if (isAmbiguous(cell))
        return std::nullopt;
    return normalizeDecimalMark(cell, isNumberWith(cell, '.') ? '.' : ',');
}

bool Dialect::isNumberCell(std::string_view cell)
{
    return isNumberWith(cell, '.') || isNumberWith(cell, ',');
}

bool Dialect::isAmbiguous(std::string_view cell) const
{
    return decimalMark == 0 && cell.contains(',') && isNumberWith(cell, '.') && isNumberWith(cell, ',');
}

TableHeader detectTableHeader(const BytesPtr& text, char delimiter)
{
    constexpr std::int64_t maxRow = 200;
    std::vector<std::string> header;
    std::int64_t headerRow = 0;
    bool isHeaderQuoted = false;
    for (RecordReader records(text, delimiter, true); records.next() && records.row() <= maxRow;) {
        std::span<const std::string_view> cells = records.cells();

        // A delimiter at the end of every row adds no column.
        while (header.size() == cells.size() && header.size() > 1 && header.back().empty() && cells.back().empty()) {
            header.pop_back();
            cells = cells.first(header.size());
        }
        if (records.isBlank() || cells.empty() || cells[0].starts_with('#'))
            continue;
        const bool hasNumber = std::ranges::any_of(cells, Dialect::isNumberCell);
        const bool hasLabel = !cells[0].empty() && cells.size() > 1 && !header.empty();
        const std::span names = std::span(header).subspan(header.empty() ? 0 : 1);
        if (hasLabel && header.size() == cells.size() && isIndexName(header[0]) && areColumnNames(names) &&
            (hasNumber || !std::ranges::all_of(cells, isColumnName)))
            return {headerRow, std::ssize(cells), true};
        // R's write.table() writes no name for the row labels, and quotes them.
        if (hasLabel && hasNumber && isHeaderQuoted && header.size() + 1 == cells.size() &&
            records.startsWithQuotedCell() && records.getQuotedCellCount() == 1)
            return {headerRow, std::ssize(cells), true};
        const bool isNamed = !header.empty() && std::ranges::all_of(header, isColumnName);
        const bool mayBeHeader = header.empty() && cells.size() > 1 && cells[0].empty();
        if ((hasNumber && !mayBeHeader) || (isNamed && cells.size() == 1 && cells[0].empty()))
            return isNamed ? TableHeader{headerRow, header.size() == cells.size() ? std::ssize(cells) : 0}
                           : TableHeader();
        header.assign(cells.begin(), cells.end());
        headerRow = records.row();
        isHeaderQuoted = records.getQuotedCellCount() == cells.size();
    }
    return {};
}

} // namespace lapidary
