#pragma once

#include "model/edits/shapes/change_shapes.h"

namespace lapidary {

// Edits to constants: initializers, dense or sparse, and the values of Constant nodes.

/// Replaces a weight's elements with those of a tensor file, cast to the weight's type. Tables and raw bytes use the
/// weight's shape; other formats use their own.
struct ReplaceWeight {
    static constexpr auto editName = "set-weight";

    std::string weight;
    QString file;
    QString value; ///< If `file` is empty: the elements, in the syntax of parseTypedTensor().

    static constexpr std::array keys{"weight", "file", "value"};
    QString describe() const;
    EditResult applyTo(const Model& model, const Context& context) const;
};

struct Cell {
    std::vector<std::int64_t> at; ///< The index along each axis.
    QString value;

    static constexpr std::array keys{"at", "value"};
    /// Returns the cell at the row-major index `element` of a tensor with `dims`.
    static Cell fromFlatIndex(std::span<const std::int64_t> dims, std::int64_t element, QString value);
};

/// Changes single elements of a weight. The others stay on disk.
struct SetCells {
    static constexpr auto editName = "set-cells";

    std::string weight;
    std::vector<Cell> cells;

    static constexpr std::array keys{"weight", "cells"};
    QString describe() const;
    EditResult applyTo(const Model& model, const Context& context) const;
};

/// Converts an input to a constant: from `file`, from `value` (one element is broadcast), or from its default.
struct FreezeInput {
    static constexpr auto editName = "freeze-input";

    std::string input;
    QString file;
    QString value;

    static constexpr std::array keys{"input", "file", "value"};
    QString describe() const { return Tr::tr("Turn %1 into a constant").arg(input); }
    EditResult applyTo(const Model& model, const Context& context) const;
};

/// Converts a constant of the main graph to an input.
struct WeightToInput {
    static constexpr auto editName = "make-input";

    std::string weight;
    bool keepDefault = false; ///< Keeps the initializer as the default, so that the input is optional.

    static constexpr std::array keys{"weight", "keep_default"};
    QString describe() const { return Tr::tr("Turn %1 into an input").arg(weight); }
    EditResult applyTo(const Model& original, const Context& context) const;
};

/// Loads the tensors whose external data is missing or truncated from `file`. Saving writes the data next to the model.
struct LocateData {
    static constexpr auto editName = "locate-data";

    /// The data file, with any name; or a directory with the data files at the locations stored in the model.
    QString file;

    static constexpr std::array keys{"file"};
    QString describe() const;
    EditResult applyTo(const Model& model, const Context& context) const;
};

/// Returns the locations, as stored in the model, of the external data files that cannot be read.
QStringList listUnreadableLocations(const Model& model);

} // namespace lapidary
