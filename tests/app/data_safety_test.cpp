#include "model/io/model/model_format.h"
#include "model/io/model/save.h"
#include "model/io/tensor/read.h"
#include "model/io/tensor/write.h"
#include "model/ir/constant.h"
#include "model/tensor/elements.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/programs.h"
#include "tests/support/suite.h"

#include <QProcess>

#include <csignal>
#include <sys/stat.h>
#include <unistd.h>

namespace lapidary::test {
namespace {

Model makeDenseModel()
{
    return parseModel("g (float[1,64] x) => (float[1,64] y) { y = MatMul(x, w) }", {makeRandomTensor("w", {64, 64})});
}

QString writeLoopModel(const QString& path, std::int64_t tripCount)
{
    return writeFile(path, getModelBytes(parseModel(
                               std::format(R"(g (float[2] x) => (float[2] y) <int64 n = {{{}}}, bool go = {{1}}> {{
        copy = Identity(x)
        y = Loop(n, go, copy) <body = body (int64 i, bool c, float[2] v) => (bool d, float[2] u) {{
            d = Identity(c) u = Neg(v) }}> }})",
                                           tripCount))));
}

std::map<QString, std::string> readDirectory(const QString& directory = ".")
{
    std::map<QString, std::string> contents;
    for (const QString& path : listFilesRecursively(directory))
        contents[path] = readFile(directory + u'/' + path);
    return contents;
}

/// Starts lapidary-cli with the working directory as TMPDIR, and waits until its worker has started a run there.
bool startUntilRunning(QProcess& process, const QStringList& arguments)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("TMPDIR", QDir::currentPath());
    process.setProcessEnvironment(environment);
    process.setUnixProcessParameters(QProcess::UnixProcessFlag::ResetSignalHandlers);
    process.start(QCoreApplication::applicationDirPath() + "/lapidary-cli", arguments);
    return QTest::qWaitFor(
        [] { return !listFilesRecursively().filter(QRegularExpression("^lapidary-run-.*/outputs")).isEmpty(); },
        60'000);
}

QStringList listChildProcesses(const QProcess& process)
{
    QFile file(QStringLiteral("/proc/%1/task/%1/children").arg(process.processId()));
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()).split(u' ', Qt::SkipEmptyParts)
                                          : QStringList();
}

bool isProcessRunning(const QString& id)
{
    QFile file("/proc/" + id + "/stat");
    return file.open(QIODevice::ReadOnly) && !file.readAll().contains(") Z");
}

} // namespace

class DataSafetyTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        const QString directory = QString(QTest::currentTestFunction()) + QTest::currentDataTag();
        QVERIFY(QDir().mkpath(directory) && QDir::setCurrent(directory));
    }
    void cleanup() { QDir::setCurrent(".."); }

    void saveKeepsDataFileOfReplacedModel()
    {
        VERIFY_OK(saveModel(makeDenseModel(), "model.onnx", {SaveOptions::Storage::OneFile}));
        QVERIFY(QFile::copy("model.onnx", "backup.onnx"));
        const ProcessResult processResult = runCli({"precision", "backup.onnx", "-o", "model.onnx", "float16"});
        QCOMPARE(processResult.exitCode, 0);
        QVERIFY(processResult.errors.contains("`model.onnx.data`"));
        QCOMPARE(getModelBytes(getValueOrThrow(loadModel("backup.onnx"))), getModelBytes(makeDenseModel()));
    }

    void saveKeepsDataFileThatAKilledSaveCommitted()
    {
        VERIFY_OK(saveModel(makeDenseModel(), "model.onnx", {SaveOptions::Storage::OneFile}));
        writeFile("model.onnx.saving", std::string_view("model.onnx.data\0", 16));
        QVERIFY(QFile::rename("model.onnx", "backup.onnx"));
        VERIFY_OK(saveModel(makeBranchingModel(), "model.onnx"));
        QCOMPARE(listFilesRecursively(), QStringList({"backup.onnx", "model.onnx", "model.onnx.data"}));
    }

    void outputDoesNotReplaceInputOfAnotherKind_data()
    {
        QTest::addColumn<QString>("command");
        QTest::newRow("recipe") << "lapidary-cli apply r.json m.onnx -o r.json";
        QTest::newRow("sample") << "lapidary-cli precision m.onnx -o x.pb float16 --sample x=x.pb";
        QTest::newRow("unread sample") << "lapidary-cli simplify m.onnx -o x.pb --sample x=x.pb --force";
        QTest::newRow("weight files") << "lapidary-cli convert w.pb *.pb";
        QTest::newRow("recorded merge") << "lapidary-cli merge m.onnx w.pb -o w.pb --prefix2 b_ --record new.json";
        QTest::newRow("screenshot") << "lapidary --screenshot m.onnx";
        QTest::newRow("screenshot of an image") << "lapidary --screenshot x.png x.png";
    }

    void outputDoesNotReplaceInputOfAnotherKind()
    {
        QFETCH(const QString, command);
        writeFile("m.onnx", getModelBytes(makeDenseModel()));
        writeFile("w.pb", getModelBytes(makeDenseModel()));
        writeFile("r.json", R"({"lapidary_recipe": 1, "steps": [{"edit": "prune"}]})");
        for (const char* path : {"x.pb", "x.png"})
            writeTensorFile(RuntimeValue::fromTensor(makeRandomTensor({}, {1, 64})), path);
        const auto expected = readDirectory();
        const ProcessResult processResult = runProgram(command.section(u' ', 0, 0), command.split(u' ').sliced(1));
        QVERIFY2(processResult.errors.contains(QRegularExpression("Cannot write|--screenshot takes")),
                 qPrintable(processResult.errors));
        QVERIFY(processResult.exitCode > 0 && readDirectory() == expected);
    }

    void pathsResolveSymbolicLinkBeforeParent()
    {
        QVERIFY(QDir().mkpath("target/inner") && QFile::link("target/inner", "link"));
        writeFile("out.onnx", "unrelated");
        writeFile("target/m.onnx", getModelBytes(makeDenseModel()));
        QCOMPARE(runCli({"convert", "link/../m.onnx", "link/../out.onnx", "--external-data"}).exitCode, 0);
        QCOMPARE(runCli({"run", "link/../out.onnx", "-o", "link/../outputs"}).exitCode, 0);
        QCOMPARE(readFile("out.onnx"), "unrelated");
        QCOMPARE(listFilesRecursively("target"), QStringList({"m.onnx", "out.onnx", "out.onnx.data", "outputs/y.npy"}));
    }

    void inPlaceEditFailsAfterConcurrentUpdate()
    {
        QProcess first;
        QVERIFY(startUntilRunning(first, {"simplify", writeLoopModel("m.onnx", 100'000), "-o", "m.onnx"}));
        ::kill(static_cast<pid_t>(first.processId()), SIGSTOP);
        QCOMPARE(runCli({"rename", "m.onnx", "-o", "m.onnx", "x=image"}).exitCode, 0);
        ::kill(static_cast<pid_t>(first.processId()), SIGCONT);
        QVERIFY(first.waitForFinished(120'000));
        QCOMPARE(first.exitCode(), 1);
        QCOMPARE(getValueOrThrow(loadModel("m.onnx")).graph().input(0).name(), "image");
    }

    void failedRunLeavesOutputDirectoryUnchanged()
    {
        writeFile("m.onnx",
                  getModelBytes(parseModel("g (float[2] x) => (float[2] a, float[2] b) { a = Neg(x) b = Abs(x) }")));
        writeFile("outputs/a.npy", "old");
        writeFile("outputs/b.npy/obstacle", "");
        const auto expected = readDirectory();
        QCOMPARE(runCli({"run", "m.onnx", "-o", "outputs"}).exitCode, 1);
        QVERIFY(readDirectory() == expected);
    }

    void newFilesOfPrivateModelArePrivate()
    {
        QCOMPARE(::chmod(qPrintable(writeFile("m.onnx", getModelBytes(makeDenseModel()))), 0600), 0);
        const bool isRoot = ::chown("m.onnx", 12345, 23456) == 0;
        QCOMPARE(runCli({"convert", "m.onnx", "m.onnx", "--external-data"}).exitCode, 0);
        QCOMPARE(runCli({"convert", "m.onnx", "copy.onnx", "--file-per-tensor"}).exitCode, 0);
        QCOMPARE(runCli({"convert", "m.onnx", "weights/*.npy"}).exitCode, 0);
        QCOMPARE(listFilesRecursively().size(), 5);
        for (const QString& path : listFilesRecursively()) {
            struct stat status{};
            QCOMPARE(::stat(qPrintable(path), &status), 0);
            QCOMPARE(status.st_mode & 0777, 0600U);
            QCOMPARE(status.st_uid, isRoot && path.startsWith("m.onnx") ? 12345U : ::geteuid());
        }
    }

    void zeroedModelHasNoWeightsInAttributes()
    {
        const std::string list = QString("7.25, ").repeated(19).toStdString() + "7.25";
        writeFile("m.onnx", getModelBytes(parseModel(
                                "g (float[1,20] x) => (float[1,20] y) { w = Constant<value_floats=[" + list +
                                "]>() p = Mul(x, w) y = ai.onnx.ml.Scaler<offset=[7.25], scale=[7.25]>(p) }")));
        QCOMPARE(runCli({"convert", "m.onnx", "out.onnx", "--zero-model-values"}).exitCode, 0);
        const std::string weight = makeTensor<float>({}, onnx::TensorProto::FLOAT, {}, {7.25F}).bytes->readAll();
        QVERIFY(readFile("m.onnx").contains(weight) && !readFile("out.onnx").contains(weight));
        QVERIFY(runCli({"info", "m.onnx", "--json"}).output.contains(R"("parameters": 20)"));
    }

    void timeoutStopsEveryCommandThatRunsTheModel()
    {
        writeLoopModel("m.onnx", std::int64_t{1} << 62);
        for (const QString command :
             {"simplify m.onnx -o o.onnx", "precision m.onnx -o o.onnx float16", "opset m.onnx -o o.onnx 13",
              "reshape m.onnx -o o.onnx --input x=3", "run m.onnx", "verify m.onnx m.onnx"}) {
            const ProcessResult processResult = runCli(command.split(u' ') << "--timeout" << "0.5");
            QVERIFY2(processResult.exitCode == 1 && processResult.errors.contains("--timeout"),
                     qPrintable(command + processResult.errors));
        }
    }

    void signalLeavesNoTemporaryFileAndNoWorker()
    {
        writeLoopModel("m.onnx", std::int64_t{1} << 62);
        for (const int signal : {SIGINT, SIGTERM}) {
            QProcess process;
            QVERIFY(startUntilRunning(process, {"simplify", "m.onnx", "-o", "out.onnx"}));
            const QStringList workers = listChildProcesses(process);
            ::kill(static_cast<pid_t>(process.processId()), signal);
            QVERIFY(process.waitForFinished(60'000));
            QCOMPARE(process.exitCode(), signal);
            QCOMPARE(QDir().entryList(QDir::AllEntries | QDir::NoDotAndDotDot | QDir::Hidden), QStringList("m.onnx"));
            QTRY_VERIFY(std::ranges::none_of(workers, isProcessRunning));
        }
    }

    void editsRejectResultsThatCouldNotBeOpenedOrRun()
    {
        const std::string dims = QString("1,").repeated(63).toStdString() + "1";
        writeFile("rank.onnx",
                  getModelBytes(parseModel(std::format("g (float[{0}] x) => (float[{0}] y) {{ y = Relu(x) }}", dims))));
        QVERIFY(runCli({"expand-out-dim", "rank.onnx", "-o", "out.onnx", "--axis", "0"}).errors.contains("65"));
        writeFile("lstm.onnx",
                  getModelBytes(
                      parseModel("g (float[3,1,4] x) => (float[3,1,1,5] y) { [lstm] y = LSTM<hidden_size=5>(x, w, r) }",
                                 {makeRandomTensor("w", {1, 20, 4}), makeRandomTensor("r", {1, 20, 5})})));
        QCOMPARE(runCli({"set-attribute", "lstm.onnx", "-o", "out.onnx", "lstm", "hidden_size=2"}).exitCode, 1);
        QVERIFY(!QFileInfo::exists("out.onnx"));
    }

    void recipeIsReadAsUtf16AndMovesWithItsSamples()
    {
        writeFile("m.onnx", getModelBytes(makeDenseModel()));
        writeFile("project/x.csv", QString("1,").repeated(63).toStdString() + "2\n");
        QCOMPARE(runCli({"reshape", "m.onnx", "-o", "a.onnx", "--input", "x=N,64", "--sample", "x=project/x.csv",
                         "--record", "project/r.json"})
                     .exitCode,
                 0);
        QVERIFY(readFile("project/r.json").contains(R"("x.csv")") && QDir().rename("project", "moved"));
        const QByteArray utf16 = QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(
            QString::fromStdString(readFile("moved/r.json")));
        QCOMPARE(
            runCli({"apply", writeFile("moved/r.json", std::string_view(utf16)), "m.onnx", "-o", "b.onnx"}).exitCode,
            0);
        QCOMPARE(readFile("b.onnx"), readFile("a.onnx"));
    }

    void sampleDirectoryIsUsedByEveryCommand()
    {
        writeFile("a.onnx", getModelBytes(parseModel("g (float[2] x) => (float[2] y) { i = Identity(x) y = Abs(i) }")));
        writeFile("b.onnx", getModelBytes(parseModel("g (float[2] x) => (float[2] y) { y = Relu(x) }")));
        for (int index = 0; index < 20; ++index)
            writeFile(QStringLiteral("samples/%1.csv").arg(index), std::format("{},{}\n", index, index == 18 ? -1 : 1));
        QVERIFY(runCli({"verify", "a.onnx", "b.onnx", "--samples", "samples"}).errors.contains("`18.csv`"));
        QVERIFY(runCli({"simplify", "a.onnx", "-o", "c.onnx", "--samples", "samples"}).errors.contains("the samples"));
        QCOMPARE(runCli({"run", "a.onnx", "--samples", "samples", "-o", "outputs"}).exitCode, 0);
        QCOMPARE(readReals(readTensorFile("outputs/18.csv/y.npy").runtimeValue.tensor, 0, 2), (std::vector{18.0, 1.0}));
        QCOMPARE(runCli({"verify", "c.onnx", "--samples", "samples", "--expect", "outputs"}).exitCode, 0);
        QCOMPARE(runCli({"verify", "b.onnx", "--samples", "samples", "--expect", "outputs"}).exitCode, 1);
    }

    void sampleDirectoryTakesNpzFilesAndSubdirectories()
    {
        writeFile("m.onnx", getModelBytes(parseModel("g (float[2] a, float[2] b) => (float[2] y) { y = Sub(a, b) }")));
        QVERIFY(QDir().mkdir("archives"));
        QCOMPARE(QProcess::execute("python", {"-c", "import numpy as n; n.savez('archives/0', a=[5, 7], b=[1, 2]);"
                                                    "n.savez_compressed('archives/1', b=[1., 2], a=[5., 7])"}),
                 0);
        writeFile("directories/0/a.csv", "5,7");
        writeFile("directories/0/b.csv", "1,2");
        for (const char* directory : {"archives", "directories"})
            QCOMPARE(runCli({"run", "m.onnx", "--samples", directory, "-o", "outputs"}).exitCode, 0);
        for (const QString sample : {"0.npz", "1.npz", "0"})
            QCOMPARE(readReals(readTensorFile("outputs/" + sample + "/y.npy").runtimeValue.tensor, 0, 2),
                     (std::vector{4.0, 5.0}));
        writeFile("directories/1/a.csv", "5,7");
        QVERIFY(runCli({"run", "m.onnx", "--samples", "directories"}).errors.contains("`b`"));
    }
};

const bool dataSafetySuite = addSuite<DataSafetyTest>();

} // namespace lapidary::test

#include "data_safety_test.moc"
