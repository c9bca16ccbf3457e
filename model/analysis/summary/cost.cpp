#include "model/analysis/summary/cost.h"

#include "model/base/text.h"
#include "model/ir/shapes/input_shapes.h"

namespace lapidary {
namespace {

double multiplyExtents(std::span<const double> extents)
{
    return std::ranges::fold_left(extents, 1.0, std::multiplies());
}

bool isAnyOf(const std::string& name, std::initializer_list<std::string_view> names)
{
    return std::ranges::contains(names, name);
}

/// The product of the sizes of all the axes that an equation without "..." names.
std::optional<double> computeEinsumCost(std::string_view equation, const std::vector<std::vector<double>>& operands)
{
    std::map<char, double> sizes;
    size_t operand = 0;
    size_t axis = 0;
    for (const char letter : equation.substr(0, equation.find('-'))) {
        if (letter == ',') {
            ++operand;
            axis = 0;
        } else if (letter == '.' || operand >= operands.size() || (letter != ' ' && axis >= operands[operand].size())) {
            return std::nullopt;
        } else if (letter != ' ') {
            sizes[letter] = std::max(sizes[letter], operands[operand][axis++]);
        }
    }
    return operands.size() < 2 ? 0 : multiplyExtents(std::vector(std::from_range, sizes | std::views::values));
}

} // namespace

Cost& Cost::operator+=(const Cost& other)
{
    multiplyAccumulates += other.multiplyAccumulates;
    activationBytes += other.activationBytes;
    unknownNodes += other.unknownNodes;
    return *this;
}

CostCounter::CostCounter(const Index& index, const Shapes& shapes, QString runSizes)
    : m_index(index), m_shapes(shapes), m_runSizes(std::move(runSizes)), m_symbols(index)
{
    for (const auto& [name, size] : chooseSymbolSizes(index))
        m_sizes[name] = {size};
}

QString CostCounter::formatAssumedSizes() const
{
    QStringList parts;
    for (const auto& [name, dim] : m_sizes)
        parts << toQt(name) + " = " + formatDim(dim);
    return m_runSizes.isEmpty() ? parts.join(", ") : m_runSizes;
}

Cost CostCounter::computeNodeCost(NodeId id)
{
    const Node& node = m_index.node(id);
    if (isOp(*node.proto, "Constant"))
        return {};
    if (node.callee != noId)
        return computeScopeCost(node.callee);
    const std::optional<double> products = multiplyAccumulates(node);
    Cost cost{products.value_or(0), 0, products ? 0 : 1};
    for (const ValueId output : node.outputs) {
        if (const std::optional<Extents> extents = evaluateExtents(output))
            cost.activationBytes += multiplyExtents(*extents) * getElementInfo(m_shapes.type(output).element).bits / 8;
        else if (output != noId)
            cost.unknownNodes = 1;
    }
    return cost;
}

Cost CostCounter::computeScopeCost(ScopeId id)
{
    if (const auto [known, isNew] = m_scopeCosts.try_emplace(id); !isNew) // also for a function that calls itself
        return known->second;
    Cost sum;
    for (const NodeId node : m_index.scope(id).nodes) {
        sum += computeNodeCost(node);
        for (const ScopeId inner : m_index.node(node).subgraphs)
            sum += computeScopeCost(inner);
    }
    sum.unknownNodes = std::min(sum.unknownNodes, 1); // a call counts as one node
    return m_scopeCosts[id] = sum;
}

std::optional<CostCounter::Extents> CostCounter::evaluateExtents(ValueId id)
{
    if (id == noId || !m_shapes.type(id).shape)
        return std::nullopt;
    Extents extents;
    for (const Dim& dim : *m_shapes.type(id).shape) {
        if (!dim.size && !m_evaluated.contains(dim.symbol))
            m_evaluated[dim.symbol] = m_symbols.substitute(dim, m_sizes).size;
        const std::optional<std::int64_t> size = dim.size ? dim.size : m_evaluated.at(dim.symbol);
        if (!size)
            return std::nullopt;
        extents.push_back(static_cast<double>(*size));
    }
    return extents;
}

std::optional<double> CostCounter::multiplyAccumulates(const Node& node)
{
    bool isKnown = true;
    // Unknown extents are replaced by 1, so that the formulas need no checks.
    const auto extents = [&](const std::vector<ValueId>& ids, size_t slot, size_t minRank) {
        const std::optional<Extents> found = slot < ids.size() ? evaluateExtents(ids[slot]) : std::nullopt;
        isKnown = isKnown && found && found->size() >= minRank;
        return isKnown ? *found : Extents(minRank, 1);
    };
    const auto input = [&](size_t slot, size_t minRank) { return extents(node.inputs, slot, minRank); };
    const auto output = [&](size_t slot, size_t minRank) { return extents(node.outputs, slot, minRank); };
    const auto kernel = [&](size_t slot) {
        return multiplyExtents(std::span<const double>(input(slot, 2)).subspan(1));
    };
    const auto hasSlot = [](const std::vector<ValueId>& ids, size_t slot) {
        return slot < ids.size() && ids[slot] != noId;
    };

    const std::string& op = node.proto->op_type();
    double count = 0;
    if (isAnyOf(op, {"Conv", "ConvInteger", "DeformConv", "FusedConv", "QLinearConv"})) {
        count = multiplyExtents(output(0, 0)) * kernel(op == "QLinearConv" ? 3 : 1);
    } else if (op == "ConvTranspose") {
        count = multiplyExtents(input(0, 0)) * kernel(1);
    } else if (op.contains("MatMul") || op.contains("Gemm")) {
        const onnx::AttributeProto* transposed = findAttribute(*node.proto, "transA");
        const size_t fromEnd = transposed && transposed->i() != 0 ? 2 : 1;
        count = multiplyExtents(output(0, 0)) * *(input(0, fromEnd).end() - fromEnd);
    } else if (isAnyOf(op, {"LSTM", "GRU", "RNN"})) {
        const Extents steps = input(0, 3);
        count = steps[0] * steps[1] * (multiplyExtents(input(1, 0)) + multiplyExtents(input(2, 0)));
    } else if (op == "Attention" && !isDefaultDomain(node.proto->domain())) { // it projects its input too
        const Extents tokens = input(0, 3);
        count = tokens[0] * tokens[1] * multiplyExtents(input(1, 0)) + 2 * multiplyExtents(output(0, 0)) * tokens[1];
    } else if (isAnyOf(op, {"Attention", "MultiHeadAttention", "GroupQueryAttention"})) {
        const Extents keys = hasSlot(node.outputs, 1) ? output(1, 2) : input(hasSlot(node.inputs, 1) ? 1 : 0, 2);
        count = 2 * multiplyExtents(output(0, 0)) * *(keys.end() - 2);
    } else if (const auto* equation = op == "Einsum" ? findAttribute(*node.proto, "equation") : nullptr) {
        std::vector<Extents> operands(node.inputs.size());
        for (size_t slot = 0; slot < operands.size(); ++slot)
            operands[slot] = input(slot, 0);
        return isKnown ? computeEinsumCost(equation->s(), operands) : std::nullopt;
    }
    return isKnown ? std::optional(count) : std::nullopt;
}

} // namespace lapidary
