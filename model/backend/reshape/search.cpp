#include "model/backend/reshape/search.h"

#include <QScopedValueRollback>

namespace lapidary {
namespace {

using Decision = AmbiguousConstant::Decision;

class RewriteSearch {
public:
    RewriteSearch(const Index& index, DimensionChangeSet& changes, const ConstantDecisions& decisions,
                  const std::vector<NodeId>& crashed, const std::vector<NodeId>& previouslyFailedNodes)
        : m_index(index), m_changes(changes), m_decisions(decisions), m_crashedNodes(crashed),
          m_previouslyFailedNodes(previouslyFailedNodes)
    {
    }

    PropagationResult run()
    {
        // A node's exact name also overrides a conclusive rewrite.
        for (NodeId id = 0; id < std::ssize(m_index.nodes()) && !m_decisions.keep.empty(); ++id) {
            if (std::ranges::contains(m_decisions.keep, getDecisionName(*m_index.node(id).proto)))
                m_choices[id] = keepOption;
        }
        PropagationResult best = propagate();
        const bool canRewrite =
            std::ranges::any_of(m_changes.all(), [](const DimensionChange& change) { return change.old.has_value(); });
        // The caller repeats the search with the missing constants.
        while (canRewrite && m_cache.missing.empty() && best.findFirstDiagnosticNode() && retryAlternatives(best)) {
        }
        if (m_cache.missing.empty() && !best.findFirstErrorNode())
            settleQuestions(best);
        applyDecisions(best);
        if (!best.findFirstErrorNode())
            askAboutPadding(best);
        best.missingConstants = m_cache.missing;
        return best;
    }

private:
    PropagationResult propagate()
    {
        constexpr int maxTraversalCount = 12;
        Findings findings;
        AxisLayouts layouts(m_changes);
        for (int count = 1;; ++count) {
            --m_remainingTraversals;
            const std::vector<bool> wasBatch = mapToVector(m_changes.all(), &DimensionChange::isBatch);
            const size_t cacheCount = m_changes.listCacheLengths().size();
            ReshapeContext context{m_changes, m_choices, m_paddedNodes, m_cache, findings, layouts};
            ReshapePropagator propagator(m_index, m_crashedNodes, context);
            propagator.run();
            const bool hasSameRoles =
                std::ranges::equal(wasBatch, m_changes.all(), {}, {}, &DimensionChange::isBatch) &&
                cacheCount == m_changes.listCacheLengths().size();
            if (!hasSameRoles)
                m_cache.fits.clear();
            if ((hasSameRoles && context.findings == findings) || count == maxTraversalCount)
                return collectResult(context, propagator);
            findings = hasSameRoles ? context.findings : Findings();
            layouts = context.layouts;
        }
    }

    PropagationResult collectResult(ReshapeContext& context, ReshapePropagator& propagator) const
    {
        PropagationResult result{std::move(context.rewrites),
                                 std::move(context.alternatives),
                                 std::move(context.questions),
                                 std::move(propagator.constraints),
                                 {},
                                 std::move(propagator.errors),
                                 std::move(propagator.batchWarnings),
                                 propagator.hardcodedDimension,
                                 std::move(context.restoredLengths)};
        std::ranges::copy_if(result.constraints, std::back_inserter(result.conflicts),
                             [this](const Constraint& constraint) { return m_changes.isConflict(constraint); });
        std::erase_if(result.errors, [this](const Diagnostic& error) {
            return std::ranges::contains(m_previouslyFailedNodes, error.node);
        });
        std::erase_if(result.questions,
                      [this](const Question& question) { return m_settledNodes.contains(question.constant.node); });
        return result;
    }

    std::unordered_set<NodeId> findUpstreamNodes(NodeId node) const
    {
        std::unordered_set<NodeId> upstream{node};
        for (std::vector<ValueId> pending = m_index.node(node).inputs; !pending.empty();) {
            const NodeId producer = pending.back() == noId ? noId : m_index.value(pending.back()).producer;
            pending.pop_back();
            if (producer == noId || !upstream.insert(producer).second)
                continue;
            pending.append_range(m_index.node(producer).inputs);
            for (const ScopeId inner : m_index.node(producer).subgraphs)
                pending.append_range(m_index.scope(inner).outputs);
            if (m_index.node(producer).callee != noId)
                pending.append_range(m_index.scope(m_index.node(producer).callee).outputs);
        }
        return upstream;
    }

    bool retryAlternatives(PropagationResult& best)
    {
        const NodeId diagnosticNode = *best.findFirstDiagnosticNode();
        const std::unordered_set<NodeId> upstream = findUpstreamNodes(diagnosticNode);
        const auto isCandidate = [&](const std::pair<NodeId, size_t>& alternative) {
            return (m_index.node(diagnosticNode).scope != mainScope || upstream.contains(alternative.first)) &&
                   !std::ranges::contains(m_decisions.keep, getDecisionName(*m_index.node(alternative.first).proto));
        };
        constexpr int maxRetriedAlternatives = 6;
        for (const auto& [node, optionCount] :
             std::vector(std::from_range, best.alternatives | std::views::reverse | std::views::filter(isCandidate) |
                                              std::views::take(maxRetriedAlternatives))) {
            const size_t current = m_choices[node];
            for (size_t option = 0; option < optionCount && m_remainingTraversals > 0; ++option) {
                if (option == current)
                    continue;
                m_choices[node] = option;
                if (PropagationResult next = propagate(); isBetter(next, best)) {
                    best = std::move(next);
                    settle(best, node);
                    return true;
                }
            }
            m_choices[node] = current;
        }
        return false;
    }

    void settle(PropagationResult& result, NodeId node)
    {
        m_settledNodes.insert(node);
        std::erase_if(result.questions, [node](const Question& question) { return question.constant.node == node; });
    }

    /// A constant that the model cannot run with is not ambiguous: keeping it causes a conflict, or a conflict
    /// downstream restores its rewrite.
    void settleQuestions(PropagationResult& best)
    {
        std::set<NodeId> nodes;
        for (const Question& question : best.questions)
            nodes.insert(question.constant.node);
        for (const Question& question : best.questions) {
            if (question.evidence == Evidence::None)
                nodes.erase(question.constant.node);
        }
        const auto conflictsIfKept = [&](const std::set<NodeId>& kept) {
            Choices choices = m_choices;
            for (const NodeId node : kept)
                choices[node] = keepOption;
            const QScopedValueRollback trial(m_choices, choices);
            if (m_remainingTraversals <= 0)
                return false;
            const PropagationResult result = propagate();
            return result.findFirstErrorNode() || std::ranges::any_of(kept, [&](NodeId node) {
                       return result.rewrites.contains(node) && best.rewrites.contains(node) &&
                              result.rewrites.at(node).notes == best.rewrites.at(node).notes;
                   });
        };
        if (nodes.empty() || !conflictsIfKept(nodes))
            return;
        for (const NodeId node : nodes) {
            if (nodes.size() == 1 || conflictsIfKept({node}))
                settle(best, node);
        }
    }

    void applyDecisions(PropagationResult& best)
    {
        for (bool hasNewChoice = true; hasNewChoice;) {
            hasNewChoice = false;
            for (Question& question : best.questions) {
                AmbiguousConstant& constant = question.constant;
                constant.decision = m_decisions.findDecision(constant.nodeName);
                if (constant.decision == Decision::Follow && constant.proposedValue.isEmpty())
                    constant.decision = Decision::None;
                if (constant.decision == Decision::Keep)
                    hasNewChoice |= std::exchange(m_choices[constant.node], keepOption) != keepOption;
            }
            if (hasNewChoice)
                best = propagate();
        }
    }

    /// Padding never resolves a conflict, so it is considered last.
    void askAboutPadding(PropagationResult& best)
    {
        std::vector<Question> questions;
        for (const RestoredLength& restored : best.restoredLengths) {
            std::optional<AmbiguousConstant> constant =
                makePaddingQuestion(m_index, restored, m_changes, best.constraints);
            if (!constant)
                continue;
            constant->decision = m_decisions.findDecision(constant->nodeName);
            if (constant->decision == Decision::Follow && m_paddedNodes.insert(restored.node).second) {
                best = propagate(); // the later lengths change
                applyDecisions(best);
                return askAboutPadding(best);
            }
            questions.push_back({*constant, Evidence::None});
        }
        best.questions.append_range(questions);
    }

    static bool isBetter(const PropagationResult& next, const PropagationResult& best)
    {
        const auto getProgress = [](const PropagationResult& result) {
            constexpr NodeId end = std::numeric_limits<NodeId>::max();
            return std::pair(result.findFirstDiagnosticNode().value_or(end), result.findFirstErrorNode().value_or(end));
        };
        return getProgress(next) > getProgress(best) && (best.findFirstErrorNode() || !next.findFirstErrorNode());
    }

    const Index& m_index;
    DimensionChangeSet& m_changes;
    const ConstantDecisions& m_decisions;
    const std::vector<NodeId>& m_crashedNodes;
    const std::vector<NodeId>& m_previouslyFailedNodes;
    Choices m_choices;
    std::set<NodeId> m_paddedNodes;
    std::set<NodeId> m_settledNodes; ///< The graph allows only their current choice.
    ConstantCache m_cache;
    int m_remainingTraversals = 600;
};

std::optional<NodeId> getEarlierNode(std::optional<NodeId> first, std::optional<NodeId> second)
{
    return first && second ? std::min(first, second) : first ? first : second;
}

} // namespace

std::optional<NodeId> PropagationResult::findFirstErrorNode() const
{
    return getEarlierNode(conflicts.empty() ? std::nullopt : std::optional(conflicts.front().node),
                          errors.empty() ? std::nullopt : std::optional(errors.front().node));
}

std::optional<NodeId> PropagationResult::findFirstDiagnosticNode() const
{
    return getEarlierNode(findFirstErrorNode(),
                          batchWarnings.empty() ? std::nullopt : std::optional(batchWarnings.front().node));
}

PropagationResult searchForRewrites(const Index& index, DimensionChangeSet& changes, const ConstantDecisions& decisions,
                                    const std::vector<NodeId>& crashed,
                                    const std::vector<NodeId>& previouslyFailedNodes)
{
    return RewriteSearch(index, changes, decisions, crashed, previouslyFailedNodes).run();
}

} // namespace lapidary
