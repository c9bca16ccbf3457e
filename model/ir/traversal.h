#pragma once

#include <QString>

#include <algorithm>
#include <functional>
#include <onnx/onnx_pb.h>

namespace lapidary {

/// Visits the graphs that a node holds in its attributes: the branches of If, the bodies of Loop and Scan.
void forEachSubgraph(const onnx::NodeProto& node,
                     const std::function<void(const onnx::AttributeProto&, const onnx::GraphProto&)>& visit);

/// Visits every tensor of a model: initializers and attributes, sparse ones too, in subgraphs, functions and training.
void forEachTensor(const onnx::ModelProto& model, const std::function<void(const onnx::TensorProto&)>& visit);
void forEachMutableTensor(onnx::ModelProto& model, const std::function<void(onnx::TensorProto&)>& visit);

/// Visits every attribute in the same scopes. The node is null for the default value of a function's attribute.
void forEachMutableAttribute(onnx::ModelProto& model,
                             const std::function<void(const onnx::NodeProto*, onnx::AttributeProto&)>& visit);

const onnx::AttributeProto* findAttribute(const onnx::NodeProto& node, std::string_view name);

std::int64_t getIntAttribute(const onnx::NodeProto& node, std::string_view name, std::int64_t defaultValue);
double getFloatAttribute(const onnx::NodeProto& node, std::string_view name, double defaultValue);

inline bool isDefaultDomain(std::string_view domain)
{
    return domain.empty() || domain == "ai.onnx";
}

/// Returns "ai.onnx" for the empty domain.
inline std::string getDomainDisplayName(const std::string& domain)
{
    return domain.empty() ? "ai.onnx" : domain;
}

/// Whether `node` is the standard operator `opType`.
inline bool isOp(const onnx::NodeProto& node, std::string_view opType)
{
    return node.op_type() == opType && isDefaultDomain(node.domain());
}

inline bool isAnyOp(const onnx::NodeProto& node, std::initializer_list<std::string_view> opTypes)
{
    return isDefaultDomain(node.domain()) && std::ranges::contains(opTypes, node.op_type());
}

/// Whether it is QuantizeLinear, DequantizeLinear or their kin, in any domain.
bool isQuantizing(const onnx::NodeProto& node);

/// Whether `name` is the node's operator, with or without its domain.
bool isOperatorNameMatch(std::string_view name, const onnx::NodeProto& node);

std::string getQualifiedOperatorName(const onnx::NodeProto& node);

/// Formats an attribute's value at full precision: "0.5", "1, 1", "NOTSET". Tensors and graphs are summarized. A list
/// is truncated with "…" after `maxItems`.
QString formatAttribute(const onnx::AttributeProto& attribute, int maxItems = 64);

using OpsetImports = google::protobuf::RepeatedPtrField<onnx::OperatorSetIdProto>;

/// The highest default-domain opset whose changes Lapidary supports.
constexpr int maxKnownOpset = 27;
/// Earlier opsets have different broadcasting rules, and runtimes no longer support them.
constexpr int minTargetOpset = 7;
constexpr int minIrVersion = 3;

/// Null if the domain is not imported. "" and "ai.onnx" are one domain.
const onnx::OperatorSetIdProto* findImport(const OpsetImports& imports, std::string_view domain);

/// Returns the IR version released with `opset`.
int getIrVersionForOpset(int opset);
/// Returns the highest opset released with `irVersion`, capped at one that runtimes widely support.
int getMaxOpsetForIrVersion(std::int64_t irVersion);

} // namespace lapidary
