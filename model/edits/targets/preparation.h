#pragma once

#include "model/edits/shapes/change_shapes.h"
#include "model/edits/targets/target_check.h"

namespace lapidary {

/// Applies the edits that make a model pass the check against a target.
struct PrepareForTarget {
    static constexpr auto editName = "prepare";

    std::string target; ///< A name, or the path of a target file.
    ChangeShapes shapes;
    /// If violations remain: "whole" keeps them, and "device" and "host" return that side of a split. Empty rejects.
    std::string part;

    static constexpr std::array keys{"target", "", "part"};
    QString describe() const;
    EditResult applyTo(const Model& model, const ApplyOptions& options, const Context& context) const;
};

/// A model with every fix applied that exists, not yet verified.
struct Preparation {
    EditResult edited; ///< Its notes list the steps.
    /// The operators that replace a node, by the name of its first output.
    std::map<std::string, std::vector<std::string>> replacements;
    std::vector<TargetViolation> remaining; ///< The ids refer to the result.
};

Preparation planPreparation(const Model& model, const TargetLimits& target, const Context& context);

/// Sets the fix of each of the model's `violations` that `preparation` resolves.
void assignRemedies(std::vector<TargetViolation>& violations, const Model& model, const TargetLimits& target,
                    const Preparation& preparation);

/// Two sets of the main graph's nodes, of which one runs entirely before the other.
struct DeviceSplit {
    std::vector<NodeId> deviceNodes;
    std::vector<NodeId> hostNodes; ///< With every violation.
    bool isDeviceFirst = true;
};

/// Returns the split with the most device nodes; nullopt if it would have none, or if a violation has no location.
std::optional<DeviceSplit> splitAtViolations(const Model& model, std::span<const TargetViolation> violations);

} // namespace lapidary
