#pragma once

#include "model/edits/targets/preparation.h"
#include "model/runtime/benchmark.h"

namespace lapidary {

/// What a PrepareForTarget would do.
struct DeploymentPlan {
    TargetLimits target;
    QStringList steps;
    std::vector<TargetViolation> violations; ///< At the new input shapes, with their fixes.
    std::vector<TargetViolation> remaining;
    std::optional<DeviceSplit> split;
    bool needsSizes = false; ///< The target needs static shapes, and an input has none.
};

/// Runs no model.
DeploymentPlan planDeployment(const Model& model, const PrepareForTarget& edit, const Context& context);

/// A model before and after its deployment edits, on ONNX Runtime's CPU provider.
struct DeploymentComparison {
    std::array<std::uint64_t, 2> fileSizes{};
    std::array<size_t, 2> nodeCounts{};
    Result<BenchmarkReport> benchmark;
    /// Of the worst output on the worst sample; nullopt if they are identical. An error if the interfaces differ.
    Result<std::optional<double>> sqnr;
};

DeploymentComparison compareDeployment(const Model& before, const Model& after, DatasetOptions dataset,
                                       const Context& context);

} // namespace lapidary
