#pragma once

#include "model/runtime/accuracy/layer_report.h"
#include "model/tensor/statistics/statistics.h"

#include <QImage>

namespace lapidary {

/// Two models and the samples that they are compared on.
struct ModelComparison {
    Model reference;
    Model candidate;
    QString referenceName;
    DatasetOptions dataset;
    VerifyOptions options;

    Dataset makeDataset() const { return {dataset, {candidate, reference}}; }
    Verifier makeVerifier() const { return {reference, candidate, makeDataset(), options}; }
};

/// One value of both models, on the sample where they differ most.
struct LayerDetails {
    QString sampleName;
    std::array<Tensor, 2> tensors; ///< Of the reference and the candidate.
    std::array<Statistics, 2> statistics;
    std::vector<std::optional<double>> channelSqnrs;
    QImage difference; ///< The largest absolute difference at each position of the last two axes.
    double maxDifference = 0;
};

/// Runs both models. Throws a DiagnosticError.
LayerDetails computeLayerDetails(const ModelComparison& comparison, const LayerError& layer, const Context& context);

} // namespace lapidary
