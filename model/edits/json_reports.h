#pragma once

#include "model/runtime/verifier.h"

#include <QJsonArray>
#include <QJsonObject>

namespace lapidary {

// The results that `--json` prints and that the Python package returns.

QJsonArray convertDiagnosticsToJson(std::span<const Diagnostic> diagnostics);
QJsonObject convertVerificationToJson(const VerificationReport& report);

} // namespace lapidary
