#include "model/ir/model.h"

#include "model/base/parallel.h"
#include "model/base/text.h"
#include "model/ir/draft.h"

namespace lapidary {
namespace {

void checkRankLimit(std::string_view name, int rank)
{
    if (rank > rankLimit)
        throwError(DiagnosticCode::LimitExceeded, Tr::tr("`%1` has %2 axes, and the limit is %3. Reduce its rank."),
                   name.substr(0, 200), formatCount(rank), formatCount(rankLimit));
}

void checkLimits(const onnx::GraphProto& graph, std::int64_t& nodes);

void checkLimits(const google::protobuf::RepeatedPtrField<onnx::NodeProto>& list, std::int64_t& nodes)
{
    checkNodeLimit(nodes += list.size());
    for (const onnx::NodeProto& node : list)
        forEachSubgraph(node,
                        [&](const auto& /*attribute*/, const onnx::GraphProto& graph) { checkLimits(graph, nodes); });
}

void checkLimits(const onnx::GraphProto& graph, std::int64_t& nodes)
{
    for (const auto* declarations : {&graph.input(), &graph.output(), &graph.value_info()}) {
        for (const onnx::ValueInfoProto& info : *declarations)
            checkRankLimit(info.name(), info.type().tensor_type().shape().dim_size());
    }
    checkLimits(graph.node(), nodes);
}

} // namespace

Skeleton::Skeleton()
    : m_arena(std::make_unique<google::protobuf::Arena>()),
      m_proto(google::protobuf::Arena::Create<onnx::ModelProto>(m_arena.get()))
{
}

Skeleton::Skeleton(const onnx::ModelProto& original) : Skeleton()
{
    *m_proto = original;
}

struct Model::Content {
    Skeleton skeleton;
    mutable std::once_flag indexed;
    mutable std::optional<Index> index;
    mutable AnalysisManager analyses;
};

Model::Model() : Model(Skeleton()) {}

Model::Model(Skeleton skeleton, SourceTable sources, SourceFilePtr origin) : m_origin(std::move(origin))
{
    SourceTable used;
    forEachMutableTensor(*skeleton, [&](onnx::TensorProto& tensor) {
        if (const auto id = findSourceId(tensor))
            used.insert(sources.extract(*id));
        else if (estimateInlinePayloadSize(tensor) >= largeTensorBytes && countPayloadFields(tensor) == 1)
            attachSource(tensor, {takePayload(tensor)}, used);
    });
    m_content = makeLargeShared<Content>(std::move(skeleton));
    m_sources = std::make_shared<SourceTable>(std::move(used));
}

Model::Model(const SerializedSnapshot& snapshot) : m_sources(snapshot.sources), m_origin(snapshot.origin)
{
    Skeleton skeleton;
    if (!skeleton->ParseFromString(std::string_view(qUncompress(snapshot.skeleton))))
        throw std::bad_alloc(); // this process serialized these bytes, so only allocation can fail
    m_content = makeLargeShared<Content>(std::move(skeleton));
}

const onnx::ModelProto& Model::skeleton() const
{
    return *m_content->skeleton;
}

const Index& Model::index() const
{
    std::call_once(m_content->indexed, [this] { m_content->index.emplace(skeleton()); });
    return *m_content->index;
}

AnalysisManager& Model::analyses() const
{
    return m_content->analyses;
}

QStringList Model::listSourcePaths() const
{
    QSet<QString> paths;
    if (m_origin)
        paths << m_origin->path();
    for (const auto& source : *m_sources | std::views::values) {
        if (source->file)
            paths << source->file->path();
    }
    return paths.values();
}

const TensorSource* Model::findTensorSource(const onnx::TensorProto& proto) const
{
    const auto id = findSourceId(proto);
    const auto found = id ? m_sources->find(*id) : m_sources->end();
    return found == m_sources->end() ? nullptr : found->second.get();
}

Tensor Model::tensor(const onnx::TensorProto& proto) const
{
    const TensorSource* source = findTensorSource(proto);
    if (source && source->diagnostic)
        throwError(*source->diagnostic);
    return source ? makeTensorFromProto(proto, source->payload) : makeTensorFromProto(proto);
}

Model Model::applyMutation(const std::function<void(Draft&)>& change) const
{
    Skeleton copy(skeleton());
    SourceTable sources = *m_sources;
    Draft draft(*this, *copy, sources);
    change(draft);
    return Model(std::move(copy), std::move(sources), m_origin);
}

Model Model::relocateSources(const SourceTable& moved, SourceFilePtr origin) const
{
    auto sources = std::make_shared<SourceTable>(*m_sources);
    for (auto& [id, source] : *sources) {
        if (const auto found = moved.find(id); found != moved.end())
            source = found->second;
    }
    Model result = *this;
    result.m_sources = std::move(sources);
    result.m_origin = std::move(origin);
    return result;
}

Model::SerializedSnapshot Model::serializeSnapshot() const
{
    const std::string bytes = skeleton().SerializeAsString();
    return {qCompress(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)), 1), m_sources, m_origin};
}

void checkNodeLimit(std::int64_t count)
{
    if (count > nodeLimit)
        throwError(
            DiagnosticCode::LimitExceeded,
            Tr::tr("it has more than %1 nodes, which is Lapidary's limit. Export it without unrolling its loops."),
            formatCount(nodeLimit));
}

void checkModelLimits(const onnx::ModelProto& model)
{
    std::int64_t nodes = 0;
    checkLimits(model.graph(), nodes);
    for (const onnx::FunctionProto& function : model.functions())
        checkLimits(function.node(), nodes);
    forEachTensor(model, [](const onnx::TensorProto& tensor) { checkRankLimit(tensor.name(), tensor.dims_size()); });
}

} // namespace lapidary
