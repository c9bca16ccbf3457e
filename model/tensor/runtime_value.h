#pragma once

#include "model/tensor/element_type.h"

#include <QStringList>

namespace lapidary {

/// The content of a tensor file, or an input or output of a model: a tensor, or a container of RuntimeValues.
struct RuntimeValue {
    enum class Kind { Tensor, Sequence, Map, Optional };

    Kind kind = Kind::Tensor;
    Tensor tensor;                   ///< A map's keys. Its name is the name of a container too.
    std::vector<RuntimeValue> items; ///< A map's values, in the order of its keys. An optional has one or none.

    static RuntimeValue fromTensor(Tensor tensor) { return {Kind::Tensor, std::move(tensor)}; }
    bool isTensor() const { return kind == Kind::Tensor; }
};

/// One of the tensors in a RuntimeValue.
struct Leaf {
    QString path; ///< The access path: "[2]", "[0][cat]". Empty if the RuntimeValue is a tensor.
    Tensor tensor;
    QStringList keys; ///< For a map of single-element values, which forms one leaf: the key of each.
};

std::vector<Leaf> flattenTensors(const RuntimeValue& runtimeValue);

/// "float32 1×3×224×224"
QString describe(const Tensor& tensor);
/// Like the Tensor overload, or "a sequence of 3 items".
QString describe(const RuntimeValue& runtimeValue);

} // namespace lapidary
