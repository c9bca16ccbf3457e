#include "model/edits/json_reports.h"

namespace lapidary {

QJsonArray convertDiagnosticsToJson(std::span<const Diagnostic> diagnostics)
{
    constexpr std::array severities{"error", "warning", "remark"};
    const auto toNullable = [](const QString& name) { return name.isEmpty() ? QJsonValue() : name; };
    QJsonArray items;
    for (const Diagnostic& diagnostic : diagnostics)
        items << QJsonObject{{"code", getCodeName(diagnostic.code)},
                             {"severity", severities.at(std::to_underlying(diagnostic.severity))},
                             {"message", diagnostic.message},
                             {"node", toNullable(diagnostic.nodeName)},
                             {"value", toNullable(diagnostic.valueName)}};
    return items;
}

QJsonObject convertVerificationToJson(const VerificationReport& report)
{
    constexpr std::array verdicts{"equal", "inconclusive", "different"};
    QJsonArray outputs;
    for (const auto& [name, valueError] : report.outputs)
        outputs << QJsonObject{{"name", name},
                               {"verdict", verdicts.at(std::to_underlying(valueError.verdict))},
                               {"max_abs_error", valueError.maxAbsoluteError},
                               {"cosine", valueError.cosineSimilarity}};
    return {{"verdict", verdicts.at(std::to_underlying(report.verdict))}, {"outputs", outputs}};
}

} // namespace lapidary
