
#include "model/tensor/element_codec.h"
#include "model/tensor/payload.h"

namespace lapidary {
namespace {

/// Visits the source index of every element of a strided copy, in order.
template <typename Visit>
void forEachStrided(std::span<const std::int64_t> dims, std::span<const std::int64_t> strides, std::int64_t start,
                    Visit& visit)
{
    if (dims.empty()) {
        visit(start);
        return;
    }
    for (std::int64_t i = 0; i < dims[0]; ++i) {
        if (dims.size() == 1)
            visit(start + (i * strides[0]));
        else
            forEachStrided(dims.subspan(1), strides.subspan(1), start + (i * strides[0]), visit);
    }
}

/// The index in the dense tensor and the index among the values, sorted.
using SparseEntries = std::vector<std::pair<std::int64_t, std::int64_t>>;

SparseEntries collectSparseEntries(const Tensor& values, const Tensor& indices, const Dims& dims)
{
    const auto total = countElements(dims);
    const Dims limits = indices.dims.size() == 2 ? dims : Dims{total.value_or(0)};
    const Dims coordinates = readIntegers(indices);
    if (!total || coordinates.size() != values.count() * limits.size())
        throwError(DiagnosticCode::InvalidTensor,
                   Tr::tr("The indices of the sparse tensor `%1` do not match its values and dimensions."),
                   values.name);
    SparseEntries entries;
    auto coordinate = coordinates.begin();
    for (std::int64_t value = 0; value < values.count(); ++value) {
        std::int64_t index = 0;
        for (const std::int64_t limit : limits) {
            if (*coordinate < 0 || *coordinate >= limit)
                throwError(DiagnosticCode::InvalidTensor,
                           Tr::tr("The sparse tensor `%1` has the index %2, outside its dimensions."), values.name,
                           *coordinate);
            index = (index * limit) + *coordinate++;
        }
        entries.emplace_back(index, value);
    }
    std::ranges::sort(entries);
    return entries;
}

} // namespace

Tensor gather(const Tensor& tensor, std::span<const std::int64_t> indices, const Context& context)
{
    Tensor result{tensor.name, tensor.type, {std::ssize(indices)}};
    if (tensor.strings) {
        auto strings = std::make_shared<std::vector<std::string>>();
        for (const std::int64_t index : indices)
            strings->push_back(index < 0 ? std::string() : tensor.strings->at(index));
        result.strings = std::move(strings);
        return result;
    }
    std::vector<std::pair<std::int64_t, size_t>> requests; // source index, destination index
    requests.reserve(indices.size());
    for (size_t slot = 0; slot < indices.size(); ++slot) {
        if (indices[slot] >= 0)
            requests.emplace_back(indices[slot], slot);
    }
    if (!std::ranges::is_sorted(requests))
        std::ranges::stable_sort(requests, {}, [](const auto& item) { return item.first; });

    constexpr std::int64_t maxGap = 512;
    constexpr std::int64_t maxReadLength = 1 << 16;
    const int bits = getElementInfo(tensor.type).bits;
    std::string raw(computeRawSize(tensor.type, result.count()), '\0');
    for (size_t begin = 0; begin < requests.size();) {
        context.throwIfCancelled();
        const std::int64_t first = requests[begin].first;
        size_t end = begin + 1;
        while (end < requests.size() && requests[end].first - requests[end - 1].first <= maxGap &&
               requests[end].first - first < maxReadLength)
            ++end;
        const std::string chunk = readRaw(tensor, first, requests[end - 1].first - first + 1);
        for (; begin < end; ++begin)
            copyElement(bits, chunk.data(), requests[begin].first - first, raw.data(), requests[begin].second);
    }
    result.bytes = makeOwnedBytes(std::move(raw));
    return result;
}

Tensor gatherBlock(const Tensor& tensor, const Block& block, const Context& context)
{
    Dims indices;
    auto appendIndex = [&](std::int64_t index) { indices.push_back(index); };
    forEachStrided(block.dims, block.strides, block.start, appendIndex);
    Tensor result = gather(tensor, indices, context);
    result.dims = block.dims;
    return result;
}

Tensor sampleTensor(const Tensor& tensor, const Context& context)
{
    constexpr std::int64_t chunkCount = 128;
    constexpr std::int64_t chunkLength = 512;
    const Block sampleBlock{{chunkCount, chunkLength}, {tensor.count() / chunkCount, 1}};
    return tensor.count() > samplingThreshold ? gatherBlock(tensor, sampleBlock, context) : tensor;
}

Dims listIndices(std::int64_t count)
{
    return {std::from_range, std::views::iota(std::int64_t{0}, count)};
}

Dims computeStrides(const Dims& dims)
{
    Dims strides(dims.size());
    if (!std::ranges::contains(dims, 0)) // if one dimension is 0, the product of the others may overflow
        std::exclusive_scan(dims.rbegin(), dims.rend(), strides.rbegin(), std::int64_t{1}, std::multiplies());
    return strides;
}

Dims unravelIndex(std::int64_t index, const Dims& dims)
{
    Dims position = computeStrides(dims);
    for (const auto& [coordinate, size] : std::views::zip(position, dims))
        coordinate = coordinate == 0 ? 0 : index / coordinate % size;
    return position;
}

std::int64_t ravelIndex(const Dims& position, const Dims& dims)
{
    return std::inner_product(position.begin(), position.end(), computeStrides(dims).begin(), std::int64_t{0});
}

Tensor copyStrided(const Tensor& tensor, Dims dims, const Dims& strides, std::int64_t start)
{
    Tensor result{tensor.name, tensor.type, std::move(dims)};
    if (result.count() == 0)
        return Tensor{result.name, result.type, result.dims, tensor.bytes, tensor.strings};
    if (tensor.strings)
        return gatherBlock(tensor, {result.dims, strides, start});
    const std::string source = tensor.bytes->readAll();
    std::string raw(computeRawSize(tensor.type, result.count()), '\0');
    auto copy = [&, bits = getElementInfo(tensor.type).bits, slot = size_t{0}](std::int64_t index) mutable {
        copyElement(bits, source.data(), index, raw.data(), slot++);
    };
    forEachStrided(result.dims, strides, start, copy);
    result.bytes = makeOwnedBytes(std::move(raw));
    return result;
}

Tensor densifyTensor(const Tensor& values, const Tensor& indices, Dims dims)
{
    const auto entries = std::make_shared<const SparseEntries>(collectSparseEntries(values, indices, dims));
    const auto readDenseRange = [values, entries](std::int64_t first, std::int64_t count) {
        Dims sources(count, -1);
        for (auto entry = std::ranges::lower_bound(*entries, std::pair(first, std::int64_t{0}));
             entry != entries->end() && entry->first < first + count; ++entry)
            sources[entry->first - first] = entry->second;
        return gather(values, sources);
    };
    if (!values.strings)
        return makeComputedTensor(values.name, values.type, std::move(dims), [readDenseRange](auto first, auto count) {
            return readDenseRange(first, count).bytes->readAll();
        });

    constexpr std::int64_t maxStrings = 1 << 24; // strings are held in memory
    Tensor dense{values.name, values.type, std::move(dims)};
    if (dense.count() > maxStrings)
        throwError(DiagnosticCode::LimitExceeded,
                   Tr::tr("The sparse tensor `%1` has too many strings to convert to a dense tensor."), values.name);
    dense.strings = readDenseRange(0, dense.count()).strings;
    return dense;
}

} // namespace lapidary
