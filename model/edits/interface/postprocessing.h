#pragma once

#include "model/edits/edit.h"
#include "model/passes/targets/graph_emitter.h"

namespace lapidary {

/// How a detector's output encodes its boxes.
struct DetectorLayout {
    /// "channels-anchors" or "anchors-channels". By default the former, unless the shape suggests otherwise.
    std::string order;
    bool hasObjectness = false;   ///< A confidence between the box and the class scores, which multiplies them.
    bool hasCorners = false;      ///< x1, y1, x2, y2 instead of centre and extent.
    std::string scoresOutput;     ///< If set, the first output has only the boxes.
    std::vector<double> boxScale; ///< The input's width and height, if the boxes are fractions of them.
    bool appliesSigmoid = false;
    std::optional<int> classCount; ///< If further channels follow the class scores.

    static constexpr std::array keys{"layout",    "objectness", "corners",    "scores",
                                     "box_scale", "sigmoid",    "class_count"};
};

/// Whether a detector's output of shape `shape` suggests the order "anchors-channels".
bool suggestsAnchorsFirst(const Shape& shape);

/// Replaces an output with the detections that non-maximum suppression selects, or with its best classes.
struct AddPostprocessing {
    static constexpr auto editName = "postprocess";

    std::string type = "nms"; ///< Or "top-k".
    std::string output;       ///< By default, the only one.
    double scoreThreshold = 0.25;
    double iouThreshold = 0.45;
    int maxDetectionCount = 300; ///< For each sample.
    bool ignoresClasses = false; ///< Boxes of different classes suppress each other too.
    DetectorLayout layout;
    int classCount = 5;
    bool appliesSoftmax = false;

    static constexpr std::array keys{"type",           "output", "score_threshold", "iou_threshold", "max_detections",
                                     "class_agnostic", "",       "count",           "softmax"};
    QString describe() const;
    EditResult applyTo(const Model& original, const Context& context) const;
};

// In image_resizing.cpp.

/// Raises the opset to the first one that GraphEmitter supports, and notes that.
EditResult upgradeForEmitter(const Model& model, const Context& context);

/// Scales an image of any size to `shape`: exactly, or with its aspect ratio kept and centred on `padValue`.
GraphEmitter::Name addImageResize(GraphEmitter& graph, const GraphEmitter::Name& image, const Shape& shape,
                                  std::int64_t heightAxis, std::optional<double> padValue);

/// The doc string of a `boxes` output that mapBoxesToImage() has yet to convert.
constexpr std::string_view networkBoxesDescription = "x1, y1, x2, y2, in pixels of the network's input";

/// If the model has both the resize of `preprocess` and the boxes of `postprocess`, converts the boxes to the
/// coordinates of the raw image.
void mapBoxesToImage(EditResult& edited);

} // namespace lapidary
