#pragma once

#include "model/passes/fusion/matching.h"

namespace lapidary {

/// `input` × scale + shift, with constants that vary only along axis 1.
struct ChannelAffine {
    ValueId input = noId;
    /// Each has one element for all channels, or one for each.
    std::vector<double> scales{1};
    std::vector<double> shifts{0};
    std::vector<NodeId> nodes;

    double getScale(size_t channel) const { return scales[channel % scales.size()]; }
    double getShift(size_t channel) const { return shifts[channel % shifts.size()]; }
    bool hasScale() const { return std::ranges::count(scales, 1) != std::ssize(scales); }
    bool hasShift() const { return std::ranges::count(shifts, 0) != std::ssize(shifts); }
    bool fitsChannelCount(std::int64_t channelCount) const;
};

/// Matches Mul, Div, Add and Sub with a constant, and BatchNormalization in inference mode. It accepts noId.
std::optional<ChannelAffine> matchChannelAffine(const MatchContext& context, NodeId id);
/// Composes such nodes from `root` upstream, while each has a single consumer.
std::optional<ChannelAffine> matchChannelAffineChain(const MatchContext& context, NodeId root);

/// A Conv, ConvTranspose or Gemm with constant parameters.
struct LinearLayer {
    NodeId node = noId;
    Tensor weight;
    std::vector<double> bias; ///< By output channel, with Gemm's `beta` applied.
    std::int64_t inputChannelCount = 0;
    std::int64_t kernelSize = 1; ///< The length of the runs of weight elements that connect the same two channels.
    std::int64_t groupCount = 1;
    bool isInputMajor = false; ///< The weight's first axis is the input channel.

    /// The input and the output channel of the weight's run with this index.
    std::pair<std::int64_t, std::int64_t> getChannels(std::int64_t run) const;
    /// The weight, computed on demand, with each element multiplied by the scale of its input or output channel.
    Tensor scaleWeight(const ChannelAffine& affine, bool scalesInputs) const;
    /// Replaces `root` with this layer. Fails if a new parameter overflows its type.
    MatchResult replaceNode(NodeId root, const Rewriter::Operand& input, const ChannelAffine& affine, bool scalesInputs,
                            Rewriter& rewriter) const;
};

std::optional<LinearLayer> matchLinearLayer(const MatchContext& context, NodeId id);

} // namespace lapidary
