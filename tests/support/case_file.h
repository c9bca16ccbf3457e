#pragma once

#include <QHash>
#include <QString>

#include <vector>

namespace lapidary::test {

/// One section of a file in tests/data: a line `== NAME key=value flag…`, then a graph in ONNX's syntax, and optionally
/// a line `--` and a reference graph. Lines that start with `#` are comments.
struct GraphCase {
    QString name;
    int lineNumber = 0;
    QHash<QString, QString> options;
    std::string graph;
    std::string referenceGraph;

    int getInteger(const QString& key) const { return options.value(key).toInt(); }
};

std::vector<GraphCase> readGraphCases(const QString& fileName);
/// Adds the column "testCase" to the current data function, and a row for each case.
void addGraphCaseRows(const QString& fileName);

} // namespace lapidary::test
