#pragma once

#include "model/ir/shapes/shapes.h"

namespace lapidary {

/// Shortens the shapes of one snapshot for the edges of its graph.
class ShapeLabels {
public:
    /// Takes time in proportion to the declared values, once for each snapshot.
    static std::shared_ptr<const ShapeLabels> get(const Model& model);
    explicit ShapeLabels(const Index& index);

    /// A long symbol becomes a letter, and a long expression "≈W/8", or "f(H,W)" if it has several symbols.
    Shape abbreviateShape(Shape shape) const;
    /// Replaces the symbols with the sizes that a run on random inputs uses.
    Shape evaluateShape(Shape shape) const;
    /// "W = p2o.DynamicDimension.1", for each alias in `shape`.
    QStringList listAliases(const Shape& shape) const;
    /// "N = 1, W = 16"
    QString formatExampleSizes() const;

    using Result = ShapeLabels; ///< For the AnalysisManager.

private:
    Dim abbreviateDim(const Dim& dim) const;

    Symbols m_symbols;
    std::map<std::string, Dim> m_aliases;
    std::map<std::string, Dim> m_exampleSizes;
};

} // namespace lapidary
