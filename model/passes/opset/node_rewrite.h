#pragma once

#include "model/analysis/operator_schema.h"
#include "model/passes/pass.h"

namespace lapidary {

/// The context for converting one node to the opset `target`. Nodes added with `builder` must be valid in `target`.
struct NodeRewrite {
    Rewriter& rewriter;
    const MatchContext& matchContext;
    NodeId id;
    int target;
    Draft& draft = rewriter.draft();
    const Index& index = rewriter.index();
    Builder& builder = rewriter.getBuilder(index.node(id).scope);

    onnx::NodeProto& node() const { return draft.node(id); }
    /// Null if the attribute is not set. Rejects a reference attribute, whose value depends on the caller.
    const onnx::AttributeProto* attribute(const std::string& name) const;
    /// Like attribute(), but also removes it from the node.
    std::optional<onnx::AttributeProto> takeAttribute(const std::string& name) const;
    std::int64_t getIntAttribute(const std::string& name, std::int64_t defaultValue) const;

    /// The item of a list attribute, or `defaultValue` if it has none.
    std::int64_t getListItem(const std::string& name, int position, std::int64_t defaultValue) const;
    std::string getStringAttribute(const std::string& name, const std::string& defaultValue) const;

    bool hasInput(int slot) const { return slot < node().input_size() && !node().input(slot).empty(); }
    KnownValue known(const std::string& name) const;
    ValueType getInputType(int slot) const;
    std::optional<Tensor> findConstantInput(int slot) const;
    /// These reject an input that is not constant.
    Tensor getConstantInput(int slot) const;
    Dims readIntegerInput(int slot) const;
    std::vector<double> readRealInput(int slot) const;
    std::int64_t getInputRank(int slot) const;
    bool isOutputUsed(int slot) const;

    void setInput(int slot, const std::string& name) const;
    void setConstantInput(int slot, const std::string& role, const Tensor& tensor) const;
    void setIntegersInput(int slot, const std::string& role, const Dims& values) const;
    void truncateInputs(int count) const;
    /// Returns a new `opType` node that consumes the node's first output, and takes over its name.
    onnx::NodeProto& insertNodeAfter(const std::string& opType, const std::vector<std::string>& otherInputs = {}) const;
    /// Adds a node with integer attributes, and returns its output, which is named after `role`.
    std::string addValue(const std::string& opType, const std::vector<std::string>& inputs, const std::string& role,
                         std::initializer_list<std::pair<const char*, std::int64_t>> attributes = {}) const;
    std::string addIntegers(const Dims& values) const { return builder.addIntegers(makeNameHint("sizes"), values); }
    /// Returns a base name for an auxiliary value of the node.
    std::string makeNameHint(const std::string& role) const;
    /// Converts an integer or float attribute, if it is set, to a constant input.
    void moveAttributeToInput(const std::string& name, int slot) const;
    /// Like moveAttributeToInput(), for a float that must have the element type of the first input.
    void moveAttributeToTypedInput(const std::string& name, int slot) const;

    [[noreturn]] void reject(const QString& cause) const { throw MatchFailure{id, cause}; }
};

/// The operators that changed in opset `version`, and the rewrite that preserves their semantics.
struct OpsetAdapter {
    int version;
    std::vector<std::string_view> operators;
    std::function<void(const NodeRewrite&)> rewrite;
};

/// Oldest first. A backward-compatible change has no entry.
std::span<const OpsetAdapter> getUpgradeAdapters(const std::string& domain);
/// Newest first: each converts a node to the previous version. Changes that conformToSchema() detects have no entry.
std::span<const OpsetAdapter> getDowngradeAdapters();

/// Removes the attributes and outputs that have no effect and that the target lacks. Rejects other differences.
void conformToSchema(const NodeRewrite& rewrite, const OperatorSchema& old);

// The entries of getDowngradeAdapters() for operators that slice, pad, resize or index a tensor.

/// An adapter that converts the non-empty inputs after the first to the integer attributes `names`.
std::function<void(const NodeRewrite&)> makeIntegerAttributeAdapter(const std::vector<std::string>& names);
std::int64_t normalizeAxisOrReject(const NodeRewrite& rewrite, std::int64_t axis, std::int64_t rank);

/// Returns `input`, reshaped if necessary so that a Reshape without `allowzero` to `shape` accepts sizes of 0.
std::string prepareForZeroSizes(const NodeRewrite& rewrite, const std::string& input, const std::string& shape,
                                size_t rank);

void normalizeNegativeAxes(const NodeRewrite& rewrite);
void normalizeNegativeScanAxes(const NodeRewrite& rewrite);
void normalizeNegativeIndices(const NodeRewrite& rewrite);
void downgradePadAxes(const NodeRewrite& rewrite);

void downgradeReshapeAllowZero(const NodeRewrite& rewrite);
void downgradeResizeAxes(const NodeRewrite& rewrite);
void addRequiredResizeInputs(const NodeRewrite& rewrite);
void downgradeResizeToScales(const NodeRewrite& rewrite);
void convertResizeToUpsample(const NodeRewrite& rewrite);
void downgradeUpsampleScales(const NodeRewrite& rewrite);
void downgradeSliceInputs(const NodeRewrite& rewrite);
void downgradeSplitNumOutputs(const NodeRewrite& rewrite);
void downgradeTopKInput(const NodeRewrite& rewrite);
void downgradeShapeRange(const NodeRewrite& rewrite);

// The adapters for `ceil_mode`, in pooling_adapters.cpp.

void downgradePoolCeilMode(const NodeRewrite& rewrite);
void upgradeAveragePoolDivisor(const NodeRewrite& rewrite);
void downgradeAveragePoolDivisor(const NodeRewrite& rewrite);

// The adapters for the experimental operators that opset 10 removed, in experimental_adapters.cpp.

/// Affine, ImageScaler, ParametricSoftplus, Scale and ScaledTanh.
void expandScaledOperator(const NodeRewrite& rewrite);
void convertCropToSlice(const NodeRewrite& rewrite);

} // namespace lapidary
