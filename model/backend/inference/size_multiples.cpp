#include "model/backend/inference/size_multiples.h"

namespace lapidary {

void SizeMultipleFinder::afterNode(NodeContext& node)
{
    constexpr size_t maxEquationCount = 64;
    for (const Constraint& constraint : node.constraints) {
        const Expr& first = constraint.first.size;
        const Expr& second = constraint.second.size;
        if (constraint.isInequality() || first.findFirstUnknown() || second.findFirstUnknown())
            continue;
        const std::set<std::string> symbols(std::from_range, collectSymbols(first));
        if (symbols != std::set<std::string>(std::from_range, collectSymbols(second)))
            continue;
        for (const std::string& symbol : symbols) {
            if (m_equations[symbol].size() < maxEquationCount)
                m_equations[symbol].try_emplace(first.text() + '=' + second.text(), first, second);
        }
    }
}

std::vector<std::pair<std::string, std::int64_t>> SizeMultipleFinder::findMultiples() const
{
    constexpr std::int64_t commonMultiple = 13440; // of the usual strides and window sizes, for the other symbols
    constexpr std::int64_t maxMultiple = 512;
    constexpr std::int64_t sampleCount = 64;
    std::vector<std::pair<std::string, std::int64_t>> multiples;
    for (const auto& [symbol, equations] : m_equations) {
        const auto isValid = [&](std::int64_t size) {
            const auto substitute = [&](const Atom& atom) {
                return std::optional<Expr>(atom.text == symbol ? size : commonMultiple);
            };
            return std::ranges::all_of(equations | std::views::values, [&](const std::pair<Expr, Expr>& sides) {
                return catchErrors([&] {
                           return sides.first.substituteSymbols(substitute) ==
                                  sides.second.substituteSymbols(substitute);
                       })
                    .value_or(true);
            });
        };
        for (std::int64_t multiple = 1; multiple <= maxMultiple && isValid(commonMultiple); ++multiple) {
            const std::int64_t first = maxMultiple / multiple + 1; // above any minimum size
            if (!std::ranges::all_of(std::views::iota(first, first + sampleCount),
                                     [&](std::int64_t factor) { return isValid(factor * multiple); }))
                continue;
            if (multiple > 1)
                multiples.emplace_back(symbol, multiple);
            break;
        }
    }
    return multiples;
}

} // namespace lapidary
