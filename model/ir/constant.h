#pragma once

#include "model/ir/model.h"

namespace lapidary {

/// A value whose elements the model stores: an initializer, dense or sparse, or the output of a Constant node.
struct Constant {
    // Exactly one of these three is set.
    const onnx::TensorProto* dense = nullptr;
    const onnx::SparseTensorProto* sparse = nullptr;
    const onnx::AttributeProto* literal = nullptr; ///< value_float, value_ints and the like.
    /// The initializer is only the default of a graph input. Before IR version 4, every initializer is an input.
    bool isOverridable = false;

    ElementType getElementType() const;
    std::vector<std::int64_t> getDims() const;
    /// The elements are read on demand. Throws a DiagnosticError if they are unavailable.
    Tensor readTensor(const Model& model) const;
};

/// Returns nullopt for a computed value, for noId, and for a Constant node that refers to a function's attribute.
std::optional<Constant> findConstant(const Index& index, ValueId id);

// Two common questions to findConstant().
/// Null unless the constant is stored as a dense tensor.
const onnx::TensorProto* findDenseConstant(const Index& index, ValueId id);
/// The elements that the value has in every run. Sparse constants are excluded, because reading one expands it.
std::optional<Tensor> findConstantTensor(const Model& model, ValueId id);

/// Returns the initializer or constant from which `id` is derived independently of the graph inputs, or noId.
ValueId findSourceConstant(const Index& index, ValueId id);

std::vector<ValueId> findAllWeights(const Index& index);
/// Returns the value's elements, read on demand, under its name. Throws a DiagnosticError if they are unavailable.
Tensor readWeightTensor(const Model& model, ValueId id);

/// Replaces the weights with zeros, so that the model can be shared without its learned parameters. Scalars and short
/// lists are preserved, because they hold shapes, axes and scales.
Model zeroWeights(const Model& model);

struct DequantizedWeight {
    Tensor tensor; ///< float32, computed lazily. Packed weights are unpacked, which changes their dimensions.
    QString scaleName;
};

/// Dequantizes a weight with a consumer's scale and zero point; nullopt if none has a compatible constant scale.
std::optional<DequantizedWeight> dequantize(const Model& model, ValueId id);

} // namespace lapidary
