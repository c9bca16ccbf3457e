#pragma once

#include "model/base/diagnostic.h"

namespace lapidary {

/// The entry point of `lapidary`: opens the window, or writes a screenshot or graph image and exits.
int launch(int argc, char** argv);

/// Returns the path of a small classifier with random weights, which it creates in the user's data directory.
Result<QString> ensureSampleModelFile();

} // namespace lapidary
