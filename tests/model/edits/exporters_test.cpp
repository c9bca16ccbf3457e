#include "model/edits/compose/extract_part.h"
#include "model/edits/compose/merge_models.h"
#include "model/edits/deploy/deploy_edits.h"
#include "model/edits/nodes/node_edits.h"
#include "model/edits/shapes/change_shapes.h"
#include "tests/model/edits/edit_checks.h"
#include "tests/model/passes/deploy_checks.h"

namespace lapidary::test {

/// Graphs in the styles of exporters other than PyTorch's.
class ExportersTest : public QObject {
    Q_OBJECT

    using Numbers = std::vector<double>;

    static Model makeLoopModel()
    {
        return parseModel(R"(g (float[3,2] x) => (float[3,1,2] y) <int64 count = {3}, bool enabled = {1}> {
            y = Loop(count, enabled) <body = step (int64[1] i, bool condition) => (bool next, float[1,2] doubled) {
                next = Identity(condition) row = Gather(x, i) doubled = Add(row, row) }> })");
    }

    static Model makeStaleModel()
    {
        return parseModel(R"(g (float[2,4] x) => (float[1,2] y) <int64[1] rows = {-1}, int64[1] columns = {2}> {
            target = Concat<axis=0>(rows, columns) y = Reshape(x, target) })");
    }

private slots:
    void storeShapesKeepsRankOfLoopIndex()
    {
        const Model inferred = applyAndCheckEdit(makeLoopModel(), StoreShapes());
        QCOMPARE(runOnElements(inferred, {3, 2}, {1, 2, 3, 4, 5, 6}), (Numbers{2, 4, 6, 8, 10, 12}));
    }

    void storeShapesKeepsUntypedDeclarationValid()
    {
        onnx::ModelProto proto = parseProto(R"(g (float[2,2] x) => (float[4] y) <int64[1] flat = {4}> {
            a = local.Unknown(x) b = Reshape(a, flat) y = Relu(b) })");
        proto.mutable_graph()->add_value_info()->set_name("b");
        QVERIFY(!applyAndCheckEdit(Model(Skeleton(proto)), StoreShapes()).graph().value_info(0).has_type());
    }

    void inferenceCoversOperatorBeforeItsOpset()
    {
        const Model model = parseModel(
            "g (float[N,8] x, float[8] w) => (float[?,?] y) { a = LayerNormalization(x, w) y = Neg(a) }", {}, 11);
        QCOMPARE(formatType(getInferredShapes(model).type(model.index().find("y"))), "float32[N×8]");
    }

    void simplifyTreatsPlaceholderDimensionsAsUnrelated()
    {
        onnx::ModelProto proto = parseProto(R"(g (float[A] a, float[B] b) => (float[?] x, float[?] y) {
            first = Shape(a) second = Shape(b) x = ConstantOfShape(first) y = ConstantOfShape(second) })");
        for (onnx::ValueInfoProto& input : *proto.mutable_graph()->mutable_input())
            input.mutable_type()->mutable_tensor_type()->mutable_shape()->mutable_dim(0)->set_dim_param("dynamic");
        const Model simplified = applyAndCheckEdit(Model(Skeleton(proto)), Simplify());
        const Inputs inputs = prepareInputs(simplified, {.shapes = {{"a", {Dim{2}}}, {"b", {Dim{5}}}}});
        QCOMPARE(runModel(simplified, inputs, {.optimizes = false}).find("y")->tensor.dims, Dims{5});
    }

    void simplifyUpgradesSubgraphInitializersOfIrVersion3()
    {
        onnx::ModelProto proto = parseProto(R"(g (bool c, float[2] x) => (float[2] y) { copy = Identity(x)
            y = If(c) <then_branch = t (float[2] k = {1, 2}) => (float[2] a) { a = Add(copy, k) },
                       else_branch = e () => (float[2] b) { b = Neg(copy) }> })",
                                            {}, 8);
        proto.set_ir_version(3);
        QCOMPARE(runOnnxChecker(applyAndCheckEdit(Model(Skeleton(proto)), Simplify())), "");
    }

    void checkModelWarnsOfStaleShapeThatOnnxAccepts()
    {
        const Model model = makeStaleModel();
        QCOMPARE(runOnnxChecker(model), "");
        const std::vector<Diagnostic> diagnostics = checkModel(model, getInferredShapes(model));
        QCOMPARE(diagnostics.size(), 1);
        QCOMPARE(diagnostics.front().code, DiagnosticCode::DeclarationMismatch);
        QCOMPARE(diagnostics.front().severity, Severity::Warning);
        QVERIFY(!getFirstError(parseModel("g (float[2,4] x) => (float[1,2] y) { y = Relu(x) }")).isEmpty());
    }

    void checkModelWarnsOfBranchThatOnnxAccepts()
    {
        const Model model = parseModel(R"(g (bool c, float[6] x) => (float[?] y) <int64[1] four = {4}> { y = If(c) <
            then_branch = t () => (float[?] a) { a = Neg(x) }, else_branch = e () => (float[?] b) { b = Reshape(x, four) }> })");
        QCOMPARE(runOnnxChecker(model), "");
        VERIFY_OK(catchErrors([&] { return runModel(model, prepareInputs(model), {.optimizes = false}); }));
        QCOMPARE(checkModel(model, getInferredShapes(model)).at(0).severity, Severity::Warning);
    }

    void simplifyCorrectsStaleShape()
    {
        QCOMPARE(formatModelInterface(applyAndCheckEdit(makeStaleModel(), Simplify())),
                 "x float32[2×4] -> y float32[4×2]");
    }

    void simplifyCorrectsNegativeDeclaredSize()
    {
        onnx::ModelProto proto = makeStaleModel().skeleton();
        proto.mutable_graph()
            ->mutable_output(0)
            ->mutable_type()
            ->mutable_tensor_type()
            ->mutable_shape()
            ->mutable_dim(0)
            ->set_dim_value(-1);
        QCOMPARE(formatModelInterface(applyAndCheckEdit(Model(Skeleton(proto)), Simplify())),
                 "x float32[2×4] -> y float32[4×2]");
    }

    void expandOutputsCorrectsStaleShape()
    {
        const Model expanded = applyAndCheckEdit(makeStaleModel(), parseEdit("'edit': 'expand-out-dim', 'axis': 0"));
        QCOMPARE(formatModelInterface(expanded), "x float32[2×4] -> y float32[1×4×2]");
    }

    void expandOutputsAvoidsRuntimeFusionFailures()
    {
        const Edit expand = parseEdit("'edit': 'expand-out-dim', 'axis': 0");
        const Model reshaping = parseModel("g (float[4] x) => (float[2,2] y) { first = Slice(x, zero, two) target = "
                                           "Cast<to=7>(first) y = Reshape(x, target) }",
                                           {makeTensor<std::int64_t>("zero", onnx::TensorProto::INT64, {1}, {0}),
                                            makeTensor<std::int64_t>("two", onnx::TensorProto::INT64, {1}, {2})});
        QCOMPARE(runOnElements(applyAndCheckEdit(reshaping, expand), {4}, {4, 1, 5, 6}), (Numbers{4, 1, 5, 6}));
        const Model quantized =
            parseModel("g (float[4] x) => (float[4] y) <float s = {1}> { q = QuantizeLinear(x, s, o) y = "
                       "DequantizeLinear(q, s, o) }",
                       {makeTensor<std::uint8_t>("o", onnx::TensorProto::FLOAT8E4M3FN, {}, {0})}, 19);
        VERIFY_ERROR(applyEdit(expand, quantized), RuntimeFailure);
    }

    void simplifyKeepsConstantsInsideSubgraph()
    {
        const Model model =
            parseModel(R"(g (bool c, float[4] x) => (float[2] y) <int64[1] zero = {0}, int64[1] two = {2}> {
            a = Slice(x, zero, two) copy = Identity(a)
            y = If(c) <then_branch = t () => (float[2] b) <int64[1] start = {0}, int64[1] end = {2}> { n = Neg(x) b = Slice(n, start, end) },
                       else_branch = e () => (float[2] d) { d = Abs(copy) }> })");
        const Model simplified = applyAndCheckEdit(model, Simplify());
        QCOMPARE(findAttribute(*simplified.graph().node().rbegin(), "then_branch")->g().initializer_size(), 2);
    }

    void prefixKeepsInterfaceOfCustomOperatorSubgraph()
    {
        const Model model = parseModel(R"(g (float[2] x) => (float[2] y) {
            y = local.Search<decoder = d (float[2] tokens) => (float[2] logits) { a = Neg(tokens) logits = Abs(a) }>(x) })");
        const Model prefixed = applyAndCheckEdit(model, parseEdit("'edit': 'prefix', 'prefix': 'p_'"));
        const onnx::GraphProto& decoder = prefixed.graph().node(0).attribute(0).g();
        QCOMPARE(decoder.input(0).name() + ' ' + decoder.node(0).output(0) + ' ' + decoder.output(0).name(),
                 "tokens p_a logits");
    }

    void addNodeCorrectsRankThatInferenceLoses()
    {
        const Model model = parseModel("g (float[S,1,3] x) => (float[S,1,3] y) { a = Relu(x) y = Neg(a) }");
        const Model edited = applyAndCheckEdit(model, AddNode{.op = "Squeeze", .on = "a"});
        QCOMPARE(getDeclaredShape(edited.index(), edited.index().find("y")).value().size(), 1); // at S = 1
    }

    void checkModelFindsMatMulNBitsMistakes_data()
    {
        QTest::addColumn<QString>("inputs");
        QTest::addColumn<QString>("attributes");
        const QString attributes = "K = 32, N = 6, bits = 4, block_size = 16";
        QTest::newRow("weights") << "uint8[6,2,4] b, float[12] scales" << attributes;
        QTest::newRow("scale count") << "uint8[6,2,8] b, float[6] scales" << attributes;
        QTest::newRow("scale type") << "uint8[6,2,8] b, float16[12] scales" << attributes;
        QTest::newRow("block size") << "uint8[6,2,8] b, float[12] scales" << "K = 32, N = 6, block_size = 24";
        QTest::newRow("no N") << "uint8[6,2,8] b, float[12] scales" << "K = 32, block_size = 16";
    }

    void checkModelFindsMatMulNBitsMistakes()
    {
        QFETCH(const QString, inputs);
        QFETCH(const QString, attributes);
        const Model model = parseModel(
            std::format("g (float[1,32] a, {}) => (float[1,6] y) {{ y = com.microsoft.MatMulNBits<{}>(a, b, scales) }}",
                        inputs.toStdString(), attributes.toStdString()));
        QCOMPARE(countErrors(checkModel(model, getInferredShapes(model))), 1);
    }

    void mergeVerifiesOpsetUpgrade()
    {
        const Model model = parseModel(
            "g (float[1,2,2,2] x) => (float[1,2,2,2] y) { y = ImageScaler<scale=2.0, bias=[1.0, 3.0]>(x) }", {}, 8);
        writeFile("other.onnx", getModelBytes(parseModel("g (float[1,2,2,2] p) => (float[1,2,2,2] q) { q = Neg(p) }")));
        const Edit merge = MergeModels{"other.onnx", false, {{"y", "p"}}};
        QCOMPARE(runOnElements(applyAndCheckEdit(model, merge), {1, 2, 2, 2}, Numbers(8, 1)),
                 (Numbers{-3, -3, -3, -3, -5, -5, -5, -5}));

        const Model unknown = parseModel("g (float[1,2,2,2] x) => (float[1,2,2,2] y) { y = local.Unknown(x) }", {}, 8);
        QCOMPARE(getValueOrThrow(applyEdit(merge, unknown)).notes.filter("not verified").size(), 1);
    }

    void changeOpsetKeepsEmptyTensors()
    {
        const Model softmax =
            parseModel("g (float[2,3,S,5] x) => (float[2,3,S,5] y) { y = Softmax<axis=1>(x) }", {}, 11);
        QCOMPARE(formatOutputShapesAtSizes(applyAndCheckEdit(softmax, ChangeOpset{13}), {{"S", 0}}), "2×3×0×5");
        const Model normalization =
            parseModel("g (float[2,S,4] x, float[4] w) => (float[2,S,4] y) { y = LayerNormalization(x, w) }");
        QCOMPARE(formatOutputShapesAtSizes(applyAndCheckEdit(normalization, ChangeOpset{16}), {{"S", 0}}), "2×0×4");
    }

    void changeOpsetKeepsFullyMaskedAttentionRowFinite()
    {
        const Model model = parseModel(R"(g (float[1,1,2,2] x) => (float[1,1,2,2] y) <bool[2,2] mask = {0, 0, 1, 0}> {
            y = Attention(x, x, x, mask) })",
                                       {}, 23);
        QCOMPARE(runOnElements(applyAndCheckEdit(model, ChangeOpset{18}), {1, 1, 2, 2}, {1, 2, 3, 4}),
                 (Numbers{2, 3, 1, 2}));
    }

    void simplifyKeepsOutputThatRuntimeFusionWouldDiscard()
    {
        const Model model = parseModel(R"(g (float[N,4] x) => (float[N,2,1] features, float[N,2,1] y)
            <int64[3] target = {-1, 2, 1}, float[2] p = {1, 2}> {
            a = MatMul(x, w) b = Reshape(a, target) features = Identity(b) c = Identity(b) y = BatchNormalization(c, p, p, p, p) })",
                                       {makeRandomTensor("w", {4, 2})});
        const Model simplified = applyAndCheckEdit(model, Simplify());
        QVERIFY(runModel(simplified, prepareInputs(simplified)).find("features")->isTensor());
    }

    void simplifyNeverExposesOutputToTransposeFusion()
    {
        const std::string start = "g (float[2,3] x, float[2,3] w) => (float[3,3] y, float[3,2] z) { ";
        const Model copying = parseModel(start + "t = Transpose(x) z = Identity(t) y = Gemm(t, w) a = Neg(x) }");
        const Model simplified = applyAndCheckEdit(copying, Simplify());
        QVERIFY(runModel(simplified, prepareInputs(simplified)).find("z")->isTensor());
        const Model repeating = parseModel(start + "z = Transpose(x) t = Transpose(x) y = Gemm(t, w) }");
        const Result<EditResult> merged = applyEdit(Simplify(), repeating);
        QVERIFY(!merged || runModel(merged->model, prepareInputs(merged->model)).find("z")->isTensor());
    }

    void generatedInputsSuitModel_data()
    {
        QTest::addColumn<QString>("graph");
        QTest::newRow("batch indices")
            << R"(g (float[1,2,8,8] x, float[3,4] rois, int64[3] batch) => (float[3,2,1,1] y) {
            y = RoiAlign(x, rois, batch) })";
        QTest::newRow("a long kernel")
            << "g (float[1,1,S] x) => (float[1,1,T] y) { y = Conv<strides=[160]>(x, kernel) }";
        QTest::newRow("an unnamed inner size") << "g (float[?,?] x) => (float[?,1] y) { y = MatMul(x, column) }";
        QTest::newRow("a tree's features") << R"(g (float[?,?] x) => (float[?,1] y) { a = Relu(x)
            y = ai.onnx.ml.TreeEnsembleRegressor<n_targets=1, nodes_treeids=[0,0,0], nodes_nodeids=[0,1,2], nodes_featureids=[40,0,0],
                nodes_modes=["BRANCH_LEQ","LEAF","LEAF"], nodes_values=[0.5,0.0,0.0], nodes_truenodeids=[1,0,0], nodes_falsenodeids=[2,0,0],
                target_treeids=[0,0], target_nodeids=[1,2], target_ids=[0,0], target_weights=[1.0,2.0]>(a) })";
        QTest::newRow("many axes") << "g (float[?,?,?,?,?,?,?,?,?] x) => (float[?,?,?,?,?,?,?,?,?] y) { y = Relu(x) }";
        QTest::newRow("two equal sizes") << "g (float[A] x, float[B] u) => (float[37,37] y) { a = Mul(x, u) row = "
                                            "Transpose(column) b = Add(a, row) y = Add(b, column) }";
        QTest::newRow("a computed axis") << "g (float[3] x, int64 axis) => (float[3] y) { y = CumSum(x, axis) }";
        QTest::newRow("a root") << "g (float[1] x, float[1] u, float[1] v) => (float[1] y) { a = Min(x, u, v) b = "
                                   "Neg(a) c = Neg(b) y = Sqrt(c) }";
    }

    void generatedInputsSuitModel()
    {
        QFETCH(const QString, graph);
        const Model model = parseModel(
            graph.toStdString(), {makeRandomTensor("kernel", {1, 1, 400}), makeRandomTensor("column", {37, 1})}, 11);
        QVERIFY(applyVerifiedEdit(ChangeOpset{17}, model).isVerified);
    }

    void findValidInputShapesLeavesSeveralFrames()
    {
        const Model model =
            parseModel("g (float[1,1,S] x) => (float[1,1,T] y) { y = Conv<strides=[320], pads=[319,0]>(x, kernel) }",
                       {makeRandomTensor("kernel", {1, 1, 320})});
        QCOMPARE(formatShape(findValidInputShapes(model, {}).at("x")), "1×1×512");
    }

    void changeShapesAddsDynamicBatch_data()
    {
        QTest::addColumn<QString>("graph");
        QTest::newRow("float indices") << "g (float[1,1] x) => (float[1,1,4] y) { i = Cast<to=6>(x) y = Gather(w, i) }";
        QTest::newRow("a flag") << "g (bool[1,1] x) => (float[1,1] y) { y = Cast<to=1>(x) }";
        QTest::newRow("categories")
            << "g (int64[1,1] x) => (string[1,1] y) { y = ai.onnx.ml.CategoryMapper<cats_int64s=[100,200], "
               "cats_strings=[\"a\",\"b\"]>(x) }";
        QTest::newRow("no axes")
            << "g (float[1,4] x) => (float[1,4] y) <int64[2] flat = {1, 4}> { s = Squeeze(x) y = Reshape(s, flat) }";
    }

    void changeShapesAddsDynamicBatch()
    {
        QFETCH(const QString, graph);
        const Model model = parseModel(graph.toStdString(), {makeRandomTensor("w", {100, 4})});
        const Model batched = applyAndCheckEdit(model, ChangeShapes{.inputs = {{"x", "N,_"}}});
        QVERIFY(formatOutputShapesAtSizes(batched, {{"N", 5}}).startsWith("5×"));
        QCOMPARE(formatOutputShapesAtSizes(batched, {{"N", 1}}), formatOutputShapesAtSizes(model, {}));
    }

    void changeShapesGeneratesValidSizesForOtherAxes()
    {
        const Model model = parseModel("g (float[1,1,S] x) => (float[1,1,T] y) { y = Conv<strides=[160]>(x, kernel) }",
                                       {makeRandomTensor("kernel", {1, 1, 400})});
        QCOMPARE(formatOutputShapesAtSizes(applyAndCheckEdit(model, ChangeShapes{.inputs = {{"x", "N,_,_"}}}),
                                           {{"N", 3}, {"S", 560}}),
                 "3×1×2");
    }

    void changeShapesRejectsBranchSharedByBatch()
    {
        const Model model = parseModel(R"(g (float[1,4] x) => (float[1,4] y) <float limit = {100000}> {
            largest = ReduceMax<keepdims=0>(x) exceeds = Greater(largest, limit)
            [branch] y = If(exceeds) <then_branch = t () => (float[1,4] a) { a = Neg(x) }, else_branch = e () => (float[1,4] b) { b = Abs(x) }> })");
        VERIFY_ERROR_AT(applyEdit(ChangeShapes{.inputs = {{"x", "N,4"}}}, model), HardcodedDimension, "branch");
    }

    void extractCutsInsideBranch()
    {
        const Model model = parseModel(R"(g (bool c, float[2] x) => (float[2] y) <float[2] w = {2, 3}> {
            r = Relu(x)
            z = If(c) <then_branch = t () => (float[2] a) { [scale] m = Mul(r, w) a = Neg(m) }, else_branch = e () => (float[2] b) { b = Abs(x) }>
            y = Add(z, w) })");
        const Model upstream = applyAndCheckEdit(model, ExtractPart{.to = {"m"}});
        QCOMPARE(formatModelInterface(upstream), "x float32[2] -> m float32[2]");
        QCOMPARE(runOnElements(upstream, {2}, {-1, 2}), (Numbers{0, 6}));
        QCOMPARE(runOnElements(applyAndCheckEdit(model, ExtractPart{.from = {"m"}}), {2}, {1, 1}), (Numbers{1, 2}));
        QCOMPARE(formatOperatorSequence(applyAndCheckEdit(model, ExtractPart{.nodes = {"scale"}})), "Mul");
        VERIFY_ERROR(applyEdit(ExtractPart{.to = {"m", "b"}}, model), InvalidArgument);
    }

    void extractCutsInsideLoopBody()
    {
        const Model body = applyAndCheckEdit(makeLoopModel(), ExtractPart{.to = {"doubled"}});
        QCOMPARE(formatModelInterface(body), "x float32[3×2], i int64[1] -> doubled float32[1×2]");
    }
};

const bool exportersSuite = addSuite<ExportersTest>();

} // namespace lapidary::test

#include "exporters_test.moc"
