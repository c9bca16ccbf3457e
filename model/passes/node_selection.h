#pragma once

#include "model/ir/index.h"

namespace lapidary {

/// The nodes that `names` refer to, which may contain the wildcard `*`, and those of the `operators`. Throws a
/// DiagnosticError for a name that matches nothing.
std::set<NodeId> selectNodes(const Index& index, std::span<const std::string> names,
                             std::span<const std::string> operators);

} // namespace lapidary
