#pragma once

#include "model/layout/group_tree.h"

#include <QSizeF>

namespace lapidary {

// Operator metadata for the graph view. Loading libonnx's schemas takes longer than displaying a large model.

/// Determines the colour of a box.
enum class Category : char {
    Other,
    Layer,
    Activation,
    Normalization,
    Pooling,
    Arithmetic,
    Movement,
    Quantization,
    Control,
};
constexpr int categoryCount = 9;

Category getOperatorCategory(const onnx::NodeProto& node);
/// The specification's name for an input, such as "W" or "axes"; empty if it is not known here.
std::string_view getInputName(const onnx::NodeProto& node, int slot);
/// Whether input `slot` is a shape, a size, an axis or a bound.
bool isShapeInput(const onnx::NodeProto& node, int slot);

/// Cached character widths of one font, usable on any thread.
struct TextWidths {
    std::array<float, 128> ascii{};
    float other = 11;

    TextWidths() { ascii.fill(6.5F); }
    double measureWidth(QStringView text) const;
    /// Truncates `text` with an ellipsis to fit `width`.
    QString elideText(const QString& text, double width, Qt::TextElideMode mode = Qt::ElideRight) const;
    bool operator==(const TextWidths&) const = default;
};

/// All inputs of the layout other than the model and the expanded groups.
struct LayoutOptions {
    bool names = false;
    bool attributes = false;
    bool weights = true;
    bool modules = true; ///< If false, each graph is laid out without module groups.
    bool horizontal = false;
    bool foldsQuantization = true; ///< As passed to the GroupTree.
    TextWidths titleWidths;
    TextWidths rowWidths;

    bool operator==(const LayoutOptions&) const = default;
};

/// The text of a box, and the size that it needs.
struct NodeLabel {
    static constexpr double padding = 9;
    static constexpr double titleHeight = 24;
    static constexpr double rowHeight = 16;
    static constexpr double rowsMargin = 3;
    static constexpr double toggleWidth = 16; ///< Precedes the title of an expandable box.

    struct Row {
        QString label;
        QString text;
        ValueId value = noId; ///< The weight or constant that the row displays.
    };

    QString title;
    QString caption; ///< Secondary text at the end of the title line.
    std::vector<Row> rows;
    Category category = Category::Other;
    QSizeF size;
};

NodeLabel makeNodeLabel(const GroupTree& groupTree, NodeId id, const LayoutOptions& options);
/// An input, an output, or a value from outside a subgraph.
NodeLabel makeValueLabel(const Value& value, const QString& caption, const LayoutOptions& options);
NodeLabel makeCollapsedGroupLabel(const GroupTree& groupTree, GroupId id, const LayoutOptions& options);
/// The heading of an expanded group. Its size is the minimum that fits the text.
NodeLabel makeFrameLabel(const GroupTree& groupTree, GroupId id, const LayoutOptions& options);

/// "25.5M"
QString formatCompactCount(std::int64_t count);
/// Replaces line breaks and characters that cannot be drawn or exported with U+FFFD.
QString sanitizeText(QString text);
QString toDisplayText(std::string_view text);

/// Formats a small constant as "[1, -1, 768]", and a larger one by its shape, as "64×3×7×7". Does no file I/O.
QString describeConstant(const Model& model, ValueId id);
/// Formats the attribute's value on one line, truncated if it is long.
QString describeAttribute(const onnx::AttributeProto& attribute);

} // namespace lapidary
