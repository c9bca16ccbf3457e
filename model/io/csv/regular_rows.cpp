#include "model/io/csv/regular_rows.h"

#include "model/base/parallel.h"

namespace lapidary {
namespace {

/// Returns the offset after the next line feed, or the size of `text`.
std::uint64_t findNextLine(const BytesPtr& text, std::uint64_t offset)
{
    constexpr std::uint64_t readSize = 1 << 14;
    for (; offset < text->size(); offset += readSize) {
        const size_t found = sliceBytes(text, offset, std::min(readSize, text->size() - offset))->readAll().find('\n');
        if (found != std::string::npos)
            return offset + found + 1;
    }
    return text->size();
}

std::optional<TensorBuilder> parseBlock(const BytesPtr& block, const RegularRowFormat& format)
{
    TensorBuilder builder(format.type);
    const auto addCell = [&](std::string_view cell) { return builder.add(cell); };
    for (RecordReader records(block, format.delimiter, true); records.next();) {
        if (std::ssize(records.cells()) != format.width || records.getQuotedCellCount() > 0 ||
            !std::ranges::all_of(records.cells(), addCell))
            return std::nullopt;
    }
    return builder;
}

} // namespace

std::uint64_t addRegularRows(const BytesPtr& text, std::uint64_t offset, const RegularRowFormat& format,
                             TensorBuilder& builder, const Context& context)
{
    constexpr std::uint64_t blockSize = 1 << 19;
    const size_t batchSize = 8 * getThreadCount();
    for (bool isFirstBatch = true; offset < text->size(); isFirstBatch = false) {
        context.reportProgress(offset, text->size());
        std::vector<std::uint64_t> bounds{offset};
        while (bounds.size() <= batchSize && bounds.back() < text->size())
            bounds.push_back(findNextLine(text, bounds.back() + blockSize));
        std::vector<std::optional<TensorBuilder>> blocks(bounds.size() - 1);
        runInParallel(blocks.size(), [&](size_t index) {
            const BytesPtr block = sliceBytes(text, bounds[index], bounds[index + 1] - bounds[index]);
            // The caller reads a failed block again, and reports the error with its row and column.
            blocks[index] = catchErrors([&] { return parseBlock(block, format); }).value_or(std::nullopt);
        });
        if (isFirstBatch && blocks.front()) { // an estimate from one block, to avoid growing by copies
            const double blockCount =
                static_cast<double>(text->size() - offset) / static_cast<double>(bounds[1] - offset);
            builder.reserve(builder.count() +
                            std::llround(1.1 * blockCount * static_cast<double>(blocks.front()->count())));
        }
        for (const auto& [block, end] : std::views::zip(blocks, bounds | std::views::drop(1))) {
            if (!block)
                return offset;
            builder.append(*block);
            offset = end;
        }
    }
    return offset;
}

} // namespace lapidary
