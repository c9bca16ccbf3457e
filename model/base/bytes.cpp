#include "model/base/bytes.h"

#include "model/base/diagnostic.h"

namespace lapidary {
namespace {

class ComputedBytes final : public Bytes {
public:
    using Reader = std::function<void(std::uint64_t, std::span<char>)>;

    ComputedBytes(std::uint64_t size, Reader reader) : m_size(size), m_reader(std::move(reader)) {}

    std::uint64_t size() const override { return m_size; }

    void read(std::uint64_t offset, std::span<char> destination) const override
    {
        if (offset > m_size || destination.size() > m_size - offset)
            throwError(DiagnosticCode::TruncatedFile, Tr::tr("The data ends after %1 bytes, but %2 are needed."),
                       m_size, offset + destination.size());
        if (!destination.empty())
            m_reader(offset, destination);
    }

private:
    std::uint64_t m_size;
    Reader m_reader;
};

} // namespace

std::string Bytes::readAll() const
{
    std::string all(size(), '\0');
    read(0, all);
    return all;
}

void Bytes::forEachChunk(size_t chunkSize, const std::function<void(std::string_view)>& visit) const
{
    std::string buffer(std::min<std::uint64_t>(chunkSize, size()), '\0');
    for (std::uint64_t offset = 0; offset < size(); offset += chunkSize) {
        buffer.resize(std::min<std::uint64_t>(chunkSize, size() - offset));
        read(offset, buffer);
        visit(buffer);
    }
}

BytesPtr makeComputedBytes(std::uint64_t size, std::function<void(std::uint64_t, std::span<char>)> read)
{
    return std::make_shared<ComputedBytes>(size, std::move(read));
}

BytesPtr makeOwnedBytes(std::string bytes)
{
    const size_t size = bytes.size();
    return makeComputedBytes(size, [bytes = std::move(bytes)](std::uint64_t offset, std::span<char> destination) {
        bytes.copy(destination.data(), destination.size(), offset);
    });
}

BytesPtr sliceBytes(BytesPtr source, std::uint64_t offset, std::uint64_t size)
{
    return makeComputedBytes(size,
                             [source = std::move(source), offset](std::uint64_t start, std::span<char> destination) {
                                 source->read(offset + start, destination);
                             });
}

} // namespace lapidary
