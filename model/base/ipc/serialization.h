#pragma once

#include "model/base/diagnostic.h"

#include <google/protobuf/message_lite.h>
#include <tuple>

namespace lapidary {

// Serializes and deserializes requests and responses for a worker process from the same build. Supports trivially
// copyable types, strings, protobuf messages, optionals, vectors, pairs, tuples, and structs that list their members
// in `auto tie(this auto& self) { return std::tie(self.a, self.b); }`.

namespace serialization {

template <typename T>
concept Tied = requires(T value) { value.tie(); };
template <typename T>
concept TupleLike = requires { sizeof(std::tuple_size<T>); };
template <typename T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;

template <typename T>
void write(std::string& out, const T& value)
{
    if constexpr (Tied<T>) {
        write(out, value.tie());
    } else if constexpr (TupleLike<T>) {
        std::apply([&](const auto&... items) { (write(out, items), ...); }, value);
    } else if constexpr (std::same_as<T, QString>) {
        write(out, value.toStdString());
    } else if constexpr (std::derived_from<T, google::protobuf::MessageLite>) {
        write(out, value.SerializeAsString());
    } else if constexpr (std::same_as<T, std::string>) {
        write(out, value.size());
        out += value;
    } else if constexpr (Optional<T>) {
        write(out, value.has_value());
        if (value)
            write(out, *value);
    } else if constexpr (std::ranges::sized_range<T>) {
        write(out, static_cast<size_t>(value.size()));
        for (const typename T::value_type& item : value)
            write(out, item);
    } else {
        static_assert(std::is_trivially_copyable_v<T>);
        out.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
}

inline std::string_view takeBytes(std::string_view& in, size_t size)
{
    if (size > in.size())
        throwError(DiagnosticCode::WorkerFailure, Tr::tr("The worker process returned an incomplete response."));
    return std::exchange(in, in.substr(size)).substr(0, size);
}

template <typename T>
void read(std::string_view& in, T& value);

template <typename T>
T readValue(std::string_view& in)
{
    T value{};
    read(in, value);
    return value;
}

template <typename T>
void read(std::string_view& in, T& value)
{
    if constexpr (Tied<T>) {
        auto members = value.tie();
        read(in, members);
    } else if constexpr (TupleLike<T>) {
        std::apply([&](auto&... items) { (read(in, items), ...); }, value);
    } else if constexpr (std::same_as<T, QString>) {
        value = QString::fromUtf8(takeBytes(in, readValue<size_t>(in)));
    } else if constexpr (std::derived_from<T, google::protobuf::MessageLite>) {
        if (!value.ParseFromString(takeBytes(in, readValue<size_t>(in))))
            throwError(DiagnosticCode::LimitExceeded,
                       Tr::tr("The model is nested too deeply to pass to the worker process."));
    } else if constexpr (std::same_as<T, std::string>) {
        value = takeBytes(in, readValue<size_t>(in));
    } else if constexpr (Optional<T>) {
        if (readValue<bool>(in))
            read(in, value.emplace());
    } else if constexpr (std::ranges::sized_range<T>) {
        const auto count = readValue<size_t>(in);
        value.reserve(std::min(count, in.size()));
        for (size_t i = 0; i < count; ++i)
            value.push_back(readValue<typename T::value_type>(in));
    } else {
        std::memcpy(&value, takeBytes(in, sizeof value).data(), sizeof value);
    }
}

} // namespace serialization

template <typename... Values>
std::string serialize(const Values&... values)
{
    std::string out;
    (serialization::write(out, values), ...);
    return out;
}

template <typename... Values>
void deserialize(std::string_view in, Values&... values)
{
    (serialization::read(in, values), ...);
}

template <typename T>
T deserializeAs(std::string_view in)
{
    return serialization::readValue<T>(in);
}

/// The first command-line argument of a worker process.
constexpr auto serveArgument = "--serve";
/// Makes it load libonnx's schemas while it waits for its first request.
constexpr auto loadSchemasArgument = "--load-schemas";

/// Precedes the service name and the request body.
struct RequestHeader {
    std::uint64_t nameSize;
    std::uint64_t size;
};

/// Precedes each message from the worker process.
struct FrameHeader {
    enum class Kind : std::int64_t {
        Progress, ///< The body is a double.
        Response,
        Diagnostic,
        Crash, ///< The body is the NodeId that was being processed.
    };

    Kind kind;
    std::uint64_t size;
};

} // namespace lapidary
