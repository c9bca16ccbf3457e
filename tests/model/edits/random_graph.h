#pragma once

#include "model/ir/model.h"

namespace lapidary::test {

/// A model with inputs c, x0 and x1, in which every other value of the main graph is float32[N,4,8,8]. It has nested
/// branches and loops that capture outer values, nested function calls, a sparse weight, a quantization annotation,
/// dead and unnamed nodes, and value names shared by several subgraphs.
Model makeRandomGraph(unsigned seed);

} // namespace lapidary::test
