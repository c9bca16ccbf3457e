// Chooses sizes for the dynamic input dimensions that satisfy the constraints of the nodes.

#include "model/analysis/shape_inference.h"
#include "model/backend/inference/engine.h"
#include "model/backend/server.h"
#include "model/base/ipc/serialization.h"

namespace lapidary {
namespace {

using SymbolSizes = std::map<std::string, std::int64_t>;

/// Collects the distinct constraints. It also requires each computed dimension to be at least 2, because a size of 1
/// hides errors on that axis.
class ConstraintCollector final : public InferenceObserver {
public:
    void beforeNode(NodeContext& node) override { node.prefersExpressions = true; }

    void afterNode(NodeContext& node) override
    {
        for (const Constraint& constraint : node.constraints) {
            add(constraint, requiredWeight);
            if (constraint.kind == Constraint::Kind::Broadcast) // later constraints assume that it is not a size of 1
                add({Constraint::Kind::Equal, constraint.first, constraint.second}, 2);
        }
        for (const AbstractValue& output : node.outputs) {
            for (const Expr& size : output.type.shape.value_or(Sizes()))
                add({Constraint::Kind::AtLeast, {size}, {2}}, 1);
        }
    }

    /// The total weight of the constraints that `sizes` violates.
    int computePenalty(const SymbolSizes& sizes) const
    {
        const auto findSize = [&](const Atom& atom) {
            return sizes.contains(atom.text) ? std::optional<Expr>(sizes.at(atom.text)) : std::nullopt;
        };
        int penalty = 0;
        for (const auto& [constraint, weight] : m_constraints) {
            const auto holds = catchErrors([&] { return constraint.substituteSymbols(findSize).tryEvaluate(); });
            penalty += holds.value_or(false).value_or(true) ? 0 : weight;
        }
        return penalty;
    }

    /// Typical lengths, and the constants that the constraints compare with.
    std::set<std::int64_t> candidates{1, 2, 3, 4, 6, 8, 12, 16, 32, 64, 128, 224, 256, 512, 1024, 2048, 4096, 16384};

private:
    static constexpr int requiredWeight = 1000;
    static constexpr size_t maxConstraintCount = 400;

    void add(const Constraint& constraint, int weight)
    {
        const Expr& first = constraint.first.size;
        const Expr& second = constraint.second.size;
        if ((first.number() && second.number()) || first.findFirstUnknown() || second.findFirstUnknown() ||
            m_constraints.size() == maxConstraintCount ||
            !m_seen.emplace(constraint.kind, first.text(), second.text()).second)
            return;
        m_constraints.emplace_back(constraint, weight);
        constexpr std::int64_t maxCandidate = 1 << 16;
        for (const auto& [known, other] : {std::pair(first, second), std::pair(second, first)}) {
            const std::int64_t factor = other.terms().empty() ? 0 : other.terms().front().coefficient;
            const std::int64_t size = factor == 0 ? 0 : (known.number().value_or(0) - other.constant()) / factor;
            if (size > 0 && size <= maxCandidate)
                candidates.insert(size);
        }
    }

    std::vector<std::pair<Constraint, int>> m_constraints;
    std::set<std::tuple<Constraint::Kind, std::string, std::string>> m_seen;
};

} // namespace

/// A greedy search. Each step sets one symbol, or all of one size, to the smallest size that lowers the penalty most.
std::string serveInputSizes(std::string_view bytes, const Context& /*context*/)
{
    const ShapeRequest request(bytes);
    const auto initial = deserializeAs<std::vector<std::pair<std::string, std::int64_t>>>(request.parameters);
    const Index index(*request.skeleton);
    ConstraintCollector constraints;
    Inference(index, request.crashed, &constraints).run();

    SymbolSizes sizes(std::from_range, initial);
    constexpr int maxEvaluationCount = 2000;
    int penalty = constraints.computePenalty(sizes);
    for (int evaluationCount = 0; penalty > 0 && evaluationCount < maxEvaluationCount;) {
        const SymbolSizes previous = sizes;
        std::set<std::vector<std::string>> groups;
        std::map<std::int64_t, std::vector<std::string>> symbolsBySize;
        for (const auto& [symbol, size] : previous) {
            groups.insert({symbol});
            symbolsBySize[size].push_back(symbol);
        }
        groups.insert_range(symbolsBySize | std::views::values);
        for (const auto& [group, size] : std::views::cartesian_product(groups, constraints.candidates)) {
            if (penalty == 0 || ++evaluationCount > maxEvaluationCount)
                break;
            SymbolSizes trial = previous;
            for (const std::string& symbol : group)
                trial[symbol] = size;
            if (const int trialPenalty = constraints.computePenalty(trial); trialPenalty < penalty)
                std::tie(sizes, penalty) = std::pair(trial, trialPenalty);
        }
        if (sizes == previous)
            break;
    }
    return serialize(std::vector<std::pair<std::string, std::int64_t>>(std::from_range, sizes));
}

} // namespace lapidary
