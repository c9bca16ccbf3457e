#pragma once

#include "model/backend/inference/abstract_value.h"

/// Arithmetic on the elements of small tensors. A result that cannot be determined exactly is unknown.
namespace lapidary::element_math {

Element add(const Element& left, const Element& right);
Element subtract(const Element& left, const Element& right);
Element multiply(const Element& left, const Element& right);
Element divide(const Element& left, const Element& right);
Element power(const Element& left, const Element& right);
/// The result has the sign of the divisor, as in Python.
Element modulo(const Element& left, const Element& right);
/// The result has the sign of the dividend, as in C.
Element remainder(const Element& left, const Element& right);
Element computeMin(const Element& left, const Element& right);
Element computeMax(const Element& left, const Element& right);

Element equal(const Element& left, const Element& right);
Element less(const Element& left, const Element& right);
Element logicalAnd(const Element& left, const Element& right);
Element logicalNot(const Element& value);

Element negate(const Element& value);
Element roundDown(const Element& value);
Element computeSqrt(const Element& value);

/// Converts `value` to the element type `type`.
Element castTo(const Element& value, ElementType type);

} // namespace lapidary::element_math
