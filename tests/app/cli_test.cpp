#include "tests/support/models.h"
#include "tests/support/programs.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace lapidary::test {

class CliTest : public QObject {
    Q_OBJECT

private slots:
    void cliLinksNeitherLibonnxNorQtGui()
    {
        qputenv("LD_TRACE_LOADED_OBJECTS", "1");
        const QString libraries = runCli({}).output;
        qunsetenv("LD_TRACE_LOADED_OBJECTS");
        QVERIFY(libraries.contains("libQt6Core"));
        QVERIFY2(!libraries.contains("libonnx.so") && !libraries.contains("libQt6Gui"), qPrintable(libraries));
    }

    void usageErrorExitsWithCode2()
    {
        QCOMPARE(runCli({}).exitCode, 2);
        QCOMPARE(runCli({"convert"}).exitCode, 2);
        QCOMPARE(runCli({"convert", "a.onnx", "b.onnx", "--embed", "--external-data"}).exitCode, 2);
    }

    void jsonReportsDiagnosticCodeAndLocation()
    {
        writeFile("mismatch.onnx",
                  getModelBytes(parseModel("g (float[2] x, float[3] z) => (float[2] y) { [sum] y = Add(x, z) }")));
        const auto getFirstDiagnostic = [](const QStringList& arguments) {
            return QJsonDocument::fromJson(runCli(arguments + QStringList("--json")).output.toUtf8())["diagnostics"][0];
        };
        const QJsonValue mismatch = getFirstDiagnostic({"check", "mismatch.onnx"});
        QCOMPARE(mismatch["code"].toString(), "shape-mismatch");
        QCOMPARE(mismatch["severity"].toString(), "error");
        QCOMPARE(mismatch["node"].toString(), "sum");
        QCOMPARE(getFirstDiagnostic({"info", "missing.onnx"})["code"].toString(), "file-not-found");
        QCOMPARE(getFirstDiagnostic({"remove-output", "mismatch.onnx", "-o", "out.onnx", "nothing"})["code"].toString(),
                 "unknown-name");
    }

    void editRejectsResultWithNewErrorUnlessForced()
    {
        writeFile("hidden.onnx",
                  getModelBytes(parseModel("g (float[2] x) => (float[2] y) { hidden = Relu(x) y = Neg(hidden) }")));
        const QStringList arguments{"add-output", "hidden.onnx",    "-o", "typed.onnx", "hidden",
                                    "--type",     "hidden=int64[7]"};
        QCOMPARE(runCli(arguments).exitCode, 1);
        QVERIFY(!QFileInfo::exists("typed.onnx"));
        QCOMPARE(runCli(arguments + QStringList("--force")).exitCode, 0);
    }

    void samplePathAllowsEqualsSignAndResolvesFromOtherDirectory()
    {
        writeFile("m.onnx", getModelBytes(parseModel("g (float[2] x) => (float[2] y) { i = Identity(x) y = Neg(i) }")));
        writeFile("epoch=3/x.csv", "1,2\n");
        QCOMPARE(runCli({"run", "m.onnx", "--input", "x=epoch=3/x.csv"}).output.simplified(), "y float32 2");
        QCOMPARE(runCli({"simplify", "m.onnx", "-o", "s.onnx", "--sample", "x=epoch=3/x.csv", "--record", "r.json"})
                     .exitCode,
                 0);
        QVERIFY(QDir::setCurrent("epoch=3"));
        const ProcessResult applied = runCli({"apply", "../r.json", "../m.onnx", "-o", "s.onnx"});
        QDir::setCurrent("..");
        QVERIFY2(applied.exitCode == 0, qPrintable(applied.errors));
    }
};

const bool cliSuite = addSuite<CliTest>();

} // namespace lapidary::test

#include "cli_test.moc"
