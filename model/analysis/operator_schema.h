#pragma once

#include "model/base/context.h"
#include "model/ir/index.h"
#include "model/tensor/value_type.h"

/// libonnx's operator schemas, from the worker. The first call of each function may throw a DiagnosticError.

namespace lapidary {

/// One version of an operator.
struct OperatorSchema {
    struct Parameter {
        enum class Arity { One, Optional, Variadic };

        std::string name;
        std::string description;
        Arity arity = Arity::One;
        /// Parameters that share it have one type. Empty if each item of a variadic parameter has its own.
        std::string typeVariable;
        /// For tensors, sequences and optionals: a bit for each element type that they may have.
        std::array<std::uint64_t, 3> elements{};

        void allow(const ValueType& type);
        /// Also true if too little is known of the type.
        bool accepts(const ValueType& type) const;
        /// The only element type that it takes, or int64 for an index; otherwise 0.
        ElementType getImpliedElementType() const;
        auto tie(this auto& self)
        {
            return std::tie(self.name, self.description, self.arity, self.typeVariable, self.elements);
        }
    };
    struct Attribute {
        std::string name;
        std::string description;
        int type = 0; ///< An onnx::AttributeProto::AttributeType.
        bool isRequired = false;
        onnx::AttributeProto defaultValue;

        auto tie(this auto& self)
        {
            return std::tie(self.name, self.description, self.type, self.isRequired, self.defaultValue);
        }
    };

    std::string domain;
    std::string name;
    int since = 0;
    bool isDeprecated = false;
    int minOutputCount = 0;
    std::string text; ///< Markdown. Only fetchDocumentedSchema() fills it and the descriptions.
    std::vector<Parameter> inputs;
    std::vector<Parameter> outputs;
    std::vector<Attribute> attributes; ///< Sorted by name.

    /// These return null if there is none. A variadic parameter covers all the slots that follow.
    const Parameter* input(size_t slot) const;
    const Parameter* output(size_t slot) const;
    const Attribute* attribute(std::string_view attributeName) const;
    /// The formal name of a node's input or output.
    static std::string getParameterName(const std::vector<Parameter>& parameters, size_t slot);

    auto tie(this auto& self)
    {
        return std::tie(self.domain, self.name, self.since, self.isDeprecated, self.minOutputCount, self.text,
                        self.inputs, self.outputs, self.attributes);
    }
};

/// Every version of every operator, sorted by domain, name and version.
std::span<const OperatorSchema> listOperatorSchemas();
/// Null if the node's domain has no such operator in `opset`.
const OperatorSchema* findOperatorSchema(const onnx::NodeProto& node, int opset);
/// The opset that introduced the node's operator; 0 if it is not a standard one.
int findFirstOpset(const onnx::NodeProto& node);
/// With its documentation. Returns nothing if there is no such operator, or if the worker fails.
std::optional<OperatorSchema> fetchDocumentedSchema(const std::string& domain, const std::string& name, int opset);

struct OperatorName {
    std::string domain;
    std::string name;
    int version = 1; ///< The opset version of `domain`: the model's, or the one to import.
};

/// The operators that a model's opsets have, and then its functions.
std::vector<OperatorName> listOperators(const Index& index);

/// A node whose operator may have an ONNX function body.
struct BodyRequest {
    onnx::NodeProto node;
    std::vector<onnx::TypeProto> inputTypes;
    int opset = 0;

    auto tie(this auto& self) { return std::tie(self.node, self.inputTypes, self.opset); }
};

/// For each request, the function body, which imports its own opset. It has no nodes if there is no body.
std::vector<onnx::FunctionProto> getOperatorBodies(const std::vector<BodyRequest>& requests, const Context& context);

} // namespace lapidary
