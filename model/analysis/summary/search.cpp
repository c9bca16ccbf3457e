#include "model/analysis/summary/summary.h"

#include "model/base/text.h"

#include <absl/strings/str_split.h>

namespace lapidary {
namespace {

std::string foldCase(std::string_view text)
{
    return toQt(text).toCaseFolded().toStdString();
}

} // namespace

SearchIndex::SearchIndex(const Model& model)
{
    const Index& index = model.index();
    m_entries.reserve(index.nodes().size() + index.values().size());
    enum class ValueCategory { Boundary, Weight, Other };
    const auto addValues = [&](ValueCategory requested) {
        for (const auto& [id, value] : std::views::enumerate(index.values())) {
            const bool isBoundary = value.scope == mainScope && (value.isInput || value.isOutput);
            if ((value.isInitializer() ? ValueCategory::Weight
                 : isBoundary          ? ValueCategory::Boundary
                                       : ValueCategory::Other) == requested)
                m_entries.push_back({{.value = static_cast<ValueId>(id)}, foldCase(value.name)});
        }
    };
    addValues(ValueCategory::Boundary);
    for (const auto& [id, node] : std::views::enumerate(index.nodes())) {
        m_entries.push_back({{.node = static_cast<NodeId>(id)},
                             foldCase(node.proto->name()),
                             foldCase(getQualifiedOperatorName(*node.proto))});
    }
    addValues(ValueCategory::Weight);
    addValues(ValueCategory::Other);
}

std::vector<Match> SearchIndex::find(const QString& query, const Context& context) const
{
    const std::string foldedQuery = query.trimmed().toCaseFolded().toStdString();
    const std::vector<std::string_view> words = absl::StrSplit(foldedQuery, ' ', absl::SkipEmpty());
    std::vector<Match> exact;
    std::vector<Match> partial;
    if (words.empty())
        return exact;
    for (const Entry& entry : m_entries) {
        context.throwIfCancelled();
        const auto containsWord = [&](std::string_view word) {
            return entry.name.contains(word) || entry.opType.contains(word);
        };
        if (std::ranges::all_of(words, containsWord))
            (entry.name == foldedQuery || entry.opType == foldedQuery ? exact : partial).push_back(entry.match);
    }
    exact.append_range(partial);
    return exact;
}

} // namespace lapidary
