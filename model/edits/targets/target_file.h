#pragma once

#include "model/edits/descriptor.h"
#include "model/passes/targets/target_limits.h"

namespace lapidary {

/// The names of the targets in resources/targets.
QStringList listTargetNames();
/// Those of them that have a quantization scheme.
QStringList listQuantizationTargets();

/// Returns the target of that name, or else reads a JSON file. An error in the file has its line and key.
TargetLimits loadTarget(const QString& nameOrPath);

/// The parameter `target` of an edit.
EditParameter makeTargetParameter(const char* help, unsigned flags = 0);

/// Reads operator names separated by whitespace or commas; `#` starts a comment. Errors name `path`.
std::set<std::string> readOperatorList(const QString& path);

} // namespace lapidary
