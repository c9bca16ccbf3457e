#include "model/edits/compose/name_changes.h"
#include "model/edits/deploy/deploy_edits.h"
#include "model/edits/shapes/change_shapes.h"
#include "model/io/model/model_format.h"
#include "model/io/model/save.h"
#include "model/io/tensor/write.h"
#include "model/ir/shapes/shapes.h"
#include "model/runtime/dataset.h"
#include "model/runtime/debugging.h"
#include "model/runtime/verifier.h"
#include "model/session/document.h"
#include "model/tensor/elements.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"

namespace lapidary::test {
namespace {

std::vector<double> readOutputElements(const RunResult& result, std::string_view name)
{
    const Tensor& tensor = result.find(name)->tensor;
    return readReals(tensor, 0, tensor.count());
}

Inputs parseInputText(const Model& model, const QString& text, std::vector<NamedArgument> shapes = {})
{
    QStringList notices;
    return prepareInputs(
        model, Dataset({.typed = {{"x", text}}, .shapes = std::move(shapes)}, {model}).readSample(0, notices));
}

Model makeChainModel(const std::string& middle = "Sqrt")
{
    return parseModel("g (float[2] x) => (float[2] y) { [flip] a = Neg(x) [middle] b = " + middle +
                      "(a) y = Add(b, b) }");
}

VerificationReport verifyOnInput(const Model& first, const Model& second, const QString& input)
{
    return verifyModels(first, second, Dataset({.given = parseInputText(second, input)}));
}

} // namespace

class RunTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { qputenv("TMPDIR", QFile::encodeName(QDir(m_temporaryDirectory.path()).absolutePath())); }
    void cleanup() { QCOMPARE(listFilesRecursively(m_temporaryDirectory.path()), QStringList()); }

    void runModelReturnsIntermediateValuesWithOverriddenShape()
    {
        const Inputs inputs = parseInputText(makeChainModel(), "-1, -4, -9", {{"x", "3"}});
        const RunResult result =
            runModel(makeChainModel(), inputs, {.values = {"b"}, .overridesShapes = true, .profiles = true});
        QCOMPARE(readOutputElements(result, "b"), std::vector<double>({1, 2, 3}));
        QCOMPARE(readOutputElements(result, "y"), std::vector<double>({2, 4, 6}));
        QCOMPARE(result.profile.size(), 3U);
        VERIFY_ERROR(catchErrors([] { return parseInputText(makeChainModel(), "1, 2, 3"); }), InvalidInput);
    }

    void prepareInputsGeneratesValidIndices()
    {
        const Model model = parseModel("g (int64[B,S] ids) => (float[B,S,2] y) { y = Gather(table, ids) }",
                                       {makeRandomTensor("table", {3, 2})});
        const Inputs inputs = prepareInputs(model, {.sizes = {{"B", 4}, {"S", 50}}});
        QCOMPARE(runModel(model, inputs).find("y")->tensor.dims, Dims({4, 50, 2}));
    }

    void findFirstNanReturnsFirstNanValue()
    {
        QCOMPARE(findFirstNan(makeChainModel(), parseInputText(makeChainModel(), "-1, 1"), {}).value,
                 makeChainModel().index().find("b"));
    }

    void runModelErrorIdentifiesNode()
    {
        const Model model = parseModel("g (int64[1] x) => (float[1,2] y) { n = Neg(x) y = Gather(table, n) }",
                                       {makeRandomTensor("table", {3, 2})});
        QCOMPARE(catchErrors([&] { return runModel(model, parseInputText(model, "50")); }).error().node, 1);
    }

    void runModelRejectsFailingProviderWithoutFallback()
    {
        const auto runWithProvider = [](ProviderOptions provider, QString library = {}) {
            return catchErrors([&] {
                return runModel(makeChainModel(), prepareInputs(makeChainModel()), {provider}, {.runtime = {library}});
            });
        };
        VERIFY_ERROR_NAMING(runWithProvider({.name = "CUDA"}), RuntimeUnavailable, "`CUDA`");
        QVERIFY(getValueOrThrow(runWithProvider({.name = "CUDA", .fallsBack = true}))
                    .notices.join("")
                    .contains("on the CPU"));
        VERIFY_ERROR(runWithProvider({}, "no-such-library.so"), RuntimeUnavailable);
    }

    void runModelReportsUnsupportedOpset()
    {
        const Model model = parseModel("g (float[2] x) => (float[2] y) { y = Neg(x) }", {}, 27);
        VERIFY_ERROR(catchErrors([&] { return runModel(model, prepareInputs(model)); }), RuntimeFailure);
    }

    void verifyModelsFindsFirstDifferenceAndTreatsNanAsInconclusive()
    {
        QCOMPARE(verifyOnInput(makeChainModel(), makeChainModel(), "-1, -4").verdict, Verdict::Equal);
        QCOMPARE(verifyOnInput(makeChainModel(), makeChainModel(), "1, 4").verdict, Verdict::Inconclusive);
        const VerificationReport different = verifyOnInput(makeChainModel(), makeChainModel("Abs"), "-1, -4");
        QCOMPARE(different.verdict, Verdict::Different);
        QCOMPARE(different.outputs[0].valueError.maxAbsoluteError, 4);
        QCOMPARE(different.firstDifference->node, 1);
    }

    void runModelReadsOriginalWeightsAfterSaveAndUndo()
    {
        const Model original =
            parseModel("g (float[900] x) => (float[900] y) { y = Add(x, w) }", {makeRandomTensor("w", {900})});
        Document document(getValueOrThrow(loadModel(writeFile("m.onnx", getModelBytes(original)))));
        document.apply(RenameValues{{{"y", "a_name_that_moves_the_weights"}}});
        document.save("m.onnx", {});
        QTRY_VERIFY(!document.isBusy());
        document.undoStack().undo();
        const RunResult result = runModel(document.current(), parseInputText(original, "0"));
        QCOMPARE(result.find("y")->tensor.bytes->readAll(), makeRandomTensor("w", {900}).bytes->readAll());
    }

    void compareValuesExcludesMasksFromTolerance()
    {
        for (const double mask : {-1e4, -1e9}) {
            const auto makeMaskedValue = [mask](double value) {
                return RuntimeValue::fromTensor(
                    makeTensorFromReals(onnx::TensorProto::FLOAT, {2}, std::array{value, mask}));
            };
            QCOMPARE(compareValues(makeMaskedValue(1), makeMaskedValue(1.5), {}).mismatchCount, 1);
        }
    }

    void verifyModelsAcceptsRemovedInputAndOverriddenShape()
    {
        const Model unusedInputModel = parseModel("g (float[5] spare, float[2] a) => (float[2] y) { y = Neg(a) }");
        const Model plain = parseModel("g (float[2] x) => (float[2] y) { y = Neg(x) }");
        QCOMPARE(verifyOnInput(unusedInputModel, plain, "1, 2").verdict, Verdict::Equal);
        QCOMPARE(verifyModels(plain, plain, Dataset({.given = parseInputText(plain, "1, 2, 3", {{"x", "3"}})})).verdict,
                 Verdict::Equal);
    }

    void runModelSupportsLargeSplitAfterExternalSave()
    {
        std::string parts = "y";
        for (int part = 1; part < 200; ++part)
            parts += ", p" + std::to_string(part);
        Tensor sizes = makeTensorFromIntegers(onnx::TensorProto::INT64, {200}, Dims(200, 1));
        sizes.name = "sizes";
        VERIFY_OK(saveModel(parseModel("g (float[200] x) => (float[1] y) { " + parts + " = Split(x, sizes) }", {sizes}),
                            "split.onnx", {SaveOptions::Storage::OneFile}));
        QVERIFY(!QFile::exists("split.onnx.data"));
        const Model model = getValueOrThrow(loadModel("split.onnx"));
        QCOMPARE(readOutputElements(runModel(model, parseInputText(model, "4")), "y"), std::vector<double>{4});
    }

    void verifyAgainstFilesAddsBatchAxisAndReportsRandomInput()
    {
        const Model model = parseModel("g (float[1,3] x) => (float[1,3] y) { y = Neg(x) }");
        QVERIFY(QDir().mkdir("expected"));
        writeTensorFile(RuntimeValue::fromTensor(makeRandomTensor({}, {3})), "expected/y.npy", {});
        QStringList notices;
        QCOMPARE(readInput("expected/y.npy", "x", getDeclaredType(model.index(), 0), notices).tensor.dims,
                 Dims({1, 3}));
        QVERIFY(verifyAgainstFiles(model, Dataset(), "expected").notices.join("").contains("`x`"));
    }

    void describeRuntimeRejectsOldVersion()
    {
        const QString library = QCoreApplication::applicationDirPath() + "/../tests/libold_runtime.so";
        VERIFY_ERROR_NAMING(catchErrors([&] { return describeRuntime(library); }), RuntimeUnavailable, "1.20.1");
    }

    void verifyEditUsesConfiguredRuntimeLibrary()
    {
        const Model model = parseModel("g (float[2] x) => (float[2] y) { i = Identity(x) y = Neg(i) }");
        for (const Edit& edit : std::vector<Edit>{ChangeShapes{.inputs = {{"x", "4"}}}, Simplify(), ChangePrecision(),
                                                  ChangeOpset{.opset = 13}})
            VERIFY_ERROR_NAMING(applyEdit(edit, model, {.runtime = {"no-such-library.so"}}), NotVerified,
                                "no-such-library");
    }

    void verifyModelsRunsBothBranchesAndReportsNan()
    {
        const auto makeIfModel = [](const std::string& ifTrue, const std::string& ifFalse) {
            return parseModel(
                "g (bool c, float[8] x) => (float[8] y) { y = If(c) <then_branch = t () => (float[8] a) { a = " +
                ifTrue + "(x) }, else_branch = e () => (float[8] b) { b = " + ifFalse + "(x) }> }");
        };
        QCOMPARE(verifyModels(makeIfModel("Abs", "Abs"), makeIfModel("Abs", "Abs")).verdict, Verdict::Equal);
        QCOMPARE(verifyModels(makeIfModel("Abs", "Abs"), makeIfModel("Neg", "Abs")).verdict, Verdict::Different);
        QCOMPARE(verifyModels(makeIfModel("Abs", "Abs"), makeIfModel("Abs", "Neg")).verdict, Verdict::Different);
        QVERIFY(verifyOnInput(makeChainModel("Abs"), makeChainModel(), "1, -1")
                    .outputs.at(0)
                    .valueError.remark.contains("NaN"));
    }

private:
    QTemporaryDir m_temporaryDirectory;
};

const bool runTestSuite = addSuite<RunTest>();

} // namespace lapidary::test

#include "run_test.moc"
