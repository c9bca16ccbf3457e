#pragma once

#include "model/ir/shapes/shapes.h"

namespace lapidary {

/// Maps the ids of one snapshot to those of another; noId for an unmatched id.
struct IdMapping {
    std::vector<int> after;  ///< By the earlier snapshot's id.
    std::vector<int> before; ///< By the later snapshot's id.

    bool areUnmatched(int earlier, int later) const
    {
        return earlier != noId && later != noId && after[earlier] == noId && before[later] == noId;
    }
};

struct Matching {
    IdMapping nodes;
    IdMapping values;
    IdMapping scopes;
};

/// Matches by name first, and then by structure, so that a renamed model is not "all changed".
Matching matchGraphs(const Index& before, const Index& after);

/// A model with its shapes.
struct Snapshot {
    Model model;
    ShapesPtr shapes; ///< If null or only declared, compare() infers them.
};

/// One difference between two snapshots.
struct Change {
    enum class Kind { Shape, Name, NodeAdded, NodeRemoved, NodeChanged, Attribute, Weight, Property };
    struct Side {
        QString text;
        NodeId node = noId;
        ValueId value = noId;
        std::optional<Shape> shape; ///< For Kind::Shape.
    };

    Kind kind = Kind::Shape;
    QString name; ///< The name of the value or node, from the later snapshot if it exists there.
    Side before;
    Side after;
    std::optional<double> largestDifference; ///< For a weight that kept its shape.
};

struct Comparison {
    Snapshot before;
    Snapshot after;
    Matching matching;
    std::vector<Change> changes; ///< Inputs and outputs first, then in the graph's order.
};

using ComparisonPtr = std::shared_ptr<const Comparison>;

/// Reads only the weights that the two snapshots do not share. Throws a DiagnosticError.
Comparison compare(Snapshot before, Snapshot after, const Context& context = {});

QString getKindName(Change::Kind kind);

} // namespace lapidary
