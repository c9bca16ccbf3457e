#pragma once

#include "model/runtime/dataset.h"

namespace lapidary {

/// Runs models on the samples of a dataset, in memory that grows with neither the samples nor the layers.
class SampleRunner {
public:
    using InputReader = std::function<Inputs(size_t position)>;
    using Visitor = std::function<void(size_t position, const RunResult&)>;

    /// `model` has the inputs of all models that are run.
    SampleRunner(const Model& model, const DatasetOptions& options);

    size_t getSampleCount() const { return m_dataset.size(); }
    /// Up to `maxCount` indices, evenly spaced from 0.
    std::vector<size_t> selectSamples(size_t maxCount) const;
    /// Throws a DiagnosticError if the sample is not finite.
    Inputs readInputs(size_t sample);
    /// Calls `work` with ever other generated inputs until it does not throw, and keeps those for later runs.
    void findValidInputs(const std::function<void()>& work, const Context& context);

    /// Runs `model` on `count` input sets, as many for each load as the memory allows.
    void run(const Model& model, RunOptions options, size_t count, const InputReader& read, const Visitor& visit,
             const Context& context) const;

    /// Whether a model is too large to load at once.
    bool isPartitioned() const { return m_isPartitioned; }

    QStringList notices;

private:
    Model m_model;
    Dataset m_dataset;
    InputAttempt m_attempt;
    bool m_isPartitioned;
};

} // namespace lapidary
