#pragma once

#include "model/passes/quantization/plan.h"
#include "model/passes/quantization/sample_runner.h"
#include "model/tensor/comparison/error_sums.h"

namespace lapidary {

/// Which layers stay in float.
struct FloatLayerOptions {
    std::set<std::string> keptNames; ///< Of nodes.
    double minSqnr = 0;
    /// The share of the MACs that the search keeps in float by default, and the most that it may keep for minSqnr.
    double defaultShare = 0;
    double maxShare = 1;
};

struct QuantizationResult {
    Model model;
    LayerSet quantized;
    std::vector<size_t> keptBySearch;        ///< The most sensitive layer first.
    std::map<std::string, ErrorSums> errors; ///< By measured value.
    size_t measuredSampleCount = 0;
    double seconds = 0; ///< The latency on the first sample.

    /// The value with the lowest SQNR; infinite if all are exact.
    std::pair<std::string, double> findWorstValue() const;
};

/// Calibrates once, and then quantizes any number of times. Its functions throw a DiagnosticError.
class Quantizer {
public:
    /// `plan.model` computes the same as `original`. Without `runsModel`, nothing is measured.
    Quantizer(const Model& original, QuantizationPlan plan, const DatasetOptions& dataset, bool runsModel,
              const Context& context);

    /// Returns the most accurate result that it tried, if none reaches the SQNR.
    QuantizationResult quantize(const FloatLayerOptions& options, const Context& context);

    const QuantizationPlan& plan() const { return m_plan; }
    const SampleRunner& samples() const { return m_samples; }
    double getOriginalSeconds() const { return m_originalSeconds; }

private:
    void runReference(const Model& original, std::map<ValueId, Distribution>& distributions, const Context& context);
    size_t countTimedRuns() const;
    /// Returns the last result, with the shortest time of a few runs on the first sample.
    RunResult timeModel(const Model& model, const Context& context);
    QuantizationResult evaluate(LayerSet quantized, const Context& context);
    /// The candidates, by descending error per MAC.
    std::vector<size_t> rankLayers(const LayerSet& candidates, const Context& context);
    /// Extends `kept` in the order of `ranking`, within the share, and leaves at least one layer. Unless it
    /// `isRequired`, it skips a layer that adds little error or much file size.
    void appendFloatLayers(std::span<const size_t> ranking, double maxMacShare, bool isRequired,
                           std::vector<size_t>& kept) const;
    void measureLayerErrors(const Context& context);

    QuantizationPlan m_plan;
    SampleRunner m_samples;
    bool m_runsModel;
    std::vector<ValueId> m_measuredValues;
    std::map<size_t, RunResult> m_expected; ///< For the samples on which a result is measured.
    double m_originalSeconds = 0;
    std::vector<double> m_layerErrors; ///< The relative error energy with only that layer quantized.
};

} // namespace lapidary
