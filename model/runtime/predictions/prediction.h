#pragma once

#include "model/runtime/executor.h"

#include <QRectF>
#include <QSize>

namespace lapidary {

struct ClassScore {
    std::int64_t classIndex = 0;
    double score = 0;
};

struct Detection {
    QRectF box; ///< In pixels of the input.
    ClassScore best;
    std::int64_t anchor = 0; ///< Its index in the output.
};

/// Covers the whole input, at a resolution of its own.
struct Mask {
    QSize size;
    std::vector<std::int64_t> classIndices; ///< By pixel; -1 for the background.
};

/// What the outputs of a model say about an image. The layout of each output is inferred from its shape and values.
struct Prediction {
    std::vector<ClassScore> classes; ///< The most probable, in descending order.
    std::vector<Detection> detections;
    std::optional<Mask> mask;
    /// The classes of a sequence after greedy CTC decoding, with 0 as the blank, and the number of classes.
    std::optional<std::pair<std::vector<ClassScore>, std::int64_t>> sequence;
    bool hasDetector = false;

    bool isEmpty() const { return classes.empty() && !hasDetector && !mask && !sequence; }
};

/// Uses the first sample of a batch. Detections below `scoreThreshold` are omitted, and overlapping ones suppressed.
Prediction interpretOutputs(const RunResult& run, QSize inputSize, double scoreThreshold);

/// The class names in the model's metadata; empty if it has none.
QStringList readLabels(const Model& model);
/// Reads a text file with a name on each line, or with a JSON or Python list or dictionary. Throws a DiagnosticError.
QStringList readLabelFile(const QString& path);
/// The label, or else the index.
QString formatClass(const QStringList& labels, std::int64_t classIndex);
QString formatSequence(const Prediction& prediction, const QStringList& labels);

// Shared by the files of this directory.

/// An output of the first sample, without its batch axis.
struct OutputArray {
    QString name;
    Dims dims;
    std::vector<double> values;
    bool isInteger = false;
};

/// Returns whether the outputs are a detector's.
bool decodeDetections(std::span<const OutputArray> outputs, QSize inputSize, double scoreThreshold,
                      Prediction& prediction);
/// Applies a softmax unless the scores are already between 0 and 1.
std::vector<double> toProbabilities(std::span<const double> scores);

} // namespace lapidary
