#include "model/passes/fusion/fusion.h"

#include "model/base/text.h"
#include "model/ir/graph/references.h"
#include "model/passes/fusion/channel_affine.h"

// One line for each pattern, whose source file defines describeNAMEFusion().
// clang-format off
#define LAPIDARY_FUSIONS(FUSION) \
    FUSION(Attention) \
    FUSION(RotaryEmbedding) \
    FUSION(LayerNormalization) \
    FUSION(RmsNormalization) \
    FUSION(GroupNormalization) \
    FUSION(Gelu) \
    FUSION(Mish) \
    FUSION(Swish) \
    FUSION(HardSwish) \
    FUSION(HardSigmoid) \
    FUSION(Transposes) \
    FUSION(OutputAffine) \
    FUSION(Gemm) \
    FUSION(Pad) \
    FUSION(InputAffine)
// clang-format on

namespace lapidary {

#define LAPIDARY_DECLARE_FUSION(name) FusionPattern describe##name##Fusion();
LAPIDARY_FUSIONS(LAPIDARY_DECLARE_FUSION)

namespace {

/// Visits the nodes from last to first, so that the largest match at an output takes precedence over its parts.
class FusionSweep {
public:
    FusionSweep(const Model& model, const std::set<std::string>& reservedValues, const Context& context)
        : m_context(model, context), m_index(model.index()), m_rewriter(model), m_reservedValues(reservedValues),
          m_isAbsorbed(m_index.nodes().size())
    {
    }

    Model run(std::span<const RewritePattern> patterns, std::map<std::string_view, int>& counts)
    {
        for (auto root = static_cast<NodeId>(m_index.nodes().size() - 1); root >= 0; --root) {
            if (m_isAbsorbed[root] || m_context.opset(root) < minTargetOpset || wouldAbsorbReservedNode(root))
                continue;
            const NodeList& nodes = m_rewriter.draft().nodes(m_index.node(root).scope);
            const int nodeCount = nodes.size();
            const RewritePattern* applied = applyFirstPattern(
                patterns, root, m_context, m_rewriter, std::bind_front(&FusionSweep::recordNearMatch, this, root));
            if (!applied)
                continue;
            ++counts[applied->name];
            m_newInputs.insert_range(m_rewriter.draft().node(root).input());
            for (const onnx::NodeProto& created : nodes | std::views::drop(nodeCount))
                m_newInputs.insert_range(created.input());
            markAbsorbed(root);
        }
        return m_rewriter.hasChanges() ? std::move(m_rewriter).commit() : m_context.model;
    }

    std::map<NodeId, NearMatch> nearMatches;
    /// The outputs of the Mul and Add nodes that belong to an operator of a later opset.
    std::set<std::string> valuesToReserve;

private:
    void recordNearMatch(NodeId root, const RewritePattern& pattern, const MatchFailure& failure)
    {
        const NearMatch match{pattern.name, m_index.describe(failure.node), failure.cause, failure.requiredOpset};
        if (NearMatch& first = nearMatches.try_emplace(failure.node, match).first->second;
            first.requiredOpset == 0 && match.requiredOpset > 0)
            first = match;
        if (failure.requiredOpset > 0 && std::ranges::any_of(m_index.node(root).inputs, [&](ValueId id) {
                return findFloatConstant(m_context, id).has_value();
            }))
            valuesToReserve.emplace(m_index.value(m_context.output(root)).name);
    }

    /// A layer absorbs up to two nodes before it.
    bool wouldAbsorbReservedNode(NodeId root) const
    {
        ValueId id = m_reservedValues.empty() ? noId : m_context.input(root);
        for (int depth = 0; depth < 2 && id != noId; ++depth) {
            if (m_reservedValues.contains(std::string(m_index.value(id).name)))
                return isAnyOp(*m_index.node(root).proto, {"Conv", "ConvTranspose", "Gemm"});
            id = matchChannelAffine(m_context, m_index.value(id).producer).value_or(ChannelAffine()).input;
        }
        return false;
    }

    /// Marks the nodes that only served `id`, which must not become roots themselves.
    void markAbsorbed(NodeId id)
    {
        m_isAbsorbed[id] = true;
        const auto isDead = [&](ValueId output) {
            const Value& value = m_index.value(output);
            return !value.isOutput && !m_newInputs.contains(std::string(value.name)) &&
                   std::ranges::all_of(value.uses, [&](const Use& use) { return m_isAbsorbed[use.node]; });
        };
        for (const ValueId input : m_index.node(id).inputs) {
            const NodeId producer = input == noId ? noId : m_index.value(input).producer;
            if (producer != noId && !m_isAbsorbed[producer] && m_index.node(producer).outputs.size() == 1 &&
                isDead(input))
                markAbsorbed(producer);
        }
    }

    MatchContext m_context;
    const Index& m_index;
    Rewriter m_rewriter;
    const std::set<std::string>& m_reservedValues;
    std::vector<bool> m_isAbsorbed;
    std::unordered_set<std::string> m_newInputs;
};

void checkPatternNames(std::span<const std::string> skippedPatterns)
{
    const auto names =
        mapToVector(getFusionPatterns(), [](const FusionPattern& fusion) { return std::string(fusion.pattern.name); });
    for (const std::string& skipped : skippedPatterns) {
        if (std::ranges::none_of(names, [&](const std::string& name) { return matchesWildcard(name, skipped); }))
            throwError(DiagnosticCode::UnknownName, Tr::tr("There is no fusion pattern `%1`. Choose among these: %2."),
                       skipped, mapToStrings(names, toQt).join(", "));
    }
}

} // namespace

std::span<const FusionPattern> getFusionPatterns()
{
#define LAPIDARY_DESCRIBE_FUSION(name) describe##name##Fusion(),
    static const std::array patterns{LAPIDARY_FUSIONS(LAPIDARY_DESCRIBE_FUSION)};
    return patterns;
}

FusionResult fuseLayers(const Model& original, std::span<const std::string> skippedPatterns, const Context& context)
{
    checkPatternNames(skippedPatterns);
    const Model start = makeValueNamesUnique(validateAndSortGraph(original));
    FusionResult result{start};
    std::set<std::string> reservedValues;
    for (const bool isFold : {false, true}) {
        std::vector<RewritePattern> patterns;
        for (const FusionPattern& fusion : getFusionPatterns()) {
            if (fusion.isFold == isFold &&
                std::ranges::none_of(skippedPatterns, std::bind_front(matchesWildcard, fusion.pattern.name)))
                patterns.push_back(fusion.pattern);
        }
        constexpr int maxSweepCount = 20;
        for (int sweepCount = 0; sweepCount < maxSweepCount; ++sweepCount) {
            context.reportProgress(isFold ? 1 : 0, 2);
            FusionSweep sweep(result.model, reservedValues, context.removeProgressCallback());
            const Model previous = std::exchange(result.model, sweep.run(patterns, result.counts));
            if (result.model == previous) {
                result.nearMatches.append_range(sweep.nearMatches | std::views::values);
                reservedValues = sweep.valuesToReserve;
                break;
            }
        }
    }
    result.model = result.model == start ? original : result.model;
    return result;
}

} // namespace lapidary
