#include "model/io/csv/dialect.h"

namespace lapidary {

RecordReader::RecordReader(BytesPtr text, char delimiter, bool holdsNumbers, Context context)
    : m_text(std::move(text)), m_delimiter(delimiter), m_holdsNumbers(holdsNumbers), m_context(std::move(context))
{
    readMore();
    if (!m_buffer.contains('\n') && m_buffer.find('\r') < m_buffer.size() - 1)
        m_lineBreak = '\r';
}

bool RecordReader::next()
{
    size_t end = findRowEnd();
    while (end == std::string::npos && readMore())
        end = findRowEnd();
    if (m_start >= m_buffer.size())
        return false;
    end = std::min(end, m_buffer.size());
    std::string_view line = std::string_view(m_buffer).substr(m_start, end - m_start);
    m_start = end + 1;
    while (line.ends_with('\r'))
        line.remove_suffix(1);
    ++m_row;
    split(line);
    return true;
}

void RecordReader::skipRows(std::int64_t rowCount, std::uint64_t offset)
{
    m_row += rowCount;
    m_offset = offset;
    m_buffer.clear();
    m_start = 0;
}

bool RecordReader::readMore()
{
    if (m_offset == m_text->size())
        return false;
    m_context.reportProgress(m_offset, m_text->size());
    m_buffer.erase(0, std::exchange(m_start, 0));
    constexpr size_t minReadSize = 1 << 18;
    const size_t kept = m_buffer.size();
    const size_t count = std::min<std::uint64_t>(std::max(minReadSize, kept), m_text->size() - m_offset);
    m_buffer.resize(kept + count);
    m_text->read(m_offset, std::span(m_buffer).subspan(kept));
    m_offset += count;
    return true;
}

size_t RecordReader::findRowEnd() const
{
    const std::string_view text = m_buffer;
    size_t end = text.find(m_lineBreak, m_start);
    for (size_t at = m_start; end != text.npos;) {
        const size_t quote = text.substr(0, end).find('"', at);
        if (quote == text.npos)
            break;
        at = quote + 1;
        // Only a quote at the start of a cell begins a quoted cell: 5" is a length.
        const char before = quote == m_start ? m_delimiter : text[quote - 1];
        if (before != m_delimiter && before != '"' && !isPadding(before))
            continue;
        at = text.find('"', at);
        if (at == text.npos)
            return text.npos;
        if (++at > end)
            end = text.find(m_lineBreak, at);
    }
    return end;
}

bool RecordReader::isPadding(char character) const
{
    if (character == ' ' || character == '\t')
        return m_delimiter == ' ' || (m_holdsNumbers && character != m_delimiter);
    return m_holdsNumbers && (character == '[' || character == ']');
}

void RecordReader::split(std::string_view line)
{
    m_cells.clear();
    m_unquoted.clear();
    while (true) {
        while (!line.empty() && isPadding(line.front()))
            line.remove_prefix(1);
        if (m_delimiter == ' ' && line.empty())
            return;
        const bool isQuoted = line.starts_with('"');
        std::string_view cell = isQuoted ? takeQuoted(line) : std::string_view();
        const size_t end = m_delimiter == ' ' ? line.find_first_of(" \t") : line.find(m_delimiter);
        std::string_view rest = line.substr(0, end);
        while (!rest.empty() && isPadding(rest.back()))
            rest.remove_suffix(1);
        if (!isQuoted)
            cell = rest;
        else if (!rest.empty())
            cell = m_unquoted.back() += rest;
        m_cells.push_back(cell);
        if (end == line.npos)
            return;
        line.remove_prefix(end + 1);
    }
}

std::string_view RecordReader::takeQuoted(std::string_view& line)
{
    std::string& cell = m_unquoted.emplace_back();
    while (true) {
        const size_t close = line.find('"', 1);
        if (close == line.npos) { // unterminated, so the quote is part of the text
            cell += std::exchange(line, {});
            return cell;
        }
        cell += line.substr(1, close - 1);
        line.remove_prefix(close + 1);
        if (!line.starts_with('"'))
            break;
        cell += '"';
    }
    if (m_holdsNumbers)
        cell = QByteArrayView(cell).trimmed().toByteArray().toStdString();
    return cell;
}

} // namespace lapidary
