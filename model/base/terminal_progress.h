#pragma once

#include <functional>

namespace lapidary {

/// Returns a callback that shows a percentage on standard error after an initial delay; null unless that is a terminal.
std::function<void(double fraction)> makeTerminalProgressCallback();

} // namespace lapidary
