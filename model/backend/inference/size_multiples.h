#pragma once

#include "model/backend/inference/engine.h"

namespace lapidary {

/// Finds the symbols whose sizes must be a multiple of some number, as when a network joins feature maps of two
/// strides.
class SizeMultipleFinder final : public InferenceObserver {
public:
    void beforeNode(NodeContext& /*node*/) override {}
    void afterNode(NodeContext& node) override;

    /// See Shapes::sizeMultiples.
    std::vector<std::pair<std::string, std::int64_t>> findMultiples() const;

private:
    /// By symbol, and then by their text: pairs of sizes that must be equal.
    std::map<std::string, std::map<std::string, std::pair<Expr, Expr>>> m_equations;
};

} // namespace lapidary
