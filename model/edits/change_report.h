#pragma once

#include "model/analysis/diff/comparison.h"
#include "model/base/output_file.h"

#include <QJsonObject>

namespace lapidary {

QJsonObject convertChangesToJson(std::span<const Change> changes);
/// Returns a header row, then one row per change: kind, name, before, after and max absolute difference.
QList<QStringList> convertChangesToRows(std::span<const Change> changes);
/// Writes convertChangesToRows() as CSV, quoted so that a spreadsheet interprets no cell as a formula.
void writeChangesAsCsv(std::span<const Change> changes, Sink& sink);

} // namespace lapidary
