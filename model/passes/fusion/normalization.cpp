#include "model/passes/fusion/normalization.h"

namespace lapidary {
namespace {

// A variable is one of these, or the id of a value that is not expanded.
constexpr int inputVariable = -2;
constexpr int meanVariable = -3;
constexpr int meanSquareVariable = -4;
constexpr int deviationVariable = -5;

using Monomial = std::map<int, int>; ///< The exponent of each variable.
using Polynomial = std::map<Monomial, double>;

Polynomial addPolynomials(Polynomial left, const Polynomial& right, double sign = 1)
{
    for (const auto& [monomial, coefficient] : right)
        left[monomial] += sign * coefficient;
    std::erase_if(left, [](const auto& term) { return term.second == 0; });
    return left;
}

Polynomial multiplyPolynomials(const Polynomial& left, const Polynomial& right)
{
    Polynomial product;
    for (const auto& [first, second] : std::views::cartesian_product(left, right)) {
        Monomial monomial = first.first;
        for (const auto& [variable, exponent] : second.first)
            monomial[variable] += exponent;
        product[monomial] += first.second * second.second;
    }
    return product;
}

Polynomial makeVariable(int variable, int exponent = 1)
{
    return {{Monomial{{variable, exponent}}, 1}};
}

/// The axes of a ReduceMean, counted from the end and sorted.
std::optional<Dims> getReducedAxes(const MatchContext& context, NodeId id)
{
    const onnx::AttributeProto* attribute = findAttribute(*context.index.node(id).proto, "axes");
    std::optional<Dims> axes =
        attribute ? Dims(std::from_range, attribute->ints()) : context.known(context.input(id, 1)).integers();
    if (!axes || axes->empty() || getRank(context, context.input(id)) < 0 ||
        getIntAttribute(*context.index.node(id).proto, "keepdims", 1) == 0)
        return std::nullopt;
    for (std::int64_t& axis : *axes)
        axis -= axis >= 0 ? getRank(context, context.input(id)) : 0;
    std::ranges::sort(*axes);
    return axes;
}

class NormalizationExpander {
public:
    NormalizationExpander(const MatchContext& context, ValueId input, NodeId squareRoot)
        : m_context(context), m_input(input), m_squareRoot(squareRoot)
    {
    }

    Polynomial expand(ValueId id, int depth = 0)
    {
        if (id == m_input)
            return makeVariable(inputVariable);
        if (const std::optional<double> scalar = findScalar(m_context, id))
            return addPolynomials({}, {{Monomial(), *scalar}});
        const NodeId node = findProducer(
            m_context, id,
            {"Add", "Sub", "Mul", "Div", "Pow", "Reciprocal", "Sqrt", "ReduceMean", "Cast", "CastLike", "Identity"});
        constexpr int maxDepth = 8;
        constexpr size_t maxTermCount = 6;
        constexpr size_t maxVisitCount = 64;
        const std::optional<Polynomial> expanded =
            node == noId || depth > maxDepth || nodes.size() > maxVisitCount || findFloatConstant(m_context, id)
                ? std::nullopt
                : expandNode(node, depth + 1);
        if (!expanded || expanded->size() > maxTermCount)
            return makeVariable(id);
        nodes.push_back(node);
        return *expanded;
    }

    std::vector<NodeId> nodes;
    Dims axes;

private:
    std::optional<Polynomial> expandNode(NodeId node, int depth)
    {
        const std::string_view op = m_context.getStandardOpType(node);
        const std::optional<double> exponent =
            op == "Pow" ? findScalar(m_context, m_context.input(node, 1)) : std::nullopt;
        if (node == m_squareRoot)
            return makeVariable(deviationVariable, exponent < 0 && exponent ? -1 : 1);
        if (op == "Sqrt" || (op == "Pow" && exponent != 2))
            return std::nullopt;
        const Polynomial first = expand(m_context.input(node), depth);
        if (op == "ReduceMean")
            return expandMean(node, first);
        if (op == "Pow")
            return multiplyPolynomials(first, first);
        if (op == "Reciprocal")
            return invert(first);
        if (op == "Identity" || op.starts_with("Cast"))
            return isFloatCopy(m_context, node) ? std::optional(first) : std::nullopt;
        if (m_context.input(node, 1) == noId)
            return std::nullopt;
        const Polynomial second = expand(m_context.input(node, 1), depth);
        if (op == "Div")
            return invert(second).transform(std::bind_front(multiplyPolynomials, first));
        return op == "Mul" ? multiplyPolynomials(first, second) : addPolynomials(first, second, op == "Sub" ? -1 : 1);
    }

    static std::optional<Polynomial> invert(const Polynomial& divisor)
    {
        return divisor == makeVariable(deviationVariable) ? std::optional(makeVariable(deviationVariable, -1))
                                                          : std::nullopt;
    }

    /// A mean is linear, and the moments are constant along its axes.
    std::optional<Polynomial> expandMean(NodeId node, const Polynomial& operand)
    {
        const std::optional<Dims> reduced = getReducedAxes(m_context, node);
        if (!reduced || (!axes.empty() && axes != *reduced))
            return std::nullopt;
        Polynomial mean;
        for (const auto& [term, coefficient] : operand) {
            Monomial monomial = term;
            const auto input = monomial.extract(inputVariable);
            if ((input && input.mapped() > 2) || (!monomial.empty() && monomial.rbegin()->first >= 0))
                return std::nullopt;
            if (input)
                ++monomial[input.mapped() == 1 ? meanVariable : meanSquareVariable];
            mean = addPolynomials(mean, {{monomial, coefficient}});
        }
        axes = *reduced;
        return mean;
    }

    const MatchContext& m_context;
    ValueId m_input;
    NodeId m_squareRoot;
};

/// The nodes upstream of `start` through arithmetic only, nearest first.
std::vector<NodeId> listArithmeticAncestors(const MatchContext& context, ValueId start, size_t maxCount)
{
    std::vector<ValueId> values{start};
    std::vector<NodeId> nodes;
    for (size_t next = 0; next < values.size() && nodes.size() < maxCount; ++next) {
        const NodeId node = findProducer(
            context, values[next],
            {"Add", "Sub", "Mul", "Div", "Pow", "Reciprocal", "Sqrt", "ReduceMean", "Cast", "CastLike", "Identity"});
        if (node == noId || std::ranges::contains(nodes, node) || findScalar(context, values[next]))
            continue;
        nodes.push_back(node);
        values.append_range(context.index.node(node).inputs);
    }
    return nodes;
}

/// Removes the term that has `factors`, and returns its other variable: noId if it has none, nullopt if there is no
/// such term.
std::optional<ValueId> takeTerm(Polynomial& polynomial, const Monomial& factors, double coefficient)
{
    for (const auto& [monomial, actual] : polynomial) {
        Monomial rest;
        std::ranges::set_difference(monomial, factors, std::inserter(rest, rest.end()));
        const bool isParameter = rest.size() == 1 && rest.begin()->first >= 0 && rest.begin()->second == 1;
        if (actual == coefficient && rest.size() + factors.size() == monomial.size() &&
            (isParameter || (rest.empty() && !factors.empty()))) {
            polynomial.erase(Monomial(monomial));
            return isParameter ? rest.begin()->first : noId;
        }
    }
    return std::nullopt;
}

struct NormalizationMatch {
    ValueId input;
    ValueId scale;
    ValueId bias;
    double epsilon;
    Dims axes;
    std::vector<NodeId> nodes;
};

std::optional<NormalizationMatch> matchNormalization(const MatchContext& context, NodeId root, NodeId squareRoot,
                                                     ValueId input, bool subtractsMean)
{
    NormalizationExpander expander(context, input, squareRoot);
    Polynomial variance = expander.expand(context.input(squareRoot));
    const auto constant = variance.extract(Monomial());
    if (variance !=
        addPolynomials(makeVariable(meanSquareVariable), makeVariable(meanVariable, 2), subtractsMean ? -1 : 0))
        return std::nullopt;
    Polynomial result = expander.expand(context.output(root));
    const std::optional<ValueId> scale = takeTerm(result, {{inputVariable, 1}, {deviationVariable, -1}}, 1);
    if (!scale || (subtractsMean && takeTerm(result, {{meanVariable, 1}, {deviationVariable, -1}}, -1) != scale))
        return std::nullopt;
    const ValueId bias = subtractsMean ? takeTerm(result, {}, 1).value_or(noId) : noId;
    if (!result.empty())
        return std::nullopt;
    return NormalizationMatch{input, *scale, bias, constant ? constant.mapped() : 0, expander.axes, expander.nodes};
}

MatchResult replaceNormalization(const NormalizationMatch& match, bool subtractsMean, NodeId root, NodeId anchor,
                                 const MatchContext& context, Rewriter& rewriter)
{
    if (match.axes.front() != -std::ssize(match.axes))
        return reportMatchFailure(anchor, Tr::tr("it normalizes other axes than the last ones"));
    const std::optional<Dims> dims =
        getStaticDims(mapToVector(match.axes, [&](std::int64_t axis) { return getDim(context, match.input, axis); }));
    const ElementType type = getElementType(context, match.input);
    if (!dims)
        return reportMatchFailure(anchor, Tr::tr("the size of the normalized axes is not static"));
    for (const ValueId parameter : {match.scale, match.bias}) {
        const Dims actual = getStaticDims(context.shape(parameter)).value_or(Dims());
        const bool hasLeadingOnes = findFloatConstant(context, parameter) &&
                                    std::ssize(actual) <= getRank(context, match.input) &&
                                    countElements(actual) == countElements(*dims) && actual.size() > dims->size() &&
                                    std::ranges::equal(std::span(actual).last(dims->size()), *dims);
        if (parameter != noId && ((actual != *dims && !hasLeadingOnes) || getElementType(context, parameter) != type))
            return reportMatchFailure();
    }
    if (MatchResult checked = checkReplacement(context, root, match.nodes, anchor, subtractsMean ? 17 : 23); !checked)
        return checked;
    if (type == onnx::TensorProto::DOUBLE)
        return reportMatchFailure(anchor, Tr::tr("the operator would compute the variance in float32"));

    const auto makeOperand = [&](ValueId parameter) -> Rewriter::Operand {
        if (getStaticDims(context.shape(parameter)) == dims)
            return parameter;
        Tensor tensor = parameter == noId
                            ? makeTensorFromReals(type, *dims, std::vector<double>(countElements(*dims).value(), 1))
                            : findFloatConstant(context, parameter).value();
        tensor.dims = *dims;
        return rewriter.createConstant(context.index.node(root).scope,
                                       rewriter.getName(context.output(root)) + "_parameter", tensor);
    };
    std::vector<Rewriter::Operand> inputs{match.input, makeOperand(match.scale)};
    if (match.bias != noId)
        inputs.push_back(makeOperand(match.bias));
    onnx::NodeProto& node =
        rewriter.replaceNode(root, subtractsMean ? "LayerNormalization" : "RMSNormalization", inputs);
    setInt(node, "axis", match.axes.front());
    setFloat(node, "epsilon", match.epsilon);
    return {};
}

} // namespace

MatchResult fuseNormalization(bool subtractsMean, NodeId root, const MatchContext& context, Rewriter& rewriter)
{
    const std::vector<NodeId> ancestors = listArithmeticAncestors(context, context.output(root), 10);
    const auto squareRoot = std::ranges::find_if(ancestors, [&](NodeId id) {
        const std::string_view op = context.getStandardOpType(id);
        return op == "Sqrt" || (op == "Pow" && std::abs(findScalar(context, context.input(id, 1)).value_or(0)) == 0.5);
    });
    if (squareRoot == ancestors.end())
        return reportMatchFailure();
    for (const NodeId node : listArithmeticAncestors(context, context.input(*squareRoot), 10)) {
        const std::string_view op = context.getStandardOpType(node);
        if (subtractsMean ? op != "ReduceMean" : op != "Pow" && op != "Mul")
            continue;
        // A 16-bit model computes the moments in float32, as the operator does.
        ValueId input = context.input(node);
        const ElementType type = getElementType(context, context.output(root));
        while (getElementType(context, input) != type && isFloatCopy(context, context.index.value(input).producer))
            input = context.input(context.index.value(input).producer);
        const auto match =
            getElementType(context, input) == type && getRank(context, input) == getRank(context, context.output(root))
                ? matchNormalization(context, root, *squareRoot, input, subtractsMean)
                : std::nullopt;
        if (match)
            return replaceNormalization(*match, subtractsMean, root, *squareRoot, context, rewriter);
    }
    return reportMatchFailure();
}

} // namespace lapidary
