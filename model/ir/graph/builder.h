#pragma once

#include "model/ir/draft.h"
#include "model/tensor/value_type.h"

namespace lapidary {

/// Before this IR version, every initializer is listed among the inputs too.
constexpr int minIrVersionForNonInputInitializers = 4;

/// Adds nodes and constants to one scope of a draft. Nodes go to its end, so use it inside rewriteGraph().
class Builder {
public:
    Builder(Draft& draft, const Index& index, ScopeId scope = mainScope);

    /// Returns the draft's opset version of the default domain, importing it if necessary.
    int opset();
    /// Imports `domain` unless it is already imported. Returns the effective version.
    int import(const std::string& domain, int version);

    /// A standard operator with one output.
    onnx::NodeProto& addNode(const std::string& opType, const std::vector<std::string>& inputs,
                             const std::string& output);
    /// Like addNode(), with a unique output name derived from `stem`.
    onnx::NodeProto& addNodeWithUniqueOutput(const std::string& opType, const std::vector<std::string>& inputs,
                                             const std::string& stem);
    /// Passes `axes` as an input or an attribute, as the opset requires.
    onnx::NodeProto& addUnsqueeze(const std::string& input, const std::vector<std::int64_t>& axes,
                                  const std::string& output);

    /// Adds an initializer, or a Constant node in a function. Returns its unique name.
    std::string addConstant(const std::string& stem, const Tensor& tensor);
    std::string addIntegers(const std::string& stem, const std::vector<std::int64_t>& values);
    /// Sets the value_info of `name`.
    void declare(const std::string& name, const ValueType& type);
    /// Returns `baseName`, with a numeric suffix if a node of this scope has that name.
    std::string makeUniqueNodeName(const std::string& baseName);

private:
    Draft& m_draft;
    ScopeId m_scope;
    ScopeId m_root;
    std::unordered_set<std::string> m_nodeNames;
};

/// Returns `baseName`, with a numeric suffix if it is in `usedNames`, and inserts the result into `usedNames`.
std::string reserveUniqueName(const std::string& baseName, std::unordered_set<std::string>& usedNames);

void setDeclaration(onnx::ValueInfoProto& info, std::string_view name, const ValueType& type);

/// Returns the cleared attribute `name`, adding it if necessary.
onnx::AttributeProto& resetAttribute(onnx::NodeProto& node, const std::string& name,
                                     onnx::AttributeProto::AttributeType type);
void setInt(onnx::NodeProto& node, const std::string& name, std::int64_t value);
void setFloat(onnx::NodeProto& node, const std::string& name, double value);
void setInts(onnx::NodeProto& node, const std::string& name, const std::vector<std::int64_t>& values);
void setString(onnx::NodeProto& node, const std::string& name, const std::string& value);

/// Connects the input `use` to `source`. Throws if the name of `source` does not resolve to it in that scope.
void connectInput(Draft& draft, const Index& index, Use use, ValueId source);
/// Replaces every use of `value` with `source`, in subgraphs too, except as an output of its own scope.
void replaceAllUses(Draft& draft, const Index& index, ValueId value, ValueId source);
/// Overload for a value that the draft adds under a unique name.
void replaceAllUses(Draft& draft, const Index& index, ValueId value, const std::string& newName);

/// Renames each output of `scope` that refers to the value `id` to `name`.
void renameScopeOutput(Draft& draft, const Index& index, ScopeId scope, ValueId id, std::string_view name);
/// Renames the computed values `outputs` everywhere except in their scope's output list, so that new nodes can produce
/// the original names. Returns the new names.
std::map<ValueId, std::string> detachOutputs(Draft& draft, const Index& index, std::span<const ValueId> outputs,
                                             const std::string& suffix);

class Draft;

using Rename = std::function<void(std::string* name)>;

/// These visit the value names in the message itself, but not in its nested nodes or subgraphs.
void renameInNode(onnx::NodeProto& node, const Rename& rename);

void renameInGraph(onnx::GraphProto& graph, const Rename& rename);

using NewNames = std::map<ValueId, std::string>;

/// Throws DiagnosticError if two values in the same or nested scopes would have the same name.
void checkValueNameConflicts(const Index& index, const NewNames& names);

/// Updates every reference to the values: nodes, declarations, initializers, annotations, sharding and training.
void renameValues(Draft& draft, const Index& index, const NewNames& names);

} // namespace lapidary
