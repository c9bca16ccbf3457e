#include "model/io/csv/table.h"

#include "model/base/parallel.h"
#include "model/tensor/element_text.h"
#include "model/tensor/elements.h"

namespace lapidary {
namespace {

/// Leading apostrophes are skipped, so that a string that starts with one round-trips.
bool needsFormulaGuard(std::string_view text)
{
    const size_t start = text.find_first_not_of("' ");
    return start != text.npos && std::string_view("=+-@\t\r\n").contains(text[start]);
}

/// Inserts ".0", because "1,1e+05" and "-0,1" would parse as one number with a decimal comma.
char* insertDecimalPoint(char* start, char* end)
{
    const std::string_view text(start, end);
    if (text.contains('.') || (text != "-0" && !text.contains('e')))
        return end;
    char* position = start + std::min(text.find('e'), text.size());
    std::copy_backward(position, end, end + 2);
    std::ranges::copy(std::string_view(".0"), position);
    return end + 2;
}

void writeStrings(const Tensor& tensor, std::int64_t width, char delimiter, Sink& sink)
{
    for (const auto& [index, text] : std::views::enumerate(*tensor.strings)) {
        std::string cell = needsFormulaGuard(text) ? "\"'" : "\"";
        for (const char character : text)
            cell.append(character == '"' ? 2 : 1, character);
        sink.write(cell + '"' + ((index + 1) % width == 0 ? '\n' : delimiter));
    }
}

} // namespace

void writeTable(const Tensor& tensor, const TableStyle& style, Sink& sink, const Context& context)
{
    const Tensor cells = style.showsBits ? viewAsComponents(tensor) : tensor;
    const std::int64_t total = cells.count();
    if (total == 0)
        return;
    const std::int64_t width = (tensor.dims.empty() ? 1 : tensor.dims.back()) * (total / tensor.count());
    if (tensor.strings) {
        writeStrings(tensor, width, style.delimiter, sink);
        return;
    }
    constexpr std::int64_t chunkLength = 1 << 14;
    const ElementInfo& info = getElementInfo(cells.type);
    const auto print = style.showsBits ? printBits : printElement;
    const bool isDecimalCommaAmbiguous = width == 2 && info.kind == ElementInfo::Kind::Float && !style.showsBits;
    const auto printChunk = [&](std::int64_t first, std::string& text) {
        const std::int64_t count = std::min(chunkLength, total - first);
        const std::string raw = readRaw(cells, first, count);
        text.resize_and_overwrite(count * (maxElementTextLength + 3), [&](char* begin, size_t) {
            char* end = begin;
            for (std::int64_t i = 0, column = first % width; i < count; ++i) {
                char* start = end;
                end = print(info, raw.data(), i, end);
                if (isDecimalCommaAmbiguous)
                    end = insertDecimalPoint(start, end);
                column = column + 1 == width ? 0 : column + 1;
                *end++ = column == 0 ? '\n' : style.delimiter;
            }
            return end - begin;
        });
    };
    std::vector<std::string> texts(8 * getThreadCount());
    for (std::int64_t first = 0; first < total; first += chunkLength * std::ssize(texts)) {
        context.reportProgress(first, total);
        texts.resize(std::min(std::ssize(texts), (total - first + chunkLength - 1) / chunkLength));
        runInParallel(texts.size(), [&](size_t index) { printChunk(first + (chunkLength * index), texts[index]); });
        for (const std::string& text : texts)
            sink.write(text);
    }
}

std::string_view removeFormulaGuard(std::string_view cell)
{
    return cell.starts_with('\'') && needsFormulaGuard(cell) ? cell.substr(1) : cell;
}

} // namespace lapidary
