#pragma once

#include "model/edits/edit.h"
#include "model/ir/graph/builder.h"

namespace lapidary {

// Edits that change a model's inputs or outputs by inserting adapter nodes at its boundary.

/// Changes the element type of an input or output, with a Cast.
struct CastPort {
    static constexpr auto editName = "cast";

    std::string name; ///< If both an input and an output have this name, the input.
    QString type;

    static constexpr std::array keys{"name", "type"};
    QString describe() const { return Tr::tr("Change the type of %1 to %2").arg(name, type); }
    EditResult applyTo(const Model& model, const Context& context) const;
};

/// Converts an input between channels-first and channels-last, by inserting a Transpose or removing its inverse.
struct SwitchLayout {
    static constexpr auto editName = "layout";

    std::string input;
    bool channelsLast = true; ///< To NHWC, from NCHW.
    bool batched = true;      ///< If false, converts between CHW and HWC.

    static constexpr std::array keys{"input", "channels_last", "batched"};
    QString describe() const
    {
        return Tr::tr("Switch %1 to %2").arg(input, QString(channelsLast ? "NHWC" : "NCHW").mid(batched ? 0 : 1));
    }
    EditResult applyTo(const Model& model, const Context& context) const;
};

/// Inserts nodes that compute (x × scale − mean) / deviation from the input x, after optionally reversing its channels.
/// Each list has one number, or one per channel in the order that the original graph expects.
struct AddPreprocessing {
    static constexpr auto editName = "preprocess";

    std::string input;
    bool uint8 = false;
    bool reverseChannels = false;
    std::vector<double> scale;
    std::vector<double> mean;
    std::vector<double> deviation;
    std::optional<int> channelAxis; ///< By default, inferChannelAxis().

    /// "stretch" or "letterbox": the input then takes an image of any size, which the model scales first.
    std::string resize;
    std::optional<double> padValue; ///< For a letterbox, before the arithmetic. By default 114, if pixels are 0 to 255.

    static constexpr std::array keys{"input",     "uint8",        "reverse_channels", "scale",    "mean",
                                     "deviation", "channel_axis", "resize",           "pad_value"};
    QString describe() const { return Tr::tr("Add preprocessing to %1").arg(input); }
    EditResult applyTo(const Model& original, const Context& context) const;
};

/// Returns the axis before height and width, unless only the last axis is small enough for colour channels.
int inferChannelAxis(const Shape& shape);

// Creates insertion points for nodes between the graph and its inputs or outputs, preserving the interface names.

/// The inserted nodes must consume `inner` and produce `outer`.
struct OutputInsertionPoint {
    ValueId value;
    std::string inner;
    std::string outer;
    std::vector<onnx::ValueInfoProto*> declarations; ///< One, unless the output is listed twice.
};

/// An output that is also an input is renamed, which is reported in `notes`.
std::vector<OutputInsertionPoint> createOutputInsertionPoints(Draft& draft, const Index& index,
                                                              std::span<const ValueId> outputs,
                                                              const std::string& suffix, QStringList& notes);

/// The inserted nodes must consume the input and produce `inner`.
struct InputInsertionPoint {
    std::string inner;
    onnx::ValueInfoProto& declaration;
};

InputInsertionPoint createInputInsertionPoint(Draft& draft, const Index& index, ValueId input,
                                              const std::string& suffix, QStringList& notes);

/// Erases the single-input, single-output node `id`, and renames its input and output to `name`.
void eraseAdapterNode(Draft& draft, const Index& index, NodeId id, const std::string& name);

} // namespace lapidary
