#include "model/ir/shapes/shapes.h"

#include "model/base/ipc/serialization.h"
#include "model/ir/constant.h"
#include "model/ir/draft.h"

namespace lapidary {
namespace {

void refineDeclarations(Draft& draft, const Index& index, const Shapes& shapes,
                        const std::function<bool(ValueId)>& isSelected)
{
    draft.forEachDeclaration([&](onnx::ValueInfoProto& info, ScopeId /*scope*/, ValueId id) {
        if (id == noId || !isSelected(id))
            return;
        const Value& value = index.value(id);
        if (value.isInitializer() || (value.isInput && value.scope == mainScope))
            return;
        const ValueType declared = convertTypeFromProto(info.type());
        // Runtimes reject a tensor type without an element type.
        if (ValueType type = refineType(declared, shapes.type(id));
            type != declared && getInnermostType(type).element != 0)
            storeType(type, *info.mutable_type());
    });
}

} // namespace

Symbols::Symbols(const Index& index)
{
    const auto collectNamedDims = [&](const std::vector<ValueId>& values) {
        std::vector<Dim> dims;
        for (const ValueId id : values) {
            for (const Dim& dim : getDeclaredShape(index, id).value_or(Shape())) {
                if (!dim.symbol.empty() && m_plainNames.insert(dim.symbol).second)
                    dims.push_back(dim);
            }
        }
        return dims;
    };
    const std::vector<Dim> inInputs = collectNamedDims(index.scope(mainScope).inputs);
    const std::vector<Dim> inOutputs = collectNamedDims(index.scope(mainScope).outputs);
    std::set<std::string> seen;
    const auto addNames = [&](const Dim& dim) {
        for (const std::string& name : collectSymbols(read(dim))) {
            if (seen.insert(name).second)
                m_names.push_back(name);
        }
    };
    std::ranges::for_each(inInputs, addNames);
    m_inputNameCount = std::ssize(m_names);
    std::ranges::for_each(inOutputs, addNames);
}

Expr Symbols::read(const Dim& dim) const
{
    if (dim.size)
        return *dim.size;
    const std::optional<Expr> parsed = parseExpr(dim.symbol);
    // A hyphen without surrounding spaces may be part of a name ("dim-0") rather than a subtraction.
    const bool mayBeOneName = dim.symbol.contains('-') && !dim.symbol.contains(' ');
    const auto isUndeclaredSymbol = [this](const Atom& atom) { return !m_plainNames.contains(atom.text); };
    if (!parsed || parsed->number() || (mayBeOneName && parsed->findLeaf(isUndeclaredSymbol)))
        return Expr::symbol(dim.symbol);
    return parsed->asSize();
}

Dim Symbols::substitute(const Dim& dim, const std::map<std::string, Dim>& replacements) const
{
    if (dim.symbol.empty())
        return dim;
    if (const auto exactMatch = replacements.find(dim.symbol); exactMatch != replacements.end())
        return exactMatch->second;
    const Expr expr = read(dim);
    if (!expr.findLeaf([&](const Atom& atom) { return replacements.contains(atom.text); }))
        return dim;
    try {
        return toDim(expr.substituteSymbols([&](const Atom& atom) -> std::optional<Expr> {
            const auto found = replacements.find(atom.text);
            if (found == replacements.end())
                return std::nullopt;
            return found->second.isKnown() ? read(found->second) : Expr::unknown(0);
        }));
    } catch (const ExprError&) {
        return {};
    }
}

Dim toDim(const Expr& expr)
{
    if (const auto number = expr.number())
        return *number < 0 ? Dim{} : Dim{number};
    return expr.findFirstUnknown() ? Dim{} : Dim{.symbol = expr.text()};
}

std::vector<std::string> collectSymbols(const Expr& expr)
{
    std::vector<std::string> names;
    expr.findLeaf([&](const Atom& atom) {
        if (atom.kind == Atom::Kind::Symbol && !std::ranges::contains(names, atom.text))
            names.push_back(atom.text);
        return false;
    });
    return names;
}

ValueType getDeclaredType(const Index& index, ValueId id)
{
    const Value& value = index.value(id);
    if (value.isInput && value.declared)
        return convertTypeFromProto(value.declared->type());
    if (const std::optional<Constant> constant = findConstant(index, id)) {
        return constant->dense ? getTensorType(*constant->dense)
               : value.sparseInitializer
                   ? getTensorType(*value.sparseInitializer)
                   : ValueType{TypeKind::Tensor, constant->getElementType(), makeStaticShape(constant->getDims())};
    }
    return value.declared ? convertTypeFromProto(value.declared->type()) : ValueType{};
}

Shapes getDeclaredShapes(const Model& model)
{
    Shapes shapes;
    shapes.values.reserve(model.index().values().size());
    for (ValueId id = 0; id < std::ssize(model.index().values()); ++id)
        shapes.values.push_back({getDeclaredType(model.index(), id)});
    return shapes;
}

QStringList formatSizeMultiples(const Shapes& shapes, const ValueType& type)
{
    QStringList sentences;
    for (const auto& [symbol, multiple] : shapes.sizeMultiples) {
        if (std::ranges::contains(type.shape.value_or(Shape()), symbol, &Dim::symbol))
            sentences << formatMessage(Tr::tr("The size `%1` should be a multiple of %2."), symbol, multiple);
    }
    return sentences;
}

QString formatUnknownReason(const Index& index, const InferredType& inferredType)
{
    const QString node =
        inferredType.unknownReasonNode == noId ? QString() : index.describe(inferredType.unknownReasonNode);
    switch (inferredType.unknownReason) {
    case InferredType::UnknownReason::None:
        break;
    case InferredType::UnknownReason::Input:
        return Tr::tr("Unknown because an input has an unnamed dynamic dimension.");
    case InferredType::UnknownReason::DependsOnData:
        return Tr::tr("Unknown starting at %1, whose output shape depends on the data, not only on the input shapes.")
            .arg(node);
    case InferredType::UnknownReason::UnknownOperator:
        return Tr::tr("Unknown starting at %1, whose operator Lapidary does not recognize.").arg(node);
    case InferredType::UnknownReason::NodeError:
        return Tr::tr("Unknown starting at %1, which has an error.").arg(node);
    case InferredType::UnknownReason::NoRule:
        return Tr::tr("Unknown starting at %1, whose shape inference rule does not cover these inputs.").arg(node);
    }
    return {};
}

ValueType& getInnermostType(ValueType& type)
{
    return type.contained.empty() ? type : getInnermostType(type.contained.front());
}

std::optional<Shape> getInnermostShape(ValueType type)
{
    return getInnermostType(type).shape;
}

bool areTypesIncompatible(const ValueType& first, const ValueType& second)
{
    if (first.kind == TypeKind::Unknown || second.kind == TypeKind::Unknown)
        return false;
    if (first.kind != second.kind || (first.element != 0 && second.element != 0 && first.element != second.element))
        return true;
    const auto mayBeEqual = [](const Dim& a, const Dim& b) { return !a.size || !b.size || a.size == b.size; };
    if (first.shape && second.shape && !std::ranges::equal(*first.shape, *second.shape, mayBeEqual))
        return true;
    return !first.contained.empty() && !second.contained.empty() &&
           areTypesIncompatible(first.contained[0], second.contained[0]);
}

ValueType refineType(const ValueType& declared, const ValueType& inferred)
{
    if (inferred.kind != declared.kind)
        return inferred.kind == TypeKind::Unknown ? declared : inferred;
    ValueType type = inferred;
    if (type.element == 0)
        type.element = declared.element;
    if (!type.shape) {
        type.shape = declared.shape;
    } else if (declared.shape && declared.shape->size() == type.shape->size()) {
        for (const auto& [dim, declaredPart] : std::views::zip(*type.shape, *declared.shape))
            dim = dim.isKnown() ? dim : declaredPart;
    }
    for (const auto& [inner, declaredPart] : std::views::zip(type.contained, declared.contained))
        inner = refineType(declaredPart, inner);
    return type;
}

Model refreshDeclarations(const Model& model, const Shapes& shapes, const std::vector<bool>& selected)
{
    return model.applyMutation([&](Draft& draft) {
        refineDeclarations(draft, model.index(), shapes, [&](ValueId id) { return selected[id]; });
    });
}

Model declareAllValues(const Model& model, const Shapes& shapes)
{
    const Index& index = model.index();
    return model.applyMutation([&](Draft& draft) {
        refineDeclarations(draft, index, shapes, [](ValueId) { return true; });
        for (const auto& [id, value] : std::views::enumerate(index.values())) {
            ValueType type = shapes.type(static_cast<ValueId>(id));
            // A function may be called with other types later, so its body stays undeclared.
            if (value.declared || value.producer == noId || index.getRootScope(value.scope) != mainScope ||
                getInnermostType(type).element == 0)
                continue;
            onnx::ValueInfoProto& info = *draft.graph(value.scope)->add_value_info();
            info.set_name(value.name);
            storeType(type, *info.mutable_type());
        }
    });
}

} // namespace lapidary
