#include "model/analysis/checker.h"

#include "model/analysis/quantization.h"
#include "model/analysis/shape_inference.h"
#include "model/ir/constant.h"

namespace lapidary {
namespace {

class ModelChecker {
public:
    explicit ModelChecker(const Model& model) : m_model(model), m_index(model.index()) {}

    std::vector<Diagnostic> checkDeclarations(const Shapes& shapes)
    {
        for (ValueId id = 0; id < std::ssize(m_index.values()); ++id)
            checkDeclaration(id, shapes);
        return std::move(m_diagnostics);
    }

    std::vector<Diagnostic> checkStructure()
    {
        checkHeader();
        for (ValueId id = 0; id < std::ssize(m_index.values()); ++id)
            checkDefinition(id);
        for (NodeId id = 0; id < std::ssize(m_index.nodes()); ++id)
            checkOrder(id);
        checkNodeNames();
        checkTensors();
        return std::move(m_diagnostics);
    }

private:
    void error(DiagnosticCode code, const QString& message, NodeId node = noId, ValueId value = noId)
    {
        m_diagnostics.push_back({code, message, node, value});
    }

    void checkHeader()
    {
        const onnx::ModelProto& model = m_model.skeleton();
        if (model.ir_version() < 1)
            error(DiagnosticCode::InvalidModel, Tr::tr("The model specifies no IR version. Set one, such as 10."));
        else if (model.ir_version() > onnx::IR_VERSION)
            m_diagnostics.push_back(
                makeWarning(DiagnosticCode::InvalidModel,
                            formatMessage(Tr::tr("The model has IR version %1, and Lapidary supports up to %2. "
                                                 "Newer fields are preserved, but not checked."),
                                          model.ir_version(), int{onnx::IR_VERSION})));
        if (model.graph().name().empty())
            m_diagnostics.push_back(makeWarning(DiagnosticCode::InvalidModel,
                                                Tr::tr("The graph has no name, which ONNX's checker requires.")));
        if (model.graph().output().empty())
            error(DiagnosticCode::InvalidModel, Tr::tr("The graph has no outputs. Make a value an output."));
    }

    void checkDefinition(ValueId id)
    {
        const Value& value = m_index.value(id);
        if (value.isRedefined)
            error(DiagnosticCode::RedefinedValue,
                  Tr::tr("`%1` is defined more than once. Rename or remove all but one.").arg(value.name),
                  value.producer, id);
        const ScopeId parent = m_index.scope(value.scope).parent;
        const ValueId outer = parent == noId || value.producer == noId ? noId : m_index.find(value.name, parent);
        if (outer != noId && m_index.value(outer).isDefined() && isDefinedBefore(outer, value.producer))
            error(DiagnosticCode::RedefinedValue,
                  Tr::tr("`%1` is defined in a subgraph, and also outside it. Rename one.").arg(value.name),
                  value.producer, id);
        if (value.isDefined())
            return;
        for (const Use& use : value.uses)
            error(DiagnosticCode::UndefinedValue,
                  Tr::tr("%1 consumes `%2`, which no input, weight or node defines. Connect it to a value that exists.")
                      .arg(m_index.describe(use.node), value.name),
                  use.node, id);
        if (value.isOutput)
            error(DiagnosticCode::UndefinedValue,
                  Tr::tr("No node produces the output `%1`. Remove it, or rename the intended value.").arg(value.name),
                  noId, id);
    }

    void checkDeclaration(ValueId id, const Shapes& shapes)
    {
        const Value& value = m_index.value(id);
        if (!value.declared)
            return;
        const ValueType declared = convertTypeFromProto(value.declared->type());
        const bool isInterface = value.scope == mainScope && (value.isInput || value.isOutput);
        if (isInterface &&
            (declared.kind == TypeKind::Unknown || (declared.kind == TypeKind::Tensor && declared.element == 0)))
            error(DiagnosticCode::InvalidModel,
                  Tr::tr("`%1` has no type, which every input and output needs.").arg(value.name), noId, id);
        else if (isInterface && declared.kind == TypeKind::Tensor && !declared.shape)
            m_diagnostics.push_back(makeWarning(
                DiagnosticCode::InvalidModel,
                Tr::tr("`%1` has no shape, which ONNX's checker requires. Declare one.").arg(value.name), noId, id));

        const ValueType actual = value.initializer ? getTensorType(*value.initializer) : shapes.type(id);
        if (!value.sparseInitializer && areTypesIncompatible(declared, actual))
            error(DiagnosticCode::DeclarationMismatch,
                  Tr::tr("`%1` is declared as %2, but is %3. Correct its declaration, or store the inferred shapes.")
                      .arg(value.name, formatType(declared), formatType(actual)),
                  value.producer, id);
    }

    /// Whether the value `id` is defined before `consumer`, which may be in a subgraph, runs.
    bool isDefinedBefore(ValueId id, NodeId consumer) const
    {
        const Value& value = m_index.value(id);
        while (m_index.node(consumer).scope != value.scope)
            consumer = m_index.scope(m_index.node(consumer).scope).owner;
        return value.producer < consumer;
    }

    void checkOrder(NodeId id)
    {
        for (const ValueId input : m_index.node(id).inputs) {
            if (input != noId && !isDefinedBefore(input, id))
                error(DiagnosticCode::NodeOrder,
                      Tr::tr("%1 consumes `%2` before %3 produces it: the nodes are out of order, or form a cycle.")
                          .arg(m_index.describe(id), m_index.value(input).name,
                               m_index.describe(m_index.value(input).producer)),
                      id, input);
        }
    }

    void checkNodeNames()
    {
        for (const Scope& scope : m_index.scopes()) {
            absl::flat_hash_map<std::string_view, int> seen(scope.nodes.size());
            for (const NodeId id : scope.nodes) {
                const std::string& name = m_index.node(id).proto->name();
                if (!name.empty() && ++seen[name] == 2)
                    m_diagnostics.push_back(
                        makeWarning(DiagnosticCode::InvalidModel,
                                    Tr::tr("Several nodes are named `%1`, which ONNX Runtime rejects.").arg(name), id));
            }
        }
    }

    void checkTensors()
    {
        absl::flat_hash_map<const onnx::TensorProto*, ValueId> owners;
        for (ValueId id = 0; id < std::ssize(m_index.values()); ++id)
            owners.emplace(findDenseConstant(m_index, id), id);
        forEachTensor(m_model.skeleton(), [&](const onnx::TensorProto& tensor) {
            const auto found = owners.find(&tensor);
            const ValueId owner = found == owners.end() ? noId : found->second;
            const NodeId node = owner == noId ? noId : m_index.value(owner).producer;
            if (tensor.data_type() > getElementTypes().back().type)
                return; // from a newer ONNX
            if (countPayloadFields(tensor) > (m_model.findTensorSource(tensor) ? 0 : 1))
                error(DiagnosticCode::InvalidModel,
                      Tr::tr("The tensor `%1` stores its elements in more than one way.").arg(tensor.name()), node,
                      owner);
            else if (const auto readable = catchErrors([&] { m_model.tensor(tensor); }); !readable)
                error(readable.error().code,
                      (node == noId ? QString() : m_index.describe(node) + ": ") + readable.error().message, node,
                      owner);
        });
    }

    const Model& m_model;
    const Index& m_index;

    std::vector<Diagnostic> m_diagnostics;
};

} // namespace

bool isInsideBranch(const Index& index, NodeId id)
{
    const NodeId owner = id == noId ? noId : index.scope(index.node(id).scope).owner;
    return owner != noId && (isOp(*index.node(owner).proto, "If") || isInsideBranch(index, owner));
}

bool hasStaleShape(const Index& index, const Shapes& shapes, ValueId id)
{
    if (!index.value(id).declared || index.value(id).producer == noId)
        return false;
    const ValueType declared = convertTypeFromProto(index.value(id).declared->type());
    return areTypesIncompatible(declared, shapes.type(id)) &&
           !areTypesIncompatible(removeShapes(declared), shapes.type(id));
}

std::vector<Diagnostic> checkModel(const Model& model, const Shapes& shapes, const Context& context)
{
    return completeCheck(model, checkStructure(model), shapes, context);
}

std::vector<Diagnostic> checkStructure(const Model& model)
{
    std::vector<Diagnostic> diagnostics = ModelChecker(model).checkStructure();
    diagnostics.append_range(checkQuantization(model));
    return diagnostics;
}

std::vector<Diagnostic> completeCheck(const Model& model, std::vector<Diagnostic> structural, const Shapes& shapes,
                                      const Context& context)
{
    std::vector<Diagnostic> diagnostics = std::move(structural);
    diagnostics.append_range(ModelChecker(model).checkDeclarations(shapes));
    diagnostics.append_range(shapes.diagnostics);
    // A runtime ignores a stale shape, and a branch that is not taken, unless ONNX's own inference finds the error.
    const Index& index = model.index();
    for (Diagnostic& diagnostic : diagnostics) {
        const bool mayBeIgnored =
            diagnostic.code == DiagnosticCode::DeclarationMismatch
                ? hasStaleShape(index, shapes, diagnostic.value)
                : diagnostic.code == DiagnosticCode::ShapeMismatch && isInsideBranch(index, diagnostic.node);
        if (mayBeIgnored && passesStrictInference(model, context))
            diagnostic.severity = Severity::Warning;
    }
    for (Diagnostic& diagnostic : diagnostics) {
        diagnostic = model.index().nameLocation(std::move(diagnostic));
        capitalizeMessage(diagnostic);
    }
    std::ranges::stable_sort(
        diagnostics, {}, [](const Diagnostic& diagnostic) { return std::pair(diagnostic.severity, diagnostic.node); });
    return diagnostics;
}

void capitalizeMessage(Diagnostic& diagnostic)
{
    if (!diagnostic.message.isEmpty())
        diagnostic.message[0] = diagnostic.message[0].toUpper();
}

int countErrors(std::span<const Diagnostic> diagnostics)
{
    return static_cast<int>(std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity));
}

} // namespace lapidary
