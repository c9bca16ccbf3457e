#pragma once

#include "model/base/spool_file.h"
#include "model/tensor/elements.h"
#include "model/tensor/quantization/kernels.h"

namespace lapidary {

// Symmetric quantization of a weight of rank 2 or more, a few rows at a time. `axis` is 0 or 1.

/// Infinite for a channel that has a non-finite element. With `includesPairSums`, it also covers the sum of each two
/// elements that are adjacent in a dot product, in which the input channel varies fastest.
std::vector<float> measureChannelMaxAbs(const Tensor& weight, size_t axis, bool includesPairSums,
                                        const Context& context);

/// Receives the index along axis 0, and that row's dequantized minus its original elements.
using RowErrorVisitor = std::function<void(std::int64_t row, std::span<const float> errors)>;

/// Returns int8 codes, with one of `scales` for each index along `axis`.
Tensor quantizeChannels(const Tensor& weight, size_t axis, std::span<const float> scales, int maxCode, SpoolFile& spool,
                        const Context& context, const RowErrorVisitor& visitErrors = {});

struct BlockedWeight {
    Tensor codes;  ///< int4
    Tensor scales; ///< Of the weight's type, for each `blockSize` rows of each column.
};

/// `blockSize` is even. Returns nullopt if the matrix has a non-finite element.
std::optional<BlockedWeight> quantizeBlocks(const Tensor& matrix, std::int64_t blockSize, SpoolFile& spool,
                                            const Context& context);

} // namespace lapidary
