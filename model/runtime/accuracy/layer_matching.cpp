#include "model/runtime/accuracy/layer_matching.h"

#include "model/analysis/diff/comparison.h"
#include "model/analysis/quantization.h"
#include "model/tensor/comparison/error_sums.h"

namespace lapidary {
namespace {

/// Whether the node changes only the representation of its first input.
bool isRepresentationChange(const onnx::NodeProto& node)
{
    const onnx::AttributeProto* type = isOp(node, "Cast") ? findAttribute(node, "to") : nullptr;
    return node.op_type() == "QuantizeLinear" || node.op_type() == "DequantizeLinear" ||
           (type && getElementInfo(static_cast<ElementType>(type->i())).kind == ElementInfo::Kind::Float);
}

constexpr double maxRelevantSqnr = 60;

class LayerMatcher {
public:
    LayerMatcher(const Index& reference, const Index& candidate, const RunResult& expected, const RunResult& actual)
        : m_reference(reference), m_candidate(candidate), m_matching(matchGraphs(reference, candidate)),
          m_expected(indexTensors(reference, expected)), m_actual(indexTensors(candidate, actual))
    {
    }

    std::vector<LayerMatch> run(const Context& context)
    {
        std::map<std::pair<NodeId, ValueId>, LayerMatch> matches;
        for (const NodeId node : m_candidate.scope(mainScope).nodes) {
            for (const ValueId id : m_candidate.node(node).outputs) {
                const ValueId source = m_actual.contains(id) ? findSource(id) : noId;
                const ValueId partner = source == noId || m_candidate.value(source).producer == noId
                                            ? noId
                                            : findPartner(id, source, context);
                if (partner == noId)
                    continue;
                m_partners[id] = partner;
                LayerMatch match{partner, id, m_candidate.value(source).producer};
                match.floor = source == id ? match.floor : findSaturationFloor(m_candidate, id);
                LayerMatch& best =
                    matches.try_emplace({m_reference.value(partner).producer, partner}, match).first->second;
                if (best.candidateValue != id && !hasSameName(best) &&
                    (hasSameName(match) || measureSqnr(id, context) > measureSqnr(best.candidateValue, context)))
                    best = match;
            }
        }
        const auto sameNameCount =
            std::ranges::count_if(matches | std::views::values, std::bind_front(&LayerMatcher::hasSameName, this));
        std::vector<LayerMatch> result;
        for (const LayerMatch& match : matches | std::views::values | std::views::reverse) {
            if (hasSameName(match) || !isSpuriousMatch(match, 2 * sameNameCount < std::ssize(matches), context)) {
                result.push_back(match);
                m_confirmed.insert(match.candidateValue);
            }
        }
        std::ranges::reverse(result);
        return result;
    }

private:
    bool hasSameName(const LayerMatch& match) const
    {
        const std::string_view name = m_reference.value(match.referenceValue).name;
        return m_candidate.value(match.candidateValue).name == name ||
               m_candidate.value(findSource(match.candidateValue)).name == name;
    }

    double measureSqnr(ValueId id, const Context& context) const
    {
        const ErrorSums sums = computeErrorSums(m_expected.at(m_partners.at(id)), m_actual.at(id), context,
                                                findSaturationFloor(m_candidate, id));
        return std::min(sums.computeSqnr().value_or(maxRelevantSqnr), maxRelevantSqnr);
    }

    /// A fusion may leave a value in the position of another, such as the operand of a layer that has absorbed its
    /// scale. Unlike an error, that difference vanishes in the next matched values.
    bool isSpuriousMatch(const LayerMatch& match, bool isRenamed, const Context& context) const
    {
        // A renamed model offers no other evidence, and a pooling layer also lowers the error.
        const double minNextSqnr = measureSqnr(match.candidateValue, context) + (isRenamed ? 25 : 6);
        constexpr size_t maxVisitedCount = 16;
        bool hasNext = false;
        std::vector<ValueId> values{match.candidateValue};
        for (size_t position = 0; minNextSqnr <= maxRelevantSqnr && position < std::min(values.size(), maxVisitedCount);
             ++position) {
            const ValueId id = values[position];
            if (m_confirmed.contains(id)) {
                if (measureSqnr(id, context) < minNextSqnr)
                    return false;
                hasNext = true;
                continue;
            }
            for (const Use& use : m_candidate.value(id).uses)
                values.append_range(m_candidate.node(use.node).outputs |
                                    std::views::filter([](ValueId output) { return output != noId; }));
        }
        return hasNext;
    }

    static std::unordered_map<ValueId, Tensor> indexTensors(const Index& index, const RunResult& run)
    {
        std::unordered_map<ValueId, Tensor> tensors;
        for (const auto& [name, value] : run.values) {
            if (value.isTensor() && getElementInfo(value.tensor.type).kind == ElementInfo::Kind::Float &&
                index.value(index.find(name)).producer != noId)
                tensors[index.find(name)] = value.tensor;
        }
        return tensors;
    }

    /// Skips the Cast and Q/DQ nodes that only the candidate has.
    ValueId findSource(ValueId id) const
    {
        const NodeId producer = m_candidate.value(id).producer;
        const bool isSkipped = producer != noId && m_matching.nodes.before[producer] == noId &&
                               isRepresentationChange(*m_candidate.node(producer).proto) &&
                               m_candidate.node(producer).getInput(0) != noId;
        return isSkipped ? findSource(m_candidate.node(producer).inputs.front()) : id;
    }

    /// The values of the reference that the same name, producer or consumers suggest.
    std::set<ValueId> listDirectCandidates(ValueId id, ValueId source) const
    {
        std::set<ValueId> candidates;
        for (const ValueId value : {id, source}) {
            candidates.insert({m_matching.values.before[value], m_reference.find(m_candidate.value(value).name)});
            for (const Use& use : m_candidate.value(value).uses) {
                if (const NodeId consumer = m_matching.nodes.before[use.node]; consumer != noId)
                    candidates.insert(m_reference.node(consumer).getInput(use.slot));
            }
        }
        const auto& outputs = m_candidate.scope(mainScope).outputs;
        if (const size_t position = std::ranges::find(outputs, id) - outputs.begin();
            position < outputs.size() && outputs.size() == m_reference.scope(mainScope).outputs.size())
            candidates.insert(m_reference.scope(mainScope).outputs[position]);
        candidates.erase(noId);
        return candidates;
    }

    /// Adds the values downstream of `starts` that the candidate may have fused away.
    void addFusedCandidates(std::vector<ValueId> starts, std::set<ValueId>& candidates) const
    {
        constexpr size_t maxFusedValueCount = 24;
        for (size_t next = 0; next < std::min(starts.size(), maxFusedValueCount); ++next) {
            for (const Use& use : starts[next] == noId ? std::vector<Use>() : m_reference.value(starts[next]).uses) {
                for (const ValueId output : m_matching.nodes.after[use.node] == noId
                                                ? m_reference.node(use.node).outputs
                                                : std::vector<ValueId>()) {
                    if (output != noId && candidates.insert(output).second)
                        starts.push_back(output);
                }
            }
        }
    }

    ValueId findPartner(ValueId id, ValueId source, const Context& context) const
    {
        std::set<ValueId> candidates = listDirectCandidates(id, source);
        std::vector<ValueId> starts(std::from_range, candidates);
        const NodeId producer = m_candidate.value(source).producer;
        for (const ValueId input :
             m_matching.nodes.before[producer] == noId ? m_candidate.node(producer).inputs : std::vector<ValueId>())
            starts.push_back(input == noId                ? noId
                             : m_partners.contains(input) ? m_partners.at(input)
                                                          : m_matching.values.before[findSource(input)]);
        const std::set<ValueId> direct = candidates;
        addFusedCandidates(starts, candidates);
        const Tensor& actual = m_actual.at(id);
        std::erase_if(candidates, [&](ValueId other) {
            return !m_expected.contains(other) || m_expected.at(other).dims != actual.dims;
        });
        if (candidates.size() == 1 && direct.contains(*candidates.begin()))
            return *candidates.begin();
        ValueId best = noId;
        double bestSqnr = -std::numeric_limits<double>::infinity();
        for (const ValueId other : candidates) {
            constexpr double minFusedSqnr = 3;
            const double sqnr = computeErrorSums(m_expected.at(other), actual, context).computeSqnr().value_or(1e9);
            if (sqnr > bestSqnr && (direct.contains(other) || sqnr > minFusedSqnr))
                std::tie(best, bestSqnr) = std::pair(other, sqnr);
        }
        return best;
    }

    const Index& m_reference;
    const Index& m_candidate;
    Matching m_matching;
    std::unordered_map<ValueId, Tensor> m_expected;
    std::unordered_map<ValueId, Tensor> m_actual;
    std::unordered_map<ValueId, ValueId> m_partners; ///< By the candidate's value.
    std::unordered_set<ValueId> m_confirmed;         ///< The candidate's values in the result.
};

} // namespace

std::vector<std::string> listActivations(const Index& index)
{
    const std::vector<bool> dependsOnInputs = index.markDownstreamValues(index.getRequiredInputs());
    std::vector<std::string> names;
    for (const NodeId node : index.scope(mainScope).nodes) {
        for (const ValueId id : index.node(node).outputs) {
            if (id != noId && dependsOnInputs[id])
                names.emplace_back(index.value(id).name);
        }
    }
    return names;
}

std::vector<std::string> listFinalActivations(const Index& index)
{
    std::vector<std::string> names = listActivations(index);
    std::erase_if(names, [&](const std::string& name) {
        const Value& value = index.value(index.find(name));
        return !value.isOutput && std::ranges::all_of(value.uses, [&](const Use& use) {
            return use.slot == 0 && isRepresentationChange(*index.node(use.node).proto);
        });
    });
    return names;
}

std::vector<LayerMatch> matchLayers(const Index& reference, const Index& candidate, const RunResult& expected,
                                    const RunResult& actual, const Context& context)
{
    return LayerMatcher(reference, candidate, expected, actual).run(context);
}

} // namespace lapidary
