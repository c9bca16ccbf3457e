#include "model/ir/graph/references.h"
#include "model/ir/shapes/shapes.h"
#include "model/passes/precision/precision_plan.h"
#include "model/tensor/float16.h"
#include "tests/model/passes/deploy_checks.h"

namespace lapidary::test {

class PrecisionTest : public QObject {
    Q_OBJECT

    /// The element types of the values `names`, such as "float16 float32".
    static QString formatValueTypes(const EditResult& edited, const std::vector<std::string>& names)
    {
        QStringList types;
        for (const std::string& name : names)
            types << formatTypeName(edited.shapes->type(findValue(edited.model.index(), name)));
        return types.join(u' ');
    }

private slots:
    void changePrecisionRoundTripsSubgraphsAndFunctions()
    {
        const Model model = makeBranchingModel();
        const EditResult half = applyVerifiedEdit(ChangePrecision(), model);
        QCOMPARE(formatValueTypes(half, {"x", "w", "m", "q", "y"}), "float16 float16 float16 float16 float16");
        QCOMPARE(formatSortedOperators(half.model), formatSortedOperators(model));

        const EditResult keptInterface = applyVerifiedEdit(ChangePrecision{.keepsInterface = true}, model);
        QCOMPARE(formatValueTypes(keptInterface, {"x", "m", "y"}), "float32 float16 float32");
        const EditResult restored = applyVerifiedEdit(ChangePrecision{"float32"}, keptInterface.model);
        QCOMPARE(formatValueTypes(restored, {"w", "m", "y"}), "float32 float32 float32");
        QCOMPARE(formatSortedOperators(restored.model), formatSortedOperators(model));
    }

    void changePrecisionSkipsKeptNodes()
    {
        const Model model = parseModel(R"(g (float[4] x) => (float[4] y) {
            [first] a = Mul(x, w) ["head/a"] b = Add(a, w) c = Tanh(b) d = Softmax(c) y = Neg(d) })",
                                       {makeRandomTensor("w", {4})});
        const EditResult edited =
            applyVerifiedEdit(ChangePrecision{.keptNodes = {"head/*"}, .keptOperators = {"Softmax"}}, model);
        QCOMPARE(formatValueTypes(edited, {"a", "w", "b", "c", "d", "y"}),
                 "float16 float32 float32 float16 float32 float16");
        VERIFY_ERROR(applyEdit(Edit(ChangePrecision{.keptNodes = {"tail/*"}}), model), UnknownName);
        VERIFY_ERROR(applyEdit(Edit(ChangePrecision{.keptOperators = {"SoftMax"}}), model), UnknownName);
        VERIFY_ERROR_NAMING(applyEdit(Edit(ChangePrecision{"int8"}), model), InvalidArgument, "8");
    }

    void changePrecisionKeepsOverflowingNodesInFloat32_data()
    {
        QTest::addColumn<QString>("graph");
        const QString nodes =
            "k = Constant<value_float=9000.0>() s = Mul(x, k) [square] big = Mul(s, s) [root] y = Sqrt(big)";
        const QString graphTemplate = "g (bool c, float[8] x) => (float[8] %1) { %2 }";
        QTest::newRow("main") << graphTemplate.arg("y", nodes);
        QTest::newRow("else") << graphTemplate.arg(
            "z", "z = If(c) <then_branch = t () => (float[8] a) { a = Abs(x) }, else_branch = e () => (float[8] y) {" +
                     nodes + "}>");
        QTest::newRow("handed to a function")
            << graphTemplate.arg(
                   "z", "k = Constant<value_float=9000.0>() s = Mul(x, k) [square] big = Mul(s, s) z = local.F(big)") +
                   R"(<domain: "local", opset_import: ["" : 17]> F (p) => (y) { [root] y = Sqrt(p) })";
        QTest::newRow("function") << graphTemplate.arg("z", "z = local.F(x)") +
                                         R"(<domain: "local", opset_import: ["" : 17]> F (x) => (y) {)" + nodes + '}';
    }

    void changePrecisionKeepsOverflowingNodesInFloat32()
    {
        QFETCH(const QString, graph);
        const Model model = parseModel(graph.toStdString());
        const EditResult edited = applyVerifiedEdit(ChangePrecision(), model);
        QCOMPARE(formatValueTypes(edited, {"s", "big"}), "float16 float32");
        QVERIFY(edited.notes.filter("`square`").size() == 1 && edited.notes.filter("`root`").size() == 1);
        QVERIFY(!formatSortedOperators(
                     applyVerifiedEdit(Edit(ChangePrecision{.allowsOverflow = true}, {.force = true}), model).model)
                     .contains("Cast"));
    }

    void changePrecisionClampsMasksAndEpsilonsButNotFactors()
    {
        const Model model = parseModel(
            R"(g (float[8] x) => (float[8] y) <float low = {-3e38}, float eps = {1e-12}, float far = {1e5}, float k = {5e4}> {
            a = Max(x, low) b = Add(a, eps) c = Div(b, far) y = Mul(c, k) })");
        const EditResult edited = applyVerifiedEdit(ChangePrecision(), model);
        QCOMPARE(formatValueTypes(edited, {"low", "eps", "far"}), "float16 float16 float32");
        for (const auto& [name, value] : {std::pair("low", -maxFloat16), {"eps", minSubnormalFloat16}}) {
            QCOMPARE(readReals(readStoredElements(edited.model, edited.model.index().find(name)).value(), 0, 1).front(),
                     value);
            QCOMPARE(edited.notes.filter(QString("`%1`, of magnitude").arg(name)).size(), 1);
        }
    }

    void changePrecisionSkipsShapeArithmeticAndFloat32Operands()
    {
        const EditResult edited = applyVerifiedEdit(
            ChangePrecision(),
            parseModel(R"(g (float[1,1,N] x) => (float[1,1,M] y, int64[3] n) <float[3] k = {1, 1, 1.1}> {
            y = Resize(x, , k) s = Shape(x) f = Cast<to=1>(s) m = Mul(f, k) n = Cast<to=7>(m) })"));
        QCOMPARE(formatValueTypes(edited, {"y", "k", "f", "m"}), "float16 float32 float32 float32");
    }

    void changePrecisionHandlesLoopsSequencesAndPolymorphicFunctions()
    {
        const EditResult edited = applyVerifiedEdit(
            ChangePrecision(), parseModel(R"(g (float[2] x, int64[2] i) => (float[3,2] all, float[2] y, int64[2] j)
            <int64 n = {3}, int64 at = {0}> {
            last, all = Loop(n, , x) <body = b (int64 r, bool go, float[2] v) => (bool on, float[2] next, float[2] each) {
                on = Identity(go) next = Tanh(v) each = Add(v, x) }>
            list = SequenceConstruct(last) got = SequenceAt(list, at) y = local.Twice(got) j = local.Twice(i) }
            <domain: "local", opset_import: ["" : 17]> Twice (p) => (q) { q = Add(p, p) })"));
        QCOMPARE(formatValueTypes(edited, {"each", "all", "list", "y"}), "float16 float16 sequence<float32> float16");
    }

    void changePrecisionSkipsNodesWithoutFloat16Kernel()
    {
        const EditResult edited = applyVerifiedEdit(
            ChangePrecision(),
            parseModel(R"(g (float[4] x, float[1] u) => (float[4] y, float[4] z) <int64[1,1] at = {2}> {
            a = Sigmoid(x) same = Cast<to=1>(a) y = Tanh(same) c = ScatterND<reduction="add">(x, at, u) z = Identity(c) })"));
        QCOMPARE(formatValueTypes(edited, {"a", "c", "z"}), "float16 float32 float16");
    }

    void changePrecisionKeepsAndNamesFailingNodes()
    {
        const Model model = parseModel(R"(g (float[8,8] x) => (float[8,8] y) <float k = {3001}> {
            a = Tanh(x) [shift] b = Add(a, k) [restore] c = Sub(b, k) d = Sigmoid(c) y = MatMul(d, w) })",
                                       {makeRandomTensor("w", {8, 8})});
        const EditResult edited = applyVerifiedEdit(ChangePrecision(), model);
        QCOMPARE(formatValueTypes(edited, {"a", "b", "c", "d", "w"}), "float16 float32 float32 float16 float16");
        QCOMPARE(edited.notes.filter("`shift`").filter("`restore`").size(), 1);
    }

    /// The runtime's CPU provider passes float32 from Mul to Sqrt, so the overflow needs explicit rounding to appear.
    void verifyModelsFindsOverflowOfIntermediateValue()
    {
        const std::string body = "k = CastLike(factor, x) a = Mul(x, k) b = Mul(a, a) y = Sqrt(b) }";
        const Model single = parseModel("g (float[64] x) => (float[64] y) <int64 factor = {512}> { " + body);
        const Model half = parseModel("g (float16[64] x) => (float16[64] y) <int64 factor = {512}> { " + body);
        QCOMPARE(verifyModels(single, half).verdict, Verdict::Different);
        QCOMPARE(verifyModels(single, half, Dataset(), {.enforcesRounding = false}).verdict, Verdict::Equal);
    }

    void changePrecisionKeepsExactValuesInFloat32_data()
    {
        QTest::addColumn<QString>("graph");
        QTest::addColumn<QString>("expected"); // of x, e and y
        QTest::newRow("token ids")
            << "g (float[1,4] x) => (float[4,8] y) { e = Squeeze(x) i = Cast<to=7>(e) y = Gather(w, i) }"
            << "float32 float32 float16";
        QTest::newRow("a class beside scores") << R"(g (float[1,8] x) => (float[1,9] y) {
            s = MatMul(x, w) i = ArgMax<axis=1>(s) e = Cast<to=1>(i) y = Concat<axis=1>(s, e) })"
                                               << "float16 float32 float32";
        QTest::newRow("a count") << R"(g (float[8,8] x, bool[8,8] mask) => (float[8,8] y) <int64 axis = {1}> {
            ones = Cast<to=1>(mask) e = CumSum(ones, axis) s = Sin(e) p = MatMul(x, w) y = Add(p, s) })"
                                 << "float16 float32 float16";
        QTest::newRow("a threshold") << R"(g (float[1,8] x) => (float[1,8] y) <float k = {2}> {
            e = Mul(x, k) b = ai.onnx.ml.Binarizer<threshold=0.1>(e) y = MatMul(b, w) })"
                                     << "float32 float32 float16";
        QTest::newRow("a sign")
            << R"(g (float[1,8] x) => (float[1,8] y) <float k = {0.1}> { e = Sub(x, k) b = Sign(e) y = MatMul(b, w) })"
            << "float32 float32 float16";
        QTest::newRow("a depth") << R"(g (float[2] x, int64[1] i) => (float[1,3001] y) <float[1] e = {3001}> {
            y = OneHot(i, e, x) })"
                                 << "float32 float32 float16";
        QTest::newRow("a sum of squares")
            << "g (float[8,8] x) => (float[1,1] y) { a = MatMul(x, w) e = ReduceL2(a) y = Neg(e) }"
            << "float16 float32 float16";
        QTest::newRow("a float32 definition") << R"(g (float[2,2,2,8] x) => (float[2,2,2,8] y) {
            same = CastLike(x, x) e = MeanVarianceNormalization(same) y = MatMul(e, w) })"
                                              << "float16 float32 float16";
        QTest::newRow("a quantized unit")
            << R"(g (float[1,2] x) => (float[1,2] y) <float s = {0.125}, int8 o = {0}, int8[2,2] k = {1, 2, 3, 4}> {
            xq = QuantizeLinear(x, s, o) xd = DequantizeLinear(xq, s, o) kd = DequantizeLinear(k, s, o) p = MatMul(xd, kd) e = Relu(p)
            q = QuantizeLinear(e, s, o) d = DequantizeLinear(q, s, o) y = Sigmoid(d) })"
            << "float16 float32 float16";
    }

    void changePrecisionKeepsExactValuesInFloat32()
    {
        QFETCH(const QString, graph);
        QFETCH(const QString, expected);
        const Model model = parseModel(graph.toStdString(), {makeRandomTensor("w", {8, 8})});
        QCOMPARE(formatValueTypes(applyVerifiedEdit(ChangePrecision(), model), {"x", "e", "y"}), expected);
    }

    void changePrecisionKeepsInputWhoseSamplesRequireFloat32()
    {
        const Model model = parseModel("g (float[1] x) => (float[1] y) { a = Sin(x) y = Neg(a) }");
        const EditResult edited =
            applyVerifiedEdit(Edit(ChangePrecision(), {.dataset = {.typed = {{"x", "3001"}}}}), model);
        QCOMPARE(formatValueTypes(edited, {"x", "a", "y"}), "float32 float32 float16");
    }

    void castToFloat16MatchesGenericCast()
    {
        const Tensor noise = makeRandomTensor("w", {50'001});
        QCOMPARE(castToFloat16(noise).bytes->readAll(), castTensor(noise, onnx::TensorProto::FLOAT16).bytes->readAll());
    }

    void changePrecisionKeepsPositionsAndCountsInFloat32_data()
    {
        QTest::addColumn<QString>("body");
        QTest::newRow("many frequencies")
            << "u = Unsqueeze(p, axis) exact = Mul(u, rates) c = Cos(exact) y = Mul(x, c) }";
        QTest::newRow("into a function") << R"(exact = Unsqueeze(p, axis) y = local.F(x, exact) }
        <domain: "local", opset_import: ["" : 17]> F (d, at) => (q) { c = Cos(at) q = Mul(d, c) })";
        QTest::newRow("out of a branch") << R"(c = Less(zero, n) u = Unsqueeze(p, axis)
        m = If(c) <then_branch = t () => (float[N,1] exact) { exact = Add(u, u) }, else_branch = e () => (float[N,1] b) { b = Neg(u) }>
        w = Sin(m) y = Mul(x, w) })";
        QTest::newRow("a divisor") << "count = Size(x) exact = Cast<to=1>(count) y = Div(x, exact) }";
    }

    void changePrecisionKeepsPositionsAndCountsInFloat32()
    {
        QFETCH(const QString, body);
        const Model model = parseModel(
            R"(g (float[N,256] x) => (float[N,256] y) <int64 zero = {0}, int64 one = {1}, int64[1] axis = {1}> {
        s = Shape(x) n = Gather(s, zero) r = Range(zero, n, one) p = Cast<to=1>(r) )" +
                body.toStdString(),
            {makeRandomTensor("rates", {256})});
        QCOMPARE(formatValueTypes(applyVerifiedEdit(ChangePrecision(), model), {"x", "exact", "y"}),
                 "float16 float32 float16");
    }

    void changePrecisionResultLoadsWithRuntimeFusions()
    {
        const auto makeRmsNorm = [](const char* from, const char* to) {
            return std::format("two{0} = Constant<value = float {{2}}>() tiny{0} = Constant<value = float {{0.001}}>() "
                               "p{0} = Pow({0}, two{0}) "
                               "m{0} = ReduceMean<axes=[-1]>(p{0}) a{0} = Add(m{0}, tiny{0}) s{0} = Sqrt(a{0}) d{0} = "
                               "Div({0}, s{0}) {1} = Mul(w, d{0}) ",
                               from, to);
        };
        const Model model = parseModel("g (float[1,2,8] x) => (float[1,2,8] y) { u = Tanh(x) " + makeRmsNorm("u", "h") +
                                           makeRmsNorm("h", "z") + "y = Tanh(z) }",
                                       {makeRandomTensor("w", {8})});
        const Model half = applyVerifiedEdit(ChangePrecision(), model).model;
        VERIFY_OK(catchErrors([&] { return runModel(half, prepareInputs(half)); }));
    }

    void changePrecisionConvertsSmallModelWithIndexOutput()
    {
        const Model model =
            parseModel("g (int64[1] x) => (int64[1] y) { e = Gather(w, x) y = ArgMax<axis=1, keepdims=0>(e) }",
                       {makeRandomTensor("w", {4, 3})});
        QCOMPARE(formatValueTypes(applyVerifiedEdit(ChangePrecision(), model), {"e"}), "float16");
    }
};

const bool precisionSuite = addSuite<PrecisionTest>();

} // namespace lapidary::test

#include "precision_test.moc"
