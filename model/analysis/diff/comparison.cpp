#include "model/analysis/diff/comparison.h"

#include "model/analysis/shape_inference.h"
#include "model/analysis/summary/summary.h"
#include "model/base/text.h"
#include "model/ir/constant.h"
#include "model/tensor/comparison/value_error.h"

namespace lapidary {
namespace {

using Kind = Change::Kind;

QString formatNodeName(const Index& index, NodeId id)
{
    const onnx::NodeProto& node = *index.node(id).proto;
    return toQt(!node.name().empty() ? node.name()
                                     : node.op_type() + (node.output().empty() ? "" : " → " + node.output(0)));
}

QString formatNodeCall(const onnx::NodeProto& node)
{
    return toQt(getQualifiedOperatorName(node) + '(' +
                std::ranges::to<std::string>(node.input() | std::views::join_with(std::string_view(", "))) + ')');
}

/// An output is displayed with its declared type, which may be less specific than the inferred one.
ValueType getDisplayedType(const Snapshot& snapshot, ValueId id)
{
    const Index& index = snapshot.model.index();
    const ValueType declared = getDeclaredType(index, id);
    const bool isOutput = index.value(id).isOutput && index.value(id).scope == mainScope;
    return isOutput && getInnermostShape(declared) ? declared : snapshot.shapes->type(id);
}

/// Formats a small tensor as its elements, and a larger one as its type.
QString formatTensorPreview(const Tensor& tensor)
{
    constexpr int maxListed = 8;
    if (tensor.count() > maxListed || tensor.dims.size() > 1)
        return formatType({TypeKind::Tensor, tensor.type, makeStaticShape(tensor.dims)});
    QStringList items;
    for (std::int64_t i = 0; i < tensor.count(); ++i)
        items << formatElement(tensor, i);
    return tensor.dims.empty() ? items.front() : u'[' + items.join(", ") + u']';
}

std::map<QString, QString> collectModelProperties(const Model& model)
{
    const onnx::ModelProto& proto = model.skeleton();
    std::map<QString, QString> properties{
        {Tr::tr("IR version"), QString::number(proto.ir_version())},
        {Tr::tr("Producer"), toQt(proto.producer_name() + ' ' + proto.producer_version())},
        {Tr::tr("Domain"), toQt(proto.domain())},
        {Tr::tr("Model version"), QString::number(proto.model_version())},
        {Tr::tr("Description"), toQt(proto.doc_string())},
        {Tr::tr("Graph name"), toQt(proto.graph().name())}};
    for (const auto& opset : proto.opset_import())
        properties[Tr::tr("Opset %1").arg(getDomainDisplayName(opset.domain()))] = QString::number(opset.version());
    for (const auto& entry : proto.metadata_props())
        properties[Tr::tr("Metadata %1").arg(entry.key())] = toQt(entry.value());
    return properties;
}

class ChangeFinder {
public:
    ChangeFinder(Comparison& comparison, const Context& context)
        : m_result(comparison), m_before(comparison.before.model.index()), m_after(comparison.after.model.index()),
          m_matching(comparison.matching), m_context(context), m_compared(m_after.values().size())
    {
    }

    void run()
    {
        compareProperties();
        for (const auto list : {&Scope::inputs, &Scope::outputs}) {
            compareInterface(m_before.scope(mainScope).*list, m_after.scope(mainScope).*list,
                             list == &Scope::inputs ? Tr::tr("Inputs") : Tr::tr("Outputs"));
            for (const ValueId id : m_after.scope(mainScope).*list)
                compareValue(id);
        }
        // Outputs are identified by name, even if a new node now produces them.
        for (const ValueId later : m_after.scope(mainScope).outputs) {
            const ValueId earlier = m_before.find(m_after.value(later).name);
            if (earlier != noId && m_before.value(earlier).isOutput && m_matching.values.before[later] != earlier)
                compareTypes(earlier, later);
        }
        for (NodeId id = 0; id < std::ssize(m_after.nodes()); ++id) {
            m_context.reportProgress(id, m_after.nodes().size());
            compareNode(id);
            for (const auto list : {&Node::inputs, &Node::outputs})
                std::ranges::for_each(m_after.node(id).*list, [this](ValueId value) { compareValue(value); });
        }
        for (ValueId id = 0; id < std::ssize(m_after.values()); ++id)
            compareValue(id);
        for (ScopeId id = mainScope + 1; id < std::ssize(m_after.scopes()); ++id)
            compareInnerScope(id);
        reportRemovedItems();
    }

private:
    void add(Change change) { m_result.changes.push_back(std::move(change)); }

    void compareProperties()
    {
        std::map<QString, std::pair<QString, QString>> both;
        for (const auto& [name, text] : collectModelProperties(m_result.before.model))
            both[name].first = text;
        for (const auto& [name, text] : collectModelProperties(m_result.after.model))
            both[name].second = text;
        for (const auto& [name, texts] : both) {
            if (texts.first != texts.second)
                add({Kind::Property, name, {texts.first}, {texts.second}});
        }
    }

    /// Reports inputs and outputs that were added, removed or reordered. compareValue() compares their types.
    void compareInterface(const std::vector<ValueId>& earlier, const std::vector<ValueId>& later, const QString& name)
    {
        const auto isSame = [&](ValueId beforeId, ValueId afterId) {
            return m_matching.values.after[beforeId] == afterId ||
                   m_before.value(beforeId).name == m_after.value(afterId).name;
        };
        const auto names = [](const Index& index, const std::vector<ValueId>& ids) {
            return index.getNames(ids).join(", ");
        };
        if (!std::ranges::equal(earlier, later, isSame))
            add({Kind::Property, name, {names(m_before, earlier)}, {names(m_after, later)}});
    }

    void compareInnerScope(ScopeId later)
    {
        if (m_matching.scopes.before[later] == noId)
            return;
        const Scope& previous = m_before.scope(m_matching.scopes.before[later]);
        const Scope& current = m_after.scope(later);
        const QString name = current.function ? toQt(current.function->name())
                                              : formatNodeName(m_after, current.owner) + u' ' + toQt(current.attribute);
        compareInterface(previous.inputs, current.inputs, Tr::tr("Inputs of %1").arg(name));
        compareInterface(previous.outputs, current.outputs, Tr::tr("Outputs of %1").arg(name));
        const auto formatDefaults = [](const Scope& scope) {
            QStringList texts =
                mapToStrings(scope.function->attribute_proto(), [&](const onnx::AttributeProto& attribute) {
                    return toQt(attribute.name()) + " = " + formatAttribute(attribute, std::numeric_limits<int>::max());
                });
            texts.sort();
            return texts.join(", ");
        };
        if (previous.function && current.function && formatDefaults(previous) != formatDefaults(current))
            add({Kind::Property,
                 Tr::tr("Defaults of %1").arg(name),
                 {formatDefaults(previous)},
                 {formatDefaults(current)}});
    }

    void compareValue(ValueId later)
    {
        if (later == noId || m_compared[later])
            return;
        m_compared[later] = true;
        const ValueId earlier = m_matching.values.before[later];
        const QString name = toQt(m_after.value(later).name);
        if (earlier == noId) {
            if (m_after.value(later).isInitializer())
                add({Kind::Weight, name, {}, {formatType(getDisplayedType(m_result.after, later)), noId, later}});
            return;
        }
        if (m_before.value(earlier).name != m_after.value(later).name)
            add({Kind::Name, name, {toQt(m_before.value(earlier).name), noId, earlier}, {name, noId, later}});
        compareTypes(earlier, later);
        const Change weight{Kind::Weight, name, {.value = earlier}, {.value = later}};
        if (findDenseConstant(m_before, earlier) && findDenseConstant(m_after, later))
            compareTensors(*findDenseConstant(m_before, earlier), *findDenseConstant(m_after, later), weight);
        const auto* oldSparse = m_before.value(earlier).sparseInitializer;
        const auto* newSparse = m_after.value(later).sparseInitializer;
        if (oldSparse && newSparse && !compareTensors(oldSparse->values(), newSparse->values(), weight))
            compareTensors(oldSparse->indices(), newSparse->indices(), weight);
    }

    void compareTypes(ValueId earlier, ValueId later)
    {
        const QString name = toQt(m_after.value(later).name);
        const ValueType current = getDisplayedType(m_result.after, later);
        const ValueType previous = getDisplayedType(m_result.before, earlier);
        const bool showsTypes =
            formatTypeName(previous) != formatTypeName(current) || !previous.shape || !current.shape;
        const auto side = [&](const ValueType& type, ValueId id) {
            return Change::Side{showsTypes ? formatType(type) : formatShape(type.shape), noId, id,
                                getInnermostShape(type)};
        };
        if (previous != current)
            add({Kind::Shape, name, side(previous, earlier), side(current, later)});
    }

    /// Adds `change` and returns true if the tensors differ.
    bool compareTensors(const onnx::TensorProto& earlier, const onnx::TensorProto& later, Change change)
    {
        const bool hasSameTypeAndShape =
            earlier.data_type() == later.data_type() && std::ranges::equal(earlier.dims(), later.dims());
        const bool sharesElements = findSourceId(earlier) ? findSourceId(earlier) == findSourceId(later)
                                                          : earlier.has_raw_data() && later.has_raw_data() &&
                                                                earlier.raw_data() == later.raw_data();
        if (hasSameTypeAndShape && sharesElements)
            return false;
        const Result<bool> differs = catchErrors([&] {
            const Tensor previous = m_result.before.model.tensor(earlier);
            const Tensor current = m_result.after.model.tensor(later);
            change.before.text = formatTensorPreview(previous);
            change.after.text = formatTensorPreview(current);
            if (previous.dims != current.dims)
                return true;
            const MaxDifference largest = findMaxDifference(previous, current, m_context.removeProgressCallback());
            change.largestDifference = largest.size;
            return largest.mismatchCount > 0 || !hasSameTypeAndShape;
        });
        m_context.throwIfCancelled();
        if (!differs)
            change.after.text = Tr::tr("not compared: %1").arg(differs.error().message);
        if (differs.value_or(true))
            add(std::move(change));
        return differs.value_or(true);
    }

    void compareNode(NodeId later)
    {
        const NodeId earlier = m_matching.nodes.before[later];
        const Node& current = m_after.node(later);
        if (earlier == noId) {
            add({Kind::NodeAdded, formatNodeName(m_after, later), {}, {formatNodeCall(*current.proto), later}});
            return;
        }
        const Node& previous = m_before.node(earlier);
        const auto corresponds = [&](ValueId beforeId, ValueId afterId) {
            return beforeId == noId ? afterId == noId : afterId != noId && m_matching.values.after[beforeId] == afterId;
        };
        const bool isSameOperator =
            (previous.callee != noId && current.callee != noId) ||
            getQualifiedOperatorName(*previous.proto) == getQualifiedOperatorName(*current.proto);
        if (!isSameOperator || !std::ranges::equal(previous.inputs, current.inputs, corresponds) ||
            previous.outputs.size() != current.outputs.size())
            add({Kind::NodeChanged,
                 formatNodeName(m_after, later),
                 {formatNodeCall(*previous.proto), earlier},
                 {formatNodeCall(*current.proto), later}});
        if (previous.proto->name() != current.proto->name())
            add({Kind::Name,
                 formatNodeName(m_after, later),
                 {toQt(previous.proto->name()), earlier},
                 {toQt(current.proto->name()), later}});

        std::map<std::string_view, std::pair<const onnx::AttributeProto*, const onnx::AttributeProto*>> attributes;
        for (const onnx::AttributeProto& attribute : previous.proto->attribute())
            attributes[attribute.name()].first = &attribute;
        for (const onnx::AttributeProto& attribute : current.proto->attribute())
            attributes[attribute.name()].second = &attribute;
        for (const auto& [name, both] : attributes)
            compareAttribute(name, both.first, both.second, earlier, later);
    }

    void compareAttribute(std::string_view name, const onnx::AttributeProto* previous,
                          const onnx::AttributeProto* current, NodeId earlier, NodeId later)
    {
        if (previous && current && previous->has_t() && current->has_t()) {
            if (!isOp(*m_after.node(later).proto, "Constant")) // compared as its value
                compareTensors(previous->t(), current->t(),
                               {Kind::Attribute, formatNodeName(m_after, later), {.node = earlier}, {.node = later}});
            return;
        }
        if (previous && current &&
            ((previous->has_g() && current->has_g()) || previous->SerializeAsString() == current->SerializeAsString()))
            return;
        const auto text = [&](const onnx::AttributeProto* attribute, int maxItems) {
            return attribute ? toQt(name) + " = " + formatAttribute(*attribute, maxItems) : QString();
        };
        constexpr int all = std::numeric_limits<int>::max();
        if (text(previous, all) != text(current, all))
            add({Kind::Attribute,
                 formatNodeName(m_after, later),
                 {text(previous, 64), earlier},
                 {text(current, 64), later}});
    }

    void reportRemovedItems()
    {
        for (NodeId id = 0; id < std::ssize(m_before.nodes()); ++id) {
            if (m_matching.nodes.after[id] == noId)
                add({Kind::NodeRemoved, formatNodeName(m_before, id), {formatNodeCall(*m_before.node(id).proto), id}});
        }
        for (ValueId id = 0; id < std::ssize(m_before.values()); ++id) {
            if (m_matching.values.after[id] == noId && m_before.value(id).isInitializer())
                add({Kind::Weight,
                     toQt(m_before.value(id).name),
                     {formatType(getDeclaredType(m_before, id)), noId, id}});
        }
    }

    Comparison& m_result;
    const Index& m_before;
    const Index& m_after;
    const Matching& m_matching;
    const Context& m_context;
    std::vector<bool> m_compared;
};

} // namespace

Comparison compare(Snapshot before, Snapshot after, const Context& context)
{
    for (Snapshot* snapshot : {&before, &after}) {
        if (!snapshot->shapes || !snapshot->shapes->inferred)
            snapshot->shapes = shareInferredShapes(snapshot->model, context);
    }
    Matching matching = matchGraphs(before.model.index(), after.model.index());
    Comparison comparison{std::move(before), std::move(after), std::move(matching)};
    ChangeFinder(comparison, context).run();
    return comparison;
}

QString getKindName(Change::Kind kind)
{
    switch (kind) {
    case Kind::Shape:
        return Tr::tr("Shape");
    case Kind::Name:
        return Tr::tr("Name");
    case Kind::NodeAdded:
        return Tr::tr("Node added");
    case Kind::NodeRemoved:
        return Tr::tr("Node removed");
    case Kind::NodeChanged:
        return Tr::tr("Node changed");
    case Kind::Attribute:
        return Tr::tr("Attribute");
    case Kind::Weight:
        return Tr::tr("Weight");
    case Kind::Property:
        return Tr::tr("Model");
    }
    return {};
}

} // namespace lapidary
