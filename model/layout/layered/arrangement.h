#pragma once

// Layered layout in two phases. arrange() depends only on the edges, so that resizing a box reorders nothing:
//
// 1. layers.cpp assigns each vertex a layer.
//
// 2. columns.cpp merges the long edges of a net into one trunk, whatever their number and length, and joins vertices
// and trunks into straight columns, starting with the main path.
//
// 3. order.cpp orders the columns from left to right, by sifting.
//
// draw() in drawing.h then computes coordinates and routes from the sizes. All steps are deterministic, non-recursive
// and O(n log n). Sifting would be quadratic for a graph hundreds of columns wide, so such a graph gets a barycenter
// order with more crossings.

#include "model/base/context.h"
#include "model/layout/layered/graph.h"

namespace lapidary::layered {

/// An item that occupies layers: a vertex occupies one, a trunk several.
struct Element {
    int top = 0;
    int bottom = 0;
    int column = none;
    int net = none; ///< Of a trunk.
    /// A trunk that leads upwards. Its first and last layers only reserve space for its turns.
    bool isBackEdge = false;
};

/// A segment of an edge, across the gap below `layer`.
struct Link {
    int from = 0; ///< An element.
    int to = 0;
    int layer = 0;
    int net = 0;
    Strength strength = Strength::Normal;
    bool isStraight = false; ///< It joins two elements of a column.
};

struct Column {
    int top = 0;
    int bottom = 0;
    bool hasVertex = false;
};

struct Arrangement {
    int vertexCount = 0;
    int netCount = 0;
    int layerCount = 0;            ///< The first layer contains only entries, and the last only exits.
    std::vector<Element> elements; ///< The vertices, then the trunks.
    std::vector<Link> links;
    std::vector<Column> columns;
    int mainColumn = none;  ///< The column around which the others are placed.
    std::vector<int> ranks; ///< By column, from left to right.
    Buckets incoming;       ///< By vertex, the links that end at it, from left to right.
    Buckets outgoing;       ///< By vertex, its nets, from left to right.

    bool isVertex(int element) const { return element < vertexCount; }
    int getRank(int element) const { return ranks[elements[element].column]; }
};

Arrangement arrange(const Graph& graph, const Context& context = {});

/// The layer of each vertex, from 1; entries are in layer 0. Only an edge that closes a cycle leads backwards.
std::vector<int> assignLayers(const Graph& graph);
/// Computes the members of an Arrangement up to and including `mainColumn`.
Arrangement buildColumns(const Graph& graph, std::span<const int> layers);
/// Returns the rank of each column.
std::vector<int> orderColumns(const Graph& graph, const Arrangement& arrangement, const Context& context);

} // namespace lapidary::layered
