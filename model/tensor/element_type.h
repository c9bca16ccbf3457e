#pragma once

#include "model/base/bytes.h"

#include <optional>
#include <vector>

namespace lapidary {

/// A value of onnx::TensorProto::DataType. It is an integer, because newer ONNX versions may add types.
using ElementType = std::int32_t;

struct ElementInfo {
    enum class Kind { Unknown, Bool, Signed, Unsigned, Float, Complex, String };

    ElementType type = 0;
    std::string_view name; ///< The NumPy name: "float32".
    Kind kind = Kind::Unknown;
    int bits = 0;       ///< In raw storage; 0 for strings.
    int typedField = 0; ///< The number of the TensorProto field that holds it in typed storage.

    bool isInteger() const { return kind == Kind::Signed || kind == Kind::Unsigned; }
};

/// All 26 types.
std::span<const ElementInfo> getElementTypes();
/// The kind is Unknown for a type that this version does not support.
const ElementInfo& getElementInfo(ElementType type);
std::string getElementTypeName(ElementType type);
/// Accepts Lapidary's names and ONNX's ("float", "DOUBLE"), case-insensitively.
std::optional<ElementType> findElementType(std::string_view name);

/// The product of `dims`; nullopt if one is negative or it exceeds 2^56, so that sizes in bits cannot overflow.
std::optional<std::int64_t> countElements(std::span<const std::int64_t> dims);
/// Returns the size in bytes of `count` elements in raw storage.
std::uint64_t computeRawSize(ElementType type, std::int64_t count);

/// A dense tensor, cheap to copy. Its elements may be stored on disk.
struct Tensor {
    std::string name;
    ElementType type = 0;
    std::vector<std::int64_t> dims;
    /// Laid out as ONNX's raw_data: row-major, little-endian, small types packed. Null for strings.
    BytesPtr bytes;
    std::shared_ptr<const std::vector<std::string>> strings;

    std::int64_t count() const { return countElements(dims).value_or(0); }
};

} // namespace lapidary
