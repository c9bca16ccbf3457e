#include "model/analysis/checker.h"
#include "model/io/model/external_data.h"
#include "model/io/model/model_format.h"
#include "model/io/model/save.h"
#include "model/ir/draft.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"

#include <sys/stat.h>

namespace lapidary::test {
namespace {

using enum SaveOptions::Storage;

Model makeNestedWeightsModel(unsigned seed = 0)
{
    const Model model = parseModel(R"(g (bool c) => (float[300] y) {
        k = Constant <value = float[1] {0}> ()
        y = If(c) <then_branch = t () => (float[300] a) <float[1] inner = {0}> { a = Add(inner, k) },
                   else_branch = e () => (float[300] b) { b = Add(w, k) }> })",
                                   {makeRandomTensor("w", {300}, seed), makeRandomTensor("small", {4}, seed)});
    return model.applyMutation([&](Draft& draft) {
        draft.setTensor(*draft.node(0).mutable_attribute(0)->mutable_t(), makeRandomTensor({}, {300}, seed + 1));
        draft.setTensor(*draft.graph(1)->mutable_initializer(0), makeRandomTensor("inner", {300}, seed + 2));
    });
}

/// Writes a model whose only weight, of 256 floats, is external data at `location` and `offset`.
QString writeExternalDataModel(const QString& path, const QString& location, std::uint64_t offset = 0)
{
    onnx::ModelProto proto = parseProto("g () => (float[256] y) { y = Neg(w) }", {makeRandomTensor("w", {256})});
    proto.mutable_graph()->mutable_initializer(0)->clear_raw_data();
    setExternalLocation(*proto.mutable_graph()->mutable_initializer(0), location, offset, 1024);
    return writeFile(path, proto.SerializeAsString());
}

Result<std::string> readFirstWeight(const QString& path)
{
    return catchErrors([&] {
        const Model model = getValueOrThrow(loadModel(path));
        return model.tensor(model.graph().initializer(0)).bytes->readAll();
    });
}

} // namespace

class ExternalDataTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        QVERIFY(QDir().mkpath(QTest::currentTestFunction()) && QDir::setCurrent(QTest::currentTestFunction()));
    }
    void cleanup() { QDir::setCurrent(".."); }

    void saveModelExternalizesAlignedConstantAndSubgraphTensors()
    {
        const Model model = makeNestedWeightsModel();
        VERIFY_OK(saveModel(model, "模型.onnx", {OneFile}));
        QCOMPARE(listFilesRecursively(), QStringList({"模型.onnx", "模型.onnx.data"}));
        const Model reloaded = getValueOrThrow(loadModel("模型.onnx"));
        QCOMPARE(reloaded.sources().size(), 3U);
        for (const auto& [id, source] : reloaded.sources())
            QCOMPARE(source->offset % 4096, 0U);
        QCOMPARE(getModelBytes(reloaded), getModelBytes(model));
    }

    void saveModelDoesNotUseTensorNamesAsPaths()
    {
        const Model model = parseModel("g () => (float y) { y = Constant <value_float = 1.0> () }",
                                       {makeRandomTensor("../../evil", {300})});
        VERIFY_OK(saveModel(model, "m.onnx", {FilePerTensor}));
        QCOMPARE(listFilesRecursively(), QStringList({"m.onnx", "m.onnx.weights/0.bin"}));
        QCOMPARE(getModelBytes(getValueOrThrow(loadModel("m.onnx"))), getModelBytes(model));
    }

    void saveModelEmbedsTensorsBelowThreshold()
    {
        VERIFY_OK(saveModel(makeNestedWeightsModel(), "m.onnx", {OneFile, 2000}));
        QCOMPARE(listFilesRecursively(), QStringList({"m.onnx"}));
    }

    void loadModelReadsSubdirectoryDataAtOffset()
    {
        const std::string weight = makeRandomTensor({}, {256}).bytes->readAll();
        writeFile("données/all.bin", "odd" + weight + "rest");
        QCOMPARE(getValueOrThrow(readFirstWeight(writeExternalDataModel("m.onnx", "données/all.bin", 3))), weight);
    }

    void saveModelKeepsExistingDataFiles()
    {
        VERIFY_OK(saveModel(makeNestedWeightsModel(), "m.onnx", {OneFile}));
        const auto data = platform::getFileIdentity("m.onnx.data");
        VERIFY_OK(saveModel(getValueOrThrow(loadModel("m.onnx")), "m.onnx"));
        QCOMPARE(platform::getFileIdentity("m.onnx.data"), data);

        VERIFY_OK(saveModel(makeNestedWeightsModel(7), "m.onnx", {OneFile}));
        QCOMPARE(listFilesRecursively(), QStringList({"m.onnx", "m.onnx.1.data", "m.onnx.data"}));
        QCOMPARE(getModelBytes(getValueOrThrow(loadModel("m.onnx"))), getModelBytes(makeNestedWeightsModel(7)));
    }

    void loadModelRejectsPathTraversalAndFifo()
    {
        writeFile("secret.bin", std::string(1024, 's'));
        QDir().mkdir("in");
        QVERIFY(QFile::link("../secret.bin", "in/link.bin") && QFile::link("/dev/zero", "in/device.bin"));
        for (const QString& location : {QStringLiteral("../secret.bin"), QDir().absoluteFilePath("secret.bin"),
                                        QStringLiteral("link.bin"), QStringLiteral("device.bin")})
            VERIFY_ERROR(readFirstWeight(writeExternalDataModel("in/m.onnx", location)), InvalidExternalData);
        QCOMPARE(::mkfifo("in/pipe.bin", 0600), 0);
        VERIFY_ERROR(readFirstWeight(writeExternalDataModel("in/m.onnx", "pipe.bin")), FileReadFailed);
    }

    void loadModelSupportsSymlinkedCache()
    {
        writeExternalDataModel("blobs/aa", "m.onnx_data");
        writeFile("blobs/bb", std::string(1024, 'w'));
        QVERIFY(QDir().mkpath("snapshots/main") && QFile::link("../../blobs/aa", "snapshots/main/m.onnx") &&
                QFile::link("../../blobs/bb", "snapshots/main/m.onnx_data"));
        QCOMPARE(getValueOrThrow(readFirstWeight("snapshots/main/m.onnx")), std::string(1024, 'w'));
    }

    void missingOrTruncatedDataAllowsLoadButNotSave()
    {
        for (const DiagnosticCode code : {DiagnosticCode::InvalidExternalData, DiagnosticCode::TruncatedFile}) {
            const Model model = getValueOrThrow(loadModel(writeExternalDataModel("m.onnx", "w.bin")));
            const std::vector<Diagnostic> diagnostics = checkModel(model, getDeclaredShapes(model));
            QCOMPARE(diagnostics.size(), 1U);
            QCOMPARE(diagnostics[0].code, code);
            QCOMPARE(diagnostics[0].value, model.index().find("w"));
            QCOMPARE(saveModel(model, "copy.onnx").error_or(Diagnostic()).code, code);
            writeFile("w.bin", "short");
        }
        QCOMPARE(listFilesRecursively(), QStringList({"m.onnx", "w.bin"}));
    }

    void saveModelRejectsModifiedSourceFile()
    {
        const Model model = getValueOrThrow(loadModel(writeFile("m.onnx", getModelBytes(makeNestedWeightsModel()))));
        QTest::qSleep(20); // file system timestamps have coarse resolution
        writeFile("m.onnx", getModelBytes(makeNestedWeightsModel(7)));
        VERIFY_ERROR(saveModel(model, "copy.onnx"), FileChanged);
        writeFile("m.onnx", "");
        VERIFY_ERROR(saveModel(model, "copy.onnx"), FileChanged);
        QCOMPARE(listFilesRecursively(), QStringList({"m.onnx"}));
    }

    void saveModelPreservesPermissionsAndSymlinks()
    {
        const auto ownerOnly = QFile::ReadOwner | QFile::WriteOwner | QFile::ReadUser | QFile::WriteUser;
        QVERIFY(QFile::setPermissions(writeFile("real.onnx", "old"), ownerOnly) &&
                QFile::link("real.onnx", "link.onnx"));
        VERIFY_OK(saveModel(makeBranchingModel(), "link.onnx"));
        QVERIFY(QFileInfo("link.onnx").isSymLink());
        QCOMPARE(QFile::permissions("real.onnx"), ownerOnly);
        QCOMPARE(readFile("real.onnx"), getModelBytes(makeBranchingModel()));
    }

    void saveModelRejectsExternalDataForCrossDirectorySymlink()
    {
        const std::string bytes = getModelBytes(makeNestedWeightsModel());
        QVERIFY(QFile::link(writeFile("real/m.onnx", bytes), "link.onnx"));
        VERIFY_ERROR(saveModel(getValueOrThrow(loadModel("link.onnx")), "link.onnx", {OneFile}), FileWriteFailed);
        QCOMPARE(readFile("real/m.onnx"), bytes);
    }

    void repeatedSaveReusesIdenticalDataFiles()
    {
        for (const SaveOptions::Storage storage : {OneFile, FilePerTensor}) {
            VERIFY_OK(saveModel(makeNestedWeightsModel(), "m.onnx", {storage}));
            VERIFY_OK(saveModel(makeNestedWeightsModel(7), "m.onnx", {storage}));
            const QStringList files = listFilesRecursively();
            for (const unsigned seed : {7, 0}) {
                const Model model = makeNestedWeightsModel(seed);
                VERIFY_OK(saveModel(model, "m.onnx", {storage}));
                QCOMPARE(listFilesRecursively(), files);
                QCOMPARE(getModelBytes(getValueOrThrow(loadModel("m.onnx"))), getModelBytes(model));
            }
        }
    }

    void saveModelReportsAlternateDataFileName()
    {
        writeFile("m.onnx.data", "someone else's");
        QVERIFY(getValueOrThrow(saveModel(makeNestedWeightsModel(), "m.onnx", {OneFile}))
                    .notices.join("")
                    .contains("`m.onnx.1.data`"));
    }
};

const bool externalDataSuite = addSuite<ExternalDataTest>();

} // namespace lapidary::test

#include "external_data_test.moc"
