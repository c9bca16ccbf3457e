#include "model/passes/pass.h"

#include <QElapsedTimer>

namespace lapidary {

Model runPasses(Model model, std::span<const Pass> passes, PassContext& context)
{
    for (const Pass& pass : passes) {
        context.throwIfCancelled();
        QElapsedTimer timer;
        timer.start();
        model = pass.run(model, context);
        qCDebug(logPasses) << pass.name << "took" << timer.elapsed() << "ms and left" << model.graph().node_size()
                           << "nodes";
    }
    return model;
}

Pass makeFixedPoint(const char* name, std::vector<Pass> passes, int maxIterations)
{
    return {name, [passes = std::move(passes), maxIterations](Model model, PassContext& context) {
                for (int iteration = 0; iteration < maxIterations; ++iteration) {
                    context.reportProgress(iteration, iteration + 2);
                    const Model previous = std::exchange(model, runPasses(model, passes, context));
                    if (model == previous)
                        break;
                }
                return model;
            }};
}

const RewritePattern* applyFirstPattern(std::span<const RewritePattern> patterns, NodeId root,
                                        const MatchContext& context, Rewriter& rewriter,
                                        const NearMatchCallback& onNearMatch)
{
    if (context.input(root) == noId || context.output(root) == noId)
        return nullptr;
    const std::string_view opType = context.getStandardOpType(root);
    for (const RewritePattern& pattern : patterns) {
        const MatchResult result = std::ranges::contains(pattern.rootOperators, opType)
                                       ? pattern.matchAndRewrite(root, context, rewriter)
                                       : reportMatchFailure();
        if (result) {
            qCDebug(logPasses) << pattern.name << "rewrote" << context.index.describe(root);
            return &pattern;
        }
        if (onNearMatch && result.error().node != noId)
            onNearMatch(pattern, result.error());
    }
    return nullptr;
}

} // namespace lapidary
