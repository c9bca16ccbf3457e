#include "model/layout/shape_labels.h"

#include "model/base/text.h"
#include "model/ir/graph/builder.h"
#include "model/ir/shapes/input_shapes.h"

namespace lapidary {
namespace {

constexpr size_t maxDimTextLength = 12;

std::string chooseAliasLetter(const Shape& shape, size_t axis)
{
    if (axis == 0 && shape.size() > 1)
        return "N";
    const auto hasColorChannels = [&](size_t channelAxis) { return shape[channelAxis].size.value_or(5) <= 4; };
    if (shape.size() != 4 || (!hasColorChannels(1) && !hasColorChannels(3)))
        return "L";
    return axis == (hasColorChannels(1) ? 2U : 1U) ? "H" : "W";
}

} // namespace

std::shared_ptr<const ShapeLabels> ShapeLabels::get(const Model& model)
{
    return model.analyses().get<ShapeLabels>([&] { return ShapeLabels(model.index()); });
}

ShapeLabels::ShapeLabels(const Index& index) : m_symbols(index)
{
    std::unordered_set<std::string> usedNames(std::from_range, m_symbols.names());
    for (const ValueId id : index.getRequiredInputs()) {
        const Shape shape = getDeclaredShape(index, id).value_or(Shape());
        for (const auto& [axis, dim] : std::views::enumerate(shape)) {
            if (dim.symbol.size() > maxDimTextLength && !m_aliases.contains(dim.symbol) &&
                std::ranges::contains(m_symbols.names(), dim.symbol))
                m_aliases[dim.symbol].symbol = reserveUniqueName(chooseAliasLetter(shape, axis), usedNames);
        }
    }
    for (const auto& [symbol, size] : chooseSymbolSizes(index))
        m_exampleSizes[symbol].size = size;
}

Dim ShapeLabels::abbreviateDim(const Dim& dim) const
{
    Dim aliased = m_symbols.substitute(dim, m_aliases);
    if (aliased.symbol.size() <= maxDimTextLength || !aliased.isKnown())
        return aliased;
    const std::vector<std::string> symbols = collectSymbols(m_symbols.read(dim));
    const QStringList letters = mapToStrings(std::set(std::from_range, symbols), [&](const std::string& symbol) {
        return toQt(m_aliases.contains(symbol) ? m_aliases.at(symbol).symbol : symbol);
    });
    if (letters == QStringList(toQt(dim.symbol)))
        return aliased;
    if (letters.size() == 1) {
        constexpr std::int64_t largeSize = 1 << 24; // at which paddings and roundings no longer matter
        const auto size =
            static_cast<double>(m_symbols.substitute(dim, {{symbols.front(), {largeSize}}}).size.value_or(0));
        const double ratio = std::max(size, 1.0) / largeSize;
        const double factor = std::max(ratio, 1 / ratio);
        const QString number = QString::number(std::round(factor));
        if (factor < 1e4 && std::abs(factor - std::round(factor)) < 0.01 * factor)
            return {.symbol = (u'≈' + (number == "1" ? letters.front()
                                       : ratio < 1   ? letters.front() + u'/' + number
                                                     : number + letters.front()))
                                  .toStdString()};
    }
    return {.symbol = "f(" + letters.join(u',').toStdString() + ')'};
}

Shape ShapeLabels::abbreviateShape(Shape shape) const
{
    for (Dim& dim : shape)
        dim = abbreviateDim(dim);
    return shape;
}

Shape ShapeLabels::evaluateShape(Shape shape) const
{
    for (Dim& dim : shape)
        dim = abbreviateDim(m_symbols.substitute(dim, m_exampleSizes));
    return shape;
}

QStringList ShapeLabels::listAliases(const Shape& shape) const
{
    QStringList lines;
    for (const auto& [symbol, alias] : m_aliases) {
        if (std::ranges::any_of(shape, [&](const Dim& dim) { return dim.symbol.contains(symbol); }))
            lines << toQt(alias.symbol + " = " + symbol);
    }
    return lines;
}

QString ShapeLabels::formatExampleSizes() const
{
    return mapToStrings(m_exampleSizes,
                        [&](const auto& entry) -> QString {
                            return formatDim(abbreviateDim({.symbol = entry.first})) + " = " + formatDim(entry.second);
                        })
        .join(", ");
}

} // namespace lapidary
