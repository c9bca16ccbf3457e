#pragma once

#include "model/ir/shapes/shapes.h"

#include <variant>

namespace lapidary {

using Sizes = std::vector<Expr>;
using SymbolicType = BasicType<Expr>;

/// A floating-point number that equals an integer expression divided by a positive integer, such as a size times 0.5.
struct Ratio {
    Expr numerator;
    std::int64_t denominator = 1;

    bool operator==(const Ratio&) const = default;
};

/// One element of a small tensor: unknown, an integer or boolean expression, a floating-point constant, or a Ratio.
using Element = std::variant<std::monostate, Expr, double, Ratio>;
using Elements = std::vector<Element>;

struct UnknownOrigin {
    InferredType::UnknownReason reason = InferredType::UnknownReason::None;
    NodeId node = noId;
};

/// The inferred type and elements of a value. Every dimension is an expression; an unknown one is an Expr::unknown().
struct AbstractValue {
    SymbolicType type;
    std::shared_ptr<const Elements> elements;    ///< In row-major order; set only if the shape is static.
    const onnx::TensorProto* constant = nullptr; ///< Set for a constant whose data is stored in the skeleton.
    UnknownOrigin unknownOrigin;                 ///< Why the type or the rank is unknown.

    const Sizes* dims() const { return type.shape ? &*type.shape : nullptr; }
    /// Returns nullopt unless every element is a known integer expression.
    std::optional<Sizes> getIntegerElements() const;
    /// Returns nullopt unless every element is an integer constant.
    std::optional<Dims> getIntegers() const;
};

Sizes toSizes(std::span<const std::int64_t> numbers);
std::optional<Dims> toNumbers(std::span<const Expr> dims);

AbstractValue makeAbstractTensor(const onnx::TensorProto& tensor);
/// A one-dimensional int64 tensor.
AbstractValue makeAbstractList(const Sizes& items);
/// Returns nullopt unless every element is a numeric constant.
std::optional<onnx::TensorProto> toConstantTensor(const AbstractValue& value);

/// A relation that a node requires between two sizes, and that cannot be decided from their expressions.
struct Constraint {
    enum class Kind {
        Equal,
        Broadcast,    ///< Equal, or either is 1.
        AtLeast,      ///< `first` ≥ `second`.
        ElementCount, ///< Equal, and the sizes are element counts.
        TableLength,  ///< AtLeast, and `first` is the length of a learned table.
    };
    struct Side {
        Expr size;
        int slot = -1; ///< The index of the node input that has this size; -1 for an attribute.
        int axis = -1; ///< -1 if the size is not a dimension of that input.
    };

    Kind kind = Kind::Equal;
    Side first;
    Side second;
    NodeId node = noId;

    bool isInequality() const { return kind == Kind::AtLeast || kind == Kind::TableLength; }
    /// Returns whether the constraint holds, or nullopt if that depends on the values of the symbols.
    std::optional<bool> tryEvaluate() const;
    Constraint substituteSymbols(const std::function<std::optional<Expr>(const Atom&)>& replacement) const;
    /// Returns the error message for a violation. It names the node, and the weight that determines the size, if any.
    QString formatViolation(const Index& index) const;
};

} // namespace lapidary
