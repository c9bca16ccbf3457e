#include "model/passes/fusion/matching.h"

namespace lapidary {
namespace {

MatchResult fuseGemm(NodeId root, const MatchContext& context, Rewriter& rewriter)
{
    for (const size_t slot : {0, 1}) {
        const ValueId product = context.input(root, slot);
        const ValueId bias = context.input(root, 1 - slot);
        const NodeId matMul = context.producer(product, "MatMul");
        const std::optional<Tensor> constant = matMul == noId ? std::nullopt : findFloatConstant(context, bias);
        if (!constant || getRank(context, context.input(matMul)) != 2 ||
            getRank(context, context.input(matMul, 1)) != 2 || constant->dims.size() > 2)
            continue;
        // Gemm broadcasts only the bias.
        const auto fitsProduct = [&](const auto& entry) {
            const auto& [position, size] = entry;
            return size == 1 || getDim(context, product, position - std::ssize(constant->dims)).size == size;
        };
        if (!std::ranges::all_of(std::views::enumerate(constant->dims), fitsProduct))
            continue;
        if (MatchResult checked = checkReplacement(context, root, {&matMul, 1}, matMul); !checked)
            return checked;
        replaceWithLayer(rewriter, root, matMul, {context.input(matMul), context.input(matMul, 1), bias})
            .set_op_type("Gemm");
        return {};
    }
    return reportMatchFailure();
}

} // namespace

FusionPattern describeGemmFusion()
{
    return {
        {"gemm", {"Add"}, fuseGemm}, QT_TRANSLATE_NOOP("lapidary", "Gemm, from a MatMul of matrices and Add"), true};
}

} // namespace lapidary
