#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace lapidary {

/// An immutable byte sequence that need not be in memory. Reads are thread-safe, and throw on failure.
class Bytes {
public:
    virtual ~Bytes() = default;

    virtual std::uint64_t size() const = 0;
    /// The range must lie within size().
    virtual void read(std::uint64_t offset, std::span<char> destination) const = 0;

    std::string readAll() const;
    /// Visits all bytes in order, in chunks of `chunkSize`; the last chunk may be shorter.
    void forEachChunk(size_t chunkSize, const std::function<void(std::string_view)>& visit) const;
};

using BytesPtr = std::shared_ptr<const Bytes>;

BytesPtr makeOwnedBytes(std::string bytes);
BytesPtr sliceBytes(BytesPtr source, std::uint64_t offset, std::uint64_t size);
/// Returns bytes that `read` computes on demand. `read` has the contract of Bytes::read().
BytesPtr makeComputedBytes(std::uint64_t size,
                           std::function<void(std::uint64_t offset, std::span<char> destination)> read);

} // namespace lapidary
