#include "model/ir/traversal.h"

#include "model/base/text.h"
#include "model/tensor/value_type.h"

namespace lapidary {
namespace {

struct TensorVisitor {
    const std::function<void(const onnx::TensorProto&)>& visit;

    void operator()(const onnx::TensorProto& tensor) const { visit(tensor); }

    void operator()(const onnx::SparseTensorProto& sparse) const
    {
        if (sparse.has_values())
            visit(sparse.values());
        if (sparse.has_indices())
            visit(sparse.indices());
    }

    void operator()(const onnx::AttributeProto& attribute) const
    {
        if (attribute.has_t())
            visit(attribute.t());
        if (attribute.has_sparse_tensor())
            (*this)(attribute.sparse_tensor());
        if (attribute.has_g())
            (*this)(attribute.g());
        visitAll(attribute.tensors(), attribute.sparse_tensors(), attribute.graphs());
    }

    void operator()(const onnx::NodeProto& node) const { visitAll(node.attribute()); }

    void operator()(const onnx::GraphProto& graph) const
    {
        visitAll(graph.node(), graph.initializer(), graph.sparse_initializer());
    }

    void operator()(const onnx::FunctionProto& function) const
    {
        visitAll(function.node(), function.attribute_proto());
    }

    void operator()(const onnx::TrainingInfoProto& training) const
    {
        (*this)(training.initialization());
        (*this)(training.algorithm());
    }

    void visitAll(const auto&... lists) const { (std::ranges::for_each(lists, *this), ...); }
};

template <typename T>
QString formatItem(const T& item)
{
    if constexpr (std::is_arithmetic_v<T>)
        return toQt(std::format("{}", item));
    else if constexpr (std::same_as<T, std::string>)
        return toQt(item);
    else if constexpr (std::same_as<T, onnx::GraphProto>)
        return Tr::tr("graph (nodes: %1)").arg(item.node_size());
    else if constexpr (std::same_as<T, onnx::TypeProto>)
        return formatType(convertTypeFromProto(item));
    else
        return formatType(getTensorType(item));
}

} // namespace

void forEachSubgraph(const onnx::NodeProto& node,
                     const std::function<void(const onnx::AttributeProto&, const onnx::GraphProto&)>& visit)
{
    for (const onnx::AttributeProto& attribute : node.attribute()) {
        if (attribute.has_g())
            visit(attribute, attribute.g());
        for (const onnx::GraphProto& graph : attribute.graphs())
            visit(attribute, graph);
    }
}

void forEachTensor(const onnx::ModelProto& model, const std::function<void(const onnx::TensorProto&)>& visit)
{
    const TensorVisitor visitor{visit};
    visitor(model.graph());
    visitor.visitAll(model.functions(), model.training_info());
}

void forEachMutableTensor(onnx::ModelProto& model, const std::function<void(onnx::TensorProto&)>& visit)
{
    // The traversal visits only tensors that are present, so all belong to the mutable model.
    forEachTensor(model, [&](const onnx::TensorProto& tensor) { visit(const_cast<onnx::TensorProto&>(tensor)); });
}

void forEachMutableAttribute(onnx::ModelProto& model,
                             const std::function<void(const onnx::NodeProto*, onnx::AttributeProto&)>& visit)
{
    const auto visitNodes = [&](this const auto& self,
                                const google::protobuf::RepeatedPtrField<onnx::NodeProto>& nodes) -> void {
        for (const onnx::NodeProto& node : nodes) {
            for (const onnx::AttributeProto& attribute : node.attribute())
                visit(&node, const_cast<onnx::AttributeProto&>(attribute));
            forEachSubgraph(node,
                            [&](const auto& /*attribute*/, const onnx::GraphProto& graph) { self(graph.node()); });
        }
    };
    visitNodes(model.graph().node());
    for (onnx::FunctionProto& function : *model.mutable_functions()) {
        visitNodes(function.node());
        for (onnx::AttributeProto& attribute : *function.mutable_attribute_proto())
            visit(nullptr, attribute);
    }
    for (const onnx::TrainingInfoProto& training : model.training_info()) {
        visitNodes(training.initialization().node());
        visitNodes(training.algorithm().node());
    }
}

const onnx::AttributeProto* findAttribute(const onnx::NodeProto& node, std::string_view name)
{
    const auto found = std::ranges::find(node.attribute(), name, &onnx::AttributeProto::name);
    return found == node.attribute().end() ? nullptr : &*found;
}

std::int64_t getIntAttribute(const onnx::NodeProto& node, std::string_view name, std::int64_t defaultValue)
{
    const onnx::AttributeProto* attribute = findAttribute(node, name);
    return attribute ? attribute->i() : defaultValue;
}

double getFloatAttribute(const onnx::NodeProto& node, std::string_view name, double defaultValue)
{
    const onnx::AttributeProto* attribute = findAttribute(node, name);
    return attribute ? attribute->f() : defaultValue;
}

bool isQuantizing(const onnx::NodeProto& node)
{
    return node.op_type().ends_with("uantizeLinear");
}

bool isOperatorNameMatch(std::string_view name, const onnx::NodeProto& node)
{
    return name == node.op_type() || name == getQualifiedOperatorName(node);
}

std::string getQualifiedOperatorName(const onnx::NodeProto& node)
{
    return isDefaultDomain(node.domain()) ? node.op_type() : node.domain() + '.' + node.op_type();
}

QString formatAttribute(const onnx::AttributeProto& attribute, int maxItems)
{
    const auto list = [maxItems](const auto& items) {
        const QStringList texts =
            mapToStrings(items | std::views::take(maxItems), [](const auto& item) { return formatItem(item); });
        return texts.join(", ") + (items.size() > maxItems ? ", …" : "");
    };
    if (!attribute.ref_attr_name().empty())
        return u'@' + toQt(attribute.ref_attr_name());
    switch (attribute.type()) {
    case onnx::AttributeProto::FLOAT:
        return formatItem(attribute.f());
    case onnx::AttributeProto::INT:
        return formatItem(attribute.i());
    case onnx::AttributeProto::STRING:
        return formatItem(attribute.s());
    case onnx::AttributeProto::TENSOR:
        return formatItem(attribute.t());
    case onnx::AttributeProto::GRAPH:
        return formatItem(attribute.g());
    case onnx::AttributeProto::SPARSE_TENSOR:
        return formatItem(attribute.sparse_tensor());
    case onnx::AttributeProto::TYPE_PROTO:
        return formatItem(attribute.tp());
    case onnx::AttributeProto::FLOATS:
        return list(attribute.floats());
    case onnx::AttributeProto::INTS:
        return list(attribute.ints());
    case onnx::AttributeProto::STRINGS:
        return list(attribute.strings());
    case onnx::AttributeProto::TENSORS:
        return list(attribute.tensors());
    case onnx::AttributeProto::GRAPHS:
        return list(attribute.graphs());
    case onnx::AttributeProto::SPARSE_TENSORS:
        return list(attribute.sparse_tensors());
    case onnx::AttributeProto::TYPE_PROTOS:
        return list(attribute.type_protos());
    default:
        return {};
    }
}

const onnx::OperatorSetIdProto* findImport(const OpsetImports& imports, std::string_view domain)
{
    const auto found = std::ranges::find_if(imports, [&](const onnx::OperatorSetIdProto& entry) {
        return entry.domain() == domain || (isDefaultDomain(domain) && isDefaultDomain(entry.domain()));
    });
    return found == imports.end() ? nullptr : &*found;
}

int getIrVersionForOpset(int opset)
{
    constexpr std::array firstOpsetsFromIr4{9, 10, 11, 12, 15, 19, 21, 23, 24, 25};
    return 3 + static_cast<int>(std::ranges::count_if(firstOpsetsFromIr4, [&](int first) { return first <= opset; }));
}

int getMaxOpsetForIrVersion(std::int64_t irVersion)
{
    int opset = 21;
    while (opset > 8 && getIrVersionForOpset(opset) > irVersion)
        --opset;
    return opset;
}

} // namespace lapidary
