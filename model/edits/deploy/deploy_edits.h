#pragma once

#include "model/edits/result_check.h"
#include "model/passes/simplify/simplification.h"

namespace lapidary {

/// Folds constants and known dimensions, inlines constant branches, and eliminates common subexpressions and no-ops.
struct Simplify {
    static constexpr auto editName = "simplify";

    std::int64_t sizeLimit = defaultFoldLimit; ///< The maximum size, in bytes, to which folding may grow a constant.

    static constexpr std::array keys{"size_limit"};
    QString describe() const { return Tr::tr("Simplify"); }
    EditResult applyTo(const Model& model, const Context& context) const;
};

/// Replaces groups of nodes with standard operators of the model's opset.
struct Fuse {
    static constexpr auto editName = "fuse";

    std::vector<std::string> skippedPatterns;
    bool simplifiesFirst = false;
    std::int64_t sizeLimit = defaultFoldLimit;

    static constexpr std::array keys{"skip", "simplify", "size_limit"};
    QString describe() const { return simplifiesFirst ? Tr::tr("Simplify and fuse") : Tr::tr("Fuse"); }
    EditResult applyTo(const Model& model, const Context& context) const;
};

/// Converts weights and values from float32 to float16, or back.
struct ChangePrecision {
    static constexpr auto editName = "precision";

    std::string type = "float16";
    bool keepsInterface = false;        ///< Inputs and outputs keep their types.
    std::vector<std::string> keptNodes; ///< Names may contain the wildcard `*`.
    std::vector<std::string> keptOperators;
    bool allowsOverflow = false; ///< Also converts the nodes whose values exceed the float16 range.

    static constexpr std::array keys{"type", "keep_io", "keep", "keep_ops", "allow_overflow"};
    QString describe() const { return Tr::tr("Convert to %1").arg(type); }
    EditResult applyTo(const Model& original, const ApplyOptions& applyOptions, const Context& context) const;
};

/// Stores weights as integers, and for `int8` also computes in them.
struct Quantize {
    static constexpr auto editName = "quantize";
    static constexpr double defaultFloatShare = 0.15;

    std::string type = "int8"; ///< Or "int8-dynamic", or "int4".
    double minSqnr = 10;
    /// Of the MACs. By default it is defaultFloatShare, and more where minSqnr needs it.
    std::optional<double> maxFloatShare;
    std::vector<std::string> keptNodes; ///< Names may contain the wildcard `*`.
    std::vector<std::string> keptOperators;
    int blockSize = 32;
    std::string target = "onnxruntime";

    static constexpr std::array keys{"type", "min_sqnr", "max_float_share", "keep", "keep_ops", "block_size", "target"};
    QString describe() const { return Tr::tr("Quantize to %1").arg(type); }
    EditResult applyTo(const Model& original, const ApplyOptions& applyOptions, const Context& context) const;
};

/// Upgrades or downgrades the opset of the standard operators, and the IR version.
struct ChangeOpset {
    static constexpr auto editName = "opset";

    std::optional<int> opset;
    /// By default, the version that matches the opset, as far as the model's features allow.
    std::optional<int> irVersion;
    std::vector<std::string> expandedOperators; ///< Replaced by their function definitions, regardless of the opset.

    static constexpr std::array keys{"opset", "ir", "expand"};
    QString describe() const;
    EditResult applyTo(const Model& original, const Context& context) const;
};

} // namespace lapidary
