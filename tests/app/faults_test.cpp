#include "model/io/model/model_format.h"
#include "model/io/model/save.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/programs.h"
#include "tests/support/suite.h"

namespace lapidary::test {
namespace {

Model makeTwoWeightModel(unsigned seed)
{
    return parseModel("g (float[30000] x) => (float[30000] y) { a = Add(x, v) y = Mul(a, w) }",
                      {makeRandomTensor("v", {30000}, seed), makeRandomTensor("w", {30000}, seed + 1)});
}

ProcessResult runWithFault(const QString& fault, const QStringList& arguments)
{
    qputenv("LAPIDARY_FAULT", fault.toUtf8());
    qputenv("LD_PRELOAD", QFile::encodeName(QCoreApplication::applicationDirPath() + "/../tests/libfaults.so"));
    const auto restore = qScopeGuard([] { qunsetenv("LD_PRELOAD"); });
    return runCli(arguments);
}

} // namespace

class FaultsTest : public QObject {
    Q_OBJECT

private slots:
    void saveIsAtomicUnderInjectedFaults_data()
    {
        QTest::addColumn<QString>("fault");
        QTest::addColumn<QString>("storage");
        for (const char* fault : {"kill", "once", "from"}) {
            for (const char* storage : {"--embed", "--external-data", "--file-per-tensor"})
                QTest::addRow("%s %s", fault, storage) << fault << storage;
        }
    }

    void saveIsAtomicUnderInjectedFaults()
    {
        QFETCH(const QString, fault);
        QFETCH(const QString, storage);
        const std::string oldBytes = getModelBytes(makeTwoWeightModel(1));
        const std::string newBytes = getModelBytes(makeTwoWeightModel(5));
        const QStringList saveArguments{"convert", writeFile("new.onnx", newBytes), "out/m.onnx", storage};
        int operation = 1;
        for (;; ++operation) {
            QVERIFY(QDir("out").removeRecursively() && QDir().mkdir("out"));
            VERIFY_OK(saveModel(makeTwoWeightModel(1), "out/m.onnx", {SaveOptions::Storage::OneFile}));
            const ProcessResult processResult = runWithFault(fault + u' ' + QString::number(operation), saveArguments);
            if (!processResult.errors.contains("[fault]"))
                break;

            const std::string actualBytes = getModelBytes(getValueOrThrow(loadModel("out/m.onnx")));
            if (fault == "kill")
                QVERIFY(actualBytes == oldBytes || actualBytes == newBytes);
            else // the reported outcome must match the file on disk
                QVERIFY2(processResult.exitCode >= 0 &&
                             actualBytes == (processResult.exitCode == 0 || processResult.errors.contains("was saved")
                                                 ? newBytes
                                                 : oldBytes),
                         qPrintable(processResult.errors));

            VERIFY_OK(saveModel(makeTwoWeightModel(9), "out/m.onnx"));
            // Only the data files of committed saves remain.
            QStringList expected{"m.onnx", "m.onnx.data"};
            if (actualBytes == newBytes && storage == "--external-data")
                expected.insert(1, "m.onnx.1.data");
            if (actualBytes == newBytes && storage == "--file-per-tensor")
                expected << "m.onnx.weights/0.bin" << "m.onnx.weights/1.bin";
            QCOMPARE(listFilesRecursively("out"), expected);
        }
        qInfo("%d file operations", operation - 1);
        QCOMPARE_GT(operation, 15);
    }
};

const bool faultsSuite = addSuite<FaultsTest>();

} // namespace lapidary::test

#include "faults_test.moc"
