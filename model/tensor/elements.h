#pragma once

#include "model/base/context.h"
#include "model/tensor/element_type.h"

namespace lapidary {

// Reads, creates and casts elements of any type. All of these functions can throw a DiagnosticError.

using Dims = std::vector<std::int64_t>;
constexpr std::int64_t allElements = std::numeric_limits<std::int64_t>::max();

/// Returns the magnitude of a complex element, and parses a string as a number.
std::vector<double> readReals(const Tensor& tensor, std::int64_t first = 0, std::int64_t count = allElements);
/// Fills `destination` with the real elements from index `first` on. It is faster than readReals().
void readFloats(const Tensor& tensor, std::int64_t first, std::span<float> destination);
/// Throws if int64 cannot represent a value exactly, such as 0.5.
Dims readIntegers(const Tensor& tensor, std::int64_t first = 0, std::int64_t count = allElements);
/// Returns the shortest text that round-trips.
QString formatElement(const Tensor& tensor, std::int64_t index);
/// Returns the element's bits, or the bytes of a string, in hexadecimal.
QString formatBits(const Tensor& tensor, std::int64_t index);
/// Returns the raw storage of `count` elements from index `first`, aligned to bit 0.
std::string readRaw(const Tensor& tensor, std::int64_t first, std::int64_t count);

/// Converts lazily, so an unrepresentable value throws when it is read, and the error names it. Floats round to
/// nearest; overflow, a fraction cast to an integer and a discarded imaginary part are errors.
Tensor castTensor(const Tensor& tensor, ElementType type);
/// Returns `tensor` with its elements loaded into memory.
Tensor materializeTensor(Tensor tensor);
/// Views a complex tensor as floats with a last axis of size 2. Returns any other tensor unchanged.
Tensor viewAsComponents(Tensor tensor);

Tensor makeTensorFromReals(ElementType type, Dims dims, std::span<const double> values);
Tensor makeTensorFromIntegers(ElementType type, Dims dims, std::span<const std::int64_t> values);
Tensor makeFloatTensor(Dims dims, std::span<const float> values);
/// Parses elements in the format of formatElement(), or as entered by a user.
Tensor makeTensorFromTexts(ElementType type, Dims dims, const QStringList& texts);

/// Returns the raw storage of `count` elements from index `first`. `count` is small, which bounds memory use.
using ElementRangeReader = std::function<std::string(std::int64_t first, std::int64_t count)>;
/// Returns a tensor whose elements `readRange` computes on every read.
Tensor makeComputedTensor(std::string name, ElementType type, Dims dims, ElementRangeReader readRange);
/// The raw storage of `values` as `type`.
std::string encodeReals(ElementType type, std::span<const double> values);

/// The elements at `indices` as a rank-1 tensor in memory; a negative index yields zero bits. Coalesces reads.
Tensor gather(const Tensor& tensor, std::span<const std::int64_t> indices, const Context& context = {});

/// A strided view: each element's index is `start` plus the dot product of its coordinates and `strides`.
struct Block {
    Dims dims;
    Dims strides;
    std::int64_t start = 0;
};

/// Copies a small block of `tensor` into memory, with the dimensions of `block`.
Tensor gatherBlock(const Tensor& tensor, const Block& block, const Context& context = {});

constexpr std::int64_t samplingThreshold = 1 << 22;
/// Returns evenly spaced chunks of a tensor with more than samplingThreshold elements, or a smaller tensor unchanged.
Tensor sampleTensor(const Tensor& tensor, const Context& context = {});

/// Returns the row-major strides, in elements.
Dims listIndices(std::int64_t count); ///< 0 … `count` - 1
Dims computeStrides(const Dims& dims);
/// Converts the flat `index` to one coordinate per axis.
Dims unravelIndex(std::int64_t index, const Dims& dims);
std::int64_t ravelIndex(const Dims& position, const Dims& dims);

/// Like gatherBlock(), but faster for reordering an entire tensor.
Tensor copyStrided(const Tensor& tensor, Dims dims, const Dims& strides, std::int64_t start = 0);

} // namespace lapidary
