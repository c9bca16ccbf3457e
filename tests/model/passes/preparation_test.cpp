#include "model/analysis/shape_inference.h"
#include "model/edits/interface/postprocessing.h"
#include "model/edits/recipe.h"
#include "model/edits/targets/preparation.h"
#include "tests/model/passes/deploy_checks.h"
#include "tests/support/case_file.h"

namespace lapidary::test {

class PreparationTest : public QObject {
    Q_OBJECT

    static std::string writeTarget(QJsonObject target)
    {
        target.insert("lapidary_target", 1);
        return writeFile("npu.json", std::string_view(QJsonDocument(target).toJson())).toStdString();
    }

    static QString formatOutput(const RunResult& run, std::string_view name)
    {
        return mapToStrings(readReals(run.find(name)->tensor), [](double number) { return QString::number(number); })
            .join(u' ');
    }

    static RunResult runOnNumbers(const Model& model, const Dims& dims, const std::vector<double>& numbers)
    {
        return runModel(
            model, {{"x", RuntimeValue::fromTensor(makeTensorFromReals(onnx::TensorProto::FLOAT, dims, numbers))}});
    }

private slots:
    void loweredModelHasOnlyListedOperatorsAndSameOutputs_data() { addGraphCaseRows("lowerings.txt"); }

    void loweredModelHasOnlyListedOperatorsAndSameOutputs()
    {
        QFETCH(const GraphCase, testCase);
        const QStringList operators = testCase.options["with"].split(u',');
        QJsonObject target{{"operators", QJsonArray::fromStringList(operators)}};
        if (testCase.options.contains("limit"))
            target["limits"] = QJsonArray{
                QJsonObject{{"operator", operators.front()}, {"attributes", QJsonArray{testCase.options["limit"]}}}};
        if (testCase.options.contains("max_rank"))
            target["max_rank"] = testCase.getInteger("max_rank");
        const Model model = parseModel(testCase.graph, {}, testCase.getInteger("opset"));
        const Result<EditResult> edited = applyEdit({PrepareForTarget{writeTarget(target)}, {.force = true}}, model);
        if (testCase.options.contains("stays")) {
            VERIFY_ERROR(edited, TargetViolation);
            return;
        }
        VERIFY_OK(edited);
        QVERIFY(!findViolations(model, loadTarget("npu.json"), {}).empty());
        for (const QString& name : formatSortedOperators(edited->model).split(u' '))
            QVERIFY2(operators.contains(name), qPrintable(name));
        checkEditedModel(model, edited->model);
        QVERIFY(compareModelsAtSizes(model, edited->model, {{"N", 7}}));
    }

    void namedTargetsStateVersionAndSource()
    {
        QCOMPARE(listTargetNames().size(), 7);
        for (const TargetLimits& target : mapToVector(listTargetNames(), loadTarget))
            QVERIFY(target.name == target.reference && !target.version.isEmpty() && !target.source.isEmpty());
        VERIFY_ERROR_NAMING(catchErrors([] { return loadTarget("opncv"); }), UnknownName, "openvino");
    }

    void malformedTargetFileGivesLineAndKey_data()
    {
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("location");
        QTest::newRow("type") << R"("max_opset": "11")" << "line 3, key `max_opset`";
        QTest::newRow("range") << R"("max_opset": 2)" << "line 3, key `max_opset`";
        QTest::newRow("misspelling") << "\n\"operator\": []" << "line 4, key `operator`";
        QTest::newRow("item") << "\"operators\": [\"Relu\",\n\"Con v\"]" << "line 4, key `operators.1`";
        QTest::newRow("syntax") << "\"operators\": [\"Relu\"\n\"Add\"]" << "line 4, key `operators";
        QTest::newRow("limit") << R"("limits": [{"operator": "Add", "rank": 1},
            {"operator": "Add",
             "rank": true}])" << "line 5, key `limits.1.rank`";
    }

    void malformedTargetFileGivesLineAndKey()
    {
        QFETCH(const QString, members);
        QFETCH(const QString, location);
        writeFile("bad.json", ("{\n\"lapidary_target\": 1, \"name\": \"rank, {\",\n" + members + "\n}").toStdString());
        VERIFY_ERROR_NAMING(catchErrors([] { return loadTarget("bad.json"); }), MalformedFile, location);
    }

    void miscomputedPatternGetsWorkaround()
    {
        const Model model = parseModel(
            "g (float[1,2,3,3] x) => (float[1,2,3,3] y) { p = GlobalAveragePool(x) h = HardSigmoid(p) y = Mul(x, h) }");
        const std::vector violations = checkTarget(model, getInferredShapes(model), loadTarget("opencv"));
        QVERIFY(violations.size() == 1 && violations.front().diagnostic.node == 2 && violations.front().suggestedFix);
        const Model prepared = applyVerifiedEdit(*violations.front().suggestedFix, model).model;
        QCOMPARE(formatSortedOperators(prepared), "GlobalAveragePool HardSigmoid Mul Relu");
        QVERIFY(findViolations(prepared, loadTarget("opencv"), {}).empty());
    }

    void constantThatGatherSharesWithSliceIsCopied()
    {
        const Model model =
            parseModel("g (float[1,4,6] x) => (float[1,2,1] y) <int64[1] zero = {0}, int64[1] one = {1}, "
                       "int64[1] two = {2}> { a = Gather<axis=2>(x, two) y = Slice(a, zero, two, one) }");
        QCOMPARE(findViolations(model, loadTarget("opencv"), {}).size(), 1U);
        const Model prepared = applyVerifiedEdit(PrepareForTarget{"opencv"}, model).model;
        QCOMPARE(formatSortedOperators(prepared), "Gather Slice");
        QVERIFY(prepared.graph().node(0).input(1) != prepared.graph().node(1).input(2));
    }

    void transposeOfAttentionWithAsManyHeadsAsTokensGetsWorkaround()
    {
        const auto makeAttention = [](int tokenCount) {
            return parseModel(std::format("g (float[1,4,{0},{0}] a, float[1,4,{0},3] v) => (float[1,{0},4,3] y) {{"
                                          "p = Softmax(a) m = MatMul(p, v) y = Transpose<perm=[0,2,1,3]>(m) }}",
                                          tokenCount));
        };
        QVERIFY(findViolations(makeAttention(5), loadTarget("openvino"), {}).empty());
        QCOMPARE(formatSortedOperators(applyVerifiedEdit(PrepareForTarget{"openvino"}, makeAttention(4)).model),
                 "MatMul Max Softmax Transpose");
    }

    void staticTargetAsksForSizes()
    {
        const Model model =
            parseModel("g (float[N,4] x) => (float[N,4] y) { n = Size(x) f = Cast<to=1>(n) y = Mul(x, f) }");
        VERIFY_ERROR_NAMING(applyEdit(PrepareForTarget{"opencv"}, model), InvalidShape, "`x`");
        QCOMPARE(formatSortedOperators(
                     applyVerifiedEdit(PrepareForTarget{"opencv", {.symbols = {{"N", "2"}}}}, model).model),
                 "Mul");
    }

    void wideTypesAreNarrowedWhereValuesFit()
    {
        const PrepareForTarget edit{writeTarget({{"unsupported_types", QJsonArray{"int64", "float64"}}})};
        const Model model = parseModel(R"(g (int64[N] i, double[4,3] x) => (double[N,2] y, int64[N,1] best)
            <int64[1] one = {1}, int64[1] end = {9223372036854775807}, int64 zero = {0}> {
            j = Max(i, zero) rows = Gather(x, j) y = Slice(rows, one, end, one) best = ArgMax<axis=1>(y) })");
        const Model narrow = applyVerifiedEdit(edit, model).model;
        for (const auto& [name, type] :
             {std::pair("i", "int32"), {"x", "float32"}, {"y", "float32"}, {"best", "int32"}})
            QCOMPARE(formatTypeName(getDeclaredType(narrow.index(), narrow.index().find(name))), type);
        VERIFY_ERROR(
            applyEdit(edit, parseModel("g (int64[2] x) => (int64[2] y) <int64 k = {5000000000}> { y = Mod(k, x) }")),
            TargetViolation);
    }

    void splitPartsComposeToWholeModel()
    {
        const std::string target = writeTarget({{"operators", QJsonArray{"Relu", "Neg"}}});
        const Model model =
            parseModel("g (float[4] x) => (int64[1,K] y) { n = Neg(x) r = Relu(n) [select] y = NonZero(r) }");
        VERIFY_ERROR_AT(applyEdit(PrepareForTarget{target}, model), TargetViolation, "select");
        const Model device = applyVerifiedEdit(PrepareForTarget{target, {}, "device"}, model).model;
        const Model host = applyVerifiedEdit(PrepareForTarget{target, {}, "host"}, model).model;
        QCOMPARE(formatSortedOperators(device), "Neg Relu");
        QCOMPARE(formatOutput(runModel(host, {std::from_range, runOnNumbers(device, {4}, {1, -1, 2, -2}).values}), "y"),
                 "1 3");
    }

    void recipeLocatesTargetFileButNotTargetName()
    {
        const Recipe recipe{{PrepareForTarget{"opencv"}, PrepareForTarget{"/project/npu.json"}}};
        const Recipe moved = recipeFromText(recipeToText(recipe, "/project/recipes"), "/moved/recipes");
        QCOMPARE(moved.steps[0].toJson()["target"].toString(), "opencv");
        QCOMPARE(moved.steps[1].toJson()["target"].toString(), "/moved/npu.json");
    }

    void suppressionKeepsBestBoxesOfEachSampleAndClass()
    {
        // Centre, extent, objectness and two class scores. The first three boxes overlap.
        const std::vector<double> sample{5, 5, 4, 4, 1,   0.5, 0.25, 5.5, 5,  4, 4, 1,    0.75, 0,
                                         5, 5, 4, 4, 0.5, 0,   0.75, 20,  20, 2, 6, 0.25, 0.5,  0};
        std::vector<double> batch(sample.size());
        batch.append_range(sample);
        const Model model = parseModel("g (float[N,A,7] x) => (float[N,A,7] scores) { scores = Identity(x) }", {}, 9);
        VERIFY_ERROR(applyEdit(AddPostprocessing(), model), InvalidArgument);
        AddPostprocessing edit{.layout = {"anchors-channels", true}};
        const RunResult run = runOnNumbers(applyVerifiedEdit(edit, model).model, {2, 4, 7}, batch);
        QCOMPARE(formatOutput(run, "boxes"), "3.5 3 7.5 7 3 3 7 7");
        QCOMPARE(formatOutput(run, "scores") + "; " + formatOutput(run, "classes") + "; " +
                     formatOutput(run, "batch_indices"),
                 "0.75 0.375; 0 1; 1 1");
        edit.maxDetectionCount = 1;
        QCOMPARE(formatOutput(runOnNumbers(applyVerifiedEdit(edit, model).model, {2, 4, 7}, batch), "scores"), "0.75");
    }

    void topClassesAreInDescendingOrder()
    {
        const Model model = parseModel("g (float[N,4,1,1] x) => (float[N,4,1,1] y) { y = Neg(x) }");
        VERIFY_ERROR(applyEdit(AddPostprocessing{.type = "top-k"}, model), InvalidArgument);
        const RunResult run =
            runOnNumbers(applyVerifiedEdit(AddPostprocessing{.type = "top-k", .classCount = 2}, model).model,
                         {1, 4, 1, 1}, {3, 1, 4, 2});
        QCOMPARE(formatOutput(run, "classes") + "; " + formatOutput(run, "scores"), "1 3; -1 -2");
    }
};

const bool preparationSuite = addSuite<PreparationTest>();

} // namespace lapidary::test

#include "preparation_test.moc"
