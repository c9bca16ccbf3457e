#include "model/backend/reshape/dimension_change_set.h"

namespace lapidary {
namespace {

/// The result is divisible by common strides, and differs for most symbol names.
std::int64_t makeArbitrarySize(const Atom& atom)
{
    constexpr std::array primes{11, 13, 17, 19, 23, 29, 31};
    return 32 *
           primes[std::ranges::fold_left(atom.text, 0U, [](unsigned sum, unsigned char c) { return sum * 31 + c; }) %
                  primes.size()];
}

} // namespace

const DimensionChange* DimensionChangeSet::find(const Atom& atom) const
{
    const auto found = std::ranges::find(m_changes, atom.text, &DimensionChange::name);
    return found == m_changes.end() ? nullptr : &*found;
}

void DimensionChangeSet::markAsBatch(const Expr& size)
{
    if (const DimensionChange* change = findChange(size); change && !m_lengthNames.contains(change->name))
        m_changes[change - m_changes.data()].isBatch = change->old > 0;
}

void DimensionChangeSet::markAsLength(const Expr& size)
{
    if (const DimensionChange* change = findChange(size)) {
        m_lengthNames.insert(change->name);
        m_changes[change - m_changes.data()].isBatch = false;
    }
}

void DimensionChangeSet::markAsCacheLength(const Expr& size)
{
    if (findChange(size) && findOriginalLength(size) && changesValue(size) &&
        !std::ranges::contains(m_cacheLengths, size))
        m_cacheLengths.push_back(size);
}

bool DimensionChangeSet::dependsOnCacheLength(const Expr& expr) const
{
    const auto isCacheLength = [this](const Atom& atom) {
        return std::ranges::contains(m_cacheLengths, Expr::symbol(atom.text));
    };
    return !m_cacheLengths.empty() && expr.findLeaf(isCacheLength) != nullptr;
}

bool DimensionChangeSet::dependsOnChange(const Expr& expr) const
{
    return expr.findLeaf([this](const Atom& atom) { return find(atom) && find(atom)->old; }) != nullptr;
}

bool DimensionChangeSet::dependsOnBatch(const Expr& expr) const
{
    return expr.findLeaf([this](const Atom& atom) { return find(atom) && find(atom)->isBatch; }) != nullptr;
}

Expr DimensionChangeSet::substituteOriginalSizes(const Expr& expr) const
{
    return expr.substituteSymbols(
        [this](const Atom& atom) { return find(atom) ? std::optional<Expr>(find(atom)->old) : std::nullopt; });
}

Sizes DimensionChangeSet::substituteOriginalSizes(const Sizes& sizes) const
{
    return mapToVector(sizes, [this](const Expr& size) { return substituteOriginalSizes(size); });
}

std::optional<std::int64_t> DimensionChangeSet::findOriginalLength(const Expr& size) const
{
    return dependsOnChange(size) && !dependsOnBatch(size) ? substituteOriginalSizes(size).number() : std::nullopt;
}

bool DimensionChangeSet::changesValue(const Expr& expr) const
{
    return dependsOnChange(expr) && substituteRequestedSizes(expr) != substituteOriginalSizes(expr);
}

QString DimensionChangeSet::formatSizes(const Sizes& sizes) const
{
    const auto formatSize = [this](const Expr& size) {
        return size.findFirstUnknown() ? "?" : QString::fromStdString(substituteDisplayNames(size).text());
    };
    return u'[' + mapToStrings(sizes, formatSize).join(", ") + u']';
}

std::int64_t DimensionChangeSet::evaluateAtOriginalSizes(const Expr& expr) const
{
    return substituteOriginalSizes(expr).substituteSymbols(makeArbitrarySize).constant();
}

Expr DimensionChangeSet::substituteRequestedSizes(const Expr& expr) const
{
    return expr.substituteSymbols(
        [this](const Atom& atom) { return find(atom) ? std::optional<Expr>(find(atom)->requested) : std::nullopt; });
}

Expr DimensionChangeSet::substituteDisplayNames(const Expr& expr) const
{
    return substituteRequestedSizes(expr).substituteSymbols([this](const Atom& atom) {
        return find(atom) ? std::optional(Expr::symbol(find(atom)->requestedText)) : std::nullopt;
    });
}

bool DimensionChangeSet::isViolated(const Constraint& constraint, const SymbolValues& numbers) const
{
    try {
        Constraint known = constraint.substituteSymbols([&](const Atom& atom) {
            return numbers.contains(atom.text) ? std::optional<Expr>(numbers.at(atom.text)) : std::nullopt;
        });
        // 3*seq and seq differ, although both are 0 for an empty input.
        if (!known.first.size.findFirstUnknown() && !known.second.size.findFirstUnknown() && !known.isInequality() &&
            collectSymbols(known.first.size) == collectSymbols(known.second.size))
            known = known.substituteSymbols(makeArbitrarySize);
        return known.tryEvaluate() == false;
    } catch (const ExprError&) {
        return true;
    }
}

bool DimensionChangeSet::isConflict(const Constraint& constraint) const
{
    SymbolValues larger;
    SymbolValues smaller;
    for (const DimensionChange& change : m_changes) {
        const std::int64_t old = change.old.value_or(0);
        // A batch dimension must be valid at any size, not only the requested one, because verification checks that.
        const std::int64_t largerSize =
            change.isBatch ? old * 3 : change.requested.value_or(std::max<std::int64_t>(2, old * 2));
        larger[change.name] = largerSize;
        smaller[change.name] = change.isBatch || change.requested || old < 4 ? largerSize : old / 2;
    }
    return isViolated(constraint, larger) && isViolated(constraint, smaller);
}

} // namespace lapidary
