#pragma once

#include "model/runtime/executor.h"

namespace lapidary {

/// A custom operator of the worker process, which has no outputs and records its input under its attribute `site`.
constexpr auto observeDomain = "lapidary.run";
constexpr auto observeOperator = "Observe";

enum class Observation { Elements, MaxAbs, Distribution };

/// Adds an Observe node for each value that cannot be a graph output, or of which only statistics are needed.
class Observer {
public:
    /// Ignores the main graph's values in `options.values`. Throws a DiagnosticError.
    Observer(const Model& original, const RunOptions& options, const Context& context);

    /// The model to run. Functions are inlined if one is observed, so that each call has its own site.
    const Model& model() const { return m_model; }
    const std::vector<Observation>& sites() const { return m_sites; }
    /// Adds the observed values to `result`. The lists are indexed by site.
    void collect(std::span<const RuntimeValue> recorded, std::span<const float> maxAbsValues, RunResult& result) const;
    void collectDistributions(std::span<const Distribution> distributions, RunResult& result) const;

private:
    struct ObservedValue {
        std::string reference;
        ValueId id = noId;
        Observation observation = Observation::Elements;
        bool isSequence = false;
    };

    void numberSites();

    Model m_model;
    std::vector<ObservedValue> m_values;
    std::vector<Observation> m_sites;
    /// Each value has two channels: its tensors, and for a sequence its lengths.
    std::vector<size_t> m_channelOfSite;
};

} // namespace lapidary
