#pragma once

#include "model/analysis/shape_inference.h"
#include "model/edits/descriptor.h"
#include "model/edits/result_check.h"
#include "model/ir/graph/builder.h"

namespace lapidary {

/// An attribute in text form, as entered by the user.
struct AttributeArgument {
    std::string name;
    /// One of getEditableAttributeTypes(). By default the existing attribute's, the schema's, or that of `value`.
    std::string type;
    QString value; ///< Lists are comma-separated; a tensor is "int64[2] 1, -1", a type "float32[N]".

    static constexpr std::array keys{"name", "type", "value"};
};

using AttributeType = onnx::AttributeProto::AttributeType;

std::span<const AttributeType> getEditableAttributeTypes();
/// "int", "floats"
std::string getAttributeTypeName(AttributeType type);

/// Text that setAttributes() parses losslessly; nullopt for a graph, a large tensor or another such value.
std::optional<QString> formatEditableAttribute(const onnx::AttributeProto& attribute);

/// `opset` is the version of the node's domain. Throws if an attribute's text is invalid for its type.
void setAttributes(Draft& draft, onnx::NodeProto& node, int opset, std::span<const AttributeArgument> arguments);

/// A list of AttributeArgument, each written as NAME[:TYPE]=VALUE.
EditParameter makeAttributeParameter(const char* key, const char* option);

/// Resolves the text in input `slot` of `node`, in `scope`, to a value name. The text is a value reference; empty, for
/// an omitted input; or `=` and a constant in the syntax of parseTypedTensor(), which is added to the graph. A constant
/// without an explicit type gets the element type that the operator expects in that slot.
void resolveInput(onnx::NodeProto& node, int slot, ScopeId scope, const Model& model, Builder& builder,
                  const Context& context);

/// Calls updateValueInfo() for every value, in any scope, whose name is in `names`.
EditResult updateValueInfo(const Model& model, const std::vector<std::string>& names, const Context& context);

// The text syntax for types and constants in edits.

/// Parses "float32", "float32[1,3,H,W]" or "int64[]". Throws DiagnosticError.
ValueType parseType(const QString& text);
/// The inverse of parseType(); empty unless `type` is a tensor with a known element type.
QString formatEditableType(const ValueType& type);
/// Parses "int64[2] 1, -1", "float16 [[1, 2]]" or, with the element type `defaultType`, "0.5". Throws DiagnosticError.
Tensor parseTypedTensor(const QString& text, ElementType defaultType);
/// Reshapes `tensor` to `dims`; a single element is broadcast. Throws DiagnosticError.
Tensor reshapeOrBroadcast(Tensor tensor, const std::vector<std::int64_t>& dims);

} // namespace lapidary
