#include "model/analysis/shape_inference.h"
#include "model/edits/shapes/change_shapes.h"
#include "model/runtime/verifier.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/suite.h"

namespace lapidary::test {
namespace {

Result<EditResult> applyReshape(const Model& model, const QString& shape, bool force = false)
{
    return applyEdit(Edit(ChangeShapes{.inputs = {{"x", shape}}}, {.force = force}), model);
}

QString formatDeclaredShape(const Model& model, std::string_view name)
{
    return formatShape(getDeclaredType(model.index(), model.index().find(name)).shape);
}

Model makeStaticClassifier()
{
    return parseModel(R"(g (float[1,2,4,4] x) => (float[1,3] y) <int64[2] flat = {1, 32}> {
        [flatten] f = Reshape(x, flat) [head] y = MatMul(f, weight) })",
                      {makeRandomTensor("weight", {32, 3})});
}

} // namespace

class ReshapeTest : public QObject {
    Q_OBJECT

private slots:
    void reshapeRewritesAndVerifiesHardcodedBatch()
    {
        for (const QString& batch : {QStringLiteral("N"), QStringLiteral("5")}) {
            const Result<EditResult> edited = applyReshape(makeStaticClassifier(), batch + ",2,4,4");
            VERIFY_OK(edited);
            QCOMPARE(formatDeclaredShape(edited->model, "y"), batch + "×3");
            QVERIFY(edited->notes.front().contains("`flatten`"));
            QVERIFY(edited->notes.back().startsWith("Verified"));
            const Inputs inputs = prepareInputs(edited->model, {.sizes = {{"N", 5}}});
            const VerificationReport result =
                verifyModels(makeStaticClassifier(), edited->model, Dataset({.given = inputs}));
            QCOMPARE(result.verdict, Verdict::Equal);
            QCOMPARE(result.samples, 5);
        }
    }

    void reshapeUpdatesBatchedHeadsAndClassToken()
    {
        const Model model = parseModel(
            R"(g (float[1,5,8] x) => (float[1,6,8] y) <int64[3] heads = {6, 2, 4}, int64[3] back = {6, 1, 8}> {
            t = Concat <axis = 1> (token, x) s = Transpose <perm = [1, 0, 2]> (t) h = Reshape(s, heads)
            a = Softmax <axis = -1> (h) b = Reshape(a, back) y = Transpose <perm = [1, 0, 2]> (b) })",
            {makeRandomTensor("token", {1, 1, 8})});
        const Result<EditResult> edited = applyReshape(model, "N,5,8");
        VERIFY_OK(edited);
        QCOMPARE(formatDeclaredShape(edited->model, "y"), "N×6×8");
    }

    void reshapeErrorNamesNodeWeightAndValidSize()
    {
        const Result<EditResult> edited = applyReshape(makeStaticClassifier(), "1,2,6,6");
        for (const char* part : {"`head`", "`weight`", "4"})
            VERIFY_ERROR_NAMING(edited, ShapeMismatch, part);
        QVERIFY(edited.error().isOverridable);
        QCOMPARE(formatDeclaredShape(getValueOrThrow(applyReshape(makeStaticClassifier(), "1,2,6,6", true)).model, "x"),
                 "1×2×6×6");
    }

    void reshapeRejectsLengthBeyondPositionTable()
    {
        const Model model = parseModel(R"(g (float[1,4,2] x) => (float[1,4,2] y) <int64[1,4] positions = {0, 1, 2, 3}> {
            p = Gather(table, positions) y = Add(x, p) })",
                                       {makeRandomTensor("table", {10, 2})});
        VERIFY_OK(applyReshape(model, "1,10,2"));
        VERIFY_ERROR_AT(applyReshape(model, "1,11,2"), ShapeMismatch, "p");
    }

    void reshapeStatesLargestValidSize()
    {
        const Model model = parseModel("g (float[1,30,2] x) => (float[1,30,2] y) { y = Add(x, positions) }",
                                       {makeRandomTensor("positions", {30, 2})});
        VERIFY_ERROR_NAMING(applyReshape(model, "1,40,2"), ShapeMismatch, "`x` is 30.");
    }

    void reshapeRejectsBatchMixing()
    {
        const Model model =
            parseModel("g (float[1,4] x) => (float[1,4] y) <int64 zero = {0}> { [sum] y = CumSum(x, zero) }");
        VERIFY_ERROR_AT(applyReshape(model, "3,4"), OutputMismatch, "sum");
    }

    void reshapeAppliesSymbolsAndWildcardsToAllInputs()
    {
        const Model model =
            parseModel(R"(g (float[B,past,2] key_0, float[B,past,2] key_1, float[B,1,2] x) => (float[B,?,2] y) {
            y = Concat <axis = 1> (key_0, key_1, x) })");
        const Model staticModel =
            getValueOrThrow(
                applyEdit(Edit(ChangeShapes{.inputs = {{"key_*", "_,0,_"}}, .symbols = {{"B", "2"}}}), model))
                .model;
        QCOMPARE(formatDeclaredShape(staticModel, "key_1"), "2×0×2");
        QCOMPARE(formatDeclaredShape(staticModel, "y"), "2×1×2");
    }

    void reshapeAcceptsOnlyCompatibleOutputShape()
    {
        const auto declareOutputShape = [](const QString& shape) {
            return applyEdit(Edit(ChangeShapes{.outputs = {{"y", shape}}}), makeStaticClassifier());
        };
        QCOMPARE(formatDeclaredShape(getValueOrThrow(declareOutputShape("N,?")).model, "y"), "N×?");
        VERIFY_ERROR_AT(declareOutputShape("1,4"), DeclarationMismatch, "head");
    }

    void reshapeDistinguishesEqualHeightAndWidth()
    {
        const Model model = parseModel(R"(g (float[1,1,4,4] x) => (float[1,1,4,4] y)
        <float[4,1] rows = {0, 1, 2, 3}, float[1,4] columns = {0, 1, 2, 3}, int64[2] both = {4, 4}> {
        r = Expand(rows, both) c = Expand(columns, both) grid = Mul(r, c) y = Add(x, grid) })");
        const Model dynamicModel = getValueOrThrow(applyReshape(model, "1,1,H,W")).model;
        QCOMPARE(formatDeclaredShape(dynamicModel, "y"), "1×1×H×W");
        QCOMPARE(
            runModel(dynamicModel, prepareInputs(dynamicModel, {.sizes = {{"H", 3}, {"W", 5}}})).find("y")->tensor.dims,
            Dims({1, 1, 3, 5}));
    }

    void reshapeExpandsGatherElementsTableToBatch()
    {
        const Model model = parseModel(R"(g (int64[1,2] x) => (float[1,2] y) { y = GatherElements<axis=1>(table, x) })",
                                       {makeRandomTensor("table", {1, 9})});
        QCOMPARE(formatDeclaredShape(getValueOrThrow(applyReshape(model, "N,2")).model, "y"), "N×2");
    }

    void reshapeSubstitutesSymbolInOtherInputExpression()
    {
        const Model model = parseModel(R"(g (float[past] x, float[now] z, float["past + now"] mask) => (float[?] y) {
        c = Concat<axis=0>(x, z) y = Mul(c, mask) })");
        QCOMPARE(formatDeclaredShape(getValueOrThrow(applyReshape(model, "64")).model, "mask"), "now + 64");
    }

    void reshapeUpdatesConcatenatedCoordinateGrid()
    {
        const Model model = parseModel(R"(g (float[1,1,4,4] x) => (float[1,2,4,4] y)
        <float[1,1,1,4] columns = {0, 1, 2, 3}, int64[4] all = {1, 1, 4, 4}> { c = Expand(columns, all) y = Concat<axis=1>(x, c) })");
        const Model dynamicModel = getValueOrThrow(applyReshape(model, "1,1,H,W")).model;
        QCOMPARE(
            runModel(dynamicModel, prepareInputs(dynamicModel, {.sizes = {{"H", 3}, {"W", 5}}})).find("y")->tensor.dims,
            Dims({1, 2, 3, 5}));
    }

    void reshapeRewritesPerSampleGatherOffsets()
    {
        const Model model =
            parseModel(R"(g (float[1,3,2] x) => (float[1,2] y) <int64[1] first = {0}, int64[1] rows = {3}> {
        m = ReduceMax<axes=[2], keepdims=0>(x) at = ArgMax<axis=1, keepdims=0>(m) flat = Flatten<axis=2>(x)
        offsets = Mul(first, rows) place = Add(at, offsets) y = Gather(flat, place) })");
        QVERIFY(getValueOrThrow(applyReshape(model, "N,3,2")).notes.back().startsWith("Verified"));
    }

    void reshapeRejectsHardcodedTripCountAndUpdatesScan()
    {
        const Model loop = parseModel(R"(g (float[1,6] x) => (float[?,1] y) <int64 n = {6}> {
        [walk] y = Loop(n, ) <body = b (int64 i, bool go) => (bool on, float[1] item) { on = Identity(go) item = Gather<axis=1>(x, i) }> })");
        VERIFY_ERROR_AT(applyReshape(loop, "1,10"), AmbiguousConstant, "walk");
        const Model scan = parseModel(R"(g (float[5,2] x) => (float[2] last, float[5,2] y) <float[2] zero = {0, 0}> {
        last, y = Scan(zero, x) <num_scan_inputs = 1, body = b (float[2] sum, float[2] item) => (float[2] next, float[2] out) {
            next = Add(sum, item) out = Identity(next) }> })");
        QCOMPARE(formatDeclaredShape(getValueOrThrow(applyReshape(scan, "T,2")).model, "y"), "T×2");
    }

    void reshapeAddsNoIntegerConstantBelowOpset9()
    {
        const Model model =
            parseModel("g (float[1,2,4] x) => (float[1,8] y) <int64[2] flat = {1, 8}> { y = Reshape(x, flat) }", {}, 8);
        QCOMPARE(getValueOrThrow(applyReshape(model, "N,2,4")).model.graph().node_size(), 1);
    }

    void reshapeUpdatesSliceBounds()
    {
        const auto reshapeSlice = [](const std::string& source, int start, int end) {
            const Model model = parseModel(
                std::format("g (float[1,10] x) => (float[1,?] y) <int64[1] from = {{{}}}, int64[1] to = {{{}}}, "
                            "int64[1] axis = {{1}}, int64[4] pads = {{0, 2, 0, 3}}> {{"
                            " padded = Pad(x, pads) y = Slice({}, from, to, axis) }}",
                            start, end, source));
            return formatDeclaredShape(getValueOrThrow(applyReshape(model, "1,17")).model, "y");
        };
        QCOMPARE(reshapeSlice("padded", 0, 10), "1×17");
        QCOMPARE(reshapeSlice("padded", 2, 12), "1×17");
        QCOMPARE(reshapeSlice("x", 2, 8), "1×13");
        QCOMPARE(reshapeSlice("x", 9, 10), "1×1");
        QCOMPARE(reshapeSlice("x", 0, 6), "1×6");
        VERIFY_ERROR_AT(catchErrors([&] { return reshapeSlice("x", 7, 1000); }), AmbiguousConstant, "y");
        VERIFY_ERROR_AT(catchErrors([&] { return reshapeSlice("x", 0, 9); }), AmbiguousConstant, "y");
    }

    void reshapeFindsBatchAxisFromDataFlow()
    {
        const Model timeMajor = parseModel("g (float[6,1,2] x) => (float[6,1,2] y) { y = Softmax<axis=0>(x) }");
        QVERIFY(!getValueOrThrow(applyReshape(timeMajor, "N,1,2")).notes.back().contains("each sample"));
        QVERIFY(getValueOrThrow(applyReshape(timeMajor, "6,T,2")).notes.back().contains("each sample"));
        const Model single = parseModel("g (float[1,2] x) => (float[1,2] y) { y = Softmax<axis=0>(x) }");
        VERIFY_ERROR(applyReshape(single, "T,2"), OutputMismatch);
    }

    void reshapeRejectsAttentionExportedAtLengthOne()
    {
        const Model model = parseModel(R"(g (float[1,1,4] x) => (float[1,1,4] y) {
            t = Transpose<perm=[0,2,1]>(x) s = MatMul(x, t) [attention] p = Softmax(s) y = MatMul(p, x) })");
        VERIFY_ERROR_AT(applyReshape(model, "1,5,4"), HardcodedDimension, "attention");
    }

    void reshapeStatesRequiredMultiple()
    {
        const Model model = parseModel(R"(g (float[1,1,16] x) => (float[1,1,16] y) <float[3] scales = {1, 1, 8}> {
            p = MaxPool<kernel_shape=[8], strides=[8]>(x) u = Resize(p, , scales) y = Add(x, u) })");
        const EditResult result = getValueOrThrow(applyReshape(model, "1,1,T"));
        QCOMPARE(getInferredShapes(result.model).sizeMultiples,
                 (std::vector<std::pair<std::string, std::int64_t>>{{"T", 8}}));
        QVERIFY(result.warnings.back().message.contains("multiple of 8"));
    }

    void reshapeAcceptsSizeThatSuitsOneBranch()
    {
        const auto makeModel = [](const std::string& signature, const std::string& condition) {
            return parseModel("g (" + signature + ") => (float[1,1] y) {" + condition + R"(
                y = If(c) <then_branch = t () => (float[1,1] a) { a = MatMul(x, six) },
                           else_branch = e () => (float[1,1] b) { [narrow] b = MatMul(x, four) }> })",
                              {makeRandomTensor("six", {6, 1}), makeRandomTensor("four", {4, 1})});
        };
        const Model model = makeModel("float[1,T] x, bool c", "");
        const EditResult result = getValueOrThrow(applyReshape(model, "1,6"));
        QVERIFY(result.notes.front().contains("only the `then_branch`"));
        QCOMPARE(runOnnxChecker(result.model), "");
        const auto run = [&](const Model& candidate, double condition) {
            const Inputs inputs{{"x", RuntimeValue::fromTensor(makeRandomTensor("x", {1, 6}))},
                                {"c", RuntimeValue::fromTensor(
                                          makeTensorFromReals(onnx::TensorProto::BOOL, {}, std::array{condition}))}};
            return catchErrors([&] { return readReals(runModel(candidate, inputs).find("y")->tensor); });
        };
        QCOMPARE(run(result.model, 1).value(), run(model, 1).value());
        QVERIFY(!run(result.model, 0));
        VERIFY_ERROR(applyReshape(model, "1,5"), ShapeMismatch);
        VERIFY_ERROR_AT(applyReshape(makeModel("float[1,T] x", "c = Constant<value = bool {0}>()"), "1,6"),
                        ShapeMismatch, "narrow");
    }

    void reshapeInlinesFunctionWhoseCallsDiffer()
    {
        const Model model =
            parseModel(R"(g (float[1,6] x) => (float[1,6] y, float[1,6] z) { y = local.F(x) z = local.F(fixed) }
            <domain: "local", opset_import: ["" : 17]>
            F (p) => (q) { to = Constant<value_ints = [1, 6]>() q = Reshape(p, to) })",
                       {makeRandomTensor("fixed", {6})});
        const Model result = getValueOrThrow(applyReshape(model, "1,9")).model;
        QCOMPARE(formatDeclaredShape(result, "y"), "1×9");
        QCOMPARE(formatDeclaredShape(result, "z"), "1×6");
    }
};

const bool reshapeSuite = addSuite<ReshapeTest>();

} // namespace lapidary::test

#include "reshape_test.moc"
