#include "tests/support/case_file.h"

#include "tests/support/models.h"

#include <QTest>

namespace lapidary::test {

std::vector<GraphCase> readGraphCases(const QString& fileName)
{
    std::vector<GraphCase> cases;
    bool isInReference = false;
    int lineNumber = 0;
    for (const QString& line : QString::fromStdString(readFile(getSourcePath("tests/data/" + fileName))).split(u'\n')) {
        ++lineNumber;
        if (line.startsWith("== ")) {
            const QStringList words = line.split(u' ');
            cases.push_back({.name = words[1], .lineNumber = lineNumber});
            for (const QString& word : words.mid(2))
                cases.back().options.insert(word.section(u'=', 0, 0), word.section(u'=', 1));
            isInReference = false;
        } else if (line == "--") {
            isInReference = true;
        } else if (!line.startsWith(u'#') && !line.isEmpty()) {
            (isInReference ? cases.back().referenceGraph : cases.back().graph) += line.toStdString() + '\n';
        }
    }
    return cases;
}

void addGraphCaseRows(const QString& fileName)
{
    QTest::addColumn<GraphCase>("testCase");
    for (const GraphCase& testCase : readGraphCases(fileName))
        QTest::addRow("%s, line %d", qPrintable(testCase.name), testCase.lineNumber) << testCase;
}

} // namespace lapidary::test
