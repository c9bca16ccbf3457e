#include "model/tensor/quantization/weight_quantization.h"

#include "model/tensor/float16.h"

#include <onnx/onnx_pb.h>

namespace lapidary {
namespace {

/// Visits `rowCount` rows at a time, or by default as many as fit the processor's cache.
void forEachRowRange(const Tensor& weight, std::int64_t rowCount, const Context& context,
                     const std::function<void(std::int64_t firstRow, std::span<float> values)>& visit)
{
    const std::int64_t rowLength = weight.count() / weight.dims[0];
    rowCount = rowCount > 0 ? rowCount : std::max<std::int64_t>(1, (1 << 16) / rowLength);
    std::vector<float> values;
    for (std::int64_t firstRow = 0; firstRow < weight.dims[0]; firstRow += rowCount) {
        context.throwIfCancelled();
        values.resize(std::min(rowCount, weight.dims[0] - firstRow) * rowLength);
        readFloats(weight, firstRow * rowLength, values);
        visit(firstRow, values);
    }
}

float findMaxAbsOrInfinity(std::span<const float> values)
{
    const FloatSummary summary = summarizeFloats(values);
    return std::isfinite(summary.sum) ? std::max(summary.maximum, -summary.minimum)
                                      : std::numeric_limits<float>::infinity();
}

} // namespace

std::vector<float> measureChannelMaxAbs(const Tensor& weight, size_t axis, bool includesPairSums,
                                        const Context& context)
{
    const std::int64_t rowLength = weight.count() / weight.dims[0];
    const std::int64_t kernelSize = rowLength / weight.dims[1];
    std::vector<float> maxAbsValues(axis == 0 ? weight.dims[0] : rowLength);
    std::vector<float> sums(rowLength);
    forEachRowRange(weight, 0, context, [&](std::int64_t row, std::span<const float> values) {
        for (; !values.empty(); values = values.subspan(rowLength), ++row) {
            const std::span<const float> elements = values.first(rowLength);
            if (axis == 1) {
                accumulateMaxAbs(elements, maxAbsValues);
                if (includesPairSums) { // `sums` holds the previous row
                    std::ranges::transform(sums, elements, sums.begin(), std::plus());
                    accumulateMaxAbs(sums, maxAbsValues);
                    std::ranges::copy(elements, sums.begin());
                }
                continue;
            }
            if (includesPairSums) { // the last channel precedes the first one of the next kernel position
                const auto end =
                    std::ranges::transform(elements, elements.subspan(kernelSize), sums.begin(), std::plus()).out;
                std::ranges::transform(elements.last(kernelSize).first(kernelSize - 1), elements.subspan(1), end,
                                       std::plus());
            }
            maxAbsValues[row] = std::max(findMaxAbsOrInfinity(elements), findMaxAbsOrInfinity(sums));
        }
    });
    return axis == 0 ? maxAbsValues
                     : mapToVector(maxAbsValues | std::views::chunk(rowLength / weight.dims[1]), std::ranges::max);
}

Tensor quantizeChannels(const Tensor& weight, size_t axis, std::span<const float> scales, int maxCode, SpoolFile& spool,
                        const Context& context, const RowErrorVisitor& visitErrors)
{
    const std::int64_t rowLength = weight.count() / weight.dims[0];
    std::vector<float> columnScales;
    for (const float scale : axis == 1 ? scales : std::span<const float>())
        columnScales.insert(columnScales.end(), rowLength / weight.dims[1], scale);
    const SpoolFile::Region region = spool.allocate(weight.count());
    std::vector<std::int8_t> codes;
    forEachRowRange(weight, 0, context, [&](std::int64_t firstRow, std::span<float> values) {
        codes.resize(values.size());
        for (std::int64_t offset = 0, row = firstRow; offset < std::ssize(values); offset += rowLength, ++row) {
            const std::span<const float> rowScales = axis == 0 ? scales.subspan(row, 1) : columnScales;
            const std::span<float> elements = values.subspan(offset, rowLength);
            quantizeFloats(elements, rowScales, {-maxCode, maxCode}, &codes[offset]);
            if (!visitErrors)
                continue;
            for (std::int64_t column = 0; column < rowLength; ++column)
                elements[column] =
                    static_cast<float>(codes[offset + column]) * rowScales[axis == 0 ? 0 : column] - elements[column];
            visitErrors(row, elements);
        }
        spool.write(region.offset + firstRow * rowLength, std::as_bytes(std::span(codes)));
    });
    return {weight.name, onnx::TensorProto::INT8, weight.dims, region.bytes};
}

std::optional<BlockedWeight> quantizeBlocks(const Tensor& matrix, std::int64_t blockSize, SpoolFile& spool,
                                            const Context& context)
{
    constexpr IntegerLimits limits{-8, 7};
    const std::int64_t columnCount = matrix.dims[1];
    const std::int64_t blockCount = (matrix.dims[0] + blockSize - 1) / blockSize;
    const SpoolFile::Region codeRegion = spool.allocate(computeRawSize(onnx::TensorProto::INT4, matrix.count()));
    const SpoolFile::Region scaleRegion = spool.allocate(computeRawSize(matrix.type, blockCount * columnCount));
    std::vector<float> scales(columnCount);
    std::vector<std::int8_t> codes;
    std::vector<std::uint8_t> packed;
    bool isFinite = true;
    forEachRowRange(matrix, blockSize, context, [&](std::int64_t firstRow, std::span<const float> block) {
        isFinite = isFinite && std::isfinite(summarizeFloats(block).sum);
        if (!isFinite)
            return;
        selectColumnScales(block, limits, scales);
        Tensor stored = makeFloatTensor({columnCount}, scales);
        if (matrix.type == onnx::TensorProto::FLOAT16) {
            stored = castToFloat16(stored, true);
            readFloats(stored, 0, scales);
        }
        const std::string raw = stored.bytes->readAll();
        spool.write(scaleRegion.offset + firstRow / blockSize * raw.size(), std::as_bytes(std::span(raw)));

        packed.resize((block.size() + 1) / 2);
        codes.assign(2 * packed.size(), 0);
        for (size_t offset = 0; offset < block.size(); offset += columnCount)
            quantizeFloats(block.subspan(offset, columnCount), scales, limits, &codes[offset]);
        packNibbles(codes, packed.data());
        spool.write(codeRegion.offset + firstRow * columnCount / 2, std::as_bytes(std::span(packed)));
    });
    if (!isFinite)
        return std::nullopt;
    return BlockedWeight{Tensor{matrix.name, onnx::TensorProto::INT4, matrix.dims, codeRegion.bytes},
                         Tensor{matrix.name, matrix.type, {blockCount, columnCount}, scaleRegion.bytes}};
}

} // namespace lapidary
